extends "scene.gd"
## Dies as a game does under the editor's Stop button.


func play() -> void:
	var launcher := launch()
	await launcher.listening
	seen.port = launcher.port
	report()
	OS.kill(OS.get_process_id())
