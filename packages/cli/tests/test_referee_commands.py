import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ai_rpg_engine.cli.commands import run_command
from ai_rpg_engine.match import shipped_games

NOUGHTS = shipped_games()["tic-tac-toe"].read_text()
CELLAR = """
meta: {id: cellar, name: The Cellar}
start: stairs
playerTemplate: {baseStats: {vigor: 5, instinct: 5}, baseResources: {hp: 20}}
zones:
  - {id: stairs, name: Stairs, exits: [cellar]}
  - {id: cellar, name: Cellar}
entities:
  - {id: rat, name: Rat, type: enemy, tags: [boss], zoneId: cellar, aiProfile: aggressive, baseResources: {hp: 2}}
"""
CREAKY = """
from ai_rpg_engine.core import Module
rules = Module("creaky")

@rules.on("action.resolved")
def creak(turn, event):
    raise KeyError("hinge")
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds a small world, and gives what it printed, errors last."""
    monkeypatch.chdir(tmp_path)
    Path("cellar.yaml").write_text(CELLAR)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            run_command(shlex.split(line.strip().removeprefix("ai-rpg-engine ")))
        out, errors = capsys.readouterr()
        assert ended.value.code == status, out + errors
        return json.loads(out) if "--json" in line and out else out + errors

    return run


def noughts(old="", new="", name="my game.py"):
    assert old in NOUGHTS
    Path(name).write_text(NOUGHTS.replace(old, new))
    return shlex.quote(name)


def test_a_failure_prints_a_command_that_shows_it_again_and_a_record_that_replay_opens(command):
    game = noughts(' or state["board"][cell]:', ":")
    *_, again, replay, verdict = command(f"simulate {game} --games 3 --seed 5", status=1).splitlines()

    assert "[REFEREE_FAILED]" in verdict
    assert "--games 1" in again
    assert "It is not listed, and was accepted." in command(again, status=1)
    assert "Now: That move is not listed, and accepted." in command(replay)
    assert '"mark-' in command(f"{replay} --to 1")
    noughts()
    assert "Now: That move is not listed, and refused" in command(replay)
    noughts('"X" if', '"Y" if')
    assert "[REPLAY_DIFFERS]" in command(replay, status=1)


def test_a_record_never_runs_the_file_that_it_names_outside_the_sandbox(command):
    game = noughts(' or state["board"][cell]:', ":")
    (found, *_) = command(f"simulate {game} --games 1 --trusted --json", status=1)["reproduce"]
    assert "name it with --world" in command(f"replay {found['record']} --trusted", status=1)
    assert "replay the same" in command(found["replay"])


def test_a_damaged_or_newer_record_is_refused(command):
    for name, text in {"cut.json": '"format":1,"sou', "new.json": '"format":2}'}.items():
        Path(name).write_text('{"kind":"referee-record",' + text)
        assert "[RECORD_DAMAGED]" in command(f"replay {name}", status=1)


def test_a_worlds_failure_is_reproduced_with_its_rules_options_and_content(command):
    Path("creaky.py").write_text(CREAKY)
    Path("more.yaml").write_text("zones: [{id: well, name: Well}]")
    line = "simulate cellar.yaml --games 1 --rules creaky.py --content more.yaml --option turnSeconds=30 --json"
    report = command(line, status=1)
    (found,) = report["reproduce"]

    assert "well" in report["neverReached"]["zones"]
    assert command(f"{found['command']} --json", status=1)["invariants"] == report["invariants"]
    assert "Now: A rule raised KeyError" in command(found["replay"])


def test_validate_plays_a_world_briefly_unless_told_not_to(command):
    Path("creaky.py").write_text(CREAKY)
    assert command("validate cellar.yaml --json")["referee"]["games"] == 2
    assert "hinge" in command("validate cellar.yaml --rules creaky.py", status=1)
    assert not command("validate cellar.yaml --rules creaky.py --json", status=1)["ok"]
    assert command("validate cellar.yaml --rules creaky.py --no-simulate --json")["referee"] is None


def test_validate_takes_a_games_file(command):
    assert "Tic-tac-toe loads, and bots finished 6 games" in command(f"validate {noughts()}")
    stuck = noughts("if all(board) else None", "if False else None")
    assert "Dead ends" in command(f"validate {stuck}", status=1)
    assert command(f"validate {stuck} --no-simulate --json")["ok"]
    assert "my game.py:1: SyntaxError" in command(f"validate {noughts(NOUGHTS, 'def')}", status=1)


