"""Liar's dice: a game of hidden dice.

Everyone rolls under a cup. In turn, each claims that the table holds at least so many of one face, or doubts the last
claim. Then the cups are lifted, and whoever was wrong loses a die. The last player with dice wins.
"""

from math import comb
from random import Random

from ai_rpg_engine.match import kit
from ai_rpg_engine.match.kit import Context, Illegal, Node, State

meta = {
    "name": "Liar's dice",
    "description": "Raise the bid or call the bluff. The last player with dice wins.",
    "minPlayers": 2,
    "maxPlayers": 6,
}
DICE = 3
FACES = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def setup(ctx: Context) -> State:
    state = kit.new_table(ctx, cups={player["id"]: [1] * DICE for player in ctx.players})
    state["turn"] = ctx.random.choice(state["order"])
    shake(state, ctx)
    return state


def shake(state: State, ctx: Context) -> None:
    state["bid"] = None
    for player_id in still_in(state):
        state["cups"][player_id] = sorted(ctx.roll(len(state["cups"][player_id]), to=[player_id]))


def still_in(state: State) -> list[str]:
    return [player_id for player_id, cup in state["cups"].items() if cup]


def all_dice(state: State) -> list[int]:
    return [die for cup in state["cups"].values() for die in cup]


def spoken(count: int, face: int) -> str:
    return f"{count} {FACES[face]}{'' if count == 1 else 'es' if face == 6 else 's'}"


def beats(count: int, face: int, last: Node | None) -> bool:
    """More dice of any face, or as many of a higher face."""
    return last is None or (count, face) > (last["count"], last["face"])


def bid(state: State, ctx: Context, count: int, face: int) -> None:
    kit.require_turn(state, ctx)
    if face not in FACES or not 1 <= count <= len(all_dice(state)):
        raise Illegal("There are no dice for that bid.", "noSuchBid")
    if not beats(count, face, state["bid"]):
        raise Illegal("A bid must beat the last one.", "bidTooLow")
    state["bid"] = {"count": count, "face": face, "by": ctx.player_id}
    kit.log(state, f"{state['names'][ctx.player_id]} bids {spoken(count, face)}.")
    kit.pass_turn(state, among=still_in(state))


def doubt(state: State, ctx: Context) -> None:
    kit.require_turn(state, ctx)
    if (last := state["bid"]) is None:
        raise Illegal("There is no bid to doubt yet.", "noBid")
    names, cups = state["names"], state["cups"]
    found = all_dice(state).count(last["face"])
    loser = ctx.player_id if found >= last["count"] else last["by"]
    lifted = "; ".join(f"{names[key]} {' '.join(map(str, cups[key]))}" for key in still_in(state))
    verdict = f"The table has {spoken(found, last['face'])}, so {names[loser]} loses a die."
    kit.log(state, f"{names[ctx.player_id]} doubts it. The cups come up: {lifted}.")
    kit.log(state, verdict)
    ctx.effect("reveal", title="Liar!", text=verdict)

    cups[loser].pop()
    state["turn"] = loser
    if not cups[loser]:
        kit.pass_turn(state, among=still_in(state))
    shake(state, ctx)


moves = {"bid": bid, "doubt": doubt}


def actions(state: State, player_id: str) -> list[Node]:
    if state["turn"] != player_id:
        return []
    raises = [
        kit.action("bid", spoken(count, face), count=count, face=face)
        for count in range(1, len(all_dice(state)) + 1)
        for face in FACES
        if beats(count, face, state["bid"])
    ]
    return [kit.action("doubt", "Liar!"), *raises] if state["bid"] else raises


def result(state: State) -> Node | None:
    left = still_in(state)
    return {"winners": left, "reason": "Nobody else has a die left."} if len(left) == 1 else None


def view(state: State, player_id: str | None) -> Node:
    """Another player's die is sent with no face at all, so there is nothing for a curious client to find."""
    zones = [kit.zone(f"cup-{key}", name, seat=key) for key, name in state["names"].items()]
    dice = [
        kit.piece(f"die-{key}-{at}", "die", f"cup-{key}", die if key == player_id else None)
        for key, cup in state["cups"].items()
        for at, die in enumerate(cup)
    ]
    if last := state["bid"]:
        zones.append(kit.zone("bid", f"{state['names'][last['by']]} bids"))
        dice.append(kit.piece("claim", "die", "bid", last["face"], count=last["count"], by=last["by"]))
    return kit.tabletop(state, zones, dice, scores={key: len(cup) for key, cup in state["cups"].items()})


def sample(view: Node, random: Random) -> State:
    """A state that fits the view, with a guess for each hidden die. The greedy bot looks ahead on these."""
    state = kit.table_of(view, cups={player["id"]: [] for player in view["hud"]["players"]}, bid=None)
    for die in view["scene"]["objects"]:
        if die["zone"] == "bid":
            state["bid"] = {"count": die["count"], "face": die["face"], "by": die["by"]}
        else:
            state["cups"][die["zone"].removeprefix("cup-")].append(die.get("face") or random.randint(1, 6))
    return state


def disguise(state: State, player_id: str | None, random: Random) -> State:
    """What is secret from whom: every cup but one's own. The audit checks that rerolling them changes no view."""
    for key, cup in state["cups"].items():
        if key != player_id:
            cup[:] = sorted(random.randint(1, 6) for _ in cup)
    return state


def score(state: State, player_id: str) -> float:
    """Dice held, less the others'. A standing bid that is a lie is half a die lost."""
    last = state["bid"]
    lying = last is not None and last["by"] == player_id and all_dice(state).count(last["face"]) < last["count"]
    return 2 * len(state["cups"][player_id]) - len(all_dice(state)) - 0.5 * lying


def bot(view: Node, actions: list[Node], random: Random) -> Node:
    """Says whatever is likeliest to be true, with enough noise to bluff now and then."""
    dice = [die for die in view["scene"]["objects"] if die["zone"] != "bid"]
    mine = [die["face"] for die in dice if die["faceUp"]]
    unseen = len(dice) - len(mine)

    def chance(count: int, face: int) -> float:
        needed = max(0, count - mine.count(face))
        return float(sum(comb(unseen, hits) * 5 ** (unseen - hits) for hits in range(needed, unseen + 1)) / 6**unseen)

    def appeal(action: Node) -> float:
        if action["name"] == "bid":
            return chance(**action["args"]) + random.uniform(-0.15, 0.05)
        claim = view["scene"]["objects"][-1]
        return 1 - chance(claim["count"], claim["face"])

    return max(actions, key=appeal)


def invariants(state: State) -> list[str]:
    return [] if state["cups"][state["turn"]] else ["The turn is with someone who has no dice."]
