import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_rpg_engine.soundpack_core import CORE_SOUND_PACK, SoundPack, SoundPackError, SoundRegistry, load_sound_pack
from sound_packs import entry, write_pack, write_tone


def problems_of(path):
    with pytest.raises(SoundPackError) as caught:
        load_sound_pack(path)
    return caught.value.problems


def test_a_full_manifest_loads_as_written(tmp_path):
    gulls = {
        "id": "bed_gulls",
        "tags": ["coast"],
        "domain": "ambient",
        "intensity": "low",
        "mood": ["calm"],
        "durationClass": "short-loop",
        "cooldownMs": 250,
        "variants": ["tone.wav"],
        "source": "file",
        "hashes": {"tone.wav": "abc"},
    }
    write_pack(tmp_path, gulls | {"recordedBy": "a key we do not know"}, name="harbour", version="0.2.0")

    pack = load_sound_pack(tmp_path / "manifest.json")

    assert (pack.name, pack.version) == ("harbour", "0.2.0")
    assert pack.entries[0].model_dump(mode="json", exclude_none=True) == gulls


def test_what_is_obvious_may_be_left_out(tmp_path):
    gulls = {"id": "gulls", "domain": "ambient", "variants": "tone.wav", "tags": " coast ", "mood": None}
    pack = load_sound_pack(write_pack(tmp_path / "harbour", gulls, entry("clang"), version=2))

    assert (pack.name, pack.version) == ("harbour", "2")
    assert [(sound.role, sound.tags) for sound in pack.entries] == [("bed", ("coast",)), ("effect", ())]


def test_the_built_in_pack_would_pass_validation():
    again = SoundPack.model_validate_json(CORE_SOUND_PACK.model_dump_json())

    assert again.model_dump() == CORE_SOUND_PACK.model_dump()
    assert SoundRegistry(again).ids == SoundRegistry().ids


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_made_on_windows_loads(tmp_path, encoding):
    write_tone(tmp_path / "sfx" / "Épée.WAV")
    text = json.dumps({"entries": [entry("épée", "sfx\\Épée.WAV")]}, ensure_ascii=False, indent=2)
    (tmp_path / "manifest.json").write_text(text, encoding, newline="\r\n")

    assert SoundRegistry(load_sound_pack(tmp_path)).path_of("épée", "sfx\\Épée.WAV") == tmp_path / "sfx" / "Épée.WAV"


def test_every_faulty_entry_is_named_at_once(tmp_path):
    faulty = {
        "'loud': domain: Input should be 'sfx'": entry("loud", domain="noise"),
        "'eager': cooldownMs": entry("eager", cooldownMs=-1),
        "Did you mean 'tone.wav'?": entry("typo", "Tone2.wav"),
        "'mute': variants: names no file": {"id": "mute"},
        "'apple': variants: 'tone.m4a' is not a format": entry("apple", "tone.m4a"),
        "entries[0] has this id too": entry("fine"),
        "'../up': id: An id becomes a file name": entry("../up"),
        "entries[8]: Should be an object": 7,
    }
    write_pack(tmp_path, entry("fine"), *faulty.values(), cues={"combat.hit": {"intensity": 3}})

    for expected, problem in zip(["cues.combat.hit.intensity", *faulty], problems_of(tmp_path), strict=True):
        assert expected in problem


@pytest.mark.parametrize(
    "variant",
    [
        "{outside}/secret.wav",
        "../secret.wav",
        "sfx/../../secret.wav",
        "..\\secret.wav",
        "C:\\secret.wav",
        "C:secret.wav",
        "\\secret.wav",
        "\\\\server\\share\\secret.wav",
        "link.wav",
        "door/secret.wav",
    ],
)
def test_no_path_leaves_the_folder(tmp_path, variant):
    write_tone(tmp_path / "secret.wav")
    pack = write_pack(tmp_path / "pack", entry("spy", variant.format(outside=tmp_path)), _folder="..", folder="..")
    (pack / "link.wav").symlink_to(tmp_path / "secret.wav")
    (pack / "door").symlink_to(tmp_path)

    [problem] = problems_of(pack)

    assert "'spy'" in problem
    assert "leaves the pack's folder" in problem


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        pytest.param(b'{\n"entries": [}', "manifest.json:2:13: not valid JSON", id="syntax"),
        pytest.param(b"// gulls\n{}", "(found '// gulls')", id="comment"),
        pytest.param(b"", "the file is empty", id="blank"),
        pytest.param(b"[]", "a manifest is an object", id="list"),
        pytest.param(b"{}", "entries: Field required", id="empty"),
        pytest.param(b'{"entries": [], "entries": []}', "'entries' is given twice", id="repeat"),
        pytest.param(b'{"name": "caf\xe9"}', "Save the manifest as UTF-8", id="latin-1"),
        pytest.param(b"[" * 500_000, "manifest.json", id="deep"),
        pytest.param(b" " * (9 << 20), "8 MB at most", id="huge"),
    ],
)
def test_a_file_that_is_no_manifest_is_refused(tmp_path, content, expected):
    (tmp_path / "manifest.json").write_bytes(content)

    assert expected in problems_of(tmp_path)[0]


def test_any_manifest_loads_or_is_refused_in_printable_words(tmp_path):
    words = st.text() | st.sampled_from(["tone.wav", "music", "ui_pop", "\x1b[2J", "a\0.wav", "x" * 300 + ".wav"])
    values = st.recursive(words | st.floats() | st.none(), st.lists, max_leaves=3)
    entries = st.fixed_dictionaries({"id": words, "variants": values}, optional={"domain": values, "tags": values})

    @given(st.lists(entries, max_size=3), st.dictionaries(words, values, max_size=2))
    def check(entries, cues):
        try:
            outcome = SoundRegistry(load_sound_pack(write_pack(tmp_path, *entries, cues=cues))).ids
        except SoundPackError as error:
            outcome = error.problems
        assert outcome
        assert all(line.isprintable() for line in outcome)

    check()
