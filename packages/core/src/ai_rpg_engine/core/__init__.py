"""A whole deterministic RPG, embeddable alone. Start with `Engine`; write rules with `Module`."""

from .content.intake import Intake, Problem, WorldError
from .content.loading import load_world, overlay, read_manifest, read_pack, starters
from .content.world import World
from .engine import Engine, VerbListing
from .kernel import (
    Action,
    Argument,
    BadInput,
    Cause,
    Choice,
    Command,
    Entity,
    Event,
    Hint,
    Hook,
    Module,
    Offer,
    Payload,
    Public,
    Ref,
    Refusal,
    Scene,
    State,
    Steps,
    Turn,
    Zone,
)
from .kernel.document import Document, Projection
from .kernel.history import DamagedHistory
from .kernel.inputs import Round
from .kernel.rulebook import RulesError
from .kernel.simulation import Commit
from .rule_files import load_rules
from .rules.builds import BuildFault, check_build, random_build
from .rules.sight import Nearby, Standing
from .rules.traversal import Neighbor
from .saves import SaveError
from .saves import as_text as save_as_text
from .values.frozen import Record

__all__ = [
    "Action",
    "Argument",
    "BadInput",
    "BuildFault",
    "Cause",
    "Choice",
    "Command",
    "Commit",
    "DamagedHistory",
    "Document",
    "Engine",
    "Entity",
    "Event",
    "Hint",
    "Hook",
    "Intake",
    "Module",
    "Nearby",
    "Neighbor",
    "Offer",
    "Payload",
    "Problem",
    "Projection",
    "Public",
    "Record",
    "Ref",
    "Refusal",
    "Round",
    "RulesError",
    "SaveError",
    "Scene",
    "Standing",
    "State",
    "Steps",
    "Turn",
    "VerbListing",
    "World",
    "WorldError",
    "Zone",
    "check_build",
    "load_rules",
    "load_world",
    "overlay",
    "random_build",
    "read_manifest",
    "read_pack",
    "save_as_text",
    "starters",
]
