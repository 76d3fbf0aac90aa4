from tricklab import Effects, End, Memory, Note, Remember, Rule, Table, Text, hookimpl, option, rule

STALEMATE = Text(
    "Nobody will play, so lots decide the open places.",
    "无人出牌，剩余名次抽签决定。",
    "誰も出さないので、残りの順位はくじで決めます。",
)


@rule("stalemate", game="daifugo", zh="僵局", ja="千日手", category="place", spread="B")
class Stalemate(Rule):
    """After {passes} passes in a row the round stops, and lots decide the open places.

    zh: 连续{passes}次过牌后本局结束，剩余名次抽签决定。
    ja: パスが{passes}回続くとゲームを打ち切り、残りの順位をくじで決める。
    reading: Only a play starts the count again; the end of a trick does not. A skip is not counted.
    """

    passes: int = option(20, within=(2, 1000))
    count = Memory(0)

    @hookimpl
    def on_play(self, table: Table) -> Effects:
        return [Remember(self.count, 0)] if table[self.count] else []

    @hookimpl
    def on_pass(self, kind: str, table: Table) -> Effects:
        if kind != "play":
            return []
        count = table[self.count] + 1
        stop = [Note(STALEMATE), End()] if count == self.passes else []
        return [Remember(self.count, count), *stop]

    @hookimpl
    def places(self, seats: tuple[int, ...], table: Table) -> list[int] | None:
        if table[self.count] < self.passes:
            return None
        lots = iter(table.shuffled(table.active, "stalemate"))
        return [next(lots) if seat in table.active else seat for seat in seats]
