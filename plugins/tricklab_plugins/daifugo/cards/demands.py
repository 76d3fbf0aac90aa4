"""Taking chosen cards from other hands."""

from tricklab import (
    PASS,
    Answer,
    Ask,
    Cancel,
    Cards,
    Effects,
    Pick,
    Play,
    Rank,
    Reveal,
    Rule,
    Table,
    Text,
    Transfer,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.cards.facts import ask_for_player, rank_words
from tricklab_plugins.daifugo.facts import IN_STRAIGHTS

NAME_A_RANK = Text(
    "Name the rank that you want.", "请指定想要的点数。", "欲しいランクを指定してください。"
)
TAKE_ONE = Text("Choose a card to take.", "请选择要拿走的牌。", "奪うカードを選んでください。")
OFFER = Text(
    "Choose what to give in return.", "请选择用来交换的牌。", "交換に出すカードを選んでください。"
)


@rule(
    "six-request",
    game="daifugo",
    zh="6要牌",
    ja="6もらい",
    category="cards",
    spread="D",
    after="ten-discard",
)
class SixRequest(Rule):
    """Whoever plays any {rank} may ask a player for a card, and gets it if they hold one.

    zh: 打出{rank}时，可以向一人索要一张指定的牌，对方有就必须给。
    ja: {rank}を出すと、1人に欲しいカードを宣言し、持っていれば1枚もらえる。
    reading: The card is named aloud by its rank, or as the joker. It is one card a play.
    """

    rank: Rank = "6"
    straights: bool = IN_STRAIGHTS

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.count(self.rank, straights=self.straights):
            return []
        return [ask_for_player(table.seat, table.after(table.seat), optional=True)]

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        said = str(answer.move)
        if answer.kind == "rank":
            wanted = Cards(max=1, ranks=(said,))
            return [Transfer(source=answer.data, to=answer.seat, cards=wanted, secret=True)]
        if answer.move == PASS:
            return []
        return [Ask("rank", answer.seat, rank_words(table), prompt=NAME_A_RANK, data=int(said))]


nine_request = SixRequest.variant("nine-request", zh="9要牌", ja="9もらい", rank="9")


@rule(
    "industrial-revolution",
    game="daifugo",
    zh="工业革命",
    ja="産業革命",
    also=("工業革命", "产业革命"),
    category="cards",
    spread="D",
    after="ten-discard",
)
class IndustrialRevolution(Rule):
    """Four {rank}s start no revolution; their player sees every hand and takes a card from each.

    zh: 打出四张{rank}不发动革命，出牌者查看所有人的手牌，并从每人手里拿走一张。
    ja: {rank}を4枚出しても革命は起きず、全員の手札を見て1枚ずつ奪う。
    reading: Nobody else sees the hands. A player with no cards left is out, and takes none.
    """

    rank: Rank = "3"

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.is_set(self.rank, 4):
            return []
        seat, take = table.seat, Transfer(to=table.seat, secret=True)
        others = table.after(seat)
        return [
            Cancel("revolution"),
            *(Reveal(other, (seat,)) for other in others),
            *(
                Ask("take", seat, Cards(min=1, max=1, source=other), take, TAKE_ONE)
                for other in others
            ),
        ]


@rule(
    "black-market",
    game="daifugo",
    zh="黑市",
    ja="闇市",
    also=("ブラックマーケット", "カテゴリーエース"),
    category="cards",
    spread="B",
    after="ten-discard",
)
class BlackMarket(Rule):
    """Three of the {rank}s let their player swap any {cards} cards for a chosen player's best.

    zh: 打出三张{rank}时，可以用任意{cards}张手牌换指定一人最大的{cards}张。
    ja: {rank}を3枚出すと、好きな{cards}枚を、指名した人の最も強い{cards}枚と交換できる。
    reading: They swap no more than the shorter hand holds, and the player chooses before seeing
        what comes back. Best goes by the normal order, joker first, even in a revolution.
    """

    rank: Rank = "A"
    cards: int = option(2, within=(1, 4))

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not play.is_set(self.rank, 3):
            return []
        return [ask_for_player(table.seat, table.after(table.seat), optional=True)]

    @hookimpl
    def on_answer(self, answer: Answer, table: Table) -> Effects:
        seat, move = answer.seat, answer.move
        if move == PASS:
            return []
        if isinstance(move, Pick):
            best = Cards(max=len(move), take="best")
            return [
                Transfer(source=answer.data, to=seat, cards=best, secret=True),
                Transfer(source=seat, to=answer.data, cards=move.cards, secret=True),
            ]
        other = int(str(move))
        count = min(self.cards, len(table.hands[other]))
        return [Ask("give", seat, Cards(min=count, max=count), prompt=OFFER, data=other)]
