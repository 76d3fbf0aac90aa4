from tricklab import (
    LEVELS,
    Effects,
    Memory,
    Play,
    Remember,
    Rule,
    Table,
    Text,
    Veto,
    hookimpl,
    rule,
)
from tricklab_plugins.daifugo.facts import ranked

BETWEEN_TEN_AND_JACK = LEVELS["10"] + 0.5
NO_RANK = Veto(
    Text(
        "Jokers on their own now rank between 10 and J, and can name no other rank.",
        "鬼牌单独打出时只算在10和J之间，不能再指定点数。",
        "ジョーカーだけで出すと10とJの間の強さになり、他のランクは指定できません。",
    )
)


@rule(
    "arthur",
    game="daifugo",
    zh="亚瑟王",
    ja="アーサー",
    also="亞瑟王",
    category="order",
    spread="D",
    requires=("climbing", "jokers"),
)
class Arthur(Rule):
    """After exactly three Ks, the joker ranks between the 10 and the J for the rest of the round.

    zh: 恰好打出三张K后，本局鬼牌的大小降到10和J之间。
    ja: Kをちょうど3枚出すと、そのゲームはジョーカーの強さが10とJの間になる。
    reading: Jokers on their own can then name no rank. Beside real cards they are still wild.
    """

    sunk = Memory(
        False, "round", Text("Joker between 10 and J", "鬼牌在10和J之间", "ジョーカーは10とJの間")
    )

    @hookimpl
    def on_play(self, play: Play) -> Effects:
        return [Remember(self.sunk)] if play.is_set("K", 3) else []

    @hookimpl
    def strength(self, play: Play, table: Table) -> float | None:
        if play.jokers == play.size and table[self.sunk]:
            return ranked(BETWEEN_TEN_AND_JACK, table)
        return None

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        return NO_RANK if play.jokers == play.size and play.rank and table[self.sunk] else None
