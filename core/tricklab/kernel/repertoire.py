"""The plays that a hand can form. They are generated once, and serve while it only shrinks."""

from tricklab.kernel.cards import SHORT, Hand
from tricklab.kernel.moves import Play

Repertoire = tuple[Hand, int, list[Play], bool]
"""A hand; its tally; its plays by size, among them some whose cards have since gone; and whether a
rule may let one follow a play of another size. It is a bare tuple because each play makes one."""

EMPTY: Repertoire = (), 0, [], False


def narrowed(repertoire: Repertoire) -> Repertoire:
    """The repertoire without the plays whose cards have gone."""
    hand, held, plays, any_size = repertoire
    return hand, held, [play for play in plays if not (held - play.tally) & SHORT], any_size
