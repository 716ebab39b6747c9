"""The templates, and what they may call."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from analyzer.english import capitalized
from analyzer.game.paytable import SECTIONS
from analyzer.game.words import label
from analyzer.output.document import Amount, Block, Document, Heading, Paragraph, Table, rate
from analyzer.output.formats import FORMATS
from analyzer.publish.html import for_paper, templates
from analyzer.web.form import field_of, id_of

# What a view gives: the HTML of some elements by their ids, and as plain text what a screen reader
# is told (`spoken`) and what the tab is called (`title`).
Parts = dict[str, str]


class Shown(NamedTuple):
    kind: str
    block: Block
    copies: dict[str, str]  # of a table, by format


def shown(blocks: Iterable[Block], notes: Sequence[str] = ()) -> Iterator[Shown]:
    """`notes` are those of the game. A copy carries any that warn of its source."""
    parts = list(Document(list(blocks)).for_readers(None))
    for nth, block in enumerate(parts):
        copies, drawing = {}, for_paper(block)
        if isinstance(block, Table):
            rounded = _rounded(block)
            below = takewhile(_is_a_remark, parts[nth + 1 :])
            copied = Document([*_leading_to(parts[:nth]), rounded, *below], notes=notes)
            copies = {name: FORMATS[name](copied, None) for name in ("markdown", "html")}
            drawing = rounded if drawing is block else drawing
        yield Shown(type(block).__name__, drawing, copies)


def _is_a_remark(block: Block) -> bool:
    """On what stands above it. A sentence that ends in a colon leads to what stands below."""
    return isinstance(block, Paragraph) and not block.text.endswith(":")


def _leading_to(above: list[Block]) -> list[Block]:
    """A table's heading, and the sentences above it that are not remarks on another table."""
    headings = [block for block in above if isinstance(block, Heading)]
    sentences = list(takewhile(lambda block: isinstance(block, Paragraph), reversed(above)))[::-1]
    before = above[: len(above) - len(sentences)]
    if before and not isinstance(before[-1], Heading):
        sentences = [block for block in sentences if not _is_a_remark(block)]
    return [*headings[-1:], *sentences]


def _rounded(table: Table) -> Table:
    """Rounding is most of the work of a table, and three formats would each do it again."""
    rows = [[c if isinstance(c, str) else Amount(c.text()) for c in row] for row in table.rows]
    return table._replace(rows=rows)


def sentence(message: str) -> str:
    """An error is written to follow a colon. One that opens with a key keeps its spelling."""
    return capitalized(message) if message.partition(" ")[0].rstrip(",").isalpha() else message


_TEMPLATES = templates(__package__)
_TEMPLATES.filters["sentence"] = sentence
_TEMPLATES.globals.update(
    shown=shown,
    rate=rate,
    label=label,
    field_of=field_of,
    id_of=id_of,
    SECTIONS=SECTIONS,
)


def rendered(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"templates/{template}").render(values)
