// Cards to pick from. It knows no rule: it only compares what is picked with the moves that it is given.

import { card, hasSuit, spoken } from "./cards.js";
import { h } from "./dom.js";
import { tr } from "./words.js";

const MOST_IN_A_FAN = 30;

const copies = (names, name) => names.filter((each) => each === name).length;
export const holds = (cards, names) => names.every((name) => copies(cards, name) >= copies(names, name));

/** Where suits do not matter, or there are very many, equal cards share a pile. */
export function pilesOf(names) {
  const stacked = names.length > MOST_IN_A_FAN || !names.some(hasSuit);
  const piles = [];
  for (const name of names) {
    const same = stacked && piles.find((pile) => pile.name === name);
    if (same) same.count += 1;
    else piles.push({ name, count: 1, picked: 0 });
  }
  let cursor = 0;
  let wantsFocus = false;

  const picked = (but) => piles.flatMap((pile) => (pile === but ? [] : Array(pile.picked).fill(pile.name)));

  /** On a touch screen the ring of the focus would look like a pick. */
  const focus = () => (wantsFocus = matchMedia("(hover: hover)").matches || !!document.querySelector(":focus-visible"));

  function select(cards) {
    const wanted = [...cards];
    for (const pile of piles) {
      pile.picked = Math.min(pile.count, copies(wanted, pile.name));
      if (pile.picked) cursor = piles.indexOf(pile);
      for (let taken = 0; taken < pile.picked; taken++) wanted.splice(wanted.indexOf(pile.name), 1);
    }
  }

  /** `choices` holds the cards of each move, of which at `most` so many may be taken. */
  function view({ label, choices, most, got, onPick, onEnter }) {
    function pick(pile, count) {
      pile.picked = Math.max(0, Math.min(pile.count, count));
      cursor = piles.indexOf(pile);
      return onPick(pile.picked > 0 && isDark(pile) ? pile.name : null);
    }

    const playable = new Set(choices?.flat());
    const isDark = (pile) => !!choices && !playable.has(pile.name);

    /** The most of a pile that some move takes along with what else is picked. */
    function mostOf(pile) {
      const others = picked(pile);
      const spare = (cards) => Math.min(most - others.length, copies(cards, pile.name) - copies(others, pile.name));
      return (choices ?? []).reduce(
        (best, cards) => (spare(cards) > best && holds(cards, others) ? spare(cards) : best),
        0,
      );
    }

    function onkeydown(event) {
      const go = (to) => {
        cursor = (to + piles.length) % piles.length;
        wantsFocus = true;
      };
      const pile = piles[cursor];
      const action = {
        ArrowLeft: () => go(cursor - 1),
        ArrowRight: () => go(cursor + 1),
        Home: () => go(0),
        End: () => go(-1),
        ArrowUp: () => pick(pile, pile.picked + 1),
        ArrowDown: () => pick(pile, pile.picked - 1),
        " ": () => toggle(pile),
        Enter: () => event.repeat || onEnter(),
      }[event.key];
      if (!action || event.altKey) return;
      event.preventDefault();
      return action();
    }

    const toggle = (pile) => pick(pile, pile.picked ? 0 : mostOf(pile) || pile.count);

    function drawn(pile, at) {
      const name = spoken(pile.name);
      const step = (sign, by, said) =>
        h(
          "button",
          { type: "button", tabindex: -1, "aria-label": said, onclick: () => pick(pile, pile.picked + by) },
          sign,
        );
      const after = (element) => {
        if (!wantsFocus || at !== cursor) return;
        wantsFocus = false;
        element.focus({ preventScroll: true });
      };
      const face = h(
        "button",
        {
          type: "button",
          tabindex: at === cursor ? 0 : -1,
          "data-card": pile.name,
          "aria-label": pile.count > 1 ? `${name} × ${pile.count}` : name,
          "aria-description": isDark(pile)
            ? tr("not in any move now")
            : pile.picked > 1
              ? tr("{picked} picked", pile)
              : null,
          "aria-pressed": pile.picked > 0,
          onclick: () => toggle(pile),
          after,
        },
        card(pile.name),
        pile.count > 1 && h("span.copies", {}, pile.picked ? `${pile.picked}/${pile.count}` : `×${pile.count}`),
      );
      const steps = pile.count > 1 && [
        step("−", -1, tr("One {card} fewer", { card: name })),
        step("+", 1, tr("One more {card}", { card: name })),
      ];
      const is = {
        aside: choices && !pile.picked && !mostOf(pile),
        dim: isDark(pile),
        picked: pile.picked > 0,
        deep: pile.count > 1,
        got: got.includes(pile.name),
      };
      return h(".pile", { is }, face, stacked && h(".steps", {}, steps));
    }

    return h(
      ".hand",
      { role: "toolbar", "aria-label": label, is: { stacked }, "--cards": piles.length, onkeydown },
      piles.map(drawn),
    );
  }

  return { names, stacked, picked, select, view, focus };
}
