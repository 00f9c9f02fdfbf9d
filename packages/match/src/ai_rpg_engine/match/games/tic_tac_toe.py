"""Tic-tac-toe: the smallest whole game. Nothing is hidden, and nothing is left to chance."""

from random import Random

from ai_rpg_engine.match import kit
from ai_rpg_engine.match.kit import Context, Illegal, Node, State

meta = {"name": "Tic-tac-toe", "description": "Three in a row wins.", "minPlayers": 2, "maxPlayers": 2}
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
CELLS = ("top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right")


def setup(ctx: Context) -> State:
    return kit.new_table(ctx, board=[""] * 9)


def mark_of(state: State, player_id: str) -> str:
    return "X" if player_id == state["order"][0] else "O"


def place(state: State, ctx: Context, cell: int) -> None:
    kit.require_turn(state, ctx)
    if cell not in range(9) or state["board"][cell]:
        raise Illegal("That cell is not free.", "cellTaken")
    state["board"][cell] = mark_of(state, ctx.player_id)
    kit.log(state, f"{state['names'][ctx.player_id]} takes the {CELLS[cell]}.")
    kit.pass_turn(state)


moves = {"place": place}


def actions(state: State, player_id: str) -> list[Node]:
    if state["turn"] != player_id:
        return []
    return [kit.action("place", CELLS[cell], cell=cell) for cell, mark in enumerate(state["board"]) if not mark]


def result(state: State) -> Node | None:
    board = state["board"]
    for a, b, c in LINES:
        if board[a] and board[a] == board[b] == board[c]:
            return {"winners": [state["order"]["XO".index(board[a])]], "reason": "Three in a row."}
    return {"winners": [], "reason": "The board is full."} if all(board) else None


def view(state: State, player_id: str | None) -> Node:
    marks = [
        kit.piece(f"mark-{cell}", "token", "board", mark, cell=[cell % 3, cell // 3])
        for cell, mark in enumerate(state["board"])
        if mark
    ]
    return kit.tabletop(state, [kit.zone("board", "Board", "grid", cols=3, rows=3)], marks)


def sample(view: Node, random: Random) -> State:
    board = [""] * 9
    for mark in view["scene"]["objects"]:
        column, row = mark["cell"]
        board[3 * row + column] = mark["face"]
    return kit.table_of(view, board=board)


def disguise(state: State, player_id: str | None, random: Random) -> State:
    """Nothing is secret."""
    return state


def score(state: State, player_id: str) -> float:
    """Lines that only this player has marked, less the other's. Two in a line count most for the next to move."""
    mine, points = mark_of(state, player_id), 0
    for line in LINES:
        marks = [state["board"][cell] for cell in line if state["board"][cell]]
        if len(set(marks)) == 1:
            about_to_win = len(marks) == 2 and marks[0] == mark_of(state, state["turn"])
            points += (30 if about_to_win else len(marks) ** 3) * (1 if marks[0] == mine else -1)
    return points


def invariants(state: State) -> list[str]:
    lead = state["board"].count("X") - state["board"].count("O")
    return [] if lead in (0, 1) else ["Someone has moved twice."]
