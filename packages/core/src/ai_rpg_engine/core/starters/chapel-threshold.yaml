meta:
  id: chapel-threshold
  name: The Chapel Threshold
  tagline: A bell is ringing under the hill, and nobody is at the rope.
  description: >-
    For nine nights the bell of the hill chapel has rung by itself, and each morning another grave stands open.
    The village drew straws. Go up, find what is ringing it, and make it stop.

start: chapel-entrance

ruleset: {id: fantasy-minimal}

playerTemplate:
  name: Wanderer
  description: You have a good coat, twenty coins and the short straw.
  baseStats: {vigor: 5, instinct: 4, will: 3}
  baseResources: {hp: 20, stamina: 8, coin: 20}

# Places

zones:
  - id: chapel-entrance
    name: The Chapel Porch
    tags: [interior, sacred, dim, safe]
    light: 3
    description: >-
      One door hangs from its hinge and the other lies where it fell. Rain has followed you in as far as a line of
      salt across the floor. Nothing from inside has crossed that line yet.
    exits:
      - {targetZoneId: chapel-nave, label: over the salt}
      - {targetZoneId: chapel-alcove, label: through a low arch}
  - id: chapel-alcove
    name: The Saint's Alcove
    tags: [interior, dark, hidden, safe]
    light: 1
    description:
      - A stone saint stands in a room no bigger than a cart, her face worn smooth by thumbs.
      - {text: The bracket in her raised hand is empty., condition: {not: {has-flag: lamp-restored}}}
      - {text: "The lantern burns in her hand, and the room is warm.", condition: {has-flag: lamp-restored}}
  - id: chapel-nave
    name: The Nave
    tags: [interior, sacred]
    light: 4
    description: >-
      Grey light falls through a window with no glass in it. The pews have been dragged into a barricade, and it faces
      the vestry, not the door.
    exits:
      - {targetZoneId: vestry-door, label: past the barricade}
  - id: vestry-door
    name: The Vestry Passage
    tags: [interior, transition, chokepoint]
    light: 2
    description: >-
      The passage is one pair of shoulders wide. Its flagstones have been lifted from below and put back badly, and
      they all tilt toward the stairs.
    hazardRefs: [unstable-floor]
    exits:
      - {targetZoneId: crypt-chamber, label: down the stairs}
  - id: crypt-chamber
    name: The Crypt
    tags: [interior, cursed, dark, crypt]
    light: 1
    description:
      - Every niche is empty. The bell rope comes down through a hole in the vault.
      - {text: "Its end is black with handling, and it has not stopped swaying.", condition: {not: {defeated: crypt-warden}}}

landmarks:
  - id: salt-line
    name: Line of Salt
    zoneId: chapel-entrance
    description: Someone renews it every day. On the far side, the dust is scuffed by feet that came up to it and stood.
  - id: stone-saint
    name: Stone Saint
    zoneId: chapel-alcove
    condition: {not: {all: [{has-item: chapel-lantern}, {not: {has-flag: lamp-restored}}]}}
    description: >-
      Words run around the plinth: KEEP MY LIGHT AND I WILL KEEP YOU. Offerings have been pushed into the crack behind it.
  - id: empty-bracket
    name: Empty Bracket
    zoneId: chapel-alcove
    condition: [{has-item: chapel-lantern}, {not: {has-flag: lamp-restored}}]
    description: The lantern's ring fits it exactly.
    effects:
      - remove-item: chapel-lantern
      - set-flag: lamp-restored
      - narrate: You hang the lantern in the saint's hand. The flame stands up white, and some of it stays in your palms.
      - grant-tag: divine
      - play-cue: scene.conviction
  - id: barricade
    name: Barricade
    zoneId: chapel-nave
    description: Twelve pews and a lectern. A brother died holding it, and has been laid out beneath it in his mail.
  - id: vestry-chest
    name: Vestry Chest
    zoneId: vestry-door
    description: Moth-eaten vestments, and something square wrapped up at the bottom.
  - id: bell-rope
    name: Bell Rope
    zoneId: crypt-chamber
    description: It has been pulled nine strokes at a time, which is the peal for a burial.

hazardDefinitions:
  - id: unstable-floor
    name: Loose Flagstones
    trigger: on-enter
    effects: [{kind: status, statusId: unsteady, chance: 0.35}]

