"""Autosave, named saves, undo, `replay` and `inspect-save`."""

import random
import shutil
import sys
import time
import zlib
from pathlib import Path

import pytest

from ai_rpg_engine.core import Engine, load_world
from terminal_players import (
    AGAIN,
    FIXTURES,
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

needs_limits = pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")


def where(save=""):
    return summary(save)["heroes"][0]["zoneId"]


def test_a_game_played_in_sittings_is_the_game_played_at_once():
    world = mill()
    world["statuses"] = [
        {"id": "poison", "name": "Poison", "duration": {"value": 3}, "eachRound": {"damage": 1}},
        {
            "id": "thorns",
            "name": "Thorns",
            "duration": {"type": "permanent"},
            "triggers": [
                {"event": "combat.damage.applied", "effect": {"damage": {"amount": 2, "triggerTarget": "attacker"}}}
            ],
        },
    ]
    stings = [{"apply-status": "poison"}, {"apply-status": "thorns"}]
    world["triggers"] = [{"event": "world.zone.entered", "condition": {"in-zone": "loft"}, "effect": stings[0]}]
    world["landmarks"][0]["effects"] = stings[1]
    world["entities"][1] |= {"baseResources": {"hp": 200, "stamina": 50}, "baseStats": {"vigor": 1, "instinct": 12}}
    write_world(world)
    turns = ["open chest", "go loft", *["attack"] * 5]
    told = play(NEW, *turns).out
    assert "Poison" in told
    assert "Thorns" in told.partition("> go loft")[2]
    unbroken = summary()
    play(NEW)
    for turn in turns:
        play(AGAIN, turn)
    assert summary() == unbroken
    assert unbroken["hash"] in play("replay").out


def test_run_offers_to_continue_and_a_new_game_overwrites_nothing():
    play(NEW, "take sack")
    (first,) = journals()
    kept = first.read_bytes()
    offer = play("run mill.json --mute", "begin", "go loft")
    assert "1. Continue" in offer.out
    assert first.read_bytes() == kept
    assert "Flour hangs" in play("run --mute", "").out
    assert "Sack" in play("run --mute", "older", "1", "i").after("i")


def test_continuing_retells_the_last_turn_and_an_open_conversation():
    play(NEW, "take sack", "talk miller")
    game = play(AGAIN, "1")
    assert "Last time: You take the Sack." in game.out
    assert "Miller: I have locked myself out." in game.out
    assert "Try the loft." in game.after("1")


def test_a_finished_game_is_kept_but_not_offered():
    assert "--watch" in play(NEW, *TO_VICTORY).out
    assert "no unfinished game" in play(AGAIN).err
    assert "The books balance at last." in play(f"run --mute --load {journals()[0]}").out


def test_undo_takes_back_whole_turns_and_is_saved():
    play(NEW, "take sack")
    expected = summary()
    game = play(NEW, "u", "take sack", "go loft", "attack", "xyzzy", "undo", "undo")
    assert "no turn to take back" in game.after("u")
    assert "Geese patrol" in game.after("undo")
    assert summary() == expected
    assert play("replay").status == 0


def test_a_named_save_is_loaded_by_name_from_a_list_or_by_a_flag():
    game = play(NEW, "save Before the Rat", "go loft", "load ghost", "load before the rat", "go loft", "load", "1")
    assert 'Saved as "before-the-rat"' in game.after("save Before the Rat")
    assert "There are: before-the-rat" in game.after("load ghost")
    assert "Geese patrol" in game.after("load before the rat")
    assert "Geese patrol" in game.after("1")
    assert [where(path) for path in journals()] == ["loft", "loft", "yard"]
    assert "Flour hangs" in play("run --mute --load before-the-rat", "go loft").out
    assert where("before the rat") == "yard"


def test_saving_over_a_name_keeps_the_last_and_no_name_leaves_the_folder():
    play(NEW, "save a", "go loft", "save a", "save ../../out", f"save {'x' * 5000}", "save")
    assert (where("a"), where("home/saves/save-a.previous")) == ("loft", "yard")
    assert {path.parent for path in Path().rglob("*.save")} == {Path("home/saves")}


def test_two_processes_cannot_write_one_journal():
    with started(NEW) as first:
        first.until("> ")
        refused = play(AGAIN, "go loft")
        assert (refused.status, "being played by another process" in refused.err) == (1, True)
        assert "another process" in play("run mill.json --mute", "continue").after("continue")
        assert "You take the Sack." in first.types("take sack")
    assert [summary(path)["tick"] for path in journals()] == [2, 0]


def test_a_kill_at_any_moment_loses_no_turn_that_was_shown():
    dice, rounds = random.Random(7), 0
    play(NEW)
    for _ in range(5):
        with started(AGAIN) as player:
            player.until("> ")
            player.process.stdin.write(b"wait\n" * 500)
            shown = player.until("> wait\n")
            time.sleep(dice.uniform(0, 0.15))
            player.process.kill()
            shown += player.process.stdout.read().decode(errors="replace")
        # Each prompt after the first follows a whole turn. One more may have been saved and not yet shown.
        turns = shown.count("> ")
        play(AGAIN)
        found = summary()
        assert turns <= found["round"] - rounds <= turns + 1
        assert found["tick"] == 2 * found["round"]
        rounds = found["round"]
    assert rounds
    assert play("replay").status == 0


def test_a_journal_cut_at_any_byte_opens_at_its_last_whole_input():
    play(NEW)
    (journal,) = journals()
    head = len(journal.read_bytes())
    play(AGAIN, "take sack")
    whole, world = journal.read_bytes(), load_world("mill.json")
    assert whole[head:].count(b"\n") == 2
    for cut in range(head, len(whole) + 1):
        assert Engine.deserialize(whole[:cut], world).tick == whole[head:cut].count(b"\n")
    # Cut in the round, the turn is finished before play goes on. Cut in the action, it never happened.
    for cut, carried, tick in ((len(whole) - 9, "Sack", 4), (head + 9, "nothing", 2)):
        journal.write_bytes(whole[:cut])
        assert carried in play(AGAIN, "i", "wait").after("i")
        assert summary()["tick"] == tick


@needs_limits
def test_on_a_full_disk_the_player_is_told_nothing_is_lost_and_play_can_go_on():
    import resource

    def room(size):
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    play(NEW, "take sack", "wait", "look")
    expected, action = summary(), journals()[0].read_bytes().split(b"\n")[-4]
    with started(NEW) as player:
        player.until("> ")
        player.types("save a")
        older = Path("home/saves/save-a.save").read_bytes()
        player.types("take sack")
        room(100)
        for typed in ("go loft", "save a", "undo"):
            assert "cannot be written: File too large" in player.types(typed)
        assert Path("home/saves/save-a.save").read_bytes() == older
        assert (summary()["tick"], where()) == (2, "yard")
        # There is room for the action, but not for its round, which is then owed.
        room(journals()[1].stat().st_size + len(action) + 5)
        assert "cannot be written" in player.types("wait")
        room(resource.RLIM_INFINITY)
        player.types("look")
    assert summary() == expected
    assert not list(Path("home").rglob("*.draft"))


def test_a_folder_that_cannot_be_written_is_named(monkeypatch):
    monkeypatch.setenv("AI_RPG_ENGINE_HOME", "mill.json")
    game = play(NEW)
    assert (game.status, "AI_RPG_ENGINE_HOME" in game.err) == (1, True)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at:][1:]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: flipped(data, 200), "checksum"),
        (lambda data: flipped(data, -600), "record"),
        (lambda data: data[:200], "cut short"),
        (lambda data: b"", "not an AI RPG Engine save"),
        (lambda data: b'{"world": {}}', "TypeScript"),
    ],
)
def test_a_damaged_game_is_named_left_alone_and_harms_no_other(damage, said):
    play(NEW, "take sack", "save older", "go loft")
    (journal,) = journals()
    journal.write_bytes(damaged := damage(journal.read_bytes()))
    for line in (AGAIN, "replay", "inspect-save"):
        refused = play(line)
        assert (refused.status, said in refused.err) == (1, True)
    assert said in play("run mill.json --mute", "continue").after("continue")
    assert journal.read_bytes() == damaged
    assert "Sack" in play("run --mute --load older", "i").after("i")


