from tricklab import (
    Ask,
    Effects,
    Leave,
    Memory,
    Note,
    Redeal,
    Remember,
    Rule,
    Table,
    Text,
    Then,
    Word,
    hookimpl,
    rule,
)
from tricklab_plugins.gouji.facts import (
    GOUJI,
    KEEPS_HEAD,
    POINTS,
    REVOLTED,
    SEATS,
    TWO,
    opposite,
    revolutionary,
    settle_point,
)

OFFER = Text(
    "You have no 2 and no joker. Revolt?",
    "无画无2，要革命吗？",
    "2もジョーカーもありません。革命しますか？",
)
ANSWERS = (
    Word("yes", Text("revolt", "革命", "革命する")),
    Word("pass", Text("play on", "不革命", "革命しない")),
)
REVOLTS = Text("{seat} revolts.", "{seat}革命。", "{seat}が革命する。")
HEAD_OFFER = Text(
    "Your opposite has revolted. Keep your head?",
    "对头革命了，要头还是无头？",
    "対面が革命しました。頭を残しますか？",
)
HEAD_ANSWERS = (
    Word("yes", Text("keep my head", "要头", "要頭"), ("head",)),
    Word("pass", Text("go headless", "无头", "無頭"), ("headless",)),
)
FOURTH = 3


@rule(
    "revolt",
    zh="革命",
    ja="革命",
    category="setup",
    after=("buy-three", "buy-four", "tribute", "opening"),
    **GOUJI,
)
class Revolt(Rule):
    """A hand with no 2 and no joker may revolt: it sits out, and takes fourth
    place.{@opening? It fails its point, and its opposite has opened.}

    zh: 无画无2可以革命：本局不出牌，记为四科{@opening?，算不开点，对头算开点}。
    ja: 2もジョーカーもない人は革命できる。そのゲームを抜けて4位となる。
        {@opening?自分は開点失敗、対面は開点となる。}
    reading: Hands are asked in secret, after tribute. If two or more revolt the cards are dealt
        again, with the same leader and no second tribute.
    """

    revolts = Memory(False)

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        asks = [
            Ask("revolt", s, ANSWERS, Remember(self.revolts.of(s)), OFFER, secret=True, sealed=True)
            for s, hand in enumerate(table.hands)
            if hand and hand[-1] < TWO
        ]
        return [*asks, Then()] if asks else []

    @hookimpl
    def on_step(self, table: Table) -> Effects:
        match [seat for seat in SEATS if table[self.revolts.of(seat)]]:
            case []:
                return []
            case [seat]:
                points = (
                    *settle_point(seat, opened=False),
                    *settle_point(opposite(seat), opened=True),
                )
                return [*(points if table[POINTS] else ()), Leave(seat, REVOLTED)]
            case seats:
                return [*(Note(REVOLTS, seat) for seat in seats), Redeal()]

    @hookimpl
    def places(self, seats: tuple[int, ...], table: Table) -> list[int] | None:
        rebel = revolutionary(table)
        if rebel is None:
            return None
        others = [seat for seat in seats if seat != rebel]
        return [*others[:FOURTH], rebel, *others[FOURTH:]]


@rule(
    "keep-head",
    en="Keeping one's head",
    zh="要头",
    ja="要頭",
    category="setup",
    after="revolt",
    relies_on=("revolt", "headless"),
    **GOUJI,
)
class KeepHead(Rule):
    """A revolutionary's opposite chooses whether to stay an ordinary player or to be headless.

    zh: 革命者的对头可以选择要头（能烧也能被烧，不能压别人的够级牌）或无头。
    ja: 革命した人の対面は、通常どおりに打つ（要頭）か、無頭になるかを選ぶ。
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        rebel = revolutionary(table)
        if rebel is None or not self.named("headless"):
            return []
        seat = opposite(rebel)
        return [Ask("head", seat, HEAD_ANSWERS, Remember(KEEPS_HEAD.of(seat)), HEAD_OFFER)]
