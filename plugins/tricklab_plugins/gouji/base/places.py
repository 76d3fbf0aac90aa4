from tricklab import Rule, Text, hookimpl, rule
from tricklab_plugins.gouji.facts import GOUJI

PLACES = (
    Text("First", "头科", "1位"),
    Text("Second", "二科", "2位"),
    Text("Third", "三科", "3位"),
    Text("Fourth", "四科", "4位"),
    Text("Second last", "二落", "5位"),
    Text("Last", "大落", "最下位"),
)


@rule(
    "place-names",
    zh="科落",
    ja="順位の呼び名",
    also=("头科", "頭科", "二科", "三科", "四科", "三四科", "二落", "大落"),
    category="base",
    **GOUJI,
)
class PlaceNames(Rule):
    """The places are called 头科, 二科, 三科, 四科, 二落 and 大落, from first to last.

    zh: 名次依次称为头科、二科、三科、四科、二落、大落。
    ja: 順位は上から頭科・二科・三科・四科・二落・大落と呼ぶ。
    """

    @hookimpl
    def titles(self) -> tuple[Text, ...]:
        return PLACES
