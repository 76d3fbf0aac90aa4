"""What someone meets first: errors in Chinese, a new preset, a sheet, a report and a plugin."""

import re
import tomllib
from pathlib import Path
from signal import SIGINT, raise_signal

import pytest
from click.testing import CliRunner

import tricklab as t
from tricklab.cli import commands
from tricklab.text.messages import CHINESE
from tricklab.text.narration import Narrator
from tricklab.text.sheet import sheet

BASE = 'extends = "daifugo-typical"\n'
RULES = BASE + "[rules]\n"
DEFINE = BASE + '[define.x]\non = "play"\n'
BAD_FILES = {
    RULES
    + "救护车 = true": '第3行: 救护车 不是英文，要加上双引号。\n    可以改成："救护车" = true',
    RULES + "“救护车” = true": "不能用弯引号",
    RULES + '"救护车" ＝ true': "是全角符号",
    RULES + '"救护车"　= true': "空格要用半角的",
    RULES + '"救护车" = True': "要小写",
    RULES + '"7渡" = { to = "next"': "请检查引号、括号和等号",
    RULES + "deal = true\ndeal = true\n": "同一个键写了两次",
    "extends = daifugo-typical": "文字 daifugo-typical 要加上双引号",
    'extends = "大富豪"': '找不到预设或文件 "大富豪"。可选：daifugo-basic',
    BASE + '"人数" = 5': "没有这个键。",
    BASE + '"救护车" = true': "要写在 [rules] 这一行下面",
    RULES + "\u200bdeal = true": "看不见的字符 U+200B",
    'extends = "桌子\\周五.toml"': "路径要用 / 分隔",
    BASE + "players = 7": "供3到6人玩，不能是7人",
    BASE + 'players = "五"': '应为 整数，不能是 "五"',
    BASE + "name = 5": "加双引号的文字",
    RULES + '"救户车" = true': '没有这条规则。是不是 "救护车" (ambulance)？',
    RULES + '"都落" = { x = 1 }': "这条规则不带选项。",
    RULES + '"5跳" = "是"': "true（启用）",
    RULES + '"7渡" = { to = "下家" }': '应为 "previous", "next" 之一，不能是 "下家"。',
    RULES + '"锁定" = { plays = 1 }': "应在 2 到 10 之间，不能是 1。",
    RULES + '"锁定" = { singles = "否" }': "true 或 false",
    RULES + '"8切" = true\neight-cut = true': "已经以 8切 的名称写过",
    RULES + '"买3买4" = true': "既可指 buy-",
    RULES + '"8切" = false\n"双5取消8" = true': "需要 eight-cut (8切)，但 坏 把它去掉了。",
    'extends = "daifugo-basic"\nrules."双5取消8" = true': "但后者没有启用。",
    BASE + '[define."双六"]\nlike = "8切"': '中文名请写成 name = "名称"',
    DEFINE: "缺少 do。",
    DEFINE + 'do = ["上手"]': '没有 "上手" 这种动作。',
    DEFINE + 'do = "cut"\nwhen = { "点数" = "6" }': "这种条件。",
}
BAD_COMMANDS = {
    "play": "请指定一个预设",
    "play daifugo-basic --players 9": "供3到6人玩，不能是 9",
    "rules --game 够级": '没有 "够级" 这种游戏。可选：daifugo, gouji。',
    "new preset 周五 --drop 救护车": "本来就没有 ambulance",
    "new preset 周五 --add 8切 --drop 8切": "不能既加上又去掉",
    "sheet daifugo-basic -o 别处/规则.html": "没有 别处 这个文件夹。",
    "sheet daifugo-basic -o 规则.pdf": "请先生成 规则.html，",
    "sheet 没有.toml": '找不到预设或文件 "没有.toml"。',
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C")


def run(line, status=0, typed=None):
    result = CliRunner().invoke(commands, line, typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize("text", BAD_FILES, ids=range(len(BAD_FILES)))
def test_a_slip_in_a_preset_is_explained_in_chinese(text):
    Path("坏.toml").write_text(text, "utf-8")
    assert BAD_FILES[text] in run("show 坏.toml --lang zh", 2)


@pytest.mark.parametrize("line", BAD_COMMANDS, ids=range(len(BAD_COMMANDS)))
def test_a_slip_in_a_command_is_explained_in_chinese_and_writes_nothing(line):
    assert BAD_COMMANDS[line] in run(f"{line} --lang zh", 2)
    assert not list(Path().iterdir())


def test_errors_follow_the_locale_unless_a_language_is_given(monkeypatch):
    Path("旧.toml").write_bytes('name = "周五"'.encode("gbk"))
    assert "not UTF-8" in run("show 旧.toml", 2)
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "不是 UTF-8 编码" in run("show 旧.toml", 2)
    assert "not UTF-8" in run("show --lang en 旧.toml", 2)


def test_each_translation_carries_over_all_that_it_is_given():
    assert [en for en, zh in CHINESE.items() if en.count("{}") != zh.count("{}")] == []


def test_a_new_preset_and_its_next_steps_stay_in_chinese():
    said = run("new preset 周五 --add 都落，沙尘暴 --drop nine-reverse --lang zh")
    written = tomllib.loads(Path("周五.toml").read_text("utf-8"))
    assert written["rules"] == {"都落": True, "沙尘暴": True, "9转": False}
    assert "tricklab play 周五.toml --lang zh\n" in said
    assert "已生成 规则.html" in run("sheet 周五.toml -o 规则.html --lang zh")
    assert "规则.html 已经存在" in run("sheet 周五.toml -o 规则.html --lang zh", 2)


@pytest.mark.parametrize(
    ("typed", "lang", "told"),
    [
        ("yield", "en", "[Yielding] On the opposite's play, unless it is big"),
        ("让", "zh", "【让牌】对头出的不是够级牌时"),
        ("y", "en", "Type a move as K K 2"),
    ],
)
def test_a_word_that_is_not_on_offer_is_answered_with_its_rule(typed, lang, told):
    said = run(f"play gouji-basic --seed 3 --lang {lang}", typed=f"{typed}\n")
    assert told in said
    assert "S3" not in said


def test_ctrl_c_is_not_taken_for_a_failed_case(monkeypatch):
    monkeypatch.setattr("tricklab.cli.test.find_suites", lambda *_: raise_signal(SIGINT))
    assert run("test", 130).strip() == ""


def test_the_prompt_explains_its_letters_and_how_to_type():
    said = run("play daifugo-typical --seed 3 --lang zh", typed="随便\n")
    assert "H 是红桃" in said
    assert "出牌可以写成" in said
    assert "--resume daifugo-typical-1.json --lang zh" in said
    said = run("play gouji-basic --seed 3 --lang zh", typed="")
    assert "BJ 是大王" in said
    assert "H 是红桃" not in said


def test_a_gouji_sheet_files_rules_under_their_ranks_and_the_rest_by_kind():
    sections = sheet(t.load("gouji-two-kill-one"), "zh").sections
    ranks = {entry.name: entry.rank for entry in sections["各点数的效果"]}
    wanted = {"憋3": "3", "发4": "4", "贴钱": "2", "挂画": "小王 大王", "大王2杀1": "大王"}
    assert {name: ranks.get(name) for name in wanted} == wanted
    assert "圈三户" in [entry.name for entry in sections["计分"]]
    assert "其他规则" not in sections


def test_a_sweep_says_once_that_it_replaces_the_team_score():
    ruleset = t.load("gouji-basic")
    game = ruleset.new_game(hands=["5", "3 3", "6", "3 3", "7", "4 4"], lead=0, phase="play")
    while not game.over:
        game.apply(next((move for move in game.legal_moves() if move.cards), "pass"))
    told = [line.text for line in Narrator(ruleset, "zh").lines(game.events)]
    assert told.count("【圈三户】落分被取消。") == 1


def test_a_report_ends_with_one_line_that_accepts_every_change():
    rules = '[rules]\n"7渡" = { to = "next" }\n"锁定" = { singles = false }\n"9转" = false\n'
    Path("ours.toml").write_text(BASE + rules, "utf-8")
    said = run("test ours.toml --games 0", 1)
    assert said.rindex("not applicable:") < said.index("changed:")
    line = re.findall(r"accept = .*", said)[-1]
    assert line == 'accept = ["seven-give", "suit-lock"]'
    Path("ours.toml").write_text(f"{BASE}{line}\n{rules}", "utf-8")
    assert "accept = " not in run("test ours.toml --games 0")


PLAIN_STRINGS = '''
from tricklab import *

@rule("toll", game="daifugo")
class Toll(Rule):
    """The next player pays a toll."""

    due = Memory(False, "trick", "Toll due")

    @hookimpl
    def on_play(self, table):
        asked = Ask("toll", table.after(table.seat)[0], ("pay", "show"), prompt="Pay or show?")
        return [Remember(self.due), Note("Halt!"), asked]
'''


def test_a_plugin_may_speak_in_plain_strings():
    Path("toll.py").write_text(PLAIN_STRINGS)
    Path("toll.toml").write_text('extends = "daifugo-basic"\nrules.toll = true')
    said = run("play toll.toml --plugin toll.py --watch --rounds 1 --seed 1 --lang zh")
    assert all(part in said for part in ("Toll due", "Halt!"))
    assert "Pay or show?" in run("play toll.toml --plugin toll.py --seed 1 --seat 2", typed="")
