from tricklab import (
    PASS,
    YES,
    Answer,
    Ask,
    Effect,
    Effects,
    Memory,
    Note,
    Remember,
    Rule,
    Score,
    Table,
    Text,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.common.facts import SWAPS, swaps

DECLARE = Text(
    "Call off the exchange, and promise to come first?",
    "要取消换牌，并宣布本局争第一吗？",
    "カード交換を取りやめて、1位を宣言しますか？",
)
TAXED = Text(
    "{seat} pays four cards for the failed putsch.",
    "{seat}起义失败，须交出4张牌。",
    "{seat}は一揆に失敗したので4枚を納めます。",
)


@rule(
    "putsch",
    game="daifugo",
    zh="起义",
    ja="一揆",
    also="起義",
    category="setup",
    spread="W",
    requires="exchange",
    after="cataclysm",
    before="exchange",
)
class Putsch(Rule):
    """The last-placed may call off the exchange. Coming first then scores {bonus} more, and
    anything less costs a swap of four cards in the next round.

    zh: 最后一名可以取消本局的换牌：若得第一，加{bonus}分；否则下一局须换4张牌。
    ja: 最下位の人はカード交換を取りやめにできる。1位になれば{bonus}点を加え、なれなければ次の
        ゲームで4枚を交換する。
    reading: The four best cards go to that round's winner, who gives any four back, in place of the
        payer's usual swap. Nobody may declare in a round in which they are due.
    """

    bonus: int = option(2, within=(0, 10**6))
    rebel = Memory[int | None](None, visible=True)
    debtor = Memory[int | None](None, "match", visible=True)

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        places, debtor = table.previous, table[self.debtor]
        if places and debtor is not None:
            others = (swap for swap in swaps(table) if swap[1] != debtor)
            return [Note(TAXED, debtor), Remember(SWAPS, ((places[0], debtor, 4), *others))]
        return [Ask("putsch", places[-1], (YES, PASS), prompt=DECLARE)] if places else []

    @hookimpl
    def on_answer(self, answer: Answer) -> Effects:
        return (
            [Remember(self.rebel, answer.seat), Remember(SWAPS, ())] if answer.move == YES else []
        )

    @hookimpl
    def on_round_end(self, places: tuple[int, ...], table: Table) -> Effects:
        won = table[self.rebel] == places[0]
        bonus: list[Effect] = [Score(places[0], self.bonus)] if won else []
        return [*bonus, Remember(self.debtor, None if won else table[self.rebel])]
