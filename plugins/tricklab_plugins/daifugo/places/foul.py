from typing import Literal

from tricklab import Play, Rank, Rule, Table, Text, Tier, choice, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import FOUL, REVOLUTION

THREE = {
    "too": Text("In a revolution, so is a 3.", "革命中的3也算。", "革命中は3も反則。"),
    "instead": Text(
        "In a revolution a 3 is a foul, and a 2 is not.",
        "革命中3算反则，2不算。",
        "革命中は2の代わりに3が反則。",
    ),
}
"""For the variants, whose own summaries leave this out."""


@rule(
    "foul-finish",
    game="daifugo",
    zh="反则",
    ja="反則あがり",
    also=("反則", "反則上がり", "禁止あがり", "禁止上がり"),
    category="place",
    spread="A",
)
class FoulFinish(Rule):
    """Going out on a play that holds any of {ranks} is a foul, and ranks
    last.{@revolution?{three=too? In a revolution, so is a 3.}{three=instead? In a revolution a 3 is
    a foul, and a 2 is not.}}

    zh: 最后一手带{ranks}即为反则，排在末位。{@revolution?{three=too?革命中的3也算。}
        {three=instead?革命中3算反则，2不算。}}
    ja: 最後に出すカードに{ranks}があると反則となり、最下位になる。
        {@revolution?{three=too?革命中は3も反則。}{three=instead?革命中は2の代わりに3が反則。}}
    reading: The play is legal and takes effect, and is judged on the state before it. Shedding the
        last card after such a play is a foul too. Of several fouls the first ranks lowest.
    """

    ranks: tuple[Rank, ...] = ("JK", "2", "8", "J")
    three: Literal["too", "instead", "never"] = choice("too", THREE)
    straights: bool = option(True, "Straights are exempt.", "顺子不算。", "階段は対象外。")
    stand_ins: bool = option(
        True,
        "What a wild card stands for does not count.",
        "百搭牌所代替的点数不算。",
        "ジョーカーなどが代わりをしたランクは数えない。",
    )

    @hookimpl
    def tier(self, play: Play | None, table: Table) -> Tier | None:
        if play is None or (play.shape == "straight" and not self.straights):
            return None
        ranks = set(self.ranks)
        if table.before(REVOLUTION) and self.three != "never":
            ranks = (ranks - {"2"} if self.three == "instead" else ranks) | {"3"}
        judged = play.cards + play.faces if self.stand_ins else play.cards
        return FOUL if any(one.rank in ranks for one in judged) else None
