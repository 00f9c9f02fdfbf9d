extends "scene.gd"
## Clicks on the example host as a player would. Each step names the zone to click in.

var host: Node2D


func play() -> void:
	root.size = Vector2i(1600, 900)
	host = load("res://ai_rpg_example/host.tscn").instantiate()
	root.add_child(host)
	await until(func() -> bool: return not host.busy)
	seen.steps = []
	for zone: String in given.clicks:
		click(Vector2(1, -1) if zone == host.board.zone_id else Vector2(host.board.sides[zone] * host.board.PITCH))
		await until(func() -> bool: return not host.busy and host.board.hero_at == host.board._goal)
		seen.steps.append(look(zone))
	await until(func() -> bool: return host.hud.actions.get_child_count() > 0)
	seen.sounds = host.sounds.levels().keys()
	seen.story = host.hud.story.get_children().map(func(line: Label) -> String: return line.text)
	seen.bodies = host.find_children("*", "CollisionObject2D", true, false).size()
	for label: String in given.buttons:
		for button: Button in host.hud.actions.get_children():
			if button.text == label:
				button.pressed.emit()
		await until(func() -> bool: return not host.busy)
		seen.get_or_add("ticks_after_buttons", []).append(host.client.last_tick)


func click(cell: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.position = host.board.to_global(host.board.Art.to_screen(cell))
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	root.push_input(event, true)


func look(clicked: String) -> Dictionary:
	var board: Node2D = host.board
	return {
		"tick": host.client.last_tick,
		"plaque": host.hud.zone_name.text,
		"doors": host.hud.doors.get_children().map(func(door: Button) -> String: return door.text),
		"toast": host.hud.toast_text.text,
		"at": [snappedf(board.hero_at.x, 0.01), snappedf(board.hero_at.y, 0.01)],
		"faces_door": clicked in board.sides and board.facing.is_equal_approx(board.hero_at.direction_to(board.sides[clicked] * board.BRIDGE)),
	}
