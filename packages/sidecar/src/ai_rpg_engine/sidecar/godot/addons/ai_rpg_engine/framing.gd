class_name SidecarFraming
extends RefCounted
## Turns bytes into messages and back. A frame is "Content-Length: N", a blank line, and N bytes of JSON.

signal message_received(msg: Dictionary)
## [param kind] is malformed-header, bad-length, oversize or parse-error. Reading goes on with the next frame.
signal framing_error(kind: String, detail: String)

const WireJson := preload("wire_json.gd")

const MAX_MESSAGE_BYTES := 16_777_216
const _BLANK_LINE := 0x0A0D0A0D

static var _length_header := RegEx.create_from_string("(?i)content-length:\\s*(\\d+)")

var _buffer := PackedByteArray()
# Offsets into the buffer, so that neither a long frame nor many short ones are copied again and again.
var _start := 0
var _searched := 0
var _body_length := -1


## Empty if the message holds something that JSON cannot.
static func encode_message(message: Dictionary) -> PackedByteArray:
	var text := WireJson.new(WireJson.Form.REQUEST).write(message)
	return frame(text) if text else PackedByteArray()


static func frame(json: String) -> PackedByteArray:
	var body := json.to_utf8_buffer()
	return ("Content-Length: %d\r\n\r\n" % body.size()).to_ascii_buffer() + body


func push(chunk: PackedByteArray) -> void:
	_buffer.append_array(chunk)
	while _read_header() if _body_length < 0 else _read_body():
		pass
	if _start > 0:
		_buffer = _buffer.slice(_start)
		_searched = maxi(0, _searched - _start)
		_start = 0


func push_text(chunk: String) -> void:
	push(chunk.to_utf8_buffer())


## Forget a half-read frame, before the bytes of a new connection.
func reset() -> void:
	_take(_buffer.size() - _start)
	_body_length = -1


func _read_header() -> bool:
	var end := _buffer.find(13, maxi(_start, _searched))
	while end >= 0 and end + 4 <= _buffer.size() and _buffer.decode_u32(end) != _BLANK_LINE:
		end = _buffer.find(13, end + 1)
	if end < 0 or end + 4 > _buffer.size():
		_searched = _buffer.size() - 3
		if _buffer.size() - _start > MAX_MESSAGE_BYTES:
			reset()
			framing_error.emit("oversize", "No header ended within %d bytes." % MAX_MESSAGE_BYTES)
		return false
	var found := _length_header.search(_take(end + 4 - _start).get_string_from_ascii())
	if found == null:
		framing_error.emit("malformed-header", "A header has no Content-Length.")
	elif found.get_string(1).to_float() > MAX_MESSAGE_BYTES:
		framing_error.emit("bad-length", "A frame may hold at most %d bytes." % MAX_MESSAGE_BYTES)
	else:
		_body_length = found.get_string(1).to_int()
	return true


func _read_body() -> bool:
	if _buffer.size() - _start < _body_length:
		return false
	var body := _take(_body_length)
	_body_length = -1
	var json := JSON.new()
	if json.parse(body.get_string_from_utf8()) != OK:
		framing_error.emit("parse-error", json.get_error_message())
	elif json.data is not Dictionary:
		framing_error.emit("parse-error", "A frame must hold one JSON object.")
	else:
		message_received.emit(json.data)
	return true


func _take(count: int) -> PackedByteArray:
	_start += count
	return _buffer.slice(_start - count, _start)
