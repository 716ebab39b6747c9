"""A PDF as lines of text, rebuilt from where each character is drawn.

A PDF has no styles, only ink. So a line is doubted if its text leaves no ink on the page or
shares its place with other ink, or if two of its digits overlap.
"""

import ctypes
import math
from collections.abc import Iterator
from itertools import compress, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from analyzer.errors import InputError
from analyzer.game.model import Doubt, Quote
from analyzer.paste.grids.grid import (
    PICTURE,
    SCAN,
    Grid,
    Row,
    TextRun,
    check_size,
    not_read,
    plain_rows,
    text_of_runs,
    without_seams,
)

MAX_PAGES = 100
MAX_OBJECTS = 20_000  # of one page. With more, it takes too long to draw.
PIXELS = 1000  # along the longer side of a page, as it is drawn to look for ink
FAR = 100_000  # points; PDFium maps a place to a whole pixel, so a far one gives the scale best
FAINT, STRONG = 16, 64  # differences in shade, out of 255
DESCENDING = "gjpqyJQ"  # an underline goes through these letters
A_CAPTION = 40  # a page with a picture and fewer characters than this is taken for a scan
UNSEEN = "this text may be struck through, covered or invisible. It was read like the rest."

Box = tuple[float, float, float, float]  # left, bottom, right and top


class Glyph(NamedTuple):
    """A character. Its place is measured along its own baseline, however that is turned."""

    degrees: int
    baseline: float
    left: float
    right: float
    size: float
    text: str
    style: object
    box: Box  # on the page


def pdf_grid(data: bytes) -> Grid:
    try:
        document: Any = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError("it is locked with a password. Save a copy without.") from None
        raise
    if len(document) > MAX_PAGES:
        raise InputError(f"it has over {MAX_PAGES} pages. Keep only those with the paytables.")
    rows: list[Row] = []
    doubts, pictures, size = [], [], 0
    for number, page in enumerate(document, 1):
        text = page.get_textpage()
        check_size(len(rows), size := size + text.count_chars())
        glyphs, objects = list(_glyphs(text)), list(islice(page.get_objects(), MAX_OBJECTS))
        rows += _rows(glyphs, _unseen(page, objects, glyphs), f"page {number}, line")
        start = Quote(f"page {number}", 1, "".join(glyph.text for glyph in glyphs[:A_CAPTION]))
        if len(glyphs) < A_CAPTION and any(o.type != raw.FPDF_PAGEOBJ_TEXT for o in objects):
            doubts.append(Doubt(start, "this page is a scan or a drawing, which was not read."))
        elif any(map(_is_a_picture, objects)):
            pictures.append(not_read(PICTURE, start.place))
        if _is_marked_up(page):
            doubts.append(
                Doubt(start, "this page has notes, marks or fields, which were not read.")
            )
    if not any("".join(row.cells).strip() for row in rows):
        raise InputError(SCAN)
    return Grid(rows, tuple(doubts), unread=tuple(pictures))


def _is_a_picture(drawn: Any) -> bool:
    """A curved outline that winds to and fro may be a letter. A circle or a frame does not wind."""
    directions = (np.sign(np.diff(points, axis=0).round(2)) for points in _curved_outlines(drawn))
    turns = (np.count_nonzero(np.diff(axis[axis != 0])) for both in directions for axis in both.T)
    return drawn.type == raw.FPDF_PAGEOBJ_IMAGE or any(count > 2 for count in turns)


def _curved_outlines(drawn: Any) -> Iterator[list[tuple[float, float]]]:
    outlines: list[list[tuple[float, float]]] = [[]]
    curved, x, y = set(), ctypes.c_float(), ctypes.c_float()
    for nth in range(raw.FPDFPath_CountSegments(drawn)):  # none, unless it is a path
        segment = raw.FPDFPath_GetPathSegment(drawn, nth)
        if (kind := raw.FPDFPathSegment_GetType(segment)) == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            curved.add(len(outlines) - 1)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append((x.value, y.value))
    return (outlines[nth] for nth in curved)


def _glyphs(text: Any) -> Iterator[Glyph]:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    color = [ctypes.c_uint() for _ in "rgba"]
    for nth in range(text.count_chars()):
        char = chr(raw.FPDFText_GetUnicode(text, nth))
        char = "-" if raw.FPDFText_IsHyphen(text, nth) else char
        if char.isspace():
            continue
        raw.FPDFText_GetCharOrigin(text, nth, x, y)
        raw.FPDFText_GetMatrix(text, nth, matrix)
        raw.FPDFText_GetFillColor(text, nth, *color)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        size = abs(raw.FPDFText_GetFontSize(text, nth)) * math.hypot(matrix.c, matrix.d) or 1
        left, bottom, right, top = text.get_charbox(nth, loose=True)
        end = max(left * cos, right * cos) + max(bottom * sin, top * sin)
        yield Glyph(
            degrees=round(math.degrees(angle)) % 360,
            baseline=y.value * cos - x.value * sin,
            left=x.value * cos + y.value * sin,
            right=end,
            size=size,
            text=char if char.isprintable() else "\ufffd",
            style=(round(size), raw.FPDFText_GetFontWeight(text, nth), *(c.value for c in color)),
            box=text.get_charbox(nth),
        )


