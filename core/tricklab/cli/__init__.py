"""The command line. A command is a module here that holds a click command called `command`."""

import atexit
import gc
import io
import sys

import click

from tricklab.cli.options import LazyGroup

COMMANDS = {
    "presets": "List the rule sets that are installed.",
    "rules": "List and search the rules.",
    "rule": "Explain a rule.",
    "show": "Show a rule set, and where each setting came from.",
    "sheet": "Print the rules, to hand round the table.",
    "play": "Play against bots, or watch them.",
    "replay": "Step through a saved game.",
    "new": "Start a preset or a plugin package.",
    "check": "Find what is wrong with a rule set.",
    "test": "Run conformance cases.",
    "diff": "Find where two rule sets part.",
    "simulate": "Measure what rules do to the game.",
    "schema": "Print the JSON schema of preset or case files.",
    "serve": "Open the web studio.",
}


@click.group(
    cls=LazyGroup, listed=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="tricklab")
def commands() -> None:
    """Card games whose house rules are plugins.

    To begin: tricklab play daifugo-typical
    """


def main() -> None:
    """Run a command, speaking UTF-8 whatever the locale or code page."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Loading rules makes many objects and little garbage, and none need collecting at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    commands(prog_name="tricklab")
