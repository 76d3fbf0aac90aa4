from collections import Counter

from tricklab import Hand, Play, Rule, Table, card, hookimpl, option, rule

ROCKET = Play("bomb", "BJ", (card("LJ"), card("BJ")))


@rule(
    "zsy-bombs",
    game="zheng-shangyou",
    en="Bombs",
    zh="炸弹",
    ja="爆弾",
    also="炸彈",
    category="shape",
    requires="zsy-climbing",
    after="zsy-climbing",
)
class Bombs(Rule):
    """Four of a kind is a bomb, which beats any play but a higher bomb.

    zh: 四张同点数的牌是炸弹，可以压任何牌，只有更大的炸弹能压它。
    ja: 同じランク4枚は爆弾で、より強い爆弾以外のどの手にも勝つ。
    """

    rocket: bool = option(
        True, "The two jokers are no bomb.", "双王不算炸弹。", "ジョーカー2枚は爆弾にならない。"
    )

    @hookimpl
    def shapes(self, hand: Hand) -> list[Play]:
        bombs = [Play("bomb", one.rank, [one] * 4) for one, n in Counter(hand).items() if n >= 4]
        return [*bombs, ROCKET] if self.rocket and set(ROCKET.cards) <= set(hand) else bombs

    @hookimpl
    def strength(self, value: float, play: Play) -> float | None:
        return value + 100 if play.shape == "bomb" else None

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.shape == "bomb"

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> bool | None:
        return table.strength(play) > table.strength(top) if play.shape == "bomb" else None
