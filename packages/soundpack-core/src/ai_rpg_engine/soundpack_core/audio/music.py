"""Stems and stings. All are in modes of D, so any two can crossfade, and any sting can sound over any stem."""

from functools import cache

from .instruments import (
    Instrument,
    bell,
    burst,
    chime,
    drum,
    flute,
    harp,
    horn,
    lute,
    metal,
    pitch,
    spiccato,
    strings,
    wood,
)
from .signals import Dice, Tape, Wave, band, faded, noise


class Score(Tape):
    """A tape that counts in beats."""

    def __init__(self, dice: Dice, *, tempo: float, beats: float, loops: bool = True) -> None:
        self._dice, self._beat, self._beats = dice, 60 / tempo, beats
        self._note = cache(lambda instrument, name, beats: instrument(pitch(name), beats * self._beat))
        super().__init__(beats * self._beat, loops=loops)

    def play(self, instrument: Instrument, gain: float, notes: str, *, each: float = 1, at: float = 0) -> None:
        """Notes follow one another. `D4:3` lasts three times `each` beats, `D4+A4` is a chord, and `-` is a rest."""
        for token in notes.replace("|", " ").split():
            chord, _, length = token.partition(":")
            beats = each * float(length or 1)
            for name in chord.split("+") if chord != "-" else ():
                self._perform(at, self._note(instrument, name, beats), gain)
            at += beats

    def arpeggio(self, instrument: Instrument, gain: float, chords: str, figure: str, *, each: float) -> None:
        """Play `figure` on each chord in turn. Its digits count the chord's notes from 0."""
        notes = (step if step == "-" else chord.split("+")[int(step)] for chord in chords.split() for step in figure)
        self.play(instrument, gain, " ".join(notes), each=each)

    def rhythm(self, sound: Wave, gain: float, pattern: str, *, each: float) -> None:
        """Repeat a pattern to the end: `X` is a strong hit, `x` a soft one and `.` none."""
        for step in range(round(self._beats / each)):
            if (mark := pattern[step % len(pattern)]) != ".":
                self._perform(step * each, sound, gain if mark == "X" else gain / 2)

    def _perform(self, beat: float, sound: Wave, gain: float) -> None:
        # No player is exactly on time, or plays two notes alike.
        self.add(beat * self._beat + self._dice.uniform(0, 0.008), sound, gain * self._dice.uniform(0.85, 1.1))


def music_calm(dice: Dice) -> Wave:
    score = Score(dice, tempo=80, beats=32)
    chords = "D3+A3+D4+F#4 C#3+A3+C#4+E4 B2+F#3+B3+D4 G2+G3+B3+D4 F#2+A3+D4+F#4 G2+G3+B3+D4 E3+G3+B3+E4 A2+A3+C#4+E4"
    score.play(strings, 0.12, chords, each=4)
    score.arpeggio(harp, 0.5, chords, "01232321", each=0.5)
    melody = (
        "F#5:2 E5 D5 | E5:3 A4 | D5:1.5 C#5:.5 B4 F#5 | D5:3 - | A5:2 F#5 D5 | B4:1.5 D5:.5 G5:2 | G5 F#5 E5 B4 | C#5:3"
    )
    score.play(flute, 0.2, melody)
    return score.in_room(dice, 2.4, 0.35)


def music_tense(dice: Dice) -> Wave:
    score = Score(dice, tempo=96, beats=32)
    chords = "D3+A3+Bb3 D3+A3+Bb3 Bb2+F3+A3 Bb2+F3+A3 G2+D3+Bb3 G2+E3+Bb3 A2+E3+Bb3 A2+E3+C#4"
    score.arpeggio(lute, 0.6, chords, "0-10-121", each=0.5)
    score.play(strings, 0.16, "D2 Bb1 G1 A1", each=8)
    score.play(strings, 0.11, "A4+E5:2 A4+F5:2 Bb4+D5 Bb4+E5 A4+E5 G4+C#5", each=4)
    score.play(chime, 0.26, "-:6 A5:.5 Bb5:7.5 E5:.5 F5:7.5 G5:.5 E5:7.5 C#6")
    score.rhythm(wood(1760, 0.06), 0.22, "X.x.X.xx", each=0.25)
    score.rhythm(drum(dice, 73.4, 0.7), 0.5, "X......x", each=0.5)
    return score.in_room(dice, 1.6, 0.3)


