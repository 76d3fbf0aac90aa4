"""Writes one function that calls each rule of a chain in turn, with the arguments that it names.

A loop that picked out each rule's arguments would cost more than most hooks do. The code holds
nothing but the templates below and the parameter names in `hookspecs`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from inspect import signature
from typing import TYPE_CHECKING, Any

from tricklab.kernel import hookspecs

if TYPE_CHECKING:
    from tricklab.kernel.chains import Chain

Answers = list[tuple[str, Any]]
Impl = tuple[Any, tuple[str, ...] | None]
"""A rule's method and the parameters that it takes, or its known answer and `None`."""

_FUNCTION = """
def make(accept, blame, finish, {names}):
    def call({parameters}):
        answers = []
        try:
            pass {steps}
        except Exception as error:
            raise blame(rule, error) from error
        return {result}
    return call
"""
_GATHER = """
            rule = rule{at}
            if (said := call{at}({wanted})) or said is False:
                answers.append((rule, accept(rule, said)))"""
_KNOWN = """
            answers.append(call{at})"""
_FOLD = """
            rule = rule{at}
            if (said := call{at}({wanted})) is not None and said is not {value}:
                {value} = finish(accept(rule, said))"""


def gatherer(chain: "Chain", calls: Sequence[tuple[str, Impl]]) -> Callable[..., Answers]:
    return _function(chain, calls, folds=False)


def folder(chain: "Chain") -> Callable[..., Any]:
    return _function(chain, chain.calls, folds=True)


def _function(chain: "Chain", calls: Sequence[tuple[str, Impl]], folds: bool) -> Callable[..., Any]:
    make = _maker(chain.name, tuple([wanted for _, (_, wanted) in calls]), folds)
    finish = tuple if chain.spec.many else lambda value: value
    named = [each for rule, (call, _) in calls for each in (rule, call)]
    return make(chain.accept, chain.blame, finish, *named)  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _maker(hook: str, wanted: tuple[tuple[str, ...] | None, ...], folds: bool) -> Any:
    parameters = [*signature(getattr(hookspecs, hook)).parameters]
    result = parameters[0] if folds else "answers"
    steps = [
        (_KNOWN if each is None else _FOLD if folds else _GATHER).format(
            at=at, wanted=", ".join(each or ()), value=result
        )
        for at, each in enumerate(wanted)
    ]
    source = _FUNCTION.format(
        names=", ".join(f"rule{at}, call{at}" for at in range(len(wanted))),
        parameters=", ".join(parameters),
        steps="".join(steps),
        result=result,
    )
    exec(source, scope := dict[str, Any]())
    return scope["make"]
