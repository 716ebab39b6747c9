"""The mathematics report, as HTML, Markdown or a workbook."""

import os
from pathlib import Path

from analyzer.counting.analysis import analyze
from analyzer.errors import InputError
from analyzer.game.model import Game
from analyzer.progress import Progress, silent
from analyzer.questions.verify import Verification
from analyzer.questions.verify import verify as recount
from analyzer.writing.document import Document
from analyzer.writing.files import write_file
from analyzer.writing.formats import FORMATS, checked_places
from analyzer.writing.report.contents import contents


def report(
    game: Game,
    output: str | os.PathLike[str],
    *,
    places: int | str | None = None,
    verify: bool = True,
    progress: Progress = silent,
) -> Verification | None:
    """Write the report in the format of the file's ending, and return what `verify` found."""
    path, places = Path(output), checked_places(places)
    ending = path.suffix.lower()
    if ending not in (".html", ".htm", ".md", ".xlsx"):
        raise InputError(f"{path}: the name of a report ends in .html, .md or .xlsx.")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}. Make it first.")
    analysis = analyze(game)
    verification = recount(game, progress) if verify else None
    blocks = list(contents(analysis, verification))
    if ending == ".xlsx":
        from analyzer.writing.report.workbook import xlsx_report

        data = xlsx_report(analysis, blocks, places)
    elif ending == ".md":
        data = FORMATS["markdown"](Document(blocks, {}), places).encode()
    else:
        from analyzer.writing.report.page import html_report

        data = html_report(blocks, places).encode()
    write_file(path, [data])
    return verification
