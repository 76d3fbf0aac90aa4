from tricklab import (
    PASS,
    YES,
    Answer,
    Ask,
    Cancel,
    Effect,
    Effects,
    Fact,
    Memory,
    Play,
    Rank,
    Remember,
    Rule,
    Table,
    Text,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import FLIP, IN_STRAIGHTS, TRICK_ORDER

PROMPT = Text(
    "Reverse the order for this trick?", "要反转本轮的大小吗？", "この場の強さを逆にしますか？"
)

ORDER = Fact[str]("jack-back-order", "reversed", "match")
"""What a jack back sets `TRICK_ORDER` to. It is a setting so that the rules below agree."""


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
    """Playing any {rank} reverses the order until the trick ends.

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
    def settings(self) -> list[Remember]:
        return [] if self.in_revolution else [Remember(ORDER, "low")]

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.count(self.rank, straights=self.straights):
            return []
        return [Remember(TRICK_ORDER, table[ORDER], tag=FLIP)]


@rule(
    "optional-jack-back",
    game="daifugo",
    zh="可选J反",
    ja="選択Jバック",
    also=("可選J反", "選択イレブンバック"),
    category="order",
    spread="C",
    requires="climbing",
    family=("jack-back",),
)
class OptionalJackBack(JackBack):
    """Whoever plays any {rank} chooses whether the order is reversed until the trick ends.

    zh: 打出{rank}的人可以选择是否反转本轮的大小。
    ja: {rank}を出した人は、場が流れるまで強さを逆にするかどうかを選べる。
    reading: It makes the ordinary jack back a choice too. One who goes out on the play is not
        asked, and the order reverses.
    """

    @hookimpl
    def on_effect(self, effect: Effect, table: Table) -> Effects:
        flips = effect.tag == FLIP and isinstance(effect, Remember) and effect.fact == TRICK_ORDER
        if flips and table.top and table.top.count(self.rank, straights=self.straights):
            return [Ask("jack-back", table.seat, (YES, PASS), prompt=PROMPT)]
        return []

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        return [Cancel(FLIP)] if answer.move == PASS else []


@rule(
    "long-jack-back",
    game="daifugo",
    zh="强化J反",
    ja="強化Jバック",
    also=("強化J反", "強化イレブンバック"),
    category="order",
    spread="C",
    requires="climbing",
)
class LongJackBack(Rule):
    """Playing exactly {count} {rank}s reverses the order for this trick and the next.

    zh: 恰好打出{count}张{rank}时，本轮和下一轮的大小都反转。
    ja: {rank}をちょうど{count}枚出すと、この場と次の場で強さが逆になる。
    reading: It does not last into the next round. Ending it in one trick leaves the other alone.
    """

    rank: Rank = "J"
    count: int = option(3, within=(1, 12))
    lasts = Memory(
        False, "round", Text("Next trick reversed too", "下一轮也反转", "次の場も強さが逆")
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.is_set(self.rank, self.count):
            return []
        return [Remember(TRICK_ORDER, table[ORDER], tag=FLIP), Remember(self.lasts, tag=FLIP)]

    @hookimpl
    def on_trick_end(self, table: Table) -> Effects:
        if not table[self.lasts]:
            return []
        return [Remember(self.lasts, False), Remember(TRICK_ORDER, table[ORDER])]


@rule(
    "six-return",
    game="daifugo",
    zh="6反",
    ja="Jバック解除",
    category="order",
    spread="C",
    requires="jack-back",
    after=("jack-back", "long-jack-back"),
)
class SixReturn(Rule):
    """Playing any {rank} ends a jack back.

    zh: 打出{rank}时，J反的效果解除。
    ja: {rank}を出すと、Jバックが解除される。
    reading: A play with both ranks leaves it off.
    """

    rank: Rank = "6"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        ends = play.count(self.rank, straights=self.straights)
        return [Remember(TRICK_ORDER, "")] if ends else []
