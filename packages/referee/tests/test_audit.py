from typing import Annotated

import pytest

from ai_rpg_engine.core import Argument, Module, Offer, Payload, Public, Record, Refusal
from ai_rpg_engine.match import WorldGame, open_game
from ai_rpg_engine.referee import audit
from planted import CARDS, RACE, keep, planted

FACE = "card if key == player_id else None"
HUD = 'played=state["played"]'
NO_DISGUISE = "def disguise", "def unused"
BOTH = {"A player", "A spectator"}
LEAKS = {
    "a log line": ("leak_log", "# drawn", 'kit.log(state, f"{name} draws the {drawn}.")'),
    "a log line in code": ("leak_log", "# drawn", 'kit.log(state, f"{name} hums {chr(64 + drawn) * 2}.")'),
    "half a secret in a log line": ("leak_log", "# drawn", 'kit.log(state, "Good." if drawn > 15 else "Bad.")'),
    "a log line at the deal": ("leak_log", "# dealt", """kit.log(state, f"Under the deck: {state['deck'][0]}")"""),
    "an effect for everyone": ("leak_effect", "to=[ctx.player_id], ", ""),
    "an id": ("leak_view", 'f"{key}-{at}"', 'f"card-{card}"'),
    "a checksum": ("leak_view", HUD, 'check=hash(tuple(state["deck"]))'),
    "the result": ("leak_result", "% 2]]}", '% 2]], "next": state["deck"][-1]}'),
}


def errors(report):
    return [finding for finding in report.findings if finding.severity == "error"]


def audited(tmp_path, *swaps, max_moves=1, **settings):
    return audit(planted(tmp_path, CARDS, *swaps), games=1, workers=1, max_moves=max_moves, **settings)


def test_a_card_that_is_played_or_shown_to_its_owner_is_no_leak(tmp_path):
    report = audit(planted(tmp_path, CARDS), games=2, workers=1)
    assert report.findings == ()
    assert (report.views, report.log_lines) == (24, 6)


@pytest.mark.parametrize("name", ["liars-dice", "sealed-bids"])
def test_the_shipped_games_keep_their_secrets_and_may_reveal_them(name):
    assert audit(open_game(name), games=1, players=2, workers=1).findings == ()


def test_a_reveal_that_seems_tied_to_the_next_secret_by_luck_is_no_leak():
    assert audit(open_game("liars-dice"), games=1, seed=15888, players=4, max_moves=40, workers=1).ok


@pytest.mark.parametrize("name", LEAKS)
def test_a_planted_leak_is_caught(tmp_path, name):
    code, *swaps = LEAKS[name]
    report = audited(tmp_path, *swaps, max_moves=3 if code == "leak_result" else 1)
    assert not report.ok
    assert {finding.code for finding in errors(report)} == {code}
    assert {finding.message.partition(" learns")[0] for finding in errors(report)} == BOTH


def test_a_leak_to_spectators_alone_is_caught(tmp_path):
    (finding,) = errors(audited(tmp_path, HUD, 'top=None if player_id else state["deck"][-1]'))
    assert finding.message == "A spectator learns a secret from view.hud.top."
    assert finding.first.viewer is None
    assert "state.deck" in finding.first.example


def test_a_leak_in_an_action_or_a_refusal_is_caught(tmp_path):
    label = audited(tmp_path, 'kit.action("play",', 'kit.action("play", str(state["deck"][-1]),')
    refusal = audited(tmp_path, '"You do not hold that."', """f"It lies {[*state['deck'], card].index(card)} deep." """)
    assert [[one.code for one in errors(report)] for report in (label, refusal)] == [["leak_actions"], ["leak_refusal"]]


def test_a_sealed_choice_that_is_logged_is_caught(tmp_path):
    source = open_game("sealed-bids").path.read_text()
    game = planted(tmp_path, source, "seals a bid.", "seals a {card}.")
    assert {one.code for one in errors(audit(game, games=1, players=2, max_moves=3))} == {"leak_log"}


