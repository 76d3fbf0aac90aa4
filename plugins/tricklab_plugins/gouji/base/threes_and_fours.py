from tricklab import Play, Rule, Table, Text, Veto, hookimpl, rule
from tricklab_plugins.gouji.facts import FOUR, GOUJI, THREE

THREE_LAST = Veto(
    Text(
        "The 3 goes last, and on its own.",
        "3只能最后出，不能贴钱挂画。",
        "3は最後に、何も付けずに出します。",
    )
)
FOURS_TOGETHER = Veto(
    Text(
        "The 4s go all at once, and on their own.",
        "4必须一次出完，不能贴钱挂画。",
        "4は全部まとめて、何も付けずに出します。",
    )
)


@rule(
    "three-last",
    en="3 last",
    zh="憋3",
    ja="3は最後",
    also="憋三",
    category="lock",
    ranks="3",
    **GOUJI,
)
class ThreeLast(Rule):
    """The 3s are played last, all together, with no 2 or joker.

    zh: 3必须留到最后，有几张一起出，不能带2或王。
    ja: 3は最後にまとめて、2やジョーカーを付けずに出す。
    reading: The source says so of the six-deck room, and it holds in all three. A hand with
        several 3s plays them together.
    """

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        if play.rank == "3" and (play.cards[-1] != THREE or play.cards != table.hand):
            return THREE_LAST
        return None


@rule(
    "fours-together",
    en="4s together",
    zh="发4",
    ja="4はまとめて",
    also=("發4", "出4", "4s", "the 4s"),
    category="lock",
    ranks="4",
    **GOUJI,
)
class FoursTogether(Rule):
    """All of a hand's 4s are played at once, with no 2 or joker.

    zh: 手里的4必须一次出完，不能带2或王。
    ja: 手札の4は、2やジョーカーを付けずに全部まとめて出す。
    reading: The source bars only the 2s and jokers. The 4s can be beaten as usual.
    """

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        if play.rank == "4" and (play.cards[-1] != FOUR or play.size < table.hand.count(FOUR)):
            return FOURS_TOGETHER
        return None
