import pytest

from ai_rpg_engine.core import Engine, Module
from ai_rpg_engine.core.rules.people import GRUDGE
from ai_rpg_engine.core.rules.profiles import profile
from ai_rpg_engine.core.rules.sides import MELEE, stir
from fight_scenes import arena, bears, deeds, enemy, fighter, row, until
from random_play import play_at_random
from scenes import CAREFUL, Play, kinds, payloads, reraise


def trail(play, person_id, rounds):
    zones = []
    for _ in range(rounds):
        play.rounds()
        zones.append(play[person_id].zone_id)
    return zones


@pytest.mark.parametrize(
    ("mind", "opening"),
    [
        (None, ["attack player"]),
        ("aggressive", ["attack player"]),
        ("stationary", ["attack player"]),
        ("cautious", ["guard"]),
        ("territorial", ["brace"]),
        ("skirmisher", ["reposition player"]),
        ("passive", []),
        ("moonstruck", ["attack player"]),
    ],
)
def test_each_mind_meets_an_intruder_in_its_own_way(mind, opening):
    play = Play(arena(enemy("foe", mind), zones=row(hall={"tags": ["chokepoint"]})))
    assert deeds(play.rounds(), "foe") == opening
    assert ("attack player" in deeds(play.rounds(4), "foe")) == (mind != "passive")


def test_a_calculating_foe_picks_the_weakest_and_will_not_strike_a_guard():
    play = Play(
        arena(enemy("foe", "calculating"), enemy("ox", "stationary"), fighter("bram", hp=20, tags=["recruitable"]))
    )
    play.does("guard")
    assert deeds(play.rounds(), "foe") == ["reposition player"]
    play.rounds(2)
    play.does("recruit bram")
    assert "attack bram" in deeds(play.rounds(2), "foe")


def test_those_with_no_reason_to_act_write_nothing():
    crowd = [fighter("monk"), fighter("nun", aiProfile="passive"), fighter("watchman", aiProfile="aggressive")]
    play = Play(arena(*crowd, enemy("sleeper", "passive"), enemy("wolf", zone="yard")))
    before = play.engine.snapshot()["entities"]
    assert play.rounds(3) == []
    assert play.engine.snapshot()["entities"] == before


def test_the_chapel_stays_as_it_is_until_provoked():
    play = Play("chapel-threshold")
    play.rounds(30)
    homes = [play[key].zone_id for key in ("pilgrim", "ash-ghoul", "crypt-warden")]
    assert homes == ["chapel-entrance", "crypt-chamber", "crypt-chamber"]


def test_only_so_many_get_at_a_hero_at_once():
    play = Play(arena(*(enemy(f"rat-{number}") for number in range(MELEE + 5))))
    assert len(payloads(play.rounds(), "action.declared")) == MELEE


def test_an_aggressive_foe_follows_one_zone_and_then_goes_home():
    play = Play(arena(enemy("wolf", "aggressive"), enemy("troll", "territorial")))
    play.rounds()
    play.does("move yard")
    events = play.rounds()
    assert (deeds(events, "wolf"), deeds(events, "troll")) == (["move yard", "attack player"], [])
    play.does("move field")
    assert trail(play, "wolf", 2) == ["hall", "hall"]
    assert "cognition-core" not in play.engine.snapshot()["modules"]


def test_nobody_follows_a_hero_who_broke_away_or_reached_safety():
    play = Play(arena(enemy("wolf")))
    play.rounds()
    until(play, "disengage yard", "combat.disengage.success")
    assert trail(play, "wolf", 4) == ["hall"] * 4

    play = Play(arena(enemy("wolf"), zones=row(yard={"tags": ["safe"]})))
    play.rounds()
    play.does("move yard")
    assert trail(play, "wolf", 2) == ["hall"] * 2


def test_a_foe_does_not_attack_whom_it_cannot_see():
    play = Play(arena(enemy("mole", zone="yard", instinct=0), zones=row(yard={"light": 0})))
    until(play, "hide", "stealth.hidden")
    play.does("move yard")
    assert deeds(play.rounds(), "mole") == []


def test_a_bystander_who_is_attacked_fights_back_and_remembers_who_it_was():
    play = Play(arena(fighter("smith")))
    play.join("mara")
    play.does("attack smith")
    assert deeds(play.rounds(), "smith") == ["attack player"]
    play.does("move yard")
    assert deeds(play.rounds(3), "smith") == []
    play.does("move hall")
    assert deeds(play.rounds(), "smith") == ["attack player"]


