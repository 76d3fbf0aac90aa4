from tricklab import Rule, Table, Text, Turn, Veto, hookimpl, option, rule
from tricklab_plugins.common.facts import FREE_PASSES, LEADER_MAY_PASS, SHUT_OUT

MUST_LEAD = Veto(Text("The leader cannot pass.", "首家不能过牌。", "親はパスできません。"))
HAS_PASSED = Veto(
    Text(
        "You have passed, and are out until the trick ends.",
        "你已经过牌，本轮不能再出。",
        "パスしたので、場が流れるまで出せません。",
    )
)
WAS_SKIPPED = Veto(
    Text(
        "You were skipped, which counts as a pass until the trick ends.",
        "你被跳过，视为过牌，本轮不能再出。",
        "飛ばされてパス扱いになったので、場が流れるまで出せません。",
    )
)


@rule(
    "passing", zh="不出", ja="パス", also=("pass", "上手"), category="base", spread="A", before="*"
)
class Passing(Rule):
    """A player may pass instead of following, and the trick ends when all the others have passed.
    {leader_may_pass?The leader may pass too.|{@lead-pass?|The leader cannot pass.}}{@shut-out?|
    {@one-lap?|Whoever has passed may play again later in the trick.}}

    zh: 跟牌时可以不出（过牌），其他人都不出则本轮结束。
        {leader_may_pass?首家也可以不出。|{@lead-pass?|首家必须出。}}
        {@shut-out?|{@one-lap?|过牌后再轮到时仍可以出。}}
    ja: 場にカードがあれば、出さずにパスできる。他の全員がパスすると場が流れる。
        {leader_may_pass?親もパスしてよい。|{@lead-pass?|親はパスできない。}}
        {@shut-out?|{@one-lap?|パスしても、次に回ってきたときにまた出せる。}}
    reading: A play stays to be beaten after its owner has gone out.
    """

    leader_may_pass: bool = False

    @hookimpl
    def veto_pass(self, leading: bool, table: Table) -> Veto | None:
        if leading and not (self.leader_may_pass or table[LEADER_MAY_PASS]):
            return MUST_LEAD
        return None


@rule(
    "shut-out",
    zh="过牌出局",
    ja="パス制限",
    also=("過牌出局", "スルーパス禁止"),
    category="lock",
    spread="A",
)
class ShutOut(Rule):
    """Whoever passes stays out until the trick ends.

    zh: 一旦过牌，本轮就不能再出。
    ja: 一度パスすると、場が流れるまで出せない。
    """

    opposite: bool = option(
        False,
        "They may still answer the player who sits opposite, which does not let them back in.",
        "但仍可压对头的牌，压过之后也不恢复出牌权。",
        "ただし対面の札には出せる。出しても場には復帰しない。",
    )

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        out = self._shut_out(table)
        return [turn for turn in owed if turn.seat not in out] if out else None

    @hookimpl
    def no_turn(self, seat: int, table: Table) -> list[Veto]:
        if seat not in self._shut_out(table):
            return []
        skipped = any(turn.seat == seat and turn.kind == "skip" for turn in table.passed)
        return [WAS_SKIPPED if skipped else HAS_PASSED]

    def _shut_out(self, table: Table) -> list[int]:
        out = [turn.seat for turn in table.passed if turn.kind in ("play", "skip")]
        out += table[SHUT_OUT]
        if not out or table[FREE_PASSES]:
            return []
        exempt = (table.owner + table.players / 2) % table.players if self.opposite else None
        return [seat for seat in out if seat != exempt]
