"""A loaded preset, from which games are started."""

import json
import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

import tomli_w
from attrs import evolve

from tricklab.compose import position
from tricklab.compose.library import Library, Plugin
from tricklab.compose.ordering import in_order
from tricklab.compose.preset import Preset
from tricklab.compose.problems import PresetError, Problem, Where
from tricklab.compose.validation import check_deck, check_together
from tricklab.kernel.chains import Observer
from tricklab.kernel.errors import RuleError
from tricklab.kernel.facts import PREVIOUS
from tricklab.kernel.flow import Flow
from tricklab.kernel.game import Game
from tricklab.kernel.referee import Referee
from tricklab.kernel.repertoire import EMPTY
from tricklab.kernel.rounds import deal
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table


class RuleSet:
    """Rules that have been checked and ordered. Get one from `load`."""

    def __init__(
        self,
        preset: Preset,
        library: Library,
        plugins: Sequence[Plugin],
        observer: Observer | None = None,
    ) -> None:
        self.preset, self.library, self.plugins = preset, library, tuple(plugins)
        order = in_order(setting.rule.info for setting in preset.settings.values())
        self.referee = _Referee([preset.settings[id].build() for id in order], observer)
        self.referee.ruleset = self

    @classmethod
    def checked(
        cls, preset: Preset | None, library: Library, plugins: Sequence[Plugin], where: Where
    ) -> "RuleSet":
        """The rule set, or a `PresetError` with its problems and those already in `where`."""
        if preset is None:
            raise PresetError(where.problems)
        where = evolve(
            where, file=Path(preset.files[-1]).name if preset.files else preset.name, key=""
        )
        check_together(preset, library, where)
        where.raise_any()
        try:
            ruleset = cls(preset, library, plugins)
        except RuleError as error:
            raise PresetError([Problem(where.file, "rules", str(error))]) from None
        check_deck(ruleset.referee.deck, preset, where)
        where.raise_any()
        return ruleset

    @property
    def name(self) -> str:
        return self.preset.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules that are on, in the order that they run."""
        return self.referee.rules

    @cached_property
    def table_sizes(self) -> range:
        """The numbers of players that these rules take."""
        bounds = [(self.preset.min_players, self.preset.max_players)]
        bounds += [rule.info.players for rule in self.rules]
        return range(max(least for least, _ in bounds), min(most for _, most in bounds) + 1)

    def with_rules(self, rules: Mapping[str, Any]) -> "RuleSet":
        """This rule set, changed as `[rules]` would change it."""
        where = Where("")
        preset = self.preset.with_rules(rules, "the caller", self.library, where / "rules")
        return self.checked(preset, self.library, self.plugins, where)

    def observed(self, observer: Observer) -> "RuleSet":
        """The same rules with nothing cached, telling `observer` of every call of a hook."""
        return RuleSet(self.preset, self.library, self.plugins, observer)

    def to_toml(self) -> str:
        """One flat preset that loads back equal."""
        return tomli_w.dumps(self.preset.flat())

    def new_game(
        self,
        players: int | None = None,
        seed: int | None = None,
        rounds: int | Literal["endless"] | None = None,
        *,
        hands: Sequence[str] | None = None,
        lead: int | None = None,
        previous: Sequence[int] | None = None,
        phase: Literal["play"] | None = None,
        deals: Sequence[Sequence[str]] | None = None,
        facts: Mapping[str, Any] | None = None,
        log: bool = True,
    ) -> Game:
        """Start a match, from a deal or from a position. Unusable arguments raise `ValueError`.

        `facts` sets published facts by name. With `log` off, only this round's events are kept.
        """
        referee = self.referee
        given = [] if deals is None else position.listed(deals, "deals")
        dealt = [position.read_deal(each, referee.deck) for each in given]
        dealt.insert(0, () if hands is None else position.read_deal(hands, referee.deck))
        before = () if previous is None else tuple(position.listed(previous, "previous"))
        if players is None:
            players = next((len(each) for each in (*dealt, before) if each), self.preset.players)
        rounds = self.preset.rounds if rounds is None else rounds
        position.check(self.table_sizes, players, seed, rounds, dealt, lead, before, phase)
        start = {**referee.settings, PREVIOUS: before} if before else {**referee.settings}
        table = Table(
            referee=referee,
            seed=secrets.randbelow(10**9) if seed is None else int(seed),
            players=int(players),
            rounds=None if rounds == "endless" else int(rounds),
            seating=tuple(range(players)),
            totals=(0,) * players,
            facts=start,
            facts_before=start,
        )
        flow = Flow(referee, table, tuple(dealt), lead, log, [EMPTY] * players)
        deal(flow)
        if facts is not None:
            table.facts = table.facts_before = table.facts | position.read_facts(
                facts, self.library, self.rules
            )
        if phase:
            flow.steps = ()
        flow.run()
        return Game(flow)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuleSet) and self.preset.flat() == other.preset.flat()

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<RuleSet {self.name}: {len(self.rules)} rules>"

    def __reduce__(self) -> tuple[Any, ...]:
        plugins = (p.__file__ if isinstance(p, ModuleType) else p for p in self.plugins)
        portable = tuple(p if isinstance(p, type) else Path(str(p)).resolve() for p in plugins)
        return _restore, (json.dumps(self.preset.flat()), portable)


class _Referee(Referee):
    """Pickles as its preset, so that a saved game holds data and no caches."""

    ruleset: RuleSet

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.ruleset, "referee")


@lru_cache(maxsize=16)
def _restore(flat: str, plugins: tuple[Plugin, ...]) -> RuleSet:
    from tricklab.compose.loading import load

    return load(json.loads(flat), plugins=plugins)
