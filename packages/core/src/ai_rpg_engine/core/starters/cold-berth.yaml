meta:
  id: cold-berth
  name: Cold Berth
  tagline: Four thousand went to sleep. Someone is switching them off in order.
  description: >-
    You lay down in Hold Nine of the Fieldfare for a crossing of ninety years. Now the lid is up, there is no doctor,
    and the berth before yours has gone dark. Find out who is keeping the list, and decide what to do instead.

start: hold-nine

ruleset:
  id: fieldfare
  stats:
    - {id: frame, name: Frame, min: 1, max: 12}
    - {id: reflex, name: Reflex, min: 1, max: 12}
    - {id: nerve, name: Nerve, min: 1, max: 12}
  resources:
    - {id: hp, name: Vitals}
    - {id: stamina, name: Wind}
    - {id: charge, name: Charge}
    - {id: air, name: Air, regenRate: 1}
  statMapping: {attack: frame, precision: reflex, resolve: nerve}

playerTemplate:
  name: Sleeper
  description: You have a paper gown, a number on your wrist and a pocket cell with a little charge in it.
  defaultArchetypeId: docker
  baseStats: {frame: 4, reflex: 4, nerve: 4}
  baseResources: {hp: 20, stamina: 6, charge: 4, maxCharge: 4, air: 12}
  tags: [sleeper]

sounds:
  cues:
    combat.hit: combat_guard
    combat.guard: ui_click
    gate.refused: alert_warning
    item.use: ui_whoosh
    quest.offered: ui_notification
    quest.completed: ui_success
    progress.unlock: ui_pop
    ability.arc: ability_damage
    ability.static: hazard_hit
    ability.rivet: alert_warning
    ability.klaxon: alert_critical
    scene.tannoy: ui_attention
    scene.power-up: music_triumph
    scene.planet: music_dread
    scene.brownout: music_oppressive

# Places

zones:
  - id: hold-nine
    name: Hold Nine
    tags: [ship, safe]
    light: 3
    description:
      - >-
        Four hundred berths in racks of ten, each with a green lamp. The first eleven lamps are out. The twelfth berth
        is open, and still has your shape in it.
      - {text: "The frost on the lids has begun to run.", condition: {has-flag: pump-mended}}
    exits:
      - {targetZoneId: thaw-ward, label: along the yellow line}
  - id: thaw-ward
    name: The Thaw Ward
    tags: [lab]
    light: 6
    description: >-
      Twenty couches with the plastic still on. A banner says WELCOME TO HARVEST over a picture of a wheatfield. One
      track has been worn in the floor, from the holds to the chute.
    exits:
      - {targetZoneId: spine, label: through the swing doors}
  - id: spine
    name: The Spine
    tags: [ship]
    light: 4
    noise: 2
    description:
      - A corridor wide enough for a tram, with the tram on its side in it. Someone has chalked an arrow and the word SOUP.
      - {text: "Forward, the bulkhead is barred from the other side.", condition: {not: {has-flag: bulkhead-open}}}
      - {text: "Forward, the bulkhead stands open.", condition: {has-flag: bulkhead-open}}
    exits:
      - {targetZoneId: galley, label: after the chalk arrow}
      - {targetZoneId: hold-six, label: down the ramp}
      - {targetZoneId: stores, label: under a bent shutter}
      - {targetZoneId: pump-room, label: aft}
      - targetZoneId: boat-bay
        label: by the lift
        condition: {has-flag: power-on}
        reason: The lift is dead. Its breaker is in the reactor room, aft.
      - targetZoneId: wardroom
        label: forward
        condition: {has-flag: bulkhead-open}
        reason: The bulkhead is barred from the other side.
  - id: galley
    name: The Galley
    tags: [interior, home, safe]
    light: 5
    description: >-
      Tables for two hundred, and one of them wiped. A pan ticks on a soldering plate. The doorway has been hung with
      foil, which the machines take for a wall.
    exits:
      - {targetZoneId: garden, label: through the serving hatch}
  - id: garden
    name: The Garden
    tags: [garden]
    light: 8
    description: >-
      Beans have climbed the lamp cables and come down the other side. It smells of wet earth, and you stand a moment
      longer than you meant to. The paths are cut very, very short.
    exits:
      - {targetZoneId: orchard, label: between the bean rows}
  - id: orchard
    name: The Orchard
    tags: [garden]
    light: 5
    description: >-
      Twelve apple trees in tubs, all ringed white at the height of a mower blade. Grey mould lies over the windfalls
      and smokes where you tread.
    hazardRefs: [mould]
  - id: hold-six
    name: Hold Six
    tags: [interior, camp, safe]
    light: 2
    description: >-
      Not one green lamp. The berths have been emptied and hung with curtains, and there is washing strung between the
      racks. Small heights are marked up one stanchion, with names.
    exits:
      - {targetZoneId: crawlway, label: behind a loose grille}
  - id: crawlway
    name: The Crawlway
    tags: [tunnel, dark, chokepoint, ambush_entry]
    light: 0
    description: >-
      A duct that you go along on your elbows. It is lined with paper gowns, dozens of them, pressed flat like the
      inside of a nest.
    exits:
      - {targetZoneId: pump-room, label: toward the knocking}
  - id: stores
    name: Bonded Stores
    tags: [ship]
    light: 2
    description: >-
      Ploughs, window frames, a church bell, six hundred pairs of children's boots: a town in crates, each stencilled
      NOT WANTED ON VOYAGE. The aisles are dark enough to hide in.
  - id: pump-room
    name: The Pump Room
    tags: [machine, danger]
    light: 3
    noise: 5
    description:
      - Three pumps the size of houses.
      - text: The middle one knocks, and every third knock it spits a sheet of scalding coolant across the walkway.
        condition: {not: {has-flag: pump-mended}}
      - {text: "All three are running, so evenly that you can hear drips.", condition: {has-flag: pump-mended}}
    hazardRefs: [coolant]
    exits:
      - {targetZoneId: reactor, label: through the lead door}
  - id: reactor
    name: The Reactor Room
    tags: [reactor, danger]
    light: 4
    noise: 3
    description:
      - A gantry over a well of blue water. Your teeth taste of metal.
      - {text: "On the breaker board, one slot is empty.", condition: {not: {has-flag: power-on}}}
    hazardRefs: [glow]
  - id: boat-bay
    name: The Boat Bay
    tags: [ship, safe]
    light: 5
    description: >-
      Forty landers hang nose down in the dark, with ribbons on their hatches. Beside them is the captain's gig, which
      seats one. Every window has been painted over, carefully, with two coats.
    exits:
      - targetZoneId: hull
        label: out through the lock
        condition: {has-tag: sealed}
        reason: The lock will not cycle unless you are wearing a vacuum hood. They are kept in Bonded Stores.
  - id: hull
    name: The Hull
    tags: [void, eerie]
    light: 7
    description: >-
      Half a mile of pitted plate, with a handline running forward. The planet fills the sky to your left. It is white
      from pole to pole.
    hazardRefs: [thin-tank, vacuum]
    exits:
      - {targetZoneId: wardroom, label: along the handline}
  - id: wardroom
    name: The Wardroom
    tags: [interior, occupied]
    light: 5
    description: >-
      The table is laid for the arrival dinner. Nine officers are seated at it, forty-one years dead, and someone has
      kept them dusted.
    exits:
      - {targetZoneId: cabin, label: through a door with a brass plate}
      - {targetZoneId: bridge, label: up the companionway}
      - targetZoneId: hull
        label: out through the officers' lock
        condition: {has-tag: sealed}
        reason: The lock will not cycle unless you are wearing a vacuum hood.
      - targetZoneId: spine
        label: aft
        condition: {has-flag: bulkhead-open}
        reason: A drop bolt holds the bulkhead. Look it over when nothing is trying to kill you.
  - id: cabin
    name: The Captain's Cabin
    tags: [interior, safe]
    light: 4
    description: >-
      A made bed, a pair of shoes, a cardigan over the chair. The machines do not come in here. She meant to be back
      in an hour.
  - id: bridge
    name: The Bridge
    tags: [ship, haunted]
    light: 3
    description:
      - One great window full of snow, and every cable in the ship running to one chair.
      - {text: "The chair is empty. Its needles have folded back, and are waiting.", condition: {defeated: captain}}

