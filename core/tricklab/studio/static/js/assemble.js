// The Assemble page: where the rules start from, the ranks, the rules, and the file.

import { post } from "./api.js";
import { openBuilder } from "./builder.js";
import { card } from "./cards.js";
import { button, download, fill, h, labelled, menu, plainChoices, primary, toast } from "./dom.js";
import { canUndo, draft, edit, library, openText, replace, startingFrom, undo, usable } from "./draft.js";
import { ruleList } from "./rules.js";
import { t } from "./words.js";

const ROUNDS = [1, 2, 3, 4, 5, 6, 8, 10, 20];
const TYPING_PAUSE = 400;

export function assemblePage() {
  const head = h("section.panel.head");
  const rules = ruleList(() => showRanks());
  const strip = h(".strip", { role: "group", "aria-label": t("ranks") });
  const file = filePanel();
  const own = button(t("add-own"), openBuilder, { is: { add: true } });
  let ranks = [];

  function showRanks() {
    const one = ({ rank, rules: named }) =>
      h(
        "button.rank",
        {
          type: "button",
          "data-key": rank,
          "aria-pressed": rules.rank() === rank,
          disabled: Object.keys(named).length === 0,
          onclick: () => rules.toggleRank(rank, Object.keys(named)),
        },
        card(rank),
        Object.values(named).map((name) => h("span.does", {}, name)),
      );
    fill(strip, ranks.map(one));
  }

  async function update() {
    const { toml } = draft;
    fill(head, heading());
    own.disabled = !draft.readable;
    rules.update();
    file.update();
    strip.classList.toggle("stale", !usable());
    if (!usable()) return;
    const answer = await post("ranks", { toml });
    if (toml !== draft.toml) return;
    ranks = answer.ranks;
    showRanks();
  }

  const body = h(".columns", {}, h("aside", {}, own, file.element), rules.element);
  return { element: h(".assemble", {}, head, strip, body), update };
}

function heading() {
  const presets = plainChoices(Object.keys(library.presets));
  const rounds = [...plainChoices(ROUNDS), { value: "endless", label: t("endless") }];
  const start = (preset) => replace(startingFrom(preset, draft.name || undefined));
  const onchange = ({ target }) => edit({ name: target.value.trim() });
  const about = (key) => ({ "data-key": key, disabled: !draft.readable });
  const picker = h("input", { type: "file", accept: ".toml", hidden: true, onchange: openFile });
  return [
    labelled(t("start-from"), menu(presets, draft.parent || null, start, { "data-key": "parent" })),
    labelled(t("name"), h("input", { type: "text", value: draft.name, onchange, ...about("name") })),
    labelled(t("players"), menu(plainChoices(draft.sizes), draft.players, (players) => edit({ players }), about("players"))),
    labelled(t("rounds"), menu(rounds, draft.rounds, (value) => edit({ rounds: value }), about("rounds"))),
    h(".row", {}, picker, button(t("open"), () => picker.click()), button(t("undo"), undo, { disabled: !canUndo() })),
    h("p.quiet", {}, library.presets[draft.parent]),
    library.broken.map((problem) => h("p.note.bad", {}, problem)),
  ];
}

async function openFile({ target }) {
  const [file] = target.files;
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return toast(t("not-utf-8"));
  } finally {
    target.value = "";
  }
  await openText(text, file.name);
}

function filePanel() {
  let typing = null;
  function send() {
    if (typing === null) return;
    clearTimeout(typing);
    typing = null;
    replace(text.value);
  }
  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(send, TYPING_PAUSE);
  }
  const text = h("textarea", { "aria-label": "TOML", spellcheck: "false", wrap: "off", oninput, onblur: send });
  const name = h("h2");
  const save = primary(t("download"), () => download(`${draft.stem}.toml`, text.value));

  function update() {
    fill(name, `${draft.stem}.toml`);
    if (typing === null && text.value !== draft.toml) text.value = draft.toml;
    text.rows = Math.min(22, Math.max(8, draft.toml.split("\n").length + 1));
  }

  const tryThem = h("a.button", { href: "#try" }, t("try-them"));
  return { element: h("section.panel.file", {}, name, text, h(".row", {}, save, tryThem)), update };
}
