"""Gouji's words for rules declared in TOML."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from tricklab import PLAYER, Action, Condition, Effects, Leave, Moment, Table, Text, Tier, Who, term
from tricklab_plugins.common.facts import IS
from tricklab_plugins.gouji import facts

word = partial(term, game="gouji")
HAS = {True: Text("has", "已", "している"), False: Text("has not", "未", "していない")}
WAS = {True: Text("has been", "已", "れた"), False: Text("has not been", "未", "れていない")}
CAME_LAST = Tier("came-last", 1, Text("takes the last place", "判为末位", "最下位になる"))


@word("opposite", "the opposite", "对头", "対面")
class Opposite(Who):
    """The rival who sits across the table, in or out."""

    def seats(self, moment: Moment, origin: int) -> Sequence[int]:
        return [facts.opposite(origin)]


@word("big", "it {so} a big play", "{so}够级牌", "大物手{so}")
class Big(Condition):
    """Whether the play is big."""

    on, reads, glossary = ("play", "beat", "effect", "finish", "trick-end"), "facts", IS
    so: bool

    def holds(self, moment: Moment) -> bool:
        return bool(moment.play and facts.is_big(moment.play, moment.table)) == self.so


class State(Condition):
    """Whether something is so of the player, as things now stand."""

    glossary: ClassVar = IS
    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        raise NotImplementedError

    def holds(self, moment: Moment) -> bool:
        return self.is_so(moment.seat, moment.table) == self.so


@word("opened", "the player {so} opened", "本人{so}开点", "本人が開点{so}")
class Opened(State):
    """Whether the player has opened the point."""

    glossary = HAS
    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return table[facts.OPENED.of(seat)]


@word("declared", "the player {so} declared", "本人{so}宣点", "本人が宣点{so}")
class Declared(State):
    """Whether the player has declared the point."""

    glossary = HAS
    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return table[facts.DECLARED.of(seat)]


@word("headless", "the player {so} headless", "本人{so}无头", "本人が無頭{so}")
class Headless(State):
    """Whether the player is headless."""

    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return table[facts.HEADLESS.of(seat)]


@word("burning", "the player {so} burning", "本人{so}烧牌者", "本人が焼き中{so}")
class Burning(State):
    """Whether the player's burn is under way."""

    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return (burn := facts.current_burn(table)) is not None and burn.by == seat


@word("burned", "the player {so} burned", "本人{so}被烧", "本人が焼か{so}")
class Burned(State):
    """Whether a burn of the player has succeeded in this round."""

    glossary = WAS
    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return any(victim == seat for _, victim, _ in table[facts.BURNS])


@word("smothered", "the player {so} smothered", "本人{so}被闷", "本人が封じら{so}")
class Smothered(State):
    """Whether the player has been smothered in this round."""

    glossary = WAS
    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return any(victim == seat for _, victim, _ in table[facts.SMOTHERS])


@word("melee", "it {so} a free-for-all", "{so}四户乱缠", "乱戦中{so}")
class Melee(State):
    """Whether the free-for-all has begun."""

    so: bool

    def is_so(self, seat: int, table: Table) -> bool:
        return table[facts.MELEE]


@word("open", "the point of {who} {so} open", "{who}{so}开点", "{who}は開点{so}")
class Open(Action):
    """Open someone's point, or with `false`, fail it."""

    on, requires = (*Action.on, "round-end"), ("opening",)
    glossary: ClassVar = {
        True: Text("is", "算", "となる"),
        False: Text("cannot", "算不", "失敗となる"),
    }
    so: bool = True
    who: Who = PLAYER

    def effects(self, moment: Moment) -> Effects:
        seats = self.who.seats(moment, moment.seat)
        return [effect for seat in seats for effect in facts.settle_point(seat, opened=self.so)]


@word(
    "come-last",
    "{who} takes the worst open place",
    "{who}排到最末的空名次",
    "{who}は空いている最も低い順位になる",
)
class ComeLast(Action):
    """Take someone out of the round, to the worst place still open."""

    who: Who = PLAYER

    def effects(self, moment: Moment) -> Effects:
        return [Leave(seat, CAME_LAST) for seat in self.who.seats(moment, moment.seat)]
