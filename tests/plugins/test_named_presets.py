"""What cases cannot say: shuffled deals, lots, titles, and the course of a whole match."""

import random
from itertools import pairwise

import pytest

import tricklab
from tricklab import RANKS, SUITS, Ask, Dealt, card

PLAIN_CARDS = {card(suit + rank) for suit in SUITS for rank in RANKS}


def played(name, seed=1, rules=None, **start):
    """A finished random match, and seat 0's view at the first turn of each round."""
    game, chooser = (
        tricklab.load(name, rules=rules or {}).new_game(seed=seed, **start),
        random.Random(seed),
    )
    openings = []
    while not game.over:
        if game.decision.kind == "play" and len(openings) == len(game.results):
            openings.append(game.view(0))
        game.apply(chooser.choice(game.legal_moves()))
    return game, openings


def deals(game):
    return [event.hands for event in game.events if isinstance(event, Dealt)]


def has_exchange(view):
    return any(event.rule == "exchange" for event in view.events)


def highest(game):
    totals = [sum(scores) for scores in zip(*(r.scores for r in game.results), strict=True)]
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))


@pytest.mark.parametrize("seed", range(3))
def test_a_federation_match_is_three_sets_of_four(seed):
    game, openings = played("daifugo-federation", seed)
    assert [has_exchange(view) for view in openings] == [False, True, True, True] * 3
    for result, view in zip(game.results, openings, strict=True):
        first = 8 if result.round % 4 == 0 else 6
        assert [result.scores[seat] for seat in result.places] == [first, 4, 2, 0]
        if result.round % 4 != 1:
            assert view.decision.seat == game.results[result.round - 2].places[-1]
    assert game.winners == highest(game)

    blind = [PLAIN_CARDS.difference(*hands) for hands in deals(game)]
    assert [len(cards) for cards in blind] == [2] * 12
    assert blind == [blind[at - at % 4] for at in range(12)]
    assert not blind[0] & blind[4]
    assert not blind[4] & blind[8]


def test_a_joker_is_a_blind_card_only_where_allowed():
    def jokers_dealt(jokers):
        rules = {"blind-cards": {"jokers": jokers}}
        ruleset = tricklab.load("daifugo-common", rules=rules)
        games = (ruleset.new_game(players=5, seed=seed) for seed in range(60))
        return {sum(one.joker for hand in deals(game)[0] for one in hand) for game in games}

    assert jokers_dealt(False) == {2}
    assert 1 in jokers_dealt(True)


def test_a_lot_gives_any_seat_the_first_lead():
    ruleset, hands = tricklab.load("daifugo-federation"), ["H3", "D3", "S4", "C4"]
    assert {ruleset.new_game(hands=hands, seed=seed).seat for seed in range(40)} == {0, 1, 2, 3}


def test_uecda_redraws_the_order_every_third_game_and_deals_from_the_winner():
    game, openings = played("daifugo-uecda", rounds=13)
    changes = [now.round for then, now in pairwise(openings) if now.seating != then.seating]
    assert changes == [4, 7, 10, 13]
    for result, view, hands in zip(game.results, openings[1:], deals(game)[1:], strict=False):
        at = view.seating.index(result.places[0])
        order = view.seating[at:] + view.seating[:at]
        assert [len(hands[seat]) for seat in order] == [11, 11, 11, 10, 10]
    assert game.winners == highest(game)


def test_uecda_drops_the_ranks_after_a_hundred_games():
    _, openings = played("daifugo-uecda", rounds=102)
    titled = [bool(view.labels[0]) for view in openings]
    assert titled == [False] + [True] * 99 + [False, True]


def test_a_stalemate_draws_lots_for_the_open_places_only():
    ruleset, seen = tricklab.load("daifugo-uecda"), set()
    for seed in range(30):
        game = ruleset.new_game(hands=["H4", "S4 S6", "D3", "C4", "D4"], seed=seed, rounds=1)
        for move in ["D3", *["pass"] * 20]:
            game.apply(move)
        seen.add(game.results[0].places[:2])
    assert seen == {(2, 0), (2, 1), (2, 3), (2, 4)}


def test_tycoon_is_three_rounds_won_on_points():
    game, _ = played("tycoon")
    assert [sorted(result.scores) for result in game.results] == [[0, 10, 20, 30]] * 3
    assert game.winners == highest(game)


@pytest.mark.parametrize("players", [4, 7])
def test_president_stops_when_someone_first_has_eleven(players):
    game, openings = played("president", players=players)
    assert max(openings[-1].totals) < 11 <= max(game.view(0).totals)
    assert game.winners == highest(game)
    for result, view in zip(game.results, openings[1:], strict=False):
        assert view.seating == result.places
        assert view.decision.seat == result.places[0]


@pytest.mark.parametrize(
    ("preset", "rule", "players", "titles"),
    [
        ("president", "titles", 5, "President Vice-President Citizen Vice-Scum Scum"),
        ("daifugo-basic", "王様", 5, "Tycoon Rich Commoner Poor Beggar"),
        ("daifugo-basic", "王様", 6, "King Tycoon Rich Poor Beggar Slave"),
        ("daifugo-basic", "神様", 6, "God King Tycoon Beggar Slave Livestock"),
    ],
)
def test_titles(preset, rule, players, titles):
    game = tricklab.load(preset, rules={rule: True}).new_game(players=players, seed=1)
    assert [title.en for title in game.view(0).titles] == titles.split()


def test_a_blind_exchange_can_take_any_card():
    ruleset, drawn = tricklab.load("daifugo-basic", rules={"伏せ交換": True}), set()
    for seed in range(20):
        game = ruleset.new_game(hands=["S3", "H3", "D4 D6 DA"], previous=[0, 1, 2], seed=seed)
        assert not any(isinstance(event, Ask) for event in game.events)
        drawn.add(str(*game.hand(0)))
    assert drawn == {"D4", "D6", "DA"}