districts:
  - id: chapel-grounds
    name: Chapel Grounds
    zoneIds: [chapel-entrance, chapel-alcove, chapel-nave]
    controllingFaction: chapel-order
  - id: crypt-depths
    name: Crypt Depths
    zoneIds: [vestry-door, crypt-chamber]
    controllingFaction: chapel-undead
    baseMetrics: {morale: 10, commerce: 0}

factions:
  chapel-order: {id: chapel-order, name: The Order of the Lamp}
  chapel-undead: {id: chapel-undead, name: The Restless Dead, disposition: hostile, cohesion: 0.7}

# People

entities:
  - id: pilgrim
    name: The Pilgrim
    zoneId: chapel-entrance
    description: An old woman with a pedlar's pack, who walked forty days to pray here and does not mean to waste the trip.
    tags: [npc, named, merchant]
    faction: chapel-order
    baseStats: {vigor: 2, instinct: 3, will: 6}
    baseResources: {hp: 8}
  - id: sister-maren
    name: Sister Maren
    zoneId: chapel-entrance
    description: The Order's archivist. There is ink on her cuffs, salt under her nails and a kitchen knife in her belt.
    tags: [npc, named, recruitable, diplomat]
    faction: chapel-order
    baseStats: {vigor: 2, instinct: 5, will: 5}
    baseResources: {hp: 10, stamina: 2}
    custom: {companionAbilities: faction-route}
  - id: brother-aldric
    name: Brother Aldric
    zoneId: chapel-nave
    description: A big, slow man who has not slept. He watches the vestry as if he hopes that something will come out of it.
    tags: [npc, named, healer]
    faction: chapel-order
    baseStats: {vigor: 3, instinct: 3, will: 7}
    baseResources: {hp: 12, stamina: 3}
    abilities: [mend]
    custom: {companionAbilities: "medical-support,witness-calming"}
  - id: crypt-stalker
    name: Crypt Stalker
    type: enemy
    zoneId: vestry-door
    description: It goes on all fours in what is left of a shroud, and keeps its head cocked for the bell.
    tags: [enemy, undead, "role:skirmisher"]
    faction: chapel-undead
    aiProfile: cautious
    baseStats: {vigor: 2, instinct: 5, will: 2}
    baseResources: {hp: 14, stamina: 6}
    resistances: {holy: vulnerable}
    lootTableId: grave-goods
  - id: ash-ghoul
    name: Ash Ghoul
    type: enemy
    zoneId: crypt-chamber
    description: They burned this one to keep it down. It still wears a novice's cord, and a ring on one black finger.
    tags: [enemy, undead, "role:brute"]
    faction: chapel-undead
    aiProfile: aggressive
    baseStats: {vigor: 5, instinct: 3, will: 1}
    baseResources: {hp: 20, stamina: 4}
    inventory: [sigil-ring]
  - id: crypt-warden
    name: Crypt Warden
    type: enemy
    zoneId: crypt-chamber
    description:
      - He is very tall, and the rope has worn his hands to the bone. Holy fire is nothing to him; he was a holy man.
      - {text: "Since he heard his name, he keeps glancing at the empty niches.", condition: {has-flag: name-spoken}}
    tags: [enemy, undead, "role:boss"]
    faction: chapel-undead
    aiProfile: territorial
    baseStats: {vigor: 9, instinct: 6, will: 5}
    baseResources: {hp: 90, stamina: 12}
    resistances: {holy: immune}
    phases:
      - hpThreshold: 0.5
        narrativeKey: enraged
        text: The Warden lets go of the rope, for the first time in nine nights, and comes at you with both hands.
        addTags: [enraged]
        effects: [{grant-ability: toll}]
      - hpThreshold: 0.25
        narrativeKey: desperate
        text: The Warden's knees crack. He is trying to get back to the rope.
        addTags: [desperate]
        removeTags: [enraged]
        effects: [{apply-status: {statusId: unsteady, duration: 99}}]

encounterAnchors:
  - id: chapel-patrol
    zoneId: chapel-nave
    encounterType: patrol
    enemyIds: [crypt-stalker]
    probability: 0.5
    cooldownTurns: 25
    condition: {visited: vestry-door}
    description: Something has come over the barricade while you were away.

# Things

