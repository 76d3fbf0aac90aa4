from tricklab import (
    Ask,
    Cards,
    Effects,
    Hand,
    Remember,
    Rule,
    Table,
    Text,
    Transfer,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.common.facts import (
    EXCHANGE,
    EXCHANGE_COUNTS,
    LEVY,
    POOR_GIVE,
    swaps,
    without,
)

GIVE_ANY = Text(
    "Choose the cards to hand over.", "请选择要换出的牌。", "渡すカードを選んでください。"
)
GIVE_BEST = Text(
    "Hand over your best cards.", "请交出最大的牌。", "最も強いカードを渡してください。"
)


@rule("exchange", zh="换牌", ja="カード交換", also=("換牌", "交換"), category="base", spread="A")
class Exchange(Rule):
    """Before each later round, last place hands its best cards to first place and gets any cards
    back. {counts=1,2,3,4?The number of cards is {counts}, and nobody else exchanges.|The next
    lowest does so with the next highest, as far as these numbers of cards go: {counts}.}

    zh: 从第二局起，末名把最大的牌交给第一名，第一名自选同样多的牌还回。
        {counts=1,2,3,4?交换{counts}张，其他人不换。|倒数第二与第二名也这样交换，依此配对，
        张数依次为{counts}。}
    ja: 2ゲーム目から、最下位は最も強いカードを1位に渡し、1位が選んだカードを受け取る。
        {counts=1,2,3,4?枚数は{counts}枚で、他の人は交換しない。|下から2番目と2位なども同様で、
        枚数は順に{counts}枚。}
    reading: Seats are asked best first, and nothing moves until all have answered. The poor choose
        among equal ranks. A pair swap no more cards than the shorter hand holds. If other rules
        put a seat in two swaps, the poor give first.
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
    def settings(self) -> list[Remember]:
        return [Remember(EXCHANGE_COUNTS, self.counts)]

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        due, hands = swaps(table), table.hands
        seats = [seat for rich, poor, _ in due for seat in (rich, poor)]
        sealed = not self.tribute_first and len(seats) == len(set(seats))
        unpaid = [*hands]
        levies: list[Ask] = []
        returns: list[Ask] = []
        for rich, poor, most in due:
            if count := min(most, len(hands[rich]), len(unpaid[poor])):
                cards, unpaid[poor] = self._levy(unpaid[poor], count, table)
                levies.append(_give(poor, rich, cards, sealed, LEVY))
                returns.append(_give(rich, poor, Cards(min=count, max=count), sealed))
        return [*returns, *levies[::-1]] if sealed else [*levies, *returns]

    def _levy(self, hand: Hand, count: int, table: Table) -> tuple[Cards, Hand]:
        """What a poor hand may pay, and what is left of it if it pays its best."""
        best = Cards(min=count, max=count, take="best")
        paid = best.first(hand, table.worth)
        offers = {
            "best": Cards(min=count, max=count, take="best", among=paid)
            if self.automatic
            else best,
            "random": Cards(min=count, max=count, take="random"),
            "any": Cards(min=count, max=count),
        }
        return offers[table[POOR_GIVE]], without(hand, paid)


def _give(seat: int, to: int, cards: Cards, sealed: bool, tag: str = "") -> Ask:
    gift, prompt = Transfer(to=to, secret=True, tag=tag), GIVE_BEST if cards.take else GIVE_ANY
    return Ask("exchange", seat, cards, gift, prompt, secret=True, sealed=sealed, tag=EXCHANGE)
