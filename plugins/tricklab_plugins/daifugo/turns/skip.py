from tricklab import Effects, Play, Rank, Rule, Skip, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS


@rule(
    "five-skip", game="daifugo", zh="5跳", ja="5飛び", also="5スキップ", category="turn", spread="A"
)
class FiveSkip(Rule):
    """Playing any {rank} skips the next player, who counts as passing.

    zh: 打出{rank}时，跳过下家，视为过牌。
    ja: {rank}を出すと次の人を飛ばし、パスしたものとする。
    reading: It skips once a play, and never the player. A skip can end the trick.
    """

    rank: Rank = "5"
    straights: bool = IN_STRAIGHTS
    singles_only: bool = option(
        False, "It must be played as a single.", "仅限单张。", "1枚出しに限る。"
    )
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
        if self.singles_only and play.size > 1:
            return []
        count = play.count(self.rank, straights=self.straights)
        skip = Skip("skip" if self.shuts_out else "free-skip")
        return [skip] * (count if self.per_card else min(count, 1))


king_skip = FiveSkip.variant(
    "king-skip", zh="K跳", ja="K飛び", also=("13飛び", "Kスキップ"), spread="C", rank="K"
)
six_skip = FiveSkip.variant(
    "six-skip", zh="6跳", ja="6飛び", also="6スキップ", spread="C", rank="6"
)
freemason = FiveSkip.variant(
    "freemason",
    zh="共济会",
    ja="フリーメイソン",
    also="共濟會",
    spread="C",
    rank="6",
    singles_only=True,
)
ten_skip = FiveSkip.variant(
    "ten-skip", zh="10跳", ja="10飛び", also="10スキップ", spread="C", rank="10"
)
