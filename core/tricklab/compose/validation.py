"""What can be told about rules without playing: faults in their code, and in how they combine."""

import inspect
from collections.abc import Iterator
from typing import Any

from tricklab.compose.declared.definitions import ID, MAX_RULES
from tricklab.compose.library import Library, titled
from tricklab.compose.ordering import covers
from tricklab.compose.preset import Preset, Setting
from tricklab.compose.problems import Where, suggestion
from tricklab.compose.values import per_class
from tricklab.kernel import hookspecs
from tricklab.kernel.hookspecs import SPECS
from tricklab.kernel.rule import API_VERSION, Rule

ESSENTIAL = {
    "deck": "gives a deck",
    "deal": "deals the cards",
    "shapes": "says what can be played",
    "beats": "says which play beats which",
}


@per_class
def hooks_of(rule: Any) -> frozenset[str]:
    """The hooks that a rule answers, wrappers aside."""
    marks = ((name, getattr(getattr(rule, name), "tricklab_impl", None)) for name in _methods(rule))
    return frozenset(
        mark["specname"] or name
        for name, mark in marks
        if mark and not (mark["wrapper"] or mark["hookwrapper"])
    )


def _methods(rule: type[Rule]) -> list[str]:
    names = {name for cls in rule.__mro__[:-1] for name in vars(cls) if not name.startswith("__")}
    return sorted(name for name in names if inspect.isroutine(getattr(rule, name, None)))


@per_class
def code_faults(rule: Any) -> tuple[str, ...]:
    """An author's mistakes, each naming the package, the rule and the hook."""
    who = f"rule {rule.info.id} from {rule.__module__.partition('.')[0]}"
    return tuple(f"{who}{fault}" for fault in _code_faults(rule))


def _code_faults(rule: type[Rule]) -> Iterator[str]:
    if rule.info.api != API_VERSION:
        yield f": it needs API version {rule.info.api}, and this tricklab has {API_VERSION}."
    if not ID.fullmatch(rule.info.id):
        yield ": an id is lower-case English words joined by hyphens."
    for name in _methods(rule):
        method = getattr(rule, name)
        mark = getattr(method, "tricklab_impl", None)
        if mark is None:
            if name in SPECS or name.startswith("on_"):
                yield f", hook {name}: it lacks @hookimpl, so it would never run."
            continue
        hook = mark["specname"] or name
        if hook not in SPECS:
            yield f", hook {hook}: there is no such hook.{suggestion(hook, SPECS)}"
            continue
        if mark["tryfirst"] or mark["trylast"]:
            yield f", hook {hook}: tryfirst and trylast are not used. Give @rule before= or after=."
        offered = list(inspect.signature(getattr(hookspecs, hook)).parameters)
        for parameter in inspect.signature(method).parameters:
            if parameter not in (*offered, "self"):
                hint = suggestion(parameter, offered)
                yield f", hook {hook}: it has no parameter {parameter}.{hint}"
        if inspect.isgeneratorfunction(method) != bool(mark["wrapper"] or mark["hookwrapper"]):
            yield f", hook {hook}: a wrapper must yield once, and any other hook must return."


def check_together(preset: Preset, library: Library, where: Where) -> None:
    """Report every reason why these rules cannot be played together."""
    settings = list(preset.settings.values())
    if len(settings) > MAX_RULES:
        where.report(f"there are more rules than the limit of {MAX_RULES:,}.")
        return

    def brought(setting: Setting) -> str:
        return f"{titled(setting.rule)}, brought in by {setting.origin},"

    for setting in settings:
        info, here = setting.rule.info, where / "rules" / setting.rule.info.id
        for fault in code_faults(setting.rule):
            here.report(fault)
        for name in info.requires:
            if not any(covers(name, other.rule.info, info) for other in settings):
                needed = library.rules.get(name)
                state = f"{preset.dropped[name]} drops" if name in preset.dropped else "is not on"
                fix = f"{name} = true"
                if needed and needed.info.game not in ("", preset.game) and preset.game:
                    state, fix = (
                        f"is a rule of {needed.info.game}, not {preset.game}",
                        f"{info.id} = false",
                    )
                what = titled(needed) if needed else name
                here.report(f"{brought(setting)} requires {what}, which {state}.", fix)
        for other in settings if info.conflicts else ():
            if any(covers(name, other.rule.info, info) for name in info.conflicts):
                cause = f"{brought(setting)} conflicts with {brought(other).rstrip(',')}."
                older = min(setting, other, key=settings.index)
                here.report(cause, f"{older.rule.info.id} = false")
        if not info.players[0] <= preset.players <= info.players[1]:
            takes = f"takes {info.players[0]} to {info.players[1]} players"
            here.report(f"{brought(setting)} {takes}, not {preset.players}.", f"{info.id} = false")
    for hook, spec in SPECS.items():
        answering = [setting for setting in settings if hook in hooks_of(setting.rule)]
        if spec.combine == "owner" and len(answering) > 1:
            rules = " and ".join(map(brought, answering))
            fix = f"{answering[0].rule.info.id} = false"
            (where / "rules").report(f"{rules} all answer {hook}, which only one rule may.", fix)
        if hook in ESSENTIAL and not answering:
            gone = (
                id
                for id in preset.dropped
                if id in library.rules and hook in hooks_of(library.rules[id])
            )
            fix = next(
                (f"{id} = true" for id in gone),
                'extends = "NAME", with a name from `tricklab presets`',
            )
            (where / "rules").report(f"no rule {ESSENTIAL[hook]}.", fix)
