import itertools

import numpy as np
import pytest
import soundfile

from ai_rpg_engine.soundpack_core import CORE_SOUND_PACK, SoundPackError, SoundRegistry, load_sound_pack
from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE, SoundBank
from sound_packs import entry, pitch_of, write_pack, write_tone

LOOPS = [sound.id for sound in CORE_SOUND_PACK.entries if sound.loops]
ONE_SHOTS = [sound.id for sound in CORE_SOUND_PACK.entries if not sound.loops]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def built_in():
    return SoundBank(SoundRegistry())


def bank_of(folder, *entries):
    return SoundBank(SoundRegistry(load_sound_pack(write_pack(folder, *entries))))


def clicks_at_join(samples):
    """Whether the waveform bends more sharply at the join than it does in the 50 ms on either side."""
    bends = np.abs(np.diff(np.concatenate((samples[-2205:], samples[:2205])), 2))
    return bends[2203:2205].max() > 1.2 * np.delete(bends, [2203, 2204]).max()


def power_by_pitch(samples):
    return np.abs(np.fft.rfft(samples)) ** 2 * 2 / len(samples) ** 2, np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)


def loudness(samples):
    """Roughly LUFS, by a curve other than the synthesiser's: no deep bass, and 4 dB more treble."""
    power, hertz = power_by_pitch(samples)
    return (
        10 * np.log10(np.sum(power * hertz**2 / (hertz**2 + 60**2) * (1 + 1.5 / (1 + (1700 / (hertz + 1)) ** 4)))) - 0.7
    )


def picture(samples):
    """How the energy is shared among 8 stretches of time and 24 bands of pitch."""
    cells = []
    for stretch in np.array_split(samples[: 8 << 16], 8):
        power, hertz = power_by_pitch(stretch)
        cells += list(np.histogram(hertz, np.geomspace(60, 15000, 25), weights=power)[0])
    return np.sqrt(np.array(cells) / sum(cells))


@pytest.mark.parametrize("sound_id", LOOPS)
def test_a_loop_joins_without_a_click_or_a_gap_at_the_common_loudness(built_in, sound_id):
    samples = built_in.samples(sound_id)
    join = np.concatenate((samples[-4410:], samples[:4410]))

    assert len(samples) >= 16 * SAMPLE_RATE
    assert not clicks_at_join(samples)
    assert loudness(join) > -32
    assert loudness(samples) == pytest.approx(-20, abs=1)
    assert np.abs(samples).max() < 0.9


def test_a_loop_cut_in_the_wrong_place_would_be_caught(built_in):
    assert clicks_at_join(built_in.samples("ambient_drone")[:-12345])


@pytest.mark.parametrize("sound_id", ONE_SHOTS)
def test_a_one_shot_starts_promptly_and_ends_in_silence_at_the_common_loudness(built_in, sound_id):
    for roll in (0, 0.5, 1):
        samples = built_in.samples(sound_id, roll)
        padded = np.pad(samples, (0, 8820))
        loudest = max(loudness(padded[start : start + 8820]) for start in range(0, len(samples), 882))

        assert samples.dtype == np.float32
        assert samples[0] == 0
        assert np.abs(samples[: SAMPLE_RATE // 5]).max() > 0.02
        assert np.abs(samples[-100:]).max() < 0.001
        assert np.abs(samples).max() < 0.9
        assert loudest == pytest.approx(-16, abs=1.5)


def test_no_two_sounds_are_alike(built_in):
    pictures = {sound_id: picture(built_in.samples(sound_id)) for sound_id in ONE_SHOTS + LOOPS}
    likeness = {pair: pictures[pair[0]] @ pictures[pair[1]] for pair in itertools.combinations(pictures, 2)}

    assert {pair: value for pair, value in likeness.items() if value > 0.95} == {}


def test_blows_vary(built_in):
    assert len({built_in.samples("alert_warning", roll).tobytes() for roll in (0, 0.5, 1)}) == 3


def test_a_sound_is_made_once_and_made_the_same_again_if_its_cache_is_damaged(cache):
    first = SoundBank().samples("trade_coins")
    [kept] = [path for path in cache.rglob("*") if path.is_file()]
    written = kept.stat().st_ino

    assert np.array_equal(SoundBank().samples("trade_coins"), first)
    assert kept.stat().st_ino == written
    for damaged in (b"", kept.read_bytes()[:1000]):
        kept.write_bytes(damaged)
        assert np.array_equal(SoundBank().samples("trade_coins"), first)


def test_a_cache_that_cannot_be_written_costs_no_sound(cache, built_in):
    cache.write_text("a file where the folder should be")

    assert np.array_equal(SoundBank().samples("ui_click"), built_in.samples("ui_click"))


@pytest.mark.parametrize(("suffix", "rate"), [("wav", 8000), ("ogg", 48000), ("flac", 96000), ("mp3", 22050)])
def test_a_stereo_file_at_any_rate_keeps_its_pitch_and_length(tmp_path, suffix, rate):
    write_tone(tmp_path / f"horn.{suffix}", 660, rate, channels=2)
    bank = bank_of(tmp_path, entry("horn", "tone.wav", f"horn.{suffix}"))

    samples = bank.samples("horn", 0.9)

    assert (samples.shape, samples.dtype) == ((SAMPLE_RATE // 2,), np.float32)
    assert (pitch_of(bank.samples("horn")), pitch_of(samples)) == (440, 660)


def test_resampling_does_not_put_a_click_in_a_loop(tmp_path):
    write_tone(tmp_path / "hum.wav", 100, rate=48000)
    bank = bank_of(tmp_path, entry("hum", "hum.wav", domain="ambient"))

    assert bank.loops("hum")
    assert np.abs(np.diff(np.tile(bank.samples("hum"), 2), 2)).max() < 0.001


def test_files_that_cannot_be_played_are_named_and_nothing_is_exported(tmp_path):
    (tmp_path / "text.ogg").write_text("not audio")
    write_tone(tmp_path / "empty.wav", seconds=0)
    soundfile.write(tmp_path / "nan.wav", [0.0, np.nan], 44100, "FLOAT")
    soundfile.write(tmp_path / "long.wav", np.zeros(1201), 1)
    files = ["text.ogg", "empty.wav", "nan.wav", "long.wav"]
    bank = bank_of(tmp_path, *(entry(f"bad_{file}", "tone.wav", file) for file in files))

    with pytest.raises(SoundPackError) as caught:
        bank.export(tmp_path / "out")

    assert [problem.split("'")[1] for problem in caught.value.problems] == [f"bad_{file}" for file in files]
    assert not (tmp_path / "out").exists()


def test_a_file_that_becomes_a_link_after_loading_is_not_followed(tmp_path):
    bank = bank_of(tmp_path / "pack", entry("spy"))
    (tmp_path / "pack" / "tone.wav").rename(tmp_path / "secret.wav")
    (tmp_path / "pack" / "tone.wav").symlink_to(tmp_path / "secret.wav")

    with pytest.raises(SoundPackError, match=r"'spy'.*leaves the pack's folder"):
        bank.samples("spy")


def test_an_entry_without_files_borrows_a_built_in_sound_or_has_none(tmp_path, built_in):
    borrowed = {"id": "ding", "source": "voice-soundboard", "voiceSoundboardEffect": "chime_success"}
    bank = bank_of(tmp_path, borrowed, {"id": "theirs", "source": "procedural"})

    assert np.array_equal(bank.samples("ding"), built_in.samples("ui_success"))
    with pytest.raises(SoundPackError, match="'theirs' has no audio"):
        bank.samples("theirs")
