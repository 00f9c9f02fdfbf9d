"""Matches over socket.io, their storage and a browser page."""
