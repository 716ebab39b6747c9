"""Which kind of office file this is, and the two kinds that are read from their XML: docx and ods.

Every piece of text is taken, in order. Named styles are not applied: text in one that might hide
it, strike it through or raise it is read with a doubt.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, fromstring

from analyzer.errors import InputError
from analyzer.files import OLE
from analyzer.game.model import Doubt, Quote
from analyzer.paste.grids.grid import (
    APART,
    NOTE,
    PICTURE,
    SCAN,
    SEAM,
    STYLED,
    Grid,
    Row,
    TextRun,
    check_size,
    not_read,
    text_of_runs,
    without_seams,
)
from analyzer.paste.grids.html import DOUBT, html_grid
from analyzer.paste.grids.workbook import (
    HIDDEN,
    Worksheet,
    grid_of_sheets,
    header_text,
    xls_records,
    xls_sheets,
    xlsx_sheets,
)

MAX_UNPACKED = 10_000_000
# Each is known by the name of a part, or by the type that it declares.
NOT_READ = {
    "WordDocument": "a Word file in the old doc format. Save it as docx or PDF.",
    "PowerPoint Document": "a PowerPoint file (ppt). Save it as PDF.",
    "EncryptedPackage": "locked with a password. Save a copy that has none.",
    "ppt/presentation.xml": "a PowerPoint file (pptx). Save it as PDF.",
    "xl/workbook.bin": "a binary workbook (xlsb). Save it as xlsx.",
    "Index/Document.iwa": "a Pages, Numbers or Keynote file. Save it as xlsx, docx or PDF.",
    "opendocument.text": "an OpenDocument text (odt). Save it as docx or PDF.",
    "opendocument.presentation": "an OpenDocument presentation (odp). Save it as PDF.",
    "opendocument.graphics": "an OpenDocument drawing (odg). Save it as PDF.",
    "epub+zip": "an EPUB book. Save it as PDF, or paste its text.",
}
# A strict xlsx file is an ordinary one under other namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_BESIDE_THE_TEXT = (
    r"(?:word|xl)/(?:\w+/)?(drawing|data|chart|comment|header|footer|\w+note)s?\d*\.xml"
)
_XLS_MARGINS = (0x14, 0x15)  # the types of the records for a printed header and footer
_XLS_OBJECT, _XLS_PICTURE = 0x5D, 8  # the type of a record, and a kind of object in it
_XLS_UNSEEN = {0x1B6: "a note or a text box", 0x1B1: "a conditional format"}
_ODS_FIELDS = ("page-number", "page-count", "sheet-name", "title", "file-name", "date", "time")
_OFF = ("0", "false", "off", "none", "nil", "baseline")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "sym": " symbol "}


def office_grid(data: bytes) -> Grid:
    if data.startswith(OLE):
        _refuse_others(name for name in NOT_READ if f"{name}\0".encode("utf-16-le") in data)
        return _xls_grid(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    pictures = {name for name in names if re.search("(?:media|Pictures)/.", name)}
    listed = [part for part in archive.infolist() if part.filename not in pictures]
    if sum(part.file_size for part in listed) > MAX_UNPACKED:
        raise InputError(f"it unpacks to over {MAX_UNPACKED:,} bytes. Keep only the paytables.")
    parts = {part.filename: archive.read(part) for part in listed}
    declared = parts.get("mimetype", b"").decode()
    _refuse_others(name for name in NOT_READ if name in names or name in declared)
    if "spreadsheet" in declared:
        grid = _ods_grid(parts)
    elif any(name.startswith("word/") for name in parts):
        grid = _word_grid(parts)
    elif any(name.startswith("xl/") for name in parts):
        grid = grid_of_sheets(xlsx_sheets(_not_strict(parts), b"".join(parts.values())))
    else:
        raise InputError("it is a zip archive. Unpack it, and give one of its files.")
    rows = grid.rows + list(_rows_beside_the_text(parts))
    if pictures and not any("".join(row.cells).strip() for row in rows):
        raise InputError(SCAN)
    reason = "this is a file inside the document, and was not read. Save it by itself."
    inside = (name for name in names if re.search(r"(?i)embeddings/.|afchunk|Object \d+/con", name))
    return grid._replace(
        rows=rows,
        doubts=tuple(Doubt(Quote("part", 1, name), reason) for name in inside),
        unread=tuple(not_read(PICTURE, "part", name=name) for name in sorted(pictures)),
    )


def _refuse_others(found: Iterable[str]) -> None:
    for name in found:
        raise InputError(f"it is {NOT_READ[name]}")


def _xls_grid(data: bytes) -> Grid:
    grid, doubts = grid_of_sheets(xls_sheets(data)), {}
    for kind, record in xls_records(data):
        if kind in _XLS_UNSEEN:
            reason = f"it has {_XLS_UNSEEN[kind]}, which is not read in xls. Save it as xlsx."
            doubts[kind] = Doubt(Quote("the workbook", 1, ""), reason)
        elif kind == _XLS_OBJECT and record[4] == _XLS_PICTURE:
            grid = grid._replace(unread=(not_read(PICTURE, "the workbook"),))
        elif kind in _XLS_MARGINS and record[3:]:  # its length and its encoding come first
            text = record[3:].decode("utf-16-le" if record[2] == 1 else "latin-1")
            grid.rows.append(_in_a_margin(header_text(text)))
    return grid._replace(doubts=tuple(doubts.values()))


def _in_a_margin(text: str) -> Row:
    return Row.of(1, [text], "header, footer or watermark, line").doubted(APART)


def _not_strict(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(
                name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)
            )
    return out.getvalue()


def _tree(xml: bytes) -> Element:
    """Namespaces are dropped, since they differ between the versions of one format."""
    root = fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    return root


def _rows_beside_the_text(parts: dict[str, bytes]) -> Iterator[Row]:
    for name, xml in parts.items():
        if kind := re.fullmatch(_BESIDE_THE_TEXT, name):
            blocks = (block for block in _tree(xml).iter() if block.tag in ("p", "text"))
            reason = NOTE if kind[1].endswith(("note", "comment")) else APART
            for number, block in enumerate(blocks, 1):
                text = "".join(piece.text or "" for piece in block.iter("t"))
                yield Row.of(number, [text], f"{kind[1]}, paragraph").doubted(reason)
        if re.search(
            rb"<(?:\w+:)?(?:textpath|headerFooter|dataValidation)\b", xml
        ) and name.endswith(".xml"):
            tree = _tree(xml)
            yield from (_in_a_margin(art.get("string", "")) for art in tree.iter("textpath"))
            margins = tree.iterfind("headerFooter/*")
            yield from (_in_a_margin(header_text(margin.text or "")) for margin in margins)
            prompts = (rule.get("prompt", "") for rule in tree.iter("dataValidation"))
            yield from (Row.of(1, [text], "input message, line").doubted(NOTE) for text in prompts)


def _alters_text(element: Element) -> bool:
    """Whether some formatting in here hides text, strikes it through or raises it."""
    return any(
        (e.tag in ("vanish", "strike", "dstrike", "vertAlign", "position") and _is_on(e))
        or e.get("text-line-through-style", "none") != "none"
        or not e.get("text-position", "0").startswith("0")
        or e.get("display") in ("none", "false")
        or e.get("diagonal-bl-tr", e.get("diagonal-tl-br", "none")) != "none"
        or (e.tag == "highlight" and e.get("val") == "black")
        for e in element.iter()
    )


def _has_strokes(element: Element) -> bool:
    """Whether it has a drawn line, a diagonal border or an equation. None is read as text."""
    return any(
        e.tag in ("line", "oMath")
        or (e.tag in ("tl2br", "tr2bl") and _is_on(e))
        or e.get("prst") in ("line", "straightConnector1")
        for e in element.iter()
    )


def _is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get("val") not in _OFF


def _uses(element: Element | None, styles: set[str]) -> bool:
    inner = () if element is None else element.iter()
    return any(value in styles for e in inner for value in e.attrib.values())


def _doubtful_styles(*trees: Element) -> set[str]:
    """Those that alter text, and those that refer to one which does."""
    styles = {s.get("styleId") or s.get("name", ""): s for t in trees for s in t.iter("style")}
    found = {name for name, style in styles.items() if _alters_text(style)}
    while more := {name for name in styles.keys() - found if _uses(styles[name], found)}:
        found |= more
    return found


def _word_grid(parts: dict[str, bytes]) -> Grid:
    main = next(name for name in parts if re.fullmatch(r"word/document\d*\.xml", name))
    check_size(len(re.findall(rb"<(?:\w+:)?p[ />]", parts[main])))
    styles = _doubtful_styles(_tree(parts.get("word/styles.xml", b"<none/>")))
    if not re.search(rb"""fill=["'](?!auto|FFFFFF)|Fill|background""", parts[main]):
        styles.add("FFFFFF")  # with nothing behind it, white text is not seen
    return html_grid("".join(_as_html(_tree(parts[main]), styles)), unit="paragraph")