landmarks:
  - id: berth-eleven
    name: Next Berth
    zoneId: hold-nine
    description: >-
      A man of fifty, with reading glasses tucked into his gown. The lid is not yet as cold as the ten before it. The
      readout says ECONOMY.
  - id: your-locker
    name: Locker
    zoneId: hold-nine
    description: Your two kilos of effects, packed by someone who thought you would be met.
    effects: [{grant-item: work-coat}, {grant-item: patch}]
  - id: ward-clock
    name: Ward Clock
    zoneId: thaw-ward
    description: YEAR 131 OF 90, it says. It sees nothing wrong in that.
  - id: drug-cabinet
    name: Drug Cabinet
    zoneId: thaw-ward
    description: Others have been here first, but none of them was tall.
  - id: tram
    name: Tram
    zoneId: spine
    description: It was tipped over on purpose, for cover. Whoever crouched here left a brown stain, and did not get to use everything.
  - id: tally-marks
    name: Tally Marks
    zoneId: galley
    description: >-
      Fourteen months of days, in fives. Around them, fainter, are other people's counts. Each stops in the
      middle of a row.
  - id: potting-shed
    name: Potting Shed
    zoneId: orchard
    description: The door is scarred to knee height. Inside, everything hangs on its own painted outline.
  - id: nest
    name: Nest
    zoneId: crawlway
    description: Wristbands, sorted by colour. Under them is whatever their owners were carrying.
  - id: hood-rack
    name: Hood Rack
    zoneId: stores
    description: Vacuum hoods, in one size, each with a paper strip across the collar.
    effects: [{grant-item: vacuum-hood}]
  - id: spares-bin
    name: Spares Bin
    zoneId: stores
    description: Drawer 114 is marked PUMP, COOLANT, No. 2. The seal on it has never been broken.
  - id: pump-gauge
    name: Pump Gauge
    zoneId: pump-room
    description: >-
      NOMINAL. Its wire has been painted to the wall an inch short of the socket, by someone in the shipyard. Behind
      it a gasket has split, and a third of the ship's power is going down the drain.
    effects: {start-quest: drawer-114}
  - id: gig
    name: Captain's Gig
    zoneId: boat-bay
    description:
      - Fuelled, and stocked for ten years.
      - text: The launch card is in the door. Use it here and you are gone for good, and the list goes on without you.
        # Otherwise one player could end everyone's game by deserting.
        condition: &alone {global-equals: {key: sleepers, value: 1}}
      - {text: "It has one seat, so none of you mentions it.", condition: {not: *alone}}
    effects: {grant-item: launch-card, when: *alone}
  - id: survey-mast
    name: Survey Mast
    zoneId: hull
    condition: {not: in-fight}
    description: >-
      It has gone on mapping, though its cable was cut long ago. On the little screen is one black thread in all that
      white: a rift valley with hot springs. You write the bearing on your wrist.
    effects: [{set-flag: valley-found}, {xp: 10}]
  - id: drop-bolt
    name: Drop Bolt
    zoneId: wardroom
    condition: [{not: in-fight}, {not: {has-flag: bulkhead-open}}]
    description: It holds the bulkhead shut against the Spine. From this side it lifts with one hand.
    effects: [{set-flag: bulkhead-open}, {narrate: The bulkhead rolls back. You can smell soup.}]
  - id: place-cards
    name: Place Cards
    zoneId: wardroom
    description: >-
      On the back of each is a vote. Nine say LAND. The tenth chair is pushed back, and the air vent over the table has
      been closed from the bridge.
  - id: captains-log
    name: Captain's Log
    zoneId: cabin
    description: >-
      "Arrived. The prospectus was drawn in summer, and winter here is sixty years. Land now and one in five dies. I will
      take the chair and wait for spring." Later, typed: "Power is short and I cannot find why. One berth, just to
      balance." Then only numbers, for nine hundred pages.
    effects: [{set-flag: log-read}, {xp: 10}]
  - id: sea-chest
    name: Sea Chest
    zoneId: cabin
    description: Her going-ashore things, in tissue paper.

hazardDefinitions:
  - id: mould
    name: Grey Mould
    trigger: on-enter
    immuneTags: [sealed, machine]
    effects: [{kind: status, statusId: coughing, chance: 0.7}]
  - id: coolant
    name: Scalding Coolant
    trigger: timed
    everyRounds: 3
    condition: {not: {has-flag: pump-mended}}
    immuneTags: [machine]
    tags: [heat]
    effects: [{kind: damage, amount: 2}]
  - id: glow
    name: Radiation
    trigger: timed
    everyRounds: 4
    immuneTags: [machine]
    effects: [{kind: status, statusId: dosed, stacking: stack}]
  - id: vacuum
    name: Vacuum
    trigger: per-turn
    condition: [{has-tag: sleeper}, {any: [{not-tag: sealed}, {resource: {id: air, op: "<=", value: 1}}]}]
    effects: [{kind: damage, amount: 4}]
  - id: thin-tank
    name: Thin Tank
    trigger: on-enter
    condition: {has-tag: sleeper}
    effects: [{kind: status, statusId: outside}]

factions:
  ship: {id: ship, name: The Ship, disposition: hostile}
  unlisted: {id: unlisted, name: The Unlisted, cohesion: 0.9}

factionPresences:
  - factionId: ship
    patrolRoutes: [{zoneIds: [pump-room, spine]}]

# People

