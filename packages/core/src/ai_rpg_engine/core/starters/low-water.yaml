# A mystery against the clock. Reading this file gives away the answer.
#
# What the heroes learn is kept in flags, which a party shares, so that anyone can bring the case to court.

meta:
  id: low-water
  name: Low Water
  tagline: A wrecked grain ship, a woman chained below the tide line, and six hours of dry sand.
  description: >-
    The Good Intent struck outside Polgarrow with seven men and the town's winter grain. The underwriters have sent
    you to sign for the loss. The town has already found someone to blame, and it lets the sea do its hanging.
    Talking, looking and trading take no time. Everything else does.

start: packet-steps

playerTemplate:
  name: Assessor
  description: The underwriters' agent, in town shoes. You have seen forty wrecks, and believed in about thirty.
  baseStats: {vigor: 4, instinct: 4, will: 4}
  baseResources: {hp: 20, stamina: 8, coin: 24}
  startingInventory: [notebook, certificate]

# Places

zones:
  - id: packet-steps
    name: The Packet Steps
    tags: [harbour, safe]
    light: 5
    description:
      - Twenty green steps, and the boat that brought you lying on her side at the foot of them.
      - text: >-
          The sea is leaving Polgarrow. Far out on the shine is a black hull, and much nearer, a post with someone
          standing very close to it.
        condition: {not: &flood {has-flag: flood}}
      - {text: "A white line is coming in across the sand, at about the pace of a walk.", condition: *flood}
    exits:
      - {targetZoneId: tide-post, label: down onto the sand}
      - {targetZoneId: fish-market, label: along the quay}
  - id: tide-post
    name: The Tide Post
    tags: [shore]
    light: 4
    description:
      - An oak post with a ring in it, weeded to a foot above a tall man's head.
      - {text: Small crabs are going about their business round its foot., condition: {not: *flood}}
      - text: The first water has filled the footprints.
        condition: [*flood, {not: &deep {has-flag: deep-water}}]
      - {text: "The sea is waist deep here, and pulls like a dog on a rope.", condition: *deep}
    exits:
      - {targetZoneId: eel-pot, label: up the mud stairs}
      - targetZoneId: wreck
        label: out over the Swallows
        condition: {not: *deep}
        reason: The Swallows are under water. The wreck is the sea's again.
  - id: wreck
    name: The Wreck
    tags: [reef]
    light: 3
    noise: 3
    entryGate:
      conditions:
        any: [{party-member: tib}, {has-item: sand-chart}, {has-tag: seafarer}, {has-flag: sands-crossed}]
      reason: The sand ahead shivers like a horse's skin. You need a guide, or a chart.
    description:
      - >-
        The Good Intent sits upright on the rocks with her side open, still pointing the way she was steered. Eight
        days a wreck, with ninety tons of wheat in her, and there is not a gull in sight.
      - {text: The gullies behind you are filling., condition: *flood}
  - id: fish-market
    name: The Fish Market
    tags: [market, harbour]
    light: 5
    noise: 4
    description:
      - Stone tables, scrubbed and mostly bare. Pell's chandlery spills out from under the arches.
      - text: A queue runs twice round the pump and ends at a baker's shutter.
        condition: {not: &fed {any: [{has-flag: grain-seized}, {has-flag: grain-sold}]}}
      - {text: Somebody is baking. People have come out of doors just to smell it., condition: *fed}
      - text: Everyone has heard about the sand. They stand in small groups, looking up at the Hill.
        condition: {has-flag: sand-known}
      - {text: The Watch has put a chain across the street., condition: {zone-condition: occupied}}
    exits:
      - {targetZoneId: capstan-hill, label: up the hill}
      - {targetZoneId: custom-house, label: under the royal arms}
      - {targetZoneId: eel-pot, label: down an alley}
  - id: eel-pot
    name: The Eel Pot
    tags: [tavern, safe]
    light: 2
    noise: 3
    description: >-
      A public house made from the parts of ships, easier to get into than out of. The mudlarks drink here, who live
      on what the tide leaves. The talk stops when you come in, and starts again about the weather.
    exits:
      - {targetZoneId: net-loft, label: up a ladder}
  - id: net-loft
    name: The Net Loft
    tags: [interior, dark]
    light: 1
    description:
      - Brown nets hang from the rafters, row behind row.
      - text: There is no draught, but one of them is moving. The place would bear searching.
        condition: {not: {has-flag: met-wick}}
  - id: custom-house
    name: The Custom House
    tags: [interior]
    light: 4
    description: >-
      A brass telescope, a stopped clock and a fine view of the harbour. The room stinks of tallow candles, the
      cheapest kind.
    exits:
      - {targetZoneId: bond-yard, label: by the back door}
  - id: bond-yard
    name: The Bond Yard
    tags: [outdoor, dim]
    light: 2
    entryGate:
      mode: soft
      conditions: {any: [{faction-rep: {id: court, value: 20}}, {visited: bond-yard}]}
      reason: A board says NO ADMITTANCE WITHOUT THE COURT'S LEAVE. You admit yourself.
    description: >-
      High walls, and stacked barrels with plenty of shadow to hide in. The store at the far end is chalked EMPTY. Its
      gutter is lined with the fattest sparrows in Polgarrow.
    exits:
      - targetZoneId: custom-house
        condition:
          any: [{not: {has-item: stock-book}}, hidden, {has-flag: cobb-settled}, {defeated: cobb}, *fed]
        reason: Cobb fills the doorway, and he can see the book. Deal with him, drop it, or hide and slip past.
      - targetZoneId: bond-store
        label: past the watchman
        condition: {any: [hidden, {has-flag: noy-drinking}, {has-flag: grain-seized}, {defeated: noy}]}
        reason: Old Noy has his eye on the door. You might hide and slip by, or give him something else to look at.
  - id: bond-store
    name: The Bond Store
    tags: [interior, dark]
    light: 1
    description:
      - {text: "Sacks, up to the roof. The air is warm and dusty and makes you hungry.", condition: {not: *fed}}
      - {text: The sacks are going out as fast as they can be carried., condition: *fed}
  - id: capstan-hill
    name: Capstan Hill
    tags: [outdoor]
    light: 5
    description: >-
      The good houses stand up here, out of the smell. There are two towers on the skyline, eighty yards apart and
      much of a height: the High Light, and the belfry of the Seamen's Mission.
    exits:
      - {targetZoneId: moot-hall, label: between the pillars}
      - {targetZoneId: counting-house, label: at the brass plate}
      - {targetZoneId: mission, label: after the smell of soup}
      - {targetZoneId: high-light, label: up ninety stairs}
  - id: moot-hall
    name: The Moot Hall
    tags: [interior]
    light: 4
    description: The court sits until the sentence is carried out. It has sent for sandwiches.
  - id: counting-house
    name: Vosper's Counting House
    tags: [interior]
    light: 6
    description: Mahogany, and no chair for visitors. Two lamps burn at midday with a clear white flame.
  - id: mission
    name: The Seamen's Mission
    tags: [chapel, safe]
    light: 3
    description: >-
      The pews have been turned into tables, and every place is taken by a child with a bowl. There are pale patches
      on the walls where things have been sold. One small, clear flame hangs over the altar.
    exits:
      - targetZoneId: belfry
        label: through a locked door
        condition: {any: [{has-item: belfry-key}, {has-item: crowbar}, {has-tag: picklock}, {has-flag: belfry-open}]}
        reason: The belfry is locked. Each of the three trustees has a key, and the hasp would not stand a crowbar.
  - id: belfry
    name: The Belfry
    tags: [wind]
    light: 3
    description: >-
      The bell went for scrap two winters ago. Pigeon dirt lies thick on everything, except a path from the ladder to
      the seaward window.
  - id: high-light
    name: The High Light
    tags: [wind]
    light: 6
    description: >-
      Glass all round, and every pane clean. Below, on the end of the mole, is the Low Light. A ship that keeps the one
      above the other comes up the channel with water to spare.

