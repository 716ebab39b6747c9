"""The templates, and what they may call."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from analyzer.english import capitalized
from analyzer.game.bets import SECTIONS
from analyzer.web.fields import field_of
from analyzer.web.form import id_of
from analyzer.words.hands import label
from analyzer.writing.document import Amount, Block, Document, Paragraph, Table, rate
from analyzer.writing.formats import FORMATS
from analyzer.writing.report.html import for_paper, templates


class Shown(NamedTuple):
    kind: str
    block: Block
    copies: dict[str, str]  # of a table, by format


def shown(blocks: Iterable[Block]) -> Iterator[Shown]:
    """A table is copied with the sentences below it, which say what its figures rest on."""

    def goes_with_it(block: Block) -> bool:
        return isinstance(block, Paragraph) and not block.text.endswith(":")

    parts = list(Document(list(blocks)).for_readers(None))
    for nth, block in enumerate(parts):
        copies, drawing = {}, for_paper(block)
        if isinstance(block, Table):
            rounded = _rounded(block)
            copied = Document([rounded, *takewhile(goes_with_it, parts[nth + 1 :])])
            copies = {name: FORMATS[name](copied, None) for name in ("markdown", "html")}
            drawing = rounded if drawing is block else drawing
        yield Shown(type(block).__name__, drawing, copies)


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


def drawn(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"templates/{template}").render(values)
