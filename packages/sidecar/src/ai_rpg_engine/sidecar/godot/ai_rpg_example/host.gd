extends Node2D
## A small host. It submits intents, and draws what the sidecar says came of them.
##
## After "--" on Godot's command line give a world and the sidecar's flags, or --attach=HOST:PORT.

# Preloaded, so that this runs before an editor has registered the addon's class names.
const Client := preload("res://addons/ai_rpg_engine/sidecar_client.gd")
const Launcher := preload("res://addons/ai_rpg_engine/launcher.gd")
const Sounds := preload("res://addons/ai_rpg_engine/felt_player.gd")
const Board := preload("board.gd")
const Hud := preload("hud.gd")

const REFUSALS := ["action.rejected", "world.zone.gate.refused"]
const PATH_FLAGS := ["--rules", "--content", "--manifest", "--journal"]

var client := Client.new()
var board := Board.new()
var hud := Hud.new()
var sounds := Sounds.new()
## True until the game has opened, and while a turn is with the sidecar.
var busy := true

var _prose := {}
var _verbs := []


func _ready() -> void:
	for node: Node in [board, hud, sounds]:
		add_child(node)
	hud.door_chosen.connect(go_to)
	hud.action_chosen.connect(act)
	sounds.ui_effect.connect(hud.play_effect)
	client.felt.connect(sounds.play)
	client.updated.connect(_on_updated)
	client.rpc_error.connect(func(_code: int, message: String, _data: Variant) -> void: hud.toast(message))
	client.closing.connect(func() -> void: hud.toast(client.close_reason, true))
	client.token = OS.get_environment("AI_RPG_ENGINE_TOKEN")
	_find_sidecar(OS.get_cmdline_user_args())
	client.initialize({"presentation": true, "prose": true, "audio": true, "listActions": true})
	var opened := await client.reply_to(client.snapshot())
	busy = opened.has("error")


func _process(_delta: float) -> void:
	client.poll()
	var view := get_viewport_rect()
	board.fit(view.grow_individual(-Hud.WIDTH - 30, -70, -20, -190))


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouse:
		return
	var point: Vector2 = board.make_input_local(event).position
	var zone_id := board.point_at(point)
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		if zone_id and zone_id == board.zone_id:
			# Where the hero stands within a zone is ours alone. The simulation never hears of it.
			board.walk_to(point)
		elif zone_id:
			go_to(zone_id)


func go_to(zone_id: String) -> void:
	if not busy:
		board.face_door(zone_id)
		await act("move", {"targetIds": [zone_id]})


## One turn: the action and then, unless it was refused or takes no time, the world's round.
func act(verb: String, extra: Dictionary) -> void:
	if busy:
		return
	busy = true
	var reply := await client.reply_to(client.submit_action(verb, extra))
	if reply.has("result"):
		var refusals: Array = reply.result.events.filter(func(event: Dictionary) -> bool: return event.type in REFUSALS)
		if refusals:
			hud.toast(refusals[0].payload.get("reason", "You cannot."))
		elif not _verbs.any(func(row: Dictionary) -> bool: return row.verb == verb and row.get("free", false)):
			await client.reply_to(client.advance())
	busy = false


func _find_sidecar(flags: PackedStringArray) -> void:
	if flags and flags[0].begins_with("--attach="):
		var address := flags[0].trim_prefix("--attach=")
		client.connect_to_host(address.get_slice(":", 0), address.get_slice(":", 1).to_int())
		return
	var launcher := Launcher.new()
	if flags:
		flags = _from_the_shell(flags)
		launcher.world = flags[0]
		launcher.arguments = flags.slice(1)
	launcher.listening.connect(client.connect_to_host)
	launcher.failed.connect(
		func(message: String) -> void:
			client.disconnect_from_host()
			hud.toast(message, true)
	)
	add_child(launcher)


## Godot moves into the project's folder, but whoever typed a relative path meant it from where they stood.
static func _from_the_shell(flags: PackedStringArray) -> PackedStringArray:
	var folder := OS.get_environment("PWD")
	var meant := flags.duplicate()
	for at in flags.size():
		if folder and flags[at].is_relative_path() and (at == 0 or flags[at - 1] in PATH_FLAGS):
			var path := folder.path_join(flags[at])
			# The world may be a starter's id.
			if at > 0 or FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path):
				meant[at] = path
	return meant


func _on_updated(update: Dictionary) -> void:
	for event: Dictionary in update.get("events", []):
		if event.get("text") and event.type not in REFUSALS:
			hud.narrate(event.text)
	_prose = update.get("scene", _prose)
	if not client.has_baseline:
		return
	var place := _place(client.mirrored_state)
	board.show_place(place)
	hud.show_place(place)
	var listed := await client.reply_to(client.list_actions())
	_verbs = listed.get("result", {}).get("actions", [])
	hud.show_actions(_verbs)


## The facts come from the mirror. Words from `scene` are added if the sidecar sends them.
func _place(state: Dictionary) -> Dictionary:
	var hero: Dictionary = state.entities[state.playerId]
	var zone: Dictionary = state.zones[hero.zoneId]
	var foes := []
	for person: Dictionary in _prose.get("people", []):
		if person.get("foe"):
			foes.append(person.id)
	var people := []
	for person: Dictionary in state.entities.values():
		if person.get("zoneId") == zone.id and person.id != hero.id:
			people.append(person.merged({"foe": person.id in foes if _prose else person.get("type") == "enemy"}))
	return {
		"title": _prose.get("title", state.meta.get("gameId", "")),
		"description": _prose.get("zone", {}).get("description", ""),
		"zone": zone,
		"doors": zone.get("neighbors", []).map(func(id: String) -> Dictionary: return state.zones[id]),
		"hero": hero,
		"people": people,
	}
