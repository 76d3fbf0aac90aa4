// Choosing among the host's rule sets, starting one, and changing what one starts from.

import { post } from "/static/js/api.js";
import { button, confirm, dialog, labelled, menu, primary, toast } from "/static/js/controls.js";
import { h } from "/static/js/dom.js";
import { tr } from "/static/js/words.js";
import { canUndo, draft, library, replace, settled, source, undo } from "./draft.js";
import * as shelf from "./shelf.js";

const LARGEST_FILE = 1_000_000;

const calledOf = ({ name, file }) => name || file || "…";

function freeName(stem) {
  const taken = shelf.all().map(calledOf);
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem} ${number}` : stem;
    if (!taken.includes(name)) return name;
  }
}

function begin(record) {
  shelf.add(record);
  return settled();
}

/** A copy under a name of its own. */
function branch(changes) {
  const record = shelf.read();
  const name = freeName(calledOf(record));
  return begin({ ...record, past: [], name, ...changes, pending: [...record.pending, { edit: { name } }] });
}

async function openFile({ target }) {
  const [file] = target.files;
  try {
    if (file.size > LARGEST_FILE) return toast(tr("The file is larger than the limit of 1 MB."));
    const toml = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await file.arrayBuffer());
    begin({ toml, file: file.name.replace(/\.toml$/i, "") });
  } catch {
    toast(tr("The file is not UTF-8. Save it again with the encoding set to UTF-8."));
  } finally {
    target.value = "";
  }
}

/** What still applies is carried over. If anything does not, the host is asked. */
async function changeParent(parent) {
  await settled();
  if (!draft.readable) return begin({ toml: shelf.startingFrom(parent, freeName("house-rules")) });
  const before = draft.toml;
  const { toml, leftOut } = await post("/api/parent", { ...source(), parent });
  await settled();
  if (draft.toml !== before) return changeParent(parent);
  if (leftOut.length === 0) return replace(toml);
  const name = library.presets.find((each) => each.value === parent).label;
  dialog(tr("Start from {name}?", { name }), (close) => {
    const then = (action) => () => {
      close();
      return action();
    };
    return [
      h("p", {}, tr("These do not apply there. All else is carried over.")),
      h(
        "ul",
        {},
        leftOut.map((each) => h("li", {}, each)),
      ),
      h(
        ".row.end",
        {},
        button(tr("Cancel"), close),
        button(
          tr("Leave them out"),
          then(() => replace(toml)),
        ),
        primary(
          tr("Keep this rule set, and start another"),
          then(() => branch({ toml, rulings: [] })),
        ),
      ),
    ];
  });
}

export const parentMenu = () => labelled(tr("Start from"), menu(library.presets, draft.parent || null, changeParent));

export function setsBar() {
  const sets = shelf.all().map((each) => ({ value: each.id, label: calledOf(each) }));
  const choose = (id) => {
    shelf.choose(id);
    return settled();
  };
  const remove = () =>
    confirm(
      tr("Delete “{name}” from this browser? Files that you have downloaded stay.", { name: calledOf(shelf.read()) }),
      tr("Delete"),
      () => {
        shelf.forget(shelf.current);
        return settled();
      },
    );
  return h(
    ".bar.sets",
    {},
    labelled(tr("My rule sets"), menu(sets, shelf.current, choose)),
    button(tr("New"), () =>
      begin({ toml: shelf.startingFrom(draft.parent || "daifugo-typical", freeName("house-rules")) }),
    ),
    button(tr("Duplicate"), () => branch()),
    h("input", { type: "file", accept: ".toml", hidden: true, onchange: openFile }),
    button(tr("Open a file…"), ({ target }) => target.previousElementSibling.click()),
    button(tr("Delete"), remove),
    button(tr("Undo"), undo, { disabled: !canUndo(), is: { far: true } }),
  );
}
