from tricklab import Rule, Table, Turn, hookimpl, rule


@rule(
    "play-on",
    game="daifugo",
    zh="自压",
    ja="続け出し",
    also="自壓",
    category="turn",
    spread="B",
)
class PlayOn(Rule):
    """When the others have passed, the last to play gets a turn too, and may beat their own cards.

    zh: 其他人都不出时，最后出牌的人也轮到一次，可以压自己的牌。
    ja: 他の全員がパスすると最後に出した人にも番が回り、自分のカードの上に続けて出せる。
    """

    @hookimpl
    def turns(self, owed: tuple[Turn, ...], table: Table) -> tuple[Turn, ...] | None:
        return (*owed, Turn(table.owner)) if table.top and table.owner in table.active else None