items:
  - id: healing-draught
    name: Healing Draught
    description: Tastes of tin and rosemary. Restores 8 hit points.
    value: 12
    useEffects: {heal: 8}
  - id: grave-salt
    name: Grave Salt
    description: A twist of the salt that keeps the porch. Thrown at a foe, it does 5 damage.
    value: 6
    useEffects: {damage: 5}
  - id: rusted-mace
    name: Rusted Mace
    description: Ceremonial, until last week.
    slot: weapon
    value: 14
    statModifiers: {vigor: 1}
    zoneId: chapel-nave
  - id: gravedigger-spade
    name: Gravedigger's Spade
    description: Its edge has been kept bright by clay.
    slot: weapon
    value: 10
    statModifiers: {vigor: 1}
  - id: penitent-mail
    name: Penitent Mail
    description: Made to be worn next to the skin. You wear it over the coat.
    slot: armor
    value: 30
    resourceModifiers: {hp: 5}
  - id: veil-shroud
    name: Veil Shroud
    description: Fine grey linen. It makes you hard to look at.
    slot: armor
    value: 24
    statModifiers: {instinct: 1}
    resourceModifiers: {hp: 3}
  - id: bone-talisman
    name: Bone Talisman
    description: A knuckle on a string, left by someone who wanted something badly.
    slot: trinket
    value: 16
    statModifiers: {will: 1}
  - id: sigil-ring
    name: Sigil Ring
    description: "A novice's ring. Scratched inside it: FOR TAM, FROM HIS BROTHER."
    slot: accessory
    value: 20
    statModifiers: {instinct: 1}
  - id: chapel-lantern
    name: Chapel Lantern
    description: It is still alight, although there is no oil in it. It has a ring on top, to hang by.
    slot: tool
    zoneId: vestry-door
  - id: burial-register
    name: Burial Register
    description: >-
      The last entry is begun and not finished: "Osric Vane, sexton, forty years at the rope." No one was left to ring
      for him. You could read it aloud, if you had him before you.
    useCondition: [{in-zone: crypt-chamber}, {not: {defeated: crypt-warden}}, {not: {has-flag: name-spoken}}]
    useTarget: foe
    consumed: false
    useEffects:
      - narrate: >-
          You read it out to the end, as it should have been written: Osric Vane, sexton, buried with all due honour.
      - {set-flag: name-spoken, when: {has-tag: {tag: "role:boss", who: target}}}
      - {apply-status: named, target: target, when: {has-tag: {tag: "role:boss", who: target}}}

itemPlacements:
  - {itemId: gravedigger-spade, zoneId: chapel-entrance, hidden: true}
  - {itemId: bone-talisman, zoneId: chapel-alcove, hidden: true, container: Stone Saint}
  - {itemId: penitent-mail, zoneId: chapel-nave, hidden: true, container: Barricade}
  - {itemId: burial-register, zoneId: vestry-door, hidden: true, container: Vestry Chest}
  - {itemId: veil-shroud, zoneId: vestry-door, hidden: true, container: Vestry Chest}

lootTables:
  - id: grave-goods
    entries:
      - {itemId: grave-salt, weight: 2}
      - {itemId: healing-draught, weight: 1}

marketNodes:
  - {id: pilgrims-pack, zoneId: chapel-entrance, merchantEntityId: pilgrim, stock: [healing-draught, grave-salt]}

# Powers

statuses:
  - id: unsteady
    name: Unsteady Footing
    tags: [debuff]
    duration: {value: 2}
    modifiers: [{stat: instinct, value: -1}]
    ui: {description: Instinct is 1 lower.}
  - id: holy-fire
    name: Holy Fire
    tags: [debuff, holy]
    stacking: refresh
    duration: {value: 2}
    eachRound: {damage: 1}
    ui: {description: Burns for 1 each round.}
  - id: dread
    name: Dread
    tags: [debuff, fear]
    stacking: refresh
    duration: {value: 2}
    modifiers: [{stat: instinct, value: -2}]
    ui: {description: Instinct is 2 lower.}
  - id: named
    name: Remembrance
    duration: {type: permanent}
    modifiers: [{stat: vigor, value: -2}]
    ui: {description: He knows who he was. Vigor is 2 lower.}

