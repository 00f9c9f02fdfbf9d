"""YAML and JSON as people mistype them: each slip is read as it was meant, or named at its own line."""

import pytest

from ai_rpg_engine.core import load_world
from sample_packs import refusal, saved

HEAD = "zones:\n  - id: ford\n    name: Ford\n"
TAIL = "    tags: [safe]\nstart: ford\n"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("\tlight: 3", "not tabs"),
        ("    light:3", "space after the colon"),
        ("\xa0\xa0\xa0\xa0light: 3", "no-break space"),
        ("    light:\xa03", "no-break space"),
        ("    description: Listen: water.", "text with a colon"),
        ('    description: "Run," she says.', "the whole text"),
        ('    description: "Run.', "Close the quote"),
        ("    interactables: [rope, bell", "Close the ["),
        ("    description: {text: Cold, and wet.}", "holds a comma"),
        ("    authority: {watch:3}", "space after each colon"),
        ("    authority: {watch: 1,5}", "holds a comma"),
        ("    light: true", "Change it"),
        ("```", "Remove the ```"),
    ],
)
def test_a_slip_in_yaml_is_named_where_it_was_made(tmp_path, line, advice):
    [problem] = refusal(saved(tmp_path / "world.yaml", f"{HEAD}{line}\n{TAIL}")).problems

    assert problem.line == 4
    assert advice in problem.hint


@pytest.mark.parametrize(
    ("text", "advice"),
    [('{\n// zones\n"zones": []}', "no comments"), ('{"zones": [],}', "any comma"), ("", "Write a world")],
)
def test_a_slip_in_json_is_named(tmp_path, text, advice):
    [problem] = refusal(saved(tmp_path / "world.json", text)).problems

    assert advice in problem.hint


def test_a_repeated_heading_is_one_fault_and_hides_nothing_beneath_either(tmp_path):
    text = f"{HEAD}    exits: [mill]\nzones:\n  - {{id: mill, name: Mill, exits: [ford]}}\n  - {{id: weir}}\n"

    problems = refusal(saved(tmp_path / "world.yaml", text)).problems

    assert [(p.line, p.code) for p in problems] == [(5, "pack.duplicate_key"), (7, "pack.missing")]


def test_prose_stays_as_it_was_typed_and_a_choice_can_be_text_alone(tmp_path):
    said = ["No", "yes", "Off", "True", "1.50", "+5", "12:30"]
    choices = "".join(f"{{text: {text}}}, " for text in said)
    text = f"""{HEAD}globals: {{name: true}}
dialogues: [{{id: quiz, entryNodeId: ask, nodes: {{ask: {{text: Well, choices: [{choices}No]}}}}}}]
"""

    world = load_world(saved(tmp_path / "world.yaml", text))

    assert [choice.text for choice in world.dialogues["quiz"].nodes["ask"].choices] == [*said, "No"]
    assert world.globals["name"] is True


def test_another_word_for_a_key_is_told_the_right_one():
    [problem] = refusal({"rooms": [{"id": "ford", "name": "Ford"}], "start": "ford"}).problems

    assert problem.hint == "Did you mean 'zones'?"