landmarks:
  - id: proclamation
    name: Proclamation
    zoneId: packet-steps
    description: >-
      JENET CARNE, keeper, having let the High Light go out, on the oath of Captain Rudd, is GIVEN TO THE TIDE this
      day. By order, Penhale, Justice. No stalls or music.
  - id: hoskens-coat
    name: Hosken's Coat
    zoneId: tide-post
    condition: [&no-key {not: {has-flag: key-lost}}, {not: {defeated: hosken}}, {not: hidden}]
    description: Hung on a stake behind him, with one pocket dragging. Someone out of sight could get a hand into it.
  - id: hoskens-pocket
    name: Hosken's Pocket
    zoneId: tide-post
    condition: [*no-key, {not: {defeated: hosken}}, hidden]
    description: A heel of cheese, a child's mitten and a key. You leave him the cheese and the mitten.
    effects: &take-key [{set-flag: key-lost}, {grant-item: post-key}]
  - id: cargo
    name: Cargo
    zoneId: wreck
    description: >-
      You slit a sack stencilled WHEAT, POLGARROW RELIEF FUND. It is full of sand. So is the next, and so is one from
      the very bottom. There was never any grain in this ship.
    effects:
      - {set-flag: mab-quiet, when: [hidden, {not: {has-flag: saw-sand}}]}
      - narrate: "Overhead, a rope creaks. There is no wind."
        when: &overlooked [{not: {has-flag: mab-quiet}}, {not: {defeated: mab}}]
      - set-flag: saw-sand
  - id: bowsprit
    name: Bowsprit
    zoneId: wreck
    description: >-
      You sight along it, as the helmsman did. There is the Low Light, dead ahead. But the tower standing exactly over
      it is not the High Light. It is the Mission belfry.
    effects: {set-flag: line-taken}
  - id: daces-seat
    name: Dace's Seat
    zoneId: wreck
    condition: {not: &chest-free {any: [{has-flag: dace-home}, {defeated: dace}, hidden]}}
    description: >-
      It is the master's chest. One end is stove in, and someone out of sight could reach into it from behind.
  - id: sea-chest
    name: Sea Chest
    zoneId: wreck
    condition: *chest-free
    description: >-
      In an oilskin, a note with no name. "Steer by the lights and have the boat ready. She will take the ground
      gently. Nobody will be hurt, and it will all come out even." Every line is smeared, by a left hand following the
      pen.
    effects: {set-flag: read-note}
  - id: subscription-board
    name: Subscription Board
    zoneId: fish-market
    description: >-
      RELIEF FUND, for the purchase of winter grain. Six years of pennies, street by street, and a total of nine
      hundred pounds. Any one trustee may draw on it: Capt. Rudd, Madam Vosper, Mr Amory.
  - id: slate
    name: Slate
    zoneId: eel-pot
    description: >-
      What everyone owes, by nickname. The longest score is against THE ADMIRAL, beside a drawing of a man with one arm.
  - id: bedding
    name: Heap of Sacking
    zoneId: net-loft
    description: Slept in, by someone short. There are limpet shells beside it, licked clean.
  - id: harbour-log
    name: Harbour Log
    zoneId: custom-house
    description: >-
      For the night of the wreck: "On watch throughout. Wind light, westerly. High Light dark from eleven." It is very
      neat. The boats' own slips, on a spike beside it, all say that it came on to blow from the south.
    effects: {set-flag: log-doubted}
  - id: sacks
    name: Sacks
    zoneId: bond-store
    description: >-
      Wheat, with Vosper's mark and last year's date. It has never been near the Good Intent. There is enough to see
      the town to April, and it is waiting here for the price to double. A book is wedged in among the sacks.
    effects: {set-flag: found-grain}
  - id: vospers-desk
    name: Desk
    zoneId: counting-house
    description: >-
      The inkwell stands at her right hand. The policy lies open: it pays for perils of the sea and for mistakes ashore,
      and nothing at all for fraud by any trustee.
    effects: {set-flag: saw-vosper-write}
  - id: meal-book
    name: Meal Book
    zoneId: mission
    description: >-
      Kept by one of the older girls. Three hundred dinners a day, through three bad winters, and nobody turned away.
      The poor box beside it has fourpence in it.
    effects: {set-flag: read-meals}
  - id: sill
    name: Window Sill
    zoneId: belfry
    description: >-
      A ring of oil, the size of a big ship's lantern, and two chalk marks to aim it by. The oil is clear as water and
      has no smell. Nobody has forced the door before today, so whoever stood here had a trustee's key.
    effects: {set-flag: saw-sill}
  - id: great-lamp
    name: Great Lamp
    zoneId: high-light
    description: >-
      It burns pilchard oil, yellow and stinking. She has marked the level every dawn for nineteen years, and on the
      night of the wreck it fell as far as ever. But there are threads of wet sailcloth on the seaward rail, outside
      the glass. The lamp was lit, and someone hung a blind on it.
    effects: {set-flag: saw-lamp}

districts:
  - {id: foreshore, name: The Foreshore, zoneIds: [packet-steps, tide-post, wreck]}
  - id: lower-town
    name: Lower Town
    zoneIds: [fish-market, eel-pot, net-loft]
    controllingFaction: quay
    baseMetrics: {commerce: 40, morale: 45}
  - id: the-bond
    name: The Bond
    zoneIds: [custom-house, bond-yard, bond-store]
    controllingFaction: court
    baseMetrics: {surveillance: 60, morale: 40}
  - id: the-hill
    name: The Hill
    zoneIds: [capstan-hill, moot-hall, counting-house, mission, belfry, high-light]
    controllingFaction: court
    baseMetrics: {commerce: 65, morale: 55}

factions:
  court: {name: The Harbour Court, cohesion: 0.9}
  quay: {name: The Quay Folk, cohesion: 0.7}
  mudlarks: {name: The Mudlarks, cohesion: 0.6}

# People

entities:
  - id: tib
    name: Tib
    zoneId: packet-steps
    description: A mudlark of about twenty, grey to the thighs. She has already priced your shoes.
    tags: [named, scout]
    faction: mudlarks
    baseStats: {vigor: 2, instinct: 6, will: 3}
    baseResources: {hp: 10}
    custom: {companionAbilities: rumor-suppression}
  - id: jenet
    name: Jenet Carne
    zoneId: tide-post
    description: >-
      Fifty, square, chained by the waist. She keeps looking up at the High Light, to see if it needs anything.
    tags: [named]
    aiProfile: stationary
    baseStats: {vigor: 1, instinct: 3, will: 7}
    baseResources: {hp: 12}
  - id: hosken
    name: Hosken
    zoneId: tide-post
    description: >-
      The Tidesman: a huge, unhappy person in thigh boots, with a boathook. It would take several of you to move him.
    tags: [named, "role:brute"]
    faction: court
    aiProfile: stationary
    baseStats: {vigor: 4, instinct: 3, will: 5}
    baseResources: {hp: 30, stamina: 8}
    inventory: [post-key]
  - id: dace
    name: Dace
    zoneId: wreck
    description: Thirty years old and wearing three hats, none of them his.
    tags: [named]
    faction: mudlarks
    aiProfile: stationary
    baseStats: {vigor: 3, instinct: 4, will: 2}
    baseResources: {hp: 12, coin: 9}
  - id: mab
    name: Mab
    zoneId: wreck
    hidden: true
    description: Dace's lookout, folded into the rigging. She misses nothing, and keeps none of it to herself.
    tags: [named]
    faction: mudlarks
    aiProfile: passive
    baseStats: {vigor: 1, instinct: 6, will: 3}
    baseResources: {hp: 6}
  - id: sal
    name: Sal Tregear
    zoneId: fish-market
    description: Forewoman of the porters. Her black armband has been cut from a stocking.
    tags: [named, fighter]
    faction: quay
    baseStats: {vigor: 4, instinct: 3, will: 5}
    baseResources: {hp: 14}
  - id: pell
    name: Pell
    zoneId: fish-market
    description: The chandler. He has a pencil behind each ear and has never forgotten a sale.
    tags: [named, merchant]
    faction: quay
    aiProfile: passive
    baseResources: {hp: 8}
  - id: gannet
    name: Mother Gannet
    zoneId: eel-pot
    description: She sits with her back to the wall and her feet on a keg that has paid no duty, sucking an empty pipe.
    tags: [named]
    faction: mudlarks
    baseStats: {vigor: 4, instinct: 6, will: 7}
    baseResources: {hp: 16}
  - id: wick
    name: Wick
    zoneId: net-loft
    hidden: true
    description: >-
      Sixteen, and thin as a rake. The name on his jersey has been picked out, but the holes spell GOOD INTENT.
    tags: [named]
    faction: quay
    aiProfile: passive
    baseStats: {vigor: 2, instinct: 1, will: 2}
    baseResources: {hp: 8}
  - id: rudd
    name: Captain Rudd
    zoneId: custom-house
    description: >-
      The harbourmaster. His right sleeve is pinned across his chest, where the medals were until he pawned them.
    tags: [named]
    faction: court
    baseStats: {vigor: 4, instinct: 3, will: 2}
    baseResources: {hp: 14}
  - id: noy
    name: Old Noy
    zoneId: bond-yard
    description: A watchman with a rattle, a stool and a terrible thirst.
    tags: [named]
    faction: court
    aiProfile: stationary
    baseStats: {vigor: 3, instinct: 2, will: 3}
    baseResources: {hp: 10}
  - id: cobb
    name: Cobb
    zoneId: bond-yard
    spawnCondition: {has-flag: found-grain}
    description: Master of Madam Vosper's barge. His nose has been broken in both directions.
    tags: [named]
    aiProfile: stationary
    baseStats: {vigor: 4, instinct: 3, will: 3}
    baseResources: {hp: 16, coin: 8}
  - id: penhale
    name: Justice Penhale
    zoneId: moot-hall
    description: >-
      Small, dry and exact. She has set her watch on the bench where she can see it, and has not touched the sandwiches.
    tags: [named]
    faction: court
    baseStats: {vigor: 2, instinct: 5, will: 8}
    baseResources: {hp: 10}
  - id: finch
    name: Mr Finch
    zoneId: moot-hall
    description: The clerk of the court. He wrote out the sentence, and has been sick twice since.
    tags: [named, diplomat]
    faction: court
    baseStats: {vigor: 1, instinct: 4, will: 4}
    baseResources: {hp: 8}
    custom: {companionAbilities: faction-route}
  - id: vosper
    name: Madam Vosper
    zoneId: counting-house
    description: A corn factor in grey silk, with a pen in her right hand. She goes on adding while she looks at you.
    tags: [named]
    faction: court
    aiProfile: passive
    baseResources: {hp: 8}
  - id: amory
    name: Mr Amory
    zoneId: mission
    description: >-
      The almoner, in a coat that fitted him once. He knows every child's name. The edge of his left hand, on the ladle,
      is blue with old ink.
    tags: [named]
    faction: quay
    aiProfile: passive
    baseResources: {hp: 8}

