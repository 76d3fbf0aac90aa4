from tricklab import Cut, Effects, Play, Rank, Rule, hookimpl, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS


@rule("eight-cut", game="daifugo", zh="8切", ja="8切り", also="八切り", category="cut", spread="A")
class EightCut(Rule):
    """Playing any {rank} ends the trick at once, and its player leads.

    zh: 打出{rank}时，本轮立即结束，由出牌者上手。
    ja: {rank}を出すとその場で場が流れ、出した人が親になる。
    """

    rank: Rank = "8"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return [Cut()] if play.count(self.rank, straights=self.straights) else []
