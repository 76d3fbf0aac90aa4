// What happened, line by line. A rule's tag opens what the rule says.

import { withPips } from "./cards.js";
import { button, dialog } from "./controls.js";
import { h } from "./dom.js";
import { tr } from "./words.js";

const NEAR_THE_END = 24;
const leftBehind = new WeakSet();

export const linesOf = (view) =>
  view.narration
    .map((text, at) => ({ text, rule: view.narration_rules[at], kind: view.narration_kinds[at] }))
    .filter((line) => line.kind !== "ask");

export function spokenLine({ rule, text }, { about, seen }, tabindex = 0) {
  const named = about.rules[rule];
  const names = seen.table.seats.map((seat) => seat.name);
  if (!named) return withPips(text, names);
  const explain = () => dialog(named.name, () => h("p", {}, named.says));
  const isTagged = /^[[【]/.test(text) && text.startsWith(named.name, 1);
  const said = isTagged ? text.slice(named.name.length + 2).trimStart() : text;
  return [button(named.name, explain, { is: { tag: true }, title: named.says, tabindex }), withPips(said, names)];
}

/** It follows the game, unless the reader has scrolled back. */
export function log(link) {
  const lines = linesOf(link.seen.view);
  const onscroll = ({ target }) => {
    const isAtEnd = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END;
    leftBehind[isAtEnd ? "delete" : "add"](target);
  };
  const after = (list) => leftBehind.has(list) || (list.scrollTop = list.scrollHeight);
  const item = (line) => h("li", { is: { [line.kind]: true } }, spokenLine(line, link, -1));
  return h(
    "aside.panel.log",
    {},
    h("h2", {}, tr("What happened")),
    h("ol", { tabindex: 0, role: "log", "aria-label": tr("What happened"), onscroll, after }, lines.map(item)),
  );
}
