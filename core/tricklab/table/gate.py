"""Limits how fast requests may come, and how often a secret may be guessed at."""

from collections.abc import Hashable
from time import monotonic
from typing import Any

from tricklab.language import tr
from tricklab.table import limits
from tricklab.table.limits import Refusal

TOO_FAST = tr("Too many requests. Wait a moment, and try again.")
REMEMBERED = 20_000


def _keep(recent: dict[Any, Any], key: Hashable, value: Any) -> None:
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > REMEMBERED:
        del recent[next(iter(recent))]


class Allowance:
    """So many `at_once` for each key, which come back at so many `a_second`."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable, cost: int = 1) -> None:
        left, then = self._left.get(key, (self._at_once, 0.0))
        now = monotonic()
        left = min(self._at_once, left + (now - then) * self._a_second)
        if left < 1:
            raise Refusal(TOO_FAST, 429)
        _keep(self._left, key, (left - cost, now))


class Gate:
    def __init__(self) -> None:
        self._requests = Allowance(limits.REQUESTS_A_SECOND, limits.REQUESTS_AT_ONCE)
        self._wrong = Allowance(limits.WRONG_TRIES_A_SECOND, limits.WRONG_TRIES_AT_ONCE)
        self._known: dict[tuple[str, str], None] = {}

    def trust(self, address: str, secret: str) -> None:
        _keep(self._known, (address, secret), None)

    def show(self, address: str, secret: str, is_right: bool) -> None:
        """Past its wrong tries, an address gets in only with secrets that it has shown before.

        So it learns nothing from more guesses, and its neighbours behind one router play on.
        """
        if not is_right or (address, secret) not in self._known:
            self._wrong.spend(address, not is_right)
        if is_right:
            self.trust(address, secret)

    def count(self, asker: Hashable) -> None:
        self._requests.spend(asker)
