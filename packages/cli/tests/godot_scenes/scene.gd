extends SceneTree
## A scene reads what it is given from $GIVEN, and writes what it saw to $SEEN. The Python test judges it.

const Client := preload("res://addons/ai_rpg_engine/sidecar_client.gd")
const Launcher := preload("res://addons/ai_rpg_engine/launcher.gd")
const WireJson := preload("res://addons/ai_rpg_engine/wire_json.gd")

var given: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("GIVEN")))
var seen := {}


func _initialize() -> void:
	await process_frame
	await play()
	report()
	quit()


func play() -> void:
	pass


func report() -> void:
	FileAccess.open(OS.get_environment("SEEN"), FileAccess.WRITE).store_string(WireJson.new(WireJson.Form.REQUEST).write(seen))


## Its stale reports and errors are gathered in [member seen].
func new_client() -> Client:
	var client := Client.new()
	process_frame.connect(client.poll)
	client.stale.connect(seen.get_or_add("stale", []).append)
	var errors: Array = seen.get_or_add("errors", [])
	client.rpc_error.connect(func(code: int, message: String, _data: Variant) -> void: errors.append([code, message]))
	return client


func launch(arguments: Array = given.get("arguments", [])) -> Launcher:
	var launcher := Launcher.new()
	launcher.arguments = arguments
	root.add_child(launcher)
	return launcher


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame
