from tricklab import Effects, Memory, Remember, Rule, Table, Turn, hookimpl, rule


@rule(
    "one-lap",
    game="daifugo",
    zh="每轮一圈",
    ja="一巡制",
    also="每輪一圈",
    category="lock",
    spread="W",
    requires="sets",
    after="*",
)
class OneLap(Rule):
    """Each player acts once in a trick, and then the last to have played leads.

    zh: 每轮每人只有一次机会，一圈过后由最后出牌的人上手。
    ja: 1つの場で各自の番は1回だけで、一巡したら最後に出した人が親になる。
    reading: Passing or being skipped uses up the turn. A turn that another rule grants is extra.
    """

    passed = Memory(False, "trick")

    @hookimpl
    def on_pass(self, seat: int, kind: str) -> Effects:
        return [Remember(self.passed.of(seat))] if kind in ("play", "skip", "free-skip") else []

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn]:
        played = {each.seat for each in table.trick}
        return [
            turn
            for turn in owed
            if turn.kind != "play" or not (turn.seat in played or table[self.passed.of(turn.seat)])
        ]