def test_a_game_survives_new_zones_and_changed_dialogue():
    play(NEW, "talk miller")
    world = mill()
    world["zones"] += [{"id": "orchard", "name": "Orchard", "description": "Wasps.", "exits": ["yard"]}]
    world["zones"][1]["name"] = "Attic"
    choices = world["dialogues"][0]["nodes"]["greet"]["choices"]
    choices[0]["text"] = "Leave it to me."
    choices.insert(0, {"text": "How careless."})
    write_world(world)
    game = play(AGAIN, "leave it to me", "go orchard")
    assert "Try the loft." in game.after("leave it to me")
    assert "Go to Attic" in game.after("leave it to me")
    assert "Wasps." in game.after("go orchard")


@pytest.mark.parametrize(("old", "new", "said"), [('"hoist"', '"crane"', "'hoist'"), ('"mill"', '"forge"', "'forge'")])
def test_an_edit_that_a_game_cannot_survive_is_named_and_the_file_left_alone(old, new, said):
    play(NEW, "go loft")
    kept = journals()[0].read_bytes()
    write_world(Path("mill.json").read_text().replace(old, new))
    refused = play(AGAIN)
    assert (refused.status, said in refused.err) == (1, True)
    assert journals()[0].read_bytes() == kept


def test_a_world_that_has_moved_can_be_named():
    play(NEW, "go loft")
    Path("mill.json").rename("moved.json")
    assert "mill.json" in play(AGAIN).err
    assert play("replay --world moved.json").status == 0
    assert "Flour hangs" in play("run moved.json --continue --mute").out