abilities:
  - id: holy-smite
    name: Holy Smite
    tags: [divine]
    requirements: {has-tag: divine}
    target: {type: single}
    costs: [{resourceId: stamina, amount: 3}]
    checks: [{stat: will, difficulty: 5}]
    cooldown: 3
    effects:
      - damage: {amount: 6, damageType: holy}
      - apply-status: holy-fire
    ui: {text: "White fire: 6 holy damage, and it goes on burning.", soundCue: ability.damage}
  - id: divine-light
    name: Divine Light
    tags: [divine, heal]
    requirements: {has-tag: divine}
    target: {type: single, affiliation: ally, includeSelf: true}
    costs: [{resourceId: stamina, amount: 2}]
    checks: [{stat: will, difficulty: 4, onFail: abort}]
    cooldown: 3
    effects: {heal: 6}
    ui: {text: Restores 6 hit points to you or a friend., soundCue: ability.heal}
  - id: purify
    name: Purify
    tags: [divine, support]
    requirements: {has-tag: divine}
    target: {type: self}
    costs: [{resourceId: stamina, amount: 2}]
    cooldown: 3
    effects: {remove-status-by-tag: debuff}
    ui: {text: Lifts whatever ails you., soundCue: ability.heal}
  - id: mend
    name: Mend
    tags: [heal]
    target: {type: single, affiliation: ally, includeSelf: true}
    costs: [{resourceId: stamina, amount: 2}]
    cooldown: 4
    effects: {heal: 4}
    ui: {text: A bandage and a prayer. Restores 4 hit points., soundCue: ability.heal}
  - id: toll
    name: The Toll
    target: {type: all-enemies}
    costs: [{resourceId: stamina, amount: 4}]
    cooldown: 4
    effects:
      - damage: 3
      - apply-status: dread
    ui: {text: "One stroke of the bell, felt in the teeth.", soundCue: boss.phase}

# Talk

dialogues:
  - id: pilgrim-talk
    speakers: pilgrim
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "Short straw, is it? They sent a bigger one on Tuesday.", condition: {not: {has-flag: pilgrim-warned}}}
          - {text: "Still warm, I see. Good.", condition: {has-flag: pilgrim-warned}}
        choices:
          - {id: ask-what, text: "What is down there?", nextNodeId: warn-crypt}
          - {id: ask-relic, text: "What did you come all this way for?", nextNodeId: relic-info}
          - {id: leave, text: I should get on., nextNodeId: dismiss}
      warn-crypt:
        text: >-
          Nine strokes and a rest, nine strokes and a rest. That is no monster's ringing, that is a professional.
          He has something burnt with him. Do not go down alone, and when it goes badly, come back here and sleep.
        choices:
          - id: accept
            text: Anything in that pack that would help?
            condition: {not: {has-flag: pilgrim-warned}}
            nextNodeId: end-gift
          - {id: thanks, text: I will remember that., nextNodeId: end-info}
      relic-info:
        text: >-
          To see the saint's lamp, that never goes out. And some fool has carried it off to the vestry to look for the
          noise. Put it back in her hand and she will be grateful. She is known for it.
        choices:
          - {id: ask-what, text: "And what is making the noise?", nextNodeId: warn-crypt}
          - {id: thanks, text: I will look for it., nextNodeId: end-info}
      end-gift:
        text: The first one is free. The rest are twelve coins, because I expect you will need them.
        effects: [{set-flag: pilgrim-warned}, {grant-item: healing-draught}]
      end-info: {text: Mind the salt on your way in.}
      dismiss: {text: So said Tuesday.}

  - id: sister-maren-talk
    speakers: sister-maren
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - text: >-
              The dead do not get up for nothing. There has been an irregularity, and it will be in the paperwork.
            condition: {not: {has-item: burial-register}}
          - {text: "That is my register. Show me the last page.", condition: {has-item: burial-register}}
        choices:
          - {id: ask-records, text: "What paperwork?", condition: {not: {has-item: burial-register}}, nextNodeId: records}
          - {id: show-register, text: Here. It stops halfway., condition: {has-item: burial-register}, nextNodeId: verdict}
          - {id: ask-along, text: Come with me., condition: {not: {party-member: sister-maren}}, nextNodeId: along}
          - {id: leave, text: "Later, Sister."}
      records:
        text: >-
          The burial register. It is in the vestry chest, under the copes, and there is a thing on all fours between me
          and it. Bring it out and I will tell you who is ringing.
        effects: {start-quest: the-last-entry}
        choices:
          - {id: ask-along, text: Come and get it with me., condition: {not: {party-member: sister-maren}}, nextNodeId: along}
          - {id: leave, text: I will keep an eye out.}
      verdict:
        text: >-
          Osric. Oh, we are fools. He rang for every one of them, and when the fever took him there was nobody left who
          knew how. He is holding his own funeral. Read him the entry, to his face. It will take the heart out of him.
        effects: {set-flag: register-explained}
      along:
        text: I have never hit anyone. But I have wanted to, and I am told that is most of it.
        effects: recruit

  - id: brother-aldric-talk
    speakers: brother-aldric
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "If you have come to burn them, we tried that.", condition: {not: {has-flag: aldric-told}}}
          - {text: I keep thinking that I hear his step., condition: [{has-flag: aldric-told}, {not: {defeated: ash-ghoul}}]}
          - {text: "So it is done. I thought that I would feel it more.", condition: [{has-flag: aldric-told}, {defeated: ash-ghoul}]}
        choices:
          - {id: ask-order, text: "Who did you burn?", condition: {not: {has-flag: aldric-told}}, nextNodeId: order-info}
          - id: ask-along
            text: Come down with me.
            condition: [{has-flag: aldric-told}, {not: {party-member: brother-aldric}}]
            nextNodeId: along
          - {id: give-ring, text: He was wearing this., condition: {has-item: sigil-ring}, nextNodeId: ring}
          - {id: leave-greeting, text: Keep your watch., nextNodeId: farewell}
      order-info:
        text: >-
          Tam. My mother's youngest. He got up on the third night and I lit the pyre myself, and he walked out of it
          and down those stairs. I have not been able to follow him.
        effects: [{set-flag: aldric-told}, {start-quest: ashes-below}]
        choices:
          - {id: promise, text: Then we will go together., nextNodeId: along}
          - {id: scold, text: "You left him down there like that?", nextNodeId: stung}
      along:
        text: Yes. All right. I can bind a wound, and I can stand in front of things.
        effects: recruit
      stung:
        text: I did. You need not tell me. Ask me again when I can look at you.
        effects: {reputation-adjust: {factionId: chapel-order, delta: -15}}
      ring:
        text: I scratched that with a nail. No, keep it, and take these. Let it do one good thing.
        effects:
          - {grant-item: {itemId: healing-draught, count: 2}, when: {not: {has-flag: ring-shown}}}
          - {reputation-adjust: {factionId: chapel-order, delta: 20}, when: {not: {has-flag: ring-shown}}}
          - set-flag: ring-shown
      farewell: {text: It is all that I am good for.}

