"""What rules remember. The values live in the game; these are only their typed names."""

from typing import Any, Generic, Literal, Self, TypeVar

from tricklab.kernel.cards import Hand
from tricklab.kernel.language import Text, as_text

T = TypeVar("T")
Scope = Literal["trick", "round", "match"]


class Fact(str, Generic[T]):
    """A published value: read with `table[fact]`, written with the effect `Remember`.

    Values must be immutable, and go back to `default` when the scope ends. A fact is hidden from
    players unless it is `visible` or has a `label`, under which it is shown and narrated. A label
    may hold `{value}` and `{seat}`.
    """

    default: T
    scope: Scope
    label: Text | None
    visible: bool
    seat: int | None
    _by_seat: dict[int, "Fact[T]"]
    __slots__ = ("__orig_class__", "_by_seat", "default", "label", "scope", "seat", "visible")

    def __new__(
        cls,
        name: str,
        default: T,
        scope: Scope = "round",
        label: Text | None = None,
        visible: bool = False,
    ) -> Self:
        self = super().__new__(cls, name)
        self.default, self.scope, self.label = default, scope, label and as_text(label)
        self.visible, self.seat, self._by_seat = visible or label is not None, None, {}
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self.default

    def of(self, seat: int) -> "Fact[T]":
        """One seat's own copy of this fact, named `name:seat`."""
        if seat not in self._by_seat:
            fact = Fact(f"{self}:{seat}", self.default, self.scope, self.label, self.visible)
            fact.seat, self._by_seat[seat] = seat, fact
        return self._by_seat[seat]


class Memory(Generic[T]):
    """A fact of one rule's own, declared in its class. Each variant of the rule has its own."""

    def __init__(
        self, default: T, scope: Scope = "round", label: Text | None = None, visible: bool = False
    ) -> None:
        self._details = default, scope, label, visible

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, rule: Any, owner: Any) -> Fact[T]:
        fact = Fact(f"{owner.info.id}.{self._name}", *self._details)
        if rule is not None:
            object.__setattr__(rule, self._name, fact)
        return fact


class Settings(dict[Fact[Any], Any]):
    """What is fixed at load: the `deck`, and the facts given through the hook `settings`."""

    deck: Hand = ()

    def __getitem__(self, fact: Fact[T]) -> T:
        return self.get(fact, fact.default)  # type: ignore[no-any-return]


PREVIOUS = Fact[tuple[int, ...]]("previous", (), "match", visible=True)
"""The last round's seats, best first, or nothing while there are no titles."""
