// The Try page: runs a game against the bots, and keeps its log.

import { get, post, remove } from "./api.js";
import { withPips } from "./cards.js";
import { button, dialog, download, fill, grid, h, labelled, menu, plainChoices, primary } from "./dom.js";
import { draft, library, usable } from "./draft.js";
import { felt, spokenLine } from "./felt.js";
import { handArea } from "./hand.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

const PAUSES = { slow: 1500, normal: 750, instant: 0 };

export function tryPage(signal) {
  const settings = recall("table", { bot: "", pace: "normal" });
  const bar = h(".bar");
  const cloth = h(".cloth");
  const hand = handArea({ move: (move) => act("move", { move }), hint: () => post(`games/${game.id}/hint`) }, signal);
  const room = h(".felt", {}, cloth, hand.element);
  const log = h("ol", { tabindex: 0, "aria-label": t("log") });
  const announcer = h(".unseen", { "aria-live": "polite" });
  let game = null;
  let timer;
  let queue = Promise.resolve();
  let pending = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** One request at a time, each of which gives the game as it then stands. */
  function inTurn(request) {
    clearTimeout(timer);
    room.ariaBusy = ++pending > 0;
    const done = queue.then(request).then(show, lost).finally(() => (room.ariaBusy = --pending > 0));
    queue = done.catch(() => {});
    return done;
  }

  function lost(error) {
    show(error.status === 404 ? null : game, false);
    throw error;
  }

  const act = (what, body) => inTurn(() => game && post(`games/${game.id}/${what}`, body));
  const newGame = () => post("games", { toml: draft.toml, bot: settings.bot, replaces: recall("game", "") });
  const deal = () => inTurn(newGame);

  function show(next, playOn = true) {
    const before = game?.id === next?.id ? game : null;
    game = next;
    remember("game", game?.id);
    if (signal.aborted) return;
    showBar();
    hand.show(game);
    fill(cloth, game ? felt(game, before) : h(".middle", {}, primary(t("deal"), deal, { disabled: !usable() })));
    fill(log, game?.log.map((line) => h("li", { is: { [line.kind]: true } }, spokenLine(line))));
    log.scrollTop = log.scrollHeight;
    fill(announcer, game?.log.slice(before?.log.length ?? -1).map((line) => h("p", {}, line.rule, " ", withPips(line.said))));
    if (before && (game.result?.round ?? 0) > (before.result?.round ?? 0)) showResult();
    else if (playOn) letBotsPlay();
  }

  function letBotsPlay() {
    clearTimeout(timer);
    if (!game?.waiting || signal.aborted) return;
    const pause = PAUSES[settings.pace] / (game.hand.length > 0 ? 1 : 3);
    timer = setTimeout(() => act("advance", { far: pause === 0 }), pause);
  }

  function pausing(title, content) {
    clearTimeout(timer);
    dialog(title, content).addEventListener("close", letBotsPlay);
  }

  function showResult() {
    const { result, winners } = game;
    pausing(t("round-over", result), (close) => [
      grid(result.rows),
      result.facts.length > 0 && h("p", {}, result.facts.join(" · ")),
      winners && h("p.winners", {}, t("winners", { winners })),
      h(".row.end", {}, primary(t(winners === null ? "play-on" : "close"), close, { autofocus: true })),
    ]);
  }

  function saveCase() {
    const name = h("input", { type: "text", placeholder: t("case-example") });
    const save = async () => {
      const { file, text } = await post(`games/${game.id}/case`, { name: name.value });
      download(file, text);
      return null;
    };
    pausing(t("save-case"), (close) => [
      h("p", {}, t("case-closes")),
      labelled(t("name"), name),
      h(".row.end", {}, button(t("cancel"), close), primary(t("save-and-close"), () => inTurn(save).finally(close))),
    ]);
  }

  function showBar() {
    const set = (key) => (value) => remember("table", Object.assign(settings, { [key]: value }));
    const bots = [{ value: "", label: t("usual-bot") }, ...plainChoices(library.bots)];
    const paces = Object.keys(PAUSES).map((value) => ({ value, label: t(value) }));
    const leave = () => inTurn(() => remove(`games/${game.id}`).then(() => null));
    const stale = game && game.toml !== draft.toml;
    const parts = [
      button(t("deal"), deal, { disabled: !usable(), is: { primary: stale || game?.winners } }),
      button(t("take-back"), () => act("back"), { disabled: !game?.canTakeBack }),
      button(t("save-case"), saveCase, { disabled: !game }),
      game?.result && button(t("standings"), showResult),
      button(t("leave"), leave, { disabled: !game }),
      labelled(t("pace"), menu(paces, settings.pace, set("pace"), { "data-key": "pace" })),
      labelled(t("bots"), menu(bots, settings.bot, set("bot"), { "data-key": "bots" })),
      stale && h("p.note", {}, t("rules-changed")),
    ].filter(Boolean);
    // Drawing it again at each bot's move would shut an open menu, or swallow a click.
    const same = parts.length === bar.children.length && parts.every((part, at) => part.isEqualNode(bar.children[at]));
    if (!same) fill(bar, parts);
  }

  /** A game in which the person has yet to move is dealt again when the rules have changed. */
  const update = () =>
    inTurn(async () => {
      const id = recall("game", "");
      const kept = id ? await get(`games/${id}`) : null;
      const worthKeeping = kept && (kept.toml === draft.toml || kept.canTakeBack);
      return worthKeeping || !usable() ? kept : newGame();
    });

  const side = h("aside.panel.log", {}, h("h2", {}, t("log")), log, announcer);
  return { element: h(".try", {}, bar, room, side), update };
}
