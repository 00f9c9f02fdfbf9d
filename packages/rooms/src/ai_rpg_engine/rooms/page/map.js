// The zones that the hero knows, in rows by their distance from one of them.

import { h } from "./dom.js";
import { panel } from "./parts.js";
import { listed } from "./words.js";

const WHOLE_MAP = 14;
const NEARBY = 2;

function ringsAround(zones, root, depth) {
  const rings = [[root]];
  const seen = new Set([root]);
  while (rings.length <= depth) {
    const ring = rings.at(-1).flatMap((id) => zones[id].neighbors).filter((id) => zones[id] && !seen.has(id) && seen.add(id));
    if (!ring.length) break;
    rings.push(ring);
  }
  return rings;
}

export function mapPanel(room) {
  const { view: { state: { zones }, scene }, actions } = room.session;
  const here = scene.zone.id;
  // A small map keeps its shape as the hero walks. A large one is drawn around them.
  const small = Object.keys(zones).length <= WHOLE_MAP;
  let rings = ringsAround(zones, (small && scene.startZoneId) || here, small ? WHOLE_MAP : NEARBY);
  if (!rings.flat().includes(here)) rings = ringsAround(zones, here, NEARBY);
  const spots = new Map(rings.flatMap((ring, row) =>
    ring.map((id, at) => [id, { x: `${(100 * (at + 0.5)) / ring.length}%`, y: `${(100 * (row + 0.5)) / rings.length}%`, share: ring.length }])));
  const paths = [...spots].flatMap(([id, from]) => zones[id].neighbors.filter((other) => spots.has(other)).map((other) =>
    h("line", { x1: from.x, y1: from.y, x2: spots.get(other).x, y2: spots.get(other).y, class: zones[other].unexplored && "unexplored" })));

  function place([id, vars]) {
    const { name, unexplored, neighbors } = zones[id];
    const go = actions.find((action) => action.name === "move" && action.args.targetIds?.[0] === id);
    const ways = listed(neighbors.map((other) => zones[other]?.name ?? "somewhere")) || "nowhere";
    return h("li", { key: id, vars, class: id === here ? "here" : unexplored && "unexplored", "aria-current": id === here ? "location" : null },
      go ? h("button.place", { onclick: () => room.move(go) }, name) : h("span.place", name),
      h("span.unseen", unexplored ? " is unexplored." : ` leads to ${ways}.`));
  }
  const vars = { rows: rings.length, widest: Math.max(...rings.map((ring) => ring.length)) };
  return panel("map", "Map", h("div.scroller", h("div.chart", { vars }, h("svg", { "aria-hidden": true }, paths), h("ul", [...spots].map(place)))));
}
