from tricklab import Cut, Effects, Play, Rule, Stage, Table, Then, hookimpl, rule
from tricklab_plugins.daifugo.facts import low_wins

ENDS = frozenset({"3", "2", "JK"})


@rule(
    "auto-clear",
    game="daifugo",
    en="Auto-clear",
    zh="无敌即清",
    ja="即流し",
    also="無敵即清",
    category="cut",
    spread="C",
    requires="climbing",
)
class AutoClear(Rule):
    """A play at the top of the order ends the trick at once if no possible play could beat it.

    zh: 打出顶级的牌且不可能被压过时，本轮立即结束。
    ja: どんな手でも勝てない最強の手が出ると、その場で場が流れる。
    reading: Only jokers alone, and plays that reach the strongest rank, are looked at. Every card
        not face up counts as possible, the player's own too, so the clearing gives nothing away.
    """

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return [Then(at=Stage.SKIP)] if any(face.rank in ENDS for face in play.faces) else []

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        strongest = {"JK", "3" if low_wins(table) else "2"}
        if not (top := table.top) or not any(face.rank in strongest for face in top.faces):
            return []
        unseen = tuple(sorted(sum(table.hands, table.aside)))
        if top.rank and top.shape == "set" and sum(one.joker for one in unseen) >= top.size:
            return []
        moves = table.legal(table.after(table.owner)[0], unseen)
        return [] if any(isinstance(move, Play) for move in moves) else [Cut(tag="clear")]
