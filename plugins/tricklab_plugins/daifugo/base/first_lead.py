from typing import Literal

from tricklab import CardName, Play, Rule, Table, Text, Veto, card, choice, hookimpl, option, rule

MUST_PLAY = Text(
    "The first play must include {card}.",
    "第一手必须带 {card}。",
    "最初は {card} を含めて出してください。",
)


@rule(
    "first-lead",
    game="daifugo",
    zh="起始玩家",
    ja="最初の親",
    also=("起始玩家规则", "起始玩家規則"),
    category="base",
    spread="A",
    before="*",
)
class FirstLead(Rule):
    """Whoever holds {card} leads the first round.

    zh: 第一局由持{card}者先出。
    ja: 最初のゲームは{card}を持つ人から始める。
    reading: The card need not be played. If nobody holds it, seat 0 leads.
    """

    card: CardName = "H3"
    later: Literal["winner", "loser", "card"] = choice(
        "winner",
        {
            "winner": Text(
                "The last winner leads later rounds.",
                "以后由大富豪先出。",
                "以降は大富豪から始める。",
            ),
            "loser": Text(
                "The last loser leads later rounds.",
                "以后由大贫民先出。",
                "以降は大貧民から始める。",
            ),
            "card": Text(
                "The same goes for later rounds.", "以后各局也是如此。", "以降のゲームも同じ。"
            ),
        },
    )
    must_play: bool = option(
        False,
        "Its holder must lead with it.",
        "第一手必须带这张牌。",
        "最初の一手にそのカードを含める。",
    )

    @hookimpl
    def first_lead(self, table: Table) -> int | None:
        if not self._by_card(table):
            return table.previous[0 if self.later == "winner" else -1]
        return next((seat for seat in table.active if card(self.card) in table.hands[seat]), None)

    @hookimpl
    def veto(self, play: Play, leading: bool, table: Table) -> Veto | None:
        if not (self.must_play and leading) or card(self.card) in play.cards:
            return None
        due = self._by_card(table) and not table.pile and card(self.card) in table.hand
        return Veto(MUST_PLAY.fill(card=self.card), soft=True) if due else None

    def _by_card(self, table: Table) -> bool:
        return self.later == "card" or not table.previous
