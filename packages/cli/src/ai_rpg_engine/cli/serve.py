"""`ai-rpg-engine serve`: rooms and their browser page, on uvicorn."""

from __future__ import annotations

import asyncio
import gc
import ipaddress
import logging
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .errors import harmless
from .options import RulesOption, fail, reported

if TYPE_CHECKING:
    from uvicorn import Config

    from ai_rpg_engine.rooms import RoomServer


def serve(
    game: Annotated[
        str,
        typer.Argument(metavar="WORLD_OR_MODULE", help="A starter, a world's path, a shipped game or a .py file."),
    ],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    database: Annotated[
        str | None,
        typer.Option(
            envvar="AI_RPG_ENGINE_DATABASE",
            help="A SQLite file, or a postgresql:// address that servers share. By default, in your data folder.",
        ),
    ] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Another web address whose pages may connect. Repeat for more."),
    ] = None,
    turn_seconds: Annotated[
        float | None, typer.Option(min=1, max=30 * 24 * 3600, help="The turn timer of a room that names none.")
    ] = None,
    namespace: Annotated[str, typer.Option(help="The socket.io namespace.")] = "/tablecraft",
    locale: Annotated[str, typer.Option(help="The language of refusals: en or es.")] = "en",
    trusted: Annotated[bool, typer.Option("--trusted", help="Run a .py game without the sandbox.")] = False,
    rules: RulesOption = None,
) -> None:
    """Play together in a browser. Prints the link to open.

    Example: ai-rpg-engine serve chapel-threshold --turn-seconds 120
    """
    import uvicorn

    from ai_rpg_engine.core import Engine
    from ai_rpg_engine.match import ModuleError, WorldGame, open_game
    from ai_rpg_engine.rooms import StorageError, create_room_server

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        with reported():
            opened = open_game(game, trusted=trusted, rules=rules or ())
            if isinstance(opened, WorldGame):
                # Rules that cannot begin a game should fail here, and not in the first room.
                Engine(opened.world, modules=opened.modules)
        try:
            rooms = create_room_server(opened, namespace=namespace, database=database, origins=origin, locale=locale)
        except ValueError as error:
            fail("BAD_INPUT", str(error))
        options = {} if turn_seconds is None else {"turnSeconds": turn_seconds}
        with _listen(host, port) as listener, suppress(KeyboardInterrupt):
            config = uvicorn.Config(**_settings(rooms, options))
            with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
                runner.run(_run(rooms, config, listener, opened.meta.name))
    except ModuleError as error:
        fail("MODULE_INVALID", str(error))
    except StorageError as error:
        fail("DATABASE_UNUSABLE", str(error))


def _settings(rooms: RoomServer, options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "app": rooms.asgi_app(options=options),
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "ws_max_size": 16 * rooms.limits.message_bytes,
        # Compression costs more CPU than a move does, and socket.io has pings of its own.
        "ws_per_message_deflate": False,
        "ws_ping_interval": None,
        "timeout_graceful_shutdown": 2,
    }


def _listen(host: str, port: int) -> socket.socket:
    if sys.platform == "linux":
        import resource

        # The usual soft limit would stop at about a thousand players.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        fail("LISTEN_FAILED", f"Cannot listen on {host}, port {port}: {reason}. --port 0 picks a free port.")


async def _run(rooms: RoomServer, config: Config, listener: socket.socket, title: str) -> None:
    import uvicorn

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, or uvicorn would wait for long polls that only the rooms can end.
            await rooms.close()
            await super().shutdown(sockets)

    async with rooms:
        host, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(host)
        place = socket.gethostname() if address.is_unspecified else f"[{host}]" if ":" in host else host
        print(harmless(f"{title} is at http://{place}:{port}/"))
        if address.is_loopback:
            print("Only this machine can open it. To let friends in, add --host 0.0.0.0.")
        print(harmless(f"Rooms are kept in {rooms.database_name}. Ctrl+C stops the server."), flush=True)
        # A move makes many short-lived objects and hardly a cycle, so the collector's usual pace is wasted.
        gc.freeze()
        gc.set_threshold(20_000)
        await Server(config).serve([listener])
