from tricklab import Remember, Rule, Table, Text, Turn, Veto, choice, hookimpl, option, rule
from tricklab_plugins.gouji.facts import (
    GOUJI,
    GUARDED_WHEN_OUT,
    HEADLESS,
    JOKERS_ARE_BIG,
    SMALLEST_BIG,
    is_guarded,
    opposite,
)

NOT_OPPOSITE = Veto(
    Text(
        "This is a big play, and you are not its player's opposite.",
        "这是够级牌，你不是出牌者的对头。",
        "これは大物手で、あなたは出した人の対面ではありません。",
    )
)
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
    """Only the opposite may answer a big play. That is at least {lower?{lower} of a rank from 5 to
    9, }{tens} 10s, {jacks} Js, {queens} Qs, {kings} Ks or {aces} As, counting any attached cards;
    or at least {twos} 2s with no other rank.

    zh: 够级牌只有对头能压。够级牌指至少{lower?{lower}张5到9中的同一点数、}{tens}张10、{jacks}张J、
        {queens}张Q、{kings}张K或{aces}张A（贴上的牌也算张数），或至少{twos}张纯2（不带别的点数的2）。
    ja: 大物手には対面しか出せない。大物手とは、{lower?5〜9の同じランクが{lower}枚、}10が{tens}枚、
        Jが{jacks}枚、Qが{queens}枚、Kが{kings}枚、Aが{aces}枚以上（付けた札も数える）、
        または2だけで{twos}枚以上の札をいう。
    reading: One sentence of the source bars jokers, against two that count them. Once its owner
        is out, a big play is answered like any other.
    """

    jokers: bool = choice(True, WITH_A_JOKER)
    lower: int = option(0, within=(0, 60))
    tens: int = option(5, within=(1, 60))
    jacks: int = option(4, within=(1, 60))
    queens: int = option(3, within=(1, 60))
    kings: int = option(2, within=(1, 60))
    aces: int = option(2, within=(1, 60))
    twos: int = option(1, within=(1, 60))
    when_out: bool = option(
        False,
        "That holds even if the play empties its owner's hand.",
        "即使这手牌是最后一手，也只有对头能压。",
        "その札であがった場合も、対面しか出せない。",
    )

    @hookimpl
    def settings(self) -> list[Remember]:
        high = self.tens, self.jacks, self.queens, self.kings, self.aces, self.twos
        return [
            Remember(JOKERS_ARE_BIG, self.jokers),
            Remember(SMALLEST_BIG, (0, 0, *[self.lower] * 5, *high)),
            Remember(GUARDED_WHEN_OUT, self.when_out),
        ]

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        if not is_guarded(table):
            return None
        rival = opposite(table.owner)
        return [turn for turn in owed if turn.seat == rival or table[HEADLESS.of(turn.seat)]]

    @hookimpl
    def no_turn(self, seat: int, table: Table) -> list[Veto]:
        entitled = seat in (table.owner, opposite(table.owner)) or table[HEADLESS.of(seat)]
        return [NOT_OPPOSITE] if is_guarded(table) and not entitled else []
