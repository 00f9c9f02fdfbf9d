"""The audio commands of a `felt` payload, checked: they may have come from a remote sidecar."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

Felt = Mapping[str, Any]
Notify = Callable[[str], None]
Domain = Literal["sfx", "music", "ambient", "voice"]

MAX_COMMANDS = 1000
MAX_LINE_LENGTH = 5000

_Fraction = Annotated[float, Field(ge=0, le=1)]
_Milliseconds = Annotated[float, Field(ge=0, le=3_600_000)]

_LOOP_ACTIONS = ("play", "start", "crossfade", "stop", "intensify", "soften", "duck")
_ACTIONS: dict[Domain, tuple[str, ...]] = {
    "sfx": ("play", "duck"),
    "voice": ("play", "duck"),
    "music": (*_LOOP_ACTIONS, "sting"),
    "ambient": _LOOP_ACTIONS,
}


class _Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, frozen=True)


class Params(_Wire):
    volume: _Fraction | None = None
    intensity: _Fraction = 1.0
    roll: _Fraction = 0.0
    fade_ms: _Milliseconds = 0.0
    duck_level: _Fraction = 0.5
    duration_ms: _Milliseconds | None = None
    text: Annotated[str, Field(max_length=MAX_LINE_LENGTH)] = ""
    emotion: str = "neutral"
    speed: Annotated[float, Field(gt=0)] = 1.0


class Command(_Wire):
    domain: Domain
    action: str
    resource_id: Annotated[str, Field(max_length=1000)] = ""
    priority: float = 0
    timing: _Milliseconds = 0.0
    params: Params = Params()


def read_commands(felt: Felt, notify: Notify) -> list[Command]:
    """Return the commands that can be played. Each of the others costs a notice, and spoils nothing else."""
    listed = felt.get("audio") if isinstance(felt, Mapping) else None
    if not isinstance(listed, list | tuple) or len(listed) > MAX_COMMANDS:
        notify(f"Skipped a felt payload: 'audio' must be a list of at most {MAX_COMMANDS} commands.")
        return []

    commands = []
    for entry in listed:
        try:
            command = Command.model_validate(entry)
        except ValidationError as error:
            fault = error.errors()[0]
            named = f" for {entry['resourceId']!r:.80}" if isinstance(entry, Mapping) and "resourceId" in entry else ""
            where = ".".join(map(str, fault["loc"])) or "command"
            notify(f"Skipped an audio command{named}: {where}: {fault['msg']}.")
            continue
        known = _ACTIONS[command.domain]
        if command.action in known:
            commands.append(command)
        else:
            notify(f"Skipped the {command.domain} action {command.action!r:.80}. Use one of: {', '.join(known)}.")
    return commands
