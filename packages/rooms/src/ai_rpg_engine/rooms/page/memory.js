// What this browser remembers: a name, the mute switch and one seat token for each room.

const thisVisit = new Map();
const keyOf = (name) => `ai-rpg-engine:1:${location.pathname}:${name}`;

export function recall(name) {
  try {
    return thisVisit.get(name) ?? localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  thisVisit.set(name, value);
  try {
    localStorage.setItem(keyOf(name), value);
  } catch {
    // Storage is blocked or full. The game still plays, until the page is reloaded.
  }
}
