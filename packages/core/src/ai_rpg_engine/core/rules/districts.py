"""Districts: numbers that a quarter's zones share, and the mood that they add up to."""

from collections.abc import Mapping

from ..content.schema.society import District
from ..content.world import World
from ..kernel import Event, Module, Payload, Refusal, Scene, State, Turn, Zone
from ..kernel.review import did_you_mean
from ..values.digest import tidy
from ..values.frozen import Number, Record, frozen, with_key
from .flags import number_flag, set_flag
from .people import is_enemy
from .traversal import TONE
from .words import DistrictId, Op, compare
from .wounds import Defeated

rules = Module("district-core", depends_on=["traversal-core"])
_DEFAULTS = {
    "alertPressure": 0,
    "rumorDensity": 0,
    "intruderLikelihood": 0,
    "surveillance": 0,
    "stability": 50,
    "commerce": 50,
    "morale": 50,
}
# Each round these sink by 1, back to where the author set them.
_PASSING = ("alertPressure", "rumorDensity", "intruderLikelihood")


class Mood(Record):
    metrics: Mapping[str, Number]
    tone: str
    unsettled: bool = False


MOODS = rules.table("districts", Mood)
_UNSETTLED = rules.index(MOODS, lambda mood: "" if mood.unsettled else None)


@rules.event
class DistrictChanged(Payload):
    event_type = "district.metric.changed"
    reach = "hidden"

    district_id: str
    metric: str
    previous: Number
    current: Number


def _by_zone(world: World) -> Mapping[str, District]:
    return {zone_id: district for district in world.districts.values() for zone_id in district.zone_ids}


def district_of(world: World, zone_id: str | None) -> District | None:
    return world.derived(_by_zone).get(zone_id or "")


def first_metrics(district: District) -> Mapping[str, Number]:
    return frozen({**_DEFAULTS, **district.base_metrics})


def metric(state: State, district_id: str, name: str) -> Number:
    mood = state[MOODS].get(district_id)
    return mood.metrics.get(name, 0) if mood else _DEFAULTS.get(name, 0)


def adjust_metric(turn: Turn, district_id: str, name: str, delta: Number, *, quietly: bool = False) -> None:
    """Add to a metric, within 0 and 100."""
    district, mood = turn.world.districts.get(district_id), turn[MOODS].get(district_id)
    if district is None or mood is None or name not in mood.metrics:
        return
    previous = mood.metrics[name]
    if (current := tidy(min(100, max(0, previous + delta)))) != previous:
        turn.put(MOODS, district_id, _mood(district, with_key(mood.metrics, name, current)))
        if not quietly:
            turn.emit(DistrictChanged(district_id, name, previous, current))


def _mood(district: District, metrics: Mapping[str, Number]) -> Mood:
    unsettled = any(metrics[name] > district.base_metrics.get(name, 0) for name in _PASSING)
    return Mood(metrics, _tone(metrics), unsettled)


def _tone(metrics: Mapping[str, Number]) -> str:
    threat = 0.4 * metrics["alertPressure"] + 0.35 * metrics["intruderLikelihood"] + 0.25 * metrics["rumorDensity"]
    if metrics["morale"] < 25:
        return "grim"
    if threat > 12:
        return "tense"
    if metrics["stability"] < 30:
        return "volatile"
    if metrics["surveillance"] >= 60 and metrics["morale"] < 45:
        return "oppressive"
    return "prosperous" if metrics["commerce"] >= 65 and metrics["morale"] >= 55 else "calm"


@rules.on_setup
@rules.on_world_edited
def take_the_first_measure(turn: Turn) -> None:
    for district in turn.world.districts.values():
        if district.id not in turn[MOODS]:
            turn.put(MOODS, district.id, _mood(district, first_metrics(district)))


@rules.hook(TONE)
def district_tone(state: State, zone: Zone) -> str | None:
    district = state.world.derived(_by_zone).get(zone.id)
    mood = state[MOODS].get(district.id) if district else None
    return mood.tone if mood else None


@rules.on_round
def settle(turn: Turn) -> None:
    for district_id in turn.find(_UNSETTLED):
        district = turn.world.districts.get(district_id)
        for name in _PASSING if district else ():
            if district and (above := metric(turn, district_id, name) - district.base_metrics.get(name, 0)) > 0:
                adjust_metric(turn, district_id, name, -min(1, above), quietly=True)


@rules.on(Defeated)
def a_death_is_felt(turn: Turn, event: Event[Defeated]) -> None:
    """A body is found whether or not anyone saw who did it."""
    victim = turn.entities.get(event.payload.entity_id)
    if victim is None or (district := district_of(turn.world, event.payload.defeat_zone_id)) is None:
        return
    adjust_metric(turn, district.id, "alertPressure", 8)
    if not is_enemy(victim):
        adjust_metric(turn, district.id, "morale", -9)
        safety = f"district_{district.id}_safety"
        set_flag(turn, safety, number_flag(turn, safety) - 3)


def check_shock(world: World, district_id: str, name: str) -> None:
    if (district := world.districts.get(district_id)) is None:
        hint = did_you_mean(district_id, world.districts)
        raise Refusal("shock.no_district", f"This world has no district {district_id!r}.{hint}")
    if name not in (metrics := first_metrics(district)):
        raise Refusal("shock.no_metric", f"A district has no metric {name!r}. It has {', '.join(metrics)}.")


@rules.command("shock")
def shock(turn: Turn, district_id: str, metric: str, delta: Number) -> None:
    """Add to a district's metric."""
    check_shock(turn.world, district_id, metric)
    adjust_metric(turn, district_id, metric, delta)


@rules.effect("adjust-district")
def adjust_district(turn: Turn, scene: Scene, id_: DistrictId, metric: str, delta: Number) -> None:
    """Add to a district's metric, such as `stability`."""
    adjust_metric(turn, id_, metric, delta)


@rules.condition("district")
def district_compares(
    state: State, scene: Scene, id_: DistrictId, metric: str, value: Number, op: Op = ">="
) -> bool | None:
    """The district's metric compares true."""
    mood = state[MOODS].get(id_)
    return compare(mood.metrics[metric], op, value) if mood and metric in mood.metrics else None
