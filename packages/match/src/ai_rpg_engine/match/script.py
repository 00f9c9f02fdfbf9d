"""Runs a one-file game: a request in JSON goes in, and a reply in JSON comes out. It remembers nothing in between.

The same code serves a trusted game in this process and a sandboxed one in a child, so the two cannot play differently.
A reply's first byte says what it is.
"""

from __future__ import annotations

import inspect
import json
import sys
import traceback
from collections.abc import Callable
from copy import deepcopy
from random import Random
from types import ModuleType
from typing import Any

import msgspec

from .kit import Context, Illegal, Node, State

DONE, ILLEGAL, FAILED = b"=", b"?", b"!"
MAX_REPLY = 4 * 2**20
_REQUIRED = {
    "meta": 'meta = {"name": "My game", "minPlayers": 2, "maxPlayers": 2}',
    "setup": "def setup(ctx)",
    "moves": 'moves = {"name": function}',
    "view": "def view(state, player_id)",
}
_PARAMETERS = {
    "setup": ("ctx",),
    "view": ("state", "player_id"),
    "result": ("state",),
    "actions": ("state", "player_id"),
    "bot": ("view", "actions", "random"),
    "score": ("state", "player_id"),
    "invariants": ("state",),
    "sample": ("view", "random"),
    "disguise": ("state", "player_id", "random"),
}
_TYPES: dict[str, tuple[type, ...]] = {
    "int": (int,),
    "float": (int, float),
    "str": (str,),
    "bool": (bool,),
    "list": (list,),
    "dict": (dict,),
}
_MODULE_NAME = "ai_rpg_engine_game"
# The standard encoder refuses a set or a NaN. msgspec's is far faster, but would quietly turn them into something else.
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_encode_quickly, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class _Fault(Exception):
    """A mistake in how the game is put together, rather than something that it raised."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


class _MoveRule:
    """A move's signature is the schema of its arguments, so the game never sees a stray or mistyped one."""

    def __init__(self, name: str, rule: Callable[..., Any]) -> None:
        parameters = list(inspect.signature(rule).parameters.values())
        if len(parameters) < 2:
            raise _Fault(f"The move {name!r} must take (state, ctx), and then its own arguments.", _line_of(rule))
        self.rule = rule
        named = [one for one in parameters[2:] if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)]
        self._takes_any = parameters[-1].kind is inspect.Parameter.VAR_KEYWORD
        self._required = {one.name for one in named if one.default is one.empty}
        self._types = {one.name: _types_of(one.annotation) for one in named}

    def fits(self, args: Node) -> bool:
        for name, value in args.items():
            if name not in self._types and not self._takes_any:
                return False
            if (types := self._types.get(name)) and type(value) not in types:
                return False
        return self._required <= args.keys()


def _types_of(annotation: object) -> tuple[type, ...] | None:
    written = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return None if "|" in written else _TYPES.get(written.partition("[")[0])


def _line_of(function: object) -> int | None:
    return function.__code__.co_firstlineno if inspect.isfunction(function) else None


