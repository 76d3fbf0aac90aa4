"""Who sees what when a Daifugo rule shows or moves cards, which a case cannot say."""

import pytest

import tricklab
from tricklab import Reveal, Transfer


def played(rules, hands, moves, **position):
    ruleset = tricklab.load("daifugo-basic", rules=rules)
    game = ruleset.new_game(hands=hands, lead=0, rounds=1, seed=0, phase="play", **position)
    for move in moves:
        game.apply(move)
    return game


def seen(game, kind):
    """By seat, the cards that its view shows in events of this kind."""
    views = map(game.view, range(game.players))
    return [
        {str(one) for event in view.events if isinstance(event, kind) for one in event.cards}
        for view in views
    ]


@pytest.mark.parametrize(
    ("rule", "lead", "shown"), [("show-best", "S6", "H2"), ("show-worst", "S9", "D4")]
)
def test_the_next_player_shows_everyone_one_card(rule, lead, shown):
    game = played({rule: True}, [f"{lead} C3", "D4 HK H2", "DA C4"], [lead])
    assert seen(game, Reveal) == [{shown}] * 3


def test_only_the_player_sees_a_peeked_hand():
    game = played({"five-peek": True}, ["S5 C3", "HK D4", "DA C4"], ["S5", "2"])
    assert seen(game, Reveal)[:2] == [{"DA", "C4"}, set()]


def test_a_cartel_leaves_the_winner_out():
    hands = ["S3 S4 S5 C3", "HK D4", "DA C4"]
    game = played({"cartel": True}, hands, ["S3 S4 S5"], previous=[1, 2, 0])
    assert seen(game, Reveal) == [{"C3", "DA", "C4"}, set(), {"C3", "DA", "C4"}]


def test_only_the_two_ends_see_a_gift_but_all_see_a_discard():
    hands = ["S7 S8 S9 S10 C3 C6 CK", "HK D4", "DA C4"]
    game = played({"seven-give": True, "ten-discard": True}, hands, ["S7 S8 S9 S10", "C3", "C6"])
    assert seen(game, Transfer) == [{"C3", "C6"}, {"C6"}, {"C3", "C6"}]


def test_a_cyclone_shows_each_seat_only_its_old_and_new_hand():
    hands = ["S3 S6 S9 SA C3 C5 C7", "H4 H6 H8 H10", "D4 D6 D8 D10"]
    game = played({"cyclone": True}, hands, ["S3 S6 S9 SA"])
    old = [{"C3", "C5", "C7"}, set(hands[1].split()), set(hands[2].split())]
    new = [set(map(str, game.hand(seat))) for seat in range(3)]
    assert new != old
    assert seen(game, Transfer) == [was | now for was, now in zip(old, new, strict=True)]


def test_a_declined_offer_to_complete_the_four_leaves_no_trace():
    rules = {"completing-the-four": {"out-of-turn": True}}
    declined = played(rules, ["S6 H6 C3", "HK D4", "D6 C6"], ["S6 H6", "pass"])
    unable = played(rules, ["S6 H6 C3", "HK D4", "DQ CQ"], ["S6 H6"])
    assert declined.view(1) == unable.view(1)