def music_unrest(dice: Dice) -> Wave:
    """Seven beats to the bar, so that it never settles."""
    score = Score(dice, tempo=300, beats=112)
    chords = "D3+A3+F#4 D3+A3+F#4 Eb3+Bb3+G4 D3+A3+F#4 G2+D3+Bb3 C3+G3+Eb4 Eb3+Bb3+G4 D3+A3+F#4 " * 2
    score.arpeggio(spiccato, 0.4, chords, "0101021", each=1)
    call = "D4:2 Eb4 F#4 G4 F#4 Eb4 | D4:2 A4:2 A4:3 | Bb4:2 A4 G4 A4 Bb4 G4 | A4:4 F#4:3 |"
    answer = "G4:2 Bb4:2 D5 C5 Bb4 | C5:2 G4:2 Eb4:3 | G4 F#4 Eb4:2 G4 F#4 Eb4 | D4:7 |"
    score.play(lute, 0.6, (call + answer) * 2)
    score.play(flute, 0.2, "D5:7 A5:7 Bb5:4 G5:3 A5:7 Bb5:7 C6:4 G5:3 G5:4 Eb5:3 D5:6", at=56)
    score.rhythm(drum(dice, 98, 0.35), 0.7, "X...X..X.x.X..", each=1)
    score.rhythm(drum(dice, 294, 0.12), 0.45, "..X..xx..X..Xx", each=1)
    score.rhythm(burst(dice, 0.14, 5000, 10000), 0.3, "XxXxXxx", each=1)
    return score.in_room(dice, 1.1, 0.25)


def music_oppressive(dice: Dice) -> Wave:
    score = Score(dice, tempo=64, beats=32)
    chords = "D2+A2+F3 Bb1+Bb2+F3 D2+A2+F3 C#2+G#2+E3 D2+A2+F3 G1+Bb2+G3 Bb1+Bb2+F3 A1+A2+E3"
    score.play(strings, 0.13, chords, each=4)
    score.arpeggio(spiccato, 0.4, chords, "1111", each=1)
    march = "D3:1.5 D3:.5 F3:2 | D3:1.5 C#3:.5 D3:2 | A3:1.5 G3:.5 F3:2 | E3:3 - |"
    score.play(horn, 0.42, march + "F3:1.5 F3:.5 A3:2 | Bb3:1.5 A3:.5 G3:2 | F3:2 D3:2 | C#3:3")
    score.rhythm(drum(dice, 55, 1.0), 0.8, "X.x.", each=1)
    score.rhythm(burst(dice, 0.2, 900, 5000), 0.4, "....X..x....X.xx", each=0.25)
    score.rhythm(metal(dice, 587, 1.4), 0.25, "...X", each=2)
    return score.in_room(dice, 2.4, 0.4)


def music_dread(dice: Dice) -> Wave:
    score = Score(dice, tempo=60, beats=32)
    score.play(strings, 0.13, "D2+A2 D2+Bb2 D2+G#2 D2+A2", each=8)
    score.play(strings, 0.12, "F3+E4 G3+Eb4 F3+B3+D4 Eb3+C#4", each=8)
    score.play(strings, 0.04, "A5+Bb5:6 -:10 G#5+A5:6", at=5)
    score.play(bell, 0.55, "D4:4 -:12 D4:4")
    score.play(chime, 0.32, "A5 F5 E5:2 -:4 G5 Eb5 D5:2 -:4 G#5 F5 D5:2 -:4 Eb5:1.5 C#5:2", at=3)
    heartbeat = faded(band(drum(dice, 55, 0.45), 30, 300), 0.004, 0.05)
    score.rhythm(heartbeat, 0.7, "Xx......", each=0.25)
    return score.in_room(dice, 4.0, 0.6)


