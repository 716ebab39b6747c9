"""The report as one HTML file that loads nothing."""

from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from analyzer.output.document import Bars, Block, Cover, Document, Table
from analyzer.output.text import printable

LABELS, PLOT, VALUES = 150, 200, 60  # the least width for names, that for bars, that for numbers
LETTER, ROW = 7, 20  # more than the average width of a letter; the height of a bar
MOST_COLUMNS = 11


class Bar(NamedTuple):
    name: str
    value: str
    x: float
    y: int
    width: float
    is_loss: bool


class Drawing(NamedTuple):
    bars: list[Bar]
    axis: float
    labels: int
    width: int
    height: int


def draw(chart: Bars, labels: int = LABELS) -> Drawing:
    lengths = [float(number.value) - float(chart.baseline) for _, number in chart.bars]
    left, right = min(*lengths, 0.0), max(*lengths, 0.0)
    scale = PLOT / (right - left or 1)
    labels = max(labels, *(LETTER * len(name) for name, _ in chart.bars))
    axis = labels - left * scale
    bars = [
        Bar(
            name,
            number.text(),
            round(axis + min(length, 0) * scale, 1),
            ROW * row,
            round(abs(length) * scale, 1),
            length < 0 if chart.losses is None else row < chart.losses,
        )
        for row, ((name, number), length) in enumerate(zip(chart.bars, lengths, strict=True))
    ]
    return Drawing(bars, round(axis, 1), labels, labels + PLOT + VALUES, ROW * len(bars))


def for_paper(block: Block) -> Block:
    """Paper cannot scroll sideways, and a screen should not have to."""
    if isinstance(block, Table) and block.narrow and len(block.headers) > MOST_COLUMNS:
        return block.narrow
    return block


def templates(*packages: str) -> Environment:
    """Those of the report, and of these packages. Whatever they are given stays text."""
    folders = [PackageLoader(package, "") for package in (*packages, __package__)]
    environment = Environment(
        loader=ChoiceLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: printable(value) if _is_text(value) else value,
    )
    environment.globals["draw"] = draw
    return environment


def _is_text(value: object) -> bool:
    """As opposed to the markup that a macro gives."""
    return isinstance(value, str) and not hasattr(value, "__html__")


def html_report(document: Document, cover: Cover, places: int | None) -> str:
    kinds = [(type(block).__name__, for_paper(block)) for block in document.for_readers(places)]
    template = templates().get_template("report.html")
    return template.render(blocks=kinds, cover=cover, places=places) + "\n"
