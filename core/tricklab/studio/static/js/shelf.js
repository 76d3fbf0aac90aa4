// The host's rule sets, as this browser keeps them. Every tab reads and writes the same records.
//
// A record has the `toml`, the `file` that it came from, the `pending` edits that the server has yet to make,
// the `past` texts, the options that are `parked` while their rules are off, and the `rulings` that were kept.

import { nonce } from "/static/js/api.js";
import { keysUnder, recall, remember } from "/static/js/memory.js";

const UNDO_STEPS = 50;
const UNDO_CHARACTERS = 300_000;
const BLANK = { file: "", name: "", pending: [], past: [], parked: {}, rulings: [], made: 0 };

export let current = sessionStorage.getItem("set") ?? recall("last");

export const read = (id = current) => ({ ...BLANK, ...recall(`set ${id}`), id });
export const all = () =>
  keysUnder("set ")
    .map((id) => read(id))
    .sort((a, b) => a.made - b.made);
export const write = (changes, id = current) => remember(`set ${id}`, { ...read(id), ...changes });

export function choose(id) {
  current = id;
  sessionStorage.setItem("set", id);
  remember("last", id);
}

export function add(record) {
  choose(nonce());
  write({ ...record, made: Date.now() });
}

export const startingFrom = (preset, name) => `name = ${JSON.stringify(name)}\nextends = ${JSON.stringify(preset)}\n`;

export function forget(id) {
  remember(`set ${id}`, null);
  settle();
}

/** The changes that make a new text the present one. Those of one `burst` of typing are undone together. */
export function withText({ toml, past, burst: before }, next, burst = null) {
  if (next === toml) return {};
  const kept = burst && burst === before ? past : [...past, toml].slice(-UNDO_STEPS);
  while (kept.join("").length > UNDO_CHARACTERS) kept.shift();
  return { toml: next, past: kept, burst };
}

/** There is always a current rule set. The first is the lone one that an earlier release kept, if it did. */
export function settle() {
  if (read().toml !== undefined) return choose(current);
  if (all().length > 0) return choose(all().at(-1).id);
  add({ toml: recall("toml", startingFrom("daifugo-typical", "house-rules")), past: recall("past", []) });
  remember("toml", null);
  remember("past", null);
}

settle();
