"""Real PortAudio, in a child process: ALSA reads its configuration once, and here it points at a pipe."""

import ctypes.util
import os
import select
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np
import pytest

from ai_rpg_engine.audio_director.playback import Recorder
from listening import RATE, command, felt, level, roughness, tone_pack

needs_portaudio = pytest.mark.skipif(
    sys.platform != "linux" or ctypes.util.find_library("portaudio") is None,
    reason="needs PortAudio on ALSA: apt install libportaudio2",
)

PRELUDE = """
import sys, threading, time
from pathlib import Path
from listening import *
from ai_rpg_engine.audio_director.playback import Speakers
tones = tone_pack(Path.cwd())
"""
GAME_GOES_ON = """
with Speakers(tones) as speakers:
    for turn in range(3):
        speakers.play(felt(command("sfx", "play", "blow"), command("sfx", "play", "ghost")))
        speakers.wait()
speakers.close()
print("active:", speakers.active)
"""


def start_game(folder, script, alsa="pcm.x { type hw card 99 }", before=""):
    (folder / "alsa.conf").write_text(alsa)
    return subprocess.Popen(
        [sys.executable, "-W", "error", "-c", before + PRELUDE + textwrap.dedent(script)],
        cwd=folder,
        env=os.environ | {"ALSA_CONFIG_PATH": str(folder / "alsa.conf"), "PYTHONPATH": str(Path(__file__).parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def listen(folder, script):
    """Run a game and return what reached the device. Draining the pipe slowly is what paces the stream."""
    pipe = folder / "device"
    os.mkfifo(pipe)
    device = os.open(pipe, os.O_RDWR)
    alsa = f'pcm.!default {{ type file slave.pcm {{ type null }} file "{pipe}" format "raw" }}'
    heard, deadline = bytearray(), time.monotonic() + 60
    with start_game(folder, script, alsa) as game:
        try:
            while game.poll() is None or select.select([device], [], [], 0)[0]:
                assert time.monotonic() < deadline, "the game hung"
                if select.select([device], [], [], 0.01)[0]:
                    heard += os.read(device, 8192)
                    time.sleep(0.005)
        finally:
            game.kill()
            os.close(device)
        assert (game.stderr.read(), game.returncode) == ("", 0)
    return np.frombuffer(heard, np.float32)


@needs_portaudio
def test_the_device_receives_exactly_what_the_recorder_records(tmp_path):
    turn = felt(command("sfx", "play", "blow", intensity=0.6), command("music", "sting", "sting", timing=300))
    recorder = Recorder(tone_pack(tmp_path))
    recorder.play(turn)
    recorder.advance(2)

    heard = listen(
        tmp_path,
        f"""
        with Speakers(tones) as speakers:
            speakers.play({turn!r})
            speakers.wait()
        """,
    )

    assert len(np.trim_zeros(heard)) > RATE
    assert np.array_equal(np.trim_zeros(heard), np.trim_zeros(recorder.samples))


@needs_portaudio
def test_a_slow_voice_holds_up_nothing_and_closing_does_not_click(tmp_path):
    heard = listen(
        tmp_path,
        """
        may_speak = threading.Event()

        class Slow(Hummer):
            def speak(self, line):
                may_speak.wait()
                return super().speak(line)

        with Speakers(tones, voice=Slow()) as speakers:
            speakers.play(felt(line("marta", "one two"), command("music", "play", "stem", volume=1)))
            speakers.play(felt(command("sfx", "play", "blow")))
            time.sleep(0.5)
            may_speak.set()
            speakers.wait()
        """,
    )

    heard = np.trim_zeros(heard)
    times = np.arange(0.1, len(heard) / RATE - 0.1, 0.05)
    blow, marta = ([at for at in times if level(heard, name, at) > 0.5] for name in ("blow", "marta"))
    assert blow[0] < marta[0]
    assert marta[-1] - marta[0] == pytest.approx(1, abs=0.15)
    assert min(level(heard, "stem", at) for at in times[times > marta[0]]) == pytest.approx(0.4, abs=0.03)
    assert roughness(heard) < 0.01
    assert np.abs(heard[-20:]).max() < 0.005


@pytest.mark.parametrize(
    ("before", "notice"),
    [
        pytest.param("", "no output device", marks=needs_portaudio, id="no device"),
        pytest.param(
            "import soundfile, ctypes.util; ctypes.util.find_library = lambda name: None",
            "apt install libportaudio2",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="elsewhere sounddevice brings its own PortAudio"),
            id="no PortAudio",
        ),
        pytest.param("import sys; sys.modules['sounddevice'] = None", "[playback]", id="no sounddevice"),
    ],
)
def test_with_nothing_to_play_through_there_is_one_notice_and_the_game_goes_on(tmp_path, before, notice):
    with start_game(tmp_path, GAME_GOES_ON, before=before) as game:
        out, err = game.communicate(timeout=60)

    assert (out, game.returncode) == ("active: False\n", 0)
    assert len(err.splitlines()) == 1
    assert notice in err


def test_a_missing_extra_names_its_install_command():
    script = "import sys; sys.modules['numpy'] = None; import ai_rpg_engine.audio_director.playback"

    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)

    assert "pip install 'ai-rpg-engine-audio-director[playback]'" in done.stderr
