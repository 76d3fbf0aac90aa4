"""Which moves are legal on a turn, and why the others are not."""

from collections.abc import Sequence
from typing import Any

from tricklab.kernel.cards import SHORT, Hand, tally
from tricklab.kernel.chains import Answers, Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Memo, Witness
from tricklab.kernel.moves import PASS, Move, Play, Word
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

Stock = dict[tuple[int, int | None], tuple[Hand, int, list[Play]]]
"""By seat and size: a hand, its tally, and the plays that it can form."""
NO_STOCK: tuple[Hand, int, list[Play]] = (), 0, []
Offer = tuple[tuple[int | None, ...], tuple[Word, ...], tuple[Word, ...]]
OFFER, SPECIAL = "offer", "special"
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
        self.settings = {e.fact: e.value for _, given in hooks.settings.gather() for e in given}
        self.max_moves = max(2000, 20 * len(self.deck))
        self._memo = Memo(enabled=observer is None)

    def shapes(self, hand: Hand, size: int | None, table: Table) -> list[Play]:
        """The plays that a hand can form. Of two written alike, the first rule's stands."""
        answers = self.hooks.shapes.gather(hand, size, table)
        if len(answers) == 1:
            return [*answers[0][1]]
        by_text: dict[str, Play] = {}
        for _, plays in answers:
            for play in plays:
                by_text.setdefault(play.text, play)
        return [*by_text.values()]

    def legal(self, turn: Turn, table: Table, stock: Stock) -> tuple[tuple[Move, ...], bool]:
        """The moves of a turn, at least one, and whether any may rely on a special beat."""
        top, kind = table.top, turn.kind
        known = self._memo.situation(table, top, kind)
        sizes, passing, actions = known.get(OFFER) or known.answer(OFFER, self._offer, table, top, kind)
        plays = self._stocked(stock, turn.seat, sizes[0], table)
        for size in sizes[1:]:
            plays = plays + self._stocked(stock, turn.seat, size, table)
        try:
            moves: tuple[Move, ...] = (*filter(known.__getitem__, plays), *passing)
        except KeyError:
            judged = (p for p in plays if known.answer(p, self._judge, table, p, top, kind, known))
            moves = (*judged, *passing)
        return (moves or self._lapsed(plays, kind, table)) + actions, SPECIAL in known

    def special(self, play: Play, kind: str, table: Table) -> tuple[str, Special] | None:
        """The special beat that a legal play relies on, with its rule."""
        verdict = self._judge(table, play, table.top, kind, {})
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

    def _stocked(self, stock: Stock, seat: int, size: int | None, table: Table) -> list[Play]:
        """`shapes` for a seat. While its hand only shrinks, plays are only struck out."""
        hand = table.hands[seat]
        was, had, plays = stock.get((seat, size), NO_STOCK)
        if was is hand:
            return plays
        has = tally(hand)
        if was and not (had - has) & SHORT:
            plays = [play for play in plays if not (has - play.tally) & SHORT]
        else:
            witness: Any = Witness(table)
            plays = self.shapes(hand, size, witness)
            lasting = all(fact.scope == "match" for fact in witness.read_facts)
            if witness.read_more or not lasting or not self._memo.enabled:
                return plays
        stock[seat, size] = hand, has, plays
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
        self, table: Table, play: Play, top: Play | None, kind: str, known: dict[Any, Any]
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
                known[SPECIAL] = True
                return rule, special
        return False

    def _lapsed(self, plays: list[Play], kind: str, table: Table) -> tuple[Move, ...]:
        """The moves of a turn that has none: those that only soft vetoes stop, or else a pass."""
        top = table.top
        moves: list[Move] = [PASS, *(p for p in plays if not top or self._compare(p, top, table)[0])]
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
