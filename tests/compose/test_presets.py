"""How presets are read, combined and written, and what is said when they are wrong."""

import itertools
import pickle
import tomllib
from pathlib import Path

import pytest

import tricklab
from tricklab import PresetError, Rule, hookimpl, rule
from tricklab.compose.discovery import installed
from tricklab.compose.library import names_of

FRIDAY = """
name = "friday-night"
extends = "daifugo-typical"
players = 5

[rules]
eight-cut = { straights = false }
"救护车" = true
"9转" = false

[define.lucky-six]
on = "play"
when = { rank = "6", count = 2 }
do = ["cut"]
"""
BASIC = 'extends = "daifugo-basic"\n'
CUT = {"on": "play", "when": {"rank": "6"}, "do": ["cut"]}


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        return file

    return write


def on(ruleset):
    return {each.info.id: each for each in ruleset.rules}


def refusal(*args, **more):
    with pytest.raises(PresetError) as error:
        tricklab.load(*args, **more)
    return str(error.value)


def test_a_preset_sets_adds_drops_and_defines(write):
    ruleset = tricklab.load(write(FRIDAY))
    typical = set(on(tricklab.load("daifugo-typical")))
    assert set(on(ruleset)) == typical - {"nine-reverse"} | {"ambulance", "lucky-six"}
    assert on(ruleset)["eight-cut"].straights is False
    assert (ruleset.name, ruleset.new_game().players) == ("friday-night", 5)


@pytest.mark.parametrize("rest", ["", "[rules]"])
def test_the_name_defaults_to_the_stem_and_rules_may_be_empty_or_absent(write, rest):
    ruleset = tricklab.load(str(write(BASIC + rest)))
    assert ruleset.name == "mine"
    assert set(on(ruleset)) == set(on(tricklab.load("daifugo-basic")))


def test_each_setting_knows_the_preset_that_made_it(write):
    write(FRIDAY, "base/friday.toml")
    child = 'extends = "../base/friday.toml"\n[rules]\n"8切" = { rank = 4 }\nlucky-six = false'
    preset = tricklab.load(write(child, "club/child.toml"), {"5跳": False}).preset
    cut = preset.settings["eight-cut"]
    assert (cut.origin, cut.options) == ("daifugo-common", {"straights": False, "rank": "4"})
    assert cut.option_origins == {"straights": "friday-night", "rank": "child"}
    assert preset.dropped == {
        "nine-reverse": "friday-night",
        "lucky-six": "child",
        "five-skip": "the caller",
    }
    assert preset.origins["players"] == "friday-night"


def test_true_keeps_inherited_options_but_a_drop_forgets_them(write):
    friday = tricklab.load(write(FRIDAY))
    assert not on(friday.with_rules({"8切": True}))["eight-cut"].straights
    assert on(friday.with_rules({"8切": False}).with_rules({"8切": True}))["eight-cut"].straights


def test_dropping_what_is_not_on_is_only_a_remark():
    ruleset = tricklab.load("daifugo-basic", {"9转": False})
    assert [each.en for each in ruleset.preset.remarks] == [
        "the caller drops nine-reverse, which was not on."
    ]


@pytest.mark.parametrize(
    "name",
    [
        "ambulance",
        "救护车",
        "救護車",
        "救急車",
        "AMBULANCE",
        " Ambu lance",
        "ａｍｂｕｌａｎｃｅ",
        "９９車",
    ],
)
def test_a_rule_answers_to_each_name_in_any_case_width_or_spacing(name):
    assert "ambulance" in on(tricklab.load("daifugo-basic", {name: True}))


def test_every_built_in_rule_is_found_by_each_of_its_names():
    library = installed()
    for each in filter(library.is_built_in, library.rules.values()):
        for name in names_of(each):
            assert each in library.matching(name, each.info.game, [each]), name


def named(id, game):
    return rule(id, game=game, zh="同名")(type("Named", (Rule,), {}))


