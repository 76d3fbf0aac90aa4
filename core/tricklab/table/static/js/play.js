// A match as one person has it: the table, the hand, the log and the standings.

import { fan } from "./cards.js";
import { button, dialog, download, grid, primary } from "./controls.js";
import { h, redraw } from "./dom.js";
import { cloth } from "./felt.js";
import { handArea, handedOver } from "./hand.js";
import { connect } from "./link.js";
import { log } from "./narration.js";
import { paper } from "./paper.js";
import { tr } from "./words.js";

const showSheet = (about) =>
  dialog(tr("Rule sheet"), () => h("div", { tabindex: 0, autofocus: true }, paper(about().sheet)), "wide");

/** `afterMatch` gives the buttons that go with the last standings. */
export function match(base, token, { onLost, afterMatch }) {
  const link = connect(base, token, { onSeen, onLost });
  const hand = handArea(link);
  const leaving = new AbortController();
  const clock = setInterval(() => link.seen?.table.seconds && redraw(), 500);
  let closeStandings;
  addEventListener("keydown", (event) => hand.onkeydown(event)?.finally(redraw), { signal: leaving.signal });

  function onSeen(seen, before) {
    const [rounds, earlier] = [seen, before ?? seen].map((each) => each.view?.results.length ?? 0);
    if (seen.view) hand.update(seen, before);
    if (rounds < earlier) closeStandings?.();
    if (rounds > earlier || (seen.view?.over && !before)) showStandings();
  }

  async function saveRecord() {
    download(
      `${link.about.name}-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.json`,
      await link.record(),
    );
  }

  function showStandings() {
    closeStandings?.();
    closeStandings = dialog(tr("Round {round} is over", link.seen.view.results.at(-1)), standings, "wide");
  }

  function standings(close) {
    const { view, table } = link.seen;
    if (!view?.results.length) return null;
    const last = view.last_play;
    const caption = last && tr("Last play: {name}", table.seats[last.seat]);
    return [
      last && h("figure.last", {}, fan(last.play), h("figcaption", {}, caption)),
      grid(view.standings, { is: { standings: true } }),
      view.over ? h("p.winners", {}, view.verdict) : handedOver(view),
      h(
        ".row.end",
        {},
        view.over && [recordButton(), afterMatch(close)],
        primary(view.over ? tr("Close") : tr("Play on"), close, {
          autofocus: true,
          key: "close",
          is: { primary: !view.over },
        }),
      ),
    ];
  }

  const recordButton = () => link.seen.table.record && button(tr("Download the match"), saveRecord);

  const buttons = () => [
    button(tr("Rules"), () => showSheet(() => link.about)),
    link.seen.view?.results.length > 0 && button(tr("Standings"), showStandings),
  ];

  function view() {
    const { trouble } = link.seen.table;
    const fault =
      trouble &&
      tr("The rule {trouble} has gone wrong, so the bots have stopped. The host's terminal says how.", { trouble });
    return [h(".felt", {}, fault && h("p.note.bad", { role: "alert" }, fault), cloth(link), hand.view()), log(link)];
  }

  function close() {
    link.close();
    leaving.abort();
    clearInterval(clock);
    closeStandings?.();
  }

  return { link, hand, view, buttons, recordButton, close };
}
