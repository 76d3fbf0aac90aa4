from tricklab import Play, Rule, Table, Tier, hookimpl, rule
from tricklab_plugins.daifugo.facts import FOUL, revolted


@rule(
    "revolution-foul",
    game="daifugo",
    en="No finish on a revolution",
    zh="革命反则",
    ja="革命上がり禁止",
    also=("革命反則", "革命あがり禁止"),
    category="place",
    spread="C",
    requires="climbing",
)
class RevolutionFoul(Rule):
    """Going out on a play that makes a revolution is a foul, and ranks last.

    zh: 最后一手发动革命即为反则，排在末位。
    ja: 革命を起こす手であがると反則となり、最下位になる。
    reading: The revolution stands. A counter-revolution is a foul too; one that is stopped is not.
    """

    @hookimpl
    def tier(self, play: Play | None, table: Table) -> Tier | None:
        return FOUL if play and revolted(table) else None
