// Builds elements. Every string becomes a text node, so nothing from a preset can be markup.

import { t } from "./words.js";

const PROPERTIES = new Set(["value", "checked", "selected"]);
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("button.primary", { onclick }, "Play")`. Attributes that start with `--` are CSS variables. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.append(...shown(children));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (name === "is") classes.push(...Object.keys(value).filter((key) => value[key]));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  element.classList.add(...classes);
  return element;
}

/** Replace what an element holds. The focus stays on the control with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...shown(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, "data-key": label, ...attributes }, label);

export const primary = (label, onclick, attributes) =>
  button(label, onclick, { is: { primary: true }, ...attributes });

export const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** A menu of `{ value, label }`, whose values keep their types. */
export function menu(choices, value, change, attributes) {
  const all = choices.some((choice) => choice.value === value)
    ? choices
    : [{ value, label: String(value ?? "–") }, ...choices];
  const onchange = (event) => change(all[event.target.selectedIndex].value);
  const options = all.map((each) => h("option", { selected: each.value === value }, each.label));
  return h("select", { onchange, ...attributes }, options);
}

export const plainChoices = (values) => values.map((value) => ({ value, label: String(value) }));

/** Rows of text, the first being the headings. */
export function grid([head, ...rows]) {
  const cells = (tag, row) => h("tr", {}, row.map((text) => h(tag, {}, text)));
  const body = h("tbody", {}, rows.map((row) => cells("td", row)));
  return h(".scrolls", { tabindex: 0 }, h("table.grid", {}, h("thead", {}, cells("th", head)), body));
}

/** Open a modal dialog. `content` is given the function that closes it. */
export function dialog(title, content) {
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  const close = () => box.close();
  document.body.append(fill(box, h("h2", {}, title), content(close)));
  box.showModal();
  return box;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function toast(message) {
  const place = document.getElementById("toast");
  const dismiss = button("×", () => fill(place), { "aria-label": t("close") });
  fill(place, h("p", {}, message), dismiss);
}
