"""docs/reference is what the code says today, and events only ever grow."""

import json
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

reference = SimpleNamespace(**runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "reference.py")))


@pytest.fixture(scope="module")
def pages():
    return reference.pages()


def test_the_reference_is_current(pages):
    stale = [name for name, text in pages.items() if (reference.FOLDER / name).read_text("utf-8") != text]

    assert not stale, "Run: python scripts/reference.py"


def test_every_link_to_a_heading_finds_one(pages):
    for name, text in pages.items():
        for file, anchor in re.findall(r"\]\(([\w.]*)#([^)]+)\)", text):
            assert f"\n## {anchor.replace('-', ' ')}\n" in pages[file or name].lower()


def test_no_event_has_lost_a_field_or_taken_a_reserved_name():
    assert list(reference.breaches(reference.read_ledger(), reference.payload_fields())) == []


@pytest.mark.parametrize(
    ("now", "complaint"),
    [
        ({"door.opened": []}, "has lost 'doorId'"),
        ({}, "has lost 'doorId'"),
        ({"door.opened": ["doorId", "key"]}, "that name is reserved"),
    ],
)
def test_a_field_may_neither_vanish_nor_come_back(now, complaint):
    [breach] = reference.breaches({"door.opened": {"fields": ["doorId"], "reserved": ["key"]}}, now)

    assert complaint in breach


def test_a_new_field_joins_the_ledger_and_reserved_names_outlive_their_event():
    ledger = {"door.opened": {"fields": ["doorId"], "reserved": []}, "door.shut": {"fields": [], "reserved": ["key"]}}
    now = {"door.opened": ["doorId", "loud"]}

    assert list(reference.breaches(ledger, now)) == []
    assert json.loads(reference.ledger_text(ledger, now)) == {
        "door.opened": {"fields": ["doorId", "loud"], "reserved": []},
        "door.shut": {"fields": [], "reserved": ["key"]},
    }
