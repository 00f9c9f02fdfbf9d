"""The JSON-RPC server that renderers attach to. `Sidecar` is the protocol; `serve_tcp` and `serve_stdio` carry it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .client.clients import AsyncSidecarClient as AsyncSidecarClient
    from .client.clients import SidecarClient as SidecarClient
    from .client.conversation import SESSION_CLOSED as SESSION_CLOSED
    from .client.conversation import TIMED_OUT as TIMED_OUT
    from .client.conversation import SidecarError as SidecarError
    from .client.mirror import Stale as Stale
    from .connection import Connection as Connection
    from .connection import Transport as Transport
    from .description import describe_protocol as describe_protocol
    from .framing import FrameReader as FrameReader
    from .framing import FramingError as FramingError
    from .framing import frame as frame
    from .server import Sidecar as Sidecar
    from .server import log_failure as log_failure
    from .stdio import claim_stdio as claim_stdio
    from .stdio import serve_stdio as serve_stdio
    from .tcp import TokenRequired as TokenRequired
    from .tcp import serve_tcp as serve_tcp

# Hosts wait for start-up, so each name is imported when it is first used: stdio never pays for asyncio.
_HOMES = {
    "AsyncSidecarClient": "client.clients",
    "SESSION_CLOSED": "client.conversation",
    "SidecarClient": "client.clients",
    "SidecarError": "client.conversation",
    "Stale": "client.mirror",
    "TIMED_OUT": "client.conversation",
    "Connection": "connection",
    "FrameReader": "framing",
    "FramingError": "framing",
    "Sidecar": "server",
    "TokenRequired": "tcp",
    "Transport": "connection",
    "claim_stdio": "stdio",
    "describe_protocol": "description",
    "frame": "framing",
    "log_failure": "server",
    "serve_stdio": "stdio",
    "serve_tcp": "tcp",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
