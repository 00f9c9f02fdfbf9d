import json
import random
from collections import Counter

import pytest

from ai_rpg_engine.match import WorldGame, open_game
from ai_rpg_engine.referee import BadRun, BalanceReport, balance, compare, html_report, simulate, sweep
from ai_rpg_engine.referee.estimates import Ratio, difference, quantile, student, wilson
from planted import COIN, RACE, keep, planted

SEAT_WARNINGS = {"first_player_advantage", "seat_imbalance"}
WINNER = '[state["order"][0 if heads else 1]]'


def codes(report):
    return {warning.code for warning in report.warnings}


@pytest.fixture
def keep_file(tmp_path):
    (file := tmp_path / "keep.json").write_text(json.dumps(keep()))
    return file


def test_random_tic_tac_toe_comes_out_as_is_known():
    report = balance(open_game("tic-tac-toe"), bots="random", games=2000, workers=1)
    for metric, known in {"seatWinRate.0": 0.585, "seatWinRate.1": 0.288, "drawRate": 0.127}.items():
        estimate = report.intervals[metric]
        assert estimate.low <= known <= estimate.high
        assert estimate.high - estimate.low < 0.045
    assert report.intervals["length.avgMoves"].low <= 7.626 <= report.intervals["length.avgMoves"].high
    assert codes(report) >= SEAT_WARNINGS


def test_a_fair_coin_raises_a_seat_warning_in_at_most_5_of_100_seeds(tmp_path):
    game = planted(tmp_path, COIN)
    reports = [balance(game, bots="random", games=100, seed=seed, workers=1) for seed in range(100)]
    assert sum(bool(codes(report) & SEAT_WARNINGS) for report in reports) <= 5
    assert (
        sum(one.intervals["seatWinRate.0"].low <= 0.5 <= one.intervals["seatWinRate.0"].high for one in reports) >= 90
    )


def test_a_first_player_edge_is_caught(tmp_path):
    report = balance(planted(tmp_path, COIN), options={"heads": 0.65}, workers=1)
    assert codes(report) >= SEAT_WARNINGS
    assert json.loads(report.to_json())["firstPlayerAdvantageSE"] == 0.035
    assert report.ok


def test_games_that_nobody_wins_are_no_handicap_for_the_first_seat(tmp_path):
    report = balance(planted(tmp_path, COIN, WINNER, f"{WINNER} * (ctx.random.random() < 0.4)"), workers=1)
    assert 0.5 < report.draw_rate < 0.7
    assert not codes(report) & SEAT_WARNINGS


def test_winning_together_is_not_a_tie(tmp_path):
    together = balance(planted(tmp_path, COIN, WINNER, 'state["order"] * heads'), games=50)
    assert together.cooperative
    assert together.tie_rate is None
    assert 0.3 < together.win_rate < 0.7

    seats = '"seats": [{"id": "a", "label": "A", "team": "red"}, {"id": "b", "label": "B", "team": "blue"}]'
    swaps = '"minPlayers": 2, "maxPlayers": 2', f'"minPlayers": 4, "maxPlayers": 4, {seats}'
    assert balance(planted(tmp_path, COIN, *swaps, WINNER, 'state["order"][heads::2]'), games=20).tie_rate == 0


def test_bots_change_seats_so_that_skill_shows_and_luck_does(tmp_path):
    race = balance(planted(tmp_path, RACE), bots=["greedy", "random"], players=2, workers=1)
    assert race.strategies["greedy"] > 0.6
    assert codes(race) >= {"skill_matters", "omniscient_bot"}
    assert race.lead_changes > 0
    assert 0 < race.comeback_rate < 1

    coin = balance(planted(tmp_path, COIN), bots=["greedy", "random"], options={"heads": 1}, workers=1)
    assert coin.strategies == {"greedy": 0.5, "random": 0.5}
    assert codes(coin) >= {"luck_dominates", "forced_decisions"}


def test_a_move_that_raises_ends_one_game_and_fails_the_report(tmp_path):
    report = balance(planted(tmp_path, COIN, WINNER, f"{WINNER} * (1 // heads)"), games=20)
    assert not report.ok
    assert report.errors == report.games - report.finished == report.faults[0].count
    assert codes(report) >= {"errors", "unfinished"}


