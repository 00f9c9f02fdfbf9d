import pytest

from fight_scenes import arena, bears, enemy, fighter, row, until
from scenes import Play, kinds, payloads

CLEARED = "combat.encounter.cleared"


def test_the_offer_gives_the_odds_and_the_cost_and_the_blow_keeps_to_them():
    play = Play(arena(enemy("ghoul"), fighter("monk")))
    at_ghoul, at_monk = play.offered("attack")
    assert (at_ghoul.label, at_ghoul.odds, at_ghoul.costs) == ("Attack the Ghoul", 71, {"stamina": 1})
    assert at_monk.rash
    assert not at_ghoul.rash

    events = until(play, "attack ghoul", "combat.contact.hit", rounds=False)

    assert payloads(events, "combat.contact.hit")[0].hit_chance == 71
    assert (play["ghoul"].resources["hp"], play.hero.resources["stamina"]) == (95, 7)


def test_nobody_attacks_themselves_the_absent_or_the_fallen():
    play = Play(arena(enemy("rat", hp=1), enemy("wolf", zone="yard")))
    until(play, "attack rat", "combat.entity.defeated")
    play.is_refused("attack player", because="target.self")
    play.is_refused("attack wolf", because="target.not_here")
    play.is_refused("attack rat", because="target.fallen")


def test_a_winded_hero_cannot_attack_until_a_guard_gives_back_their_breath():
    play = Play(arena(enemy("ghoul")))
    for _ in range(8):
        play.does("attack ghoul")
    play.is_refused("attack ghoul", because="action.too_costly")
    play.does("guard")
    assert play.hero.resources["stamina"] == 2


def test_a_guard_halves_one_blow_and_a_brace_halves_them_all():
    def blows(stance):
        play = Play(arena(enemy("ash", vigor=4, instinct=20), enemy("bone", vigor=4, instinct=20)), seed=1)
        play.does(stance)
        events = play.rounds()
        assert "guarded" not in bears(play, "player")
        return [wound.damage for wound in payloads(events, "combat.damage.applied")]

    # Alone against two, the hero takes one more from each.
    assert (blows("guard"), blows("brace")) == ([2, 5], [2, 2])


@pytest.mark.parametrize(
    ("stance", "vigor", "outcome", "shaken"),
    [("guard", 3, "combat.counter.off_balance", "ogre"), ("guard", 12, "combat.guard.broken", "player")],
)
def test_a_guard_can_throw_the_attacker_or_be_smashed(stance, vigor, outcome, shaken):
    play = Play(arena(enemy("ogre", vigor=vigor)))
    until(play, stance, outcome)
    assert "off_balance" in bears(play, shaken)


def test_a_braced_hero_can_ride_out_a_blow_that_would_break_a_guard():
    play = Play(arena(enemy("ogre", vigor=12)))
    assert "combat.guard.broken" not in kinds(until(play, "brace", "combat.brace.stabilized"))


def test_striking_from_hiding_is_surer_and_gives_the_attacker_away():
    play = Play(arena(enemy("ghoul", zone="yard")))
    until(play, "hide", "stealth.hidden")
    play.does("move yard")
    assert play.offered("attack")[0].odds == 95
    events = play.does("attack ghoul")
    assert kinds(events).index("stealth.revealed") < kinds(events).index("combat.contact.hit")
    assert (play.hero.visibility, play["ghoul"].resources["hp"]) == (None, 93)


def test_breaking_away_moves_the_hero_and_a_failure_leaves_them_exposed():
    outcomes = set()
    for seed in range(20):
        play = Play(arena(enemy("ghoul")), seed)
        escaped = "combat.disengage.success" in kinds(play.does("disengage"))
        outcomes.add((escaped, play.engine.snapshot()["locationId"], "exposed" in bears(play, "player")))
    assert outcomes == {(True, "yard", False), (False, "hall", True)}


def test_nobody_breaks_away_through_a_gate_or_from_nothing():
    gate = {"entryGate": {"conditions": [{"type": "has-tag", "value": "keyholder"}]}}
    play = Play(arena(enemy("ghoul"), zones=row(yard=gate)))
    play.is_refused("disengage", because="disengage.cornered")
    assert "world.zone.gate.refused" in kinds(play.is_refused("disengage yard", because="move.gated"))
    Play(arena()).is_refused("disengage", because="combat.no_foe")


def test_outflanking_opens_a_guard():
    play = Play(arena(enemy("ghoul"), fighter("monk")))
    play.is_refused("reposition monk", because="reposition.no_foe")
    play.does("guard", by="ghoul")
    assert "combat.reposition.guard_broken" in kinds(play.does("reposition ghoul"))
    assert bears(play, "ghoul") == {"exposed", "off_balance"}


def test_an_archer_who_is_caught_can_get_back_behind_the_line():
    play = Play(arena(enemy("ghoul"), fighter("bram", tags=["recruitable"]), hero={"tags": ["ranged"]}))
    play.does("recruit bram")
    until(play, "attack ghoul", "combat.contact.hit", rounds=False)
    assert bears(play, "player") == {"backline"}
    while "engaged" not in bears(play, "player"):
        play.does("wait", by="ghoul")
        play.does("attack player", by="ghoul")
    until(play, "reposition", "combat.reposition.success", rounds=False)
    assert bears(play, "player") == {"backline"}


