import pytest

from scenes import Play, kinds, payloads, person, stage


def beat(*effects, hero=None, **content):
    template = {"baseResources": {"hp": 12, "maxHp": 20, "coin": 2}, **(hero or {})}
    play = Play(stage(beats=[{"id": "it", "effects": list(effects)}], playerTemplate=template, **content))
    return play, play.engine.command("beat", beatId="it")


@pytest.mark.parametrize(
    ("effect", "resource", "left"),
    [
        ({"damage": 5}, "hp", 7),
        ({"heal": 50}, "hp", 20),
        ({"resource-modify": {"resource": "hp", "amount": -2}}, "hp", 10),
        ({"resource-modify": {"resource": "coin", "amount": -9}}, "coin", 0),
        ({"heal": {"resource": "coin", "amount": 3}}, "coin", 5),
    ],
)
def test_harm_and_healing_stay_between_nothing_and_the_cap(effect, resource, left):
    play, _ = beat(effect)
    assert play.hero.resources[resource] == left


def test_healing_never_lowers_hit_points_and_damage_never_raises_them():
    play, _ = beat({"heal": -4}, {"damage": -4}, {"heal": 1}, hero={"baseResources": {"hp": 25, "maxHp": 20}})
    assert play.hero.resources["hp"] == 25


def test_a_killing_effect_is_a_defeat_that_healing_does_not_undo():
    play, events = beat({"resource-modify": {"resource": "hp", "amount": -99}}, {"heal": 5})
    assert play.hero.resources["hp"] == 0
    assert kinds(events)[-2:] == ["combat.entity.defeated", "game.ended"]


def test_a_thrown_flask_meets_each_nature_differently():
    flask = {"id": "flask", "useEffects": {"damage": {"amount": 3, "damageType": "holy"}}, "consumed": False}
    natures = ("immune", "resistant", "vulnerable")
    foes = [person(nature, type="enemy", resistances={"holy": nature}) for nature in natures]
    play = Play(stage(*foes, items=[flask], playerTemplate={"startingInventory": ["flask"]}))
    told = [payloads(play.does(f"use {nature}", tool="flask"), "effect.damage.applied")[0] for nature in natures]
    assert [one.amount for one in told] == [0, 2, 6]
    assert [play[nature].resources["hp"] for nature in natures] == [8, 6, 2]


def test_a_stat_changes_within_the_rulesets_limits():
    ruleset = {"stats": [{"id": "will", "max": 5, "default": 3}]}
    play, _ = beat({"stat-modify": {"stat": "will", "amount": 9}}, ruleset=ruleset)
    assert play.hero.stats["will"] == 5