def test_a_name_is_looked_up_in_the_preset_then_its_game_then_everywhere():
    ours, also_ours, theirs = named("a", "daifugo"), named("b", "daifugo"), named("c", "other")
    assert "c" in on(tricklab.load("daifugo-basic", {"同名": True}, [theirs]))
    assert "a" in on(tricklab.load("daifugo-basic", {"同名": True}, [theirs, ours]))
    with_c = tricklab.load("daifugo-basic", {"a": True, "b": False}, [theirs, ours, also_ours])
    assert "a" not in on(with_c.with_rules({"同名": False}))
    said = refusal("daifugo-basic", {"同名": True}, [ours, also_ours, theirs])
    assert "fits a (同名) or b (同名). Use an id" in said


def test_the_order_of_keys_decides_nothing():
    entries = [("7渡", True), ("4渡", True), ("10舍", {"compulsory": True}), ("8切", True)]
    loaded = [
        tricklab.load("daifugo-basic", dict(each)) for each in itertools.permutations(entries)
    ]
    assert len({(tuple(on(each)), each.to_toml()) for each in loaded}) == 1


def test_rules_run_by_before_and_after_and_then_by_id():
    define = {"xa": CUT | {"after": "xc"}, "xb": CUT, "xc": CUT, "xd": CUT | {"before": "*"}}
    order = on(tricklab.load({"extends": "daifugo-basic", "define": define}))
    assert [id for id in order if id in define] == ["xd", "xb", "xc", "xa"]


@pytest.mark.parametrize("name", [*installed().presets, "friday"])
def test_a_preset_written_out_or_pickled_loads_back_equal(write, name):
    ruleset = tricklab.load(write(FRIDAY) if name == "friday" else name)
    assert "extends" not in tomllib.loads(ruleset.to_toml())
    for again in (
        tricklab.load(write(ruleset.to_toml(), "f.toml")),
        pickle.loads(pickle.dumps(ruleset)),
    ):
        assert again == ruleset
        assert list(on(again)) == list(on(ruleset))


def test_presets_that_differ_in_an_option_are_not_equal():
    assert tricklab.load("daifugo-common") != tricklab.load("daifugo-common", {"8切": {"rank": 4}})


@pytest.mark.parametrize(
    "form", [lambda t: "\ufeff" + t, lambda t: t.replace("\n", "\r\n"), lambda t: t.rstrip()]
)
def test_a_file_reads_the_same_however_it_was_saved(write, form):
    assert tricklab.load(write(form(FRIDAY), "a.toml")) == tricklab.load(write(FRIDAY))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BASIC + "player = 4", 'player: unknown key. Did you mean "players"'),
        (BASIC + 'players = "4"', 'players: must be a whole number, not "4"'),
        (BASIC + "players = 4.0", "players: must be a whole number"),
        (BASIC + "players = true", "players: must be a whole number"),
        (BASIC + "players = 7", "takes 3 to 6 players, not 7"),
        (BASIC + "rounds = 0", "rounds: must be from 1"),
        (BASIC + "format = 2", "Upgrade tricklab"),
        (BASIC + "rules = 3", "rules: must be a table"),
        (BASIC + 'needs = ["no-such-rules"]', "pip install no-such-rules"),
        (
            BASIC + "[rules]\neight-cot = true",
            'rules.eight-cot: unknown rule. Did you mean "eight-cut"',
        ),
        (BASIC + '[rules]\n"救户车" = true', 'Did you mean "救护车" (ambulance)'),
        (
            BASIC + '[rules]\n"8切" = "false"',
            "rules.8切 (eight-cut): must be true, false or a table",
        ),
        (BASIC + '[rules]\n"8切" = 1', "must be true, false or a table"),
        (BASIC + '[rules]\n"8切" = { straights = "false" }', "straights: must be true or false"),
        (
            BASIC + '[rules]\n"8切" = { straight = false }',
            'unknown option. Did you mean "straights"',
        ),
        (BASIC + '[rules]\n"8切" = { rank = 1 }', "rank: must be a rank"),
        (BASIC + '[rules]\n"8切" = true\neight-cut = false', "already set here, as 8切"),
        (BASIC + "[rules]\nfive-counter = true", "brought in by mine, requires eight-cut"),
        (BASIC + "[rules]\nstandard-deck = false", "no rule gives a deck"),
        (BASIC + "[rules]\n革命 = true", 'to mend it: "革命" = true'),
        (BASIC + "[rules]\neight-cut ＝ true", "full-width"),
        (BASIC + "[rules]\neight-cut = True", "lower case"),
        ("extends = “daifugo-basic”", "straight quotes"),
        ('extends = "daifugo-tipical"', 'Did you mean "daifugo-typical"'),
        ('extends = "mine.toml"', "cycle: mine.toml → mine.toml"),
        ("", "no rule gives a deck"),
        ((BASIC + "# 救护车").encode("gbk"), "not UTF-8"),
        (BASIC.encode("utf-16"), "not UTF-8"),
    ],
)
def test_an_error_gives_the_file_the_key_and_the_cause(write, text, said):
    message = refusal(write(text))
    assert "mine.toml" in message
    assert said in message


