from tricklab import CardName, Effects, Play, Rank, Rule, Special, Table, card, hookimpl, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS, LOCK, SPECIAL_CUT


@rule(
    "boy-a",
    game="daifugo",
    en="Boy A",
    zh="少年A",
    ja="少年A",
    category="cut",
    spread="C",
    requires="climbing",
    reads_suits=True,
)
class BoyA(Rule):
    """{card} alone beats any play that holds a {rank}, and ends the trick.

    zh: 单张{card}可以压任何带{rank}的牌，随后本轮结束。
    ja: {rank}を含むどんな手にも{card}を1枚で出せ、その場で場が流れる。
    reading: The card must be real. It passes locks, and cuts even where it is legal anyway.
    """

    card: CardName = "SA"
    rank: Rank = "J"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.cards == (card(self.card),)

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        strikes = play.cards == (card(self.card),) and self._exposed(top)
        return Special(waives=(LOCK,)) if strikes else None

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        strikes = play.cards == (card(self.card),) and table.top and self._exposed(table.top)
        return [SPECIAL_CUT] if strikes else []

    def _exposed(self, top: Play) -> bool:
        return top.count(self.rank, straights=self.straights) > 0
