// The person's cards and answers. It knows no rule: it only compares the cards that are picked
// with the moves that the server has listed.

import { card, hasSuit, short, spoken } from "./cards.js";
import { button, fill, h, primary } from "./dom.js";
import { spokenLine } from "./felt.js";
import { t } from "./words.js";

const MOST_IN_A_FAN = 30;

/** Cards to pick from. Where suits do not matter, or there are very many, equal cards share a pile. */
function pilesOf(names) {
  const stacked = names.length > MOST_IN_A_FAN || !names.some(hasSuit);
  const piles = [];
  for (const name of names) {
    if (stacked && piles.at(-1)?.name === name) piles.at(-1).count += 1;
    else piles.push({ name, count: 1, picked: 0 });
  }
  return { piles, stacked };
}

const copies = (names, name) => names.filter((each) => each === name).length;
const holds = (move, names) => names.every((name) => copies(move.cards, name) >= copies(names, name));

export function handArea(server, signal) {
  const element = h(".hand-area");
  let game = null;
  let piles = [];
  let stacked = false;
  let cursor = 0;
  let advice = null;
  let sent = false;

  const moves = () => game.question?.moves ?? [];
  /** A free choice comes as its cards and how many to take, in place of a list of moves. */
  const sources = () => (game.question?.free ? [game.question.free] : moves());
  const picked = (but) => piles.flatMap((pile) => (pile === but ? [] : Array(pile.picked).fill(pile.name)));

  function show(next) {
    const source = (each) => JSON.stringify(each && [each.id, each.question?.offered ?? each.hand]);
    if (source(next) !== source(game) || (sent && !next.refusal)) {
      ({ piles, stacked } = pilesOf(next?.question?.offered ?? next?.hand ?? []));
      cursor = Math.max(0, Math.min(cursor, piles.length - 1));
    }
    [game, advice, sent] = [next, null, false];
    draw();
    if (game?.question && document.activeElement === document.body) focus();
  }

  function send(text) {
    if (sent || !game?.question) return;
    sent = true;
    server.move(text);
  }

  const focus = () => element.querySelector(".pile > [tabindex='0']")?.focus({ preventScroll: true });

  function pick(pile, count) {
    pile.picked = Math.max(0, Math.min(pile.count, count));
    cursor = piles.indexOf(pile);
    game.refusal = null;
    draw();
  }

  /** The most of a pile that some move takes along with what else is picked. */
  function mostOf(pile) {
    const others = picked(pile);
    const room = (game.question?.free?.most ?? Infinity) - others.length;
    const spare = (move) => Math.min(room, copies(move.cards, pile.name) - copies(others, pile.name));
    return sources().reduce((most, move) => (spare(move) > most && holds(move, others) ? spare(move) : most), 0);
  }

  async function hint() {
    const asked = game;
    const move = await server.hint();
    if (game !== asked) return;
    const wanted = [...move.cards];
    for (const pile of piles) {
      pile.picked = Math.min(pile.count, copies(wanted, pile.name));
      wanted.splice(wanted.indexOf(pile.name), pile.picked);
    }
    [advice, game.refusal] = [move.text, null];
    draw();
  }

  function drawPile(pile, at) {
    const most = mostOf(pile);
    const label = pile.count > 1 ? `${spoken(pile.name)} × ${pile.count}` : spoken(pile.name);
    const aside = !!game.question && !most && !pile.picked;
    const dim = aside && !sources().some((move) => move.cards.includes(pile.name));
    const step = (sign, by, name) =>
      button(sign, () => pick(pile, pile.picked + by), { tabindex: -1, "data-key": `${sign}${at}`, "aria-label": t(name, { card: spoken(pile.name) }) });
    const face = h(
      "button",
      {
        type: "button",
        tabindex: at === cursor ? 0 : -1,
        "data-key": `pile-${at}`,
        "data-card": pile.name,
        "aria-label": label,
        "aria-description": dim ? t("unplayable") : pile.picked > 1 ? t("picked", pile) : null,
        "aria-pressed": pile.picked > 0,
        onclick: () => pick(pile, pile.picked ? 0 : most || pile.count),
      },
      card(pile.name),
      pile.count > 1 && h("span.copies", {}, pile.picked ? `${pile.picked}/${pile.count}` : `×${pile.count}`),
    );
    const steps = stacked && h(".steps", {}, pile.count > 1 && [step("−", -1, "fewer"), step("+", 1, "one-more")]);
    return h(".pile", { is: { aside, dim, picked: pile.picked > 0, deep: pile.count > 1 } }, face, steps);
  }

  function answers() {
    const names = picked();
    const readings = moves().filter((move) => names.length > 0 && move.cards.length === names.length && holds(move, names));
    const answer = (move, ...label) =>
      h("button", { type: "button", is: { advised: move.text === advice }, "data-key": `=${move.text}`, onclick: () => send(move.text) }, label);
    const reading = (move) => answer(move, move.faces.filter((face, at) => face !== move.cards[at] || readsPlainly(move)).map(short));
    const verb = t(game.question.kind === "play" ? "play" : "choose");
    const { free } = game.question;
    const fits = readings.length > 0 || (free && names.length >= free.least && names.length <= free.most && holds(free, names));
    const attributes = { disabled: names.length === 0, "data-key": "play", is: { primary: fits } };
    return [
      h(
        ".row.answers",
        {},
        sources().some((move) => move.cards.length > 0) || game.question.kind === "play" ? primary(verb, playPicked, attributes) : null,
        moves().filter((move) => move.label).map((move) => answer(move, move.label)),
        button(t("hint"), hint, { is: { ghost: true } }),
      ),
      readings.length > 1 && h(".row.readings", { role: "group", "aria-label": t("stands-for") }, h("span", {}, t("stands-for")), readings.map(reading)),
    ];
  }

  function playPicked() {
    if (picked().length > 0) send(picked().join(" "));
  }

  function draw() {
    if (!game) return fill(element);
    const { question, refusal, winners } = game;
    const prompt = question?.prompt ?? (winners === null ? t("waiting") : t("winners", { winners }));
    const cards = h(".hand", { role: "toolbar", "aria-label": t(question?.offered ? "offered" : "hand"), is: { stacked }, "--cards": piles.length, onkeydown }, piles.map(drawPile));
    return fill(
      element,
      h(".prompt", { role: "status", is: { refused: refusal, asked: question } }, refusal ? spokenLine(refusal) : prompt),
      h(".choices", {}, question && answers()),
      cards,
      question?.offered && h("p.held", {}, t("hand"), " ", game.hand.map(short)),
      h("p.keys", {}, t(stacked ? "keys-stacked" : "keys")),
    );
  }

  function onkeydown(event) {
    const go = (to) => {
      cursor = (to + piles.length) % piles.length;
      draw();
      focus();
    };
    const pile = piles[cursor];
    const action = {
      ArrowLeft: () => go(cursor - 1),
      ArrowRight: () => go(cursor + 1),
      Home: () => go(0),
      End: () => go(-1),
      ArrowUp: () => pick(pile, pile.picked + 1),
      ArrowDown: () => pick(pile, pile.picked - 1),
      Enter: playPicked,
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  }

  function shortcut({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || !game?.question || target.closest("input, select, dialog")) return;
    if (key.toLowerCase() === "p") send("pass");
    if (key.toLowerCase() === "h") hint();
  }

  document.addEventListener("keydown", shortcut, { signal });
  return { element, show };
}

const readsPlainly = (move) => move.faces.every((face, at) => face === move.cards[at]);
