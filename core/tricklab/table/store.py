"""One table's SQLite file. A write is on the disk when it returns."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tricklab.language import tr

FORMAT = 1
SUFFIX = ".sqlite"
_SCHEMA = f"""
CREATE TABLE entries (name TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE moves (number INTEGER PRIMARY KEY, move TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class Store:
    """Named values, of which "game" is a saved game, and the moves made since that was saved."""

    def __init__(self, file: Path | None = None) -> None:
        """Without a file it is kept in memory."""
        self._file = file
        if file:
            file.touch(0o600)
        self._db = sqlite3.connect(file or ":memory:", check_same_thread=False)
        (format,) = self._db.execute("PRAGMA user_version").fetchone()
        if format > FORMAT:
            self._db.close()
            said = tr(
                "this table is in format {format}, from a later tricklab. Upgrade to open it."
            )
            raise ValueError(said.fill(format=format))
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if not format:
            self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")

    def read(self) -> tuple[dict[str, Any], list[str]]:
        entries = self._db.execute("SELECT name, json FROM entries")
        moves = self._db.execute("SELECT move FROM moves ORDER BY number")
        return {name: json.loads(text) for name, text in entries}, [move for (move,) in moves]

    def write(self, entries: Mapping[str, Any], moves: Sequence[str] = ()) -> None:
        """All or nothing. A new "game" holds every move so far."""
        rows = [(name, json.dumps(value)) for name, value in entries.items()]
        with self._db:
            self._db.executemany("REPLACE INTO entries VALUES (?, ?)", rows)
            if "game" in entries:
                self._db.execute("DELETE FROM moves")
            else:
                self._db.executemany("INSERT INTO moves (move) VALUES (?)", zip(moves))

    def close(self, forget: bool = False) -> None:
        self._db.close()
        if forget and self._file:
            self._file.unlink()


def claim(folder: Path) -> sqlite3.Connection:
    """Keep other processes out of a folder, until this is closed or its process dies."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    lock = sqlite3.connect(folder / "lock", timeout=1, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError:
        lock.close()
        said = tr("another tricklab is hosting from {folder}.")
        raise ValueError(said.fill(folder=folder)) from None
    return lock
