"""The mathematics report, as HTML, Markdown or a workbook."""

import datetime
from pathlib import Path

from analyzer.counting.analysis import Analysis
from analyzer.errors import InputError
from analyzer.game.model import Game
from analyzer.progress import Progress, silent
from analyzer.questions.verify import Verification
from analyzer.questions.verify import verify as recount
from analyzer.reading.files import File
from analyzer.reading.load import Sources, games_of, one_or_more
from analyzer.reading.settings import MAX_TEXT
from analyzer.writing.document import Document
from analyzer.writing.files import check_not_read, check_writable, write_file
from analyzer.writing.formats import FORMATS, checked_places
from analyzer.writing.pages.columns import ColumnNames
from analyzer.writing.pages.comparison import named_apart
from analyzer.writing.pages.returns import Layout
from analyzer.writing.report.contents import Cover, contents
from analyzer.writing.report.topics import Subject

MAX_GAMES = 100


def report(
    game: Sources,
    output: File,
    *,
    places: int | str | None = None,
    verify: bool = True,
    progress: Progress = silent,
    title: str | None = None,
    author: str | None = None,
    date: str | datetime.date | None = None,
    columns: ColumnNames = None,
    group: str | None = None,
) -> Verification | None:
    """Write the report on one game or several, in the format of the file's ending.

    It returns what `verify` found: for several games, of the first that differs if any does.
    """
    sources, places, ending = one_or_more(game), checked_places(places), Path(output).suffix.lower()
    if ending not in (".html", ".htm", ".md", ".xlsx"):
        raise InputError(f"{output}: the name of a report ends in .html, .md or .xlsx.")
    check_not_read(sources, output)
    check_writable(output)
    cover = Cover(title or "", author or "", str(date or ""))
    if max(map(len, cover)) > MAX_TEXT:
        raise InputError(f"a title, author or date may have {MAX_TEXT:,} characters. Shorten it.")
    games = games_of(sources)
    data, verification = written(games, ending, cover, places, verify, progress, columns, group)
    write_file(output, data)
    return verification


def written(
    games: list[Game],
    ending: str,
    cover: Cover,
    places: int | None = None,
    verify: bool = True,
    progress: Progress = silent,
    columns: ColumnNames = None,
    group: str | None = None,
) -> tuple[bytes, Verification | None]:
    """The report's file, and what the recount found."""
    if not 1 <= len(games) <= MAX_GAMES:
        raise InputError(f"a report covers 1 to {MAX_GAMES} games, and this has {len(games):,}.")
    games = named_apart(games)
    layout = Layout.of(columns, group, [bet for one in games for bet in one.bets])

    def subject(nth: int, one: Game) -> Subject:
        analysis = Analysis(one.checked())
        if not verify:
            return Subject(analysis, None)
        return Subject(analysis, recount(one, lambda done: progress((nth + done) / len(games))))

    subjects = [subject(nth, one) for nth, one in enumerate(games)]
    document = Document(contents(subjects, cover, layout))
    if ending == ".xlsx":
        from analyzer.writing.report.workbook import xlsx_report

        data = xlsx_report([one.analysis for one in subjects], document, cover, places)
    elif ending == ".md":
        data = FORMATS["markdown"](document, places).encode()
    else:
        from analyzer.writing.report.html import html_report

        data = html_report(document, cover, places).encode()
    verifications = (one.verification for one in subjects if one.verification)
    return data, min(verifications, key=lambda verification: verification.ok, default=None)
