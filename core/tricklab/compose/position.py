"""Reads and checks the arguments that start a game. Every fault is a `ValueError`."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from tricklab.compose.library import Library
from tricklab.compose.problems import suggestion
from tricklab.compose.wording import tidy
from tricklab.kernel.cards import Card, Hand, card, spell, split
from tricklab.kernel.facts import Fact, Memory
from tricklab.kernel.language import fold_name
from tricklab.kernel.notation import read_cards
from tricklab.kernel.rule import Rule


def listed(value: Any, name: str) -> list[Any]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise ValueError(f"{name} must be a list, not {value!r:.60}")
    return list(value)


def read_hand(text: str | Iterable[Card], deck: Hand) -> Hand:
    """The cards of this deck that a text names, sorted."""
    if not isinstance(text, str):
        cards = listed(text, "a hand")
        if all(type(one) is Card and one in deck for one in cards):
            return tuple(sorted(cards))
        text = " ".join(map(str, cards))
    try:
        typed = read_cards(text, deck)
    except ValueError as error:
        raise ValueError(f"cannot read {str(error)!r} as a card") from None
    hand = []
    for named, face in typed:
        found = named if named in deck else card(named.rank)
        if face or found not in deck:
            suited = (
                not face
                and not named.suit
                and card(named.rank if named.joker else "S" + named.rank) in deck
            )
            problem = "needs a suit" if suited else "is not a card of this deck"
            raise ValueError(f"{named}{f'={face}' if face else ''} {problem}")
        hand.append(found)
    return tuple(sorted(hand))


def read_deal(texts: Any, deck: Hand) -> tuple[Hand, ...]:
    hands = tuple(read_hand(text, deck) for text in listed(texts, "hands"))
    if extra := split((one for hand in hands for one in hand), deck)[1]:
        raise ValueError(f"the hands hold more of {spell(sorted(set(extra)))} than the deck does")
    if sum(map(bool, hands)) < 2:
        raise ValueError("at least two hands must hold cards")
    return hands


def _whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def check(
    sizes: range,
    players: Any,
    seed: Any,
    rounds: Any,
    deals: Sequence[tuple[Hand, ...]],
    lead: Any,
    previous: tuple[Any, ...],
    phase: Any,
) -> None:
    if not _whole(players) or players not in sizes:
        takes = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])
        raise ValueError(f"these rules take {takes} players, not {players!r}")
    if seed is not None and not _whole(seed):
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    if rounds != "endless" and not (_whole(rounds) and rounds > 0):
        raise ValueError(f'rounds must be 1 or more, or "endless", not {rounds!r}')
    for deal in deals:
        if deal and len(deal) != players:
            raise ValueError(f"there are {len(deal)} hands for {players} players")
    if lead is not None and not (_whole(lead) and 0 <= lead < players):
        raise ValueError(f"lead must be a seat from 0 to {players - 1}, not {lead!r}")
    if previous and not (all(map(_whole, previous)) and sorted(previous) == [*range(players)]):
        raise ValueError(f"previous must name each seat from 0 to {players - 1} once")
    if phase not in (None, "play"):
        raise ValueError(f'phase must be "play" or left out, not {phase!r}')


def find_fact(name: str, library: Library, rules: Sequence[Rule]) -> Fact[Any]:
    """A published fact or a rule's memory, by its name, which may end in `:seat`."""
    base, _, seat = tidy(name).partition(":")
    known = dict(library.facts)
    for rule in rules:
        for cls in type(rule).__mro__:
            memories = (key for key, value in vars(cls).items() if isinstance(value, Memory))
            known |= {getattr(rule, key): getattr(rule, key) for key in memories}
    fact = known.get(base) or {fold_name(key): known[key] for key in known}.get(fold_name(base))
    if fact is None or not (seat.isdecimal() or not seat):
        raise ValueError(f"there is no fact {name}.{suggestion(base, known)}")
    return fact.of(int(seat)) if seat else fact


def frozen_value(value: Any) -> Any:
    """A TOML value as a fact holds it."""
    if isinstance(value, dict):
        raise ValueError("a fact cannot hold a table")
    return tuple(map(frozen_value, value)) if isinstance(value, list) else value


def read_facts(
    facts: Mapping[str, Any], library: Library, rules: Sequence[Rule]
) -> dict[Fact[Any], Any]:
    if not isinstance(facts, Mapping):
        raise ValueError(f"facts must be a table of values by name, not {facts!r:.60}")
    read = {
        find_fact(str(name), library, rules): frozen_value(value) for name, value in facts.items()
    }
    for fact, value in read.items():
        kind = next(
            (kind for kind in (bool, int, str, tuple) if isinstance(fact.default, kind)), object
        )
        if not isinstance(value, kind):
            raise ValueError(f"the fact {fact} holds a {kind.__name__}, not {value!r}")
    return read
