"""What a one-file game is written with: seeded dice, decks, turn order, deadlines, and the pieces of a view.

A sandboxed game imports this too, so it uses only the standard library.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

State: TypeAlias = dict[str, Any]
"""Plain JSON. A move is handed a copy of its own, and changes it in place."""
Node: TypeAlias = dict[str, Any]
T = TypeVar("T")
LOG_LINES = 30


class Illegal(Exception):
    """Refuses a move, and undoes whatever it had done. A catalogue can translate it by its `code`."""

    def __init__(self, reason: str, code: str = "illegalMove") -> None:
        super().__init__(reason)
        self.reason, self.code = reason, code


class Context:
    """All that `setup` or a move may know besides the state. `player_id` is the mover's, and `now` is in ms."""

    def __init__(
        self,
        players: list[Node],
        options: Node,
        player_id: str,
        now: int,
        dice_key: str,
        deadline: Node | None,
    ) -> None:
        self.players, self.options, self.player_id, self.now = players, options, player_id, now
        self.deadline = deadline
        self.effects: list[Node] = []
        self._dice_key = dice_key

    @cached_property
    def random(self) -> Random:
        """Seeded anew for each move, so what one move drew says nothing about the next."""
        return Random(self._dice_key)

    def effect(self, kind: str, *, to: Iterable[str] | None = None, **fields: Any) -> None:
        """Have hosts show or play something, such as a `toast`. With `to`, only those players are sent it."""
        audience = {} if to is None else {"to": [to] if isinstance(to, str) else list(to)}
        self.effects.append({"type": kind, **fields, **audience})

    def roll(self, count: int = 1, sides: int = 6, *, to: Iterable[str] | None = None) -> list[int]:
        """Faces from 1 up. The roll is shown to everyone, or only to the players in `to`."""
        faces = [self.random.randint(1, sides) for _ in range(count)]
        dice = [{"id": f"die-{at}", "value": face - 1} for at, face in enumerate(faces)]
        self.effect("roll", to=to, dice=dice, by=self.player_id or None)
        return faces

    def deck(self, cards: Iterable[T]) -> list[T]:
        """The cards, shuffled."""
        deck = list(cards)
        self.random.shuffle(deck)
        return deck

    def set_deadline(self, seconds: float, move: str, **args: Any) -> None:
        """Have the match make one of the game's `timed` moves later, once. It replaces any earlier deadline."""
        self.deadline = {"at": self.now + round(seconds * 1000), "move": {"name": move, "args": args}}

    def clear_deadline(self) -> None:
        self.deadline = None


def draw(deck: list[T], count: int = 1) -> list[T]:
    """Take cards off the top, or as many as are left."""
    return [deck.pop() for _ in range(min(count, len(deck)))]


def new_table(ctx: Context, **fields: Any) -> State:
    """A state with `order` (player ids), `names`, `turn` and `log`, which the helpers below keep, and `fields`."""
    names = {player["id"]: player["name"] for player in ctx.players}
    return {"order": list(names), "names": names, "turn": ctx.players[0]["id"], "log": [], **fields}


def require_turn(state: State, ctx: Context) -> None:
    if state["turn"] != ctx.player_id:
        raise Illegal("It is not your turn.", "notYourTurn")


def pass_turn(state: State, among: Iterable[str] | None = None) -> None:
    """To the next player in order, or the next of those `among`."""
    order = state["order"]
    still_in, at = set(order if among is None else among), order.index(state["turn"]) + 1
    for player_id in order[at:] + order[:at]:
        if player_id in still_in:
            state["turn"] = player_id
            return
    raise ValueError("Nobody is left to take the turn.")


def log(state: State, line: str) -> None:
    """Add a line that everyone reads."""
    state["log"] = [*state["log"][1 - LOG_LINES :], line]


def action(name: str, label: str = "", /, **args: Any) -> Node:
    """An entry for `actions`."""
    return {"name": name, "args": args, "label": label}


def zone(zone_id: str, label: str, layout: str = "row", **fields: Any) -> Node:
    """A place on the table. `seat` says whose it is, and a `grid` has `cols`."""
    return {"id": zone_id, "label": label, "layout": layout, **fields}


def piece(piece_id: str, kind: str, zone_id: str, face: Any = None, **fields: Any) -> Node:
    """A `card`, `deck`, `die` or `token`. Without a face it lies face down, so there is nothing to leak."""
    shown = {"faceUp": False} if face is None else {"faceUp": True, "face": face}
    return {"id": piece_id, "kind": kind, "zone": zone_id, **shown, **fields}


def tabletop(
    state: State,
    zones: Sequence[Node],
    objects: Sequence[Node],
    *,
    active: Iterable[str] | None = None,
    scores: Mapping[str, float] | None = None,
    **hud: Any,
) -> Node:
    """A whole view. `active` are those who are waited for, by default whoever has the turn."""
    waited_for = {state["turn"]} if active is None else set(active)
    players = [
        {"id": key, "name": name, "active": key in waited_for, **({"score": scores[key]} if scores else {})}
        for key, name in state["names"].items()
    ]
    return {
        "type": "tabletop",
        "scene": {"zones": list(zones), "objects": list(objects)},
        "hud": {"log": state["log"], "players": players, **hud},
    }


def table_of(view: Node, **fields: Any) -> State:
    """The reverse of `tabletop`, to begin a `sample` with."""
    players = view["hud"]["players"]
    names = {player["id"]: player["name"] for player in players}
    turn = next((player["id"] for player in players if player["active"]), players[0]["id"])
    return {"order": list(names), "names": names, "turn": turn, "log": view["hud"]["log"], **fields}