class Script:
    def __init__(self, source: str, filename: str) -> None:
        self._source, self._filename = source, filename
        self._names: dict[str, Any] = {}
        self._constants: dict[str, Any] | None = None
        self._steps: dict[str, Callable[..., Any]] = {
            "describe": self._describe,
            "setup": self._setup,
            "move": self._move,
        }

    def answer(self, request: bytes) -> bytes:
        """`request` is a list: the name of a step or of one of the game's functions, and then its arguments."""
        name = "describe"
        try:
            if self._changed():
                self._load()
            name, *arguments = _decode(request)
            value = self._steps[name](*arguments) if name in self._steps else self._ask(name, arguments)
            return DONE + self._text(name, arguments, value)
        except Illegal as illegal:
            if name == "move" or name == "setup":
                return ILLEGAL + _encode([str(illegal.code), str(illegal.reason)]).encode()
            return FAILED + _encode(self._problem(illegal)).encode()
        except (Exception, SystemExit) as error:
            return FAILED + _encode(self._problem(error)).encode()

    def _changed(self) -> bool:
        """A top-level variable that a call changed would carry over to other matches, so the file is run again."""
        return self._constants is None or not self._constants.items() <= self._names.items()

    def _load(self) -> None:
        self._constants = None
        # A dataclass looks its module up by name while it is being made.
        module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
        names = self._names = vars(module)
        exec(compile(self._source, self._filename, "exec", dont_inherit=True), names)
        for name, example in _REQUIRED.items():
            if name not in names:
                last_line = len(self._source.splitlines()) or 1
                raise _Fault(f"The file ends without `{name}`. Add: {example}", last_line)
        for name, parameters in _PARAMETERS.items():
            try:
                if name in names:
                    inspect.signature(names[name]).bind(*parameters)
            except (TypeError, ValueError):
                raise _Fault(f"Write it as: def {name}({', '.join(parameters)})", self._line_naming(name)) from None
        self._moves, self._timed = self._rules("moves"), self._rules("timed")
        plain = (int, float, str, list, dict, set, tuple, type(None))
        self._constants = deepcopy(
            {key: value for key, value in names.items() if type(value) in plain and key[:2] != "__"}
        )

    def _rules(self, table: str) -> dict[str, _MoveRule]:
        rules = self._names.get(table, {})
        if not isinstance(rules, dict):
            raise _Fault(f'Write it as: {table} = {{"name": function}}', self._line_naming(table))
        for name, rule in rules.items():
            if not callable(rule):
                raise _Fault(f"The move {name!r} must be a function.", self._line_naming(table))
        return {name: _MoveRule(name, rule) for name, rule in rules.items()}

    def _line_naming(self, name: str) -> int | None:
        if line := _line_of(self._names.get(name)):
            return line
        beginnings = (f"def {name}(", f"{name} ", f"{name}=", f"{name}:")
        return next((at for at, line in enumerate(self._source.split("\n"), 1) if line.startswith(beginnings)), None)

    def _describe(self) -> Node:
        functions = [name for name in _PARAMETERS if name in self._names]
        return {"meta": self._names["meta"], "metaLine": self._line_naming("meta"), "functions": functions}

    def _setup(self, *context: Any) -> Node:
        ctx = Context(*context)
        state = self._names["setup"](ctx)
        if not isinstance(state, dict):
            raise _Fault("`setup` must return the state, a dict.", self._line_naming("setup"))
        return self._outcome(state, ctx)

    def _move(self, state: State, timed: bool, name: str, args: Node, *context: Any) -> Node:
        if (move := (self._timed if timed else self._moves).get(name)) is None:
            raise Illegal("", "unknownMove")
        if not move.fits(args):
            raise Illegal("", "invalidMove")
        ctx = Context(*context)
        returned = move.rule(state, ctx, **args)
        if returned is not None and returned is not state:
            raise _Fault("A move changes the state in place, and returns nothing.", _line_of(move.rule))
        return self._outcome(state, ctx)

    def _outcome(self, state: State, ctx: Context) -> Node:
        """The end check is part of the move, so that if it fails the move has not happened."""
        if ctx.deadline and (name := ctx.deadline["move"]["name"]) not in self._timed:
            raise _Fault(
                f'A deadline names {name!r}. Add it: timed = {{"{name}": function}}', self._line_naming("timed")
            )
        result = self._names["result"](state) if "result" in self._names else None
        return {"state": state, "effects": ctx.effects, "deadline": None if result else ctx.deadline, "result": result}

    def _ask(self, name: str, arguments: list[Any]) -> Any:
        if _PARAMETERS[name][-1] == "random":
            arguments[-1] = Random(arguments[-1])
        return self._names[name](*arguments)

    def _text(self, name: str, arguments: list[Any], value: Any) -> bytes:
        try:
            text = _encode_quickly(value) if name == "actions" else _encode(value).encode()
            if len(text) < MAX_REPLY:
                return text
            flaw = f"takes more than {MAX_REPLY >> 20} MB as JSON."
        except (TypeError, ValueError) as error:
            flaw = f"is not plain JSON: {error}"
        if name == "describe":
            raise _Fault(f"`meta` {flaw}", self._line_naming("meta"))
        if name == "move":
            _, timed, move_name, *_ = arguments
            rule = (self._timed if timed else self._moves)[move_name].rule
            raise _Fault(f"What the move {move_name!r} left {flaw}", _line_of(rule))
        raise _Fault(f"What `{name}` left {flaw}", self._line_naming(name))

    def _problem(self, error: BaseException) -> str:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._filename]
        line, words = lines[-1] if lines else None, f"{type(error).__name__}: {error}"
        if isinstance(error, _Fault):
            line, words = error.line, str(error)
        elif isinstance(error, SyntaxError) and not lines:
            line, words = error.lineno, f"SyntaxError: {error.msg}"
        elif isinstance(error, MemoryError):
            words = "It ran out of memory."
        return f"{self._filename}:{line}: {words[:1000]}" if line else f"{self._filename}: {words[:1000]}"
