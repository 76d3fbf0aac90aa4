"""`tricklab new`."""

import click

from tricklab.cli.options import LazyGroup

KINDS = {
    "preset": "Start NAME.toml and its cases file.",
    "plugin": "Start the package NAME, with a rule and its cases.",
}


@click.group(cls=LazyGroup, listed=KINDS, prefix="new_")
def command() -> None:
    """Start a preset or a plugin package."""
