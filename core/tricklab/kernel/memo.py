"""Remembers the verdicts of pure hooks, by watching what they read of the table."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from tricklab.kernel.facts import Fact
from tricklab.kernel.table import Table

T = TypeVar("T")
MAX_VERDICTS = 300_000


class Witness:
    """Stands in for the table during a call, and notes what was read: facts, or more."""

    def __init__(self, table: Table) -> None:
        self._table, self._referee = table, table._referee
        self.read_facts: list[Fact[Any]] = []
        self.read_more = False

    def __getitem__(self, fact: Fact[T]) -> T:
        self.read_facts.append(fact)
        return self._table[fact]

    def __getattr__(self, name: str) -> Any:
        self.read_more = True
        return getattr(self._table, name)

    strength = Table.strength
    previous = Table.previous


class Sieve:
    """Keeps the moves that pass a test, which it runs once for each move in each situation.

    A situation is the `context` and the values of the facts that the test has been seen to read.
    A verdict that needed more of the table than that is worked out afresh each time.
    """

    def __init__(self, test: Callable[[Any, Any, Any], bool], remember: bool) -> None:
        self._test, self._remember = test, remember
        self._forget(())

    def _forget(self, watched: tuple[Fact[Any], ...]) -> None:
        self._memory: tuple[Any, dict[Hashable, dict[Any, bool]]] = watched, {}
        self._unsure: set[Any] = set()
        self._size = 0

    def keep(self, moves: Sequence[T], context: Hashable, table: Table) -> list[T]:
        watched, situations = self._memory
        situation = (context, *map(table.facts.get, watched))
        known = situations.get(situation)
        if known is None:
            if not self._remember:
                return [move for move in moves if self._test(move, context, table)]
            known = situations[situation] = {}
            self._size += 1
        try:
            return [*filter(known.__getitem__, moves)]
        except KeyError:
            pass
        kept = []
        for move in moves:
            verdict = known.get(move)
            if verdict is None:
                if (id(known), move) in self._unsure:
                    verdict = self._test(move, context, table)
                else:
                    verdict = self._learn(move, context, table, watched, known)
            if verdict:
                kept.append(move)
        return kept

    def _learn(
        self, move: Any, context: Hashable, table: Table, watched: Any, known: dict[Any, bool]
    ) -> bool:
        witness = Witness(table)
        verdict = self._test(move, context, witness)
        self._size += 1
        if witness.read_more:
            self._unsure.add((id(known), move))
        elif not set(watched).issuperset(witness.read_facts):
            self._forget(tuple(dict.fromkeys((*self._memory[0], *witness.read_facts))))
        else:
            known[move] = verdict
        if self._size > MAX_VERDICTS:
            self._forget(self._memory[0])
        return verdict
