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
    for rule in by_id.values():
        for other in by_id.values() if rule.before or rule.after else ():
            earlier = any(covers(name, other, rule) for name in rule.before)
            later = any(covers(name, other, rule) for name in rule.after)
            named_back = any(covers(name, rule, other) for name in other.before + other.after)
            if not (earlier or later or named_back):
                earlier = "*" in rule.before and "*" not in other.before
                later = "*" in rule.after and "*" not in other.after
            if earlier:
                sorter.add(other.id, rule.id)
            if later:
                sorter.add(rule.id, other.id)
    sorter.prepare()
    ready: list[str] = []
    order = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heappush(ready, id)
        order.append(heappop(ready))
        sorter.done(order[-1])
    return order
