"""The rules that every game has. Within a round, and for each event, they run in this order."""

from . import (
    bonds,
    companions,
    dialogue,
    districts,
    endings,
    equipment,
    factions,
    flags,
    floor,
    heroes,
    inspect,
    inventory,
    loot,
    people,
    rest,
    rumors,
    sight,
    statuses,
    stealth,
    trade,
    traversal,
    triggers,
    upkeep,
    wounds,
    zone_state,
)

BUILTIN = (
    people.rules,
    sight.rules,
    traversal.rules,
    heroes.rules,
    flags.rules,
    wounds.rules,
    statuses.rules,
    equipment.rules,
    inventory.rules,
    loot.rules,
    floor.rules,
    inspect.rules,
    rest.rules,
    trade.rules,
    dialogue.rules,
    triggers.rules,
    # talk and growth
    # powers
    districts.rules,
    zone_state.rules,
    factions.rules,
    bonds.rules,
    rumors.rules,
    stealth.rules,
    companions.rules,
    # combat
    # minds
    # dangers
    # afflictions
    upkeep.rules,
    endings.rules,
)
