"""Which moves are legal on a turn, and why the others are not."""

from collections import Counter
from collections.abc import Sequence

from tricklab.kernel.calling import Answers
from tricklab.kernel.cards import MOST_COPIES, SHORT, Hand
from tricklab.kernel.chains import Hooks, Observer
from tricklab.kernel.effects import Turn
from tricklab.kernel.errors import KERNEL, IllegalMove
from tricklab.kernel.facts import Settings
from tricklab.kernel.hookspecs import Special, Veto
from tricklab.kernel.language import Text
from tricklab.kernel.memo import Memo
from tricklab.kernel.moves import PASS, Move, Play
from tricklab.kernel.repertoire import Repertoire, Shapes, playable
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

MAX_CARDS = 12 * 54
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
        self.shapes = Shapes(hooks, self.settings)
        self.remembers = remember = observer is None
        self.strengths = Memo(lambda play, _, table: hooks.strength.fold(0, play, table), remember)
        self._beating = Memo(self._compare, remember)
        self._allowed = Memo(lambda *args: not self._vetoes(*args), remember)

    def legal(self, kind: str, table: Table, repertoire: Repertoire) -> tuple[Move, ...]:
        """The moves of `table.seat`, at least one. To lead, the repertoire must be narrowed."""
        _, held, plays, sponsored = repertoire
        top = table.top
        allowed = self._allowed.under(table, (kind, top is None))
        moves: list[Move] = []
        if top is None:
            for play in plays:
                if allowed.get(play) or allowed.answer(play, table):
                    moves.append(play)
        else:
            size, beats = top.size, self._beating.under(table, top).get
            for play in plays:
                if play.size == size:
                    verdict = beats(play)
                    if verdict is False or (held - play.tally) & SHORT:
                        continue
                    if (verdict is True and allowed.get(play)) or self._follows(play, kind, table):
                        moves.append(play)
                elif play.size > size:
                    break
            for play in sponsored and playable(sponsored, held):
                if play.size != size and self._follows(play, kind, table):
                    moves.append(play)
        if allowed.get(PASS) or allowed.answer(PASS, table):
            moves.append(PASS)
        elif not moves:
            moves = self._lapsed(playable(plays, held), kind, table)
        if self.hooks.actions.calls:
            for _, words in self.hooks.actions.indexed((top, kind), table):
                moves += [word for word in words if word not in moves]
        return tuple(moves)

    def special(self, play: Play, kind: str, table: Table) -> tuple[str, Special] | None:
        """The special beat that a legal play on the top relies on, with its rule."""
        if self._beating.under(table, table.top).get(play) is True:
            return None
        follows = self._follows(play, kind, table)
        return follows if isinstance(follows, tuple) else None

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

    def _follows(self, play: Play, kind: str, table: Table) -> bool | tuple[str, Special]:
        """Whether a play may go on the top, or the special beat without which it may not."""
        verdict = self._beating.under(table, table.top).answer(play, table)
        if type(verdict) is bool:
            return verdict and self._allowed.under(table, (kind, False)).answer(play, table)
        ordinary, specials = verdict
        tags = {veto.tag for _, veto in self._vetoes(play, (kind, False), table)}
        if ordinary and not tags:
            return True
        return next((each for each in specials if tags.issubset(each[1].waives)), False)

    def _lapsed(self, plays: list[Play], kind: str, table: Table) -> list[Move]:
        """The moves of a turn that has none: those that only soft vetoes stop, a pass first."""

        def lapses(move: Move) -> bool:
            return all(veto.soft for _, veto in self._vetoes(move, (kind, not table.top), table))

        if lapses(PASS):
            return [PASS]
        if table.top:
            beating = self._beating.under(table, table.top)
            plays = [play for play in plays if beating.answer(play, table)]
        return [*filter(lapses, plays)] or [PASS]

    def _compare(self, play: Play, top: Play, table: Table) -> bool | tuple[bool, Answers]:
        """Whether `play` beats `top` in the ordinary way, with the special beats if any apply."""
        ordinary, specials, beats = False, [], self.hooks.beats
        if play.size != top.size:
            beats = beats.only(*self.shapes.sponsors(play))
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
