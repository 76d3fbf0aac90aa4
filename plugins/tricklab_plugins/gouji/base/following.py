from tricklab import Play, Remember, Rule, Table, hookimpl, rule
from tricklab_plugins.gouji.facts import CARD_BY_CARD, GOUJI, outranks, power


@rule(
    "following",
    zh="顺牌",
    ja="札の強さ",
    also=("順牌", "跟牌", "上牌"),
    category="base",
    before="*",
    **GOUJI,
)
class Following(Rule):
    """Follow with as many cards, but stronger. {card_by_card?With both plays sorted, every card
    must beat its counterpart|A play with a joker is as strong as its highest joker, and any other
    as its rank}.

    zh: 跟牌须张数相同且更大。{card_by_card?两手牌各自从小到大排好，每一张都要大过对应的那张|
        带王的牌按其中最大的王比大小，其余按点数比}。
    ja: 場と同じ枚数で、より強い札を出す。{card_by_card?両方を強さ順に並べ、1枚ずつすべて上回ること|
        ジョーカーを含む札は最も強いジョーカーで、他はランクで比べる}。
    """

    card_by_card: bool = False

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(CARD_BY_CARD)] if self.card_by_card else []

    @hookimpl
    def strength(self, play: Play) -> int:
        return power(play.cards)

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> bool:
        if play.size != top.size:
            return False
        mine, theirs = table.strength(play), table.strength(top)
        as_printed = (mine, theirs) == (power(play.cards), power(top.cards))
        return outranks(play.cards, top.cards, self.card_by_card) if as_printed else mine > theirs
