"""One-shot effects. Those with a pitch keep to the key of the music."""

import numpy as np

from .instruments import bell, bubble, burst, buzz, chime, drum, glide, harp, horn, lute, metal, spiccato, strings, wood
from .music import Score
from .signals import TURN, Dice, Tape, Wave, band, clock, faded, noise, phase, struck, sweep


def _phrase(dice: Dice, seconds: float) -> Score:
    """A score whose beats are tenths of a second."""
    return Score(dice, tempo=600, beats=seconds * 10, loops=False)


def _swish(dice: Dice, start: float, end: float, seconds: float) -> Wave:
    return faded(sweep(dice, glide(start, end, seconds), min(start, end) * 0.7), seconds * 0.45, seconds * 0.55)


def ui_notification(dice: Dice) -> Wave:
    score = _phrase(dice, 0.9)
    score.play(chime, 1, "A5 D6")
    return score.in_room(dice, 0.6, 0.2)


def ui_success(dice: Dice) -> Wave:
    score = _phrase(dice, 1.2)
    score.play(chime, 1, "D5 F#5 A5 D6+F#6:3", each=0.7)
    return score.in_room(dice, 0.9, 0.3)


def ui_error(dice: Dice) -> Wave:
    """A door that will not give."""
    tape = Tape(0.55)
    for at, hertz in ((0, 196), (0.15, 139)):
        tape.add(at, wood(hertz, 0.2))
        tape.add(at, faded(buzz(glide(hertz, hertz * 0.95, 0.13), 900), 0.005, 0.06), 0.45)
        tape.add(at + 0.01, metal(dice, 900, 0.07), 0.25)
    return tape.in_room(dice, 0.3, 0.2)


def ui_attention(dice: Dice) -> Wave:
    """Something is revealed."""
    score = _phrase(dice, 2.0)
    score.play(bell, 0.8, "D5")
    score.play(chime, 0.4, "G#5:2 A5:8", at=2)
    score.add(0, drum(dice, 73.4, 0.8), 0.4)
    return score.in_room(dice, 1.5, 0.45)


def ui_click(dice: Dice) -> Wave:
    """A latch, pressed and let go."""
    tape = Tape(0.16)
    for at, hertz in ((0, 1250), (0.05, 1650)):
        tape.add(at, wood(hertz, 0.08))
        tape.add(at, burst(dice, 0.02, 2000, 7000), 0.5)
    return tape.wave


def ui_pop(dice: Dice) -> Wave:
    """Any ability that has no sound of its own: a pop, and a trail of sparks."""
    score = _phrase(dice, 0.7)
    score.add(0, bubble(380, 0.16))
    score.play(chime, 0.08, "A6 E7 D7 A7", each=0.4, at=0.5)
    return score.in_room(dice, 0.5, 0.25)


def ui_whoosh(dice: Dice) -> Wave:
    tape = Tape(0.7)
    tape.add(0, _swish(dice, 300, 1100, 0.5))
    return tape.in_room(dice, 0.4, 0.2)


def alert_warning(dice: Dice) -> Wave:
    """A blow lands."""
    tape = Tape(0.5)
    tape.add(0, _swish(dice, 2400, 1000, 0.06), 0.3)
    tape.add(0.04, np.tanh(2.5 * drum(dice, dice.uniform(95, 130), 0.3)), 0.55)
    tape.add(0.04, burst(dice, 0.22, 500, dice.uniform(2500, 4500)), 1.2)
    tape.add(0.045, metal(dice, dice.uniform(1300, 1900), 0.18), 0.2)
    return tape.in_room(dice, 0.35, 0.2)


def alert_critical(dice: Dice) -> Wave:
    """Someone falls, and their weapon clatters after them."""
    tape = Tape(1.4)
    tape.add(0, np.tanh(3 * drum(dice, 65, 0.7)), 0.5)
    tape.add(0, burst(dice, 0.35, 250, 2500))
    tape.add(0.02, struck(buzz(glide(220, 70, 0.8), 1100), 0.02), 0.9)
    for at, gain in ((0.33, 0.8), (0.47, 0.45)):
        tape.add(at, drum(dice, 80, 0.3), gain)
        tape.add(at + 0.09, metal(dice, 1150, 0.3), gain * 0.3)
    return tape.in_room(dice, 0.9, 0.3)


def alert_info(dice: Dice) -> Wave:
    """The arena roars."""
    tape = Tape(2.2)
    for _ in range(40):
        hertz, length = dice.uniform(170, 420), dice.uniform(0.9, 1.6)
        shout = hertz * (1 + 0.25 * np.sin(np.pi * clock(length) / length))
        tape.add(dice.uniform(0, 0.3), faded(buzz(shout, 2500), 0.2, 0.7), 0.2)
    tape.wave = band(tape.wave, 600, 1400)
    for _ in range(90):
        tape.add(dice.uniform(0.2, 1.7), burst(dice, 0.03, 900, 4000), dice.uniform(0.1, 0.4))
    return tape.in_room(dice, 1.0, 0.7)


def combat_miss(dice: Dice) -> Wave:
    tape = Tape(0.35)
    tape.add(0, _swish(dice, dice.uniform(3200, 4400), dice.uniform(700, 1000), 0.22))
    return tape.in_room(dice, 0.25, 0.15)


def combat_guard(dice: Dice) -> Wave:
    tape = Tape(0.8)
    tape.add(0, metal(dice, dice.uniform(620, 820), 0.75))
    tape.add(0, burst(dice, 0.05, 2000, 9000), 0.8)
    tape.add(0, wood(210, 0.12), 0.5)
    return tape.in_room(dice, 0.5, 0.25)


