"""Small workbooks, Word files and PDFs, made in memory."""

import io
import re
import zipfile

import openpyxl
import xlwt
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

HANDS = ("Straight flush", "Trips", "Straight")
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def workbook(*pays, style="General", title="Ante Bonus", hands=HANDS, change=None):
    """Hands from A2 down, and their pays beside them in this number format."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    sheet.title = title
    for row, (hand, pay) in enumerate(zip(hands, pays, strict=True), 2):
        sheet.cell(row, 1, hand)
        sheet.cell(row, 2, pay).number_format = style
    if change:
        change(sheet)
    book.save(out)
    return out.getvalue()


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def zipped(**parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return out.getvalue()


def strict(book):
    """The workbook under the namespaces of ISO 29500 Strict."""
    archive = zipfile.ZipFile(io.BytesIO(book))
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
    return zipped(**{name: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", archive.read(name)) for name in archive.namelist()})  # fmt: skip


def xls(*pays, style="General", footer="&P"):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Ante Bonus")
    sheet.footer_str = footer.encode()
    for row, (hand, pay) in enumerate(zip(HANDS, pays, strict=True)):
        sheet.write(row, 0, hand)
        sheet.write(row, 1, pay, xlwt.easyxf(num_format_str=style))
    book.save(out)
    return out.getvalue()


def ods(*pays):
    """Its style "old" is struck through."""
    cells = ("".join(f"<t:table-cell><t:p>{text}</t:p></t:table-cell>" for text in row) for row in zip(HANDS, pays, strict=True))  # fmt: skip
    rows = "".join(f"<t:table-row>{row}</t:table-row>" for row in cells)
    rest = '<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>'
    style = '<t:style t:name="old"><t:text-properties t:text-line-through-style="solid"/></t:style>'
    body = f'<t:body><t:spreadsheet><t:table t:name="Ante Bonus">{rows}{rest}</t:table></t:spreadsheet></t:body>'
    content = f'<t:document-content xmlns:t="urn:oasis">{style}{body}</t:document-content>'
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **{"content.xml": content})  # fmt: skip


def word_file(title, rows, **others):
    """A paragraph and a table, whose cells hold runs. The others are parts such as `styles`."""
    cells = ("".join(f"<w:tc><w:p>{runs}</w:p></w:tc>" for runs in row) for row in rows)
    table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    parts = {
        "document": f"<w:body><w:p>{run(title)}</w:p><w:tbl>{table}</w:tbl></w:body>",
        **others,
    }
    return zipped(**{f"word/{name}.xml": f"<w:{name} {_WORD}>{xml}</w:{name}>" for name, xml in parts.items()})  # fmt: skip


def pdf(*pages, password=None, matrix="", drawn=""):
    """A page is a list of rows of cells, or None for a picture. `drawn` goes on top of it."""
    writer, out = PdfWriter(), io.BytesIO()
    font = _dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for rows in pages:
        page, content = writer.add_blank_page(800, 800), StreamObject()
        texts = [
            f"BT /F 12 Tf {50 + 200 * across} {750 - 16 * down} Td ({text}) Tj ET"
            for down, row in enumerate(rows or ())
            for across, text in enumerate(row)
        ]
        picture = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        content.set_data(
            ("\n".join([matrix, *texts, drawn]) if rows else f"q {picture}\nQ").encode()
        )
        page.replace_contents(content)
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F=font))
    if password is not None:
        writer.encrypt(password, owner_password="owner", algorithm="AES-256")
    writer.write(out)
    return out.getvalue()


def _dictionary(**values):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in values.items()}
    )
