"""Corners of the kernel that no built-in rule's cases reach."""

import pickle
import random

import pytest

import tricklab
from support.probing import HANDS, after, logged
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


@pytest.mark.parametrize(
    ("cards", "reason", "by"),
    [("H4", "does not beat", "climbing"), ("SA", "short of SA", "kernel")],
)
def test_a_play_given_as_an_object_is_judged_like_its_text(cards, reason, by):
    game, held = after("S9"), tricklab.card(cards)
    with pytest.raises(IllegalMove, match=reason) as raised:
        game.apply(tricklab.Play("set", held.rank, [held]))
    assert raised.value.rule == by
    assert str(raised.value).endswith("." if by == "kernel" else f". [{by}]")


def test_a_refusal_to_beat_names_the_last_rule_that_answered():
    with pytest.raises(IllegalMove, match="Not today") as raised:
        after("S3", "H4", beats=lambda self: Veto("Not today."))
    assert raised.value.rule == "probe"


@pytest.mark.parametrize("typed", ["pass", "S9", "nonsense"])
def test_what_answers_no_question_is_refused_with_the_answers(typed):
    with pytest.raises(IllegalMove, match="Answers: a, b"):
        after("S3", typed, on_play=lambda self: [Ask("dare", 0, ("a", "b"))])


def test_unreadable_text_on_a_turn_is_refused_as_that():
    with pytest.raises(IllegalMove, match="Cannot read 'nonsense'"):
        after("nonsense")


def test_two_cards_do_not_name_a_rank():
    with pytest.raises(IllegalMove, match="not an answer"):
        after("S3", "K K", on_play=lambda self: [Ask("name", 0, ("Q", "K"))])


def test_a_veto_is_told_that_a_special_beat_is_no_lead():
    def veto(self, leading, table):
        return Veto("Leads only.") if leading and table.top else None

    game = after("S9", beats=lambda self: tricklab.Special(), veto=veto)
    assert "H4" in map(str, game.legal_moves())


def test_a_text_is_filled_in_each_language():
    said = Text("{a}, {b}", "{b}和{a}").fill(a=Text("one", "一", "いち"), b=Text("two"))
    assert said == ("one, two", "two和一", "いち, two")


def test_words_survive_pickling():
    word = pickle.loads(pickle.dumps(Word("dare", Text("Dare", "敢"), ["go"])))
    assert (word, word.label.zh, word.also) == ("dare", "敢", ("go",))
    assert pickle.loads(pickle.dumps(tricklab.PASS)) is tricklab.PASS
    assert Word("dare").label.en == "dare"


def test_which_cards_of_a_play_act_as_a_rank():
    five, six, joker = map(tricklab.card, ("S5", "S6", "JK"))
    mute = tricklab.Play("straight", "5", [five, joker], [five, six], wilds_fire=False)
    assert (mute.count("5"), mute.count("6"), mute.count("5", straights=False)) == (1, 0, 0)
    alone = tricklab.Play("set", "5", [five], wilds_fire=False)
    assert alone is tricklab.Play("set", "5", [five])
    assert alone.count("5", straights=False) == 1


def test_any_name_for_a_joker_means_the_one_that_the_deck_has():
    game = after("大王", hands=["JK S3", "H4", "D5"], rules={"jokers": True})
    assert str(game.table) == "JK"


def test_a_deck_may_not_hold_more_of_one_card_than_a_tally_can_count():
    def crowded(copies):
        return after(deck=lambda self, cards: cards + (tricklab.card("S3"),) * (copies - 1))

    assert crowded(15).seat == 0
    with pytest.raises(tricklab.PresetError, match="limit of 12 decks"):
        crowded(16)


@pytest.mark.parametrize("hooks", [{"veto": lambda self: "no"}, {"on_play": lambda self: "cut"}])
def test_a_string_is_no_answer(hooks):
    with pytest.raises(RuleError, match=r"^rule probe from support, hook \w+: it returned '"):
        after("S3", **hooks)


def test_a_folded_list_is_kept_as_a_tuple():
    game = after("S3", "H4", hands=["S3", "H4", "D5 DJ"], places=lambda self: [2, 1, 0])
    assert game.results[0].places == (2, 1, 0)


def test_a_refused_play_is_not_swapped_for_another_reading_of_its_cards():
    def veto(self, play):
        return None if play.rank else Veto("Name it.")

    game = after(hands=["JK S3", "H4", "D5"], rules={"jokers": True}, veto=veto)
    with pytest.raises(IllegalMove, match="Name it"):
        game.apply(tricklab.Play("set", "", [tricklab.card("JK")]))


def test_a_refused_pass_gives_the_reason_of_its_veto():
    with pytest.raises(IllegalMove, match="Play on"):
        after("S3", "pass", veto_pass=lambda self: Veto("Play on."))


def test_a_special_beat_that_waives_no_tag_gets_past_no_veto():
    def veto(self, play):
        return Veto("No.") if play.rank == "4" else None

    game = after("S9", beats=lambda self: tricklab.Special(), veto=veto)
    assert "H4" not in map(str, game.legal_moves())


@pytest.mark.parametrize("typed", ["JK=", "S3 " * 10_000])
def test_half_a_reading_and_an_endless_text_are_unreadable(typed):
    with pytest.raises(IllegalMove, match="Cannot read"):
        after(typed, hands=["JK S3", "H4", "D5"], rules={"jokers": True})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5 S5", "S5 H5"),
        ("JK JK=S6 S5", "S5 JK=S6 JK=S7"),
    ],
)
def test_the_cards_typed_most_exactly_are_matched_first(typed, meant):
    game = after(typed, hands=["S5 H5 JK JK", "H4", "D5"], rules={"jokers": True})
    assert str(game.table) == meant


def test_shapes_can_read_the_deck():
    decks = []
    after(shapes=lambda self, settings: decks.append(len(settings.deck)))
    assert set(decks) == {52}


def test_a_move_given_as_an_object_is_taken_only_from_the_seat_on_turn():
    game = after("S3")
    for move in game.legal_moves():
        with pytest.raises(IllegalMove, match="not your turn"):
            game.apply(move, seat=2)


def test_a_later_rule_can_say_that_a_play_does_not_beat():
    game = after("S3", beats=lambda self, play: False if play.rank == "10" else None)
    assert [*map(str, game.legal_moves())] == ["H4", "DK", "pass"]


def test_shapes_follow_a_fact_that_they_read():
    odd = tricklab.Fact("odd-pairs", False)

    def shapes(self, hand, settings):
        pair = tuple(one for one in hand if one.name in ("S9", "HK"))
        return [tricklab.Play("odd", "K", pair)] if settings[odd] and len(pair) == 2 else []

    game = after("S3", "pass", "pass", shapes=shapes, on_pass=lambda self: [Remember(odd)])
    assert "S9 HK" in map(str, game.legal_moves())


def test_facts_are_one_only_in_name_and_owner_together():
    here = tricklab.Fact("count", 0)
    elsewhere = eval("Fact('count', 0)", {"Fact": tricklab.Fact, "__name__": "elsewhere"})
    assert here == tricklab.Fact("count", 0) != tricklab.Fact("other", 0)
    assert here != elsewhere
    assert here.of(1) != elsewhere.of(1)


def test_suits_must_be_typed_where_they_change_what_is_left():
    with pytest.raises(IllegalMove, match="ambiguous"):
        after("5", hands=["S5 H5 H6 H7", "H4", "D5"])
