extends "scene.gd"
## Feeds a client what a server might send, with no socket.


func play() -> void:
	var client := new_client()
	client.tick.connect(func(tick: Dictionary) -> void: seen.get_or_add("ticks", []).append(tick.tick))
	client.initialize()
	client.snapshot()
	for message: Dictionary in given.messages:
		client.push_bytes(Client.Framing.encode_message(message))
	seen.mirror = client.mirrored_state
	seen.has_baseline = client.has_baseline
