"""A choice of cards, described as data and worked out only when it is needed."""

from functools import cache
from itertools import chain, combinations, groupby, islice
from typing import Literal

from attrs import frozen

from tricklab.kernel.cards import Card, Hand, split
from tricklab.kernel.moves import PASS, Move, Pick

Zone = int | Literal["pile", "aside"]
"""Where cards can be: a seat's hand, the face-up pile, or aside and unseen."""


@frozen(kw_only=True)
class Cards:
    """From `min` to `max` cards, or as many as there are, if only `among` these or of `ranks`.

    `take` narrows it to the `max` best or worst, which leaves a choice only among equal ranks.
    A question offers the asked seat's own hand, unless `source` names another place.
    """

    max: int
    min: int = 0
    among: Hand | None = None
    ranks: tuple[str, ...] | None = None
    take: Literal["best", "worst", "random"] | None = None
    source: Zone | None = None

    def pool(self, held: Hand) -> Hand:
        """The cards that may be chosen."""
        if self.among is not None:
            held = split(held, self.among)[0]
        if self.ranks is not None:
            held = tuple(one for one in held if one.rank in self.ranks)
        return tuple(sorted(held))

    def first(self, pool: Hand) -> Hand:
        """The cards that go when nobody is asked."""
        if self.take == "best":
            pool = tuple(sorted(pool, key=lambda one: -one.level))
        return tuple(sorted(pool[: self.max]))

    def answers(self, pool: Hand) -> tuple[Move, ...]:
        """Each distinct way to choose, once."""
        most = min(self.max, len(pool))
        if not most:
            return (PASS,)
        if self.take:
            taken = self.first(pool)
            edge = taken[0 if self.take == "best" else -1].level
            sure = tuple(one for one in taken if one.level != edge)
            tied = combinations((one for one in pool if one.level == edge), most - len(sure))
            return tuple(dict.fromkeys(Pick(sorted(sure + rest)) for rest in tied))
        if most == 1:
            picks = tuple(map(_alone, dict.fromkeys(pool)))
        else:
            few = [one for _, copies in groupby(pool) for one in islice(copies, most)]
            sizes = range(max(1, min(self.min, most)), most + 1)
            ways = chain.from_iterable(combinations(few, size) for size in sizes)
            picks = tuple(map(Pick, dict.fromkeys(ways)))
        return picks if self.min else (*picks, PASS)


@cache
def _alone(one: Card) -> Pick:
    return Pick((one,))
