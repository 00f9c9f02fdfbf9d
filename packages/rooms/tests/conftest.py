from room_clients import anyio_backend, stage  # noqa: F401
