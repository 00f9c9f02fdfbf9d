"""Commands in, samples out.

`play` does the slow work, loading and synthesis, and leaves finished steps in an inbox. `render` takes them from there
and touches nothing slow. The inbox is all that the two share, so `render` may run on an audio thread.
"""

import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import numpy as np

from ai_rpg_engine.soundpack_core import SoundRegistry
from ai_rpg_engine.soundpack_core.audio import SoundBank

from .commands import Command, Felt, Notify, read_commands
from .desk import Desk, Duck, Sound
from .gain import Limiter
from .voices import Line, Voice
from .waves import Samples, frames_in, seamless, tapered

# Jobs must keep their order within a lane, and only there: a slow line or a long stem need not hold up a sword blow.
Lane = Literal["effects", "loops", "speech"]
Step = Callable[[], None]

_LOOP_VOLUMES = {"music": 0.6, "ambient": 0.3}
_TURNS = {"intensify": 1.5, "soften": 1 / 1.5}
_SPEECH_DUCKS = (Duck("ambient", 0.3, frames_in(300)), Duck("music", 0.4, frames_in(300)))


def to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


class Mixer:
    """Turns `felt` payloads into mono float32 samples at 44.1 kHz.

    Without a `voice`, lines are not spoken. `run` is for real-time hosts: it is handed each slow job, to run elsewhere.
    """

    def __init__(
        self,
        registry: SoundRegistry | None = None,
        *,
        voice: Voice | None = None,
        notify: Notify = to_stderr,
        run: Callable[[Lane, Step], object] = lambda _lane, job: job(),
    ) -> None:
        self._bank = SoundBank(SoundRegistry() if registry is None else registry)
        self._voice = voice
        self._notify = notify
        self._noticed: set[str] = set()
        self._run = run
        self._inbox: deque[Sequence[Step]] = deque()
        self._desk = Desk()
        self._limiter: Limiter | None = None
        self._spare: Samples = np.empty(0, np.float32)
        self._rendered = 0

    @property
    def busy(self) -> bool:
        """Whether an effect, a sting or a line is still to be rendered. Loops do not count."""
        return bool(self._inbox) or self._rendered < self._desk.busy_until

    def play(self, felt: Felt) -> None:
        """Take one payload. Its `speaker` only repeats a voice command, so it is not read."""
        commands = read_commands(felt, self._notice)
        ducks = [command for command in commands if command.action == "duck"]
        lines = [command for command in commands if command.domain == "voice" and command.action == "play"]
        effects = [c for c in commands if c.action == "sting" or (c.domain, c.action) == ("sfx", "play")]
        loops = [c for c in commands if c.domain in _LOOP_VOLUMES and c.action not in ("duck", "sting")]

        speech_ducks, other_ducks = [], []
        for duck in ducks:
            causes = _causes(duck, lines + effects)
            if any(cause.domain == "voice" for cause in causes):
                speech_ducks.append(_duck(duck))
            if not causes or any(cause.domain != "voice" for cause in causes):
                other_ducks.append(duck)

        if effects or other_ducks:
            self._run("effects", partial(self._load_effects, effects, other_ducks))
        if loops:
            self._run("loops", partial(self._load_loops, loops))
        if self._voice is not None:
            ducked = tuple(dict.fromkeys(speech_ducks)) or _SPEECH_DUCKS
            for line in lines:
                not_before = self._desk.frame + frames_in(line.timing)
                self._run("speech", partial(self._synthesise, self._voice, line, ducked, not_before))

    def render(self, frames: int) -> Samples:
        """Return the next samples. They are the same however they are divided among calls."""
        out = np.empty(frames, np.float32)
        filled = 0
        while filled < frames:
            if not len(self._spare):
                self._spare = self._next_block()
            piece = self._spare[: frames - filled]
            out[filled : filled + len(piece)] = piece
            self._spare = self._spare[len(piece) :]
            filled += len(piece)
        self._rendered += frames
        return out

    def _next_block(self) -> Samples:
        while self._inbox:
            for step in self._inbox[0]:
                step()
            # Removed only now, so that `busy` sees each sound either here or on the desk.
            self._inbox.popleft()
        if self._limiter is None:
            self._limiter = Limiter(self._desk.mix())
        return self._limiter.exchange(self._desk.mix())

    def _load_effects(self, effects: Sequence[Command], ducks: Sequence[Command]) -> None:
        steps: list[Step] = []
        ends: dict[Command, int] = {}
        for command in effects:
            if (samples := self._load(command)) is None:
                continue
            volume = command.params.intensity if command.params.volume is None else command.params.volume
            # A sting is mixed as an effect, so that what stops or ducks the stem leaves it alone.
            sound = Sound(command.resource_id, "sfx", tapered(samples), volume, command.priority)
            steps.append(partial(self._desk.play_once, sound, frames_in(command.timing)))
            ends[command] = frames_in(command.timing) + len(samples)
        for duck in ducks:
            delay = frames_in(duck.timing)
            if duck.params.duration_ms is None:
                length = max((ends[cause] for cause in _causes(duck, list(ends))), default=0) - delay
            else:
                length = frames_in(duck.params.duration_ms)
            if length > 0:
                steps.append(partial(self._desk.duck, _duck(duck), delay, length))
        self._inbox.append(steps)

    def _load_loops(self, commands: Sequence[Command]) -> None:
        changes = [(frames_in(command.timing), self._loop_change(command)) for command in commands]
        self._inbox.append([partial(self._desk.after, delay, change) for delay, change in changes if change])

    def _loop_change(self, command: Command) -> Step | None:
        domain, name, volume = command.domain, command.resource_id, command.params.volume
        fade = frames_in(command.params.fade_ms)
        if command.action == "stop":
            return partial(self._desk.stop, domain, name, fade)
        if command.action in _TURNS:
            return partial(self._desk.turn, domain, name, fade, by=_TURNS[command.action], to=volume)
        if (samples := self._load(command)) is None:
            return None
        loops = self._bank.loops(name)
        samples = seamless(samples) if loops else tapered(samples)
        volume = _LOOP_VOLUMES[domain] if volume is None else volume
        sound = Sound(name, domain, samples, volume, command.priority, loops)
        return partial(self._desk.start, sound, fade, alone=domain == "music" or command.action == "crossfade")

    def _load(self, command: Command) -> Samples | None:
        try:
            samples = self._bank.samples(command.resource_id, command.params.roll)
        except Exception as error:
            self._notice(f"Cannot play {command.resource_id!r}: {error}")
            return None
        return samples if len(samples) else None

    def _synthesise(self, voice: Voice, command: Command, ducks: Sequence[Duck], not_before: int) -> None:
        params = command.params
        try:
            samples = voice.speak(Line(params.text, command.resource_id, params.emotion, params.speed))
        except Exception as error:  # A game may bring any voice, and none may end the game.
            self._notice(f"Cannot speak as {command.resource_id!r}: {error}")
            return
        if len(samples):
            line = Sound(command.resource_id, "voice", tapered(samples), 1.0, command.priority)
            self._inbox.append([partial(self._desk.say, line, ducks, not_before)])

    def _notice(self, notice: str) -> None:
        if notice not in self._noticed:
            self._noticed.add(notice)
            self._notify("".join(letter if letter.isprintable() else " " for letter in notice))


def _causes(duck: Command, sounds: Sequence[Command]) -> Sequence[Command]:
    """The wire does not say what a duck makes room for, but a duck carries the priority of its cause."""
    same = [sound for sound in sounds if sound.priority == duck.priority]
    return same if same or duck.params.duration_ms is not None else sounds


def _duck(command: Command) -> Duck:
    return Duck(command.domain, command.params.duck_level, frames_in(command.params.fade_ms))
