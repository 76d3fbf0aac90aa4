from tricklab import Effects, Reseat, Rule, Table, hookimpl, rule


@rule(
    "reseat",
    game="daifugo",
    zh="改变座次",
    ja="席替え",
    also=("改變座次", "Reseating"),
    category="turn",
    spread="A",
)
class Reseating(Rule):
    """Before each later round, players sit in the order in which they finished.

    zh: 每局开始前，按上一局的名次重排座次。
    ja: 各ゲームの前に、前回の順位どおりに席を並べ替える。
    reading: Seats keep their numbers; only the playing order changes.
    """

    @hookimpl
    def on_round_start(self, table: Table) -> Effects:
        return [Reseat(table.previous)] if table.previous else []
