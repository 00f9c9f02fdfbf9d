extends "scene.gd"


func play() -> void:
	var client := new_client()
	client.request_timeout_ms = 50
	seen.unanswered = await client.reply_to(client.initialize())
	seen.unsendable = await client.reply_to(client.submit_action("aim", {"parameters": {"at": Vector2.ONE}}))

	client.request_timeout_ms = 0
	client.connect_timeout_ms = 150
	client.connect_to_host("127.0.0.1", given.closed_port)
	seen.unreachable = await client.reply_to(client.initialize())

	var launcher := launch(["--seed", "many"])
	seen.bad_flag = await launcher.failed
	launcher.program = "no such; program"
	launcher.start()
	seen.no_program = await launcher.failed
