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
from .rules.flags import set_flag
from .rules.inventory import gain_item, lose_item
from .rules.items import Carried
from .rules.people import afford, alive, change_resource, foes, pay, stat
from .rules.sight import Nearby, Standing, in_sight
from .rules.statuses import add_status, remove_status, status_of
from .rules.traversal import Neighbor, enter
from .rules.wounds import hurt
from .saves import SaveError
from .saves import as_text as save_as_text
from .values.frozen import Record

__all__ = [
    "Action",
    "Argument",
    "BadInput",
    "BuildFault",
    "Carried",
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
    "add_status",
    "afford",
    "alive",
    "change_resource",
    "check_build",
    "enter",
    "foes",
    "gain_item",
    "hurt",
    "in_sight",
    "load_rules",
    "load_world",
    "lose_item",
    "overlay",
    "pay",
    "random_build",
    "read_manifest",
    "read_pack",
    "remove_status",
    "save_as_text",
    "set_flag",
    "starters",
    "stat",
    "status_of",
]
