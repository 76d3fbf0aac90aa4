from tricklab import OUT, Effects, Leave, Play, Rank, Rule, Table, Tier, hookimpl, rule
from tricklab_plugins.daifugo.facts import revolt


@rule(
    "great-revolution",
    game="daifugo",
    zh="大革命",
    ja="大革命",
    category="order",
    spread="C",
    requires="climbing",
    after="foul-finish",
)
class GreatRevolution(Rule):
    """Four {rank}s start a revolution, and their player is out at once.

    zh: 打出四张{rank}时发动革命，出牌者立即算作出完。
    ja: {rank}を4枚出すと革命が起き、出した人はその場であがりになる。
    reading: The rest of the hand is set aside. The finish is clean, even on the last four cards.
    """

    rank: Rank = "2"

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        return [revolt(table), Leave(table.seat)] if play.is_set(self.rank, 4) else []

    @hookimpl
    def tier(self, play: Play | None) -> Tier | None:
        return OUT if play and play.is_set(self.rank, 4) else None
