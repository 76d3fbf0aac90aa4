"""The rules and presets that are installed, and how they are looked up by name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from tricklab.compose.declared import actions, conditions, limits, moving, seats, surroundings
from tricklab.compose.declared.words import KINDS, Term
from tricklab.compose.discovery import RULES_SUFFIX as RULES_SUFFIX
from tricklab.compose.discovery import Plugin as Plugin
from tricklab.compose.discovery import Search, noting_failure
from tricklab.compose.problems import Problem, Where, nearest
from tricklab.compose.values import per_class
from tricklab.compose.wording import legible
from tricklab.kernel.facts import PREVIOUS, Fact
from tricklab.kernel.language import fold_name
from tricklab.kernel.rule import Rule

CASES_SUFFIX = ".cases.toml"
MOST_SUGGESTIONS = 50
"""After this many problems no spelling is suggested, as each takes a search of every name."""


def names_of(rule: type[Rule]) -> tuple[str, ...]:
    """Every name that a rule answers to."""
    info = rule.info
    return tuple(dict.fromkeys(name for name in (info.id, *info.name, *info.also) if name))


@per_class
def _folded_names(rule: Any) -> frozenset[str]:
    return frozenset(map(fold_name, names_of(rule)))


def titled(rule: type[Rule]) -> str:
    """A rule's id with its Chinese or Japanese name, for a message."""
    name = rule.info.zh or rule.info.ja
    return f"{rule.info.id} ({name})" if name else rule.info.id


class Library:
    """Available rules. What is wrong with any plugin is noted in `broken`."""

    def __init__(self) -> None:
        self.rules: dict[str, type[Rule]] = {}
        self.files: dict[str, Path] = {}
        """The file that each rule is written in."""
        self.facts: dict[str, Fact[Any]] = {PREVIOUS: PREVIOUS}
        self.vocabulary: dict[type[Term], dict[str, type[Term]]] = {kind: {} for kind in KINDS}
        """The words of declared rules, by kind and name."""
        self.foreign: frozenset[type[Rule]] = frozenset()
        """The rules of installed packages other than tricklab."""
        self.rivals: dict[str, Problem] = {}
        """The ids that a second rule claims too."""
        self.broken: list[Problem] = []

    def cases_file(self, id: str) -> Path | None:
        """The X.cases.toml beside a rule's X.py or X.rules.toml, if there is one."""
        if id not in self.files:
            return None
        stem = self.files[id].name.removesuffix(RULES_SUFFIX).removesuffix(".py")
        file = self.files[id].with_name(stem + CASES_SUFFIX)
        return file if file.is_file() else None

    def with_plugins(self, plugins: Sequence[Plugin], where: Where) -> "Library":
        """This library and some rules that are not installed, whose faults are reported."""
        if not plugins:
            return self
        more = Library()
        more.rules, more.files, more.facts = {**self.rules}, {**self.files}, {**self.facts}
        more.vocabulary = {kind: {**words} for kind, words in self.vocabulary.items()}
        search = Search(more)
        for plugin in plugins:
            search.plugin(plugin)
        search.finish()
        where.problems.extend(more.broken)
        more.foreign, more.rivals, more.broken = self.foreign, self.rivals, self.broken
        return more

    def matching(
        self, name: str, game: str = "", own: Iterable[type[Rule]] = ()
    ) -> list[type[Rule]]:
        """The rules that a name fits: among `own`, else the game's, else all. An id comes first."""
        mine = {rule.info.id: rule for rule in own}
        if exact := mine.get(name) or self.rules.get(name):
            return [exact]
        folded = fold_name(legible(name))
        fitting = [rule for rule in (self.rules | mine).values() if folded in _folded_names(rule)]
        tiers = (
            [rule for rule in fitting if rule.info.id in mine],
            self._built_in_first([rule for rule in fitting if game and rule.info.game == game]),
            self._built_in_first([rule for rule in fitting if game and not rule.info.game]),
            self._built_in_first(fitting),
        )
        fitting = next(filter(None, tiers), [])
        return [rule for rule in fitting if fold_name(rule.info.id) == folded][:1] or fitting

    def _built_in_first(self, rules: list[type[Rule]]) -> list[type[Rule]]:
        """Installing a package must not take a name from a built-in rule."""
        return [rule for rule in rules if rule not in self.foreign] or rules

    def find(
        self, name: str, where: Where, game: str = "", own: Iterable[type[Rule]] = ()
    ) -> type[Rule] | None:
        """The one rule that a name means, or `None` after reporting why there is none."""
        own = list(own)
        fitting = self.matching(name, game, own)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            where.report(f"this name fits {' and '.join(map(titled, fitting))}. Use an id.")
            return None
        hint = ""
        if len(where.problems) < MOST_SUGGESTIONS:
            rules = [*sorted(self.rules.values(), key=lambda rule: rule.info.game == game), *own]
            spellings = {each: rule for rule in rules for each in names_of(rule)}
            if close := nearest(legible(name), spellings):
                id = spellings[close].info.id
                hint = f' Did you mean "{close}"{"" if close == id else f" ({id})"}?'
            hint += "".join(f"\n    It may be in a broken plugin: {each}" for each in self.broken)
        where.report(f"unknown rule.{hint}")
        return None

    @cached_property
    def presets(self) -> dict[str, Path]:
        """The file of each installed preset, by name."""
        found: dict[str, Path] = {}
        for point in offered("tricklab.presets"):
            with noting_failure(point.value, self.broken):
                for folder in point.load().__path__:
                    for file in sorted(Path(folder).glob("[!.]*.toml")):
                        if file.suffixes == [".toml"]:
                            found.setdefault(file.stem, file)
        return found


def _is_ours(point: EntryPoint) -> bool:
    return point.dist is not None and point.dist.name == "tricklab"


def offered(group: str) -> Iterator[EntryPoint]:
    """A group's entry points, tricklab's own first, so that no other package can displace them."""
    yield from sorted(
        entry_points(group=group), key=lambda point: (not _is_ours(point), point.value)
    )


@cache
def installed() -> Library:
    """The rules and presets of every installed package."""
    library = Library()
    ours, theirs = Search(library), Search(library)
    for module in (conditions, surroundings, actions, moving, limits, seats):
        ours.module(module)
    points = list(offered("tricklab.rules"))
    for point in filter(_is_ours, points):
        ours.named(point.module)
    ours.finish()
    built_in = set(library.rules.values())
    for point in points:
        if not _is_ours(point):
            theirs.named(point.module)
    theirs.finish()
    library.foreign = frozenset(library.rules.values()) - built_in
    return library
