from tricklab import (
    OUT,
    Effects,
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
    option,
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
    """A player with no right to answer a big play may burn it: beat it anyway, and then go out
    with a joker in every lead but the final 3.

    zh: 无权压够级牌的人可以烧牌：强行压过，此后除最后的3外手手挂王，直到出完。
    ja: 大物手に出す権利のない人も、焼きとして割り込める。その後は最後の3を除き、毎回ジョーカーを
        付けて出し切らなければならない。
    reading: The source gives no conditions. A burner has not passed, is not headless, has opened
        or failed the point, holds no 4, and keeps a joker for each rank from 5 to A still held;
        2s need one only if there is no such rank. Teammates may burn too. The offer is secret, and
        declining it is no pass. Burning a burner voids the first burn.
    """

    must_open: bool = option(
        False,
        "Only a player who has opened may burn.",
        "开了点才能烧牌。",
        "開点した人だけが焼ける。",
    )

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> list[Turn] | None:
        if not is_guarded(table):
            return None
        burners = (seat for seat in table.after(table.owner) if self._may_burn(seat, table))
        return [*(Turn(seat, "burn", self.info.id, True, OFFER) for seat in burners), *owed]

    def _may_burn(self, seat: int, table: Table) -> bool:
        hand = table.hands[seat]
        return (
            seat != opposite(table.owner)
            and FOUR not in hand
            and spare_jokers(hand) >= -1  # the burn itself can get rid of one group
            and not table[HEADLESS.of(seat)]
            and (table[OPENED.of(seat)] if self.must_open else not is_pending(seat, table))
        )

    @hookimpl
    def veto(self, play: Play, kind: str, leading: bool, table: Table) -> Veto | None:
        if kind == "burn":
            return Veto(TOO_FEW) if spare_jokers(table.hand, play.cards) < 0 else None
        if not (leading and (burn := table[BURN]) and burn.by == table.seat):
            return None
        if not play.jokers:
            final_three = table.hand[-1] == THREE and play.cards == table.hand
            return None if final_three else Veto(NO_JOKER, soft=True)
        return Veto(TOO_FEW, soft=True) if spare_jokers(table.hand, play.cards) < 0 else None

    @hookimpl
    def on_play(self, kind: str, table: Table) -> Effects | None:
        if kind != "burn":
            return None
        return [Note(STARTS, table.seat), Remember(BURN, Coup(table.seat, table.owner))]

    @hookimpl
    def on_out(self, seat: int, tier: Tier, table: Table) -> Effects:
        burn = table[BURN]
        if not burn or burn.by != seat:
            return []
        reward = [Note(SUCCEEDS, seat), Remember(BURNS, (*table[BURNS], burn))]
        return [Remember(BURN, None), *(reward if tier == OUT else ())]

    @hookimpl
    def labels(self, seat: int, table: Table) -> list[Text]:
        return [BURNING] if (burn := table[BURN]) and burn.by == seat else []