def combat_distant(dice: Dice) -> Wave:
    """Blows, through a wall."""
    tape = Tape(1.7)
    for blow in range(4):
        at = 0.03 + blow * 0.24 + dice.uniform(0, 0.1)
        tape.add(at, metal(dice, dice.uniform(480, 700), 0.35) if blow % 2 else drum(dice, dice.uniform(90, 130), 0.3))
    tape.wave = band(tape.wave, 70, 650)
    return tape.in_room(dice, 1.1, 1.0)


def item_take(dice: Dice) -> Wave:
    tape = Tape(0.4)
    tape.add(0, faded(noise(dice, 0.14, 1200, 5000), 0.04, 0.09), 0.4)
    tape.add(0.1, wood(440, 0.12), 0.7)
    tape.add(0.17, wood(660, 0.18))
    return tape.in_room(dice, 0.25, 0.15)


def item_use(dice: Dice) -> Wave:
    """A cork, and a few gulps."""
    tape = Tape(0.8)
    tape.add(0, bubble(600, 0.06))
    tape.add(0, burst(dice, 0.02, 1000, 5000), 0.5)
    for gulp in range(4):
        tape.add(0.17 + gulp * 0.12, bubble(230 + 50 * gulp, 0.17), 0.8)
    return tape.in_room(dice, 0.3, 0.15)


def item_equip(dice: Dice) -> Wave:
    """Steel slides, and a buckle closes."""
    tape = Tape(0.75)
    tape.add(0, faded(sweep(dice, glide(2800, 5200, 0.26), 350), 0.16, 0.05), 0.45)
    tape.add(0.23, metal(dice, 2100, 0.45), 0.6)
    tape.add(0.23, wood(260, 0.1), 0.8)
    return tape.in_room(dice, 0.35, 0.2)


def trade_coins(dice: Dice) -> Wave:
    tape = Tape(0.8)
    for coin, at in enumerate(np.cumsum([0, *dice.uniform(0.025, 0.08, 7)])):
        tape.add(at, metal(dice, dice.uniform(2300, 3800), 0.28), 0.9**coin)
    return tape.in_room(dice, 0.3, 0.2)


def quest_offered(dice: Dice) -> Wave:
    """Ends on a question."""
    score = _phrase(dice, 1.6)
    score.play(harp, 1, "D4 A4 G4 E5+A4", each=1.4)
    return score.in_room(dice, 1.1, 0.3)


def quest_completed(dice: Dice) -> Wave:
    """Answers it."""
    score = _phrase(dice, 2.0)
    score.play(horn, 0.4, "D4 A4 C#5+E4 D5+F#4+A3:5", each=1.5)
    score.play(chime, 0.3, "D6 F#6 A6:5", each=0.8, at=4.5)
    return score.in_room(dice, 1.3, 0.35)


def progress_unlock(dice: Dice) -> Wave:
    score = _phrase(dice, 1.7)
    score.play(lute, 0.6, "D4 E4 F#4 A4 B4 D5 E5 F#5 A5 B5", each=0.45)
    score.play(chime, 0.6, "D6+A6+D7:6", at=4.8)
    return score.in_room(dice, 1.2, 0.4)


def ability_heal(dice: Dice) -> Wave:
    score = _phrase(dice, 1.9)
    score.play(strings, 0.4, "D4+A4+F#5:6")
    score.play(chime, 0.18, "A5 B5 D6 E6 F#6 A6:3", each=1.1, at=1)
    return score.in_room(dice, 1.3, 0.5)


def ability_damage(dice: Dice) -> Wave:
    """A bolt, and the blast where it strikes."""
    tape = Tape(1.0)
    crackle = 1 + 0.25 * np.sin(TURN * 70 * clock(0.22))
    tape.add(0, faded(buzz(glide(2200, 240, 0.22) * crackle, 5000), 0.01, 0.05), 0.45)
    tape.add(0.17, burst(dice, 0.7, 200, 4500), 1.4)
    tape.add(0.17, drum(dice, 70, 0.5), 0.8)
    return tape.in_room(dice, 0.7, 0.3)


def hazard_hit(dice: Dice) -> Wave:
    """A snap, and a sizzle."""
    tape = Tape(0.9)
    tape.add(0, wood(820, 0.07))
    tape.add(0.03, drum(dice, 160, 0.2), 0.7)
    sputter = 0.6 + 0.4 * np.sin(phase(glide(45, 18, 0.75)))
    tape.add(0.04, faded(noise(dice, 0.75, 3000, 9000) * sputter, 0.01, 0.7), 0.7)
    return tape.in_room(dice, 0.4, 0.2)


def encounter_spawned(dice: Dice) -> Wave:
    score = _phrase(dice, 1.4)
    score.play(spiccato, 0.5, "D3+A3+D4:1.7 Eb3+A3+Eb4+A4:7")
    score.play(horn, 0.25, "D3 -:.7 Eb3+A3:4")
    for at in (0, 0.17):
        score.add(at, drum(dice, 73.4, 0.5), 0.7)
    return score.in_room(dice, 1.0, 0.35)


def boss_phase(dice: Dice) -> Wave:
    """A growl that rises to a gong."""
    score = _phrase(dice, 2.6)
    growl = buzz(glide(55, 110, 0.7), 1300) * (0.7 + 0.3 * np.sin(TURN * 27 * clock(0.7)))
    score.add(0, faded(growl, 0.45, 0.1), 0.8)
    score.play(horn, 0.35, "D2+G#2+D3+F3:10", at=6)
    score.add(0.6, metal(dice, 147, 2.0))
    score.add(0.6, drum(dice, 49, 1.2))
    score.add(0.6, burst(dice, 1.6, 1500, 7000), 0.4)
    return score.in_room(dice, 1.6, 0.4)
