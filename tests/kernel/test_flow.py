"""The kernel's own promises, shown with small rules made for the purpose."""

import pickle
import random
from itertools import combinations
from math import comb

import pytest

import tricklab
from tricklab import (
    PASS,
    YES,
    Ask,
    Cancel,
    Cards,
    Cut,
    IllegalMove,
    Memory,
    Note,
    Remember,
    Reverse,
    Rule,
    RuleError,
    Score,
    Text,
    Then,
    Transfer,
    Veto,
    hookimpl,
    rule,
)
from tricklab.compose.discovery import installed
from tricklab.compose.ordering import in_order

HANDS = ["S3 S9 HK", "H4 H10 DK", "D5 DJ CK"]


def start(*rules, preset="daifugo-basic", hands=HANDS, **position):
    on = {each.info.id: True for each in rules}
    ruleset = tricklab.load(preset, rules=on, plugins=rules)
    return ruleset.new_game(hands=hands, lead=0, seed=1, **{"rounds": 1} | position)


def play(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def everything(game):
    return [game.view(seat) for seat in range(game.players)], list(game.events), game.legal_moves()


@pytest.mark.parametrize("hook", ["on_play", "on_pass", "on_trick_end"])
def test_a_rule_that_raises_is_named_and_leaves_the_game_as_it_was(hook):
    def explode(self, table):
        if table.pile or hook == "on_play":
            raise KeyError("boom")

    faulty = rule("faulty")(type("Faulty", (Rule,), {hook: hookimpl(explode)}))
    *before, failing = {"on_play": ["S3"], "on_pass": ["S3", "pass"]}.get(
        hook, ["S3", "pass", "pass"]
    )
    game = play(start(faulty), *before)
    was = everything(game)
    with pytest.raises(RuleError, match=f"rule faulty.*hook {hook}: KeyError") as caught:
        game.apply(failing)
    assert (caught.value.rule, caught.value.hook) == ("faulty", hook)
    assert everything(game) == was


def test_a_failure_in_the_next_deal_takes_back_the_end_of_the_round():
    @rule("second-deal", before="exchange")
    class SecondDeal(Rule):
        @hookimpl
        def on_round_start(self, table):
            return [Note(Text(str(1 // (table.round - 2))))]

    game = play(start(SecondDeal, hands=["S3", "S4", "S5"], rounds=2), "S3")
    was = everything(game)
    with pytest.raises(RuleError):
        game.apply("S4")
    assert everything(game) == was
    assert len(game.results) == 0


def test_endless_effects_are_refused():
    @rule("for-ever")
    class ForEver(Rule):
        @hookimpl
        def on_play(self):
            return [Then()]

        @hookimpl
        def on_step(self):
            return [Then()]

    game = start(ForEver)
    with pytest.raises(RuleError, match=r"for-ever.*10,000"):
        game.apply("S3")
    assert len(game.hand(0)) == 3


def test_a_round_that_would_go_on_for_ever_ends_by_hand_size():
    @rule("boomerang")
    class Boomerang(Rule):
        @hookimpl
        def on_play(self, play, table):
            return [Transfer(source="pile", to=table.seat, cards=play.cards)]

    game = start(Boomerang, hands=["S3 S9 HK", "H4", "D5 DJ"])
    while not game.over:
        game.apply(game.legal_moves()[0])
    assert game.results[0].places == (1, 2, 0)


def test_a_wrapper_sees_and_replaces_the_answers():
    @rule("no-turning")
    class NoTurning(Rule):
        @hookimpl(wrapper=True)
        def on_play(self, play):
            answers = yield
            kept = [[e for e in effects if not isinstance(e, Reverse)] for effects in answers]
            return [*kept, [Score(0, len(answers))]]

    game = play(start(NoTurning, preset="daifugo-typical"), "S9")
    assert game.seat == 1
    assert game.events[-1] == Score(0, 1, rule="no-turning")


def test_a_wrapper_can_change_a_fold():
    @rule("upside-down")
    class UpsideDown(Rule):
        @hookimpl(wrapper=True)
        def strength(self):
            return [-value for value in (yield)]

    assert [str(move) for move in play(start(UpsideDown), "S9").legal_moves()] == ["H4", "pass"]


def test_a_soft_veto_lapses_only_when_it_leaves_no_move():
    @rule("no-spades")
    class NoSpades(Rule):
        @hookimpl
        def veto(self, play):
            return Veto(Text("No spades."), soft=True) if "S" in play.suits else None

    with pytest.raises(IllegalMove, match="No spades") as caught:
        start(NoSpades).apply("S3")
    assert caught.value.rule == "no-spades"
    only_spades = start(NoSpades, hands=["S3 S9", "H4", "D5"])
    assert [str(move) for move in only_spades.legal_moves()] == ["S3", "S9"]


def test_a_verdict_follows_the_facts_and_the_table_that_it_read():
    @rule("moody")
    class Moody(Rule):
        sulking = Memory(False, "trick")

        @hookimpl
        def on_pass(self):
            return [Remember(self.sulking)]

        @hookimpl
        def veto(self, play, table):
            refused = table[self.sulking] if play.rank == "K" else table.seat == 1
            return Veto(Text("No.")) if refused else None

    ruleset = tricklab.load("daifugo-basic", rules={"moody": True}, plugins=[Moody])

    def moves_after(hands, *moves):
        game = play(ruleset.new_game(hands=hands, lead=0), *moves)
        return [str(move) for move in game.legal_moves()]

    for _ in range(3):
        assert moves_after(["S3 S4", "DJ CK", "H5"], "S3") == ["CK", "pass"]
        assert moves_after(["S3 S4", "H5", "DJ CK"], "S3", "pass") == ["DJ", "pass"]


def test_memory_is_private_and_ends_with_its_scope():
    @rule("counting")
    class Counting(Rule):
        plays = Memory(0, "trick")

        @hookimpl
        def on_play(self, table):
            count = table[self.plays] + 1
            return [Remember(self.plays, count), *([Cut()] if count == 2 else [])]

    game = play(start(Counting), "S3", "H4", "H10")
    assert str(game.table) == "H10"
    assert "counting.plays" not in repr(game.view(0))
    assert play(game, "DJ").table is None


def test_sealed_answers_take_effect_together_and_show_nothing_before():
    @rule("ante")
    class Ante(Rule):
        @hookimpl
        def on_round_start(self, table):
            return [Ask("ante", s, (YES, PASS), Score(s, 5), sealed=True) for s in table.active]

    assert play(start(Ante), "yes").view(2) == play(start(Ante), "pass").view(2)
    game = play(start(Ante), "yes", "pass", "yes")
    assert [event.seat for event in game.view(1).events if isinstance(event, Score)] == [0, 2]


def test_a_question_offers_only_what_is_held_when_it_opens():
    @rule("twice")
    class Twice(Rule):
        @hookimpl
        def on_play(self, table):
            return [Ask("shed", table.seat, Cards(max=1), Transfer(to="pile"))] * 2

    game = play(start(Twice), "S3", "S9")
    assert [str(move) for move in game.legal_moves()] == ["HK", "pass"]


def test_a_cancelled_effect_is_logged_with_both_rules():
    @rule("no-cuts")
    class NoCuts(Rule):
        @hookimpl
        def on_effect(self, effect):
            return [Cancel("cut")] if effect.tag == "cut" else []

    game = play(start(NoCuts, preset="daifugo-common", hands=["S8 S4", "H9", "D5"]), "S8")
    assert str(game.table) == "S8"
    assert (game.events[-1].rule, game.events[-1].target) == ("no-cuts", "eight-cut")


def play_on(game, seed):
    chance = random.Random(seed)
    while not game.over:
        game.apply(chance.choice(game.legal_moves()))
    return game


def test_clones_that_part_keep_their_own_histories():
    game = tricklab.load("daifugo-typical").new_game(seed=3, rounds=3)
    while not game.results:
        game.apply(game.legal_moves()[0])
    was, alone = everything(game), [play_on(pickle.loads(pickle.dumps(game)), n) for n in (1, 2)]
    clones = [play_on(game.clone(), seed) for seed in (1, 2)]
    assert [everything(each) for each in clones] == [everything(each) for each in alone]
    assert clones[0].events != clones[1].events
    assert everything(game) == was


def test_without_the_log_only_this_round_and_the_results_are_kept():
    ruleset = tricklab.load("daifugo-typical")
    logged, unlogged = (play_on(ruleset.new_game(seed=3, log=log), 1) for log in (True, False))
    assert unlogged.results == logged.results
    assert [event.round for event in unlogged.events if isinstance(event, tricklab.Dealt)] == [5]


def test_a_full_cache_starts_again_and_changes_no_game(monkeypatch):
    expected = play_on(tricklab.load("daifugo-typical").new_game(seed=5), 5).events
    monkeypatch.setattr("tricklab.kernel.memo.MAX_ANSWERS", 50)
    monkeypatch.setattr("tricklab.kernel.chains.MAX_PLANS", 5)
    monkeypatch.setattr("tricklab.kernel.repertoire.MAX_PLAYS", 5)
    ruleset = tricklab.load("daifugo-typical")
    assert play_on(ruleset.new_game(seed=5), 5).events == expected
    assert len(ruleset.referee.hooks.on_play._plans) <= 5
    assert ruleset.referee.beating.size < 500
    assert len(ruleset.referee.shapes._sponsors) <= 100


@pytest.mark.parametrize(("least", "most"), [(0, 2), (2, 2), (1, 4), (0, 9), (9, 9)])
def test_a_choice_of_cards_lists_each_way_once(least, most):
    pool = tuple(sorted(map(tricklab.card, ["3", "3", "3", "5", "K", "K", "BJ"])))
    sizes = range(max(1, min(least, 7)), min(most, 7) + 1)
    expected = [way for size in sizes for way in sorted(set(combinations(pool, size)))]
    answers = Cards(min=least, max=most).answers(pool)
    assert list(answers) == answers[:] == expected + ["pass"] * (least == 0)
    assert all(answer in answers for answer in answers)
    assert tricklab.Pick((pool[3], pool[3])) not in answers
    assert (PASS in answers) == (least == 0)


def test_plain_strings_stand_for_words_and_texts():
    @rule("toll")
    class Toll(Rule):
        @hookimpl
        def on_play(self, table):
            return [Ask("toll", table.seat, ["pay", "pass"], Note("Paid."), "Pay?")]

        @hookimpl
        def veto(self, play):
            return Veto("No kings.") if play.rank == "K" else None

    with pytest.raises(IllegalMove, match="No kings"):
        start(Toll).apply("HK")
    game = play(start(Toll), "S3")
    assert game.decision.prompt == Text("Pay?")
    assert play(game.clone(), " PAY ").events[-1] == Note(Text("Paid."), rule="toll")
    assert play(game, "过").events[-1].move == "pass"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("对3", "S3 H3"), ("一對3", "S3 H3"), ("三个5", "S5 H5 D5"), ("3张5", "S5 H5 D5")],
)
def test_a_set_can_be_typed_as_it_is_called(typed, meant):
    assert str(play(start(hands=["S3 H3 S5 H5 D5", "H4", "D6"]), typed).table) == meant


def test_the_whole_library_can_be_put_in_one_order():
    rules = installed().rules
    assert sorted(in_order(rules, {}, installed())) == sorted(rules)


def test_one_of_millions_of_answers_can_be_typed():
    @rule("spring-clean")
    class SpringClean(Rule):
        @hookimpl
        def on_round_start(self):
            return [Ask("shed", 0, Cards(max=20), Transfer(to="pile"))]

    most = " ".join(suit + rank for suit in "SHD" for rank in tricklab.RANKS)
    game = start(SpringClean, hands=[most, "C3", "C4"])
    assert len(game.legal_moves()) == sum(comb(39, size) for size in range(21))
    for refused in ("C5", "S3 S3", "yes"):
        with pytest.raises(IllegalMove):
            game.apply(refused)
    assert len(play(game.clone(), "パス").hand(0)) == 39
    assert len(play(game, "d2 s3 h9").hand(0)) == 36
