"""PDF and Word files, each through its library, and the zip that Office files come in."""

import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from analyzer.errors import InputError
from analyzer.game.stated import Doubt, Quote
from analyzer.reading.grids.grid import Grid, Row, check_size
from analyzer.reading.grids.text import plain_rows

MAX_UNPACKED = 10_000_000
MAX_PAGES = 100
A_CAPTION = 40  # a page with a picture and fewer characters than this is taken for a scan
SCAN = (
    "it is a scan: it holds pictures, and no text. Run it through text recognition (OCR) and check "
    "the numbers, or type the table."
)


@contextmanager
def unless_damaged(kind: str) -> Iterator[None]:
    """A damaged file fails deep inside its library, in any number of ways."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception:
        raise InputError(
            f"it is not a readable {kind}. Save it again, or paste its text."
        ) from None


def office_grid(data: bytes) -> Grid:
    with unless_damaged("xlsx workbook or Word file"):
        parts = zipfile.ZipFile(io.BytesIO(data))
        texts = [part for part in parts.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in texts) > MAX_UNPACKED:
            raise InputError(f"it unpacks to over {MAX_UNPACKED:,} bytes. Keep only the paytables.")
        markup = b"".join(parts.read(part) for part in texts if part.filename.endswith(".xml"))
        if any(part.filename.startswith("word/") for part in texts):
            return _word_grid(data, markup)
        from analyzer.reading.grids.workbook import workbook_grid

        return workbook_grid(data, markup)


def _word_grid(data: bytes, markup: bytes) -> Grid:
    import mammoth

    from analyzer.reading.grids.html import html_grid

    page = mammoth.convert_to_html(
        io.BytesIO(data),
        convert_image=mammoth.images.img_element(lambda image: {}),
        include_embedded_style_map=False,
    ).value
    grid = html_grid(
        re.sub(r"</(?:p|h\d|li)>(?!</t[dh]>)|</tr>", "\\g<0>\n", page), unit="paragraph"
    )
    if "<img" in page and not any("".join(row.cells).strip() for row in grid.rows):
        raise InputError(SCAN)
    # mammoth shows such text like any other.
    unseen = (
        rb'<w:(?:vanish|dstrike)(?: w:val="(?:1|true|on)")? ?/>(?:<[^<>]*>){0,20}?<w:t[ >]([^<]*)'
    )
    if found := re.search(unseen, markup):
        text = found[1].decode(errors="replace").rpartition(">")[2][:99]
        reason = "this is hidden or struck through twice, and was read like the other text."
        return grid._replace(doubts=(Doubt(Quote("the document", 1, text), reason),))
    return grid


def pdf_grid(data: bytes) -> Grid:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print what it mends
    rows: list[Row] = []
    scans, size = [], 0
    with unless_damaged("PDF"):
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("it is locked with a password. Save a copy that has none.")
        if len(reader.pages) > MAX_PAGES:
            raise InputError(f"it has over {MAX_PAGES} pages. Keep only those with the paytables.")
        for number, page in enumerate(reader.pages, 1):
            text = page.extract_text(extraction_mode="layout") if "/Contents" in page else ""
            check_size(len(rows), size := size + len(text))
            widest = max(len(line.strip()) for line in text.split("\n"))
            rows += plain_rows(text, unit=f"page {number}, line", full=widest * 4 // 5)
            if len("".join(text.split())) < A_CAPTION and page.images:
                scans.append(Quote(f"page {number}", 1, " ".join(text.split())))
    if len(scans) == len(reader.pages) or not any(row.cells[0].strip() for row in rows):
        raise InputError(SCAN)
    return Grid(
        rows, tuple(Doubt(page, "this page is a scan, and was not read.") for page in scans)
    )
