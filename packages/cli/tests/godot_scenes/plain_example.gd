extends "scene.gd"
## Shows the example host the recorded replies of a server that grants nothing.


func play() -> void:
	var host: Node2D = load("res://ai_rpg_example/host.tscn").instantiate()
	root.add_child(host)
	for message: Dictionary in given.messages:
		host.client.push_bytes(Client.Framing.encode_message(message))
	await process_frame
	await process_frame
	var foes: Array = host.board._place.people.filter(func(person: Dictionary) -> bool: return person.foe)
	seen = {"plaque": host.hud.zone_name.text, "doors": host.board.sides.keys(), "busy": host.busy}
	seen.foes = foes.map(func(person: Dictionary) -> String: return person.id)
