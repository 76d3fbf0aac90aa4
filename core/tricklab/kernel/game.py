"""A match in progress."""

from collections.abc import Sequence

from tricklab.kernel.cards import Hand
from tricklab.kernel.effects import Event, Turn
from tricklab.kernel.events import Result
from tricklab.kernel.flow import Flow, save_flow, save_table
from tricklab.kernel.interpret import interpret
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.table import Table
from tricklab.kernel.view import View, view_of


class Game:
    """A match. Between any two moves it can be cloned or pickled."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._seen: dict[int, tuple[list[Event], int, tuple[Event, ...]]] = {}
        """For each seat, the log that its last view read, how far, and what it saw."""

    def legal_moves(self) -> Sequence[Move]:
        """Each move that `seat` may make, once, in a stable order."""
        return self._flow.legal

    def apply(self, move: Move | str) -> None:
        """Make a move, given as such or as text. After any exception the game is unchanged."""
        flow = self._flow
        if (type(move) is not Play and move is not PASS) or move not in flow.legal:
            move = interpret(move, flow)
        saved, saved_table, logged = save_flow(flow), save_table(flow.table), len(flow.log)
        try:
            flow.take(move)
        except BaseException:
            self._flow = flow = Flow(*saved)
            flow.table = Table(*saved_table)
            del flow.log[logged:]
            raise

    @property
    def over(self) -> bool:
        return self._flow.phase == "over"

    @property
    def decision(self) -> Turn:
        """What must be decided now: its `seat`, `kind` and asking `rule`."""
        return self._flow.turn

    @property
    def seat(self) -> int:
        """Who must decide now."""
        return self._flow.turn.seat

    @property
    def players(self) -> int:
        return self._flow.table.players

    @property
    def seed(self) -> int:
        """The seed that gives this game again."""
        return self._flow.table._seed

    @property
    def table(self) -> Play | None:
        """The play to beat."""
        return self._flow.table.top

    @property
    def results(self) -> Sequence[Result]:
        """One result for each finished round."""
        return self._flow.results

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened, secrets included. Without the log, this round's events."""
        return self._flow.past.followed_by(tuple(self._flow.log))

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won the match, once it is over."""
        if not self.over:
            return ()
        table = self._flow.table
        for _, seats in self._flow.referee.hooks.winners.gather(table):
            return tuple(seats)
        return tuple(seat for seat, total in enumerate(table.totals) if total == max(table.totals))

    def hand(self, seat: int) -> Hand:
        """The cards that a seat holds, lowest first."""
        return self._flow.table.hands[self._checked(seat)]

    def view(self, seat: int) -> View:
        """What one seat may know."""
        log = self._flow.log
        read, count, events = self._seen.get(self._checked(seat), (None, 0, ()))
        if read is not log:
            count, events = 0, ()
        events += tuple([seen for event in log[count:] if (seen := event.seen_by(seat))])
        self._seen[seat] = log, len(log), events
        return view_of(self._flow, seat, events)

    def clone(self) -> "Game":
        """An independent copy."""
        return Game(self._flow.copy())

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    def _checked(self, seat: int) -> int:
        if seat not in range(self.players):
            raise ValueError(f"seat must be from 0 to {self.players - 1}, not {seat!r}")
        return seat
