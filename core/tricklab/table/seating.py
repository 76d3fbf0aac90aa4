"""Who sits where, and how the table is run."""

import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from typing import Self

from attrs import evolve, frozen

from tricklab.language import tr
from tricklab.table import limits
from tricklab.table.limits import Refusal

FULL = tr("The table is full.")
BOT_NAMES = (
    tr("Fox"),
    tr("Crane"),
    tr("Panda"),
    tr("Otter"),
    tr("Tiger"),
    tr("Owl"),
    tr("Rabbit"),
    tr("Koi"),
    tr("Deer"),
    tr("Monkey"),
)
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
"""Control characters, and those that would turn the text around a name."""


def key_of_token(token: str) -> str:
    """What is kept of a token."""
    return sha256(token.encode(errors="replace")).hexdigest()


@frozen
class Person:
    name: str
    key: str
    away: bool = False
    """Whether a bot stands in."""


@frozen(kw_only=True)
class Seating:
    """An empty seat is a bot's once play begins."""

    seats: tuple[Person | None, ...]
    vacated: tuple[int, ...] = ()
    """The seats that people have left during play, which a newcomer may take."""
    people: int | None = None
    """The first match begins when so many have sat down."""
    seed: int | None = None
    """Of the first match alone, as its record gives the seed away."""
    bot: str | None = None
    timer: int = 0
    pace: float = 0.8
    """The seconds that a bot waits before a move, while a page is following the game."""

    def seat_of(self, key: str) -> int | None:
        return next((at for at, each in enumerate(self.seats) if each and each.key == key), None)

    @property
    def seated(self) -> list[Person]:
        return [each for each in self.seats if each]

    def names(self, lang: str) -> list[str]:
        """A person without a name is alone at the table."""
        you = tr("Player")
        return [
            (each.name or you.to(lang)) if each else bot.to(lang)
            for each, bot in zip(self.seats, BOT_NAMES, strict=False)
        ]

    def joined(self, name: str, key: str, in_play: bool) -> Self:
        empty = (at for at, each in enumerate(self.seats) if not each)
        seat = next(iter(self.vacated if in_play else empty), None)
        if seat is None:
            raise Refusal(FULL, 409)
        taken = {each.name for each in self.seated}
        taken |= {said for bot in BOT_NAMES for said in bot}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return self.holding(seat, Person(next(each for each in names if each not in taken), key))

    def holding(self, seat: int, person: Person | None) -> Self:
        vacated = {*self.vacated} - {seat}
        if self.seats[seat] and not person:
            vacated.add(seat)
        seats = (*self.seats[:seat], person, *self.seats[seat + 1 :])
        return evolve(self, seats=seats, vacated=tuple(sorted(vacated)))

    def with_away(self, seat: int, away: bool) -> Self:
        person = self.seats[seat]
        return self.holding(seat, person and evolve(person, away=away))

    def arranged(self, order: Sequence[int]) -> Self:
        """`order` lists the present seats in their new order."""
        if sorted(order) != [*range(len(self.seats))]:
            raise Refusal(tr("The order must name each seat once."), 422)
        return evolve(self, seats=tuple(self.seats[at] for at in order))

    def resized(self, players: int) -> Self:
        """Empty seats are added at the end, and taken from there."""
        if len(self.seated) > players:
            said = tr("{people} people are seated, which is more than {players}.")
            raise Refusal(said.fill(people=len(self.seated), players=players), 409)
        seats = [*self.seats, *[None] * players][: max(players, len(self.seats))]
        while len(seats) > players:
            del seats[max(at for at, each in enumerate(seats) if not each)]
        return evolve(self, seats=tuple(seats), vacated=())


def clean_name(typed: str) -> str:
    name = " ".join(_UNSAFE.sub(" ", typed).split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        said = tr("A name has from 1 to {most} characters.")
        raise Refusal(said.fill(most=limits.NAME_LENGTH), 422)
    return name
