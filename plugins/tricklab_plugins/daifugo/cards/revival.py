"""Cards that come back into a hand."""

from collections.abc import Sequence

from tricklab import (
    PASS,
    Answer,
    Ask,
    Card,
    Cards,
    Effects,
    Hand,
    Memory,
    Play,
    Rank,
    Remember,
    Rule,
    Stage,
    Table,
    Text,
    Then,
    Transfer,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.cards.facts import ask_for_player
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS

WHICH = Text(
    "Choose a discard to bring back.",
    "请选择要复活的弃牌。",
    "よみがえらせる捨て札を選んでください。",
)
TO_WHOM = Text("Who gets a discard?", "把弃牌塞给谁？", "誰に捨て札を押し付けますか？")


@rule(
    "zombie",
    game="daifugo",
    zh="僵尸",
    ja="ゾンビ",
    also="殭屍",
    category="cards",
    spread="C",
    after="ten-discard",
)
class Zombie(Rule):
    """Whoever plays exactly {count} of the {rank}s may force a discard into another's hand.

    zh: 恰好打出{count}张{rank}时，可以选一张弃牌塞进别人手里。
    ja: {rank}をちょうど{count}枚出すと、捨て札を1枚選んで他の人の手札に加えられる。
    reading: The discards are the face-up cards from before this trick.
    """

    rank: Rank = "3"
    count: int = option(3, within=(1, 12))

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not (play.is_set(self.rank, self.count) and table.discards):
            return []
        return [ask_for_player(table.seat, table.after(table.seat), prompt=TO_WHOM, optional=True)]

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        if answer.kind != "choose" or answer.move == PASS:
            return []
        one = Cards(min=1, max=1, source="pile", among=table.discards)
        return [Ask("give", answer.seat, one, Transfer(to=int(str(answer.move))), WHICH)]


@rule(
    "resurrection",
    game="daifugo",
    zh="死者苏生",
    ja="死者蘇生",
    category="cards",
    spread="C",
    after="ten-discard",
)
class Resurrection(Rule):
    """For each {rank} played, the player takes back one of the cards last played.

    zh: 每打出一张{rank}，把此前最后打出的一张牌收回手中。
    ja: {rank}を1枚出すごとに、直前に出されたカードを1枚手札に加える。
    reading: They are the latest face-up cards before this play, from this trick or earlier. A
        player with no cards left is out, and takes none.
    """

    rank: Rank = "4"
    straights: bool = IN_STRAIGHTS
    random: bool = option(
        False,
        "Discards are drawn at random instead.",
        "改为从弃牌中随机摸。",
        "代わりに捨て札からランダムに引く。",
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not (count := play.count(self.rank, straights=self.straights)):
            return []
        drawn = Cards(max=count, among=table.discards, take="random")
        return [Then(drawn if self.random else table.pile[-count:], Stage.CARDS)]

    @hookimpl
    def on_step(self, step: Hand | Cards, table: Table) -> Effects:
        return [Transfer(source="pile", to=table.seat, cards=step)] if table.hand else []


@rule(
    "draw-four",
    game="daifugo",
    zh="摸四张",
    ja="四枚ドロー",
    also="摸四張",
    category="cards",
    spread="E",
    after=("deal", "ten-discard"),
)
class DrawFour(Rule):
    """For each {rank} played, the player draws {cards} cards from a stock of {stock} a head.

    zh: 发牌时每人少发{stock}张作为牌堆；每打出一张{rank}，从牌堆摸{cards}张。
    ja: 1人あたり{stock}枚を配らずに山札とし、{rank}を1枚出すごとに山札から{cards}枚引く。
    reading: The stock is kept back from the deal, with any other spare cards, and is not refilled.
        A player with no cards left is out, and draws none.
    """

    rank: Rank = "4"
    straights: bool = IN_STRAIGHTS
    cards: int = option(4, within=(1, 13))
    stock: int = option(3, within=(0, 6))

    left = Memory[Hand | None](None)

    @hookimpl
    def deal(self, hands: Sequence[Hand], table: Table) -> list[list[Card]]:
        return [table.shuffled(hand, "stock")[min(self.stock, len(hand) // 2) :] for hand in hands]

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [Remember(self.left, table.aside)]

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        count = play.count(self.rank, straights=self.straights)
        return [Then(count * self.cards, Stage.CARDS)] if count else []

    @hookimpl
    def on_step(self, step: int, table: Table) -> Effects:
        left = table[self.left]
        stock = tuple(table.shuffled(table.aside if left is None else left, "draw"))
        draw = Transfer(source="aside", to=table.seat, cards=stock[:step], secret=True)
        return [draw, Remember(self.left, stock[step:])] if table.hand else []
