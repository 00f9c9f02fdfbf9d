"""A zone's condition, which follows how far its district has fallen from where it began."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from ..kernel import ZONES, Event, Hint, Module, Payload, Scene, Scenery, State, Turn
from ..values.digest import tidy
from ..values.frozen import Number, Record
from .districts import MOODS, DistrictChanged, first_metrics
from .words import ZoneId

rules = Module("zone-state", depends_on=["district-core"])
# The first match counts: the condition, the metric, and how far it must have fallen.
_FALLS = (
    ("ruined", "stability", 40),
    ("damaged", "stability", 20),
    ("occupied", "morale", 25),
    ("strained", "commerce", 20),
)
_DRESSING = {
    "ruined": ("lighting:dim", "props:rubble"),
    "damaged": ("lighting:dim", "props:rubble"),
    "occupied": ("props:checkpoint",),
    "strained": ("props:sparse",),
}
_WORDINGS = {
    "ruined": "{zone_id:zone} lies in ruins.",
    "damaged": "Walls crack across {zone_id:zone}, and the light fails.",
    "occupied": "Barriers go up in {zone_id:zone}, and people keep their heads down.",
    "strained": "The shelves empty in {zone_id:zone}.",
    "intact": "{zone_id:zone} is put back in order.",
}


class ZoneCondition(Record):
    condition: str
    variant_tags: tuple[str, ...]
    last_changed_tick: int


CONDITIONS = rules.table("byZone", ZoneCondition)


@rules.event
class ZoneStateChanged(Payload):
    event_type = "world.zone.state.changed"
    hint = Hint(("narrator",), "high")
    secret = ("cause",)

    zone_id: str
    zone_name: str
    from_: str = msgspec.field(name="from")
    to: str = msgspec.field()
    cause: str = msgspec.field()
    variant_tags: tuple[str, ...] = msgspec.field()
    scene: Scenery | None = None

    def worded(self, mine: bool) -> str:
        return _WORDINGS[self.to]


def condition_of(state: State, zone_id: str) -> str:
    known = state[CONDITIONS].get(zone_id)
    return known.condition if known else "intact"


def _judge(first: Mapping[str, Number], now: Mapping[str, Number]) -> tuple[str, str]:
    for condition, name, depth in _FALLS:
        if (fall := tidy(first[name] - now[name])) >= depth:
            return condition, f"{name} fell by {fall}"
    return "intact", "the district recovered"


@rules.on(DistrictChanged)
def redress(turn: Turn, event: Event[DistrictChanged]) -> None:
    district = turn.world.districts[event.payload.district_id]
    condition, cause = _judge(first_metrics(district), turn[MOODS][district.id].metrics)
    # A district's zones change together, so the first speaks for all.
    zone_ids = district.zone_ids
    if not zone_ids or (former := condition_of(turn, zone_ids[0])) == condition:
        return
    tags = (f"dressing:{condition}", *_DRESSING.get(condition, ()))
    for zone in filter(None, map(turn.zones.get, zone_ids)):
        written = turn.world.zones[zone.id].scene
        scene = replace(zone.scene or Scenery(), variant_tags=(*(written.variant_tags if written else ()), *tags))
        turn.put(ZONES, zone.id, replace(zone, scene=scene))
        turn.put(CONDITIONS, zone.id, ZoneCondition(condition, tags, turn.tick))
        # The district is its actor: whoever set this off may be far from here.
        turn.emit(
            ZoneStateChanged(zone.id, zone.name, former, condition, cause, tags, scene), district.id, zone_id=zone.id
        )


@rules.condition("zone-condition")
def zone_condition(state: State, scene: Scene, is_: str, zone_id: ZoneId | None = None) -> bool:
    """The zone, by default the actor's, is intact, strained, occupied, damaged or ruined."""
    return condition_of(state, zone_id or state.entities[scene.actor_id].zone_id or "") == is_
