"""Results to standard output; notes, progress and errors to standard error."""

import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import typer

from analyzer.errors import InputError
from analyzer.questions import Progress, silent
from analyzer.writing.document import Document
from analyzer.writing.escapes import printable
from analyzer.writing.formats import FORMATS
from analyzer.writing.text import WIDTH, text

PATIENCE = 0.5  # seconds before a progress bar appears


class Output(NamedTuple):
    format: str
    places: int | None

    def show(self, document: Document, *, ok: bool = True) -> None:
        """Print a result, and exit with 1 if it is that of a failed check."""
        tell(document.notes)
        if self.format == "text":
            width = min(max(shutil.get_terminal_size((WIDTH, 0)).columns, 30), WIDTH)
            write([text(document, self.places, width)])
        else:
            write([FORMATS[self.format](document, self.places)])
        if not ok:
            raise typer.Exit(1)


def write(texts: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(texts)
        sys.stdout.flush()
    except OSError as error:
        sys.stdout = sys.stderr  # or Python would try the failed flush again as it exits
        raise InputError(f"standard output cannot be written: {error.strerror}.") from None


def tell(notes: Iterable[str], kind: str = "note") -> None:
    for note in notes:
        print(f"{kind}: " + "\n".join(map(printable, note.split("\n"))), file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on a terminal, once the work has taken long enough to want one."""
    if not sys.stderr.isatty():
        yield silent
        return
    started = time.monotonic()
    bar = typer.progressbar(length=100, label=label, file=sys.stderr, width=14, show_eta=False)
    with ExitStack() as stack:

        def progress(done: float) -> None:
            if time.monotonic() - started > PATIENCE:
                if not bar.entered:
                    stack.enter_context(bar)
                bar.update(int(100 * done) - bar.pos)

        yield progress
        progress(1)
