meta:
  id: chapel-threshold
  name: The Chapel Threshold
  tagline: Something under the chapel has stopped lying still.
  description: >-
    For nine nights the bell of the hill chapel has rung with no one at the rope.
    The village drew straws, and here you are.

start: chapel-entrance

playerTemplate:
  name: Wanderer
  baseStats: {vigor: 5, instinct: 4, will: 3}
  baseResources: {hp: 20, stamina: 8, coin: 20}

zones:
  - id: chapel-entrance
    name: Chapel Porch
    tags: [interior, sacred, dim, safe]
    light: 3
    description: One door hangs from its hinge and the other lies where it fell. Rain has followed you in.
    exits: [chapel-nave, chapel-alcove]
  - id: chapel-nave
    name: The Nave
    tags: [interior, sacred]
    light: 4
    description: The pews have been dragged into a barricade. It faces the vestry, not the door.
    exits: [vestry-door]
  - id: chapel-alcove
    name: Candle Alcove
    tags: [interior, dark, hidden, safe]
    light: 1
    description: A single candle burns before a saint whose face has been worn away by thumbs.
  - id: vestry-door
    name: Vestry Passage
    tags: [interior, transition, chokepoint]
    light: 2
    description: The passage is one pair of shoulders wide, and its flagstones tilt toward the stairs.
    exits: [crypt-chamber]
  - id: crypt-chamber
    name: The Crypt
    tags: [interior, cursed, dark]
    light: 1
    description: Every niche is empty. The bell rope comes down through the vault, and it is still swaying.

entities:
  - id: pilgrim
    name: The Pilgrim
    zoneId: chapel-entrance
    tags: [npc, named]
    baseStats: {vigor: 2, instinct: 3, will: 6}
    baseResources: {hp: 8}
  - id: crypt-stalker
    name: Crypt Stalker
    type: enemy
    zoneId: vestry-door
    tags: [enemy, undead, "role:skirmisher"]
    aiProfile: cautious
    baseStats: {vigor: 3, instinct: 5, will: 2}
    baseResources: {hp: 8, stamina: 6}
  - id: ash-ghoul
    name: Ash Ghoul
    type: enemy
    zoneId: crypt-chamber
    tags: [enemy, undead, "role:brute"]
    aiProfile: aggressive
    baseStats: {vigor: 4, instinct: 3, will: 1}
    baseResources: {hp: 12, stamina: 4}
  - id: crypt-warden
    name: Crypt Warden
    type: enemy
    zoneId: crypt-chamber
    tags: [enemy, undead, "role:boss"]
    aiProfile: territorial
    baseStats: {vigor: 7, instinct: 4, will: 5}
    baseResources: {hp: 45, stamina: 12}
