// The front door, and a room before its game starts.

import { h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { avatar, button, field, form, invitation, isBot, paceField, panel, presence, select, tag } from "./parts.js";

const TIMERS = [0, 30, 60, 120, 300];
const BUILDS = [["", "As written"], ["random", "Random"]];

const nameField = () =>
  field("Your name", h("input", { name: "name", required: true, maxlength: 40, autocomplete: "nickname", value: recall("name") }));

const choices = (declared) => declared.map(({ id, label }) => [id, label ?? id]);

const seatField = ({ seats = [] }, chosen) => seats.length > 0 && field("Seat", select({ name: "seat" }, choices(seats), chosen));

function timerField(usual = 120) {
  const worded = (seconds) => (!seconds ? "No timer" : seconds % 60 ? `${seconds} s` : `${seconds / 60} min`);
  const timers = [...new Set([...TIMERS, usual])].sort((a, b) => a - b);
  return field("Turn timer", select({ name: "seconds" }, timers.map((seconds) => [seconds, worded(seconds)]), usual));
}

function cover({ name, description, minPlayers, maxPlayers }) {
  const count = minPlayers === maxPlayers ? minPlayers : `${minPlayers} to ${maxPlayers}`;
  return h("div.cover", h("p.eyebrow", `${count} player${maxPlayers > 1 ? "s" : ""}`), h("h2", name), h("p.prose", description));
}

export function frontDoor({ meta, kind, turnSeconds }, makeRoom) {
  function make({ name, seat, seconds, builds, variant }) {
    remember("name", name);
    makeRoom({ ...(seconds && { turnSeconds: Number(seconds) || null }), ...(builds && { builds }), ...(variant && { variant }) }, { name, seat });
  }
  const code = h("input", { name: "code", required: true, autocapitalize: "characters", autocomplete: "off", spellcheck: "false" });
  return h(
    "main.door",
    { key: "front", tabindex: -1 },
    cover(meta),
    panel("make", "New game", form("make", make,
      nameField(),
      seatField(meta),
      kind === "world" && h("div.inline",
        timerField(turnSeconds),
        field("Heroes", select({ name: "builds" }, BUILDS)),
      ),
      meta.variants?.length > 0 && field("Variant", select({ name: "variant" }, choices(meta.variants))),
      h("button.primary", "Make a room"),
    )),
    panel("find", "Join friends", form("find", ({ code }) => (location.search = new URLSearchParams({ room: code.trim() })),
      h("div.inline", field("Room code", code), h("button", "Join")),
    )),
  );
}

export function lobby(room) {
  const { session, isHost } = room;
  const { meta, players, you } = session;
  const missing = meta.minPlayers - players.length;
  const full = players.length >= meta.maxPlayers;
  function sit({ name = you.name, seat }) {
    remember("name", name);
    room.ask("join", { name, seat });
  }
  const row = ({ id, name, seat }) =>
    h("li", { key: id },
      avatar(session, id),
      h("bdi.name", name),
      seat && tag(meta.seats.find((declared) => declared.id === seat).label),
      id === session.host && tag("host", "gold"),
      presence(session, id),
      isHost && isBot(id) && button("Remove", () => room.ask("removeBot", { id }), { class: "quiet", "aria-label": `Remove ${name}` }),
      id === you?.id && button("Leave", () => room.ask("leave"), { class: "quiet" }),
    );
  const status = missing > 0 ? `Waiting for ${missing} more.` : isHost ? "Start when everyone is here." : "The host will start the game.";
  return h(
    "main.door",
    { key: "lobby", tabindex: -1 },
    cover(meta),
    !you && panel("sit", "Join this game", full
      ? h("p", "Every seat is taken. You can stay and watch.")
      : form("sit", sit, nameField(), seatField(meta), h("button.primary", "Take a seat"))),
    panel("seats", `Players (${players.length} of ${meta.maxPlayers})`,
      h("ul.seats", { "aria-live": "polite" }, players.map(row)),
      you && meta.seats?.length > 1 && form("move", sit, h("div.inline", seatField(meta, you.seat), h("button", "Change seat"))),
      isHost && paceField(room),
      h("p.faint", { role: "status" }, status),
      isHost && h("div.inline",
        session.canBots && button("Add a bot", () => room.ask("addBot"), { disabled: full }),
        button("Start", () => room.ask("start"), { class: "primary", disabled: missing > 0 }),
      ),
    ),
    panel("invite", "Invite friends", invitation(room), h("p.faint", "Or give them the code ", h("b.code", room.code))),
  );
}