# Story

quests:
  - id: the-wardens-rest
    name: The Bell
    triggers: [{event: hero.joined, effect: offer}]
    stages:
      - id: find-the-ringer
        name: Find the ringer
        description: Find who is ringing it. The rope goes down through the floor, and there are stairs beyond the vestry.
        when: {visited: crypt-chamber}
        nextStage: face-the-warden
      - id: face-the-warden
        name: Stop the Warden
        description: Stop the Warden, who will not stop by himself. If it goes badly, fall back to the porch and rest.
        when: {defeated: crypt-warden}
    rewards: {xp: 30}
  - id: ashes-below
    name: Ashes Below
    stages:
      - id: lay-the-dead-to-rest
        name: Lay Tam to rest
        description: Lay Aldric's brother Tam to rest. He walked out of his pyre and down to the crypt.
        when: {defeated: ash-ghoul}
        nextStage: bring-back-the-ring
      - id: bring-back-the-ring
        name: Show Aldric the ring
        description: Take the ring from Tam's body, and show it to Brother Aldric.
        when: {has-flag: ring-shown}
    rewards: {xp: 20}
  - id: the-last-entry
    name: The Last Entry
    stages:
      - id: find-the-register
        name: Find the burial register
        description: Fetch the burial register from the chest in the vestry passage.
        when: {has-item: burial-register}
        nextStage: show-maren
      - id: show-maren
        name: Show Maren the register
        description: Show the burial register to Sister Maren.
        when: {has-flag: register-explained}
    rewards: [{xp: 15}, {grant-item: grave-salt}]
  - id: keep-my-light
    name: Keep My Light
    triggers:
      - {event: item.taken, condition: {payload-equals: {key: itemId, value: chapel-lantern}}, effect: offer}
    stages:
      - id: return-the-lantern
        name: Return the lantern to the saint
        description: Carry the lantern to the saint in the alcove, and look at her empty bracket.
        when: {has-flag: lamp-restored}
    rewards: {xp: 10}

