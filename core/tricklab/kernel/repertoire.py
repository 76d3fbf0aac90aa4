"""The plays that a hand can form. While the hand only shrinks, plays are only struck out."""

from tricklab.kernel.cards import SHORT, Hand
from tricklab.kernel.moves import Play

Repertoire = tuple[Hand, int, list[Play], bool]
"""A hand, its tally, its plays by size, and whether one may follow a play of another size."""


def shrunk(earlier: Repertoire, hand: Hand, lost: int) -> Repertoire:
    """The repertoire of what is left of a hand that has lost cards with this tally."""
    _, held, plays, any_size = earlier
    held -= lost
    return hand, held, [play for play in plays if not (held - play.tally) & SHORT], any_size
