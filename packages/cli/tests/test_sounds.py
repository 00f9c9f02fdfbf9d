import ctypes.util
import os
import subprocess
import sys
import wave

import numpy as np
import pytest
from typer.testing import CliRunner

from ai_rpg_engine.cli.sounds import app
from ai_rpg_engine.soundpack_core import SoundRegistry
from sound_packs import entry, pitch_of, write_pack


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")


def sounds(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_list_shows_a_pack_with_the_built_in_sounds_and_keeps_its_text_as_text(tmp_path):
    write_pack(tmp_path, entry("gulls", domain="ambient", mood=["calm"], tags=["\x1b[2J"]))

    rows = [line.split() for line in sounds("list", "--pack", tmp_path).stdout.splitlines()]

    assert ["music_combat", "stem", "danger", "combat"] in rows
    assert rows[-1] == ["gulls", "bed", "calm", r"\x1b[2J"]


def test_export_writes_what_a_godot_host_wants(tmp_path):
    # The loops are replaced by a short file, since making them takes seconds.
    loops = [entry(sound.id) for sound in SoundRegistry().query() if sound.loops]
    pack = write_pack(tmp_path / "pack", *loops, {"id": "theirs", "source": "procedural"})

    result = sounds("export", tmp_path / "assets" / "felt", "--pack", pack)

    assert result.exit_code == 0
    assert "'theirs' has no audio" in result.stderr
    written = list((tmp_path / "assets" / "felt").iterdir())
    assert {path.name for path in written} == {f"{sound_id}.wav" for sound_id in SoundRegistry().ids}
    for path in written:
        with wave.open(str(path)) as file:
            assert file.getparams()[:3] == (1, 2, 44100)
            assert np.frombuffer(file.readframes(file.getnframes()), "<i2").max() > 5000


def test_export_never_writes_over_a_packs_own_files(tmp_path):
    write_pack(tmp_path, entry("tone"))

    result = sounds("export", tmp_path, "--pack", tmp_path)

    assert result.exit_code == 1
    assert "tone.wav is one of the pack's own files" in result.stderr


def test_validate_passes_a_pack_that_builds_on_another(tmp_path):
    base = write_pack(tmp_path / "base", entry("clang"))
    extra = write_pack(tmp_path / "extra", cues={"combat.hit": "clang"})

    assert sounds("validate", extra, "--pack", base).stdout == "The pack 'extra' is valid. Sounds: 0. Cues: 1.\n"
    assert "names the sound 'clang'" in sounds("validate", extra).stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("validate nowhere", "✗ [SOUND_PACK_INVALID] nowhere: no such file."),
        ("validate .", "✗ [SOUND_UNREADABLE] Sound 'clang': "),
        ("play clang --pack .", "✗ [SOUND_UNREADABLE] Sound 'clang': "),
        ("play music_clam", "✗ [SOUND_UNKNOWN] There is no sound 'music_clam'. Did you mean 'music_calm'?"),
        ("export manifest.json", "✗ [SOUND_EXPORT_FAILED] "),
    ],
)
def test_a_fault_is_one_line_with_a_code(tmp_path, monkeypatch, words, expected):
    monkeypatch.chdir(write_pack(tmp_path, entry("clang")))
    (tmp_path / "tone.wav").write_text("not audio")

    result = sounds(*words.split())

    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith(expected)


@pytest.mark.skipif(
    sys.platform != "linux" or ctypes.util.find_library("portaudio") is None,
    reason="needs PortAudio on ALSA: apt install libportaudio2",
)
class TestPlay:
    """In a child process, since ALSA reads its configuration only once."""

    def play(self, folder, alsa, *words):
        write_pack(folder, entry("clang"), entry("hum", domain="ambient"))
        (folder / "alsa.conf").write_text(alsa)
        return subprocess.run(
            [sys.executable, "-c", "from ai_rpg_engine.cli.sounds import app; app()", "play", *words, "--pack", "."],
            cwd=folder,
            env=os.environ | {"ALSA_CONFIG_PATH": str(folder / "alsa.conf")},
            capture_output=True,
            text=True,
            timeout=60,
        )

    @pytest.mark.parametrize("words", [["clang"], ["hum", "--seconds", "0.1"]])
    def test_the_sound_reaches_the_device(self, tmp_path, words):
        alsa = 'pcm.!default { type file slave.pcm { type null } file "heard.raw" format "raw" }'

        result = self.play(tmp_path, alsa, *words)

        assert (result.returncode, result.stderr) == (0, "")
        heard = np.fromfile(tmp_path / "heard.raw", np.float32)
        (tmp_path / "heard.raw").unlink()
        start = np.argmax(heard != 0)
        assert pitch_of(heard[start : start + 4410]) == 440

    def test_having_no_device_is_an_error(self, tmp_path):
        result = self.play(tmp_path, "pcm.x { type hw card 99 }", "clang")

        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr.startswith("✗ [SOUND_NO_OUTPUT] Sound is off")
