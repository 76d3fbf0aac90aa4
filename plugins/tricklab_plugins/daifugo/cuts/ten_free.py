from tricklab import Play, Rank, Rule, Special, hookimpl, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS, same_shape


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
        free = top.count(self.rank, straights=self.straights) and same_shape(play, top)
        return Special() if free else None
