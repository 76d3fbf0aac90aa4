"""Plays one match on a referee and on tricklab at once, through the public interface."""

import tricklab

PASS = ("pass",)


def words(move):
    """A move, a play or a hand, in a form in which the order of cards does not matter."""
    return tuple(sorted(str(move).split()))


def lockstep(ruleset, referee, start, rng):
    """Fail at the first difference; `referee.seen` counts the decisions and the rare events."""
    game = ruleset.new_game(**start)
    log = []

    def same(what, theirs, ours):
        assert theirs == ours, f"{what}: tricklab {theirs}, referee {ours}\n{start}\n{log}"

    match = referee.match()
    question = next(match)
    while question:
        seat, kind, legal = question
        same("results", [(list(r.places), list(r.scores)) for r in game.results], referee.results)
        same("asked", game.over or (game.seat, game.decision.kind), (seat, kind))
        same("table", game.table and words(game.table), referee.top and referee.top.words)
        for other, hand in referee.held().items():
            same(f"hand {other}", sorted(map(str, game.hand(other))), sorted(hand))
        offered = [words(move) for move in game.legal_moves()]
        same("moves of one side only", set(offered) - set(legal), set(legal) - set(offered))
        same("number of moves", len(offered), len(legal))
        if rng.random() < 0.2 and (wrong := referee.wrong_move(seat, kind, legal, rng)):
            same(f"{wrong} refused", refuses(game, wrong), True)
        move, text = referee.choose(seat, kind, legal, rng)
        log.append(f"{seat} {kind}: {text}")
        same("move refused", refuses(game, text), False)
        referee.seen["decisions"] += 1
        try:
            question = match.send(move)
        except StopIteration:
            question = None
    same("results", [(list(r.places), list(r.scores)) for r in game.results], referee.results)
    same("over", game.over, True)


def refuses(game, text):
    try:
        game.apply(text)
    except tricklab.IllegalMove:
        return True
    return False


def ask(seat, kind, legal):
    """A question that answers itself when it has one answer."""
    legal = sorted(set(legal))
    return legal[0] if len(legal) == 1 else (yield seat, kind, legal)
