import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_rpg_engine.core.values.codec import scale, spell
from ai_rpg_engine.core.values.digest import (
    MAX_NUMBER,
    Unhashable,
    canonical_text,
    content_text,
    hash_text,
    short_hash,
    tidy,
)

VECTORS = json.loads((Path(__file__).parent / "vectors" / "wire-hashes.json").read_bytes())["cases"]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("case", VECTORS, ids=lambda case: case["id"])
def test_both_digests_match_the_vectors(case, version):
    value, expected = json.loads(case["input_json"], parse_int=float), case[f"v{version}"]
    for text_of, text, digest in (
        (hash_text, "hash_text", "hash"),
        (canonical_text, "canonical_text", "canonicalHash"),
    ):
        if "error" in expected:
            with pytest.raises(Unhashable) as refusal:
                text_of(value, version)
            assert refusal.value.code == expected["error"]
        else:
            assert text_of(value, version).decode() == expected[text]
            assert short_hash(text_of(value, version)) == expected[digest]


def test_a_packs_text_spells_numbers_as_javascript_does():
    assert content_text({"é": [1.0, -0.0, 1e-7, 1e21, 0.1234567]}).decode() == '{"é":[1,0,1e-7,1e+21,0.1234567]}'


TEXTS = st.text(st.characters(min_codepoint=1, codec="utf-8"), max_size=6) | st.sampled_from(["1.5", '7":', "2e3"])
KEYS = st.text(st.characters(min_codepoint=1, max_codepoint=127), max_size=4) | st.integers(0, 2**33).map(str)
NUMBERS = (st.integers(-MAX_NUMBER, MAX_NUMBER) | st.floats(-1e9, 1e9) | st.floats(-1e-4, 1e-4)).map(tidy)
STATE = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXTS,
    lambda members: st.lists(members, max_size=4) | st.dictionaries(KEYS, members, max_size=4),
    max_leaves=12,
)


@settings(max_examples=200)
@given(STATE)
def test_the_fast_speller_agrees_with_the_plain_one(value):
    text, canonical = spell(value)

    assert text == hash_text(value, 1) == hash_text(value, 2)
    assert canonical == canonical_text(value, 1)
    assert scale(text) == canonical_text(value, 2)
