"""Fighters for the scenes of combat and minds."""

from scenes import person, stage


def fighter(name, zone="hall", vigor=3, instinct=3, will=3, hp=100, **fields):
    stats = {"vigor": vigor, "instinct": instinct, "will": will}
    return person(name, zone, baseStats=stats, baseResources={"hp": hp, "stamina": 6}, **fields)


def enemy(name, profile=None, zone="hall", **fields):
    return fighter(name, zone, type="enemy", **({"aiProfile": profile} if profile else {}), **fields)


def arena(*people, hp=500, hero=None, **content):
    """The usual stage, with a hero who lasts."""
    template = {"baseStats": {"vigor": 5, "instinct": 4, "will": 3}, "baseResources": {"hp": hp, "stamina": 8}}
    return stage(*people, playerTemplate={**template, **(hero or {})}, **content)


def row(hall=None, yard=None, field=None):
    """The usual three zones, with more fields for each."""
    return [
        {"id": "hall", "name": "Hall", "exits": ["yard"], **(hall or {})},
        {"id": "yard", "name": "Yard", "exits": ["field"], **(yard or {})},
        {"id": "field", "name": "Field", **(field or {})},
    ]


def until(play, words, kind, *, rounds=True, tries=60):
    """Do something each round until an event of this kind comes of it. Returns the events of that last try."""
    for _ in range(tries):
        events = play.does(words)
        if any(event.type == kind for event in events):
            return events
        events = play.rounds() if rounds else play.does("wait")
        if any(event.type == kind for event in events):
            return events
    raise AssertionError(f"{words} never led to {kind}")


def deeds(events, actor_id):
    declared = (event.payload for event in events if event.type == "action.declared" and event.actor_id == actor_id)
    return [" ".join((action.verb, *action.target_ids)) for action in declared]


def bears(play, person_id):
    return {status.status_id.partition(":")[2] for status in play[person_id].statuses}
