"""Conversations: `speak` and `choose`. Each person has at most one open, and it blocks no other verb."""

from collections.abc import Iterator, Mapping
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from ..content.schema.story import Dialogue, Node, Reply
from ..content.world import World
from ..kernel import (
    Cause,
    Entity,
    Event,
    Hint,
    Module,
    Offer,
    Payload,
    Public,
    Refusal,
    Scene,
    State,
    Steps,
    Table,
    Turn,
)
from ..values.frozen import Record, Scalar
from .gifts import gift_name, has_price
from .names import person_name
from .people import alive, foes, is_hero
from .sight import Standing, in_sight, sees
from .stealth import reveal
from .traversal import ZoneEntered
from .words import read
from .wounds import DamageApplied, Defeated

rules = Module("dialogue-core", depends_on=["traversal-core", "wounds-core"])

_STRANGERS_SAY = (
    "I have nothing to tell you.",
    "Another time, perhaps.",
    "Mind how you go.",
    "I keep to my own business.",
    "You would do better to ask someone else.",
)
_COMPANIONS_SAY = ("Lead on.", "I am with you.", "Ready when you are.")


class Conversation(Record):
    dialogue_id: str
    node_id: str
    speaker_id: str
    speaker: str
    text: str
    choice_ids: tuple[str, ...]
    """As they were offered, so that an index always means what the player read beside it."""
    parley: bool = False
    """They were foes from the first word, so hostility does not end it."""


class Option(Record):
    id: str
    text: str
    index: int


class _ConversationShown(Record):
    dialogue_id: str
    node_id: str
    speaker_id: str
    speaker: str
    text: str
    choices: tuple[Option, ...]


def _node_of(world: World, talk: Conversation) -> Node | None:
    dialogue = world.dialogues.get(talk.dialogue_id)
    return dialogue.nodes.get(talk.node_id) if dialogue else None


def _options(node: Node | None, choice_ids: tuple[str, ...]) -> tuple[Option, ...]:
    texts = {reply.id: reply.text for reply in node.choices} if node else {}
    return tuple(Option(key, texts[key], index) for index, key in enumerate(choice_ids) if key in texts)


def _show(world: World, talk: Conversation) -> _ConversationShown:
    choices = _options(_node_of(world, talk), talk.choice_ids)
    return _ConversationShown(talk.dialogue_id, talk.node_id, talk.speaker_id, talk.speaker, talk.text, choices)


CONVERSATIONS = rules.table("conversations", Conversation, public=Public("owner", show=_show))
SPENT: Table[tuple[str, ...]] = rules.table("spent", tuple[str, ...])
"""By actor and dialogue: the gifts that they have had, and the `once` choices that they have made."""


@rules.event
class Started(Payload):
    """`dialogueId` is empty when the speaker has only a stock line."""

    event_type = "dialogue.started"
    reach = "private"

    dialogue_id: str
    speaker_id: str
    speaker_name: str


@rules.event
class NodeEntered(Payload):
    """`speaker` is the name to show, and `speakerId` is whom the conversation is with."""

    event_type = "dialogue.node.entered"
    reach = "private"
    hint = Hint(("dialogue",), "high")

    dialogue_id: str
    node_id: str
    speaker: str
    speaker_id: str
    text: str
    choices: tuple[Option, ...]
    has_choices: bool

    def worded(self, mine: bool) -> str:
        if not self.text:
            return ""
        return "{text}" if self.speaker.lower() == "narrator" else "{speaker}: {text}"


@rules.event
class ChoiceSelected(Payload):
    event_type = "dialogue.choice.selected"
    reach = "private"
    wording = "{actor:who}: {choice_text}"

    dialogue_id: str
    node_id: str
    choice_id: str
    choice_text: str


@rules.event
class Ended(Payload):
    """`reason` is absent when the talk ran its course, and otherwise "left", "fell", "hostile" or "interrupted"."""

    event_type = "dialogue.ended"
    reach = "private"

    dialogue_id: str
    node_id: str
    speaker_id: str
    reason: str | None = None

    def worded(self, mine: bool) -> str:
        return "The time for talk is over." if self.reason == "hostile" else ""


def _by_speaker(world: World) -> Mapping[str, list[Dialogue]]:
    spoken: dict[str, list[Dialogue]] = {}
    for dialogue in world.dialogues.values():
        for speaker_id in dict.fromkeys(dialogue.speakers):
            spoken.setdefault(speaker_id, []).append(dialogue)
    return spoken


def _scene(actor_id: str, person: Entity, dialogue: Dialogue) -> Scene:
    return Scene(actor_id, person.id, cause=Cause("dialogue", dialogue.id, person.name))


def _topics(state: State, actor: Entity, person: Entity) -> list[Dialogue]:
    written = state.world.derived(_by_speaker).get(person.blueprint_id, ())
    return [dialogue for dialogue in written if state.holds(dialogue.condition, _scene(actor.id, person, dialogue))]


