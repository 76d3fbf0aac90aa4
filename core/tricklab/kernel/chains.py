"""Calls the hooks that pluggy has registered and ordered, naming the rule behind each answer."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any

import pluggy

from tricklab.kernel import hookspecs
from tricklab.kernel.effects import Effect
from tricklab.kernel.errors import KERNEL, RuleError
from tricklab.kernel.memo import Witness
from tricklab.kernel.rule import Rule

Answers = list[tuple[str, Any]]
Call = Callable[..., Any]
Observer = Callable[[str, str, tuple[Any, ...], Any], None]
"""Hears of every call: the hook, the rule, the hook's arguments and what the rule returned."""
MAX_PLANS = 50_000


def stamp(effect: Effect, rule: str) -> Effect:
    """The effect under this rule's id. It is copied only if it is already another rule's."""
    if effect.rule != rule:
        effect = copy(effect) if effect.rule else effect
        object.__setattr__(effect, "rule", rule)
    return effect


class Chain:
    """The implementations of one hook, in order. Every method takes all the hook's arguments."""

    def __init__(self, name: str, calls: Sequence[tuple[str, Call]], hooks: "Hooks") -> None:
        self.name, self.calls, self.hooks, self.spec = name, calls, hooks, hookspecs.SPECS[name]
        self._plans: dict[tuple[Any, ...], list[tuple[str, Call | None, Any]]] = {}
        self._alone: dict[tuple[str, ...], Chain] = {}
        self._plain = frozenset(t for t in self.spec.returns if not issubclass(t, Effect))

    def gather(self, *args: Any) -> Answers:
        """Each rule's answer."""
        answers = []
        for rule, call in self.calls:
            try:
                answer = call(*args)
            except Exception as error:
                raise self.blame(rule, error) from error
            if answer is not None and (answer := self.accept(rule, answer)) is not None:
                answers.append((rule, answer))
        return answers

    def fold(self, value: Any, *args: Any) -> Any:
        """The value after each rule has had the chance to replace it."""
        for rule, call in self.calls:
            try:
                answer = call(value, *args)
            except Exception as error:
                raise self.blame(rule, error) from error
            if answer is not None:
                self.accept(rule, answer)
                value = tuple(answer) if self.spec.many else answer
        return value

    def indexed(self, *args: Any) -> Answers:
        """`gather`, calling again only those rules that needed the table for these arguments."""
        plan = self._plans.get(args[:-1])
        if plan is None:
            return self._learn(args)
        answers = []
        for rule, call, answer in plan:
            if call is not None:
                try:
                    answer = call(*args)
                except Exception as error:
                    raise self.blame(rule, error) from error
                if answer is None or answer == [] or (answer := self.accept(rule, answer)) is None:
                    continue
            answers.append((rule, answer))
        return answers

    def _learn(self, args: tuple[Any, ...]) -> Answers:
        if self.hooks.observer:
            return self.gather(*args)
        answers: Answers = []
        plan: list[tuple[str, Call | None, Any]] = []
        witness = Witness(args[-1])
        for rule, call in self.calls:
            try:
                answer = call(*args[:-1], witness)
            except Exception as error:
                raise self.blame(rule, error) from error
            if answer is not None and (answer := self.accept(rule, answer)) is not None:
                answers.append((rule, answer))
            if witness.read_facts or witness.read_more:
                plan.append((rule, call, None))
                witness = Witness(args[-1])
            elif answer is not None:
                plan.append((rule, None, answer))
        if len(self._plans) >= MAX_PLANS:
            self._plans.clear()
        self._plans[args[:-1]] = plan
        return answers

    def only(self, *rules: str) -> "Chain":
        """This hook for some rules alone."""
        if rules not in self._alone:
            calls = [each for each in self.calls if each[0] in rules]
            self._alone[rules] = type(self)(self.name, calls, self.hooks)
        return self._alone[rules]

    def accept(self, rule: str, answer: Any, restamp: bool = True) -> Any:
        """Check an answer's type and stamp its effects. An empty list is no answer."""
        returns = self.spec.returns
        if not self.spec.many:
            if isinstance(answer, returns):
                return answer
        elif type(answer) is list or type(answer) is tuple:
            if self._plain.issuperset(map(type, answer)):
                return answer or None
            checked = []
            for item in answer:
                if not isinstance(item, returns):
                    break
                if isinstance(item, Effect) and (restamp or not item.rule):
                    item = stamp(item, rule)
                checked.append(item)
            else:
                return checked
        wanted = ("a list of " if self.spec.many else "") + " or ".join(t.__name__ for t in returns)
        raise self.blame(rule, f"it returned {answer!r:.80}, but must return {wanted}, or None")

    def blame(self, rule: str, problem: Exception | str) -> RuleError:
        if isinstance(problem, RuleError):
            return copy(problem)
        said = problem if isinstance(problem, str) else f"{type(problem).__name__}: {problem}"
        return self.hooks.error(rule, self.name, said)


