class_name FeltPlayer
extends Node
## Plays `felt` payloads: effects, stings, a music stem and ambient beds, with their timing, fades and ducks.

## A line is due: {text, emotion, speed, entityId, voiceId}. The host shows or speaks it.
signal line_due(line: Dictionary)
## {type, durationMs, color?}, for the host to draw.
signal ui_effect(effect: Dictionary)

const _VOLUMES := {"music": 0.6, "ambient": 0.3}
const _VOICE_PRIORITY := 100
const _SHORTEST_FADE_MS := 10.0
const _DUCK_MS := 600.0
const _STEP := 1.5

## Where to look for <id>.wav, in order.
@export var sound_folders := PackedStringArray(["res://sounds", "res://addons/ai_rpg_engine/sounds"])
@export var music_bus := &"Master"
@export var ambient_bus := &"Master"
@export var effects_bus := &"Master"
## Turn this on if the host speaks the lines. Otherwise the music would dip under silence.
@export var duck_for_speech := false

var _now := 0.0
var _due: Array[Dictionary] = []
var _tracks: Array[Track] = []
var _ducks: Array[Dictionary] = []
var _duck_gains: Dictionary[String, Ramp] = {}
var _streams: Dictionary[String, AudioStreamWAV] = {}


class Ramp:
	var target: float
	var _from: float
	var _start := 0.0
	var _length := 1.0

	func _init(level: float) -> void:
		target = level
		_from = level

	func at(now: float) -> float:
		return lerpf(_from, target, clampf((now - _start) / _length, 0.0, 1.0))

	func move(to: float, now: float, fade_ms: float) -> void:
		_from = at(now)
		target = to
		_start = now
		_length = maxf(fade_ms, _SHORTEST_FADE_MS)


class Track:
	var id: String
	var domain: String
	var gain: Ramp
	var player := AudioStreamPlayer.new()
	var ends_at := INF
	var stopping := false


func _process(delta: float) -> void:
	pass_time(delta * 1000.0 / Engine.time_scale if Engine.time_scale > 0.0 else 0.0)


## Connect a client's `felt` signal to this. `speaker` only repeats a voice command, and is not read.
func play(felt: Dictionary) -> void:
	for command: Dictionary in felt.get("audio", []):
		var cue := {"at": _now + command.get("timing", 0.0), "command": command}
		_due.insert(_due.bsearch_custom(cue, func(a: Dictionary, b: Dictionary) -> bool: return a.at < b.at, false), cue)
	pass_time(0.0)
	for effect: Dictionary in felt.get("uiEffects", []):
		ui_effect.emit(effect)


## Runs every frame by itself. With processing off, a host can keep the time instead.
func pass_time(ms: float) -> void:
	var until := _now + ms
	while _due and _due[0].at <= until:
		var cue: Dictionary = _due.pop_front()
		_mix(cue.at)
		_run(cue.command)
	_mix(until)


## How loud each sound is now, by id, from 0 to 1.
func levels() -> Dictionary[String, float]:
	var heard: Dictionary[String, float] = {}
	for track in _tracks:
		heard[track.id] = track.player.volume_linear
	return heard


## Fade everything out and forget what is still due, as when leaving the game for a menu.
func silence(fade_ms := 300.0) -> void:
	_due.clear()
	for track in _tracks:
		_fade_out(track, fade_ms)


func _run(command: Dictionary) -> void:
	var domain: String = command.domain
	var id: String = command.resourceId
	var params: Dictionary = command.get("params", {})
	var fade: float = params.get("fadeMs", 0.0)
	match [domain, command.action]:
		[_, "duck"]:
			if duck_for_speech or command.get("priority") != _VOICE_PRIORITY:
				var until: float = _now + params.get("durationMs", _DUCK_MS)
				_ducks.append({"domain": domain, "level": params.get("duckLevel", 0.5), "fade": fade, "until": until})
				_follow_ducks(domain, _now, fade)
		["voice", "play"]:
			line_due.emit(params.merged({"voiceId": id}))
		["sfx", "play"]:
			_add("sfx", id, params.get("intensity", 1.0), false)
		["music", "sting"]:
			# Mixed as an effect, so that a change of stem does not cut it off.
			_add("sfx", id, params.get("volume", 1.0), false)
		["music", "play"], ["music", "crossfade"], ["ambient", "crossfade"]:
			for track in _loops(domain, ""):
				if track.id != id:
					_fade_out(track, fade)
			_start(domain, id, params.get("volume", _VOLUMES[domain]), fade)
		["ambient", "start"], ["ambient", "play"]:
			_start(domain, id, params.get("volume", _VOLUMES[domain]), fade)
		[_, "stop"]:
			for track in _loops(domain, id):
				_fade_out(track, fade)
		[_, "intensify"], [_, "soften"]:
			for track in _loops(domain, id):
				var turned := track.gain.target * (_STEP if command.action == "intensify" else 1.0 / _STEP)
				track.gain.move(params.get("volume", minf(1.0, turned)), _now, fade)


