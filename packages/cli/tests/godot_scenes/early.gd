extends "scene.gd"
## Submits on the first frame, to a port that nothing listens on yet.


func play() -> void:
	var client := new_client()
	client.connect_timeout_ms = 30_000
	if given.has("url"):
		client.connect_to_url(given.url)
	else:
		client.connect_to_host("127.0.0.1", given.port)
	client.token = given.token
	client.initialize()
	client.snapshot()
	var id := client.submit_action("move", {"targetIds": ["chapel-nave"]})
	await process_frame
	print("submitted")
	seen.move = await client.reply_to(id)
	seen.odd_name = await client.reply_to(client.submit_action(given.verb))
	seen.rounds = await client.reply_to(client.request("advance", {"rounds": 2.0}))
	seen.moves = await client.reply_to(client.replay({"type": "world.zone.entered", "fromTick": 0, "actorId": client.server.playerId}))
	seen.preview = await client.reply_to(client.preview("move", {"targetIds": ["chapel-entrance"]}))
	client.shutdown()
	await client.closing
	seen.late = await client.reply_to(client.advance())
