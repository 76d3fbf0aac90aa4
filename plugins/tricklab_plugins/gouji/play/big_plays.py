from tricklab import Remember, Rule, Table, Text, Turn, choice, hookimpl, rule
from tricklab_plugins.gouji.facts import GOUJI, HEADLESS, JOKERS_ARE_BIG, is_guarded, opposite

WITH_A_JOKER = {
    True: Text(
        "Any play with a joker is big too.",
        "带王的牌也都是够级牌。",
        "ジョーカーを含む札もすべて大物手とする。",
    ),
    False: Text(
        "No play with a joker is big.",
        "带王的牌不算够级牌。",
        "ジョーカーを含む札は大物手としない。",
    ),
}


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
    As, counting attached 2s; or 2s on their own.

    zh: 够级牌只有对头能压：至少五个10、四个J、三个Q、两个K或两个A（贴的2也算），以及单出的2。
    ja: 大物手には対面しか出せない。大物手とは、10が5枚、Jが4枚、Qが3枚、KかAが2枚以上
        （付けた2も数える）、または2だけの札をいう。
    reading: One sentence of the source bars jokers, against two that count them. Once its owner
        is out, a big play is answered like any other.
    """

    jokers: bool = choice(True, WITH_A_JOKER)

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(JOKERS_ARE_BIG, self.jokers)]

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        if not is_guarded(table):
            return None
        rival = opposite(table.owner)
        return [turn for turn in owed if turn.seat == rival or table[HEADLESS.of(turn.seat)]]
