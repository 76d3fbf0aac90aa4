from tricklab import Ask, Cards, Effects, Rule, Table, Text, Transfer, hookimpl, rule

PROMPT = Text("Choose a card to give back.", "请选择要还的牌。", "返す札を選んでください。")


@rule("zsy-tribute", game="zheng-shangyou", en="Tribute", zh="进贡", ja="献上", category="setup")
class Tribute(Rule):
    """After the deal the last loser gives the last winner their best card, and gets any one back.

    zh: 发牌后，下游把最大的一张牌交给上游，上游任意还一张。
    ja: 配札の後、前回の最下位は最強の1枚を1位に渡し、1位は任意の1枚を返す。
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        if not table.previous:
            return []
        winner, loser = table.previous[0], table.previous[-1]
        return [
            Transfer(source=loser, to=winner, cards=Cards(max=1, take="best")),
            Ask("return", winner, Cards(min=1, max=1), Transfer(to=loser, secret=True), PROMPT),
        ]
