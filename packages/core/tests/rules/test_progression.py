from ai_rpg_engine.core.rules.progression import balance
from scenes import Play, kinds, payloads, person, stage
from story_scenes import arriving, deadly, ghoul, says

NODES = [
    {"id": "tough", "name": "Tough", "cost": 2, "effects": {"resource-boost": {"resource": "hp", "amount": 5}}},
    {
        "id": "fury",
        "name": "Fury",
        "cost": 2,
        "requires": ["tough"],
        "effects": [{"stat-boost": {"stat": "vigor", "amount": 2}}, {"grant-verb": "roar"}, {"grant-verb": "fly"}],
    },
]
ROAR = {"id": "war-cry", "name": "War Cry", "verb": "roar", "target": {"type": "self"}, "effects": {"narrate": "Ha!"}}


def school(*people, currency="xp", tree=None, **content):
    trees = [{"id": "war", "name": "War", "currency": currency, "nodes": NODES, **(tree or {})}]
    return stage(*people, progressionTrees=trees, abilities=[ROAR], **content)


def purse(play, currency="xp", hero="player"):
    return balance(play.state, play[hero], currency)


def test_only_first_visits_and_first_talks_earn():
    play = Play(stage(person("elder"), person("mute"), dialogues=[says("elder")]))
    for words in ["speak elder", "speak mute", "move yard", "move hall"] * 2:
        play.does(words)
    assert purse(play) == 5 + 2


def test_the_heroes_who_are_there_share_a_kill_and_a_friend_is_worth_nothing():
    foes = [ghoul("rat"), ghoul("king", tags=["boss"]), ghoul("queen", "field", tags=["boss"])]
    play = deadly(stage(person("squire", tags=["recruitable"]), person("baker"), *foes))
    play.join("mara")
    play.join("oren", zoneId="yard")
    play.does("recruit squire")
    play.does("fell rat", by="squire")
    assert payloads(play.does("fell king"), "progression.level.gained")[0].level == 2
    play.does("fell baker")
    assert [purse(play, hero=hero) for hero in ("player", "mara", "oren")] == [40, 40, 0]


def test_talents_are_bought_in_order_and_once():
    play = Play(school())
    refused = play.is_refused("unlock", because="unlock.too_costly", treeId="war", nodeId="tough")
    assert "progression.unlock.rejected" in kinds(refused)
    play.does("move yard")
    play.does("move field")
    play.is_refused("unlock", because="unlock.too_early", treeId="war", nodeId="fury")
    play.is_refused("unlock", because="unlock.unknown", treeId="peace", nodeId="tough")
    assert [(choice.label, choice.costs) for choice in play.offered("unlock")] == [("Learn Tough", {"xp": 2})]

    play.does("unlock", treeId="war", nodeId="tough")
    play.is_refused("unlock", because="unlock.known", treeId="war", nodeId="tough")
    play.does("unlock", nodeId="fury")
    hero = play.hero
    assert (hero.resources["hp"], hero.resources["maxHp"], hero.stats["vigor"]) == (25, 25, 5)
    assert (hero.abilities, purse(play)) == (("war-cry",), 0)
    assert any("'fly'" in note.message for note in play.engine.intake.advisories)


def test_an_odd_currency_is_earned_by_deeds_unless_the_author_says_how():
    guessed, written = Play(school(currency="insight")), Play(school(currency="insight", tree={"earns": {"kill": 3}}))
    for play in (guessed, written):
        play.does("move yard")
    assert (purse(guessed, "insight"), purse(written, "insight")) == (1, 0)


def test_a_tree_can_be_paid_for_in_coin():
    play = Play(school(currency="coin", playerTemplate={"baseResources": {"coin": 3}}))
    play.does("unlock", nodeId="tough")
    assert play.hero.resources["coin"] == 1


def test_spending_does_not_cost_a_level_and_a_novice_lowers_the_partys():
    zones = [
        {"id": "hall", "name": "Hall", "exits": ["yard", "field"]},
        {"id": "yard", "name": "Yard", "entryGate": {"conditions": ["level:>=2"], "mode": "hard"}},
        {"id": "field", "name": "Field", "entryGate": {"conditions": ["party-level:>=2"], "mode": "hard"}},
    ]
    play = Play(school(zones=zones, triggers=[arriving("hall", {"xp": 20}, once=True)]))
    play.does("unlock", nodeId="tough")
    assert len(play.offered("move")) == 2
    play.join("mara")
    assert [choice.label for choice in play.offered("move")] == ["Go to Yard"]
    assert play.offered("move", by="mara") == []
