"""The mix, measured. Each test sound is one pure tone, so its level can be read out of any mixture."""

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_rpg_engine.audio_director.playback import Mixer, Recorder
from ai_rpg_engine.soundpack_core import SoundRegistry
from ai_rpg_engine.soundpack_core.audio import SoundBank
from listening import (
    RATE,
    TONES,
    Hummer,
    command,
    duck,
    felt,
    level,
    line,
    pack_of,
    roughness,
    tone,
    tone_pack,
)

STEM = command("music", "play", "stem", volume=1)
BED = command("ambient", "start", "bed", volume=1)
SPEECH_DUCKS = [duck("ambient", 0.3, priority=100), duck("music", 0.4, priority=100)]
# A tone of ours that is cut off dead measures ten times this, or more.
SMOOTH = 0.002


@pytest.fixture(scope="module")
def tones(tmp_path_factory):
    return tone_pack(tmp_path_factory.mktemp("tones"))


def record(registry, *scene, **options):
    """Play each payload and let each number of seconds pass."""
    recorder = Recorder(registry, **options)
    for beat in scene:
        if isinstance(beat, dict):
            recorder.play(beat)
        else:
            recorder.advance(beat)
    return recorder.samples


def levels(samples, name, *times):
    return pytest.approx([level(samples, name, at) for at in times], abs=0.03)


def test_an_effect_sounds_at_its_timing_and_its_intensity(tones):
    heard = record(tones, felt(command("sfx", "play", "blow", timing=205, intensity=0.6)), 1)

    assert np.flatnonzero(heard)[0] == pytest.approx(0.205 * RATE, abs=2)
    assert levels(heard, "blow", 0.1, 0.4, 0.8) == [0, 0.6, 0]


def test_a_later_payload_starts_within_twenty_milliseconds(tones):
    heard = record(tones, 0.501, felt(command("sfx", "play", "blow")), 0.5)

    assert 0.501 <= np.flatnonzero(heard)[0] / RATE <= 0.521


def test_the_roll_picks_the_variant(tmp_path):
    pack = pack_of(tmp_path, step=[tone(TONES["blow"], 0.3), tone(TONES["sting"], 0.3)])

    first, second = (record(pack, felt(command("sfx", "play", "step", roll=roll)), 0.3) for roll in (0.1, 0.9))

    assert [level(first, "blow", 0.15), level(second, "sting", 0.15)] == pytest.approx([1, 1], abs=0.03)


def test_the_stem_goes_on_under_a_sting(tones):
    heard = record(tones, felt(STEM), 1, felt(command("music", "sting", "sting")), 1.5)

    assert levels(heard, "stem", 0.5, 1.3, 2.3) == [1, 1, 1]
    assert levels(heard, "sting", 0.5, 1.3, 2.3) == [0, 1, 0]


def test_a_sting_outlasts_the_stem_it_was_played_over(tones):
    heard = record(tones, felt(STEM), 1, felt(command("music", "sting", "sting"), command("music", "stop", "")), 1)

    assert levels(heard, "stem", 1.3) == [0]
    assert levels(heard, "sting", 1.3) == [1]


@pytest.mark.parametrize("action", ["play", "crossfade"])
def test_a_new_stem_fades_in_as_the_old_one_fades_out(tones, action):
    heard = record(tones, felt(STEM), 1, felt(command("music", action, "other_stem", volume=1, fadeMs=1000)), 1.5)

    assert levels(heard, "stem", 0.9, 1.5, 2.2) == [1, 0.5, 0]
    assert levels(heard, "other_stem", 0.9, 1.5, 2.2) == [0, 0.5, 1]


def test_beds_layer_until_they_are_stopped_or_crossfaded(tones):
    heard = record(
        tones,
        *(felt(BED, command("ambient", "start", "other_bed", volume=0.5)), 0.5),
        *(felt(command("ambient", "crossfade", "other_bed", fadeMs=100)), 0.5),
        *(felt(command("ambient", "stop", "other_bed", fadeMs=100)), 0.5),
    )

    assert levels(heard, "bed", 0.3, 0.8, 1.3) == [1, 0, 0]
    assert levels(heard, "other_bed", 0.3, 0.8, 1.3) == [0.5, 0.5, 0]


def test_a_loop_that_is_already_playing_is_ignored(tones):
    once = record(tones, felt(STEM, BED), 1)
    twice = record(tones, felt(STEM, BED), 0.333, felt(STEM, BED), 0.667)

    assert np.array_equal(once, twice)


def test_stepping_out_and_straight_back_turns_the_fade_round(tones):
    heard = record(tones, felt(STEM), 0.5, felt(command("music", "stop", "stem", fadeMs=1000)), 0.303, felt(STEM), 1)

    assert levels(heard, "stem", 0.7, 1.0, 1.7) == [0.8, 1, 1]
    assert roughness(heard) < SMOOTH


