// The zones that the hero knows: in rows by their distance from one of them, or as a tree if a row would not fit.

import { h } from "./dom.js";
import { panel } from "./parts.js";
import { listed } from "./words.js";

const WHOLE_MAP = 20;
const NEARBY = 2;
const WIDEST_ROW = 3;

function spread(zones, root, depth) {
  const rings = [[root]];
  const parents = new Map([[root, null]]);
  while (rings.length <= depth) {
    const ring = rings.at(-1).flatMap((from) => zones[from].neighbors.filter((id) => zones[id] && !parents.has(id) && parents.set(id, from)));
    if (!ring.length) break;
    rings.push(ring);
  }
  return { rings, parents };
}

export function mapPanel(room) {
  const { view: { state: { zones }, scene }, actions } = room.session;
  const here = scene.zone.id;
  // A small map keeps its shape as the hero walks. A large one is drawn around them.
  const whole = Object.keys(zones).length <= WHOLE_MAP && spread(zones, scene.startZoneId ?? here, WHOLE_MAP);
  const { rings, parents } = whole && whole.parents.has(here) ? whole : spread(zones, here, NEARBY);

  function place(id, vars, ...more) {
    const { name, unexplored, neighbors } = zones[id];
    const go = actions.find((action) => action.name === "move" && action.args.targetIds?.[0] === id);
    const ways = listed(neighbors.map((other) => zones[other]?.name ?? "somewhere")) || "nowhere";
    return h("li", { key: id, vars, class: id === here ? "here" : unexplored && "unexplored", "aria-current": id === here ? "location" : null },
      go ? h("button.place", { onclick: () => room.move(go) }, name) : h("span.place", name),
      h("span.unseen", unexplored ? " is unexplored." : ` leads to ${ways}.`), more);
  }

  function branch(id) {
    const children = [...parents.keys()].filter((other) => parents.get(other) === id);
    // A tree has no line for a way round, so it is named.
    const others = zones[id].neighbors.filter((other) => zones[other] && other !== parents.get(id) && !children.includes(other));
    return place(id, null,
      others.length > 0 && h("small", { "aria-hidden": true }, `to ${listed(others.map((other) => zones[other].name))}`),
      children.length > 0 && h("ul", children.map(branch)));
  }

  return panel("map", "Map", rings.some((ring) => ring.length > WIDEST_ROW) ? h("ul.tree", branch(rings[0][0])) : chart(zones, rings, place));
}

function chart(zones, rings, place) {
  const middle = (at, count) => `${(100 * (at + 0.5)) / count}%`;
  const spots = new Map(rings.flatMap((ring, row) =>
    ring.map((id, at) => [id, { x: middle(at, ring.length), y: middle(row, rings.length), share: ring.length }])));
  const paths = [...spots].flatMap(([id, from]) => zones[id].neighbors.filter((other) => spots.has(other)).map((other) =>
    h("line", { x1: from.x, y1: from.y, x2: spots.get(other).x, y2: spots.get(other).y, class: zones[other].unexplored && "unexplored" })));
  return h("div.chart", { vars: { rows: rings.length } },
    h("svg", { "aria-hidden": true }, paths), h("ul", [...spots].map(([id, vars]) => place(id, vars))));
}