def test_balance_compares_with_an_earlier_report_on_its_seeds(command):
    before = command("balance cellar.yaml --games 8 --seed 3 --max-moves 80 --json")
    Path("before.json").write_text(json.dumps(before))
    Path("cellar.yaml").write_text(CELLAR.replace("hp: 2}", "hp: 900}"))
    comparison = command("balance cellar.yaml --max-moves 80 --compare before.json --json")

    assert comparison["paired"]
    assert (comparison["changes"][0]["metric"], comparison["changes"][0]["delta"]) == ("winRate", -1)


def test_a_sweep_of_a_world_writes_a_page_and_replaces_only_a_report(command):
    line = "balance cellar.yaml --games 4 --max-moves 80 --sweep entities.rat.baseResources.hp=1,900 --html"
    assert "0.0%*" in command(f"{line} report.html")
    command(f"{line} report.html")
    assert "<svg" in Path("report.html").read_text("utf-8")
    assert "[FILE_EXISTS]" in command(f"{line} cellar.yaml", status=1)
    assert Path("cellar.yaml").read_text() == CELLAR


def test_a_games_content_is_among_its_options_and_can_be_swept(command):
    game = noughts('board=[""] * 9)', 'board=[""] * 9, turn=ctx.options["content"]["first"])')
    Path("content.json").write_text('{"first": "p1"}')
    line = f"balance {game} --trusted --bots random --games 60 --content content.json --json"
    plain, swept = command(line), command(f"{line} --sweep content.first=p1")
    assert swept["points"][0]["report"]["seatWinRate"] == plain["seatWinRate"]
    failed = command(f"{line} --sweep content.first=nobody", status=1)
    assert command(f"{failed['reproduce'][0]['command']} --json", status=1)["points"][0]["report"]["errors"] == 1


def test_warnings_fail_only_a_strict_run(command):
    assert "[first_player_advantage]" in command("balance tic-tac-toe --bots random")
    assert "[UNBALANCED]" in command("balance tic-tac-toe --bots random --strict", status=1)


def test_an_audit_fails_on_a_leak_and_says_how_to_see_it_again(command):
    source = shipped_games()["liars-dice"].read_text()
    Path("dice.py").write_text(source.replace("if key == player_id else None", "if player_id in (key, None) else None"))
    line = "audit dice.py --trusted --games 1 --max-moves 1"
    *lines, again, replay, _ = command(line, status=1).splitlines()

    assert any("A spectator learns a secret from view.scene.objects.face" in line for line in lines)
    assert "A spectator learns" in command(again, status=1)
    assert "A spectator learns" in command(replay)
    assert command(f"{line} --allow spectator --json")["ok"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate nowhere", "[PACK_UNKNOWN]"),
        ("audit nowhere.py", "[MODULE_INVALID]"),
        ("simulate tic-tac-toe --players 3", "takes 2 players"),
        ("simulate tic-tac-toe --players few", "--players takes"),
        ("simulate tic-tac-toe --locale tlh", "Choose from: en"),
        ("simulate tic-tac-toe --option x", "NAME=VALUE"),
        ("simulate tic-tac-toe --content none.json", "cannot be read"),
        ("simulate tic-tac-toe --rules cellar.yaml", "--rules adds to a world"),
        ("simulate tic-tac-toe --time nan", "time limit"),
        ("balance tic-tac-toe --bots explorer", "Choose from"),
        ("balance tic-tac-toe --compare cellar.yaml", "[REPORT_INVALID]"),
        ("balance tic-tac-toe --games 1 --html no/where.html", "[NOT_WRITTEN]"),
        ("balance cellar.yaml --sweep entities.rta.baseResources.hp=1", "has no 'rta'"),
        ("balance cellar.yaml --sweep entities.rat.baseResources.hp=lots", "[CONTENT_INVALID]"),
        ("balance cellar.yaml --sweep entities.rat.baseResource.hp=1", "baseResources"),
    ],
)
def test_bad_input_is_named(command, line, words):
    assert words in command(line, status=1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_report():
    ours, theirs = os.openpty()
    line = [sys.executable, "-c", "from ai_rpg_engine.cli import main; main()", "balance", "tic-tac-toe", "--json"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen([*line, "--games", "9"], stdout=subprocess.PIPE, stderr=theirs, env=environment) as child:
        os.close(theirs)
        drawn = b""
        while b"9/9" not in drawn and (more := os.read(ours, 4096)):
            drawn += more
        assert json.load(child.stdout)["games"] == 9
    os.close(ours)
    assert b"9/9" in drawn
