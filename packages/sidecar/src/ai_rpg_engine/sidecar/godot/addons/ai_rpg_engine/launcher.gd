class_name SidecarLauncher
extends Node
## Runs a sidecar on a free loopback port for as long as this node is in the tree. Starting never blocks a frame.

signal listening(host: String, port: int)
## The sidecar could not start, or ended with an error. [param message] is the end of what it said.
signal failed(message: String)
## Each line of the sidecar's log.
signal logged(line: String)

# Long enough to tell other clients. The sidecar would then wait for ours to hang up, which it cannot while we wait.
const _STOP_MS := 250
const _KEPT_LINES := 12
# The editor's Stop button kills a game outright, so no script gets to stop the sidecar. The game's end of the pipe
# does close, and this shell then ends the sidecar. The command reaches it as arguments, never as shell text.
const _TETHER := 'exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" 3<&-'

static var _address := RegEx.create_from_string("^\\[sidecar\\] listening (?:on )?([^\\s:]+):(\\d+)")

## A starter's id, or the path of a world. The sidecar cannot read inside an exported .pck.
@export var world := "chapel-threshold"
## More flags, such as ["--seed", "71"].
@export var arguments := PackedStringArray()
## The program to run. If empty: the environment variable AI_RPG_ENGINE, or else ai-rpg-engine from PATH.
@export_global_file var program := ""
@export var autostart := true
@export var start_timeout_ms := 30_000

## 0 unless the sidecar is running.
var pid := 0
## 0 until the sidecar listens.
var port := 0

var _pipes := {}
var _partial_line := PackedByteArray()
var _last_lines := PackedStringArray()
var _started_at := 0


func _init() -> void:
	# A sidecar whose log nobody reads would stall while the game is paused.
	process_mode = Node.PROCESS_MODE_ALWAYS


func _ready() -> void:
	if autostart:
		start()


func _exit_tree() -> void:
	stop()


func _process(_delta: float) -> void:
	if pid == 0:
		return
	var running := OS.is_process_running(pid)
	_read_log()
	if pid == 0:
		return
	if not running:
		var code := OS.get_process_exit_code(pid)
		var was_listening := port != 0
		_release()
		if code == 127:
			_fail(_not_found())
		elif code != 0 or not was_listening:
			_fail("The sidecar ended with code %d.\n%s" % [code, "\n".join(_last_lines)])
	elif port == 0 and Time.get_ticks_msec() - _started_at > start_timeout_ms:
		stop()
		_fail("The sidecar did not listen within %d ms.\n%s" % [start_timeout_ms, "\n".join(_last_lines)])


func start() -> void:
	stop()
	var command := PackedStringArray([_program(), "sidecar", world, "--listen", "0"]) + arguments
	for at in command.size():
		command[at] = ProjectSettings.globalize_path(command[at])
	if _tethered():
		command = PackedStringArray(["/bin/sh", "-c", _TETHER, "sidecar"]) + command
	_partial_line.clear()
	_last_lines.clear()
	_started_at = Time.get_ticks_msec()
	_pipes = OS.execute_with_pipe(command[0], command.slice(1), false)
	pid = _pipes.get("pid", 0)
	if pid == 0:
		_fail.call_deferred(_not_found())


## Returns once the process is gone.
func stop() -> void:
	if pid == 0:
		return
	_pipes.stdio.close()
	var deadline := Time.get_ticks_msec() + (_STOP_MS if _tethered() else 0)
	while OS.is_process_running(pid):
		if Time.get_ticks_msec() >= deadline:
			OS.kill(pid)
			break
		OS.delay_msec(5)
	_release()


func _read_log() -> void:
	_drain(_pipes.stdio)
	_partial_line.append_array(_drain(_pipes.stderr))
	var end := _partial_line.rfind(10) + 1 if _partial_line else 0
	var lines := _partial_line.slice(0, end).get_string_from_utf8().replace("\r", "").split("\n", false)
	_partial_line = _partial_line.slice(end)
	_last_lines = (_last_lines + lines).slice(-_KEPT_LINES)
	for line in lines:
		logged.emit(line)
		var found := _address.search(line)
		if found and port == 0 and pid != 0:
			port = found.get_string(2).to_int()
			listening.emit(found.get_string(1), port)


## The pipes are non-blocking, so this gives what is waiting, or nothing.
static func _drain(pipe: FileAccess) -> PackedByteArray:
	return pipe.get_buffer(65_536)


func _release() -> void:
	_pipes = {}
	pid = 0
	port = 0


func _program() -> String:
	var named := program if program else OS.get_environment("AI_RPG_ENGINE")
	return named if named else "ai-rpg-engine"


func _not_found() -> String:
	return "Could not run %s. Put it on PATH, or give its full path in AI_RPG_ENGINE or in the launcher's Program." % _program()


func _fail(message: String) -> void:
	if failed.get_connections().is_empty():
		push_error(message)
	failed.emit(message)


static func _tethered() -> bool:
	return not OS.has_feature("windows")
