from tricklab import (
    OUT,
    Effect,
    Effects,
    Leave,
    Memory,
    Remember,
    Rule,
    Table,
    Tier,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.facts import FALLEN, REVOLUTION


@rule("downfall", game="daifugo", zh="都落", ja="都落ち", category="place", spread="A")
class Downfall(Rule):
    """If anyone else is first out, the last round's winner at once falls to the bottom.

    zh: 别人先出完时，上一局的大富豪立即变成大贫民。
    ja: 他の人が最初にあがると、前回の大富豪はその場で大貧民に落ちる。
    reading: A foul finish topples nobody, and those who foul rank below the fallen player.
    """

    @hookimpl
    def on_out(self, tier: Tier, table: Table) -> Effects:
        first = tier == OUT and sum(left.tier == OUT for left in table.left) == 1
        if first and table.previous and table.previous[0] in table.active:
            return [Leave(table.previous[0], FALLEN, tag="downfall")]
        return []


@rule(
    "revolution-downfall",
    game="daifugo",
    zh="革命都落",
    ja="革命都落ち",
    category="place",
    spread="C",
    requires="revolution",
)
class RevolutionDownfall(Rule):
    """A last round's winner who does not at once undo another's revolution falls to the bottom.

    zh: 别人革命时，大富豪若不能马上反革命，立即变成大贫民。
    ja: 他の人の革命をすぐに返せなければ、大富豪はその場で大貧民に落ちる。
    reading: The fall comes on passing, being skipped or the trick ending, with the revolution still
        standing. Anyone's counter-revolution averts it.
    """

    threatened = Memory(False, "trick")

    @hookimpl
    def on_effect(self, effect: Effect, table: Table) -> Effects:
        if (
            isinstance(effect, Remember)
            and effect.fact == REVOLUTION
            and effect.value
            and table.previous
        ):
            return [Remember(self.threatened, table.owner != table.previous[0])]
        return []

    @hookimpl
    def on_pass(self, seat: int, table: Table) -> Effects:
        return self.on_trick_end(table) if table.previous[:1] == (seat,) else []

    @hookimpl
    def on_trick_end(self, table: Table) -> Effects:
        falls = table[self.threatened] and table[REVOLUTION]
        return [Leave(table.previous[0], FALLEN, tag="downfall")] if falls else []
