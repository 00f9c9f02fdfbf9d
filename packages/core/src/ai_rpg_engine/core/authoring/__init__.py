"""Tools for whoever writes a world. Playing never imports them."""

from .json_schema import json_schema
from .scaffolds import KINDS, AuthoringError, add_record, create_starter, write_record
from .validation import Report, validate_world

__all__ = [
    "KINDS",
    "AuthoringError",
    "Report",
    "add_record",
    "create_starter",
    "json_schema",
    "validate_world",
    "write_record",
]
