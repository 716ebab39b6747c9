"""Every format as a grid: one small adapter each, which leans on a library."""

import re

from analyzer.reading.files import ZIP
from analyzer.reading.grids.documents import office_grid, pdf_grid
from analyzer.reading.grids.grid import Grid
from analyzer.reading.grids.text import text_grid

_TAG = re.compile(
    r"(?i)<(?:!--|(?:!doctype|html|body|table|tr|div|ul|ol|li|dl|p|h[1-6]|br|b|i|em|strong|span"
    r"|su[bp]|s|del|strike|script|style|small|details)(?: ?/?>|\s+[\w-]+[=>\s]))"
)


def grid_of(content: bytes | str, ending: str) -> Grid:
    if isinstance(content, bytes):
        return office_grid(content) if content.startswith(ZIP) else pdf_grid(content)
    if ending in ("csv", "tsv") or not _TAG.search(content):
        return text_grid(content, ending)
    from analyzer.reading.grids.html import html_grid

    is_page = content.lstrip().startswith("<") and content.rstrip().endswith(">") and ending != "md"
    return html_grid(content, among_text=not (is_page or ending in ("html", "htm", "xhtml")))