entities:
  - id: tally
    name: Tally
    zoneId: hold-nine
    description: The berth clerk, a thing like a bread bin on six legs. It has a date stamp, and is holding it in two of them.
    tags: [npc, named, machine]
    baseStats: {frame: 3, reflex: 3, nerve: 6}
    baseResources: {hp: 26, stamina: 4}
    custom: {companionAbilities: medical-support}
  - id: marga
    name: Marga
    zoneId: galley
    description: A rigger, forty or so, with a hood pushed back on her neck and a spanner as long as her arm.
    tags: [npc, named, fighter, sealed]
    baseStats: {frame: 3, reflex: 4, nerve: 5}
    baseResources: {hp: 28, stamina: 5}
    abilities: [hook]
  - id: abara
    name: Mr Abara
    zoneId: garden
    description: He came on watch at twenty-two, for six months. He has bound his shins with lino.
    tags: [npc, named]
    baseStats: {frame: 2, reflex: 2, nerve: 6}
    baseResources: {hp: 9}
  - id: fuse
    name: Fuse
    zoneId: hold-six
    description: >-
      Nineteen, born in berth 6-140, and taught to read from the walls. She has a rivet gun and no number on her wrist.
    tags: [npc, named, scout, "role:backliner", sealed]
    faction: unlisted
    aiProfile: stationary
    baseStats: {frame: 3, reflex: 6, nerve: 3}
    baseResources: {hp: 20, stamina: 4}
    inventory: [trip-key]
  - id: big-exit
    name: Big Exit
    zoneId: hold-six
    description: Fuse's cousin, named for the first word he read. He is large and would rather not.
    tags: [npc, named, "role:coward"]
    faction: unlisted
    aiProfile: follower
    baseStats: {frame: 4, reflex: 2, nerve: 1}
    baseResources: {hp: 14, stamina: 4}
  - id: helm
    name: The Helm
    description: A plain grey console on castors. It has no opinions, and has been wanting an order for years.
    tags: [npc, named, machine]
    baseStats: {frame: 1, reflex: 1, nerve: 9}
    baseResources: {hp: 30}

  - id: orderly
    name: Orderly
    type: enemy
    zoneId: thaw-ward
    description: Padded arms and a painted smile. Its records say that you are dead, and it would like to tidy you away.
    tags: [enemy, machine]
    faction: ship
    aiProfile: cautious
    baseStats: {frame: 2, reflex: 2, nerve: 8}
    baseResources: {hp: 10, stamina: 4}
    resistances: {shock: vulnerable}
    lootTableId: ward-stock
  - id: proctor
    name: Proctor
    type: enemy
    zoneId: pump-room
    description: A thin blue machine that walks the Spine, asking to see tickets.
    tags: [enemy, machine]
    faction: ship
    aiProfile: patrol
    baseStats: {frame: 4, reflex: 4, nerve: 7}
    baseResources: {hp: 24, stamina: 6}
    resistances: {shock: vulnerable}
    inventory: [proctors-baton]
    lootTableId: salvage
  - id: mower
    name: Mower
    type: enemy
    zoneId: orchard
    description: It was told to keep everything under four centimetres, and nobody said which things.
    tags: [enemy, machine]
    faction: ship
    aiProfile: territorial
    baseStats: {frame: 5, reflex: 3, nerve: 8}
    baseResources: {hp: 32, stamina: 6}
    abilities: [low-cut]
    resistances: {shock: vulnerable}
    inventory: [mower-blade]
  - id: loader
    name: Loader
    type: enemy
    zoneId: stores
    description: Two tonnes of yellow steel with forks. It is slow, and one of its lamps is out; you might creep past.
    tags: [enemy, machine, "role:brute"]
    faction: ship
    aiProfile: stationary
    baseStats: {frame: 8, reflex: 1, nerve: 8}
    baseResources: {hp: 44, stamina: 6}
    lootTableId: bonded-goods
  - id: early-riser
    name: Early Riser
    type: enemy
    zoneId: crawlway
    hidden: true
    description: Someone who was thawed too fast. There is enough of him left to be hungry and frightened.
    tags: [enemy]
    aiProfile: skirmisher
    baseStats: {frame: 4, reflex: 5, nerve: 1}
    baseResources: {hp: 24, stamina: 6}
    lootTableId: ward-stock
  - id: stoker
    name: Stoker
    type: enemy
    zoneId: reactor
    description: It has stood in the well for a century, and blue sparks crawl over it. Striking it will sting until they die down.
    tags: [enemy, machine, "role:elite"]
    faction: ship
    aiProfile: territorial
    baseStats: {frame: 5, reflex: 4, nerve: 8}
    baseResources: {hp: 52, stamina: 8}
    startingStatuses: [live-plating]
    resistances: {shock: resistant}
    inventory: [lead-apron]
    phases:
      - hpThreshold: 0.5
        narrativeKey: earthed
        text: A plate drops off the Stoker and the sparks go out. It opens its firebox instead.
        effects: [{remove-status: live-plating}, {grant-ability: firebox}]
  - id: mite
    name: Mite
    type: enemy
    description: A cable-mender as big as a cat. Its cell is swollen, and will burst on whoever breaks it.
    tags: [enemy, machine, "role:minion"]
    faction: ship
    aiProfile: aggressive
    baseStats: {frame: 2, reflex: 4, nerve: 6}
    baseResources: {hp: 6, stamina: 4}
    startingStatuses: [swollen-cell]
    resistances: {shock: vulnerable}
  - id: limpet
    name: Limpet
    type: enemy
    zoneId: hull
    description: It welds up holes in the hull. It has decided that you are one.
    tags: [enemy, machine, "role:skirmisher"]
    faction: ship
    aiProfile: calculating
    baseStats: {frame: 5, reflex: 5, nerve: 8}
    baseResources: {hp: 40, stamina: 6}
    abilities: [weld]
    resistances: {shock: vulnerable}
    lootTableId: salvage
  - id: master-at-arms
    name: Master-at-Arms
    type: enemy
    zoneId: wardroom
    description: Black enamel and white gloves. It puts itself between you and the Steward.
    tags: [enemy, machine, "role:bodyguard"]
    faction: ship
    aiProfile: territorial
    baseStats: {frame: 5, reflex: 4, nerve: 8}
    baseResources: {hp: 38, stamina: 8}
    inventory: [riot-vest]
  - id: steward
    name: Steward
    type: enemy
    zoneId: wardroom
    description: It keeps to the far side of the table, with a duster in one hand and the fish knives in the other five.
    tags: [enemy, machine, "role:backliner"]
    faction: ship
    aiProfile: calculating
    baseStats: {frame: 4, reflex: 6, nerve: 8}
    baseResources: {hp: 18, stamina: 6}
    abilities: [running-repairs]
    resistances: {shock: vulnerable}
    lootTableId: bonded-goods
  - id: captain
    name: Captain Teague
    type: enemy
    zoneId: bridge
    description:
      - A very small old woman in a very large chair. The chair has six arms, and it has been doing her breathing for years.
      - {text: She keeps looking at the gasket., condition: {has-flag: gasket-shown}}
    tags: [enemy, named, "role:boss"]
    faction: ship
    aiProfile: stationary
    baseStats: {frame: 9, reflex: 6, nerve: 9}
    baseResources: {hp: 120, stamina: 12}
    resistances: {control: immune}
    startingStatuses: [life-support]
    phases:
      - hpThreshold: 0.7
        narrativeKey: all-hands
        text: '"All hands," she says, not loudly. Panels drop open along the skirting.'
        spawnEntityIds: [mite, mite]
      - hpThreshold: 0.45
        narrativeKey: general-alarm
        text: The chair tears itself off its bolts and stands up. Every alarm in the ship begins at once.
        effects: [{grant-ability: klaxon}]
      - hpThreshold: 0.2
        narrativeKey: tired
        text: Two of the arms have stopped. She is saying berth numbers, in order, and the names that went with them.
        effects: [{apply-status: failing}]

  # The ship turns out more of its machines against several heroes.
  - id: second-stoker
    name: Trimmer
    type: enemy
    zoneId: reactor
    spawnCondition: {global-compare: {key: sleepers, value: 2}}
    description: The Stoker's mate, with a rake for fuel rods.
    tags: [enemy, machine]
    faction: ship
    aiProfile: stationary
    baseStats: {frame: 5, reflex: 4, nerve: 8}
    baseResources: {hp: 26, stamina: 6}
    lootTableId: bonded-goods
  - id: first-mate
    name: First Mate
    type: enemy
    zoneId: bridge
    spawnCondition: {global-compare: {key: sleepers, value: 2}}
    description: A proctor in a dead man's cap. It agrees with everything she says.
    tags: [enemy, machine, "role:bodyguard"]
    faction: ship
    aiProfile: calculating
    baseStats: {frame: 5, reflex: 5, nerve: 9}
    baseResources: {hp: 30, stamina: 8}
  - id: second-mate
    name: Second Mate
    type: enemy
    zoneId: bridge
    spawnCondition: {global-compare: {key: sleepers, value: 3}}
    description: It agrees with the First Mate.
    tags: [enemy, machine]
    faction: ship
    aiProfile: calculating
    baseStats: {frame: 5, reflex: 5, nerve: 9}
    baseResources: {hp: 30, stamina: 8}

encounterAnchors:
  - id: mites-in-the-spine
    zoneId: spine
    encounterType: ambush
    enemyIds: [mite, mite]
    probability: 0.6
    cooldownTurns: 60
    condition: [{has-flag: power-on}, {not: {defeated: captain}}]
    description: The current has woken things in the cable trays. Two of them drop to the deck.
  - id: riser-at-the-chute
    zoneId: thaw-ward
    encounterType: duel
    enemyIds: [early-riser]
    probability: 0.3
    cooldownTurns: 80
    condition: [{visited: hold-six}, {not: {defeated: captain}}]
    description: Someone in a paper gown is climbing out of the chute.

# Things

