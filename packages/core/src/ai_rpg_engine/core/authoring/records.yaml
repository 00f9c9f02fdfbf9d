# What `scaffold` adds. The first line of each is the list that it joins.
zone: |
  zones:
  - id: $id
    name: $title
    description: Say what a hero sees here.
    exits: $exits  # An exit leads both ways.
entity: |
  entities:
  - id: $id
    name: $title
    type: npc  # An enemy fights heroes on sight.
    description: Say what they look like.
    zoneId: $start
    baseStats: {vigor: 3, instinct: 3, will: 3}
    baseResources: {hp: 10}
merchant: |
  entities:
  - id: $id
    name: $title
    description: Say what they look like.
    zoneId: $start
    tags: [merchant]
    inventory: []  # Item ids to sell. An item's `value` is its price, in the `coin` of the hero's baseResources.
    baseResources: {hp: 10}
companion: |
  entities:
  - id: $id
    name: $title
    description: Say what they look like.
    zoneId: $start
    tags: [recruitable]  # The hero can ask them along, and then they follow and fight.
    baseStats: {vigor: 3, instinct: 3, will: 3}
    baseResources: {hp: 14}
item: |
  items:
  - id: $id
    name: $title
    description: Say what it looks like.
    zoneId: $start  # It lies there until someone takes it.
dialogue: |
  dialogues:
  - id: $id
    speakers: $speakers
    entryNodeId: greet
    nodes:
      greet:
        text: What brings you here?
        choices:
          - text: Tell me about this place.
            nextNodeId: answer
          - text: Goodbye.  # With no nextNodeId, a choice ends the talk.
      answer:
        text: There is not much to tell, yet.
quest: |
  quests:
  - id: $id
    name: $title
    triggers:  # Or begin it from a dialogue, with the effect start-quest.
      - {event: world.zone.entered, effect: offer}
    stages:
      - id: first
        name: Say what the hero has to do
        when: {round: 10}  # The stage is done once this holds.
    rewards: {xp: 10}
ability: |
  abilities:
  - id: $id  # List this under the abilities of playerTemplate or of an entity.
    name: $title
    target: {type: single, affiliation: enemy}
    costs: [{resourceId: stamina, amount: 2}]
    cooldown: 2
    effects: {damage: 4}
status: |
  statuses:
  - id: $id  # Lay this on someone with the effect apply-status.
    name: $title
    duration: {value: 3}  # Rounds.
    eachRound: {damage: 1}
hazard: |
  hazardDefinitions:
  - id: $id  # List this under the hazardRefs of a zone.
    name: $title
    trigger: on-enter
    effects: [{kind: damage, amount: 2}]
ending: |
  endings:
  - id: $id
    outcome: draw  # Or victory, or defeat.
    when: {round: 500}
    text: Say how it all ends.
