from scenes import Play, person, stage

WEARY = {"baseResources": {"hp": 3, "maxHp": 20, "stamina": 1, "maxStamina": 8, "coin": 2, "maxCoin": 500}}
ZONES = [
    {"id": "hall", "name": "Hall", "exits": ["shrine"]},
    {"id": "shrine", "name": "Shrine", "tags": ["safe"]},
]


def test_a_party_rests_in_the_shrine_and_nowhere_else():
    squire = person("squire", tags=["recruitable"], baseResources={"hp": 1, "maxHp": 9})
    play = Play(stage(squire, zones=ZONES, playerTemplate=WEARY))
    play.does("recruit squire")
    play.is_refused("rest", because="rest.unsafe")
    play.does("move shrine")
    play.does("rest")
    assert [play.hero.resources[name] for name in ("hp", "stamina", "coin")] == [20, 8, 2]
    assert play["squire"].resources["hp"] == 9
    play.is_refused("rest", because="rest.rested")


def test_only_a_foe_in_sight_prevents_rest():
    def beside(**ghoul):
        return Play(
            stage(person("ghoul", "shrine", type="enemy", **ghoul), zones=ZONES, playerTemplate=WEARY), start="shrine"
        )

    beside().is_refused("rest", because="rest.foes")
    assert beside(baseResources={"hp": 0}).offered("rest")


def test_a_world_with_no_safe_zone_rests_at_its_start():
    play = Play(stage(playerTemplate=WEARY))
    assert any("rest where they start" in note.message for note in play.engine.intake.advisories)
    play.does("rest")
    assert play.hero.resources["hp"] == 20
