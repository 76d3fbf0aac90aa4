from tricklab import (
    PASS,
    Answer,
    Ask,
    Cancel,
    Cut,
    Effect,
    Effects,
    Lay,
    Play,
    Rank,
    Rule,
    Table,
    Text,
    hookimpl,
    option,
    rule,
)

PROMPT = Text(
    "Answer the cut and take the lead?", "要取消这次切牌并上手吗？", "切りを止めて親になりますか？"
)


@rule(
    "five-counter",
    game="daifugo",
    zh="双5取消8",
    ja="5止め",
    also="雙5取消8",
    category="cut",
    spread="C",
    requires="eight-cut",
)
class FiveCounter(Rule):
    """Anyone may answer an eight cut with two {rank}s, and lead in its place.

    zh: 有人8切时，其他人可以出两张{rank}取消它，改由自己上手。
    ja: 8切りに対して誰でも{rank}を2枚出して止めることができ、その人が親になる。
    reading: Everyone with cards is asked in turn, so the pause gives nothing away. The answer
        ignores shape, order and locks, fires nothing and cannot be answered.
    """

    rank: Rank = "5"
    singles_only: bool = option(
        False, "Only a lone card can be answered.", "只能取消单张。", "1枚出しだけを止められる。"
    )
    set_cuts: bool = option(
        False,
        "It also answers sets that cut, such as the ambulance.",
        "救护车等同张切牌也可以取消。",
        "救急車など、組による切りも止められる。",
    )

    @hookimpl
    def on_effect(self, effect: Effect, table: Table) -> Effects:
        answers = effect.tag == "cut" or (self.set_cuts and effect.tag == "set-cut")
        if not (answers and table.top) or (self.singles_only and table.top.size > 1):
            return []
        return [self._ask(seat, table) for seat in table.after(table.owner)]

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        if not isinstance(answer.move, Play):
            return []
        cancels = [Cancel(tag) for tag in ("counter", "cut", "set-cut")]
        return [*cancels, Lay(answer.seat, answer.move), Cut(tag="")]

    def _ask(self, seat: int, table: Table) -> Ask:
        pairs = table.shapes(table.hands[seat], 2)
        pairs = [play for play in pairs if (play.shape, play.rank) == ("set", self.rank)]
        return Ask("counter", seat, (*pairs, PASS), prompt=PROMPT, always=True, tag="counter")
