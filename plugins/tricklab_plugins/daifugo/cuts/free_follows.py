"""Plays that may follow without being stronger."""

from tricklab import (
    Effects,
    Memory,
    Play,
    Rank,
    Remember,
    Rule,
    Special,
    Table,
    Text,
    Veto,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS, LOCK, low_wins

SHOWS_THROUGH = Text(
    "{beneath} shows through, and is still to be beaten.",
    "要压的仍是下面的 {beneath}。",
    "超えるべきなのは、下にある {beneath} です。",
)


@rule(
    "down-number",
    game="daifugo",
    zh="同花降一",
    ja="ダウンナンバー",
    category="cut",
    spread="B",
    requires="climbing",
    reads_suits=True,
)
class DownNumber(Rule):
    """A play exactly one rank weaker may follow if it has the same suits.

    zh: 花色相同时，可以跟恰好小一级的牌。
    ja: スートが同じなら、1つだけ弱いランクを出せる。
    reading: Weaker goes by the order now in force. A joker has only the suit that a straight or
        another rule gives it, and locks still bind.
    """

    straights: bool = IN_STRAIGHTS

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> Special | None:
        step = play.level - top.level
        if abs(step) != 1 or play.suits != top.suits or not _same_shape(play, top):
            return None
        if len(play.suits) < play.size or (play.shape == "straight" and not self.straights):
            return None
        return Special() if (step > 0) == low_wins(table) else None


@rule(
    "ten-free",
    game="daifugo",
    zh="10自由",
    ja="10フリ",
    category="cut",
    spread="D",
    requires="climbing",
)
class TenFree(Rule):
    """Any rank may follow a play with a {rank}.

    zh: {rank}之后可以跟任意点数的牌。
    ja: {rank}の次には、どのランクでも出せる。
    reading: The shape and the number of cards must still match, and locks still bind.
    """

    rank: Rank = "10"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        free = top.count(self.rank, straights=self.straights) and _same_shape(play, top)
        return Special() if free else None


@rule(
    "bigger-set-wins",
    game="daifugo",
    zh="多张压少张",
    ja="枚数勝ち",
    also="多張壓少張",
    category="cut",
    spread="W",
    requires="climbing",
)
class BiggerSetWins(Rule):
    """A set beats any single or set of fewer cards, whatever their ranks.

    zh: 同张可以压张数更少的单张或同张，不论点数。
    ja: 同位札は、ランクに関係なく、より枚数の少ない1枚出しや同位札に出せる。
    reading: Straights take no part, and locks still bind.
    """

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.shape == "set" and play.size > 1

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        return Special() if play.size > top.size and play.shape == top.shape == "set" else None


@rule(
    "transparent-card",
    game="daifugo",
    zh="透明牌",
    ja="透明カード",
    category="cut",
    spread="W",
    requires="climbing",
    after=("assassination", "spade-three"),
)
class TransparentCard(Rule):
    """{rank}s may follow any single or set of their size, and the rank to beat stays as it was.

    zh: {rank}可以跟任何同张数的单张或同张，之后要压的点数不变。
    ja: {rank}は同じ枚数のどの1枚出し・同位札にも出せ、次に超えるべきランクは変わらない。
    reading: They pass locks, and win the trick if nobody follows. When led they are themselves.
    """

    rank: Rank = "3"

    covering = Memory(False, "trick")

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> bool | Veto | Special | None:
        if not _same_shape(play, top):
            return None
        if self._transparent(play):
            return Special(waives=(LOCK,))
        if not (self._transparent(top) and table[self.covering]):
            return None
        beneath = [each.play for each in table.trick if not self._transparent(each.play)][-1]
        stronger = table.strength(play) > table.strength(beneath)
        return stronger or Veto(SHOWS_THROUGH.fill(beneath=beneath))

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        covers = self._transparent(play) and table.top and not self._transparent(table.top)
        return [Remember(self.covering)] if covers else []

    def _transparent(self, play: Play) -> bool:
        return play.shape == "set" and play.rank == self.rank


def _same_shape(play: Play, top: Play) -> bool:
    return play.shape == top.shape and play.size == top.size
