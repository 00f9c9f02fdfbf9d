import pytest

from ai_rpg_engine.core import Engine, Module
from ai_rpg_engine.core.rules.abilities import best_ability
from random_play import play_at_random
from scenes import CAREFUL, Play, kinds, payloads, person, reraise, stage

SMITE = {
    "id": "smite",
    "name": "Smite",
    "target": {"type": "single"},
    "costs": [{"resourceId": "stamina", "amount": 3}],
    "cooldown": 2,
    "effects": {"damage": {"amount": 6, "damageType": "holy"}},
    "ui": {"hitText": "Light falls like a hammer.", "soundCue": "ability.smite"},
}
MEND = {"id": "mend", "name": "Mend", "target": {"type": "single"}, "effects": {"heal": 4}}
SWEEP = {"id": "sweep", "name": "Sweep", "target": {"type": "all-enemies"}, "effects": {"damage": 2}}
GHOUL = person("ghoul", type="enemy", tags=["undead"], baseResources={"hp": 20})
MONK = person("monk", tags=["recruitable"], baseResources={"hp": 2, "maxHp": 10})


def labels(play, by=None):
    return [choice.label for choice in play.offered("use-ability", by)]


def test_a_smite_pays_strikes_and_tells_its_story():
    play = Play(stage(GHOUL, abilities=[SMITE]))
    (offer,) = play.offered("use-ability")
    assert (offer.label, offer.costs) == ("Use Smite on the Ghoul", {"stamina": 3})
    events = play.does("use-ability ghoul", abilityId="smite")
    assert (play.hero.resources["stamina"], play["ghoul"].resources["hp"]) == (5, 14)
    told = [event for event in events if event.type.startswith("ability.")]
    assert kinds(told) == ["ability.used", "ability.damage.applied", "ability.resolved"]
    assert told[0].presentation.sound_cues == ("ability.smite",)
    assert told[0].payload.text == "Light falls like a hammer."


def test_a_cooldown_counts_rounds_and_the_menu_says_why():
    play = Play(stage(GHOUL, abilities=[SMITE]))
    play.does("use-ability ghoul", abilityId="smite")
    assert "ability.rejected" in kinds(play.is_refused("use-ability ghoul", "ability.cooldown", abilityId="smite"))
    play.rounds()
    ((choice,),) = [row.choices for row in play.engine.list_actions() if row.verb == "use-ability"]
    assert (choice.label, choice.reason) == ("Use Smite on the Ghoul", "Smite is ready again in 1 round.")
    play.rounds()
    play.does("use-ability ghoul", abilityId="smite")


@pytest.mark.parametrize("cost", [{"resourceId": "mana", "amount": 1}, {"resourceId": "hp", "amount": 20}])
def test_nobody_pays_with_what_they_lack_or_with_their_life(cost):
    play = Play(stage(GHOUL, abilities=[{**SMITE, "costs": [cost]}]))
    play.is_refused("use-ability ghoul", "ability.too_costly", abilityId="smite")


def test_an_ability_is_open_to_heroes_who_qualify_unless_something_grants_it():
    holy = {**SMITE, "requirements": {"has-tag": "divine"}}
    beats = [{"id": "bless", "effects": {"grant-tag": "divine"}}, {"id": "teach", "effects": {"grant-ability": "mend"}}]
    play = Play(stage({**GHOUL, "abilities": ["sweep"]}, abilities=[holy, MEND, SWEEP], beats=beats))
    assert labels(play) == []
    for name in ("smite", "mend", "sweep", "nonsense"):
        play.is_refused("use-ability ghoul", "ability.unknown", abilityId=name)
    play.engine.command("beat", beatId="bless")
    play.engine.command("beat", beatId="teach")
    assert labels(play) == ["Use Mend", "Use Smite on the Ghoul"]
    assert labels(play, by="ghoul") == ["Use Sweep"]


def test_the_odds_of_a_check_are_its_real_odds_and_a_failure_halves_the_damage():
    checked = {**SMITE, "costs": [], "cooldown": 0, "checks": [{"stat": "will", "difficulty": 8}]}
    engine = Engine.from_world(stage({**GHOUL, "baseResources": {"hp": 9000}}, abilities=[checked]), 3)
    smite = engine.action("use-ability", ["ghoul"], None, {"abilityId": "smite"})
    assert engine.check(smite).odds == 40
    blows = [payloads(engine.submit(smite).events, "ability.damage.applied")[0].final_damage for _ in range(400)]
    assert set(blows) == {3, 6}
    assert 130 < blows.count(6) < 190


def test_an_aborted_ability_still_costs():
    play = Play(stage(GHOUL, abilities=[{**SMITE, "checks": [{"stat": "will", "difficulty": 30, "onFail": "abort"}]}]))
    assert "ability.check.failed" in kinds(play.does("use-ability ghoul", abilityId="smite"))
    assert (play.hero.resources["stamina"], play["ghoul"].resources["hp"]) == (5, 20)
    play.is_refused("use-ability ghoul", "ability.cooldown", abilityId="smite")


def test_healing_is_for_friends_and_smiting_a_bystander_is_rash():
    play = Play(stage(GHOUL, MONK, abilities=[SMITE, MEND]))
    assert [choice.label for choice in play.offered("use-ability") if choice.rash] == ["Use Smite on Monk"]
    play.is_refused("use-ability ghoul", "ability.no_target", abilityId="mend")
    play = Play(stage(MONK, abilities=[SMITE, MEND]))
    play.does("recruit monk")
    assert labels(play) == ["Use Mend", "Use Mend on Monk"]
    play.does("use-ability monk", abilityId="mend")
    assert play["monk"].resources["hp"] == 6


