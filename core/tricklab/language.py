"""Text in the three languages, and who owns a name."""

import re
from collections.abc import Mapping
from gettext import translation
from pathlib import Path
from typing import NamedTuple

LANGUAGES = ("en", "zh", "ja")
LOCALES = Path(__file__).parent / "locale"
BUILT_IN = "tricklab"
"""The owner of all that ships with tricklab."""
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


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
        return Text(*[self.said(lang, values) for lang in LANGUAGES])

    def said(self, lang: str, values: Mapping[str, object]) -> str:
        """As `fill`, in one language."""
        at = LANGUAGES.index(lang)
        text = self[at] or self.en
        if "{" not in text:
            return text
        parts = _PLACEHOLDER.split(text)
        for name in range(1, len(parts), 2):
            given = values.get(parts[name], f"{{{parts[name]}}}")
            parts[name] = (given[at] or given.en) if isinstance(given, Text) else str(given)
        return "".join(parts)


def as_text(given: Text | str) -> Text:
    """Plain English may stand wherever a `Text` is shown."""
    return given if isinstance(given, Text) else Text(given)


def package_of(module: str) -> str:
    """Who owns the names that a module declares: its package, or a plugin file's stem."""
    package = module.partition(".")[0].removesuffix(" (plugin file)")
    return BUILT_IN if package in ("tricklab_plugins", "tricklab_presets") else package


def N_(english: str) -> str:
    """Marks a phrase for the catalogues, where it is looked up only when it is shown."""
    return english


_CATALOGUES = [translation("tricklab", LOCALES, [lang], fallback=True) for lang in LANGUAGES[1:]]


def tr(english: str, context: str = "") -> Text:
    """One of the core's phrases. A `context` tells apart those that are alike in English."""
    found = (c.pgettext(context, english) if context else c.gettext(english) for c in _CATALOGUES)
    return Text(english, *found)
