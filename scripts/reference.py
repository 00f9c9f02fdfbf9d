"""Writes docs/reference from the content schema and the built-in rules.

Run: python scripts/reference.py
"""

import inspect
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from ai_rpg_engine.core.authoring import json_schema
from ai_rpg_engine.core.authoring.vocabulary import vocabulary, written_parameters
from ai_rpg_engine.core.kernel.events import Payload
from ai_rpg_engine.core.kernel.grammar import Ref
from ai_rpg_engine.core.kernel.signatures import Parameter, parameters_of
from ai_rpg_engine.core.kernel.verbs import Argument
from ai_rpg_engine.presentation.perception import NoiseHeard

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
LEDGER = "event-fields.json"
Schema = dict[str, Any]
Ledger = dict[str, dict[str, list[str]]]

RULES = vocabulary()
EVENTS: dict[str, type[Payload]] = dict(sorted({**RULES.events, NoiseHeard.event_type: NoiseHeard}.items()))
# Authors know these records by other names than the code does.
TITLES = {"Blueprint": "Entity", "Reply": "Choice", "About": "Meta", "Anchor": "Encounter", "Block": "Passage"}
ELSEWHERE = {
    "Condition": "[condition](grammar.md#conditions)",
    "Effect": "[effect](grammar.md#effects)",
    "EventType": "[event type](events.md)",
}
PLAIN = {"string": "text", "integer": "whole number", "number": "number", "boolean": "true/false"}

CONTENT = """\
Every key that a world may have. [The tutorial](../authoring.md) shows them in use, and [Loading worlds](../loading.md)
covers files, folders and limits. A key in **bold** is required. Where a key takes "one or more", the brackets of a list
can be left off a single member. Ids are printable ASCII.
"""
GRAMMAR = """\
Gates, dialogues, quests, items, abilities, statuses and endings all use these. Each can be written in four ways:

```yaml
- in-fight                                         # no parameters
- {has-item: candle}                               # only the first parameter
- {has-item: {id: candle, count: 3}}               # parameters by name
- {type: has-item, params: {id: candle, count: 3}} # the long form, as World Forge writes it
```

A list of conditions means all of them. `all`, `any` and `not` nest, as in `{not: {any: [in-fight, wounded]}}`. Effects
in a list run in order, and each can have a condition of its own: `{heal: 5, when: wounded}`.

The *actor* is whoever is acting, usually a hero. The *target* is the other person, such as the speaker of a dialogue.
`who` takes `actor`, `target` or an entity's id. An effect marked † lands on the actor, except that an ability's or an
item's lands on its target. To choose, put `target: actor`, `target: target` or `target: zone` beside it.

A parameter in **bold** is required. Put quotes around an `op`, as in `{round: {op: ">", value: 9}}`.
"""
VERBS = """\
What a hero can do. An action names a verb, and gives its arguments as `targetIds` (in order), `toolId` or `parameters`.
An argument in **bold** is required. After a free verb, hosts run no round.
"""
COMMANDS = 'Only a host can give these, as in `engine.command("beat", beatId="flood")`. Each is a logged input.\n'
EVENT_INTRO = f"""\
Every event has an `id`, a `tick`, a `type` and a `payload`, and may have an `actorId` and `targetIds`. A world's
triggers can wait for them by type, and ask about the payload with `payload-equals`.

Payloads only grow. [{LEDGER}]({LEDGER}) lists each type's fields, and keeps the name of any that was
removed, so that it never comes back with another meaning.

| Seen by | Who witnesses it |
|---|---|
| zone | Its actor, its targets, and heroes there who see them all |
| onlookers | The same, without the actor |
| private | Its actor and its targets |
| everyone, hidden | Every hero; no hero |

A field marked `?` may be absent. Under fog of war only the actor is sent one marked †, and nobody one marked ‡.
"""


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |\n"

    return line(heads) + "|---" * len(heads) + "|\n" + "".join(map(line, rows))


def page(title: str, *parts: str) -> str:
    return "\n".join(["<!-- Written by scripts/reference.py, from the code. -->\n", f"# {title}\n", *parts])


def key(name: str, required: bool) -> str:
    return f"**`{name}`**" if required else f"`{name}`"


def title_of(record: str) -> str:
    return re.sub("(?<=.)[A-Z]", lambda c: f" {c[0].lower()}", TITLES.get(record, record).removesuffix("Definition"))


def kind_of(schema: Schema) -> str:
    """A JSON Schema in a few words."""
    if "$ref" in schema:
        record = schema["$ref"].rpartition("/")[2]
        name = title_of(record).lower()
        return ELSEWHERE.get(record, f"[{name}](#{name.replace(' ', '-')})")
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"] if value is not None)
    if forms := [form for form in schema.get("anyOf", ()) if form.get("type") != "null"]:
        if forms[1:] == [forms[0].get("items")]:
            return f"one or more: {kind_of(forms[1])}"
        kinds = dict.fromkeys(map(kind_of, forms))
        return " or ".join(kind for kind in kinds if kind != "whole number" or "number" not in kinds)
    kind = schema.get("type", "")
    kind = kind[0] if isinstance(kind, list) else kind
    if kind == "array":
        return f"list of {kind_of(schema.get('items', {}))}"
    if kind == "object" and isinstance(members := schema.get("additionalProperties"), dict):
        keys = kind_of(schema["propertyNames"]) if "propertyNames" in schema else "names"
        return f"mapping of {keys} to {kind_of(members)}"
    if (schema.get("minimum"), schema.get("maximum")) == (0, 1):
        return "number, 0 to 1"
    return "id" if schema.get("pattern") else PLAIN.get(kind, "mapping" if kind == "object" else "anything")