def music_triumph(dice: Dice) -> Wave:
    score = Score(dice, tempo=96, beats=32)
    chords = "D3+A3+D4+F#4 G2+B3+D4+G4 D3+A3+D4+F#4 A2+A3+C#4+E4 B2+B3+D4+F#4 G2+B3+D4+G4 C3+G3+C4+E4 A2+A3+C#4+E4"
    score.play(strings, 0.14, chords, each=4)
    score.arpeggio(lute, 0.3, chords, "0123132301231323", each=0.25)
    rising = "D4:.75 F#4:.25 A4 D5:2 | B4:.75 A4:.25 B4 G4:2 | A4:.75 G4:.25 F#4 A4 D5 | C#5:1.5 B4:.5 A4:2 |"
    score.play(
        horn, 0.32, rising + "B4:.75 C#5:.25 D5 F#5:2 | G5:.75 F#5:.25 E5 D5:2 | E5:1.5 D5:.5 C5 G4 | A4:2 C#5 E5"
    )
    score.play(chime, 0.12, "D6 B5 A5 E6 F#6 D6 E6 C#6", each=4)
    score.rhythm(drum(dice, 73.4, 0.7), 0.6, "X...X..x", each=0.5)
    score.rhythm(burst(dice, 0.16, 1500, 7000), 0.3, "..X...Xx", each=0.5)
    score.rhythm(burst(dice, 2.5, 3500, 11000), 0.25, "X", each=16)
    return score.in_room(dice, 1.9, 0.33)


def music_combat(dice: Dice) -> Wave:
    score = Score(dice, tempo=144, beats=48)
    minor, sixth, seventh, dominant = "D3+A3+D4+F4 ", "Bb2+F3+Bb3+D4 ", "C3+G3+C4+E4 ", "A2+E3+A3+C#4 "
    chords = (minor * 2 + sixth + seventh) * 2 + "G2+D3+G3+Bb3 " + sixth + "Eb3+G3+Bb3+Eb4 " + dominant
    score.arpeggio(spiccato, 0.45, chords, "2002002030020121", each=0.25)
    score.arpeggio(horn, 0.16, chords, "0--0--0-", each=0.5)
    score.play(strings, 0.1, chords, each=4)
    theme = "D4:1.5 A4:1.5 G4:.5 F4:.5 | A4:3 D4 | F4:1.5 Bb4:1.5 D5 | C5:1.5 G4:1.5 E4 |"
    score.play(
        horn, 0.34, theme + "G4:1.5 Bb4:1.5 D5 | F5:1.5 D5:1.5 Bb4 | Eb5:1.5 Bb4:1.5 G4 | A4:1.5 C#5:1.5 E5", at=16
    )
    score.rhythm(drum(dice, 55, 0.5), 0.7, "X..X..X.", each=0.5)
    score.rhythm(drum(dice, 147, 0.2), 0.5, "..x...x...x.X.xx..x...x.XxxxXxXX", each=0.25)
    score.rhythm(burst(dice, 0.2, 1000, 7000), 0.6, ".X", each=1)
    score.rhythm(burst(dice, 2.0, 3500, 11000), 0.35, "X", each=16)
    return score.in_room(dice, 1.3, 0.25)


def music_victory_sting(dice: Dice) -> Wave:
    score = Score(dice, tempo=150, beats=7, loops=False)
    score.play(horn, 0.3, "A3+A4 A3+A4 A3+A4 Bb3+F4+Bb4:2 C4+G4+C5:2 D3+D4+F#4+A4+D5:7", each=1 / 3)
    score.add(0.6, faded(noise(dice, 0.35, 3000, 10000), 0.33, 0.02), 0.1)
    score.add(0.93, burst(dice, 1.6, 3000, 11000), 0.4)
    score.add(0.93, drum(dice, 73.4, 1.0))
    return score.in_room(dice, 1.5, 0.35)


def music_defeat_sting(dice: Dice) -> Wave:
    score = Score(dice, tempo=100, beats=7, loops=False)
    score.play(horn, 0.3, "A4 G4 E4 D4:3", each=0.75)
    score.play(strings, 0.25, "D3+F4 Bb2+D4 A2+C#4 D2+A2+F3:3", each=0.75)
    score.play(bell, 0.5, "D3", at=2.25)
    score.add(1.35, drum(dice, 49, 1.4), 0.8)
    return score.in_room(dice, 2.0, 0.45)


def music_retreat_sting(dice: Dice) -> Wave:
    """Runs downstairs, and stops on a chord that wants another."""
    score = Score(dice, tempo=160, beats=5, loops=False)
    score.play(spiccato, 0.6, "D5 A4 Bb4 F4 G4 D4 F4 D4 A2+E3+A3+D4:6", each=0.25)
    for step in range(5):
        score.add(step * 0.1875, drum(dice, 165 - 20 * step, 0.25), 0.4)
    return score.in_room(dice, 1.2, 0.35)
