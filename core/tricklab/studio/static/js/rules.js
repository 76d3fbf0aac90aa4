// The list of rules: search, filters, switches and options.

import { button, fill, h, menu } from "./dom.js";
import { draft, edit, library } from "./draft.js";
import { control } from "./fields.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, "");
const SHOWS = {
  "this-game": (rule) => !rule.game || !draft.game || rule.game === draft.game || rule.id in draft.on,
  "those-on": (rule) => rule.id in draft.on,
  changed: (rule) => draft.changed.includes(rule.id),
  "every-game": () => true,
};

/** `onRank` is called when the rank that the list is narrowed to changes. */
export function ruleList(onRank) {
  const filter = recall("filter", { word: "", show: "this-game", category: "" });
  const rows = new Map();
  const list = h(".rule-list");
  const chips = h(".chips", { role: "group", "aria-label": t("categories") });
  const tally = h("span.quiet", { role: "status" });
  let ofRank = null;

  function narrow(changes) {
    remember("filter", Object.assign(filter, changes));
    ofRank = null;
    onRank();
    update();
  }

  function toggleRank(rank, ids) {
    ofRank = ofRank?.rank === rank ? null : { rank, ids };
    onRank();
    update();
  }

  function groups() {
    const own = new Set(draft.own.map((rule) => rule.id));
    const installed = library.rules.filter((rule) => !own.has(rule.id));
    const ofThisGame = (rule) => rule.game === draft.game;
    const all = [...draft.own, ...installed.filter(ofThisGame), ...installed.filter((rule) => !ofThisGame(rule))];
    if (ofRank) return [[t("of-rank", ofRank), all.filter((rule) => ofRank.ids.includes(rule.id))]];
    const fitting = all.filter((rule) => SHOWS[filter.show](rule) && [rule.category, ""].includes(filter.category));
    const word = fold(filter.word);
    if (word) {
      const named = fitting.filter((rule) => rule.names.some((name) => fold(name).includes(word)));
      const told = fitting.filter((rule) => !named.includes(rule) && fold(rule.summary).includes(word));
      return [[t("in-name"), named], [t("in-summary"), told]];
    }
    const heading = (rule) => {
      if (own.has(rule.id)) return t("your-own");
      return rule.category === "base" ? library.categories.base : (library.spreads[rule.spread] ?? t("others"));
    };
    const order = [t("your-own"), ...Object.values(library.spreads), t("others"), library.categories.base];
    return order.map((title) => [title, fitting.filter((rule) => heading(rule) === title)]);
  }

  function rowOf(rule) {
    if (!rows.has(rule.id)) rows.set(rule.id, ruleRow());
    return rows.get(rule.id)(rule);
  }

  function update() {
    const chip = ([category, label]) =>
      button(label, () => narrow({ category }), { is: { chip: true }, "aria-pressed": filter.category === category });
    fill(chips, [["", t("all")], ...Object.entries(library.categories)].map(chip));
    const found = groups().filter(([, rules]) => rules.length > 0);
    const count = found.reduce((sum, [, rules]) => sum + rules.length, 0);
    fill(tally, t("tally", { count, on: Object.keys(draft.on).length }));
    const parts = found.flatMap(([title, rules]) => [h("h3", {}, title), ...rules.map(rowOf)]);
    const same = (part, at) => part.isEqualNode(list.children[at]) && (part.isConnected || part.matches("h3"));
    if (count === 0) fill(list, h("p.empty", {}, t("no-rules")));
    else if (parts.length !== list.children.length || !parts.every(same)) fill(list, parts);
    list.inert = !draft.readable;
  }

  const search = h("input", {
    type: "search",
    value: filter.word,
    placeholder: t("search"),
    "aria-label": t("search"),
    oninput: ({ target }) => narrow({ word: target.value }),
  });
  const shows = Object.keys(SHOWS).map((value) => ({ value, label: t(value) }));
  const show = menu(shows, filter.show, (value) => narrow({ show: value }), { "aria-label": t("show") });
  const filters = h(".filters", {}, h(".row", {}, search, show, tally), chips);
  return { element: h("section.panel.rules", {}, filters, list), update, toggleRank, rank: () => ofRank?.rank };
}

/** A function that gives a rule's row, drawn again only when something in it has changed. */
function ruleRow() {
  const element = h(".rule");
  let open = false;
  let drawn;

  return function draw(rule) {
    const { id } = rule;
    const setting = draft.on[id];
    const changed = draft.changed.includes(id);
    const state = JSON.stringify([setting, changed, open, rule.summary, rule.name, rule.removable]);
    if (state === drawn) return element;
    drawn = state;

    const set = (value) => {
      drawn = null;
      return edit({ rules: { [id]: value } });
    };
    const onchange = ({ target }) => set(target.checked);
    const toggle = h("input.switch", { type: "checkbox", role: "switch", checked: !!setting, "data-key": id, onchange });
    const option = (field) =>
      control(field, setting?.options[field.key], (value) => set({ [field.key]: value }), `${id}.${field.key}`);
    const onclick = () => {
      open = !open;
      draw(rule);
    };
    const label = t(rule.fields.length > 0 ? "options" : "details");
    const more = { type: "button", "aria-expanded": open, "aria-label": `${label}: ${rule.name}`, "data-key": `${id}+` };
    element.dataset.rule = id;
    element.classList.toggle("on", !!setting);
    return fill(
      element,
      h("label", {}, toggle, h("strong", {}, rule.name), h("span.alias", {}, alias(rule))),
      changed && h("span.badge", {}, t("changed")),
      h("button.more", { ...more, onclick }, label),
      h("p", {}, setting?.summary ?? rule.summary),
      open &&
        h(
          ".options",
          {},
          rule.fields.map(option),
          rule.reading && h("p.quiet", { lang: "en" }, rule.reading),
          h("p.quiet", {}, rule.names.join(" · ")),
          rule.removable && button(t("delete"), () => edit({ define: { [id]: null } })),
        ),
    );
  };
}

/** One other name, since people at one table know a rule in different languages. */
const alias = (rule) => rule.names.slice(1).find((name) => name !== rule.name && /[^ -~]/.test(name));
