"""The built-in pack. It is constructed without validation, so that a sidecar starts without building a validator.

The `ui_*` and `alert_*` ids are the ones that existing hosts have files for. Their cues keep them, so our audio for
each suits its cue rather than its name: `alert_warning` is a blow landing.
"""

from .manifest import CueRule, Domain, Intensity, SoundEntry, SoundPack, Timing

DEFAULT_STEM, DEFAULT_BED, FIGHT_STEM = "music_calm", "ambient_white_noise", "music_combat"


def _sound(
    sound_id: str,
    intensity: Intensity,
    mood: str,
    tags: str,
    soundboard: str | None = None,
    *,
    cooldown_ms: int = 0,
    takes: int = 1,
) -> SoundEntry:
    domain: Domain = "music" if sound_id.startswith("music") else "ambient" if sound_id.startswith("ambient") else "sfx"
    return SoundEntry.model_construct(
        id=sound_id,
        domain=domain,
        intensity=intensity,
        tags=tuple(tags.split()),
        mood=tuple(mood.split()),
        duration_class="oneshot" if domain == "sfx" or sound_id.endswith("sting") else "long-loop",
        cooldown_ms=cooldown_ms,
        variants=tuple(f"take-{take + 1}" for take in range(takes)),
        source="procedural",
        voice_soundboard_effect=soundboard,
    )


# A tick counts as 1000 ms, so only a longer cooldown than that can silence anything.
_EFFECTS = (
    _sound("ui_notification", "low", "neutral", "ui alert", "chime_notification", cooldown_ms=1000),
    _sound("ui_success", "low", "positive triumph", "ui positive", "chime_success", cooldown_ms=1000),
    _sound("ui_error", "low", "negative failure", "ui negative", "chime_error", cooldown_ms=1000),
    _sound("ui_attention", "medium", "neutral", "ui alert", "chime_attention", cooldown_ms=2000),
    _sound("ui_click", "low", "neutral", "ui input", "click", cooldown_ms=200),
    _sound("ui_pop", "low", "neutral positive", "ui light", "pop", cooldown_ms=300),
    _sound("ui_whoosh", "low", "neutral", "ui transition", "whoosh", cooldown_ms=500),
    _sound("alert_warning", "medium", "tense caution", "alert caution combat", "warning", takes=3),
    _sound("alert_critical", "high", "dread danger", "alert danger combat", "critical"),
    _sound("alert_info", "low", "neutral calm", "alert info", "info", cooldown_ms=1000),
    _sound("combat_miss", "low", "tense", "combat", takes=3),
    _sound("combat_guard", "medium", "tense", "combat", takes=3),
    _sound("combat_distant", "low", "tense caution", "combat distant", cooldown_ms=2000, takes=3),
    _sound("item_take", "low", "neutral", "item"),
    _sound("item_use", "low", "neutral", "item"),
    _sound("item_equip", "low", "neutral", "item"),
    _sound("trade_coins", "low", "positive", "item trade", takes=2),
    _sound("quest_offered", "low", "neutral", "quest"),
    _sound("quest_completed", "medium", "positive triumph", "quest"),
    _sound("progress_unlock", "medium", "positive", "progress"),
    _sound("ability_heal", "low", "positive calm", "ability"),
    _sound("ability_damage", "high", "danger", "ability combat"),
    _sound("hazard_hit", "medium", "danger", "hazard"),
    _sound("encounter_spawned", "high", "tense danger", "combat", cooldown_ms=2000),
    _sound("boss_phase", "high", "dread danger", "combat boss"),
)

_BEDS = (
    _sound("ambient_rain", "low", "calm melancholy", "weather calm rain storm swamp marsh", "rain"),
    _sound("ambient_white_noise", "low", "neutral", "background", "white_noise"),
    _sound("ambient_drone", "medium", "dread tension", "dark tension cursed eerie haunted void", "drone"),
    _sound("ambient_interior", "low", "", "interior indoor indoors inside home house hearth library camp"),
    _sound("ambient_temple", "low", "", "sacred chapel temple shrine church cathedral"),
    _sound(
        "ambient_cave", "low", "", "crypt cave cavern underground dungeon tomb catacomb cellar mine sewer tunnel vault"
    ),
    _sound(
        "ambient_wind", "low", "calm", "outdoor outdoors exterior outside wind mountain cliff desert ruins graveyard"
    ),
    _sound(
        "ambient_water",
        "low",
        "",
        "water harbour harbor dock docks quay pier coast shore beach sea ocean reef river lake",
    ),
    _sound("ambient_crowd", "medium", "positive", "crowd crowded market bazaar busy town tavern inn social arena"),
    _sound("ambient_forest", "low", "calm", "forest wood woods grove clearing garden jungle wilderness meadow"),
    _sound("ambient_machine", "medium", "", "machine ship engine station industrial factory reactor engineering lab"),
)

