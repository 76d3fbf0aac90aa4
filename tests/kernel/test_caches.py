"""That answers are remembered, and only for as long as they hold."""

from collections import Counter

import pytest

import tricklab as t
from support.probing import HANDS, after, on, probe, spelt

LOW = t.Fact("low", False)


def counted(calls):
    def on_play(self, play):
        calls["on_play"] += 1

    def veto(self, play, table):
        calls["veto"] += 1
        return t.Veto("No.") if table[LOW] else None

    def beats(self, play, table):
        calls["beats"] += 1
        table.strength(play)

    def strength(self, table):
        calls["strength"] += 1
        return 0 if table[LOW] else None

    def any_size(self, play):
        calls["any_size"] += 1

    return probe(on_play=on_play, veto=veto, beats=beats, strength=strength, any_size=any_size)


@pytest.mark.parametrize("observed", [False, True])
def test_a_game_played_again_calls_no_hook_unless_it_is_observed(observed):
    calls, heard = Counter(), Counter()
    ruleset = t.load("daifugo-basic", {"probe": True}, [counted(calls)])
    if observed:
        ruleset = ruleset.observed(lambda hook, rule, *_: heard.update([hook] * (rule == "probe")))
    for _ in range(4):
        calls.clear()
        heard.clear()
        game = ruleset.new_game(hands=HANDS, lead=0)
        for move in ("S3", "H4", "D5"):
            game.apply(move)
    assert len(calls) == (5 if observed else 0)
    assert heard == calls


def test_shapes_are_worked_out_again_only_for_a_hand_that_gains_a_card():
    hands = []
    gift = t.Transfer(source=1, to=0, cards=(t.card("DK"),))
    moves = ("S3", "H4", "D5", "S9", "H10", "DJ")
    after(*moves, shapes=lambda self, hand: hands.append(spelt(hand)), on_play=on("J", gift))
    assert hands[-4:] == [*(hand.split() for hand in HANDS), ["HK", "DK"]]


def test_a_verdict_follows_a_fact_that_only_strength_reads():
    def strength(self, value, table):
        return -value if table[LOW] else None

    def beats(self, play, top, table):
        return table.strength(play) > table.strength(top)

    plugin = probe(strength=strength, beats=beats, on_play=on("3", t.Remember(LOW)))
    ruleset = t.load("daifugo-basic", {"probe": True}, [plugin])
    for _ in range(2):  # strengths are learnt before any play is compared
        assert ruleset.new_game(hands=["S3 S4 S9 SA", "HK", "D3"], lead=0).view(0).strengths
        assert ruleset.new_game(hands=["S3 S4 S9 SA", "HK", "D3"], lead=1).view(1).strengths
    for first, legal in [("S4", "HK"), ("S4", "HK"), ("S3", "pass")]:
        game = ruleset.new_game(hands=["S3 S4 S9 SA", "HK", "D3"], lead=0)
        for move in (first, "pass", "pass", "S9"):
            game.apply(move)
        assert spelt(game.legal_moves())[0] == legal


def test_a_play_of_any_size_is_listed_once_and_only_while_it_is_held():
    hooks = {"any_size": lambda self, play: play.rank == "K", "beats": lambda self: True}
    hands = ["S3 S9 SA", "HK DK H4", "D5"]
    assert spelt(after("S3", hands=hands, **hooks).legal_moves()).count("HK") == 1
    game = after("S3", "HK", "pass", "S9", hands=hands, **hooks)
    assert spelt(game.legal_moves()) == ["H4", "DK", "pass"]


def test_two_readings_of_the_same_cards_are_two_moves():
    def shapes(self, hand):
        fives = [one for one in hand if one.rank == "5"]
        pairs = [t.Play("set", "5", fives[::-1])] if len(fives) == 2 else []
        return [t.Play(shape, "5", fives[:1]) for shape in "ab" if fives] + pairs

    game = after(hands=["S5 H5", "D4", "D6"], shapes=shapes)
    listed = ["S5", "H5", "S5 (a)", "S5 (b)", "S5 H5"]
    assert sorted(spelt(game.legal_moves())) == sorted(listed)
    for text, shape in (("S5", "set"), ("S5 (a)", "a"), ("s5（B）", "b")):
        other = game.clone()
        other.apply(text)
        assert other.table.shape == shape


def test_a_rule_can_ask_what_another_seat_could_play():
    def on_step(self, table):
        return [t.Note(" ".join(spelt(table.legal(1, (t.card("SA"), t.card("H3"))))))]

    def veto(self, table):
        assert len(table.hands) == 3

    game = after("S9", on_play=on("9", t.Then()), on_step=on_step, veto=veto)
    assert game.events[-1].text.en == "SA pass"