def test_intensify_and_soften_turn_the_stem_up_and_down(tones):
    heard = record(
        tones,
        *(felt(command("music", "play", "stem", volume=0.4), BED), 0.5),
        *(felt(command("music", "intensify", "", fadeMs=100)), 0.5),
        *(felt(command("music", "soften", "stem", fadeMs=100)), 0.5),
        *(felt(command("music", "soften", "stem", volume=0.1)), 0.5),
    )

    assert levels(heard, "stem", 0.3, 0.8, 1.3, 1.8) == [0.4, 0.6, 0.4, 0.1]
    assert levels(heard, "bed", 0.8, 1.8) == [1, 1]


def test_overlapping_ducks_take_the_lowest_level_and_end(tones):
    long, deep = duck("ambient", 0.6, timing=500, durationMs=1500), duck("ambient", 0.2, timing=1000, durationMs=500)

    heard = record(tones, felt(STEM, BED, long, deep), 2.5)

    assert levels(heard, "bed", 0.3, 0.8, 1.3, 1.8, 2.3) == [1, 0.6, 0.2, 0.6, 1]
    assert levels(heard, "stem", 1.3) == [1]


def test_a_duck_with_no_duration_ends_with_the_effect_that_caused_it(tones):
    heard = record(tones, felt(BED, command("sfx", "play", "blow", timing=500), duck("ambient", 0.6)), 1.5)

    assert levels(heard, "bed", 0.3, 0.9, 1.3) == [0.6, 0.6, 1]


@pytest.mark.parametrize(
    "ducks",
    [SPEECH_DUCKS, [duck("ambient", 0.3, priority=100, durationMs=200), duck("music", 0.4, priority=100)], []],
    ids=["no duration", "a duration guessed short", "no ducks sent"],
)
def test_beds_duck_for_as_long_as_speech_lasts_and_come_back(tones, ducks):
    heard = record(tones, felt(STEM, BED), 0.5, felt(line("marta", "one two three"), *ducks), 2.7, voice=Hummer())

    assert levels(heard, "marta", 0.3, 1.0, 1.9, 2.2) == [0, 1, 1, 0]
    assert levels(heard, "bed", 0.3, 1.0, 1.9, 3.0) == [1, 0.3, 0.3, 1]
    assert levels(heard, "stem", 0.3, 1.0, 1.9, 3.0) == [1, 0.4, 0.4, 1]


def test_lines_are_spoken_once_each_in_order_and_never_overlap(tones):
    turn = felt(BED, line("marta", "one two"), line("oren", "three"), *SPEECH_DUCKS)
    turn["speaker"] = {"entityId": "Oren", "voiceId": "voice.oren", "emotion": "neutral", "speed": 1, "text": "three"}

    heard = record(tones, turn, 0.2, felt(line("marta", "four"), *SPEECH_DUCKS), 3.5, voice=Hummer())

    assert levels(heard, "marta", 0.1, 0.9, 1.5, 2.25, 3.0) == [1, 1, 0, 1, 0]
    assert levels(heard, "oren", 0.1, 0.9, 1.5, 2.25, 3.0) == [0, 0, 1, 0, 0]
    assert levels(heard, "bed", 1.13, 1.25, 1.88, 3.5) == [0.3, 0.3, 0.3, 1]


def test_with_speech_off_only_effects_duck_the_beds(tones):
    talk = [line("marta", "one two"), duck("music", 0.4, priority=100, durationMs=900), duck("ambient", 0.3, 100)]

    heard = record(tones, felt(STEM, BED, *talk, command("sfx", "play", "blow"), duck("ambient", 0.6)), 1)

    assert levels(heard, "stem", 0.3, 0.8) == [1, 1]
    assert levels(heard, "bed", 0.3, 0.8) == [0.6, 1]


def test_a_voice_that_fails_is_one_notice_and_ducks_nothing(tones):
    notices = []
    turn = felt(BED, line("nobody", "one"), line("nobody", "two"), *SPEECH_DUCKS)

    heard = record(tones, turn, 0.5, voice=Hummer(), notify=notices.append)

    assert len(notices) == 1
    assert "voice.nobody" in notices[0]
    assert levels(heard, "bed", 0.3) == [1]


