"""Compares the legal moves with a slow, plain generator written straight from the rules."""

import random
from itertools import combinations, product

import pytest

import tricklab
from tricklab import RANKS

STEPS = ("lo", *RANKS, "hi")


def daifugo_readings(cards):
    """Each (shape, step, tokens) that these cards can be played as."""
    real = [one for one in cards if not one.joker]
    wild, names = len(cards) - len(real), [str(one) for one in real]
    if not real:
        yield "set", None, ["JK"] * wild
    for rank in RANKS:
        if len(cards) <= 4 and all(one.rank == rank for one in real):
            yield "set", STEPS.index(rank), names + [f"JK={rank}"] * wild
    for low in range(len(STEPS) - len(cards) + 1) if len(cards) >= 3 else ():
        run = [real[0].suit + rank for rank in STEPS[low : low + len(cards)]]
        if set(names) <= set(run):
            yield "straight", low, [name if name in names else f"JK={name}" for name in run]


def daifugo_moves(view):
    top, lock = view.top, view.facts.get("suit-lock")
    low_wins = view.facts.get("revolution", False) != ("trick-order" in view.facts)

    def strength(step):
        return 99 if step is None else -step if low_wins else step

    if top:
        yield ["pass"]
    for size in [top.size] if top else range(1, len(view.hand) + 1):
        for cards in set(combinations(view.hand, size)):
            for shape, step, tokens in daifugo_readings(cards):
                if top is None or (tokens == ["S3"] and str(top).startswith("JK") and size == 1):
                    yield tokens
                    continue
                suits = [one.suit for one in cards if not one.joker]
                fits = not lock or all(suits.count(suit) <= lock.count(suit) for suit in suits)
                to_beat = strength(STEPS.index(top.rank) if top.rank else None)
                if shape == top.shape and fits and strength(step) > to_beat:
                    yield tokens


def gouji_strength(ranks):
    order = (*RANKS, "LJ", "BJ")
    jokers = [rank for rank in ranks if rank in ("LJ", "BJ")]
    return max(map(order.index, jokers)) if jokers else min(map(order.index, ranks))


def gouji_moves(view):
    """The plays of a room with neither burns nor kills."""
    held = [one.rank for one in view.hand]
    top = view.top and [one.rank for one in view.top.cards]
    extras = [[[rank] * n for n in range(held.count(rank) + 1)] for rank in ("2", "LJ", "BJ")]
    bases = [[rank] * n for rank in RANKS[2:-1] for n in range(1, held.count(rank) + 1)]
    plays = [base + a + b + c for base in [[], *bases] for a, b, c in product(*extras)]
    plays += [["4"] * held.count("4"), held if set(held) == {"3"} else []]
    if top:
        yield ["pass"]
    for play in filter(None, plays):
        if not top or (len(play) == len(top) and gouji_strength(play) > gouji_strength(top)):
            yield play


@pytest.mark.parametrize(
    ("preset", "rules", "players", "plain", "games"),
    [
        ("daifugo-typical", {}, 5, daifugo_moves, 5),
        ("gouji-open-four", {"烧牌": False, "让牌": False}, 6, gouji_moves, 3),
    ],
)
def test_listed_moves_are_those_of_the_rules(preset, rules, players, plain, games):
    ruleset, chance = tricklab.load(preset, rules=rules), random.Random(4)
    for seed in range(games):
        game = ruleset.new_game(players=players, seed=seed, rounds=2)
        while not game.over:
            if game.decision.kind == "play":
                listed = sorted(sorted(str(move).split()) for move in game.legal_moves())
                assert listed == sorted(map(sorted, plain(game.view(game.seat))))
            game.apply(chance.choice(game.legal_moves()))
