"""Writes cases as people do: one step a line."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from tricklab.compose.ruleset import RuleSet
from tricklab.kernel.errors import KERNEL, IllegalMove


def case_from_play(
    ruleset: RuleSet,
    start: Mapping[str, Any],
    moves: Sequence[str],
    name: str,
    preset: str = "",
    rules: Mapping[str, Any] | None = None,
) -> str:
    """A `[[case]]` that expects what these moves now do in `ruleset.new_game(**start)`.

    An illegal move is expected to be refused. `preset` and `rules` say how the rules were loaded.
    """
    game = ruleset.new_game(**{"seed": 0, "rounds": 1, **start})
    steps: list[dict[str, Any]] = []
    for move in moves:
        step: dict[str, Any] = {"seat": None if game.over else game.seat, "move": str(move)}
        events, results = len(game.events), len(game.results)
        try:
            game.apply(move)
        except IllegalMove as refusal:
            step["refused"] = refusal.rule == KERNEL or refusal.rule
        step["fires"] = sorted({event.rule for event in game.events[events:]} - {KERNEL}) or None
        if len(game.results) > results:
            step |= {"places": game.results[-1].places, "scores": game.results[-1].scores}
        steps.append(step)
    last = {"over": True} if game.over else {"turn": game.seat, "table": str(game.table or "")}
    steps[-1:] = [(steps[-1] if steps else {}) | last]
    return write_case({"name": name, "preset": preset, "rules": rules, **start}, steps)


def write_case(keys: Mapping[str, Any], steps: Sequence[Mapping[str, Any]]) -> str:
    """A `[[case]]` table. Keys that hold nothing are left out."""
    lines = [f"{key} = {inline(v)}" for key, v in keys.items() if v not in (None, "", {}, ())]
    rows = [f"  {inline(step)}," for step in steps]
    return "\n".join(["[[case]]", *lines, "steps = [", *rows, "]", ""])


def inline(value: Any) -> str:
    """A value as TOML on one line, which tomli-w does not offer."""
    if isinstance(value, Mapping):
        pairs = [f"{_key(str(k))} = {inline(v)}" for k, v in value.items() if v is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)
