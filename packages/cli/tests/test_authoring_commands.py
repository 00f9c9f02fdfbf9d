import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from ai_rpg_engine.cli.commands import run_command
from ai_rpg_engine.core import load_world, starters
from ai_rpg_engine.core.authoring import KINDS
from ai_rpg_engine.core.content.loading import open_world

STARTERS = [starter.id for starter in starters()]
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, expects an exit status, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        with pytest.raises(SystemExit) as ended:
            run_command(list(map(str, words)))
        printed = "".join(capsys.readouterr())
        assert ended.value.code == status, printed
        return printed

    return run


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def texts_in(picture):
    return [text.text for text in ElementTree.parse(picture).iterfind(".//{*}text")]


def test_a_new_world_is_clean_and_is_never_written_over_unasked(command):
    command("create-starter", "Fog Bell")

    assert command("validate", "Fog Bell").splitlines()[-1] == "✓ Fog Bell: 3 zones, 0 errors, 0 warnings."
    assert "CREATE_STARTER_EXISTS" in command("create-starter", "Fog Bell", status=1)
    command("create-starter", "Fog Bell", "--force")


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_is_copied_under_an_id_of_its_own(command, starter):
    assert f"--from {starter}" in command("scaffold", "zone", "Annex", "--to", starter, status=1)

    command("create-starter", "mine", "--from", starter)
    command("scaffold", "zone", "Annex", "--to", "mine")

    world = load_world("mine")
    assert world.id == "mine"
    assert world.zones.keys() == {*load_world(starter).zones, "annex"}


def test_scaffold_joins_the_world_here_or_else_writes_a_file(command):
    command("scaffold", "quest", "lost-cat")
    assert json.loads(Path("lost-cat.json").read_bytes())["quests"][0]["name"] == "Lost Cat"
    assert "SCAFFOLD_EXISTS" in command("scaffold", "quest", "lost-cat", status=1)

    command("create-starter", ".", "--force")
    assert "world.yaml" in command("scaffold", "zone", "Orchard")
    assert "4 zones" in command("validate")


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("w.json", "{}", "A world needs at least one zone."),
        ("w.json", '{\n"zoens": []}', "w.json:2: zoens: The key 'zoens' means nothing here."),
        ("w.json", '{"zones": [\n{"id": "a", "name": "A",\n"name": "B"}]}', "w.json:3: zones[0](a).name: This key is"),
        ("w.yaml", "zones:\n- id: a\n  name: A\n  light: dim\n", "w.yaml:4: zones[0](a).light: This must be a number"),
        ("w.yaml", BOMB, "[file.too_many_aliases]"),
        ("w.yaml", 'zones: [{id: a, name: A, "\\e[2J": 1}]', r"\x1b[2J"),
    ],
)
def test_validate_and_run_refuse_a_world_in_the_same_words(command, name, text, told):
    assert told in command("validate", written(name, text), status=1)
    assert told in command("run", name, "--mute", status=1)


def test_the_report_as_json_fails_for_errors_and_not_for_warnings(command):
    text = "zones:\n- {id: ford, name: Ford}\n- {id: mill, name: Mill%s}\n"

    warned = json.loads(command("validate", written("w.yaml", text % ""), "--json"))
    refused = json.loads(command("validate", written("w.yaml", text % ", exits: [frod]"), "--json", status=1))

    assert (warned["ok"], [(w["code"], w["line"]) for w in warned["warnings"]]) == (True, [("never.zone", 3)])
    assert refused["ok"] is False
    assert refused["errors"] == [
        {
            "code": "pack.unknown_zone",
            "file": "w.yaml",
            "line": 3,
            "path": "zones[1](mill).exits[0]",
            "message": "There is no zone 'frod'.",
            "hint": "Did you mean 'ford'?",
        }
    ]
    assert json.loads(command("validate", "missing.yaml", "--json", status=1))["errors"][0]["code"] == "world.unknown"


def test_a_map_shows_gates_people_and_what_is_out_of_reach_and_keeps_text_as_text(command):
    command("create-starter", "fog")
    written("fog/more.yaml", 'zones: [{id: isle, name: "<script>&\\e", exits: [isle]}]')

    command("map", "fog")

    shown = {"The Jetty", "Start", "The Keeper", "Wharf Rat", "Needs Tower Key", "No hero can get here", "<script>& "}
    assert shown <= set(texts_in("fog.svg"))
    command("map", "fog")
    assert "fog.svg" in command("map", "fog", "--out", "fog.png", status=1)
    Path("mine.svg").write_text("<svg/>")
    assert "FILE_EXISTS" in command("map", "fog", "--out", "mine.svg", status=1)


@pytest.mark.parametrize("starter", STARTERS)
def test_no_two_zones_overlap_on_a_map(command, starter):
    command("map", starter, "--out", "map.svg")

    boxes = []
    for group in ElementTree.parse("map.svg").iterfind(".//{*}g[{*}title]"):
        x, y = map(int, group.get("transform").removeprefix("translate(").removesuffix(")").split())
        boxes.append((x, y, x + int(group[1].get("width")), y + int(group[1].get("height"))))
    assert len(boxes) == len(load_world(starter).zones)
    assert not [(a, b) for a in boxes for b in boxes if a < b and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]]


def test_every_real_export_can_be_drawn(command, shared):
    for export in shared.glob("packs/*/content-pack.json"):
        command("map", export, "--out", f"{export.parent.name}.svg")

    assert {"Needs The Guild Seal", "The Guild Seal (guessed)"} <= set(texts_in("salt-road.svg"))


@pytest.fixture
def schema(command):
    document = json.loads(command("schema"))
    jsonschema.Draft7Validator.check_schema(document)
    return jsonschema.Draft7Validator(document)


def test_the_schema_accepts_the_starters_and_every_scaffold(command, schema):
    command("create-starter", "fog")
    for kind in KINDS:
        command("scaffold", kind, f"New {kind}", "--to", "fog")

    for world in ("fog", *STARTERS):
        schema.validate(open_world(world)[0].data)
    assert json.loads(Path("fog/world.schema.json").read_bytes()) == schema.schema


def test_the_schema_marks_mistakes(schema):
    zone = {"id": "ford", "name": "Ford"}
    gates = [{"has-itme": "key"}, {"has-item": {"count": 2}}, {"not": {"visitd": "ford"}}]
    mistakes = [{"nmae": "Ford"}, {"light": "dim"}, *({"entryGate": {"conditions": gate}} for gate in gates)]

    assert schema.is_valid({"zones": [{**zone, "entryGate": {"conditions": {"has-item": "key"}}}]})
    assert not schema.is_valid({"zoens": [zone]})
    assert [mistake for mistake in mistakes if schema.is_valid({"zones": [zone | mistake]})] == []
