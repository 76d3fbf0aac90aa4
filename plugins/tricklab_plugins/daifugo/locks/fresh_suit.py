from tricklab import Effects, Memory, Play, Remember, Rule, Table, Text, Veto, hookimpl, rule

SAME_SUIT = Veto(
    Text(
        "A suit that ended the last trick may not be led.",
        "上一轮最后一手的花色不能用来首出。",
        "前の場を終えたスートからは出せません。",
    ),
    soft=True,
)


@rule(
    "fresh-suit",
    game="daifugo",
    zh="首出换花色",
    ja="同種禁止制",
    also="首出換花色",
    category="lock",
    spread="E",
    requires="sets",
    reads_suits=True,
)
class FreshSuit(Rule):
    """A trick may not be led with the suit that ended the last one.

    zh: 首出时不能用上一轮最后一手的花色。
    ja: 前の場の最後に出たスートで、新しい場を始めてはいけない。
    reading: Every suit of that play is barred, in any card of the lead, and jokers have none. A
        leader with nothing else may lead anything.
    """

    barred = Memory[tuple[str, ...]](
        (), "trick", Text("No leading {value}", "不能首出 {value}", "{value} からは出せない")
    )

    @hookimpl
    def on_trick_end(self, table: Table) -> Effects:
        suits = {one.suit for one in table.top.cards if one.suit} if table.top else ()
        return [Remember(self.barred, tuple(sorted(suits)))]

    @hookimpl
    def veto(self, play: Play, leading: bool, table: Table) -> Veto | None:
        barred = table[self.barred] if leading else ()
        return SAME_SUIT if barred and any(one.suit in barred for one in play.cards) else None
