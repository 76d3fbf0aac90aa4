"""Plays that beat a stronger one and end the trick."""

from tricklab import (
    CardName,
    Cut,
    Effects,
    Play,
    Rank,
    Rule,
    Special,
    Table,
    card,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS, LOCK, low_wins

CUT = Cut(tag="special-cut")


@rule(
    "assassination",
    game="daifugo",
    zh="暗杀",
    ja="暗殺",
    category="cut",
    spread="D",
    requires="climbing",
)
class Assassination(Rule):
    """3s beat as many 2s and end the trick; while low cards win, 2s do that to 3s.

    zh: 3可以压同张数的2，随后本轮结束；比小时改为2压3。
    ja: 2には同じ枚数の3を出せ、場が流れる。強さが逆のときは3に2を出せる。
    reading: It takes singles and sets, and locks still bind.
    """

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> Special | None:
        if {play.rank, top.rank} != {"3", "2"} or play.size != top.size:
            return None
        weakest = "2" if low_wins(table) else "3"
        strikes = play.shape == top.shape == "set" and play.rank == weakest
        return Special(then=(CUT,)) if strikes else None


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
        return [CUT] if strikes else []

    def _exposed(self, top: Play) -> bool:
        return top.count(self.rank, straights=self.straights) > 0


@rule(
    "bow-wow",
    game="daifugo",
    en="Bow-wow",
    zh="汪汪",
    ja="ワンワン",
    category="cut",
    spread="C",
    requires="climbing",
)
class BowWow(Rule):
    """A pair of {rank}s beats any play by the poor or the poorest, and ends the trick.

    zh: 一对{rank}可以压贫民或大贫民出的任何牌，随后本轮结束。
    ja: 貧民か大貧民が出したどんな手にも{rank}を2枚で出せ、その場で場が流れる。
    reading: The pair passes locks, and cuts even where it is legal anyway.
    """

    rank: Rank = "A"

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.is_set(self.rank, 2)

    @hookimpl
    def beats(self, play: Play, table: Table) -> Special | None:
        strikes = play.is_set(self.rank, 2) and _by_the_poor(table)
        return Special(waives=(LOCK,)) if strikes else None

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        return [CUT] if play.is_set(self.rank, 2) and table.top and _by_the_poor(table) else []


def _by_the_poor(table: Table) -> bool:
    return table.owner in table.previous[-2 if table.players > 3 else -1 :]


@rule(
    "single-two-wins",
    game="daifugo",
    zh="单2通吃",
    ja="2の1枚切り",
    also="單2通吃",
    category="cut",
    spread="W",
    requires="climbing",
)
class SingleTwoWins(Rule):
    """One {rank} beats any play and ends the trick, as do {rank}s on a play of one card more.

    zh: 单张{rank}可以压任何牌，几张{rank}也可以压多一张的牌，随后本轮结束。
    ja: {rank}は1枚でどんな手にも出せ、複数なら1枚多い手に出せる。その場で場が流れる。
    reading: They do so in either order and through any lock. When led they are an ordinary play.
    """

    rank: Rank = "2"
    one_beats_all: bool = option(
        True,
        "But one alone beats only a single or a pair.",
        "但单张只能压单张或对子。",
        "ただし1枚で出せるのは、2枚以下の手に対してだけ。",
    )

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.is_set(self.rank, play.size)

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        return Special(waives=(LOCK,)) if self._wins(play, top) else None

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        wins = play.rank == self.rank and table.top and self._wins(play, table.top)
        return [CUT] if wins else []

    def _wins(self, play: Play, top: Play) -> bool:
        enough = play.size == max(1, top.size - 1) or (self.one_beats_all and play.size == 1)
        return enough and play.is_set(self.rank, play.size)
