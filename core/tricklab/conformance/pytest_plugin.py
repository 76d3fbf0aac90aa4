"""Lets pytest collect cases. Every pytest run imports this, so it imports no more until needed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tricklab").addoption(
        "--tricklab-plugin",
        action="append",
        default=[],
        metavar="FILE.py",
        help="load rules for *.cases.toml from a file that is not installed",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Any `*.cases.toml`, and a preset that has one beside it, if it is named to pytest."""
    is_preset = (
        file_path.suffix == ".toml"
        and parent.session.isinitpath(file_path)
        and file_path.with_suffix(".cases.toml").is_file()
    )
    if not (is_preset or file_path.name.endswith(".cases.toml")):
        return None
    from tricklab.conformance.pytest_items import SuiteFile

    return SuiteFile.from_parent(parent, path=file_path)


@pytest.fixture
def tricklab_position() -> Callable[..., Any]:
    """Starts a round from some hands: `tricklab_position("daifugo-basic", "S3 S4", "H5", "D6")`."""
    from tricklab.conformance.kit import position

    return position


@pytest.fixture
def tricklab_contract() -> Callable[..., Any]:
    """Holds a rule to the contract in each preset of its game: `tricklab_contract("my-rule")`."""
    from tricklab.conformance.kit import contract

    return contract
