"""What Daifugo's rules publish, and the words that they share."""

from typing import Literal, NamedTuple

from tricklab import Fact, Play, Remember, Table, Text, Tier, option

REVOLUTION = Fact[bool]("revolution", False, "round", Text("Revolution", "革命", "革命"))
"""Whether the order is reversed for the round. Write it with `revolt`."""

TRICK_ORDER = Fact[Literal["", "reversed", "low"]](
    "trick-order",
    "",
    "trick",
    Text("Order reversed for this trick", "本轮大小反转", "この場は強さが逆"),
)
"""Whether this trick reverses the round's order, or makes low cards win whatever that is."""

SUIT_LOCK = Fact[tuple[str, ...]](
    "suit-lock", (), "trick", Text("Locked to {value}", "锁定花色 {value}", "{value} 縛り")
)
"""The suits that every play of this trick must have."""


class JokerUse(NamedTuple):
    fire: bool = True
    alone: bool = True


JOKER_USE = Fact[JokerUse]("joker-use", JokerUse(), "match")
"""Whether a joker fires the rank that it stands for, and whether it may name one when alone."""

JOKER_SUITS = Fact[bool]("joker-suits", False, "match")
"""Whether a joker in a set names a suit as well, because some rule reads it."""

FOUL = Tier("foul", 2, Text("goes out on a foul", "犯规出完", "反則あがり"))
FALLEN = Tier("fallen", 1, Text("falls to the bottom", "跌落末位", "転落"))

LOCK = "lock"
"""The tag of every lock's veto."""

IN_STRAIGHTS = option(True, "Not in a straight.", "顺子中不触发。", "階段では発動しない。")
"""The switch of every rule that a straight can fire."""


def revolt(table: Table) -> Remember:
    """Reverse the order for the round. However many rules return this, one play reverses once."""
    return Remember(REVOLUTION, not table[REVOLUTION], tag="revolution")


def low_wins(table: Table) -> bool:
    """Whether lower ranks are stronger just now."""
    trick = table[TRICK_ORDER]
    return trick == "low" or table[REVOLUTION] != bool(trick)


def is_lone_joker(play: Play) -> bool:
    """Whether the play is one joker, whatever it stands for."""
    return play.size == play.jokers == 1
