"""Asks the player what hero they want. The catalog's rules are core's to judge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ai_rpg_engine.core import World
from ai_rpg_engine.core.content.schema.growth import Pick
from ai_rpg_engine.core.rules.builds import catalog_of, check_build, parse_build, picks_of, random_build, starting_stats
from ai_rpg_engine.core.rules.heroes import MAX_NAME
from ai_rpg_engine.core.rules.names import measure_name

from .face import Entry, Face, Line, Quit, numbered
from .parser import words_of


async def choose(face: Face, prompt: str, entries: Sequence[Entry]) -> int:
    """By number or by some words of a label. An empty answer takes the first."""
    while True:
        answer = await face.ask(prompt, entries)
        if (picked := numbered(answer.strip() or "1", len(entries))) is not None:
            return picked
        words = words_of(answer)
        if words in (["quit"], ["q"], ["exit"]):
            raise Quit
        fitting = [at for at, entry in enumerate(entries) if words and set(words) <= set(words_of(entry.label))]
        if len(fitting) == 1:
            return fitting[0]
        face.say(Line(f"Pick a number from 1 to {len(entries)}.", "refusal"))


async def ask_for_hero(face: Face, world: World, seed: int) -> dict[str, Any]:
    """The parameters of the first hero's `join`."""
    catalog = catalog_of(world)
    if not (catalog.archetypes or catalog.backgrounds or catalog.traits):
        return {}
    ways = [Entry(f"Play as {world.hero.name}", "ready to go"), Entry("Make a hero"), Entry("Roll a hero at random")]
    way = await choose(face, "Who will you be?", ways)
    if way != 1:
        return {"build": random_build(world, seed)} if way else {}
    name = (await face.ask(f"What is your name? (Enter for {world.hero.name})")).strip()
    build: dict[str, Any] = {}
    for key, noun, offered in (
        ("archetypeId", "calling", catalog.archetypes),
        ("backgroundId", "past", catalog.backgrounds),
    ):
        if pick := await _pick(face, f"What is your {noun}?", offered):
            build[key] = pick.id
    await _ask_for_traits(face, world, build)
    allowed = [one for one in catalog.disciplines if not check_build(world, {**build, "disciplineId": one.id})]
    if pick := await _pick(face, "Have you a discipline?", allowed, none="None"):
        build["disciplineId"] = pick.id
    await _ask_for_points(face, world, build)
    name = "".join(letter for letter in name if letter != "\0")[:MAX_NAME]
    return {"build": build, **({"name": name} if name else {})}


async def _pick(face: Face, prompt: str, offered: Sequence[Pick], none: str | None = None) -> Pick | None:
    if not offered:
        return None
    entries = [Entry(pick.name, _about(pick)) for pick in offered] + ([Entry(none)] if none else [])
    return [*offered, None][await choose(face, prompt, entries)]


def _about(pick: Pick) -> str:
    numbers = getattr(pick, "stat_priorities", None) or {}
    bonuses = getattr(pick, "stat_modifiers", None) or {}
    notes = [
        *(f"{name} {value}" for name, value in numbers.items()),
        *(f"{name} {value:+}" for name, value in bonuses.items()),
    ]
    category = getattr(pick, "category", "")
    return " ".join(filter(None, [category and f"A {category}:", pick.description, notes and f"[{', '.join(notes)}]"]))  # type: ignore[list-item]


async def _ask_for_traits(face: Face, world: World, build: dict[str, Any]) -> None:
    taken: list[str] = []
    while True:
        allowed = [
            trait
            for trait in catalog_of(world).traits
            if not check_build(world, {**build, "traitIds": [*taken, trait.id]}, partial=True)
        ]
        complete = not check_build(world, {**build, "traitIds": taken})
        prompt = "Another trait?" if complete else "Pick a trait. You still need a flaw."
        if (pick := await _pick(face, prompt, allowed, none="That is all" if complete else None)) is None:
            build["traitIds"] = taken
            return
        taken.append(pick.id)


async def _ask_for_points(face: Face, world: World, build: dict[str, Any]) -> None:
    stats, points = starting_stats(world, picks_of(world, parse_build(build))), dict[str, int]()
    build["statAllocations"] = points
    for left in range(catalog_of(world).stat_budget, 0, -1):
        room = [
            name
            for name in stats
            if not check_build(world, {**build, "statAllocations": {**points, name: points.get(name, 0) + 1}})
        ]
        entries = [
            Entry(measure_name(world, name).capitalize(), f"now {stats[name] + points.get(name, 0)}") for name in room
        ]
        picked = await choose(face, f"Raise which stat? {left} to spend.", [*entries, Entry("Leave the rest unspent")])
        if picked == len(room):
            return
        points[room[picked]] = points.get(room[picked], 0) + 1
