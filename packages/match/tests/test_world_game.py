import json

import pytest

from ai_rpg_engine.match import Match, Refused, WorldGame, effects_for, explain, open_game
from match_tables import NAMES, movers, played, refusal, started


@pytest.fixture(scope="module")
def chapel():
    return open_game("chapel-threshold")


def two_rooms(treasure="ruby", **more):
    return WorldGame(
        {
            "meta": {"id": "rooms", "name": "Rooms"},
            "start": "porch",
            "zones": [
                {"id": "porch", "name": "Porch", "exits": ["hall"]},
                {"id": "hall", "name": "Hall", "exits": ["cellar"]},
                {"id": "cellar", "name": "Cellar"},
            ],
            "items": [{"id": treasure, "name": treasure.title(), "zoneId": "cellar"}],
            **more,
        }
    )


def go(match, player_id, zone_id, now=0):
    return match.move(player_id, "move", {"targetIds": [zone_id]}, now)


def view(match, player_id=None):
    return match.snapshot(player_id)["view"]


@pytest.mark.parametrize("heroes", range(1, 7))
def test_each_hero_acts_once_in_any_order_and_then_the_round_runs(chapel, heroes):
    match, names = started(chapel, heroes), NAMES[:heroes]
    assert len(set(view(match, "ann")["heroes"].values())) == heroes
    for number, order in enumerate((names, names[::-1])):
        for at, name in enumerate(order):
            public = view(match)
            assert (public["round"], public["acted"]) == (number, order[:at])
            assert set(public["waitingFor"]) == set(movers(match)) == set(order[at:])
            match.move(name, "wait", {}, 0)
    assert view(match)["round"] == 2


def test_a_seventh_hero_is_refused(chapel):
    match = Match(chapel, seed=1)
    for name in NAMES:
        match.join(name)
    assert refusal(match, match.join, "gil").code == "gameFull"


def test_whoever_has_acted_may_still_talk(chapel):
    match = started(chapel, 2)
    match.move("ann", "wait", {}, 0)
    assert refusal(match, go, match, "ann", "chapel-nave").code == "alreadyActed"
    match.move("ann", "speak", {"targetIds": ["pilgrim"]}, 0)
    assert "Short straw" in json.dumps(view(match, "ann"))
    assert "Short straw" not in json.dumps(view(match, "bob"))


def test_a_refusal_costs_no_tick_and_tells_nothing_of_what_is_unseen(chapel):
    match = started(chapel, 2)
    far, none = (
        refusal(match, match.move, "ann", "attack", {"targetIds": [key]}, 0) for key in ("ash-ghoul", "nobody")
    )
    assert (far.code, explain(far)) == (none.code, explain(none))


@pytest.mark.parametrize(
    "args",
    [
        {"targetIds": "chapel-nave"},
        {"targetIds": [1]},
        {"targetIds": [["chapel-nave"]]},
        {"toolId": {}},
        {"parameters": []},
        {"parameters": {"a": {"b": 1}}},
        {"targetIds": ["chapel-nave"], "actorId": "hero-2"},
    ],
)
def test_malformed_arguments_are_refused(chapel, args):
    match = started(chapel, 2)
    assert refusal(match, match.move, "ann", "move", args, 0).code == "invalidMove"


def test_what_one_hero_finds_changes_no_byte_that_another_is_sent():
    def sent(treasure):
        match = started(two_rooms(treasure), 2)
        received = {"ann": [], "bob": [], None: []}
        deeds = [("move", {"targetIds": ["hall"]}), ("move", {"targetIds": ["cellar"]}), ("take", {"toolId": treasure})]
        for deed in deeds:
            for name, (verb, args) in (("ann", deed), ("bob", ("wait", {}))):
                effects = match.move(name, verb, args, 0)
                for viewer, inbox in received.items():
                    inbox += [match.snapshot(viewer), effects_for(effects, viewer)]
        return {viewer: json.dumps(inbox) for viewer, inbox in received.items()}

    ruby, pearl = sent("ruby"), sent("pearl")
    assert [ruby[viewer] == pearl[viewer] for viewer in ("ann", "bob", None)] == [False, True, True]
    assert "cellar" not in ruby["bob"].lower()
    assert "porch" not in ruby[None].lower()


