// A control for a field that the server has described.

import { h, labelled, menu, toast } from "./dom.js";
import { draft } from "./draft.js";
import { fieldName, t } from "./words.js";

const nameOf = (field) => field.name ?? fieldName(field.key);
const items = (text) => text.normalize("NFKC").split(/[,、\s]+/).filter(Boolean);
const asNumber = (text) => (Number.isNaN(Number(text)) ? text : Number(text));

/** A joker that this game does not have is offered only where it is already chosen. */
const offered = ({ choices }, chosen) =>
  choices.filter(({ value }) => chosen.includes(value) || !draft.undealt.includes(value));

const typed = (read, write = (value) => value) => (field, value, change, key) =>
  h("input", {
    type: "text",
    value: value === null ? "" : write(value),
    "data-key": key,
    onchange: ({ target }) => change(target.value.trim() ? read(target.value) : null),
  });

function readJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    toast(t("not-json"));
    return null;
  }
}

const CONTROLS = {
  menu: (field, value, change, key) => menu(offered(field, [value]), value, change, { "data-key": key }),
  number: ({ min, max }, value, change, key) =>
    h("input", {
      type: "number",
      step: "any",
      min,
      max,
      value: value ?? "",
      "data-key": key,
      onchange: ({ target }) => change(target.value === "" ? null : target.valueAsNumber),
    }),
  text: typed((text) => text, (value) => value.en ?? value),
  texts: typed(items, (values) => values.join(", ")),
  numbers: typed((text) => items(text).map(asNumber), (values) => values.join(", ")),
  json: typed(readJson, JSON.stringify),
};

function tick(field, value, change, key) {
  const ticked = field.ticked ?? true;
  const onchange = ({ target }) => change(target.checked === ticked);
  const box = h("input", { type: "checkbox", checked: value === ticked, "data-key": key, onchange });
  return h("label.tick", {}, box, field.says || nameOf(field));
}

function many(field, values, change, key) {
  const chip = ({ value, label }) => {
    const on = values.includes(value);
    const onclick = () => change(on ? values.filter((each) => each !== value) : [...values, value]);
    return h("button.chip", { type: "button", "aria-pressed": on, "data-key": `${key}.${value}`, onclick }, label);
  };
  const name = nameOf(field);
  const chips = h(".chips", {}, offered(field, values).map(chip));
  return h(".field", { role: "group", "aria-label": name }, h("span", {}, name), chips);
}

/** `key` tells this control from all others on the page. `change` hears null for "as usual". */
export function control(field, given, change, key) {
  const value = given ?? field.default;
  if (field.control === "switch") return tick(field, value, change, key);
  if (field.control === "many") return many(field, value ?? [], change, key);
  const made = labelled(nameOf(field), CONTROLS[field.control](field, value, change, key));
  if (field.says) made.append(h("small", {}, field.says));
  return made;
}