func _loops(domain: String, id: String) -> Array[Track]:
	return _tracks.filter(
		func(track: Track) -> bool:
			return track.domain == domain and not track.stopping and id in ["", "__all__", track.id]
	)


func _start(domain: String, id: String, volume: float, fade: float) -> void:
	var at := _tracks.find_custom(func(other: Track) -> bool: return other.domain == domain and other.id == id)
	var track := _tracks[at] if at >= 0 else _add(domain, id, 0.0, true)
	# A loop that is playing is left alone, and one on its way out turns round where it is.
	if track and (at < 0 or track.stopping):
		track.stopping = false
		track.ends_at = INF
		track.gain.move(volume, _now, fade)


func _add(domain: String, id: String, volume: float, looping: bool) -> Track:
	var stream := _stream(id)
	if stream == null:
		return null
	var track := Track.new()
	track.id = id
	track.domain = domain
	track.gain = Ramp.new(volume)
	stream = stream.duplicate()
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD if looping else AudioStreamWAV.LOOP_DISABLED
	stream.loop_end = roundi(stream.get_length() * stream.mix_rate) - 1
	if not looping:
		# The audio thread runs a little behind the frames.
		track.ends_at = _now + stream.get_length() * 1000.0 + 100.0
	track.player.stream = stream
	track.player.bus = {"music": music_bus, "ambient": ambient_bus}.get(domain, effects_bus)
	track.player.volume_linear = _level(track)
	add_child(track.player)
	track.player.play()
	_tracks.append(track)
	return track


func _fade_out(track: Track, fade: float) -> void:
	track.stopping = true
	track.ends_at = minf(track.ends_at, _now + maxf(fade, _SHORTEST_FADE_MS))
	track.gain.move(0.0, _now, fade)


func _mix(now: float) -> void:
	_now = now
	for duck: Dictionary in _ducks.duplicate():
		if duck.until <= now:
			_ducks.erase(duck)
			_follow_ducks(duck.domain, duck.until, duck.fade)
	for track: Track in _tracks.duplicate():
		track.player.volume_linear = _level(track)
		if track.ends_at <= now:
			_tracks.erase(track)
			track.player.queue_free()


func _level(track: Track) -> float:
	return track.gain.at(_now) * (_duck_gains[track.domain].at(_now) if track.domain in _duck_gains else 1.0)


func _follow_ducks(domain: String, now: float, fade: float) -> void:
	var level := 1.0
	for duck in _ducks:
		if duck.domain == domain:
			level = minf(level, duck.level)
	var gain: Ramp = _duck_gains.get_or_add(domain, Ramp.new(1.0))
	if level != gain.target:
		gain.move(level, now, fade)


func _stream(id: String) -> AudioStreamWAV:
	if id not in _streams:
		_streams[id] = _find(id)
		if _streams[id] == null:
			push_warning("No %s.wav in %s. See: ai-rpg-engine sounds export" % [id.json_escape(), ", ".join(sound_folders)])
	return _streams[id]


func _find(id: String) -> AudioStreamWAV:
	if not id.is_valid_filename():
		return null
	for folder in sound_folders:
		var path := folder.path_join(id + ".wav")
		# An exported game holds only the imported sound, and a project that no editor has opened holds only the file.
		if ResourceLoader.exists(path):
			return load(path)
		if FileAccess.file_exists(path):
			return AudioStreamWAV.load_from_file(path)
	return null