def test_every_problem_is_reported_at_once_in_its_own_file(write):
    write(BASIC + "colour = 1\n[rules]\nfive-counter = true", "parent.toml")
    text = 'extends = "parent.toml"\nplayers = "x"\n'
    text += '[rules]\nnope = true\n"9转" = { rank = 0, x = 1 }\n'
    with pytest.raises(PresetError) as error:
        tricklab.load(write(text + '[define.d]\non = "play"\nwhen = { rnak = 3 }\ndo = ["cat"]'))
    assert {(Path(each.file).name, each.key) for each in error.value.problems} == {
        ("parent.toml", "colour"),
        ("mine.toml", "players"),
        ("mine.toml", "rules.nope"),
        ("mine.toml", "rules.9转 (nine-reverse).rank"),
        ("mine.toml", "rules.9转 (nine-reverse).x"),
        ("mine.toml", "rules.five-counter"),
        ("mine.toml", "define.d.when.rnak"),
        ("mine.toml", "define.d.do.1"),
    }
    assert "brought in by parent" in str(error.value)


def test_a_conflict_holds_whichever_rule_declares_it():
    define = {"xa": CUT | {"conflicts": "8切"}}
    said = refusal({"name": "n", "extends": "daifugo-common", "define": define})
    assert (
        "xa, brought in by n, conflicts with eight-cut (8切), brought in by daifugo-common" in said
    )
    assert "to mend it: eight-cut = false" in said


def test_a_rule_brings_others_which_can_each_be_dropped():
    brings = {"xa": ("xb", "xc"), "xb": ("xd",), "xc": (), "xd": ()}
    plugins = [rule(id, brings=brings[id])(type("X", (Rule,), {})) for id in brings]
    whole = tricklab.load("daifugo-basic", {"xa": True}, plugins)
    assert on(whole).keys() >= brings.keys()
    at_once = tricklab.load("daifugo-basic", {"xc": False, "xa": True}, plugins)
    assert at_once == whole.with_rules({"xc": False})
    assert (on(at_once).keys() & brings.keys(), at_once.preset.remarks) == ({"xa", "xb", "xd"}, ())
    assert tricklab.load(tomllib.loads(at_once.to_toml()), plugins=plugins) == at_once


def test_a_rule_that_reads_suits_is_refused_where_there_are_none():
    define = {"xa": CUT | {"when": {"colour": "red"}}}
    said = refusal({"extends": "gouji-basic", "define": define})
    assert "reads suits, and this deck has none.\n    to mend it: xa = false" in said


def test_two_owners_of_a_hook_are_refused():
    second = rule("crowns")(type("Crowns", (Rule,), {"titles": hookimpl(lambda self: [])}))
    assert "only one rule may" in refusal("daifugo-basic", {"crowns": True}, [second])


