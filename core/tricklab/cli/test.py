"""`tricklab test`: runs conformance cases."""

from collections.abc import Iterable, Sequence

import click

from tricklab.cli import options
from tricklab.conformance import phrases as say
from tricklab.conformance import reports
from tricklab.conformance.suites import GAMES, Report, find_suites

COLOURS = {"passed": "green", "not applicable": None, "changed": "yellow", "failed": "red"}


@click.command()
@click.argument("targets", nargs=-1, metavar="[PRESET or FILE or FOLDER]...")
@click.option("-v", "--verbose", is_flag=True, help="List every case with its outcome.")
@click.option(
    "--trace",
    is_flag=True,
    help="Show what each rule did in a case that goes wrong, or with -v in every case.",
)
@click.option(
    "--games",
    type=click.IntRange(0),
    default=GAMES,
    show_default=True,
    metavar="N",
    help="How many random matches check the kernel's guarantees under each preset.",
)
@click.option("--junit", metavar="FILE", help="Also write the report as JUnit XML.")
@options.force
@options.seed(0)
@options.plugins
@options.as_json
@options.lang
def command(
    targets: tuple[str, ...],
    verbose: bool,
    trace: bool,
    games: int,
    junit: str | None,
    force: bool,
    seed: int,
    plugins: tuple[str, ...],
    as_json: bool,
    lang: str,
) -> None:
    """Run conformance cases: with no argument, all that are installed.

    A preset runs its own cases, its ancestors', and those of each rule that it switches on.
    """
    if junit:
        options.check_writable(junit, force)
    suites, done = find_suites(targets, plugins), []
    for suite in suites:
        done.append(suite.run(seed, games))
        if not as_json:
            _show(done[-1], verbose, trace, len(suites) == 1, lang)
    if as_json:
        options.echo_json(reports.as_json(done, lang))
    else:
        _sum_up(done, lang)
    if junit:
        options.write_file(junit, reports.as_junit(done, lang), force)
    if not all(report.ok for report in done):
        raise SystemExit(1)


def _show(report: Report, verbose: bool, trace: bool, alone: bool, lang: str) -> None:
    # What needs attention comes last, where it is still on the screen.
    told = [
        verdict
        for verdict in sorted(report.verdicts, key=lambda verdict: not verdict.ok)
        if verbose or not verdict.ok or (alone and verdict.outcome != "passed")
    ]
    for group in [[each] for each in told] if verbose or trace else reports.grouped(told):
        verdict = group[0]
        title, lines = reports.heading(verdict, lang), reports.reasons(verdict, lang)
        if len(group) > 1:
            title, *lines = reports.group_lines(group, lang)
        elif verbose or not verdict.ok:
            lines += verdict.mismatch.lines(lang) if verdict.mismatch else []
            lines += reports.traced(verdict) if trace else []
        _block(title, COLOURS[verdict.outcome], lines)
    for breach in report.breaches:
        heading = say.BREACH.fill(preset=report.name).to(lang)
        _block(heading, "red", reports.breach_lines(breach, lang))
    tally = f"{report.name}: {reports.tally(report.verdicts, lang)}"
    unexercised = say.UNEXERCISED.fill(rules=", ".join(report.unexercised)).to(lang)
    _block(tally, "green" if report.ok else "red", [unexercised] if report.unexercised else [])
    for line in reports.to_accept(report.verdicts, lang):
        _block(line, "yellow", [])


def _sum_up(done: Sequence[Report], lang: str) -> None:
    games = sum(report.games for report in done)
    if games and not any(report.breaches for report in done):
        click.echo(say.HELD.fill(games=games).to(lang))
    if len(done) > 1:
        tally = reports.tally([verdict for report in done for verdict in report.verdicts], lang)
        click.secho(tally, fg="green" if all(report.ok for report in done) else "red", bold=True)


def _block(heading: str, colour: str | None, lines: Iterable[str]) -> None:
    click.secho(_printable(heading), fg=colour)
    for line in lines:
        click.echo(f"  {_printable(line)}")


def _printable(text: str) -> str:
    """A case's name is the user's text, and must not steer the terminal."""
    return "".join(" " if char < " " or "\x7f" <= char < "\xa0" else char for char in text)
