extends "scene.gd"


func play() -> void:
	for text: String in given.hashes:
		var value: Variant = JSON.parse_string(text)
		for version in [1, 2]:
			var both := Client.try_canonical_json(value, version).merged(Client.try_canonical_state_hash(value, version))
			seen.get_or_add("v%d" % version, []).append(both)
	seen.patched = given.patches.map(func(case: Dictionary) -> Dictionary: return Client.apply_patches(case.before, case.delta))
	seen.framed = given.streams.map(func(stream: String) -> Array: return [1, 5, 1000].map(read.bind(stream)))
	seen.frame = Client.Framing.encode_message(given.message).get_string_from_utf8()


func read(chunk: int, stream: String) -> Array:
	var out := []
	var framing := Client.Framing.new()
	framing.message_received.connect(func(message: Dictionary) -> void: out.append({"message": message}))
	framing.framing_error.connect(func(kind: String, _detail: String) -> void: out.append({"error": kind}))
	var bytes := stream.to_utf8_buffer()
	for at in range(0, bytes.size(), chunk):
		framing.push(bytes.slice(at, at + chunk))
	return out
