"""Games with one more rule, made on the spot out of a few functions."""

import tricklab
from tricklab import Rule, hookimpl, rule

HANDS = ["S3 S9 HK", "H4 H10 DK", "D5 DJ CK"]


def probe(id="probe", **hooks):
    body = {name: hookimpl(each) if callable(each) else each for name, each in hooks.items()}
    return rule(id)(type("Probe", (Rule,), body))


def after(*moves, hands=HANDS, rounds=1, rules=None, others=(), **hooks):
    """A base game with one more rule, made of these hooks and memories, after some moves."""
    plugins = [probe(**hooks), *others]
    on = {each.info.id: True for each in plugins} | (rules or {})
    ruleset = tricklab.load("daifugo-basic", rules=on, plugins=plugins)
    game = ruleset.new_game(hands=hands, lead=0, rounds=rounds, seed=1)
    for move in moves:
        game.apply(move)
    return game


def on(rank, *effects):
    """An `on_play` that answers one rank with these effects."""
    return lambda self, play: [*effects] if play.rank == rank else []


def logged(events, kind):
    return [event for event in events if isinstance(event, kind)]


def spelt(moves):
    return [str(move) for move in moves]
