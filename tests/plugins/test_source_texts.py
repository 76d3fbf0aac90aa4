"""The names in the Chinese accounts of the two games, and the rules that take a whole match."""

import json
import random

import pytest
from click.testing import CliRunner

import tricklab
from tricklab.cli import commands
from tricklab.cli.asking import rule

NAMES = {
    "titles": "大富豪 富豪 平民 贫民 大贫民",
    "sets": "单张 一对 同张 三同张 四同张",
    "straights": "同花顺 顺子",
    "passing": "pass 上手",
    "first-lead": "起始玩家规则 红桃3先出 大富豪先出 大贫民先出",
    "reseat": "改变玩家座次",
    "jokers": "Joker 鬼牌",
    "eight-cut": "8切",
    "jack-back": "J反",
    "suit-lock": "锁定",
    "revolution": "革命 反革命",
    "foul-finish": "反则",
    "spade-three": "最大的3",
    "downfall": "都落",
    "five-skip": "5跳",
    "step-lock": "阶段锁定",
    "revolution-downfall": "革命都落",
    "six-return": "6反",
    "nine-reverse": "9转",
    "five-counter": "双5取消8",
    "four-give": "4渡",
    "seven-give": "7渡",
    "six-discard": "6舍",
    "ten-discard": "10舍",
    "king-skip": "K跳",
    "queen-reverse": "Q转",
    "ambulance": "救护车",
    "sandstorm": "沙尘暴",
    "triple-nine": "999",
    "two-kill-one": "大王2殺1 大王二殺一 2殺1",
    "revolt": "革命",
    "keep-head": "要頭",
    "headless": "無頭",
    "declaring": "宣點 宣",
    "natural-point": "自然點",
    "opening": "開點 開點牌 開點發4",
    "fours-together": "發4 出4",
    "sweep": "圈三戶",
    "sweep-tribute": "圈貢",
    "tribute": "進貢 還貢",
    "point-tribute": "點貢",
    "gouji-deck": "牌數 小王 大王",
    "buy-three": "買3 買3買4",
    "buy-four": "買4 買3買4 不買4 認點貢",
    "point-score": "點",
    "point-grades": "級點 三級點",
    "graduation": "畢業",
    "three-last": "憋3",
    "burning": "燒牌 燒",
    "counter-burn": "反燒",
    "smothering": "悶",
    "smother-score": "悶分",
    "announcing": "報牌",
    "place-names": "頭科 二科 三四科 四科 二落 大落",
    "team-score": "落 組分 算分規則",
    "teams": "聯邦 對家 對頭",
    "big-plays": "夠級牌",
    "attach-jokers": "畫 掛畫 掛花",
    "attach-twos": "錢 貼錢 掛2",
    "gouji-sets": "牌型",
    "following": "順牌 上牌",
    "gouji-passing": "過牌 對頭牌",
    "yielding": "讓牌",
    "turning": "扣牌 死牌 法定扣牌人",
    "beans": "豆 豆豆 輸贏豆 房間底分",
    "doubling": "翻倍 加倍 雙倍",
}


def run(*words):
    return CliRunner().invoke(commands, words, catch_exceptions=False)


@pytest.mark.parametrize("id", NAMES)
def test_each_name_is_found_by_the_rule_command(id, monkeypatch):
    # Listing the presets that use a rule loads them all, and has no part in finding it.
    monkeypatch.setattr(rule, "_rules_of_presets", lambda library: {})
    for name in NAMES[id].split():
        result = run("rule", name, "--json")
        assert result.exit_code == 0, result.output
        found = json.loads(result.stdout)
        assert id in [each["id"] for each in (found if isinstance(found, list) else [found])], name


def test_a_setting_s_name_leads_to_its_rule_and_is_not_mistaken_for_switching_it_on():
    assert "first-lead" in run("rule", "固定红桃3先出").output
    for name in ("固定红桃3先出", "大贫民先出"):
        with pytest.raises(tricklab.PresetError, match="unknown rule"):
            tricklab.load("daifugo-basic", {name: True})


def test_each_named_set_of_rules_is_listed():
    listed = run("presets", "--lang", "zh").stdout
    for name in ("基本规则", "常用规则", "典型版本", "大王2杀1", "开点发4", "6副牌", "好友场"):
        assert f"{name}：" in listed


def played(most, **start):
    game, chance = tricklab.load("daifugo-typical").new_game(seed=1, **start), random.Random(1)
    while not game.over and len(game.results) < most:
        game.apply(chance.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_match_is_five_rounds_and_the_last_tycoon_wins(players):
    game = played(7, players=players)
    assert game.over
    assert len(game.results) == 5
    assert game.winners == game.results[-1].places[:1]


def test_a_match_may_go_on_for_ever():
    assert not played(7, rounds="endless").over


@pytest.mark.parametrize("players", [2, 7])
def test_daifugo_is_for_three_to_six(players):
    with pytest.raises(ValueError, match="3 to 6"):
        played(1, players=players)
