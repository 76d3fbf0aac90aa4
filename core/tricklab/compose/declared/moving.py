"""The actions that move or show cards."""

from typing import ClassVar, Literal

from attrs import evolve, frozen

from tricklab.compose.declared.actions import Amount, N, OnCards, times
from tricklab.compose.declared.moment import Moment
from tricklab.compose.declared.seats import EVERYONE, NEXT, PLAYER, Everyone
from tricklab.compose.declared.words import OR, Action, Who, term
from tricklab.compose.wording import joined
from tricklab.kernel import effects as fx
from tricklab.kernel.choices import Cards, Zone
from tricklab.kernel.effects import Effect, Effects
from tricklab.kernel.language import Text
from tricklab.kernel.rule import Rank, option

WHICH = {
    "chosen": Text("of their choice", "自选", "自分で選ぶ"),
    "best": Text("the best", "最大的", "強い順"),
    "worst": Text("the worst", "最小的", "弱い順"),
    "random": Text("at random", "随机", "ランダム"),
}
MOST_AT_ONCE = 4
"""A larger choice is asked in parts, as the ways to make it would be too many to list."""
EVERY_CARD = 1000


@frozen(slots=False, repr=False, eq=False)
class Moving(OnCards):
    """Some cards of each of some players."""

    prompt: ClassVar[Text]
    glossary: ClassVar = {**N, **WHICH, "all": Text("all", "全部", "全")}
    count: Amount | Literal["all"] = option(1, within=(1, 54))
    who: Who = PLAYER
    which: Literal["chosen", "best", "worst", "random"] = "chosen"
    rank: tuple[Rank, ...] = ()
    optional: bool = False

    def __attrs_post_init__(self) -> None:
        if self.optional and (self.which != "chosen" or self.count == "all"):
            raise ValueError("optional needs a choice of cards. Put the action inside may instead.")

    def cards(self, moment: Moment) -> Cards:
        most = EVERY_CARD if self.count == "all" else times(self.count, moment)
        take = None if self.which == "chosen" else self.which
        return Cards(max=most, ranks=self.rank or None, take=take)

    def move(
        self, seat: int, cards: Cards, transfer: fx.Transfer, at_once: int, sealed: bool = False
    ) -> list[Effect]:
        if cards.take or self.count == "all":
            return [evolve(transfer, cards=cards)]
        parts = [min(at_once, left) for left in range(cards.max, 0, -at_once)]
        return [
            fx.Ask(
                self.name,
                seat,
                evolve(cards, min=0 if self.optional else part, max=part, source=transfer.source),
                transfer,
                self.prompt,
                always=bool(self.rank),  # or not being asked would tell what the hand holds
                sealed=sealed and len(parts) == 1,
            )
            for part in parts
        ]

    def says(self) -> Text:
        details = [WHICH[self.which]] if self.count != "all" else []
        details += [joined([*map(Text, self.rank)], OR)] if self.rank else []
        details += [Text("or fewer", "可以少选", "少なくてもよい")] if self.optional else []
        said = super().says()
        if self.count == 1:
            said = said._replace(en=said.en.replace("1 cards", "a card"))
        whole = Text("{it} ({how})", "{it}（{how}）", "{it}（{how}）")
        return whole.fill(it=said, how=joined(details, Text(", ", "，", "、"))) if details else said


@term(
    "give",
    "{who} gives {count} cards to {to}",
    "{who}给{to}{count}张牌",
    "{who}が{to}に{count}枚渡す",
)
class Give(Moving):
    """Hand cards over unseen, but not to an empty hand. In `to`, neighbours are the giver's."""

    prompt = Text("Choose what to give away.", "请选择要给出的牌。", "渡すカードを選んでください。")
    to: Who = NEXT

    def now(self, moment: Moment) -> Effects:
        hands, cards = moment.table.hands, self.cards(moment)
        givers = [seat for seat in self.who.seats(moment, moment.seat) if hands[seat]]
        pairs = [(a, b) for a in givers for b in self.to.seats(moment, a) if a != b and hands[b]]
        together = 1 < len(pairs) == len(dict(pairs))
        effects: list[Effect] = []
        for giver, taker in pairs:
            own = evolve(cards, among=hands[giver]) if len(givers) > 1 else cards
            transfer = fx.Transfer(source=giver, to=taker, secret=True)
            effects += self.move(giver, own, transfer, MOST_AT_ONCE, together)
        return effects


