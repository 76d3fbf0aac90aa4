// A rule sheet.

import { h } from "./dom.js";

export function paper({ title, intro, sections }) {
  const entry = ([rank, name, says]) => h("div", {}, h("dt", {}, rank && h("b", {}, rank), name), h("dd", {}, says));
  return h(
    "article.paper",
    {},
    h("h2", {}, title),
    intro.map((paragraph) => h("p", {}, paragraph)),
    Object.entries(sections).map(([heading, entries]) => [h("h3", {}, heading), h("dl", {}, entries.map(entry))]),
  );
}
