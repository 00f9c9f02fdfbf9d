"""Seating players, and letting bots play."""

import textwrap

import pytest

from ai_rpg_engine.match import Match, Refused, make_bot

NAMES = ["ann", "bob", "cy", "di", "ed", "flo"]
HEAD = """\
from ai_rpg_engine.match import kit
meta = {"name": "Counter", "minPlayers": 1, "maxPlayers": 3}
def setup(ctx): return kit.new_table(ctx, count=0)
def view(state, player_id): return {"type": "counter", "count": state["count"]}
def add(state, ctx, by: int = 1): state["count"] += by
moves = {"add": add}
"""


def game_file(folder, more="", head=HEAD):
    """A game that counts. `more` begins on line 7."""
    path = folder / "game.py"
    path.write_text(head + textwrap.dedent(more).lstrip("\n"), encoding="utf-8")
    return path


def started(game, players=None, seed=1, **options):
    match = Match(game, seed=seed, options=options)
    for name in NAMES[: players or game.meta.min_players]:
        match.join(name, name=name.title())
    match.start(0)
    return match


def movers(match):
    listed = {player.id: match.position.actions(player.id) for player in match.players}
    return {key: moves for key, moves in listed.items() if any(not move.free for move in moves)}


def playing(match, *bots, seed=0, most=600):
    """Yields each move once it is made. The bots are dealt round the table."""
    made = [make_bot(name, match.game, seed + at) for at, name in enumerate(bots)]
    seats = {player.id: made[at % len(made)] for at, player in enumerate(match.players)}
    while match.status == "playing" and match.moves < most:
        player_id, actions = next(iter(movers(match).items()))
        move = seats[player_id].choose(match.position, player_id, actions)
        match.move(player_id, move.name, move.args, match.moves)
        yield move


def played(match, *bots, **limits):
    list(playing(match, *bots, **limits))
    return match


def refusal(match, call, *args, **more):
    """Makes a call that must be refused and change nothing."""
    before = match.dump()
    with pytest.raises(Refused) as caught:
        call(*args, **more)
    assert match.dump() == before
    return caught.value
