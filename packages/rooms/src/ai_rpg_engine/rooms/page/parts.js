// Pieces that the lobby, worlds and tables share.

import { h } from "./dom.js";
import { notify } from "./effects.js";
import { listed, worded } from "./words.js";

const PACES = [["slow", "Slow"], ["normal", "Normal"], ["fast", "Fast"]];
const HURRY_SECONDS = 10;

export const isBot = (id) => id.startsWith("bot_");

export const panel = (id, title, ...children) =>
  h("section.panel", { id, "aria-labelledby": `${id}-title` }, h("h2", { id: `${id}-title` }, title), children);

export const button = (label, onclick, props = {}) => h("button", { type: "button", key: label, onclick, ...props }, label);

export const field = (label, control) => h("label.field", { key: label }, h("span", label), control);

export const select = (props, choices, chosen) =>
  h("select", props, choices.map(([value, label]) => h("option", { key: value, value, selected: value === chosen }, label)));

export const form = (key, submit, ...children) =>
  h("form", { key, onsubmit: (event) => (event.preventDefault(), submit(Object.fromEntries(new FormData(event.target)))) }, children);

export const tag = (text, tone) => h("span.tag", { key: text, class: tone }, text);

/** A player keeps one colour everywhere. */
export function avatar({ players }, id) {
  const at = players.findIndex((player) => player.id === id);
  const letter = isBot(id) ? "⚙\ufe0e" : [...(players[at]?.name ?? "?")][0].toUpperCase();
  return h("span.avatar", { "aria-hidden": true, vars: { hue: 40 + at * 137 } }, letter);
}

export const presence = (session, id) => [
  id === session.you?.id && tag("you"),
  !isBot(id) && !session.connected.includes(id) && tag("away", "bad"),
];

export function invitation(room) {
  const link = new URL(`?room=${encodeURIComponent(room.code)}`, location.href).href;
  async function copy({ target }) {
    target.parentNode.querySelector("input").select();
    // There is no `navigator.clipboard` on plain HTTP.
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    notify(copied || document.execCommand("copy") ? "Link copied." : "The link is selected. Copy it from there.");
  }
  return h("div.inline", field("Room link", h("input", { readonly: true, value: link })), button("Copy", copy));
}

export function paceField(room) {
  const { players, pace } = room.session;
  const onchange = ({ target }) => room.ask("setPace", { pace: target.value });
  return players.some(({ id }) => isBot(id)) && field("Bot pace", select({ onchange }, PACES, pace));
}

export function awaited({ status, view }) {
  if (status !== "playing") return [];
  return view?.waitingFor ?? view?.hud?.players?.filter((player) => player.active).map((player) => player.id) ?? [];
}

export const isMyTurn = (session) => session.actions.some((action) => !action.free) && session.status === "playing";

const namesOf = ({ players }, ids) => listed(ids.map((id) => players.find((player) => player.id === id)?.name ?? worded(id)));

/** Whose turn it is and how long is left; or how it ended. */
export function turnBar(room, extra) {
  const { session, secondsLeft } = room;
  if (session.result) return ending(room);
  const others = awaited(session).filter((id) => id !== session.you?.id);
  const waiting = others.length ? `Waiting for ${namesOf(session, others)}` : "Waiting";
  const mine = isMyTurn(session);
  const clock = `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, "0")}`;
  return h(
    "div.turn",
    { class: mine && "mine" },
    h("p", { role: "status" }, mine ? "Your turn" : session.you ? waiting : `You are watching. ${waiting}`),
    extra,
    session.view?.type === "world" && h("span.round", `Round ${session.view.round + 1}`),
    secondsLeft !== null && h("span.clock", { role: "timer", class: secondsLeft <= HURRY_SECONDS && "hurry" }, clock),
  );
}

function ending(room) {
  const { session } = room;
  const { outcome, reason, winners = [], scores, ranking } = session.result;
  const won = winners.includes(session.you?.id);
  const others = `${namesOf(session, winners)} ${winners.length > 1 ? "win" : "wins"}`;
  const verdict = !winners.length ? "Nobody wins" : won && winners.length === 1 ? "You win" : others;
  const places = ranking ?? Object.entries(scores ?? {}).map(([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
  return h(
    "section.ending",
    { id: "ending", tabindex: -1, class: won && "won", "aria-labelledby": "verdict" },
    h("h2", { id: "verdict" }, outcome ? ({ victory: "Victory", defeat: "Defeat" }[outcome] ?? "The end") : verdict),
    h("p.prose", worded(reason)),
    places.length > 0 && h("ol", places.map(({ id, score }) => h("li", namesOf(session, [id]), score != null && `: ${worded(score)}`))),
    room.isHost ? button("Play again", () => room.ask("restart"), { class: "primary" }) : h("p.faint", "The host can start another game."),
  );
}

/** Lines are `{key, text, tone}`. Keys let a screen reader announce only the new ones. */
export const logPanel = (title, lines) =>
  panel("story", title, h("div.log", { id: "log", role: "log", tabindex: 0, "aria-labelledby": "story-title" },
    lines.map(({ key, text, tone }) => h("p", { key, class: tone }, text))));
