import importlib.util
import sys

import numpy as np
import pytest

from ai_rpg_engine.audio_director.playback import Line, PiperVoice, Recorder, VoiceError, open_voice
from listening import RATE, command, felt, level, line, needs_espeak, tone_pack

SENTENCE = "Mind the step, it is a long way down."
CAST = ["voice.old-marta", "voice.warden", "voice.oren", "voice.narrator", "voice.zoë", "voice.brother-aldric"]

needs_piper = pytest.mark.skipif(
    importlib.util.find_spec("piper") is None, reason="needs the neural voice: pip install 'ai-rpg-engine[neural]'"
)


@pytest.fixture(scope="module")
def espeak():
    return open_voice("espeak")


@pytest.fixture(scope="module")
def piper():
    return PiperVoice(["en_US-ljspeech-medium", "en_US-john-medium"])


@pytest.fixture(params=[pytest.param("espeak", marks=needs_espeak), pytest.param("piper", marks=needs_piper)])
def voice(request):
    return request.getfixturevalue(request.param)


def pitch(samples):
    """The median fundamental of the voiced frames, in Hz, by autocorrelation."""
    frames = samples[: len(samples) // 2048 * 2048].reshape(-1, 2048)
    frames = frames[frames.std(axis=1) > samples.std() / 2]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 4096)) ** 2)
    shortest, longest = RATE // 400, RATE // 60
    return RATE / np.median(shortest + likeness[:, shortest:longest].argmax(axis=1))


def test_a_line_comes_out_as_speech_at_its_speed(voice):
    slow, quick = (voice.speak(Line(SENTENCE, speed=speed)) for speed in (0.7, 1.6))

    assert slow.dtype == np.float32
    assert 2 < len(slow) / RATE < 6
    assert len(quick) < 0.8 * len(slow)
    assert 0.07 < slow.std() < 0.2
    assert np.abs(slow).max() < 1
    assert 60 < pitch(slow) < 350


@pytest.mark.parametrize("text", ["", " \n", "\x00"])
def test_an_empty_line_is_silence(voice, text):
    assert len(voice.speak(Line(text))) == 0


def test_beds_duck_under_real_speech_and_come_back(voice, tmp_path):
    recorder = Recorder(tone_pack(tmp_path), voice=voice)
    recorder.play(felt(command("ambient", "start", "hiss_bed", volume=1), line("old-marta", SENTENCE)))
    recorder.advance(5)

    heard = recorder.samples
    assert [level(heard, "hiss_bed", at) for at in (0.6, 1.4, 4.8)] == pytest.approx([0.3, 0.3, 1], abs=0.03)


@needs_espeak
def test_espeak_speakers_differ_and_each_always_sounds_the_same(espeak):
    first, again = ([voice.speak(Line(SENTENCE, name)) for name in CAST] for voice in (espeak, open_voice("espeak")))

    assert [said.tobytes() for said in first] == [said.tobytes() for said in again]
    assert len({said.tobytes() for said in first}) == len(CAST)
    assert max(map(pitch, first)) > 1.5 * min(map(pitch, first))


@needs_piper
def test_neural_speakers_differ_and_each_keeps_their_pitch(piper):
    first, again = ([pitch(piper.speak(Line(SENTENCE, name))) for name in CAST[:4]] for _ in range(2))

    assert again == pytest.approx(first, rel=0.25)
    assert max(first) > 1.3 * min(first)


@needs_espeak
@pytest.mark.parametrize(
    "text",
    ["--version", "-w out.wav", '<break time="30s"/> there', "[[a]] b", "[\N{SOFT HYPHEN}[a]] b", "\x0110S there"],
)
def test_text_is_read_out_and_never_obeyed(espeak, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert 0.3 < len(espeak.speak(Line(text))) / RATE < 5
    assert not list(tmp_path.iterdir())


def test_double_brackets_are_words_and_not_phonemes(voice):
    # As words these are twelve syllables; as phonemes, four short sounds.
    assert len(voice.speak(Line("[[w w w w]]"))) / RATE > 1.2


def test_a_voice_that_is_not_there_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "piper", None)

    with pytest.raises(VoiceError, match="apt install espeak-ng"):
        open_voice("espeak")
    with pytest.raises(VoiceError, match=r"GPL.*pip install 'ai-rpg-engine\[neural\]'"):
        open_voice("neural")
    with pytest.raises(VoiceError, match="Choose 'espeak' or 'neural'"):
        open_voice("loud")


@needs_piper
@pytest.mark.parametrize("model", ["marta", "missing.onnx"])
def test_a_model_that_cannot_be_loaded_is_named(model):
    with pytest.raises(VoiceError, match=f"Cannot load the Piper voice '{model}'"):
        PiperVoice([model])
