import pytest

from tricklab.conformance.kit import contract


@pytest.mark.parametrize("rule", ["zsy-bombs", "zsy-pair-runs", "zsy-tribute"])
def test_the_rule_keeps_the_contract(rule: str) -> None:
    contract(rule)
