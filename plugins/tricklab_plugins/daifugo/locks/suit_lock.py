from tricklab import Effects, Play, Remember, Rule, Table, Text, Veto, hookimpl, option, rule
from tricklab_plugins.daifugo.facts import JOKER_SUITS, LOCK, SUIT_LOCK

LOCKED = Text(
    "This trick is locked to {suits}.",
    "本轮已锁定花色 {suits}。",
    "この場は {suits} で縛られています。",
)
SYMBOLS = str.maketrans("SHDC", "♠♥♦♣")


@rule(
    "suit-lock",
    game="daifugo",
    zh="锁定",
    ja="縛り",
    also=("鎖定", "しばり", "スート縛り", "マーク縛り"),
    category="lock",
    spread="A",
    reads_suits=True,
)
class SuitLock(Rule):
    """{plays} plays in a row with exactly the same suits bind the rest of the trick to those suits.

    zh: 连续{plays}手牌花色完全相同时，本轮只能再出这些花色。
    ja: まったく同じスートが{plays}回続くと、場が流れるまでそのスートしか出せない。
    reading: Singles lock too. A joker fills any suit, but a play with one starts no lock.
    """

    plays: int = option(2, within=(2, 10))
    singles: bool = option(True, "Singles do not lock.", "单张不锁定。", "1枚出しでは縛らない。")
    joker_suits: bool = option(
        False,
        "A joker counts as the suit that it names.",
        "鬼牌按所指定的花色计算。",
        "ジョーカーは指定したスートとして扱う。",
    )

    @hookimpl
    def settings(self) -> list[Remember]:
        return [Remember(JOKER_SUITS)] if self.joker_suits else []

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if not self._counts(play) or len(table.trick) < self.plays - 1:
            return []
        for earlier in table.trick[1 - self.plays :]:
            if earlier.play.suits != play.suits or not self._counts(earlier.play):
                return []
        return [Remember(SUIT_LOCK, tuple(play.suits))]

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        lock = table[SUIT_LOCK]
        if not lock:
            return None
        suits = [one.suit for one in (play.faces if self.joker_suits else play.cards) if one.suit]
        if all(suits.count(suit) <= lock.count(suit) for suit in suits):
            return None
        return Veto(LOCKED.fill(suits="".join(lock).translate(SYMBOLS)), LOCK)

    def _counts(self, play: Play) -> bool:
        named = bool(play.rank) and (self.joker_suits or not play.jokers)
        return named and (self.singles or play.size > 1)
