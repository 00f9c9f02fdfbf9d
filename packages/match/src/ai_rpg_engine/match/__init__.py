"""Seats and turns around any game: matches, bots and a sandbox for game modules."""
