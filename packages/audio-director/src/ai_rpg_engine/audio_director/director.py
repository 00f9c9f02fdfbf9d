"""Composes `felt`: what a viewer should hear and feel of a turn. It is never hashed, and wall time plays no part."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ai_rpg_engine.core import Record, State, World
from ai_rpg_engine.core.rules.people import alive, foes
from ai_rpg_engine.core.rules.sight import sees
from ai_rpg_engine.core.rules.traversal import here, tone_of
from ai_rpg_engine.presentation import NarrationPlan, Presented, SpeakerCue, UiEffect, build_narration_plan
from ai_rpg_engine.soundpack_core import SoundRegistry, hash_roll, load_sound_pack

Domain: TypeAlias = Literal["voice", "sfx", "music", "ambient"]
# The stem and the bed. After an ending there is no stem.
Loops: TypeAlias = tuple[str | None, str | None]
PRIORITIES: Mapping[Domain, int] = {"voice": 100, "sfx": 75, "music": 50, "ambient": 25}
TICK_MS = 1000
"""Cooldowns run on a clock of ticks."""
_FADE_MS, _FIGHT_FADE_MS = 1000, 400
_WITH_TEXT_MS, _BETWEEN_EFFECTS_MS, _EFFECT_MS = 200, 150, 600
_SPOKEN_WORD_MS, _READ_WORD_MS, _LONGEST_READ_MS = 400, 60, 1500
_MAX_EFFECTS = 6


class AudioCommand(Record):
    domain: Domain
    action: Literal["play", "start", "stop", "sting", "duck"]
    resource_id: str
    priority: int
    timing: int
    """Milliseconds from the start of the turn."""
    params: Mapping[str, str | int | float]


class Felt(Record):
    audio: tuple[AudioCommand, ...]
    speaker: SpeakerCue | None = None
    ui_effects: tuple[UiEffect, ...] = ()


QUIET = Felt(())


def sounds_of(world: World) -> SoundRegistry:
    """The built-in pack, under the world's own packs and cues. Raises `SoundPackError`."""
    return world.derived(_registry)


def _registry(world: World) -> SoundRegistry:
    return SoundRegistry(*map(load_sound_pack, world.sound_packs), cues=world.sound_cues)


class Director:
    """Follows one viewer. Loops are a function of where the viewer stands, so a load cannot leave a stale one."""

    def __init__(self, state: State, viewer_id: str | None = None) -> None:
        self._viewer_id = viewer_id or state.player_id
        self._registry = sounds_of(state.world)
        self._soundscape = lru_cache(maxsize=256)(self._registry.resolve_zone)
        self._state = state
        self._ready_at: dict[str, int] = {}
        # A scene cue sets the loops for as long as the viewer stays in its zone.
        self._staged: tuple[str, Loops] | None = None
        self._loops = self._wanted()
        self._stale: list[AudioCommand] = []

    def resume(self, state: State) -> None:
        """Go on with a loaded game. The next `felt` stops the old loops, and `with_loops` starts the new."""
        self._state, self._staged = state, None
        self._ready_at.clear()
        self._stale += [command for command in self._follow_loops(None) if command.action == "stop"]

    def loops(self) -> Felt:
        """What should be playing now, for a host that has only just come."""
        return Felt(_in_order([*self._stale, *_change((None, None), self._loops, _FADE_MS)]))

    def with_loops(self, felt: Felt) -> Felt:
        """The latest `felt`, with the loops that it does not start added, for a host that may not be playing them."""
        started = {command.resource_id for command in felt.audio if command.action in ("play", "start")}
        missing = [command for command in self.loops().audio if command.resource_id not in started]
        return replace(felt, audio=_in_order([*felt.audio, *missing]))

    def direct(self, events: Sequence[Presented]) -> Felt:
        """The `felt` of what the viewer has just perceived."""
        plan = build_narration_plan(events, self._viewer_id) if events else None
        commands, self._stale = self._stale + self._follow_loops(plan), []
        if plan is None:
            return Felt(_in_order(commands)) if commands else QUIET
        spoken_ms = _speak(plan.lines, commands) if plan.lines else 0
        self._sound_effects(plan, spoken_ms, commands)
        if plan.sting and (sting := self._registry.resolve_sting(plan.sting)) and self._ready(sting):
            commands.append(AudioCommand("music", "sting", sting, PRIORITIES["music"], 0, {}))
        return Felt(_in_order(commands), _speaker(plan.lines), plan.ui_effects)

    def _follow_loops(self, plan: NarrationPlan | None) -> list[AudioCommand]:
        for cue in plan.cues if plan else ():
            if cue != "scene.enter" and (staged := self._registry.resolve_scene(cue)):
                self._staged = here(self._state, self._state.entities[self._viewer_id]).id, (staged.stem, staged.bed)
        playing, self._loops = self._loops, self._wanted()
        if playing == self._loops:
            return []
        return _change(
            playing, self._loops, _FIGHT_FADE_MS if self._loops[0] == self._registry.fight_stem else _FADE_MS
        )

    def _wanted(self) -> Loops:
        state = self._state
        viewer = state.entities[self._viewer_id]
        zone = here(state, viewer)
        if self._staged and self._staged[0] == zone.id:
            stem, bed = self._staged[1]
        else:
            self._staged = None
            soundscape = self._soundscape(zone.id, tone_of(state, zone), zone.tags)
            stem, bed = soundscape.stem, soundscape.bed
        if state.ending:
            return None, bed
        for other in state.people_in(zone.id):
            if other is not viewer and foes(state, viewer, other) and alive(other) and sees(viewer, other):
                return self._registry.fight_stem, bed
        return stem, bed

    def _sound_effects(self, plan: NarrationPlan, spoken_ms: int, commands: list[AudioCommand]) -> None:
        timings: list[int] = []
        next_with_text = _WITH_TEXT_MS
        for cue in plan.cues:
            sound = self._registry.resolve_cue(cue)
            if len(timings) == _MAX_EFFECTS or not self._ready(sound.effect_id):
                continue
            timing = 0
            if sound.timing == "with-text":
                timing, next_with_text = next_with_text, next_with_text + _BETWEEN_EFFECTS_MS
            elif sound.timing == "after-text":
                reading = min(_LONGEST_READ_MS, _READ_WORD_MS * len(plan.scene_text.split()))
                timing = max(spoken_ms, reading, next_with_text) + 100
            params: dict[str, str | int | float] = {"intensity": _plain(sound.intensity)}
            entry = self._registry.get(sound.effect_id)
            if entry and len(entry.variants) > 1:
                params["roll"] = _plain(int(hash_roll(f"{self._state.tick}{cue}") * 100) / 100)
            commands.append(AudioCommand("sfx", "play", sound.effect_id, PRIORITIES["sfx"], timing, params))
            timings.append(timing)
        if timings:
            start = min(timings)
            commands.append(_duck("ambient", "sfx", start, 0.6, 150, max(timings) - start + _EFFECT_MS))

    def _ready(self, sound_id: str) -> bool:
        """Starts the sound's cooldown if it is. That is never 0, so one sound plays once in a turn."""
        now = self._state.tick * TICK_MS
        if now < self._ready_at.get(sound_id, 0):
            return False
        entry = self._registry.get(sound_id)
        self._ready_at[sound_id] = now + max(1, int(entry.cooldown_ms) if entry else 0)
        return True


