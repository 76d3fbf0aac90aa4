"""Plays one case under one rule set."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from tricklab.compose.position import find_fact, frozen_value, read_hand
from tricklab.compose.problems import Where
from tricklab.compose.ruleset import RuleSet
from tricklab.conformance.cases import Case, Step
from tricklab.kernel.cards import spell
from tricklab.kernel.effects import Event
from tricklab.kernel.errors import IllegalMove, RuleError
from tricklab.kernel.game import Game
from tricklab.kernel.interpret import interpret
from tricklab.kernel.language import fold_name
from tricklab.kernel.notation import missing, read_cards

Check = tuple[str, Any, Any]
"""What was looked at, what was expected, and what happened."""


@frozen
class Mismatch:
    """Where a case went otherwise. `step` counts from 1, and `position` is from before it."""

    step: int
    what: str
    expected: str
    happened: str
    position: str

    def __str__(self) -> str:
        return (
            f"step {self.step}: {self.what}\n  expected: {self.expected}\n"
            f"  happened: {self.happened}\n{self.position}"
        )


def start(case: Case, ruleset: RuleSet) -> Game:
    """The case's position. Raises `ValueError` if these rules cannot have it."""
    keys = ("players", "seed", "rounds", "hands", "lead", "previous", "phase", "deals", "facts")
    return ruleset.new_game(**{key: getattr(case, key) for key in keys})


def run_steps(game: Game, steps: Sequence[Step], ruleset: RuleSet) -> Mismatch | None:
    """The first thing that goes otherwise. Raises `ValueError` for a step that makes no sense."""
    seen = 0
    for number, step in enumerate(steps, 1):
        before = game.clone()
        try:
            for what, expected, happened in _checks(game, step, ruleset, seen):
                if expected != happened:
                    return Mismatch(number, what, str(expected), str(happened), position(before))
        except RuleError as error:
            return Mismatch(number, "a rule's code", "no error", str(error), position(before))
        seen = len(before.events) if step.move is not None else seen
    return None


def position(game: Game) -> str:
    """The hands, the table and the turn, as a few indented lines."""
    lines = [f"seat {seat}: {spell(game.hand(seat)) or '(out)'}" for seat in range(game.players)]
    turn = "the game is over" if game.over else f"seat {game.seat} to {game.decision.kind}"
    return "\n".join(
        f"    {line}" for line in (*lines, f"table: {game.table or '(empty)'}; {turn}")
    )


def rule_id(name: str, ruleset: RuleSet) -> str:
    """The id of the rule that a case names. Raises `ValueError` if there is none."""
    where = Where("", name)
    own = map(type, ruleset.rules)
    rule = ruleset.library.find(name, where, ruleset.preset.game, own)
    if rule is None:
        raise ValueError(str(where.problems[0]))
    return rule.info.id


def _checks(game: Game, step: Step, ruleset: RuleSet, seen: int) -> Iterator[Check]:
    if step.seat is not None:
        yield "whose turn it is", f"seat {step.seat}", _turn(game)
    if step.question is not None:
        asked = "none" if game.over else game.decision.kind
        yield "the question", fold_name(step.question), fold_name(asked)
    if step.legal is not None:
        expected = sorted({_meaning(game, text) or text for text in step.legal})
        yield (
            "the legal moves",
            ", ".join(expected),
            ", ".join(sorted(map(str, game.legal_moves()))),
        )
    for text in step.allows:
        yield f"the move {text}", "legal", "legal" if _meaning(game, text) else "not legal"
    for text in step.forbids:
        yield f"the move {text}", "not legal", "legal" if _meaning(game, text) else "not legal"
    if step.move is not None:
        seen = len(game.events)
        yield _move(game, step.move, step.refused, ruleset)
    yield from _fired(game.events[seen:], step, ruleset)
    yield from _state(game, step, ruleset)


def _turn(game: Game) -> str:
    return "the game is over" if game.over else f"seat {game.seat}"


def _meaning(game: Game, text: str) -> str | None:
    try:
        return None if game.over else str(interpret(text, game._flow))
    except IllegalMove:
        return None


def _move(game: Game, text: str, refused: bool | str, ruleset: RuleSet) -> Check:
    by = rule_id(refused, ruleset) if isinstance(refused, str) else None
    expected = f"refused by {by}" if by else "refused" if refused else "accepted"
    try:
        game.apply(text)
    except IllegalMove as refusal:
        as_expected = refused and by in (None, refusal.rule)
        said = f"refused by {refusal.rule}: {refusal.reason}"
        return f"the move {text}", expected, expected if as_expected else said
    return f"the move {text}", expected, "accepted"


def _fired(events: Sequence[Event], step: Step, ruleset: RuleSet) -> Iterator[Check]:
    fired = {event.rule for event in events}
    for names, expected in ((step.fires, "fires"), (step.quiet, "does not fire")):
        for id in (rule_id(name, ruleset) for name in names):
            yield f"the rule {id}", expected, "fires" if id in fired else "does not fire"


def _state(game: Game, step: Step, ruleset: RuleSet) -> Iterator[Check]:
    deck = ruleset.referee.deck
    if step.turn is not None:
        yield "who is next", f"seat {step.turn}", _turn(game)
    if step.table is not None:
        typed, top = read_cards(step.table, deck), game.table
        same = top and len(typed) == top.size and not missing(typed, top.cards, top.faces)
        yield "the table", str(top) if same else step.table or "empty", str(top or "empty")
    hands = step.hands or {}
    for seat, text in hands.items() if isinstance(hands, dict) else enumerate(hands):
        held = game.hand(int(seat))
        yield f"the hand of seat {seat}", spell(read_hand(text, deck)), spell(held)
    if step.counts is not None:
        sizes = [len(game.hand(seat)) for seat in range(game.players)]
        yield "the sizes of the hands", list(step.counts), sizes
    for name, value in (step.facts or {}).items():
        fact = find_fact(name, ruleset.library, ruleset.rules)
        yield f"the fact {name}", frozen_value(value), game._flow.table[fact]
    for what, expected in (("places", step.places), ("scores", step.scores)):
        if expected is not None:
            happened = list(getattr(game.results[-1], what)) if game.results else "no result yet"
            yield f"the {what}", list(expected), happened
    if step.over is not None:
        yield "whether the game is over", step.over, game.over
