from tricklab import Hand, Remember, Rule, card, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import JOKER_USE, JokerUse


@rule(
    "jokers",
    game="daifugo",
    zh="鬼牌",
    ja="ジョーカー",
    also=("Joker", "王牌"),
    category="base",
    spread="A",
    requires="sets",
)
class Jokers(Rule):
    """Jokers ({count}) stand for any card, with its suit and effects, and on their own are the
    strongest in either order.

    zh: 加入{count}张鬼牌，可以当任意牌（花色和效果也随那张牌），单独打出时无论比大比小都最大。
    ja: ジョーカーを{count}枚加え、どのカードの代わりにもでき（スートと効果もそのカードのもの）、
        単独なら常に最強とする。
    reading: A joker acts as the card that it names, also when alone. Only in a straight may it
        stand above the 2 or below the 3.
    """

    count: int = option(2, within=(0, 4))
    fire: bool = option(
        True,
        "Only real cards fire effects.",
        "只有真牌才触发效果。",
        "効果は本物のカードでのみ発動する。",
    )
    named_alone: bool = option(
        True,
        "A lone joker names no rank.",
        "单张鬼牌不能指定点数。",
        "単独のジョーカーはランクを指定できない。",
    )

    @hookimpl
    def deck(self, cards: Hand) -> Hand:
        return cards + (card("JK"),) * self.count

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(JOKER_USE, JokerUse(self.fire, self.named_alone))]
