"""The plays that a hand can form. While the hand only shrinks, plays are only struck out."""

from typing import Any

from tricklab.kernel.cards import SHORT, Hand, tally
from tricklab.kernel.moves import Play


class Repertoire(dict[int | None, list[Play]]):
    """A hand's plays by size, and all of them under `None`, each list made when first needed."""

    __slots__ = ("_held", "_wider", "any_size", "hand")

    def __init__(
        self, hand: Hand, wider: dict[int | None, list[Play]], any_size: list[Play], held: int = 0
    ) -> None:
        self.hand, self._wider, self._held = hand, wider, held or tally(hand)
        self.any_size = any_size and self._still_held(any_size)
        """The plays that some rule lets follow a play of another size."""

    def shrunk_to(self, hand: Hand) -> "Repertoire | None":
        """The repertoire of a later hand, unless that has gained a card."""
        held = tally(hand)
        if (self._held - held) & SHORT:
            return None
        return Repertoire(hand, self._wider | self, self.any_size, held)

    def __reduce__(self) -> tuple[Any, ...]:
        return Repertoire, (self.hand, self._wider | self, self.any_size)

    def __missing__(self, size: int | None) -> list[Play]:
        plays = self._wider.get(size)
        if plays is None:
            plays = [play for play in self._wider[None] if play.size == size]
        self[size] = plays = plays and self._still_held(plays)
        return plays

    def _still_held(self, plays: list[Play]) -> list[Play]:
        held = self._held
        return [play for play in plays if not (held - play.tally) & SHORT]
