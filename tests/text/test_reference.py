"""The generated rule reference."""

import runpy
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(DOCS / "generate.py"))["pages"]()


def test_the_reference_is_not_stale(pages):
    kept = {file.name: file.read_text("utf-8") for file in (DOCS / "rules").glob("*.md")}
    stale = sorted(name for name in {*pages, *kept} if pages.get(name) != kept.get(name))
    assert not stale, "run `make docs`"


def test_a_reading_is_told_from_the_rule(pages):
    entry = pages["daifugo-lock.md"].split("## suit-lock\n")[1].split("\n## ")[0]
    rule, reading = entry.split("**Reading.**")
    assert "same suits" in rule
    assert "Singles lock" in reading
    assert "Singles lock" not in rule