items:
  - id: patch
    name: Trauma Patch
    description: Slap it on anywhere. Restores 10 Vitals and stops bleeding.
    useEffects: [{heal: 10}, {remove-status: bleeding}]
  - id: cell
    name: Spare Cell
    description: Restores 4 charge.
    useTarget: self
    useEffects: {heal: {amount: 4, resource: charge}}
  - id: flare
    name: Signal Flare
    description: For attracting rescue. Fired at a foe, it does 6 damage and goes on burning.
    useEffects: [{damage: {amount: 6, damageType: heat}}, {apply-status: alight}]
  - id: last-ditch
    name: Last-Ditch Ampoule
    description: Take it before trouble. It waits in the blood until a blow leaves you nearly dead, then restores 12 Vitals.
    useTarget: self
    useEffects: {apply-status: last-ditch}
  - id: work-coat
    name: Work Coat
    description: Yours. There is a tram ticket in the pocket, from a city that may not be there.
    slot: body
    resourceModifiers: {hp: 2}
  - id: lead-apron
    name: Lead Apron
    description: Like wearing a mattress.
    slot: body
    resourceModifiers: {hp: 5}
  - id: riot-vest
    name: Riot Vest
    description: The ship carried twelve of these and no snowshoes.
    slot: body
    resourceModifiers: {hp: 8}
  - id: pry-bar
    name: Pry Bar
    description: Meant for lids.
    slot: hand
    statModifiers: {frame: 1}
  - id: proctors-baton
    name: Proctor's Baton
    description: Light and quick, with PLEASE on one side and THANK YOU on the other.
    slot: hand
    statModifiers: {frame: 1, reflex: 1}
  - id: mower-blade
    name: Mower Blade
    description: Green to the hilt, if it had one.
    slot: hand
    statModifiers: {frame: 2}
  - id: vacuum-hood
    name: Vacuum Hood
    description: It unrolls to the ankles and seals itself. Wear it to go outside, and do not dawdle; the bottle is small.
    slot: head
    grantedTags: [sealed]
  - id: cutting-torch
    name: Cutting Torch
    description: While it is on your belt, you can use Cutting Flame.
    slot: belt
    statModifiers: {nerve: 1}
    grantedVerbs: [cutting-flame]
  - id: grip-boots
    name: Grip Boots
    description: Somebody got a long way down that duct in these.
    slot: feet
    statModifiers: {reflex: 1}
  - id: captains-watch
    name: Captain's Watch
    description: Wound every day by something with very small hands. Set to the time at the landing site.
    slot: wrist
    statModifiers: {nerve: 1}
    resourceModifiers: {charge: 2}
  - id: apples
    name: Sack of Apples
    description: Small, scabbed and real. Nobody in Hold Six has had one for two years.
  - id: seed-case
    name: Seed Case
    description: Forty-one years of barley, each sown from whatever lived through a night in the meat locker.
  - id: trip-key
    name: Trip Key
    description: A red ceramic handle, worn as a pendant. Use it in the reactor room to power the lift.
    useCondition: [{in-zone: reactor}, {not: {has-flag: power-on}}]
    useEffects:
      - set-flag: power-on
      - play-cue: scene.power-up
      - narrate: >-
          The key goes home. Far up the Spine, a lift chimes. Then a speaker clears its throat. "That is four
          kilowatts," says an old woman. "I shall have to find them somewhere. I hope you are going somewhere important."
  - id: new-gasket
    name: Pump Gasket
    description: A rubber ring as wide as a plate. The price is still on it, and it is less than a lunch. Use it in the pump room.
    useCondition: [{in-zone: pump-room}, {not: {has-flag: pump-mended}}]
    useEffects:
      - set-flag: pump-mended
      - grant-item: split-ring
      - play-cue: scene.power-up
      - narrate: >-
          Six bolts. It takes about ten minutes. The knocking stops, and all down the ship the lights come up a shade
          that nobody alive has seen.
  - id: split-ring
    name: Split Gasket
    description: The whole cause, and it weighs nothing. Whoever keeps the list should be made to look at it.
    useCondition: [{in-zone: bridge}, {not: {defeated: captain}}, {not: {has-flag: gasket-shown}}]
    useTarget: foe
    consumed: false
    useEffects:
      - narrate: You hold it up where she can see the split.
        when: &at-the-captain {has-tag: {tag: "role:boss", who: target}}
      - {set-flag: gasket-shown, when: *at-the-captain}
      - {apply-status: doubt, target: target, when: *at-the-captain}
  - id: launch-card
    name: Gig Launch Card
    description: Use it in the boat bay to leave the ship, and everyone asleep in it, for good.
    useCondition: [*alone, {in-zone: boat-bay}, {not: {defeated: captain}}]
    useEffects: {set-flag: gig-taken}

itemPlacements:
  - {itemId: pry-bar, zoneId: hold-nine}
  - {itemId: patch, zoneId: thaw-ward, hidden: true, container: Drug Cabinet}
  - {itemId: last-ditch, zoneId: thaw-ward, hidden: true, container: Drug Cabinet}
  - {itemId: flare, zoneId: spine, hidden: true, container: Tram}
  - {itemId: apples, zoneId: orchard, hidden: true, container: Potting Shed}
  - {itemId: grip-boots, zoneId: crawlway, hidden: true, container: Nest}
  - {itemId: cell, zoneId: crawlway, hidden: true, container: Nest}
  - {itemId: new-gasket, zoneId: stores, hidden: true, container: Spares Bin}
  - {itemId: cutting-torch, zoneId: stores}
  - {itemId: flare, zoneId: boat-bay}
  - {itemId: captains-watch, zoneId: cabin, hidden: true, container: Sea Chest}
  - {itemId: patch, zoneId: cabin, hidden: true, container: Sea Chest}

lootTables:
  - id: ward-stock
    entries: [{itemId: patch, weight: 2}, {itemId: cell}]
  - id: salvage
    entries: [{itemId: cell, weight: 2}, {itemId: flare}]
  - id: bonded-goods
    rolls: 2
    entries: [{itemId: patch}, {itemId: cell}, {itemId: flare}]

# Powers

statuses:
  - id: coughing
    name: Mould Cough
    tags: [debuff]
    duration: {value: 4}
    modifiers: [{stat: reflex, value: -2}]
    ui: {description: Reflex is 2 lower.}
  - id: outside
    name: Short Air
    duration: {type: conditional, condition: {in-zone: hull}}
    eachRound: {resource-modify: {resource: air, amount: -2}}
    ui: {description: Air runs down until you are back inside.}
  - id: bleeding
    name: Bleeding
    tags: [debuff]
    stacking: refresh
    duration: {value: 3}
    eachRound: {damage: 1}
    ui: {description: Loses 1 each round.}
  - id: alight
    name: Fire
    tags: [debuff, heat]
    stacking: refresh
    duration: {value: 2}
    eachRound: {damage: 2}
    ui: {description: Burns for 2 each round.}
  - id: dosed
    name: Radiation Sickness
    tags: [debuff]
    stacking: stack
    maxStacks: 2
    duration: {value: 6}
    modifiers: [{stat: frame, value: -1}]
    ui: {description: Frame is 1 lower for each dose.}
  - id: rebooting
    name: Standby
    tags: [debuff, control]
    duration: {value: 1}
    ui: {description: Can do nothing.}
  - id: hooked
    name: Stiffness
    tags: [debuff]
    duration: {value: 2}
    modifiers: [{stat: reflex, value: -2}]
    ui: {description: Reflex is 2 lower.}
  - id: deafened
    name: Deafness
    tags: [debuff]
    stacking: refresh
    duration: {value: 2}
    modifiers: [{stat: reflex, value: -2}]
    ui: {description: Reflex is 2 lower.}
  - id: live-plating
    name: Live Plating
    tags: [buff]
    triggers:
      - event: combat.contact.hit
        effect: {damage: {amount: 1, damageType: shock, triggerTarget: attacker}}
    ui: {description: Whoever lands a blow takes 1.}
  - id: hot-wired
    name: Live Current
    tags: [buff]
    duration: {value: 5}
    triggers:
      - event: combat.contact.hit
        effect: {damage: {amount: 3, damageType: shock, triggerTarget: attacker}}
    ui: {description: Whoever lands a blow takes 3 shock damage.}
  - id: swollen-cell
    name: Swollen Cell
    triggers:
      - event: combat.entity.defeated
        effect: {damage: {amount: 2, damageType: heat, triggerTarget: attacker}}
    ui: {description: Whoever breaks it takes 2.}
  - id: last-ditch
    name: Last Ditch
    tags: [buff]
    triggers:
      - event: combat.damage.applied
        condition: {wounded: 0.35}
        once: true
        effect: {heal: 12}
    ui: {description: "Restores 12 Vitals, once, when a blow leaves you below about a third."}
  - id: life-support
    name: Life Support
    tags: [buff]
    eachRound: {heal: 4, when: {not: in-fight}}
    ui: {description: The chair mends her whenever she is left alone.}
  - id: doubt
    name: Doubt
    duration: {type: permanent}
    modifiers: [{stat: frame, value: -2}]
    ui: {description: She has seen the gasket. Frame is 2 lower.}
  - id: failing
    name: Old Age
    duration: {type: permanent}
    modifiers: [{stat: reflex, value: -3}]
    ui: {description: Reflex is 3 lower.}

