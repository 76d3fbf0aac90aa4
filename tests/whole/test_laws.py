"""A sample of the laws that `make sweep` tries on every rule, and that each law can fail."""

import os
from random import Random

import pytest

import laws
from support.mixes import LIBRARY

pytestmark = pytest.mark.slow

IDS = sorted(LIBRARY.rules)
SAMPLE = IDS if os.environ.get("TRICKLAB_FULL") else Random(0).sample(IDS, 12)


@pytest.mark.parametrize("id", SAMPLE)
def test_the_laws_hold_around_a_rule(id):
    assert laws.breaches(id, 1) == []
