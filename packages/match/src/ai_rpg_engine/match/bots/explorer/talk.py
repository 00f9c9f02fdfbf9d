"""The explorer maps each dialogue as it hears it.

It asks every question, and gives every answer that has appeared since it last stood at that point. Other statements may
be commitments, so it makes one at each point, and tries the next only a lap later.
"""

from __future__ import annotations

import re
from collections import deque
from typing import Any

from ai_rpg_engine.core.rules.dialogue import CONVERSATIONS

from ...game import Move
from .outlook import Outlook, key, subject, target, words

_QUESTION = re.compile(r"\?|^\W*(tell|ask|explain|go on)\b", re.IGNORECASE)
# For one speaker in one chapter. No dialogue, however it loops or shifts, can hold the bot for longer.
_MOST_LINES = 60


def speak(now: Outlook, among: list[str] | None = None) -> Move | None:
    openings = [move for move in now.even_rash("speak") if among is None or target(move) in among]
    begun = now.page("leads")
    unfinished = (move for move in openings if _has_breath(now, target(move)) and _is_open(now, begun.get(key(move))))
    if move := next(unfinished, None) or now.untried(openings, stamp=now.chapter):
        _note_line(now, target(move), key(move))
    return move


def reply(now: Outlook) -> Move | None:
    """With nothing left worth saying, it walks away: a conversation blocks no other verb."""
    talk = now.known[CONVERSATIONS].get(now.me.id)
    place = f"{talk.dialogue_id}/{talk.node_id}" if talk else None
    if last_line := now.notes.pop("saying", None):
        now.page("leads")[last_line] = place
    if not talk or not place or "choose" not in now.offered:
        return None
    moves = {subject(move): move for move in now.offered["choose"]}
    node = _map_node(now, place, moves)
    if not _has_breath(now, talk.speaker_id):
        return None
    if (choice_id := _pick(now, node, moves) or _way_on(now, place)) is None:
        return None
    answer = node["answers"][choice_id]
    if answer["said"] is None:
        now.notes["news"] = True
        if answer["kind"] == "statement":
            node["committed"] = now.lap
    answer["said"] = now.lap
    _note_line(now, talk.speaker_id, f"{place}/{choice_id}")
    return moves[choice_id]


def _has_breath(now: Outlook, speaker_id: str) -> bool:
    chapter, lines = now.page("lines").get(speaker_id, (0, 0))
    return bool(chapter != now.chapter or lines < _MOST_LINES)


def _note_line(now: Outlook, speaker_id: str, line: str) -> None:
    chapter, lines = now.page("lines").get(speaker_id, (0, 0))
    now.page("lines")[speaker_id] = [now.chapter, lines + 1 if chapter == now.chapter else 1]
    now.notes["saying"] = line


def _map_node(now: Outlook, place: str, moves: dict[str, Move]) -> dict[str, Any]:
    node: dict[str, Any] = now.page("nodes").setdefault(place, {"answers": {}, "committed": None})
    answers, been_here = node["answers"], bool(node["answers"])
    for number, (choice_id, move) in enumerate(moves.items(), 1):
        if choice_id not in answers:
            # The last answer in a list is nearly always the polite way out.
            plain = "farewell" if number == len(moves) else "statement"
            kind = "question" if _QUESTION.search(move.label) else "unlocked" if been_here else plain
            answers[choice_id] = {"kind": kind, "said": None}
    node.update(offered=list(moves), chapter=now.chapter, lap=now.lap)
    return node


def _worth_saying(now: Outlook, node: dict[str, Any]) -> list[str]:
    def worth(answer: dict[str, Any]) -> bool:
        if answer["said"] is not None:
            # The same words may work now, or with better luck.
            return bool(answer["said"] != now.lap and now.stuck >= (1 if answer["kind"] == "question" else 2))
        return bool(answer["kind"] in ("question", "unlocked") or node["committed"] != now.lap)

    return [choice_id for choice_id in node["offered"] if worth(node["answers"][choice_id])]


def _pick(now: Outlook, node: dict[str, Any], moves: dict[str, Move]) -> str | None:
    if not (worthy := _worth_saying(now, node)):
        return None
    kinds = {choice_id: node["answers"][choice_id]["kind"] for choice_id in worthy}
    for kind in ("question", "unlocked"):
        if of_kind := [choice_id for choice_id in worthy if kinds[choice_id] == kind]:
            return now.random.choice(of_kind)
    weights = [
        (1 if kinds[choice_id] == "farewell" else 4) * (1 + 2 * len(words(moves[choice_id].label) & now.clues))
        for choice_id in worthy
    ]
    return now.random.choices(worthy, weights)[0]


def _is_open(now: Outlook, place: str | None) -> bool:
    node = now.page("nodes").get(place or "")
    return bool(node and place and (_worth_saying(now, node) or _way_on(now, place)))


def _way_on(now: Outlook, start: str) -> str | None:
    """The answer that leads towards something unsaid, or to where something new may have appeared."""
    nodes, leads, reached = now.page("nodes"), now.page("leads"), {start}
    frontier: deque[tuple[str, str | None, bool]] = deque([(start, None, True)])
    while frontier:
        place, first, only_asking = frontier.popleft()
        node = nodes[place]
        stale = node["chapter"] != now.chapter if only_asking else node["lap"] != now.lap
        if first and (stale or _worth_saying(now, node)):
            return first
        for choice_id in node["offered"]:
            if (onward := leads.get(f"{place}/{choice_id}")) in nodes and onward not in reached:
                reached.add(onward)
                asking = only_asking and node["answers"][choice_id]["kind"] == "question"
                frontier.append((onward, first or choice_id, asking))
    return None
