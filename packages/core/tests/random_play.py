"""Seeded random play, with the mistakes that real players make."""

import random

from ai_rpg_engine.core import Action, Command, Round


def next_input(engine, rng, mistakes=0.1):
    state = engine.state
    hero = rng.choice(state.hero_ids)
    draw = rng.random()
    if draw < mistakes:
        verb = rng.choice([*state.rulebook.verbs, "yodel"])
        return Action(verb, hero, tuple(rng.sample([*state.entities, *state.zones], rng.randint(0, 1))))
    if draw < mistakes + 0.01 and len(state.hero_ids) < 3:
        return Command("join", {"heroId": f"hero-{len(state.hero_ids)}"})
    choices = engine.available_actions(hero)
    if draw > 0.65 or not choices:
        return Round()
    # By verb first, so that a verb with many targets does not crowd out the rest.
    verb = rng.choice(list(dict.fromkeys(choice.action.verb for choice in choices)))
    return rng.choice([choice.action for choice in choices if choice.action.verb == verb])


def play_at_random(engine, seed, steps, mistakes=0.1):
    rng = random.Random(seed)
    for _ in range(steps):
        yield engine.submit(next_input(engine, rng, mistakes))
