"""Commands that publish figures."""

from typing import Annotated

import typer

import analyzer
from analyzer.cli.options import GameArgument, Places, option
from analyzer.cli.terminal import Output, progress_bar, tell, write
from analyzer.reading.changes import Changes


def cite(
    game: GameArgument = "standard",
    *,
    figure: Annotated[str, option("NAME", "Such as pair_plus.house_edge or round.mean.")],
    bare: Annotated[bool, typer.Option("--bare", help="Print the number alone.")] = False,
    output: Output,
    changes: Changes,
) -> None:
    """State one figure in a sentence that stands alone.

    \b
    Examples:
      threecard cite --figure ante_play.house_edge
      threecard cite 40-30-6-3-1 --figure pair_plus.house_edge --bare --places 2
    """
    loaded = analyzer.load(game, **changes)
    citation = analyzer.cite(loaded, figure, places=output.places)
    tell(loaded.notes)
    write([citation.written(output.format, bare=bare), "\n"])


def sync(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Markdown or HTML files.")],
    check: Annotated[bool, typer.Option("--check", help="Write nothing; exit 1 if stale.")] = False,
) -> None:
    """Fill the marked figures and tables of Markdown and HTML files.

    \b
    Examples:
      threecard sync README.md
      threecard sync --check README.md docs/*.md
    A marker:
      <!-- threecard figure=pair_plus.house_edge --><!-- /threecard -->
    """
    from analyzer.writing.sync import sync_lines

    synced = analyzer.sync(files, check=check)
    tell(synced.notes)
    write(f"{line}\n" for line in sync_lines(synced, check=check))
    if check and synced.stale:
        raise typer.Exit(1)


def report(
    game: GameArgument = "standard",
    *,
    output: Annotated[str, option("FILE", "Ending in .html, .md or .xlsx.", "--output", "-o")],
    verify: Annotated[bool, typer.Option(help="Recount every deal, and say so.")] = True,
    places: Places = None,
    changes: Changes,
) -> None:
    """Write the mathematics report for a lab or a regulator.

    \b
    Examples:
      threecard report house.toml --output report.html
      threecard report house.toml --output report.xlsx
    """
    loaded = analyzer.load(game, **changes)
    tell(loaded.notes)
    with progress_bar("Recounting") as progress:
        verification = analyzer.report(
            loaded, output, places=places, verify=verify, progress=progress
        )
    tell([output], "saved")
    if verification and not verification.ok:
        tell(["the recount differs from the analysis: do not use this report."], "error")
        raise typer.Exit(1)
