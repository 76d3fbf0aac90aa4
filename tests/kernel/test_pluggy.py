"""What pluggy's documentation promises holds for rules."""

import functools

import pytest

import tricklab as t
from support.probing import HANDS, after, logged
from tricklab import Rule, hookimpl, rule


def start(*rules):
    on = dict.fromkeys((each.info.id for each in rules), True)
    return t.load("daifugo-basic", on, rules)


def notes(ruleset, *moves):
    game = ruleset.new_game(hands=HANDS, lead=0)
    for move in moves:
        game.apply(move)
    return sorted(note.text.en for note in logged(game.events, t.Note))


def test_two_methods_for_one_hook_each_run_once_in_every_game():
    @rule("twice")
    class Twice(Rule):
        @hookimpl(specname="on_play")
        def one(self, play):
            return [t.Note("one")]

        @hookimpl(specname="on_play")
        def two(self, table):
            return [t.Note(f"two {table.seat}")]

    ruleset = start(Twice)
    assert notes(ruleset, "S3") == notes(ruleset, "S3") == ["one", "two 0"]


@pytest.mark.parametrize("hook", ["on_play", "on_round_start"])
def test_a_rule_with_a_wrapper_and_a_method_has_its_effects_once(hook):
    @rule("both")
    class Both(Rule):
        @hookimpl(specname=hook)
        def plain(self):
            return [t.Note("once")]

        @hookimpl(specname=hook, wrapper=True)
        def around(self):
            return (yield)

    assert notes(start(Both), "S3") == ["once"]


def test_a_wrapper_starts_before_the_hooks_inside_it_and_can_catch_their_errors():
    course = []

    @rule("inner")
    class Inner(Rule):
        @hookimpl
        def on_play(self):
            course.append("inner")
            raise KeyError("inner")

    @rule("outer")
    class Outer(Rule):
        @hookimpl(wrapper=True)
        def on_play(self):
            course.append("outer")
            try:
                return (yield)
            except KeyError:
                return [[t.Note("caught")]]

    assert notes(start(Inner, Outer), "S3") == ["caught"]
    assert course == ["outer", "inner"]


def test_an_error_that_a_wrapper_lets_through_names_the_rule_that_raised_it():
    @rule("outer")
    class Outer(Rule):
        @hookimpl(wrapper=True)
        def on_play(self):
            return (yield)

    with pytest.raises(t.RuleError) as raised:
        after("S3", others=[Outer], on_play=lambda self: 1 / 0)
    assert raised.value.rule == "probe"


def test_an_old_style_wrapper_can_force_the_result():
    @rule("outer")
    class Outer(Rule):
        @hookimpl(hookwrapper=True)
        def on_play(self):
            outcome = yield
            outcome.force_result([[t.Note("forced")]])

    assert notes(start(Outer), "S3") == ["forced"]


def test_a_hook_under_a_cache_is_a_load_error():
    @rule("cached")
    class Cached(Rule):
        @hookimpl
        @functools.cache  # noqa: B019
        def on_play(self, play):
            return [t.Cut()]

    with pytest.raises(t.PresetError, match=r"on_play.*plain method"):
        start(Cached)


def test_the_table_that_a_hook_gets_is_a_table():
    def on_play(self, table):
        return [t.Note(str(isinstance(table, t.Table)))]

    assert [n.text.en for n in logged(after("S3", on_play=on_play).events, t.Note)] == ["True"]
