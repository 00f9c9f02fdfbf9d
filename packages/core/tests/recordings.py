"""Recorded playthroughs of the starters. Each line of a recording is the label of an action, as a player reads it."""

from pathlib import Path

FOLDER = Path(__file__).parent / "playthroughs"
SEEDS = {"chapel-threshold": 21, "cold-berth": 2, "low-water": 7}
"""The dice that each starter's recordings were made with."""


def recorded(name, until=None):
    steps = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    return steps[: steps.index(until)] if until else steps


def labels(engine, hero=None):
    return {choice.label: choice.action for choice in engine.available_actions(hero)}


def follow(engine, *steps, hero=None):
    events = []
    for step in steps:
        offered = labels(engine, hero)
        assert step in offered, f"{step!r} is not among {list(offered)}"
        events += engine.submit(offered[step]).events
        if not engine.state.rulebook.verbs[offered[step].verb].free:
            events += engine.advance_round()
    return events
