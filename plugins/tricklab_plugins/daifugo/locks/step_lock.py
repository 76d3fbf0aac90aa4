from tricklab import (
    Effects,
    Memory,
    Play,
    Remember,
    Rule,
    Table,
    Text,
    Veto,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import LOCK

LOCKED = Text(
    "Each play must now be exactly {gap} from the one before.",
    "本轮每手牌必须与上一手正好相差 {gap}。",
    "この場では直前とちょうど {gap} 違いで出してください。",
)


@rule(
    "step-lock",
    game="daifugo",
    zh="阶段锁定",
    ja="等差縛り",
    also="階段鎖定",
    category="lock",
    spread="C",
)
class StepLock(Rule):
    """Three plays in a row with equal gaps bind the rest of the trick to that gap.

    zh: 连续三手牌的点数差相等时，本轮之后必须按这个点数差出牌。
    ja: 3回続けて同じ間隔で出されると、場が流れるまでその間隔でしか出せない。
    reading: Gaps have no sign, and a straight goes by its low end. Jokers that name no rank neither
        start the lock nor satisfy it.
    """

    opening_only: bool = option(
        False,
        "Only a trick's first three plays count.",
        "只看本轮的前三手。",
        "場の最初の3回だけが対象。",
    )
    gap = Memory(
        0, "trick", Text("Locked to steps of {value}", "锁定点数差 {value}", "{value} 刻み縛り")
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if len(table.trick) < 2 or table[self.gap] or (self.opening_only and len(table.trick) > 2):
            return []
        first, second = (earlier.play for earlier in table.trick[-2:])
        gap = abs(play.level - second.level)
        even = first.rank and second.rank and play.rank and gap == abs(second.level - first.level)
        return [Remember(self.gap, gap)] if even else []

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        gap = table[self.gap]
        if not gap or not table.top or (play.rank and abs(play.level - table.top.level) == gap):
            return None
        return Veto(LOCKED.fill(gap=gap), LOCK)
