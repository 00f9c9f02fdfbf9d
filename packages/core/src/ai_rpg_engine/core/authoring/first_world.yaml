# yaml-language-server: $schema=world.schema.json
#
# This file is a whole game. In this folder:
#   ai-rpg-engine run .                    plays it
#   ai-rpg-engine validate .               says what is wrong with it
#   ai-rpg-engine scaffold zone Orchard    adds to it
#   ai-rpg-engine map .                    draws it

meta:
  id: $id
  name: $title
  description: The ferry is out in the fog, and the harbour lamp has gone dark.

start: jetty

playerTemplate:
  name: Wanderer
  # vigor hits hard, instinct hits often, and will keeps you steady.
  baseStats: {vigor: 6, instinct: 6, will: 4}
  baseResources: {hp: 24, stamina: 8}

zones:
  - id: jetty
    name: The Jetty
    description: Fog lies on the water. Somewhere in it a bell is ringing, slowly.
    tags: [safe]  # Heroes can rest here.
    exits: [boathouse, lamp-room]  # An exit leads both ways.

  - id: boathouse
    name: The Boathouse
    description: It smells of tar, and something has been at the nets.

  - id: lamp-room
    name: The Lamp Room
    description: Ninety steps up, the great lens waits in the dark.
    entryGate:  # A locked door.
      conditions: {has-item: tower-key}
      reason: The tower door is locked.

entities:
  - id: keeper
    name: The Keeper
    description: She sits on a bollard with one boot off and her ankle swelling.
    zoneId: jetty
    baseResources: {hp: 10}

  - id: rat
    name: Wharf Rat
    type: enemy  # An enemy fights you on sight.
    zoneId: boathouse
    baseStats: {vigor: 2, instinct: 2, will: 1}
    baseResources: {hp: 6}

items:
  - id: tower-key
    name: Tower Key
    zoneId: boathouse  # It lies there until someone takes it.

dialogues:
  - id: keeper-talk
    speakers: keeper
    entryNodeId: greet
    nodes:
      greet:
        text: I can't climb on this foot, and the ferry can't land without the lamp.
        choices:
          - text: I'll light it.
            nextNodeId: thanks
          - text: Not now.  # With no nextNodeId, a choice ends the talk.
      thanks:
        text: I dropped the key in the boathouse. Mind the rat.
        effects: {start-quest: light-the-lamp}

quests:
  - id: light-the-lamp
    name: Light the Lamp
    stages:
      - id: find
        name: Find the tower key
        when: {has-item: tower-key}  # The stage is done once this holds.
        nextStage: climb
      - id: climb
        name: Climb to the lamp room
        when: {visited: lamp-room}
    rewards: {xp: 20}

endings:
  - id: lamp-lit
    outcome: victory
    when: {visited: lamp-room}
    text: The wick catches. Out in the fog the bell stops, and a cheer goes up.
