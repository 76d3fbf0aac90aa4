from tricklab import Effects, Play, Rank, Remember, Rule, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS, TRICK_ORDER


@rule(
    "jack-back",
    game="daifugo",
    zh="J反",
    ja="Jバック",
    also=("11バック", "イレブンバック"),
    category="order",
    spread="A",
    requires="climbing",
)
class JackBack(Rule):
    """Playing a {rank} reverses the order until the trick ends.

    zh: 打出{rank}时，本轮大小反转，直到本轮结束。
    ja: {rank}を出すと、場が流れるまで強さが逆になる。
    reading: The play itself is judged by the order before it. It reverses a revolution too, and a
        second one in the trick leaves it on.
    """

    rank: Rank = "J"
    straights: bool = IN_STRAIGHTS
    in_revolution: bool = option(
        True, "In a revolution it changes nothing.", "革命中无效。", "革命中は何も変えない。"
    )

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        if not play.count(self.rank, straights=self.straights):
            return []
        return [Remember(TRICK_ORDER, "reversed" if self.in_revolution else "low")]


@rule(
    "six-return",
    game="daifugo",
    zh="6反",
    ja="6戻し",
    category="order",
    spread="C",
    requires="jack-back",
    after="jack-back",
)
class SixReturn(Rule):
    """Playing a {rank} ends a jack back.

    zh: 打出{rank}时，J反的效果解除。
    ja: {rank}を出すと、Jバックが解除される。
    reading: A play with both ranks leaves it off.
    """

    rank: Rank = "6"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return (
            [Remember(TRICK_ORDER, "")] if play.count(self.rank, straights=self.straights) else []
        )
