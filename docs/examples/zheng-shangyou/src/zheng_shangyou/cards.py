from tricklab import RANKS, Hand, Rule, Table, card, hookimpl, rule


@rule("zsy-deck", game="zheng-shangyou", en="Deck", zh="用牌", ja="使う札", category="base")
class Deck(Rule):
    """There are 54 cards, with a little and a big joker. Suits do not matter.

    zh: 使用一副54张的牌，含大小王，不分花色。
    ja: 大小のジョーカーを含む54枚を使う。スートは関係ない。
    """

    @hookimpl
    def deck(self, cards: Hand) -> Hand:
        return cards + tuple(map(card, (*RANKS * 4, "LJ", "BJ")))


@rule("zsy-lead", game="zheng-shangyou", en="First lead", zh="先出", ja="先手", category="base")
class FirstLead(Rule):
    """A lot decides who leads the first round. After that the last round's loser leads.

    zh: 第一局抽签决定谁先出，以后由上一局的下游先出。
    ja: 最初はくじで親を決め、以降は前回の最下位から始める。
    """

    @hookimpl
    def first_lead(self, table: Table) -> int:
        return (table.previous or table.shuffled(table.seating, "first lead"))[-1]
