import subprocess
import sys

import pytest

from ai_rpg_engine.soundpack_core import SoundPackError, SoundRegistry, hash_roll, load_sound_pack
from sound_packs import entry, write_pack

CORE = SoundRegistry()


def test_rolls_match_those_of_a_javascript_host():
    assert (hash_roll("graveyard"), hash_roll("long-quay")) == (0.8636932238005102, 0.11152387643232942)
    assert hash_roll("🗡") == hash_roll("\ud83d\udde1")


@pytest.mark.parametrize(
    ("cue", "sound"),
    [
        ("combat.hit", ("alert_warning", "with-text", 0.6, "exact")),
        ("combat.defeat", ("alert_critical", "with-text", 0.9, "exact")),
        ("combat.victory", ("ui_success", "after-text", 0.8, "exact")),
        ("gate.refused", ("ui_error", "with-text", 0.6, "exact")),
        ("scene.enter", ("ui_whoosh", "immediate", 0.3, "exact")),
        ("scene.crypt-reveal", ("ui_attention", "immediate", 0.7, "exact")),
        ("scene.arena-roar", ("alert_info", "immediate", 0.9, "exact")),
        ("ability.holy-smite", ("ui_pop", "with-text", 0.5, "namespace")),
        ("combat.feint", ("alert_warning", "with-text", 0.5, "namespace")),
        ("combat", ("ui_notification", "with-text", 0.4, "fallback")),
        ("Combat.hit", ("ui_notification", "with-text", 0.4, "fallback")),
    ],
)
def test_cues_keep_the_ids_that_existing_hosts_have_files_for(cue, sound):
    assert CORE.resolve_cue(cue) == sound


def test_each_thing_that_happens_in_play_has_a_sound_of_its_own():
    cues = (
        "combat.hit combat.miss combat.guard combat.defeat combat.victory combat.distant gate.refused scene.enter "
        "item.take item.use item.equip trade.coins quest.offered quest.completed progress.unlock ability.heal "
        "ability.damage ability.other hazard.hit encounter.spawned boss.phase anything.else"
    )

    assert len({CORE.resolve_cue(cue).effect_id for cue in cues.split()}) == len(cues.split())
    assert CORE.get("alert_warning").cooldown_ms == 0


def test_stings_and_scenes():
    assert (CORE.resolve_sting("combat.retreat"), CORE.resolve_sting("combat.hit")) == ("music_retreat_sting", None)
    assert CORE.resolve_scene("scene.crypt-reveal") == ("music_dread", "ambient_drone")
    assert CORE.resolve_scene("scene.some-moment") is None


def test_six_tones_have_six_stems_and_a_fight_another():
    tones = ["calm", "tense", "volatile", "oppressive", "grim", "prosperous"]

    assert len({CORE.fight_stem, *(CORE.resolve_zone("yard", tone).stem for tone in tones)}) == 7
    assert len({CORE.resolve_zone(f"{number}-yard", "calm").bed for number in range(20)}) == 3


@pytest.mark.parametrize(
    ("zone", "tone", "tags", "stem", "bed"),
    [
        ("yard", None, [], "calm", "white_noise"),
        ("yard", "unheard-of", [], "calm", "white_noise"),
        ("yard", "grim", [], "dread", "drone"),
        ("study", "calm", ["interior"], "calm", "interior"),
        ("stalls", "tense", ["Indoor", "Market"], "tense", "crowd"),
        ("steps", None, ["outdoor", "biome:harbour-stone"], "calm", "water"),
        ("lower-crypt", None, ["interior"], "dread", "cave"),
        ("glade", "prosperous", ["forest", "cursed", "grove"], "triumph", "forest"),
        ("deck", None, ["ship", "combat"], "calm", "machine"),
    ],
)
def test_a_zone_sounds_like_its_place_and_its_tone(zone, tone, tags, stem, bed):
    assert CORE.resolve_zone(zone, tone, tags) == (f"music_{stem}", f"ambient_{bed}")


