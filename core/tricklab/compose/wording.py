"""Small jobs on text: joining phrases, and tidying what was typed."""

import re
import unicodedata
from collections.abc import Sequence

from tricklab.kernel.language import LANGUAGES, Text

_UNDECODED = re.compile("[\udc80-\udcff]+")


def joined(texts: Sequence[Text], between: Text) -> Text:
    """Several texts as one. Unlike any other text, `between` may be empty in a language."""
    return Text(
        *(between[at].join(text.to(lang) for text in texts) for at, lang in enumerate(LANGUAGES))
    )


def legible(text: str) -> str:
    """An argument or a file's name, with what the locale could not decode read as UTF-8."""
    return _UNDECODED.sub(
        lambda m: m[0].encode(errors="surrogateescape").decode(errors="replace"), text
    )


def tidy(text: str) -> str:
    """Typed text without stray spaces or full-width characters."""
    return unicodedata.normalize("NFKC", legible(text)).strip()


def span(least: int, most: int) -> str:
    """Some numbers, for an error: "3 to 6", or just "6"."""
    return f"{least} to {most}" if least != most else str(most)
