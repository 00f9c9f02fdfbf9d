"""Sealed bids: everyone moves at once, against a timer.

Each player holds the cards 1 to 7, and lots worth 1 to 7 come up in a random order. For each lot, everyone bids one
card face down. Equal bids cancel, and the highest that is left takes the lot. Every card that was bid is spent.
"""

from random import Random

from ai_rpg_engine.match import kit
from ai_rpg_engine.match.kit import Context, Illegal, Node, State

meta = {
    "name": "Sealed bids",
    "description": "Bid a card in secret before time runs out. Equal bids cancel.",
    "minPlayers": 2,
    "maxPlayers": 5,
}
CARDS = (1, 2, 3, 4, 5, 6, 7)
SECONDS = 20


def setup(ctx: Context) -> State:
    state = kit.new_table(ctx, lots=ctx.deck(CARDS), gone=[])
    state["hands"] = {player_id: list(CARDS) for player_id in state["order"]}
    state["points"] = dict.fromkeys(state["order"], 0)
    open_lot(state, ctx)
    return state


def open_lot(state: State, ctx: Context) -> None:
    state["bids"] = {}
    state["lot"] = next(iter(kit.draw(state["lots"])), None)
    ctx.set_deadline(SECONDS, "time_up")


def bid(state: State, ctx: Context, card: int) -> None:
    """The card stays in the hand until the bids are opened. Hands are public, so a gap would give the bid away."""
    if ctx.player_id in state["bids"]:
        raise Illegal("You have already bid for this lot.", "alreadyBid")
    if card not in state["hands"][ctx.player_id]:
        raise Illegal("You do not hold that card.", "notInHand")
    state["bids"][ctx.player_id] = card
    kit.log(state, f"{state['names'][ctx.player_id]} seals a bid.")
    if not waited_for(state):
        open_bids(state, ctx)


def time_up(state: State, ctx: Context) -> None:
    for player_id in waited_for(state):
        state["bids"][player_id] = min(state["hands"][player_id])
        kit.log(state, f"{state['names'][player_id]} runs out of time, and bids their lowest card.")
    open_bids(state, ctx)


moves = {"bid": bid}
timed = {"time_up": time_up}


def waited_for(state: State) -> list[str]:
    return [player_id for player_id in state["order"] if player_id not in state["bids"]]


def open_bids(state: State, ctx: Context) -> None:
    names, bids, lot = state["names"], state["bids"], state["lot"]
    cards = list(bids.values())
    standing = [player_id for player_id, card in bids.items() if cards.count(card) == 1]
    if standing:
        winner = max(standing, key=bids.get)
        state["points"][winner] += lot
        verdict = f"{names[winner]} takes the {lot}."
    else:
        verdict = f"The bids cancel, and nobody takes the {lot}."
    opened = ", ".join(f"{bids[player_id]} from {names[player_id]}" for player_id in state["order"])
    kit.log(state, f"Bids: {opened}. {verdict}")
    ctx.effect("reveal", title=verdict, text=opened)

    for player_id, card in bids.items():
        state["hands"][player_id].remove(card)
    state["gone"].append(lot)
    open_lot(state, ctx)


def actions(state: State, player_id: str) -> list[Node]:
    if player_id in state["bids"]:
        return []
    return [kit.action("bid", f"Bid {card}", card=card) for card in state["hands"][player_id]]


def result(state: State) -> Node | None:
    if state["lot"] is not None:
        return None
    points = state["points"]
    winners = [player_id for player_id in points if points[player_id] == max(points.values())]
    return {"winners": winners, "reason": "The last lot has gone.", "scores": points}


def view(state: State, player_id: str | None) -> Node:
    zones = [kit.zone("lot", "Up for bids"), kit.zone("gone", "Gone"), kit.zone("bids", "Sealed bids")]
    cards = [kit.piece(f"lot-{lot}", "card", "gone", lot) for lot in state["gone"]]
    if lot := state["lot"]:
        cards.append(kit.piece(f"lot-{lot}", "card", "lot", lot))
    if state["lots"]:
        cards.append(kit.piece("lots", "deck", "lot", count=len(state["lots"])))
    for key, name in state["names"].items():
        zones.append(kit.zone(f"hand-{key}", name, seat=key))
        cards += [kit.piece(f"card-{key}-{card}", "card", f"hand-{key}", card) for card in state["hands"][key]]
        if key in state["bids"]:
            face = state["bids"][key] if key == player_id else None
            cards.append(kit.piece(f"bid-{key}", "card", "bids", face, label=name, by=key))
    return kit.tabletop(state, zones, cards, active=waited_for(state) if lot else [], scores=state["points"])


def faces(view: Node, zone_id: str) -> list[int]:
    return [card["face"] for card in view["scene"]["objects"] if card["zone"] == zone_id and card["faceUp"]]


def sample(view: Node, random: Random) -> State:
    """A state that fits the view: the lots to come in any order, and each sealed bid any card of its owner's."""
    points = {player["id"]: player["score"] for player in view["hud"]["players"]}
    hands = {player_id: faces(view, f"hand-{player_id}") for player_id in points}
    sealed = [card for card in view["scene"]["objects"] if card["zone"] == "bids"]
    bids = {card["by"]: card.get("face") or random.choice(hands[card["by"]]) for card in sealed}
    gone, up = faces(view, "gone"), faces(view, "lot")
    lots = [lot for lot in CARDS if lot not in gone + up]
    random.shuffle(lots)
    return kit.table_of(view, points=points, hands=hands, bids=bids, gone=gone, lots=lots, lot=next(iter(up), None))


def disguise(state: State, player_id: str | None, random: Random) -> State:
    """What is secret from whom: the order of the lots from everyone, and each bid from all but its bidder."""
    random.shuffle(state["lots"])
    for key in state["bids"]:
        if key != player_id:
            state["bids"][key] = random.choice(state["hands"][key])
    return state


def score(state: State, player_id: str) -> float:
    """Points, and something for the cards in hand. A sealed bid is worth most when it is just above the lot."""
    worth = state["points"][player_id] + sum(state["hands"][player_id]) / 2
    if card := state["bids"].get(player_id):
        worth -= abs(card - state["lot"] - 1)
    return float(worth)


def bot(view: Node, actions: list[Node], random: Random) -> Node:
    """Bids about what the lot is worth, but never so exactly that it could be read."""
    aim = faces(view, "lot")[0] + random.uniform(-1, 2)
    return min(actions, key=lambda action: abs(action["args"]["card"] - aim))


def invariants(state: State) -> list[str]:
    left = len(CARDS) - len(state["gone"])
    return [f"{key} does not hold {left} cards." for key, hand in state["hands"].items() if len(hand) != left]
