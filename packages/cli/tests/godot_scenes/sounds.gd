extends "scene.gd"
## Each step is a payload to play, or milliseconds to pass before the levels are read.


func play() -> void:
	var player := preload("res://addons/ai_rpg_engine/felt_player.gd").new()
	root.add_child(player)
	player.set_process(false)
	seen = {"levels": [], "lines": [], "effects": []}
	player.line_due.connect(seen.lines.append)
	player.ui_effect.connect(seen.effects.append)
	for step: Variant in given.steps:
		if step is Dictionary:
			player.play(step)
		else:
			player.pass_time(step)
			seen.levels.append(player.levels())
	await until(func() -> bool: return AudioServer.get_bus_peak_volume_left_db(0, 0) > -60)
	player.silence(100)
	player.pass_time(100)
	seen.silenced = player.levels()
