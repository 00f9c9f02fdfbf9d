class_name SidecarAttachClient
extends "connection.gd"
## Plays or watches a sidecar, and keeps a verified mirror of its state. Each request returns its id.
##
## A writer gets each of its commits twice, as a reply and then as a tick. The first copy is the one applied, so the
## mirror is up to date when [signal completed] fires.

## Each sim/tick, whoever caused it.
signal tick(notification: Dictionary)
## Each snapshot, commit and load, once, after it has been applied to the mirror.
signal updated(update: Dictionary)
## Each payload of sounds and effects, once, for writers and observers alike.
signal felt(payload: Dictionary)
## {kind, tick, expected, actual}. The kinds are canonical, canonical_error, position and rewind.
signal stale(report: Dictionary)
signal resync_required(notice: Dictionary)

const Patches := preload("patches.gd")

const METHOD_INITIALIZE := "initialize"
const METHOD_SNAPSHOT := "snapshot"
const METHOD_SUBMIT_ACTION := "submitAction"
const METHOD_ADVANCE := "advance"
const METHOD_PREVIEW := "preview"
const METHOD_REPLAY := "replay"
const METHOD_LIST_ACTIONS := "listActions"
const METHOD_SAVE := "save"
const METHOD_LOAD := "load"
const METHOD_SHUTDOWN := "shutdown"
const NOTIFY_TICK := "sim/tick"
const NOTIFY_RESYNC_REQUIRED := "sim/resyncRequired"
const WIRE_PRECISION := 6
const DIGEST_SPEC_VERSION := 2

## Read it, never write it. Its numbers are floats.
var mirrored_state := {}
## False before the first snapshot, and from a stale report until the next.
var has_baseline := false
var applied_snapshot_seq := 0
var last_tick := -1
var last_hash := ""
## These two are what [method initialize] asks for, and afterwards what the sidecar granted.
var canonical_hashes := true
var writes := true
## For a sidecar that was started with a token.
var token := ""
## Take a snapshot when the mirror turns out to be stale.
var auto_resync := true
## The result of [method initialize].
var server := {}
var server_digest_spec_version := 0
var digest_version_warnings: Array[String] = []

var _digest: WireJson
var _projection := {}
var _resync_id := 0
var _echo := []


static func apply_patches(target: Dictionary, patches: Array) -> Dictionary:
	Patches.apply(target, patches)
	return target


## Empty for a value that the digest refuses.
static func canonical_json(value: Variant, version := DIGEST_SPEC_VERSION) -> String:
	return try_canonical_json(value, version).get("text", "")


static func canonical_state_hash(state: Variant, version := DIGEST_SPEC_VERSION) -> String:
	return try_canonical_state_hash(state, version).get("hash", "")


## {ok: true, text} or {ok: false, error: {code, path}}.
static func try_canonical_json(value: Variant, version := DIGEST_SPEC_VERSION) -> Dictionary:
	var writer := _writer_for(version)
	var text := writer.write(value)
	return {"ok": false, "error": writer.error} if writer.error else {"ok": true, "text": text}


## {ok: true, hash} or {ok: false, error: {code, path}}.
static func try_canonical_state_hash(state: Variant, version := DIGEST_SPEC_VERSION) -> Dictionary:
	var written := try_canonical_json(state, version)
	return {"ok": true, "hash": _hash(written.text)} if written.ok else written


## [param capabilities] are laid over the defaults.
func initialize(capabilities := {}) -> int:
	var wanted := {"notifications": true, "hashes": true, "canonicalHashes": canonical_hashes, "audio": true}
	wanted["digest"] = DIGEST_SPEC_VERSION
	if not writes:
		wanted["writes"] = false
	var params := {"clientName": "godot-sidecar", "clientVersion": "4.x"}
	params["capabilities"] = wanted.merged(capabilities, true)
	if token:
		params["token"] = token
	return request(METHOD_INITIALIZE, params)


func snapshot(params := {}) -> int:
	return request(METHOD_SNAPSHOT, params)


## [param extra] may hold targetIds, toolId, parameters and actorId.
func submit_action(verb: String, extra := {}) -> int:
	return request(METHOD_SUBMIT_ACTION, {"verb": verb}.merged(extra))


func advance(rounds := 1) -> int:
	return request(METHOD_ADVANCE, {"rounds": rounds})


