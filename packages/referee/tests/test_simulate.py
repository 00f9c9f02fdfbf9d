import json

import pytest

from ai_rpg_engine.core import Module
from ai_rpg_engine.match import WorldGame, open_game, replay_match, shipped_games
from ai_rpg_engine.referee import BadRun, Case, quick_check, simulate
from planted import RACE, keep, planted

ROLL = "ctx.random.randint(0, 2)"
IMPORT = "from ai_rpg_engine.match import kit"
FAULTS = {
    "an endless game": ("endless", "place >= 12", "place < 0"),
    "a dead end": ("stuckAt", "    kit.pass_turn(state)", '    state["turn"] = "nobody"'),
    "a move that raises": ("errors", ROLL, '1 // (state["places"]["p1"] < 5)'),
    "a set-up that raises": ("errors", 'player["id"]: 0', 'player["nope"]: 0'),
    "a listed move that is refused": ("rejected", "for steps in (1, 2)]", "for steps in (1, 2, 3)]"),
    "a move out of turn": ("accepted", "    kit.require_turn(state, ctx)\n", ""),
    "a bound that is off by one": ("accepted", "steps not in (1, 2)", "steps not in (1, 2, 3)"),
    "a broken invariant": ("invariants", "    return []\n", '    return ["Far."] * (state["places"]["p2"] > 5)\n'),
    "a view that names no zone": ("views", "state, [], []", 'state, [], [kit.piece("pawn", "token", "moon")]'),
    "a view that fails for spectators": ("views", 'scores=state["places"]', 'mine=state["places"][player_id]'),
    # Reached by a way that reading the file does not show, so only the second run can catch them.
    "the clock": ("diverged", "    kit.pass_turn", '    state["at"] = __import__("time").time_ns()\n    kit.pass_turn'),
    "the global dice": ("diverged", ROLL, '__import__("random").random()'),
}


@pytest.mark.parametrize("name", shipped_games())
def test_the_shipped_games_pass(name):
    report = simulate(open_game(name), games=4, workers=1)
    assert report.ok, report.summary()
    assert report.finished == 4


def test_a_sound_game_is_counted_by_seat_and_table_size(tmp_path):
    report = json.loads(simulate(planted(tmp_path, RACE), games=10, workers=1).to_json())
    assert (report["ok"], report["games"], report["finished"], report["stuckAt"]) == (True, 10, 10, [])
    assert sum(report["winsBySeat"].values()) == 10
    assert {count: size["games"] for count, size in report["byPlayers"].items()} == {"2": 5, "3": 5}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught_and_shows_again_in_a_game_of_its_own(tmp_path, name):
    kind, *swaps = FAULTS[name]
    game = planted(tmp_path, RACE, *swaps)
    report = simulate(game, games=3, max_moves=40, workers=1)

    assert not report.ok
    assert {fault.kind for fault in report.faults} == {kind}
    fault = report.faults[-1]
    assert fault.error in report.summary()
    alone = simulate(game, games=1, seed=fault.seed, players=len(fault.bots), bot=fault.bots[0], max_moves=40)
    assert (fault.error, fault.move) in [(one.error, one.move) for one in alone.faults] or kind == "diverged"
    assert report.records[fault.game].seed == fault.seed


@pytest.mark.parametrize(
    ("imports", "call", "advice"),
    [
        ("import time", "int(time.time() / 1e12)", "ctx.now"),
        ("from datetime import date as day", "day.today().year // 3000", "ctx.now"),
        ("import random", "random.randint(1, 1)", "ctx.random"),
        ("from random import Random", "Random().randint(1, 1)", "ctx.random"),
    ],
)
def test_a_use_of_the_clock_or_global_dice_is_caught_even_if_it_changes_nothing_today(tmp_path, imports, call, advice):
    (fault,) = simulate(planted(tmp_path, RACE, IMPORT, f"{IMPORT}; {imports}", ROLL, call), games=1).faults
    assert "game.py:13: " in fault.error
    assert advice in fault.error


def test_a_parameter_named_random_is_not_the_global_dice(tmp_path):
    bot = "import random\ndef bot(view, actions, random):\n    return random.choice(actions)\n\ndef score"
    assert simulate(planted(tmp_path, RACE, "def score", bot), games=2).ok