def kind_of_type(annotation: Any) -> str:
    return re.sub(r"\[.*?\]\(#.*?\)", "mapping", kind_of(msgspec.json.schema(annotation)))


def content_page() -> str:
    world = json_schema()
    records, met = {**world["definitions"], "World": world}, ["World"]
    sections = []
    for name in met:
        record, rows = records[name], []
        for field, schema in record["properties"].items():
            if schema is True or schema.get("deprecated"):
                continue
            plain = [form for form in (schema, *schema.get("anyOf", ())) if "default" in form]
            default = f"`{json.dumps(plain[0]['default']).strip(chr(34))}`" if plain else ""
            required = field in record.get("required", ())
            rows.append([key(field, required), kind_of(schema), default, schema.get("description", "")])
            named = dict.fromkeys(re.findall(r'#/definitions/(\w+)"', json.dumps(schema)))
            met += [other for other in named if other not in met and other not in ELSEWHERE]
        about = [f"{record['description']}\n"] if record["description"] else []
        sections += [f"## {title_of(name)}\n", *about, table(["Key", "Takes", "Default", "Notes"], rows)]
    return page("Content", CONTENT, *sections)


def parameter_of(rule: Callable[..., Any], parameter: Parameter) -> str:
    argument, ref = parameter.marker(Argument), parameter.marker(Ref)
    if argument and argument.slot != "parameter":
        return f"{key('targetIds' if argument.slot == 'target' else 'toolId', parameter.required)} ({parameter.name})"
    kind = "id" if argument else f"{ref.noun} id" if ref else kind_of_type(parameter.kind)
    default = inspect.signature(rule).parameters[parameter.name].default
    if isinstance(default, (str, int, float)) and default != "":
        kind += f"; default `{json.dumps(default).strip(chr(34))}`"
    return f"{key(parameter.wire_name, parameter.required)} ({kind})"


def rule_row(name: str, rule: Callable[..., Any], parameters: Iterable[Parameter], mark: str = "") -> list[str]:
    return [f"`{name}`{mark}", "<br>".join(parameter_of(rule, p) for p in parameters), inspect.getdoc(rule) or ""]


def grammar_page() -> str:
    def rows(rules: Mapping[str, Callable[..., Any]]) -> Iterator[list[str]]:
        for name, rule in sorted(rules.items()):
            written = written_parameters(rule)
            yield rule_row(name, rule, written, " †" * (len(written) < len(parameters_of(rule, 2))))

    conditions = table(["Condition", "Parameters", "Holds when"], rows(RULES.grammar.conditions))
    effects = table(["Effect", "Parameters", "What it does"], rows(RULES.grammar.effects))
    return page("Conditions and effects", GRAMMAR, "## Conditions\n", conditions, "## Effects\n", effects)


def verbs_page() -> str:
    verbs = [
        rule_row(name, verb.rule, parameters_of(verb.rule, 2), " (free)" * verb.free)
        for name, verb in sorted(RULES.verbs.items())
    ]
    commands = [rule_row(name, rule, parameters_of(rule, 1)) for name, rule in sorted(RULES.commands.items())]
    heads = ["Name", "Arguments", "What it does"]
    return page("Verbs", VERBS, table(heads, verbs), "## Commands\n", COMMANDS, table(heads, commands))


def events_page() -> str:
    def row(kind: type[Payload]) -> list[str]:
        fields = [
            f"`{field.encode_name}`{'' if field.required else '?'}{'†' * (field.name in kind.private)}"
            f"{'‡' * (field.name in kind.secret)} ({kind_of_type(field.type)})"
            for field in msgspec.structs.fields(kind)
        ]
        return [f"`{kind.event_type}`", kind.reach, "<br>".join(fields), kind.__doc__ or ""]

    sections = []
    for domain, names in groupby(EVENTS, lambda name: name.partition(".")[0]):
        sections += [f"## {domain}\n", table(["Type", "Seen by", "Payload", "Notes"], (row(EVENTS[n]) for n in names))]
    return page("Events", EVENT_INTRO, *sections)


def payload_fields() -> dict[str, list[str]]:
    return {name: list(kind.__struct_encode_fields__) for name, kind in EVENTS.items()}


def breaches(ledger: Ledger, now: Mapping[str, list[str]]) -> Iterator[str]:
    """The changes to events that would mislead a host, or a history, made before them."""
    for name, entry in ledger.items():
        for field in entry["fields"]:
            if field not in now.get(name, ()):
                yield f"{name} has lost {field!r}. Put it back, or move it to the event's 'reserved' list in {LEDGER}."
        for field in entry["reserved"]:
            if field in now.get(name, ()):
                yield f"{name} once had a field {field!r}, and that name is reserved. Choose another."


def ledger_text(ledger: Ledger, now: Mapping[str, list[str]]) -> str:
    entries = {
        name: {"fields": sorted(now.get(name, ())), "reserved": ledger[name]["reserved"] if name in ledger else []}
        for name in sorted({*ledger, *now})
    }
    return "{\n" + ",\n".join(f'  "{name}": {json.dumps(entry)}' for name, entry in entries.items()) + "\n}\n"


def read_ledger() -> Ledger:
    return json.loads((FOLDER / LEDGER).read_bytes())


def pages() -> dict[str, str]:
    return {
        "content.md": content_page(),
        "grammar.md": grammar_page(),
        "verbs.md": verbs_page(),
        "events.md": events_page(),
        LEDGER: ledger_text(read_ledger(), payload_fields()),
    }


if __name__ == "__main__":
    if found := list(breaches(read_ledger(), payload_fields())):
        sys.exit("\n".join(found))
    for file, text in pages().items():
        (FOLDER / file).write_text(text, "utf-8", newline="\n")
