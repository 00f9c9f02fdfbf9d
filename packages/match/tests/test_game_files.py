"""What an author is told about a file that is wrong."""

from contextlib import suppress

import pytest

from ai_rpg_engine.core import WorldError
from ai_rpg_engine.match import GameFailed, GameModule, ModuleError, open_game
from match_tables import HEAD, game_file, refusal, started


def without(word):
    return "".join(line for line in HEAD.splitlines(keepends=True) if not line.startswith(word))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "def result(state:\n", ":7: SyntaxError"),
        (HEAD + "\nLIMIT = limit\n", ":8: NameError: name 'limit' is not defined"),
        (HEAD + "import no_such_thing\n", ":7: ModuleNotFoundError"),
        (without("def view"), ":5: The file ends without `view`. Add: def view(state, player_id)"),
        (without("def setup"), ":5: The file ends without `setup`"),
        (without("moves"), ":5: The file ends without `moves`"),
        ("", ":1: The file ends without `meta`"),
        (HEAD + "def actions(state): return []\n", ":7: Write it as: def actions(state, player_id)"),
        (HEAD + "score = 3\n", ":7: Write it as: def score(state, player_id)"),
        (HEAD + "def view(state): return {}\n", ":7: Write it as: def view(state, player_id)"),
        (HEAD + "def skip(state): pass\nmoves['skip'] = skip\n", ":7: The move 'skip' must take (state, ctx)"),
        (HEAD.replace('{"add": add}', "[add]"), ':6: Write it as: moves = {"name": function}'),
        (HEAD.replace('{"add": add}', '{"add": 1}'), ":6: The move 'add' must be a function."),
        (HEAD.replace('"minPlayers": 1', '"minPlayers": 4'), ":2: `meta` is wrong: minPlayers and maxPlayers"),
        (HEAD.replace("minPlayers", "min_players"), ":2: `meta` is wrong: Object contains unknown field `min_players`"),
        (HEAD.replace('"Counter"', "{1}"), ":2: `meta` is not plain JSON"),
    ],
    ids=lambda value: value[:40] if value.startswith(":") else "",
)
@pytest.mark.parametrize("trusted", [True, False])
def test_a_file_that_does_not_load_gets_its_line(tmp_path, text, message, trusted):
    path = game_file(tmp_path, head=text)
    with pytest.raises(ModuleError) as caught:
        open_game(path, trusted=trusted)
    assert str(caught.value).startswith(f"{path}{message}")


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    path = tmp_path / "game.py"
    with pytest.raises(ModuleError, match="no such file"):
        open_game(path)
    for data, message in ((b"name = '\xe9'", "not UTF-8"), (b"#" * (2**21 + 1), "at most 2 MB"), (b"\0", "game.py")):
        path.write_bytes(data)
        with pytest.raises(ModuleError, match=message):
            open_game(path, trusted=True)
    with pytest.raises(WorldError):
        open_game("no-such-game")


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("def go(state, ctx): return {**state}", ":7: A move changes the state in place"),
        ("def go(state, ctx): state['seen'] = {1}", ":7: What the move 'go' left is not plain JSON"),
        ("def go(state, ctx): state['count'] = float('nan')", ":7: What the move 'go' left is not plain JSON"),
        ("def go(state, ctx): ctx.set_deadline(1, 'ring')", "A deadline names 'ring'"),
        ("def go(state, ctx): kit.pass_turn(state, among=[])", ":7: ValueError: Nobody is left"),
        ("def go(state, ctx): raise ValueError('\\x1b[2J')", ":7: ValueError:  [2J"),
        (
            "def go(state, ctx): add(state, ctx)\ndef result(state): return 1 / 0 if state['count'] else None",
            ":8: ZeroDivision",
        ),
        (
            "go = add\ndef result(state): return {'winners': ['zed']} if state['count'] else None",
            "`result` must return",
        ),
        ("go = add\ndef result(state): return 'ann' if state['count'] else None", "wrong shape"),
    ],
)
def test_a_move_that_is_written_wrongly_changes_nothing(tmp_path, more, problem):
    match = started(GameModule(game_file(tmp_path, f"{more}\nmoves['go'] = go"), trusted=True))
    failure = refusal(match, match.move, "ann", "go", {}, 0)
    assert isinstance(failure, GameFailed)
    assert problem in failure.details["problem"]


def test_a_setup_that_fails_leaves_the_lobby_open(tmp_path):
    game = GameModule(game_file(tmp_path, head=HEAD.replace("return kit.new_table", "kit.new_table")), trusted=True)
    with pytest.raises(GameFailed, match=":3: `setup` must return the state"):
        started(game)


def test_a_top_level_variable_does_not_carry_over_between_calls(tmp_path):
    more = """
        DECK = [1, 2, 3]
        def deal(state, ctx): state["count"] = DECK.pop()
        moves["deal"] = deal
    """
    game = GameModule(game_file(tmp_path, more), trusted=True)
    for match in (started(game), started(game)):
        match.move("ann", "deal", {}, 0)
        assert match.position.state["count"] == 3


@pytest.mark.parametrize("value", ["2**200", "-(2**63) - 1", "0.1 + 0.2", "1e308", "'é🎲'", "[[], {}, None, True]"])
def test_state_comes_back_exactly_as_it_was_left(tmp_path, value):
    more = f"""
        def keep(state, ctx): state["kept"] = {value}
        def check(state, ctx): state["count"] = repr(state["kept"]) == repr({value})
        moves.update(keep=keep, check=check)
    """
    match = started(GameModule(game_file(tmp_path, more), trusted=True))
    match.move("ann", "keep", {}, 0)
    match.move("ann", "check", {}, 0)
    assert match.snapshot("ann")["view"]["count"] is True


@pytest.mark.parametrize("value", ["chr(0xD800)", "eval('[' * 150 + ']' * 150)", "10**5000"])
def test_an_odd_value_never_leaves_a_state_that_cannot_be_played_on(tmp_path, value):
    match = started(GameModule(game_file(tmp_path, f"moves['keep'] = lambda s, c: s.update(k={value})"), trusted=True))
    with suppress(GameFailed):
        match.move("ann", "keep", {}, 0)
    match.move("ann", "add", {}, 0)
    assert match.position.state["count"] == 1