def test_a_sandboxed_loop_fails_one_game_and_the_run_goes_on(tmp_path):
    loop = '    while len(state["order"]) == 3: pass\n    kit.pass_turn'
    with planted(
        tmp_path, RACE, "    kit.pass_turn", loop, "(1, 2)]", "(1,)]", "(1, 2)", "(1,)", trusted=False
    ) as game:
        report = simulate(game, games=2, players=(3, 2), bot="random", workers=1)
    assert report.finished == 1
    assert "ran for more than" in report.errors[0].error


def test_deadlines_pass_even_when_someone_could_act_and_invariants_are_checked_after_them(tmp_path):
    timer = 'def late(state, ctx):\n    state["late"] = True\n\ntimed = {"late": late}\nmoves ='
    swaps = "moves =", timer, "    kit.pass_turn", '    ctx.set_deadline(60, "late")\n    kit.pass_turn'
    game = planted(tmp_path, RACE, *swaps, "    return []\n", '    return ["Late."] * ("late" in state)\n')
    report = simulate(game, games=20, workers=1)
    assert report.invariants[0].error == "Late."
    assert report.records[report.invariants[0].game].moves[-1].timed


def test_refusals_are_worded_in_the_readers_language(tmp_path):
    game = planted(tmp_path, RACE, ' if state["turn"] == player_id else []', "")
    assert "No es tu turno." in simulate(game, games=1).summary("es")


def test_a_case_tells_whether_its_fault_has_been_mended(tmp_path):
    broken = planted(tmp_path, RACE, "steps not in (1, 2)", "steps not in (1, 2, 3)")
    report = simulate(broken, games=1)
    case = Case.from_json(Case("game.py", (), report.faults, report.records[0]).to_json())

    assert case.today(broken, case.faults[0])[0] == "That move is not listed, and accepted."
    assert "and refused" in case.today(planted(tmp_path, RACE), case.faults[0])[0]


def test_a_world_reports_what_was_never_reached():
    report = simulate(WorldGame(keep()), games=2, players=(1, 2), bot="explorer", workers=1)
    assert report.ok, report.summary()
    assert (report.never_reached.zones, report.never_reached.people) == (("attic",), ("ghost",))
    assert report.never_reached.endings == ()


def test_a_world_whose_boss_is_out_of_reach_is_endless_but_one_with_no_goal_is_not():
    world = keep()
    world["entities"][0]["zoneId"] = "attic"
    game = WorldGame(world)
    report = simulate(game, games=1, max_moves=40)

    assert [fault.kind for fault in report.faults] == ["endless"]
    assert report.never_reached.endings == ("victory",)
    assert replay_match(game, report.records[0]).moves == 40
    assert quick_check(game).ok
    assert simulate(WorldGame(keep(entities=[])), games=1, max_moves=40).ok


def test_a_rule_that_raises_is_a_fault_and_prints_nothing(capfd):
    rules = Module("creaky")

    @rules.on("world.zone.left")
    def creak(turn, event):
        raise KeyError("hinge")

    rules.on("world.waited")(creak)
    report = simulate(WorldGame(keep(), [rules]), games=2, players=1, max_moves=40)
    assert "hinge" in report.invariants[0].error
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "A seed is"),
        ({"players": 7}, "takes 1 to 6 players"),
        ({"bot": "module"}, "Choose from"),
        ({"seconds": 0}, "time limit"),
        ({"options": {"turnSeconds": "soon"}}, "turnSeconds"),
    ],
)
def test_a_run_that_cannot_begin_says_why(settings, words):
    with pytest.raises(BadRun, match=words):
        simulate(WorldGame(keep()), **settings)


def test_a_game_without_actions_cannot_be_simulated_but_its_set_up_and_views_are_checked(tmp_path):
    game = planted(tmp_path, RACE, "def actions", "def unused")
    with pytest.raises(BadRun, match="def actions"):
        simulate(game)
    assert quick_check(game).ok
    assert quick_check(planted(tmp_path, RACE, "def actions", "def unused", "scores=state[", "scores=player_id[")).views
