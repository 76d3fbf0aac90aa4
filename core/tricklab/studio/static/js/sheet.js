// The rule sheet, to read, print or download.

import { post } from "./api.js";
import { button, download, fill, h, labelled, menu, primary } from "./dom.js";
import { draft, library, usable } from "./draft.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

export function sheetPage() {
  const paper = h("article.paper");
  const bar = h(".bar");
  let asked = 0;

  async function update() {
    const mine = ++asked;
    const presets = Object.keys(library.presets);
    const against = presets.find((name) => name === recall("against")) ?? "";
    const sheet = usable() ? await post("sheet", { toml: draft.toml, against }) : null;
    if (mine !== asked) return;
    const choose = (name) => {
      remember("against", name);
      update();
    };
    const choices = [{ value: "", label: t("whole-sheet") }, ...presets.map((value) => ({ value, label: t("against", { value }) }))];
    const save = (label, suffix) =>
      button(`↓ ${label}`, () => download(`${draft.stem}.${suffix}`, sheet.files[suffix]), { disabled: !sheet });
    fill(
      bar,
      primary(t("print"), () => print(), { disabled: !sheet }),
      [save(t("plain-text"), "txt"), save("Markdown", "md"), save("HTML", "html")],
      labelled(t("show"), menu(choices, against, choose, { "data-key": "against" })),
    );
    fill(paper, sheet && written(sheet));
  }

  return { element: h(".sheet", {}, bar, paper), update };
}

function written({ title, intro, sections }) {
  const entry = ([rank, name, says]) => h("div", {}, h("dt", {}, rank && h("b", {}, rank), name), h("dd", {}, says));
  return [
    h("h2", {}, title),
    intro.map((paragraph) => h("p", {}, paragraph)),
    Object.entries(sections).map(([heading, entries]) => [h("h3", {}, heading), h("dl", {}, entries.map(entry))]),
  ];
}
