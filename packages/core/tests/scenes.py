"""Stages small worlds and plays them through `Engine`, holding every step to the kernel's promises."""

from ai_rpg_engine.core import Engine, Module, load_world

# With any user module loaded, the kernel checks each record and event as it is written.
CAREFUL = Module("careful")


def reraise(error):
    raise error


def person(name, /, zone="hall", **fields):
    return {"id": name, "name": name.replace("-", " ").title(), "zoneId": zone, **fields}


def stage(*people, **content):
    """A world of three zones in a row, hall, yard and field, unless the content brings its own."""
    zones = [
        {"id": "hall", "name": "Hall", "exits": ["yard"]},
        {"id": "yard", "name": "Yard", "exits": ["field"]},
        {"id": "field", "name": "Field"},
    ]
    return load_world({"meta": {"id": "stage"}, "zones": zones, "entities": list(people), **content})


def kinds(events):
    return [event.type for event in events]


def payloads(events, kind):
    return [event.payload for event in events if event.type == kind]


class Play:
    """`does("give guard", tool="coin")` takes a verb and its targets as words, and parameters as keywords."""

    def __init__(self, world, seed=7, modules=(), **options):
        self.modules = (*modules, CAREFUL)
        self.engine = Engine.from_world(world, seed, modules=self.modules, on_error=reraise, **options)

    @property
    def state(self):
        return self.engine.state

    @property
    def hero(self):
        return self[self.state.player_id]

    def __getitem__(self, entity_id):
        return self.state.entities[entity_id]

    def action(self, words, by=None, tool=None, **parameters):
        verb, *targets = words.split()
        return self.engine.action(verb, targets, tool, parameters, by)

    def does(self, words, **details):
        action = self.action(words, **details)
        verdict = self.engine.check(action)
        assert verdict.legal, f"{words}: {verdict.reason}"
        return self._submit(action)

    def is_refused(self, words, because, **details):
        action = self.action(words, **details)
        assert self.engine.check(action).code == because
        before = self._beyond_the_log()
        events = self._submit(action)
        assert self._beyond_the_log() == before
        return events

    def rounds(self, count=1):
        events = self.engine.advance_round(count)
        self._reload()
        return events

    def join(self, hero_id, **parameters):
        return self.engine.command("join", heroId=hero_id, **parameters)

    def offered(self, verb, by=None):
        return [choice for choice in self.engine.available_actions(by) if choice.action.verb == verb]

    def _submit(self, action):
        events = list(self.engine.submit(action).events)
        self._reload()
        return events

    def _reload(self):
        """Every scene also shows that a save holds all that its rules need."""
        before = self.engine.state_hash()
        self.engine = Engine.deserialize(self.engine.serialize(), self.engine.world, self.modules, reraise)
        assert self.engine.state_hash() == before

    def _beyond_the_log(self):
        state = self.engine.snapshot()
        del state["eventLog"], state["meta"]["tick"]
        return state