def _plain(number: float) -> int | float:
    return int(number) if number == int(number) else number


def _in_order(commands: list[AudioCommand]) -> tuple[AudioCommand, ...]:
    # The sort is stable, so a stop stays ahead of the play that replaces it, which one host depends on.
    return tuple(sorted(commands, key=lambda command: (command.timing, -command.priority)))


def _change(playing: Loops, wanted: Loops, fade_ms: int) -> list[AudioCommand]:
    (old_stem, old_bed), (stem, bed) = playing, wanted
    commands, fade = [], {"fadeMs": fade_ms}
    if old_stem and old_stem != stem:
        commands.append(
            AudioCommand("music", "stop", old_stem, PRIORITIES["music"], 0, {**fade, "reason": "crossfade"})
        )
    if stem and old_stem != stem:
        commands.append(AudioCommand("music", "play", stem, PRIORITIES["music"], 0, fade))
    if old_bed and old_bed != bed:
        commands.append(AudioCommand("ambient", "stop", old_bed, PRIORITIES["ambient"], 0, fade))
    if bed and old_bed != bed:
        commands.append(AudioCommand("ambient", "start", bed, PRIORITIES["ambient"], 0, {"volume": 0.3, **fade}))
    return commands


def _duck(domain: Domain, under: Domain, timing: int, level: float, fade_ms: int, duration_ms: int) -> AudioCommand:
    params = {"duckLevel": level, "fadeMs": fade_ms, "durationMs": duration_ms}
    return AudioCommand(domain, "duck", "__all__", PRIORITIES[under], timing, params)


def _speak(lines: Sequence[SpeakerCue], commands: list[AudioCommand]) -> int:
    """Returns an estimate of how long the lines take."""
    elapsed = 0
    for line in lines:
        params = {"text": line.text, "emotion": line.emotion, "speed": line.speed, "entityId": line.entity_id}
        commands.append(AudioCommand("voice", "play", line.voice_id, PRIORITIES["voice"], elapsed, params))
        elapsed += _SPOKEN_WORD_MS * len(line.text.split())
    commands += [_duck("ambient", "voice", 0, 0.3, 300, elapsed), _duck("music", "voice", 0, 0.4, 300, elapsed)]
    return elapsed


def _speaker(lines: Sequence[SpeakerCue]) -> SpeakerCue | None:
    """For hosts that voice one cue a turn: all that the last speaker said."""
    if not lines:
        return None
    return replace(lines[-1], text=" ".join(line.text for line in lines if line.voice_id == lines[-1].voice_id))