def _as_html(parent: Element, styles: set[str]) -> Iterator[str]:
    """Each paragraph and each row of a table ends a line, so that lines count paragraphs."""
    for element in parent:
        if element.tag == "p":
            text, doubt = _paragraph(element, styles)
            yield f'<p {DOUBT}="{doubt}">' if doubt else "<p>"
            yield html.escape(text) + ("</p>" if parent.tag == "tc" else "</p>\n")
            for box in (found for found in _within(element) if found.tag == "txbxContent"):
                yield from (f'<div {DOUBT}="{APART}">', *_as_html(box, styles), "</div>")
        elif element.tag == "tbl":
            _fill_merged_cells(element)
            is_doubtful = _uses(element.find("tblPr/tblStyle"), styles) or _has_strokes(element)
            doubt = f' {DOUBT}="{STYLED}"' if is_doubtful else ""
            yield from (f"<table{doubt}>", *_as_html(element, styles), "</table>")
        elif element.find("trPr/del") is not None:
            yield "\n"
        elif element.tag == "tr":
            skipped = "<td>" * min(_count(element, "trPr/gridBefore", 0), 99)
            yield from ("<tr>", skipped, *_as_html(element, styles), "\n")
        elif element.tag == "tc":
            yield f"<td colspan={_count(element, 'tcPr/gridSpan', 1)}>"
            yield from _as_html(element, styles)
        elif element.tag != "Fallback":
            yield from _as_html(element, styles)


