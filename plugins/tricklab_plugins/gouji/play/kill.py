from tricklab import Effects, Note, Play, Remember, Rule, Table, Text, Turn, choice, hookimpl, rule
from tricklab_plugins.gouji.facts import BJ, CARD_BY_CARD, GOUJI, KILLED, outranks

KILLS = Text(
    "{seat} kills a big joker with two.",
    "{seat}大王2杀1！",
    "{seat}が大ジョーカーを2枚で討ち取る。",
)
WHO_MAY = {
    False: Text(
        "Anyone may answer a play with a big joker, even after passing.",
        "带大王的牌任何人都能打，过牌者也不例外。",
        "大ジョーカーを含む札には、パスした人も含めて誰でも出せる。",
    ),
    True: Text(
        "A player with no right to answer can do so only as a burn.",
        "本来无权压牌的人2杀1算烧牌。",
        "本来出せない人は、焼きとして出すことになる。",
    ),
}


@rule(
    "two-kill-one",
    zh="大王2杀1",
    ja="2枚で1枚討ち",
    also=("大王2殺1", "2杀1", "2殺1", "大王二杀一", "大王二殺一", "二杀一", "二殺一"),
    category="shape",
    after=("big-plays", "burning", "gouji-passing"),
    ranks="BJ",
    **GOUJI,
)
class TwoKillOne(Rule):
    """Two big jokers beat one, if the rest of the play beats the rest.

    zh: 两个大王可以打一个大王，其余的牌也须压过。
    ja: 大ジョーカー1枚には2枚で勝てる（残りの札も上回ること）。
    reading: Exactly two of the answer's big jokers are set against each one on the table.
    """

    as_burn: bool = choice(False, WHO_MAY)

    @hookimpl
    def any_size(self, play: Play) -> bool:
        return play.cards.count(BJ) >= 2

    @hookimpl
    def beats(self, play: Play, top: Play, table: Table) -> bool | None:
        slain = top.cards.count(BJ)
        if not slain or play.size != top.size + slain:
            return None
        rest = top.size - slain
        return play.cards.count(BJ) >= 2 * slain and (
            not rest or outranks(play.cards[:rest], top.cards[:rest], table[CARD_BY_CARD])
        )

    @hookimpl
    def turns(self, table: Table) -> list[Turn] | None:
        if not self.as_burn and table.top and BJ in table.top.cards:
            return [*map(Turn, table.after(table.owner))]
        return None

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if play.cards.count(BJ) >= 2 and table.top and play.size > table.top.size:
            return [Note(KILLS, table.seat), Remember(KILLED)]
        return []
