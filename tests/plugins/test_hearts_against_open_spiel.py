"""Hearts and OpenSpiel's Hearts, played side by side. TRICKLAB_FULL=1 tries all 256 settings."""

import os
from itertools import product
from random import Random

import pytest

import tricklab
from tricklab import Cleared

pyspiel = pytest.importorskip("pyspiel")

SWITCHES = (
    "pass_cards",
    "no_pts_on_first_trick",
    "can_lead_any_club",
    "jd_bonus",
    "avoid_all_tricks_bonus",
    "must_break_hearts",
    "qs_breaks_hearts",
    "can_lead_hearts_instead_of_qs",
)
FULL = os.environ.get("TRICKLAB_FULL") == "1"
EVERY = list(product((True, False), repeat=len(SWITCHES)))
USUAL = (True, True, False, False, False, True, True, False)
ONE_CHANGED = [each for each in EVERY if sum(a != b for a, b in zip(each, USUAL, strict=True)) < 2]
SETTINGS = EVERY if FULL else [*ONE_CHANGED, (True,) * 8, (False,) * 8]
DEALS = 20 if FULL else 10
PASSES = {"Left": 1, "Right": -1, "Across": 2, "No Pass": 0}
RANKS = "23456789TJQKA"


def rules_for(setting, step):
    on = dict(zip(SWITCHES, setting, strict=True))
    breaking = {
        "queen": on["qs_breaks_hearts"],
        "instead-of-queen": on["can_lead_hearts_instead_of_qs"],
    }
    return {
        "pass-three": on["pass_cards"] and {"order": [step]},
        "no-first-trick-points": on["no_pts_on_first_trick"],
        "any-club-leads": on["can_lead_any_club"],
        "jack-of-diamonds": on["jd_bonus"],
        "no-tricks-bonus": on["avoid_all_tricks_bonus"],
        "break-hearts": on["must_break_hearts"] and breaking,
    }


def deal_for(number, random):
    """Shuffles seldom give a moon or a hand of penalty cards, so most deals are stacked."""
    cards = [suit + rank for suit in "CDHS" for rank in RANKS]
    random.shuffle(cards)
    first = (
        lambda card: True,
        lambda card: card[1] in "QKA" or card == "HJ",
        lambda card: (card[0] == "H" and card != "H2") or card == "SQ",
        lambda card: (card[0] == "H" and card[1] > "3") or card in ("SQ", "CA"),
        lambda card: card[0] != "C",
    )[number % 5]
    cards.sort(key=first, reverse=True)
    return random.sample([cards[at : at + 13] for at in range(0, 52, 13)], 4)


def offered(state):
    """OpenSpiel's moves, by the names that they have here."""
    names = {state.action_to_string(action): action for action in state.legal_actions()}
    return {name if name in PASSES else name[::-1]: action for name, action in names.items()}


def name(card):
    return str(card).replace("10", "T")


def compare(peer, ruleset, way, hands, random):
    """Play one deal in both, and give its scores."""
    state = peer.new_initial_state()
    state.apply_action(offered(state)[way])
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(offered(state)[card])
    game = ruleset.new_game(hands=[" ".join(hand) for hand in hands], rounds=1, seed=0)
    while game.question:
        assert game.seat == state.current_player()
        assert len(game.legal_moves()) == 13 * 12 * 11 // 6
        assert set(map(name, game.hand(game.seat))) == set(offered(state))
        # Keeping the high cards and hearts keeps a stacked hand stacked.
        hand = sorted(game.hand(game.seat), key=lambda card: (card.suit == "H", random.random()))
        for card in hand[:3]:
            state.apply_action(offered(state)[name(card)])
        game.apply(" ".join(map(str, hand[:3])))
    for played in range(1, 53):
        theirs, ours = offered(state), {name(move): move for move in game.legal_moves()}
        assert (game.seat, set(ours)) == (state.current_player(), set(theirs)), str(state)
        card = random.choice(sorted(ours))
        state.apply_action(theirs[card])
        game.apply(ours[card])
        winners = [event.winner for event in game.events if isinstance(event, Cleared)]
        assert len(winners) == played // 4
        if played % 4 == 0 and played < 52:
            assert winners[-1] == state.current_player()
    assert game.over
    assert state.is_terminal()
    scores = game.results[0].scores
    assert list(scores) == [points - 26 for points in state.returns()], str(state)
    return scores


def side_by_side(theirs, ours):
    """The scores of some deals that both have played, each under its own setting."""
    random, on = Random(str(theirs)), dict(zip(SWITCHES, theirs, strict=True))
    peer = pyspiel.load_game("hearts", on)
    rulesets = {way: tricklab.load("hearts", rules_for(ours, step)) for way, step in PASSES.items()}
    for number in range(DEALS):
        way = [*PASSES][(number + 2) % 4] if on["pass_cards"] else "No Pass"
        yield compare(peer, rulesets[way], way, deal_for(number, random), random)


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda on: "".join("01"[each] for each in on))
def test_every_legal_move_trick_and_score_agrees(setting):
    scores = [*side_by_side(setting, setting)]
    assert any(each.count(-26) >= 2 for each in scores), "no moon was compared"


@pytest.mark.parametrize("switch", SWITCHES)
def test_the_comparison_notices_each_switch(switch):
    theirs = (False, True, False, False, False, True, True, False)
    ours = tuple(on != (name == switch) for name, on in zip(SWITCHES, theirs, strict=True))
    if switch == "pass_cards":
        theirs, ours = ours, theirs
    with pytest.raises(AssertionError):
        list(side_by_side(theirs, ours))
