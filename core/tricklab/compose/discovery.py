"""Walks plugins for their rules, facts and words. One that fails to load harms no other."""

import importlib
import importlib.util
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from tricklab.compose.declared.definitions import declare
from tricklab.compose.declared.words import KINDS, Term
from tricklab.compose.files import read_toml
from tricklab.compose.mistakes import strays
from tricklab.compose.problems import Problem, Where
from tricklab.compose.values import read_fields
from tricklab.kernel.facts import Fact
from tricklab.kernel.rule import Rule

if TYPE_CHECKING:
    from tricklab.compose.library import Library

Plugin = str | PathLike[str] | ModuleType | type[Rule]
"""Rules that are not installed: a Python or X.rules.toml file, a module, or one rule."""
RULES_SUFFIX = ".rules.toml"


@frozen(kw_only=True)
class RulesFile:
    """The keys of a package's X.rules.toml."""

    game: str = ""
    define: dict[str, Any] = field(factory=dict)


@contextmanager
def noting_failure(plugin: str, problems: list[Problem]) -> Iterator[None]:
    """Turn whatever a plugin raises as it loads into a problem that gives the line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        inner = [frame for frame in frames if frame.name == "<module>"][-1:]
        line = "".join(f" ({Path(f.filename).name}, line {f.lineno})" for f in inner)
        problems.append(
            Problem(plugin, "", f"failed to load: {type(error).__name__}: {error}{line}")
        )


@frozen
class Search:
    """Adds what it finds to a library. Call `finish` when all the plugins have been given."""

    library: "Library"
    _modules: list[ModuleType] = field(factory=list)
    _files: dict[Path, str] = field(factory=dict)

    def plugin(self, plugin: Plugin) -> None:
        if isinstance(plugin, ModuleType):
            self.module(plugin)
        elif isinstance(plugin, type) and issubclass(plugin, Term):
            self._word(plugin)
        elif isinstance(plugin, type):
            self._rule(plugin, getattr(sys.modules.get(plugin.__module__), "__file__", None))
        elif str(plugin).endswith(RULES_SUFFIX):
            self._files[Path(plugin).resolve()] = Path(plugin).name
        else:
            with noting_failure(str(plugin), self.library.broken):
                file = Path(plugin).resolve()
                if file not in self.library.files.values():
                    self.module(_run(file, file.read_bytes()))

    def named(self, module: str) -> None:
        with noting_failure(module, self.library.broken):
            self.module(importlib.import_module(module))

    def module(self, module: ModuleType) -> None:
        """A module, or every module and X.rules.toml in a package."""
        self._modules.append(module)
        for value in vars(module).values():
            if isinstance(value, Fact):
                self.library.facts.setdefault(str(value), value)
            elif isinstance(value, type) and issubclass(value, Rule) and "info" in vars(value):
                here = value.__module__ == module.__name__
                home = module if here else sys.modules.get(value.__module__, module)
                self._rule(value, getattr(home, "__file__", None))
            elif isinstance(value, type) and issubclass(value, Term) and "phrase" in vars(value):
                self._word(value)
        folders = getattr(module, "__path__", ())
        for folder in folders:
            files = sorted(Path(folder).glob("[!.]*" + RULES_SUFFIX))
            self._files.update(dict.fromkeys(files, module.__name__))
        for found in pkgutil.iter_modules(folders, module.__name__ + "."):
            if not found.name.endswith("__main__"):
                self.named(found.name)

    def finish(self) -> None:
        """Read each X.rules.toml, now that the Python that it may use is known."""
        library = self.library
        for module in self._modules:
            library.broken += strays(module, library.rules.values())
        known = set(library.files.values())
        for file, package in self._files.items():
            if file not in known:
                with noting_failure(str(file), library.broken):
                    self._declared(file, package)

    def _declared(self, file: Path, package: str) -> None:
        where = Where(str(file), "", self.library.broken)
        head = RulesFile(**read_fields(RulesFile, read_toml(file, where) or {}, where))
        rules = declare(head.define, self.library, where / "define", head.game, package=package)
        for rule in rules.values():
            self._rule(rule, file)

    def _rule(self, rule: type[Rule], file: str | Path | None) -> None:
        library = self.library
        if "info" not in vars(rule) or not issubclass(rule, Rule):
            cause = 'it must be a subclass of Rule, under @rule("an-id").'
            library.broken.append(Problem(rule.__module__, f"rule {rule.__name__}", cause))
        elif (first := library.rules.setdefault(rule.info.id, rule)) is not rule:
            cause = f"duplicate id: {first.__module__} already has a rule of that id."
            library.rivals[rule.info.id] = Problem(rule.__module__, f"rule {rule.info.id}", cause)
            library.broken.append(library.rivals[rule.info.id])
        elif file:
            library.files.setdefault(rule.info.id, Path(file))

    def _word(self, word: type[Term]) -> None:
        for kind in (kind for kind in KINDS if issubclass(word, kind)):
            if (first := self.library.vocabulary[kind].setdefault(word.name, word)) is not word:
                cause = f"duplicate word: {first.__module__} already has one of that name."
                self.library.broken.append(Problem(word.__module__, f"word {word.name}", cause))


@lru_cache(maxsize=256)
def _run(path: Path, source: bytes) -> ModuleType:
    """A file as a module, run once for each version, so that its classes stay the same."""
    if path.suffix != ".py":
        raise ValueError(f"a plugin file must end in .py or {RULES_SUFFIX}")
    module = ModuleType(f"{path.stem} (plugin file)")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec"), vars(module))
    return module
