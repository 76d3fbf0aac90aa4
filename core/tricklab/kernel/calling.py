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
def make(accept, blame, {names}):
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
                {value} = accept(rule, said)"""
_FOLD_MANY = _FOLD.replace("accept(rule, said)", "tuple(accept(rule, said))")


def gatherer(
    chain: "Chain", calls: Sequence[tuple[str, Impl]], given: tuple[Any, ...] = ()
) -> Callable[..., Answers]:
    """Gathers from `calls`. It takes those of the hook's arguments that come after `given`."""
    return _function(chain, calls, given, _GATHER)


def folder(chain: "Chain") -> Callable[..., Any]:
    return _function(chain, chain.calls, (), _FOLD_MANY if chain.spec.many else _FOLD)


def _function(
    chain: "Chain", calls: Sequence[tuple[str, Impl]], given: tuple[Any, ...], step: str
) -> Callable[..., Any]:
    make = _maker(chain.name, tuple([wanted for _, (_, wanted) in calls]), len(given), step)
    named = [each for rule, (call, _) in calls for each in (rule, call)]
    return make(chain.accept, chain.blame, *given, *named)  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _maker(hook: str, wanted: tuple[tuple[str, ...] | None, ...], given: int, step: str) -> Any:
    parameters = [*signature(getattr(hookspecs, hook)).parameters]
    result = "answers" if step is _GATHER else parameters[0]
    steps = [
        (_KNOWN if each is None else step).format(at=at, wanted=", ".join(each or ()), value=result)
        for at, each in enumerate(wanted)
    ]
    source = _FUNCTION.format(
        names=", ".join(parameters[:given] + [f"rule{at}, call{at}" for at in range(len(wanted))]),
        parameters=", ".join(parameters[given:]),
        steps="".join(steps),
        result=result,
    )
    exec(source, scope := dict[str, Any]())
    return scope["make"]
