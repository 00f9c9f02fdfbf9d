import json

import pytest

from ai_rpg_engine.core import load_world
from ai_rpg_engine.core.authoring import KINDS, AuthoringError, add_record, create_starter, validate_world, write_record
from sample_packs import by_hand, saved

FORD = "{id: ford, name: Förd 川}"


def test_every_kind_joins_a_world_and_no_line_of_it_changes(tmp_path):
    file = create_starter(tmp_path)
    before = file.read_text("utf-8").splitlines()

    for kind in KINDS:
        add_record(kind, f"New {kind}", tmp_path)

    after = iter(file.read_text("utf-8").splitlines())
    assert all(line in after for line in before)
    report = validate_world(tmp_path)
    assert [p.path for p in report.errors + report.warnings] == ["hazardDefinitions[0](new-hazard)"]
    assert "new-zone" in report.world.zones["jetty"].neighbors
    assert report.world.dialogues["new-dialogue"].speakers == ("new-entity",)


@pytest.mark.parametrize("suffix", [".json", ".yaml"])
def test_every_kind_can_be_a_file_of_its_own_in_a_worlds_folder(tmp_path, suffix):
    create_starter(tmp_path)

    for kind in KINDS:
        write_record(kind, f"New {kind}", tmp_path / f"{kind}{suffix}")

    report = validate_world(tmp_path)
    assert report.errors == ()
    assert report.world.items["new-item"].name == "New item"


@pytest.mark.parametrize("kind", ["zone", "item"])
@pytest.mark.parametrize(
    "text",
    [
        f"zones:\n- {FORD}",
        f"zones: [{FORD}]\nitems: []  # None yet.\n",
        f"zones:\n    -\n      {FORD}\n\n# Things\nitems:\nstart: ford\n",
        f"---\n  zones:\n  - {FORD}\n",
        f"\ufeffzones: [{FORD}]\r\nitems: [{{id: rope}}]\r\n",
        "zones:\n  - id: ford\n    name: Förd 川\n    description: |\n      Wet.\n      # Very.\n",
        f"zones:\n  - {FORD}\n...\n",
        f"{{zones: [{FORD}]}}\n",
    ],
)
def test_a_record_joins_yaml_in_any_layout_and_the_rest_means_what_it_did(tmp_path, text, kind):
    file = tmp_path / "world.yaml"
    file.write_bytes(text.encode())
    ford = load_world(file).zones["ford"]

    add_record(kind, "Old Mill", file)

    world = load_world(file)
    assert "old-mill" in {**world.zones, **world.items}
    assert (world.zones["ford"].name, world.zones["ford"].description) == (ford.name, ford.description)
    assert (b"\r\n" in file.read_bytes()) == ("\r\n" in text)


@pytest.mark.parametrize("name", ["No", "true", "Dock: #3, 'the \"Wet\"' $id", "Café 007", "1.50"])
def test_a_name_stays_text(tmp_path, name):
    create_starter(tmp_path, name)

    added = add_record("zone", name, tmp_path)

    world = load_world(tmp_path)
    assert world.zones[added.id].name.lower() == world.title.lower() == name.lower()


def test_a_record_joins_a_json_world(tmp_path):
    file = saved(tmp_path / "world.json", by_hand())

    add_record("zone", "Weir", file)

    assert [zone["id"] for zone in json.loads(file.read_bytes())["zones"]] == ["ford", "mill", "weir"]


@pytest.mark.parametrize(
    ("kind", "name", "code"),
    [
        ("zone", "Jetty", "EXISTS"),
        ("room", "Hall", "UNKNOWN_KIND"),
        ("zone", "?", "BAD_NAME"),
        ("entity", "player", "NOT_ADDED"),
    ],
)
def test_a_refused_record_leaves_the_world_as_it_was(tmp_path, kind, name, code):
    file = create_starter(tmp_path)
    before = file.read_bytes()

    with pytest.raises(AuthoringError) as refused:
        add_record(kind, name, tmp_path)

    assert refused.value.code == code
    assert file.read_bytes() == before
