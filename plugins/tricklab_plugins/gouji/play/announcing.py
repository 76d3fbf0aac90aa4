from tricklab import Effects, Note, Play, Rule, Table, Text, hookimpl, option, rule
from tricklab_plugins.gouji.facts import GOUJI

ANNOUNCES = Text(
    "{seat} is down to {cards} cards or fewer.",
    "{seat}报牌：不超过{cards}张。",
    "{seat}の手札が{cards}枚以下になった。",
)
SHORT = Text("{cards} or fewer", "报牌", "{cards}枚以下")


@rule("announcing", zh="报牌", ja="残り枚数の申告", also="報牌", category="cards", **GOUJI)
class Announcing(Rule):
    """Others see that a hand has {cards} cards or fewer, and never how many.

    zh: 手牌剩{cards}张及以下时报牌，不显示具体张数。
    ja: 手札が{cards}枚以下になると申告するが、正確な枚数は明かさない。
    reading: The source says so of the six-deck room, and it holds in all three.
    """

    cards: int = option(10, within=(1, 108))

    @hookimpl
    def hides_count(self, seat: int, table: Table) -> bool:
        return seat in table.active

    @hookimpl
    def labels(self, seat: int, table: Table) -> list[Text]:
        return [SHORT.fill(cards=self.cards)] if 0 < len(table.hands[seat]) <= self.cards else []

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects | None:
        held = len(table.hand)
        if 0 < held - play.size <= self.cards < held:
            return [Note(ANNOUNCES.fill(cards=self.cards), table.seat)]
        return None
