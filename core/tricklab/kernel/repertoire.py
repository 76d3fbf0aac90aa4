"""The plays that a hand can form. They are generated once, and serve while it only shrinks."""

from functools import lru_cache
from itertools import filterfalse
from operator import attrgetter

from tricklab.kernel.cards import SHORT, Hand, tally
from tricklab.kernel.chains import Hooks
from tricklab.kernel.facts import Settings
from tricklab.kernel.moves import Play

Repertoire = tuple[Hand, int, list[Play], list[Play]]
"""A hand, its tally, its plays by size, and those of them that have sponsors. The cards of some may
have gone since. It is a bare tuple because every play makes a new one."""

EMPTY: Repertoire = (), 0, [], []
MAX_PLAYS = 50_000
_SIZE, _TEXT = attrgetter("size"), attrgetter("text")


def narrowed(repertoire: Repertoire) -> Repertoire:
    """The repertoire without the plays whose cards have gone."""
    hand, held, plays, sponsored = repertoire
    return hand, held, playable(plays, held), sponsored and playable(sponsored, held)


def playable(plays: list[Play], held: int) -> list[Play]:
    """Those of some plays whose cards are all in a hand with this tally."""
    return [play for play in plays if not (held - play.tally) & SHORT]


class Shapes:
    """Asks the rules what hands can form."""

    def __init__(self, hooks: Hooks, settings: Settings) -> None:
        self._hooks, self._settings = hooks, settings
        self._room = 0 if hooks.observer else MAX_PLAYS
        self._unsponsored: set[Play] = set()
        self.sponsors = lru_cache(self._room)(self._sponsors)

    def __call__(self, hand: Hand) -> list[Play]:
        """A hand's plays, by size. Of two written alike, the first rule's stands."""
        answers, plays = self._hooks.shapes.gather(hand, self._settings), []
        for _, answer in answers:
            plays += answer
        if len(answers) > 1 and len({*map(_TEXT, plays)}) < len(plays):
            plays = [*{play.text: play for play in reversed(plays)}.values()][::-1]
        plays.sort(key=_SIZE)
        return plays

    def repertoire(self, hand: Hand) -> Repertoire:
        plays, sponsored = self(hand), []
        if self._hooks.any_size.calls and not self._unsponsored.issuperset(plays):
            sponsored = [*filter(self.sponsors, filterfalse(self._unsponsored.__contains__, plays))]
            self._unsponsored |= {*plays}.difference(sponsored)
            if len(self._unsponsored) > self._room:
                self._unsponsored = set()
        return hand, tally(hand), plays, sponsored

    def _sponsors(self, play: Play) -> tuple[str, ...]:
        """The rules that judge this play against one of another size."""
        return tuple(rule for rule, asks in self._hooks.any_size.gather(play) if asks)
