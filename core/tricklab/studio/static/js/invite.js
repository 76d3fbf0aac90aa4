// Opens a table for friends, and lists those that are open.

import { get, post, remove } from "/static/js/api.js";
import { button, confirm, dialog, primary } from "/static/js/controls.js";
import { h } from "/static/js/dom.js";
import { invitation } from "/static/js/lobby.js";
import { tr } from "/static/js/words.js";
import { draft, settled, source } from "./draft.js";

export async function showInvitations() {
  await settled();
  let open = await get("/api/tables");
  const invite = async () => (open = await post("/api/tables", source(), { once: true }));
  if (open.tables.length === 0 && draft.usable) await invite();

  function table({ id, name, people, host, ...rest }, at) {
    const verb = tr("Close the table");
    const warning = tr("Its link stops working, and its match is deleted.");
    return h(
      "details.panel",
      { key: id, open: at === 0 },
      h("summary", {}, h("strong", {}, name), " ", people.join(" · ")),
      invitation(rest),
      h(
        ".row.end",
        {},
        button(verb, () => confirm(warning, verb, async () => (open = await remove(`/api/tables/${id}`)))),
        h("a.button.primary", { href: host, target: "_blank" }, tr("Go to the table")),
      ),
    );
  }

  dialog(tr("Invite friends"), () => [
    h("p.quiet", {}, open.reach),
    open.tables.map(table),
    h(
      ".row",
      {},
      (open.tables.length > 0 ? button : primary)(tr("Open a table with the present rules"), invite, {
        disabled: !draft.usable,
      }),
    ),
  ]);
}
