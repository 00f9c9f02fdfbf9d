extends RefCounted
## The two ways to a sidecar. Neither ever blocks, and both hand over what they read as frames.

enum State { CONNECTING, OPEN, CLOSED }

const Framing := preload("framing.gd")


class Tcp:
	var _peer := StreamPeerTCP.new()
	var _unsent := PackedByteArray()
	var _host: String
	var _port: int

	func _init(host: String, port: int) -> void:
		_host = host
		_port = port

	func open() -> Error:
		_peer.disconnect_from_host()
		return _peer.connect_to_host(_host, _port)

	func poll() -> State:
		_peer.poll()
		match _peer.get_status():
			StreamPeerTCP.STATUS_CONNECTING:
				return State.CONNECTING
			StreamPeerTCP.STATUS_CONNECTED:
				_flush()
				return State.OPEN
		return State.CLOSED

	func send(json: String) -> void:
		_peer.set_no_delay(true)
		_unsent.append_array(Framing.frame(json))
		_flush()

	func receive() -> PackedByteArray:
		var waiting := _peer.get_available_bytes() if _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED else 0
		return _peer.get_partial_data(waiting)[1] if waiting > 0 else PackedByteArray()

	func close() -> void:
		_peer.disconnect_from_host()

	func _flush() -> void:
		if _unsent:
			_unsent = _unsent.slice(_peer.put_partial_data(_unsent)[1])


class Web:
	var _peer: WebSocketPeer
	var _url: String

	func _init(url: String) -> void:
		_url = url

	func open() -> Error:
		_peer = WebSocketPeer.new()
		_peer.inbound_buffer_size = Framing.MAX_MESSAGE_BYTES
		_peer.outbound_buffer_size = Framing.MAX_MESSAGE_BYTES
		return _peer.connect_to_url(_url)

	func poll() -> State:
		_peer.poll()
		match _peer.get_ready_state():
			WebSocketPeer.STATE_CONNECTING:
				return State.CONNECTING
			WebSocketPeer.STATE_OPEN:
				return State.OPEN
		return State.CLOSED

	func send(json: String) -> void:
		_peer.send_text(json)

	func receive() -> PackedByteArray:
		var frames := PackedByteArray()
		while _peer.get_available_packet_count() > 0:
			frames.append_array(Framing.frame(_peer.get_packet().get_string_from_utf8()))
		return frames

	func close() -> void:
		_peer.close()
