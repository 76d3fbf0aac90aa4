from tricklab import CardName, Cut, Play, Rule, Special, Text, card, choice, hookimpl, rule
from tricklab_plugins.daifugo.facts import LOCK, is_lone_joker


@rule(
    "spade-three",
    game="daifugo",
    zh="最大的3",
    ja="スペ3返し",
    also=("スペ3", "スペードの3"),
    category="cut",
    spread="A",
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

    @hookimpl
    def beats(self, play: Play, top: Play) -> Special | None:
        if is_lone_joker(top) and play.cards == (card(self.card),):
            return Special(waives=(LOCK,), then=(Cut(tag="special-cut"),) if self.cuts else ())
        return None