@term("discard", "{who} discards {count} cards", "{who}弃{count}张牌", "{who}が{count}枚捨てる")
class Discard(Moving):
    """Put cards on the pile, face up."""

    prompt = Text("Choose what to discard.", "请选择要弃的牌。", "捨てるカードを選んでください。")

    def now(self, moment: Moment) -> Effects:
        return [
            effect
            for seat in self.who.seats(moment, moment.seat)
            for effect in self.move(
                seat, self.cards(moment), fx.Transfer(source=seat, to="pile"), MOST_AT_ONCE
            )
        ]


@term(
    "draw",
    "{who} takes {count} cards from {from_}",
    "{who}从{from_}拿{count}张牌",
    "{who}が{from_}から{count}枚取る",
)
class Draw(Moving):
    """Take cards, one at a time, from the "discards", the play "beneath", or those "aside"."""

    prompt = Text("Choose a card to take.", "请选择要拿的牌。", "取るカードを選んでください。")
    glossary: ClassVar = {
        **Moving.glossary,
        "discards": Text("the discards", "弃牌堆", "捨て札"),
        "beneath": Text("the play beneath", "上一手牌", "直前の場札"),
        "aside": Text("those set aside", "未发的牌", "山札"),
    }
    from_: Literal["discards", "beneath", "aside"] = "discards"

    def now(self, moment: Moment) -> Effects:
        source: Zone = "aside" if self.from_ == "aside" else "pile"
        cards = self.cards(moment)
        if self.from_ == "discards":
            cards = evolve(cards, among=moment.discards)
        elif self.from_ == "beneath":
            cards = evolve(cards, among=moment.top.cards if moment.top else ())
        return [
            effect
            for seat in self.who.seats(moment, moment.seat)
            if moment.table.hands[seat]
            for effect in self.move(
                seat, cards, fx.Transfer(source=source, to=seat, secret=source == "aside"), 1
            )
        ]


@term(
    "swap",
    "{who} swaps hands with {with_}",
    "{who}与{with_}交换手牌",
    "{who}が{with_}と手札を交換する",
)
class Swap(OnCards):
    """Swap whole hands with someone, if both have cards."""

    with_: Who
    who: Who = PLAYER

    def now(self, moment: Moment) -> Effects:
        hands = moment.table.hands
        for one in self.who.seats(moment, moment.seat)[:1]:
            for other in self.with_.seats(moment, one)[:1]:
                if one != other and hands[one] and hands[other]:
                    return [
                        fx.Transfer(source=a, to=b, cards=hands[a], secret=True)
                        for a, b in ((one, other), (other, one))
                    ]
        return []


@term(
    "reveal", "{who} shows {to} {which}", "{who}向{to}亮出{which}", "{who}が{to}に{which}を見せる"
)
class Reveal(Action):
    """Show someone's whole "hand", or its "best", "worst" or a "random" card."""

    glossary: ClassVar = {
        "hand": Text("their hand", "手牌", "手札"),
        "best": Text("their best card", "最大的一张", "最強のカード"),
        "worst": Text("their worst card", "最小的一张", "最弱のカード"),
        "random": Text("a card at random", "随机一张", "ランダムな1枚"),
    }
    which: Literal["hand", "best", "worst", "random"] = "hand"
    who: Who = PLAYER
    to: Who = EVERYONE

    def effects(self, moment: Moment) -> Effects:
        cards = None if self.which == "hand" else Cards(max=1, take=self.which)
        return [
            fx.Reveal(
                seat,
                None if isinstance(self.to, Everyone) else tuple(self.to.seats(moment, seat)),
                cards,
            )
            for seat in self.who.seats(moment, moment.seat)
        ]
