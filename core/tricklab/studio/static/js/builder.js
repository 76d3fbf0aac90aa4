// A rule of one's own, from menus. They hold whatever words the server's vocabulary has.

import { button, dialog, fill, h, labelled, menu, primary } from "./dom.js";
import { draft, edit, library, preview } from "./draft.js";
import { control } from "./fields.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

const blank = () => ({
  name: "",
  on: "play",
  conditions: [{ name: "rank", values: { ranks: ["6"] } }],
  actions: [{ name: "cut", values: {} }],
});
const wordOf = (kind, name) => library.vocabulary[kind].find((word) => word.name === name);
const known = (kind, clauses) => clauses.filter((clause) => wordOf(kind, clause.name));

export function openBuilder() {
  const rule = recall("builder", blank());
  const form = h(".builder");
  const outcome = h(".outcome", { role: "status" });
  let asked = 0;

  const name = h("input", { type: "text", value: rule.name, placeholder: t("own-example") });
  name.addEventListener("input", () => remember("builder", Object.assign(rule, { name: name.value })));

  async function changed() {
    remember("builder", rule);
    const trigger = (on) => {
      rule.on = on;
      changed();
    };
    fill(
      form,
      labelled(t("when"), menu(library.vocabulary.triggers, rule.on, trigger, { "data-key": "on" })),
      h("h3", {}, t("if")),
      clauses("conditions", rule.conditions, rule.on === "always" ? "play" : rule.on, changed, "if"),
      h("h3", {}, t("then")),
      clauses("actions", rule.actions, rule.on, changed, "then"),
    );
    const mine = ++asked;
    const next = await preview({ add: definition(rule) });
    if (mine !== asked) return;
    const made = next.own.find((each) => !draft.own.some((old) => old.id === each.id));
    add.disabled = !made;
    outcome.classList.toggle("bad", !made);
    fill(outcome, made ? made.summary : next.problems.map((problem) => h("p", {}, problem.lines[0])));
  }

  const add = primary(t("add"), async () => {
    add.disabled = true;
    await edit({ add: definition(rule) });
    remember("builder", null);
    box.close();
  });
  const box = dialog(t("own-title"), (close) => [
    labelled(t("name"), name),
    form,
    outcome,
    h(".row.end", {}, button(t("cancel"), close), add),
  ]);
  changed();
}

function clauses(kind, list, on, changed, path) {
  const act = (change) => (value) => {
    change(value);
    changed();
  };
  const one = (clause, at) => {
    const word = wordOf(kind, clause.name);
    const field = (each) => {
      const key = `${path}.${at}.${each.key}`;
      if (!(each.control in library.vocabulary)) {
        const named = word.fields.length === 1 ? { ...each, name: word.label } : each;
        return control(named, clause.values[each.key], act((value) => (clause.values[each.key] = value)), key);
      }
      return clauses(each.control, (clause.values[each.key] ??= []), word.inside || on, changed, key);
    };
    const drop = button("×", act(() => list.splice(list.indexOf(clause), 1)), { "aria-label": `${t("delete")}: ${word.label}` });
    return h(".clause", {}, h("strong", {}, word.label), drop, h(".options", {}, word.fields.map(field)));
  };
  const unused = (word) => kind === "actions" || !list.some((clause) => clause.name === word.name);
  const suits = (word) => word.on.includes(on) || word.on.length === library.vocabulary.triggers.length;
  const offered = library.vocabulary[kind].filter((word) => suits(word) && unused(word));
  const choices = [{ value: "", label: t(`add-${kind}`) }, ...offered.map((word) => ({ value: word.name, label: word.label }))];
  const append = act((name) => list.push({ name, values: firstValues(wordOf(kind, name)) }));
  const more = menu(choices, "", append, { "aria-label": t(`add-${kind}`), "data-key": `${path}+` });
  return h(".clauses", {}, known(kind, list).map(one), more);
}

/** Something in each field that needs a value, so that a new clause reads as a sentence at once. */
function firstValues({ fields }) {
  const values = {};
  for (const field of fields.filter((each, at) => each.required || (at === 0 && each.default === null))) {
    const first = field.choices?.[0].value;
    const samples = { menu: typeof first === "number" ? 2 : first, many: [first], number: 2, switch: true };
    values[field.key] = { ...blank(), ...samples }[field.control];
  }
  return values;
}

// The rest spells the clauses as a [define] table does, leaving out all that it may.

function definition({ name, on, conditions, actions }) {
  const when = spell.conditions(conditions);
  return {
    ...(name.trim() && { name: name.trim() }),
    on,
    ...(Object.keys(when).length > 0 && { when }),
    ...(actions.length > 0 && { do: spell.actions(actions) }),
  };
}

function given(kind, clause) {
  const { fields } = wordOf(kind, clause.name);
  const entries = fields.flatMap(({ key, control: type, default: usual }) => {
    const value = clause.values[key] ?? null;
    if (type in spell) return [[key, spell[type](value ?? [])]];
    if (value === null || value === usual || value.length === 0) return [];
    return [[key, Array.isArray(value) && value.length === 1 ? value[0] : value]];
  });
  const all = Object.fromEntries(entries);
  const { [fields[0]?.key]: first, ...rest } = all;
  return { all, first, rest, more: Object.keys(rest).length > 0 };
}

const spell = {
  conditions: (list) =>
    Object.fromEntries(
      known("conditions", list).map((clause) => {
        const { all, first, more } = given("conditions", clause);
        return [clause.name, more ? all : (first ?? true)];
      }),
    ),
  actions: (list) =>
    known("actions", list).map((clause) => {
      const { first, rest, more } = given("actions", clause);
      return first === undefined && !more ? clause.name : { [clause.name]: first ?? true, ...rest };
    }),
};
