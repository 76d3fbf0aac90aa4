from math import inf

from tricklab import Play, Rule, Table, Text, Veto, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import low_wins, ranked, same_shape

OTHER_SHAPE = Veto(
    Text(
        "{top} must be followed by the same shape.",
        "跟 {top} 必须出相同的牌型。",
        "{top} には同じ形で出してください。",
    )
)
LOW_WINS = Veto(
    Text(
        "Lower cards win now, and {play} does not beat {top}.",
        "现在比小，{play} 压不过 {top}。",
        "今は強さが逆なので、{play} では {top} に勝てません。",
    )
)
OVERLAP = Veto(
    Text(
        "{play} may not overlap {top}.",
        "{play} 不能与 {top} 重叠。",
        "{play} は {top} と重なっています。",
    )
)


@rule(
    "climbing",
    game="daifugo",
    zh="比大小",
    ja="カードの強さ",
    category="base",
    spread="A",
    before="*",
)
class Climbing(Rule):
    """Follow with the same shape and number of cards, but stronger. An equal play does not do.

    zh: 跟牌须牌型、张数相同且更大，一样大不行。
    ja: 場と同じ形・同じ枚数で、より強いカードを出す。同じ強さでは出せない。
    reading: Straights may overlap. Jokers that name no rank are strongest in either order.
    """

    overlap: bool = option(
        True,
        "A straight must lie wholly beyond the one that it beats.",
        "顺子不能与被压的顺子重叠。",
        "階段は場の階段とランクが重なってはいけない。",
    )

    @hookimpl
    def strength(self, play: Play, table: Table) -> float:
        if not play.rank:
            return inf
        return ranked(play.level, table)

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> bool | Veto:
        if not same_shape(play, top):
            return OTHER_SHAPE
        if table.strength(play) <= table.strength(top):
            return LOW_WINS if low_wins(table) else False
        if self.overlap or play.shape != "straight":
            return True
        shared = {one.rank for one in play.faces} & {one.rank for one in top.faces}
        return OVERLAP if shared else True
