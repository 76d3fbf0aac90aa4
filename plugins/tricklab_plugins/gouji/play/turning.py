from tricklab import Effects, Note, Rule, Table, Text, Turn, hookimpl, option, rule
from tricklab_plugins.gouji.facts import GOUJI, SEATS, opposite

TURNS = Text("{seat} turns the cards over.", "{seat}扣牌。", "{seat}が札を伏せる。")
TURNED_BY = tuple((Note(TURNS, seat),) for seat in SEATS)


@rule(
    "turning",
    en="Turning the cards",
    zh="扣牌",
    ja="札伏せ",
    also=("死牌", "法定扣牌人"),
    category="turn",
    after=("big-plays", "burning", "gouji-passing", "two-kill-one"),
    **GOUJI,
)
class Turning(Rule):
    """A trick ends only once the winner's opposite has passed, and turns the cards over.

    zh: 要等赢家的对头过牌、把桌上的牌扣过去，本轮才结束。
    ja: 勝った人の対面がパスして札を伏せるまで、場は流れない。
    reading: The opposite's pass is their consent. With the opposite out, nobody need turn them.
    """

    ask_again: bool = option(
        False,
        "The opposite is asked once more, after everyone else.",
        "其他人都表态后，再问对头一次。",
        "全員の後で、対面にもう一度番が回る。",
    )

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> tuple[Turn, ...] | None:
        if self.ask_again and table.top and opposite(table.owner) in table.active:
            return (*owed, Turn(opposite(table.owner)))
        return None

    @hookimpl
    def on_trick_end(self, winner: int, table: Table) -> Effects:
        return TURNED_BY[opposite(winner)] if opposite(winner) in table.active else ()
