"""A third-party plugin with an option, a memory, a question and a veto, as API 1 has them."""

from tricklab import (
    Answer,
    Ask,
    Cards,
    Effects,
    Memory,
    Play,
    Rank,
    Remember,
    Rule,
    Score,
    Table,
    Text,
    Transfer,
    Veto,
    hookimpl,
    option,
    rule,
)


@rule("toll", game="daifugo", zh="过路费", ja="通行料", requires="climbing", api=1)
class Toll(Rule):
    """Playing a {rank} asks the next player for a card. Each card paid scores {worth}.

    zh: 打出{rank}时向下家要一张牌，每给一张得{worth}分。
    ja: {rank}を出すと次の人にカードを1枚求める。渡した人は1枚につき{worth}点を得る。
    """

    rank: Rank = "K"
    worth: int = option(2, within=(0, 10))
    paid = Memory(0, "round")

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.count(self.rank):
            return []
        payer, prompt = table.after(table.seat)[0], Text("Pay the toll?")
        return [Ask("toll", payer, Cards(max=1), Transfer(to=table.seat, secret=True), prompt)]

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        paid = self.paid.of(answer.seat)
        return [Remember(paid, table[paid] + len(answer.move.cards))]

    @hookimpl
    def veto(self, play: Play, leading: bool) -> Veto | None:
        pair = leading and play.is_set(self.rank, 2)
        return Veto(Text("One toll at a time."), soft=True) if pair else None

    @hookimpl
    def on_round_end(self, places: tuple[int, ...], table: Table) -> Effects:
        return [Score(seat, self.worth * table[self.paid.of(seat)]) for seat in places]


queen_toll = Toll.variant("queen-toll", rank="Q")
