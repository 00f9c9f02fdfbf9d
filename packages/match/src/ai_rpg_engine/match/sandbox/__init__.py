"""Runs a game's file in child processes, so that nothing it does can hurt the process that holds the state."""

from .pool import Pool

__all__ = ["Pool"]
