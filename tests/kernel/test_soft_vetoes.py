"""Soft vetoes lapse only as far as they must, and an earlier rule's is kept first."""

import pytest

import tricklab as t
from support.probing import spelt

NO_KINGS = {"on": "always", "do": [{"forbid": {"rank": "K"}}]}
SPADES = {"on": "always", "do": [{"only": {"suit": "S"}}]}
HEARTS = {"on": "always", "do": [{"only": {"suit": "H"}}]}


def lead(hand, **define):
    ruleset = t.load({"extends": "daifugo-basic", "define": define})
    return ruleset.new_game(hands=[hand, "D5", "D6"], lead=0)


@pytest.mark.parametrize(("first", "second"), [(NO_KINGS, SPADES), (SPADES, NO_KINGS)])
def test_one_that_leaves_a_move_holds_though_another_lapses(first, second):
    game = lead("HK H4", a=first, b=second)
    assert spelt(game.legal_moves()) == ["H4"]
    with pytest.raises(t.IllegalMove) as refused:
        game.apply("HK")
    assert refused.value.rule == ("a" if first is NO_KINGS else "b")


def test_of_two_that_cannot_both_hold_the_earlier_rules_is_kept():
    assert spelt(lead("S4 H5", a=SPADES, b=HEARTS).legal_moves()) == ["S4"]
    assert spelt(lead("S4 H5", a=HEARTS, b=SPADES).legal_moves()) == ["H5"]
