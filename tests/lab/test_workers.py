"""The parallel map: its order, its errors, and that its processes end, however they are started."""

import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from contextlib import closing

import psutil
import pytest

from support.simulating import still_running
from tricklab.cli import options
from tricklab.lab import workers
from tricklab.lab.workers import WorkerLost, in_parallel

pytestmark = pytest.mark.slow

START_METHODS = multiprocessing.get_all_start_methods()


def script(tmp_path, method, text):
    """A script as users write them, with no guard round its work."""
    start = f"import multiprocessing\nmultiprocessing.set_start_method({method!r})\n"
    (tmp_path / "script.py").write_text(start + text)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, **pipes)


def test_results_come_in_order_from_other_processes():
    found = [*in_parallel(lambda n: (n * n, os.getpid()), range(500), 2, head_start=0)]
    assert [square for square, _ in found] == [n * n for n in range(500)]
    assert len({pid for _, pid in found} - {os.getpid()}) == 2


def test_a_short_job_starts_no_process():
    assert {*in_parallel(lambda _: os.getpid(), range(50), 8, head_start=60)} == {os.getpid()}


def test_an_error_comes_after_every_result_before_it():
    found = []
    with pytest.raises(ZeroDivisionError):
        found.extend(in_parallel(lambda n: 0 // (n - 200) + n, range(999), 2, head_start=0))
    assert found == [*range(200)]


def test_leaving_early_ends_workers_that_are_far_from_done():
    others = set(multiprocessing.active_children())
    with closing(in_parallel(time.sleep, [0, 600, 600, 600], 2, head_start=0)) as results:
        next(results)
        assert len(set(multiprocessing.active_children()) - others) == 2
    assert set(multiprocessing.active_children()) <= others


def test_a_worker_that_dies_is_reported_after_what_was_finished():
    results = in_parallel(lambda n: os._exit(1) if n == 1 else n, range(2), 2, head_start=0)
    assert next(results) == 0
    with pytest.raises(WorkerLost, match="its process ended"):
        next(results)


def test_a_huge_job_is_fed_out_bit_by_bit():
    class Inline(Executor):
        submitted = 0

        def submit(self, work, *args):
            self.submitted += 1
            future = Future()
            future.set_result(work(*args))
            return future

    executor = Inline()
    results = in_parallel(abs, range(10**12), 2, executor=executor)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    assert executor.submitted < 10


OWN_RULES = """
import tricklab
from tricklab import Note, Rule, hookimpl, rule
from tricklab.lab.simulate import simulate

@rule("in-script")
class InScript(Rule):
    @hookimpl
    def on_round_start(self):
        return [Note("Good luck.")]

rules = {"in-script": True, "in-file": True}
ruleset = tricklab.load("daifugo-basic", rules, [InScript, "mine.py"])
alone, shared = (simulate(ruleset, 4, match=1, jobs=jobs).to_json() for jobs in (1, 2))
measures = shared["presets"][0]["measures"]
print(alone == shared, measures["fires:in-script"]["value"], measures["fires:in-file"]["value"])
"""
PLUGIN = """
from tricklab import Rule, Score, hookimpl, rule

@rule("in-file")
class InFile(Rule):
    @hookimpl
    def on_round_end(self):
        return [Score(0, 1)]
"""


@pytest.mark.parametrize("method", START_METHODS)
def test_a_plain_script_with_rules_of_its_own_gets_the_same_from_workers(tmp_path, method):
    (tmp_path / "mine.py").write_text(PLUGIN)
    assert script(tmp_path, method, OWN_RULES).communicate() == ("True 1.0 1.0\n", "")


SLEEPERS = """
import os, time
from tricklab.lab.workers import in_parallel

def sleep(_):
    os.write(1, b"asleep\\n")
    time.sleep(600)

[*in_parallel(sleep, range(2), 2, head_start=0)]
"""


@pytest.mark.parametrize("method", START_METHODS)
def test_workers_end_when_their_parent_is_killed(tmp_path, method):
    with script(tmp_path, method, SLEEPERS) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == ["asleep\n"] * 2
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        assert len(children) >= 2
        assert still_running(children) == []
        assert parent.stderr.read() == ""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the cores that a process may use")
def test_the_default_jobs_are_the_cores_that_may_be_used():
    command = options.jobs(options.click.Command("any"))
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert command.make_context("any", []).params["jobs"] == 1
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.skipif("fork" not in START_METHODS, reason="so many are slow to start otherwise")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_windows_may_have_more_than_61_jobs(monkeypatch):
    monkeypatch.setattr(workers, "Process", multiprocessing.get_context("fork").Process)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [*in_parallel(abs, range(62), 62, head_start=0)] == [*range(62)]
