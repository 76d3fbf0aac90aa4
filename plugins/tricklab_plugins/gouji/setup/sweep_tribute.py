from tricklab import (
    Effects,
    Memory,
    Note,
    Remember,
    Rule,
    Table,
    Text,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.common.facts import DEBTS, OWED, Debt
from tricklab_plugins.gouji.facts import GOUJI, opposite, revolutionary, swept

CANCELLED = Text(
    "After a sweep, the usual tribute is cancelled.",
    "上局圈三户，点、烧、闷、落各贡全免。",
    "前回は上位独占だったため、通常の献上はない。",
)
WHY = Text(
    "{seat} owes tribute for being swept.",
    "{seat}上局被圈，进圈贡。",
    "{seat}は前回上位を独占されたため、献上する。",
)


@rule(
    "sweep-tribute",
    zh="圈贡",
    ja="独占の献上",
    also="圈貢",
    category="setup",
    after=("point-tribute", "burn-tribute", "smother-tribute", "place-tribute"),
    brings="tribute",
    before="tribute",
    relies_on="tribute",
    **GOUJI,
)
class SweepTribute(Rule):
    """After a sweep, the usual tribute is cancelled. {paid?In its place, each loser pays their
    opposite a tribute of {cards}, {returned?and gets as many back|and gets none back}|Nothing is
    paid in its place}.

    zh: 圈三户后，下局免去平常的各种贡，{paid?只进圈贡：被圈的人各向对头进贡{cards}张，
        {returned?对头还同样多的牌|不还贡}|也不另外进贡}。
    ja: 上位独占の次のゲームでは、通常の献上を行わない。{paid?代わりに、負けた3人がそれぞれ
        対面に{cards}枚献上し、{returned?同じ枚数を返してもらう|返却はない}|代わりの献上もない}。
    """

    paid: bool = True
    cards: int = option(1, within=(1, 12))
    returned: bool = True
    losers = Memory[tuple[int, ...]]((), "match")

    @hookimpl
    def on_round_end(self, places: tuple[int, ...], table: Table) -> Effects:
        return [Remember(self.losers, swept(places, revolutionary(table)))]

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        losers = table[self.losers] or swept(table.previous)  # a game may start from places alone
        if not (losers and table.previous) or table.redeals:
            return []
        debts = tuple(
            Debt("sweep", seat, opposite(seat), self.cards, WHY, self.returned) for seat in losers
        )
        return [Note(CANCELLED), Remember(DEBTS, debts if self.paid else (), tag=OWED)]
