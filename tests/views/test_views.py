"""Who learns what of each event and of the turns to come."""

import pytest

import tricklab as t
from support.probing import after, logged, on, probe, spelt


def witnesses(game, kind):
    return [seat for seat in range(game.players) if logged(game.view(seat).events, kind)]


def secret_turn(self, owed, table):
    return (t.Turn(2, "dare", "probe", secret=True), *owed) if table.top else None


def test_a_seat_sees_its_own_deal_only():
    (dealt,) = logged(after().view(1).events, t.Dealt)
    assert [spelt(hand) for hand in dealt.hands] == [[], ["H4", "H10", "DK"], []]


def test_a_pass_is_seen_by_all_unless_the_turn_was_secret():
    assert witnesses(after("S3", "pass"), t.Passed) == [0, 1, 2]
    game = after("S3", "pass", turns=secret_turn)
    assert witnesses(game, t.Passed) == [2]
    assert game.view(0).passed == ()


def test_while_a_turn_is_secret_the_others_see_the_next_open_one():
    game = after("S3", turns=secret_turn)
    mine, theirs = game.view(2), game.view(0)
    assert (mine.decision.kind, [turn.seat for turn in mine.owed]) == ("dare", [1, 2])
    assert (theirs.decision.seat, [turn.seat for turn in theirs.owed]) == (1, [2])
    assert (spelt(mine.legal), theirs.legal) == (["D5", "DJ", "CK", "pass"], ())


def test_a_secret_turn_still_to_come_is_in_no_view():
    def last(self, owed, table):
        return (*owed, t.Turn(1, "dare", secret=True)) if table.top else None

    view = after("S3", turns=last).view(0)
    assert (view.decision.seat, [turn.seat for turn in view.owed]) == (1, [2])


def test_with_no_open_turn_to_come_a_secret_one_shows_as_none():
    def alone(self, table):
        return (t.Turn(2, "dare", secret=True),) if table.top else None

    assert after("S3", turns=alone).view(0).decision is None


def test_a_secret_question_does_not_show_as_the_next_turn():
    def on_pass(self):
        return [t.Ask("dare", 0, ("a", "b"), secret=True)]

    assert after("S3", "pass", on_pass=on_pass).view(1).decision is None


def test_a_seat_that_has_left_is_owed_no_turn():
    game = after("S3", "pass", hands=["S3 S9", "H4", "D5", "C6"], on_pass=lambda self: [t.Leave(3)])
    assert game.view(0).owed == ()


@pytest.mark.parametrize(
    ("how", "asked", "answered"),
    [({}, [0, 1, 2], [0, 1, 2]), ({"secret": True}, [1], [1]), ({"sealed": True}, [1], [0, 1, 2])],
)
def test_who_sees_a_question_and_its_answer(how, asked, answered):
    game = after("S3", on_play=on("3", t.Ask("dare", 1, ("a", "b"), data="mine", **how)))
    assert witnesses(game, t.Ask) == asked
    assert [seat for seat in range(3) if game.view(seat).decision] == asked
    game.apply("a")
    assert witnesses(game, t.Answer) == answered
    assert [answer.data for answer in logged(game.view(1).events, t.Answer)] == [None]


def test_chosen_cards_are_seen_only_by_who_chose_them():
    game = after("S3", on_play=on("3", t.Ask("pick", 1, t.Cards(max=2))))
    assert game.view(1).strengths.keys() == {game.table}
    game.apply("H4")
    assert witnesses(game, t.Answer) == [1]


@pytest.mark.parametrize(
    ("reveal", "seen"),
    [
        (t.Reveal(1), ["H4 H10 DK"] * 3),
        (t.Reveal(1, (2,)), ["", "H4 H10 DK", "H4 H10 DK"]),
        (t.Reveal(1, cards=t.Cards(max=1, take="best")), ["DK"] * 3),
    ],
)
def test_who_sees_revealed_cards(reveal, seen):
    game = after("S3", on_play=on("3", reveal))
    shown = [logged(game.view(seat).events, t.Reveal)[0].cards for seat in range(3)]
    assert [" ".join(spelt(cards)) for cards in shown] == seen


@pytest.mark.parametrize(("secret", "told"), [(False, [0, 1, 2]), (True, [1])])
def test_a_cancellation_is_seen_by_those_who_would_have_seen_the_effect(secret, told):
    spoiler = probe("spoiler", on_effect=lambda self: [t.Cancel("dare")])
    ask = t.Ask("dare", 1, ("a", "b"), secret=secret, tag="dare")
    game = after("S3", on_play=on("3", ask), others=[spoiler])
    assert witnesses(game, t.Cancelled) == told
    assert logged(game.view(1).events, t.Cancelled)[0].effect is None


def test_a_fact_is_shown_if_it_is_visible_or_has_a_label():
    hidden, shown = t.Fact("hidden", False), t.Fact("shown", False, visible=True)
    labelled = t.Fact("labelled", False, label="In force")
    game = after("S3", on_play=on("3", *map(t.Remember, (hidden, shown, labelled))))
    assert {hidden, shown, labelled} & game.view(1).facts.keys() == {shown, labelled}
    assert (labelled.label, hidden.label) == (t.Text("In force"), None)


@pytest.mark.parametrize("seat", [-1, 3])
def test_there_is_no_view_for_a_seat_that_is_not_at_the_table(seat):
    with pytest.raises(ValueError, match="from 0 to 2,"):
        after().view(seat)


def test_an_open_transfer_and_a_visible_fact_are_seen_by_all():
    gift = t.Transfer(source=0, to=1, cards=(t.card("S9"),))
    view = after("S3", on_play=on("3", gift, t.Remember(t.Fact("f", False, visible=True)))).view(2)
    assert spelt(logged(view.events, t.Transfer)[0].cards) == ["S9"]
    assert logged(view.events, t.Remember)


def test_when_the_match_is_over_nobody_is_to_decide():
    assert after("S3", "H4", hands=["S3", "H4", "D5 DJ"]).view(0).decision is None
