"""Matches over socket.io, their storage and a browser page. Start with `create_room_server`."""

from .database import StorageError
from .limits import Limits
from .seats import Handshake, Identity
from .server import RoomInfo, RoomServer, create_room_server

__all__ = ["Handshake", "Identity", "Limits", "RoomInfo", "RoomServer", "StorageError", "create_room_server"]
