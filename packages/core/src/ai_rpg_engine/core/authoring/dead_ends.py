"""Words what can never happen in a world. Where one cause shuts off many zones, it is told once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..content.findings import some
from ..content.schema.grammar import Condition, Effect
from ..content.ways import keys_to, locks
from ..content.world import World
from ..kernel.grammar import Grammar
from ..kernel.review import clauses_of, did_you_mean
from .prospects import FLAG_CONDITIONS, FLAG_EFFECTS, Prospects, arguments, is_kept_by_rules

# Each one is a comparison with every flag.
_MOST_SUGGESTIONS = 50
_GIVE_IT = "Give the item a zoneId, put it in someone's inventory, or hand it out with grant-item, before this door."


class Remark(NamedTuple):
    """A problem whose file and line are still to be found."""

    code: str
    path: str
    message: str
    hint: str = ""


def dead_ends(world: World, grammar: Grammar) -> Iterator[Remark]:
    prospects = Prospects(world, grammar)
    yield from _gates(world, prospects)
    yield from _zones(world, prospects)
    yield from _flags(world, grammar)
    yield from _dialogues(world, prospects)
    yield from _quests(world, prospects)
    for ending in world.endings.values():
        if not prospects.can_hold(ending.when):
            message, hint = f"The ending {ending.id!r} can never be reached.", "Check all that its `when` asks for."
            yield Remark("never.ending", f"endings({ending.id}).when", message, hint)


def _gates(world: World, prospects: Prospects) -> Iterator[Remark]:
    guessed = {p.item_id: p.zone_id for p in world.item_placements if p.item_id in world.guessed_items}
    for zone in world.zones.values():
        exits = {id(way.condition): f"zones({zone.id}).exits[{n}].condition" for n, way in enumerate(zone.exits)}
        for target, needs in locks(world.zones, zone.id).items() if ("zone", zone.id) in prospects else ():
            for lock in needs:
                path = exits.get(id(lock), f"zones({target}).entryGate")
                way = f"The way into {target!r}"
                for key in filter(guessed.__contains__, keys_to(lock)):
                    message = (
                        f"{way} needs {key!r}, which its author placed nowhere. "
                        f"The loader guessed a place for it, in {guessed[key]!r}."
                    )
                    yield Remark("never.key_placed", path, message, "Place the item where you mean it to be found.")
                if prospects.can_hold(lock):
                    continue
                if lost := [repr(key) for key in keys_to(lock) if ("item", key) not in prospects]:
                    yield Remark("never.key", path, f"{way} needs {some(lost)}, which nobody can get.", _GIVE_IT)
                else:
                    yield Remark("never.gate", path, f"{way} never opens.", "Check all that its condition asks for.")


def _zones(world: World, prospects: Prospects) -> Iterator[Remark]:
    barred = {key for zone in world.zones.values() if ("zone", zone.id) in prospects for key in zone.neighbors}
    told: set[str] = set()
    for first in sorted(world.zones, key=lambda key: key not in barred):
        if first in told or ("zone", first) in prospects:
            continue
        told.add(first)
        region = [first]
        for zone_id in region:
            beyond = [
                key for key in world.zones[zone_id].neighbors if key not in told and ("zone", key) not in prospects
            ]
            told.update(beyond)
            region += beyond
        message = f"No hero can reach {first!r}" + (f", or beyond it {some(region[1:])}." if region[1:] else ".")
        hint = "Every way in is shut for good." if first in barred else "List it in the exits of a zone within reach."
        yield Remark("never.zone", f"zones({first})", message, hint)


def _flags(world: World, grammar: Grammar) -> Iterator[Remark]:
    clauses = world.derived(clauses_of)
    known = dict.fromkeys(world.globals)
    known |= {
        str(arguments(grammar, c)[0]): None for _, c in clauses if isinstance(c, Effect) and c.type in FLAG_EFFECTS
    }
    told = 0
    for path, written in clauses:
        if isinstance(written, Condition) and written.type in FLAG_CONDITIONS:
            flag = arguments(grammar, written)[0]
            if flag is not None and flag not in known and not is_kept_by_rules(flag):
                told += 1
                close = did_you_mean(flag, known).strip() if told <= _MOST_SUGGESTIONS else ""
                hint = close or "Set it with the effect set-flag, or list it under globals."
                yield Remark("never.flag", path, f"Nothing sets the flag {flag!r}.", hint)


def _dialogues(world: World, prospects: Prospects) -> Iterator[Remark]:
    for dialogue in world.dialogues.values():
        path = f"dialogues({dialogue.id})"
        if ("node", dialogue.id, dialogue.entry_node_id) not in prospects:
            met = any(("met", speaker_id) in prospects for speaker_id in dialogue.speakers)
            hint = "Its condition never holds." if met else "Give it a speaker who stands in a zone within reach."
            yield Remark("never.dialogue", path, f"The dialogue {dialogue.id!r} can never begin.", hint)
            continue
        linked = {node.next_node_id for node in dialogue.nodes.values()}
        linked |= {reply.next_node_id for node in dialogue.nodes.values() for reply in node.choices}
        for key in dialogue.nodes:
            if ("node", dialogue.id, key) not in prospects:
                hint = "Nothing that leads to it can be said." if key in linked else "Name it as a choice's nextNodeId."
                yield Remark("never.node", f"{path}.nodes({key})", f"The node {key!r} can never be reached.", hint)


def _quests(world: World, prospects: Prospects) -> Iterator[Remark]:
    for quest in world.quests.values():
        path = f"quests({quest.id})"
        if ("quest", quest.id) not in prospects:
            hint = "Start it with the effect start-quest, somewhere that a hero can reach."
            yield Remark("never.quest", path, f"The quest {quest.id!r} can never begin.", hint)
            continue
        begun = {stage.id: ("stage", quest.id, stage.id) in prospects for stage in quest.stages}
        if ("completed", quest.id) not in prospects:
            stuck = [repr(key) for key in begun if begun[key] and ("finished", quest.id, key) not in prospects]
            hint = f"Nothing can finish the stage {some(stuck)}." if stuck else "Leave out its last stage's nextStage."
            yield Remark("never.quest", path, f"The quest {quest.id!r} can never be completed.", hint)
            continue
        for key in (key for key in begun if not begun[key]):
            message, hint = f"The stage {key!r} can never be reached.", "Name it as a nextStage or a failStage."
            yield Remark("never.stage", f"{path}.stages({key})", message, hint)