def test_a_world_reports_builds_deaths_and_what_heroes_use():
    game = open_game("chapel-threshold")
    report = balance(game, games=6, bots=["explorer", "random"], max_moves=300, workers=1)
    world = report.world

    assert sum(one.n for key, one in world.builds.items() if key.startswith("archetype:")) == 6
    assert world.deaths
    assert all(death.zone in game.world.zones for death in world.deaths)
    assert any(death.cause in game.world.blueprints for death in world.deaths)
    assert next(iter(world.abilities.values())).per_game.value > 0
    assert next(iter(world.items.values())).share.value > 0
    assert report.win_rate == pytest.approx(sum(report.strategies.values()) / 2, abs=0.002)
    assert BalanceReport.from_json(report.to_json()) == report


def test_paired_seeds_show_a_change_that_is_too_small_for_unpaired_ones(tmp_path):
    game = planted(tmp_path, COIN)
    before = balance(game, games=400, workers=1)

    def change(**settings):
        comparison = compare(before, balance(game, games=400, options={"heads": 0.54}, workers=1, **settings))
        return comparison.paired, next(one for one in comparison.changes if one.metric == "seatWinRate.0")

    (paired, close), (unpaired, loose) = change(), change(seed=2)
    assert (paired, unpaired) == (True, False)
    assert close.is_clear
    assert close.low <= 0.04 <= close.high
    assert loose.high - loose.low > 2 * (close.high - close.low)
    assert not any(one.is_clear for one in compare(before, before).changes)


def test_a_sweep_sets_an_option_and_says_when_nothing_reads_it(tmp_path):
    game, told = planted(tmp_path, COIN), []
    swept = sweep(game, "options.heads", [0, 1], games=10, progress=lambda *counts: told.append(counts))
    assert [point.report.seat_win_rate[0] for point in swept.points] == [0, 1]
    assert told == [(done, 20) for done in range(1, 21)]
    assert "No value made any difference" in sweep(game, "options.haeds", [0, 1], games=10).summary()


def test_a_sweep_reaches_into_a_worlds_content_and_leaves_the_world_alone(keep_file):
    game = open_game(keep_file)
    easy, hard = sweep(game, "entities.ogre.baseResources.hp", [1, 900], games=4, max_moves=120, workers=1).points
    assert (easy.report.win_rate, hard.report.win_rate) == (1, 0)
    assert game.world.blueprints["ogre"].base_resources["hp"] == 6


@pytest.mark.parametrize(
    ("path", "words"),
    [("entities.oger.baseResources.hp", "Did you mean 'ogre'"), ("start.x", "has no 'x'"), ("a..b", "not a path")],
)
def test_a_wrong_path_is_refused_before_any_game(keep_file, path, words):
    with pytest.raises(BadRun, match=words):
        sweep(open_game(keep_file), path, [1])


def test_a_world_from_no_file_can_have_only_its_options_swept():
    with pytest.raises(BadRun, match="came from no file"):
        sweep(WorldGame(keep()), "entities.ogre.baseResources.hp", [1])


def test_pages_stand_alone_and_keep_a_games_words_as_text(tmp_path):
    game = planted(tmp_path, RACE, '"Race"', '"<script>alert(1)</script>"')
    report = balance(game, games=12)
    plotted = [report, compare(report, report), sweep(game, "options.<img>", ["<img>", 2], games=4)]
    for one in (*plotted, simulate(game, games=1)):
        page = html_report(one)
        assert "&lt;script&gt;" in page
        assert not any(mark in page for mark in ("<script", "<img", "src=", "href=", "url("))
        assert ("<svg" in page) == (one in plotted)


def test_closed_forms_agree_with_published_tables():
    assert (wilson(81, 263).low, wilson(81, 263).high) == (0.255, 0.366)
    assert [student(degrees) for degrees in (4, 10, 31)] == pytest.approx([2.776, 2.228, 2.040], abs=0.01)
    median = quantile(Counter(range(1, 101)), 0.5)
    assert (median.low, median.value, median.high) == (40, 51, 61)


def test_intervals_of_means_and_differences_hold_the_truth_about_95_times_in_100():
    dice, means, differences = random.Random(5), 0, 0
    for _ in range(200):
        before, after = Ratio(), Ratio()
        for game in range(64):
            moves, luck = dice.randint(1, 9), dice.gauss(10, 3)
            before.add(game, luck * moves, moves)
            after.add(game, (luck + dice.gauss(1, 1)) * moves, moves)
        low, high = difference(before.groups, after.groups)
        means += before.mean().low <= 10 <= before.mean().high
        differences += low <= 1 <= high
    assert 180 <= means <= 198
    assert 180 <= differences <= 198
