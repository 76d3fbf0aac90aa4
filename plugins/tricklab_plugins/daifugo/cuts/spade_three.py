"""What beats a lone joker."""

from tricklab import (
    CardName,
    Play,
    Rank,
    Rule,
    Special,
    Table,
    Text,
    card,
    choice,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.daifugo.facts import LOCK, REVOLUTION, SPECIAL_CUT, is_lone_joker


@rule(
    "spade-three",
    game="daifugo",
    zh="最大的3",
    ja="スペ3返し",
    also=("スペ3", "スペードの3"),
    category="cut",
    spread="A",
    requires="climbing",
    reads_suits=True,
)
class SpadeThree(Rule):
    """{card} beats a lone joker, in either order and through any lock.

    zh: 鬼牌单独打出时，{card}可以压它，不论比大比小，也不受锁定限制。
    ja: 単独のジョーカーには、強さの向きや縛りに関係なく{card}を出せる。
    reading: It then cuts. Where the card is legal without this rule, it is an ordinary play.
    """

    card: CardName = "S3"
    cuts: bool = choice(
        True,
        {
            True: Text("That ends the trick.", "随后本轮结束。", "その場で場が流れる。"),
            False: Text("The trick goes on.", "本轮继续。", "場は流れずに続く。"),
        },
    )
    revolution_only: bool = option(
        False, "This holds only in a revolution.", "仅在革命中有效。", "ただし革命中に限る。"
    )

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> Special | None:
        if not is_lone_joker(top) or play.cards != (card(self.card),):
            return None
        if self.revolution_only and not table[REVOLUTION]:
            return None
        return Special(waives=(LOCK,), then=(SPECIAL_CUT,) if self.cuts else ())


spade_two = SpadeThree.variant(
    "spade-two",
    zh="最大的2",
    ja="スペ2返し",
    summary=Text(
        "{card} beats a lone joker, through any lock.",
        "鬼牌单独打出时，{card}可以压它，不受锁定限制。",
        "単独のジョーカーには、縛りに関係なく{card}を出せる。",
    ),
    spread="B",
    card="S2",
    revolution_only=True,
)


@rule(
    "threes-beat-joker",
    game="daifugo",
    zh="三3压鬼",
    ja="33返し",
    also="三3壓鬼",
    category="cut",
    spread="C",
    requires="jokers",
)
class ThreesBeatJoker(Rule):
    """Exactly {count} of the {rank}s beat a lone joker and end the trick.

    zh: 鬼牌单独打出时，{count}张{rank}可以压它，随后本轮结束。
    ja: 単独のジョーカーには{rank}を{count}枚出せ、その場で場が流れる。
    reading: They do so in either order and through any lock.
    """

    rank: Rank = "3"
    count: int = option(3, within=(1, 12))

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.is_set(self.rank, self.count)

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        if is_lone_joker(top) and play.is_set(self.rank, self.count):
            return Special(waives=(LOCK,), then=(SPECIAL_CUT,))
        return None


@rule(
    "joker-on-joker",
    game="daifugo",
    zh="鬼压鬼",
    ja="ジョーカー返し",
    also="鬼壓鬼",
    category="cut",
    spread="D",
    requires="jokers",
)
class JokerOnJoker(Rule):
    """A lone joker may be played on a lone joker.

    zh: 单张鬼牌可以压单张鬼牌。
    ja: 単独のジョーカーに、ジョーカーを重ねて出せる。
    reading: It names no rank, and the trick goes on.
    """

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        return Special() if is_lone_joker(top) and is_lone_joker(play) and not play.rank else None