class WrappedChain(Chain):
    """A hook with pluggy wrappers. Each is sent the list of answers, a fold's being its result."""

    def gather(self, *args: Any) -> Answers:
        return self._wrap(super().gather(*args), args)

    indexed = gather

    def fold(self, value: Any, *args: Any) -> Any:
        answers = self._wrap([(KERNEL, super().fold(value, *args))], (value, *args))
        return answers[-1][1] if answers else value

    def _wrap(self, answers: Answers, args: tuple[Any, ...]) -> Answers:
        for rule, caller in self.hooks.wrappers[self.name]:
            authors = {id(answer): author for author, answer in answers}
            inner = [lambda given=answer: given for _, answer in reversed(answers)]
            try:
                named = dict(zip(caller.spec.argnames, args, strict=True))  # type: ignore[union-attr]
                results = list(caller.call_extra(inner, named))
            except Exception as error:
                raise self.blame(rule, error) from error
            checked = ((authors.get(id(r), rule), self.accept(rule, r, False)) for r in results)
            answers = [(author, answer) for author, answer in checked if answer is not None]
        return answers


class Hooks:
    """One plugin manager for a rule set, and a chain for each hook, as its attributes."""

    __slots__ = ("manager", "observer", "wrappers", *hookspecs.SPECS)

    def __init__(self, rules: Sequence[Rule], observer: Observer | None = None) -> None:
        self.observer = observer
        self.manager = pluggy.PluginManager("tricklab")
        self.manager.add_hookspecs(hookspecs)
        for rule in reversed(rules):  # pluggy calls the last registered first
            self.manager.register(rule, rule.info.id)
        self.manager.check_pending()
        self.wrappers: dict[str, list[tuple[str, pluggy.HookCaller]]] = {}
        for name in hookspecs.SPECS:
            setattr(self, name, self._chain(name, rules))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Chain: ...

    def error(self, rule: str, hook: str, problem: str) -> RuleError:
        plugin = self.manager.get_plugin(rule)
        package = type(plugin).__module__.partition(".")[0] if plugin else ""
        return RuleError(rule, hook, problem, package)

    def _chain(self, name: str, rules: Sequence[Rule]) -> Chain:
        caller = getattr(self.manager.hook, name)
        calls = []
        for impl in caller.get_hookimpls():
            if impl.wrapper or impl.hookwrapper:
                others = [rule for rule in rules if rule is not impl.plugin]
                alone = self.manager.subset_hook_caller(name, others)
                self.wrappers.setdefault(name, []).append((impl.plugin_name, alone))
            else:
                calls.append((impl.plugin_name, self._bind(name, impl, caller.spec.argnames)))
        return (WrappedChain if name in self.wrappers else Chain)(name, calls[::-1], self)

    def _bind(self, name: str, impl: pluggy.HookImpl, offered: tuple[str, ...]) -> Call:
        """The implementation as a function of all the hook's arguments."""
        call = _taking(impl.function, impl.argnames + impl.kwargnames, offered)
        if (observer := self.observer) is None:
            return call

        def observed(*args: Any) -> Any:
            answer = call(*args)
            observer(name, impl.plugin_name, args, answer)
            return answer

        return observed


def _taking(function: Call, wanted: tuple[str, ...], offered: tuple[str, ...]) -> Call:
    return function if wanted == offered else _adapter(wanted, offered)(function)


@cache
def _adapter(wanted: tuple[str, ...], offered: tuple[str, ...]) -> Callable[[Call], Call]:
    # Compiled, because picking from *args at each call costs more than most hooks do.
    passed = ", ".join(name for name in wanted if name in offered)
    return eval(f"lambda hook: lambda {', '.join(offered)}: hook({passed})")  # type: ignore[no-any-return]
