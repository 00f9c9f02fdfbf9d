"""A server for a test to kill or freeze. Its arguments are a game, a database and limits as JSON."""

import json
import socket
import sys

import uvicorn

from ai_rpg_engine.match import open_game
from ai_rpg_engine.rooms import Limits, create_room_server

game, database, limits = sys.argv[1:]
rooms = create_room_server(open_game(game, trusted=True), database=database, limits=Limits(**json.loads(limits)))
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
uvicorn.Server(uvicorn.Config(rooms.asgi_app(), log_config=None)).run([listener])
