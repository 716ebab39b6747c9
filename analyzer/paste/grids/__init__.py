"""Every format as a grid: one small adapter each, which leans on a library."""

import re

from analyzer.paste.grids.grid import PICTURE, Grid, not_read, text_grid

_TAG = re.compile(
    r"(?i)<(?:!--|(?:!doctype|html|body|table|tr|div|ul|ol|li|dl|p|h[1-6]|br|b|i|em|strong|span"
    r"|su[bp]|s|del|strike|script|style|small|details|img)(?: ?/?>|\s+[\w-]+[=>\s]))"
)


def grid_of(content: bytes | str, ending: str) -> Grid:
    if isinstance(content, bytes):
        from analyzer.paste.grids.process import document_grid

        return document_grid(content)
    if ending in ("csv", "tsv") or not _TAG.search(content):
        return _with_pictures(text_grid(content, ending), content)
    from analyzer.paste.grids.html import html_grid

    is_page = content.lstrip().startswith("<") and content.rstrip().endswith(">") and ending != "md"
    if is_page or ending in ("html", "htm", "xhtml"):
        return html_grid(content)
    return _with_pictures(html_grid(content, among_text=True), content)


def _with_pictures(grid: Grid, markdown: str) -> Grid:
    pictures = (
        not_read(PICTURE, f"line {number}", number, found[1])
        for number, line in enumerate(markdown.split("\n"), 1)
        if (found := re.search(r"!\[([^\[\]]*+)\][(\[]", line))
    )
    return grid._replace(unread=(*grid.unread, *pictures))
