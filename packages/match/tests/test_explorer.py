"""Each world here can be won in only one way, and the explorer is not told which."""

from collections import Counter

import pytest

from ai_rpg_engine.match import WorldGame, make_bot, open_game
from match_tables import played, playing, started

WIN = {"set-flag": "won"}
HAS_VISITED_VAULT = {"visited": "vault"}


def world(when=None, gate=None, **content):
    vault = {"id": "vault", "name": "Vault", **({"entryGate": gate} if gate else {})}
    return WorldGame(
        {
            "meta": {"id": "puzzle", "name": "Puzzle"},
            "start": "porch",
            "playerTemplate": {
                "baseStats": {"vigor": 5, "instinct": 6, "will": 4},
                "baseResources": {"hp": 20, "stamina": 8, "coin": 10},
            },
            "zones": [
                {"id": "porch", "name": "Porch", "tags": ["safe"], "exits": ["hall", "shed"]},
                {"id": "hall", "name": "Hall", "exits": ["vault", "attic"]},
                {"id": "shed", "name": "Shed"},
                {"id": "attic", "name": "Attic"},
                vault,
            ],
            "endings": [
                {"id": "won", "outcome": "victory", "when": when or {"has-flag": "won"}},
                {"id": "lost", "outcome": "defeat", "when": "all-heroes-down"},
            ],
            **content,
        }
    )


def person(key, zone, hp=10, **more):
    return {"id": key, "name": key.title(), "zoneId": zone, "baseResources": {"hp": hp}, **more}


def foe(key, zone, hp, vigor=1, **more):
    return person(key, zone, hp, type="enemy", baseStats={"vigor": vigor, "instinct": 3, "will": 1}, **more)


def talk(speaker, **nodes):
    return {"id": speaker, "speakers": speaker, "entryNodeId": next(iter(nodes)), "nodes": nodes}


def node(*choices, **more):
    return {"text": "Well.", "choices": list(choices), **more}


def say(text, to=None, **more):
    return {"text": text, **({"nextNodeId": to} if to else {}), **more}


def errand(text):
    stage = {"id": "only", "name": "Errand", "description": text, "when": {"has-flag": "won"}}
    return [
        {"id": "errand", "name": "Errand", "triggers": [{"event": "hero.joined", "effect": "offer"}], "stages": [stage]}
    ]


GIFT = [{"event": "item.given", "condition": {"payload-equals": {"key": "toEntityId", "value": "oren"}}, "effect": WIN}]
PUZZLES = {
    "a hidden key": lambda: world(
        HAS_VISITED_VAULT,
        {"conditions": {"has-item": "key"}},
        items=[{"id": "key", "name": "Key"}],
        itemPlacements=[{"itemId": "key", "zoneId": "shed", "hidden": True}],
    ),
    "the worse of two suits": lambda: world(
        HAS_VISITED_VAULT,
        {"conditions": {"has-tag": "sealed"}},
        items=[
            {"id": "mail", "name": "Mail", "slot": "armor", "zoneId": "porch", "resourceModifiers": {"hp": 5}},
            {"id": "suit", "name": "Suit", "slot": "armor", "zoneId": "shed", "grantedTags": ["sealed"]},
        ],
    ),
    "a thing that works in one place": lambda: world(
        items=[
            {"id": "fuse", "name": "Fuse", "zoneId": "shed", "useCondition": {"in-zone": "attic"}, "useEffects": WIN}
        ]
    ),
    "an answer deep in a talk, which another talk unlocks": lambda: world(
        entities=[person("judge", "porch"), person("witness", "attic")],
        dialogues=[
            talk(
                "judge",
                top=node(say("Nice wig."), say("A word in private.", "aside"), say("Goodbye.")),
                aside=node(say("Never mind."), say("About the case.", "case"), say("Back.", "top")),
                case=node(say("It was the cook.", condition={"has-flag": "told"}, effects=WIN), say("Nothing yet.")),
            ),
            talk(
                "witness",
                top=node(say("Who are you?", "top"), say("What did you see?", "seen"), say("Goodbye.")),
                seen=node(say("Liar."), say("You are safe with me.", effects={"set-flag": "told"}), say("Goodbye.")),
            ),
        ],
    ),
    "a bribe, with a shop on the way": lambda: world(
        entities=[person("pedlar", "porch", tags=["merchant"]), person("guard", "attic")],
        items=[{"id": "sweets", "name": "Sweets", "value": 8, "useEffects": {"heal": 1}}],
        marketNodes=[{"id": "tray", "zoneId": "porch", "merchantEntityId": "pedlar", "stock": ["sweets"]}],
        dialogues=[
            talk(
                "guard",
                top=node(
                    say("Ten coins.", condition={"has-currency": {"currencyId": "coin", "amount": 10}}, effects=WIN),
                    say("Goodbye."),
                ),
            )
        ],
    ),
    "a purchase": lambda: world(
        HAS_VISITED_VAULT,
        {"conditions": {"has-item": "ticket"}, "reason": "You need a ticket."},
        entities=[person("pedlar", "shed", tags=["merchant"])],
        items=[
            {"id": "ticket", "name": "Ticket", "value": 8},
            {"id": "sweets", "name": "Sweets", "value": 8, "useEffects": {"heal": 1}},
        ],
        marketNodes=[{"id": "tray", "zoneId": "shed", "merchantEntityId": "pedlar", "stock": ["sweets", "ticket"]}],
    ),
    "a delivery": lambda: world(
        entities=[person("mara", "shed"), person("oren", "attic")],
        items=[{"id": "flask", "name": "Flask", "zoneId": "shed", "useEffects": {"narrate": "Gone."}}],
        quests=errand("Take the flask from Mara to Oren."),
        triggers=GIFT,
    ),
    "a word with a foe too strong to fight": lambda: world(
        entities=[foe("ogre", "vault", 900, vigor=9)],
        dialogues=[talk("ogre", top=node(say("Shall we be friends?", effects=WIN)))],
    ),
    "a prize under the nose of a foe that cannot be felled": lambda: world(
        {"has-item": "gem"},
        entities=[foe("statue", "vault", 90000, vigor=0)],
        items=[{"id": "gem", "name": "Gem", "zoneId": "vault"}],
        playerTemplate={"baseResources": {"hp": 900}},
    ),
    "a killing that a quest asks for": lambda: world(
        {"defeated": "traitor"},
        entities=[person("traitor", "attic", hp=3), person("child", "shed")],
        quests=errand("Kill the traitor."),
    ),
}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_it_solves(puzzle):
    game = PUZZLES[puzzle]()
    for seed in range(3):
        result = played(started(game, seed=seed), "explorer", seed=seed).result
        assert result, f"Seed {seed} never ends."
        assert result["ending"] == "won"


