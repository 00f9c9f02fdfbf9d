"""Hosts for tests, in memory and over TCP. Each keeps a mirror, and checks every hash that it is sent against it."""

import json
import socket
from collections import deque
from functools import cache
from queue import SimpleQueue
from threading import Thread

from ai_rpg_engine.core import Engine, load_world
from ai_rpg_engine.core.values.digest import canonical_text, hash_text, short_hash
from ai_rpg_engine.core.values.patches import apply_patches
from ai_rpg_engine.sidecar import FrameReader, Sidecar, frame, serve_tcp

STROLL = ("chapel-alcove", "chapel-entrance")
world = cache(load_world)


def chapel(*modules, seed=71, **options):
    return Sidecar(Engine(world("chapel-threshold"), seed, modules=modules), **options)


def request(number, method, **params):
    message = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
    return json.dumps(message, ensure_ascii=False).encode()


def kinds(result):
    return [event["type"] for event in result["events"]]


class Host:
    def __init__(self):
        self.messages, self.ticks = [], []
        self.mirror, self.hello, self.number, self.pushed = None, {}, 0, True

    def take(self, body):
        message = json.loads(body)
        self.messages.append(message)
        if message.get("method") == "sim/tick":
            self.ticks.append(message["params"])
            self.absorb(json.loads(body)["params"])
        return message

    def absorb(self, update):
        self.mirror = apply_patches(self.mirror, update["delta"])
        if "hash" in update:
            assert update["hash"] == short_hash(hash_text(self.mirror, 2))
        if "canonicalHash" in update:
            version = self.hello.get("digest_spec_version", 1)
            assert update["canonicalHash"] == short_hash(canonical_text(self.mirror, version))

    def ask(self, method, **params):
        self.number += 1
        self.write(request(self.number, method, **params))
        return self.number

    def call(self, method, **params):
        answer = self.answer(self.ask(method, **params))
        assert "result" in answer, answer
        result = answer["result"]
        if method == "snapshot":
            self.mirror = {}
        if method == "snapshot" or ("delta" in result and self.mirror is not None and not self.pushed):
            self.absorb(json.loads(json.dumps(result)))
        return result

    def error(self, method, **params):
        return self.answer(self.ask(method, **params))["error"]

    def initialize(self, **capabilities):
        self.pushed = capabilities.get("notifications", True)
        self.hello = self.call("initialize", capabilities={"canonicalHashes": True, **capabilities})
        return self

    def attach(self, **capabilities):
        self.initialize(**capabilities).call("snapshot")
        return self

    def move(self, zone_id):
        return self.call("submitAction", verb="move", targetIds=[zone_id])


class Peer(Host):
    """Joined to a sidecar in memory, as its transport."""

    def __init__(self, sidecar):
        super().__init__()
        self.writes, self.closed, self.broken, self.stale = [], False, False, []
        self.connection = sidecar.connect(self)

    def send(self, bodies):
        if self.broken:
            raise BrokenPipeError
        self.writes.append(bodies)
        for body in bodies:
            try:
                self.take(body)
            except Exception as error:
                self.stale.append(error)

    def close(self):
        self.closed = True

    def write(self, body):
        self.connection.receive(body)
        assert not any(connection._transport.stale for connection in self.connection.sidecar.connections)

    def answer(self, number):
        return next((message for message in reversed(self.messages) if message.get("id") == number), None)


class Loop:
    """Stands where an event loop would, so that a test decides when a long advance goes on."""

    def __init__(self, sidecar):
        self.calls = deque()
        sidecar.later = self.calls.append

    def step(self):
        self.calls.popleft()()

    def finish(self):
        while self.calls:
            self.step()


class Remote(Host):
    def __init__(self, port):
        super().__init__()
        self.socket, self.reader = socket.create_connection(("127.0.0.1", port), 20), FrameReader()

    def write(self, body):
        self.socket.sendall(frame(body))

    def read(self):
        """The next message, or None once the server has hung up."""
        while (body := self.reader.read()) is None:
            if not (data := self.socket.recv(2**20)):
                return None
            self.reader.feed(data)
        return self.take(body)

    def answer(self, number):
        while (message := self.read()).get("id") != number:
            pass
        return message

    def last_words(self):
        return list(iter(self.read, None))


class Server:
    def __init__(self, *modules, **options):
        self.log, self.hosts = SimpleQueue(), []
        self.sidecar = chapel(*modules, log=self.log.put)
        self.thread = Thread(target=serve_tcp, args=[self.sidecar], kwargs=options, daemon=True)
        self.thread.start()
        if "websocket_port" in options:
            self.url = self.logs("websocket ws://").split()[-1]
        self.port = int(self.logs("listening 127.0.0.1:").rpartition(":")[2])

    def logs(self, words):
        while words not in (line := self.log.get(timeout=20)):
            pass
        return line

    def connect(self):
        self.hosts.append(Remote(self.port))
        return self.hosts[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if not self.sidecar.closed:
            self.connect().initialize().call("shutdown")
        for host in self.hosts:
            host.socket.close()
        self.thread.join(20)
        assert not self.thread.is_alive()