def test_files_that_were_cut_carelessly_do_not_click(tmp_path):
    cut = tone(110, 0.25)[100:-310]
    assert roughness(np.tile(cut, 2)) > 10 * SMOOTH
    pack = pack_of(tmp_path, cut_bed=[cut], cut=[cut])

    heard = record(pack, felt(command("ambient", "start", "cut_bed", volume=1), command("sfx", "play", "cut", 300)), 1)

    assert heard[-RATE // 10 :].max() > 0.15
    assert roughness(heard) < 3 * SMOOTH


@pytest.mark.parametrize("name", ["music_calm", "music_dread", "ambient_drone"])
def test_built_in_loops_join_without_a_click(name):
    join = len(SoundBank(SoundRegistry()).samples(name))

    heard = record(None, felt(command(name.split("_")[0], "play", name)), join / RATE + 0.5)

    assert 0 < roughness(heard[join - 50 : join + 50]) <= roughness(heard[RATE : join - 50])


def test_a_pile_up_is_turned_down_rather_than_clipped(tones):
    heard = record(tones, felt(STEM, *[command("sfx", "play", "blow", timing=500)] * 20), 2)

    loud = heard[int(0.6 * RATE) : int(0.9 * RATE)]
    harmonics = np.abs(np.fft.rfft(loud * np.hanning(len(loud))))[np.fft.rfftfreq(len(loud), 1 / RATE) > 1000]
    assert 0.9 < np.abs(heard).max() <= 0.951
    assert harmonics.max() / (len(loud) / 4) < 0.001
    assert levels(heard, "stem", 0.3, 1.8) == [1, 1]


def test_too_many_sounds_drop_the_least_important_without_a_click_and_a_bed_comes_back(tones):
    crowd = [command("sfx", "play", "blow", timing=503, intensity=0.01)] * 200

    heard = record(tones, felt(STEM | {"priority": 90}, BED, *crowd), 2)

    assert levels(heard, "blow", 0.8) == [0.31]
    assert levels(heard, "stem", 0.3, 0.8, 1.8) == [1, 1, 1]
    assert levels(heard, "bed", 0.3, 0.8, 1.8) == [1, 0, 1]
    assert roughness(heard) < SMOOTH


def test_sounds_that_cannot_be_played_are_named_once_and_the_rest_go_on(tmp_path):
    notices = []
    pack = pack_of(tmp_path, blow=[tone(TONES["blow"], 0.5)], torn=[tone(100, 0.1)])
    (tmp_path / "torn-0.wav").write_text("not audio")
    turn = felt(*(command("sfx", "play", name) for name in ("ghost\x1b[2J", "torn", "blow")))

    heard = record(pack, turn, 1, turn, 1, notify=notices.append)

    assert len(notices) == 2
    assert "ghost" in notices[0]
    assert notices[0].isprintable()
    assert "torn" in notices[1]
    assert levels(heard, "blow", 0.3, 1.3) == [1, 1]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        (None, "command"),
        (command("sfx", "play", "sting") | {"domain": "smell"}, "domain"),
        (command("sfx", "juggle", "sting"), "juggle"),
        (command("sfx", "play", "sting", timing=-1), "timing"),
        (command("sfx", "play", "sting", intensity=float("nan")), "params.intensity"),
        (command("ambient", "start", "bed", volume=30), "'bed': params.volume"),
        (line("marta", "la " * 2000), "params.text"),
    ],
)
def test_a_malformed_command_is_skipped_with_a_notice(tones, bad, named):
    notices = []
    blow = command("sfx", "play", "blow")

    heard = record(tones, felt(bad, blow), 0.2, notify=notices.append)

    assert len(notices) == 1
    assert named in notices[0]
    assert np.array_equal(heard, record(tones, felt(blow), 0.2))


@pytest.mark.parametrize("payload", [{}, {"audio": "loud"}, felt(*[STEM] * 1001)])
def test_a_malformed_payload_is_skipped_with_a_notice(tones, payload, capsys):
    assert not record(tones, payload, 0.1).any()
    assert "'audio' must be a list" in capsys.readouterr().err


timings = st.integers(0, 400)
any_command = st.one_of(
    st.builds(command, st.just("sfx"), st.just("play"), st.sampled_from(["blow", "sting"]), timings),
    st.builds(
        command,
        st.sampled_from(["music", "ambient"]),
        st.sampled_from(["play", "stop", "crossfade", "intensify", "soften"]),
        st.sampled_from(["stem", "other_stem", "bed"]),
        timings,
        fadeMs=timings,
    ),
    st.builds(duck, st.sampled_from(["music", "ambient", "sfx"]), st.floats(0, 1), timing=timings, durationMs=timings),
    st.builds(line, st.sampled_from(["marta", "oren"]), st.just("one")),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(any_command, max_size=12), min_size=1, max_size=3), st.integers(37, 5000))
def test_any_play_is_smooth_unclipped_and_the_same_in_blocks_of_any_size(tones, turns, block):
    def heard_in(size, turn_length=15_001):
        mixer, pieces = Mixer(tones, voice=Hummer()), []
        for turn in turns:
            mixer.play(felt(*turn))
            pieces += [mixer.render(min(size, turn_length - done)) for done in range(0, turn_length, size)]
        return np.concatenate(pieces)

    heard = heard_in(block)

    assert heard.dtype == np.float32
    assert np.array_equal(heard, heard_in(RATE))
    assert np.abs(heard).max() <= 0.951
    assert roughness(heard) < 8 * SMOOTH


def test_a_recording_is_written_as_wav(tones, tmp_path):
    recorder = Recorder(tones)
    recorder.play(felt(STEM))
    recorder.advance(0.5)

    recorder.write_wav(tmp_path / "scène.wav")

    written, rate = soundfile.read(tmp_path / "scène.wav")
    assert rate == RATE
    assert level(written, "stem", 0.3) == pytest.approx(1, abs=0.01)
    with pytest.raises(ValueError, match="zero or more"):
        recorder.advance(-1)
