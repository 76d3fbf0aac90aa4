from tricklab import rule
from tricklab_plugins.daifugo.places.facts import WithDownfall


@rule(
    "downfall",
    game="daifugo",
    zh="都落",
    ja="都落ち",
    category="place",
    spread="A",
    before="*",
)
class Downfall(WithDownfall):
    """If anyone else is first out, the last round's winner at once falls to the bottom.

    zh: 别人先出完时，上一局的大富豪立即变成大贫民。
    ja: 他の人が最初にあがると、前回の大富豪はその場で大貧民に落ちる。
    reading: The fallen hand is discarded. A foul finish topples nobody, and those who foul, before
        or after, rank below the fallen player.
    """
