"""`run --reload`, `--debug`, `--rules` and `--attach`."""

import socket
from contextlib import contextmanager
from pathlib import Path

import pytest

from ai_rpg_engine.sidecar import SidecarClient
from terminal_players import (
    AGAIN,
    NEW,
    TO_VICTORY,
    at_the_mill,  # noqa: F401
    journals,
    mill,
    play,
    started,
    summary,
    write_world,
)

WHISTLING = '''
from ai_rpg_engine.core import Entity, Module, Offer, Payload, Turn

rules = Module("whistling")

@rules.event
class Whistled(Payload):
    event_type = "tune.whistled"
    wording = "A goose whistles back."

@rules.verb("whistle")
def whistle(turn: Turn, actor: Entity):
    """Try a tune."""
    yield Offer("Whistle")
    turn.emit(Whistled())
'''


def test_reload_follows_an_edit_and_outlives_a_broken_one():
    world = mill()
    world["zones"] += [{"id": "orchard", "name": "Orchard", "description": "Wasps.", "exits": ["yard"]}]
    with started(f"{NEW} --reload") as player:
        player.until("> ")
        player.types("take sack")
        player.types("wait")
        write_world('{"zones": [')
        player.until("That edit does not load")
        assert "mill.json" in player.until("\n> ")
        assert "Sack" in player.types("i")
        write_world(world)
        player.until("The world has been reloaded.")
        assert "Go to Orchard" in player.until("\n> ")
        assert "Go to Orchard" in player.types("undo")
        assert "Wasps." in player.types("go orchard")
    assert "Sack" in play(AGAIN, "i").after("i")


def test_debug_commands_are_logged_inputs():
    game = play(f"{NEW} --debug", "goto hoist", "give brass-key", "grant bun", "set tide 3", "beat storm", "i")
    assert "A long way down." in game.after("goto hoist")
    assert "Thunder rolls" in game.after("beat storm")
    assert "tide" in game.after("set tide 3")
    assert all(name in game.after("i") for name in ("Brass Key", "Bun"))
    assert (summary()["tick"], summary()["round"]) == (5, 0)
    assert play("replay").status == 0


def test_a_debug_command_can_be_undone():
    assert "Geese patrol" in play(f"{NEW} --debug", "goto hoist", "undo").after("undo")
    assert summary()["tick"] == 0


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("goto", "goto ZONE"),
        ("goto lofy", "'loft'"),
        ("grant bunn", "'bun'"),
        ("beat storn", "'storm'"),
        ("set a 1e999", ""),
    ],
)
def test_a_wrong_debug_command_is_explained_and_changes_nothing(typed, said):
    game = play(f"{NEW} --debug", typed)
    assert (game.status, said in game.after(typed)) == (0, True)
    assert summary()["tick"] == 0


def test_without_debug_there_is_no_cheating():
    play(NEW, "goto hoist", "give brass-key", "grant brass-key", "set tide 3", "beat storm")
    assert summary()["tick"] == 0


def test_a_verb_of_ones_own_is_in_the_menu_the_parser_and_the_help():
    Path("whistling.py").write_text(WHISTLING)
    game = play(f"{NEW} --rules whistling.py", "whistle", "help")
    assert ". Whistle\n" in game.out
    assert "A goose whistles back." in game.after("whistle")
    assert "whistle: Try a tune." in game.after("help")
    assert "--rules" in play(AGAIN).err
    assert play("replay --rules whistling.py").status == 0


@contextmanager
def sidecar(flags=""):
    with started(f"sidecar mill.json --seed 7 --listen 0 {flags}") as server:
        port = int(next(said for said in server.process.stderr if b"listening" in said).rpartition(b":")[2])
        yield server.process, port, f"run --mute --attach 127.0.0.1:{port}"


def test_an_attached_player_wins_while_another_watches():
    with sidecar() as (server, _, attach), started(f"{attach} --watch") as watcher:
        watcher.until("> ")
        assert "only watching" in watcher.types("take sack")
        game = play(attach, "save", "undo", "go office", *TO_VICTORY)
        assert "belongs to the sidecar" in game.after("undo")
        assert "The office is locked." in game.out.partition("> go office")[2]
        assert "The books balance at last." in game.after("go office")
        assert "You take the Brass Key." in watcher.until("The books balance at last.")
        server.terminate()
        assert watcher.process.wait(60) == 1
        assert b"[SIDECAR_GONE]" in watcher.process.stderr.read()
    assert not journals()


def test_attaching_takes_a_token_and_any_hero():
    with sidecar("--token open-sesame") as (_, port, attach):
        assert "--token" in play(attach).err
        with SidecarClient.connect(port) as host:
            host.initialize(token="open-sesame")
            host.request("command", {"name": "join", "parameters": {"heroId": "mara", "name": "Mara"}})
        assert "'nobody'" in play(f"{attach} --token open-sesame --hero nobody").err
        game = play(f"{attach} --token open-sesame --hero mara", "take sack")
        assert "Mara: 30/30 hp" in game.out
        assert "You take the Sack." in game.after("take sack")


def test_attaching_to_nothing_says_so():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        game = play(f"run --mute --attach 127.0.0.1:{unheard.getsockname()[1]}")
    assert (game.status, "No sidecar answers at" in game.err) == (1, True)


def test_reload_makes_anew_whoever_was_edited_and_says_what_it_cannot():
    world = mill()
    with started(f"{NEW} --reload") as player:
        player.until("> ")
        miller = next(person for person in world["entities"] if person["id"] == "miller")
        miller |= {"name": "Orla", "baseResources": {"hp": 77}}
        world["playerTemplate"] = {**world.get("playerTemplate", {}), "description": "Taller."}
        write_world(world)
        player.until("as now written: Orla.")
        assert "restart" in player.until("\n> ")
        assert "77 of 77" in player.types("x orla")


def test_a_misspelt_condition_is_told_at_the_start():
    Path("slip.yaml").write_text("zones: [{id: b, name: B, entryGate: {conditions: {has-itme: key}}}]")
    with started("run slip.yaml --mute") as player:
        assert "Did you mean 'has-item'?" in player.until("> ")
