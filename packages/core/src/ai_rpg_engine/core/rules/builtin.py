"""The rules that every game has. Within a round, and for each event, they run in this order."""

from . import endings, flags, heroes, people, sight, statuses, traversal, upkeep, wounds

BUILTIN = (
    people.rules,
    sight.rules,
    traversal.rules,
    heroes.rules,
    flags.rules,
    wounds.rules,
    statuses.rules,
    # places and things
    # talk and growth
    # powers
    # society
    # combat
    # minds
    # dangers
    # afflictions
    upkeep.rules,
    endings.rules,
)
