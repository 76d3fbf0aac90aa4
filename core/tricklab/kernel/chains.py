"""Calls the hooks that pluggy has registered and ordered, naming the rule behind each answer."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pluggy

from tricklab.kernel import hookspecs
from tricklab.kernel.calling import Answers, Impl, folder, gatherer
from tricklab.kernel.effects import Effect, Event
from tricklab.kernel.errors import KERNEL, RuleError
from tricklab.kernel.memo import Witness
from tricklab.kernel.resolve import RESOLVERS
from tricklab.kernel.rule import Rule
from tricklab.kernel.table import Table

Observer = Callable[[str, str, tuple[Any, ...], Any], None]
"""Hears of every call: the hook, the rule, the hook's arguments and what the rule returned."""
MAX_PLANS = 50_000
_set_rule = vars(Event)["rule"].__set__


def stamp(effect: Effect, rule: str) -> Effect:
    """The effect under this rule's id. It is copied only if it is already another rule's."""
    if effect.rule != rule:
        effect = copy(effect) if effect.rule else effect
        _set_rule(effect, rule)
    return effect


class Chain:
    """The implementations of one hook, in order. Every method takes all the hook's arguments."""

    def __init__(self, name: str, calls: Sequence[tuple[str, Impl]], hooks: "Hooks") -> None:
        self.name, self.calls, self.hooks, self.spec = name, calls, hooks, hookspecs.SPECS[name]
        self.rules = [rule for rule, _ in calls]
        self._plans: dict[tuple[Any, ...], Callable[..., Answers]] = {}
        self._parts: dict[tuple[str, ...], Chain] = {}
        self._effects = issubclass(self.spec.returns[0], Effect)
        self._types = frozenset(RESOLVERS if self.spec.returns == (Effect,) else self.spec.returns)

    @cached_property
    def gather(self) -> Callable[..., Answers]:
        """Gives each rule's answer."""
        return gatherer(self, self.calls)

    @cached_property
    def fold(self) -> Callable[..., Any]:
        """Gives the first argument, after each rule has had the chance to replace it."""
        return folder(self)

    def indexed(self, given: tuple[Any, ...], table: Table) -> Answers:
        """`gather`, calling again only those rules that needed the table for these arguments."""
        plan = self._plans.get(given)
        return plan(table) if plan else self._learn(given, table)

    def _learn(self, given: tuple[Any, ...], table: Table) -> Answers:
        if self.hooks.observer:
            return self.gather(*given, table)
        answers, plan, witness = [], [], Witness(table)
        for rule, impl, gather in self._singly:
            answers += (answer := gather(*given, witness))
            if witness.read_facts or witness.read_more:
                plan.append((rule, impl))
                witness = Witness(table)
            elif answer:
                plan.append((rule, (answer[0], None)))
        if len(self._plans) >= MAX_PLANS:
            self._plans.clear()
        self._plans[given] = gatherer(self, plan, given)
        return answers

    @cached_property
    def _singly(self) -> list[tuple[str, Impl, Callable[..., Answers]]]:
        return [(rule, impl, self.only(rule).gather) for rule, impl in self.calls]

    def only(self, *rules: str) -> "Chain":
        """This hook for some rules alone."""
        if rules not in self._parts:
            if len(self._parts) >= MAX_PLANS:
                self._parts.clear()
            calls = [each for each in self.calls if each[0] in rules]
            self._parts[rules] = type(self)(self.name, calls, self.hooks)
        return self._parts[rules]

    def accept(self, rule: str, answer: Any, restamp: bool = True) -> Any:
        """Check an answer's type, and stamp its effects."""
        kind, types = type(answer), self._types
        if kind is not list and kind is not tuple:
            if kind in types and not self.spec.many:
                return answer
        elif self._effects:
            for effect in answer:
                if type(effect) not in types:
                    break
                if not effect.rule:
                    _set_rule(effect, rule)
                elif effect.rule != rule and restamp and types.issuperset(map(type, answer)):
                    return [stamp(effect, rule) for effect in answer]
            else:
                return answer
        elif self.spec.many and types.issuperset(map(type, answer)):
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
        return self._wrap(gatherer(self, self.calls)(*args), args)

    def indexed(self, given: tuple[Any, ...], table: Table) -> Answers:
        return self.gather(*given, table)

    def fold(self, value: Any, *args: Any) -> Any:
        answers = self._wrap([(KERNEL, folder(self)(value, *args))], (value, *args))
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
