// The action list: what matters now as buttons, and the rest in folds.

import { h } from "./dom.js";
import { field, form, select } from "./parts.js";
import { titled, worded } from "./words.js";

const FOLDS = {
  "use-ability": "Abilities",
  inspect: "Look at",
  use: "Items",
  give: "Items",
  drop: "Items",
  unequip: "Items",
  buy: "Trade",
  sell: "Trade",
  unlock: "Learn",
};
const FOLD_ORDER = [...new Set(Object.values(FOLDS)), "More"];
const NOT_IN_PEACE = ["attack", "guard", "brace", "reposition", "disengage", "hide"];
const NOT_IN_A_FIGHT = ["speak", "recruit", "search", "rest", "wait", "take", "loot", "equip", "hide"];
const ORDER = ["attack", "guard", "brace", "reposition", "disengage", "loot", "take", "equip", "speak", "move"];
const MOST_OF_ONE_VERB = 5;
const MOST_CHIPS = 12;

/** What a world calls a stat or a resource. */
export const measure = (view, id) => (Object.hasOwn(view.scene?.measures ?? {}, id) ? view.scene.measures[id] : id);

export const labelOf = ({ label, name, args }) => label || `${titled(name)} ${worded(args)}`.trim();

function actionButton(room, action, digit) {
  const { odds, costs = {}, rash } = action.hints ?? {};
  const notes = [odds != null && `${worded(odds)}%`, ...Object.entries(costs).map(([name, amount]) => `${amount} ${measure(room.session.view, name)}`), rash && "rash"];
  const key = JSON.stringify([action.name, action.args]);
  return h(
    "button.action",
    { key, "data-move": key, class: rash && "rash", "aria-keyshortcuts": digit, onclick: () => room.move(action) },
    digit && h("kbd", { "aria-hidden": true }, digit),
    h("span.label", labelOf(action)),
    notes.some(Boolean) && h("span.notes", notes.filter(Boolean).join(" · ")),
  );
}

const numbered = (room, actions) => h("div.choices", actions.map((action, at) => actionButton(room, action, at < 9 ? at + 1 : null)));

const fold = (title, count, ...children) =>
  h("details.fold", { key: title }, h("summary", title, " ", h("span.count", count)), h("div.choices", children));

function grouped(actions, titleOf) {
  const groups = new Map();
  for (const action of actions) groups.set(titleOf(action), [...(groups.get(titleOf(action)) ?? []), action]);
  return groups;
}

const actionPanel = (room, ...children) =>
  h("section.panel", { id: "actions", tabindex: -1, "aria-labelledby": "actions-title", class: room.busy && "busy" },
    h("h2", { id: "actions-title" }, "Actions"), children);

export function worldActions(room, { conversation, inFight, fallen }) {
  const { actions, view, result } = room.session;
  if (result) return null;
  const verbs = grouped(actions, (action) => action.name);
  const groups = grouped(actions, ({ name, hints }) => {
    if (name === "choose") return "";
    if (Object.hasOwn(FOLDS, name)) return FOLDS[name] === "Abilities" && inFight && !hints?.rash && !conversation ? "" : FOLDS[name];
    if (conversation || hints?.rash || (inFight ? NOT_IN_A_FIGHT : NOT_IN_PEACE).includes(name)) return "More";
    return name !== "move" && verbs.get(name).length > MOST_OF_ONE_VERB ? titled(name) : "";
  });
  const rank = ({ name }) => (name === "use-ability" ? 0.5 : ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  const titles = [...groups.keys()].filter(Boolean).sort((a, b) => FOLD_ORDER.indexOf(a) - FOLD_ORDER.indexOf(b));
  const acted = view.acted.includes(room.session.you.id);
  return actionPanel(
    room,
    conversation && h("blockquote.speech", h("cite", conversation.speaker), h("p.prose", conversation.text)),
    fallen ? h("p.faint", "You have fallen. Your friends play on.") : acted && h("p.faint", "You have acted this round. These take no time:"),
    numbered(room, (groups.get("") ?? []).sort((a, b) => rank(a) - rank(b))),
    h("div.folds",
      titles.map((title) => fold(title, groups.get(title).length, groups.get(title).map((action) => actionButton(room, action)))),
      !fallen && view.refused.length > 0 && fold("Not now", view.refused.length,
        view.refused.map(({ label, reason }) => h("p.barred", label, h("small", reason)))),
    ),
  );
}

/** `onBoard` are the actions that already have a cell to press. */
export function tableActions(room, onBoard) {
  const { actions, result, you } = room.session;
  if (result || !you) return null;
  const groups = [...grouped(actions.filter((action) => !onBoard.has(action)), (action) => action.name)];
  const few = groups.flatMap(([, group]) => (group.length > MOST_OF_ONE_VERB ? [] : group));
  const many = groups.filter(([, group]) => group.length > MOST_OF_ONE_VERB);
  const keyOf = (action) => JSON.stringify(action.args);
  return actionPanel(
    room,
    onBoard.size > 0 && h("p.faint", "Pick a cell on the board."),
    actions.length === 0 && h("p.faint", "Nothing to do just now."),
    numbered(room, few),
    many.map(([name, group]) => [
      h("div.chips", { key: name, role: "group", "aria-label": titled(name) },
        group.slice(0, MOST_CHIPS).map((action) => actionButton(room, action))),
      group.length > MOST_CHIPS && form(name, ({ args }) => room.move({ name, args: JSON.parse(args) }), h("div.inline",
        field("Or another", select({ name: "args" }, group.slice(MOST_CHIPS).map((action) => [keyOf(action), labelOf(action)]))),
        h("button", titled(name)))),
    ]),
  );
}
