"""The plain face, and the flags of `run`."""

import ctypes.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from terminal_players import (
    AGAIN,
    MAIN,
    NEW,
    TO_THE_KEY,
    TO_VICTORY,
    at_the_mill,  # noqa: F401
    journals,
    mill,
    play,
    started,
    summary,
    write_world,
)

CHAPEL = "run chapel-threshold --mute"
NO_PORTAUDIO = "import ctypes.util; ctypes.util.find_library = lambda name: None"


def test_a_piped_game_is_won_with_no_escape_byte():
    with started(NEW, TERM="dumb", NO_COLOR="1") as player:
        out, err = player.process.communicate("\n".join(TO_VICTORY).encode(), timeout=60)
    assert (player.process.returncode, err) == (0, b"")
    assert b"\x1b" not in out
    for told in ("Against you: Rat (1/1 hp", "Wren: 30/30 hp", "Victory", "The books balance at last.", "is saved"):
        assert told.encode() in out


def test_a_defeat_can_be_looked_back_on_undone_or_left_for_a_new_game():
    game = play(NEW, "go race", "1", "take sack", "undo", "go race", "restart")
    assert "Defeat\nThe wheel goes round." in game.after("go race")
    assert "Places seen: 2" in game.after("1")
    assert "The game is over." in game.after("take sack")
    assert "Wren: 30/30 hp" in game.after("undo")
    assert "Geese patrol the mud." in game.after("restart")
    assert [path.parent.name for path in journals()] == ["finished", "games"]


@pytest.mark.parametrize("typed", [(), ("2",), ("2", "Mara", "1"), ("1",), ("1", "talk pilgrim")])
def test_the_end_of_input_is_a_clean_exit_anywhere(typed):
    game = play(CHAPEL, *typed)
    assert (game.status, game.err) == (0, "")
    assert len(journals()) == (typed[:1] == ("1",))


def test_a_reader_that_leaves_causes_no_traceback():
    with started(NEW) as player:
        player.until("> ")
        player.process.stdout.close()
        player.process.stdin.write(b"look\n")
        assert player.process.stderr.read() == b""


def test_a_hero_is_made_question_by_question():
    answers = ("make", "Zoë [/", "99", "1", "1", "1", "flaw?", "glass faith", "that is all", "none", "leave")
    game = play(CHAPEL, *answers, "sheet")
    assert "Pick a number from 1 to" in game.after("99")
    assert "Zoë [/" in game.after("sheet")
    assert "Holy Smite" in game.after("sheet")


def test_the_menu_gives_odds_costs_and_reasons():
    game = play(NEW, "go loft")
    assert "Go to Office (not now: The office is locked.)" in game.out
    assert "%, 1 stamina)" in next(row for row in game.after("go loft").split("\n") if "Attack the Rat" in row)


def test_a_locked_gate_gives_its_reason_and_costs_no_round():
    assert "The office is locked." in play(NEW, "go office").after("go office")
    assert summary()["round"] == 0


def test_the_pages_tell_of_bag_quests_and_map():
    game = play(NEW, "talk miller", "1", *TO_THE_KEY, "i", "j", "m", "?")
    assert "Brass Key\n  Bent a little." in game.after("i")
    assert "The Key\nOpen the office" in game.after("j")
    assert "Loft (you are here) leads to" in game.after("m")
    assert "Hoist (unexplored)" in game.after("m")
    assert "attack: " in game.after("?")


def test_a_stall_stays_open_between_purchases():
    game = play(NEW, "trade", "1", "i")
    assert "You buy the Bun" in game.after("1")
    assert "\nTrade\n" in game.after("1")
    assert "Bun" in game.after("i")


def test_a_look_around_warns_of_hazards():
    world = mill()
    world["zones"][0]["hazardRefs"] = ["wheel"]
    write_world(world)
    assert "Beware: Water Wheel." in play(NEW, "look").after("look")


