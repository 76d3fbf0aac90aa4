// Draws the table: the seats, the cards played, and what the rules have just done.

import { fan } from "./cards.js";
import { h } from "./dom.js";
import { linesOf, spokenLine } from "./narration.js";
import { tr } from "./words.js";

const MOST_BACKS = 7;
const MOST_CALLS = 2;
const FEWEST_PLAYS = 3;

export function cloth(link) {
  const { view, table } = link.seen;
  const from = view.seating.indexOf(view.seat ?? 0);
  const [nearest, ...others] = [...view.seating.slice(from), ...view.seating.slice(0, from)];
  const seatAt = (number, angle) => seat(view, number, table.seats[number], angle);
  const round = tr("Round {round}", view) + (view.rounds ? ` / ${view.rounds}` : "");
  return h(
    ".cloth",
    {},
    h(
      ".state",
      {},
      h("span", {}, round, " · ", h("span.order", {}, view.order)),
      view.facts.map((fact) => h("span.fact", {}, fact)),
    ),
    h(
      ".others",
      {},
      others.map((number, at) => seatAt(number, (Math.PI * (at + 0.5)) / others.length)),
    ),
    h(
      ".middle",
      {},
      trick(view, table),
      h(
        ".calls",
        {},
        calls(view).map((line) => h("p", {}, spokenLine(line, link))),
      ),
    ),
    h(".yours", {}, seatAt(nearest)),
  );
}

/** The rules that have fired since the last play. */
function calls(view) {
  const lines = linesOf(view);
  const since = lines.slice(lines.findLastIndex((line) => line.kind === "play" || line.kind === "deal"));
  return since.filter((line) => line.rule).slice(-MOST_CALLS);
}

/** A trick of one card each is shown whole. The last one lingers, or a play that cuts would never be seen. */
function trick(view, table) {
  const swept = view.trick.length === 0;
  const plays = swept ? view.last_trick : view.trick;
  const isOneEach =
    plays.every(({ play }) => !play.includes(" ")) && new Set(plays.map((each) => each.seat)).size === plays.length;
  const top = plays.findLast((each) => !each.under);
  const figure = (each) =>
    h(
      "figure.play",
      { is: { highest: each === top }, key: `${each.seat} ${each.play}` },
      fan(each.play),
      h("figcaption", {}, table.seats[each.seat].name),
    );
  const label = swept && plays.length > 0 && h("span.caption", {}, tr("Last trick"));
  return h(
    ".trick",
    { is: { swept, whole: isOneEach } },
    label,
    plays.slice(isOneEach ? 0 : -FEWEST_PLAYS).map(figure),
  );
}

export const teamName = (team) => tr("Team {letter}", { letter: "ABCDEFGHIJ"[team] });

function seat(view, number, { name, bot, away }, angle) {
  const { count, total, marks, left, passed, team } = view.seats[number];
  const backs = Array.from({ length: Math.min(count ?? MOST_BACKS, MOST_BACKS) }, (_, at) => h("i", { "--at": at }));
  const place = angle && { "--x": -Math.cos(angle), "--y": Math.sin(angle) };
  return h(
    ".seat",
    {
      is: { out: left, deciding: view.turn === number },
      key: number,
      "data-team": team,
      title: team === null ? null : teamName(team),
      ...place,
    },
    angle && h(".backs", { "--backs": backs.length }, !left && backs),
    h(".plate", {}, h("strong", {}, name), !left && h("span.count", { title: tr("Cards left") }, count ?? "?")),
    h(
      ".marks",
      {},
      passed && !left && h("span.passed", {}, tr("passed")),
      away && h("span.passed", {}, tr("a bot stands in")),
      [bot && tr("bot"), left, ...marks].filter(Boolean).map((mark) => h("span", {}, mark)),
      total !== 0 && h("span", {}, tr("{total} pt", { total })),
    ),
  );
}
