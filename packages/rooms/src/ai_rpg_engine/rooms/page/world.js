// An RPG world through one hero's eyes.

import { measure, worldActions } from "./actions.js";
import { h } from "./dom.js";
import { mapPanel } from "./map.js";
import { avatar, awaited, logPanel, panel, presence, tag, turnBar } from "./parts.js";
import { counted, listed, titled } from "./words.js";

const TONES = {
  "dialogue.node.entered": "said",
  "dialogue.choice.selected": "reply",
  "story.narrated": "told",
  "boss.phase.transition": "told",
  "world.noise.heard": "faint",
  "world.zone.gate.warned": "harm",
  "encounter.spawned": "harm",
  "companion.recruited": "gain",
  "game.ended": "told",
};

const own = ({ state }, module, table) => state.modules[module]?.[table]?.[state.playerId];
const term = ({ scene }, glossary, id) => scene[glossary][id] ?? { name: titled(id) };
const isDown = (entity) => (entity.resources.hp ?? 1) <= 0;
const described = (name, description, ...tags) => h("li", { key: name }, h("b", name), tags, description && h("small", description));

export function worldScreen(room) {
  const { session } = room;
  const { view } = session;
  if (!view.state) {
    const note = h("p.prose", "Each hero's story is theirs alone. You can take a seat when the next game is set up.");
    return h("main.door", { key: "watching", tabindex: -1 }, turnBar(room), partyPanel(session), note);
  }
  const hero = view.state.entities[view.state.playerId];
  const conversation = own(view, "dialogue-core", "conversations");
  const inFight = view.scene.people.some((figure) => figure.foe);
  return h(
    "main.world",
    { tabindex: -1, class: inFight && "fight" },
    turnBar(room, "hp" in hero.resources && h("span.health", `${hero.resources.hp} ${measure(view, "hp")}`)),
    h("div.column.middle", scenePanel(view, inFight), logPanel("Story", room.story.map(({ key, line }) => storyLine(key, line, hero.id)))),
    h("div.column.right", worldActions(room, { conversation, inFight, fallen: isDown(hero) }), packPanel(view, hero), heroPanel(view, hero)),
    h("div.column.left", partyPanel(session), mapPanel(room), questPanel(view)),
  );
}

function storyLine(key, { type, text, actorId, targetIds }, heroId) {
  const harm = targetIds.includes(heroId) && /damage|defeated/.test(type) && "harm";
  const gain = /^(quest|progression)\./.test(type) && "gain";
  const arrival = type === "world.zone.entered" && actorId === heroId && "arrival";
  return { key, text, tone: TONES[type] ?? (harm || gain || arrival) };
}

function meter(view, name, amount, most) {
  const low = name === "hp" && amount <= most / 3;
  return h("div.meter", { key: name, class: name === "hp" ? (low ? "hp low" : "hp") : null },
    h("span.bar", { "aria-hidden": true, vars: { full: most > 0 ? amount / most : 0 } }), h("span", `${amount}/${most} ${measure(view, name)}`));
}

function condition(view, entity, meters) {
  const { hp, maxHp = hp } = entity.resources;
  if (isDown(entity)) return h("small", "Fallen");
  const statuses = entity.statuses.map(({ statusId, stacks }) => counted(term(view, "statuses", statusId).name, stacks));
  return [hp !== undefined && meter(view, "hp", hp, maxHp), meters, statuses.length > 0 && h("small.statuses", statuses.join(" · "))];
}

/** Resources other than hp, each with its cap if it has one. */
const pools = ({ resources }) =>
  Object.entries(resources)
    .filter(([name]) => name !== "hp" && !/^max[A-Z]/.test(name))
    .map(([name, amount]) => [name, amount, resources[`max${name[0].toUpperCase()}${name.slice(1)}`]]);

const isFriend = ({ state, heroes }, entity) => entity.leaderId === state.playerId || Object.values(heroes).includes(entity.id);

