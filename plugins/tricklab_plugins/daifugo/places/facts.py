"""What the rules about the Tycoon's downfall share."""

from tricklab import Effects, Fact, Leave, Play, Remember, Rule, Table, Tier, hookimpl
from tricklab_plugins.daifugo.facts import FALLEN

TOPPLED = Fact[int | None]("toppled", None)
"""The Tycoon, once the downfall has struck in this round."""

LAST_TOPPLED = Fact[int | None]("last-toppled", None, "match")
"""Who was `TOPPLED` in the last round. Read it with `last_toppled`."""


def last_toppled(table: Table) -> int | None:
    """Who suffered the downfall in the last round, unless titles have been dropped since."""
    return table[LAST_TOPPLED] if table.previous else None


def gone_out(table: Table) -> list[int]:
    """The seats that have gone out cleanly in this round, the earliest first."""
    return [left.seat for left in table.left if left.tier.level < 0]


class WithDownfall(Rule):
    """A rule that brings the downfall with it. However many are on, the Tycoon falls once."""

    @hookimpl
    def on_out(self, seat: int, table: Table) -> Effects:
        if table.previous and table.previous[0] in table.active and gone_out(table) == [seat]:
            tycoon = table.previous[0]
            return [Remember(TOPPLED, tycoon), Leave(tycoon, FALLEN, tag="downfall")]
        return []

    @hookimpl
    def tier(self, seat: int, play: Play | None, table: Table) -> Tier | None:
        # The winning play may empty the Tycoon's hand too, before the fall has resolved.
        return FALLEN if seat == table[TOPPLED] and not play else None

    @hookimpl
    def on_round_end(self, table: Table) -> Effects:
        return [Remember(LAST_TOPPLED, table[TOPPLED])]
