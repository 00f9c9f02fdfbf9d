extends "scene.gd"
## Under each digest a writer walks a route while an observer watches, loads the start, and has its mirror corrupted.


func play() -> void:
	var launcher := launch()
	await launcher.listening
	seen.pid = launcher.pid
	for digest in [1, 2]:
		seen["v%d" % digest] = await journey(launcher.port, digest)


func journey(port: int, digest: int) -> Dictionary:
	var writer := new_client()
	var observer := new_client()
	observer.writes = false
	var saw := {"felt": [[], []]}
	for client: Client in [writer, observer]:
		client.felt.connect(saw.felt[0 if client == writer else 1].append)
		client.connect_to_host("127.0.0.1", port)
		client.initialize({"digest": digest, "presentation": given.get("fog", false)})
		await client.reply_to(client.snapshot())
	saw.digest = writer.server_digest_spec_version
	saw.start = writer.mirrored_state.duplicate(true)
	var saved := await writer.reply_to(writer.save())
	saw.route = []
	for zone: String in given.route:
		writer.submit_action("move", {"targetIds": [zone]})
		await writer.reply_to(writer.advance())
		saw.route.append(writer.mirrored_state.locationId)
	saw.tick = writer.last_tick
	await writer.reply_to(writer.load_save(saved.result.serialized))
	saw.loaded = writer.mirrored_state.duplicate(true)
	await writer.reply_to(writer.advance())
	await until(func() -> bool: return observer.last_hash == writer.last_hash)
	saw.felt = saw.felt.duplicate(true)
	saw.stale_in_play = seen.stale.duplicate()

	writer.mirrored_state.zones[writer.mirrored_state.locationId].name = "Nowhere"
	await writer.reply_to(writer.advance())
	await until(func() -> bool: return writer.has_baseline)
	await writer.reply_to(writer.advance())
	await until(func() -> bool: return observer.last_tick == writer.last_tick)
	saw.stale = seen.stale.duplicate()
	saw.recovered = writer.has_baseline and writer.mirrored_state == observer.mirrored_state
	seen.stale.clear()
	await writer.reply_to(writer.load_save(saved.result.serialized))
	writer.disconnect_from_host()
	observer.disconnect_from_host()
	return saw
