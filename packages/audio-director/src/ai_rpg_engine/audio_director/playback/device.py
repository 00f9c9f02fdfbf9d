"""Opening the default output device, without the sound libraries writing all over the terminal."""

import contextlib
import ctypes
import os
from collections.abc import Callable, Iterator
from typing import Any

from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE

from .gain import BLOCK
from .waves import Samples

# Enough to ride out a garbage collection or a busy turn, and short enough for a blow to sound when it lands.
_LATENCY_SECONDS = 0.08


class NoDevice(Exception):
    """There is nothing to play through. The message says why."""


def start_stream(render: Callable[[int], Samples]) -> Any:
    """Return a running sounddevice stream, which calls `render` from PortAudio's own thread."""
    try:
        import sounddevice
    except ModuleNotFoundError as error:
        raise NoDevice("run pip install 'ai-rpg-engine-audio-director[playback]' to hear it") from error
    except OSError as error:
        raise NoDevice("PortAudio is not installed (on Debian and Ubuntu: apt install libportaudio2)") from error
    except Exception as error:  # Importing also starts PortAudio, whose error class cannot be named until it has.
        raise NoDevice(f"PortAudio did not start ({error})") from error

    def fill(buffer: Any, frames: int, _time: object, _status: object) -> None:
        buffer[:] = render(frames).tobytes()

    _silence_alsa()
    try:
        with _stderr_muted():
            stream = sounddevice.RawOutputStream(
                SAMPLE_RATE, blocksize=2 * BLOCK, channels=1, dtype="float32", latency=_LATENCY_SECONDS, callback=fill
            )
            stream.start()
    except sounddevice.PortAudioError as error:
        raise NoDevice(f"no output device could be opened ({error})") from error
    return stream


def _silence_alsa() -> None:
    """ALSA prints a line for every underrun, for as long as the stream is open, unless it is given a handler."""
    with contextlib.suppress(OSError):
        alsa = ctypes.CDLL("libasound.so.2")
        # Any C function that ignores its arguments will do. One written in Python would need the GIL, and could be
        # called after the interpreter has gone.
        alsa.snd_lib_error_set_handler(alsa.snd_asoundlib_version)


@contextlib.contextmanager
def _stderr_muted() -> Iterator[None]:
    """PortAudio reports a device that it cannot open straight to descriptor 2."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # A windowed program has no stderr to mute.
            saved = os.dup(2)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, 2)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 2)
            os.close(nowhere)
        yield
