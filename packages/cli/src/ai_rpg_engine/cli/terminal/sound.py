"""Sound for the terminal. The speakers are opened on a thread, so that the first screen does not wait for them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, Self

from ai_rpg_engine.soundpack_core import SoundRegistry


class Sound:
    def __init__(self, registry: SoundRegistry | None, voice: str | None, notify: Callable[[str], None]) -> None:
        self._registry, self._voice, self._notify = registry, voice, notify
        self._loop = asyncio.get_running_loop()
        self._waiting: SimpleQueue[Mapping[str, Any] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.put(None)
        self._thread.join(timeout=3)

    def play(self, felt: Mapping[str, Any]) -> None:
        self._waiting.put(felt)

    def _notice(self, text: str) -> None:
        with suppress(RuntimeError):  # The player has already left.
            self._loop.call_soon_threadsafe(self._notify, text)

    def _run(self) -> None:
        from ai_rpg_engine.audio_director.playback import Speakers, VoiceError, open_voice

        try:
            voice = open_voice(self._voice) if self._voice else None
        except VoiceError as error:
            self._notice(str(error))
            voice = None
        with Speakers(self._registry, voice=voice, notify=self._notice) as speakers:
            while (felt := self._waiting.get()) is not None:
                speakers.play(felt)
