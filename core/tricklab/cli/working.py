"""What the commands of the lab share: a progress bar, a Ctrl-C that keeps what is done, tables."""

import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any


@contextmanager
def working(label: str) -> Iterator[dict[str, Any]]:
    """The `progress` and `cancel` arguments of a tool of the lab. A second Ctrl-C aborts."""
    from rich.console import Console
    from rich.progress import Progress

    cancel = Event()

    def interrupt(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    # Redrawn by hand, as a thread that holds the console's lock must not be forked.
    bar = Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        disable=not sys.stderr.isatty(),
    )
    task, drawn = bar.add_task(label, total=None), -1

    def progress(done: int, total: int) -> None:
        nonlocal drawn
        step = 500 * done // total
        bar.update(task, completed=done, total=total, refresh=step != drawn)
        drawn = step

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        with bar:
            yield {"progress": progress, "cancel": cancel}
    finally:
        signal.signal(signal.SIGINT, before)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Plain cells in columns, folded to fit a terminal and never cut short."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from tricklab.text.layout import printable

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(Text(printable(heading)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)