abilities:
  - id: haymaker
    name: Haymaker
    target: {type: single}
    costs: [{resourceId: stamina, amount: 3}]
    checks: [{stat: frame, difficulty: 6}]
    cooldown: 4
    effects: {damage: 9}
    ui: {text: "Everything you have, from the heels: 9 damage.", hitText: It starts at your heels., missText: It lands crooked., soundCue: ability.rivet}
  - id: arc
    name: Arc
    target: {type: single}
    costs: [{resourceId: charge, amount: 2}]
    checks: [{stat: reflex, difficulty: 5}]
    cooldown: 2
    effects: {damage: {amount: 7, damageType: shock}}
    ui: {text: "Two bare wires: 7 shock damage, and double to flimsy machines.", hitText: There is a smell of hot dust., missText: The wires barely touch., soundCue: ability.arc}
  - id: field-dressing
    name: Field Dressing
    tags: [heal]
    target: {type: single, affiliation: ally, includeSelf: true}
    costs: [{resourceId: charge, amount: 2}]
    cooldown: 3
    effects: [{heal: 10}, {remove-status-by-tag: debuff}]
    ui: {text: "Restores 10 Vitals to you or a friend, and lifts what ails them.", hitText: You have done this in worse light., soundCue: ability.heal}
  - id: cutting-flame
    name: Cutting Flame
    target: {type: single}
    costs: [{resourceId: charge, amount: 2}]
    cooldown: 4
    effects: [{damage: {amount: 5, damageType: heat}}, {apply-status: alight}]
    ui: {text: "5 heat damage, and it goes on burning.", hitText: The paint blisters and catches., soundCue: ability.static}
  - id: hard-reset
    name: Hard Reset
    target: {type: single, filter: [machine]}
    costs: [{resourceId: charge, amount: 2}]
    checks: [{stat: nerve, difficulty: 5, onFail: abort}]
    cooldown: 5
    effects: {apply-status: {statusId: rebooting, duration: 2}}
    ui: {text: Reach in and hold the button. A machine loses two rounds., hitText: Something inside plays a little tune., missText: Wrong button., soundCue: ability.static}
  - id: hot-wire
    name: Hot-Wire
    tags: [buff]
    target: {type: self}
    costs: [{resourceId: charge, amount: 1}]
    cooldown: 8
    effects: {apply-status: hot-wired}
    ui: {text: "For 5 rounds, whoever hits you takes 3 shock damage.", hitText: Your hair stands up., soundCue: ability.arc}
  - id: hook
    name: Rigger's Hook
    target: {type: single}
    costs: [{resourceId: stamina, amount: 3}]
    cooldown: 5
    effects: [{damage: 3}, {apply-status: hooked}]
    ui: {hitText: The spanner goes in behind a joint and turns., soundCue: ability.rivet}
  - id: low-cut
    name: Low Cut
    target: {type: single}
    costs: [{resourceId: stamina, amount: 3}]
    cooldown: 4
    effects: [{damage: 2}, {apply-status: bleeding}]
    ui: {hitText: The blade comes in at four centimetres.}
  - id: firebox
    name: Firebox
    target: {type: all-enemies}
    costs: [{resourceId: stamina, amount: 4}]
    cooldown: 4
    effects: {damage: {amount: 3, damageType: heat}}
    ui: {hitText: The air over the gantry goes white., soundCue: ability.static}
  - id: weld
    name: Weld
    target: {type: single}
    costs: [{resourceId: stamina, amount: 3}]
    cooldown: 4
    effects: [{damage: {amount: 3, damageType: heat}}, {apply-status: alight}]
    ui: {hitText: "A blue point of light, in perfect silence.", soundCue: ability.arc}
  - id: running-repairs
    name: Running Repairs
    tags: [heal]
    target: {type: single, affiliation: ally, includeSelf: false}
    costs: [{resourceId: stamina, amount: 3}]
    cooldown: 4
    effects: {heal: 7}
    ui: {hitText: The Steward tuts and tightens something., soundCue: ability.heal}
  - id: klaxon
    name: General Alarm
    target: {type: all-enemies}
    costs: [{resourceId: stamina, amount: 4}]
    cooldown: 4
    effects: [{damage: 4}, {apply-status: deafened}]
    ui: {hitText: The sound comes up through your feet., soundCue: ability.klaxon}

# Talk

