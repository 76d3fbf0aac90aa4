"""Replays games refereed by the official UECda server. docs/uecda.md gives the file's format."""

import json
import os
from pathlib import Path

import pytest

import tricklab
from tricklab import Cleared, IllegalMove, Remember, Transfer
from tricklab_plugins.daifugo.facts import REVOLUTION, SUIT_LOCK

FILE = os.environ.get("UECDA_GAMES")
LINES = Path(FILE).read_text(encoding="utf-8-sig").splitlines() if FILE else []
GAMES = [json.loads(line) for line in LINES if line.strip()]

pytestmark = pytest.mark.skipif(not FILE, reason="UECDA_GAMES names no file of recorded games")


@pytest.fixture(scope="module")
def ruleset():
    return tricklab.load("daifugo-uecda")


def text(cards):
    return " ".join(cards).replace("=X", "=") or "pass"


def names(cards):
    return sorted(map(str, cards))


def start(ruleset, record):
    """The game as dealt, taken through the exchange."""
    ranks = record["prev_ranks"]
    previous = ranks and sorted(range(len(ranks)), key=ranks.__getitem__)
    game = ruleset.new_game(
        hands=[*map(text, record["dealt"])], previous=previous, rounds=1, seed=0
    )
    for step in record["exchanges"]:
        if step["kind"] == "return":
            assert (game.seat, game.decision.kind) == (step["from"], "exchange")
            game.apply(text(step["cards"]))
    return game


def verdict(game, action):
    """What tricklab makes of an action, in the record's terms."""
    seat, facts, seen = game.seat, dict(game.view(0).facts), len(game.events)
    try:
        game.apply(text(action["cards"]))
        result = "accepted" if action["cards"] else "pass"
    except IllegalMove:
        game.apply("pass")
        result = "rejected"
    events = game.events[seen:]
    # The record gives the state before any clearing, which drops a lock without an event.
    facts |= {event.fact: event.value for event in events if isinstance(event, Remember)}
    return {
        "seat": seat,
        "cards": action["cards"],
        "result": result,
        "revolution": bool(facts.get(REVOLUTION)),
        "lock": bool(facts.get(SUIT_LOCK)),
        "cleared": action["cleared"] if game.over else any(type(e) is Cleared for e in events),
        "left": len(game.hand(seat)),
    }


def test_the_file_holds_games():
    assert GAMES


@pytest.mark.parametrize("record", GAMES, ids=lambda record: record["id"])
def test_the_server_agrees(ruleset, record):
    game = start(ruleset, record)
    moved = [(e.source, e.to, names(e.cards)) for e in game.events if isinstance(e, Transfer)]
    assert moved == [(e["from"], e["to"], sorted(e["cards"])) for e in record["exchanges"]]
    assert [names(game.hand(seat)) for seat in range(5)] == [*map(sorted, record["hands"])]
    assert game.seat == record["first_seat"]

    for number, action in enumerate(record["actions"], 1):
        assert not game.over, f"the game ended before action {number}"
        assert verdict(game, action) == action, f"action {number}"

    assert game.over
    result, out = game.results[0], sum(not game.hand(seat) for seat in range(5))
    assert (record["end"] == "sennichite") == (out < 4)
    decided = out if record["end"] == "sennichite" else 5
    assert list(result.places[:decided]) == record["finish_order"][:decided]
    assert [result.scores[seat] for seat in result.places] == [5, 4, 3, 2, 1]
