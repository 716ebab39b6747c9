"""The commands, grouped by job. Each imports what it needs when it runs, to start quickly."""

from typing import Annotated

import typer

from analyzer.cli import analyzing, checking, designing, publishing, testing
from analyzer.cli.options import command
from analyzer.version import VERSION

JOBS = {
    "Analyze a game": (
        analyzing.analyze,
        analyzing.strategy,
        analyzing.hands,
        analyzing.tables,
        analyzing.verify,
    ),
    "Check a paytable": (checking.read, checking.validate, checking.compare),
    "Publish figures": (publishing.cite, publishing.sync, publishing.report),
    "Design a game": (designing.design, designing.formula, designing.risk),
    "Test a running game": (testing.settle, testing.vectors, testing.audit),
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"threecard {VERSION}")
        raise typer.Exit


def threecard(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Exact odds, best play and house edges for Three Card Poker.

    \b
    Examples:
      threecard analyze
      threecard analyze 40-30-6-3-1
      threecard validate rack-card.txt --max-edge 8%
    """


def app_with(*names: str) -> typer.Typer:
    """The program with these commands, or with all. Typer takes a while over each one."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(threecard)
    commands = [(job, function) for job, functions in JOBS.items() for function in functions]
    for job, function in [pair for pair in commands if pair[1].__name__ in names] or commands:
        app.command(rich_help_panel=job)(command(function))
    return app


app = app_with()
