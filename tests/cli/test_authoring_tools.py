"""`new plugin`, `schema`, the trace, and the example package."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

import tricklab
from tricklab.cli import commands
from tricklab.cli.asking.schema import KINDS, schema_of
from tricklab.compose.discovery import installed
from tricklab.text.trace import Tracer

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(commands, words, catch_exceptions=False)


def as_if_installed(package, site):
    """Runs Python with a package's own entry points in place. `make install-test` uses pip."""
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    info = site / f"{project['name'].replace('-', '_')}-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    points = project["entry-points"].items()
    text = "".join(f"[{group}]\n{k} = {v}\n" for group, each in points for k, v in each.items())
    (info / "entry_points.txt").write_text(text)
    paths = [str(site), str(package / "src"), *filter(None, sys.path)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": "1"}

    def python(*words):
        command = [sys.executable, "-m", *words]
        done = subprocess.run(command, cwd=package, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return python


def test_a_new_plugin_passes_its_tests_and_its_rule_is_listed(run, tmp_path):
    assert run("new", "plugin", "Lucky_Queens").exit_code == 0
    python = as_if_installed(tmp_path / "Lucky_Queens", tmp_path / "site")
    assert " passed" in python("pytest", "-q")
    assert "lucky-queens" in [
        each["id"] for each in json.loads(python("tricklab", "rules", "--json"))
    ]


def test_the_example_package_passes_its_cases(tmp_path):
    python = as_if_installed(ROOT / "docs/examples/zheng-shangyou", tmp_path)
    assert "8 passed" in python("tricklab", "test", "zheng-shangyou")


def test_a_new_plugins_files_point_to_schemas_that_accept_them(run, tmp_path):
    run("new", "plugin", "mine")
    files = list((tmp_path / "mine/src").rglob("*.toml"))
    assert len(files) == 2
    for file in files:
        text = file.read_text(encoding="utf-8")
        schema = file.parent / text.splitlines()[0].removeprefix("#:schema ")
        jsonschema.Draft7Validator(json.loads(schema.read_bytes())).validate(tomllib.loads(text))


@pytest.mark.parametrize(
    ("name", "module", "rule"),
    [
        ("random", "rules_random", "random"),
        ("class", "rules_class", "class"),
        ("8cut", "rules_8cut", "8cut"),
        ("eight-cut", "eight_cut", "eight-cut-house-rule"),
    ],
)
def test_a_new_plugin_displaces_no_module_or_rule(run, tmp_path, name, module, rule):
    run("new", "plugin", name)
    assert tricklab.load(
        "daifugo-basic", {rule: True}, [tmp_path / name / "src" / module / "bonus.py"]
    )


@pytest.mark.parametrize("name", ["", "..", "幸运", 'a"b', "tricklab", "attrs", "no/such", "taken"])
def test_an_unusable_name_writes_nothing(run, tmp_path, name):
    (tmp_path / "taken").mkdir()
    assert run("new", "plugin", name).exit_code == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]


@pytest.fixture(scope="module")
def validators():
    return {kind: jsonschema.Draft7Validator(schema_of(kind, installed())) for kind in KINDS}


def test_the_schemas_accept_the_shipped_files(validators):
    files = [*ROOT.glob("presets/**/*.toml"), *ROOT.glob("plugins/**/*.rules.toml")]
    for file in files + sorted(ROOT.glob("plugins/**/*.cases.toml"))[::8]:
        kind = file.suffixes[0][1:].replace("toml", "preset")
        tables = tomllib.loads(file.read_text(encoding="utf-8"))
        assert [error.message for error in validators[kind].iter_errors(tables)] == [], file


@pytest.mark.parametrize(
    ("kind", "text", "valid"),
    [
        ("preset", 'rules = { "救护车" = true, eight-cut = { rank = 8 } }', True),
        ("preset", 'extends = "mine.toml"\nrules = { lucky-six = false }', True),
        ("preset", 'extends = "daifugo-basic"\nrules = { lucky-six = false }', False),
        ("preset", "player = 4", False),
        ("preset", "players = 11", False),
        ("preset", 'rules = { eight-cut = { straights = "no" } }', False),
        ("preset", 'rules = { "8切" = { straight = false } }', False),
        (
            "preset",
            'define.x = { on = "play", when = { rank = 6, count = 2 }, do = ["cut"] }',
            True,
        ),
        ("preset", 'define.x = { on = "play", when = { rnak = 6 }, do = ["cut"] }', False),
        ("preset", 'define.x = { on = "play", do = [{ give = 1, to = "nobody" }] }', False),
        ("cases", 'case = [{ steps = [{ move = "S3", turn = 1 }] }]', True),
        ("cases", 'case = [{ steps = [{ mov = "S3" }] }]', False),
    ],
)
def test_a_schema_tells_right_from_wrong(validators, kind, text, valid):
    assert validators[kind].is_valid(tomllib.loads(text)) == valid


def test_the_command_prints_a_valid_schema_and_renews_the_files(run, tmp_path):
    jsonschema.Draft7Validator.check_schema(json.loads(run("schema").stdout))
    assert "#:schema ./.tricklab/cases.schema.json" in run("schema", "--write").stdout
    written = json.loads((tmp_path / ".tricklab/cases.schema.json").read_bytes())
    assert written == json.loads(run("schema", "cases").stdout)


def test_a_trace_shows_hooks_answers_and_cancellations():
    tracer = Tracer(tricklab.load("daifugo-common", {"five-counter": True}))
    game = tracer.ruleset.new_game(hands=["S8 S4", "H5 D5 S6 DQ", "DK S7 SQ"], lead=0)

    def after(move):
        tracer.lines(game)
        game.apply(move)
        return tracer.lines(game)

    lines = after("S8")
    assert lines[0].startswith("on_play(S8")
    assert lines[1] == "  eight-cut -> [Cut()]"
    assert "nothing from jack-back" in lines[2]
    assert "five-counter cancelled Cut() of eight-cut" in after("H5 D5")
    after("S6")
    after("S7")
    lines = after("pass")
    assert "  suit-lock refuses DQ (veto)" in lines
    assert len(lines) < 8