def _lines(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """From the top down, for each direction of text. A raised mark stays in its line."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: (glyph.degrees, -glyph.baseline, -glyph.size)):
        top = lines[-1][0] if lines and lines[-1][0].degrees == glyph.degrees else None
        if not top or top.baseline - glyph.baseline > 0.6 * min(glyph.size, 2 * top.size):
            lines.append([])
        lines[-1].append(glyph)
    return [sorted(line, key=lambda glyph: glyph.left) for line in lines]


def _rows(glyphs: list[Glyph], unseen: set[Box], unit: str) -> Iterator[Row]:
    texts, doubts, above = [], [], None
    for line in _lines(glyphs):
        if above and not 0 < above.baseline - line[0].baseline < 2 * max(above.size, line[0].size):
            texts.append("")  # a gap ends a paragraph
            doubts.append("")
        text, mixed = without_seams(text_of_runs(_runs(line, unseen)))
        digits = [glyph for glyph in line if glyph.text.isdigit()]
        overlaps = any(b.left - a.left < a.size / 4 for a, b in pairwise(digits))
        texts.append(text)
        doubts.append(UNSEEN if overlaps or any(glyph.box in unseen for glyph in line) else mixed)
        above = line[0]
    widest = max((len(text.strip()) for text in texts), default=0)
    for row in plain_rows("\n".join(texts), unit=unit, full=widest * 4 // 5):
        yield row.doubted(max(doubts[row.number - 1 : row.last_line], default=""))


def _runs(line: list[Glyph], unseen: set[Box]) -> Iterator[TextRun]:
    """A wide gap is filled with spaces, so that columns stay in line."""
    column, body = 0, line[0]  # the last glyph that stood on the baseline
    width = sorted(glyph.size for glyph in line)[len(line) // 2] * 0.4
    for before, glyph in zip([None, *line], line, strict=False):
        gap = (glyph.left - before.right) / max(glyph.size, before.size) if before else math.inf
        spaces = (
            int(gap > 0.15) if gap < 1 else max(min(round(glyph.left / width), 999) - column, 2)
        )
        is_raised = gap < 1 and glyph.baseline - body.baseline > body.size / 6
        body, column = body if is_raised else glyph, column + spaces + 1
        style = glyph.style, glyph.box in unseen
        yield TextRun(" " * spaces + glyph.text, style, is_raised=is_raised)


def _unseen(page: Any, objects: list[Any], glyphs: list[Glyph]) -> set[Box]:
    """The boxes of the characters that a person may not see as they are."""
    boxes = [g.box for g in glyphs if g.text.isalnum() and g.text not in DESCENDING]
    if not boxes or len(objects) == MAX_OBJECTS:
        return set(boxes)
    is_shown = _have_edges(page, boxes, FAINT, inset=0)
    for text in (one for one in objects if one.type == raw.FPDF_PAGEOBJ_TEXT):
        raw.FPDFPageObj_SetIsActive(text, False)
    is_struck = _have_edges(page, boxes, STRONG, inset=0.2)  # a cell's border may touch its text
    return {*compress(boxes, is_struck | ~is_shown), *_crossed_out(page, glyphs)}


def _crossed_out(page: Any, glyphs: list[Glyph]) -> Iterator[Box]:
    """The first character of each level line that a stroke crosses, if only between its words."""
    level = [g for g in glyphs if g.text.isalnum() and g.text not in DESCENDING and not g.degrees]
    lines = [] if page.get_rotation() else _lines(level)
    bands = [(*line[0].box[:2], line[-1].box[2], line[0].box[3]) for line in lines]
    if bands:
        are_crossed = _have_edges(page, bands, STRONG, inset=0.2, is_band=True)
        yield from (line[0].box for line in compress(lines, are_crossed))


def _have_edges(
    page: Any, boxes: list[Box], step: int, inset: float, is_band: bool = False
) -> NDArray[np.bool]:
    """Whether the shade jumps by `step` inside each box, less a share of the box at each side.

    A band runs through the borders between columns, so upright edges do not count in one.
    """
    bitmap = page.render(scale=PIXELS / max(page.get_size()), grayscale=True)
    pixels, place = bitmap.to_numpy().astype(np.int16), bitmap.get_posconv(page).to_bitmap
    corner = pixels[:-1, :-1]
    edges = abs(pixels[1:, :-1] - corner) >= step
    if not is_band:
        edges |= abs(pixels[:-1, 1:] - corner) >= step
    # With running totals in both directions, four look-ups count the edges in any box.
    totals = np.pad(edges.cumsum(0, np.int32).cumsum(1), (1, 0))
    origin, *axes = (np.array(place(*point)) for point in ((0, 0), (FAR, 0), (0, FAR)))
    corners = np.reshape(boxes, (-1, 2, 2))
    corners = corners * (1 - inset) + corners[:, ::-1] * inset
    in_pixels = np.sort(origin + corners @ (np.array(axes) - origin) / FAR, axis=1)
    in_pixels[:, 1] = np.maximum(in_pixels[:, 1], in_pixels[:, 0] + 1)
    (left, right), (top, bottom) = in_pixels.round().clip(0, edges.shape[::-1]).astype(int).T
    found = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
    return np.asarray(found > 0)


def _is_marked_up(page: Any) -> bool:
    kinds = set()
    for nth in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, nth)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK})
