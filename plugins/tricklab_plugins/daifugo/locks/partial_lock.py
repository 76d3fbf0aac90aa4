from tricklab import Effects, Memory, Play, Remember, Rule, Table, Text, Veto, hookimpl, rule
from tricklab_plugins.daifugo.facts import LOCK
from tricklab_plugins.daifugo.locks.facts import locked, named_suits, streak, suited, symbols

MUST_INCLUDE = Text(
    "Every play of this trick must include {suits}.",
    "本轮每手牌都必须带 {suits}。",
    "この場では {suits} を含めて出してください。",
)


@rule(
    "partial-lock",
    game="daifugo",
    zh="部分锁定",
    ja="片縛り",
    also=("部分鎖定", "片しばり"),
    category="lock",
    spread="B",
    requires="sets",
    after="suit-lock",
    reads_suits=True,
)
class PartialLock(Rule):
    """Suits that two sets in a row share must be in every later play of the trick.

    zh: 连续两手同张有相同的花色时，本轮之后每手牌都必须带这些花色。
    ja: 続けて出た2つの組に共通するスートがあれば、場が流れるまでそのスートを含めて出す。
    reading: It is for sets of two or more. Later plays can add suits to the lock. A joker fills any
        suit, but a play with one starts no lock.
    """

    suits = Memory[tuple[str, ...]](
        (), "trick", Text("Must include {value}", "必须带 {value}", "{value} の片縛り")
    )

    @hookimpl
    def on_play(self, play: Play, table: Table) -> Effects:
        if play.shape != "set" or play.size < 2 or not (plays := streak(play, 2, table)):
            return []
        first, second = (set(named_suits(each, table)) for each in plays)
        shared = tuple(sorted(first & second))
        return [Remember(self.suits, shared, tag=LOCK)] if shared else []

    @hookimpl
    def veto(self, play: Play, table: Table) -> Veto | None:
        if not (lock := table[self.suits]):
            return None
        held = [one.suit for one in suited(play, table)]
        if len(set(lock).difference(held)) <= held.count(""):
            return None
        return locked(MUST_INCLUDE, suits=symbols(lock))
