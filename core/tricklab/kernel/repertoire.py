"""The plays that a hand can form. While the hand only shrinks, plays are only struck out."""

from tricklab.kernel.cards import SHORT, Hand
from tricklab.kernel.moves import Play

Repertoire = tuple[Hand, int, list[Play], bool]
"""A hand, its tally, its plays by size, and whether one may follow a play of another size."""


def shrunk(earlier: Repertoire, hand: Hand, lost: int, levels: int) -> Repertoire:
    """The repertoire of what is left of a hand, which has `lost` a tally of cards at `levels`."""
    _, held, plays, any_size = earlier
    held, kept = held - lost, []
    for play in plays:
        if not (play.levels & levels and (held - play.tally) & SHORT):
            kept.append(play)
    return hand, held, kept, any_size
