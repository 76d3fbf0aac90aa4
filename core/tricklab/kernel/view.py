"""What one seat may know."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from tricklab.kernel.cards import Hand
from tricklab.kernel.effects import Event, Leave, Turn
from tricklab.kernel.events import Played, Result
from tricklab.kernel.facts import Fact
from tricklab.kernel.flow import Flow
from tricklab.kernel.language import Text
from tricklab.kernel.moves import Move, Play


@frozen
class View:
    """A seat's picture of the game, built up from what it may know."""

    seat: int
    hand: Hand
    counts: tuple[int | None, ...]
    """The size of each hand, or `None` where a rule hides it."""
    labels: tuple[tuple[Text, ...], ...]
    titles: tuple[Text, ...]
    """The name of each place, best first, if the rules name them."""
    round: int
    rounds: int | None
    phase: str
    seating: tuple[int, ...]
    direction: int
    active: tuple[int, ...]
    left: tuple[Leave, ...]
    trick: tuple[Played, ...]
    passed: tuple[Turn, ...]
    top: Play | None
    owner: int
    pile: Hand
    facts: Mapping[Fact[Any], Any]
    decision: Turn | None
    """Who is to decide. While another seat is asked in secret, the next open turn, if any."""
    owed: tuple[Turn, ...]
    legal: Sequence[Move]
    """This seat's moves, if it is to decide."""
    strengths: Mapping[Play, float]
    """How strong each of those plays, and the top play, is now."""
    events: tuple[Event, ...]
    """This round's events."""
    results: Sequence[Result]
    totals: tuple[int, ...]


def view_of(flow: Flow, viewer: int, events: tuple[Event, ...]) -> View:
    table, hooks = flow.table, flow.referee.hooks
    strength = flow.referee.strengths.under(table, None).answer

    def count(seat: int) -> int | None:
        answers = hooks.hides_count.gather(seat, viewer, table) if seat != viewer else []
        return None if any(hides for _, hides in answers) else len(table.hands[seat])

    def labels(seat: int) -> tuple[Text, ...]:
        return tuple(
            text for _, texts in hooks.labels.gather(seat, viewer, table) for text in texts
        )

    decision = None if flow.phase == "over" else flow.turn
    owed = tuple(turn for turn in table.owed if not turn.secret and turn.seat in table.active)
    if decision and decision.secret and decision.seat != viewer:
        decision, owed = (owed[0], owed[1:]) if owed and not flow.ask else (None, owed)
    legal = flow.legal if flow.turn.seat == viewer else ()
    plays = legal if isinstance(legal, tuple) else ()
    return View(
        seat=viewer,
        hand=table.hands[viewer],
        counts=tuple(map(count, range(table.players))),
        labels=tuple(map(labels, range(table.players))),
        titles=tuple(title for _, titles in hooks.titles.gather(table) for title in titles),
        round=table.round,
        rounds=table.rounds,
        phase=flow.phase,
        seating=table.seating,
        direction=table.direction,
        active=table.active,
        left=table.left,
        trick=table.trick,
        passed=table.passed,
        top=table.top,
        owner=table.owner,
        pile=table.pile,
        facts={fact: value for fact, value in table.facts.items() if fact.visible},
        decision=decision,
        owed=owed,
        legal=legal,
        strengths={p: strength(p, table) for p in (*plays, table.top) if isinstance(p, Play)},
        events=events,
        results=flow.results,
        totals=table.totals,
    )
