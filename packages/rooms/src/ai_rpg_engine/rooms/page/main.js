// Picks the screen, and looks after focus, keys and the title.

import { draw, h } from "./dom.js";
import { feel, notify } from "./effects.js";
import { frontDoor, lobby } from "./lobby.js";
import { button, invitation, isMyTurn, paceField } from "./parts.js";
import { Room } from "./room.js";
import { chime, keepLoops, muted, toggleMute, wake } from "./sound.js";
import { tableScreen } from "./table.js";
import { worldScreen } from "./world.js";

const YOUR_TURN_HZ = 660;
const byId = (id) => document.getElementById(id);
let game, room, making, wasMyTurn, lastMove;

async function api(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(`api/${path}`, post).then((response) => response.json()).catch(() => null);
  if (!answer || answer.error) throw new Error(answer?.error ?? "The server is not answering.");
  return answer;
}

async function makeRoom(options, seat) {
  if (making) return;
  making = true;
  try {
    const { code } = await api("rooms", { options });
    history.pushState(null, "", `?${new URLSearchParams({ room: code })}`);
    enter(code, seat);
  } catch (error) {
    notify(error.message, "bad");
  }
  making = false;
}

function enter(code, seat) {
  room = new Room(code, game.namespace, (session) => {
    if (session && seat) room.ask("join", seat);
    if (session) seat = null;
    render();
    if (session) listen(session);
  });
  render();
}

function listen(session) {
  session.fx.forEach(feel);
  keepLoops(session.view?.loops?.audio ?? []);
  const myTurn = isMyTurn(session);
  if (myTurn && !wasMyTurn && (document.hidden || game.kind !== "world")) chime(YOUR_TURN_HZ);
  wasMyTurn = myTurn;
}

const message = (text, ...more) => h("main.door", { key: text, tabindex: -1 }, h("div.cover", h("p.prose", { role: "status" }, text), more));

function screen() {
  if (!room) return frontDoor(game, makeRoom);
  if (room.fatal) return message(room.fatal, h("a", { href: location.pathname }, "Make a new room"));
  if (!room.session) return message("Connecting…");
  const { status, view, viewError } = room.session;
  if (status === "lobby") return lobby(room);
  try {
    if (view) return view.type === "world" && game.kind === "world" ? worldScreen(room) : tableScreen(room);
  } catch (error) {
    // A game's view can be any JSON. The room menu has to outlive one that cannot be drawn.
    console.error(error);
  }
  return message(viewError ?? "This game sent a view that the page cannot draw.");
}

function header() {
  const playing = room?.session && !room.fatal && room.session.status !== "lobby";
  const restart = () => confirm("End this game for everyone?") && room.ask("restart");
  return h(
    "header",
    playing && room.session.actions.length > 0 && button("Skip to actions", () => byId("actions")?.focus(), { class: "skip" }),
    h("h1", playing ? game.meta.name : "AI RPG Engine"),
    button(muted ? "Sound off" : "Sound on", () => (toggleMute(), render()), { key: "sound", class: "quiet" }),
    playing && h("details.menu", h("summary", h("span.word", "Room "), h("b.code", room.code)), h("div.panel",
      h("p.faint", game.meta.description),
      invitation(room),
      room.isHost && [paceField(room), button("End game", restart)],
      h("a", { href: location.pathname }, "Make another room"))),
  );
}

function render() {
  const [focused, log, ended] = [document.activeElement, byId("log"), byId("ending")];
  const following = !log || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const [place, main, firstAction] = [byId("scene-title")?.textContent, document.querySelector("main"), document.querySelector(".action")];
  const offline = room?.session && !room.online && !room.fatal;
  draw(byId("app"), [header(), h("p.offline", { role: "status" }, offline && "Connection lost. Reconnecting…"), screen()]);
  document.title = `${room?.session && isMyTurn(room.session) ? "Your turn · " : ""}${game.meta.name}`;

  if (following) byId("log")?.scrollTo(0, byId("log").scrollHeight);
  if (place !== byId("scene-title")?.textContent || main !== document.querySelector("main")) scrollTo(0, 0);
  if (firstAction !== document.querySelector(".action")) byId("actions")?.scrollTo(0, 0);
  if (byId("ending") && !ended) byId("ending").focus();
  else keepFocus(focused);
}

/** A pressed button often goes away. Focus waits on the action list, and returns if the same action comes back. */
function keepFocus(focused) {
  const actions = byId("actions");
  lastMove = focused.dataset.move ?? (focused === actions ? lastMove : null);
  if (focused === document.body || (focused === document.activeElement && focused !== actions && !focused.disabled)) return;
  const again = [...document.querySelectorAll("#actions > .choices > button")].find((one) => one.dataset.move === lastMove);
  const stillThere = focused.isConnected && !focused.disabled && focused;
  (again || stillThere || actions || document.querySelector("main")).focus({ preventScroll: true });
}

// Digits work only from the action list or the bare page, so they never take a key from a field.
function pressDigit({ key, target, ctrlKey, altKey, metaKey, repeat }) {
  const free = target.matches("body, main, #actions, #actions :is(button, summary)");
  if (!free || !/^[1-9]$/.test(key) || ctrlKey || altKey || metaKey || repeat) return;
  document.querySelector(`[aria-keyshortcuts="${key}"]`)?.click();
}

try {
  game = await api(`game${location.search}`);
  const code = new URLSearchParams(location.search).get("room");
  if (code) enter(code.toUpperCase());
  else render();
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
  addEventListener("keydown", pressDigit);
  addEventListener("popstate", () => location.reload());
  setInterval(() => room?.secondsLeft != null && render(), 1000);
} catch (error) {
  draw(byId("app"), [message(error.message, button("Try again", () => location.reload()))]);
}
