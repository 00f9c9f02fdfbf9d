"""Says what to do about text that is not YAML or JSON. The parsers' own words tell an author little."""

from __future__ import annotations

import re

QUOTE_IT = "Check the indentation, and put quotes around text that holds ': ' or starts with a sign such as * or [."
# By what a line looks like, the likeliest first.
_ANY_FILE = {
    r"^\s*```": "Remove the ``` lines that were copied with it.",
    r"^ *[\xa0\u2000-\u200b\u202f\u3000]|:[\xa0\u2000-\u200b\u202f\u3000]": (
        "This line has a no-break space, as copied text often does. Type ordinary spaces in its place."
    ),
}
_YAML = {
    **_ANY_FILE,
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^[ -]*[\w-]+:[^\s/]": "Put a space after the colon.",
    r"""^[ -]*[\w-]+: +("[^"]*"|'[^']*') *[^\s#:']""": """Put quotes around the whole text, as in '"Run," she says.'""",
    r"^[ -]*[\w-]+: +[^\s\"'\[{#][^#]*:(\s|$)": 'Put straight quotes around text with a colon, as in "Listen: no."',
}
_JSON = {
    **_ANY_FILE,
    r"^\s*(//|/\*|#)": "JSON has no comments. Remove this one, or write the world in YAML.",
    r"^\s*[\]}]|,\s*[\]}]": "Remove any comma before the closing bracket.",
}


def line_at(text: str, number: int) -> str:
    return "".join(text.split("\n", number)[number - 1 : number])[:1000]


def yaml_hint(line: str) -> str | None:
    return next((hint for pattern, hint in _YAML.items() if re.search(pattern, line)), None)


def json_hint(line: str) -> str:
    fitting = (hint for pattern, hint in _JSON.items() if re.search(pattern, line))
    return next(fitting, "Look for a stray or missing comma, quote or bracket.")