def test_loading_runs_no_code_that_a_preset_names(write, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    write(f"open({str(tmp_path / 'ran')!r}, 'w')", "helper.py")
    for line in ('needs = ["helper"]', 'plugins = ["helper.py"]', '[rules]\n"helper.py" = true'):
        refusal(write(BASIC + line))
    refusal(write('extends = "helper.py"'))
    assert not (tmp_path / "ran").exists()


def test_a_preset_given_as_a_mapping_reads_no_file(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = write(BASIC)
    for name in (str(file), "mine.toml", "mine"):
        assert "there is no preset" in refusal({"extends": name})


@pytest.mark.parametrize("rules", [["8切"], "8切", {8: True}, {"8切": None}])
def test_unusable_rules_from_python_are_a_preset_error(rules):
    assert "rules" in refusal("daifugo-basic", rules)


def test_a_file_may_be_1_mb(write):
    assert tricklab.load(write((BASIC + "#").ljust(2**20, "x")))
    assert "limit of 1 MB" in refusal(write((BASIC + "#").ljust(2**20 + 1, "x")))


def test_extends_may_be_32_deep(write):
    files = [write(f'extends = "p{n - 1}.toml"', f"p{n}.toml") for n in range(1, 34)]
    write(tricklab.load("daifugo-basic").to_toml(), "p0.toml")
    assert tricklab.load(files[31])
    assert "limit of 32" in refusal(files[32])


@pytest.mark.parametrize("wrap", ["{ not = %s }", "{ all = [%s] }", "{ any = [{ size = 1 }, %s] }"])
def test_conditions_may_be_32_deep(write, wrap):
    def nested(depth):
        when = "{ rank = 6 }"
        for _ in range(depth):
            when = wrap % when
        return write(BASIC + f'[define.x]\non = "play"\ndo = ["cut"]\nwhen = {when}')

    deepest = tricklab.load(nested(32))
    assert tricklab.load(write(deepest.to_toml(), "flat.toml")) == deepest
    for depth in (33, 2000):
        assert "limit of 32" in refusal(nested(depth))


def test_a_mapping_that_holds_itself_is_refused():
    when = {}
    when["not"] = when
    assert "limit of 32" in refusal({"define": {"x": CUT | {"when": when}}})


def test_there_may_be_1000_rules():
    def with_rules(total):
        more = total - len(tricklab.load("daifugo-basic").rules)
        return {"extends": "daifugo-basic", "define": {f"r{n}": CUT for n in range(more)}}

    assert len(tricklab.load(with_rules(1000)).rules) == 1000
    for total in (1001, 5000):
        assert "limit of 1,000" in refusal(with_rules(total))


def test_a_presets_sentences_may_have_20000_parts_between_them(write):
    def sized(parts):
        """The key `rank`, its items, and the one action."""
        return CUT | {"when": {"rank": ["6"] * (parts - 2)}}

    def defining(**rules):
        return {"extends": "daifugo-basic", "define": rules}

    half = tricklab.load(defining(a=sized(10_000))).to_toml()
    assert tricklab.load(defining(a=sized(10_000), b=sized(10_000)))
    for preset in (
        defining(a=sized(10_000), b=sized(10_001), c=CUT),
        defining(a=sized(10_001), b={"like": "a"}),
        defining(b=CUT | {"when": {"any": [{"rank": 3}] * 100_000}}),
        write(
            f'extends = "{write(half, "half.toml").name}"\n'
            '[define.b]\nlike = "a"\nwhen = { size = 1 }'
        ),
    ):
        (said,) = refusal(preset).splitlines()
        assert "define.b" in said
        assert "limit of 20,000" in said


def test_there_may_be_2_to_10_players():
    def seated(players):
        return {"extends": "daifugo-basic", "min-players": 2, "max-players": 10, "players": players}

    for players in (2, 10):
        assert tricklab.load(seated(players)).new_game().players == players
    for players in (1, 11):
        assert "from 2 to 10" in refusal(seated(players))


def test_there_may_be_12_decks():
    @rule("many", after="*")
    class Many(Rule):
        decks: int = 12

        @hookimpl
        def deck(self, cards):
            return cards * self.decks

    assert tricklab.load("daifugo-common", {"many": True}, [Many])
    assert "limit of 12 decks" in refusal("daifugo-common", {"many": {"decks": 13}}, [Many])