def test_heroes_see_each_other_only_in_the_same_zone():
    match = started(two_rooms(), 2)
    ann = view(match, "bob")["heroes"]["ann"]
    assert view(match, "bob")["state"]["entities"][ann]["stats"] == {}
    go(match, "ann", "hall")
    assert ann not in view(match, "bob")["state"]["entities"]
    assert view(match, "bob")["log"][-1]["text"] == "Ann leaves for Hall."


def test_a_timer_takes_the_act_of_whoever_dawdles(chapel):
    match = started(chapel, 3, turnSeconds=30)
    go(match, "bob", "chapel-nave", 10_000)
    assert match.deadline().at == view(match, "cy")["deadline"] == 30_000
    match.apply_deadline(30_050)
    assert (view(match)["round"], view(match)["acted"], match.deadline().at) == (1, [], 60_050)
    for name in NAMES[:3]:
        match.move(name, "wait", {}, 40_000)
    assert Match.load(chapel, match.dump()).deadline().at == 70_000
    assert started(chapel).deadline() is None


def test_the_fallen_are_not_waited_for_and_the_last_fall_ends_it():
    pit = {"id": "pit", "name": "Pit", "trigger": "on-enter", "effects": [{"kind": "instakill"}]}
    zones = [{"id": "porch", "name": "Porch", "exits": ["hall"]}, {"id": "hall", "name": "Hall", "hazardRefs": ["pit"]}]
    ending = {"id": "lost", "outcome": "defeat", "when": "all-heroes-down", "text": "Both gone."}
    match = started(two_rooms(zones=zones, items=[], hazardDefinitions=[pit], endings=[ending]), 2, turnSeconds=5)
    go(match, "ann", "hall")
    match.move("bob", "wait", {}, 0)
    assert (view(match)["waitingFor"], match.snapshot("ann")["actions"]) == (["bob"], [])
    assert refusal(match, match.move, "ann", "wait", {}, 0).code == "fallen"
    go(match, "bob", "hall")
    assert match.result == {"winners": [], "reason": "Both gone.", "ending": "lost", "outcome": "defeat"}
    assert match.deadline() is None


def test_a_party_wins_together(chapel):
    assert played(started(chapel, 4, felt=False), "explorer").result["winners"] == NAMES[:4]


def test_each_player_hears_only_their_own_sound(chapel):
    match = started(chapel, 2)
    effects = go(match, "ann", "chapel-nave")
    assert ["ann"] in [effect["to"] for effect in effects if effect["type"] == "felt"]
    assert effects_for(effects, None) == []
    assert go(started(chapel, felt=False), "ann", "chapel-nave") == []


def test_builds_are_dealt_by_the_seed(chapel):
    def stats(seed):
        position = started(chapel, 3, seed, builds="random").position
        return [position.engine.state.entities[position.hero_of(name)].stats for name in NAMES[:3]]

    assert stats(1) == stats(1) != stats(2)


@pytest.mark.parametrize(
    "options", [{"turnSeconds": 0}, {"turnSeconds": "soon"}, {"felt": 1}, {"builds": {"ann": {"archetypeId": "pope"}}}]
)
def test_a_bad_option_is_named(chapel, options):
    with pytest.raises(Refused) as caught:
        started(chapel, **options)
    assert explain(caught.value).startswith(f"The option {next(iter(options))} is wrong.")


@pytest.mark.parametrize(("humans", "talks"), [([], True), (["ann"], False)])
def test_a_seated_bot_leaves_the_talking_to_people(chapel, humans, talks):
    match = Match(chapel, seed=1)
    for name in humans:
        match.join(name)
    match.add_bot()
    match.start(0)
    verbs = set()
    for _ in range(4):
        verbs.add(match.next_bot(0).move.name)
        for name in humans:
            match.move(name, "wait", {}, 0)
    assert ("speak" in verbs) == talks
