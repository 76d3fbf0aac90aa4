from typing import Literal

from tricklab import Rule, Table, Text, choice, hookimpl, rule
from tricklab_plugins.daifugo.facts import EXTRA_TITLES, LARGE_TABLE

LADDERS = {
    "daifugo": (
        Text("Tycoon", "大富豪", "大富豪"),
        Text("Rich", "富豪", "富豪"),
        Text("Commoner", "平民", "平民"),
        Text("Poor", "贫民", "貧民"),
        Text("Beggar", "大贫民", "大貧民"),
    ),
    "president": (
        Text("President", "总统", "大統領"),
        Text("Vice-President", "副总统", "副大統領"),
        Text("Citizen", "平民", "平民"),
        Text("Vice-Scum", "贫民", "貧民"),
        Text("Scum", "大贫民", "大貧民"),
    ),
}
NAMES = {
    "daifugo": Text(
        "They are Tycoon, Rich, Commoner, Poor and Beggar.",
        "依次为大富豪、富豪、平民、贫民、大贫民。",
        "上から大富豪・富豪・平民・貧民・大貧民と呼ぶ。",
    ),
    "president": Text(
        "They are President, Vice-President, Citizen, Vice-Scum and Scum.",
        "依次为总统、副总统、平民、贫民、大贫民。",
        "上から大統領・副大統領・平民・貧民・大貧民と呼ぶ。",
    ),
}


@rule(
    "titles",
    game="daifugo",
    zh="称号",
    ja="階級",
    also=("稱號", "大富豪", "富豪", "平民", "贫民", "貧民", "大贫民", "大貧民"),
    category="base",
    spread="A",
)
class Titles(Rule):
    """Players take titles in the order in which they go out.

    zh: 按出完牌的先后取得称号。
    ja: あがった順に階級が決まる。
    reading: Three players have no Rich or Poor, four have no Commoner, and six have two.
    """

    names: Literal["daifugo", "president"] = choice("daifugo", NAMES)

    @hookimpl
    def titles(self, table: Table) -> list[Text]:
        tycoon, rich, commoner, poor, beggar = LADDERS[self.names]
        extra = table[EXTRA_TITLES] if table.players >= LARGE_TABLE else ()
        pairs = [*extra, (tycoon, beggar), (rich, poor)][: table.players // 2]
        upper, lower = zip(*pairs, strict=True)
        return [*upper, *[commoner] * (table.players - 2 * len(pairs)), *lower[::-1]]

    @hookimpl
    def labels(self, seat: int, table: Table) -> list[Text]:
        return [self.titles(table)[table.previous.index(seat)]] if table.previous else []
