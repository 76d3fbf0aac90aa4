"""A quick simulation, and the processes that it leaves."""

import time
from contextlib import suppress

import psutil
from click.testing import CliRunner

from tricklab.cli import commands

BASIC = "daifugo-basic"
BOTS = {"bot": "random", "strong": "random"}
QUICK = BOTS | {"match": 2, "players": 3}
FLAGS = [f"--{key}={value}" for key, value in QUICK.items()]


def run(*args):
    return CliRunner().invoke(commands, ["simulate", *map(str, args)], env={"LC_ALL": "C"})


def still_running(processes):
    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    for _ in range(400):
        if not (processes := [each for each in processes if runs(each)]):
            break
        time.sleep(0.05)
    for each in processes:
        each.kill()
    return processes
