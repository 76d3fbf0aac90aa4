"""The turn loop: takes a legal move, and runs the game on until someone must decide again."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, lru_cache, partial
from operator import attrgetter, itemgetter
from typing import Any, Literal

from attrs import define, evolve, field, fields

from tricklab.kernel import resolve, rounds
from tricklab.kernel.calling import Answers
from tricklab.kernel.cards import Hand
from tricklab.kernel.chains import stamp
from tricklab.kernel.effects import Ask, Effect, End, Event, Stage, Then, Transfer, Turn
from tricklab.kernel.errors import KERNEL
from tricklab.kernel.events import Answer, Cleared, History, Passed, Played, Result
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.referee import Referee
from tricklab.kernel.repertoire import Repertoire, narrowed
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
    repertoires: list[Repertoire]
    """A cache by seat, which holds for as long as the seat has that very hand."""
    phase: Literal["setup", "play", "scoring", "over"] = "setup"
    steps: tuple[str, ...] = ()
    """The rules whose `on_round_start` is still to come."""
    pending: tuple[tuple[Stage, Effect, bool], ...] = ()
    """Each effect with its stage, and whether `on_effect` has yet to see it."""
    sealed: tuple[tuple[Ask, Move], ...] = ()
    turn: Turn = Turn(0)
    ask: Ask | None = None
    legal: Sequence[Move] = ()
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
            rounds.end_round(self, by_hand_size=True)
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
            elif (
                self.unsettled and (not pending or pending[0][0] >= _FINISH) and rounds.settle(self)
            ):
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
                rounds.next_step(self)
            elif rounds.close_round(self):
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
        hand, (was, held, plays, sponsored) = [*hands[seat]], self.repertoires[seat]
        for one in cards:
            hand.remove(one)
        kept, hands[seat] = was is hands[seat] and self.referee.remembers, tuple(hand)
        if kept:
            self.repertoires[seat] = hands[seat], held - lost, plays, sponsored
        self.table.hands = tuple(hands)
        if not hand:
            self.unsettled = True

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
        repertoire, hand = self.repertoires[seat], table.hands[seat]
        if repertoire[0] is not hand:
            repertoire = self.repertoires[seat] = self.referee.shapes.repertoire(hand)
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
