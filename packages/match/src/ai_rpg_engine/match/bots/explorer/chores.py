"""What the explorer does in a quiet place: pick up, put on, look into, and when all else has failed, experiment."""

from __future__ import annotations

import re

from ai_rpg_engine.core.rules.builtin import BUILTIN

from ...game import Move
from .outlook import Outlook, subject, target, words

_BONUS = re.compile(r"[+-]\d+")
_DELIVERY = re.compile(r"\b(bring|carry|deliver|give|hand|return|show|take)\b", re.IGNORECASE)
_BUILT_IN = {verb.name for module in BUILTIN for verb in module.verbs}


def gather(now: Outlook) -> Move | None:
    return (
        now.untried(now.of("take", "loot"), now.here, now.chapter)
        or upgrade(now)
        or now.untried(now.of("recruit"), stamp=now.chapter)
    )


def upgrade(now: Outlook) -> Move | None:
    """Gear is worth the sum of the bonuses in its label. What a quest or a barred way names is put on regardless."""
    worth = now.page("worth")
    for move in now.of("equip"):
        item_id = subject(move)
        if not now.once(f"weighed/{item_id}", now.chapter):
            continue
        worth[item_id] = sum(map(int, _BONUS.findall(move.label)))
        worn = now.me.equipment.get(now.item(item_id).slot)
        if worn is None:
            if worth[item_id] >= 0 or now.is_called_for(item_id):
                return move
        elif (now.is_called_for(item_id), worth[item_id]) > (now.is_called_for(worn), worth.get(worn, 0)):
            now.once(f"weighed/{worn}", now.chapter)
            return move
    return None


def look_into(now: Outlook) -> Move | None:
    me, chapter = now.me, now.chapter
    familiar = {"", *now.people, *me.inventory, *me.equipment.values()}
    sights = (move for move in now.of("inspect") if target(move) not in familiar)
    # Whatever a world's own rules add is tried too.
    novelties = (move for verb, moves in now.offered.items() if verb not in _BUILT_IN for move in moves)
    return (
        now.untried(sights, now.here, chapter)
        or now.untried(now.of("search"), f"{now.here}/{min(now.stuck, 2)}")
        or use_something(now)
        or now.untried(_wares(now), stamp=chapter)
        or now.untried(_deliveries(now), stamp=chapter)
        or now.untried(novelties, now.here, chapter)
    )


def use_something(now: Outlook) -> Move | None:
    """Something that a quest calls for, or that could not be used until this fight began."""
    idle, foes = now.page("idle"), {target(move) for move in now.of("attack")}
    usable = {subject(move) for move in now.even_rash("use")}
    idle.update({item_id: True for item_id in now.me.inventory if item_id not in usable})

    def is_timely(move: Move) -> bool:
        item_id, patient = subject(move), now.people.get(target(move))
        if patient:
            is_bystander = patient.id not in foes and patient.leader_id is None
            return is_bystander and now.is_called_for(item_id) and now.is_named(patient.name)
        if item_id in idle:
            return bool(foes) or now.is_called_for(item_id)
        if item_id in now.page("remedies") or not now.is_called_for(item_id):
            return False
        # What is to be delivered must not be used up on the way.
        name = words(now.item(item_id).name)
        return not any(_DELIVERY.search(task) for task in now.notes["tasks"].values() if name & words(task))

    return now.untried(filter(is_timely, now.of("use")), now.here, now.chapter)


def _wares(now: Outlook) -> list[Move]:
    """Coin may be wanted for a bribe, so it buys only what is called for until it has met a foe or run out of ideas."""
    owned = {*now.me.inventory, *now.me.equipment.values()}
    wares = [move for move in now.of("buy") if subject(move) not in owned]
    named = [move for move in wares if now.is_named(move.label.rpartition(" from ")[0].removeprefix("Buy"))]
    return named or (wares if now.notes.get("fought") or now.stuck else [])


def _deliveries(now: Outlook) -> list[Move]:
    if not any(map(_DELIVERY.search, now.notes["tasks"].values())):
        return []
    return [move for move in now.even_rash("give") if _names(now, move) == 2 and _is_asked(now, move)]


def _is_asked(now: Outlook, gift: Move) -> bool:
    """One task names both, and says `to` the person: "Take it from Mara to Oren" must not hand it back to Mara."""
    item, person = now.item(subject(gift)).name.split()[-1], now.people[target(gift)].name.split()[-1]
    errand = re.compile(rf"{re.escape(item)}.*\bto (\w+ ){{0,2}}{re.escape(person)}", re.IGNORECASE)
    return any(map(errand.search, now.notes["tasks"].values()))


def _names(now: Outlook, gift: Move) -> int:
    """How many of the thing and its receiver a quest names."""
    if "rash" not in gift.hints:
        return 0
    return now.is_called_for(subject(gift)) + now.is_named(now.people[target(gift)].name)


def try_harder(now: Outlook) -> Move | None:
    """Each lap that changes nothing makes it try more of what may do harm."""
    if not now.stuck:
        return None
    moves = [move for move in now.of("use", "use-ability") if subject(move) not in now.page("remedies")]
    if now.stuck >= 2:
        moves += [move for move in now.of("sell") if not now.is_called_for(subject(move))]
        moves += [move for move in _spare_gifts(now) if _names(now, move) == 2]
        moves += [move for move in now.even_rash("take") + now.even_rash("loot") if "rash" in move.hints]
    if now.stuck >= 3:
        moves += [move for move in _spare_gifts(now) if _names(now, move) == 1]
    if now.stuck >= 4:
        moves += [move for move in now.even_rash("attack") if _is_fair_game(now, target(move))]
    return _change_gear(now) or now.untried(moves, f"stuck/{now.here}", now.lap)


def _spare_gifts(now: Outlook) -> list[Move]:
    """A gift cannot be had back, so gear that a barred way names is kept."""
    barred = words(" ".join(now.page("barred").values()))
    return [
        move
        for move in now.even_rash("give")
        if not (item := now.item(subject(move))).slot or barred.isdisjoint(words(item.name))
    ]


def _is_fair_game(now: Outlook, person_id: str) -> bool:
    person = now.people[person_id]
    return person.type != now.me.type and person.leader_id is None and now.is_named(person.name)


def _change_gear(now: Outlook) -> Move | None:
    """One change in each slot each lap, since a way may open only to someone dressed for it."""
    moves = now.of("equip")
    if now.stuck >= 2 and now.lap % 2:
        # A thing has to be in the bag to be given. Every other lap it stays on, in case it is wanted worn.
        moves += [move for move in now.even_rash("unequip") if now.is_called_for(subject(move))]
    for move in now.random.sample(moves, len(moves)):
        if now.once(f"changed/{now.item(subject(move)).slot}", now.lap):
            now.once(f"weighed/{now.me.equipment.get(now.item(subject(move)).slot)}", now.chapter)
            return move
    return None
