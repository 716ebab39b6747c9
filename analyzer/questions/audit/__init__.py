"""Whether a running game paid what its paytable says."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing

from analyzer.arguments import argument, at_argument
from analyzer.errors import InputError, at, unknown
from analyzer.progress import Progress, silent
from analyzer.questions.audit.auditor import Auditor
from analyzer.questions.audit.result import Audit
from analyzer.reading.files import File, opened
from analyzer.reading.load import load
from analyzer.reading.log import Log
from analyzer.reading.log.columns import Fields
from analyzer.reading.numbers import parse_whole
from analyzer.reading.source import Source, place_of

__all__ = ["Audit", "audit"]


def audit(
    log: File,
    game: Source,
    *,
    columns: Mapping[str, str] | Iterable[str] = (),
    decimal: str | None = None,
    limit: int = 1000,
    selected: bool = False,
    progress: Progress = silent,
) -> Audit:
    """Settle every round of a log again. `limit` caps the rounds that are listed.

    A log that is `selected` was picked out or made up, so its cards need not look fairly dealt.
    """
    if decimal not in (None, ".", ","):
        raise unknown(argument("decimal"), decimal, ['"."', '","'])
    with at_argument("limit"):
        limit = parse_whole(limit, 0, 10**7)
    game = load(game)
    fields, auditor = Fields(game, columns), Auditor(game, limit, selected=selected)
    with closing(auditor), at(place_of(log)), opened(os.fspath(log)) as stream:
        batches = Log(stream, game, fields, decimal)
        size = os.fstat(stream.fileno()).st_size if stream.seekable() and log != "-" else 0
        for rows, bad in batches:
            auditor.add(rows, bad)
            progress(stream.tell() / size if size else 0)
        report = auditor.finish(batches.notes())
        if report.ok and not report.rounds:
            raise InputError("the log has no rounds. Check that the export is complete.")
    return report
