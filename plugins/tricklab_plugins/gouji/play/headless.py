from tricklab import Effects, Remember, Rule, Table, Tier, hookimpl, rule
from tricklab_plugins.gouji.facts import GOUJI, HEADLESS, KEEPS_HEAD, REVOLTED, opposite


@rule(
    "headless",
    zh="无头",
    ja="無頭",
    category="turn",
    after=("revolt", "keep-head"),
    **GOUJI,
)
class Headless(Rule):
    """A player whose opposite has a place, or has revolted, is headless: free to answer anyone's
    big play and to be answered by anyone, but unable to burn or be burned.

    zh: 对头有了名次或革命后即为无头：能压任何人的够级牌，自己的够级牌谁都能压，不能烧牌也不能被烧。
    ja: 対面の順位が決まるか対面が革命すると無頭になる。誰の大物手にも出せ、自分の大物手にも誰でも
        出せるが、焼くことも焼かれることもない。
    reading: The source speaks of it only after a revolt.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        alone = (opposite(left.seat) for left in table.left)
        return [Remember(HEADLESS.of(seat)) for seat in alone if not table[KEEPS_HEAD.of(seat)]]

    @hookimpl
    def on_out(self, seat: int, tier: Tier, table: Table) -> Effects:
        if tier != REVOLTED and opposite(seat) in table.active:
            return [Remember(HEADLESS.of(opposite(seat)))]
        return []
