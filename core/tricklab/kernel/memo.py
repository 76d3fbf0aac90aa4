"""Remembers the answers of pure hooks, by watching what they read of the table."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tricklab.kernel.facts import Fact
from tricklab.kernel.moves import Play
from tricklab.kernel.table import Table

T = TypeVar("T")
MAX_ANSWERS = 400_000


class Witness:
    """Stands in for the table during a call, and notes what was read: facts, or more."""

    __slots__ = ("_referee", "_table", "read_facts", "read_more")

    def __init__(self, table: Table) -> None:
        self._table, self._referee = table, table._referee
        self.read_facts: set[Fact[Any]] = set()
        self.read_more = False

    def __getitem__(self, fact: Fact[T]) -> T:
        self.read_facts.add(fact)
        return self._table[fact]

    def __getattr__(self, name: str) -> Any:
        self.read_more = True
        return getattr(self._table, name)

    strength = Table.strength
    previous = Table.previous


class Situation(dict[Play, Any]):
    """Verdicts on plays, which hold while the `watched` facts keep the values that they had."""

    __slots__ = ("has_special", "memo", "offer", "unsure", "watched")

    def __init__(self, memo: "Memo", watched: tuple[Fact[Any], ...]) -> None:
        self.memo, self.watched, self.has_special = memo, watched, False
        self.offer: Any = None
        self.unsure: set[Play | None] = set()
        """What needs more of the table than facts, and so is worked out afresh each time."""

    def learn_offer(self, work: Callable[..., T], table: Table, *args: Any) -> T:
        if None in self.unsure:
            return work(table, *args)
        witness = Witness(table)
        offer = work(witness, *args)
        self.offer = offer if self._lasts(None, witness) else None
        return offer

    def learn(
        self, plays: list[Play], judge: Callable[..., Any], table: Table, *args: Any
    ) -> list[Play]:
        """The plays that `judge` allows."""
        allowed = []
        for play in plays:
            if play in self:
                verdict = self[play]
            elif play in self.unsure:
                verdict = judge(table, play, *args)
            else:
                witness = Witness(table)
                verdict = judge(witness, play, *args)
                if self._lasts(play, witness):
                    self[play] = verdict
            if verdict:
                allowed.append(play)
        return allowed

    def _lasts(self, about: Play | None, witness: Witness) -> bool:
        self.memo.grow()
        if witness.read_more or not self.memo.enabled:
            self.unsure.add(about)
            return False
        if not witness.read_facts.issubset(self.watched):
            self.memo.forget(*sorted(witness.read_facts))
            return False
        return True


class Memo:
    """The situations met so far. It learns which facts tell them apart."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.known: tuple[tuple[Fact[Any], ...], dict[Hashable, Situation]] = (), {}
        self._size = 0

    def situation(self, top: Play | None, kind: str, table: Table) -> Situation:
        watched, situations = self.known
        key = (top, kind, *map(table.facts.get, watched))
        situation = situations.get(key)
        if situation is None:
            situation = situations[key] = Situation(self, watched)
            self.grow(6)
        return situation

    def grow(self, by: int = 1) -> None:
        self._size += by
        if self._size > MAX_ANSWERS:
            self.forget()

    def forget(self, *also_watch: Fact[Any]) -> None:
        watched = tuple(dict.fromkeys(self.known[0] + also_watch))
        if watched != self.known[0] or not also_watch:
            self.known, self._size = (watched, {}), 0
