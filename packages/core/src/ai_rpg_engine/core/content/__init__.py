"""Worlds as data: their schema, and how files become an immutable `World`."""
