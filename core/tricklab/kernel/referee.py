"""Which moves are legal on a turn, and why the others are not."""

from collections.abc import Sequence
from typing import Any

from tricklab.kernel.cards import Hand
from tricklab.kernel.chains import Answers, Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Sieve
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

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
        remember = observer is None
        self._beating = Sieve(lambda *args: self._compare(*args) != (False, []), remember)
        self._special = Sieve(lambda *args: bool(self._compare(*args)[1]), remember)
        self._allowed = Sieve(lambda *args: not self._vetoes(*args), remember)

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

    def legal(self, turn: Turn, table: Table) -> tuple[Move, ...]:
        """The moves of `table.seat`, of which there is always at least one."""
        hand, top, hooks = table.hands[turn.seat], table.top, self.hooks
        offered: list[Any] = self.shapes(hand, top.size if top else None, table)
        if top:
            if hooks.sizes.calls:
                for size in self._other_sizes(top, table):
                    offered += self.shapes(hand, size, table)
            offered = self._beating.keep(offered, top, table)
        offered.append(PASS)
        context = turn.kind, top is None
        moves = self._allowed.keep(offered, context, table)
        if top and len(moves) < len(offered):
            refused = [play for play in offered[:-1] if play not in moves]
            special = self._special.keep(refused, top, table)
            moves[:0] = [play for play in special if self.special(play, turn, table)]
        if not moves:
            lapsed = [m for m in offered if all(v.soft for _, v in self._vetoes(m, context, table))]
            moves = [PASS] if PASS in lapsed or not lapsed else lapsed
        if hooks.actions.calls:
            for _, words in hooks.actions.indexed(top, turn.kind, table):
                moves += [word for word in words if word not in moves]
        return tuple(moves)

    def special(self, play: Play, turn: Turn, table: Table) -> tuple[str, Special] | None:
        """The special beat that this play relies on, with its rule."""
        if not table.top or not self._special.keep((play,), table.top, table):
            return None
        ordinary, specials = self._compare(play, table.top, table)
        tags = {veto.tag for _, veto in self._vetoes(play, (turn.kind, False), table)}
        if ordinary and not tags:
            return None
        return next((each for each in specials if tags.issubset(each[1].waives)), None)

    def refusal(self, move: Move, turn: Turn, table: Table) -> IllegalMove:
        """Why a play that the hand can form, or a pass, is not among the legal moves."""
        top = table.top
        if top and isinstance(move, Play):
            judge = next((rule for rule, _ in self.hooks.beats.calls), KERNEL)
            if move.size not in (top.size, *self._other_sizes(top, table)):
                return IllegalMove(WRONG_SIZE.fill(top=top), judge)
            if self._compare(move, top, table) == (False, []):
                judge, why = [(judge, False), *self.hooks.beats.gather(move, top, table)][-1]
                reason = why.reason if isinstance(why, Veto) else TOO_WEAK
                return IllegalMove(reason.fill(play=move, top=top), judge)
        rule, veto = self._vetoes(move, (turn.kind, top is None), table)[0]
        return IllegalMove(veto.reason, rule)

    def _other_sizes(self, top: Play, table: Table) -> list[int]:
        answers = self.hooks.sizes.indexed(top, table)
        return (
            sorted({size for _, sizes in answers for size in sizes} - {top.size}) if answers else []
        )

    def _compare(self, play: Play, top: Play, table: Table) -> tuple[bool, Answers]:
        """Whether `play` beats `top` in the ordinary way, and the special beats that apply."""
        ordinary, specials = False, []
        for rule, answer in self.hooks.beats.gather(play, top, table):
            if isinstance(answer, Special):
                specials.append((rule, answer))
            else:
                ordinary = answer is True
        return ordinary, specials

    def _vetoes(self, move: Move, context: tuple[str, bool], table: Table) -> Answers:
        if isinstance(move, Play):
            return self.hooks.veto.indexed(move, *context, table)
        return self.hooks.veto_pass.indexed(*context, table)
