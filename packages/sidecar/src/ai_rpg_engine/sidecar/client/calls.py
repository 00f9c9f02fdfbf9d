"""The protocol's methods, written once. `R` is a result for the blocking client, and an awaitable for the other."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from .conversation import Conversation, Json, Listeners
from .mirror import Stale

R = TypeVar("R")


class Calls(ABC, Generic[R]):
    _conversation: Conversation

    @abstractmethod
    def request(self, method: str, params: Mapping[str, Any] | None = None) -> R:
        """Any method, with its params as the wire has them. Raises `SidecarError`."""

    @property
    def mirror(self) -> Json:
        """The state as of the last tick, after a first `snapshot`. Read it; do not change it."""
        return self._conversation.mirror.state

    @property
    def hello(self) -> Json:
        """The result of `initialize`."""
        return self._conversation.hello

    @property
    def listeners(self) -> Listeners:
        return self._conversation.listeners

    @property
    def stale(self) -> bool:
        """Whether the mirror has failed a hash. It then stays as it is until the next `snapshot`."""
        return self._conversation.stale

    @property
    def stale_reports(self) -> list[Stale]:
        return list(self._conversation.stale_reports)

    @property
    def closed(self) -> bool:
        return self._conversation.closed is not None

    def _call(self, method: str, **params: Any) -> R:
        return self.request(method, {name: value for name, value in params.items() if value is not None})

    def initialize(self, *, token: str | None = None, **capabilities: Any) -> R:
        """Capabilities go by their wire names, such as `presentation=True` or `viewerId="mara"`."""
        return self._call("initialize", clientName="ai-rpg-engine-python", capabilities=capabilities, token=token)

    def snapshot(self, *, omit_event_log: bool | None = None, collections: Sequence[str] | None = None) -> R:
        return self._call("snapshot", omitEventLog=omit_event_log, collections=collections)

    def submit_action(
        self,
        verb: str,
        target_ids: Sequence[str] | None = None,
        tool_id: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        actor_id: str | None = None,
    ) -> R:
        return self._call(
            "submitAction", verb=verb, targetIds=target_ids, toolId=tool_id, parameters=parameters, actorId=actor_id
        )

    def advance(self, rounds: int = 1) -> R:
        return self._call("advance", rounds=rounds)

    def preview(
        self,
        verb: str,
        target_ids: Sequence[str] | None = None,
        tool_id: str | None = None,
        parameters: Mapping[str, Any] | None = None,
    ) -> R:
        return self._call("preview", verb=verb, targetIds=target_ids, toolId=tool_id, parameters=parameters)

    def replay(
        self,
        *,
        type: str | None = None,  # noqa: A002
        type_prefix: str | None = None,
        actor_id: str | None = None,
        from_tick: int | None = None,
        to_tick: int | None = None,
        limit: int | None = None,
    ) -> R:
        filters = {"type": type, "typePrefix": type_prefix, "actorId": actor_id}
        return self._call("replay", fromTick=from_tick, toTick=to_tick, limit=limit, **filters)

    def list_actions(self, actor_id: str | None = None) -> R:
        return self._call("listActions", actorId=actor_id)

    def command(self, name: str, /, **parameters: Any) -> R:
        return self._call("command", name=name, parameters=parameters)

    def save(self) -> R:
        return self._call("save")

    def load(self, serialized: str) -> R:
        return self._call("load", serialized=serialized)

    def shutdown(self) -> R:
        return self._call("shutdown")
