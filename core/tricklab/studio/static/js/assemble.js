// The Assemble page: where the rules start from, the ranks, the rules, and the file.

import { button, download, labelled, menu, plainChoices, primary, textInput } from "/static/js/controls.js";
import { h } from "/static/js/dom.js";
import { tr } from "/static/js/words.js";
import { openBuilder } from "./builder.js";
import { draft, edit, keyShown, library, replace, settled } from "./draft.js";
import { showInvitations } from "./invite.js";
import { rankStrip, ruleList } from "./rules.js";
import { parentMenu, setsBar } from "./sets.js";
import * as shelf from "./shelf.js";

const ROUNDS = [1, 2, 3, 4, 5, 6, 8, 10, 20];
const MARK = "\ufeff";

export const assemblePage = () =>
  h(
    ".assemble",
    {},
    setsBar(),
    heading(),
    rankStrip(),
    h(
      ".columns",
      {},
      h(
        "aside",
        {},
        button(tr("＋ Add a rule of your own"), () => openBuilder(), { is: { add: true }, disabled: !draft.usable }),
        filePanel(),
      ),
      ruleList(),
    ),
  );

function heading() {
  const rounds = [...plainChoices(ROUNDS), { value: "endless", label: tr("no limit") }];
  const disabled = !draft.readable;
  const parent = library.presets.find((each) => each.value === draft.parent);
  return h(
    "section.panel.head",
    {},
    parentMenu(),
    labelled(
      tr("Name"),
      textInput(keyShown("name"), (name) => edit({ name: name.trim() }, "name"), { disabled }),
    ),
    labelled(
      tr("Players"),
      menu(plainChoices(draft.sizes), keyShown("players"), (players) => edit({ players }), { disabled }),
    ),
    labelled(
      tr("Rounds"),
      menu(rounds, keyShown("rounds"), (value) => edit({ rounds: value }), { disabled }),
    ),
    h("p.quiet", {}, parent && [h("strong", {}, parent.group), " ", parent.description]),
    library.broken.map((problem) => h("p.note.bad", {}, problem)),
  );
}

/** An opened file keeps its name, which other files may go by. */
export const fileStem = () => shelf.read().file || draft.stem;

/** The text needs no server, unless edits are waiting to be made. */
async function save() {
  while (shelf.read().pending.length > 0) await settled();
  download(`${fileStem()}.toml`, shelf.read().toml);
}

function filePanel() {
  const { toml } = shelf.read();
  // A text area has neither a byte-order mark nor CRLF, and the file is to keep its own.
  const shown = toml.replace(MARK, "").replaceAll("\r\n", "\n");
  const asStored = (typed) =>
    (toml.startsWith(MARK) ? MARK : "") + typed.replaceAll("\n", toml.includes("\r\n") ? "\r\n" : "\n");
  return h(
    "section.panel.file",
    {},
    h("h2", {}, `${fileStem()}.toml`),
    h("textarea", {
      "aria-label": "TOML",
      spellcheck: "false",
      wrap: "off",
      rows: 12,
      value: shown,
      oninput: ({ target }) => replace(asStored(target.value), "text"),
    }),
    h(
      ".row",
      {},
      primary(tr("Download"), save),
      h("a.button", { href: "#try" }, tr("Try these rules →")),
      button(tr("Invite friends"), showInvitations),
    ),
  );
}
