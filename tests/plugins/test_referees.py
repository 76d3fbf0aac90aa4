"""tricklab agrees, move by move, with the model-written referees in tests/referees/."""

import random
from collections import Counter

import pytest

import tricklab
from referees import daifugo, gouji
from referees.lockstep import lockstep

DAIFUGO = {"basic": [], "common": daifugo.COMMON, "typical": daifugo.TYPICAL}


def play_daifugo(preset, rules, matches, seen):
    switches = {name: name in rules for name in {*rules} ^ {*DAIFUGO[preset]}}
    ruleset = tricklab.load(f"daifugo-{preset}", rules=switches)
    rng = random.Random(preset)
    for _ in range(matches):
        start = daifugo.random_start(0 if preset == "basic" else 2, rng)
        lockstep(ruleset, daifugo.Daifugo(rules, start, seen), start, rng)


def play_gouji(room, dropped, matches, seen):
    ruleset = tricklab.load(room, rules=dict.fromkeys(dropped, False))
    rules, rng = gouji.ROOMS[room] - {*dropped}, random.Random(f"{room} {dropped}")
    for _ in range(matches):
        start = gouji.random_start(rules, rng)
        lockstep(ruleset, gouji.Gouji(rules, start, seen), start, rng)


def test_daifugo_agrees_with_its_referee():
    seen = Counter()
    for preset, rules in DAIFUGO.items():
        play_daifugo(preset, rules, 6, seen)
    play_daifugo("typical", daifugo.RULES, 30, seen)
    uncut = [rule for rule in daifugo.RULES if "8" not in rule]
    play_daifugo("common", uncut, 12, seen)
    rare = {"都落 after a foul", "革命都落", "双5取消8", "out by give", "out by discard", "6反"}
    assert rare | {"♠3 through a lock", "阶段锁定", "two skipped", "反革命 at once"} <= {*+seen}


def test_gouji_rooms_agree_with_their_referee():
    seen = Counter()
    for room in gouji.ROOMS:
        play_gouji(room, [], 5, seen)
    rare = {"反烧", "解烧", "third seat burns", "闷 by a burn", "play after 让牌", "2杀1 as burn"}
    assert rare | {"自然点", "毕业", "圈贡 of 1", "点贡 of 2", "革命, 无头", "宣点 lost"} <= {
        *+seen
    }


@pytest.mark.parametrize("rule", ["过牌", "让牌", "无头", "四户乱缠", "憋3", "买3", "闷", "烧牌"])
def test_a_gouji_room_without_a_rule_agrees_with_its_referee(rule):
    play_gouji("gouji-two-kill-one", [rule], 1, Counter())


def test_a_rule_that_only_one_side_plays_is_noticed():
    start = {"hands": ["S8 H8", "S9", "H9"], "deals": [], "rounds": 1, "lead": 0}
    referee = daifugo.Daifugo(["反则"], start)
    with pytest.raises(AssertionError, match=r"tricklab .*, referee"):
        lockstep(tricklab.load("daifugo-basic"), referee, start, random.Random(0))
