"""The manual, which ships with the package, as web pages."""

import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from analyzer.errors import InputError
from analyzer.files import shipped
from analyzer.web.rendering import rendered


def file_named(name: str) -> Path:
    """It is looked up among the files that there are, and so is never taken as a path."""
    for file in (file for file in Path(shipped("docs")).iterdir() if file.name == name):
        return file
    raise InputError("the manual has no such page.")


def as_html(markdown: str) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":  # with the anchors that the manual's own links use
            words = re.sub(r"[^\w -]", "", following.content.lower())
            token.attrs["id"] = words.replace(" ", "-")
        if "right" in str(token.attrs.pop("style", "")):  # the page's policy allows no styles
            token.attrs["class"] = "number"
    body = parser.renderer.render(tokens, parser.options, {})
    return rendered("manual.html", title=tokens[1].content, body=body)
