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


class Kin:
    """Some rules, under each name by which another rule may speak of them."""

    def __init__(self, rules: Iterable[RuleInfo]) -> None:
        self._named: dict[str, list[RuleInfo]] = {}
        for rule in rules:
            for name in (rule.id, *rule.family):
                self._named.setdefault(name, []).append(rule)

    def meant(self, name: str, speaker: RuleInfo) -> list[str]:
        """The ids of the rules that `speaker` means by `name`."""
        return [rule.id for rule in self._named.get(name, ()) if covers(name, rule, speaker)]


def in_order(rules: Iterable[RuleInfo]) -> list[str]:
    """The rules' ids in the order that they run. Raises `graphlib.CycleError`."""
    by_id = {rule.id: rule for rule in sorted(rules, key=lambda rule: rule.id)}
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(by_id, ()))
    kin, every = Kin(by_id.values()), by_id.values()
    stated = [(r.id, id) for r in every for name in r.before for id in kin.meant(name, r)]
    stated += [(id, r.id) for r in every for name in r.after for id in kin.meant(name, r)]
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
