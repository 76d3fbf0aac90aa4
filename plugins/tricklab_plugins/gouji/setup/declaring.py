from tricklab import (
    Ask,
    Cancel,
    Effect,
    Effects,
    Remember,
    Rule,
    Score,
    Table,
    Text,
    Word,
    hookimpl,
    option,
    rule,
)
from tricklab_plugins.gouji.facts import (
    DECLARED,
    FAILED,
    FOUR,
    GOUJI,
    NATURAL,
    OPENED,
    POINTS,
    opposite,
)

OFFER = Text("Declare your point?", "要宣点吗？", "宣点しますか？")
ANSWERS = (
    Word("yes", Text("declare", "宣点", "宣点する"), ("宣點", "宣")),
    Word("pass", Text("do not declare", "不宣", "宣点しない"), ("不宣点", "不宣點")),
)


@rule(
    "declaring",
    zh="宣点",
    ja="宣点",
    also=("宣點", "宣", "declare"),
    category="setup",
    after=("opening", "revolt", "keep-head", "headless", "point-score"),
    relies_on="opening",
    **GOUJI,
)
class Declaring(Rule):
    """Before play, anyone may declare that they will open and their opposite will not. The pair
    then stake {points} on it{@point-score? in place of their point scores}, or {both} if both
    declared.

    zh: 出牌前可以宣点：自己开点且对头不开点才算成功。{@point-score?这一对不再记点分，}
        成功得{points}分、对头扣{points}分，
        失败则相反；双方都宣点时输赢{both}分，都失败不计分。
    ja: プレイの前に、自分は開点し対面は開点しないと宣言できる。
        その2人は{@point-score?開点の得点の代わりに}{points}点を賭け、
        2人とも宣言したときは{both}点を賭ける（どちらも失敗なら0点）。
    reading: The answers are shown together. Nobody is asked whose own point has failed, or whose
        opposite is natural, has no 4 or has revolted.
    """

    points: int = option(4, within=(1, 1000))
    both: int = option(8, within=(1, 1000))

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [
            Ask("declare", seat, ANSWERS, Remember(DECLARED.of(seat)), OFFER, sealed=True)
            for seat in table.active
            if table[POINTS]
            and not table[FAILED.of(seat)]
            and not table[NATURAL.of(opposite(seat))]
            and FOUR in table.hands[opposite(seat)]  # a revolutionary holds nothing
        ]

    @hookimpl
    def on_round_end(self, table: Table) -> Effects:
        effects: list[Effect] = []
        for seat, rival in ((0, 3), (1, 4), (2, 5)):
            ahead = table[OPENED.of(seat)] - table[OPENED.of(rival)]
            match table[DECLARED.of(seat)], table[DECLARED.of(rival)]:
                case True, True:
                    won = self.both * ahead
                case True, False:
                    won = self.points if ahead > 0 else -self.points
                case False, True:
                    won = -self.points if ahead < 0 else self.points
                case _:
                    continue
            effects += [Cancel("point-score", (seat, rival)), Score(seat, won), Score(rival, -won)]
        return effects
