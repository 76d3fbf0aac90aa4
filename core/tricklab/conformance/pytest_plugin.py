"""Collects `*.cases.toml` files for pytest, one test a case."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tricklab.compose.library import CASES_SUFFIX, installed
from tricklab.compose.loading import resolve
from tricklab.compose.problems import PresetError, Where
from tricklab.compose.ruleset import RuleSet
from tricklab.conformance.cases import ReadCase, read_cases
from tricklab.conformance.runner import run_steps, start


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    is_cases = file_path.name.endswith(CASES_SUFFIX)
    return CaseFile.from_parent(parent, path=file_path) if is_cases else None


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        where = Where("")
        cases = read_cases(self.path, where)
        if where.problems:
            raise self.CollectError(str(PresetError(where.problems)))
        for read in cases:
            yield CaseItem.from_parent(self, name=read.case.name, read=read)


class CaseItem(pytest.Item):
    def __init__(self, *, read: ReadCase, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.read = read

    def runtest(self) -> None:
        case, where = self.read.case, Where("")
        try:
            preset = resolve(case.preset, installed(), where, self.path.parent)
            preset = preset and preset.with_rules(case.rules, "the case", installed(), where)
            ruleset = RuleSet.checked(preset, installed(), (), where)
            fault: object = run_steps(start(case, ruleset), self.read.steps, ruleset)
        except ValueError as error:
            fault = error
        if fault:
            pytest.fail(str(fault), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
