// Plays `felt` audio commands with Web Audio. Lines are read, not spoken.

import { recall, remember } from "./memory.js";

const LOOP_VOLUME = { music: 0.6, ambient: 0.3 };
const SHORTEST_FADE = 0.01;
// An effect that took longer than this to download no longer belongs to what is on the screen.
const LATEST = 2;

const buffers = new Map();
const loops = new Map();
const buses = {};
let context, master;
let wantedLoops = [];
export let muted = recall("muted") === "yes";

/** Browsers start sound only from a tap or a key, so call this on each. */
export function wake() {
  if (muted) return;
  if (!context) {
    context = new AudioContext();
    master = new GainNode(context);
    master.connect(new DynamicsCompressorNode(context, { threshold: -3, knee: 0 })).connect(context.destination);
    for (const domain of ["sfx", "music", "ambient"]) {
      buses[domain] = { node: new GainNode(context), ducks: new Set() };
      buses[domain].node.connect(master);
    }
    keepLoops(wantedLoops);
  }
  if (context.state !== "running") context.resume();
}

export function toggleMute() {
  muted = !muted;
  remember("muted", muted ? "yes" : "no");
  wake();
  if (master) glide(master.gain, muted ? 0 : 1, 0.05);
  keepLoops(wantedLoops);
}

/** Have just these loops playing. Each view lists them, so a reload or a missed move is put right. */
export function keepLoops(commands) {
  wantedLoops = commands;
  const wanted = muted ? [] : commands;
  for (const id of loops.keys()) if (!wanted.some((command) => command.resourceId === id)) stopLoop(id, 1);
  if (context) wanted.forEach(startLoop);
}

export function play(commands) {
  if (!context || muted) return;
  for (const command of commands) {
    const { domain, action, timing = 0, params = {} } = command;
    if (!Object.hasOwn(buses, domain)) continue;
    if (action === "duck") duck(command, commands);
    else if (domain === "sfx" || action === "sting") playOnce(command.resourceId, params.intensity ?? params.volume ?? 1, timing);
    // A later view may have changed the loops by the time a delayed command runs.
    else if (timing) setTimeout(() => (steerLoop(command), keepLoops(wantedLoops)), timing);
    else steerLoop(command);
  }
}

/** A short note of the page's own, since only worlds come with sounds. */
export function chime(frequency) {
  if (!context || muted) return;
  const [note, node, end] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context), context.currentTime + 0.3];
  node.gain.setValueAtTime(0.15, context.currentTime).exponentialRampToValueAtTime(0.001, end);
  note.connect(node).connect(buses.sfx.node);
  note.start();
  note.stop(end);
}

function load(id) {
  if (!buffers.has(id)) {
    const decoded = fetch(`sounds/${encodeURIComponent(id)}.wav${location.search}`).then(
      async (response) => (response.ok ? context.decodeAudioData(await response.arrayBuffer()) : null),
      // The network failed, not the sound, so ask again next time.
      () => void buffers.delete(id),
    );
    buffers.set(id, decoded.catch(() => null));
  }
  return buffers.get(id);
}

function glide(gain, level, seconds) {
  const [now, from] = [context.currentTime, gain.value];
  gain.cancelScheduledValues(now).setValueAtTime(from, now);
  gain.linearRampToValueAtTime(level, now + Math.max(seconds, SHORTEST_FADE));
}

async function playOnce(id, gain, timing) {
  const at = context.currentTime + timing / 1000;
  const buffer = await load(id);
  if (!buffer || context.currentTime > at + LATEST) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: Math.min(gain, 1) })).connect(buses.sfx.node);
  source.start(at);
}

function steerLoop(command) {
  const { domain, action, resourceId, params = {} } = command;
  const fade = (params.fadeMs ?? 0) / 1000;
  for (const [id, loop] of loops) {
    if (loop.domain !== domain) continue;
    const named = [id, "", "__all__"].includes(resourceId);
    if (action === "intensify" || action === "soften") {
      if (!named) continue;
      loop.volume = Math.min(1, params.volume ?? loop.volume * (action === "soften" ? 1 / 1.5 : 1.5));
      glide(loop.node.gain, loop.volume, fade);
    } else if (action === "stop" ? named : !named && (domain === "music" || action === "crossfade")) stopLoop(id, fade);
  }
  if (["play", "start", "crossfade"].includes(action)) startLoop(command);
}

async function startLoop({ domain, resourceId, params = {} }) {
  if (loops.has(resourceId)) return;
  const loop = { domain, volume: params.volume ?? LOOP_VOLUME[domain], node: new GainNode(context, { gain: 0 }) };
  loops.set(resourceId, loop);
  const buffer = await load(resourceId);
  if (loops.get(resourceId) !== loop) return;
  if (!buffer) return void loops.delete(resourceId);
  loop.source = new AudioBufferSourceNode(context, { buffer, loop: true });
  loop.source.connect(loop.node).connect(buses[domain].node);
  loop.source.start();
  glide(loop.node.gain, loop.volume, (params.fadeMs ?? 0) / 1000);
}

function stopLoop(id, fade) {
  const { node, source } = loops.get(id);
  loops.delete(id);
  glide(node.gain, 0, fade);
  source?.stop(context.currentTime + fade + SHORTEST_FADE);
}

/** Overlapping ducks take the lowest level. One that makes room for speech has nothing to make room for. */
async function duck({ domain, priority, timing = 0, params = {} }, commands) {
  const cause = commands.find((other) => other.action !== "duck" && other.priority === priority);
  if (cause?.domain === "voice") return;
  const ms = params.durationMs ?? 1000 * ((cause && (await load(cause.resourceId))?.duration) ?? 0);
  const { node, ducks } = buses[domain];
  const held = { level: params.duckLevel ?? 0.5 };
  const settle = () => glide(node.gain, Math.min(1, ...[...ducks].map((one) => one.level)), (params.fadeMs ?? 0) / 1000);
  setTimeout(() => (ducks.add(held), settle()), timing);
  setTimeout(() => (ducks.delete(held), settle()), timing + ms);
}