def test_only_the_outnumbered_are_isolated_and_a_lurker_does_not_count():
    lurker = enemy("lurker", zone="yard", hidden=True, instinct=20)
    play = Play(arena(enemy("ash", zone="yard"), lurker, enemy("bone", zone="field"), enemy("rag", zone="field")))
    play.does("move yard")
    assert bears(play, "player") == set()
    play.does("move field")
    assert bears(play, "player") == {"isolated"}
    play.does("move yard")
    assert bears(play, "player") == set()


def test_a_bodyguard_covers_a_caster_until_the_line_breaks():
    play = Play(
        arena(enemy("knight", zone="yard", hp=30, tags=["bodyguard"]), enemy("witch", zone="yard", tags=["caster"]))
    )
    play.does("move yard")
    assert bears(play, "witch") == {"backline", "protected"}
    events = until(play, "attack knight", "combat.entity.defeated", rounds=False)
    assert payloads(events, "combat.frontline.collapsed")[0].exposed_ids == ("witch",)
    assert bears(play, "witch") == set()


def test_a_bodyguard_steps_in():
    play = Play(arena(enemy("knight", tags=["bodyguard"]), enemy("witch", hp=500)))
    until(play, "attack witch", "combat.companion.intercepted", rounds=False)
    assert play["knight"].resources["hp"] == 95


def test_a_companion_takes_a_blow_for_their_leader():
    play = Play(arena(enemy("ghoul", hp=500), fighter("bram", tags=["recruitable", "fighter"])))
    play.does("recruit bram")
    events = until(play, "wait", "combat.companion.intercepted")
    assert [(wound.target_id, wound.damage) for wound in payloads(events, "combat.damage.applied")][-1] == ("bram", 3)


def test_a_chokepoint_engages_and_an_ambush_exposes():
    zones = row(yard={"tags": ["chokepoint"]}, field={"tags": ["ambush_entry"]})
    play = Play(arena(enemy("ash", zone="yard"), enemy("lurker", zone="field", hidden=True), zones=zones))
    play.does("move yard")
    assert bears(play, "player") == bears(play, "ash") == {"engaged"}
    assert "combat.ambush.triggered" in kinds(play.does("move field"))
    assert (bears(play, "player"), bears(play, "ash"), play["lurker"].visibility) == ({"exposed"}, set(), None)


def test_victory_is_told_once_when_the_last_foe_falls_and_the_winner_gets_their_breath():
    play = Play(arena(enemy("ash", "stationary", hp=5), enemy("bone", "stationary", hp=5)))
    assert CLEARED not in kinds(until(play, "attack ash", "combat.entity.defeated"))
    events = until(play, "attack bone", "combat.entity.defeated")
    (won,) = payloads(events, CLEARED)
    assert (won.outcome, won.participants.survivors, won.participants.final_opponent) == (
        "victory",
        ("player",),
        "bone",
    )
    assert (play.hero.resources["stamina"], bears(play, "player")) == (8, set())
    assert CLEARED not in kinds(play.rounds(2) + play.does("move yard"))


def test_a_retreat_is_the_last_hero_leaving_a_fight():
    play = Play(arena(enemy("ghoul", "stationary")))
    assert CLEARED not in kinds(play.does("move yard") + play.does("move hall"))
    play.join("mara")
    play.does("attack ghoul")
    assert CLEARED not in kinds(play.does("move yard"))
    assert [end.outcome for end in payloads(play.does("move yard", by="mara"), CLEARED)] == ["retreat"]


def test_cutting_down_a_bystander_is_no_victory():
    play = Play(arena(fighter("monk", hp=1, instinct=0)), seed=1)
    events = play.does("attack monk")
    assert "combat.entity.defeated" in kinds(events)
    assert CLEARED not in kinds(events)


def test_a_boss_goes_through_each_phase_once_whatever_hurts_it():
    phases = [
        {"hpThreshold": 0.25, "narrativeKey": "desperate", "addTags": ["desperate"], "removeTags": ["enraged"]},
        {
            "hpThreshold": 0.5,
            "narrativeKey": "enraged",
            "addTags": ["enraged"],
            "spawnEntityIds": ["imp"],
            "effects": [{"type": "heal", "params": {"amount": 1}}],
        },
    ]
    bolt = {"id": "bolt", "name": "Bolt", "target": {}, "effects": [{"type": "damage", "params": {"amount": 80}}]}
    people = enemy("king", tags=["boss"], phases=phases), enemy("imp", zone=None)
    play = Play(arena(*people, abilities=[bolt]))

    began = payloads(play.does("use-ability king", abilityId="bolt"), "boss.phase.transition")

    assert [phase.narrative_key for phase in began] == ["enraged", "desperate"]
    assert play[began[0].spawned_entity_ids[0]].zone_id == "hall"
    assert (play["king"].tags, play["king"].resources["hp"]) == (("boss", "desperate"), 21)
    assert "boss.phase.transition" not in kinds(until(play, "attack king", "combat.contact.hit"))