_MUSIC = (
    _sound("music_calm", "low", "calm", "safe"),
    _sound("music_tense", "medium", "tension", "danger dangerous ambush"),
    _sound("music_unrest", "high", "unrest", "contested riot"),
    _sound("music_oppressive", "medium", "oppression", "prison occupied"),
    _sound("music_dread", "medium", "dread negative", "cursed haunted eerie crypt"),
    _sound("music_triumph", "medium", "positive triumph", "festival"),
    _sound("music_combat", "high", "danger", "combat"),
    _sound("music_victory_sting", "high", "positive triumph", "combat victory"),
    _sound("music_defeat_sting", "high", "negative failure", "combat defeat"),
    _sound("music_retreat_sting", "medium", "tension", "combat retreat"),
)


def _cue(
    effect_id: str, intensity: float, timing: Timing = "with-text", stem: str | None = None, bed: str | None = None
) -> CueRule:
    return CueRule.model_construct(effect_id=effect_id, timing=timing, intensity=intensity, stem=stem, bed=bed)


_REVEAL = _cue("ui_attention", 0.7, "immediate", "music_dread", "ambient_drone")
_REVEALED = "crypt vault crime-scene sunken-shrine hospital spirit-hollow alien-cavern hidden-passage"

_CUES = {
    "combat.hit": _cue("alert_warning", 0.6),
    "combat.miss": _cue("combat_miss", 0.5),
    "combat.guard": _cue("combat_guard", 0.5),
    "combat.defeat": _cue("alert_critical", 0.9),
    "combat.victory": _cue("ui_success", 0.8, "after-text"),
    "combat.retreat": _cue("ui_whoosh", 0.5),
    "combat.distant": _cue("combat_distant", 0.3),
    "combat.*": _cue("alert_warning", 0.5),
    "gate.refused": _cue("ui_error", 0.6),
    "gate.*": _cue("ui_error", 0.5),
    "scene.enter": _cue("ui_whoosh", 0.3, "immediate"),
    "scene.cellar-descent": _REVEAL,
    **{f"scene.{place}-reveal": _REVEAL for place in _REVEALED.split()},
    "scene.arena-roar": _cue("alert_info", 0.9, "immediate", "music_triumph", "ambient_drone"),
    "scene.conviction": _cue("ui_success", 0.8, "with-text", "music_triumph", "ambient_white_noise"),
    "scene.seizure": _cue("alert_warning", 0.7, "with-text", "music_dread", "ambient_drone"),
    "scene.*": _cue("ui_attention", 0.7, "immediate"),
    "item.take": _cue("item_take", 0.5),
    "item.use": _cue("item_use", 0.5),
    "item.equip": _cue("item_equip", 0.5),
    "item.*": _cue("item_take", 0.4),
    "trade.coins": _cue("trade_coins", 0.5),
    "quest.offered": _cue("quest_offered", 0.6, "after-text"),
    "quest.completed": _cue("quest_completed", 0.8, "after-text"),
    "progress.unlock": _cue("progress_unlock", 0.7, "after-text"),
    "ability.heal": _cue("ability_heal", 0.6),
    "ability.damage": _cue("ability_damage", 0.7),
    "ability.*": _cue("ui_pop", 0.5),
    "hazard.hit": _cue("hazard_hit", 0.7),
    "encounter.spawned": _cue("encounter_spawned", 0.8, "immediate"),
    "boss.phase": _cue("boss_phase", 0.9),
    "*": _cue("ui_notification", 0.4),
}

CORE_SOUND_PACK = SoundPack.model_construct(
    name="core",
    version="1.0.0",
    description="Effects, beds, stems and stings, all synthesised.",
    entries=(*_EFFECTS, *_BEDS, *_MUSIC),
    cues=_CUES,
    stings={f"combat.{outcome}": f"music_{outcome}_sting" for outcome in ("victory", "defeat", "retreat")},
    # The first mood that some sound has decides.
    tones={
        "calm": ("calm",),
        "tense": ("tension",),
        "volatile": ("unrest", "tension"),
        "oppressive": ("oppression", "dread"),
        "grim": ("dread", "negative"),
        "prosperous": ("positive",),
    },
)
