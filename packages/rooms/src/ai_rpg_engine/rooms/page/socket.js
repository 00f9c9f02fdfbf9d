// socket.io v4 over a WebSocket. A frame is an engine.io type digit; a message (4) goes on with a socket.io type
// digit, the namespace, an ack number and JSON.

const PACKET = /^4(\d)(?:\/[^,]*,?)?(\d*)(.*)$/s;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const HANDSHAKE_MS = 10_000;

export class Socket {
  #acks = new Map();
  #nextAck = 0;
  #failures = 0;
  #closed = false;
  #wire;
  #timer;

  /** `auth()` is asked at each handshake. `hear(event, payload)` also gets `offline`, and a refusal as `fatal`. */
  constructor(namespace, auth, hear) {
    Object.assign(this, { auth, hear, prefix: namespace === "/" ? "" : `${namespace},` });
    this.#open();
  }

  /** Resolves with the ack, or with null if the line drops first. */
  emit(event, payload) {
    if (this.#wire?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    const number = this.#nextAck++;
    this.#wire.send(`42${this.prefix}${number}${JSON.stringify([event, payload])}`);
    return new Promise((resolve) => this.#acks.set(number, resolve));
  }

  close() {
    this.#closed = true;
    this.#drop();
  }

  #open() {
    const url = new URL("socket.io/?EIO=4&transport=websocket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#wire = new WebSocket(url);
    this.#wire.onmessage = ({ data }) => this.#read(data);
    this.#wire.onclose = () => this.#drop();
    this.#expectWithin(HANDSHAKE_MS);
  }

  // A phone that changes network is never told that its socket died. Only the missing pings show it.
  #expectWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), ms);
  }

  #read(frame) {
    if (frame[0] === "0") {
      const { pingInterval, pingTimeout } = JSON.parse(frame.slice(1));
      this.patience = pingInterval + pingTimeout;
      this.#wire.send(`40${this.prefix}${JSON.stringify(this.auth())}`);
    }
    this.#expectWithin(this.patience);
    if (frame[0] === "2") this.#wire.send("3");
    const [, type, number, json] = PACKET.exec(frame) ?? [];
    const data = json && JSON.parse(json);
    if (type === "1") this.#drop();
    else if (type === "2") {
      if (data[0] === "session") this.#failures = 0;
      this.hear(...data);
    } else if (type === "3") {
      this.#acks.get(Number(number))?.(data[0]);
      this.#acks.delete(Number(number));
    } else if (type === "4") this.hear("fatal", data.message ?? data);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#wire) {
      this.#wire.onmessage = this.#wire.onclose = null;
      this.#wire.close();
      this.#wire = null;
    }
    for (const resolve of this.#acks.values()) resolve(null);
    this.#acks.clear();
    if (this.#closed) return;
    // Jitter, so that a restarted server does not meet every page at once.
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#open(), pause);
    this.hear("offline");
  }
}
