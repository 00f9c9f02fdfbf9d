extends RefCounted
## Writes JSON for requests and for digests.
##
## JSON.stringify will do for neither: it writes 2 as 2.0, leaves control characters raw and cuts digits.

enum Form { REQUEST, DIGEST_1, DIGEST_2 }

const SCALE := 1_000_000
const MAX_SAFE_INTEGER := 9_007_199_254_740_991
const MAX_DEPTH := 128
const _SHORT_ESCAPES := {8: "\\b", 9: "\\t", 10: "\\n", 12: "\\f", 13: "\\r", 34: '\\"', 92: "\\\\"}

static var _to_escape := RegEx.create_from_string('[\\x00-\\x1f"\\\\]')

## Why the last value could not be written, as {code, path}. Empty if it could.
var error := {}

var _form: Form
# The text of each record in the last state written. Records are looked up by content, so one that a host has changed
# in place is written afresh, and the digest still catches it.
var _known := {}
var _seen := {}


func _init(form: Form) -> void:
	_form = form


## Returns "" and sets [member error] for a value that this form cannot hold.
func write(value: Variant) -> String:
	error = {}
	var text := _value(value, 0, -1 if _form == Form.REQUEST else 2)
	_known = _seen
	_seen = {}
	if error:
		error.path = "$" + error.path
		return ""
	return text


func _value(value: Variant, depth: int, record_depth: int) -> String:
	match typeof(value):
		TYPE_STRING, TYPE_STRING_NAME:
			return _string(value)
		TYPE_FLOAT, TYPE_INT:
			return _number(value)
		TYPE_BOOL:
			return "true" if value else "false"
		TYPE_NIL:
			return "null"
		TYPE_DICTIONARY, TYPE_ARRAY, TYPE_PACKED_STRING_ARRAY:
			if depth > MAX_DEPTH:
				return _refuse("TOO_DEEP")
			if value is Dictionary:
				return _record(value, depth) if depth == record_depth else _object(value, depth, record_depth)
			return _array(Array(value), depth, record_depth)
	return _refuse("UNSUPPORTED_VALUE_TYPE")


func _record(record: Dictionary, depth: int) -> String:
	var entry: Array = _known.get(record, [])
	if entry.is_empty():
		var text := _object(record, depth, -1)
		if error:
			return ""
		entry = [record.duplicate(true), text]
	_seen[entry[0]] = entry
	return entry[1]


func _object(object: Dictionary, depth: int, record_depth: int) -> String:
	var members := PackedStringArray()
	for key in _keys(object):
		# A module's records lie two levels further down: modules, module, table, record.
		var text := _value(object[key], depth + 1, 4 if record_depth == 2 and key == "modules" else record_depth)
		if error:
			error.path = "." + key + error.path
			return ""
		members.append(_string(key) + ":" + text)
	return "{" + ",".join(members) + "}"


func _keys(object: Dictionary) -> Array[String]:
	var keys: Array[String] = []
	for key: Variant in object:
		if not (key is String or key is StringName):
			_refuse("UNSUPPORTED_VALUE_TYPE")
			return []
		# Digests were defined in JavaScript, where this key vanishes.
		if key != "__proto__" or _form == Form.REQUEST:
			keys.append(String(key))
	if _form == Form.REQUEST:
		return keys
	var letters := "".join(keys)
	if letters.length() == letters.to_utf8_buffer().size():
		keys.sort()
	elif _form == Form.DIGEST_1:
		keys.sort_custom(func(a: String, b: String) -> bool: return _code_units(a) < _code_units(b))
	else:
		_refuse("NON_ASCII_KEY")
		return []
	return keys


static func _code_units(text: String) -> Array[int]:
	var bytes := text.to_utf16_buffer()
	var units: Array[int] = []
	for at in range(0, bytes.size(), 2):
		units.append(bytes.decode_u16(at))
	return units


func _array(array: Array, depth: int, record_depth: int) -> String:
	var items := PackedStringArray()
	for item: Variant in array:
		var text := _value(item, depth + 1, record_depth)
		if error:
			error.path = "[%d]" % items.size() + error.path
			return ""
		items.append(text)
	return "[" + ",".join(items) + "]"


static func _string(text: String) -> String:
	var escaped := '"'
	var from := 0
	for found in _to_escape.search_all(text):
		var code := text.unicode_at(found.get_start())
		escaped += text.substr(from, found.get_start() - from) + _SHORT_ESCAPES.get(code, "\\u%04x" % code)
		from = found.get_end()
	return escaped + text.substr(from) + '"'


func _number(number: Variant) -> String:
	if not is_finite(number):
		return "null" if _form == Form.DIGEST_1 else _refuse("NON_FINITE_NUMBER")
	var value := float(number)
	if _form == Form.DIGEST_2:
		var scaled := _half_up(absf(value) * SCALE)
		return str(int(signf(value) * scaled)) if scaled <= MAX_SAFE_INTEGER else _refuse("UNSAFE_SCALED_INTEGER")
	if _form == Form.REQUEST and number is int:
		return str(number)
	if value == floorf(value):
		return _whole(value)
	if _form == Form.REQUEST:
		return String.num_scientific(value)
	var quantized := _half_up(value * SCALE) / SCALE
	return _whole(quantized) if quantized == floorf(quantized) else ("%.6f" % quantized).rstrip("0")


static func _half_up(value: float) -> float:
	var below := floorf(value)
	return below + 1.0 if value - below >= 0.5 else below


## As JavaScript writes it: the shortest digits that round-trip, with an exponent only from 1e21.
static func _whole(value: float) -> String:
	if absf(value) <= MAX_SAFE_INTEGER:
		return str(int(value))
	var shortest := String.num_scientific(absf(value))
	if absf(value) < 1e21 and "e" in shortest:
		shortest = shortest.get_slice("e", 0).replace(".", "").rpad(shortest.get_slice("e", 1).to_int() + 1, "0")
	return ("-" if value < 0 else "") + shortest


func _refuse(code: String) -> String:
	error = {"code": code, "path": ""}
	return ""
