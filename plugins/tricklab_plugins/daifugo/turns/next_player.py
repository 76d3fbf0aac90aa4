from tricklab import Effects, GiveTurn, Lead, Play, Rank, Rule, Table, hookimpl, rule
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS


@rule(
    "nine-quick",
    game="daifugo",
    zh="9连出",
    ja="9クイック",
    also="9連出",
    category="turn",
    spread="D",
)
class NineQuick(Rule):
    """Whoever plays any {rank} takes another turn at once.

    zh: 打出{rank}后，可以立即再出一手。
    ja: {rank}を出すと、続けてもう一度出せる。
    reading: The trick goes on, so the player must beat that same play, or pass.
    """

    rank: Rank = "9"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        fires = play.count(self.rank, straights=self.straights)
        return [GiveTurn(table.seat, first=True)] if fires else []


@rule("next-ace", game="daifugo", zh="A接班", ja="次期エース", category="turn", spread="D")
class NextAce(Rule):
    """Whoever played the last {rank} of a trick leads the next, even if it was beaten.

    zh: 一轮中最后打出{rank}的人，即使被压，下一轮也由他上手。
    ja: その場で最後に{rank}を出した人は、上に出されても次の親になる。
    reading: If that player is out, the trick's winner leads as usual.
    """

    rank: Rank = "A"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_trick_end(self, winner: int, table: Table) -> Effects:
        for played in reversed(table.trick):
            if played.play.count(self.rank, straights=self.straights):
                seat = played.seat
                return [Lead(seat)] if seat != winner and seat in table.active else []
        return []
