from tricklab import Rule, Table, Text, hookimpl, rule

RICHEST = Text("Tycoon", "大富豪", "大富豪")
RICH = Text("Rich", "富豪", "富豪")
COMMONER = Text("Commoner", "平民", "平民")
POOR = Text("Poor", "贫民", "貧民")
POOREST = Text("Beggar", "大贫民", "大貧民")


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
    """Players go out in turn as Tycoon, Rich, Commoner, Poor and Beggar.

    zh: 按出完牌的先后，依次称为大富豪、富豪、平民、贫民、大贫民。
    ja: あがった順に大富豪・富豪・平民・貧民・大貧民となる。
    reading: Three players have no Rich or Poor, four have no Commoner, and six have two.
    """

    @hookimpl
    def titles(self, table: Table) -> list[Text]:
        if table.players < 4:
            return [RICHEST, *[COMMONER] * (table.players - 2), POOREST]
        return [RICHEST, RICH, *[COMMONER] * (table.players - 4), POOR, POOREST]

    @hookimpl
    def labels(self, seat: int, table: Table) -> list[Text]:
        return [self.titles(table)[table.previous.index(seat)]] if table.previous else []
