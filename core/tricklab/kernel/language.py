"""Text in the three languages, and the form in which typed names are compared."""

import re
import unicodedata
from typing import NamedTuple

LANGUAGES = ("en", "zh", "ja")


class Text(NamedTuple):
    """A phrase in English, Chinese and Japanese. A missing language falls back to English."""

    en: str
    zh: str = ""
    ja: str = ""

    def __str__(self) -> str:
        return self.en

    def to(self, lang: str) -> str:
        """The phrase in one language."""
        return self[LANGUAGES.index(lang)] or self.en

    def fill(self, **values: object) -> "Text":
        """Replace each `{name}`. Unlike `str.format`, this is safe on a preset's own text."""

        def filled(lang: str) -> str:
            def value(found: re.Match[str]) -> str:
                given = values.get(found[1], found[0])
                return given.to(lang) if isinstance(given, Text) else str(given)

            return re.sub(r"\{(\w+)\}", value, self.to(lang))

        return Text(*map(filled, LANGUAGES))


def fold_name(name: str) -> str:
    """A name without its case, width, spaces and hyphens."""
    return re.sub(r"[\s_\-]+", "", unicodedata.normalize("NFKC", name).casefold())
