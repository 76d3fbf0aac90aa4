from tricklab import Effects, Leave, Play, Rule, Stage, Table, Then, card, hookimpl, rule
from tricklab_plugins.daifugo.facts import FALLEN, revolted


@rule(
    "old-maid-fall",
    game="daifugo",
    zh="鬼牌落",
    ja="ババ落ち",
    category="place",
    spread="D",
    requires="climbing",
)
class OldMaidFall(Rule):
    """After a revolution of five cards with a joker, whoever holds the other joker falls to the
    bottom.

    zh: 有人用带鬼牌的五张牌发动革命时，持有另一张鬼牌的人跌落末位。
    ja: ジョーカーを含む5枚で革命が起きると、もう1枚のジョーカーを持つ人が最下位に落ちる。
    reading: A straight will do, as will a set where sets of five are allowed. The player falls too
        if the other joker is still in their own hand.
    """

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return [Then(at=Stage.FINISH)] if play.size == 5 and play.jokers else []

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        holders = [seat for seat in table.active if card("JK") in table.hands[seat]]
        return [Leave(seat, FALLEN) for seat in holders] if revolted(table) else []