function partyPanel(session) {
  const { view, you } = session;
  const inView = view.state ? [view.state.playerId, ...view.scene.people.map((figure) => figure.id)] : [];
  const member = ({ id, name }) => {
    const entity = inView.includes(view.heroes?.[id]) && view.state.entities[view.heroes[id]];
    const meters = id === you?.id && pools(entity).map(([pool, amount, most]) => most !== undefined && meter(view, pool, amount, most));
    return h("li", { key: id, class: awaited(session).includes(id) && "awaited" },
      avatar(session, id),
      h("div",
        h("p", h("bdi.name", name), presence(session, id), !session.result && view.acted.includes(id) && tag("acted", "good")),
        entity ? condition(view, entity, meters) : you && h("small", "Out of sight")));
  };
  const companions = Object.values(view.state?.entities ?? {}).filter((entity) => entity.leaderId === view.state.playerId);
  return panel("party", "Party", h("ul.party",
    session.players.map(member),
    companions.map((entity) => h("li", { key: entity.id },
      h("span.avatar", { "aria-hidden": true }, "✦"), h("div", h("p", h("span.name", entity.name)), condition(view, entity))))));
}

function scenePanel(view, inFight) {
  const { zone, people, features, floor, exits } = view.scene;
  const others = people.map((figure) => [figure, view.state.entities[figure.id]]).filter(([figure, entity]) => figure.foe || !isFriend(view, entity));
  const things = [
    ["You notice", features.map((feature) => feature.name)],
    ["Within reach", floor.map((pile) => counted(pile.name, pile.count))],
    ["Ways out", exits.map(({ name, label }) => (label ? `${name} (${label})` : name))],
  ];
  return h(
    "section.panel",
    { id: "scene", "aria-labelledby": "scene-title" },
    h("div.heading", h("h2", { id: "scene-title" }, zone.name), inFight ? tag("fight", "bad") : zone.safe && tag("safe", "good")),
    h("p.prose", zone.description),
    others.length > 0 && h("ul.figures", { "aria-label": "Who is here" }, others.map(([{ id, name, foe, description }, entity]) =>
      h("li", { key: id, class: foe ? "foe" : isDown(entity) && "down" },
        h("p", h("b", name), foe && tag("foe", "bad")), condition(view, entity), !isDown(entity) && h("small.looks", description)))),
    things.map(([title, names]) => names.length > 0 && h("p.things", { key: title }, h("b", title), ` ${listed(names)}`)),
  );
}

function packPanel(view, { equipment = {}, inventory = [], resources }) {
  const item = (id, count, ...tags) => described(counted(term(view, "items", id).name, count), term(view, "items", id).description, tags);
  const rows = [
    ...Object.entries(equipment).map(([slot, id]) => item(id, 1, tag(slot, "gold"))),
    ...[...new Set(inventory)].map((id) => item(id, inventory.filter((other) => other === id).length)),
    ...(resources.coin ? [described(`${resources.coin} ${measure(view, "coin")}`)] : []),
  ];
  return panel("pack", "Pack", rows.length ? h("ul.entries", rows) : h("p.faint", "You carry nothing."));
}

function heroPanel(view, hero) {
  const level = own(view, "progression-core", "levels");
  const figures = [
    ...Object.entries(hero.stats),
    ...pools(hero).filter(([name, , most]) => most === undefined && name !== "coin"),
    ...Object.entries(own(view, "progression-core", "currencies") ?? {}),
  ];
  const terms = [...Object.values(view.scene.abilities), ...hero.statuses.map(({ statusId }) => term(view, "statuses", statusId))];
  return panel("hero", level ? `Hero, level ${level.level}` : "Hero",
    h("dl.facts", figures.map(([name, value]) => h("div", h("dt", titled(measure(view, name))), h("dd", value)))),
    terms.length > 0 && h("ul.entries", terms.map(({ name, description }) => described(name, description))));
}

function questPanel({ state }) {
  const quests = Object.values(state.quests ?? {}).sort((a, b) => a.status.localeCompare(b.status));
  const entry = ({ name, status, stageName, stageDescription, objectives, progress = 0, needed }) =>
    status !== "active"
      ? described(name, "", tag(status, status === "completed" ? "good" : "bad"))
      : described(name, [stageDescription, ...objectives].join(" "), h("p", stageName, needed > 0 && ` (${progress} of ${needed})`));
  return panel("quests", "Quests", quests.length ? h("ul.entries", quests.map(entry)) : h("p.faint", "You have no quest yet."));
}
