"""How a game ends. Endings are data, with two defaults: all heroes down, and all bosses down."""

from ..content.schema.grammar import Block, Condition
from ..content.schema.story import Ending
from ..content.world import World
from ..kernel import ENTITIES, META, Entity, Hint, Module, Payload, Scene, State, Turn
from ..values.frozen import frozen
from .people import alive, is_boss
from .words import read

rules = Module("ending-core", depends_on=["people-core"])
_DEFEAT = {"id": "defeat", "outcome": "defeat", "when": "all-heroes-down", "text": "No one is left to go on."}
_VICTORY = {"id": "victory", "outcome": "victory", "when": "all-bosses-down", "text": "The last great foe is down."}


@rules.event
class GameEnded(Payload):
    event_type = "game.ended"
    reach = "everyone"
    hint = Hint(("narrator",), "critical")
    wording = "{text}"

    ending_id: str
    outcome: str
    text: str


def _standing(person: Entity) -> str | None:
    if person.type == "player":
        return "hero" if alive(person) else None
    # An encounter's copy of a boss is not the boss, and one who has joined the party need not fall.
    if person.id == person.blueprint_id and is_boss(person):
        return "boss" if alive(person) and person.leader_id is None else "fallen boss"
    return None


_STANDING = rules.index(ENTITIES, _standing)


@rules.condition("all-heroes-down")
def all_heroes_down(state: State, scene: Scene) -> bool:
    """Every hero has fallen."""
    return not state.count(_STANDING, "hero")


@rules.condition("all-bosses-down")
def all_bosses_down(state: State, scene: Scene) -> bool:
    """A boss, tagged `role:boss` or `boss`, has fallen, and no other stands in any zone."""
    if not state.count(_STANDING, "fallen boss"):
        return False
    return all(state.entities[key].zone_id is None for key in state.find(_STANDING, "boss"))


def endings_of(world: World) -> list[Ending]:
    """In the order that they are tried. An author's own victories replace the default one."""
    written = list(world.endings.values())
    defaults = [] if any(ending.when.type == "all-heroes-down" for ending in written) else [_DEFEAT]
    if not any(ending.outcome == "victory" for ending in written):
        defaults.append(_VICTORY)
    endings = [*written, *map(_default, defaults)]
    # Heroes who fall with the last blow have still fallen.
    return sorted(endings, key=lambda ending: ending.outcome != "defeat")


def _default(written: dict[str, str]) -> Ending:
    when, text = Condition.model_construct(type=written["when"]), (Block.model_construct(text=written["text"]),)
    return Ending.model_construct(None, **{**written, "when": when, "text": text})


@rules.after_input
def reach_an_ending(turn: Turn) -> None:
    verdict = turn.rulebook.grammar.verdict
    endings = turn.world.derived(endings_of)
    for hero_id in turn.hero_ids:
        scene = Scene(hero_id)
        for ending in endings:
            if verdict(turn, ending.when, scene):
                turn.put(META, "ending", frozen({"id": ending.id, "outcome": ending.outcome}))
                turn.emit(GameEnded(ending.id, ending.outcome, read(turn, ending.text, scene)))
                return
