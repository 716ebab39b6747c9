"""Commands that publish figures."""

from typing import Annotated

import typer

import analyzer
from analyzer.cli.options import (
    GAME_HELP,
    ColumnsOption,
    GameArgument,
    GroupOption,
    Many,
    PlacesOption,
    option,
)
from analyzer.cli.terminal import Output, progress_bar, tell, write
from analyzer.errors import InputError
from analyzer.reading.changes import Changes


def cite(
    game: GameArgument = "standard",
    *,
    figure: Annotated[str, option("NAME", "Such as pair_plus.house_edge or round.mean.")],
    bare: Annotated[bool, typer.Option("--bare", help="Print the number alone.")] = False,
    full: Annotated[bool, typer.Option("--full", help="State every pay and rule.")] = False,
    output: Output,
    changes: Changes,
) -> None:
    """State one figure in a short sentence.

    \b
    Examples:
      threecard cite --figure ante_play.house_edge
      threecard cite 40-30-6-3-1 --figure pair_plus.house_edge --bare --places 2
    """
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    citation = analyzer.cite(loaded, figure, places=output.places, full=full)
    cited = [bet for bet in loaded.bets if bet.name == citation.figure.name.owner]
    left_out = unused([loaded], reach="bet" if cited else "seat", bets=cited)
    tell((*loaded.notes, *citation.figure.notes, *left_out))
    write([citation.written(output.format, bare=bare), "\n"])


def sync(
    files: Annotated[
        Many, typer.Argument(metavar="FILE", help="A Markdown, MDX or HTML file.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; exit 1 if stale.")] = False,
    hook: Annotated[
        str | None, option("ID", "Add the tracked pages of this pre-commit hook.")
    ] = None,
) -> None:
    """Fill the marked figures and tables of Markdown, MDX and HTML files.

    \b
    Examples:
      threecard sync README.md
      threecard sync --check README.md docs/*.md
    A marker:
      <!-- threecard figure=pair_plus.house_edge --><!-- /threecard -->
    """
    from analyzer.writing.sync import sync_lines

    if not files and not hook:
        raise InputError("name the files, as in threecard sync README.md.")
    if hook:
        from analyzer.cli.hook import tracked_pages

        files = [*(files or ()), *tracked_pages(hook, check=check)]
    synced = analyzer.sync(files or (), check=check)
    tell(synced.notes)
    write(f"{line}\n" for line in sync_lines(synced, check=check))
    if check and synced.stale:
        raise typer.Exit(1)


def report(
    games: Annotated[Many, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    *,
    output: Annotated[str, option("FILE", "Ending in .html, .md or .xlsx.", "--output", "-o")],
    title: Annotated[str | None, option("TEXT", "The title, in place of the game's name.")] = None,
    author: Annotated[str | None, option("TEXT", "Who submits it.")] = None,
    date: Annotated[str | None, option("TEXT", "Its date, as you want it shown.")] = None,
    verify: Annotated[bool, typer.Option(help="Recount every deal, and say so.")] = True,
    columns: ColumnsOption = None,
    group: GroupOption = None,
    places: PlacesOption = None,
    changes: Changes,
) -> None:
    """Write the mathematics report on one game or several.

    \b
    Examples:
      threecard report house.toml --output report.xlsx
      threecard report 40-30-6-4-1 40-30-6-3-1 --title "Pair Plus" -o report.html
    """
    from analyzer.questions.provenance import misgivings
    from analyzer.writing.files import check_not_read
    from analyzer.writing.pages.common import notes_of
    from analyzer.writing.unused import unused

    check_not_read(sources := games or ["standard"], output)
    loaded = analyzer.load_all(*sources, **changes)
    tell((*notes_of(loaded), *unused(loaded, reach="table")))
    with progress_bar("Recounting") as progress:
        verification = analyzer.report(
            loaded,
            output,
            places=places,
            verify=verify,
            progress=progress,
            title=title,
            author=author,
            date=date,
            columns=columns,
            group=group,
        )
    tell((text for game in loaded for text in misgivings(analyzer.analyze(game))), "warning")
    tell([output], "saved")
    if verification and not verification.ok:
        tell(["the recount differs from the analysis: do not use this report."], "error")
        raise typer.Exit(1)
