from tricklab import (
    Effects,
    Remember,
    Rule,
    Score,
    Table,
    Then,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.gouji.facts import BEANS, GOUJI, KILLED, MULTIPLIER, SEATS, SWEPT


@rule("doubling", zh="翻倍", ja="倍付け", also=("加倍", "双倍", "雙倍"), category="score", **GOUJI)
class Doubling(Rule):
    """A round with a kill of two big jokers on one, or with a sweep, counts double.

    zh: 出现大王2杀1或圈三户的一局，输赢翻倍。
    ja: 2枚で1枚討ちか上位独占があったゲームは、勝ち負けが倍になる。
    reading: It doubles once at most, and the 12 of a sweep is doubled too.
    """

    kill: bool = option(
        True, "But a kill does not double.", "但2杀1不翻倍。", "ただし1枚討ちでは倍にしない。"
    )
    sweep: bool = option(
        True, "But a sweep does not double.", "但圈三户不翻倍。", "ただし上位独占では倍にしない。"
    )
    score: bool = option(
        True,
        "Only beans are doubled, not the score.",
        "只有豆翻倍，积分不变。",
        "倍になるのは豆だけで、得点は変わらない。",
    )

    @hookimpl
    def on_round_end(self) -> Effects:
        return [Then()]

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        if not ((self.kill and table[KILLED]) or (self.sweep and table[SWEPT])):
            return [Remember(MULTIPLIER, 1)]
        again = (Score(seat, _raw(seat, table), tag="doubling") for seat in SEATS if self.score)
        return [Remember(MULTIPLIER, 2), *again]


@rule(
    "beans",
    zh="豆",
    ja="豆",
    also=("豆豆", "输赢豆", "輸贏豆", "底分", "房间底分", "房間底分"),
    category="score",
    after="doubling",
    **GOUJI,
)
class Beans(Rule):
    """Each player wins or loses beans: the undoubled score, times a stake of {stake}, times the
    multiplier.

    zh: 输赢豆＝个人得分×房间底分（{stake}）×倍数。
    ja: 豆の増減は、倍にする前の得点×レート（{stake}）×倍率とする。
    """

    stake: int = option(1, within=(1, 10**6))

    @hookimpl
    def on_round_end(self) -> Effects:
        return [Then()]

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        rate = self.stake * (table[MULTIPLIER] or 1)
        return [Remember(BEANS.of(seat), _raw(seat, table) * rate) for seat in SEATS]


def _raw(seat: int, table: Table) -> int:
    return sum(line.points for line in table.lines if line.seat == seat and line.tag != "doubling")