def test_queries_and_picks():
    assert [sound.id for sound in CORE.query(domain="sfx", intensity="low", mood=["triumph", "failure"])] == [
        "ui_success",
        "ui_error",
    ]
    assert CORE.query(tags="weather") == [CORE.get("ambient_rain")]
    assert CORE.pick_music_stem(mood=["triumph"]).id == "music_triumph"
    assert CORE.pick_music_sting(mood=["triumph"]).id == "music_victory_sting"
    assert [CORE.pick_ambient_bed(roll, mood=["calm"]).id for roll in (0, 1)] == ["ambient_forest", "ambient_wind"]
    assert CORE.pick_music_stem(tags=["polka"]) is None
    rolls = (-1, float("nan"), 0.5, 1, float("inf"))
    assert [CORE.pick_variant("combat_miss", roll)[-1] for roll in rolls] == list("11233")
    assert CORE.pick_variant("nothing", 0) is None


def test_a_world_brings_its_own_sounds(tmp_path):
    write_pack(
        tmp_path,
        entry("gulls", domain="ambient", tags=["harbour"]),
        entry("dirge", domain="music", mood=["negative"]),
        entry("reel", domain="music", mood=["merry"]),
        entry("brawl", domain="music", tags=["combat"]),
        entry("fanfare", domain="music", durationClass="oneshot"),
        entry("splash"),
        cues={"sea.*": {"effectId": "splash", "timing": "immediate"}, "sea.storm": {"intensity": 1, "stem": "dirge"}},
        stings={"combat.victory": "fanfare"},
        tones={"festive": "merry"},
    )
    overrides = {"combat.hit": "splash", "combat.defeat": "fanfare", "scene.crypt-reveal": "gulls"}

    sounds = SoundRegistry(load_sound_pack(tmp_path), cues=overrides)

    assert sounds.resolve_zone("long-quay", "grim", ["harbour"]) == ("dirge", "gulls")
    assert sounds.resolve_zone("yard", "festive").stem == "reel"
    assert sounds.fight_stem == "brawl"
    assert sounds.resolve_cue("sea.storm") == ("splash", "immediate", 1, "exact")
    assert sounds.resolve_scene("sea.storm").stem == "dirge"
    assert sounds.resolve_cue("combat.hit") == ("splash", "with-text", 0.6, "exact")
    assert sounds.resolve_sting("combat.victory") == sounds.resolve_sting("combat.defeat") == "fanfare"
    assert sounds.resolve_scene("scene.crypt-reveal") == ("music_dread", "gulls")
    assert SoundRegistry().resolve_cue("combat.hit").effect_id == "alert_warning"


def test_a_replacement_keeps_the_place_and_the_part_of_what_it_replaces(tmp_path):
    first = load_sound_pack(write_pack(tmp_path / "first", entry("music_dread", intensity="high")))
    second = load_sound_pack(write_pack(tmp_path / "second", entry("music_dread")))

    sounds = SoundRegistry(first, second)

    assert sounds.ids == CORE.ids
    assert sounds.resolve_zone("yard", "grim").stem == "music_dread"
    assert sounds.get("music_dread").intensity == "high"
    assert sounds.path_of("music_dread", "tone.wav").parent.name == "second"


def test_cues_that_cannot_sound_are_all_named(tmp_path):
    write_pack(tmp_path, cues={"scene.x-*": "ui_pop", "door.open": "music_calm"}, stings={"combat.victory": "tada"})

    with pytest.raises(SoundPackError) as caught:
        SoundRegistry(load_sound_pack(tmp_path), cues={"combat.hit": "ui_clik"})

    assert len(caught.value.problems) == 4
    assert "'combat.hit' names the sound 'ui_clik', which no pack has. Did you mean 'ui_click'?" in str(caught.value)
    assert "'door.open' needs an effect, but 'music_calm' is a stem" in str(caught.value)


def test_the_registry_works_without_numpy_and_audio_names_its_extra():
    script = (
        "import sys; sys.modules['numpy'] = None\n"
        "from ai_rpg_engine.soundpack_core import SoundRegistry\n"
        "print(SoundRegistry().fight_stem)\n"
        "import ai_rpg_engine.soundpack_core.audio"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert run.stdout == "music_combat\n"
    assert "pip install 'ai-rpg-engine-soundpack-core[audio]'" in run.stderr
