"""Small packs for the loader's tests."""

import json

import pytest

from ai_rpg_engine.core import WorldError, load_world


def zone(zone_id, *neighbors, **fields):
    return {"id": zone_id, "name": zone_id.title(), "neighbors": list(neighbors), **fields}


def person(person_id, name=None, **fields):
    return {"id": person_id, "name": name or person_id.title(), "type": "npc", **fields}


def talk(dialogue_id, *speakers):
    return {"id": dialogue_id, "speakers": list(speakers), "entryNodeId": "hi", "nodes": {"hi": {"text": "Well?"}}}


def by_hand(**collections):
    return {"zones": [zone("ford", "mill"), zone("mill", "ford")], **collections}


def export(**collections):
    return {"schemaVersion": "4.6.0", "placements": [], **by_hand(**collections)}


def saved(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(data if isinstance(data, str) else json.dumps(data, indent=1), encoding="utf-8")
    return path


def refusal(source):
    with pytest.raises(WorldError) as caught:
        load_world(source)
    return caught.value


def faults(source):
    return {problem.path: problem for problem in refusal(source).problems}


def advice(world):
    return {note.path: note.message for note in world.intake.advisories}


def drops(world):
    return {note.path: note.reason for note in world.intake.dropped}