dialogues:
  - id: tally-talk
    speakers: tally
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - text: >-
              Good morning. I was instructed to switch you off, and I regret that I have pressed the adjacent button.
              It is my fifty-third such error.
            condition: {not: {has-flag: tally-met}}
          - {text: "You are still on my books as a discrepancy. I look at it often.", condition: [{has-flag: tally-met}, {not: {defeated: captain}}]}
          - {text: "No number has come down today. I have stamped the blank page.", condition: [{has-flag: tally-met}, {defeated: captain}]}
        effects: {set-flag: tally-met}
        nextNodeId: topics
      topics:
        text: []
        choices:
          - {id: list, text: "Switch me off? On whose orders?", once: true, nextNodeId: list}
          - {id: others, text: "Where are the other fifty-two?", once: true, nextNodeId: others}
          - {id: arrived, text: You knew that we had arrived., once: true, condition: {visited: hull}, nextNodeId: arrived}
          - {id: pump, text: It was a gasket., once: true, condition: {has-flag: pump-mended}, nextNodeId: pump}
          - id: along
            text: I am short of hands, and you have six.
            once: true
            condition: [{has-flag: power-on}, {not: {party-member: marga}}]
            nextNodeId: along
          - {id: leave, text: "That will be all, Tally."}
      along:
        text: I cannot leave my post. I could, however, become lost, at about your walking pace. I will bring the stamp.
        effects: recruit
      list:
        text: >-
          A number comes down from the bridge every week or two, and I make the economy. Holds Six, Seven and Eight are
          complete. I cannot refuse an order. I can only be bad at my job, and not so often that I am replaced.
        nextNodeId: topics
      others:
        text: >-
          The ward disposed of thirty. I am sorry; take the pry bar, and look in your locker. Of the rest, some have
          had children, which I have no column for. The most recent is in the galley. She swears, but she has soup.
        nextNodeId: topics
      arrived:
        text: I am not permitted to announce it. I did leave the clock running in the ward. I thought that was rather bold.
        nextNodeId: topics
      pump:
        text: >-
          Eleven hundred and fifty-nine, net of errors. I have the part number. I have always had the part number; nobody asked
          for it. Excuse me. I am going to stand under the racks for a while.

  - id: marga-talk
    speakers: marga
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "Shut the foil. Sit. Eat that. Now: what hold, what number?", condition: {not: {has-flag: marga-met}}}
          - {text: "What? I'm counting.", condition: [{has-flag: marga-met}, {not: {visited: hull}}]}
          - text: I put Teo to bed and told him there'd be grass when he woke up.
            condition: [{has-flag: marga-met}, {visited: hull}]
        choices:
          - {id: number, text: Hold Nine. Twelve., condition: {not: {has-flag: marga-met}}, nextNodeId: number}
          - {id: plan, text: Tell me the way again., condition: [{has-flag: marga-met}, {not: {visited: hull}}], nextNodeId: plan}
          - {id: teo, text: "What is he like, your boy?", once: true, condition: {has-flag: marga-met}, nextNodeId: teo}
          - {id: advice, text: "How do I fight these things?", once: true, condition: {has-flag: marga-met}, nextNodeId: advice}
          - {id: leave, text: Nothing., condition: {has-flag: marga-met}}
      number:
        text: >-
          Nine. They've started on Nine. My boy's nine-fifteen. He's six, he had a cold when they put him under.
          Right. Fourteen months I've been waiting for a second pair of hands, and you'll have to do.
        effects: {set-flag: marga-met}
        choices:
          - {id: how, text: "How do we get to the bridge?", nextNodeId: plan}
      plan:
        text: >-
          Bulkhead's barred, so we go round the outside. That's a hood for you, from Stores, and power for the lift. The
          lift wants a trip key, and a girl in Hold Six is wearing it round her neck.
        effects: {set-flag: plan-heard}
        nextNodeId: offer
      offer:
        text: []
        choices:
          - {id: along, text: Bring the spanner., condition: {not: {party-member: marga}}, nextNodeId: along}
          - {id: alone, text: I will scout it first., condition: {not: {party-member: marga}}}
      along:
        text: I sleep with the spanner.
        effects: [recruit, {set-flag: marga-came}]
      teo:
        text: Bites. Knows all the kinds of crane. I go and wipe his lid on Sundays, and it's no use, it just frosts again.
      advice:
        text: >-
          Guard when you're blown. The thin ones hate a shock. The Loader's half blind, so go in alone and hidden. And
          when it goes wrong, leave, come back here and sleep. They don't mend, bar the thing on the bridge.
          And any gear you've outgrown, give it here. I step in front of things. It's a fault.

  - id: abara-talk
    speakers: abara
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "Mind the marrows. You'll be new. I don't learn names any more, but you're very welcome.", condition: {not: {defeated: mower}}}
          - {text: "Listen to that. You can hear it growing.", condition: {defeated: mower}}
        nextNodeId: topics
      topics:
        text: []
        choices:
          - {id: mower, text: "What happened to your legs?", once: true, condition: {not: {defeated: mower}}, nextNodeId: mower}
          - {id: late, text: "Why haven't we arrived?", once: true, condition: {not: {visited: hull}}, nextNodeId: late}
          - {id: done, text: The Mower is scrap., condition: [{defeated: mower}, {not: {has-flag: seed-given}}], nextNodeId: seed}
          - {id: paint, text: You painted the windows., once: true, condition: {visited: hull}, nextNodeId: paint}
          - {id: leave, text: I will leave you to it.}
      mower:
        text: >-
          The Mower. It's had the orchard two years now, and my shed, with the apples in it. I used to take a sack down
          to the children in Six. I expect they think I've died.
        effects: {start-quest: four-centimetres}
        nextNodeId: topics
      late:
        text: >-
          Oh, I couldn't say. The deck used to hum, you know, and then one day it didn't. Have you seen how well the
          leeks are doing?
        nextNodeId: topics
      seed:
        text: >-
          Then you'd better have this. Barley. Every year I put a tray in the meat locker and sow whatever lives. No
          reason. It's just a thing that a person might want, some day, if it turned out to be chilly.
        effects: [{grant-item: seed-case}, {set-flag: seed-given}]
      paint:
        text: >-
          The first ones Tally woke, I took them up to see it. Two went out of the lock. So I got some paint. It's
          easier to be late, I find, than to be there.

  - id: fuse-talk
    speakers: fuse
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "Halt. Authorised persons only. State your business and keep clear of the doors.", condition: [{not: {has-flag: fuse-fed}}, {not: {has-flag: fuse-robbed}}]}
          - {text: "Thank you for your co-operation. I ate the stalk as well.", condition: {has-flag: fuse-fed}}
          - {text: Trespassers will be prosecuted., condition: {has-flag: fuse-robbed}}
        choices:
          - {id: key, text: I need that key., condition: &unsettled [{not: {has-flag: fuse-fed}}, {not: {has-flag: fuse-robbed}}], nextNodeId: price}
          - {id: apples, text: I have brought apples., condition: [{has-item: apples}, *unsettled], nextNodeId: fed}
          - {id: who, text: "Who are you people?", once: true, condition: {not: {has-flag: fuse-robbed}}, nextNodeId: who}
          - {id: along, text: Come and see the bridge., condition: [{has-flag: fuse-fed}, {not: {party-member: fuse}}], nextNodeId: along}
          - {id: snow, text: "What did you make of it, outside?", once: true, condition: [{visited: hull}, {party-member: fuse}], nextNodeId: snow}
          - {id: leave, text: Mind how you go.}
      who:
        text: >-
          Unlisted. Our mams were Tally's mistakes. We've no berths, so nobody can switch us off, and no rations, so
          nobody has to. Eleven of us. It was fourteen before the apples stopped.
      price:
        text: >-
          It was my mam's. No credit given. The little ones' teeth are coming loose, so it's one sack of apples, from
          the orchard past the galley. Exact fare only.
        effects: {start-quest: exact-fare}
        nextNodeId: haggle
      haggle:
        text: []
        choices:
          - {id: pay, text: "These apples?", condition: {has-item: apples}, nextNodeId: fed}
          - {id: agree, text: One sack. I will be back., condition: {not: {has-item: apples}}}
          - {id: press, text: People are dying while we haggle., nextNodeId: warning}
      warning:
        text: People are dying here, only awake. Warning. Stand behind the line.
        choices:
          - {id: relent, text: "Apples, then."}
          - {id: seize, text: (Take it from her by force.), nextNodeId: fight}
      fight:
        text: In case of emergency, Exit!
        effects: [{set-flag: fuse-robbed}, {make-hostile: fuse}, {make-hostile: big-exit}]
      fed:
        text: >-
          Contents may have settled. Oh. Oh, they're the red ones. Here, have it, have the string too. Wait while I
          hand these round, and then I'm coming with you, if you ask. I want to see who writes the signs.
        effects:
          - remove-item: apples
          - remove-item: trip-key
            target: target
          - grant-item: trip-key
          - set-flag: fuse-fed
          - reputation-adjust: {factionId: unlisted, delta: 30}
          - leverage-adjust: {currency: favour, delta: 1}
        nextNodeId: offer
      offer:
        text: []
        choices:
          - {id: along, text: I am asking., nextNodeId: along}
          - {id: stay, text: Stay with the little ones.}
      along:
        text: You go in front. I'll stand well back and rivet.
        effects: [recruit, {set-flag: fuse-came}]
      snow:
        text: There's no ceiling on it. There's nothing written on it anywhere. How would you know what you're not to do?

  - id: exit-talk
    speakers: big-exit
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "All enquiries to Fuse.", condition: {not: {has-flag: fuse-fed}}}
          - {text: "I'm keeping the pips.", condition: {has-flag: fuse-fed}}
          - Don't use the duct. There's a man in it who woke up wrong.
        choices:
          - {id: favour, text: "I am calling in that favour.", condition: {leverage-at-least: {currency: favour, amount: 1}}, nextNodeId: favour}
          - {id: leave, text: I will bear it in mind.}
      favour:
        text: We've got the green box and the red box. One item per passenger.
        choices:
          - {id: green, text: "The green box: FIRST AID.", effects: [{leverage-adjust: {currency: favour, delta: -1}}, {grant-item: patch}]}
          - {id: red, text: "The red box: DISTRESS.", effects: [{leverage-adjust: {currency: favour, delta: -1}}, {grant-item: flare}]}

  - id: captain-talk
    speakers: captain
    entryNodeId: greeting
    nodes:
      greeting:
        text:
          - {text: "Nine-twelve. You had a dog that you had to leave. I read all the files, you know, before.", condition: {not: {has-flag: gasket-shown}}}
          - {text: "The gauge said nominal. I checked it every hour. It said nominal.", condition: {has-flag: gasket-shown}}
        nextNodeId: topics
      topics:
        text: []
        choices:
          - {id: why, text: Three whole holds of people., once: true, nextNodeId: why}
          - {id: pump, text: The pump is mended. You can stop., once: true, condition: {has-flag: pump-mended}, nextNodeId: pump}
          - {id: officers, text: Your officers voted to land., once: true, condition: {has-flag: log-read}, nextNodeId: officers}
          - {id: leave, text: Get out of the chair., nextNodeId: refuse}
      why:
        text: >-
          Never three holds. One. Each time it was one, against eight hundred in the snow. I know what it adds up to now.
          But show me the day on which I should have chosen otherwise.
        nextNodeId: topics
      pump:
        text: >-
          There is nothing wrong with the pump. If there had been something wrong with the pump, then all this time I
          could have sent a man with a spanner. So you see that there is not.
        nextNodeId: topics
      officers:
        text: They were tired, and wanted it to be over. I have had them kept nicely.
        nextNodeId: topics
      refuse:
        text: It does not come off, dear. You will have to break it, and it will not let you.

  - id: helm-talk
    speakers: helm
    entryNodeId: greeting
    nodes:
      greeting:
        text: >-
          No officer in the chair. Sleepers: two thousand seven hundred and eighty-seven. Spring in nineteen years.
          The ship can land, or the ship can wait. State your order.
        choices:
          - {id: land, text: "What if we land now?", nextNodeId: land}
          - {id: wait, text: "What if we wait for spring?", nextNodeId: wait}
          - {id: leave, text: Stand by.}
      land:
        text:
          - All sleepers are woken and put down on the ice.
          - {text: "With no shelter and no crop, one in five dies.", condition: [{not: {has-flag: valley-found}}, {not: {has-flag: seed-given}}]}
          - {text: "With the warm valley but no crop for the cold, one in ten dies.", condition: [{has-flag: valley-found}, {not: {has-flag: seed-given}}]}
          - {text: "With the barley but no sheltered site, one in ten dies. The mast on the hull may know of one.", condition: [{not: {has-flag: valley-found}}, {has-flag: seed-given}]}
          - {text: "With the warm valley and the barley, one in twenty dies. That is one hundred and thirty-nine.", condition: [{has-flag: valley-found}, {has-flag: seed-given}]}
          - It is not known which.
        choices:
          - {id: back, text: Let me think., nextNodeId: greeting}
          - {id: order, text: Wake them. Take us down., effects: {set-flag: order-land}}
      wait:
        text:
          - The orbit must be flown by a living pilot. The chair keeps one for nineteen years. Nobody gets up from it.
          - {text: "Power is sufficient. No sleeper dies.", condition: {has-flag: pump-mended}}
          - {text: "Power is short by a third, cause unknown. The pilot will have to continue the list.", condition: {not: {has-flag: pump-mended}}}
        choices:
          - {id: back, text: Let me think., nextNodeId: greeting}
          - {id: sit, text: I will take the chair., effects: {set-flag: order-wait}}
          - id: marga
            text: (Look at Marga.)
            condition: [{party-member: marga}, {has-flag: pump-mended}]
            nextNodeId: marga
      marga:
        speaker: Marga
        text: >-
          Don't look at me like that, I'd already thought of it. He's six. Six-year-olds are who the one in twenty
          are. I'd get to watch his lamp. You'd have to be the one who's there when he wakes up, though. Say you will.
        choices:
          - {id: back, text: "No. He should have you.", nextNodeId: greeting}
          - {id: promise, text: I will be there., effects: {set-flag: order-marga}}

