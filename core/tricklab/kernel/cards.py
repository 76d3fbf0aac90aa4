"""Cards. There is one object for each, and a hand is a sorted tuple of them."""

from collections.abc import Iterable
from typing import Any

SUITS = ("S", "H", "D", "C")
RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
JOKERS = ("LJ", "BJ", "JK")
LEVELS = {rank: level for level, rank in enumerate(("lo", *RANKS, "hi", *JOKERS))}
"""The order in which hands are sorted. `lo` and `hi` are only ever stood for, never dealt."""


class Card(int):
    """A card, or what a wild card stands for. `suit` is "" where it has none.

    It is an `int` only so that hands sort and hash at the speed of C.
    """

    name: str
    rank: str
    suit: str
    level: int
    joker: bool

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (str(self),)


Hand = tuple[Card, ...]
_CARDS: dict[str, Card] = {}
for _rank, _level in LEVELS.items():
    for _suit in ("",) if _rank in JOKERS else (*SUITS, ""):
        _new = _CARDS[_suit + _rank] = Card(len(_CARDS) + 1)
        _new.name = _suit + _rank
        _new.rank, _new.suit, _new.level, _new.joker = _rank, _suit, _level, _rank in JOKERS

MOST_COPIES = {
    one: 15 if one.suit else 63 for one in _CARDS.values() if one.rank not in ("lo", "hi")
}
"""How many of each card a deck may hold: its room in a `tally`, but for one spare bit."""
_ONE = [0] * (len(_CARDS) + 1)
SHORT, _next = 0, 1
for _new in sorted(MOST_COPIES, key=lambda one: not (one.suit or one.joker)):
    _ONE[_new], _next = _next, _next * 2 * (MOST_COPIES[_new] + 1)
    SHORT |= _next >> 1
# Where `tally(held) - tally(wanted)` has any bit of SHORT, some wanted card is not held.


def tally(cards: Iterable[Card]) -> int:
    """How many there are of each card, packed into one number."""
    return sum(map(_ONE.__getitem__, cards))


def card(name: str) -> Card:
    """The card that prints as `name`: `S3`, `10`, `JK`."""
    return _CARDS[name]


def spell(cards: Iterable[Card]) -> str:
    """Cards in the notation, separated by spaces."""
    return " ".join([one.name for one in cards])


def split(held: Iterable[Card], wanted: Iterable[Card]) -> tuple[Hand, Hand]:
    """Those of `wanted` that are held, each copy counting once, and what is then left."""
    found, left = [], list(held)
    for one in wanted:
        if one in left:
            left.remove(one)
            found.append(one)
    return tuple(found), tuple(left)
