"""The turn loop: takes a legal move, and runs the game on until someone must decide again."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, lru_cache, partial
from operator import attrgetter, itemgetter
from typing import Any, Literal

from attrs import define, evolve, field, fields

from tricklab.kernel import resolve
from tricklab.kernel.calling import Answers
from tricklab.kernel.cards import Hand, split
from tricklab.kernel.chains import stamp
from tricklab.kernel.effects import OUT, Ask, Effect, End, Event, Leave, Stage, Then, Transfer, Turn
from tricklab.kernel.errors import KERNEL
from tricklab.kernel.events import Answer, Cleared, Dealt, History, Passed, Played, Result
from tricklab.kernel.facts import PREVIOUS
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.referee import Referee
from tricklab.kernel.repertoire import EMPTY, Repertoire, narrowed
from tricklab.kernel.table import Table, seats_after

MAX_EFFECTS = 10_000
_STAGE, _SCOPE = itemgetter(0), attrgetter("scope")
_FINISH, _CLEAR, _LAST = Stage.FINISH, Stage.CLEAR, Stage.LAST


@lru_cache(maxsize=20_000)
def _played(turn: Turn, play: Play) -> Played:
    return Played(turn.seat, play, turn.kind, rule=turn.rule)


@lru_cache(maxsize=1024)
def _passed(turn: Turn) -> Passed:
    return Passed(turn.seat, turn.kind, turn.secret, rule=turn.rule)


_cleared = cache(partial(Cleared, rule=KERNEL))


@lru_cache(maxsize=8192)
def _plain_turns(
    seating: tuple[int, ...], direction: int, active: tuple[int, ...], owner: int, leads: bool
) -> tuple[Turn, ...]:
    return tuple(map(Turn, (owner,) * leads + seats_after(seating, direction, active, owner)))


@define(eq=False, repr=False)
class Flow:
    """The kernel's own state. As on the table, values are replaced; only `log` is appended to."""

    referee: Referee
    table: Table
    deals: tuple[tuple[Hand, ...], ...]
    """Deals to use in place of shuffles. An empty one is shuffled after all."""
    lead: int | None
    keeps_log: bool
    phase: Literal["setup", "play", "scoring", "over"] = "setup"
    steps: tuple[str, ...] = ()
    """The rules whose `on_round_start` is still to come."""
    pending: tuple[tuple[Stage, Effect, bool], ...] = ()
    """Each effect with its stage, and whether `on_effect` has yet to see it."""
    sealed: tuple[tuple[Ask, Move], ...] = ()
    turn: Turn = Turn(0)
    ask: Ask | None = None
    legal: Sequence[Move] = ()
    repertoires: list[Repertoire] = field(factory=list)
    resolving: Played | None = None
    unsettled: bool = False
    """Whether a hand may have emptied, or the round may be over."""
    owed_known: bool = False
    turned: bool = False
    """Whether the direction goes back when this trick ends."""
    last_round: bool = False
    places: tuple[int, ...] = ()
    log: list[Event] = field(factory=list)
    past: History[Event] = field(factory=lambda: History([]))
    results: History[Result] = field(factory=lambda: History([]))

    def copy(self) -> "Flow":
        """An independent copy."""
        flow = Flow(*save_flow(self))
        flow.table, flow.log = Table(*save_table(self.table)), self.log.copy()
        flow.repertoires = self.repertoires.copy()
        return flow

    def take(self, move: Move) -> None:
        """Make a move that is known to be legal."""
        table, turn, hooks = self.table, self.turn, self.referee.hooks
        table.moves += 1
        if ask := self.ask:
            self.ask = None
            self.answer(ask, move)
        elif move is PASS:
            self.log.append(_passed(turn))
            if not turn.secret:
                table.passed += (turn,)
            if hooks.on_pass.calls and (answers := hooks.on_pass.indexed(turn[:2], table)):
                self.queue(answers)
        elif type(move) is Play:
            kind = turn.kind
            played, answers = _played(turn, move), hooks.on_play.indexed((move, kind), table)
            if table.top and (special := self.referee.special(move, kind, table)):
                played = evolve(played, rule=special[0])
                then = [stamp(effect, played.rule) for effect in special[1].then]
                answers = [*answers, (played.rule, then)]
            self.log.append(played)
            self.lay(played)
            if answers:
                self.queue(answers)
        else:
            offers = hooks.actions.indexed((table.top, turn.kind), table)
            rule = next(rule for rule, words in offers if move in words)
            self._hear([(Ask(turn.kind, turn.seat, (), secret=turn.secret, rule=rule), move)])
        if table.moves >= self.referee.max_moves and self.phase in ("setup", "play"):
            self.log.append(End(tag="move-cap", rule=KERNEL))
            self.end_round(by_hand_size=True)
            self.run()
        elif ask or self.pending or self.unsettled or not self._open_turn():
            self.run()

    def run(self) -> None:
        """Resolve effects and open turns until there is a decision to make."""
        effect, steps = None, 0
        while (steps := steps + 1) <= MAX_EFFECTS:
            pending = self.pending
            if self.sealed and not any(self._same_seal(each[1]) for each in pending):
                answers, self.sealed = self.sealed, ()
                self._hear(answers)
            elif self.unsettled and (not pending or pending[0][0] >= _FINISH) and self._settle():
                pass
            elif pending:
                stage, effect, unseen = pending[0]
                self.pending = pending[1:]
                if not (unseen and self._offer(stage, effect)):
                    resolve.RESOLVERS[type(effect)](self, effect)
                    if self.ask:
                        return
            elif self.phase == "play":
                if self._open_turn():
                    return
            elif self.phase == "setup":
                self._next_step()
            elif self._close_round():
                return
        problem = f"its effects never end: one move may cause at most {MAX_EFFECTS:,}"
        raise self.referee.hooks.error(effect.rule if effect else KERNEL, _cause(effect), problem)

    def queue(self, answers: Answers, by: Stage = Stage.LAST) -> None:
        """Add effects ahead of those pending in their stage, which is `by` at the latest."""
        new = []
        for _, effects in answers:
            for effect in effects:
                stage = effect.stage if effect.stage < by else by
                new.append((effect.at if type(effect) is Then else stage, effect, effect.tag != ""))
        if self.pending or len(new) > 1:
            new += self.pending
            new.sort(key=_STAGE)
        self.pending = tuple(new)

    def _offer(self, stage: Stage, effect: Effect) -> bool:
        """Let rules answer a tagged effect, and say whether any did."""
        on_effect = self.referee.hooks.on_effect
        if not on_effect.calls or resolve.is_idle(self, effect):
            return False
        if answers := on_effect.gather(effect, self.table):
            self.pending = ((stage, effect, False), *self.pending)
            self.queue(answers, stage)
        return bool(answers)

    def answer(self, ask: Ask, move: Move) -> None:
        if ask.sealed:
            self.sealed += ((ask, move),)
        else:
            self._hear([(ask, move)])

    def _same_seal(self, effect: Effect) -> bool:
        return isinstance(effect, Ask) and effect.sealed and effect.rule == self.sealed[0][0].rule

    def _hear(self, answers: Iterable[tuple[Ask, Move]]) -> None:
        effects: Answers = []
        for ask, move in answers:
            answer = Answer(ask.seat, ask.kind, move, ask.secret, ask.data, rule=ask.rule)
            self.log.append(answer)
            if (then := ask.then) and move != PASS:
                if isinstance(then, Transfer) and not then.cards:
                    then = then.of(move.cards, resolve.source_of(ask))
                else:
                    then = copy(then)  # the question is in the log, and must not be stamped there
                effects.append((ask.rule, [stamp(then, ask.rule)]))
            if ask.rule in self.referee.hooks.on_answer.rules:
                effects += self.referee.hooks.on_answer.only(ask.rule).gather(answer, self.table)
        self.queue(effects)

    def lay(self, played: Played) -> None:
        """Move a play from its hand to the top of the trick."""
        table, seat, play = self.table, played.seat, played.play
        self.give_up(seat, play.cards, play.tally)
        table.facts_before = table.facts
        table.pile += play.cards
        table.trick += (played,)
        table.top, table.owner, table.seat, table.owed = play, seat, seat, ()
        self.resolving, self.owed_known = played, False

    def give_up(self, seat: int, cards: Hand, lost: int) -> None:
        """Take cards, whose tally is `lost`, out of a hand. It keeps its repertoire."""
        hands = [*self.table.hands]
        hand, (was, held, plays, any_size) = [*hands[seat]], self.repertoires[seat]
        for one in cards:
            hand.remove(one)
        kept, hands[seat] = was is hands[seat] and self.referee.remembers, tuple(hand)
        if kept:
            self.repertoires[seat] = hands[seat], held - lost, plays, any_size
        self.table.hands = tuple(hands)
        if not hand:
            self.unsettled = True

    def _settle(self) -> bool:
        """Take out one empty hand, the player's first; failing that, see if the round is over."""
        table, hooks, played = self.table, self.referee.hooks, self.resolving
        if self.phase != "play":
            return False
        for seat in (table.seat, *table.after(table.seat)):
            if not table.hands[seat] and seat in table.active:
                play = played.play if played and played.seat == seat else None
                rule, tier = [(KERNEL, OUT), *hooks.tier.gather(seat, play, table)][-1]
                resolve.leave(self, Leave(seat, tier, rule=rule))
                return True
        if self.pending and self.pending[0][0] == _FINISH:
            return False
        self.unsettled = False
        if len(table.active) < 2 or any(over for _, over in hooks.round_over.gather(table)):
            self.end_round()
        return True

    def owed(self) -> tuple[Turn, ...]:
        """The turns still to come, worked out once for each play when its effects have settled."""
        table = self.table
        if not self.owed_known:
            leads = table.top is None
            if leads and table.owner not in table.active:
                table.owner = table.after(table.owner)[0]
            table.owed = _plain_turns(
                table.seating, table.direction, table.active, table.owner, leads
            )
            if self.referee.hooks.turns.calls:
                table.owed = self.referee.hooks.turns.fold(table.owed, table)
            self.owed_known = True
        return table.owed

    def _open_turn(self) -> bool:
        table = self.table
        owed = table.owed if self.owed_known else self.owed()
        if not owed:
            self.clear()
            if self.pending or not (owed := self.owed()):
                return False
        turn, table.owed = owed[0], owed[1:]
        seat = turn.seat
        if seat not in table.active:
            return False
        table.seat, self.turn, self.resolving = seat, turn, None
        repertoire = self.repertoires[seat]
        if repertoire[0] is not table.hands[seat]:
            repertoire = self.repertoires[seat] = self.referee.repertoire(table.hands[seat])
        elif table.top is None:
            repertoire = self.repertoires[seat] = narrowed(repertoire)
        self.legal = self.referee.legal(turn.kind, table, repertoire)
        return not turn.secret or self.legal != (PASS,)

    def clear(self) -> None:
        """End the trick."""
        table, on_trick_end = self.table, self.referee.hooks.on_trick_end
        answers = on_trick_end.indexed((table.owner,), table) if on_trick_end.calls else None
        self.log.append(_cleared(table.owner))
        if self.turned:
            table.direction, self.turned = -table.direction, False
        table.trick = table.passed = table.owed = ()
        table.top, self.owed_known = None, False
        if "trick" in map(_SCOPE, table.facts):
            table.facts = {f: value for f, value in table.facts.items() if f.scope != "trick"}
        if self.pending:
            self.pending = tuple([e for e in self.pending if not _CLEAR <= e[0] < _LAST])
        if answers:
            self.queue(answers)

    def deal(self) -> None:
        """Start a round, or start it again."""
        table, deck, hooks = self.table, self.referee.deck, self.referee.hooks
        table.facts = {fact: value for fact, value in table.facts.items() if fact.scope == "match"}
        table.active, table.facts_before = tuple(range(table.players)), table.facts
        table.left = table.pile = table.trick = table.passed = table.owed = table.lines = ()
        table.top, table.direction, table.owner, table.seat = None, 1, 0, 0
        hands, self.deals = self.deals[0] if self.deals else (), self.deals[1:]
        if not hands:
            cards = tuple(table.shuffled(deck, f"deal {table.redeals}"))
            hands = hooks.deal.fold((), cards, table)
        table.hands = tuple(map(tuple, map(sorted, hands)))
        dealt = tuple(sorted(sum(table.hands, ())))
        found, table.aside = (dealt, ()) if dealt == deck else split(deck, dealt)
        if found != dealt or len(hands) != table.players:
            problem = "it must give each seat a hand, of cards from the deck"
            raise hooks.error(hooks.deal.rules[-1], "deal", problem)
        self.log.append(Dealt(table.round, table.hands, rule=KERNEL))
        self.steps = tuple(hooks.on_round_start.rules)
        self.phase, self.pending, self.sealed, self.resolving = "setup", (), (), None
        self.unsettled = self.owed_known = self.turned = False
        self.repertoires = [EMPTY] * table.players

    def _next_step(self) -> None:
        table, hooks = self.table, self.referee.hooks
        if self.steps:
            rule, self.steps = self.steps[0], self.steps[1:]
            self.queue(hooks.on_round_start.only(rule).gather(table))
        else:
            lead = hooks.first_lead.fold(0, table) if self.lead is None else self.lead
            table.owner = table.seat = lead
            self.phase, self.unsettled, self.owed_known = "play", True, False

    def end_round(self, by_hand_size: bool = False) -> None:
        """Fix the places, and start scoring."""
        table, hooks = self.table, self.referee.hooks
        still_in = [
            seat for seat in (table.owner, *table.after(table.owner)) if seat in table.active
        ]
        if by_hand_size:
            still_in.sort(key=lambda seat: len(table.hands[seat]))
        ranks = {seat: (0, table.players + at) for at, seat in enumerate(still_in)}
        for at, left in enumerate(table.left):
            ranks[left.seat] = left.tier.level, -at if left.tier.level > 0 else at
        self.places = hooks.places.fold(tuple(sorted(ranks, key=ranks.__getitem__)), table)
        if sorted(self.places) != list(range(table.players)):
            raise hooks.error(hooks.places.rules[-1], "places", "each seat must get one place")
        self.phase, self.pending, self.sealed, self.unsettled = "scoring", (), (), False
        self.queue(hooks.on_round_end.gather(self.places, table))
        table.facts = {**table.facts, PREVIOUS: self.places}

    def _close_round(self) -> bool:
        """Record the result, then deal again unless the match is over."""
        table, scores = self.table, [0] * self.table.players
        for line in table.lines:
            scores[line.seat] += line.points
        shown = {f: value for f, value in table.facts.items() if f.visible and f.scope != "trick"}
        result = Result(table.round, self.places, tuple(scores), table.lines, shown, rule=KERNEL)
        table.totals = tuple(map(sum, zip(table.totals, scores, strict=True)))
        self.results = self.results.plus([result])
        self.log.append(result)
        if self.last_round or table.round == table.rounds:
            self.phase, table.top = "over", None
            self.legal = table.trick = table.passed = table.owed = ()
            return True
        if self.keeps_log:
            self.past = self.past.plus(self.log)
        self.log, self.lead = [], None
        table.round, table.redeals, table.moves = table.round + 1, 0, 0
        self.deal()
        return False


def _saver(cls: Any) -> Callable[[Any], tuple[Any, ...]]:
    # Compiled, because it runs at every move and `attrgetter` takes three times as long.
    values = ", ".join(f"state.{each.name}" for each in fields(cls))
    return eval(f"lambda state: ({values})")  # type: ignore[no-any-return]


save_flow, save_table = _saver(Flow), _saver(Table)


def _cause(effect: Effect | None) -> str:
    """The hook through which an endless chain of this effect feeds itself."""
    if effect and effect.tag:
        return "on_effect"
    return "on_answer" if isinstance(effect, Ask) else "on_step"
