"""A saved game: the resolved rules, the seed and the moves, as JSON."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from attrs import NOTHING, asdict, fields, frozen

from tricklab.compose.loading import load
from tricklab.compose.problems import PresetError, Where
from tricklab.compose.ruleset import RuleSet
from tricklab.compose.values import read_fields
from tricklab.kernel.errors import IllegalMove
from tricklab.kernel.game import Game

FORMAT = 1
MAX_BYTES = 16 * 1_048_576


@frozen(kw_only=True)
class Record:
    """All that it takes to play a game again. `seat` is the person's, if one played."""

    format: int
    players: int
    seed: int
    rounds: int | Literal["endless"]
    seat: int | None = None
    bots: tuple[str, ...] = ()
    preset: dict[str, Any]
    moves: tuple[str, ...]

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=1) + "\n"

    def start(self, ruleset: RuleSet) -> Game:
        return ruleset.new_game(self.players, self.seed, self.rounds)

    def replay(self, game: Game) -> Iterator[None]:
        """Make the moves, stopping after each."""
        for number, move in enumerate(self.moves, 1):
            try:
                game.apply(move)
            except IllegalMove as refusal:
                raise ValueError(f"move {number} cannot be made: {refusal}") from None
            yield


def read_record(path: str, plugins: Sequence[str] = ()) -> tuple[Record, RuleSet, Game]:
    """A record, its rules, and the game after its last move. Raises `PresetError` if damaged."""
    where = Where(path)
    tables = _read_json(Path(path), where)
    where.raise_any()
    given = read_fields(Record, tables, where)
    for field in fields(Record):
        if field.default is NOTHING and field.name not in tables:
            (where / field.name).report("the record is damaged: this key is missing.")
    where.raise_any()
    record = Record(**given)
    try:
        ruleset = load(record.preset, plugins=plugins)
        game = record.start(ruleset)
        if record.seat not in (None, *range(game.players)):
            raise ValueError(f"there is no seat {record.seat}.")
        for _ in record.replay(game):
            pass
    except PresetError as error:
        for problem in error.problems:
            (where / "preset" / problem.key).report(problem.cause, problem.fix)
    except ValueError as error:
        where.report(f"the record is damaged, or its rules have changed: {error}")
    else:
        return record, ruleset, game
    raise PresetError(where.problems)


def _read_json(path: Path, where: Where) -> Any:
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        return where.report("the file is larger than the limit of 16 MB.")
    try:
        tables = json.loads(raw)
    except (ValueError, RecursionError) as error:
        return where.report(f"this is not a saved game, or it is damaged: {error}.")
    if not isinstance(tables, dict) or "format" not in tables:
        return where.report("this is not a saved game: it has no format version.")
    if tables["format"] != FORMAT:
        (where / "format").report(f"this tricklab reads format {FORMAT}. Upgrade tricklab.")
    return tables
