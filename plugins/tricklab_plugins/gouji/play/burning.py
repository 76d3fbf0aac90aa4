from collections.abc import Iterator

from tricklab import (
    OUT,
    Effects,
    Hand,
    Note,
    Play,
    Remember,
    Rule,
    Table,
    Text,
    Tier,
    Turn,
    Veto,
    hookimpl,
    rule,
)
from tricklab_plugins.gouji.facts import (
    BURN,
    BURNS,
    FOUR,
    GOUJI,
    HEADLESS,
    OPENED,
    THREE,
    Coup,
    current_burn,
    is_guarded,
    is_pending,
    opposite,
    spare_jokers,
)

OFFER = Text("Burn this play?", "要烧牌吗？", "この札を焼きますか？")
BURNING = Text("Burning", "烧牌中", "焼き中")
STARTS = Text("{seat} burns!", "{seat}烧牌！", "{seat}が焼きに出る！")
SUCCEEDS = Text("{seat} has burned through.", "{seat}烧牌成功。", "{seat}の焼きが成功した。")
TOO_FEW = Text(
    "A burner must keep a joker for each group of cards left.",
    "烧牌后剩下的每一套牌都要留一个王。",
    "焼くときは、残る組の数だけジョーカーを残してください。",
)
NO_JOKER = Text(
    "Each lead of a burner must hold a joker.",
    "烧牌者每手牌都要挂王。",
    "焼いている間は、毎回ジョーカーを付けて出してください。",
)


BARS = {
    "out": Text(
        "A player who is out cannot be burned.",
        "已经出完的人不能被烧。",
        "あがった人は焼けません。",
    ),
    "headless": Text("A headless player cannot burn.", "无头不能烧牌。", "無頭の人は焼けません。"),
    "point": Text(
        "You have not opened, so you cannot burn.",
        "你还没开点，不能烧牌。",
        "まだ開点していないので焼けません。",
    ),
    "four": Text(
        "You still hold a 4, so you cannot burn.",
        "你手里还有4，不能烧牌。",
        "手札に4が残っているので焼けません。",
    ),
    "jokers": Text(
        "You have too few jokers to burn: each group of cards left needs one.",
        "你的王不够，不能烧牌：剩下的每一套牌都要有一个王。",
        "ジョーカーが足りないので焼けません。残る組ごとに1枚必要です。",
    ),
}


@rule(
    "burning",
    zh="烧牌",
    ja="焼き",
    also=("燒牌", "烧", "燒", "burn"),
    category="turn",
    brings=("burn-break", "counter-burn", "burn-score"),
    after="big-plays",
    **GOUJI,
)
class Burning(Rule):
    """A player with no right to answer a big play, even a partner, may burn it: beat it anyway, and
    then go out with a joker in every lead{last_free? but the last|{@three-last? but the final 3|,
    until only 3s are left}}. A burner must {@opening?{must_open?have opened the point|have no point
    still to open}, }hold no 4, {@gouji-passing?not have passed in this trick, }and be left with a
    joker for each rank from 5 to A still held, or for its 2s if it holds none of those.

    zh: 无权压够级牌的人（联邦也可以）可以烧牌：强行压过，此后每一手都要挂王，直到出完
        （{last_free?最后一手|{@three-last?最后的3|只剩3时}}不用挂）。
        烧牌者须{@opening?{must_open?已经开点|已开点或已确定不开点}、}手里没有4{@gouji-passing?、
        本轮未曾过牌}，而且压完后5到A每剩一种点数就要留一个王；没有这些点数而还剩2，也要留一个。
    ja: 大物手に出す権利のない人（味方も）は、焼きとして割り込める。
        その後は{last_free?最後の1手を除き|{@three-last?最後の3を除き|3だけが残るまで}}、
        毎回ジョーカーを付けて出し切る。焼くには、{@opening?{must_open?開点済みで|
        開点の成否が決まっていて}、}4を持たず、{@gouji-passing?この場でパスしておらず、}
        残る5〜Aのランクごとにジョーカーが1枚必要（それがなく2が残るときも1枚）。
    reading: The source gives no conditions. 2s need a joker only if there is no other rank.
        Teammates may burn too. The offer is secret, and declining it is no pass. Burning a burner
        voids the first burn.
    """

    must_open: bool = False
    last_free: bool = False

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        if not is_guarded(table):
            return None
        others = (seat for seat in table.after(table.owner) if seat != opposite(table.owner))
        burners = (seat for seat in others if not next(self._bars(seat, table), None))
        return [*(Turn(seat, "burn", self.info.id, True, OFFER) for seat in burners), *owed]

    @hookimpl
    def no_turn(self, seat: int, play: Play | None, table: Table) -> list[Veto]:
        if not is_guarded(table) or seat in (table.owner, opposite(table.owner)):
            return []
        bars = [*self._bars(seat, table)]
        if play and "jokers" not in bars and self._spare(table.hands[seat], play.cards) < 0:
            bars.append("jokers")
        return [Veto(BARS[bar]) for bar in bars]

    def _bars(self, seat: int, table: Table) -> Iterator[str]:
        hand = table.hands[seat]
        if FOUR in hand:
            yield "four"
        if self._spare(hand) < -1:  # the burn itself can get rid of one group
            yield "jokers"
        if table[HEADLESS.of(seat)]:
            yield "headless"
        if not table[OPENED.of(seat)] if self.must_open else is_pending(seat, table):
            yield "point"
        if table.owner not in table.active:
            yield "out"

    def _spare(self, hand: Hand, played: Hand = ()) -> int:
        return spare_jokers(hand, played) + (self.last_free and THREE not in hand)

    @hookimpl
    def veto(self, play: Play, kind: str, leading: bool, table: Table) -> Veto | None:
        if kind == "burn":
            return Veto(TOO_FEW) if self._spare(table.hand, play.cards) < 0 else None
        if not (leading and (burn := current_burn(table)) and burn.by == table.seat):
            return None
        if not play.jokers:
            is_last = play.cards == table.hand and (self.last_free or table.hand[-1] == THREE)
            return None if is_last else Veto(NO_JOKER, soft=True)
        return Veto(TOO_FEW, soft=True) if self._spare(table.hand, play.cards) < 0 else None

    @hookimpl
    def on_play(self, kind: str, table: Table) -> Effects | None:
        if kind != "burn":
            return None
        return [Note(STARTS, table.seat), Remember(BURN, Coup(table.seat, table.owner))]

    @hookimpl
    def on_out(self, seat: int, tier: Tier, table: Table) -> Effects:
        burn = current_burn(table)
        if not burn or burn.by != seat:
            return []
        reward = [Note(SUCCEEDS, seat), Remember(BURNS, (*table[BURNS], burn))]
        return [Remember(BURN, None), *(reward if tier == OUT else ())]

    @hookimpl
    def labels(self, seat: int, table: Table) -> list[Text]:
        return [BURNING] if (burn := current_burn(table)) and burn.by == seat else []
