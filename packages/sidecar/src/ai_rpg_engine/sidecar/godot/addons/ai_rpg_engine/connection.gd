extends RefCounted
## JSON-RPC to a sidecar: the socket, the queue of requests and their replies. It knows nothing of the game.
##
## Every request ends exactly once, in [signal completed] or [signal rpc_error], and never before its id is returned.

signal connected
## The sidecar shut down, turned us away, or could not be reached. [member close_reason] says which.
signal closing
signal completed(id: int, result: Variant)
signal rpc_error(code: int, message: String, data: Variant)

const Framing := preload("framing.gd")
const Links := preload("links.gd")
const WireJson := preload("wire_json.gd")

const MAX_MESSAGE_BYTES := Framing.MAX_MESSAGE_BYTES
const NOTIFY_CLOSING := "sim/closing"
const INVALID_PARAMS := -32602
const TIMED_OUT := -32603
const SESSION_CLOSED := -32004
const _RETRY_MS := 100

var framing := Framing.new()
## 0 waits for ever.
var request_timeout_ms := 30_000
## How long to keep trying a sidecar that is not listening yet.
var connect_timeout_ms := 10_000
## Empty unless the connection has ended.
var close_reason := ""

var _link: RefCounted
var _address := ""
var _open := false
var _opened_at := 0
var _tried_at := 0
var _next_id := 1
var _calls: Dictionary[int, Call] = {}
var _unsent: Array[Call] = []


class Call:
	signal ended(reply: Dictionary)

	var id: int
	var method: String
	var params: Dictionary
	var json: String
	var fault := ""
	var made_at := Time.get_ticks_msec()


func _init() -> void:
	framing.message_received.connect(_on_message)
	framing.framing_error.connect(_on_framing_error)


## Requests may be made before this, and before the sidecar listens. They wait, and go out in order.
func connect_to_host(host: String, port: int) -> Error:
	return _attach(Links.Tcp.new(host, port), "%s:%d" % [host, port])


## For web exports, which cannot open TCP. The sidecar needs --websocket.
func connect_to_url(url: String) -> Error:
	return _attach(Links.Web.new(url), url)


func disconnect_from_host() -> void:
	_close("The client disconnected.")


## Call once a frame. Signals fire from here.
func poll() -> void:
	if _link:
		_pump()
	for id: int in _calls.keys():
		var waiting: Call = _calls.get(id)
		if waiting == null:
			continue
		if waiting.fault:
			_fail(waiting, INVALID_PARAMS, waiting.fault)
		elif close_reason:
			_fail(waiting, SESSION_CLOSED, close_reason)
		elif request_timeout_ms > 0 and Time.get_ticks_msec() - waiting.made_at > request_timeout_ms:
			_fail(waiting, TIMED_OUT, "%s had no reply within %d ms." % [waiting.method, request_timeout_ms])


## Take bytes as if they had come from the socket.
func push_bytes(chunk: PackedByteArray) -> void:
	framing.push(chunk)


## Returns the request's id.
func request(method: String, params := {}) -> int:
	var made := Call.new()
	made.id = _next_id
	made.method = method
	made.params = params
	_next_id += 1
	_calls[made.id] = made
	var writer := WireJson.new(WireJson.Form.REQUEST)
	made.json = writer.write({"jsonrpc": "2.0", "id": made.id, "method": method, "params": params})
	if writer.error:
		made.fault = "%s was not sent: JSON cannot hold the value at %s." % [method, writer.error.path]
	elif made.json.to_utf8_buffer().size() > MAX_MESSAGE_BYTES:
		made.fault = "%s was not sent: it is longer than %d bytes." % [method, MAX_MESSAGE_BYTES]
	elif _open:
		_link.send(made.json)
	else:
		_unsent.append(made)
	return made.id


## Await this straight after a request. It gives {result} or {error: {code, message, data}}.
func reply_to(id: int) -> Dictionary:
	if id not in _calls:
		return {"error": {"code": INVALID_PARAMS, "message": "Request %d is not waiting for a reply." % id}}
	return await _calls[id].ended


func _attach(link: RefCounted, address: String) -> Error:
	if _link:
		disconnect_from_host()
	framing.reset()
	close_reason = ""
	_link = link
	_address = address
	_opened_at = Time.get_ticks_msec()
	var error: Error = link.open()
	if error in [ERR_INVALID_PARAMETER, ERR_CANT_RESOLVE]:
		_close.call_deferred("%s is not an address that can be reached." % address)
	return error


func _pump() -> void:
	var link := _link
	var state: Links.State = link.poll()
	var now := Time.get_ticks_msec()
	if state == Links.State.OPEN and not _open:
		_open = true
		for waiting in _unsent:
			link.send(waiting.json)
		_unsent.clear()
		connected.emit()
	if _open:
		framing.push(link.receive())
		# A handler may have closed this link, or opened another.
		if state == Links.State.CLOSED and link == _link:
			_close("The connection to the sidecar was lost.")
	elif link != _link:
		return
	elif now - _opened_at > connect_timeout_ms:
		_close("No sidecar answered at %s within %d ms." % [_address, connect_timeout_ms])
	elif state == Links.State.CLOSED and now - _tried_at > _RETRY_MS:
		_tried_at = now
		link.open()


func _close(reason: String) -> void:
	if close_reason:
		return
	close_reason = reason
	if _link:
		_link.close()
	_link = null
	_open = false
	framing.reset()
	for waiting: Call in _calls.values():
		_fail(waiting, SESSION_CLOSED, reason)
	closing.emit()


func _on_message(message: Dictionary) -> void:
	var id: Variant = message.get("id")
	if message.get("method") == NOTIFY_CLOSING:
		_close(message.get("params", {}).get("reason", "The sidecar shut down."))
	elif message.has("method"):
		_on_notification(message.method, message.get("params", {}))
	elif id is float and int(id) in _calls:
		_end(_calls[int(id)], message)
	elif id == null and message.has("error"):
		_report(message.error)


func _on_framing_error(kind: String, detail: String) -> void:
	push_warning("The sidecar sent something unreadable (%s): %s" % [kind, detail])


func _fail(waiting: Call, code: int, message: String) -> void:
	_end(waiting, {"error": {"code": code, "message": message}})


func _end(waiting: Call, reply: Dictionary) -> void:
	if not _calls.erase(waiting.id):
		return
	_unsent.erase(waiting)
	if reply.has("error"):
		_report(reply.error)
	else:
		_on_result(waiting.method, waiting.params, reply.get("result", {}))
		completed.emit(waiting.id, reply.get("result"))
	waiting.ended.emit(reply)


func _report(error: Dictionary) -> void:
	if rpc_error.get_connections().is_empty():
		push_warning("Sidecar error %d: %s" % [error.code, error.message])
	rpc_error.emit(int(error.code), error.message, error.get("data"))


func _on_notification(_method: String, _params: Dictionary) -> void:
	pass


func _on_result(_method: String, _params: Dictionary, _result: Dictionary) -> void:
	pass
