"""The verbs, events, conditions and effects that rules give to every world."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..content.loading import load_world
from ..kernel.modules import Module
from ..kernel.rulebook import Rulebook
from ..kernel.signatures import Parameter, parameters_of
from ..rules.builtin import BUILTIN


def vocabulary(modules: Sequence[Module] = ()) -> Rulebook:
    """The built-in rules and `modules`, gathered for a world with nothing in it."""
    return Rulebook(load_world({"zones": [{"id": "nowhere", "name": "Nowhere"}]}), BUILTIN, modules)


def written_parameters(rule: Callable[..., Any]) -> list[Parameter]:
    """What an author gives a condition or an effect. The engine supplies the rest."""
    return [parameter for parameter in parameters_of(rule, 2) if parameter.name != "subject"]
