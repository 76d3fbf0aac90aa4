"""A saved game: the resolved rules, the seed and the moves, as JSON."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from attrs import NOTHING, asdict, fields, frozen

from tricklab.compose.files import check_format, is_plain, read_text
from tricklab.compose.loading import load
from tricklab.compose.problems import PresetError, Where
from tricklab.compose.ruleset import RuleSet
from tricklab.compose.slips import CURLY_QUOTES
from tricklab.compose.values import read_fields
from tricklab.kernel.errors import IllegalMove
from tricklab.kernel.game import Game
from tricklab.kernel.language import fold_name

FORMAT = 1
MAX_MEGABYTES = 16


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
    text = read_text(Path(path), where, MAX_MEGABYTES)
    if text is None:
        raise PresetError(where.problems)
    record = _read_keys(text, where)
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


def _read_keys(text: str, where: Where) -> Record:
    try:
        tables = json.loads(text)
    except (ValueError, RecursionError) as error:
        at = getattr(error, "pos", 0)
        hint = ' JSON needs straight quotes (").' if CURLY_QUOTES.match(text, at) else ""
        where.report(f"this is not a saved game, or it is damaged: {error}.{hint}")
        raise PresetError(where.problems) from None
    if not isinstance(tables, dict) or "format" not in tables:
        where.report("this is not a saved game: it has no format version.")
    elif is_plain(tables, where) and type(tables["format"]) is int:
        check_format(tables["format"], FORMAT, where)
    where.raise_any()
    given, keys = read_fields(Record, tables, where), set(map(fold_name, tables))
    for field in fields(Record):
        if field.default is NOTHING and field.name not in keys:
            (where / field.name).report("the record is damaged: this key is missing.")
    where.raise_any()
    return Record(**given)