triggers:
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: crypt-chamber}}
    once: true
    effect:
      - play-cue: scene.crypt-reveal
      - narrate: The ringing stops. In the quiet, something very tall turns round.

endings:
  - id: laid-to-rest
    outcome: victory
    when: [{defeated: crypt-warden}, {has-flag: name-spoken}]
    text:
      - >-
        Osric Vane lies down in the last niche and folds what is left of his hands. You take hold of the rope. Nine
        strokes and a rest: you ring it badly, and all over the hill the graves stay shut.
      - {text: Sister Maren finishes the entry and blots it., condition: {party-member: sister-maren}}
      - {text: Aldric carries his brother up into the rain., condition: [{party-member: brother-aldric}, {defeated: ash-ghoul}]}
  - id: silenced
    outcome: victory
    when: {defeated: crypt-warden}
    text: >-
      The Warden comes apart like a dropped bundle of sticks, and the rope hangs still. The village will sleep tonight.
      You never learn who he was, and some nights, far from here, you catch yourself counting to nine.
  - id: tenth-night
    outcome: defeat
    when: all-heroes-down
    text: On the tenth night the bell rings for you, and it is beautifully done. In the village they cut more straws.

# Heroes

progressionTrees:
  - id: combat-mastery
    name: Combat Mastery
    currency: xp
    nodes:
      - {id: toughened, name: Toughened, description: 5 more hit points., cost: 10, effects: {resource-boost: {resource: hp, amount: 5}}}
      - {id: keen-eye, name: Keen Eye, description: 1 more instinct., cost: 15, effects: {stat-boost: {stat: instinct, amount: 1}}}
      - id: battle-fury
        name: Battle Fury
        description: 2 more vigor.
        cost: 25
        requires: [toughened]
        effects: {stat-boost: {stat: vigor, amount: 2}}

buildCatalog:
  statBudget: 2
  maxTraits: 2
  requiredFlaws: 1
  archetypes:
    - id: penitent-knight
      name: Penitent Knight
      description: Strong, and sorry about it.
      statPriorities: {vigor: 5, instinct: 3, will: 2}
      startingTags: [divine]
      progressionTreeId: combat-mastery
    - id: gravewalker
      name: Gravewalker
      description: Quick, quiet and used to the company.
      statPriorities: {vigor: 2, instinct: 5, will: 2}
      startingTags: [divine]
      startingInventory: [grave-salt]
      progressionTreeId: combat-mastery
    - id: chapel-seer
      name: Chapel Seer
      description: Prayers work for you. Little else does.
      statPriorities: {vigor: 2, instinct: 3, will: 5}
      startingTags: [divine]
      progressionTreeId: combat-mastery
  backgrounds:
    - id: oath-breaker
      name: Oath-Breaker
      description: You left an order like this one, by the window.
      statModifiers: {vigor: 1, will: -1}
      factionModifiers: {chapel-order: -10}
    - id: temple-orphan
      name: Temple Orphan
      description: You know which cupboard the candles are in.
      statModifiers: {will: 1, vigor: -1}
      factionModifiers: {chapel-order: 15}
    - {id: gravedigger, name: Gravedigger, description: You put some of these people in., statModifiers: {instinct: 1}}
  traits:
    - {id: iron-frame, name: Iron Frame, description: 1 more vigor., category: perk, effects: {type: stat-modifier, stat: vigor, amount: 1}}
    - {id: second-sight, name: Second Sight, description: 1 more instinct., category: perk, effects: {type: stat-modifier, stat: instinct, amount: 1}}
    - {id: glass-faith, name: Glass Faith, description: 1 less hit point., category: flaw, effects: {type: resource-modifier, resource: hp, amount: -1}}
    - id: cursed-blood
      name: Cursed Blood
      description: 1 less will.
      category: flaw
      incompatibleWith: [second-sight]
      effects: {type: stat-modifier, stat: will, amount: -1}
  disciplines:
    - id: occultist
      name: Occultist
      description: 1 more will, and 2 less stamina.
      passive: {type: stat-modifier, stat: will, amount: 1}
      drawback: {type: resource-modifier, resource: stamina, amount: -2}
    - id: smuggler
      name: Smuggler
      description: 1 more instinct, but the Order has heard of you.
      passive: {type: stat-modifier, stat: instinct, amount: 1}
      drawback: {type: faction-modifier, faction: chapel-order, amount: -15}
