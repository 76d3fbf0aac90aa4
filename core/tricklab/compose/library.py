"""Finds the rules and presets that are installed, and looks them up by name."""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import field, frozen

from tricklab.compose.declared import actions, conditions, limits, moving, seats
from tricklab.compose.declared.definitions import declare
from tricklab.compose.declared.words import KINDS, Term
from tricklab.compose.files import read_toml
from tricklab.compose.problems import Problem, Where, nearest
from tricklab.compose.values import per_class, read_fields
from tricklab.kernel.facts import PREVIOUS, Fact
from tricklab.kernel.language import fold_name
from tricklab.kernel.rule import Rule

Plugin = str | PathLike[str] | ModuleType | type[Rule]
"""Rules that are not installed: a Python or X.rules.toml file, a module, or one rule."""
CASES_SUFFIX = ".cases.toml"
RULES_SUFFIX = ".rules.toml"


@frozen(kw_only=True)
class RulesFile:
    """The keys of a package's X.rules.toml."""

    game: str = ""
    define: dict[str, Any] = field(factory=dict)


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
    """Available rules. A plugin that fails to load is noted in `broken`, and harms no other."""

    def __init__(self) -> None:
        self.rules: dict[str, type[Rule]] = {}
        self.files: dict[str, Path] = {}
        """The file that each rule is written in. Its cases are beside it."""
        self.facts: dict[str, Fact[Any]] = {PREVIOUS: PREVIOUS}
        self.vocabulary: dict[type[Term], dict[str, type[Term]]] = {kind: {} for kind in KINDS}
        """The words of declared rules, by kind and name."""
        self.broken: list[Problem] = []
        self._undeclared: list[tuple[Path, str]] = []
        for module in (conditions, actions, moving, limits, seats):
            self.scan(module)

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
        for plugin in plugins:
            if isinstance(plugin, type):
                more.add(plugin, getattr(sys.modules.get(plugin.__module__), "__file__", None))
            elif isinstance(plugin, ModuleType):
                more.scan(plugin)
            elif str(plugin).endswith(RULES_SUFFIX):
                more._undeclared.append((Path(plugin), Path(plugin).name.partition(".")[0]))
            else:
                try:
                    more.scan(_run_file(Path(plugin).resolve(), Path(plugin).stat().st_mtime_ns))
                except Exception as error:
                    more.note_failure(str(plugin), error)
        more.declare_files()
        where.problems.extend(more.broken)
        more.broken = self.broken
        return more

    def add(self, rule: type[Rule], file: str | Path | None) -> None:
        if "info" not in vars(rule):
            self.broken.append(Problem(rule.__module__, rule.__name__, "it lacks @rule(...)."))
        elif (first := self.rules.setdefault(rule.info.id, rule)) is not rule:
            cause = f"duplicate id: {first.__module__} already has a rule of that id."
            self.broken.append(Problem(rule.__module__, f"rule {rule.info.id}", cause))
        elif file:
            self.files.setdefault(rule.info.id, Path(file))

    def scan(self, module: ModuleType) -> None:
        """Add the rules and facts of a module, or of every module in a package."""
        for value in vars(module).values():
            if isinstance(value, Fact):
                self.facts.setdefault(str(value), value)
            elif isinstance(value, type) and issubclass(value, Rule) and "info" in vars(value):
                home = sys.modules.get(value.__module__, module)
                self.add(value, getattr(home, "__file__", None))
            elif isinstance(value, type) and issubclass(value, Term) and "phrase" in vars(value):
                self.add_word(value)
        for folder in getattr(module, "__path__", ()):
            files = sorted(Path(folder).glob("*" + RULES_SUFFIX))
            self._undeclared += [(file, module.__name__) for file in files]
        for found in pkgutil.iter_modules(getattr(module, "__path__", ()), module.__name__ + "."):
            if not found.name.endswith("__main__"):
                self.scan_named(found.name)

    def add_word(self, word: type[Term]) -> None:
        for kind in (kind for kind in KINDS if issubclass(word, kind)):
            if (first := self.vocabulary[kind].setdefault(word.name, word)) is not word:
                cause = f"duplicate word: {first.__module__} already has one of that name."
                self.broken.append(Problem(word.__module__, f"word {word.name}", cause))

    def declare_files(self) -> None:
        """Add the rules of each X.rules.toml, now that all the Python that they use is known."""
        for file, package in self._undeclared:
            if file in self.files.values():
                continue
            where = Where(str(file), "", self.broken)
            head = RulesFile(**read_fields(RulesFile, read_toml(file, where) or {}, where))
            rules = declare(head.define, self, where / "define", head.game, package=package)
            for rule in rules.values():
                self.add(rule, file)
        self._undeclared = []

    def scan_named(self, module: str) -> None:
        try:
            self.scan(importlib.import_module(module))
        except Exception as error:
            self.note_failure(module, error)

    def note_failure(self, plugin: str, error: Exception) -> None:
        self.broken.append(Problem(plugin, "", f"failed to load: {type(error).__name__}: {error}"))

    def matching(
        self, name: str, game: str = "", own: Iterable[type[Rule]] = ()
    ) -> list[type[Rule]]:
        """The rules that a name fits: among `own`, else the game's, else all. An id comes first."""
        folded, own = fold_name(name), list(own)
        ids = {rule.info.id for rule in own}
        everything = [*own, *(rule for id, rule in self.rules.items() if id not in ids)]
        fitting = [rule for rule in dict.fromkeys(everything) if folded in _folded_names(rule)]
        tiers = (
            [rule for rule in fitting if rule.info.id == name][:1],
            [rule for rule in fitting if rule in own],
            [rule for rule in fitting if rule.info.game == game],
            [rule for rule in fitting if game and not rule.info.game],
        )
        fitting = next((tier for tier in tiers if tier and (game or tier is not tiers[2])), fitting)
        return [rule for rule in fitting if fold_name(rule.info.id) == folded][:1] or fitting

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
        rules = sorted([*self.rules.values(), *own], key=lambda rule: rule.info.game == game)
        spellings = {each: rule for rule in rules for each in names_of(rule)}
        close = nearest(name, spellings)
        hint = f' Did you mean "{close}" ({spellings[close].info.id})?' if close else ""
        failed = "".join(f"\n    It may be in a broken plugin: {each}" for each in self.broken)
        where.report(f"unknown rule.{hint}{failed}")
        return None

    @cached_property
    def presets(self) -> dict[str, Path]:
        """The file of each installed preset, by name."""
        found: dict[str, Path] = {}
        for point in offered("tricklab.presets"):
            try:
                folders = point.load().__path__
            except Exception as error:
                self.note_failure(point.value, error)
                continue
            for file in sorted(file for folder in folders for file in Path(folder).glob("*.toml")):
                if file.suffixes == [".toml"]:
                    found.setdefault(file.stem, file)
        return found


def offered(group: str) -> Iterator[EntryPoint]:
    """A group's entry points, tricklab's own first, so that no other package can displace them."""
    points = entry_points(group=group)
    yield from sorted(points, key=lambda p: (not p.dist or p.dist.name != "tricklab", p.value))


@cache
def installed() -> Library:
    """The rules and presets of every installed package."""
    library = Library()
    for point in offered("tricklab.rules"):
        library.scan_named(point.module)
    library.declare_files()
    return library


@cache
def _run_file(path: Path, _modified: int) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"{path.stem} (plugin file)", path)
    if spec is None or spec.loader is None:
        raise ValueError("a plugin file must end in .py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
