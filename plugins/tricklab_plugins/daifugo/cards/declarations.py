"""Shedding cards by declaring them on one's turn, rather than by beating the table."""

from itertools import product

from tricklab import (
    LEVELS,
    RANKS,
    SUITS,
    Answer,
    Ask,
    Effects,
    GiveTurn,
    Hand,
    Lay,
    Pick,
    Play,
    Rule,
    Stage,
    Table,
    Text,
    Then,
    Transfer,
    Word,
    card,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.cards.facts import of_rank
from tricklab_plugins.daifugo.facts import revolt

GUERRILLA = Word("guerrilla", Text("guerrilla", "游击兵", "ゲリラ兵"))
CATAPULT = Word("catapult", Text("catapult", "投石机", "カタパルト"))
BANANA = Word("banana", Text("banana ice", "香蕉冰淇淋", "バナナアイス"))
WHICH_SIX = Text("Choose the six to discard.", "请选择要弃的六张。", "捨てる6枚を選んでください。")
RUN = 6
BITS = {
    card(suit + rank): 1 << (LEVELS[rank] + len(LEVELS) * (suit in "HD"))
    for suit in SUITS
    for rank in RANKS
}
"""A bit for each colour and rank, which makes a run quick to rule out at every turn."""


def _matching(top: Play | None, table: Table) -> Hand:
    """The real cards in hand that have the rank of the single or set on the table."""
    return of_rank(top.rank, table.hand) if top and top.shape == "set" else ()


def _still_lies(play: Play, table: Table) -> bool:
    """Whether no rule has taken the cards of a play off the table."""
    return all(table.pile.count(one) >= play.cards.count(one) for one in play.cards)


@rule(
    "guerrilla",
    game="daifugo",
    zh="游击兵",
    ja="ゲリラ兵",
    also="游擊兵",
    category="cards",
    spread="D",
    requires="sets",
)
class Guerrilla(Rule):
    """A player who holds more of the table's rank than lie there may discard them all.

    zh: 手里与场上同点数的牌比场上还多时，可以把它们全部弃掉。
    ja: 場と同じランクを場より多く持っていれば、それをすべて捨てられる。
    reading: It is the move `guerrilla`, made on one's turn, which then goes on. The cards must be
        real, go face up, and fire nothing.
    """

    @hookimpl
    def actions(self, top: Play | None, kind: str, table: Table) -> list[Word] | None:
        able = top and kind == "play" and len(_matching(top, table)) > top.size
        return [GUERRILLA] if able else None

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        shed = Transfer(source=answer.seat, to="pile", cards=_matching(table.top, table))
        return [shed, GiveTurn(answer.seat, first=True)]


@rule(
    "catapult",
    game="daifugo",
    zh="投石机",
    ja="カタパルト",
    also="投石機",
    category="cards",
    spread="D",
    requires="climbing",
)
class Catapult(Rule):
    """A player who holds the table's rank may add those cards to that play; four of them revolt.

    zh: 手里有与场上同点数的牌时，可以添进那一手；凑满四张则发动革命。
    ja: 場と同じランクを持っていれば、その手に付け足せる。4枚になると革命が起きる。
    reading: It is the move `catapult`, made on one's turn. It adds every real card of that rank,
        whatever the locks, and fires nothing else. The larger set is then that player's own.
    """

    @hookimpl
    def actions(self, top: Play | None, kind: str, table: Table) -> list[Word] | None:
        if not (top and kind == "play" and _matching(top, table)):
            return None
        return [CATAPULT] if _still_lies(top, table) else None

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        if not (top := table.top):
            return []
        added = _matching(top, table)
        larger = Play("set", top.rank, added + top.cards, added + top.faces)
        return [
            Transfer(source="pile", to=answer.seat, cards=top.cards),
            Lay(answer.seat, larger),
            *([Then(at=Stage.CARDS)] if top.size < 4 <= larger.size else []),
        ]

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        return [revolt(table)]


@rule(
    "banana-ice",
    game="daifugo",
    zh="香蕉冰淇淋",
    ja="バナナアイス",
    category="cards",
    spread="D",
    requires="sets",
    reads_suits=True,
)
class BananaIce(Rule):
    """Six cards of one colour in sequence may be declared and discarded.

    zh: 同颜色且点数连续的六张牌，可以宣告后弃掉。
    ja: 同じ色でランクが連続する6枚は、宣言して捨てられる。
    reading: It is the move `banana`, made on one's turn, which then goes on. The cards must be
        real, go face up, and fire nothing.
    """

    @hookimpl
    def actions(self, kind: str, table: Table) -> list[Word] | None:
        held = sum({*filter(None, map(BITS.get, table.hand))})
        threes = held & held >> 1 & held >> 2
        return [BANANA] if threes & threes >> 3 and kind == "play" else None

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        if answer.move != BANANA:
            return []
        ask = Ask(
            "discard", answer.seat, _runs(table.hand), Transfer(to="pile"), WHICH_SIX, always=True
        )
        return [ask, GiveTurn(answer.seat, first=True)]


def _runs(hand: Hand) -> tuple[Pick, ...]:
    runs: list[Pick] = []
    for colour in (("S", "C"), ("H", "D")):
        cards = [one for one in hand if one.suit in colour]
        levels = sorted({one.level for one in cards})
        for low, high in zip(levels, levels[RUN - 1 :], strict=False):
            if high - low == RUN - 1:
                steps = ([one for one in cards if one.level == at] for at in range(low, high + 1))
                runs += map(Pick, product(*steps))
    return tuple(runs)
