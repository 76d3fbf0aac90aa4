"""Calls the hooks that pluggy has registered and ordered, naming the rule behind each answer."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from inspect import signature
from traceback import extract_tb
from typing import TYPE_CHECKING, Any

import pluggy

from tricklab.kernel import hookspecs
from tricklab.kernel.effects import Effect
from tricklab.kernel.errors import KERNEL, RuleError
from tricklab.kernel.memo import Witness
from tricklab.kernel.resolve import RESOLVERS
from tricklab.kernel.rule import Rule

Answers = list[tuple[str, Any]]
Impl = tuple[Callable[..., Any], tuple[str, ...]]
"""A rule's method, and the parameters that it takes."""
Observer = Callable[[str, str, tuple[Any, ...], Any], None]
"""Hears of every call: the hook, the rule, the hook's arguments and what the rule returned."""
_PARAMETERS = {hook: signature(getattr(hookspecs, hook)).parameters for hook in hookspecs.SPECS}
MAX_PLANS = 50_000


def stamp(effect: Effect, rule: str) -> Effect:
    """The effect under this rule's id. It is copied only if it is already another rule's."""
    if effect.rule != rule:
        effect = copy(effect) if effect.rule else effect
        object.__setattr__(effect, "rule", rule)
    return effect


class Chain:
    """The implementations of one hook, in order. Every method takes all the hook's arguments."""

    def __init__(self, name: str, calls: Sequence[tuple[str, Impl]], hooks: "Hooks") -> None:
        self.name, self.calls, self.hooks, self.spec = name, calls, hooks, hookspecs.SPECS[name]
        self.rules = [rule for rule, _ in calls]
        self.raw = _together(name, [impl for _, impl in calls])
        """Calls every rule, and gives what each returned, unchecked."""
        self._each: list[tuple[str, Callable[..., Any]]] = []
        self._plans: dict[tuple[Any, ...], tuple[Answers, Chain | None]] = {}
        self._parts: dict[tuple[str, ...], Chain] = {}
        self._effects = issubclass(self.spec.returns[0], Effect)
        self._types = frozenset(RESOLVERS if self.spec.returns == (Effect,) else self.spec.returns)

    def gather(self, *args: Any) -> Answers:
        """Each rule's answer."""
        try:
            results = self.raw(*args)
        except Exception as error:
            line = extract_tb(error.__traceback__, 2)[-1].lineno or 1
            raise self.blame(self.rules[line - 1], error) from error
        answers = []
        if any(results) or False in results:
            for at, answer in enumerate(results):
                if answer or answer is False:
                    answers.append((self.rules[at], self.accept(self.rules[at], answer)))
        return answers

    def fold(self, value: Any, *args: Any) -> Any:
        """The value after each rule has had the chance to replace it."""
        for rule, call in self._each or self._singly():
            try:
                (answer,) = call(value, *args)
            except Exception as error:
                raise self.blame(rule, error) from error
            if answer is not None and answer is not value:
                self.accept(rule, answer)
                value = tuple(answer) if self.spec.many else answer
        return value

    def indexed(self, *args: Any) -> Answers:
        """`gather`, calling again only those rules that needed the table for these arguments."""
        plan = self._plans.get(args[:-1])
        if plan is None:
            return self.gather(*args) if self.hooks.observer else self._learn(*args)
        fixed, live = plan
        answers = live and live.gather(*args)
        if answers and fixed:
            return sorted(fixed + answers, key=lambda answer: self.rules.index(answer[0]))
        return answers or fixed

    def _learn(self, *args: Any) -> Answers:
        answers, live, given, witness = [], [], args[:-1], Witness(args[-1])
        for rule, call in self._each or self._singly():
            try:
                (answer,) = call(*given, witness)
            except Exception as error:
                raise self.blame(rule, error) from error
            if answer is not None and answer != []:
                answers.append((rule, self.accept(rule, answer)))
            if witness.read_facts or witness.read_more:
                live.append(rule)
                witness = Witness(args[-1])
        if len(self._plans) >= MAX_PLANS:
            self._plans.clear()
            self._parts.clear()
        fixed = [answer for answer in answers if answer[0] not in live]
        self._plans[given] = fixed, self.only(*live) if live else None
        return answers

    def _singly(self) -> list[tuple[str, Callable[..., Any]]]:
        self._each = [(rule, _together(self.name, [impl])) for rule, impl in self.calls]
        return self._each

    def only(self, *rules: str) -> "Chain":
        """This hook for some rules alone."""
        if rules not in self._parts:
            calls = [each for each in self.calls if each[0] in rules]
            self._parts[rules] = type(self)(self.name, calls, self.hooks)
        return self._parts[rules]

    def accept(self, rule: str, answer: Any, restamp: bool = True) -> Any:
        """Check an answer's type, and stamp its effects."""
        kind = type(answer)
        if kind is list or kind is tuple:
            if self._effects:
                for item in answer:
                    if type(item) not in self._types or item.rule != rule:
                        break
                else:
                    return answer
                if self._types.issuperset(map(type, answer)):
                    return [e if e.rule and not restamp else stamp(e, rule) for e in answer]
            elif self.spec.many and self._types.issuperset(map(type, answer)):
                return answer
        elif kind in self._types and not self.spec.many:
            return answer
        returns = self.spec.returns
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
            given = (answer for answer in results if answer is not None)
            answers = [(by := authors.get(id(a), rule), self.accept(by, a, False)) for a in given]
        return answers


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        # pluggy's careful look at every attribute of every rule would be half of loading a preset.
        marked = hasattr(getattr(type(plugin), name, None), "tricklab_impl")
        return super().parse_hookimpl_opts(plugin, name) if marked else None


class Hooks:
    """One plugin manager for a rule set, and a chain for each hook, as its attributes."""

    __slots__ = ("manager", "observer", "wrappers", *hookspecs.SPECS)

    def __init__(self, rules: Sequence[Rule], observer: Observer | None = None) -> None:
        self.observer = observer
        self.manager = _Manager("tricklab")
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

    def _bind(self, name: str, impl: pluggy.HookImpl, offered: tuple[str, ...]) -> Impl:
        wanted = tuple(each for each in impl.argnames + impl.kwargnames if each in offered)
        if (observer := self.observer) is None:
            return impl.function, wanted

        def observed(*args: Any) -> Any:
            answer = impl.function(*(args[offered.index(each)] for each in wanted))
            observer(name, impl.plugin_name, args, answer)
            return answer

        return observed, offered


def _together(hook: str, impls: Sequence[Impl]) -> Callable[..., tuple[Any, ...]]:
    """One function of the hook's arguments that calls every implementation."""
    return _template(hook, tuple(wanted for _, wanted in impls))(*(call for call, _ in impls))  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _template(hook: str, wanted: tuple[tuple[str, ...], ...]) -> Any:
    # Compiled, since a loop that picks each rule's arguments costs more than most hooks do. Each
    # call has a line of its own, which is how an exception is traced to its rule.
    offered = ", ".join(_PARAMETERS[hook])
    names = ", ".join(f"rule{at}" for at in range(len(wanted)))
    calls = "".join(f"rule{at}({', '.join(each)}),\n" for at, each in enumerate(wanted))
    return eval(f"lambda {names}: lambda {offered}: ({calls})")
