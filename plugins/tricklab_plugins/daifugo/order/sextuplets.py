from tricklab import LEVELS, Effects, Memory, Play, Remember, Rule, Table, Text, hookimpl, rule
from tricklab_plugins.daifugo.facts import BIG_SETS, ranked

FACE_VALUES = {"A": LEVELS["3"] - 2, "2": LEVELS["3"] - 1}


@rule(
    "sextuplets",
    game="daifugo",
    zh="六胞胎",
    ja="六つ子",
    category="order",
    spread="E",
    requires="climbing",
)
class Sextuplets(Rule):
    """After six of a kind, ranks go by face value for the rest of the round: A lowest, K highest.

    zh: 打出六同张后，本局按牌面数字比大小：A最小，K最大。
    ja: 同じランクを6枚出すと、そのゲームは数字どおりの強さ（Aが最弱、Kが最強）になる。
    reading: Sets may have up to six cards. Straights keep their order, and a revolution reverses
        the new one.
    """

    on = Memory(False, "round", Text("Ranks by face value", "按牌面数字比大小", "数字どおりの強さ"))

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(BIG_SETS)]

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return [Remember(self.on)] if play.shape == "set" and play.size >= 6 else []

    @hookimpl
    def strength(self, play: Play, table: Table) -> float | None:
        if play.rank in FACE_VALUES and play.shape == "set" and table[self.on]:
            return ranked(FACE_VALUES[play.rank], table)
        return None
