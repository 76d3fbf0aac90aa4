from tricklab import Effects, Hand, Memory, Remember, Rule, Table, hookimpl, option, rule
from tricklab_plugins.common.facts import without


@rule(
    "blind-cards",
    game="daifugo",
    zh="扣底牌",
    ja="ブラインドカード",
    also="ブラインド",
    category="setup",
    spread="A",
    after="deal",
    before="*",
)
class BlindCards(Rule):
    """Everyone is dealt the same number of cards, and the spare ones are set aside unseen.

    zh: 每人发同样多的牌，余下的牌扣起来不看。
    ja: 全員に同じ枚数を配り、余ったカードは伏せたまま除く。
    reading: If the deck goes round evenly, nothing is set aside.
    """

    jokers: bool = option(
        True, "A joker is never among them.", "鬼牌不会被扣下。", "ジョーカーは除かない。"
    )
    rounds: int = option(
        1,
        "The same cards stay out for {rounds} rounds, and are then changed.",
        "同样的牌连扣{rounds}局，然后更换。",
        "同じカードを{rounds}ゲームの間除き、そのあと入れ替える。",
        within=(1, 1000),
    )
    blind = Memory[Hand]((), "match")

    @hookimpl
    def deal(self, cards: Hand, table: Table) -> list[Hand]:
        blind = table[self.blind]
        if not blind or (table.round - 1) % self.rounds == 0:
            others = [one for one in cards if one not in blind and (self.jokers or not one.joker)]
            blind = tuple(others[: len(cards) % table.players])
        rest = without(cards, blind)
        return [rest[seat :: table.players] for seat in range(table.players)]

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        # A position may leave out any number of cards, and those are not blind cards.
        spare = len(table.aside) < table.players
        return [Remember(self.blind, table.aside)] if self.rounds > 1 and spare else []
