"""Which moves are legal on a turn, and why the others are not."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter, itemgetter

from tricklab.kernel.cards import SHORT, Hand, tally
from tricklab.kernel.chains import Answers, Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.facts import Settings
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Memo, Situation
from tricklab.kernel.moves import PASS, Move, Play, Word
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

Stock = dict[tuple[int, int | None], tuple[Hand, int, list[Play]]]
"""By seat and size: a hand, its tally, and the plays that it can form."""
NO_STOCK: tuple[Hand, int, list[Play]] = (), 0, []
Offer = tuple[tuple[int | None, ...], tuple[Word, ...], tuple[Word, ...]]
_PLAYS, _TEXT = itemgetter(1), attrgetter("text")
TOO_WEAK = Text(
    "{play} does not beat {top}.", "{play} 压不过 {top}。", "{play} では {top} に勝てません。"
)
WRONG_SIZE = Text(
    "{top} must be followed by the same number of cards.",
    "跟 {top} 必须出相同的张数。",
    "{top} には同じ枚数で出してください。",
)


class Referee:
    """Rules, in order, made ready to run. An `observer` hears every call, so nothing is cached."""

    def __init__(self, rules: Sequence[Rule], observer: Observer | None = None) -> None:
        self.rules = tuple(rules)
        self.hooks = hooks = Hooks(self.rules, observer)
        self.deck: Hand = tuple(sorted(hooks.deck.fold(())))
        given = hooks.settings.gather()
        self.settings = Settings((each.fact, each.value) for _, facts in given for each in facts)
        self.max_moves = max(2000, 20 * len(self.deck))
        self._memo = Memo(enabled=observer is None)

    def shapes(self, hand: Hand) -> list[Play]:
        """The plays that a hand can form. Of two written alike, the first rule's stands."""
        plays = [*chain.from_iterable(map(_PLAYS, self.hooks.shapes.gather(hand, self.settings)))]
        if len({*map(_TEXT, plays)}) < len(plays):
            return [*{play.text: play for play in reversed(plays)}.values()][::-1]
        return plays

    def legal(self, turn: Turn, table: Table, stock: Stock) -> tuple[tuple[Move, ...], bool]:
        """The moves of `table.seat`, at least one, and whether any may rely on a special beat."""
        top, kind, seat = table.top, turn.kind, table.seat
        known = self._memo.situation(top, kind, table)
        sizes, passing, actions = known.offer or known.learn_offer(self._offer, table, top, kind)
        plays: list[Play] = []
        for size in sizes:
            was, _, stocked = stock.get((seat, size), NO_STOCK)
            plays += stocked if was is table.hands[seat] else self._restock(stock, size, table)
        try:
            moves: tuple[Move, ...] = (*filter(known.__getitem__, plays), *passing)
        except KeyError:
            moves = (*known.learn(plays, self._judge, table, top, kind, known), *passing)
        return (moves or self._lapsed(plays, kind, table)) + actions, known.has_special

    def special(self, play: Play, kind: str, table: Table) -> tuple[str, Special] | None:
        """The special beat that a legal play relies on, with its rule."""
        verdict = self._judge(table, play, table.top, kind, None)
        return None if isinstance(verdict, bool) else verdict

    def refusal(self, move: Move, turn: Turn, table: Table) -> IllegalMove:
        """Why a play that the hand can form, or a pass, is not among the legal moves."""
        top = table.top
        if top and isinstance(move, Play):
            judge = next((rule for rule, _ in self.hooks.beats.calls), KERNEL)
            if move.size not in self._offer(table, top, turn.kind)[0]:
                return IllegalMove(WRONG_SIZE.fill(top=top), judge)
            if self._compare(move, top, table) == (False, []):
                judge, why = [(judge, False), *self.hooks.beats.gather(move, top, table)][-1]
                reason = why.reason if isinstance(why, Veto) else TOO_WEAK
                return IllegalMove(reason.fill(play=move, top=top), judge)
        rule, veto = self._vetoes(move, turn.kind, table)[0]
        return IllegalMove(veto.reason, rule)

    def _restock(self, stock: Stock, size: int | None, table: Table) -> list[Play]:
        """The plays of a hand that has changed. While it only shrinks, they are only struck out."""
        hand = table.hands[table.seat]
        was, had, plays = stock.get((table.seat, size), NO_STOCK)
        if was is hand:
            return plays
        has = tally(hand)
        if was and not (had - has) & SHORT and self._memo.enabled:
            plays = plays and [play for play in plays if not (has - play.tally) & SHORT]
        elif size:
            plays = [play for play in self._restock(stock, None, table) if play.size == size]
        else:
            plays = self.shapes(hand)
        stock[table.seat, size] = hand, has, plays
        return plays

    def _offer(self, table: Table, top: Play | None, kind: str) -> Offer:
        """What a turn offers whatever the hand: the sizes of play, the pass, and other actions."""
        hooks, sizes = self.hooks, {top.size if top else None: None}
        for _, more in hooks.sizes.indexed(top, table) if top else ():
            sizes |= dict.fromkeys(more)
        words = (word for _, words in hooks.actions.indexed(top, kind, table) for word in words)
        passing = () if hooks.veto_pass.indexed(kind, top is None, table) else (PASS,)
        return tuple(sizes), passing, tuple(dict.fromkeys(words))

    def _judge(
        self, table: Table, play: Play, top: Play | None, kind: str, known: Situation | None
    ) -> bool | tuple[str, Special]:
        """Whether a play is legal, or the special beat that makes it so."""
        ordinary, specials = self._compare(play, top, table) if top else (True, [])
        if not ordinary and not specials:
            return False
        vetoes = self.hooks.veto.indexed(play, kind, top is None, table)
        if ordinary and not vetoes:
            return True
        for rule, special in specials:
            if all(veto.tag in special.waives for _, veto in vetoes):
                if known is not None:
                    known.has_special = True
                return rule, special
        return False

    def _lapsed(self, plays: list[Play], kind: str, table: Table) -> tuple[Move, ...]:
        """The moves of a turn that has none: those that only soft vetoes stop, or else a pass."""
        top = table.top
        moves: list[Move] = [
            PASS,
            *(p for p in plays if not top or self._compare(p, top, table)[0]),
        ]
        moves = [m for m in moves if all(veto.soft for _, veto in self._vetoes(m, kind, table))]
        return (PASS,) if PASS in moves or not moves else tuple(moves)

    def _compare(self, play: Play, top: Play, table: Table) -> tuple[bool, Answers]:
        """Whether `play` beats `top` in the ordinary way, and the special beats that apply."""
        ordinary, specials = False, []
        for rule, answer in self.hooks.beats.gather(play, top, table):
            if isinstance(answer, Special):
                specials.append((rule, answer))
            else:
                ordinary = answer is True
        return ordinary, specials

    def _vetoes(self, move: Move, kind: str, table: Table) -> Answers:
        if isinstance(move, Play):
            return self.hooks.veto.indexed(move, kind, table.top is None, table)
        return self.hooks.veto_pass.indexed(kind, table.top is None, table)
