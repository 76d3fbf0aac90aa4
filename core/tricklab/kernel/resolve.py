"""What each effect does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from attrs import evolve

from tricklab.kernel import effects as fx
from tricklab.kernel import rounds
from tricklab.kernel.cards import Hand, split, tally
from tricklab.kernel.choices import Cards, Zone
from tricklab.kernel.errors import RuleError
from tricklab.kernel.events import Cancelled, Played
from tricklab.kernel.moves import PASS
from tricklab.kernel.table import Table

if TYPE_CHECKING:
    from tricklab.kernel.flow import Flow


def is_idle(flow: "Flow", effect: fx.Effect) -> bool:
    """Whether the effect would change nothing as it stands, so that nobody need answer it."""
    if isinstance(effect, fx.Remember):
        return bool(flow.table[effect.fact] == effect.value)
    return isinstance(effect, fx.Skip) and effect.seat is None


def source_of(ask: fx.Ask) -> Zone:
    """Where the cards of a question come from."""
    source = ask.choices.source if isinstance(ask.choices, Cards) else None
    return ask.seat if source is None else source


def _fault(flow: "Flow", effect: fx.Effect, problem: str) -> RuleError:
    return flow.referee.hooks.error(effect.rule, type(effect).__name__, problem)


def _pool(table: Table, cards: Cards, zone: Zone, rule: str) -> Hand:
    pool = cards.pool(table.cards(zone))
    if cards.take == "random":
        return tuple(sorted(table.shuffled(pool, f"{rule} {zone}")[: cards.max]))
    return pool


def _chosen(table: Table, cards: Hand | Cards, zone: Zone, rule: str) -> Hand:
    return cards.first(_pool(table, cards, zone, rule)) if isinstance(cards, Cards) else cards


def _put(table: Table, zone: Zone, cards: Hand) -> None:
    if isinstance(zone, int):
        table.hands = (*table.hands[:zone], tuple(sorted(cards)), *table.hands[zone + 1 :])
    else:
        setattr(table, zone, cards)


def cancel(flow: "Flow", effect: fx.Cancel) -> None:
    kept = []
    for entry in flow.pending:
        other = entry[1]
        about = getattr(other, "seat", getattr(other, "source", None))
        if effect.what in (other.tag, other.rule) and (
            effect.seats is None or about in effect.seats
        ):
            if other.rule != effect.rule:
                flow.log.append(Cancelled(other.rule, other, rule=effect.rule))
        else:
            kept.append(entry)
    flow.pending = tuple(kept)


def remember(flow: "Flow", effect: fx.Remember) -> None:
    table, fact = flow.table, effect.fact
    if table[fact] != effect.value:
        try:
            hash(effect.value)
        except TypeError:
            raise _fault(flow, effect, f"{fact} must hold an immutable value") from None
        table.facts = facts = {**table.facts, fact: effect.value}
        if effect.value == fact.default:
            del facts[fact]
        flow.log.append(effect)


def note(flow: "Flow", effect: fx.Note) -> None:
    flow.log.append(effect)


def score(flow: "Flow", effect: fx.Score) -> None:
    flow.table.lines += (effect,)
    flow.log.append(effect)


def transfer(flow: "Flow", effect: fx.Transfer) -> None:
    table, source, to = flow.table, effect.source, effect.to
    if source is None:
        raise _fault(flow, effect, "it needs a source, unless it is the `then` of a question")
    cards, left = split(table.cards(source), _chosen(table, effect.cards, source, effect.rule))
    if cards and source != to and (not isinstance(to, int) or to in table.active):
        if isinstance(source, int):
            flow.give_up(source, cards, tally(cards))
        else:
            _put(table, source, left)
        _put(table, to, table.cards(to) + cards)
        flow.log.append(effect.of(cards, source))


def reveal(flow: "Flow", effect: fx.Reveal) -> None:
    cards = hand = flow.table.hands[effect.seat]
    if effect.cards is not None:
        cards = split(hand, _chosen(flow.table, effect.cards, effect.seat, effect.rule))[0]
    if cards:
        flow.log.append(evolve(effect, cards=cards))


def ask(flow: "Flow", effect: fx.Ask) -> None:
    table, seat, choices = flow.table, effect.seat, effect.choices
    if flow.phase == "play" and not table.hands[seat]:
        return
    if flow.phase == "setup" and seat not in table.active:
        return
    if isinstance(choices, Cards):
        moves = choices.answers(_pool(table, choices, source_of(effect), effect.rule))
    else:
        moves = tuple(dict.fromkeys(choices)) or (PASS,)
    if len(moves) == 1 and not effect.always:
        flow.answer(effect, moves[0])
        return
    flow.log.append(effect)
    flow.ask, flow.legal = effect, moves
    flow.turn = fx.Turn(
        seat, effect.kind, effect.rule, effect.secret or effect.sealed, effect.prompt
    )


def lay(flow: "Flow", effect: fx.Lay) -> None:
    if split(flow.table.hands[effect.seat], effect.play.cards)[0] == effect.play.cards:
        flow.log.append(effect)
        flow.lay(Played(effect.seat, effect.play, rule=effect.rule))


def redeal(flow: "Flow", effect: fx.Redeal) -> None:
    flow.log.append(effect)
    flow.table.redeals += 1
    rounds.deal(flow)


def end(flow: "Flow", effect: fx.End) -> None:
    flow.log.append(effect)
    if effect.what == "match":
        flow.last_round = True
    elif flow.phase != "scoring":
        rounds.end_round(flow, by_hand_size=True)


def reverse(flow: "Flow", effect: fx.Reverse) -> None:
    flow.table.direction *= -1
    flow.turned ^= effect.until == "trick"
    flow.log.append(effect)


def reseat(flow: "Flow", effect: fx.Reseat) -> None:
    if sorted(effect.seating) != sorted(flow.table.seating):
        raise _fault(flow, effect, "it must name each seat once")
    flow.table.seating = tuple(effect.seating)
    flow.log.append(effect)


def lead(flow: "Flow", effect: fx.Lead) -> None:
    if not flow.table.top:
        flow.table.owner, flow.owed_known = effect.seat, False
        flow.log.append(effect)


def cut(flow: "Flow", effect: fx.Cut) -> None:
    if flow.phase == "play" and flow.table.top:
        flow.log.append(effect)
        flow.clear()


def skip(flow: "Flow", effect: fx.Skip) -> None:
    table = flow.table
    owed = flow.owed() if flow.phase == "play" else ()
    for at, turn in enumerate(owed):
        spared = turn.secret or (table.top and turn.seat == table.owner)
        if spared or turn.seat not in table.active or effect.seat not in (None, turn.seat):
            continue
        if effect.seat is None:
            aimed = fx.Skip(effect.kind, turn.seat, tag=effect.tag, rule=effect.rule)
            flow.queue([(effect.rule, [aimed])])
        else:
            table.owed = owed[:at] + owed[at + 1 :]
            table.passed += (fx.Turn(turn.seat, effect.kind, effect.rule),)
            flow.log.append(effect)
            flow.queue(flow.referee.hooks.on_pass.indexed((turn.seat, effect.kind), table))
        return


def give_turn(flow: "Flow", effect: fx.GiveTurn) -> None:
    if flow.phase == "play" and effect.seat in flow.table.active:
        turn, owed = fx.Turn(effect.seat), flow.owed()
        flow.table.owed = (turn, *owed) if effect.first else (*owed, turn)
        flow.log.append(effect)


def then(flow: "Flow", effect: fx.Then) -> None:
    flow.queue(flow.referee.hooks.on_step.only(effect.rule).gather(effect.step, flow.table))


RESOLVERS: dict[type[fx.Effect], Callable[["Flow", Any], None]] = {
    fx.Cancel: cancel,
    fx.Remember: remember,
    fx.Note: note,
    fx.Score: score,
    fx.Transfer: transfer,
    fx.Reveal: reveal,
    fx.Ask: ask,
    fx.Lay: lay,
    fx.Redeal: redeal,
    fx.Leave: rounds.leave,
    fx.End: end,
    fx.Reverse: reverse,
    fx.Reseat: reseat,
    fx.Lead: lead,
    fx.Cut: cut,
    fx.Skip: skip,
    fx.GiveTurn: give_turn,
    fx.Then: then,
}
