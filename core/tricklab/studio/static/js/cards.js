// Draws cards from their notation.

import { h } from "./dom.js";
import { t } from "./words.js";

// The variation selector keeps phones from drawing the suits as emoji.
const PIPS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };
const JOKERS = new Set(["JK", "LJ", "BJ"]);

function read(name) {
  const suit = name[0] in PIPS ? name[0] : "";
  const rank = name.slice(suit.length);
  return { suit, rank, joker: JOKERS.has(rank), red: suit === "H" || suit === "D" || rank === "BJ" };
}

export const hasSuit = (name) => read(name).suit !== "";

export function spoken(name) {
  const { suit, rank, joker } = read(name);
  return joker ? t(rank) : suit ? t(`suit-${suit}`, { rank }) : rank;
}

export function short(name) {
  const { suit, rank, joker, red } = read(name);
  const word = joker || rank === "hi" || rank === "lo";
  return h("span.pips", { is: { red } }, PIPS[suit], word ? t(rank) : rank);
}

/** A card's face. A wild card is tagged with the `face` that it stands for. */
export function card(name, face = name) {
  const { suit, rank, joker, red } = read(name);
  const label = face === name ? spoken(name) : `${spoken(name)} = ${spoken(face)}`;
  return h(
    "span.card",
    { role: "img", "aria-label": label, is: { red, joker, suitless: !suit && !joker } },
    h("span.index", {}, joker ? t(`corner-${rank}`) : [rank, h("span", {}, PIPS[suit])]),
    h("span.pip", {}, joker ? "★" : (PIPS[suit] ?? rank)),
    face !== name && h("span.stands", {}, short(face)),
  );
}

/** A sentence, with the cards that it names in their suits' colours. */
export const withPips = (text) =>
  text.split(/\b([SHDC](?:10|[2-9JQKA])|JK|LJ|BJ)\b/).map((part, at) => (at % 2 ? short(part) : part));
