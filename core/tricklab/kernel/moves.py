"""The three kinds of move: a play, a pick of cards, and a word."""

from collections.abc import Iterable
from typing import Any, Self
from weakref import WeakValueDictionary

from tricklab.kernel.cards import LEVELS, Card, Hand, spell, tally
from tricklab.kernel.language import Text, as_text

_PLAYS: "WeakValueDictionary[object, Play]" = WeakValueDictionary()


class Play:
    """Cards put on the table, under one reading. Equal plays are the same object.

    `faces` says what each card stands for, and is the card itself unless it is wild. `rank` is
    what the play goes by (a set's rank, a straight's low end), or "" if it names none. With
    `wilds_fire` off, `count` overlooks cards that stand for another.
    """

    shape: str
    rank: str
    level: int
    cards: Hand
    faces: Hand
    size: int
    jokers: int
    suits: str
    text: str
    tally: int
    _fired: tuple[str, ...]
    _key: tuple[Any, ...]
    __slots__ = (
        *("shape", "rank", "level", "cards", "faces", "size", "jokers", "suits", "text", "tally"),
        *("_fired", "_key", "__weakref__"),
    )

    def __new__(
        cls,
        shape: str,
        rank: str,
        cards: Iterable[Card],
        faces: Iterable[Card] | None = None,
        wilds_fire: bool = True,
    ) -> "Play":
        cards = tuple(cards)
        faces = cards if faces is None else tuple(faces)
        key = (shape, rank, cards, faces, wilds_fire or faces == cards)
        if known := _PLAYS.get(key):
            return known
        self = super().__new__(cls)
        self.shape, self.rank, self.cards, self.faces, self._key = shape, rank, cards, faces, key
        self.level, self.size = LEVELS[rank] if rank else -1, len(cards)
        self.jokers, names, suits, fired = 0, [], [], []
        for held, face in zip(cards, faces, strict=True):
            self.jokers += held.joker
            names.append(held.name if held is face else f"{held.name}={face.name}")
            suits.append(face.suit)
            if wilds_fire or held is face:
                fired.append(face.rank)
        self.text, self.suits, self._fired = " ".join(names), "".join(sorted(suits)), tuple(fired)
        self.tally = tally(cards)
        return _PLAYS.setdefault(key, self)

    def count(self, rank: str, *, straights: bool = True) -> int:
        """How many of the cards act as `rank`. With `straights` off, none in a straight do."""
        return self._fired.count(rank) if straights or self.shape != "straight" else 0

    def is_set(self, rank: str, size: int) -> bool:
        """Whether this is exactly `size` cards that all act as `rank`."""
        return self.size == size == self.count(rank)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, self._key


class Pick(tuple[Card, ...]):
    """Cards chosen in answer to a question."""

    __slots__ = ()

    @property
    def cards(self) -> Hand:
        return tuple(self)

    def __repr__(self) -> str:
        return spell(self)


class Word(str):
    """A move without cards. It prints as `text`, and can be typed by its label or `also`."""

    cards: Hand = ()
    label: Text
    also: tuple[str, ...]

    def __new__(cls, text: object, label: Text | None = None, also: Iterable[str] = ()) -> Self:
        self = super().__new__(cls, text)
        self.label, self.also = as_text(label or str(text)), tuple(also)
        return self

    def __reduce__(self) -> tuple[Any, ...] | str:
        return "PASS" if self is PASS else (Word, (str(self), self.label, self.also))


Move = Play | Pick | Word
PASS = Word(
    "pass",
    Text("pass", "过", "パス"),
    ("p", "no", "n", "過", "不", "不要", "不出", "过牌", "過牌", "要不起", "ぱす", "いいえ"),
)
YES = Word("yes", Text("yes", "是", "はい"), ("y", "要", "好"))
