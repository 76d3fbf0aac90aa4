from tricklab import (
    OUT,
    Effects,
    Hand,
    Leave,
    Play,
    Remember,
    Rule,
    Table,
    Text,
    Tier,
    card,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.facts import BIG_SETS, formed, revolt

FIRST = Tier("first", -2, Text("takes first place", "夺得第一", "1位であがり"))
FIVES_AND_SEVENS = [
    tuple(card(suit + rank) for rank in "57" for suit in colour) for colour in ("SC", "HD")
]


@rule(
    "taepodong",
    game="daifugo",
    zh="大浦洞",
    ja="テポドン",
    category="place",
    spread="D",
    requires="climbing",
    after="*",
)
class Taepodong(Rule):
    """Four of a kind with both jokers make a revolution, and their player goes out at once.

    zh: 四同张加两张鬼牌：发动革命，出牌者立即算作出完。
    ja: 同じランク4枚とジョーカー2枚を出すと革命になり、出した人はその場であがる。
    reading: Sets go up to six. The player takes the best open place, and it is never a foul.
    """

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(BIG_SETS)]

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        return [revolt(table), Leave(table.seat)] if self.tier(play) else []

    @hookimpl
    def tier(self, play: Play | None) -> Tier | None:
        return OUT if play and (play.shape, play.size, play.jokers) == ("set", 6, 2) else None


@rule(
    "smithereens",
    game="daifugo",
    zh="粉碎革命",
    ja="粉々革命",
    category="place",
    spread="D",
    requires="climbing",
    reads_suits=True,
    after="*",
)
class Smithereens(Rule):
    """Two 5s and two 7s of one colour may be led together, and their player is first at once.

    zh: 同一颜色的两张5和两张7可以一起首出，出牌者立即成为第一名。
    ja: 同じ色の5と7を2枚ずつまとめて出せ、出した人はその場で1位になる。
    reading: The player ranks above even those already out. Jokers cannot stand in, the order does
        not change, and the 5s and 7s fire their own rules.
    """

    @hookimpl
    def shapes(self, hand: Hand) -> list[Play]:
        return [
            play for four in FIVES_AND_SEVENS for play in formed("smithereens", "5", four, hand)
        ]

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        return [Leave(table.seat, FIRST)] if self.tier(play) else []

    @hookimpl
    def tier(self, play: Play | None) -> Tier | None:
        return FIRST if play and play.shape == "smithereens" else None
