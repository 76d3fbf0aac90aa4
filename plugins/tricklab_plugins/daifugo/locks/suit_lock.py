from typing import Any

from tricklab import (
    Effects,
    Fact,
    Hand,
    Memory,
    Play,
    Remember,
    Rule,
    Table,
    Text,
    Veto,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import JOKER_SUITS, LOCK, SUIT_LOCK, is_lone_joker
from tricklab_plugins.daifugo.locks.facts import LOCKS_FROM_LEAD, gap, locked, steps_on, streak

LOCKED = Text(
    "This trick is locked to {suits}.",
    "本轮已锁定花色 {suits}。",
    "この場は {suits} で縛られています。",
)
MUST_INCLUDE = Text(
    "Every play of this trick must include {suits}.",
    "本轮每手牌都必须带 {suits}。",
    "この場では {suits} を含めて出してください。",
)
NEXT_RANK = Veto(
    Text("Only the next rank may follow.", "只能接相邻的点数。", "次のランクしか出せません。"), LOCK
)

# These are settings so that a variant switched on beside the plain rule binds that rule too.
PLAYS = Fact[int]("suit-lock-plays", 2, "match")
SINGLES = Fact[bool]("suit-lock-singles", True, "match")


@rule(
    "suit-lock",
    game="daifugo",
    zh="锁定",
    ja="縛り",
    also=("鎖定", "しばり", "スート縛り", "マーク縛り"),
    category="lock",
    spread="A",
    requires="sets",
    reads_suits=True,
)
class SuitLock(Rule):
    """{plays} plays in a row with exactly the same suits bind the rest of the trick to those suits.

    zh: 连续{plays}手牌花色完全相同时，本轮只能再出这些花色。
    ja: まったく同じスートが{plays}回続くと、場が流れるまでそのスートしか出せない。
    reading: Singles lock too. A joker fills any suit, but a play with one starts no lock.
    """

    plays: int = option(2, within=(2, 10))
    singles: bool = option(True, "Singles do not lock.", "单张不锁定。", "1枚出しでは縛らない。")
    from_lead: bool = option(
        False,
        "No lock starts unless its plays begin with the lead.",
        "只有从本轮第一手起连续相符才会锁定。",
        "場の最初から続いた場合だけ縛りになる。",
    )
    joker_suits: bool = option(
        False,
        "A joker counts as the suit that it names.",
        "鬼牌按所指定的花色计算。",
        "ジョーカーは指定したスートとして扱う。",
    )
    joker_lifts: bool = option(
        False,
        "A lone joker lifts the lock.",
        "单张鬼牌解除锁定。",
        "単独のジョーカーで縛りが解ける。",
    )

    @hookimpl
    def settings(self) -> list[Remember]:
        terms: dict[Fact[Any], object] = {
            PLAYS: self.plays,
            SINGLES: self.singles,
            LOCKS_FROM_LEAD: self.from_lead,
            JOKER_SUITS: self.joker_suits,
        }
        return [Remember(fact, value) for fact, value in terms.items() if value != fact.default]

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if self.joker_lifts and is_lone_joker(play):
            return [Remember(SUIT_LOCK, ())]
        if not table.top or table.top.suits != play.suits:
            return []
        if same_suits(streak(play, table[PLAYS], table), table) and (
            play.size > 1 or table[SINGLES]
        ):
            return [Remember(SUIT_LOCK, tuple(play.suits), tag=LOCK)]
        return []

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        return refusal(play, table[SUIT_LOCK], table)


three_play_lock = SuitLock.variant(
    "three-play-lock",
    zh="三手锁定",
    ja="3回縛り",
    also=("三手鎖定", "三回縛り"),
    spread="B",
    before="suit-lock",
    plays=3,
)
opening_lock = SuitLock.variant(
    "opening-lock",
    zh="中途不锁定",
    ja="途中縛りなし",
    also="中途不鎖定",
    spread="C",
    before="suit-lock",
    from_lead=True,
)


@rule(
    "partial-lock",
    game="daifugo",
    zh="部分锁定",
    ja="片縛り",
    also=("部分鎖定", "片しばり"),
    category="lock",
    spread="B",
    requires="sets",
    after="suit-lock",
    reads_suits=True,
)
class PartialLock(Rule):
    """Suits that two sets in a row share must be in every later play of the trick.

    zh: 连续两手同张有相同的花色时，本轮之后每手牌都必须带这些花色。
    ja: 続けて出た2つの組に共通するスートがあれば、場が流れるまでそのスートを含めて出す。
    reading: It is for sets of two or more. Later plays can add suits to the lock. A joker fills any
        suit, but a play with one starts no lock.
    """

    suits = Memory[tuple[str, ...]](
        (), "trick", Text("Must include {value}", "必须带 {value}", "{value} の片縛り")
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if play.shape != "set" or play.size < 2 or not (plays := streak(play, 2, table)):
            return []
        first, second = (set(named_suits(each, table)) for each in plays)
        shared = tuple(sorted(first & second))
        return [Remember(self.suits, shared, tag=LOCK)] if shared else []

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        if not (lock := table[self.suits]):
            return None
        held = [one.suit for one in suited(play, table)]
        if len(set(lock).difference(held)) <= held.count(""):
            return None
        return locked(MUST_INCLUDE, suits=symbols(lock))


@rule(
    "full-lock",
    game="daifugo",
    zh="完全锁定",
    ja="激縛り",
    also=("完全鎖定", "完縛り", "激しば", "完全縛り"),
    category="lock",
    spread="B",
    requires="climbing",
    after="suit-lock",
    reads_suits=True,
)
class FullLock(Rule):
    """Two plays in a row with the same suits and one rank apart fix both for the rest of the trick.

    zh: 连续两手牌花色相同且点数相邻时，本轮只能按同样的花色逐级往下接。
    ja: 同じスートで1つ違いのランクが続くと、場が流れるまで同じスートの次のランクしか出せない。
    reading: A joker may stand for the card needed, but a play with one starts no lock.
    """

    suits = Memory[tuple[str, ...]](
        (),
        "trick",
        Text("Locked to {value}, rank by rank", "锁定 {value} 且逐级出牌", "{value} の激縛り"),
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not table.top or table.top.suits != play.suits or gap(table.top, play) != 1:
            return []
        same = same_suits(streak(play, 2, table), table)
        return [Remember(self.suits, tuple(play.suits), tag=LOCK)] if same else []

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        if not (lock := table[self.suits]):
            return None
        return refusal(play, lock, table) or (None if steps_on(play, 1, table) else NEXT_RANK)


def suited(play: Play, table: Table) -> Hand:
    """The cards whose suits count. A joker among them has none."""
    return play.faces if table[JOKER_SUITS] else play.cards


def named_suits(play: Play, table: Table) -> str:
    """The suits with which a play can start a lock."""
    return play.suits if play.rank and (table[JOKER_SUITS] or not play.jokers) else ""


def same_suits(plays: list[Play], table: Table) -> bool:
    named = {named_suits(each, table) for each in plays}
    return len(named) == 1 and "" not in named


def refusal(play: Play, lock: tuple[str, ...], table: Table) -> Veto | None:
    if not lock:
        return None
    held = [one.suit for one in suited(play, table) if one.suit]
    if all(held.count(suit) <= lock.count(suit) for suit in held):
        return None
    return locked(LOCKED, suits=symbols(lock))


def symbols(suits: tuple[str, ...]) -> str:
    return "".join(suits).translate(str.maketrans("SHDC", "♠♥♦♣"))
