"""How a round begins, how seats leave it, and how it ends."""

from typing import TYPE_CHECKING

from tricklab.kernel.cards import split, tally
from tricklab.kernel.effects import OUT, Leave, Stage
from tricklab.kernel.errors import KERNEL
from tricklab.kernel.events import Dealt, Result
from tricklab.kernel.facts import PREVIOUS

if TYPE_CHECKING:
    from tricklab.kernel.flow import Flow


def deal(flow: "Flow") -> None:
    """Start a round, or start it again."""
    table, deck, hooks = flow.table, flow.referee.deck, flow.referee.hooks
    table.facts = {fact: value for fact, value in table.facts.items() if fact.scope == "match"}
    table.active, table.facts_before = tuple(range(table.players)), table.facts
    table.left = table.pile = table.trick = table.passed = table.owed = table.lines = ()
    table.top, table.direction, table.owner, table.seat = None, 1, 0, 0
    hands, flow.deals = flow.deals[0] if flow.deals else (), flow.deals[1:]
    if not hands:
        cards = tuple(table.shuffled(deck, f"deal {table.redeals}"))
        hands = hooks.deal.fold((), cards, table)
    table.hands = tuple(map(tuple, map(sorted, hands)))
    dealt = tuple(sorted(sum(table.hands, ())))
    found, table.aside = (dealt, ()) if dealt == deck else split(deck, dealt)
    if found != dealt or len(hands) != table.players:
        problem = "it must give each seat a hand, of cards from the deck"
        raise hooks.error(hooks.deal.rules[-1], "deal", problem)
    flow.log.append(Dealt(table.round, table.hands, rule=KERNEL))
    flow.steps = tuple(hooks.on_round_start.rules)
    flow.phase, flow.pending, flow.sealed, flow.resolving = "setup", (), (), None
    flow.unsettled = flow.owed_known = flow.turned = False


def next_step(flow: "Flow") -> None:
    table, hooks = flow.table, flow.referee.hooks
    if flow.steps:
        rule, flow.steps = flow.steps[0], flow.steps[1:]
        flow.queue(hooks.on_round_start.only(rule).gather(table))
    else:
        lead = hooks.first_lead.fold(0, table) if flow.lead is None else flow.lead
        table.owner = table.seat = lead
        flow.phase, flow.unsettled, flow.owed_known = "play", True, False


def settle(flow: "Flow") -> bool:
    """Take out one empty hand, the player's first; failing that, see if the round is over."""
    table, hooks, played = flow.table, flow.referee.hooks, flow.resolving
    if flow.phase != "play":
        return False
    for seat in (table.seat, *table.after(table.seat)):
        if not table.hands[seat] and seat in table.active:
            play = played.play if played and played.seat == seat else None
            rule, tier = [(KERNEL, OUT), *hooks.tier.gather(seat, play, table)][-1]
            leave(flow, Leave(seat, tier, rule=rule))
            return True
    if flow.pending and flow.pending[0][0] == Stage.FINISH:
        return False
    flow.unsettled = False
    if len(table.active) < 2 or any(over for _, over in hooks.round_over.gather(table)):
        end_round(flow)
    return True


def leave(flow: "Flow", effect: Leave) -> None:
    table, seat = flow.table, effect.seat
    if seat in table.active and flow.phase != "scoring":
        table.active = tuple(other for other in table.active if other != seat)
        table.left += (effect,)
        table.aside += table.hands[seat]
        flow.give_up(seat, table.hands[seat], tally(table.hands[seat]))
        flow.log.append(effect)
        flow.queue(flow.referee.hooks.on_out.indexed((seat, effect.tier), table))


def end_round(flow: "Flow", by_hand_size: bool = False) -> None:
    """Fix the places, and start scoring."""
    table, hooks = flow.table, flow.referee.hooks
    still_in = [seat for seat in (table.owner, *table.after(table.owner)) if seat in table.active]
    if by_hand_size:
        still_in.sort(key=lambda seat: len(table.hands[seat]))
    ranks = {seat: (0, table.players + at) for at, seat in enumerate(still_in)}
    for at, left in enumerate(table.left):
        ranks[left.seat] = left.tier.level, -at if left.tier.level > 0 else at
    flow.places = hooks.places.fold(tuple(sorted(ranks, key=ranks.__getitem__)), table)
    if sorted(flow.places) != list(range(table.players)):
        raise hooks.error(hooks.places.rules[-1], "places", "each seat must get one place")
    flow.phase, flow.pending, flow.sealed, flow.unsettled = "scoring", (), (), False
    flow.queue(hooks.on_round_end.gather(flow.places, table))
    table.facts = {**table.facts, PREVIOUS: flow.places}


def close_round(flow: "Flow") -> bool:
    """Record the result, then deal again unless the match is over."""
    table, scores = flow.table, [0] * flow.table.players
    for line in table.lines:
        scores[line.seat] += line.points
    shown = {f: value for f, value in table.facts.items() if f.visible and f.scope != "trick"}
    result = Result(table.round, flow.places, tuple(scores), table.lines, shown, rule=KERNEL)
    table.totals = tuple(map(sum, zip(table.totals, scores, strict=True)))
    flow.results = flow.results.plus([result])
    flow.log.append(result)
    if flow.last_round or table.round == table.rounds:
        flow.phase, table.top = "over", None
        flow.legal = table.trick = table.passed = table.owed = ()
        return True
    if flow.keeps_log:
        flow.past = flow.past.plus(flow.log)
    flow.log, flow.lead = [], None
    table.round, table.redeals, table.moves = table.round + 1, 0, 0
    deal(flow)
    return False
