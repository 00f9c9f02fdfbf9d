// A one-file game: zones and pieces for a `tabletop` view, and an outline of any other.

import { labelOf, tableActions } from "./actions.js";
import { h } from "./dom.js";
import { avatar, awaited, logPanel, panel, presence, tag, turnBar } from "./parts.js";
import { titled, worded } from "./words.js";

const MOST_CELLS = 2500;
// Which of a die's nine spots each face fills.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function tableScreen(room) {
  const { session } = room;
  const { type, scene, hud, deadline, ...rest } = session.view;
  const { log, players = [], ...facts } = hud ?? {};
  const onBoard = new Set();
  return h(
    "main.table",
    { tabindex: -1 },
    turnBar(room),
    h("div.column.middle", h("section.felt", { "aria-label": "Table" },
      type === "tabletop" ? [factList(facts), zonesOf(room, scene, onBoard)] : outline({ ...rest, scene, ...facts }))),
    h("div.column.right",
      tableActions(room, onBoard),
      panel("party", "Players", h("ul.party", session.players.map((player) => seat(session, player, players)))),
      log && logPanel("Log", room.story.map(({ key, line }) => ({ key, text: worded(line?.text ?? line) })))),
  );
}

function seat(session, { id, name }, scored) {
  const score = scored.find((player) => player.id === id)?.score;
  const active = awaited(session).includes(id);
  return h("li", { key: id, class: active && "awaited" },
    avatar(session, id), h("p", h("bdi.name", name), presence(session, id), active && tag("to play", "gold")),
    score != null && h("b.score", h("span.unseen", "score "), worded(score)));
}

function factList(facts) {
  const shown = Object.entries(facts).filter(([, value]) => worded(value));
  return shown.length > 0 && h("dl.facts", shown.map(([key, value]) => h("div", { key }, h("dt", titled(key)), h("dd", worded(value)))));
}

function outline(value) {
  if (Array.isArray(value)) return h("ol.outline", value.map((member) => h("li", outline(member))));
  if (value === null || typeof value !== "object") return worded(value);
  return h("dl.outline", Object.entries(value).map(([key, member]) => member != null && [h("dt", titled(key)), h("dd", outline(member))]));
}

function zonesOf(room, { zones = [], objects = [] }, onBoard) {
  const loose = objects.filter((thing) => !zones.some((zone) => zone.id === thing.zone));
  const boards = zones.filter((zone) => zone.layout === "grid" && zone.cols > 0);
  const isMine = (zone) => zone.seat && zone.seat === room.session.you?.id;
  // What is shared, then the player's own, then the rest: on a phone the first two should fit one screen.
  const rank = (zone) => (!zone.seat ? 0 : isMine(zone) ? 1 : 2);
  return [
    [...zones].sort((a, b) => rank(a) - rank(b)).map((zone) => {
      const things = objects.filter((thing) => thing.zone === zone.id);
      const actions = room.session.actions.filter(({ args }) => (args.zone ?? (boards.length === 1 && zone.id)) === zone.id);
      const board = boards.includes(zone) && grid(room, zone, things, actions, onBoard);
      const mine = isMine(zone);
      return h("div.zone", { key: zone.id, class: board ? "wide" : mine && "mine" },
        h("h2", worded(zone.label ?? zone.id)), board || row(room, things, mine));
    }),
    loose.length > 0 && h("div.zone", row(room, loose)),
  ];
}

/** A card of the player's own is a button, if one action has its face or id as `card`. */
function row(room, things, mine) {
  function entry(thing) {
    const offered = room.session.actions.filter(({ args }) => mine && args.card != null && [thing.id, thing.face].includes(args.card));
    const shown = offered.length === 1
      ? h("button.playable", { "aria-label": labelOf(offered[0]), onclick: () => room.move(offered[0]) }, piece(thing))
      : piece(thing);
    return h("li", { key: thing.id }, shown, h("small", { "aria-hidden": true }, captionOf(thing)));
  }
  return things.length ? h("ul.pieces", things.map(entry)) : h("p.faint", "Empty");
}

function faceOf({ faceUp, face, label, kind }) {
  return faceUp === false ? "" : worded(face?.label ?? face?.title ?? face?.text ?? face ?? label ?? kind);
}

function captionOf(thing) {
  const label = worded(thing.label);
  return [label !== faceOf(thing) && label, thing.count != null && `×${worded(thing.count)}`].filter(Boolean).join(" ");
}

function nameOf(thing) {
  const what = thing.faceUp === false ? `face-down ${thing.kind}` : thing.kind === "token" ? "" : thing.kind;
  return [what, faceOf(thing), captionOf(thing)].filter(Boolean).join(" ");
}

function piece(thing) {
  const face = faceOf(thing);
  const kind = ["card", "deck", "die", "token"].includes(thing.kind) ? thing.kind : "card";
  const pips = kind === "die" && Object.hasOwn(PIPS, face) && PIPS[face];
  const hue = [...face].reduce((sum, letter) => sum + letter.codePointAt(0) * 97, 144) % 360;
  return h("span.piece", { key: face, role: "img", "aria-label": nameOf(thing), class: `${kind}${thing.faceUp === false ? " down" : ""}`, vars: { hue } },
    pips ? pips.map((spot) => h("i", { vars: { x: (spot % 3) + 1, y: Math.floor(spot / 3) + 1 } })) : face);
}

/** A `cell` is `[column, row]`, or a number that counts along the rows. A cell that one action names is its button. */
function grid(room, { cols, rows, label }, things, actions, onBoard) {
  const indexOf = (cell) => (Array.isArray(cell) ? cell[1] * cols + cell[0] : cell);
  const places = things.map((thing, at) => indexOf(thing.cell) ?? at);
  const height = Math.max(rows ?? 1, ...places.map((place) => Math.floor(place / cols) + 1));
  if (!(cols * height <= MOST_CELLS)) return null;

  function cell(x, y) {
    const here = things.filter((_, at) => places[at] === y * cols + x);
    const offered = actions.filter(({ args }) => indexOf(args.cell) === y * cols + x);
    const action = offered.length === 1 && offered[0];
    if (action) onBoard.add(action);
    const name = [action && labelOf(action), `row ${y + 1}, column ${x + 1}`, here.map(nameOf).join(", ") || "empty"];
    return h("button.cell", {
      "aria-label": name.filter(Boolean).join(", "),
      "aria-disabled": !action,
      // The board is one stop for Tab, and arrows move within it.
      tabindex: x + y ? -1 : 0,
      onclick: () => action && room.move(action),
      onkeydown: (event) => step(event, x, y),
    }, here.map(piece));
  }

  function step(event, x, y) {
    const [right, down] = ARROWS[event.key] ?? [];
    if (right === undefined || event.altKey) return;
    event.preventDefault();
    if (x + right >= 0 && x + right < cols) event.currentTarget.parentNode.children[(y + down) * cols + x + right]?.focus();
  }

  return h("div.scroller", h("div.board", { role: "group", "aria-label": `${worded(label)}. Arrow keys move between cells.`, vars: { cols } },
    Array.from({ length: cols * height }, (_, at) => cell(at % cols, Math.floor(at / cols)))));
}
