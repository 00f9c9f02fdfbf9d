"""Anyone may add a mark at any time, so a lost or doubled move shows in the list."""

meta = {"name": "Counter", "minPlayers": 1, "maxPlayers": 3}


def setup(ctx):
    if seconds := ctx.options.get("turnSeconds"):
        ctx.set_deadline(seconds, "ring")
    hands = {player["id"]: f"hand-of-{player['name']}" for player in ctx.players}
    return {"marks": [], "hands": hands, "rings": 0, "content": ctx.options.get("content"), "over": False}


def add(state, ctx, mark):
    state["marks"].append(mark)


def whisper(state, ctx):
    ctx.effect("toast", text=state["hands"][ctx.player_id], to=[ctx.player_id])


def end(state, ctx):
    state["over"] = True


def crash(state, ctx):
    raise KeyError(state["hands"])


def spin(state, ctx):
    while True:
        pass


def ring(state, ctx):
    state["rings"] += 1


moves = {"add": add, "whisper": whisper, "end": end, "crash": crash, "spin": spin}
timed = {"ring": ring}


def actions(state, player_id):
    return [{"name": "add", "args": {"mark": "bot"}}] if player_id.startswith("bot_") else []


def result(state):
    return {"winners": []} if state["over"] else None


def view(state, player_id):
    public = {key: state[key] for key in ("marks", "rings", "content")}
    return {"type": "counter", **public, "hand": state["hands"].get(player_id)}
