from tricklab import Rule, Table, Turn, hookimpl, rule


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

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn]:
        acted = {each.seat for each in table.trick}
        acted |= {each.seat for each in table.passed if each.kind in ("play", "skip", "free-skip")}
        return [turn for turn in owed if turn.kind != "play" or turn.seat not in acted]
