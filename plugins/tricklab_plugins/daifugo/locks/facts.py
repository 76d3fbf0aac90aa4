"""What the locks share: how plays start one, and how they refuse."""

from functools import lru_cache

from tricklab import Fact, Play, Table, Text, Veto
from tricklab_plugins.daifugo.facts import LOCK, low_wins

LOCKS_FROM_LEAD = Fact[bool]("locks-from-lead", False, "match")
"""Whether the plays that start a lock must be the first of their trick."""


def streak(play: Play, count: int, table: Table) -> list[Play]:
    """For `on_play`: the last `count` plays, this one too, if so many can start a lock here."""
    start = len(table.trick) + 1 - count
    if start < 0 or (start and table[LOCKS_FROM_LEAD]):
        return []
    return [*(earlier.play for earlier in table.trick[start:]), play]


def gap(first: Play, second: Play) -> int:
    """How many ranks apart two plays are, or 0 if either names none."""
    return abs(first.level - second.level) if first.rank and second.rank else 0


def steps_on(play: Play, ranks: int, table: Table) -> bool:
    """Whether a play is exactly so many ranks beyond the top one, in the stronger direction."""
    step = -ranks if low_wins(table) else ranks
    return not table.top or bool(play.rank and play.level == table.top.level + step)


@lru_cache(maxsize=256)
def locked(reason: Text, **values: object) -> Veto:
    """A lock's veto. It is worded once, since most are never read."""
    return Veto(reason.fill(**values), LOCK)
