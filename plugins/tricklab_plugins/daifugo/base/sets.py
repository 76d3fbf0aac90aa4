from functools import lru_cache
from itertools import combinations, groupby
from operator import attrgetter

from tricklab import RANKS, SUITS, Card, Hand, Play, Rule, Table, card, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import JOKER_SUITS, JOKER_USE, JokerUse

RANK = attrgetter("rank")


@rule(
    "sets",
    game="daifugo",
    zh="同张",
    ja="同位札",
    also=("同張", "单张", "單張"),
    category="base",
    spread="A",
    before="*",
)
class Sets(Rule):
    """A play may be a single card, or up to {largest} cards of one rank.

    zh: 可以出单张，或最多{largest}张同点数的牌。
    ja: 1枚、または同じランクのカードを{largest}枚まで出せる。
    """

    largest: int = option(4, within=(1, 12))

    @hookimpl
    def shapes(self, hand: Hand, size: int | None, table: Table) -> list[Play]:
        least, most = size or 1, min(size or self.largest, self.largest)
        plays: list[Play] = []
        if not hand or not hand[-1].joker:
            if size == 1:
                return [*map(_single, dict.fromkeys(hand))]
            for _, cards in groupby(hand, RANK):
                plays += _natural_sets(tuple(cards), least, most)
            return plays
        jokers = hand[hand.index(hand[-1]) :]
        style = table[JOKER_USE], table[JOKER_SUITS]
        for rank, cards in groupby(hand[: -len(jokers)], RANK):
            plays += _sets(rank, tuple(cards), jokers, least, most, *style)
        return plays + _jokers_alone(jokers, least, most, *style)


@lru_cache(maxsize=128)
def _single(one: Card) -> Play:
    return Play("set", one.rank, (one,))


@lru_cache(maxsize=8192)
def _natural_sets(cards: Hand, least: int, most: int) -> list[Play]:
    chosen = (each for size in range(least, most + 1) for each in combinations(cards, size))
    return [Play("set", cards[0].rank, each) for each in dict.fromkeys(chosen)]


@lru_cache(maxsize=8192)
def _sets(
    rank: str, cards: Hand, jokers: Hand, least: int, most: int, use: JokerUse, suits: bool
) -> list[Play]:
    return [
        Play("set", rank, real.cards + jokers[:wild], real.cards + faces, use.fire)
        for real in _natural_sets(cards, 1, most)
        for wild in range(len(jokers) + 1)
        if least <= real.size + wild <= most
        for faces in _faces(rank, real.suits, wild, suits)
    ]


@lru_cache(maxsize=256)
def _jokers_alone(jokers: Hand, least: int, most: int, use: JokerUse, suits: bool) -> list[Play]:
    plays = []
    for size in range(least, min(most, len(jokers)) + 1):
        for rank in RANKS if use.alone or size > 1 else ():
            faces = _faces(rank, "", size, suits)
            plays += [Play("set", rank, jokers[:size], each, use.fire) for each in faces]
        plays.append(Play("set", "", jokers[:size]))
    return plays


def _faces(rank: str, taken: str, wild: int, suits: bool) -> list[Hand]:
    """What `wild` jokers can stand for: suits that the set lacks, and then none."""
    free = [card(suit + rank) for suit in SUITS if suits and suit not in taken]
    suitless = (card(rank),) * max(0, wild - len(free))
    return [named + suitless for named in combinations(free, wild - len(suitless))]
