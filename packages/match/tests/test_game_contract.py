"""What every game must do, whether it is a world, a file in this process or a file in a sandbox."""

import json
import pickle
from itertools import islice

import pytest

from ai_rpg_engine.core import starters
from ai_rpg_engine.match import (
    GameModule,
    Match,
    MatchRecord,
    Move,
    WorldGame,
    bots_for,
    check_view,
    default_bot,
    open_game,
    replay_match,
    shipped_games,
)
from match_tables import movers, played, playing, refusal, started

MOST = 60


@pytest.fixture(scope="module", params=[*shipped_games(), "sandboxed", *(starter.id for starter in starters())])
def game(request):
    if request.param == "sandboxed":
        with GameModule(shipped_games()["liars-dice"], timeout_ms=20_000) as game:
            yield game
    else:
        yield open_game(request.param)


@pytest.fixture
def match(game):
    """A few moves in."""
    return played(started(game, 2), "random", most=3)


def test_every_bot_can_play_at_the_smallest_table_and_the_largest(game):
    is_world = isinstance(game, WorldGame)
    for bot in bots_for(game):
        for players in (game.meta.min_players, game.meta.max_players):
            match = started(game, players, felt=False)
            for _ in playing(match, bot, most=MOST if is_world or (game.sandboxed and players > 2) else 600):
                assert match.position.invariants() == []
            assert is_world or game.sandboxed or match.status == "finished"
            assert set(match.result["winners"] if match.result else ()) <= {player.id for player in match.players}


def test_what_is_listed_is_accepted_and_a_trial_leaves_no_trace(game):
    match = started(game, 2)
    for _ in islice(playing(match, "random"), 6):
        before = match.dump(), match.position.digest()
        for player_id, actions in movers(match).items():
            for move in actions:
                with match.position.trial(7):
                    match.position.apply(player_id, move, 0)
        assert (match.dump(), match.position.digest()) == before


def test_snapshots_are_plain_json_with_sound_views_and_no_seed(game):
    seed = 2**100 + 12345
    match = started(game, 2, seed)
    for _ in islice(playing(match, default_bot(game)), 12):
        for viewer in ("ann", "bob", None):
            snapshot = match.snapshot(viewer)
            text = json.dumps(snapshot)
            assert json.loads(text) == snapshot
            assert (check_view(snapshot["view"]), snapshot["viewError"]) == ([], None)
            listed = match.position.actions(viewer) if viewer and not match.result else []
            assert [Move(**action) for action in snapshot["actions"]] == listed
            assert str(seed) not in text
            assert f"{seed:x}" not in text


def test_a_record_replays_to_the_same_state_on_a_pickled_copy_of_the_game(game):
    match = played(started(game, 2, seed=9), "random", most=MOST)
    again = replay_match(pickle.loads(pickle.dumps(game)), MatchRecord.from_json(match.record().to_json()))
    assert again.record() == match.record()
    assert again.snapshot("ann")["actions"] == match.snapshot("ann")["actions"]


def test_a_loaded_dump_looks_the_same_and_plays_on_the_same(game, match):
    match.snapshot("ann")
    loaded = Match.load(game, match.dump())
    assert loaded.snapshot("ann") == match.snapshot("ann")
    assert played(loaded, "random", most=20).record() == played(match, "random", most=20).record()


def test_a_checkpoint_and_its_changes_load_as_the_match_now_is(game):
    match = started(game, 2, seed=3)
    assert match.changes() is None
    for _ in range(3):
        checkpoint = match.checkpoint()
        for _ in range(3):
            match.snapshot("ann")
            played(match, "random", most=3)
            loaded = Match.load(game, checkpoint, match.changes())
            assert (loaded.snapshot("ann"), loaded.record()) == (match.snapshot("ann"), match.record())


def test_seated_bots_play_the_same_whether_or_not_the_match_is_saved_between_moves(game):
    def run(reopen):
        match = Match(game, seed=4)
        match.add_bot()
        match.add_bot()
        match.start(0)
        for now in range(25):
            match = Match.load(game, match.dump()) if reopen and now % 3 == 0 else match
            assert match.next_bot(now) or match.status == "finished"
        return match.record()

    assert run(reopen=True) == run(reopen=False)


@pytest.mark.parametrize("name", ["valueOf", "__class__", "setup", "time_up", "timeUp"])
def test_only_the_games_own_moves_can_be_made(match, name):
    assert refusal(match, match.move, "ann", name, {}, 0).code == "unknownMove"


def test_a_stray_argument_is_refused(match):
    player_id, actions = next(iter(movers(match).items()))
    move = next(move for move in actions if not move.free)
    assert refusal(match, match.move, player_id, move.name, {**move.args, "stray": 1}, 0).code == "invalidMove"
