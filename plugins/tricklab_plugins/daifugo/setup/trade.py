from tricklab import (
    Answer,
    Ask,
    Cards,
    Effects,
    Reveal,
    Rule,
    Table,
    Text,
    Transfer,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.facts import EXTRA_TITLES

OFFER = Text(
    "Offer the other Commoner a card for one of the same rank?",
    "要拿一张牌向另一位平民换同点数的牌吗？",
    "もう1人の平民に、同じランクのカードとの交換を持ちかけますか？",
)
ACCEPT = Text(
    "Trade a card of the same rank for the one shown?",
    "要用同点数的牌换对方亮出的牌吗？",
    "見せられたカードを、同じランクのカードと交換しますか？",
)


@rule(
    "trade",
    game="daifugo",
    zh="平民交易",
    ja="取引",
    category="setup",
    spread="C",
    reads_suits=True,
    after=("exchange", "antitrust"),
)
class Trade(Rule):
    """After the exchange, two Commoners who agree may swap a card each, of equal rank.

    zh: 换牌之后，两位平民若都同意，可以互换一张同点数的牌。
    ja: カード交換のあと、平民どうしが合意すれば同じランクのカードを1枚ずつ交換できる。
    reading: It takes six players to make two Commoners. The better placed shows the other one card,
        and the other answers with one of that rank or declines.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        titled = 2 + len(table[EXTRA_TITLES])
        commoners = table.previous[titled:-titled]
        return [
            Ask("trade", seat, Cards(max=1), prompt=OFFER, always=True, data=(other, ()))
            for seat, other in zip(commoners[::2], commoners[1::2], strict=False)
        ]

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        (other, offered), seat, cards = answer.data, answer.seat, answer.move.cards
        if not cards:
            return []
        if offered:
            return [
                Transfer(source=seat, to=other, cards=cards, secret=True),
                Transfer(source=other, to=seat, cards=offered, secret=True),
            ]
        equal = Cards(max=1, ranks=(cards[0].rank,))
        return [
            Reveal(seat, (other,), cards),
            Ask("trade", other, equal, prompt=ACCEPT, always=True, data=(seat, cards)),
        ]
