"""What a round starts with, what it logs, and what is left of it in the next."""

import pytest

import tricklab as t
from support.probing import after, logged, on, probe, spelt

QUICK = ["S9", "H4", "D5 D6"]


def finish_round(game):
    finished = len(game.results)
    while len(game.results) == finished:
        game.apply(game.legal_moves()[0])
    return game


def test_the_next_round_keeps_only_the_matchs_facts():
    short, long = t.Fact("short", 0), t.Fact("long", 0, "match")
    hook = on("9", t.Remember(short, 1), t.Remember(long, 1))
    table = finish_round(after("S9", hands=QUICK, rounds=2, on_play=hook)).state
    assert (table.round, table[short], table[long]) == (2, 0, 1)
    assert (table.moves, table.redeals, table.direction) == (0, 0, 1)
    assert table.left == table.pile == table.trick == table.passed == table.lines == ()


def test_a_rounds_events_begin_with_its_deal_and_name_those_who_leave():
    game = after("S9", hands=QUICK, rounds=2)
    assert game.state.moves == 1
    assert [*map(spelt, logged(game.events, t.Dealt)[0].hands)] == [h.split() for h in QUICK]
    assert [each.seat for each in logged(game.events, t.Leave)] == [0]
    finish_round(game)
    assert [each.round for each in logged(game.round_events, t.Dealt)] == [2]
    assert [each.round for each in logged(game.events, t.Dealt)] == [1, 2]


def test_a_setting_of_the_round_comes_back_in_the_next():
    limit = t.Fact("limit", 0)
    hooks = {"settings": lambda self: [t.Remember(limit, 3)], "on_play": on("9", t.Remember(limit))}
    assert finish_round(after("S9", hands=QUICK, rounds=2, **hooks)).state[limit] == 3


@pytest.mark.parametrize(("seats", "changes"), [((2, 1, 0), 1), ((0, 1, 2), 0)])
def test_places_given_anew_are_logged_and_are_the_next_rounds_previous(seats, changes):
    game = after("S9", hands=QUICK, rounds=2, on_round_end=lambda self: [t.Places(seats)])
    game.apply("pass")
    game.apply("pass")
    finish_round(game)
    assert game.results[0].places == game.state.previous == seats
    assert len(logged(game.events, t.Places)) == changes


def test_places_cannot_be_given_during_play():
    assert not logged(after("S9", on_play=on("9", t.Places((2, 1, 0)))).events, t.Places)


def test_only_the_seat_that_played_goes_out_on_that_play():
    seen = {}
    take = t.Transfer(source=1, to="aside", cards=t.Cards(max=1))
    hooks = {"on_play": on("9", take), "tier": lambda self, seat, play: seen.update({seat: play})}
    after("S9", hands=[*QUICK, "C5 C6"], **hooks)
    assert {seat: play and str(play) for seat, play in seen.items()} == {0: "S9", 1: None}


@pytest.mark.parametrize("parting", [True, False])
def test_only_a_parting_question_is_put_to_a_seat_that_is_going_out(parting):
    ask = t.Ask("last-word", 0, ("a", "b"), parting=parting)
    game = after("S9", hands=QUICK, on_play=on("9", ask))
    assert (game.decision.kind == "last-word") == parting


def test_a_seat_that_stays_with_an_empty_hand_is_asked():
    ask = t.Ask("last-word", 0, ("a", "b"))
    game = after("S9", hands=QUICK, on_play=on("9", ask), tier=lambda self: t.STAYS)
    assert game.decision.kind == "last-word"


def test_a_rule_can_keep_the_last_seat_playing_until_its_cards_are_gone():
    game = after("S3", "H4", hands=["S3", "H4", "D5 D6"], round_over=lambda self: t.NOT_YET)
    assert (game.over, game.seat) == (False, 2)
    assert finish_round(game).hand(2) == ()


def test_a_cancel_reaches_a_rules_effects_about_the_seats_that_it_names():
    other = probe("other", on_play=on("9", t.Score(0, 1), t.Score(1, 2)))
    game = after("S9", others=[other], on_play=on("9", t.Cancel("other", seats=(1,))))
    assert [line.seat for line in logged(game.events, t.Score)] == [0]


@pytest.mark.parametrize(("standing", "scored"), [(True, 1), (False, 2)])
def test_a_standing_cancel_holds_until_play_begins(standing, scored):
    gift = t.Score(0, 1, tag="gift")
    other = probe("zz-later", on_round_start=lambda self: [gift], on_play=on("9", gift))
    cancel = t.Cancel("gift", standing=standing)
    game = after(
        "S9", others=[other], on_round_start=lambda self: [cancel], on_play=on("3", cancel)
    )
    assert len(logged(game.events, t.Score)) == scored


def test_a_skip_is_heard_as_a_pass_of_its_own_kind():
    heard = []
    hooks = {"on_pass": lambda self, seat, kind: heard.append((seat, kind))}
    after("S9", on_play=on("9", t.Skip("jump")), **hooks)
    assert heard == [(1, "jump")]


def test_a_turn_of_direction_is_logged():
    assert len(logged(after("S9", on_play=on("9", t.Reverse())).events, t.Reverse)) == 1


def test_a_word_on_a_turn_is_heard_by_the_rule_that_offered_it():
    other = probe("other", actions=lambda self: [t.Word("knock")])
    hooks = {"actions": lambda self: [t.Word("fold")], "on_answer": lambda self: [t.Score(0, 4)]}
    for word, rule, scored in [("fold", "probe", 1), ("knock", "other", 0)]:
        game = after("S9", word, others=[other], **hooks)
        assert [each.rule for each in logged(game.events, t.Answer)] == [rule]
        assert len(logged(game.events, t.Score)) == scored


def test_a_sealed_question_is_a_secret_decision():
    game = after("S9", on_play=on("9", t.Ask("bid", 1, ("a", "b"), sealed=True)))
    assert game.decision.secret
    assert not logged(game.view(2).events, t.Ask)


def test_a_secret_turn_is_a_decision_only_if_it_can_be_taken():
    def turns(self, owed):
        return [t.Turn(2, "jump", "probe", secret=True), *owed]

    hooks = {"turns": lambda self, owed, table: turns(self, owed) if table.top else None}
    assert after("S9", hands=["S9 S3", "H10 H4", "DK D4"], **hooks).seat == 2
    assert after("S9", hands=["S9 S3", "H10 H4", "D5 D4"], **hooks).seat == 1


def test_a_standing_cancel_during_play_does_not_stand():
    other = probe("other", on_play=on("10", t.Score(0, 1, tag="gift")))
    game = after("S9", "H10", others=[other], on_play=on("9", t.Cancel("gift", standing=True)))
    assert len(logged(game.events, t.Score)) == 1


def test_a_skip_is_shown_to_other_rules_once_it_has_its_seat():
    seen = []
    after("S9", on_play=on("9", t.Skip()), on_effect=lambda self, effect: seen.append(effect.seat))
    assert seen == [1]


def test_after_a_play_under_only_the_later_seats_are_still_owed():
    game = after("SK", "H4", hands=["SK S3", "H4 H5", "D5 D6"], beats=lambda self: t.UNDER)
    assert (str(game.table), game.seat, game.state.owed) == ("SK", 2, ())


def test_the_lead_is_known_to_what_stands_in_for_the_setup():
    seen = []
    plugins = [probe(on_skipped_setup=lambda self, table: seen.append(table.seat))]
    t.load("daifugo-basic", {"probe": True}, plugins).new_game(lead=2, phase="play")
    assert seen == [2]