def test_it_keeps_a_rash_word_back_until_it_has_looked_elsewhere():
    choices = say("I will help."), say("You are a fraud."), say("Bye.")
    game = world(HAS_VISITED_VAULT, entities=[person("duke", "porch")], dialogues=[talk("duke", top=node(*choices))])
    for seed in range(6):
        said = [
            move.label for move in playing(started(game, seed=seed), "explorer", seed=seed) if move.name == "choose"
        ]
        assert len({"I will help.", "You are a fraud."}.intersection(said)) == 1


def test_it_falls_back_to_rest_and_returns():
    game = world({"defeated": "troll"}, entities=[foe("troll", "hall", 60, vigor=3, aiProfile="territorial")])
    games = [started(game, seed=seed) for seed in range(6)]
    verbs = Counter(move.name for match in games for move in playing(match, "explorer"))
    assert verbs["rest"] >= 4
    assert sum(match.result["ending"] == "won" for match in games) >= 4


def test_in_a_world_with_no_end_it_keeps_going_and_its_notes_stop_growing():
    match = started(world(entities=[person("cat", "shed")]))
    bot, sizes = make_bot("explorer", match.game, 0), []
    for _ in range(300):
        move = bot.choose(match.position, "ann", match.position.actions("ann"))
        match.move("ann", move.name, move.args, 0)
        sizes.append(sum(len(page) for page in bot.notes["ann"].values() if isinstance(page, dict)))
    assert sizes[150] == sizes[-1]


def test_the_chapel_is_hard_for_the_explorer_and_hopeless_at_random():
    chapel, verbs, wins = open_game("chapel-threshold"), Counter(), Counter()
    for bot, games in (("explorer", 50), ("random", 20)):
        for seed in range(games):
            match = started(chapel, seed=seed, felt=False)
            used = [move.name for move in playing(match, bot, seed=seed)]
            verbs.update(used if bot == "explorer" else ())
            wins[bot] += bool(match.result and match.result["winners"]) / games
    assert 0.4 <= wins["explorer"] <= 0.8
    assert wins["random"] < 0.1
    assert verbs.keys() >= {
        "speak",
        "choose",
        "take",
        "loot",
        "equip",
        "use",
        "rest",
        "recruit",
        "use-ability",
        "attack",
    }


def test_however_long_it_has_been_stuck_it_still_wears_what_the_way_calls_for():
    gate = {"conditions": [{"has-tag": "sealed"}, {"round": {"op": ">", "value": 80}}], "reason": "Wear a hood."}
    hood = {"id": "hood", "name": "Hood", "slot": "head", "zoneId": "porch", "grantedTags": ["sealed"]}
    game = world(
        HAS_VISITED_VAULT,
        gate,
        items=[hood],
        entities=[person("oren", "attic")],
        quests=errand("Oren says to wear a hood."),
    )
    for seed in range(3):
        assert played(started(game, seed=seed), "explorer", seed=seed).result
