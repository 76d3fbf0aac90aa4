"""The plays that a hand can form. While the hand only shrinks, plays are only struck out."""

from tricklab.kernel.cards import SHORT, Hand
from tricklab.kernel.moves import Play

Repertoire = tuple[Hand, int, list[Play]]
"""A hand, its tally, and its plays."""


def struck(plays: list[Play], hand: Hand, held: int) -> Repertoire:
    """Those of some plays that a hand with the tally `held` can still make."""
    return hand, held, [play for play in plays if not (held - play.tally) & SHORT]
