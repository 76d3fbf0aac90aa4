"""Reads `[define]` tables into rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import attrs
from attrs import evolve, field, frozen

from tricklab.compose.declared.reading import MAX_NESTING, Reader, listed
from tricklab.compose.declared.rules import Declared, Sentence, make_rule
from tricklab.compose.declared.words import Action, Trigger
from tricklab.compose.problems import Where
from tricklab.compose.values import (
    field_types,
    key_of,
    match_keys,
    plain,
    read_fields,
    read_value,
    shown,
)
from tricklab.kernel.language import Text, fold_name
from tricklab.kernel.rule import Rule, RuleInfo, option

if TYPE_CHECKING:
    from tricklab.compose.library import Library

MAX_RULES = 1000
ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
RELATIONS = ("requires", "conflicts", "before", "after")
_SENTENCE = ("on", "when", "do", "waives")


@frozen(kw_only=True)
class Definition:
    """The keys of a `[define.x]` table."""

    on: Trigger = "play"
    when: dict[str, Any] = field(factory=dict)
    do: tuple[str | dict[str, Any], ...] = ()
    waives: tuple[str, ...] = ()
    like: str = ""
    options: dict[str, Any] = field(factory=dict)
    name: Text = Text("")
    also: tuple[str, ...] = ()
    summary: Text = Text("")
    reading: str = ""
    game: str = ""
    category: str = "other"
    spread: str = ""
    requires: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    min_players: int = option(2, within=(2, 10))
    max_players: int = option(10, within=(2, 10))
    case: tuple[dict[str, Any], ...] = ()


def definition_of(rule: type[Rule]) -> dict[str, Any]:
    """The table that declared a rule, with rules named by id; empty for one in Python."""
    return vars(rule).get("definition", {})  # type: ignore[no-any-return]


def cases_of(rule: type[Rule]) -> list[dict[str, Any]]:
    """The `[[define.x.case]]` tables of a rule, each about that rule unless it says otherwise."""
    return [{"about": [rule.info.id], **case} for case in definition_of(rule).get("case", ())]


def declare(
    tables: Mapping[str, Any],
    library: "Library",
    where: Where,
    game: str = "",
    own: Sequence[type[Rule]] = (),
    package: str = "",
) -> dict[str, type[Rule]]:
    """The rules of one `[define]`, without those that have faults.

    `own` are the rules that names are looked up in first. In a `package`, as in its Python rules,
    relations are ids and may name rules that are not installed.
    """
    if len(tables) > MAX_RULES:
        where.report(f"there are more rules than the limit of {MAX_RULES:,}.")
        return {}
    keys = {id: _read_keys(id, table, where / id) for id, table in tables.items()}
    names = {id: _names(keys[id] or {}) for id in keys}
    siblings = {fold_name(name): id for id in sorted(keys, key=str) for name in names[id]}
    siblings |= {fold_name(str(id)): id for id in keys}
    made: dict[str, type[Rule] | None] = {}

    def make(id: str, chain: tuple[str, ...]) -> type[Rule] | None:
        given, here = keys[id], where / id
        if id in made or given is None:
            return made.get(id)
        faults, base, made[id] = len(where.problems), None, None
        if "like" in given:
            sibling = siblings.get(fold_name(given["like"]), id)
            if sibling in chain or len(chain) >= MAX_NESTING:
                problem = f"it goes round in a cycle, or deeper than the limit of {MAX_NESTING}."
                (here / "like").report(problem)
            elif sibling != id:
                base = make(sibling, (*chain, id))
            else:
                base = library.find(given["like"], here / "like", given.get("game", game), own)
            if base is None:
                return None
        for key in RELATIONS if not package else ():
            if key in given:
                given[key] = tuple(id_of(name, here / key) for name in given[key])
        rule = _rule(id, {"game": game, **given} if not base else given, base, library, here)
        if rule and len(where.problems) == faults:
            rule.__module__ = package or "its preset"
            made[id] = _with_definition(rule, given, base)
        return made[id]

    def id_of(name: str, here: Where) -> str:
        if name == "*" or fold_name(name) in siblings:
            return siblings.get(fold_name(name), name)
        found = library.find(name, here, game, own)
        return found.info.id if found else name

    return {id: rule for id in keys if (rule := make(id, ()))}


def _names(keys: Mapping[str, Any]) -> list[str]:
    return [name for name in (*keys.get("name", ()), *keys.get("also", ())) if name]


def _read_keys(id: str, table: Any, where: Where) -> dict[str, Any] | None:
    if not isinstance(table, Mapping):
        where.report(f"must be a table, under [define.{id}], not {shown(table)}.")
        return None
    if not ID.fullmatch(str(id)):
        where.report("an id is lower-case English words joined by hyphens. Put others under name.")
    types = field_types(Definition)
    given = match_keys(table, types, where, "key")
    read = {
        key: read_value(Definition, key, listed(value, types[key]), where / key_of(key))
        for key, value in given.items()
    }
    needed = () if "like" in given else ("on",) if read.get("on") == "beat" else ("on", "do")
    for key in needed:
        if key not in given:
            fix = {"on": 'on = "play"', "do": 'do = ["cut"]'}[key]
            where.report(f"it needs {key}, or else like to vary another rule.", fix)
    if read.get("on", "") is None or read.get("like", "") is None:
        return None
    return {key: value for key, value in read.items() if value is not None}


def _rule(
    id: str, given: Mapping[str, Any], base: type[Rule] | None, library: "Library", where: Where
) -> type[Rule] | None:
    info = {k: v for k, v in given.items() if k in attrs.fields_dict(RuleInfo)}
    if name := given.get("name"):
        info |= {"en": "" if name.en in name[1:] and not name.en.isascii() else name.en}
        info |= {"zh": name.zh, "ja": name.ja}
    least, most = base.info.players if base else (2, 10)
    info["players"] = given.get("min_players", least), given.get("max_players", most)
    for key in RELATIONS if base else ():
        info[key] = tuple(dict.fromkeys(getattr(base and base.info, key) + info.get(key, ())))
    restated = [key for key in _SENTENCE if key in given]
    if base is None:
        if "options" in given:
            (where / "options").report("only a variant has options. Name its rule with like.")
        return _declared(RuleInfo(id=id), info, given, library, where)
    if restated and not issubclass(base, Declared):
        cause = f"{base.info.id} is written in Python, so only its options can be changed."
        (where / restated[0]).report(cause)
    elif restated:
        fresh = base.variant(id).info
        said = _said(base)
        merged = {**said, **given, "when": {**said.get("when", {}), **given.get("when", {})}}
        rule = _declared(evolve(fresh, summary=Text(""), reading=""), info, merged, library, where)
        return rule and _with_options(rule, given, where, lambda **set: _redefault(rule, set))
    return _with_options(base, given, where, lambda **set: base.variant(id, **info, **set))


def _with_options(
    rule: type[Rule], given: Mapping[str, Any], where: Where, make: Callable[..., type[Rule]]
) -> type[Rule]:
    return make(**read_fields(rule, given.get("options", {}), where / "options", "option"))


def _redefault(rule: type[Rule], options: Mapping[str, Any]) -> type[Rule]:
    if not options:
        return rule
    varied = rule.variant(rule.info.id, **options)
    varied.info = rule.info
    return varied


def _said(rule: Any) -> dict[str, Any]:
    return rule.said  # type: ignore[no-any-return]


def _declared(
    blank: RuleInfo,
    info: dict[str, Any],
    given: Mapping[str, Any],
    library: "Library",
    where: Where,
) -> type[Rule] | None:
    faults, on = len(where.problems), given.get("on", "play")
    reader = Reader(library.vocabulary, on)
    when = evolve(reader, on="play" if on == "always" else on).condition(
        given.get("when", {}), where / "when"
    )
    acts = "do" in given and (given["do"] or on != "beat")
    do = reader.words(Action, given["do"], where / "do") if acts else ()
    if len(where.problems) > faults:
        return None
    sentence = Sentence(on, when, do, given.get("waives", ()))
    words = list(sentence.words())
    whole = evolve(blank, **info)
    whole = evolve(
        whole,
        summary=whole.summary if whole.summary.en else sentence.summary(),
        requires=tuple(dict.fromkeys((*whole.requires, *(r for w in words for r in w.requires)))),
        reads_suits=any(word.reads_suits for word in words),
    )
    said = {key: given[key] for key in _SENTENCE if key in given}
    return make_rule(sentence, {"info": whole, "said": said})


def _with_definition(
    rule: type[Rule], given: Mapping[str, Any], base: type[Rule] | None
) -> type[Rule]:
    table = {key_of(key): plain(value) for key, value in given.items()}
    rule.definition = deepcopy(table | ({"like": base.info.id} if base else {}))  # type: ignore[attr-defined]
    return rule
