"""Events: what happened, who witnessed it, and how it reads."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

import msgspec

from ..values.frozen import Record, freeze

Reach: TypeAlias = Literal["zone", "onlookers", "private", "everyone", "hidden"]
Channel: TypeAlias = Literal["objective", "narrator", "dialogue", "system", "glitch"]


class Hint(Record):
    """How a host might present an event."""

    channels: tuple[Channel, ...]
    priority: Literal["low", "normal", "high", "critical"]
    sound_cues: tuple[str, ...] = ()


class Payload(Record):
    """Subclass this for each type of event. Fields are the payload; class attributes say how it travels."""

    event_type: ClassVar[str]
    hint: ClassVar[Hint | None] = None
    reach: ClassVar[Reach] = "zone"
    """Who witnesses it. "zone": its actor, its targets, and heroes there who see them all. "onlookers": the same
    without the actor, and it is not logged if nobody looks on. "private": actor and targets. Or "everyone", "hidden".
    """
    private: ClassVar[tuple[str, ...]] = ()
    """Fields that only the event's actor learns."""
    secret: ClassVar[tuple[str, ...]] = ()
    """Fields that nobody in the fog learns."""
    wording: ClassVar[str] = ""
    """A sentence with the fields, `actor` and `target` in braces, such as "{actor:hit/hits} {target:who}."

    After a colon, a person takes `who`, `whose` or a verb's two forms; an id takes `zone`, `item`, `status`, `ability`,
    `faction` or `measure`; a number takes `abs`. `{=hp}` is what the world calls `hp`.
    """
    overheard: ClassVar[str] = ""
    """What it sounds like from next door, with `{zone_id:zone}` for where. Empty for an event that makes no noise."""

    def worded(self, mine: bool) -> str:
        """Override this where the sentence varies. `mine` tells whether the reader is the event's actor."""
        return self.wording


P_co = TypeVar("P_co", covariant=True)


class Event(Record, Generic[P_co]):
    id: str
    tick: int
    type: str
    payload: P_co
    actor_id: str | None = None
    target_ids: tuple[str, ...] = ()
    presentation: Hint | None = None
    visibility: Literal["private", "hidden"] | None = None
    caused_by: str | None = None
    witnesses: tuple[str, ...] = ()
    """The heroes who saw it happen."""
    heard_by: tuple[str, ...] = ()
    """The heroes who only heard it, from a zone next to `heard_from`."""
    heard_from: str | None = None


def matching(kind: str | None, prefix: str, actor_id: str | None) -> Callable[[Any], bool]:
    """The filters of a query for past events. Each that is None lets all through."""
    return lambda event: (
        event.type.startswith(prefix) and kind in (None, event.type) and actor_id in (None, event.actor_id)
    )


def typed(event: Event[Any], kinds: Mapping[str, type[Payload]]) -> Event[Any]:
    """Give a stored event its payload's class. If no class fits any more, the payload stays a plain mapping."""
    with suppress(KeyError, msgspec.ValidationError):
        return msgspec.structs.replace(event, payload=freeze(msgspec.convert(event.payload, kinds[event.type])))
    return event


class ActionDeclared(Payload):
    event_type = "action.declared"
    reach = "private"

    verb: str
    actor_id: str
    target_ids: tuple[str, ...] = ()


class ActionResolved(Payload):
    event_type = "action.resolved"
    reach = "private"
    # The count includes events that the actor did not witness.
    secret = ("event_count",)

    verb: str
    actor_id: str
    event_count: int


class ActionRejected(Payload):
    event_type = "action.rejected"
    reach = "private"
    wording = "{reason}"

    verb: str
    actor_id: str
    code: str
    reason: str


class RuleFailed(Payload):
    """A rule raised, and all that it had done was undone."""

    event_type = "rule.failed"
    reach = "hidden"

    rule: str
    error: str


KERNEL_EVENTS = (ActionDeclared, ActionResolved, ActionRejected, RuleFailed)
