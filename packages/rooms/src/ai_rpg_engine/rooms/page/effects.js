// A session's `fx`: what is heard, and what shows for a moment.

import { chime, play } from "./sound.js";
import { worded } from "./words.js";

const NOTICE_MS = 5000;
const MOST_NOTICES = 3;
const LONGEST_EFFECT_MS = 2000;
const PITCHES = { roll: 220, toss: 330, reveal: 440, banner: 550 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function notify(text, tone = "") {
  const notices = document.getElementById("notices");
  const notice = Object.assign(document.createElement("p"), { textContent: text, className: "notice" });
  notice.dataset.tone = tone;
  notices.append(notice);
  if (notices.children.length > MOST_NOTICES) notices.firstChild.remove();
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export function feel(effect) {
  const { type } = effect;
  if (type === "felt") {
    play(effect.audio ?? []);
    effect.uiEffects?.forEach(animate);
  }
  if (type === "shake") animate({ type, durationMs: 300 });
  if (Object.hasOwn(PITCHES, type)) chime(PITCHES[type]);
  const words = [effect.title, effect.text, effect.sub].filter(Boolean).map(worded).join(" — ");
  if (words && ["toast", "banner", "reveal"].includes(type)) notify(words, effect.tone);
}

function animate({ type, durationMs, color }) {
  if (stillness.matches) return;
  const ms = Math.min(durationMs, LONGEST_EFFECT_MS);
  if (type === "shake") {
    return void document.querySelector("main").animate({ translate: ["0", "-5px 2px", "4px -2px", "-2px 0", "0"] }, ms);
  }
  const glow = `inset 0 0 70px ${color ?? "#e8b95b"}`;
  const frames = {
    flash: { backgroundColor: [color ?? "#fff", color ?? "#fff"], opacity: [0.25, 0] },
    "fade-in": { backgroundColor: ["#000", "#000"], opacity: [0.6, 0] },
    "fade-out": { backgroundColor: ["#000", "#000"], opacity: [0, 0.9, 0] },
    "border-pulse": { boxShadow: [glow, glow], opacity: [0, 1, 0] },
  };
  if (Object.hasOwn(frames, type)) document.getElementById("veil").animate(frames[type], ms);
}
