"""A failing game as a file, which `ai-rpg-engine replay` opens."""

from __future__ import annotations

from typing import Self

import msgspec

from ai_rpg_engine.match import Game, Match, MatchRecord, Refused, check_view, replay_match

from .probes import attempt, key_of
from .reports import FORMAT, Fault, Part, read_json
from .table import MOVE_MS

_KIND = b'"kind":"referee-record"'


class Case(Part):
    """It holds the seed and every move, so it gives away all of that game's secrets."""

    source: str
    """What `open_game` was given."""
    content: tuple[str, ...]
    """Packs that were laid over a world."""
    faults: tuple[Fault, ...]
    record: MatchRecord

    def to_json(self) -> bytes:
        return b'{%s,"format":%d,%s\n' % (_KIND, FORMAT, msgspec.json.encode(self)[1:])

    @staticmethod
    def begins(head: bytes) -> bool:
        """Whether a file that starts with these bytes is meant to be one, even if it has been laid out anew."""
        return _KIND in b"".join(head.split())

    @classmethod
    def from_json(cls, text: bytes | str) -> Self:
        """Raises `ValueError`, with the place at fault."""
        return read_json(text, cls)

    def replay(self, game: Game, moves: int | None = None) -> Match:
        """The match after this many moves, or after all. Raises `Diverged` if the game now plays otherwise."""
        record = self.record
        if moves is not None and moves < len(record.moves):
            record = msgspec.structs.replace(record, moves=record.moves[:moves], digest="")
        return replay_match(game, record)

    def today(self, game: Game, fault: Fault) -> list[str]:
        """What the game does now at the point of a fault, so that an author can tell whether it is mended."""
        match = self.replay(game, fault.move)
        position, lines = match.position, []
        assert position is not None
        now = (self.record.moves[match.moves - 1].at if match.moves else self.record.started_at) + MOVE_MS
        try:
            if fault.action and fault.player:
                refused = attempt(position, fault.player, fault.action, now)
                listed = key_of(fault.action) in map(key_of, position.actions(fault.player))
                verdict = f"refused ({refused})" if refused else "accepted"
                lines.append(f"That move is {'listed' if listed else 'not listed'}, and {verdict}.")
            lines += position.invariants()
            if fault.kind == "views":
                lines += check_view(position.view(fault.player))
            able = [one.id for one in match.players if any(not move.free for move in position.actions(one.id))]
            lines.append("The game is over." if match.result else f"Able to act: {', '.join(able) or 'nobody'}.")
        except Refused as refused:
            lines.append(str(refused))
        return lines
