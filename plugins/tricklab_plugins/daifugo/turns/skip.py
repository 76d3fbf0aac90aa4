from tricklab import Effects, Play, Rank, Rule, Skip, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS


@rule(
    "five-skip", game="daifugo", zh="5跳", ja="5飛び", also="5スキップ", category="turn", spread="A"
)
class FiveSkip(Rule):
    """Playing a {rank} skips the next player, who counts as passing.

    zh: 打出{rank}时，跳过下家，视为过牌。
    ja: {rank}を出すと次の人を飛ばし、パスしたものとする。
    reading: It skips once a play, and never the player. A skip can end the trick.
    """

    rank: Rank = "5"
    straights: bool = IN_STRAIGHTS
    per_card: bool = option(
        False, "One player for each card.", "每张跳过一人。", "1枚につき1人飛ばす。"
    )
    shuts_out: bool = option(
        True,
        "Unlike a pass, it never shuts a player out of the trick.",
        "被跳过的人本轮仍可再出。",
        "飛ばされた人も、その場で再び出せる。",
    )

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        count = play.count(self.rank, straights=self.straights)
        skip = Skip("skip" if self.shuts_out else "free-skip")
        return [skip] * (count if self.per_card else min(count, 1))


king_skip = FiveSkip.variant(
    "king-skip", zh="K跳", ja="K飛び", also=("13飛び", "Kスキップ"), spread="C", rank="K"
)