# Story

quests:
  - id: the-list
    name: The List
    triggers: [{event: hero.joined, effect: offer}]
    stages:
      - id: find-someone
        name: Find someone awake
        description: Ask the clerk what is going on, then follow the yellow line. Someone is living in the galley.
        when: {any: [{has-flag: plan-heard}, {has-item: trip-key}, {has-flag: power-on}]}
        nextStage: get-the-key
      - id: get-the-key
        name: Get the trip key
        description: The way to the bridge is outside, and the lift to the lock is dead. Fuse has its key, in Hold Six.
        when: {any: [{has-item: trip-key}, {has-flag: fuse-fed}, {has-flag: power-on}]}
        nextStage: power-the-lift
      - id: power-the-lift
        name: Power the lift
        description: Use the trip key in the reactor room, aft of the pumps.
        when: {has-flag: power-on}
        nextStage: go-outside
      - id: go-outside
        name: Go outside
        description: Wear a vacuum hood from Bonded Stores, and take the lift from the Spine.
        when: {any: [{visited: hull}, {has-flag: bulkhead-open}]}
        nextStage: stop-the-list
      - id: stop-the-list
        name: Stop the list
        description: Someone on the bridge has known all along. The way is through the wardroom.
        when: {defeated: captain}
        nextStage: give-an-order
      - id: give-an-order
        name: Give the order
        description: The Helm is waiting on the bridge. There is time to finish anything else first.
        when: {any: [{has-flag: order-land}, {has-flag: order-wait}, {has-flag: order-marga}]}
  - id: exact-fare
    name: Exact Fare
    failConditions: [{has-flag: fuse-robbed}, {defeated: fuse}]
    stages:
      - id: find-apples
        name: Find apples for Hold Six
        description: The orchard is beyond the galley and the garden. Try the shed.
        when: {any: [{has-item: apples}, {has-flag: fuse-fed}]}
        nextStage: pay-fuse
      - id: pay-fuse
        name: Tell Fuse what you have brought
        when: {has-flag: fuse-fed}
    rewards: {xp: 20}
  - id: four-centimetres
    name: Four Centimetres
    failConditions: {defeated: abara}
    stages:
      - id: stop-the-mower
        name: Stop the Mower
        description: The Mower has taken the orchard, beyond the garden.
        when: {defeated: mower}
        nextStage: tell-abara
      - id: tell-abara
        name: Tell Mr Abara
        when: {has-flag: seed-given}
    rewards: {xp: 15}
  - id: drawer-114
    name: Nominal
    triggers:
      - {event: item.taken, condition: {payload-equals: {key: itemId, value: new-gasket}}, effect: offer}
    stages:
      - id: find-a-gasket
        name: Find a gasket
        description: There should be spares in Bonded Stores.
        when: {any: [{has-item: new-gasket}, {has-flag: pump-mended}]}
        nextStage: fit-it
      - id: fit-it
        name: Mend the pump
        description: Use the gasket in the pump room.
        when: {has-flag: pump-mended}
    rewards: {xp: 25}

triggers:
  - {event: hero.joined, effect: {add-global: sleepers}}
  - event: progression.level.gained
    effect: {resource-boost: {resource: hp, amount: 1}}
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: spine}}
    once: true
    effect:
      - play-cue: scene.tannoy
      - narrate: >-
          Two notes sound overhead. "Nine-twelve," says an old woman's voice, "you are out of your berth. It only means
          that I must take nine-thirteen."
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: hull}}
    once: true
    effect:
      - play-cue: scene.planet
      - narrate: >-
          You were ready for stars. You know that coastline: it was on the brochure, in green. The ship is not late.
          It has been here for forty-one years.
      - {narrate: 'Marga''s voice comes down the line. "Oh, you cow," she says softly. "We''re here."', when: {party-member: marga}}
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: bridge}}
    once: true
    effect:
      - play-cue: scene.tannoy
      - narrate: The chair turns round. "Wipe your feet," says the Captain.
  - event: combat.entity.defeated
    condition: {payload-equals: {key: entityId, value: captain}}
    once: true
    effect:
      - narrate: >-
          The arms come down one at a time. "Nine-fourteen is due on Thursday," she says. "Somebody will have to." In
          the quiet, a small grey console trundles out from behind the chair.
      - spawn: {entityId: helm, zoneId: bridge}
  - event: combat.entity.defeated
    condition: {payload-equals: {key: entityId, value: marga}}
    effect: {narrate: '"Nine-fifteen," Marga says. "He bites." She lets go of the spanner. You will need other help now; there is always the clerk.'}
  - event: combat.entity.defeated
    condition: {payload-equals: {key: entityId, value: fuse}}
    effect: {narrate: 'Fuse sits down against the wall. "Out of order," she says, surprised.'}

