import json

import pytest
from msgspec.structs import replace

from ai_rpg_engine.match import (
    Diverged,
    GameModule,
    Match,
    MatchRecord,
    bot_delay,
    effects_for,
    explain,
    open_game,
    replay_match,
)
from match_tables import HEAD, game_file, played, refusal, started

SEATS = """
meta["seats"] = [{"id": "north", "label": "North", "team": "us", "role": "spy", "max": 1},
                 {"id": "south", "label": "South", "max": 1}]
def actions(state, player_id): return [kit.action("add")]
"""


@pytest.fixture
def counter(tmp_path):
    return lambda more="", head=HEAD: GameModule(game_file(tmp_path, more, head), trusted=True)


@pytest.fixture
def lobby():
    match = Match(open_game("tic-tac-toe"), seed=1)
    match.join("ann", name="Ann")
    return match


def test_the_lobby_refuses(lobby):
    def code(call, *args, **more):
        return refusal(lobby, call, *args, **more).code

    assert {code(lobby.join, key) for key in ("", "bot_000001", "x" * 201, 7, None, "\ud800")} == {"badId"}
    assert code(lobby.join, "bob", user_id="\ud800") == code(lobby.join, "bob", user_id=7) == "badId"
    assert code(lobby.join, "bob", name=["Bob"]) == "badName"
    assert code(lobby.set_pace, "warp") == code(lobby.set_pace, []) == "badPace"
    assert code(lobby.hand_host, "bob") == code(lobby.move, "bob", "place", {}, 0) == "notPlayer"
    assert code(lobby.move, "ann", "place", {}, 0) == code(lobby.record) == "notPlaying"
    assert code(lobby.apply_deadline, 0) == "notPlaying"
    assert explain(refusal(lobby, lobby.start, 0)) == "This game needs at least 2 players."
    bot = lobby.add_bot()
    assert code(lobby.hand_host, bot.id) == "notPlayer"
    assert code(lobby.join, "bob") == code(lobby.add_bot) == "gameFull"


def test_a_game_in_play_refuses():
    match = started(open_game("tic-tac-toe"))

    def code(call, *args):
        return refusal(match, call, *args).code

    assert code(match.join, "cy") == code(match.start, 0) == "started"
    assert code(match.add_bot) == code(match.remove_bot, "bot_000001") == "lobbyOnly"
    assert code(match.apply_deadline, 0) == "noDeadline"
    played(match, "random")
    assert code(match.move, "ann", "place", {"cell": 0}, 0) == "notPlaying"


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("", {}),
        (None, {}),
        ("x" * 201, {}),
        ("a\x1b[2J", {}),
        ("note", [1]),
        ("note", {"text": object()}),
        ("note", {"text": "\ud800"}),
        ("note", {"text": "x" * 17_000}),
        ("note", {"text": json.loads("[" * 40 + "]" * 40)}),
        ("add", {"by": "1"}),
        ("add", {"by": True}),
        ("add", {"by": 1.5}),
        ("note", {}),
    ],
)
def test_a_malformed_move_never_reaches_the_game(counter, name, args):
    match = started(counter('moves["note"] = lambda state, ctx, text: None'))
    assert refusal(match, match.move, "ann", name, args, 0).code == "invalidMove"
    match.move("ann", "note", {"text": [[["x" * 1000]]]}, 0)


def test_seats_give_teams_and_fill_up(counter):
    match = Match(counter(SEATS), seed=1)
    assert {refusal(match, match.join, "ann", seat=seat).code for seat in (None, "east")} == {"badSeat"}
    match.join("ann", seat="south")
    ann = match.join("ann", seat="north")
    assert (match.players, ann.team, ann.role) == ([ann], "us", "spy")
    assert refusal(match, match.join, "bob", seat="north").code == "seatFull"
    assert match.add_bot("north").seat == "south"
    assert refusal(match, match.add_bot).code == "noSeat"


def test_bots_need_a_list_of_actions(counter):
    match = Match(counter(), seed=1)
    assert refusal(match, match.add_bot).code == "noBots"
    assert match.snapshot(None)["canBots"] is False


def test_the_host_is_handed_on_and_never_to_a_bot():
    match = Match(open_game("liars-dice"), seed=1)
    bot = match.add_bot()
    for name in ("ann", "bob", "cy"):
        match.join(name)
    match.remove_bot("ann")
    assert match.host == "ann"
    match.leave("ann")
    assert match.host == "bob"
    match.hand_host("cy")
    match.remove_bot(bot.id)
    match.start(0)
    match.leave("cy")
    assert (match.host, [player.id for player in match.players]) == ("cy", ["bob", "cy"])


def test_a_name_is_one_short_printable_line(lobby):
    assert lobby.join("bob", name="  Bo\x1b[31m\n\u202eb\ud800 ").name == "Bo[31m b"
    assert lobby.join("bob", name="é" * 99).name == "é" * 40
    assert lobby.join("bob", name="\x00").name == "bob"


