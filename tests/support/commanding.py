"""Runs a command in this process."""

from click.testing import CliRunner

from tricklab.cli import commands


def run(line, status=0, typed=None):
    result = CliRunner().invoke(commands, line, typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output
