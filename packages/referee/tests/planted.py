"""Small sound games, and a way to plant one fault in them."""

from ai_rpg_engine.match import open_game

COIN = """
from ai_rpg_engine.match import kit

meta = {"name": "Coin", "minPlayers": 2, "maxPlayers": 2}

def setup(ctx):
    return kit.new_table(ctx, winners=None)

def toss(state, ctx):
    kit.require_turn(state, ctx)
    heads = ctx.random.random() < ctx.options.get("heads", 0.5)
    state["winners"] = [state["order"][0 if heads else 1]]

moves = {"toss": toss}

def actions(state, player_id):
    return [kit.action("toss")] if state["turn"] == player_id else []

def result(state):
    return None if state["winners"] is None else {"winners": state["winners"]}

def view(state, player_id):
    return kit.tabletop(state, [], [])
"""

RACE = """
from ai_rpg_engine.match import kit

meta = {"name": "Race", "minPlayers": 2, "maxPlayers": 3}

def setup(ctx):
    return kit.new_table(ctx, places={player["id"]: 0 for player in ctx.players})

def run(state, ctx, steps: int):
    kit.require_turn(state, ctx)
    if steps not in (1, 2):
        raise kit.Illegal("Take one step or two.")
    state["places"][ctx.player_id] += steps + ctx.random.randint(0, 2)
    kit.pass_turn(state)

moves = {"run": run}

def actions(state, player_id):
    return [kit.action("run", steps=steps) for steps in (1, 2)] if state["turn"] == player_id else []

def result(state):
    home = [key for key, place in state["places"].items() if place >= 12]
    return {"winners": home} if home else None

def score(state, player_id):
    return state["places"][player_id]

def invariants(state):
    return []

def view(state, player_id):
    return kit.tabletop(state, [], [], scores=state["places"])
"""

CARDS = """
from ai_rpg_engine.match import kit

meta = {"name": "Cards", "minPlayers": 2, "maxPlayers": 2}

def setup(ctx):
    state = kit.new_table(ctx, deck=ctx.deck(range(1, 31)), played=[])
    state["hands"] = {key: sorted(kit.draw(state["deck"], 2)) for key in state["order"]}
    # dealt
    return state

def play(state, ctx, card: int):
    kit.require_turn(state, ctx)
    hand, name = state["hands"][ctx.player_id], state["names"][ctx.player_id]
    if card not in hand:
        raise kit.Illegal("You do not hold that.")
    hand.remove(card)
    state["played"].append(card)
    kit.log(state, f"{name} plays the {card}.")
    (drawn,) = kit.draw(state["deck"])
    hand[:] = sorted([*hand, drawn])
    ctx.effect("toast", to=[ctx.player_id], text=f"You draw the {drawn}.")
    # drawn
    kit.pass_turn(state)

moves = {"play": play}

def actions(state, player_id):
    return [kit.action("play", card=card) for card in state["hands"][player_id]] if state["turn"] == player_id else []

def result(state):
    return {"winners": [state["order"][sum(state["played"]) % 2]]} if len(state["played"]) == 3 else None

def view(state, player_id):
    zones = [kit.zone(key, name, "fan", seat=key) for key, name in state["names"].items()]
    cards = [
        kit.piece(f"{key}-{at}", "card", key, card if key == player_id else None)
        for key, hand in state["hands"].items()
        for at, card in enumerate(hand)
    ]
    return kit.tabletop(state, zones, cards, played=state["played"])

def disguise(state, player_id, random):
    hidden = [hand for key, hand in state["hands"].items() if key != player_id]
    deck = state["deck"] = sorted(state["deck"] + [card for hand in hidden for card in hand])
    random.shuffle(deck)
    for hand in hidden:
        hand[:] = sorted(kit.draw(deck, len(hand)))
    return state
"""


def planted(folder, source, *swaps, trusted=True):
    """`swaps` alternate between a text of the source and what takes its place."""
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    (file := folder / "game.py").write_text(source)
    return open_game(file, trusted=trusted)


def keep(**changes):
    """A world that the explorer wins: a yard, a hall with a weak boss, and a sealed attic."""
    return {
        "meta": {"id": "keep", "name": "The Keep"},
        "start": "yard",
        "playerTemplate": {"baseStats": {"vigor": 5, "instinct": 5, "will": 5}, "baseResources": {"hp": 30}},
        "zones": [
            {"id": "yard", "name": "Yard", "exits": ["lane"]},
            {"id": "lane", "name": "Lane", "exits": ["hall"]},
            {"id": "hall", "name": "Hall"},
            {"id": "attic", "name": "Attic"},
        ],
        "entities": [
            {
                "id": "ogre",
                "name": "Ogre",
                "type": "enemy",
                "zoneId": "hall",
                "tags": ["enemy", "boss"],
                "aiProfile": "aggressive",
                "baseStats": {"vigor": 4, "instinct": 4},
                "baseResources": {"hp": 6},
            },
            {"id": "ghost", "name": "Ghost", "zoneId": "attic", "baseResources": {"hp": 5}},
        ],
        **changes,
    }
