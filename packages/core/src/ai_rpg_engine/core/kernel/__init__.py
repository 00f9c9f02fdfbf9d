"""State, transactions, events, dice and the tick. The kernel knows no rule; these names are what rules are made of."""

from .events import Event, Hint, Payload
from .grammar import Cause, Ref, Scene
from .inputs import Action, BadInput, Command
from .modules import Hook, Module
from .records import ENTITIES, GLOBALS, META, ZONES, Ai, Entity, Scenery, Status, Visibility, Zone
from .state import State
from .tables import Index, Public, Table
from .turn import Turn
from .verbs import Argument, Choice, Offer, Refusal, Steps

__all__ = [
    "ENTITIES",
    "GLOBALS",
    "META",
    "ZONES",
    "Action",
    "Ai",
    "Argument",
    "BadInput",
    "Cause",
    "Choice",
    "Command",
    "Entity",
    "Event",
    "Hint",
    "Hook",
    "Index",
    "Module",
    "Offer",
    "Payload",
    "Public",
    "Ref",
    "Refusal",
    "Scene",
    "Scenery",
    "State",
    "Status",
    "Steps",
    "Table",
    "Turn",
    "Visibility",
    "Zone",
]
