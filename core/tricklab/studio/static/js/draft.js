// The preset being assembled. The server reads and edits its TOML; this only keeps it.

import { get, post } from "./api.js";
import { recall, remember } from "./memory.js";

const UNDO_STEPS = 50;
const UNDO_CHARACTERS = 1_000_000;

export let library;
export let draft;
let past = recall("past", []);
let queue = Promise.resolve();

export const startingFrom = (preset, name = "house-rules") =>
  `name = ${JSON.stringify(name)}\nextends = ${JSON.stringify(preset)}\n`;

export const usable = () => draft.problems.length === 0;
export const canUndo = () => past.length > 0;

export async function load() {
  const toml = recall("toml", startingFrom("daifugo-typical"));
  [library, draft] = await Promise.all([get("library"), post("draft", { toml })]);
}

/** Changes wait their turn, so that each is made to the result of the one before. */
function change(request, history = () => [...past, draft.toml]) {
  const done = queue.then(async () => {
    try {
      const next = await post("draft", request());
      if (next.toml !== draft.toml) past = history().slice(-UNDO_STEPS);
      while (past.join("").length > UNDO_CHARACTERS) past.shift();
      draft = next;
      remember("past", past);
      remember("toml", draft.toml);
    } finally {
      document.dispatchEvent(new Event("draft"));
    }
  });
  queue = done.catch(() => {});
  return done;
}

export const edit = (changes) => change(() => ({ toml: draft.toml, edit: changes }));
export const replace = (toml) => change(() => ({ toml }));
export const undo = () => change(() => ({ toml: past.at(-1) ?? draft.toml }), () => past.slice(0, -1));

/** A preset without a name goes by its file's, which the text must then say. */
export async function openText(toml, file) {
  const { unnamed } = await post("draft", { toml });
  const line = unnamed ? `name = ${JSON.stringify(file.replace(/\.toml$/i, ""))}\n` : "";
  await replace(toml.replace(/^(#[^\n]*\n)*/, (comments) => comments + line));
}

/** The draft as an edit would leave it. */
export const preview = (changes) => post("draft", { toml: draft.toml, edit: changes });
