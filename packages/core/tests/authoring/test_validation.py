import pytest

from ai_rpg_engine.core import Module, starters
from ai_rpg_engine.core.authoring import create_starter, validate_world
from sample_packs import saved


@pytest.fixture
def edited(tmp_path):
    """Validates the first world with some text replaced. Gives each problem's code and the line that it points at."""
    original = create_starter(tmp_path).read_text("utf-8")

    def validate(*changes, level="warnings"):
        text = original
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        report = validate_world(saved(tmp_path / "world.yaml", text))
        assert report.ok == (level == "warnings")
        return {(p.code, text.splitlines()[p.line - 1].partition("  #")[0].strip()) for p in getattr(report, level)}

    return validate


@pytest.mark.parametrize("starter", starters(), ids=lambda starter: starter.id)
def test_a_starter_has_nothing_to_remark(starter):
    report = validate_world(starter.id)

    assert report.errors + report.warnings + report.notes == ()


def test_all_kinds_of_mistake_are_told_at_once_each_at_its_line(edited):
    assert edited(
        ("name: The Jetty", "name: The Jetty\n    name: The Pier"),
        ("tags: [safe]", "tgas: [safe]"),
        ("{hp: 6}", "{hp: six}"),
        ("zoneId: jetty", "zoneId: jety"),
        ("{start-quest:", "{start-qeust:"),
        ("conditions: {has-item: tower-key}", "conditions: {has-item: towr-key}"),
        level="errors",
    ) == {
        ("pack.duplicate_key", "name: The Pier"),
        ("pack.unknown_key", "tgas: [safe]"),
        ("pack.bad_value", "baseResources: {hp: six}"),
        ("pack.unknown_zone", "zoneId: jety"),
        ("pack.unknown_word", "effects: {start-qeust: light-the-lamp}"),
        ("pack.unknown_id", "conditions: {has-item: towr-key}"),
    }


def test_a_word_that_no_rule_knows_is_an_error_though_the_world_loads(edited):
    assert edited(("when: {has-item:", "when: {has-itme:"), level="errors") == {
        ("pack.unknown_word", "when: {has-itme: tower-key}")
    }


def test_a_key_behind_its_own_door_shuts_off_the_zone_the_quest_and_the_ending(edited):
    assert edited(("zoneId: boathouse  #", "zoneId: lamp-room  #")) == {
        ("never.key", "entryGate:"),
        ("never.zone", "- id: lamp-room"),
        ("never.quest", "- id: light-the-lamp"),
        ("never.ending", "when: {visited: lamp-room}"),
    }


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("zones:\n", "zones:\n  - {id: attic, name: Attic}\n", "never.zone", "- {id: attic, name: Attic}"),
        ("      thanks:", "      aside: {text: Psst.}\n      thanks:", "never.node", "aside: {text: Psst.}"),
        ("effects: {start-quest: light-the-lamp}", "", "never.quest", "- id: light-the-lamp"),
        ("nextStage: climb", "", "never.stage", "- id: climb"),
        ("{vigor: 2,", "{vigour: 2,", "slip.unused", "baseStats: {vigour: 2, instinct: 2, will: 1}"),
        ("{hp: 24,", "{HP: 24,", "slip.unused", "baseResources: {HP: 24, stamina: 8}"),
        ("type: enemy", "type: Enemy", "slip.label", "type: Enemy"),
        ("[safe]", "[Safe]", "slip.label", "tags: [Safe]"),
        ("name: The Jetty", "name: Pier #3", "slip.comment", "name: Pier #3"),
        ("{visited: lamp-room}\n    text", "{not: in-fight}\n    text", "slip.ending", "when: {not: in-fight}"),
    ],
)
def test_one_slip_is_one_warning_at_its_line(edited, old, new, code, line):
    assert edited((old, new)) == {(code, line)}


def test_an_exit_that_never_opens_is_named_at_the_exit(edited):
    exits = "\n      - lamp-room\n      - boathouse\n      - {targetZoneId: isle, condition: never}"

    assert edited((" [boathouse, lamp-room]", exits), ("zones:\n", "zones:\n  - {id: isle, name: Isle}\n")) == {
        ("never.gate", "- {targetZoneId: isle, condition: never}"),
        ("never.zone", "- {id: isle, name: Isle}"),
    }


def test_a_flag_that_nothing_sets_bars_its_ending_until_something_does(edited):
    asked = "{visited: lamp-room}\n    text", "{has-flag: lit}\n    text"

    assert edited(asked) == {("never.flag", "when: {has-flag: lit}"), ("never.ending", "when: {has-flag: lit}")}
    assert edited(asked, ("{xp: 20}", "{set-flag: lit}")) == set()


@pytest.mark.parametrize(
    "change",
    [
        ("type: enemy", "inventory: [tower-key]\n    type: enemy"),
        ("{start-quest: light-the-lamp}", "[{start-quest: light-the-lamp}, {grant-item: tower-key}]"),
        ("  name: Wanderer", "  startingInventory: [tower-key]"),
        ("endings:", "marketNodes: [{id: m, zoneId: jetty, merchantEntityId: keeper, stock: [tower-key]}]\nendings:"),
        ("endings:", "beats: [{id: gift, effects: {grant-item: tower-key}}]\nendings:"),
    ],
)
def test_any_way_to_get_a_key_counts(edited, change):
    assert edited(("    zoneId: boathouse  #", "    #"), change) == set()


def test_a_stat_of_ones_own_is_no_slip_once_something_asks_about_it(edited):
    asked = "- text: Not now.", "- condition: {stat: {id: charm, value: 3}}\n            text: Not now."

    assert edited(("{vigor: 6,", "{charm: 5, vigor: 6,"), asked) == set()


def test_with_rule_modules_nothing_is_called_out_of_reach():
    world = {"zones": [{"id": "ford", "name": "Ford"}, {"id": "moon", "name": "Moon"}]}

    assert [warning.code for warning in validate_world(world).warnings] == ["never.zone"]
    assert validate_world(world, [Module("rockets")]).warnings == ()


def test_salt_roads_author_placed_no_key_for_its_gate(shared):
    file = shared / "packs" / "salt-road" / "content-pack.json"

    [warning] = [w for w in validate_world(file.parent).warnings if w.code.startswith("never.")]

    assert (warning.code, warning.path) == ("never.key_placed", "zones[2](bonded-warehouse).entryGate")
    assert "'guild-seal'" in warning.message
    assert '"entryGate"' in file.read_text("utf-8").splitlines()[warning.line - 1]


def test_every_real_export_is_free_of_errors(shared):
    exports = sorted(shared.glob("packs/*/content-pack.json"))

    assert exports
    assert [error for export in exports for error in validate_world(export).errors] == []
