import errno
import json
import zlib

import cbor2
import pytest

from ai_rpg_engine.core import Engine, Module, Record, SaveError, load_world, save_as_text
from ai_rpg_engine.core.journal import Journal
from ai_rpg_engine.core.kernel.history import CHUNK_INPUTS
from ai_rpg_engine.core.replays import Divergence, rewind, verify
from forgery import forged
from random_play import play_at_random
from scenes import person, stage

CHAPEL = load_world("chapel-threshold")


def played(steps=30, world=CHAPEL, **options):
    engine = Engine(world, 5, **options)
    list(play_at_random(engine, 5, steps))
    return engine


def test_a_save_finds_its_world_and_travels_as_text():
    engine = played()
    assert Engine.deserialize(save_as_text(engine.serialize())).state_hash() == engine.state_hash()


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda state: state["entities"].update(pilgrim=None), "entities.pilgrim"),
        (lambda state: state["entities"]["player"]["resources"].update(hp="lots"), "entities.player"),
        (lambda state: state["entities"]["player"]["resources"].update(hp=1e300), "beyond"),
        (lambda state: state["entities"]["player"].update(zoneId="moon"), "'moon', which is not a zone"),
        (lambda state: state["entities"]["pilgrim"].update(id="other"), "has the id"),
        (lambda state: state["globals"].update({"é": 1}), "ASCII"),
        (lambda state: state["meta"].update(gameId="elsewhere"), "'elsewhere'"),
        (lambda state: state["meta"].update(tick=3), "does not lead to its tick"),
        (lambda state: state["meta"].update(seed=-1), "seed"),
        (lambda state: state["modules"].update(strange={"rows": {}}), "modules.strange.rows"),
        (lambda state: state.update(playerId="pilgrim"), "playerId"),
        (lambda state: state.pop("eventLog"), "eventLog"),
        (lambda state: state.pop("zones"), "not a zone"),
    ],
)
def test_a_save_with_impossible_state_is_refused_with_the_cause(edit, complaint):
    with pytest.raises(SaveError, match=complaint):
        Engine.deserialize(forged(played().serialize(), edit), CHAPEL)


def test_what_is_not_one_of_our_saves_is_told_apart():
    good = played().serialize()
    packer = zlib.compressobj(1)
    bomb = b"".join([*(packer.compress(bytes(2**20)) for _ in range(300)), packer.flush()])
    flipped = good[:-9] + bytes([good[-9] ^ 1]) + good[-8:]
    for data, code in [
        ('{"world": {"state": {}, "rngState": 1}, "actionLog": []}', "save.foreign"),
        ("not a save", "save.unreadable"),
        ("é", "save.unreadable"),
        (b"", "save.unreadable"),
        (good[:-1], "save.unreadable"),
        (b"\x81" * 100_000, "save.unreadable"),
        (flipped, "save.damaged"),
        (cbor2.dumps(["ai-rpg-engine save", 99, 0, b""]), "save.version"),
        (forged(good, edit_save=lambda save: save.update(state=bomb)), "save.damaged"),
        (played(world=stage()).serialize(), "save.other_world"),
    ]:
        with pytest.raises(SaveError) as refusal:
            Engine.deserialize(data, CHAPEL)
        assert refusal.value.code == code


def test_a_save_names_the_rules_that_it_needs_and_they_can_migrate_it():
    class Purse(Record):
        coins: int

    class Wallet(Record):
        pence: int

    old, new = Module("bank", "1"), Module("bank", "2")
    purses, wallets = old.table("purses", Purse), new.table("wallets", Wallet)
    old.on_setup(lambda turn: turn.put(purses, "player", Purse(3)))
    new.migration(lambda tables, _: {"wallets": {k: {"pence": v["coins"] * 12} for k, v in tables["purses"].items()}})
    data = Engine(CHAPEL, modules=[old]).serialize()

    with pytest.raises(SaveError, match="needs the rule module 'bank'"):
        Engine.deserialize(data)
    migrated = Engine.deserialize(data, modules=[new])
    assert Engine.deserialize(migrated.serialize(), modules=[new]).state[wallets] == {"player": Wallet(36)}


def test_a_save_survives_additions_to_its_world_and_names_a_loss():
    def world(*zones):
        return stage(*([person("ana", "loft")] if len(zones) > 1 else []), zones=list(zones))

    hall, loft = {"id": "hall", "name": "Hall"}, {"id": "loft", "name": "Loft", "exits": ["hall"]}
    engine = Engine(world(hall))
    grown = Engine.deserialize(engine.serialize(), world(hall, loft))

    assert grown.state_hash() == engine.state_hash()
    assert (grown.catch_up(), grown.catch_up(), grown.tick) == (True, False, 1)
    grown.submit_action("move", ["loft"])
    assert [other.id for other in grown.state.people_in("loft")] == ["ana", "player"]
    with pytest.raises(SaveError, match="now lacks: 'loft'"):
        Engine.deserialize(grown.serialize(), world(hall))


def test_a_journal_opens_as_the_game_that_it_followed(tmp_path):
    engine = Engine(CHAPEL, 5)
    with Journal.create(tmp_path / "game", engine):
        list(play_at_random(engine, 5, CHUNK_INPUTS + 40))
    with Journal.open(tmp_path / "game") as journal:
        assert journal.engine.serialize() == engine.serialize()