@pytest.mark.parametrize(
    ("aim", "struck"),
    [
        ({"type": "all-enemies"}, ["ghoul", "thug"]),
        ({"type": "all-enemies", "filter": ["undead"]}, ["ghoul"]),
        ({"type": "zone"}, ["ghoul", "monk", "thug"]),
        ({"type": "zone", "affiliation": "ally"}, ["player"]),
        ({"type": "self"}, ["player"]),
    ],
)
def test_each_aim_finds_its_own_and_an_effect_on_the_user_runs_once(aim, struck):
    effects = [{"damage": 1}, {"resource-modify": {"resource": "coin", "amount": 1}, "target": "actor"}]
    play = Play(
        stage(GHOUL, MONK, person("thug", type="enemy"), abilities=[{**SWEEP, "target": aim, "effects": effects}])
    )
    events = play.does("use-ability", abilityId="sweep")
    assert [blow.target_id for blow in payloads(events, "ability.damage.applied")] == struck
    assert play.hero.resources["coin"] == 1


def test_the_hidden_and_the_absent_are_refused_alike():
    play = Play(stage({**GHOUL, "hidden": True, "baseStats": {"instinct": 50}}, abilities=[SMITE, SWEEP]))
    hidden, absent = (
        play.engine.check(play.action(f"use-ability {name}", abilityId="smite")) for name in ("ghoul", "nobody")
    )
    assert (hidden.code, hidden.reason, hidden.label) == (absent.code, absent.reason, absent.label)
    assert labels(play) == []


def test_only_an_ability_aimed_at_the_dead_raises_them():
    rouse = {**MEND, "id": "rouse", "tags": ["revive"]}
    blast = {**SWEEP, "target": {"type": "zone"}}
    play = Play(stage(MONK, abilities=[MEND, rouse, blast]))
    play.does("recruit monk")
    play.is_refused("use-ability monk", "ability.no_target", abilityId="rouse")
    play.does("use-ability", abilityId="sweep")
    play.is_refused("use-ability monk", "ability.no_target", abilityId="mend")
    play.does("use-ability monk", abilityId="rouse")
    assert play["monk"].resources["hp"] == 4


def test_a_bystander_who_is_hexed_takes_it_as_an_attack():
    sap = {**MEND, "effects": {"stat-modify": {"stat": "will", "amount": -1}}}
    play = Play(stage(MONK, abilities=[sap]))
    play.does("use-ability monk", abilityId="mend")
    assert [choice.rash for choice in play.offered("use-ability")] == [False]


def advice(*people):
    given, adviser = [], Module("adviser")
    adviser.command("advise")(lambda turn: given.append(best_ability(turn, turn.entities["monk"])))
    play = Play(stage(*people, abilities=[SMITE, MEND]), modules=[adviser])
    play.does("recruit monk")
    play.does("move yard")
    play.engine.command("advise")
    if given[0] is None:
        return None
    _, action = given[0]
    assert play.engine.check(action).legal
    return action.parameters["abilityId"], *action.target_ids


def test_a_companion_mends_when_hurt_smites_when_well_and_spares_the_immune():
    hurt, ghoul = {**MONK, "abilities": ["smite", "mend"]}, {**GHOUL, "zoneId": "yard"}
    well = {**hurt, "baseResources": {"hp": 10}}
    assert advice(hurt, ghoul) == ("mend",)
    assert advice(well, ghoul) == ("smite", "ghoul")
    assert advice(well, {**ghoul, "resistances": {"holy": "immune"}}) is None


@pytest.mark.parametrize("seed", range(4))
def test_random_play_with_every_kind_of_effect_breaks_nothing_and_reads_well(seed):
    prick = {"event": "combat.damage.applied", "effect": [{"damage": 1, "target": "target"}, {"heal": 1}]}
    statuses = [
        {
            "id": "rot",
            "name": "Rot",
            "duration": {"value": 2},
            "eachRound": [{"damage": 1}, {"heal": 1, "target": "target"}],
        },
        {"id": "thorns", "name": "Thorns", "tags": ["buff"], "triggers": [prick]},
        {"id": "dazed", "name": "Dazed", "tags": ["stun"]},
    ]
    effects = [
        *({"apply-status": status["id"]} for status in statuses),
        {"remove-status-by-tag": "buff"},
        {"stat-modify": {"stat": "will", "amount": -1}},
        {"heal": {"amount": 1, "resource": "stamina"}},
        {"damage": 3, "target": "zone"},
        {"spawn": "ghoul"},
    ]
    tricks = [{**SMITE, "id": f"trick-{number}", "costs": [], "effects": one} for number, one in enumerate(effects)]
    known = [one["id"] for one in (*tricks, SMITE, MEND, SWEEP)]
    world = stage(
        {**GHOUL, "abilities": known[:-4], "baseResources": {"hp": 6}},
        {**MONK, "abilities": known},
        statuses=statuses,
        abilities=[*tricks, SMITE, MEND, SWEEP],
        playerTemplate={"abilities": known, "baseResources": {"hp": 500}},
    )
    engine = Engine.from_world(world, seed, modules=[CAREFUL], on_error=reraise)
    list(play_at_random(engine, seed, 150))
    assert engine.query_events(type="ability.used")
    assert Engine.deserialize(engine.serialize(), world, [CAREFUL]).state_hash() == engine.state_hash()
