from collections import Counter

import pytest

from ai_rpg_engine.match import effects_for, explain, open_game, shipped_games
from match_tables import movers, played, playing, refusal, started


def test_three_games_ship():
    assert list(shipped_games()) == ["liars-dice", "sealed-bids", "tic-tac-toe"]


def test_tic_tac_toe_is_won_by_three_in_a_row():
    match = started(open_game("tic-tac-toe"))
    match.move("ann", "place", {"cell": 0}, 0)
    assert refusal(match, match.move, "ann", "place", {"cell": 1}, 0).code == "notYourTurn"
    assert [refusal(match, match.move, "bob", "place", {"cell": cell}, 0).code for cell in (0, -1, 9)] == [
        "cellTaken"
    ] * 3
    for player_id, cell in (("bob", 1), ("ann", 4), ("bob", 2), ("ann", 8)):
        match.move(player_id, "place", {"cell": cell}, 0)
    assert match.result["winners"] == ["ann"]


@pytest.mark.parametrize(("over", "loser"), [(0, "doubter"), (1, "bidder")])
def test_in_liars_dice_whoever_was_wrong_loses_a_die_and_opens(over, loser):
    match = started(open_game("liars-dice"))
    state = match.position.state
    bidder = state["turn"]
    doubter = next(key for key in state["order"] if key != bidder)
    face, count = Counter(die for cup in state["cups"].values() for die in cup).most_common(1)[0]

    assert refusal(match, match.move, bidder, "doubt", {}, 0).code == "noBid"
    assert refusal(match, match.move, bidder, "bid", {"count": 7, "face": 1}, 0).code == "noSuchBid"
    match.move(bidder, "bid", {"count": count + over, "face": face}, 0)
    low = refusal(match, match.move, doubter, "bid", {"count": count + over, "face": face}, 0)
    assert explain(low, "es") == "La apuesta debe superar a la anterior."
    effects = match.move(doubter, "doubt", {}, 0)

    loser, state = {"bidder": bidder, "doubter": doubter}[loser], match.position.state
    assert {key: len(cup) for key, cup in state["cups"].items()} == {"ann": 3, "bob": 3, loser: 2}
    assert state["turn"] == loser
    (roll,) = (effect for effect in effects_for(effects, "ann") if effect["type"] == "roll")
    assert sorted(die["value"] + 1 for die in roll["dice"]) == state["cups"]["ann"]
    assert [effect["type"] for effect in effects_for(effects, None)] == ["reveal"]


def test_sealed_bids_come_in_any_order_and_equal_ones_cancel():
    match = started(open_game("sealed-bids"), 3)
    lot = match.position.state["lot"]
    match.move("cy", "bid", {"card": 7}, 1000)
    assert refusal(match, match.move, "cy", "bid", {"card": 6}, 0).code == "alreadyBid"
    assert (list(movers(match)), match.deadline().at) == (["ann", "bob"], 20_000)
    match.move("ann", "bid", {"card": 7}, 2000)
    match.move("bob", "bid", {"card": 1}, 3000)
    assert match.position.state["points"] == {"ann": 0, "bob": lot, "cy": 0}
    assert match.deadline().at == match.snapshot(None)["view"]["deadline"] == 23_000
    assert refusal(match, match.move, "cy", "bid", {"card": 7}, 0).code == "notInHand"


def test_the_timer_bids_the_lowest_card_and_can_finish_a_game_alone():
    match = started(open_game("sealed-bids"))
    lot = match.position.state["lot"]
    match.move("ann", "bid", {"card": 2}, 0)
    match.apply_deadline(20_000)
    assert match.position.state["hands"]["bob"] == [2, 3, 4, 5, 6, 7]
    assert match.position.state["points"] == {"ann": lot, "bob": 0}
    while deadline := match.deadline():
        match.apply_deadline(deadline.at)
    assert (match.moves, match.status) == (8, "finished")


@pytest.mark.parametrize("name", ["liars-dice", "sealed-bids"])
def test_no_view_changes_when_its_secrets_are_dealt_anew(name):
    match, differed = started(open_game(name), 3), 0
    for _ in playing(match, "random"):
        position = match.position
        for viewer in ("ann", "bob", None):
            other = position.disguised(viewer, match.moves)
            differed += other.state != position.state
            assert other.view(viewer) == position.view(viewer)
            assert viewer is None or other.actions(viewer) == position.actions(viewer)
    assert differed > match.moves


@pytest.mark.parametrize("name", shipped_games())
def test_a_sample_looks_like_the_view_that_it_came_from(name):
    match = started(open_game(name))
    for _ in playing(match, "random"):
        for player_id, actions in movers(match).items():
            guess = match.position.sampled(player_id, match.moves)
            assert guess.view(player_id) == match.position.view(player_id)
            assert (guess.actions(player_id), guess.invariants()) == (actions, [])


@pytest.mark.parametrize(
    ("name", "bot"),
    [("tic-tac-toe", "greedy"), ("liars-dice", "greedy"), ("liars-dice", "module"), ("sealed-bids", "module")],
)
def test_a_thinking_bot_beats_a_random_one_from_the_second_seat(name, bot):
    game = open_game(name)
    wins = Counter(
        winner
        for seed in range(20)
        for winner in played(started(game, seed=seed), "random", bot, seed=seed).result["winners"]
    )
    assert wins["bob"] > 2 * wins["ann"]
