extends "scene.gd"


func play() -> void:
	var host: Node = load("res://first.gd").new()
	root.add_child(host)
	await until(func() -> bool: return host.client.last_tick == 2)
	seen.zone = host.client.mirrored_state.locationId
