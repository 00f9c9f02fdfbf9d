"""How the explorer fights, mends itself and its friends, and runs."""

from __future__ import annotations

import re

from ai_rpg_engine.core.kernel.records import META

from ...game import Move
from .chores import upgrade, use_something
from .outlook import Outlook, key, share, subject, target, words
from .routes import step_to_haven
from .talk import speak

# Shares of full health.
_FLEE_BELOW, _HEAL_BELOW, _FALL_BACK_BELOW, _REST_BELOW = 0.25, 0.45, 0.6, 0.9
# What has been tried this often to no end is given up, so that no foe and no hazard can hold the bot for ever.
_MOST_USES, _MOST_RETREATS, _LONGEST_FIGHT = 3, 3, 40
_HEALING = re.compile(r"\b(heal|mend|restor|bandage|first aid)", re.IGNORECASE)


def fight(now: Outlook) -> Move | None:
    """None if there is no foe. After a long fight, too: it then goes about its business under their blows."""
    foes, hp = [target(move) for move in now.of("attack")], now.me.resources.get("hp", 1)
    lost, now.notes["hp"] = now.notes.get("hp", hp) - hp, hp
    if not foes and "disengage" not in now.offered:
        now.notes.update(fight=0, worst=0)
        return None
    now.notes["fought"] = True
    worst = now.notes["worst"] = max(lost, now.notes.get("worst", 0))
    if parley := speak(now, foes):
        return parley
    # Breaking away can fail, so it goes while it could still take the worst round that this fight has dealt.
    in_peril = now.health < _FLEE_BELOW or (hp <= 2 * worst and now.health < _FALL_BACK_BELOW)
    if (in_peril or now.health < _HEAL_BELOW) and (cure := _remedy(now, "", "use-ability", "use")):
        return cure
    nearly_won = len(foes) == 1 and share(now.people[foes[0]]) < now.health
    # Once breaking away has failed it just runs, and hopes not to be chased.
    verbs = ("move",) if now.notes.get("retreating") else ("disengage", "move")
    if in_peril and not nearly_won and (way := _retreat(now, *verbs)):
        now.page("feared")[now.here] = True
        now.page("done").pop(now.here, None)
        return way
    if now.count("fight") % (2 * _LONGEST_FIGHT) > _LONGEST_FIGHT:
        return None
    return use_something(now) or _tend(now) or _strike(now, foes) or upgrade(now) or next(iter(now.of("guard")), None)


def recover(now: Outlook) -> Move | None:
    tired = now.health < _REST_BELOW or share(now.me, "stamina", "maxStamina") < _FALL_BACK_BELOW
    # Not twice running, in case the place itself does harm.
    if "rest" in now.offered and (tired or _hurt_friends(now)) and now.once("rest", now.known[META]["round"] // 4):
        return now.offered["rest"][0]
    if now.health >= _FALL_BACK_BELOW:
        return None
    return (
        _remedy(now, "", "use-ability")
        or _retreat(now, "move")
        or (_remedy(now, "", "use") if now.health < _HEAL_BELOW else None)
    )


def _retreat(now: Outlook, *verbs: str) -> Move | None:
    """Having turned back from one place several times, it presses on."""
    tally = f"retreats/{now.here}"
    if now.notes.get(tally, 0) >= _MOST_RETREATS and not now.notes.get("retreating"):
        return None
    if (way := step_to_haven(now, *verbs)) and not now.notes.get("retreating"):
        now.count(tally)
        now.notes["retreating"] = True
    return way


def _heals(now: Outlook, move: Move) -> bool:
    if move.name == "use" and subject(move) in now.page("remedies"):
        return True
    term = (now.scene.items if move.name == "use" else now.scene.abilities).get(subject(move))
    if term is None or not _HEALING.search(text := f"{term.name} {term.description}"):
        return False
    # A world may call hit points anything, but what restores stamina or charge says so.
    return "hit point" in text or words(text).isdisjoint(now.me.resources)


def _remedy(now: Outlook, patient_id: str, *verbs: str) -> Move | None:
    """An empty `patient_id` is the hero. A remedy that keeps leaving them no better is dropped."""
    hp, tries = now.people[patient_id or now.me.id].resources.get("hp", 0), now.page("cures")
    for move in now.of(*verbs):
        if target(move).removeprefix(now.me.id) == patient_id and _heals(now, move):
            failures, last_hp, chapter = tries.get(key(move), (0, 0, 0))
            failures = failures + 1 if hp <= last_hp and chapter == now.chapter else 0
            if failures < _MOST_USES:
                tries[key(move)] = [failures, hp, now.chapter]
                return move
    return None


def _hurt_friends(now: Outlook) -> list[str]:
    return sorted(one.id for one in now.people.values() if one.leader_id == now.me.id and 0 < share(one) < _HEAL_BELOW)


def _tend(now: Outlook) -> Move | None:
    return next(filter(None, (_remedy(now, friend, "use-ability") for friend in _hurt_friends(now))), None)


def _strike(now: Outlook, foes: list[str]) -> Move | None:
    """Things and powers are kept for the strongest foe, and plain blows finish off the weakest."""
    hp = {foe: now.people[foe].resources.get("hp", 1) for foe in foes}
    aimed = [move for move in now.of("use", "use-ability") if target(move) in hp and not _is_futile(now, move, hp)]
    for move in sorted(aimed, key=lambda one: -hp[target(one)]):
        if move.name == "use" or now.random.random() < move.hints.get("odds", 100) / 150:
            uses, _, _ = now.page("blows").get(key(move), (0, 0, 0))
            now.page("blows")[key(move)] = [uses + 1, hp[target(move)], now.notes["fight"]]
            return move
    # A power with no target may be a shield, or may strike every foe.
    unaimed = [move for move in now.of("use-ability") if not target(move) and not _heals(now, move)]
    if now.notes["fight"] % 4 == 1 and (power := now.untried(unaimed, now.here, now.notes["fight"] // 8)):
        return power
    return min(now.of("attack"), key=lambda move: hp[target(move)] / (move.hints.get("odds") or 1), default=None)


def _is_futile(now: Outlook, move: Move, hp: dict[str, int]) -> bool:
    """It was used on this foe just now and they are no weaker, or it is a thing that has had its chances."""
    uses, hp_then, turn = now.page("blows").get(key(move), (0, 0, 0))
    in_vain = uses and hp[target(move)] >= hp_then and 0 <= now.notes["fight"] - turn <= _MOST_USES
    return bool(in_vain or (move.name == "use" and uses >= _MOST_USES))
