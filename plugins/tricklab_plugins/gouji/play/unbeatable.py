from collections import Counter
from itertools import chain

from tricklab import Play, Rule, Table, Text, Turn, Veto, hookimpl, rule
from tricklab_plugins.gouji.facts import (
    GOUJI,
    TWO,
)

NOTHING_BEATS = Veto(
    Text(
        "No card left could beat this play.",
        "剩下的牌都压不过这手牌。",
        "残りのどの札でも勝てません。",
    )
)


@rule(
    "unbeatable",
    zh="天牌免问",
    ja="最強札は即流し",
    also=("天牌", "死牌免问"),
    category="turn",
    step="last",
    **GOUJI,
)
class Unbeatable(Rule):
    """Nobody is asked about a play that none of the cards still unplayed could beat.

    zh: 剩下的牌里没有能压过的牌时，不再逐个询问，本轮直接结束。
    ja: まだ出ていないどの札でも勝てない札には、誰にも番を回さず場を流す。
    reading: It goes by what anyone could count, so it gives no hand away.
    """

    @hookimpl
    def turns(self, table: Table) -> list[Turn] | None:
        return [] if table.top and not self._can_be_beaten(table.top, table) else None

    @hookimpl
    def no_turn(self, table: Table) -> list[Veto]:
        return [NOTHING_BEATS] if table.top and not self._can_be_beaten(table.top, table) else []

    def _can_be_beaten(self, top: Play, table: Table) -> bool:
        unplayed = Counter(one for cards in (*table.hands, table.aside) for one in cards)
        wild = [
            one for one, n in unplayed.items() if one >= TWO for _ in range(min(n, 2 * top.size))
        ]
        ranks = sorted((one for one in unplayed if one < TWO), reverse=True)
        hands = ((*wild, *[one] * min(unplayed[one], top.size)) for one in ranks)
        return any(
            (answers := table.answers("beats", play, top)) and answers[-1][1]
            for hand in chain([tuple(wild)], hands)
            for play in table.shapes(hand)
            if top.size <= play.size <= 2 * top.size
        )
