"""Puts errors into Chinese or Japanese.

An error is worded once, in English, where it is raised, and Python callers get it so. Here its
phrases are matched on the way to a reader, and whatever matches none stays as it is.
"""

import re
from functools import cache

from tricklab.kernel.language import LANGUAGES, Text
from tricklab.text.error_phrases import PHRASES


def translated(message: str, lang: str) -> str:
    """An English message in `lang`, as far as its phrases are known."""
    for phrase in PHRASES if lang != "en" else ():
        message = _pattern(phrase.en).sub(_template(phrase.to(lang)), message)
    return message


def in_each_language(message: str) -> Text:
    return Text(*(translated(message, lang) for lang in LANGUAGES))


@cache
def _pattern(english: str) -> re.Pattern[str]:
    pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.{1,1000}?)", re.escape(english))
    # A full stop ends a phrase only before a space, so that a file's name stays whole.
    return re.compile(pattern + r"(?=\s|$)" * english.endswith("."))


def _template(phrase: str) -> str:
    return re.sub(r"\{(\w+)\}", r"\\g<\1>", phrase)
