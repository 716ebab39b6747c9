"""Every format reads as a person would see it."""

import datetime
import io
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

import analyzer
from documents import HANDS, pdf, run, word_file, workbook
from pastes import AB, PP, tables

ROWS = [*zip(HANDS, ("5 to 1", "4 to 1", "1 to 1"), strict=True)]


@pytest.fixture
def opened(write):
    return lambda name, content: analyzer.read(write(name, content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_encodings_and_delimiters(opened, encoding, delimiter):
    text = "Ante Bonus,\r\n,\r\nStraight Flush,5–1\r\nDrilling,4–1\r\nStraße,1–1\r\n"
    reading = opened("t.csv", text.replace(",", delimiter).encode(encoding))
    assert (tables(reading), reading.notes) == (AB, ())


def test_a_line_break_in_a_quoted_heading(opened):
    text = 'Hand,"Ante\nBonus","Pair\nPlus"\nSF,5,40\nTrips,4,30\nStraight,1,6\nFlush,,3\nPair,,1\n'
    assert tables(opened("t.csv", text)) == f"{AB} {PP}"


def page(first_pay="5 to 1", before="", first_hand="Straight flush"):
    rows = [(first_hand, first_pay), *ROWS[1:]]
    body = "".join(f"<tr><td>{hand}<td>{pay}\n" for hand, pay in rows)
    return f"<!doctype html>{before}\n<h2>Ante Bonus</h2>\n<table>{body}</table>"


OLD = "<table><tr><td>Straight flush<td>9 to 1<tr><td>Trips<td>8 to 1<tr><td>Straight<td>1 to 1</table>"
PAGES = {
    "struck through": page("<s>9 to 1</s> 5 to 1"),
    "deleted": page("<del>9</del><ins>5</ins> to 1"),
    "struck by a style": page('<span style="text-decoration: line-through">9</span> 5 to 1'),
    "hidden": page(before=f"<div hidden>{OLD}</div>"),
    "hidden by its style": page(before=f'<div style="DISPLAY : none">{OLD}</div>'),
    "hidden by a style sheet": page(before=f"<style>.old, a::after {{display:none}}</style><div class=old>{OLD}</div>"),
    "hidden only in print": page("<b>5 to 1</b>", "<style>@media print { b {display:none} }</style>"),
    "shown again by a weightier style": page("<b class='tab on'>5 to 1</b>", "<style>.tab.on {display:block} .tab {display:none}</style>"),
    "shown again on wide screens": page("<b class=w>5 to 1</b>", "<style>.w {display:none} @media (min-width: 40em) {.w {display:inline}}</style>"),
    "not shown again by a lighter style": page(before=f"<style>#old {{display:none}} .box {{display:flex}}</style><div id=old class=box>{OLD}</div>"),
    "about to fade in": page("<b style='opacity:0; animation: fade 1s forwards'>5 to 1</b>"),
    "a comment": page(before=f"<!-- {OLD} -->"),
    "a script": page(before=f"<script>old = '{OLD}'</script>"),
    "a template": page(before=f"<template>{OLD}</template>"),
    "an attribute": page('<span title="was > 9 to 1">5 to 1</span>'),
    "a superscript": page("5<sup>2</sup> to 1"),
    "a superscript at the end": page("5 to 1<sup>2</sup>"),
    "entities and breaks": page("5&nbsp;to&#32;1", first_hand="Straight<br>Flush"),
    "tags inside a word": page(first_hand="<b>S</b>traight <i>flush</i>"),
    "a table that lays out the page": f"<table><tr><td>Menu<td>{page()}</table>",
}  # fmt: skip


@pytest.mark.parametrize("name", PAGES)
def test_only_what_a_visitor_sees_counts(opened, name):
    reading = opened("t.html", PAGES[name])
    assert (tables(reading), reading.doubts) == (AB, ())


def test_a_refusal_names_the_line_of_the_page(cli, write):
    write("t.html", page().replace("Trips", "Trips<sup>aces only</sup>"))
    assert 'line 4: "Trips[aces only]' in cli.error("read t.html")


@pytest.mark.parametrize(
    ("style", "pays", "expected"),
    [
        ('0" to 1"', (5, 4, 1), "5-4-1"),
        ('0" to 2"', (10, 8, 3), "5-4-1.5"),
        (r"0\:\1", (5, 4, 1), "5-4-1"),
        (r"#,##0\ _€;\-#,##0\ _€", (5, 4, 1), "5-4-1"),
        ("_(* #,##0_)", (5, 4, 1), "5-4-1"),
        ('"$"#,##0', (50, 4, 1), "$50-$4-$1"),
        ("General", (5.000000000000001, 0.1 * 3 * 10 + 1, 1.125), "5-4-1.125"),
        ("0", (12.5, 4, 1), "12.5-4-1"),
    ],
)
def test_number_formats(opened, style, pays, expected):
    assert tables(opened("t.xlsx", workbook(*pays, style=style))) == f"ante_bonus:{expected}"


def test_for_one_in_a_number_format(opened):
    hands = (*HANDS, "Flush", "Pair")
    book = workbook(41, 31, 7, 4, 2, style='0" FOR 1"', title="Pair Plus", hands=hands)
    assert tables(opened("t.xlsx", book)) == PP


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [(0.03373, "0.00%", "3.37%"), (3.373, '0.00"%"', "3.37%"), (0.034, "0.##%", "3.4%")],
)
def test_a_rate_is_claimed_as_it_is_shown(opened, value, style, shown):
    def add_edge(sheet):
        sheet.append(["House edge", value])
        sheet["B5"].number_format = style

    (table,) = opened("t.xlsx", workbook(5, 4, 1, change=add_edge)).tables
    assert table.claims["ante_play.house_edge"].text == shown


def test_rich_text_and_a_far_empty_cell(opened):
    def decorate(sheet):
        sheet["XFD900000"].fill = PatternFill("solid", fgColor="FFFF00")
        sheet["C3"], sheet["C3"].font = 9, Font(strike=True)

    struck, raised = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    pays = CellRichText(TextBlock(struck, "9"), "5"), CellRichText("4", TextBlock(raised, "1")), 1
    assert tables(opened("t.xlsx", workbook(*pays, change=decorate))) == AB


def test_a_merged_pay_holds_for_each_table_that_it_covers(opened):
    def add_table(sheet):
        sheet["B1"], sheet["C1"], sheet["C2"] = "Table A", "Table B", 4
        sheet.merge_cells("B3:C3")
        sheet.merge_cells("B4:C4")

    assert tables(opened("t.xlsx", workbook(5, 4, 1, change=add_table))) == f"{AB} ante_bonus:4-4-1"


def test_what_a_spreadsheet_did_to_the_pays(cli, write, opened):
    times = datetime.timedelta(hours=40, minutes=1), datetime.time(4, 1), datetime.time(1, 1)
    reading = opened("t.xlsx", workbook(*times, style="[h]:mm:ss"))
    assert tables(reading) == "ante_bonus:40-4-1"
    assert "cell B2" in reading.doubts[0].reason
    write("date.xlsx", workbook(datetime.date(2026, 5, 1), 4, 1, style="d-mmm"))
    assert "row 2" in cli.error("read date.xlsx")
    write("formula.xlsx", workbook("=2+3", 4, 1))
    assert "no saved value" in cli.error("read formula.xlsx")


def test_a_word_file(opened):
    rows = [[run(hand), run(pay)] for hand, pay in ROWS]
    rows[0][1] = run("9 to 1", "<w:strike/>") + rows[0][1]
    rows[1][1] += run("2", '<w:vertAlign w:val="superscript"/>')
    reading = opened("t.docx", word_file("Ante Bonus", rows))
    assert (tables(reading), reading.doubts) == (AB, ())
    rows[2][0] = run("Straight", "<w:vanish/>")
    assert "hidden" in opened("t.docx", word_file("Ante Bonus", rows)).doubts[0].reason


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf(opened, password):
    reading = opened("t.pdf", pdf([["Ante Bonus"], *ROWS[:2]], ROWS[2:], password=password))
    assert (tables(reading), reading.doubts) == (AB, ())


def test_a_sentence_that_wraps_in_a_pdf(opened):
    wrapped = [
        ["Whatever else may happen, the Ante Bonus is paid at 5 to 1 with a Straight"],
        ["Flush and is paid at 4 to 1 with Three of a Kind and it is then paid at 1 to"],
        ["1 with a Straight."],
    ]
    assert tables(opened("t.pdf", pdf(wrapped))) == AB


def test_a_scanned_page_among_others_is_a_doubt(opened):
    (doubt,) = opened("t.pdf", pdf(ROWS, None)).doubts
    assert (doubt.quote.place, "scan" in doubt.reason) == ("page 2", True)


UNREADABLE = {
    "a scan": (lambda: pdf(None), "it is a scan"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(99), "picture or a scan"),
    "a locked PDF": (lambda: pdf(ROWS, password="secret"), "password"),
    "half a PDF": (lambda: pdf(ROWS)[:300], "not a readable PDF"),
    "half a workbook": (lambda: workbook(5, 4, 1)[:2000], "not a readable xlsx"),
    "many pages": (lambda: pdf(*[ROWS] * 101), "over 100 pages"),
    "huge spans": (lambda: "<table>" + "<tr><td colspan=999999999>Flush<td>4" * 500, "200,000"),
    "deep tags": (lambda: "<div>" * 50_000, "200 deep"),
    "much text": (lambda: "Flush 4 to 1\n" * 80_000, "1,000,000 characters"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_says_why(cli, write, name):
    content, words = UNREADABLE[name]
    assert words in cli.error(f"read {write('t', content())}")


def test_a_row_past_the_end_of_any_sheet_is_refused(tmp_path):
    whole = zipfile.ZipFile(io.BytesIO(workbook(5, 4, 1)))
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(b'<row r="4"', b'<row r="1048577"'))
    with pytest.raises(analyzer.InputError, match="reach too far"):
        analyzer.read(tmp_path / "t.xlsx")
