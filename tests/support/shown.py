"""The rows of the tables in each output format, read back by parsers that are not ours."""

import csv
import io
import re

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser


def html_rows(text):
    page = LexborHTMLParser(text)
    return [[cell.text() for cell in row.css("th, td")] for row in page.css("tr")]


def markdown_rows(text):
    return html_rows(MarkdownIt().enable("table").render(text))


def csv_rows(text):
    return list(csv.reader(io.StringIO(text)))


def latex_rows(text):
    """It also checks that groups and environments close, and that each row fits its columns."""
    bare = re.sub(r"\\[{}%&#_$]", "", text)
    assert bare.count("{") == bare.count("}")
    assert not re.search("[%#_]", bare)
    assert sorted(re.findall(r"\\begin{(\w+)}", text)) == sorted(re.findall(r"\\end{(\w+)}", text))
    rows = []
    for spec, body in re.findall(r"(?s)\\begin{tabular}{@{}(.*?)@{}}\n(.*?)\\end{tabular}", text):
        for line in body.replace("\\hline\n", "").splitlines():
            cells = re.sub(r" (\\\\|\\tabularnewline)$", "", line).split(" & ")
            assert len(cells) == len(re.findall(r"p{.*?}|[lr]", spec)), line
            plain = (
                re.sub(r"\\(raggedright |allowbreak{})|\\(?=\W|_)", "", cell) for cell in cells
            )
            rows.append(list(plain))
    return rows


def text_rows(text):
    """Cells are cut at the gaps in the rule under the headings. A wrapped one gives its first line."""
    rows = []
    for lines in (paragraph.splitlines() for paragraph in text.split("\n\n")):
        if rule := next((line for line in lines if re.fullmatch(r"-+(  -+)+", line)), None):
            spans = [column.span() for column in re.finditer("-+", rule)]
            rows += [[line[a:b].strip() for a, b in spans] for line in lines if line != rule]
    return rows


READERS = {"text": text_rows, "markdown": markdown_rows, "html": html_rows, "latex": latex_rows, "csv": csv_rows}  # fmt: skip
