// Chooses the page. Each one is a function that returns its `element`, and hears of each new
// draft through `update`. Its `signal` is aborted when the page is left.

import { Refusal } from "./api.js";
import { assemblePage } from "./assemble.js";
import { fill, h, toast } from "./dom.js";
import { draft, load, usable } from "./draft.js";
import { examinePage } from "./examine.js";
import { note } from "./notes.js";
import { sheetPage } from "./sheet.js";
import { tryPage } from "./try.js";
import { language, setLanguage, t } from "./words.js";

const PAGES = { assemble: assemblePage, try: tryPage, examine: examinePage, sheet: sheetPage };
const byId = (id) => document.getElementById(id);
let page;
let leaving;

function showPage() {
  const asked = location.hash.slice(1);
  const current = Object.hasOwn(PAGES, asked) ? asked : "assemble";
  const tab = (name) =>
    h("a", { href: `#${name}`, "data-key": name, "aria-current": name === current && "page" }, t(name));
  fill(byId("tabs"), Object.keys(PAGES).map(tab));
  leaving?.abort();
  leaving = new AbortController();
  page = PAGES[current](leaving.signal);
  fill(byId("page"), page.element);
  showDraft();
}

function showDraft() {
  document.title = `${draft.name} · tricklab`;
  fill(byId("problems"), !usable() && draft.problems.map(note));
  page.update();
}

async function start() {
  document.documentElement.lang = byId("language").value = language;
  await load();
  showPage();
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
addEventListener("hashchange", () => draft && showPage());
document.addEventListener("draft", showDraft);
byId("language").addEventListener("change", (event) => {
  setLanguage(event.target.value);
  start();
});
start();
