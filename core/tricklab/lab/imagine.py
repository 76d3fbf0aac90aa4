"""Builds games that agree with a view, so that a bot can consult the rules and look ahead."""

from collections import Counter
from random import Random

from tricklab.compose.ruleset import RuleSet
from tricklab.kernel.cards import Card, Hand
from tricklab.kernel.effects import Reveal, Reverse, Transfer
from tricklab.kernel.events import Cleared, Dealt, Played
from tricklab.kernel.game import Game
from tricklab.kernel.view import View


class Imagination:
    """Makes games out of views. What a rule remembers in private is left at its default."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset = ruleset
        self._blanks: dict[int, Game] = {}

    def game(self, view: View, hands: tuple[Hand, ...] | None = None, aside: Hand = ()) -> Game:
        """The rest of the round from the viewer's turn. Without `hands`, the others hold none."""
        players = len(view.counts)
        if players not in self._blanks:
            self._blanks[players] = self._ruleset.new_game(players, 0, 1, phase="play", log=False)
        game = self._blanks[players].clone()
        flow, table = game._flow, game._flow.table
        table.hands = hands or tuple(view.hand if s == view.seat else () for s in range(players))
        table.facts = table.facts_before = {**self._ruleset.referee.settings, **view.facts}
        table.round = table.rounds = view.round
        table.seating, table.direction, table.totals = view.seating, view.direction, view.totals
        table.active, table.left, table.seat = view.active, view.left, view.seat
        table.pile, table.aside, table.trick = view.pile, aside, view.trick
        table.top, table.owner, table.owed = view.top, view.owner, view.owed
        table.passed = view.passed
        flow.turn, flow.legal, flow.log = view.decision or flow.turn, view.legal, []
        flow.turned = _turned(view)
        return game

    def guess(self, view: View, random: Random) -> Game:
        """A game in which the cards that the viewer cannot see lie in one way that they might."""
        unseen = Counter(self._ruleset.referee.deck) - Counter(view.hand + view.pile)
        others = [seat for seat in view.active if seat != view.seat]
        hands: list[list[Card]] = [[] for _ in view.counts]
        for seat, known in _known(view).items():
            if seat in others:
                hands[seat] = [*(known & unseen).elements()][: view.counts[seat]]
                unseen -= Counter(hands[seat])
        loose = sorted(unseen.elements(), key=lambda _: random.random())
        hidden = [seat for seat in others if view.counts[seat] is None]
        for seat in others:
            for _ in range(min((view.counts[seat] or 0) - len(hands[seat]), len(loose))):
                hands[seat].append(loose.pop())
        for at, seat in enumerate(hidden):
            hands[seat] += loose[at :: len(hidden)]
        hands[view.seat] = [*view.hand]
        aside = () if hidden else tuple(loose)
        return self.game(view, tuple(tuple(sorted(hand)) for hand in hands), aside)


def _known(view: View) -> dict[int, Counter[Card]]:
    """The cards that the viewer saw go into each hand, or saw there, and has not seen leave."""
    known: dict[int, Counter[Card]] = {seat: Counter() for seat in range(len(view.counts))}
    for event in view.events:
        match event:
            case Dealt():
                known = {seat: Counter() for seat in known}
            case Played(seat, play):
                known[seat] -= Counter(play.cards)
            case Reveal(seat, cards=tuple(cards)):
                known[seat] |= Counter(cards)
            case Transfer(source=source, to=to, cards=tuple(cards)):
                if isinstance(source, int):
                    known[source] = known[source] - Counter(cards) if cards else Counter()
                if isinstance(to, int):
                    known[to] += Counter(cards)
    return known


def _turned(view: View) -> bool:
    """Whether the direction goes back when this trick ends."""
    turned = False
    for event in reversed(view.events):
        if isinstance(event, Cleared):
            break
        turned ^= isinstance(event, Reverse) and event.until == "trick"
    return turned
