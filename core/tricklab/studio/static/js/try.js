// The Try page: a table with one person, where moves can be taken back and a position saved.

import { post } from "/static/js/api.js";
import { button, dialog, download, labelled, primary, textInput } from "/static/js/controls.js";
import { h, redraw } from "/static/js/dom.js";
import { botMenu, PACES, paceMenu } from "/static/js/lobby.js";
import { recall, remember } from "/static/js/memory.js";
import { match } from "/static/js/play.js";
import { tr } from "/static/js/words.js";
import { draft, isSettled, settled, source } from "./draft.js";
import { showInvitations } from "./invite.js";

const settings = { bot: "", pace: PACES.normal, ...recall("bots") };
/** The game of this tab: its `id`, `token`, and the `source` and `fingerprint` of its rules. */
let game = JSON.parse(sessionStorage.getItem("game"));
let current = null;
let isDealing = false;
let hasEnded = false;
let news = "";

function keep(next) {
  leaveTry();
  game = next;
  sessionStorage.setItem("game", JSON.stringify(game));
}

export function leaveTry() {
  current?.close();
  current = null;
}

async function deal() {
  if (isDealing) return;
  [isDealing, hasEnded, news] = [true, true, ""];
  try {
    await settled();
    const bot = draft.bots.includes(settings.bot) ? settings.bot : "";
    const rules = { source: source(), fingerprint: draft.fingerprint, set: draft.id };
    leaveTry();
    keep({ ...(await post("/api/games", { ...rules.source, ...settings, bot, replaces: game?.id })), ...rules });
    hasEnded = false;
    // The hand takes the focus when it is asked, and Enter must not deal again.
    document.activeElement.blur();
  } finally {
    isDealing = false;
    redraw();
  }
}

function onLost() {
  keep(null);
  hasEnded = true;
  news = tr("That game ended when the studio was stopped. Your rules are as you left them.");
}

function saveCase() {
  let name = "";
  const save = async (close) => {
    const { file, text } = await post(`/api/games/${game.id}/case`, {
      ...game.source,
      name,
      refused: current.hand.refused,
    });
    download(file, text);
    close();
    keep(null);
    [hasEnded, news] = [true, ""];
  };
  dialog(tr("Save as a case"), (close) => [
    h(
      "p",
      {},
      tr(
        "A case is a test that replays the game to this position. It holds every player's cards, so saving it closes this game.",
      ),
    ),
    labelled(
      tr("Name"),
      textInput(name, (typed) => (name = typed), { placeholder: tr("an 8 ends the trick") }),
    ),
    h(
      ".row.end",
      {},
      button(tr("Cancel"), close),
      primary(tr("Save and close the game"), () => save(close)),
    ),
  ]);
}

function set(changes) {
  remember("bots", Object.assign(settings, changes));
  if ("pace" in changes) return current?.link.post("settings", changes);
}

export function tryPage() {
  const afterMatch = () => primary(tr("New game"), deal);
  if (game && !current && !isDealing) current = match(`/t/${game.id}`, game.token, { onLost, afterMatch });
  const seen = current?.link.seen;
  const isStale = seen && game.fingerprint !== draft.fingerprint;
  // A game in which the person has yet to move is dealt again when the rules have changed.
  const isDue = game ? isStale && (!seen.table.take_back || game.set !== draft.id) : true;
  if (isDue && !hasEnded && draft.usable && isSettled()) deal();
  return h(
    ".try",
    {},
    h(
      ".bar",
      {},
      button(tr("New game"), deal, { disabled: !draft.usable, is: { primary: isStale || !game } }),
      button(tr("Take back"), () => post(`/api/games/${game.id}/back`, {}, { once: true }), {
        disabled: !seen?.table.take_back,
      }),
      button(tr("Save as a case"), saveCase, { disabled: !seen }),
      seen && current.buttons(),
      button(tr("Invite friends"), showInvitations),
      paceMenu(settings.pace, (pace) => set({ pace })),
      botMenu(draft.bots, settings.bot, (bot) => set({ bot })),
    ),
    (news || isStale) &&
      h(
        "p.note",
        { role: "status" },
        news || tr("This game keeps the rules that it began with. A new game will have your changes."),
      ),
    seen && h(".match", {}, current.view()),
  );
}
