"""Why some rules cannot be played together, as far as that can be told without playing."""

from tricklab.compose.declared.definitions import MAX_RULES
from tricklab.compose.library import Library, titled
from tricklab.compose.mistakes import code_faults, hooks_of
from tricklab.compose.ordering import covers
from tricklab.compose.preset import Preset, Setting
from tricklab.compose.problems import Where
from tricklab.kernel.cards import Hand
from tricklab.kernel.hookspecs import SPECS

MAX_CARDS = 12 * 54
ESSENTIAL = {
    "deck": "gives a deck",
    "deal": "deals the cards",
    "shapes": "says what can be played",
    "beats": "says which play beats which",
}


def check_together(preset: Preset, library: Library, where: Where) -> None:
    """Report every reason why these rules cannot be played together."""
    settings = list(preset.settings.values())
    if len(settings) > MAX_RULES:
        where.report(f"there are more rules than the limit of {MAX_RULES:,}.")
        return

    kin: dict[str, list[Setting]] = {}
    for setting in settings:
        for name in (setting.rule.info.id, *setting.rule.info.family):
            kin.setdefault(name, []).append(setting)

    def meant(name: str, by: Setting) -> list[Setting]:
        return [other for other in kin.get(name, ()) if covers(name, other.rule.info, by.rule.info)]

    def brought(setting: Setting) -> str:
        return f"{titled(setting.rule)}, brought in by {setting.origin},"

    for setting in settings:
        info, here = setting.rule.info, where / "rules" / setting.rule.info.id
        for fault in code_faults(setting.rule):
            here.report(fault)
        try:
            if not code_faults(setting.rule):
                setting.build()
        except Exception as error:
            here.report(f"{brought(setting)} refuses its options: {error}")
        if (rival := library.rivals.get(info.id)) and setting.rule in library.foreign:
            here.report(f"{rival} Uninstall one of the two.")
        for name in info.requires:
            if not meant(name, setting):
                needed = preset.defined.get(name) or library.rules.get(name)
                state = f"{preset.dropped[name]} drops" if name in preset.dropped else "is not on"
                fix = f"{name} = true"
                if needed and needed.info.game not in ("", preset.game) and preset.game:
                    state, fix = (
                        f"is a rule of {needed.info.game}, not {preset.game}",
                        f"{info.id} = false",
                    )
                what = titled(needed) if needed else name
                here.report(f"{brought(setting)} requires {what}, which {state}.", fix)
        for name in info.conflicts:
            for other in meant(name, setting):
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


def check_deck(deck: Hand, preset: Preset, where: Where) -> None:
    """Report why these rules cannot be played with the deck that they give."""
    if len(deck) > MAX_CARDS:
        (where / "rules").report("there are more cards than the limit of 12 decks.")
    if len(deck) < preset.players:
        (where / "rules").report("there are fewer cards than players.")
    for id, setting in () if any(one.suit for one in deck) else preset.settings.items():
        if setting.rule.info.reads_suits:
            cause = f"{titled(setting.rule)}, brought in by {setting.origin}, reads suits"
            (where / "rules" / id).report(f"{cause}, and this deck has none.", f"{id} = false")