def test_a_restart_keeps_the_players_and_deals_anew():
    match = played(started(open_game("liars-dice")), "random", most=1)
    dealt = match.position.state["cups"]
    match.restart(2)
    assert (match.status, match.moves, match.snapshot("ann")["view"]) == ("lobby", 0, None)
    match.start(0)
    assert match.position.state["cups"] != dealt
    for seed in (-1, 2**128, "1", True):
        with pytest.raises(ValueError, match="A seed is"):
            match.restart(seed)


def test_a_refused_move_undoes_its_changes_and_leaves_the_dice_alone(counter):
    game = counter("""
        def gamble(state, ctx, regret: bool):
            state["count"] += sum(ctx.roll(20))
            if regret: raise kit.Illegal("Too late.")
        moves["gamble"] = gamble
    """)
    plain, fussy = started(game), started(game)
    assert explain(refusal(fussy, fussy.move, "ann", "gamble", {"regret": True}, 0)) == "Too late."
    assert fussy.move("ann", "gamble", {"regret": False}, 0) == plain.move("ann", "gamble", {"regret": False}, 0)


def test_a_view_that_fails_tells_the_player_nothing_of_why(counter):
    match = started(counter('def view(state, player_id): raise ValueError("the butler")'))
    snapshot = match.snapshot("ann")
    assert (snapshot["view"], snapshot["viewError"]) == (None, "The game itself failed, so nothing has changed.")


def test_a_deadline_fires_once(counter):
    match = started(
        counter("""
            def wind(state, ctx): ctx.set_deadline(1.5, "ring", by=10)
            moves["wind"], timed = wind, {"ring": add}
        """)
    )
    match.move("ann", "wind", None, 1000)
    match.move("ann", "add", None, 2000)
    assert match.deadline().at == 2500
    match.apply_deadline(2500)
    assert (match.position.state["count"], match.deadline()) == (11, None)
    assert replay_match(match.game, match.record()).record() == match.record()


def test_a_clock_with_fractions_still_gives_a_record_that_loads():
    match = Match(open_game("sealed-bids"), seed=1)
    match.join("ann")
    match.add_bot()
    match.start(0.5)
    match.next_bot(1.5)
    match.apply_deadline(20_000.5)
    assert MatchRecord.from_json(match.record().to_json()) == Match.load(match.game, match.dump()).record()


def test_a_replay_names_the_first_move_that_differs():
    game = open_game("tic-tac-toe")
    record = played(started(game), "random", most=3).record()
    first, second, third = record.moves
    for moves, how in (
        ((first, replace(second, args=third.args)), "not the one recorded"),
        ((first, first), "refused"),
    ):
        with pytest.raises(Diverged, match=f"move 2: .*{how}"):
            replay_match(game, replace(record, moves=moves))


def test_a_replay_catches_a_game_that_reads_the_clock(counter):
    match = started(counter('import time\nmoves["peek"] = lambda state, ctx: state.update(at=time.perf_counter_ns())'))
    match.move("ann", "add", {}, 0)
    match.move("ann", "peek", {}, 0)
    with pytest.raises(Diverged) as caught:
        replay_match(match.game, match.record())
    assert caught.value.move == 2


def test_a_lobby_and_a_finished_game_survive_a_dump(lobby):
    lobby.set_pace("fast")
    for match in (lobby, played(started(lobby.game), "random")):
        assert Match.load(match.game, match.dump()).snapshot("ann") == match.snapshot("ann")


@pytest.mark.parametrize(("name", "other"), [("tic-tac-toe", "chapel-threshold"), ("chapel-threshold", "tic-tac-toe")])
def test_a_damaged_dump_is_a_value_error(name, other):
    game = open_game(name)
    dump = started(game).dump()
    for data in (b"", b"[]", dump[:-20], dump[:20], started(open_game(other)).dump()):
        with pytest.raises(ValueError, match=r"\w"):
            Match.load(game, data)


def test_a_newer_format_is_named():
    match = started(open_game("tic-tac-toe"))
    newer = b'"format":2,"more":0'
    with pytest.raises(ValueError, match="format 2"):
        Match.load(match.game, match.dump().replace(b'"format":1', newer))
    with pytest.raises(ValueError, match="format 2"):
        MatchRecord.from_json(match.record().to_json().replace(b'"format":1', newer))


def test_a_private_effect_goes_only_to_those_named_and_does_not_slow_the_bots():
    public, private, broken = {"type": "shake"}, {"type": "roll", "to": ["ann"]}, {"type": "roll", "to": "ann"}
    effects = [public, private, broken]
    assert [effects_for(effects, key) for key in ("ann", "bob", None)] == [[public, private], [public], [public]]
    assert bot_delay("normal", effects) == 3100
    assert [bot_delay(pace, [{"type": "roll"}]) for pace in ("slow", "normal", "fast")] == [5870, 4100, 1565]
    assert [bot_delay("normal", [{"type": "banner", "ms": ms}]) for ms in (None, 100, 10**9)] == [4800, 2300, 6200]
