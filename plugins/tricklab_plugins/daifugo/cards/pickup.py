"""Picking up cards that lie in the trick."""

from typing import Literal

from tricklab import (
    PASS,
    YES,
    Answer,
    Ask,
    Cards,
    Cut,
    Effects,
    Lead,
    Memory,
    Pick,
    Play,
    Played,
    Rank,
    Remember,
    Rule,
    Skip,
    Stage,
    Table,
    Text,
    Then,
    Transfer,
    Word,
    choice,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.cards.facts import trick_cards
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS

TAKE = Text("Take those cards?", "要捡起这些牌吗？", "そのカードを拾いますか？")
PAY = Text(
    "Pay a stronger card to take the play beneath?",
    "要付一张更大的牌，捡起上一手吗？",
    "より強いカードを払って、直前のカードを拾いますか？",
)
TAKING = {
    "optional": Text("The player may decline.", "也可以不捡。", "拾わなくてもよい。"),
    "paid": Text(
        "That is optional, and costs a stronger card, paid to whoever made that play.",
        "可以不捡；要捡须付给其出牌者一张更大的牌。",
        "拾うかは任意で、拾うにはそれを出した人へより強いカードを1枚払う。",
    ),
}
RELIEF = Word("relief", Text("relief", "物资救援", "物資救援"))


@rule(
    "ace-pickup",
    game="daifugo",
    zh="A捡",
    ja="A拾い",
    also=("A撿", "税収", "A税収", "税收"),
    category="cards",
    spread="B",
    after="ten-discard",
)
class AcePickup(Rule):
    """Whoever follows with any {rank} takes the play beneath into their hand.

    zh: 用{rank}跟牌时，把被压的那手牌收入手中。
    ja: {rank}を重ねて出すと、直前に出されたカードを手札に加える。
    reading: A player with no cards left is out, and takes nothing. A stronger card is one above all
        of that play in the normal order, and a player who is out cannot be paid.
    """

    rank: Rank = "A"
    straights: bool = IN_STRAIGHTS
    taking: Literal["always", "optional", "paid"] = choice("always", TAKING)
    skips: bool = option(
        False, "It also skips the next player.", "同时跳过下家。", "さらに次の人を飛ばす。"
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not (play.count(self.rank, straights=self.straights) and table.top):
            return []
        return [Then(table.trick[-1], Stage.CARDS), *([Skip()] if self.skips else [])]

    @hookimpl
    def on_step(self, step: Played, table: Table) -> Effects:
        seat, take = table.seat, Transfer(source="pile", to=table.seat, cards=step.play.cards)
        if self.taking == "always":
            return [take] if table.hand else []
        if self.taking == "optional":
            return [Ask("take", seat, (YES, PASS), take, TAKE)]
        best = max(face.level for face in step.play.faces)
        stronger = Cards(max=1, among=tuple(one for one in table.hand if one.level > best))
        pay = Transfer(to=step.seat, secret=True)
        ask = Ask("give", seat, stronger, pay, PAY, always=True, data=step.play.cards)
        return [ask] if step.seat != seat and table.hands[step.seat] else []

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        paid = isinstance(answer.move, Pick)
        return [Transfer(source="pile", to=answer.seat, cards=answer.data)] if paid else []


@rule("relief", game="daifugo", zh="物资救援", ja="物資救援", category="cards", spread="D")
class Relief(Rule):
    """Once a round, the last round's loser may pick up the cards of the trick, and lead.

    zh: 每局一次，大贫民可以把本轮场上的牌全部收入手中，并由自己上手。
    ja: 大貧民は1ゲームに1度、場のカードをすべて手札に加えて親になれる。
    reading: It is the move `relief`, made in place of following.
    """

    used = Memory(False)

    @hookimpl
    def actions(self, top: Play | None, kind: str, table: Table) -> list[Word] | None:
        if not top or kind != "play" or table.previous[-1:] != (table.seat,):
            return None
        return None if table[self.used] else [RELIEF]

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        take = Transfer(source="pile", to=answer.seat, cards=trick_cards(table))
        return [Remember(self.used), take, Cut(tag=""), Then(answer.seat)]

    @hookimpl
    def on_step(self, step: int) -> Effects:
        return [Lead(step)]


@rule(
    "scavenging",
    game="daifugo",
    zh="捡漏",
    ja="拾い食い",
    also="撿漏",
    category="cards",
    spread="D",
    after="ten-discard",
)
class Scavenging(Rule):
    """Once a round, the last round's loser may take the cards that its winner has just played.

    zh: 每局一次，大贫民可以把大富豪刚打出的牌收入手中。
    ja: 大貧民は1ゲームに1度、大富豪が出したばかりのカードを手札に加えられる。
    reading: The play still has its effects, and stays to be beaten.
    """

    used = Memory(False)

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if table.previous[:1] != (table.seat,) or table[self.used]:
            return []
        loser = table.previous[-1]
        take = Transfer(source="pile", to=loser, cards=play.cards)
        return [Ask("take", loser, (YES, PASS), take, TAKE)]

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        return [] if answer.move == PASS else [Remember(self.used)]
