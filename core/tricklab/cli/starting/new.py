"""`tricklab new`."""

import click

from tricklab.cli.options import LazyGroup
from tricklab.language import N_

KINDS = {
    "preset": ("starting.new_preset", N_("Start NAME.toml and its cases file.")),
    "plugin": ("starting.new_plugin", N_("Start the package NAME, with a rule and its cases.")),
}


@click.group(cls=LazyGroup, listed=KINDS, help=N_("Start a preset or a plugin package."))
def command() -> None:
    pass
