"""Keeps other sites out of the studio."""

import re

from starlette.requests import Request

from tricklab.language import tr
from tricklab.table.limits import Refusal

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)


def refuse_foreigners(request: Request) -> None:
    """A foreign Host is a name that was pointed at this machine; a foreign Origin, another page."""
    host = request.headers.get("Host", "")
    if not LOOPBACK.fullmatch(host):
        said = tr("Open the studio at 127.0.0.1 or localhost.")
        raise Refusal(said, 403)
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise Refusal(tr("The studio answers only its own page."), 403)