def _openings(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    for person in filter(alive, in_sight(state, actor)):
        yield {"person": person.id}
        # Whatever follows a dialogue with no condition would never come first, so it is listed as a topic.
        behind = False
        for dialogue in _topics(state, actor, person):
            if behind:
                yield {"person": person.id, "dialogue_id": dialogue.id}
            behind = behind or dialogue.condition is None


@rules.verb("speak", options=_openings, free=True)
def speak(turn: Turn, actor: Entity, person: Standing, dialogue_id: str | None = None) -> Steps:
    """Talk to someone nearby."""
    topics, hostile = _topics(turn, actor, person), foes(turn, actor, person)
    dialogue = next((topic for topic in topics if dialogue_id in (None, topic.id)), None)
    if dialogue is None:
        if dialogue_id is not None:
            raise Refusal("speak.no_topic", f"{person.name} has nothing to say about that.")
        if hostile:
            raise Refusal("speak.hostile", f"There is no talking to {person_name(person)}.")
        if is_hero(person):
            raise Refusal("speak.hero", f"Only {person.name}'s player can answer for {person.name}.")
    about = f" about {dialogue.id.replace('-', ' ')}" if dialogue and dialogue is not topics[0] else ""
    yield Offer(f"Talk to {person_name(person)}{about}", rash=actor.id in turn[CONVERSATIONS])
    _close(turn, actor.id, "interrupted")
    reveal(turn, actor.id)
    turn.emit(Started(dialogue.id if dialogue else "", person.id, person.name), actor.id, (person.id,))
    if dialogue:
        _carry_on(turn, dialogue, _scene(actor.id, person, dialogue), dialogue.entry_node_id, parley=hostile)
        return
    lines = _COMPANIONS_SAY if person.leader_id == actor.id else _STRANGERS_SAY
    line = lines[crc32(person.id.encode()) % len(lines)]
    turn.emit(NodeEntered("", "", person.name, person.id, line, (), False), actor.id, (person.id,))
    turn.emit(Ended("", "", person.id), actor.id, (person.id,))


def _by_reply(world: World) -> Mapping[tuple[str, Reply], list[str]]:
    places: dict[tuple[str, Reply], list[str]] = {}
    for dialogue in world.dialogues.values():
        for node in dialogue.nodes.values():
            for reply in node.choices:
                if reply.once or reply.effects:
                    places.setdefault((dialogue.id, reply), []).append(f"{node.id}/{reply.id}")
    return places


def _places(world: World, dialogue: Dialogue, reply: Reply) -> list[str]:
    """The same answer may stand under several lines, as in a list shared by a YAML alias. It is still one answer."""
    return world.derived(_by_reply)[dialogue.id, reply]


def _replies(state: State, dialogue: Dialogue, node: Node, scene: Scene) -> list[Reply]:
    spent = state[SPENT].get(f"{scene.actor_id}/{dialogue.id}", ())
    return [
        reply
        for reply in node.choices
        if not (reply.once and spent and not set(spent).isdisjoint(_places(state.world, dialogue, reply)))
        and state.holds(reply.condition, scene)
    ]


def _on_offer(state: State, dialogue: Dialogue, node: Node, scene: Scene) -> tuple[Option, ...]:
    return _options(node, tuple(reply.id for reply in _replies(state, dialogue, node, scene)))


def _answers(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    if (talk := state[CONVERSATIONS].get(actor.id)) and (node := _node_of(state.world, talk)):
        dialogue = state.world.dialogues[talk.dialogue_id]
        if person := state.entities.get(talk.speaker_id):
            for reply in _replies(state, dialogue, node, _scene(actor.id, person, dialogue)):
                yield {"choice_id": reply.id}


@rules.verb("choose", options=_answers, free=True)
def choose(turn: Turn, actor: Entity, choice_id: str | None = None, choice_index: int | None = None) -> Steps:
    """Answer in the conversation that you are having."""
    talk = turn[CONVERSATIONS].get(actor.id)
    node = _node_of(turn.world, talk) if talk else None
    if talk is None or node is None or _why_over(turn, actor.id, talk.speaker_id, talk.parley):
        raise Refusal("choose.no_conversation", "You are not talking to anyone.")
    if choice_id is None:
        if choice_index is None:
            raise Refusal("action.incomplete", "Say which answer to give, by its choiceId or choiceIndex.")
        choice_id = dict(enumerate(talk.choice_ids)).get(choice_index)
    dialogue = turn.world.dialogues[talk.dialogue_id]
    scene = _scene(actor.id, turn.entities[talk.speaker_id], dialogue)
    # An answer whose condition fails and one that does not exist get the same words.
    reply = next((reply for reply in _replies(turn, dialogue, node, scene) if reply.id == choice_id), None)
    if reply is None:
        raise Refusal("choose.no_choice", "That is not one of your answers.")
    yield Offer(reply.text)
    turn.remove(CONVERSATIONS, actor.id)
    turn.emit(ChoiceSelected(dialogue.id, node.id, reply.id, reply.text), actor.id, (talk.speaker_id,))
    if reply.once:
        _spend(turn, f"{actor.id}/{dialogue.id}", f"{node.id}/{reply.id}")
    paid = has_price(turn, reply.effects)
    _take_effect(turn, dialogue, scene, node, reply, paid)
    _carry_on(turn, dialogue, scene, reply.next_node_id, parley=talk.parley, paid=paid, last_id=node.id)


def _spend(turn: Turn, key: str, mark: str) -> None:
    if mark not in (spent := turn[SPENT].get(key, ())):
        turn.put(SPENT, key, (*spent, mark))


def _take_effect(turn: Turn, dialogue: Dialogue, scene: Scene, node: Node, reply: Reply | None, paid: bool) -> None:
    key, part = f"{scene.actor_id}/{dialogue.id}", reply or node
    spent, repeats = turn[SPENT].get(key, ()), paid or part.repeat_gifts
    for effect in part.effects:
        if not repeats and (gift := gift_name(turn, effect)):
            places = _places(turn.world, dialogue, reply) if reply else [node.id]
            if any(f"{place}: {gift}" in spent for place in places) or not turn.holds(effect.when, scene):
                continue
            _spend(turn, key, f"{node.id}/{reply.id}: {gift}" if reply else f"{node.id}: {gift}")
        turn.apply((effect,), scene)


def _carry_on(
    turn: Turn,
    dialogue: Dialogue,
    scene: Scene,
    node_id: str | None,
    *,
    parley: bool,
    paid: bool = False,
    last_id: str = "",
) -> None:
    """Speak from a node until there is something to answer. No line is said twice in one breath, so a loop ends."""
    actor_id, person = scene.actor_id, turn.entities[scene.target_id or ""]
    said: set[str] = set()
    reason, last_line = None, (person.name, "")
    while node_id not in said and (node := dialogue.nodes.get(node_id or "")):
        said.add(last_id := node.id)
        # A line is read before its own effects, so that a greeting can set the flag that changes it next time.
        speaker, text = _billing(turn.world, node, person), read(turn, node.text, scene)
        # A node with no words only holds choices, which then stand under the line before it.
        last_line = (speaker, text) if text else last_line
        paid = paid or has_price(turn, node.effects)
        choices, said_at = _on_offer(turn, dialogue, node, scene), len(turn.events)
        line = NodeEntered(dialogue.id, node.id, speaker, person.id, text, choices, bool(choices))
        turn.emit(line, actor_id, (person.id,))
        _take_effect(turn, dialogue, scene, node, None, paid)
        if node.choices:
            # The choices may depend on what the line's effects, quests and triggers do, so they are settled last.
            turn.react()
            reason = _why_over(turn, actor_id, person.id, parley)
            choices = () if reason else _on_offer(turn, dialogue, node, scene)
            settled = replace(line, choices=choices, has_choices=bool(choices))
            turn.events[said_at] = replace(turn.events[said_at], payload=settled)
        if choices:
            choice_ids = tuple(choice.id for choice in choices)
            talk = Conversation(dialogue.id, node.id, person.id, *last_line, choice_ids, parley)
            turn.put(CONVERSATIONS, actor_id, talk)
            return
        if reason:
            break
        node_id = node.next_node_id
    turn.emit(Ended(dialogue.id, last_id, person.id, reason), actor_id, (person.id,))


def _billing(world: World, node: Node, person: Entity) -> str:
    """World Forge bills a line to an id or a nickname, such as `elder` for the Village Elder."""
    if not node.speaker or node.speaker.lower() in person.name.lower():
        return person.name
    return other.name if (other := world.blueprints.get(node.speaker)) else node.speaker


def _why_over(state: State, actor_id: str, speaker_id: str, parley: bool) -> str | None:
    actor, person = state.entities.get(actor_id), state.entities.get(speaker_id)
    if actor is None or person is None or not sees(actor, person):
        return "left"
    if not (alive(actor) and alive(person)):
        return "fell"
    return "hostile" if not parley and foes(state, actor, person) else None


def _close(turn: Turn, actor_id: str, reason: str) -> None:
    if talk := turn[CONVERSATIONS].get(actor_id):
        turn.remove(CONVERSATIONS, actor_id)
        turn.emit(Ended(talk.dialogue_id, talk.node_id, talk.speaker_id, reason), actor_id, (talk.speaker_id,))


@rules.on(ZoneEntered, DamageApplied, Defeated)
@rules.on_round
def break_off(turn: Turn, event: Event[Any] | None = None) -> None:
    if talks := turn[CONVERSATIONS]:
        for actor_id, talk in talks.items():
            if reason := _why_over(turn, actor_id, talk.speaker_id, talk.parley):
                _close(turn, actor_id, reason)


@rules.on_world_edited
def drop_cut_conversations(turn: Turn) -> None:
    for actor_id, talk in turn[CONVERSATIONS].items():
        if _node_of(turn.world, talk) is None:
            _close(turn, actor_id, "interrupted")
