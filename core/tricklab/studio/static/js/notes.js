// A problem or a finding, with the buttons that mend it.

import { button, h } from "./dom.js";
import { edit, replace } from "./draft.js";

export function note({ tone, title, lines, mends }) {
  const mend = (each) => button(each.label, () => (each.edit ? edit(each.edit) : replace(each.toml)));
  return h(
    ".note",
    { is: { [tone]: true } },
    h("div", {}, title && h("strong", {}, title), lines.map((line) => h("p", {}, line))),
    mends.length > 0 && h(".row", {}, mends.map(mend)),
  );
}