def test_a_journal_is_folded_as_it_grows(tmp_path):
    engine = Engine(stage(), 5)
    with Journal.create(tmp_path / "game", engine):
        for step in range(4000):
            engine.submit_action("move", [("yard", "hall")[step % 2]])
    assert (tmp_path / "game").stat().st_size < 1.3 * 2**20
    assert Engine.deserialize((tmp_path / "game").read_bytes(), engine.world).state_hash() == engine.state_hash()


def test_a_journal_cut_at_any_byte_of_its_tail_opens_at_its_last_whole_input(tmp_path):
    engine, file = Engine(stage(person("ana")), 5), tmp_path / "game"
    with Journal.create(file, engine):
        ends = {file.stat().st_size: engine.state_hash()}
        for step in (lambda: engine.submit_action("wait"), engine.advance_round):
            step()
            ends[file.stat().st_size] = engine.state_hash()
    data = file.read_bytes()
    for cut in range(min(ends), len(data) + 1):
        assert Engine.deserialize(data[:cut], engine.world).state_hash() == ends[max(end for end in ends if end <= cut)]


def test_damage_within_a_journal_is_refused_and_the_file_left_alone(tmp_path):
    engine, file = Engine(CHAPEL), tmp_path / "game"
    with Journal.create(file, engine):
        engine.submit_action("wait")
        engine.advance_round()
    damaged = file.read_bytes().replace(b'"verb":"wait"', b'"verb":"wail"', 1)
    file.write_bytes(damaged)
    with pytest.raises(SaveError, match="record 1 of its journal"):
        Journal.open(file)
    assert file.read_bytes() == damaged


def test_a_journal_has_one_writer_and_replaces_no_file(tmp_path):
    with Journal.create(tmp_path / "game", Engine(CHAPEL)), pytest.raises(SaveError, match="another process"):
        Journal.open(tmp_path / "game")
    with pytest.raises(SaveError, match="already exists"):
        Journal.create(tmp_path / "game", Engine(CHAPEL))


def test_an_input_that_the_disk_has_no_room_for_is_undone(tmp_path):
    resource = pytest.importorskip("resource", reason="needs a Unix limit on file size to stand for a full disk")
    engine, file = Engine(CHAPEL), tmp_path / "game"
    with Journal.create(file, engine):
        before, limits = engine.state_hash(), resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size + 50, limits[1]))
        try:
            with pytest.raises(SaveError, match="cannot be written") as refusal:
                engine.submit_action("move", ["chapel-nave"])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (refusal.value.__cause__.errno, engine.state_hash()) == (errno.EFBIG, before)
        engine.submit_action("wait")
    assert Engine.deserialize(file.read_bytes()).state_hash() == engine.state_hash()


def test_a_replay_goes_back_to_any_tick_and_names_the_first_that_differs():
    engine = Engine(CHAPEL, 5)
    hashes = [engine.state_hash()]
    for verb, *targets in (["wait"], ["move", "chapel-alcove"], ["wait"]):
        engine.submit_action(verb, targets)
        hashes.append(engine.state_hash())

    def take_another_door(save):
        lines = zlib.decompress(save["tail"]["data"]).replace(b'["chapel-alcove"]', b'["chapel-nave"]', 1)
        save["tail"]["data"] = zlib.compress(lines)

    assert [rewind(engine, tick).state_hash() for tick in range(4)] == hashes
    with pytest.raises(Divergence, match=r"tick 1: it recorded .*chapel-alcove.* now gives .*chapel-nave"):
        verify(Engine.deserialize(forged(engine.serialize(), edit_save=take_another_door)))
    with pytest.raises(Divergence, match="the state's hash"):
        verify(Engine.deserialize(forged(engine.serialize(), lambda state: state["globals"].update(cheat=1))))


@pytest.mark.parametrize("key", [None, 7, True, []])
def test_a_journal_whose_patch_has_no_proper_key_is_refused(key):
    line = json.dumps([0, {"type": "round"}, [], [{"op": "set", "path": ["meta", key], "value": 1}], ""]).encode()
    with pytest.raises(SaveError, match="does not fit the state"):
        Engine.deserialize(played(0).serialize() + b"%08x%b\n" % (zlib.crc32(line), line), CHAPEL)


@pytest.mark.parametrize("hashed", [False, True])
def test_reopening_gives_the_game_that_deserializing_does(hashed):
    engine, saves = played(10), []
    for step, _ in enumerate(play_at_random(engine, 9, 60)):
        saves += [engine.serialize()] if step % 12 == 0 else []
    if hashed:
        engine.state_hash()
    for save in (*saves, forged(saves[0], lambda state: state["globals"].update({"7": 0.5, "10": 1}))):
        engine, cold = engine.reopen(save), Engine.deserialize(save, CHAPEL)
        for game in (engine, cold):
            list(play_at_random(game, 2, 5))
        assert engine.document.text() == cold.document.text()
        assert engine.document.hashes(version=1) == cold.document.hashes(version=1)
