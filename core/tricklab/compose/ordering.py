"""Puts rules in order: by `before` and `after`, then by id."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from heapq import heappop, heappush

from tricklab.kernel.rule import RuleInfo


def covers(name: str, rule: RuleInfo, speaker: RuleInfo) -> bool:
    """Whether `speaker` means `rule` by `name`. Outside a family, its id covers its variants."""
    if rule.id == speaker.id:
        return False
    return name == rule.id or (name in rule.family and name not in (speaker.id, *speaker.family))


def in_order(rules: Iterable[RuleInfo]) -> list[str]:
    """The rules' ids in the order that they run. Raises `graphlib.CycleError`."""
    by_id = {rule.id: rule for rule in sorted(rules, key=lambda rule: rule.id)}
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(by_id, ()))
    kin: dict[str, list[RuleInfo]] = {}
    for rule in by_id.values():
        for name in (rule.id, *rule.family):
            kin.setdefault(name, []).append(rule)

    def named(rule: RuleInfo, names: Iterable[str]) -> list[str]:
        return [other.id for n in names for other in kin.get(n, ()) if covers(n, other, rule)]

    stated = [(rule.id, id) for rule in by_id.values() for id in named(rule, rule.before)]
    stated += [(id, rule.id) for rule in by_id.values() for id in named(rule, rule.after)]
    early = {id for id, rule in by_id.items() if "*" in rule.before}
    late = {id for id, rule in by_id.items() if "*" in rule.after}
    implied = [(a, b) for a in sorted(early) for b in by_id if b not in early]
    implied += [(a, b) for b in sorted(late) for a in by_id if a not in late]
    overruled = {(b, a) for a, b in stated}
    for first, second in stated + [pair for pair in implied if pair not in overruled]:
        sorter.add(second, first)
    sorter.prepare()
    ready: list[str] = []
    order = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heappush(ready, id)
        order.append(heappop(ready))
        sorter.done(order[-1])
    return order
