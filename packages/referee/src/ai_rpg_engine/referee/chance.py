"""Finds where a game's file reads the clock or unseeded dice.

A second run shows most such uses, but not one that changes slowly, such as the date, or one that rarely matters.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

_CLOCK = re.compile(
    r"time\.(time|monotonic|perf_counter|process_time)(_ns)?|datetime\.(datetime|date)\.(now|utcnow|today)"
)
_CLOCK_WHEN_BARE = re.compile(r"time\.(localtime|gmtime|ctime|asctime)")
_DICE = re.compile(r"(numpy\.)?random\.(?!Random$|default_rng$)\w+|secrets\.\w+|os\.urandom|uuid\.uuid[14]")
_DICE_WHEN_BARE = re.compile(r"random\.Random|numpy\.random\.default_rng")


def unseeded_calls(path: Path) -> list[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        # The game plays the text that it loaded, whatever has become of the file.
        return []
    imported: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported |= {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    found = []
    for call, name in _calls(tree, imported):
        bare = not call.args and not call.keywords
        if _CLOCK.fullmatch(name) or (bare and _CLOCK_WHEN_BARE.fullmatch(name)):
            found.append((call.lineno, f"{name}() reads the clock. Use ctx.now."))
        elif _DICE.fullmatch(name) or (bare and _DICE_WHEN_BARE.fullmatch(name)):
            found.append((call.lineno, f"{name}() does not follow the match's seed. Use ctx.random."))
    return [f"{path}:{line}: {words}" for line, words in sorted(found)]


def _calls(tree: ast.AST, imported: Mapping[str, str]) -> Iterator[tuple[ast.Call, str]]:
    """Each call of something imported, with its full name."""
    waiting = [(tree, imported)]
    while waiting:
        node, names = waiting.pop()
        if isinstance(node, (ast.FunctionDef, ast.Lambda)):
            # A parameter or a variable named `random` is not the module.
            inside = list(ast.walk(node))
            own = {one.arg for one in inside if isinstance(one, ast.arg)}
            own |= {one.id for one in inside if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store)}
            names = {name: full for name, full in names.items() if name not in own}
        elif isinstance(node, ast.Call):
            head, trail = node.func, ""
            while isinstance(head, ast.Attribute):
                trail, head = f".{head.attr}{trail}", head.value
            if isinstance(head, ast.Name) and head.id in names:
                yield node, names[head.id] + trail
        waiting += [(child, names) for child in ast.iter_child_nodes(node)]
