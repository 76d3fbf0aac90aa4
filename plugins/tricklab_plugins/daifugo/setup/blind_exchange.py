from tricklab import Effects, Remember, Rule, Table, hookimpl, rule
from tricklab_plugins.common.facts import POOR_GIVE


@rule(
    "blind-exchange",
    game="daifugo",
    zh="盲抽换牌",
    ja="伏せ交換",
    also="盲抽換牌",
    category="setup",
    spread="D",
    requires="exchange",
    conflicts="tax-evasion",
    before="exchange",
)
class BlindExchange(Rule):
    """In the exchange the rich draw blind from the poor, instead of getting their best cards.

    zh: 换牌时贫者不交最大的牌，改由富者从其手中盲抽。
    ja: カード交換では最も強いカードを渡す代わりに、上位が下位の手札から伏せたまま引く。
    reading: The cards are drawn at random. The rich still choose what they give.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [Remember(POOR_GIVE, "random")] if table.previous else []
