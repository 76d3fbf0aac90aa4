from tricklab import Effects, Leave, Remember, Rule, Table, Text, Tier, hookimpl, rule
from tricklab_plugins.gouji.facts import GOUJI, SMOTHERS, THREE, Coup

SMOTHERED = Tier("smothered", 1, Text("is smothered", "被闷", "3を抱えて脱落"))


@rule(
    "smothering",
    zh="闷",
    ja="封じ",
    also=("悶", "闷牌", "悶牌"),
    category="place",
    brings="smother-score",
    **GOUJI,
)
class Smothering(Rule):
    """A play that leaves only the 3 must win the trick, or its owner takes the worst open place.

    zh: 出牌后只剩3时，这手牌若被人压过即被闷，立刻排到最末的空名次。
    ja: 手札が3だけになる札を返されると、その場で空いている最も低い順位になる。
    reading: The source only scores it. A teammate can smother too, and the trick goes on.
    """

    @hookimpl
    def on_play(self, table: Table) -> Effects | None:
        victim = table.owner
        if table.hands[victim][-1:] != (THREE,) or not table.top or victim == table.seat:
            return None
        smothers = (*table[SMOTHERS], Coup(table.seat, victim))
        return [Remember(SMOTHERS, smothers), Leave(victim, SMOTHERED)]