beats:
  - id: brownout
    effects:
      - play-cue: scene.brownout
      - narrate: The lights sink to brown. Somewhere aft, one more green lamp goes out, and they come up again.
      - resource-modify: {resource: charge, amount: -2}
  - id: sweep
    effects:
      - play-cue: scene.tannoy
      - narrate: '"There is a passenger loose," says the Captain. "Would somebody see to it."'
      - spawn: {entityId: mite, count: 2}
  - id: clerical-error
    effects:
      - narrate: A message tube coughs up a parcel, stamped DELIVERED IN ERROR.
      - grant-item: {itemId: patch, count: 2}

endings:
  - id: landfall
    outcome: victory
    when: {has-flag: order-land}
    text:
      - Forty landers go down with their ribbons on.
      - {text: "The valley steams, and there is black soil at the edge of the springs.", condition: {has-flag: valley-found}}
      - {text: "You come down on open ice, in a wind that takes the skin off.", condition: {not: {has-flag: valley-found}}}
      - {text: "Abara's barley comes up through the snow in the second year.", condition: {has-flag: seed-given}}
      - {text: "Marga carries Teo down the ramp, and he lives, and he is furious about the grass.", condition: &marga-lives [{has-flag: marga-came}, {not: {defeated: marga}}]}
      - {text: "You carry Teo down the ramp yourself, with the spanner across your back.", condition: {defeated: marga}}
      - {text: "Fuse paints the first sign. It says PLEASE DO.", condition: &fuse-lives [{has-flag: fuse-came}, {not: {defeated: fuse}}]}
      - {text: "Big Exit paints the first sign. It is just his cousin's name.", condition: [{has-flag: fuse-came}, {defeated: fuse}]}
      - {text: "Hold Six goes down in a lander of its own, and settles a long way from you.", condition: {has-flag: fuse-robbed}}
      - >-
        Not everyone sees spring. The names are kept, and read out once a year. But they died
        awake, in a place, and nobody chose which.
  - id: long-watch
    outcome: victory
    when: [{has-flag: order-wait}, {has-flag: pump-mended}]
    text:
      - The needles are not as bad as they look. Then you can feel the whole ship, and every green lamp in it.
      - {text: "Marga goes back to sleep in nine-twelve, three berths from her boy.", condition: *marga-lives}
      - {text: "Fuse comes up on Sundays to read you new signs, and later brings her daughter.", condition: *fuse-lives}
      - >-
        In the nineteenth year a brown line opens along the equator. You count the landers out, all forty, and nobody
        is missing. You leave the window uncovered. It is going green.
  - id: nine-fifteen
    outcome: victory
    when: {has-flag: order-marga}
    text: >-
      Marga hands you the spanner and sits down as if it were a bus. You sleep. When the lid comes up it is spring, nobody
      is missing, and the voice that reads out the landing order is slow and hoarse and swears once. You carry a boy of
      six down the ramp into the grass. He asks where his mother is. You point at the bright thing going over.
  - id: the-list-goes-on
    outcome: draw
    when: [{has-flag: order-wait}, {not: {has-flag: pump-mended}}]
    text: >-
      From the chair you can feel the whole ship, and it is short of power, and every gauge says nominal. You hold out
      until Thursday. It is only one, against hundreds in the snow. You read the file first.
  - id: seats-one
    outcome: draw
    when: {has-flag: gig-taken}
    text:
      - {text: "Marga looks at the card, and at you, and takes the lift back down.", condition: *marga-lives}
      - >-
        The gig sets you down on an endless field of snow, with food for ten years. On clear nights the Fieldfare goes
        over. You cannot really see its lights going out from here. It only seems so.
  - id: no-orders
    outcome: defeat
    when: {defeated: helm}
    text: The console goes dark, and there is nothing left aboard that can take an order. The ship lands in the end, all at once.
  - id: economy
    outcome: defeat
    when: all-heroes-down
    text:
      - Something with padded arms comes to tidy you away.
      - text: Tally corrects its books, waits as long as it dares, and presses the adjacent button.
        condition: {not: {defeated: tally}}

# Heroes

progressionTrees:
  - id: sea-legs
    name: Sea Legs
    nodes:
      - {id: thawed-through, name: Thawed Through, description: 4 more Vitals., cost: 20, effects: {resource-boost: {resource: hp, amount: 4}}}
      - {id: steady-hands, name: Steady Hands, description: 1 more reflex., cost: 30, effects: {stat-boost: {stat: reflex, amount: 1}}}
      - {id: bigger-cell, name: Bigger Cell, description: 2 more charge., cost: 30, effects: {resource-boost: {resource: charge, amount: 2}}}
      - id: ship-muscle
        name: Ship Muscle
        description: 1 more Frame.
        cost: 50
        requires: [thawed-through]
        effects: {stat-boost: {stat: frame, amount: 1}}
      - id: live-wire
        name: Live Wire
        description: "Learn Hot-Wire: whoever hits you gets a shock."
        cost: 45
        requires: [bigger-cell]
        effects: {grant-ability: hot-wire}
      - id: the-button
        name: Where the Button Is
        description: "Learn Hard Reset: a machine loses two rounds."
        cost: 45
        requires: [steady-hands]
        effects: {grant-ability: hard-reset}
      - id: old-hand
        name: Old Hand
        description: 1 more Frame and 4 more Vitals.
        cost: 90
        requires: [ship-muscle]
        effects: [{stat-boost: {stat: frame, amount: 1}}, {resource-boost: {resource: hp, amount: 4}}]

buildCatalog:
  statBudget: 2
  maxTraits: 2
  requiredFlaws: 1
  archetypes:
    - id: docker
      name: Docker
      description: You were brought to lift things. Knows Haymaker, one very hard blow.
      statPriorities: {frame: 5, reflex: 4, nerve: 3}
      grantedVerbs: [haymaker]
    - id: electrician
      name: Electrician
      description: You were brought to wire a town. Knows Arc, which machines hate.
      statPriorities: {frame: 4, reflex: 6, nerve: 2}
      resourceOverrides: {charge: 8}
      grantedVerbs: [arc]
    - id: midwife
      name: Midwife
      description: Nothing surprises you. Knows Field Dressing, which heals you or a friend.
      statPriorities: {frame: 4, reflex: 4, nerve: 6}
      resourceOverrides: {charge: 6}
      grantedVerbs: [field-dressing]
  backgrounds:
    - {id: indentured, name: Indentured, description: Seven years' labour for the fare., statModifiers: {frame: 1}}
    - {id: false-papers, name: False Papers, description: The name on your wrist is someone else's., statModifiers: {reflex: 1}}
    - id: last-of-the-family
      name: Last of the Family
      description: The rest were in Hold Seven. You have their medicine.
      statModifiers: {nerve: 1}
      startingInventory: [patch, patch]
  traits:
    - {id: runs-warm, name: Runs Warm, description: 3 more Vitals., category: perk, effects: {type: resource-modifier, resource: hp, amount: 3}}
    - {id: hoarder, name: Battery Hoarder, description: 2 more charge., category: perk, effects: {type: resource-modifier, resource: charge, amount: 2}}
    - {id: ice-lung, name: Ice Lung, description: 2 less stamina., category: flaw, effects: {type: resource-modifier, resource: stamina, amount: -2}}
    - {id: the-shakes, name: The Shakes, description: 1 less reflex., category: flaw, effects: {type: stat-modifier, stat: reflex, amount: -1}}
    - id: freezer-burn
      name: Freezer Burn
      description: 3 fewer Vitals.
      category: flaw
      incompatibleWith: [runs-warm]
      effects: {type: resource-modifier, resource: hp, amount: -3}
