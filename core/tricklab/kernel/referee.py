"""Which moves are legal on a turn, and why the others are not."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse
from operator import attrgetter

from tricklab.kernel.calling import Answers
from tricklab.kernel.cards import MOST_COPIES, SHORT, Hand, tally
from tricklab.kernel.chains import Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.facts import Settings
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Memo
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.repertoire import Repertoire, narrowed
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

MAX_CARDS = 12 * 54
MAX_PLAYS = 50_000
_SIZE, _TEXT = attrgetter("size"), attrgetter("text")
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
        copies = Counter(self.deck).items()
        if len(self.deck) > MAX_CARDS or any(n > MOST_COPIES.get(one, 0) for one, n in copies):
            problem = (
                "there are more cards than the limit of 12 decks, or some that are never dealt"
            )
            raise hooks.error(hooks.deck.rules[-1], "deck", problem)
        given = hooks.settings.gather()
        self.settings = Settings((each.fact, each.value) for _, facts in given for each in facts)
        self.settings.deck = self.deck
        self.max_moves = max(2000, 20 * len(self.deck))
        self.remembers = remember = observer is None
        self.strengths = Memo(lambda play, _, table: hooks.strength.fold(0, play, table), remember)
        self._sponsors = lru_cache(MAX_PLAYS * remember)(self._find_sponsors)
        self._unsponsored: set[Play] = set()
        self._beating = Memo(self._compare, remember)
        self._allowed = Memo(lambda *args: not self._vetoes(*args), remember)

    def shapes(self, hand: Hand) -> list[Play]:
        """A hand's plays, by size. Of two written alike, the first rule's stands."""
        answers, plays = self.hooks.shapes.gather(hand, self.settings), []
        for _, answer in answers:
            plays += answer
        if len(answers) > 1 and len({*map(_TEXT, plays)}) < len(plays):
            plays = [*{play.text: play for play in reversed(plays)}.values()][::-1]
        plays.sort(key=_SIZE)
        return plays

    def repertoire(self, hand: Hand) -> Repertoire:
        plays, any_size = self.shapes(hand), False
        if self.hooks.any_size.calls and not self._unsponsored.issuperset(plays):
            if len(self._unsponsored) > MAX_PLAYS or not self.remembers:
                self._unsponsored.clear()
            self._unsponsored.update(filterfalse(self._sponsors, {*plays} - self._unsponsored))
            any_size = not self._unsponsored.issuperset(plays)
        return hand, tally(hand), plays, any_size

    def legal(self, kind: str, table: Table, repertoire: Repertoire) -> tuple[Move, ...]:
        """The moves of `table.seat`, at least one. To lead, the repertoire must be narrowed."""
        _, held, plays, any_size = repertoire
        top = table.top
        allowed = self._allowed.under(table, (kind, top is None))
        moves: list[Move] = []
        if top is None:
            for play in plays:
                if play in allowed.yes or (play not in allowed.no and allowed.answer(play, table)):
                    moves.append(play)
        else:
            size, beating = top.size, self._beating.under(table, top)
            weak = beating.no
            for play in plays:
                if play.size != size:
                    if not any_size and play.size > size:
                        break
                    if not (any_size and self._sponsors(play)):
                        continue
                if play in weak or (held - play.tally) & SHORT:
                    continue
                if (play in beating.yes and play in allowed.yes) or self._follows(
                    play, kind, table
                ):
                    moves.append(play)
        if PASS in allowed.yes or (PASS not in allowed.no and allowed.answer(PASS, table)):
            moves.append(PASS)
        elif not moves:
            moves = self._lapsed(narrowed(repertoire)[2], kind, table)
        if self.hooks.actions.calls:
            for _, words in self.hooks.actions.indexed((top, kind), table):
                moves += [word for word in words if word not in moves]
        return tuple(moves)

    def _follows(self, play: Play, kind: str, table: Table) -> bool:
        verdict = self._beating.under(table, table.top).answer(play, table)
        if type(verdict) is bool:
            return verdict and self._allowed.under(table, (kind, False)).answer(play, table)
        return bool(self._gets_through(play, verdict, kind, table))

    def special(self, play: Play, kind: str, table: Table) -> tuple[str, Special] | None:
        """The special beat that a legal play on the top relies on, with its rule."""
        beating = self._beating.under(table, table.top)
        if play in beating.yes or (verdict := beating.answer(play, table)) is True:
            return None
        through = self._gets_through(play, verdict, kind, table)
        return through if isinstance(through, tuple) else None

    def _gets_through(
        self, play: Play, verdict: tuple[bool, Answers], kind: str, table: Table
    ) -> bool | tuple[str, Special]:
        """Whether a play is legal without its special beats, or else the one that it needs."""
        ordinary, specials = verdict
        tags = {veto.tag for _, veto in self._vetoes(play, (kind, False), table)}
        if ordinary and not tags:
            return True
        return next((each for each in specials if tags.issubset(each[1].waives)), False)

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

    def _verdict(self, play: Play, top: Play, table: Table) -> bool | tuple[bool, Answers]:
        judged = play.size == top.size or self._sponsors(play)
        return bool(judged) and self._beating.under(table, top).answer(play, table)

    def _find_sponsors(self, play: Play) -> tuple[str, ...]:
        """The rules that judge this play against one of another size."""
        return tuple(rule for rule, asks in self.hooks.any_size.gather(play) if asks)

    def _lapsed(self, plays: list[Play], kind: str, table: Table) -> list[Move]:
        """The moves of a turn that has none: those that only soft vetoes stop, a pass first."""
        top, context = table.top, (kind, table.top is None)
        offered: list[Move] = [p for p in plays if not top or self._verdict(p, top, table)]
        offered.append(PASS)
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