def test_replay_watches_a_game_to_its_end():
    play(NEW, *TO_VICTORY)
    told = play("replay --watch").out
    assert told.index("You take the Brass Key.") < told.index("The books balance") < told.index("replay the same")


def test_replay_to_a_tick_plays_on_as_a_new_game():
    play(NEW, "take sack", "go loft")
    (first,) = journals()
    kept = first.read_bytes()
    game = play("replay --to 2 --mute", "i")
    assert "Geese patrol" in game.out
    assert "Sack" in game.after("i")
    assert (summary()["tick"], first.read_bytes()) == (2, kept)
    assert "ticks 0 to 2, not 99" in play("replay --to 99").err


def test_replay_names_the_first_tick_that_an_edited_input_changes():
    play(NEW, "wait", "take sack", "wait")
    (journal,) = journals()
    lines = journal.read_bytes().split(b"\n")
    body = lines[-5][8:].replace(b'"verb":"take"', b'"verb":"inspect"', 1)
    lines[-5] = b"%08x%b" % (zlib.crc32(body), body)
    journal.write_bytes(b"\n".join(lines))
    refused = play("replay")
    assert refused.status == 1
    assert "[REPLAY_DIFFERS] The replay differs at tick 2: it recorded" in refused.err


def test_replay_names_the_first_tick_that_an_edited_world_changes():
    play(NEW, "wait", "wait", "open chest")
    write_world(Path("mill.json").read_text().replace("The lid sticks.", "It is open."))
    refused = play("replay").err
    assert all(part in refused for part in ("tick 4", "The lid sticks.", "It is open."))


def test_inspect_save_sums_up_for_people_and_for_programs():
    assert "No game has been played" in play("inspect-save").err
    play(NEW, *TO_THE_KEY)
    found = summary()
    assert (found["format"], found["world"], found["seed"], found["ending"]) == (1, "mill", 7, None)
    assert f"Wren, {found['heroes'][0]['hp']} hp, in loft" in play("inspect-save").out


@pytest.mark.parametrize("name", ["format-1.save", "format-1.journal"])
def test_a_game_of_format_1_still_opens_and_can_be_won(name):
    shutil.copytree(FIXTURES, "kept")
    assert "Wren, 30 hp, in loft" in play(f"inspect-save kept/{name} --world kept/mill.yaml").out
    game = play(f"run kept/mill.yaml --load kept/{name} --mute", "i", "j", "go office")
    assert "Brass Key" in game.after("i")
    assert "Open the office" in game.after("j")
    assert "The books balance at last." in game.after("go office")