def test_names_that_look_like_markup_or_hold_controls_are_text():
    world = mill()
    world["playerTemplate"]["name"] = "[/"
    world["items"][2]["name"] = "[bold]axe"
    world["zones"][0]["name"] = "Yard\x1b[2J\u202e"
    write_world(world)
    game = play(NEW, "take [bold]axe", "i", "m", "\x1b[31m", "save \x1b[0m")
    assert "[/: 30/30 hp" in game.out
    assert "[bold]axe" in game.after("i")
    assert "Yard\\x1b[2J\\u202e" in game.after("m")
    assert not {"\x1b", "\u202e"} & set(game.out + play("inspect-save").out + play("replay --watch").out)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("flag", "env", "coloured"),
    [("--plain", {}, True), ("--plain", {"NO_COLOR": "1"}, False), ("", {"TERM": "dumb"}, False)],
)
def test_colour_is_only_for_a_terminal_that_wants_it(flag, env, coloured):
    ours, theirs = os.openpty()
    command = [sys.executable, "-c", MAIN, *f"{NEW} {flag}".split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"} | env):
        os.close(theirs)
        os.write(ours, b"quit\n")
        shown = b""
        while b"--continue" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    assert b"Geese patrol the mud." in shown
    assert (b"\x1b" in shown) == coloured


def test_ascii_is_only_ascii():
    world = mill()
    world["zones"][0]["description"] = "Zoë\u2019s geese \u2014 测试"
    write_world(world)
    game = play(f"{NEW} --ascii")
    assert game.out.isascii()
    assert "Zoe's geese - ??" in game.out


def test_the_seed_fixes_the_game_and_its_random_hero():
    def hash_of(seed):
        assert play(f"run --pack chapel-threshold --random-hero --mute --seed {seed}", "go nave").status == 0
        return summary()["hash"]

    assert hash_of(5) == hash_of(5) != hash_of(6)


def test_the_starters_are_listed_and_offered():
    assert "chapel-threshold" in play("run --list-packs").out
    assert play("run --list-packs") == play("packs")
    assert "The Chapel Porch" in play("run --mute --default-hero", "chapel threshold").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("run --pack chapel", "chapel-threshold"),
        ("run --sed 1", "--sed"),
        ("run --seed -1", "--seed"),
        ("run --default-hero --random-hero", "FLAGS_CONFLICT"),
        ("run --continue --seed 1", "FLAGS_CONFLICT"),
        ("run --continue --load x", "FLAGS_CONFLICT"),
        ("run --attach 1 --continue", "FLAGS_CONFLICT"),
        ("run --watch", "--attach"),
        ("run --attach nowhere", "HOST:PORT"),
        (AGAIN, "no unfinished game"),
        ("run --load ghost", "no save called 'ghost'"),
    ],
)
def test_a_wrong_flag_is_named(line, said):
    game = play(line)
    assert game.status != 0
    assert said in game.err
    assert not journals()


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        (NO_PORTAUDIO, "PortAudio is not installed"),
        pytest.param(
            "",
            "no output device",
            marks=pytest.mark.skipif(not ctypes.util.find_library("portaudio"), reason="needs libportaudio2"),
        ),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="hides the sound devices through ALSA")
def test_with_no_sound_there_is_one_notice_and_the_same_game(before, reason):
    play(NEW, *TO_THE_KEY)
    muted = summary()["hash"]
    Path("alsa.conf").write_text("pcm.x { type hw card 99 }")
    with started(NEW.removesuffix("--mute"), before, ALSA_CONFIG_PATH=str(Path("alsa.conf").resolve())) as player:
        assert reason in player.until("Sound is off") + player.until("> ")
        out, err = player.process.communicate("\n".join(TO_THE_KEY).encode(), timeout=60)
    assert (b"Sound is off" in out, err) == (False, b"")
    assert (summary()["hash"], len(journals())) == (muted, 2)


@pytest.mark.parametrize("pack", ["salt-road", "sample-space-station", "vocabulary-coverage"])
def test_any_pick_from_the_menus_of_a_real_export_is_answered(shared, pack):
    picks = [str(1 + turn * turn % 7) for turn in range(40)]
    game = play(f"run {shared / 'packs' / pack} --seed 3 --random-hero --mute", *picks)
    assert (game.status, game.err) == (0, "")
    assert summary()["tick"] > 3
    assert "replay the same" in play("replay").out
