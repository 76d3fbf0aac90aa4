"""The plays that a hand can form. While the hand only shrinks, plays are only struck out."""

from typing import Any

from tricklab.kernel.cards import SHORT, Hand
from tricklab.kernel.moves import Play


class Repertoire(dict[int | None, list[Play]]):
    """A hand's plays by size, and all of them under `None`, each list made when first needed."""

    __slots__ = ("_held", "_wider", "any_size", "hand")

    def __init__(
        self, hand: Hand, held: int, wider: dict[int | None, list[Play]], any_size: list[Play]
    ) -> None:
        self.hand, self._held, self._wider = hand, held, wider
        self.any_size = any_size and [play for play in any_size if not (held - play.tally) & SHORT]
        """The plays that some rule lets follow a play of another size."""

    def shrunk_to(self, hand: Hand, held: int) -> "Repertoire | None":
        """The repertoire of a later hand, with the tally `held`, unless it has gained a card."""
        if (self._held - held) & SHORT:
            return None
        return Repertoire(hand, held, self._wider | self, self.any_size)

    def __missing__(self, size: int | None) -> list[Play]:
        plays, held = self._wider.get(size), self._held
        if plays is None:
            plays = [play for play in self._wider[None] if play.size == size]
        self[size] = plays = plays and [play for play in plays if not (held - play.tally) & SHORT]
        return plays

    def __reduce__(self) -> tuple[Any, ...]:
        return Repertoire, (self.hand, self._held, self._wider | self, self.any_size)