# Things

items:
  - id: notebook
    name: Notebook
    description: Use it to go over what you know. That takes a turn.
    value: 0
    consumed: false
    useEffects:
      - narrate: "The Fund that owned the cargo has three trustees: Captain Rudd, Madam Vosper and Mr Amory."
      - {narrate: The High Light burned all night. Someone hung sailcloth over it., when: {has-flag: saw-lamp}}
      - {narrate: "Wick steered by two lights, and the upper one was white.", when: {has-flag: wick-told}}
      - narrate: "Rudd swore falsely. He was at cards from dusk, and says that he never left."
        when: {has-flag: rudd-recanted}
      - {narrate: The cargo was sand. The Fund's money went somewhere else., when: {has-flag: saw-sand}}
      - {narrate: The ship was steering for the Mission belfry., when: {has-flag: line-taken}}
      - {narrate: "A trustee stood a lantern in the belfry, and it dripped clear oil.", when: {has-flag: saw-sill}}
      - narrate: 'A left-handed writer told the master: "Nobody will be hurt, and it will all come out even."'
        when: {has-flag: read-note}
      - {narrate: Pell sells white oil to Madam Vosper and to the Mission., when: {has-flag: oil-buyers}}
      - {narrate: Madam Vosper writes with her right hand., when: {has-flag: saw-vosper-write}}
      - {narrate: Madam Vosper has been sitting on last year's wheat., when: {has-flag: found-grain}}
      - {narrate: The Mission serves three hundred dinners a day., when: {has-flag: read-meals}}
  - id: certificate
    name: Certificate of Loss
    description: >-
      "Lost with her cargo, by neglect of the keeper." To use it is to sign it. Hand it to Madam Vosper after that, and
      your work here is over.
    value: 0
    useCondition: {in-zone: counting-house}
    useEffects:
      - narrate: You borrow her pen and sign. It is not binding until you hand it over.
      - grant-item: signed-certificate
  - id: signed-certificate
    name: Signed Certificate
    description: It says that Jenet Carne drowned seven men.
    value: 0
  - {id: pasty, name: Pasty, description: Turnip at both ends. Restores 6 hit points., value: 3, useEffects: {heal: 6}}
  - {id: gin, name: Flask of Gin, description: Pell also sells it for cleaning brass., value: 5}
  - {id: tobacco, name: Twist of Tobacco, description: Black and sweet. It would make a friend of any pipe., value: 6}
  - {id: sand-chart, name: Channel Chart, description: "The way to the reef, corrected every spring tide.", value: 14}
  - {id: crowbar, name: Crowbar, description: Fits any lock., slot: weapon, value: 12, statModifiers: {vigor: 1}}
  - id: oilskin
    name: Tarred Coat
    description: Stands up by itself.
    slot: armor
    value: 14
    resourceModifiers: {hp: 5}
  - id: felt-slippers
    name: Felt Slippers
    description: For keeping grit off the lamp room floor.
    slot: feet
    value: 8
    statModifiers: {instinct: 1}
  - id: cutlass
    name: Cutlass
    description: "Seized in the old king's time, and never claimed."
    slot: weapon
    value: 25
    statModifiers: {vigor: 2}
  - id: brandy
    name: French Brandy
    description: "Worth money to Pell, or 10 hit points to you."
    value: 25
    useEffects: {heal: 10}
  - {id: belfry-key, name: Belfry Key, description: One of three.}
  - {id: post-key, name: Key to the Chain, description: "Greased, against the salt. She will need a boat as well."}
  - id: marker
    name: Rudd's Marker
    description: "Owed at cards, eleven pounds. Signed, and dated the night of the wreck."
  - {id: stock-book, name: Stock Book, description: "Vosper's own figures, with the price she expects by February."}
  - id: watch
    name: Silver Watch
    description: "Stopped at ten past midnight. Inside the lid: WILL, COME HOME. SAL."
    value: 30

itemPlacements:
  - {itemId: felt-slippers, zoneId: high-light}
  - {itemId: stock-book, zoneId: bond-store, hidden: true, container: Sacks}
  - {itemId: cutlass, zoneId: bond-store, hidden: true}
  - {itemId: brandy, zoneId: net-loft, hidden: true}
  - {itemId: gin, zoneId: custom-house, hidden: true}

marketNodes:
  - id: chandlery
    zoneId: fish-market
    merchantEntityId: pell
    stock: [pasty, gin, tobacco, sand-chart, crowbar, oilskin]

# Talk. Most answers lead back to the node `ask`, which has no words of its own and only holds the questions.

dialogues:
  - id: tib-talk
    speakers: tib
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: You're the insurance. Come to see the wreck, or the drowning? I can get you a good place for either.
            condition: {not: {has-flag: met-tib}}
          - text: "Still got both shoes, then."
            condition: [{has-flag: met-tib}, {not: &with-tib {party-member: tib}}]
          - {text: "Tread where I tread. What?", condition: *with-tib}
        effects: {set-flag: met-tib}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: who, text: "Who is that at the post?", once: true, nextNodeId: who}
          - {id: wreck, text: "Can the wreck be reached?", once: true, nextNodeId: wreck}
          - {id: gossip, text: "What are people saying?", once: true, nextNodeId: gossip}
          - id: hire
            text: Five coin to be my guide.
            condition: [{not: *with-tib}, {not: {has-flag: tib-hired}}, {has-currency: {currencyId: coin, amount: 5}}]
            effects: {currency: {currencyId: coin, amount: -5}}
            nextNodeId: hired
          - id: appeal
            text: Jenet Carne says that you are to help me.
            condition: [{not: {has-flag: tib-hired}}, {has-flag: jenet-named-tib}]
            nextNodeId: shamed
          - id: mudlarks
            text: "How do I get on with the mudlarks?"
            condition: *with-tib
            once: true
            nextNodeId: mudlarks
          - {id: leave, text: That's all for now.}
      who:
        text: >-
          Jenet Carne, that keeps the light. They chain you at the ebb and unlock you at the next one. She'll talk to
          you. It's not as if she's busy.
        nextNodeId: ask
      wreck:
        text: >-
          Today it can. Lowest tide of the year, and they weren't counting on anybody looking. But it's over the
          Swallows, and the Swallows had a horse and cart last spring. You'd want me.
        nextNodeId: ask
      gossip:
        text: >-
          That all hands were lost. Only there were eight on her books and seven in the churchyard, and something's been
          eating limpets in the loft over the Eel Pot.
        nextNodeId: ask
      mudlarks:
        text: >-
          Fill Mother Gannet's pipe, and be nice about Dace. And if you think you're alone out on the wreck, you're not.
          There's always a lookout, and what she sees, the town knows by dinner time.
        nextNodeId: ask
      hired:
        text: Done. I don't carry things and I don't go in churches. Well. I don't kneel.
        effects: &tib-joins [{set-flag: tib-hired}, recruit]
      shamed:
        text: For nothing? She would. She taught me my letters off the oil drums. Oh, come on, then.
        effects: *tib-joins

  - id: jenet-talk
    speakers: jenet
    entryNodeId: greet
    nodes:
      greet:
        text:
          - {text: "If you're the chaplain, I've had one.", condition: {not: {has-flag: met-jenet}}}
          - {text: Still here., condition: [{has-flag: met-jenet}, {not: *flood}]}
          - {text: It's turned. I felt it in the post., condition: [*flood, {not: *deep}]}
          - {text: I don't like to hurry you., condition: *deep}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: unlock
            text: I have the key, and Gannet has a boat. Leave Polgarrow, now.
            condition:
              - has-item: post-key
              - has-flag: boat-ready
              - &last-resort
                any:
                  - *flood
                  - defeated: hosken
                  - &law-lost
                    - any: [{has-flag: court-closed}, {has-flag: blood-known}, {defeated: penhale}]
                    - not: &named {has-flag: amory-named}
            effects: {set-flag: cut-loose}
          - id: too-soon
            text: Gannet has a boat for you.
            condition: [{has-flag: boat-ready}, {not: *last-resort}]
            nextNodeId: too-soon
          - {id: light, text: "Did you let the light go out?", once: true, nextNodeId: light}
          - id: night
            text: "Did anyone come up the tower that night?"
            once: true
            condition: {has-flag: met-jenet}
            nextNodeId: night
          - {id: help, text: "Who would help you?", once: true, condition: {has-flag: met-jenet}, nextNodeId: help}
          - id: no-boat
            text: I have the key.
            condition: [{has-item: post-key}, {not: {has-flag: boat-ready}}]
            nextNodeId: no-boat
          - id: stay
            text: There is nothing more I can do. I will stay with you. (Ends the game)
            condition: [*law-lost, {not: {has-flag: boat-ready}}, {any: [*flood, {has-flag: mudlark-blood}]}]
            effects: {set-flag: stayed}
          - {id: leave, text: I will be back.}
      too-soon:
        text: >-
          If I run, I did it. No. Ask me when the tide has turned, or when Penhale has shut her door on you, and I dare
          say I'll be less particular.
        nextNodeId: ask
      light:
        text: >-
          Nineteen years, and it has never been out. Go up and look at the oil. A ship doesn't run on the reef for want
          of a light, anyhow: she stands off until morning. That one came in under all sail, sure of herself. Somebody
          aboard could tell you why, if any of them lived.
        effects: {set-flag: met-jenet}
        nextNodeId: ask
      night:
        text: >-
          The trustees came at dusk, all three, for the quarter's inspection. They left me a can of hot soup and a drop
          of rum, and I slept in my chair, which I never do. That's the part I can't forgive.
        nextNodeId: ask
      help:
        text: >-
          Tib, on the steps. Tell her I said so. And Penhale is hard, but she's straight. She'll unsay it if you give
          her cause. If not, there's nobody but Mother Gannet, and I'd never see my lamp again.
        effects: {set-flag: jenet-named-tib}
        nextNodeId: ask
      no-boat:
        text: >-
          And go where? They'd have me back here for the next tide, and you beside me. It's a writ I need, or a boat.
        nextNodeId: ask

  - id: hosken-talk
    speakers: hosken
    condition: {not: {has-flag: hosken-defied}}
    entryNodeId: greet
    nodes:
      greet:
        text: >-
          You can talk to her, but no touching the chain. I don't like it any more than you. I only took the job because
          there was never anything to do.
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: writ
            text: By order of Justice Penhale. Unlock her.
            condition: {has-flag: writ-signed}
            effects: {set-flag: released}
          - id: unmoved
            text: Here is a widow. Ask her.
            condition: [{party-member: sal}, *no-key, {not: {has-flag: sand-known}}]
            nextNodeId: unmoved
          - {id: how, text: "What would make you unlock her?", once: true, nextNodeId: how}
          - id: widow
            text: Sal Tregear has something to say to you.
            condition: [{party-member: sal}, *no-key, {has-flag: sand-known}]
            nextNodeId: widow
          - id: fight
            text: Give me the key, or I will take it. (Fight)
            condition: [{has-flag: boat-ready}, *last-resort, *no-key, {not: {has-flag: writ-signed}}]
            nextNodeId: fight
          - {id: leave, text: Stay dry.}
      how:
        text: A paper from the Justice. Or I suppose if the widows asked me. It's them it's being done for.
        nextNodeId: ask
      unmoved:
        speaker: Sal Tregear
        text: Ask me what? So far as I've been told, she drowned my husband and our bread with him.
        nextNodeId: ask
      widow:
        speaker: narrator
        text: >-
          Sal tells him what was in the sacks, and that she will not have this done in Will's name. It takes about a
          minute. Hosken drops the key on the sand and becomes interested in the horizon.
        effects: *take-key
      fight:
        text: I wish you hadn't said that.
        effects: [{set-flag: hosken-defied}, make-hostile]

  - id: sal-talk
    speakers: sal
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: My Will was mate of that ship. So be careful what you ask me.
            condition: {not: {has-flag: watch-returned}}
          - {text: "It's going again. I wound it. What do you need?", condition: {has-flag: watch-returned}}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: will, text: Tell me about Will., once: true, nextNodeId: will}
          - {id: bread, text: "How long will the bread last?", once: true, condition: {not: *fed}, nextNodeId: bread}
          - id: watch
            text: This was on the wreck. It is yours.
            condition: {has-item: watch}
            effects: {remove-item: watch}
            nextNodeId: watch
          - id: sand
            text: There was no grain. Will died for a cargo of sand.
            condition: [{has-flag: saw-sand}, {not: {has-flag: sand-known}}]
            nextNodeId: sand
          - id: riot
            text: The Bond Store is full of wheat. Take your porters and empty it.
            condition: &grain-open [{has-flag: found-grain}, {not: *fed}, {not: {has-flag: hushed}}]
            nextNodeId: riot
          - id: along
            text: Come with me. I may need a widow.
            condition:
              - {has-flag: met-jenet}
              - {not: {party-member: sal}}
              - {not: &quay-trusts {faction-rep: {id: quay, value: 20}}}
            once: true
            nextNodeId: refuses
          - id: join
            text: "Will you stand with me?"
            condition: [{not: {party-member: sal}}, *quay-trusts]
            nextNodeId: joins
          - {id: leave, text: I am sorry for your loss.}
      will:
        text: >-
          He wrote from Roscoff that they'd loaded at night and she sat oddly. He said the master had the boat swung out
          the whole way home. They never found his watch. Some mudlark has it.
        effects: {start-quest: wills-watch}
        nextNodeId: ask
      bread:
        text: >-
          A week. Vosper says there's not a grain in the town. But my lot carried four hundred sacks into the Bond
          Store last autumn, behind the Custom House, and nobody ever paid us to carry them out.
        effects: {start-quest: bread}
        nextNodeId: ask
      watch:
        text: Ten past twelve. I was awake. I was doing his other shirt.
        effects: &watch-returned [{set-flag: watch-returned}, {reputation-adjust: {factionId: quay, delta: 25}}]
        nextNodeId: ask
      sand:
        text: Say that again. No, don't. I shall have to go round to six other houses now. Thank you for not sparing me.
        effects: [{set-flag: sand-known}, {reputation-adjust: {factionId: quay, delta: 20}}]
        nextNodeId: ask
      riot:
        speaker: narrator
        text: >-
          She puts two fingers in her mouth. Forty porters go through the Custom House without opening the doors, and
          come back bent double. Then you hear the Watch, running, and the first head being broken.
        effects:
          - set-flag: grain-seized
          - reputation-adjust: {factionId: quay, delta: 25}
          - reputation-adjust: {factionId: court, delta: -20}
          - adjust-district: {id: the-bond, metric: stability, delta: -20}
          - adjust-district: {id: lower-town, metric: morale, delta: -25}
      refuses:
        text: For her? Do one thing for this town first, and ask me again.
        nextNodeId: ask
      joins:
        text: You've dealt fairly by us. Lead on.
        effects: recruit

  - id: pell-talk
    speakers: pell
    entryNodeId: greet
    nodes:
      greet:
        text: Rope, tar, charts, comforts. Buy early, is my advice. Everything will be dearer by the turn of the tide.
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: sells, text: "What sells, in a town with no money?", once: true, nextNodeId: sells}
          - id: oil
            text: "What burns white and leaves no smell?"
            condition: {any: [{has-flag: wick-told}, {has-flag: saw-sill}]}
            nextNodeId: oil
          - {id: leave, text: I will look round.}
      sells:
        text: >-
          Gin to Old Noy. Tobacco to Mother Gannet, when her own is late from France. And a pasty a day goes off that
          tray by itself, in the direction of the Eel Pot.
        nextNodeId: ask
      oil:
        text: >-
          White oil, that is. From whales. I have two customers: Madam Vosper, for her desk, and the Mission, for the
          lamp over the altar. The Captain? The Captain has had no credit here since Easter.
        effects: {set-flag: oil-buyers}
        nextNodeId: ask

  - id: gannet-talk
    speakers: gannet
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: "We didn't wreck her, before you ask. We'd have picked a better ship."
            condition: {not: &blood-feud {has-flag: mudlark-blood}}
          - {text: I have heard what you did. Drink somewhere else., condition: *blood-feud}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: favour
            text: "Is there anything that you want?"
            condition: [{not: *blood-feud}, {not: {has-flag: dace-home}}, {not: {defeated: dace}}]
            once: true
            nextNodeId: favour
          - id: tobacco
            text: Your pipe is empty. Allow me.
            condition: [{has-item: tobacco}, {not: {has-flag: pipe-filled}}, {not: *blood-feud}]
            effects: {remove-item: tobacco}
            nextNodeId: tobacco
          - id: rudd
            text: "Where was Captain Rudd on the night of the wreck?"
            condition: [{has-flag: met-jenet}, {not: {has-flag: marker-given}}, {not: *blood-feud}]
            nextNodeId: rudd
          - id: boat
            text: "Could you get a woman out of Polgarrow?"
            condition: [{has-flag: met-jenet}, {not: {has-flag: boat-ready}}, {not: *blood-feud}]
            nextNodeId: boat
          - {id: leave, text: Good day to you.}
      favour:
        text: >-
          My Dace is out on that wreck, filling his pockets. He can't swim and he can't tell the time. Send him home
          before the flood. Say I'm counting to three.
        effects: [{set-flag: gannet-counting}, {start-quest: counting-to-three}]
        nextNodeId: ask
      tobacco:
        text: Manners. You don't see them much, from the Hill.
        effects: &pipe-filled [{set-flag: pipe-filled}, {reputation-adjust: {factionId: mudlarks, delta: 10}}]
        nextNodeId: ask
      rudd:
        text:
          - text: I don't discuss customers with strangers. Not on an empty pipe.
            condition: {not: &known-here {faction-rep: {id: mudlarks, value: 10}}}
          - text: >-
              In my cellar, losing. It has no window, so I did wonder how he saw the light go out. He went up for air
              once or twice. Here, show him this. I'll never see the money.
            condition: *known-here
        effects: [{set-flag: marker-given, when: *known-here}, {grant-item: marker, when: *known-here}]
        nextNodeId: ask
      boat:
        text: >-
          I've a gig that floats in a foot of water. Fifty coin, or nothing to a real friend of the family. The chain is
          your affair.
        choices:
          - id: friend
            text: I think that I have earned it.
            condition: {faction-rep: {id: mudlarks, value: 30}}
            nextNodeId: launched
          - id: pay
            text: Fifty coin.
            condition: {has-currency: {currencyId: coin, amount: 50}}
            effects: {currency: {currencyId: coin, amount: -50}}
            nextNodeId: launched
          - {id: later, text: I will think about it., nextNodeId: ask}
      launched:
        text: >-
          She'll be lying in the gully behind the post. Mind, Jenet Carne goes as a murderess, and she can't come back.
        effects: [{set-flag: boat-ready}, {start-quest: the-back-door}]

  - id: wick-talk
    speakers: wick
    entryNodeId: greet
    nodes:
      greet:
        text:
          - {text: "I'm not here. I'm drowned. Ask anybody.", condition: {not: {has-flag: wick-told}}}
          - {text: "Is she still out there?", condition: {has-flag: wick-told}}
        effects: {set-flag: met-wick}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: feed
            text: Eat this first.
            condition: [{has-item: pasty}, &wick-silent {not: {has-flag: wick-told}}]
            effects: [{remove-item: pasty}, {set-flag: wick-fed}]
            nextNodeId: story
          - {id: fed, text: "Better? Now tell me.", condition: [{has-flag: wick-fed}, *wick-silent], nextNodeId: story}
          - {id: tib, text: Tib will vouch for me., condition: [*with-tib, *wick-silent], nextNodeId: story}
          - id: press
            text: Talk, or I shout for the Watch.
            condition: *wick-silent
            effects: {reputation-adjust: {factionId: mudlarks, delta: -10}}
            nextNodeId: story
          - id: swear
            text: Come and swear to it, whatever it costs you.
            condition: [{has-flag: wick-told}, {not: {party-member: wick}}, {not: {has-flag: light-proved}}]
            nextNodeId: comes
          - id: spare
            text: Stay drowned. I will find another way.
            condition: [{has-flag: wick-told}, {not: {party-member: wick}}, {not: {has-flag: wick-sworn}}]
            once: true
            nextNodeId: stays
          - {id: leave, text: Keep still a while longer.}
      story:
        text: >-
          I had the wheel. There were two lights, one over the other, and I held her on them, I did, I never strayed a
          yard. I remember thinking how nice and white the top one was. Then the wind went south and she hit. If I tell
          the court, I'm the helmsman that ran from his ship, and that's seven years.
        effects: {set-flag: wick-told}
        nextNodeId: ask
      comes:
        text: Seven years. Well. It's one each.
        effects: recruit
      stays:
        text: Thank you. It's only the Captain's word against her, isn't it? And he's downstairs most nights.
        effects: {reputation-adjust: {factionId: mudlarks, delta: 5}}

  - id: dace-talk
    speakers: dace
    condition: [{not: {has-flag: dace-home}}, {not: {has-flag: dace-defied}}]
    entryNodeId: greet
    nodes:
      greet:
        text: This is my wreck, and this is the master's chest that I'm sitting on, and I'm not getting up.
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: mother
            text: Your mother is counting to three.
            condition: {has-flag: gannet-counting}
            nextNodeId: going
          - id: pay
            text: Ten coin to get up and go home.
            condition: {has-currency: {currencyId: coin, amount: 10}}
            effects: {currency: {currencyId: coin, amount: -10}}
            nextNodeId: going
          - id: loom
            text: I could lift you and the chest together.
            condition: {stat: {id: vigor, value: 6}}
            nextNodeId: going
          - {id: finds, text: "Found much?", once: true, nextNodeId: finds}
          - {id: fight, text: Then I will move you. (Fight), nextNodeId: fight}
          - {id: leave, text: "Sit there, then."}
      finds:
        text: >-
          Hats. It's a rotten wreck. I told Mother, I said, there's not even rats. Only she can shift me, so don't try.
        nextNodeId: ask
      going:
        speaker: narrator
        text: He is off the chest at once. A silver watch swings out of his shirt, with a woman's name in the lid.
        choices:
          - id: keep
            text: I saw nothing. Run.
            effects: {reputation-adjust: {factionId: mudlarks, delta: 10}}
            nextNodeId: gone
          - {id: claim, text: That belongs to a widow. Leave it., effects: {grant-item: watch}, nextNodeId: gone}
      gone:
        speaker: narrator
        text: He goes away over the sand, holding his hats on. The chest is yours to examine.
        effects:
          - set-flag: dace-home
          - reputation-adjust: {factionId: mudlarks, delta: 20}
          - teleport: {zoneId: eel-pot, who: dace}
      fight:
        text: Mab! Mab, are you getting this?
        effects: [{set-flag: dace-defied}, make-hostile]

  - id: dace-at-home
    speakers: dace
    condition: {has-flag: dace-home}
    entryNodeId: greet
    nodes:
      greet: {text: She'd only got to two.}

  - id: mab-talk
    speakers: mab
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: I only watch. You'd see more yourself if you looked along the bowsprit.
            condition: {not: {has-flag: line-taken}}
          - {text: I only watch., condition: {has-flag: line-taken}}
          - text: Sand, though. That's worth a drink in every house in town.
            condition: &mab-bursting [{has-flag: saw-sand}, {not: {has-flag: mab-quiet}}, {not: {has-flag: sand-known}}]
        choices:
          - id: pay
            text: Four coin says that it was wheat.
            condition: [*mab-bursting, {has-currency: {currencyId: coin, amount: 4}}]
            effects: {currency: {currencyId: coin, amount: -4}}
            nextNodeId: quiet
          - {id: tib, text: "Tib, have a word with her.", condition: [*mab-bursting, *with-tib], nextNodeId: quiet}
          - {id: tell, text: Tell whom you like. They should know., condition: *mab-bursting}
      quiet:
        text: Lovely wheat. Shame about it getting wet.
        effects: {set-flag: mab-quiet}

  - id: rudd-talk
    speakers: rudd
    entryNodeId: greet
    nodes:
      greet:
        text:
          - {text: "I have given my evidence, and I am extremely busy.", condition: {not: {has-flag: rudd-recanted}}}
          - {text: I have written to resign. It took three tries., condition: {has-flag: rudd-recanted}}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: saw
            text: "What did you see that night?"
            once: true
            condition: &sworn {not: {has-flag: rudd-recanted}}
            nextNodeId: saw
          - id: marker
            text: "You signed this that night, in a cellar."
            condition: [{has-item: marker}, *sworn]
            nextNodeId: breaks
          - id: bluff
            text: Your log has the wrong wind, Captain.
            condition: [{has-flag: log-doubted}, *sworn, {not: &firm {stat: {id: will, value: 6}}}]
            once: true
            nextNodeId: blusters
          - id: stare
            text: Your log has the wrong wind. Look at me, Captain.
            condition: [{has-flag: log-doubted}, *sworn, *firm]
            nextNodeId: breaks
          - {id: fund, text: "Who handled the Fund's money?", once: true, nextNodeId: fund}
          - id: key
            text: Lend me your key to the belfry.
            condition: &wants-key [{any: [{has-flag: line-taken}, {visited: mission}]}, {not: {has-flag: belfry-open}}]
            once: true
            nextNodeId: key
          - {id: leave, text: Carry on.}
      saw:
        text: From this window, at eleven precisely, the High Light went dark. I was here all night. I am always here.
        nextNodeId: ask
      blusters:
        text: >-
          A slip of the pen. Unless you can find someone to say that I was elsewhere? No. Not on this side of the
          market.
        nextNodeId: ask
      breaks:
        text: >-
          I saw nothing. I was at cards. In the morning they all looked at me, and a ship was on the reef, so the light
          must have been out, mustn't it? I thought she would be fined. Give me the pen. I will tell Penhale so.
        effects: [{set-flag: rudd-recanted}, {reputation-adjust: {factionId: court, delta: 10}}]
        nextNodeId: ask
      fund:
        text: >-
          Any of us could. I never touched it. I have thought about it every day for six years, but I never touched it.
        nextNodeId: ask
      key:
        text: It is with my medals. That is to say, at a pawnshop in Roscoff, since about May. Try Vosper.
        nextNodeId: ask

  - id: noy-talk
    speakers: noy
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: "Store's empty. I'm paid to see that nobody goes in and finds it empty. Dry work."
            condition: {not: {has-flag: noy-drinking}}
          - {text: Lovely wall. I could look at it all day., condition: {has-flag: noy-drinking}}
        choices:
          - id: gin
            text: Have some gin.
            condition: [{has-item: gin}, {not: {has-flag: noy-drinking}}]
            effects: {remove-item: gin}
            nextNodeId: drinks
          - {id: leave, text: Keep it up.}
      drinks:
        text: I can't be seen drinking on duty. I shall have to face the wall.
        effects: {set-flag: noy-drinking}

  - id: cobb-talk
    speakers: cobb
    condition: {not: {has-flag: cobb-defied}}
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: >-
              Madam doesn't mind visitors. Looking's free, and who'd believe you? But nothing with figures in it leaves
              this yard.
            condition: &cobb-bars {not: {has-flag: cobb-settled}}
          - {text: I never saw you., condition: {has-flag: cobb-settled}}
        choices:
          - id: finch
            text: "Mr Finch, take this man's name."
            condition: [&smuggling [*cobb-bars, {has-item: stock-book}], {party-member: finch}]
            nextNodeId: named
          - id: sal
            text: "Sal, do you know this man?"
            condition: [*smuggling, {party-member: sal}]
            nextNodeId: known
          - id: children
            text: "What did your children have for breakfast, Cobb?"
            condition: [*smuggling, {has-flag: read-meals}]
            nextNodeId: hungry
          - id: brandy
            text: I also found some brandy.
            condition: [*smuggling, {has-item: brandy}]
            effects: {remove-item: brandy}
            nextNodeId: bought
          - id: fight
            text: Stand aside. (Fight)
            condition: *smuggling
            effects: [{set-flag: cobb-defied}, make-hostile]
          - {id: leave, text: I was only looking.}
      named:
        text: Don't write it down! What's he writing it down for? I was just going.
        effects: &cobb-yields {set-flag: cobb-settled}
      known:
        text: Afternoon, Auntie. No, Auntie. I was only holding the door.
        effects: *cobb-yields
      hungry:
        text: >-
          They go to the Mission. Same as everyone's. I've been guarding it since harvest, and they go to the Mission.
          Get along.
        effects: *cobb-yields
      bought:
        text: That's a funny-shaped book. I'll have to confiscate it. Off you go.
        effects: *cobb-yields

  - id: vosper-talk
    speakers: vosper
    entryNodeId: greet
    nodes:
      greet:
        text: The assessor. You have a certificate for me, I think. Nine hundred pounds, and the town can eat.
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - id: hand-over
            text: Here it is, signed. I am going home. (Ends the game)
            condition: {has-item: signed-certificate}
            effects: {set-flag: signed-away}
          - {id: cargo, text: "Did you buy the cargo?", once: true, nextNodeId: cargo}
          - {id: night, text: "Where were you that night?", once: true, nextNodeId: night}
          - {id: key, text: Lend me your key to the belfry., condition: *wants-key, once: true, nextNodeId: key}
          - {id: grain, text: I have been in the Bond Store., condition: *grain-open, nextNodeId: grain}
          - {id: leave, text: Not yet.}
      cargo:
        text: >-
          No, and I was offended. I came back from the county to find the money drawn and a ship chartered, by a
          trustee, the bank will not say which. I assumed that it was someone being noble.
        nextNodeId: ask
      night:
        text: >-
          At the tower at dusk, with the others. Rudd brought the rum. Then here, alone, doing sums. I have no friends
          to lie for me.
        nextNodeId: ask
      key:
        text: Take it. I have never been up. I understand that there is not even a bell.
        effects: {grant-item: belfry-key}
        nextNodeId: ask
      grain:
        text: >-
          It is not a crime to own wheat. It is only unpopular. There are forty coin in this drawer, for someone who
          found that store empty.
        choices:
          - id: force
            text: Sell at last year's price, or I read your stock book aloud at the pump.
            condition: {has-item: stock-book}
            effects: {remove-item: stock-book}
            nextNodeId: yields
          - {id: bribe, text: It was quite empty., nextNodeId: pays}
          - {id: later, text: Keep the drawer shut for now., nextNodeId: ask}
      yields:
        text: Last year's price, and they will put up a plaque to me. How disgusting. Very well.
        effects:
          - set-flag: grain-sold
          - reputation-adjust: {factionId: quay, delta: 10}
          - reputation-adjust: {factionId: court, delta: 10}
          - adjust-district: {id: lower-town, metric: commerce, delta: 30}
      pays:
        text: And by tonight it will be. I have a barge.
        effects: [{set-flag: hushed}, {currency: {currencyId: coin, amount: 40}}]

  - id: amory-talk
    speakers: amory
    entryNodeId: greet
    nodes:
      greet:
        text:
          - {text: "Have you eaten? Sit anywhere. Peter, move up for our guest.", condition: {not: *named}}
          - {text: Go to her. Please. Don't waste it on me., condition: *named}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: soup, text: I could eat., once: true, condition: {not: *named}, nextNodeId: soup}
          - id: jenet
            text: "Do you think Jenet Carne guilty?"
            once: true
            condition: {not: *named}
            nextNodeId: jenet
          - {id: money, text: "How do you pay for all this?", once: true, condition: {not: *named}, nextNodeId: money}
          - {id: key, text: Lend me your key to the belfry., condition: *wants-key, once: true, nextNodeId: key}
          - {id: leave, text: I will not keep you.}
      soup:
        text: Take it with you, you look hurried. No, I had mine earlier.
        effects: {grant-item: pasty}
        nextNodeId: ask
      jenet:
        text: >-
          I think that she was tired. I have been to the Justice four times to beg for her. Nobody imagined that they
          would use the post. It has not been used for sixty years.
        nextNodeId: ask
      money:
        text: One borrows from Tuesday to pay Monday. People are kind. I tell myself that it will all come out even.
        effects: {set-flag: heard-even}
        nextNodeId: ask
      key:
        text: The ladder is rotten, I could not have it on my conscience. Madam Vosper has one, if you must.
        nextNodeId: ask

  - id: finch-talk
    speakers: finch
    entryNodeId: greet
    nodes:
      greet:
        text: If you are going to do something, might I help? I know which forms. People are politer when I am there.
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: along, text: Get your hat., condition: {not: {party-member: finch}}, nextNodeId: along}
          - {id: justice, text: "How do I handle the Justice?", once: true, nextNodeId: justice}
          - {id: think, text: Help me think., condition: {has-flag: saw-sill}, nextNodeId: think}
          - {id: leave, text: "Later, Mr Finch."}
      along:
        text: I have had it on since breakfast.
        effects: recruit
      justice:
        text: >-
          Do not guess. She will hear one name. She has been known to hear a second, from someone who had done the court
          several good turns.
        nextNodeId: ask
      think:
        text: >-
          Three people had keys, and all three have something to be ashamed of, so that is no use. I should want to know
          who could get that oil, and I should want something in the wrecker's own writing. Then I should go and look at
          their hands.
        nextNodeId: ask

  - id: penhale-shut
    speakers: penhale
    condition: *law-lost
    entryNodeId: greet
    nodes:
      greet:
        text:
          - text: I am told that there is blood on you. This court does not hear murderers.
            condition: {has-flag: blood-known}
          - The matter is closed.

  - id: penhale-done
    speakers: penhale
    condition: {has-flag: writ-signed}
    entryNodeId: greet
    nodes:
      greet: {text: "Why are you still in my court? Run."}

  - id: penhale-talk
    speakers: penhale
    entryNodeId: greet
    nodes:
      greet:
        text:
          - {text: The sea does not adjourn. Be brief., condition: {not: *named}}
          - {text: "I am waiting, assessor.", condition: *named}
        nextNodeId: ask
      ask:
        text: ""
        choices:
          - {id: needs, text: "What would make you free her?", condition: {not: *named}, nextNodeId: needs}
          - id: rudd
            text: Captain Rudd withdraws his oath.
            condition: [{has-flag: rudd-recanted}, {not: {has-flag: light-proved}}]
            nextNodeId: rudd
          - id: wick
            text: This is the helmsman. He will swear to the lights.
            condition: [{party-member: wick}, {not: {has-flag: light-proved}}]
            nextNodeId: wick
          - id: accuse
            text: She was wrecked on purpose, and I can name the wrecker.
            condition:
              - {has-flag: light-proved}
              - {has-flag: saw-sand}
              - {has-flag: saw-sill}
              - {not: {has-flag: amory-accused}}
            nextNodeId: accuse
          - {id: resume, text: About Mr Amory., condition: [{has-flag: amory-accused}, {not: *named}], nextNodeId: why}
          - {id: decide, text: About the record., condition: *named, nextNodeId: record}
          - {id: leave, text: I will not take up your time.}
      needs:
        text:
          - Seven men are dead, and I will not unchain one person until I can chain another.
          - text: I have Captain Rudd's oath that there was no light. Break it, or bring me a better witness.
            condition: {not: {has-flag: light-proved}}
          - text: Show me why anyone should want that ship lost. Go and look at her.
            condition: {not: {has-flag: saw-sand}}
          - {text: Find the place where it was done., condition: {not: {has-flag: saw-sill}}}
          - Then give me a name.
        nextNodeId: ask
      rudd:
        text: >-
          Does he. Then I have no evidence that the light was out, and a very short list of people I can trust. Go on.
        effects: {set-flag: light-proved}
        nextNodeId: ask
      wick:
        speaker: narrator
        text: >-
          He tells it with his eyes shut. The Justice strikes out Rudd's oath, and then, in the same ink, writes a
          warrant for the boy, to be served tomorrow.
        effects: [{set-flag: light-proved}, {set-flag: wick-sworn}]
        nextNodeId: ask
      accuse:
        text: Sand in the hold, and a lantern in the belfry. A trustee, then. I will hear one name, so be sure of it.
        choices:
          - id: rudd
            text: Captain Rudd.
            condition: {not: {has-flag: rudd-cleared}}
            effects: {set-flag: rudd-cleared}
            nextNodeId: not-rudd
          - {id: amory, text: Mr Amory., effects: {set-flag: amory-accused}, nextNodeId: why}
          - id: vosper
            text: Madam Vosper.
            condition: {not: {has-flag: vosper-cleared}}
            effects: {set-flag: vosper-cleared}
            nextNodeId: not-vosper
          - {id: unsure, text: I am not sure yet.}
      not-rudd:
        text: Who pawned his key in May, and cannot buy a candle on credit, let alone white oil?
        nextNodeId: wrong
      not-vosper:
        text: Who had wheat of her own to sell, and has written to me weekly for ten years without one smear?
        nextNodeId: wrong
      wrong:
        text:
          - text: You have been of use to this court. I did not hear that. Think again.
            condition: &indulged {faction-rep: {id: court, value: 30}}
          - text: "You guessed. With that woman standing out there, you guessed. The sentence stands."
            condition: {not: *indulged}
        effects:
          - {set-flag: court-closed, when: {not: *indulged}}
          - reputation-adjust: {factionId: court, delta: -30}
      why:
        text: He is the only good man I know. You will have to tell me why.
        choices:
          - {id: belfry, text: It is his belfry., once: true, nextNodeId: no-reason}
          - id: hand
            text: The wrecker is left-handed and burns white oil. That fits only one trustee.
            condition: [{has-flag: read-note}, {has-flag: oil-buyers}]
            nextNodeId: confession
          - id: phrase
            text: The wrecker wrote that it would all come out even. He said the same to me.
            condition: [{has-flag: read-note}, {has-flag: heard-even}]
            nextNodeId: confession
          - id: dinners
            text: He burns white oil, and he has served three winters of dinners out of an empty poor box.
            condition: [{has-flag: read-meals}, {has-flag: oil-buyers}]
            nextNodeId: confession
          - {id: more, text: I will bring you more., nextNodeId: more}
      no-reason:
        text: And there are three keys to it. Do better.
        effects: {reputation-adjust: {factionId: court, delta: -5}}
        nextNodeId: more
      more:
        text: Find out who buys that oil. Find me some writing, or find where the money went.
      confession:
        speaker: narrator
        text: >-
          They fetch him in his apron. He looks at you with something like gratitude. "I spent it," he says. "On
          dinners. It was gone by last spring, and they kept bringing me their pennies. I thought, the underwriters are
          rich, and she will only go aground. I put the drops in Jenet's soup. And then the wind changed."
        effects: [{set-flag: amory-named}, {teleport: {zoneId: moot-hall, who: amory}}, {play-cue: scene.conviction}]
        nextNodeId: record
      record:
        text:
          - >-
            She goes free either way. But if I write fraud, your masters pay nothing. If I write that an old fool left a
            lamp in a window, they pay in full, he goes home, and the widows are never told.
          - {text: "There is wheat in the town now, I hear. It would be a thin winter, but no worse.", condition: *fed}
          - {text: There is a week's bread in this town., condition: {not: *fed}}
          - You have seen the cargo, and I have not. What was in it?
        choices:
          - {id: truth, text: Sand., nextNodeId: writ}
          - id: lie
            text: Wheat.
            condition: {not: {has-flag: sand-known}}
            effects: {set-flag: lied}
            nextNodeId: writ
          - {id: too-late, text: Wheat., condition: {has-flag: sand-known}, once: true, nextNodeId: too-late}
      too-late:
        text: It might have been, this morning. But I can hear them in the market from here. It was sand, assessor.
        nextNodeId: writ
      writ:
        text: So recorded. Here is the writ. Take it to Hosken, and do not walk.
        effects: {set-flag: writ-signed}

# Story

quests:
  - id: the-good-intent
    name: The Good Intent
    triggers: &from-the-start [{event: hero.joined, effect: offer}]
    failConditions: [*law-lost]
    stages:
      - id: hear-her
        name: Hear the keeper
        description: Before you sign anything, ask the keeper at the Tide Post about her light.
        when:
          any:
            - has-flag: met-jenet
            - has-flag: saw-sill
            - &proved {any: [{has-flag: light-proved}, {has-flag: rudd-recanted}]}
        nextStage: find-a-witness
      - id: find-a-witness
        name: Find a witness
        description: Someone from the ship may have lived. Ask about, and search the places where a person could hide.
        when: {any: [{has-flag: wick-told}, *proved]}
        nextStage: see-the-wreck
      - id: see-the-wreck
        name: See the wreck
        description: Cross the sands to the Wreck while you can. Examine what she carried, and where she was heading.
        when: [{has-flag: saw-sand}, {any: [{has-flag: line-taken}, {has-flag: saw-sill}]}]
        nextStage: climb-the-belfry
      - id: climb-the-belfry
        name: Find the false light
        description: Get into the Belfry, above the Mission.
        when: {has-flag: saw-sill}
        nextStage: break-the-oath
      - id: break-the-oath
        name: Break the Captain's oath
        description: Make Rudd take it back, or bring the helmsman to swear. Then tell the Justice, in the Moot Hall.
        when: {has-flag: light-proved}
        nextStage: name-the-wrecker
      - id: name-the-wrecker
        name: Name the wrecker
        description: One of three trustees did it. Work out which, and tell the Justice in the Moot Hall. Do not guess.
        when: {has-flag: writ-signed}
        nextStage: run
      - id: run
        name: Run
        description: Take the writ to Hosken at the Tide Post.
        when: {has-flag: released}

  # The clock. Its stages set the flags that the rest of the world reads: see `triggers`.
  - id: the-tide
    name: The Tide
    triggers: *from-the-start
    stages:
      - id: ebb
        name: The ebb
        description: The sea is going out. It will be over the keeper's head by round 100.
        when: {round: 25}
        nextStage: slack
      - id: slack
        name: Low water
        description: The sea has stopped, a mile out. It will be over her head by round 100.
        when: {round: 50}
        nextStage: flood
      - id: flood
        name: The flood
        description: The tide has turned. The way to the reef will be gone by round 75, and she by round 100.
        when: {round: 75}
        nextStage: waist
      - id: waist
        name: At her waist
        description: The sands are covered. You have until round 100.
        when: {round: 90}
        nextStage: chin
      - id: chin
        name: At her chin
        description: All over town, people have stopped talking. Go now.
        when: {any: [{has-flag: released}, {has-flag: cut-loose}]}

  - id: the-back-door
    name: The Back Door
    triggers:
      - {event: quest.failed, condition: {payload-equals: {key: questId, value: the-good-intent}}, effect: offer}
    stages:
      - id: find-a-boat
        name: Find a boat
        description: If the law will not free her, Mother Gannet at the Eel Pot has other ways out of town.
        when: {has-flag: boat-ready}
        nextStage: get-the-key
      - id: get-the-key
        name: Get Hosken's key
        description: Hide and pick his pocket, bring a widow to shame him, or fight him at the Tide Post.
        when: {any: [{has-item: post-key}, {has-flag: key-lost}]}
        nextStage: unlock-her
      - id: unlock-her
        name: Unlock her
        description: Jenet will run once the court is shut to you, or the tide has turned. She is at the Tide Post.
        when: {has-flag: cut-loose}

  - id: bread
    name: Bread
    failConditions: {has-flag: hushed}
    stages:
      - id: look
        name: Look in the Bond Store
        description: Four hundred sacks went into the Bond Store, behind the Custom House, and never came out.
        when: {any: [{has-flag: found-grain}, *fed]}
        nextStage: choose
      - id: choose
        name: Get the wheat out
        description: Sal's porters would take it by force. Madam Vosper would prefer to talk.
        when: *fed
    rewards: {xp: 20}

  - id: counting-to-three
    name: Counting to Three
    failConditions: [{defeated: dace}, *deep]
    stages:
      - id: fetch
        name: Send Dace home
        description: Mother Gannet wants her son off the Wreck before the flood.
        when: {has-flag: dace-home}
    rewards: {xp: 10}

  - id: wills-watch
    name: Will's Watch
    failConditions: [[{has-flag: dace-home}, {not: {has-flag: watch-found}}]]
    stages:
      - id: find
        name: Find the watch
        description: Sal thinks that some mudlark has had it off the Wreck.
        when: {has-flag: watch-found}
        nextStage: return
      - id: return
        name: Take it to Sal
        description: The watch belongs to Sal Tregear, of the Fish Market.
        when: {has-flag: watch-returned}
    rewards: {xp: 10}

triggers:
  # The tide.
  - event: quest.stage.advanced
    condition: {payload-equals: {key: stageId, value: slack}}
    once: true
    effect: {adjust-district: {id: lower-town, metric: commerce, delta: -20}}
  - {event: quest.stage.advanced, condition: {payload-equals: {key: stageId, value: flood}}, effect: {set-flag: flood}}
  - event: quest.stage.advanced
    condition: {payload-equals: {key: stageId, value: waist}}
    effect: {set-flag: deep-water}

  # A way that one hero has found is open to the rest.
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: wreck}}
    once: true
    effect:
      - set-flag: sands-crossed
      - narrate: "Tib takes you out by a road like a drunkard's signature. On either hand the sand sighs."
        when: *with-tib
  - event: world.zone.entered
    condition: {payload-equals: {key: zoneId, value: belfry}}
    effect: {set-flag: belfry-open}
  - event: world.flag.changed
    condition: {payload-equals: {key: key, value: found-grain}}
    effect: {start-quest: bread}
  - {event: item.acquired, condition: {payload-equals: {key: itemId, value: watch}}, effect: {set-flag: watch-found}}
  - event: combat.entity.defeated
    condition: [{payload-equals: {key: entityId, value: dace}}, {not: {has-flag: watch-found}}]
    effect: [{narrate: A silver watch slides out of his shirt.}, {grant-item: watch}]

  # Companions have eyes of their own.
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: net-loft}}, *with-tib, {not: {has-flag: met-wick}}]
    once: true
    effect: {narrate: '"Keep searching till you find him," says Tib. "I can hear him trying not to sniff."'}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: mission}}, *with-tib]
    once: true
    effect: {narrate: 'Tib takes off her cap. "That was my bowl, the blue one. I''d be dead but for him."'}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: high-light}}, *with-tib]
    once: true
    effect: {narrate: "Low on the wall, in chalk, is an alphabet with the S backward. Tib stands in front of it."}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: eel-pot}}, {party-member: finch}]
    once: true
    effect: {narrate: '"I see no kegs," Mr Finch tells the room, in a high voice. Somebody gives him one to sit on.'}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: tide-post}}, {party-member: finch}]
    once: true
    effect: {narrate: 'Mr Finch looks at the weed on the post, and how high it goes. "I only wrote it out," he says.'}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: tide-post}}, {party-member: wick}]
    once: true
    effect: {narrate: '"Was it you at the wheel?" says Jenet. "You held a good line. I saw where she lies."'}
  - event: world.zone.entered
    condition: [{payload-equals: {key: zoneId, value: wreck}}, {party-member: sal}]
    once: true
    effect: {narrate: Sal finds the mate's cabin without being told. She goes in and makes the bed.}

  # A gift works as well handed over as offered in talk.
  - event: item.given
    condition: [{payload-equals: {key: itemId, value: gin}}, {payload-equals: {key: toEntityId, value: noy}}]
    effect: [{narrate: "He cannot be seen drinking on duty, so he turns to face the wall."}, {set-flag: noy-drinking}]
  - event: item.given
    condition: [{payload-equals: {key: itemId, value: pasty}}, {payload-equals: {key: toEntityId, value: wick}}]
    effect: [{narrate: It is gone in three bites. He looks readier to talk.}, {set-flag: wick-fed}]
  - event: item.given
    condition:
      - payload-equals: {key: itemId, value: tobacco}
      - payload-equals: {key: toEntityId, value: gannet}
      - not: {has-flag: pipe-filled}
    effect: *pipe-filled
  - event: item.given
    condition: [{payload-equals: {key: itemId, value: watch}}, {payload-equals: {key: toEntityId, value: sal}}]
    once: true
    effect: *watch-returned
  - event: item.given
    condition:
      - {payload-equals: {key: itemId, value: signed-certificate}}
      - {payload-equals: {key: toEntityId, value: vosper}}
    effect: {set-flag: signed-away}

  # Word gets about only if someone saw.
  - event: world.zone.entered
    condition:
      - {payload-equals: {key: zoneId, value: fish-market}}
      - {has-flag: saw-sand}
      - *overlooked
      - {not: {has-flag: sand-known}}
    effect:
      - set-flag: sand-known
      - narrate: >-
          The news has got here first. Dace's lookout, is standing on a fish table, pouring sand out of her
          hat, and the whole market is watching it fall.
      - adjust-district: {id: lower-town, metric: rumorDensity, delta: 60}
      - reputation-adjust: {factionId: quay, delta: 10}
      - reputation-adjust: {factionId: court, delta: -10}
  - event: rumor.belief.propagated
    condition: {payload-equals: {key: factionId, value: mudlarks}}
    once: true
    effect:
      - set-flag: mudlark-blood
      - narrate: A whistle goes along the shore, and is passed on. The mudlarks know.
  - event: rumor.belief.propagated
    condition: {not: {payload-equals: {key: factionId, value: mudlarks}}}
    once: true
    effect:
      - set-flag: blood-known
      - narrate: A rattle starts up in the town, and then another. Somebody saw, and has told the Watch.
      - adjust-district: {id: lower-town, metric: morale, delta: -25}

beats:
  - id: offshore-wind
    effects:
      - set-flag: tide-held
      - narrate: >-
          The wind comes round off the land and leans on the sea. It will hold the top of the tide for thirty rounds.
  - id: bread-riot
    effects:
      - narrate: A roar goes up from the market. The porters have found the wheat by themselves.
      - set-flag: grain-seized
      - adjust-district: {id: the-bond, metric: stability, delta: -20}
      - adjust-district: {id: lower-town, metric: morale, delta: -25}
  - id: wick-finds-his-nerve
    effects:
      - narrate: >-
          A child tugs your sleeve. The drowned boy in the Net Loft says to tell you: two lights, and the top one white.
      - set-flag: wick-told

endings:
  - id: fair-copy
    outcome: victory
    when: [{has-flag: released}, {has-flag: lied}]
    text:
      - &unchained >-
        Hosken reads the writ twice, with his finger, and has the chain off before he has finished crying. Jenet Carne
        walks up the beach, past everybody, and at dusk the High Light is lit.
      - >-
        The underwriters pay. The grain comes in November, and Mr Amory ladles it out, and the widows bless him in the
        street. You have never seen a man so punished. You have forty-one wrecks now, and you do not talk about this
        one.
      - &wick-pays {text: Wick gets his seven years., condition: {has-flag: wick-sworn}}
      - &wick-free
        text: The High Light has a new boy to clean the glass. Nobody can think where he came from.
        condition: [{has-flag: wick-told}, {not: {has-flag: wick-sworn}}, {not: {defeated: wick}}]
  - id: come-out-even
    outcome: victory
    when: [{has-flag: released}, *fed]
    text:
      - *unchained
      - >-
        The underwriters pay nothing. Amory goes to the assizes, and three hundred children line the road. But Vosper's
        wheat lasts until April, with Sal Tregear at the ladle, and in the spring they saw the post off level with the
        sand.
      - text: Two porters are still in gaol for the riot. They are sent a great many loaves.
        condition: {has-flag: grain-seized}
      - *wick-pays
      - *wick-free
  - id: hard-winter
    outcome: victory
    when: {has-flag: released}
    text:
      - *unchained
      - >-
        The underwriters pay nothing, and send you a ham. Amory goes to the assizes and the Mission shuts. In February
        Mr Finch writes, as you asked him to, with the number of burials. It was all true, what you said.
      - {text: Madam Vosper has had a very good year., condition: {has-flag: hushed}}
      - *wick-pays
      - *wick-free
  - id: by-the-back-door
    outcome: victory
    when: {has-flag: cut-loose}
    text:
      - >-
        The chain drops, and Gannet's gig slides out of the gully. Jenet Carne sits in the stern, facing backward. At
        dusk, five miles out, the High Light comes on, late and smoking. "They've not trimmed it," she says. She is
        alive, and in Polgarrow she will always be the woman who drowned seven men.
      - {text: "Hosken had a little girl. You try not to know that.", condition: {defeated: hosken}}
  - id: signed-and-sealed
    outcome: defeat
    when: {has-flag: signed-away}
    text: >-
      It is a clean claim, and you are commended for your speed. The packet floats at five. You take a seat on the side
      away from the post, but so has everyone else, and the master asks some of you to move.
  - id: kept-company
    outcome: defeat
    when: {has-flag: stayed}
    text: >-
      She tells you how to trim a wick, and which pane leaks, and makes you say it back. You stay until Hosken carries
      you up the beach. That night you climb the ninety stairs, since nobody else has thought to, and light it.
  - id: no-keeper
    outcome: defeat
    when: {defeated: jenet}
    text: The sea comes in, and finds its work done. They leave the chain where it is, for you.
  - id: high-water
    outcome: defeat
    when: {any: [[{round: 100}, {not: {has-flag: tide-held}}], {round: 130}]}
    text:
      - >-
        The boats lift off the mud, one after another, and swing to their moorings. It is a beautiful evening. Where the
        post was there is a small crease in the water, and then not even that.
      - {text: The writ is still in your hand., condition: {has-flag: writ-signed}}
  - id: found-drowned
    outcome: defeat
    when: all-heroes-down
    text: The court finds that you slipped. The underwriters send another assessor, who signs.

# Heroes

progressionTrees:
  - id: the-trade
    name: Tricks of the Trade
    nodes:
      - id: level-stare
        name: Level Stare
        description: "1 more will. At 6, liars fold."
        cost: 30
        effects: {stat-boost: {stat: will, amount: 1}}
      - id: soft-step
        name: Soft Step
        description: "1 more instinct, for hiding and finding."
        cost: 30
        effects: {stat-boost: {stat: instinct, amount: 1}}
      - id: dock-manners
        name: Dock Manners
        description: 1 more vigor.
        cost: 30
        effects: {stat-boost: {stat: vigor, amount: 1}}

buildCatalog:
  statBudget: 2
  maxTraits: 2
  requiredFlaws: 1
  archetypes:
    - id: advocate
      name: Struck-Off Advocate
      description: You can still make a witness wish that he had stayed in bed.
      statPriorities: {vigor: 2, instinct: 4, will: 6}
    - id: mate
      name: Beached Mate
      description: You can read a sandbank without a guide, and lift most people.
      statPriorities: {vigor: 6, instinct: 3, will: 3}
      startingTags: [seafarer]
    - id: housebreaker
      name: Retired Housebreaker
      description: The underwriters found it cheaper to employ you. Locks still open.
      statPriorities: {vigor: 3, instinct: 6, will: 3}
      startingTags: [picklock]
  backgrounds:
    - {id: judges-child, name: Judge's Child, description: The court knows your name., factionModifiers: {court: 10}}
    - {id: porters-child, name: Porter's Child, description: The quay knows your accent., factionModifiers: {quay: 10}}
    - id: foundling
      name: Foundling
      description: The mudlarks know one of their own.
      factionModifiers: {mudlarks: 10}
  traits:
    - id: expenses
      name: Creative Expenses
      description: 12 more coin.
      category: perk
      effects: {currency: {currencyId: coin, amount: 12}}
    - id: weathered
      name: Weathered
      description: 4 more hit points.
      category: perk
      effects: {resource-modifier: {resource: hp, amount: 4}}
    - id: seasick
      name: Still Seasick
      description: 1 less vigor.
      category: flaw
      effects: {stat-modifier: {stat: vigor, amount: -1}}
    - id: squeaky
      name: New Shoes
      description: They squeak. 1 less instinct.
      category: flaw
      effects: {stat-modifier: {stat: instinct, amount: -1}}
    - id: robbed
      name: Robbed on the Packet
      description: 10 less coin.
      category: flaw
      incompatibleWith: [expenses]
      effects: {currency: {currencyId: coin, amount: -10}}
