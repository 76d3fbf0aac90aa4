from tricklab import Play, Rule, Text, Veto, hookimpl, rule
from tricklab_plugins.daifugo.facts import ODD_RANKS

SAME_PARITY = Veto(
    Text(
        "Odd and even ranks must alternate.",
        "奇数和偶数必须交替出。",
        "奇数と偶数は交互に出してください。",
    )
)


@rule(
    "odd-even",
    game="daifugo",
    en="Odd and even",
    zh="奇偶交替",
    ja="偶奇交互制",
    category="lock",
    spread="E",
    requires="climbing",
    after="*",
)
class OddEven(Rule):
    """Within a trick, odd and even ranks alternate.

    zh: 一轮之中，奇数和偶数的牌必须交替出。
    ja: 場には奇数と偶数を交互に出す。
    reading: A, J and K are odd, and a straight goes by its low end. Special beats and jokers that
        name no rank are exempt.
    """

    @hookimpl
    def beats(self, play: Play, top: Play) -> Veto | None:
        same = play.rank and top.rank and (play.rank in ODD_RANKS) == (top.rank in ODD_RANKS)
        return SAME_PARITY if same else None
