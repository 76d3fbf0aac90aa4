"""What each person at a table is sent, under a version that counts only what they may know."""

from math import inf
from time import monotonic
from typing import Any

from attrs import field, frozen

from tricklab.views.view import View

WATCHING = ""
"""The key of everyone who has no seat."""


@frozen(kw_only=True)
class Sight:
    """`since` is the version at which the game last changed. A move from before is stale."""

    seat: int | None
    view: View | None
    lobby: dict[str, Any]
    """The seats and settings, but for the names."""
    names: dict[str, list[str]]
    patience: float = inf
    """How many seconds this person has for a decision."""
    version: int = 0
    since: int = 0
    changed_at: float = 0.0
    """When that was, by the monotonic clock."""
    _told: dict[str, dict[str, Any]] = field(factory=dict, alias="told")

    def game(self, lang: str = "en") -> dict[str, Any] | None:
        if self.view and lang not in self._told:
            self._told[lang] = self.view.to_dict(lang, self.names[lang])
        return self._told.get(lang)

    @property
    def is_asked(self) -> bool:
        game = self.game()
        return bool(game and game["legal"])

    def answer(self, lang: str) -> dict[str, Any]:
        named = zip(self.lobby["seats"], self.names[lang], strict=True)
        seats = [seat | {"name": name} for seat, name in named]
        table = self.lobby | {"seat": self.seat, "seats": seats, "seconds": self._seconds_left()}
        return {"version": self.version, "view": self.game(lang), "table": table}

    def _seconds_left(self) -> int | None:
        if self.patience == inf or not self.is_asked:
            return None
        return max(0, round(self.changed_at + self.patience - monotonic()))
