"""What the Assemble page shows: the library, a draft, and its ranks."""

from typing import Any

from tricklab.compose.library import Library, names_of
from tricklab.compose.preset import Preset, Setting
from tricklab.compose.problems import Where
from tricklab.compose.resolving import resolve
from tricklab.compose.rule import Rule
from tricklab.compose.ruleset import RuleSet
from tricklab.compose.summary import summary
from tricklab.compose.values import key_of, plain
from tricklab.kernel.cards import JOKERS
from tricklab.lab.bots import bot_names
from tricklab.studio import limits
from tricklab.studio.drafts import Draft
from tricklab.studio.forms import rule_fields, vocabulary
from tricklab.studio.mending import problem_shown
from tricklab.text.catalogue import CATEGORIES, SPREADS, common_first, default_summary, reading_of
from tricklab.text.ranks import rules_by_rank


def library_shown(library: Library, lang: str) -> dict[str, Any]:
    presets = {name: resolve(name, library, Where("")) for name in library.presets}
    return {
        "rules": [_rule_shown(rule, lang) for rule in common_first(library.rules.values())],
        "presets": {name: each.description.to(lang) for name, each in presets.items() if each},
        "categories": {name: said.to(lang) for name, said in CATEGORIES.items()},
        "spreads": {name: said.to(lang) for name, said in SPREADS.items()},
        "vocabulary": vocabulary(library, lang),
        "bots": bot_names(),
        "broken": [str(problem) for problem in library.broken],
        "mostRounds": limits.SIMULATED_ROUNDS,
    }


def draft_shown(draft: Draft, lang: str) -> dict[str, Any]:
    preset, written = draft.preset or Preset(), (draft.tables or {}).get("define")
    parent = draft.parent and resolve(draft.parent, draft.library, Where(""))
    before, now = (parent or Preset()).settings, preset.settings
    sizes = range(preset.min_players, preset.max_players + 1)
    dealt = {one.rank for one in draft.loaded.deck} if draft.loaded else set()
    return {
        "toml": draft.text,
        "readable": draft.preset is not None,
        "name": preset.name,
        "unnamed": draft.tables is not None and "name" not in draft.tables,
        "parent": draft.parent,
        "game": preset.game,
        "players": preset.players,
        "sizes": list(draft.loaded.table_sizes if draft.loaded else sizes),
        "rounds": preset.rounds,
        "undealt": [joker for joker in JOKERS if draft.loaded and joker not in dealt],
        "on": {id: _setting_shown(setting, lang) for id, setting in now.items()},
        "changed": [id for id in {**before, **now} if _differs(before.get(id), now.get(id))],
        "own": [
            _rule_shown(rule, lang) | {"removable": isinstance(written, dict) and id in written}
            for id, rule in preset.defined.items()
        ],
        "problems": [problem_shown(problem, draft, lang) for problem in draft.problems],
    }


def ranks_shown(ruleset: RuleSet, lang: str) -> list[dict[str, Any]]:
    return [
        {"rank": rank, "rules": {rule.info.id: rule.info.name.to(lang) for rule in rules}}
        for rank, rules in rules_by_rank(ruleset).items()
    ]


def _rule_shown(rule: type[Rule], lang: str) -> dict[str, Any]:
    info = rule.info
    return {
        "id": info.id,
        "name": info.name.to(lang),
        "names": names_of(rule),
        "game": info.game,
        "category": info.category,
        "spread": info.spread,
        "summary": default_summary(rule).to(lang),
        "reading": reading_of(rule, lang),
        "fields": rule_fields(rule, lang),
    }


def _setting_shown(setting: Setting, lang: str) -> dict[str, Any]:
    options = {key_of(name): plain(value) for name, value in setting.options.items()}
    try:
        said = summary(setting.build())
    except Exception:  # The rule refuses its options, which is among the draft's problems.
        said = setting.rule.info.summary
    return {"options": options, "summary": said.to(lang)}


def _differs(before: Setting | None, now: Setting | None) -> bool:
    return not (before and now and before.all_options() == now.all_options())