def test_a_tell_of_secrets_that_the_move_leaves_alone_is_caught(tmp_path):
    source = open_game("liars-dice").path.read_text()
    game = planted(tmp_path, source, "bids {spoken(count, face)}.", "bids. {hash(tuple(all_dice(state)))}")
    assert {one.code for one in errors(audit(game, games=1, players=3, max_moves=1))} == {"leak_log"}


def test_without_a_disguise_faces_are_still_checked_and_the_gap_is_named(tmp_path):
    def found(*swaps):
        return {finding.code for finding in audited(tmp_path, *NO_DISGUISE, *swaps).findings}

    assert found() == {"no_disguise"}
    assert "leak_spectator" in found(FACE, "card if player_id in (key, None) else None")
    assert "leak_face_down" in found(FACE, "card, faceUp=key == player_id")
    assert "leak_opponent_hand" in found(FACE, "card")
    assert "log_without_names" in found("{name} plays", "Someone plays")
    assert "unlabelled_zone" in found('name, "fan", seat=key', '""')
    assert "no_active_player" in found(HUD, "active=[]")
    assert "scene" in found('"card", key,', '"card", "moon",')


def test_a_game_that_breaks_fails_the_audit(tmp_path):
    game = planted(tmp_path, RACE, "== player_id else []", "== 0 else []")
    assert [finding.code for finding in errors(audit(game, games=1))] == ["stuck"]


def test_what_is_meant_can_be_allowed(tmp_path):
    report = audited(tmp_path, HUD, 'top=state["deck"][-1]', allow=["view.hud.top"])
    assert report.ok
    assert {finding.severity for finding in report.findings} == {"info"}


def test_the_chapel_keeps_its_secrets():
    report = audit(open_game("chapel-threshold"), games=1, players=2, bot="random", max_moves=40)
    assert report.findings == ()
    assert report.views > 20


class Tally(Record):
    count: int


class Gossip(Payload):
    event_type = "leak.gossip"
    reach = "everyone"
    wording = "{text}"

    text: str


def leaky(how):
    rules = Module("leak")
    tallies = rules.table("tallies", Tally, public=Public("everyone"))
    rules.event(Gossip)

    @rules.on("action.resolved")
    def blab(turn, event):
        if how == "table" and event.payload.verb == "guard":
            turn.put(tallies, "guards", Tally(turn[tallies].get("guards", Tally(0)).count + 1))
        elif how == "event":
            turn.emit(Gossip(f"{turn.entities['ghost'].name} stirs."))

    def find(state, actor, key):
        raise Refusal("hail.nobody", "Too far." if how == "refusal" and key in state.entities else "No answer.")

    Named = Annotated[str, Argument("target", find, lambda *_: (), "Name someone.")]  # noqa: N806

    @rules.verb("listen")
    def listen(turn, actor):
        yield Offer(f"Listen ({turn.entities['ghost'].resources['hp']})" if how == "label" else "Listen")

    @rules.verb("hail")
    def hail(turn, actor, name: Named):
        yield Offer("Hail")

    return rules


@pytest.mark.parametrize(
    ("how", "found"),
    [
        ("none", set()),
        ("table", {"A player learns a secret from view.state.modules.leak."}),
        ("event", {"A player learns a secret from view.log.text."}),
        ("label", {"A player learns a secret from actions.label."}),
        ("refusal", {"A player learns a secret from refusals.hail targetIds."}),
    ],
)
def test_a_leaky_rule_is_caught_in_a_world_with_no_annotation(how, found):
    world = keep()
    world["entities"][0]["zoneId"] = "attic"
    # An id that is part of any refusal's words.
    world["items"] = [{"id": "e"}]
    report = audit(WorldGame(world, [leaky(how)]), games=1, players=2, bot="random", max_moves=120)
    assert report.ok == (not found), report.summary()
    assert found <= {finding.message for finding in report.findings}, report.summary()
