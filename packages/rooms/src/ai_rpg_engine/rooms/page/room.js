// One room, as this player is sent it.

import { notify } from "./effects.js";
import { recall, remember } from "./memory.js";
import { Socket } from "./socket.js";

const LOG_LINES = 300;
const RESEND_MS = 1000;

export class Room {
  session = null;
  online = false;
  fatal = null;
  /** The log as `{key, line}`, reaching further back than the few lines in each view. */
  story = [];
  #linesSeen = 0;
  #clockSkew = 0;
  #unanswered = null;

  /** `changed(session?)` is called after anything that alters the page. */
  constructor(code, namespace, changed) {
    Object.assign(this, { code, changed });
    const auth = () => ({ room: code, name: recall("name") ?? "", playerId: recall(`seat:${code}`) ?? undefined });
    this.socket = new Socket(namespace, auth, (event, payload) => this.#hear(event, payload));
  }

  get isHost() {
    return this.session.host === this.session.you?.id;
  }

  get busy() {
    return !this.online || this.#unanswered !== null;
  }

  /** By the server's clock, or null without a deadline. */
  get secondsLeft() {
    const at = this.session?.status === "playing" && this.session.view?.deadline;
    return at ? Math.max(0, Math.ceil((at - Date.now() - this.#clockSkew) / 1000)) : null;
  }

  async ask(event, payload = {}) {
    const ack = this.online ? await this.socket.emit(event, payload) : null;
    if (!ack?.ok) notify(ack?.error ?? "The connection dropped. Try again in a moment.", "bad");
  }

  /** One at a time, so that a double tap is one move. */
  move({ name, args }) {
    if (this.busy) return;
    // `randomUUID` is missing on plain HTTP, which is how friends on one network meet.
    this.#unanswered = { name, args, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
    this.#send();
    this.changed();
  }

  async #send() {
    const move = this.#unanswered;
    const ack = await this.socket.emit("move", move);
    if (ack === null || move !== this.#unanswered) return;
    // The room is between servers, and the move may or may not have been saved.
    if (ack.code === "unavailable") {
      return void setTimeout(() => this.online && move === this.#unanswered && this.#send(), RESEND_MS);
    }
    this.#unanswered = null;
    if (!ack.ok) notify(ack.error, "bad");
    this.changed();
  }

  #hear(event, payload) {
    if (event === "hello") return remember(`seat:${this.code}`, payload.playerId);
    if (event === "session") return this.#follow(payload);
    if (event === "offline") this.online = false;
    if (event === "fatal") {
      this.fatal = String(payload);
      this.socket.close();
    }
    this.changed();
  }

  #follow(session) {
    // The move may have arrived before the line dropped. Its id makes the server apply it once.
    if (!this.online && this.#unanswered) this.#send();
    this.#extendStory(session);
    this.session = session;
    this.online = true;
    this.#clockSkew = session.fxSeq - Date.now();
    this.changed(session);
  }

  /** A view holds a sliding window of lines. Those past its overlap with the story are new. */
  #extendStory({ view, status, moves }) {
    if (status === "lobby" || moves < this.session?.moves) this.story = [];
    const log = view?.hud?.log ?? view?.log;
    const lines = (Array.isArray(log) ? log : []).map((line) => ({ line, json: JSON.stringify(line) }));
    const overlaps = (count) => this.story.slice(-count).every(({ json }, at) => json === lines[at].json);
    let known = Math.min(lines.length, this.story.length);
    while (known && !overlaps(known)) known--;
    const added = lines.slice(known).map((entry) => ({ ...entry, key: this.#linesSeen++ }));
    this.story = [...this.story, ...added].slice(-Math.max(LOG_LINES, lines.length));
  }
}
