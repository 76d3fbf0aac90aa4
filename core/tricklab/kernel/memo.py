"""Remembers the answers of pure hooks, by watching what they read of the table."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tricklab.kernel.facts import Fact
from tricklab.kernel.table import Table

T = TypeVar("T")
MAX_ANSWERS = 400_000


class Witness:
    """Stands in for the table during a call, and notes what was read: facts, or more."""

    __slots__ = ("_referee", "_table", "read_facts", "read_more")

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


class Situation(dict[Hashable, Any]):
    """Answers that hold for as long as the `watched` facts keep the values that they had."""

    __slots__ = ("memo", "unsure", "watched")

    def __init__(self, memo: "Memo", watched: tuple[Fact[Any], ...]) -> None:
        self.memo, self.watched = memo, watched
        self.unsure: tuple[Hashable, ...] = ()

    def answer(self, key: Hashable, work: Callable[..., T], table: Table, *args: Any) -> T:
        """`work(table, *args)`, done afresh only if it needs more of the table than facts."""
        if key in self:
            return self[key]  # type: ignore[no-any-return]
        if key in self.unsure or not self.memo.enabled:
            return work(table, *args)
        witness = Witness(table)
        answer = work(witness, *args)
        if witness.read_more:
            self.unsure += (key,)
        elif all(map(self.watched.__contains__, witness.read_facts)):
            self[key] = answer
        else:
            self.memo.forget(*witness.read_facts)
        self.memo.grow()
        return answer


class Memo:
    """The situations met so far. It learns which facts tell them apart."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.known: tuple[tuple[Fact[Any], ...], dict[Hashable, Situation]] = (), {}
        self._size = 0

    def situation(self, table: Table, *context: Hashable) -> Situation:
        watched, situations = self.known
        key = (*context, *map(table.facts.get, watched))
        situation = situations.get(key)
        if situation is None:
            situation = situations[key] = Situation(self, watched)
            self.grow(4)
        return situation

    def grow(self, by: int = 1) -> None:
        self._size += by
        if self._size > MAX_ANSWERS:
            self.forget()

    def forget(self, *also_watch: Fact[Any]) -> None:
        self.known, self._size = (tuple(dict.fromkeys(self.known[0] + also_watch)), {}), 0
