from tricklab import (
    Ask,
    Cards,
    Effect,
    Effects,
    Rule,
    Table,
    Text,
    Transfer,
    hookimpl,
    option,
    rule,
)

GIVE_ANY = Text(
    "Choose the cards to hand over.", "请选择要换出的牌。", "渡すカードを選んでください。"
)
GIVE_BEST = Text(
    "Hand over your best cards.", "请交出最大的牌。", "最も強いカードを渡してください。"
)


@rule("exchange", zh="换牌", ja="カード交換", also=("換牌", "交換"), category="base", spread="A")
class Exchange(Rule):
    """The worst-placed swap their best cards for any from the best-placed: {counts}, ends first.

    zh: 名次靠后者用最大的牌换名次靠前者的任意牌，从两端起依次换{counts}张。
    ja: 下位は最も強いカードを、上位は好きなカードを渡し合い、枚数は両端から順に{counts}枚とする。
    reading: Seats are asked best first, and nothing moves until all have answered. The poor choose
        among equal ranks. A pair swap no more cards than the shorter hand holds.
    """

    counts: tuple[int, ...] = option((2, 1), within=(0, 6))
    tribute_first: bool = option(
        False,
        "The poor give first, and the rich may give those cards back.",
        "贫者先交牌，富者可以把收到的牌还回去。",
        "下位が先に渡し、上位は受け取ったカードを返してもよい。",
    )
    automatic: bool = option(
        False,
        "Among equal ranks the poor give ♠, ♥, ♦, ♣ in that order.",
        "点数相同时按♠、♥、♦、♣的顺序交出。",
        "同じランクなら♠・♥・♦・♣の順に渡す。",
    )

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        places = table.previous
        returns: list[Effect] = []
        tributes: list[Effect] = []
        for at, due in enumerate(self.counts[: len(places) // 2]):
            rich, poor = places[at], places[-1 - at]
            if count := min(due, len(table.hands[rich]), len(table.hands[poor])):
                returns.append(self._give(rich, poor, Cards(min=count, max=count), GIVE_ANY))
                best = Cards(min=count, max=count, take="best")
                if self.automatic:
                    best = Cards(min=count, max=count, among=best.first(table.hands[poor]))
                tributes.insert(0, self._give(poor, rich, best, GIVE_BEST))
        return tributes + returns if self.tribute_first else returns + tributes

    def _give(self, seat: int, to: int, cards: Cards, prompt: Text) -> Ask:
        gift = Transfer(to=to, secret=True)
        sealed = not self.tribute_first
        return Ask(
            "exchange", seat, cards, gift, prompt, secret=True, sealed=sealed, tag="exchange"
        )
