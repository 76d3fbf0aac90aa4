// Draws the table: the seats, the cards played, and what the rules have just done.

import { card, withPips } from "./cards.js";
import { h } from "./dom.js";
import { t } from "./words.js";

const MOST_BACKS = 7;
const MOST_CALLS = 2;

export const spokenLine = ({ rule, said }) => [rule && h("b.tag", {}, rule), withPips(said)];

/** `before` is the game as it was last drawn, so that only what is new moves. */
export function felt(game, before) {
  const [you, ...others] = game.seats;
  const round = t("round", game) + (game.rounds ? ` / ${game.rounds}` : "");
  const fresh = JSON.stringify(newest(game)) !== JSON.stringify(before && newest(before));
  return [
    h(
      ".state",
      {},
      h("span", {}, `${game.name} · ${round} `, h("span.direction", { role: "img", "aria-label": t("direction") }, game.direction > 0 ? "↻" : "↺")),
      game.facts.map((fact) => h("span.fact", {}, fact)),
    ),
    h(".others", {}, others.map((each, at) => seat(each, (Math.PI * (at + 0.5)) / others.length))),
    h(
      ".middle",
      {},
      h(".trick", { is: { fresh } }, game.trick.map((each) => play(each)), game.swept && play(game.swept, true)),
      h(".calls", {}, calls(game.log).map((line) => h("p", {}, spokenLine(line)))),
    ),
    h(".yours", {}, seat(you)),
  ];
}

const newest = (game) => game.trick.at(-1) ?? game.swept;

/** The rules that have fired since the last play. */
function calls(log) {
  const since = log.slice(log.findLastIndex((line) => line.kind === "play" || line.kind === "deal"));
  return since.filter((line) => line.rule).slice(-MOST_CALLS);
}

function play({ cards, faces, by }, swept = false) {
  const drawn = cards.map((name, at) => card(name, faces[at]));
  const caption = swept ? t("last-trick", { by }) : by;
  return h("figure.play", { is: { swept }, "--cards": cards.length }, h(".fan", {}, drawn), h("figcaption", {}, caption));
}

function seat({ name, count, total, marks, out, passed, deciding }, angle) {
  const backs = Array.from({ length: Math.min(count ?? MOST_BACKS, MOST_BACKS) }, (_, at) => h("i", { "--at": at }));
  const place = angle && { "--x": -Math.cos(angle), "--y": Math.sin(angle) };
  return h(
    ".seat",
    { is: { out, deciding }, ...place },
    angle && h(".backs", { "--backs": backs.length }, backs),
    h(".plate", {}, h("strong", {}, name), !out && h("span.count", { title: t("cards-left") }, count ?? "?")),
    h(
      ".marks",
      {},
      passed && !out && h("span.passed", {}, t("passed")),
      marks.map((mark) => h("span", {}, mark)),
      total !== 0 && h("span", {}, t("points", { total })),
    ),
  );
}
