"""A user's rule modules, from a Python file that they name. Nothing else in core runs code from a file."""

from __future__ import annotations

import hashlib
import sys
import traceback
from os import PathLike
from pathlib import Path
from types import ModuleType

from .kernel.modules import Module
from .kernel.rulebook import RulesError
from .rules.builtin import BUILTIN


def load_rules(path: str | PathLike[str]) -> list[Module]:
    """Run the file, and return every `Module` at its top level. Raises `RulesError`, with the line at fault."""
    file = Path(path).resolve()
    name = f"ai_rpg_engine_rules_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    # Annotations are resolved through sys.modules.
    namespace = sys.modules[name] = ModuleType(name)
    namespace.__file__ = str(file)
    try:
        source = file.read_bytes()
    except OSError as error:
        raise RulesError(f"{path} cannot be read: {error.strerror}.") from error
    try:
        # An import would leave bytecode beside the file, and trust it over an edit made within the same second.
        exec(compile(source, file, "exec", dont_inherit=True), vars(namespace))
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        place = f"{path}:{lines[-1]}" if lines else path
        raise RulesError(f"{place}: {type(error).__name__}: {error}") from error
    modules = [value for value in vars(namespace).values() if isinstance(value, Module) and value not in BUILTIN]
    if not modules:
        raise RulesError(f'{path} has no rule module. Begin one with: rules = Module("my-rules")')
    return list(dict.fromkeys(modules))
