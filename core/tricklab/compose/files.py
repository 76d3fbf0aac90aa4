"""Reads a TOML file, and says in plain words why one cannot be read."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tricklab.compose.problems import Where

MAX_BYTES = 1_048_576
_TOO_DEEP = "values are nested deeper than the limit of 32."
_MOST_LEVELS = 140
"""Room for lists and tables round the deepest actions and conditions that are allowed."""
_STRINGS_AND_COMMENTS = re.compile(r'"(?:[^"\\]|\\.)*"|\'[^\']*\'|#.*')


def read_toml(path: Path, where: Where) -> dict[str, Any] | None:
    """The file's tables, or `None` after reporting why not."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            where.report("the file is larger than the limit of 1 MB.")
            return None
        return parse_toml(raw.decode("utf-8-sig"), where)
    except UnicodeDecodeError:
        where.report("the file is not UTF-8. Save it again with the encoding set to UTF-8.")
    except (OSError, ValueError) as error:
        where.report(f"cannot read the file: {getattr(error, 'strerror', error)}.")
    return None


def parse_toml(text: str, where: Where) -> dict[str, Any] | None:
    """The tables in a text, or `None` after reporting why not."""
    try:
        tables = tomllib.loads(text)
        return tables if is_shallow(tables, where) else None
    except RecursionError:
        where.report(_TOO_DEEP)
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")
        first = int(found[1]) if found else len(lines)
        hints = [(n, _hint(line)) for n, line in enumerate(lines[first - 1 :][:200], first)]
        if not hints[0][1]:
            (where / f"line {first}").report(f"not valid TOML: {error}.")
        for number, hint in hints:
            if hint and (number == first or '"""' not in text):
                (where / f"line {number}").report(*hint)
    return None


def is_shallow(tables: Mapping[str, Any], where: Where) -> bool:
    """Whether tables are safe to walk by recursion. If not, that is reported."""
    level: list[Any] = [tables]
    for _ in range(_MOST_LEVELS):
        inner = (
            item
            for each in level
            for item in (each.values() if isinstance(each, Mapping) else each)
        )
        level = [*{id(v): v for v in inner if isinstance(v, Mapping | list | tuple)}.values()]
        if not level:
            return True
    where.report(_TOO_DEEP)
    return False


def _hint(line: str) -> tuple[str, str] | None:
    """The slip in a line that TOML's own message does not name, and the line mended."""
    line = line[:500].strip(" \t\r")
    bare = _STRINGS_AND_COMMENTS.sub('""', line)
    if re.search("[“”‘’＂「」]", bare):
        return 'TOML needs straight quotes ("), not curly ones.', re.sub("[“”‘’＂「」]", '"', line)
    if wide := re.search("[\u3000\xa0\uff01-\uff5e]", bare):
        what = (
            "a full-width or no-break space" if wide[0].isspace() else f'a full-width "{wide[0]}"'
        )
        return f"{what} must be typed in plain ASCII.", unicodedata.normalize("NFKC", line).strip()
    if key := re.search(r"[\w-]*[^\x00-\x7f][\w-]*(?=\s*[=.\]])", bare):
        cause = f"the key {key[0]} must be in quotes, as it is not plain ASCII."
        return cause, line.replace(key[0], f'"{key[0]}"', 1)
    if word := re.search(r"=\s*(True|False|TRUE|FALSE)\b", bare):
        return "true and false are written in lower case.", line.replace(word[1], word[1].lower())
    if value := re.fullmatch(r'[^=]+=\s*(?!true|false|inf|nan)([^\W\d][\w-]*)\s*(""|)', bare):
        return f"the text {value[1]} must be in quotes.", re.sub(r"=.*", f'= "{value[1]}"', line)
    return None
