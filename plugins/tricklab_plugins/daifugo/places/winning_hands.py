from collections import Counter

from tricklab import RANKS, Effects, Hand, Leave, Rule, Table, hookimpl, rule


@rule(
    "monopoly",
    game="daifugo",
    zh="垄断",
    ja="モノポリー",
    also="壟斷",
    category="place",
    spread="D",
    requires="sets",
    reads_suits=True,
    after="*",
)
class Monopoly(Rule):
    """Whoever holds all thirteen cards of a suit when play begins wins at once.

    zh: 开始出牌时持有同一花色全部13张的人立即获胜。
    ja: 開始時に同じスートの13枚すべてを持っている人は、その場であがる。
    reading: Hands are judged after the exchange. Jokers cannot stand in. The others play on.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [Leave(seat) for seat in table.active if _whole_suit(table.hands[seat])]


@rule(
    "heavenly-hand",
    game="daifugo",
    zh="天和",
    ja="天和",
    also=("天胡", "テンホー"),
    category="place",
    spread="D",
    requires="sets",
    after=("deal", "blind-cards"),
    before="*",
)
class HeavenlyHand(Rule):
    """Whoever is dealt nothing but pairs wins at once.

    zh: 起手牌全是对子的人立即获胜。
    ja: 配られた手札がすべてペアの人は、その場であがる。
    reading: Hands are judged before the exchange. Four of a kind are two pairs, and a joker pairs
        with any card. The others play on.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [Leave(seat) for seat in table.active if _only_pairs(table.hands[seat])]


def _whole_suit(hand: Hand) -> bool:
    return len(RANKS) in Counter(one.suit for one in set(hand)).values()


def _only_pairs(hand: Hand) -> bool:
    if not hand or len(hand) % 2:
        return False
    counts = Counter(one.rank for one in hand)
    jokers = counts.pop("JK", 0)
    return sum(count % 2 for count in counts.values()) <= jokers
