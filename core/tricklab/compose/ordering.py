"""Puts rules in order: by `before` and `after`, then by id."""

from collections.abc import Iterable, Mapping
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
    kin = Kin(by_id.values())
    earlier: dict[str, list[str]] = {id: [] for id in by_id}
    for id, rule in by_id.items():
        earlier[id] += [other for name in rule.after for other in kin.meant(name, rule)]
        for other in (other for name in rule.before for other in kin.meant(name, rule)):
            earlier[other].append(id)
    sorter = TopologicalSorter(earlier)
    sorter.prepare()
    delay = _delays(by_id, earlier)
    ready: list[tuple[int, str]] = []
    order = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heappush(ready, (delay[id], id))
        order.append(heappop(ready)[1])
        sorter.done(order[-1])
    return order


def _delays(rules: Mapping[str, RuleInfo], earlier: Mapping[str, list[str]]) -> dict[str, int]:
    """Which rules go first when free to. "*" is only such a wish, so it can cause no cycle."""
    first, holding_up_a_first, usual, last = range(4)
    delay = {id: last if "*" in rule.after else usual for id, rule in rules.items()}
    hurried = [id for id, rule in rules.items() if "*" in rule.before]
    delay |= dict.fromkeys(hurried, first)
    while hurried:
        for id in earlier[hurried.pop()]:
            if delay[id] > holding_up_a_first:
                delay[id] = holding_up_a_first
                hurried.append(id)
    return delay