def test_a_curse_is_an_attack():
    effect = {"type": "apply-status", "params": {"statusId": "combat:exposed", "duration": 2}}
    hex_ = {"id": "hex", "name": "Hex", "target": {}, "effects": [effect]}
    play = Play(arena(fighter("smith"), abilities=[hex_]))
    play.does("use-ability smith", abilityId="hex")
    assert deeds(play.rounds(), "smith") == ["attack player"]


def test_the_passive_run_at_the_first_blow_and_fight_only_when_cornered():
    play = Play(arena(fighter("nun", aiProfile="passive")))
    assert "combat.morale.flee" in kinds(play.does("attack nun"))
    assert deeds(play.rounds(), "nun") == ["disengage"]

    play = Play(arena(fighter("nun", aiProfile="passive"), zones=[{"id": "hall", "name": "Hall"}]))
    play.does("attack nun")
    assert deeds(play.rounds(), "nun") == ["attack player"]


def test_a_beaten_foe_runs_which_wins_the_fight_and_later_comes_back():
    play = Play(arena(enemy("thief", "cautious", hp=18, instinct=6)))
    events = until(play, "attack thief", "combat.disengage.success")
    assert [end.outcome for end in payloads(events, "combat.encounter.cleared")] == ["victory"]
    assert (play["thief"].zone_id, "fleeing" in bears(play, "thief")) == ("yard", True)
    assert trail(play, "thief", 4)[-1] == "hall"


@pytest.mark.parametrize(
    "stalwart", [enemy("foe", "territorial", hp=60), enemy("foe", "cautious", hp=60, tags=["boss"])]
)
def test_bosses_and_keepers_of_a_place_never_run(stalwart):
    play = Play(arena(stalwart))
    until(play, "attack foe", "combat.entity.defeated")
    assert play.engine.query_events(type="combat.morale.flee") == []


def test_seeing_an_ally_fall_shakes_the_rest():
    play = Play(arena(enemy("ash", hp=1), enemy("bone")))
    shifts = payloads(until(play, "attack ash", "combat.entity.defeated"), "combat.morale.shift")
    assert [(shift.entity_id, shift.delta, shift.reason) for shift in shifts] == [("bone", -12, "ally-fell")]


def test_a_faction_that_hears_of_a_murder_attacks_on_sight():
    guild = {"faction": "guild", "aiProfile": "passive"}
    people = fighter("clerk", hp=1, **guild), fighter("beggar"), fighter("porter", "yard", **guild)
    play = Play(arena(*people, factions={"guild": {"id": "guild", "name": "Guild"}}))
    until(play, "attack clerk", "combat.entity.defeated", rounds=False)
    play.does("move yard")
    assert deeds(play.rounds(), "porter") == []
    assert deeds(play.rounds(), "porter") == ["attack player"]


def test_a_companion_finishes_the_weakest_foe_and_leaves_bystanders_alone():
    people = fighter("bram", tags=["recruitable"]), fighter("monk", hp=1), enemy("ash", zone="yard")
    play = Play(arena(*people, enemy("bone", zone="yard", hp=9)))
    play.does("recruit bram")
    assert deeds(play.rounds(2), "bram") == []
    play.does("move yard")
    assert deeds(play.rounds(), "bram") == ["attack bone"]


def ability(name, effect, amount, **fields):
    effects = [{"type": effect, "params": {"amount": amount}}]
    return {"id": name, "name": name.title(), "target": {}, "effects": effects, **fields}


def test_an_ability_is_used_only_when_it_beats_a_blow():
    abilities = [ability("blast", "damage", 12, cooldown=3), ability("tickle", "damage", 1)]
    play = Play(arena(enemy("witch", abilities=["blast", "tickle"]), abilities=abilities, hp=60))
    assert deeds(play.rounds(3), "witch") == ["use-ability player", "attack player", "attack player"]


def test_a_healer_tends_a_badly_hurt_leader_after_the_fight():
    abilities = [ability("mend", "heal", 4, target={"affiliation": "ally"})]
    hurt = {"baseResources": {"hp": 3, "maxHp": 20}}
    play = Play(arena(fighter("ada", tags=["recruitable"], abilities=["mend"]), abilities=abilities, hero=hurt))
    play.does("recruit ada")
    play.rounds(5)
    assert play.hero.resources["hp"] == 11