func preview(verb: String, extra := {}) -> int:
	return request(METHOD_PREVIEW, {"verb": verb}.merged(extra))


func replay(params := {}) -> int:
	return request(METHOD_REPLAY, params)


func list_actions(actor_id := "") -> int:
	return request(METHOD_LIST_ACTIONS, {"actorId": actor_id} if actor_id else {})


func save() -> int:
	return request(METHOD_SAVE)


func load_save(serialized: String) -> int:
	return request(METHOD_LOAD, {"serialized": serialized})


func shutdown() -> int:
	return request(METHOD_SHUTDOWN)


func _on_result(method: String, params: Dictionary, result: Dictionary) -> void:
	match method:
		METHOD_INITIALIZE:
			_greet(result)
		METHOD_SNAPSHOT:
			_projection = params.duplicate(true)
			_follow(result, true)
		METHOD_SUBMIT_ACTION, METHOD_ADVANCE:
			_echo = _mark(result)
			_follow(result, false)
		METHOD_LOAD:
			# With notifications off, no tick has brought the loaded state.
			if has_baseline and result.snapshotSeq > applied_snapshot_seq:
				_resync()


func _on_notification(method: String, params: Dictionary) -> void:
	if method == NOTIFY_RESYNC_REQUIRED:
		_resync()
		resync_required.emit(params)
	elif method == NOTIFY_TICK and applied_snapshot_seq > 0 and params.snapshotSeq >= applied_snapshot_seq:
		if _mark(params) != _echo:
			# Only a load raises the number unasked, and its tick holds the whole state.
			_follow(params, params.snapshotSeq > applied_snapshot_seq)
		_echo = []
		tick.emit(params)


func _greet(result: Dictionary) -> void:
	server = result
	var granted: Dictionary = result.get("capabilities", {})
	canonical_hashes = granted.get("canonicalHashes", false)
	writes = granted.get("writes", true)
	has_baseline = false
	applied_snapshot_seq = 0
	_echo = []
	server_digest_spec_version = int(result.get("digest_spec_version", 1))
	_digest = _writer_for(server_digest_spec_version) if server_digest_spec_version in [1, 2] else null
	if _digest == null:
		var warning := "This kit does not know digest %d, so the mirror is not verified. Install the newer kit."
		digest_version_warnings.append(warning % server_digest_spec_version)
		push_warning(digest_version_warnings[-1])


func _follow(update: Dictionary, whole: bool) -> void:
	if whole:
		mirrored_state.clear()
		applied_snapshot_seq = int(update.snapshotSeq)
		has_baseline = true
	var report := {}
	if has_baseline:
		Patches.apply(mirrored_state, update.delta)
		report = _check(update, whole)
	last_tick = int(update.tick)
	last_hash = update.get("hash", "")
	if report:
		has_baseline = false
		# Another snapshot would fail as this one did.
		if not whole:
			_resync()
		if stale.get_connections().is_empty():
			push_warning("The mirror is stale: %s" % report)
		stale.emit(report)
	updated.emit(update)
	if update.has("felt"):
		felt.emit(update.felt)


func _check(update: Dictionary, whole: bool) -> Dictionary:
	if _digest and update.has("canonicalHash"):
		var actual := _hash(_digest.write(mirrored_state))
		if _digest.error:
			return _stale("canonical_error", update, update.canonicalHash, "{code} at {path}".format(_digest.error))
		return {} if actual == update.canonicalHash else _stale("canonical", update, update.canonicalHash, actual)
	if whole or update.tick > last_tick or update.get("hash", "") == last_hash:
		return {}
	return _stale("rewind" if update.tick < last_tick else "position", update, last_hash, update.get("hash", ""))


func _resync() -> void:
	has_baseline = false
	if auto_resync and _resync_id not in _calls:
		_resync_id = snapshot(_projection)


static func _stale(kind: String, update: Dictionary, expected: String, actual: String) -> Dictionary:
	return {"kind": kind, "tick": int(update.tick), "expected": expected, "actual": actual}


static func _mark(commit: Dictionary) -> Array:
	return [commit.snapshotSeq, commit.tick, commit.get("hash")]


static func _writer_for(version: int) -> WireJson:
	return WireJson.new(WireJson.Form.DIGEST_1 if version == 1 else WireJson.Form.DIGEST_2)


static func _hash(text: String) -> String:
	return text.sha256_text().left(32)
