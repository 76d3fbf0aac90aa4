from tricklab import Remember, Rule, Table, Turn, hookimpl, option, rule
from tricklab_plugins.gouji.facts import GOUJI, HEADLESS, JOKERS_ARE_BIG, is_guarded, opposite


@rule(
    "big-plays",
    zh="够级牌",
    ja="大物手",
    also=("夠級牌", "够级", "夠級"),
    category="turn",
    **GOUJI,
)
class BigPlays(Rule):
    """Only the opposite may answer a big play: at least five 10s, four Js, three Qs, two Ks or two
    As, counting attached 2s; 2s on their own; or anything with a joker.

    zh: 够级牌只有对头能压：至少五个10、四个J、三个Q、两个K或两个A（贴的2也算），单出的2，
        以及带王的牌。
    ja: 大物手には対面しか出せない。大物手とは、10が5枚、Jが4枚、Qが3枚、KかAが2枚以上
        （付けた2も数える）、2だけの札、ジョーカーを含む札をいう。
    reading: One sentence of the source bars jokers, against two that count them. Once its owner
        is out, a big play is answered like any other.
    """

    jokers: bool = option(
        True,
        "But no play with a joker is big.",
        "但改为带王的牌一律不算够级牌。",
        "ただしジョーカーを含む札は大物手としない。",
    )

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(JOKERS_ARE_BIG, self.jokers)]

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        if not is_guarded(table):
            return None
        rival = opposite(table.owner)
        return [turn for turn in owed if turn.seat == rival or table[HEADLESS.of(turn.seat)]]
