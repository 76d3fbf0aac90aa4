from functools import lru_cache
from itertools import combinations

from tricklab import (
    LEVELS,
    RANKS,
    SUITS,
    Card,
    Hand,
    Play,
    Rule,
    Table,
    card,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import JOKER_USE

STEPS = ("lo", *RANKS, "hi")
LANE = len(STEPS) + 1
"""Each suit gets this many bits of one number, with a gap so that no run crosses suits."""
BITS = {
    card(suit + rank): 1 << (LANE * lane + LEVELS[rank])
    for lane, suit in enumerate(SUITS)
    for rank in RANKS
}


@rule(
    "straights",
    game="daifugo",
    zh="同花顺",
    ja="階段",
    also=("同花順", "顺子", "順子", "シークエンス"),
    category="base",
    spread="A",
    requires="sets",
    before="*",
)
class Straights(Rule):
    """A play may be a straight: {shortest} or more consecutive cards of one suit.

    zh: 可以出{shortest}张或以上的同花顺。
    ja: 同じスートで{shortest}枚以上連続するカードを階段として出せる。
    reading: Straights run from 3 up to 2 and do not wrap. A joker may stand one step beyond.
    """

    shortest: int = option(3, within=(2, 13))

    @hookimpl
    def shapes(self, hand: Hand, size: int | None, table: Table) -> list[Play] | None:
        if not hand or (size or len(hand)) < self.shortest:
            return None
        jokers = hand[hand.index(hand[-1]) :] if hand[-1].joker else ()
        held = sum(filter(None, map(BITS.get, {*hand})))
        if not jokers and not held & (held >> 1) & (held >> self.shortest - 1):
            return None
        least, most, fire = size or self.shortest, size or len(STEPS), table[JOKER_USE].fire
        plays: list[Play] = []
        for suit in SUITS:
            plays += _straights(suit, held & (1 << LANE) - 1, jokers, least, most, fire)
            held >>= LANE
        return plays


@lru_cache(maxsize=65536)
def _straights(suit: str, held: int, jokers: Hand, least: int, most: int, fire: bool) -> list[Play]:
    plays: list[Play] = []
    for low in range(len(STEPS) - least + 1):
        for size in range(least, min(most, len(STEPS) - low) + 1):
            present = held >> low & (1 << size) - 1
            if size - present.bit_count() > len(jokers):
                break
            plays += _readings(suit, low, size, present, jokers, fire)
    return plays


@lru_cache(maxsize=32768)
def _readings(suit: str, low: int, size: int, present: int, jokers: Hand, fire: bool) -> list[Play]:
    """One run, with jokers in its gaps, and spare ones in place of cards that are held."""
    faces = [card(suit + rank) for rank in STEPS[low : low + size]]
    real = [face for at, face in enumerate(faces) if present >> at & 1]
    plays = []
    for kept in range(len(real), max(1, size - len(jokers)) - 1, -1):
        for used in combinations(real, kept):
            cards: list[Card] = [face if face in used else jokers[0] for face in faces]
            plays.append(Play("straight", STEPS[low], cards, faces, fire))
    return plays
