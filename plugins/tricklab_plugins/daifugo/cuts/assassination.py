from tricklab import Play, Rule, Special, Table, hookimpl, rule
from tricklab_plugins.daifugo.facts import SPECIAL_CUT, low_wins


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
        return Special(then=(SPECIAL_CUT,)) if strikes else None
