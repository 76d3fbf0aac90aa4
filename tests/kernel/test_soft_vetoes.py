"""Soft vetoes lapse only as far as they must, and an earlier rule's is kept first."""

import pytest

import tricklab as t
from support.probing import after, logged, probe, spelt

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


def facing(hand, vetoes, special=None, must_play=True):
    """Seat 1 faces a 9. `vetoes` are by rank, and a 4 beats anything by the `special` way."""
    no_pass = t.Veto("Play.") if must_play else None
    return after(
        "S9",
        hands=["S9 S3", hand, "D5 D6"],
        veto=lambda self, play, leading: None if leading else vetoes.get(play.rank),
        veto_pass=lambda self: no_pass,
        beats=lambda self, play: special if play.rank == "4" else None,
    )


SOFT, HARD = t.Veto("Soft.", "soft", soft=True), t.Veto("Hard.", "hard")
BURN = t.Special(then=(t.Score(1, 7),))


def test_a_hard_veto_holds_where_a_soft_one_lapses():
    assert spelt(facing("HK HQ", {"K": SOFT, "Q": HARD}).legal_moves()) == ["HK"]


def test_a_soft_veto_holds_against_a_special_beat_while_there_is_another_move():
    assert spelt(facing("H4 HK", {"4": SOFT}, BURN).legal_moves()) == ["HK"]
    assert spelt(facing("H4 H5", {"4": SOFT}, BURN, must_play=False).legal_moves()) == ["pass"]


def test_a_special_beat_past_a_lapsed_veto_still_has_its_effects():
    game = facing("H4 H5", {"4": SOFT}, BURN)
    assert spelt(game.legal_moves()) == ["H4"]
    game.apply("H4")
    assert [(line.seat, line.points) for line in logged(game.events, t.Score)] == [(1, 7)]


def test_a_soft_veto_that_a_special_beat_waives_does_not_count_against_it():
    waiving = t.Special(waives=("soft",))
    other = probe("other", veto=lambda self, leading: None if leading else t.Veto("No.", soft=True))
    game = after(
        "S9",
        hands=["S9 S3", "H4 HK", "D5 D6"],
        others=[other],
        veto=lambda self, leading: None if leading else SOFT,
        veto_pass=lambda self: t.Veto("Play."),
        beats=lambda self, play: waiving if play.rank == "4" else None,
    )
    assert spelt(game.legal_moves()) == ["H4"]


def test_a_play_that_beats_only_past_a_soft_veto_takes_the_special_way_that_waives_it():
    game = after(
        "S3",
        hands=["S9 S3", "H4 H5", "D5 D6"],
        veto=lambda self, play: SOFT if play.rank == "4" else None,
        beats=lambda self, play: t.Special(waives=("soft",), then=BURN.then),
    )
    game.apply("H4")
    assert len(logged(game.events, t.Score)) == 1


@pytest.mark.parametrize(
    ("veto", "special"), [(t.Veto("Waived.", "w"), t.Special(waives=("w",))), (SOFT, BURN)]
)
def test_a_refusal_leaves_out_a_veto_that_is_waived_or_has_lapsed(veto, special):
    other = probe("other", veto=lambda self, play: HARD if play.rank == "4" else None)
    game = after(
        "S9",
        hands=["S9 S3", "H4 HK", "D5 D6"],
        others=[other],
        veto=lambda self, leading: None if leading else veto,
        veto_pass=lambda self: t.Veto("Play."),
        beats=lambda self, play: special if play.rank == "4" else None,
    )
    assert [reason.rule for reason in game.why("H4", seat=1).reasons] == ["other"]


def test_a_refusal_keeps_a_hard_veto_that_is_against_every_move():
    game = facing("H4 HK", {"4": HARD, "K": HARD})
    assert spelt(game.legal_moves()) == ["pass"]
    assert [reason.rule for reason in game.why("H4", seat=1).reasons] == ["climbing", "probe"]


def test_a_soft_veto_is_a_reason_while_one_may_pass():
    other = probe("other", veto=lambda self, leading: None if leading else HARD)
    game = after("S9", others=[other], veto=lambda self, leading: None if leading else SOFT)
    assert {reason.rule for reason in game.why("H10", seat=1).reasons} == {"other", "probe"}
