"""The slips of someone's first rule module and first embedding are named, and not left to show in play."""

import os
from pathlib import Path

import pytest

from ai_rpg_engine.core import BadInput, Engine, Module, RulesError, SaveError, load_rules, load_world

WORLD = load_world({"zones": [{"id": "yard", "name": "Yard"}]})
HEAD = "from typing import Literal\nfrom ai_rpg_engine.core import *\nrules = Module('bells')\n"
EVENT = "@rules.event\nclass Rung(Payload):\n event_type = 'bell.rung'\n times: int\n "
VERB = "@rules.verb('ring')\ndef ring"


@pytest.fixture
def begin(tmp_path):
    def with_rules(source, **options):
        (tmp_path / "bells.py").write_text(HEAD + source)
        return Engine(WORLD, modules=load_rules(tmp_path / "bells.py"), **options)

    return with_rules


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("@rules.verb\ndef ring(turn, actor): yield", r'bells.py:4: .*@rules.verb\("ring"\)'),
        ("@rules.condition\ndef rung(state, scene): ...", r'@rules.condition\("rung"\)'),
        ("@rules.on\ndef hear(turn, event): ...", "what to listen for"),
        (VERB + "(turn): yield", r"bells.py:4: ring must take \(turn, actor, ...\)"),
        (VERB + "(turn, actor, other: Entity | None = None): yield", "Annotate it Nearby"),
        (VERB + "(turn, actor, other: 'Nerby'): yield", "'Nerby' is not defined"),
        ("@rules.condition('rung')\ndef rung(state, zone_id: str): ...", r"must take \(state, scene, ...\)"),
        ("@rules.on('*')\ndef hear(event): ...", r"must take \(turn, event\)"),
        ("@rules.on_round\ndef toll(turn): yield", "would never run"),
        ("@rules.on_setup\ndef hang(turn): 1 / 0", "bells.py:4: hang failed in set-up: ZeroDivisionError"),
        ("@rules.event\nclass Rung(Payload): ...", "event_type = "),
        ("@rules.event\nclass Rung(Payload): event_type: str = 'bell.rung'", "with no annotation"),
        (EVENT + "reach = 'privat'", "has the reach 'privat'"),
        (EVENT + "secret = ('times')", "with its comma"),
        (EVENT + "private = ('time',)", "no field 'time'"),
        (EVENT + "wording = '{time} times'", "Use one of actor, target, times"),
        (EVENT + "wording = '{times times'", "cannot be read"),
        ("rules.table('bells', int, public=True)", "public=Public"),
        ("rules.table('bells', int, public=Public('zones'))", "public to 'zones'"),
        ("class Bell: ...\nrules.table('bells', Bell)", r"class Bell\(Record\)"),
        ("other = Module('other', 2)", "A version is text"),
        ("other = Module('other', depends_on='bells')", "depends_on is a list"),
        ("raise SystemExit(3)", "bells.py:4: SystemExit"),
    ],
)
def test_a_slip_in_a_module_is_named_before_play(begin, source, complaint):
    with pytest.raises(RulesError, match=complaint):
        begin(source)


def test_a_literal_and_a_bool_list_themselves(begin):
    engine = begin(VERB + "(turn, actor, how: Literal['soft', 'loud'], twice: bool): yield Offer(f'{how} {twice}')")
    ways = [choice for choice in engine.available_actions() if choice.action.verb == "ring"]
    assert [way.label for way in ways] == ["soft True", "soft False", "loud True", "loud False"]
    assert [engine.submit(way.action).events[-1].type for way in ways] == ["action.resolved"] * 4


@pytest.mark.parametrize("offer", ["actor", "'Ring', odds=0.5"])
def test_an_offer_that_no_menu_could_show_is_reported(begin, offer):
    errors = []
    engine = begin(f"{VERB}(turn, actor): yield Offer({offer})", on_error=errors.append)
    assert "ring" not in [choice.action.verb for choice in engine.available_actions()]
    assert "whole percentage" in str(errors[0])


def test_a_listener_that_nothing_calls_is_in_the_intake(begin):
    engine = begin("@rules.on('world.zone.enterd', 'combat.*', 'world.zone.left', '*')\ndef hear(turn, event): ...")
    [note] = [note for note in engine.intake.advisories if note.path == "rules.bells"]
    assert "Did you mean 'world.zone.entered'?" in note.message


def test_a_quick_edit_to_a_rules_file_counts_and_nothing_is_left_beside_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    file = tmp_path / "bells.py"
    with pytest.raises(RulesError, match="cannot be read: No such file"):
        load_rules(file)
    for version in "12":
        file.write_text(f"{HEAD}rules.version = '{version}'")
        os.utime(file, (0, 0))
        assert load_rules(file)[0].version == version
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("slip", "error", "advice"),
    [
        (lambda game: Engine("chapel-threshold"), BadInput, "from_world"),
        (lambda game: Engine(WORLD, hero="Mara"), BadInput, "must be a mapping"),
        (lambda game: Engine(WORLD, modules=["bells.py"]), RulesError, "load_rules"),
        (lambda game: Engine(WORLD, modules=Module("bells")), RulesError, "a list"),
        (lambda game: game.submit(game.available_actions()[0]), BadInput, "a choice's `action`"),
        (lambda game: game.submit_action("move", parameters=["yard"]), BadInput, "must be a mapping"),
        (lambda game: Engine.deserialize(Path("game.save")), SaveError, "read_bytes"),
        (lambda game: game.reopen(game.snapshot()), SaveError, "serialize"),
    ],
)
def test_a_slip_in_embedding_says_what_to_do(slip, error, advice):
    game = Engine(WORLD)
    with pytest.raises(error, match=advice):
        slip(game)
    assert game.tick == 0
