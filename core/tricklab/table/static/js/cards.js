// Draws cards from their notation.

import { h } from "./dom.js";
import { tr } from "./words.js";

// The variation selector keeps phones from drawing the suits as emoji.
const PIPS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };
const SUITED = /^([SHDC])(10|[2-9JQKA]|hi|lo)$/;
const NAMED = /\b([SHDC](?:10|[2-9JQKA]|hi|lo)|JK|LJ|BJ)\b/;

/** For each joker, its name and what its corner says. */
const JOKERS = {
  JK: () => [tr("Joker"), tr("JOKER")],
  LJ: () => [tr("Little joker"), tr("LITTLE")],
  BJ: () => [tr("Big joker"), tr("BIG")],
  Crown: () => [tr("Crown joker"), tr("CROWN")],
};
const SPOKEN = {
  S: (rank) => tr("{rank} of spades", { rank }),
  H: (rank) => tr("{rank} of hearts", { rank }),
  D: (rank) => tr("{rank} of diamonds", { rank }),
  C: (rank) => tr("{rank} of clubs", { rank }),
};

function read(name) {
  const [, suit = "", rank = name] = SUITED.exec(name) ?? [];
  const joker = Object.hasOwn(JOKERS, rank) && JOKERS[rank]();
  const beyond = { hi: tr("above 2"), lo: tr("below 3") }[rank];
  return { suit, rank: beyond ?? rank, joker, red: suit === "H" || suit === "D" || rank === "BJ" };
}

/** A play's `cards`, the `faces` that they stand for, and the `mark` of its reading. */
export function readPlay(text) {
  const [, bare, mark] = /^(.*?)(?: \((.+)\))?$/.exec(text);
  const pairs = bare
    .split(" ")
    .filter(Boolean)
    .map((each) => each.split("="));
  return { text, mark, cards: pairs.map((pair) => pair[0]), faces: pairs.map((pair) => pair.at(-1)) };
}

export const hasSuit = (name) => SUITED.test(name);

export function spoken(name) {
  const { suit, rank, joker } = read(name);
  return joker ? joker[0] : suit ? SPOKEN[suit](rank) : rank;
}

export function short(name) {
  const { suit, rank, joker, red } = read(name);
  return h("span.pips", { is: { red } }, PIPS[suit], joker ? joker[0] : rank);
}

/** A card's face. A wild card is tagged with the `face` that it stands for. */
export function card(name, face = name) {
  const { suit, rank, joker, red } = read(name);
  const label = face === name ? spoken(name) : `${spoken(name)} = ${spoken(face)}`;
  return h(
    "span.card",
    {
      role: "img",
      "aria-label": label,
      is: { red, joker, suitless: !suit && !joker, wordy: !joker && rank.length > 2 },
    },
    h("span.index", {}, joker ? joker[1] : [rank, h("span", {}, PIPS[suit])]),
    h("span.pip", {}, joker ? "★" : (PIPS[suit] ?? rank.slice(0, 2))),
    face !== name && h("span.stands", {}, short(face)),
  );
}

/** A play or a hand, as overlapping cards. */
export function fan(text) {
  const { cards, faces } = readPlay(text);
  return h(
    ".fan",
    { "--cards": cards.length },
    cards.map((name, at) => card(name, faces[at])),
  );
}

/** A sentence, with the cards that it names in their suits' colours. People's `names` stay as they are. */
export function withPips(text, names = []) {
  const name = names.find((each) => NAMED.test(each) && text.includes(each));
  if (name) return text.split(name).map((part, at) => [at > 0 && h("span", {}, name), withPips(part, names)]);
  return text.split(NAMED).map((part, at) => (at % 2 ? short(part) : part));
}
