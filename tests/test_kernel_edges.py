"""Corners of the kernel that no built-in rule's cases reach."""

import random

import pytest

import tricklab
from tricklab import (
    Ask,
    Cards,
    IllegalMove,
    Leave,
    Memory,
    Remember,
    Rule,
    RuleError,
    Skip,
    Text,
    Transfer,
    Veto,
    Word,
    hookimpl,
    rule,
)

HANDS = ["S3 S9 HK", "H4 H10 DK", "D5 DJ CK"]


def after(*moves, hands=HANDS, **hooks):
    """A base game with one more rule, made of these hooks and memories, after some moves."""
    body = {name: hookimpl(each) if callable(each) else each for name, each in hooks.items()}
    probe = rule("probe")(type("Probe", (Rule,), body))
    ruleset = tricklab.load("daifugo-basic", rules={"probe": True}, plugins=[probe])
    game = ruleset.new_game(hands=hands, lead=0, rounds=1)
    for move in moves:
        game.apply(move)
    return game


def logged(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_a_text_speaks_each_language_and_falls_back_on_english():
    assert [Text("one", "一").to(lang) for lang in ("en", "zh", "ja")] == ["one", "一", "one"]


def test_a_list_where_one_answer_is_due_is_the_rules_error():
    with pytest.raises(RuleError, match="must return Veto"):
        after(veto=lambda self: [Veto(Text("No."))])


def test_of_soft_vetoes_on_every_move_only_that_on_passing_lapses():
    no = Veto(Text("No."), soft=True)
    hooks = {"veto": lambda self, leading: None if leading else no, "veto_pass": lambda self: no}
    game = after("S3", **hooks)
    assert [*map(str, game.legal_moves())] == ["pass"]


def test_a_hidden_count_is_hidden_from_the_others_only():
    game = after(hides_count=lambda self, seat: seat == 1)
    assert (game.view(0).counts, game.view(1).counts) == ((3, None, 3), (3, 3, 3))


def test_a_transfer_of_nothing_is_not_logged():
    nothing = Transfer(source=1, to=2, cards=Cards(max=1, ranks=("2",)))
    assert logged(after("S3", on_play=lambda self: [nothing]).events, Transfer) == []


def test_a_result_keeps_the_rounds_facts_and_not_the_tricks():
    game = after(
        "S3",
        "H4",
        hands=["S3", "H4", "D5"],
        brief=Memory(False, "trick", visible=True),
        lasting=Memory(False, visible=True),
        on_play=lambda self: [Remember(self.brief), Remember(self.lasting)],
    )
    assert game.results[0].facts.keys() - {"previous"} == {"probe.lasting"}


def test_a_seat_that_leaves_loses_the_turn_that_it_was_owed():
    hands = [*HANDS, "C4 C6"]
    game = after("S3", "pass", hands=hands, on_pass=lambda self: [Leave(2)])
    assert game.seat == 3


def test_the_first_lead_is_folded_from_seat_0():
    ruleset = tricklab.load("daifugo-basic", rules={"first-lead": False})
    assert ruleset.new_game(hands=["S3", "H3", "D3"]).seat == 0


@pytest.mark.parametrize(("count", "cut_short"), [(8, False), (9, True)])
def test_a_refusal_lists_eight_answers_at_most(count, cut_short):
    words = tuple(map(Word, range(count)))
    game = after("S3", on_play=lambda self: [Ask("number", 1, words)])
    with pytest.raises(IllegalMove, match="0, 1, 2, 3, 4, 5, 6, 7") as refusal:
        game.apply("what?")
    assert ("…" in str(refusal.value)) == cut_short


def test_a_view_gives_the_strength_of_its_own_plays_and_of_the_top():
    strengths = {str(play): value for play, value in after("S9").view(1).strengths.items()}
    assert sorted(strengths, key=strengths.get) == ["S9", "H10", "DK"]


def test_only_the_seat_asked_in_secret_sees_the_question():
    game = after("S3", on_play=lambda self: [Ask("dare", 2, (Word("a"), Word("b")), secret=True)])
    assert (game.view(2).decision.kind, game.view(1).decision) == ("dare", None)


def test_a_rank_is_typed_like_a_card_and_no_other_answer_stands_in():
    game = after("S3", on_play=lambda self: [Ask("rank", 1, (Word("9"), Word("10")))])
    with pytest.raises(IllegalMove):
        game.apply("K")
    game.apply("T")
    assert logged(game.events, tricklab.Answer)[-1].move == "10"


def test_the_worst_cards_leave_a_choice_only_at_their_highest_rank():
    hand = tuple(sorted(map(tricklab.card, ["S3", "S4", "H4", "SK"])))
    answers = Cards(max=2, take="worst").answers(hand)
    assert sorted(map(str, answers)) == ["S3 H4", "S3 S4"]


def test_a_play_of_another_size_is_refused_for_that():
    with pytest.raises(IllegalMove, match="same number of cards"):
        after("S3", "H4 D4", hands=["S3 S9", "H4 D4", "D5"], settings=lambda self: [])


def test_a_skip_spares_the_owner_of_the_top_play():
    again = [tricklab.GiveTurn(0, first=True), Skip()]
    game = after("S3", on_play=lambda self: again)
    assert (game.seat, str(game.table)) == (0, "S3")
    game.apply("pass")
    assert game.seat == 2


def test_a_seat_that_has_left_before_play_is_not_asked():
    ask = Ask("dare", 1, (Word("a"), Word("b")))
    start = [Leave(1), tricklab.Then()]
    game = after(on_round_start=lambda self: start, on_step=lambda self: [ask])
    assert game.decision.kind == "play"


def test_an_effect_that_a_wrapper_passes_on_still_names_its_own_rule():
    @rule("relay")
    class Relay(Rule):
        @hookimpl(wrapper=True)
        def on_play(self):
            return [[*effects] for effects in (yield)]

    ruleset = tricklab.load("daifugo-basic", {"relay": True, "8切": True}, plugins=[Relay])
    game = ruleset.new_game(hands=["S8 S4", "H4", "D4"], lead=0)
    game.apply("S8")
    assert [cut.rule for cut in logged(game.events, tricklab.Cut)] == ["eight-cut"]


def test_a_step_given_in_answer_to_an_effect_waits_for_its_own_stage():
    def on_step(self, table):
        return [tricklab.Note(f"direction {table.direction}")]

    game = after(
        "S3",
        on_play=lambda self: [tricklab.Reverse(tag="turn")],
        on_effect=lambda self: [tricklab.Then()],
        on_step=on_step,
    )
    assert [note.text.en for note in logged(game.events, tricklab.Note)] == ["direction -1"]


def test_a_fact_set_to_none_is_not_taken_for_its_default():
    def on_play(self, play):
        return [Remember(self.barred, None)] if play.rank == "9" else []

    def veto(self, play, table):
        return Veto("Barred.") if play.rank == table[self.barred] else None

    start = after(barred=Memory("K"), on_play=on_play, veto=veto)
    for lead, allowed in [("S3", False), ("S3", False), ("S9", True)]:
        game = start.clone()
        game.apply(lead)
        assert ("DK" in map(str, game.legal_moves())) == allowed


def test_the_table_holds_this_tricks_passes_and_skips():
    def on_play(self, play):
        return [Skip("hop")] if play.rank == "J" else []

    game = after("S3", "pass", "DJ", on_play=on_play)
    assert [turn[:2] for turn in game.view(2).passed] == [(1, "play"), (0, "hop")]
    game.apply("pass")
    assert (game.table, game.view(2).passed) == (None, ())


def test_rules_are_asked_only_about_plays_that_the_hand_still_holds():
    asked = []

    def veto(self, play, table):
        asked.append(set(play.cards) <= set(table.hand))

    hands = ["S3 S9 HK SA", "H4 H10 DK", "D5 DJ CK"]
    moves = ("HK", "pass", "pass", "S3", "H4", "D5", "S9", "H10", "DJ", "pass", "pass", "CK")
    after(*moves, hands=hands, veto=veto, any_size=lambda self: True)
    assert asked
    assert all(asked)


def test_a_view_is_the_same_however_many_were_taken_before_it():
    game, chance = tricklab.load("daifugo-typical").new_game(seed=2, rounds=2), random.Random(2)
    while not game.over:
        seat = chance.randrange(game.players)
        assert game.view(seat) == game.clone().view(seat)
        game.apply(chance.choice(game.legal_moves()))