def test_a_patrol_walks_its_factions_route_even_out_of_sight():
    presence = {"factionId": "watch", "patrolRoutes": [{"zoneIds": ["hall", "field"]}]}
    play = Play(arena(fighter("sentry", aiProfile="patrol", faction="watch"), factionPresences=[presence]))
    assert trail(play, "sentry", 8) == ["hall", "hall", "yard", "field", "field", "yard", "hall", "hall"]


def test_a_wanderer_keeps_near_home_and_an_enemy_out_of_safe_zones():
    people = fighter("goat", aiProfile="wander"), enemy("boar", "wander", zone="field")
    world = arena(*people, zones=row(yard={"tags": ["safe"]}))
    assert set(trail(Play(world, start="yard"), "goat", 20)) == {"hall", "yard"}
    assert set(trail(Play(world, start="yard"), "boar", 20)) == {"field"}


def test_an_unknown_profile_is_named_with_its_bearer():
    (caution,) = Play(arena(enemy("wolf", "agressive"), enemy("troll", "territorial"))).engine.intake.warnings
    assert caution.code == "UNRESOLVED_AI_PROFILE"
    assert all(word in caution.message for word in ("'wolf'", "'agressive'", "Did you mean 'aggressive'?"))


def test_a_module_adds_a_profile_and_a_grudge():
    rules = Module("tavern")

    @profile(rules, "turtle")
    def hunker(state, now):
        yield now.do("brace")

    @rules.hook(GRUDGE)
    def hates_strangers(state, one, other):
        return one.id == "drunk" and other.type == "player"

    rules.on_setup(lambda turn: stir(turn, "drunk"))
    assert deeds(Play(arena(fighter("drunk", aiProfile="turtle")), modules=[rules]).rounds(), "drunk") == ["brace"]


def test_a_mind_that_raises_costs_only_its_own_turn():
    rules, errors = Module("faulty"), []
    profile(rules, "broken")(lambda state, now: 1 / 0)
    engine = Engine(arena(enemy("ash", "broken"), enemy("bone")), 1, modules=[rules], on_error=errors.append)
    assert deeds(engine.advance_round(), "bone") == ["attack player"]
    assert [type(error) for error in errors] == [ZeroDivisionError]


@pytest.mark.parametrize("seed", range(3))
def test_a_brawl_of_every_kind_of_mind_survives_random_play(seed):
    minds = "aggressive cautious territorial calculating skirmisher passive stationary follower patrol wander"
    zones, tags = ("hall", "yard", "field"), ([], ["caster"], ["bodyguard"], ["role:coward"])
    people = [
        enemy(mind, mind, zones[number % 3], hp=20, tags=tags[number % 4]) for number, mind in enumerate(minds.split())
    ]
    world = arena(
        *people, fighter("bram", tags=["recruitable"]), zones=row(yard={"tags": ["chokepoint", "ambush_entry"]})
    )
    engine = Engine(world, seed, modules=[CAREFUL], on_error=reraise)
    assert "combat.encounter.cleared" in {
        event.type for step in play_at_random(engine, seed, 300) for event in step.events
    }
    assert Engine.deserialize(engine.serialize(), world, [CAREFUL]).state_hash() == engine.state_hash()


@pytest.mark.parametrize("pack", ["chapel", "genre-fantasy", "mode-dungeon", "vocabulary-coverage"])
def test_the_enemies_of_real_exports_fight(shared, pack):
    world = Engine.from_world(shared / "packs" / pack).world
    lairs = {
        person.zone_id for person in world.blueprints.values() if person.type == "enemy" and not person.spawn_condition
    }
    for zone_id in sorted(filter(None, lairs)):
        engine = Engine(world, 1, start=zone_id, modules=[CAREFUL], on_error=reraise)
        assert {"combat.contact.hit", "combat.contact.miss"} & set(kinds(engine.advance_round(4)))
        assert len(list(play_at_random(engine, 1, 60))) == 60


def test_goals_that_no_profile_reads_and_routes_that_nobody_walks_are_named():
    presence = {"factionId": "watch", "patrolRoutes": [{"zoneIds": ["hall", "yard"]}]}
    world = arena(enemy("wolf", ai={"profileId": "aggressive", "goals": ["eat"]}), factionPresences=[presence])
    intake = Play(world).engine.intake
    assert [note.path for note in intake.dropped if "wolf" in note.detail] == ["pack.entityAi"]
    assert any("patrol routes of watch" in note.message for note in intake.advisories)
