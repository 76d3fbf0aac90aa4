"""Which moves are legal on a turn, and why the others are not."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any

from tricklab.kernel.cards import MOST_COPIES, Hand, tally
from tricklab.kernel.chains import Answers, Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.facts import Settings
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Memo
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.repertoire import Repertoire
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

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
        if any(count > MOST_COPIES.get(one, 0) for one, count in Counter(self.deck).items()):
            problem = (
                "there are more cards than the limit of 12 decks, or some that are never dealt"
            )
            raise hooks.error(hooks.deck.rules[-1], "deck", problem)
        given = hooks.settings.gather()
        self.settings = Settings((each.fact, each.value) for _, facts in given for each in facts)
        self.settings.deck = self.deck
        self.max_moves = max(2000, 20 * len(self.deck))
        self._remembers = remember = observer is None
        self.strengths = Memo(lambda play, _, table: hooks.strength.fold(0, play, table), remember)
        self._sponsors = lru_cache(50_000 * remember)(self._find_sponsors)
        self._beating = Memo(self._compare, remember)
        self._allowed = Memo(lambda *args: not self._vetoes(*args), remember)

    def shapes(self, hand: Hand) -> list[Play]:
        """The plays that a hand can form. Of two written alike, the first rule's stands."""
        answers = self.hooks.shapes.gather(hand, self.settings)
        plays = [*chain.from_iterable(map(_PLAYS, answers))]
        if len(answers) > 1 and len({*map(_TEXT, plays)}) < len(plays):
            return [*{play.text: play for play in reversed(plays)}.values()][::-1]
        return plays

    def repertoire(self, hand: Hand, earlier: Repertoire | None = None) -> Repertoire:
        """A hand's plays, worked out from an earlier hand's where that can be done."""
        held = tally(hand)
        shrunk = earlier.shrunk_to(hand, held) if earlier is not None and self._remembers else None
        if shrunk is None:
            plays = self.shapes(hand)
            any_size = [*filter(self._sponsors, plays)] if self.hooks.any_size.calls else []
            shrunk = Repertoire(hand, held, {None: plays}, any_size)
            shrunk[None] = plays
        return shrunk

    def legal(self, turn: Turn, table: Table, plays: Repertoire) -> tuple[Move, ...]:
        """The moves of `table.seat`, of which there is at least one."""
        top, hooks = table.top, self.hooks
        offered: list[Any]
        if top is None:
            offered = [*plays[None], PASS]
        else:
            offered = plays[top.size]
            if plays.any_size:
                offered = offered + [play for play in plays.any_size if play.size != top.size]
            offered = self._beating.keep(offered, top, table) if offered else []
            offered.append(PASS)
        moves = self._allowed.keep(offered, (turn.kind, top is None), table)
        if top and len(moves) < len(offered):
            known = self._beating.under(table, top).get
            rescued = (
                m for m in offered if known(m) is not True and self.special(m, turn.kind, table)
            )
            moves[:0] = [move for move in rescued if move not in moves]
        if not moves:
            moves = self._lapsed(offered, (turn.kind, top is None), table)
        if hooks.actions.calls:
            for _, words in hooks.actions.indexed(top, turn.kind, table):
                moves += [word for word in words if word not in moves]
        return tuple(moves)

    def special(self, move: Move, kind: str, table: Table) -> tuple[str, Special] | None:
        """The special beat that a move relies on, with its rule."""
        if not table.top or type(move) is not Play:
            return None
        known = self._beating.under(table, table.top)
        verdict = known[move] if move in known else known.work(move, table)
        if type(verdict) is bool:
            return None
        ordinary, specials = verdict
        tags = {veto.tag for _, veto in self._vetoes(move, (kind, False), table)}
        if ordinary and not tags:
            return None
        return next((each for each in specials if tags.issubset(each[1].waives)), None)

    def refusal(self, move: Move, turn: Turn, table: Table) -> IllegalMove:
        """Why a play that the hand can form, or a pass, is not among the legal moves."""
        top = table.top
        if top and isinstance(move, Play) and not self._compare(move, top, table):
            judge = [*self.hooks.beats.rules, KERNEL][0]
            if move.size != top.size:
                return IllegalMove(WRONG_SIZE.fill(top=top), judge)
            judge, why = [(judge, False), *self.hooks.beats.gather(move, top, table)][-1]
            reason = why.reason if isinstance(why, Veto) else TOO_WEAK
            return IllegalMove(reason.fill(play=move, top=top), judge)
        rule, veto = self._vetoes(move, (turn.kind, top is None), table)[0]
        return IllegalMove(veto.reason, rule)

    def _find_sponsors(self, play: Play) -> tuple[str, ...]:
        """The rules that judge this play against one of another size."""
        return tuple(rule for rule, asks in self.hooks.any_size.gather(play) if asks)

    def _lapsed(self, offered: list[Move], context: tuple[str, bool], table: Table) -> list[Move]:
        """The moves of a turn that has none: those that only soft vetoes stop, a pass first."""
        moves = [m for m in offered if all(v.soft for _, v in self._vetoes(m, context, table))]
        return [PASS] if PASS in moves or not moves else moves

    def _compare(self, play: Play, top: Play, table: Table) -> bool | tuple[bool, Answers]:
        """Whether `play` beats `top` in the ordinary way, with the special beats if any apply."""
        ordinary, specials, beats = False, [], self.hooks.beats
        if play.size != top.size:
            beats = beats.only(*self._sponsors(play))
        for rule, answer in beats.gather(play, top, table):
            if type(answer) is Special:
                specials.append((rule, answer))
            else:
                ordinary = answer is True
        return (ordinary, specials) if specials else ordinary

    def _vetoes(self, move: Move, context: tuple[str, bool], table: Table) -> Answers:
        if type(move) is Play:
            return self.hooks.veto.gather(move, *context, table)
        return self.hooks.veto_pass.gather(*context, table)
