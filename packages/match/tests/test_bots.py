"""No bot sees the real dice, and none that is not labelled omniscient sees a secret."""

import pytest

from ai_rpg_engine.core import load_world
from ai_rpg_engine.match import GameFailed, GameModule, Match, WorldGame, bots_for, default_bot, make_bot, open_game
from match_tables import game_file, movers, played, playing, started

COIN = """
def call(state, ctx, side: int):
    state["count"] += ctx.random.randrange(2) == side
moves["call"] = call
def actions(state, player_id): return [kit.action("call", side=side) for side in (0, 1)]
def score(state, player_id): return state["count"]
"""


def trusted(folder, more):
    return GameModule(game_file(folder, more), trusted=True)


@pytest.mark.parametrize("sample", ["", "def sample(view, random): return {'count': view['count']}"])
def test_looking_ahead_does_not_help_to_call_a_coin(tmp_path, sample):
    game = trusted(tmp_path, COIN + sample)
    assert 70 < played(started(game, seed=0), "greedy", seed=0, most=200).position.state["count"] < 130
    assert (make_bot("greedy", game, 0).omniscient, default_bot(game)) == (
        (False, "greedy") if sample else (True, "random")
    )


def test_nor_does_it_help_a_seated_bot_whose_seed_comes_from_the_matchs(tmp_path):
    match = Match(trusted(tmp_path, COIN + "def sample(view, random): return {'count': view['count']}"), seed=0)
    match.add_bot()
    match.start(0)
    for now in range(200):
        match.next_bot(now)
    assert 70 < match.position.state["count"] < 130


@pytest.mark.parametrize("name", ["liars-dice", "sealed-bids"])
@pytest.mark.parametrize("bot", ["greedy", "module"])
def test_a_bot_chooses_the_same_whatever_the_secrets_are(name, bot):
    match = started(open_game(name), 3)
    for _ in playing(match, "random", most=12):
        player_id, actions = next(iter(movers(match).items()))
        real, other = match.position, match.position.disguised(player_id, match.moves)
        one, two = (make_bot(bot, match.game, 5).choose(position, player_id, actions) for position in (real, other))
        assert one == two


@pytest.mark.parametrize(("bot", "seed"), [("random", 1), ("greedy", 2), ("explorer", 2)])
def test_a_world_bot_plays_the_same_for_as_long_as_its_hero_sees_the_same(bot, seed):
    """What waits at the end differs. So do the dice, except for the random bot, which would roll some on the way."""

    def game(enemy):
        rooms = [{"id": f"room-{at}", "name": f"Room {at}", "exits": [f"room-{at + 1}"]} for at in range(3)]
        return WorldGame(
            load_world(
                {
                    "meta": {"id": "row", "name": "Row"},
                    "start": "room-0",
                    "zones": [*rooms, {"id": "room-3", "name": "Room 3"}],
                    "items": [{"id": "pin", "name": "Pin", "zoneId": "room-1"}],
                    "entities": [{"id": "end", "name": "End", "zoneId": "room-3", **enemy}],
                }
            )
        )

    mild = started(game({"baseResources": {"hp": 5}}), seed=1)
    grim = started(game({"type": "enemy", "aiProfile": "territorial", "baseResources": {"hp": 99}}), seed=seed)
    for one, two in zip(playing(mild, bot), playing(grim, bot), strict=False):
        assert one == two
        if one.args.get("targetIds") == ["room-3"]:
            break
    assert 3 <= mild.moves < 600


def test_a_files_bot_must_choose_a_listed_action_and_a_seated_one_plays_on_regardless(tmp_path):
    game = trusted(tmp_path, COIN + "def bot(view, actions, random): return kit.action('add', by=100)")
    with pytest.raises(GameFailed, match="not a listed action"):
        played(started(game), "module")
    match = Match(game, seed=1)
    match.add_bot()
    match.start(0)
    assert match.next_bot(0).move.name == "call"


def test_a_seated_bot_waits_its_turn():
    match = Match(open_game("tic-tac-toe"), seed=1)
    match.join("ann")
    bot = match.add_bot()
    assert match.next_bot(0) is None
    match.start(0)
    assert match.next_bot(0) is None
    match.move("ann", "place", {"cell": 0}, 0)
    assert match.next_bot(0).player == bot


def test_a_bot_that_does_not_fit_is_refused_with_those_that_do():
    game = open_game("tic-tac-toe")
    assert bots_for(game) == ["random", "greedy"]
    with pytest.raises(ValueError, match="Choose from: random, greedy"):
        make_bot("explorer", game, 0)