def _count(element: Element, path: str, default: int) -> int:
    setting = element.find(path)
    return default if setting is None else int(setting.get("val", default))


def _fill_merged_cells(table: Element) -> None:
    """A cell that is merged with the one above it takes that one's paragraphs."""
    above: dict[int, Element] = {}
    for row in table.findall("tr"):
        column = _count(row, "trPr/gridBefore", 0)
        for cell in row.findall("tc"):
            merge = cell.find("tcPr/vMerge")
            if merge is None or merge.get("val") == "restart":
                above[column] = cell
            elif column in above:
                cell.extend(above[column].findall("p")[:9])
            column += _count(cell, "tcPr/gridSpan", 1)


def _within(parent: Element) -> Iterator[Element]:
    """The runs and text boxes of a paragraph. A fallback repeats a drawing for older programs."""
    for element in parent:
        if element.tag in ("r", "txbxContent"):
            yield element
        if element.tag not in ("txbxContent", "Fallback", "del", "moveFrom"):
            yield from _within(element)


def _paragraph(paragraph: Element, styles: set[str]) -> tuple[str, str]:
    runs, is_doubtful = [], _uses(paragraph.find("pPr/pStyle"), styles) or _has_strokes(paragraph)
    for run in _within(paragraph):
        text = "".join((e.text or "") if e.tag == "t" else _CHARACTERS.get(e.tag, "") for e in run)
        if text:
            own = {e.tag: e for e in run.findall("rPr/*") if e.tag not in ("lang", "noProof")}
            style = {tag: setting.attrib for tag, setting in own.items()}
            runs.append(
                TextRun(text, style, *(_is_on(own.pop(t, None)) for t in ("strike", "vertAlign")))
            )
            is_doubtful |= any(map(_alters_text, own.values()))
            is_doubtful |= any(_uses(own.get(tag), styles) for tag in ("rStyle", "color"))
    text, mixed = without_seams(text_of_runs(runs))
    return " ".join(text.split()), STYLED if is_doubtful else mixed


def _ods_grid(parts: dict[str, bytes]) -> Grid:
    content = _tree(parts["content.xml"])
    styles = _doubtful_styles(content, shared := _tree(parts.get("styles.xml", b"<none/>")))
    tables = content.findall("body/spreadsheet/table")
    grid = grid_of_sheets(_ods_sheet(table, styles) for table in tables)
    in_cells = {line for cell in content.iter("table-cell") for line in cell.findall("p")}
    others = (line for table in tables for line in table.iter("p") if line not in in_cells)
    for number, line in enumerate(others, 1):
        text = without_seams(_ods_text(line))[0]
        grid.rows.append(Row.of(number, [text], "drawing or note, paragraph").doubted(NOTE))
    for line in shared.iterfind("master-styles//p"):
        for field in (field for field in line.iter() if field.tag in _ODS_FIELDS):
            field.text = ""
        grid.rows.append(_in_a_margin("".join(line.itertext())))
    return grid


def _ods_sheet(table: Element, styles: set[str]) -> Worksheet:
    """An ods file stores each cell as it is shown."""
    sheet = Worksheet(table.get("name", ""), table.get("style-name") in styles)
    columns = [*_repeated(table.iter("table-column"), "columns")]
    is_doubtful = any(column.get("visibility") or _uses(column, styles) for _, column in columns)
    for numbers, row in _repeated(table.iter("table-row"), "rows"):
        doubt = STYLED if is_doubtful or _uses(row, styles) else ""
        doubt = HIDDEN if row.get("visibility", "visible") != "visible" else doubt
        for places, cell in _repeated(row, "columns"):
            text = " ".join(map(_ods_text, cell.findall("p"))) if cell.tag == "table-cell" else ""
            value = cell.get("value", "") if cell.get("value-type") == "float" else ""
            if re.fullmatch(r"\d+\.\d\d?", value) and value not in text.replace(",", "."):
                doubt = f"the number {value} is shown, and was read, as {text}."
            for number, place in ((n, p) for n in numbers for p in places) if text else ():
                sheet.put(number, place, text, doubt)
                down, across = (
                    int(cell.get(f"number-{w}-spanned", 1)) for w in ("rows", "columns")
                )
                sheet.merge(range(number, number + down), range(place, place + across))
    return sheet


def _repeated(elements: Iterable[Element], what: str) -> Iterator[tuple[range, Element]]:
    """Each element, with the rows or columns that it stands for."""
    end = 1
    for element in elements:
        yield range(end, end := end + int(element.get(f"number-{what}-repeated", 1))), element


def _ods_text(element: Element) -> str:
    inner = (
        (" " if part.tag in ("s", "tab", "line-break") else f"{SEAM}{_ods_text(part)}{SEAM}")
        + (part.tail or "")
        for part in element
    )
    return (element.text or "") + "".join(inner)
