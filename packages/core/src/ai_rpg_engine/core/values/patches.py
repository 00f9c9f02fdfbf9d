"""Applies a delta to plain JSON, as every known host does."""

from collections.abc import Iterable, Mapping
from typing import Any


def apply_patches(root: Any, patches: Iterable[Mapping[str, Any]]) -> Any:
    """Change `root` in place and return it, or its replacement. Raises ValueError for a patch that does not fit."""
    for patch in patches:
        try:
            root = _apply(root, patch["op"] == "remove", patch["path"], patch.get("value"))
        except (LookupError, TypeError, AttributeError):
            raise ValueError(f"a patch does not fit the state: {patch!r:.120}") from None
    return root


def _apply(root: Any, removing: bool, path: list[Any], value: Any) -> Any:
    if not path:
        return {} if removing else value
    node = root
    for at, key in enumerate(path[:-1]):
        if key == len(node) if isinstance(node, list) else key not in node:
            _put(node, key, [] if isinstance(path[at + 1], int) else {})
        node = node[key]
    if not removing:
        _put(node, path[-1], value)
    elif isinstance(node, list):
        del node[path[-1] : path[-1] + 1]
    else:
        node.pop(path[-1], None)
    return root


def _put(node: Any, key: Any, value: Any) -> None:
    if isinstance(node, list) and key == len(node):
        node.append(value)
    elif isinstance(node, dict) and not isinstance(key, str):
        raise TypeError(key)
    else:
        node[key] = value
