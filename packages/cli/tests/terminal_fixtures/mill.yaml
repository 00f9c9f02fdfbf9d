# The world of format-1.save and format-1.journal. All three are permanent: later versions must still open them.
meta: {id: mill, name: The Mill, description: Something is eating the flour.}
start: yard
playerTemplate:
  name: Wren
  baseStats: {vigor: 6, instinct: 9, will: 4}
  baseResources: {hp: 30, stamina: 30, coin: 12}
zones:
  - id: yard
    name: Yard
    description: Geese patrol the mud.
    tags: [safe]
    exits:
      - {targetZoneId: loft, label: north}
      - office
      - race
  - {id: loft, name: Loft, description: Flour hangs in the air., exits: [hoist]}
  - {id: hoist, name: Hoist, description: A long way down.}
  - id: office
    name: Office
    entryGate: {conditions: {has-item: brass-key}, reason: The office is locked.}
  - {id: race, name: Mill Race, hazardRefs: [wheel]}
hazardDefinitions:
  - {id: wheel, name: Water Wheel, trigger: on-enter, effects: [{kind: instakill}]}
landmarks:
  - {id: chest, name: Meal Chest, zoneId: yard, description: The lid sticks.}
entities:
  - {id: miller, name: Miller, zoneId: yard, tags: [merchant], baseResources: {hp: 10}}
  - id: rat
    name: Rat
    type: enemy
    zoneId: loft
    baseStats: {vigor: 1, instinct: 2, will: 9}
    baseResources: {hp: 1}
items:
  - {id: brass-key, name: Brass Key, description: Bent a little., zoneId: loft}
  - {id: bun, name: Bun, value: 2, useEffects: {heal: 2}}
  - {id: sack, name: Sack, zoneId: yard}
itemPlacements:
  - {itemId: bun, zoneId: yard, hidden: true, container: Meal Chest}
marketNodes:
  - {id: stall, zoneId: yard, merchantEntityId: miller, stock: [bun]}
dialogues:
  - id: miller-talk
    speakers: miller
    entryNodeId: greet
    nodes:
      greet:
        text: I have locked myself out.
        choices:
          - {text: I will find the key., nextNodeId: thanks}
          - {text: Not now.}
      thanks: {text: Try the loft., effects: {start-quest: the-key}}
quests:
  - id: the-key
    name: The Key
    stages: [{id: enter, name: Open the office, when: {visited: office}}]
beats:
  - {id: storm, effects: {narrate: Thunder rolls over the mill.}}
endings:
  - {id: indoors, outcome: victory, when: {visited: office}, text: The books balance at last.}
  - {id: drowned, outcome: defeat, when: all-heroes-down, text: The wheel goes round.}
