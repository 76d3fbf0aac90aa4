from tricklab import Effects, Play, Rule, Table, Text, choice, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import revolt

BY_STRAIGHTS = {
    True: Text(
        "So does a straight of {straight_size} or more.",
        "{straight_size}张或以上的同花顺也一样。",
        "{straight_size}枚以上の階段でも同じ。",
    ),
    False: Text("A straight does not.", "顺子不算。", "階段では起きない。"),
}


@rule(
    "revolution",
    game="daifugo",
    zh="革命",
    ja="革命",
    also=("反革命", "革命返し"),
    category="order",
    spread="A",
    requires="climbing",
)
class Revolution(Rule):
    """A set of {set_size} or more reverses the order for the round.

    zh: 打出{set_size}张或以上的同张，本局大小反转。
    ja: 同じランクを{set_size}枚以上出すと、そのゲームの強さが逆になる。
    reading: Jokers count. It takes effect at once, so an answer must be stronger in the new order,
        and reverses it again. However many rules call for it, one play reverses once.
    """

    set_size: int = option(4, within=(1, 12))
    straight_size: int = option(4, within=(2, 15))
    straights: bool = choice(True, BY_STRAIGHTS)
    jokers: bool = option(
        True, "Not with a joker.", "带鬼牌时不算。", "ジョーカーを含む場合は起きない。"
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if play.shape == "straight":
            enough = self.straights and play.size >= self.straight_size
        else:
            enough = play.shape == "set" and play.size >= self.set_size
        return [revolt(table)] if enough and (self.jokers or not play.jokers) else []
