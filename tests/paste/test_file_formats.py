"""Every format reads as a person would see it."""

import datetime
import io
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

import analyzer
from analyzer.paste.grids import process as document
from documents import HANDS, ods, pdf, run, strict, word_file, workbook, xls, zipped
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
    "hidden only in print": page("<b>5 to 1</b>", "<style>@media print { b {display:none} }</style>"),
    "a style that hides only a menu": page(before="<style>nav, a::after {display:none}</style><nav>Poker</nav>"),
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


@pytest.mark.parametrize(
    "style",
    [
        ".x {display: none}",
        "@layer base { @supports (top: 0) { td > .x:not(.on) { visibility: hidden } } }",
        "/* { */ .x { color: red; &:hover { color: blue } opacity: 0 }",
        "table { .x { text-decoration: line-through } }",
        ".x::after { content: ' for 1' }",
        ".x { position: absolute; left: -9999px }",
        r".md\:gone { display: none }",
    ],
)
def test_what_a_style_sheet_might_hide_is_doubted(opened, style):
    reading = opened("t.html", page("<b class='x md:gone'>5 to 1</b>", f"<style>{style}</style>"))
    assert (tables(reading), [doubt.quote.line for doubt in reading.doubts]) == (AB, [3])


def test_text_that_a_click_would_show_is_unread(opened):
    (quote,) = opened("t.html", page(before="<p hidden>Ties lose.<p hidden>Log in")).unread
    assert quote.text == "Ties lose."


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
    assert "may hide" in opened("t.docx", word_file("Ante Bonus", rows)).doubts[0].reason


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


def is_misread(write, name, content):
    """Other pays than a person sees, and no doubt."""
    try:
        reading = analyzer.read(write(name, content))
    except analyzer.InputError:
        return False
    return tables(reading) != AB and not reading.doubts


def in_word(pay, **parts):
    rows = [[run(hand), run(paid)] for hand, paid in ROWS]
    return word_file("Ante Bonus", [[rows[0][0], pay], *rows[1:]], **parts)


def struck_by_a_condition(sheet):
    sheet.conditional_formatting.add("B2", FormulaRule(["TRUE"], font=Font(strike=True)))


def with_cell(**look):
    def change(sheet):
        for name, value in look.items():
            setattr(sheet["B2"], name, value)

    return workbook(9, 4, 1, change=change)


def in_pdf(drawing, pay=""):
    """The drawing starts where the first pay stands."""
    return pdf([["Ante Bonus"], [HANDS[0], pay], *ROWS[1:]], drawn=f"1 0 0 1 250 734 cm {drawing}")


OLD_STYLE = '<w:style w:styleId="Base"><w:rPr><w:strike/></w:rPr></w:style><w:style w:styleId="Old"><w:basedOn w:val="Base"/></w:style>'
FIVE = "BT /F 12 Tf 6.7 0 Td (5 to 1) Tj ET"
NOT_AS_THEY_SEEM = {
    "a number in two colours.html": lambda: page("<font color=white>3</font>5 to 1"),
    "a class of a style sheet elsewhere.html": lambda: page("<span class=d-none>9 to 1</span>"),
    "a number in two colours.docx": lambda: in_word(run("3", '<w:color w:val="FFFFFF"/>') + run("5 to 1")),
    "a pay struck by a style.docx": lambda: in_word(run("9 to 1", '<w:rStyle w:val="Old"/>'), styles=OLD_STYLE),
    "a pay in a text box.docx": lambda: in_word(f"<w:r><w:txbxContent><w:p>{run('9 to 1')}</w:p></w:txbxContent></w:r>"),
    "a run in the cell's struck font.xlsx": lambda: with_cell(value=CellRichText("3", TextBlock(InlineFont(b=True), "5")), font=Font(strike=True)),
    "a pay struck by a condition.xlsx": lambda: workbook(9, 4, 1, change=struck_by_a_condition),
    "a struck pay.ods": lambda: ods('<t:span t:style-name="old">9 to 1</t:span>', "4 to 1", "1 to 1"),
    "a raised mark.pdf": lambda: in_pdf("BT /F 12 Tf (5) Tj /F 7 Tf 4 Ts (1) Tj ET"),
    "a digit with a rule through it.pdf": lambda: in_pdf(f"BT /F 12 Tf (3) Tj ET 0 4 m 6 4 l S {FIVE}"),
    "a white digit.pdf": lambda: in_pdf(f"1 g BT /F 12 Tf (3) Tj ET 0 g {FIVE}"),
    "a slanted stroke.pdf": lambda: in_pdf("-4 -3 m 38 12 l S", "9 to 1"),
    "a cross between the columns.pdf": lambda: in_pdf("-140 -3 m -20 12 l -140 12 m -20 -3 l S", "9 to 1"),
    "a struck hand.pdf": lambda: in_pdf("-200 3 m -130 3 l S", "9 to 1"),
    "a crossed cell.xlsx": lambda: with_cell(border=Border(diagonal=Side("thin"), diagonalUp=True)),
    "white on white.xlsx": lambda: with_cell(font=Font(color="FFFFFF")),
    "a format that divides.xlsx": lambda: workbook(5000, 4000, 1000, style="0,"),
    "a format that hides text.xlsx": lambda: with_cell(value="9 to 1", number_format=";;;"),
    "white on white.docx": lambda: in_word(run("9 to 1", '<w:color w:val="FFFFFF"/>')),
    "a drawn line.docx": lambda: in_word(run("9 to 1") + "<w:r><w:pict><w:line/></w:pict></w:r>"),
    "an equation.docx": lambda: in_word(f"{run('4')}<w:oMath>{run('1')}{run('2')}</w:oMath>{run(' to 1')}"),
    "white on white.html": lambda: page("<span style='color:#fff'>9 to 1</span>"),
    "a line drawn by a style.html": lambda: page("<b>9 to 1</b>", "<style>b::after {content: ''; top: 50%}</style>"),
    "one tilde.md": lambda: "Ante Bonus\nStraight flush ~9 to 1~\nTrips 4 to 1\nStraight 1 to 1",
    "a covered pay.pdf": lambda: in_pdf("1 g -2 -4 60 16 re f", "9 to 1"),
    "a digit printed over another.pdf": lambda: in_pdf("BT /F 12 Tf (3) Tj ET", "5 to 1"),
}  # fmt: skip


@pytest.mark.parametrize("name", NOT_AS_THEY_SEEM)
def test_no_document_is_misread(write, name):
    assert not is_misread(write, name, NOT_AS_THEY_SEEM[name]())


ORDINARY = {
    "a field.docx": lambda: in_word(f"<w:fldSimple>{run('5 to 1')}</w:fldSimple>"),
    "a tracked change.docx": lambda: in_word(f"<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{run('5')}</w:ins>{run(' to 1')}"),
    "a style that is not used.docx": lambda: in_word(run("5 to 1"), styles=OLD_STYLE),
    "strict.xlsx": lambda: strict(workbook(5, 4, 1)),
    "plain.xls": lambda: xls(10, 8, 2, style='0" to 2"'),
    "fractions.xlsx": lambda: workbook(5, 4, 1, style="?/1"),
    "text in a format.xlsx": lambda: workbook("10", "8", "2", style='@" to 2"'),
    "an underline.pdf": lambda: in_pdf("0 -2 m 32 -2 l S", "5 to 1"),
    "a circle.pdf": lambda: in_pdf("0 -200 m 0 -189 20 -189 20 -200 c 20 -211 0 -211 0 -200 c S", "5 to 1"),
    "a continued table.pdf": lambda: pdf([["Ante Bonus"], *ROWS[:2]], [["Ante Bonus (continued)"], ROWS[2], ["Please ask a member of staff for directions"]]),
    "plain.ods": lambda: ods("5 to 1", "4 to 1", "1 to 1"),
    "white on black.pdf": lambda: in_pdf(f"-2 -4 60 16 re f 1 g {FIVE}"),
    "turned.pdf": lambda: pdf([["Ante Bonus"], *ROWS], matrix="0 1 -1 0 800 0 cm"),
}  # fmt: skip


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_document_is_read_surely(opened, name):
    reading = opened(name, ORDINARY[name]())
    assert (tables(reading), reading.doubts, reading.unread) == (AB, (), [])


def in_the_footer(sheet):
    sheet.oddFooter.center.text = ASIDE


def in_an_input_message(sheet):
    sheet.add_data_validation(DataValidation(prompt=ASIDE, sqref="B2"))


ASIDE = "Standoffs go our way"
BESIDE_THE_TABLE = {
    "footer.xlsx": lambda: workbook(5, 4, 1, change=in_the_footer),
    "footer.xls": lambda: xls(5, 4, 1, footer=f"&C&12{ASIDE}"),
    "watermark.docx": lambda: in_word(run("5 to 1"), header1=f'<w:textpath string="{ASIDE}"/>'),
    "added.html": lambda: page(before=f'<style>h2::after {{content: "{ASIDE}"}}</style>'),
    "input message.xlsx": lambda: workbook(5, 4, 1, change=in_an_input_message),
    "menu.html": lambda: page() + f"<select><option>{ASIDE}</select>",
}


@pytest.mark.parametrize("name", BESIDE_THE_TABLE)
def test_text_outside_the_flow_of_a_document_is_seen(opened, name):
    assert [quote.text for quote in opened(name, BESIDE_THE_TABLE[name]()).unread] == [ASIDE]


TABLE = "Ante Bonus\nStraight flush 5 to 1\nTrips 4 to 1\nStraight 1 to 1\n\n"
OUTLINES = (
    "9 -191 m -3 -189 -3 -194 5 -195 c 12 -196 12 -202 0 -200 c 9 -200 9 -197 4 -196 c f"  # an S
)
NOT_READ = {
    "picture.html": lambda: page() + '<img src="rules.png" alt="">',
    "drawing.html": lambda: page() + '<svg><path d="M0 0"/></svg>',
    "background.html": lambda: page(before="<style>body {background: url(a.png)}</style>"),
    "style sheet.html": lambda: page(before='<link rel="StyleSheet" href="a.css">'),
    "script.html": lambda: page() + "<script>document.write(rule)</script>",
    "frame.html": lambda: page() + '<iframe src="rules.html"></iframe>',
    "picture.md": lambda: TABLE + "![](rules.png)",
    "tag.md": lambda: TABLE + '<img src="rules.png">',
    "picture.pdf": lambda: in_pdf("1 0 0 1 0 -200 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI", "5 to 1"),
    "outlines.pdf": lambda: in_pdf(OUTLINES, "5 to 1"),
    "picture.docx": lambda: in_word(run("5 to 1"), **{"media/image1": ""}),
}


@pytest.mark.parametrize("name", NOT_READ)
def test_what_cannot_be_read_keeps_the_verdict_open_until_it_is_accepted(cli, write, name):
    write(name, NOT_READ[name]())
    command = f"validate '{name}' --claim ante.house_edge=3.37% --strict"
    assert "which was not read" in " ".join(cli(command, 1).stdout.split())
    cli(f"{command} --accept-rules")
    cli(f"read '{name}' --save saved.toml")
    assert not analyzer.validate("saved.toml").confirmed


SMALL_AND_ENDLESS = {
    "a header of empty paragraphs.docx": lambda: in_word(run("5 to 1"), header1="<w:p/>" * 1_600_000),
    "line art.pdf": lambda: in_pdf("0 0 m " + "500 -700 l 0 3 l " * 200_000 + "S", "5 to 1"),
}  # fmt: skip


@pytest.mark.parametrize("name", SMALL_AND_ENDLESS)
def test_the_work_on_a_document_is_limited(cli, write, monkeypatch, name):
    monkeypatch.setattr(document, "MOST_SECONDS", 1)
    write(name, SMALL_AND_ENDLESS[name]())
    assert "the limit for a file of its size" in cli.error(f"read '{name}'")


def test_a_reader_that_fails_is_no_fault_of_the_file(cli, write, monkeypatch):
    monkeypatch.setattr("sys.executable", "false")
    write("t.docx", in_word(run("77 to 1")))
    assert "no fault of the file" in cli.error("read t.docx")


@pytest.mark.parametrize(("part", "unread"), [("footnotes", 1), ("comments", 1), ("footer1", 0)])
def test_a_note_needs_no_topic_word_to_be_unread(opened, part, unread):
    content = in_word(run("5 to 1"), **{part: f"<w:p>{run('For members')}</w:p>"})
    assert len(opened("t.docx", content).unread) == unread


def test_a_heading_that_may_be_struck_through_is_a_doubt(opened):
    (doubt,) = opened("t.html", page(before="<style>h2 {text-decoration: line-through}</style>")).doubts  # fmt: skip
    assert doubt.quote.text == "Ante Bonus"


def test_a_figure_is_not_called_wrong_beside_a_row_that_may_be_hidden(write):
    text = page("<b class=x>9 to 1</b>", "<style>.x {display: none}</style>") + "House edge: 3.37%"
    validation = analyzer.validate(write("t.html", text))
    assert (validation.ok, validation.confirmed) == (True, False)


def test_text_in_a_margin_is_accounted_for(opened):
    footer = f"<w:p>{run('Red cards count for nothing.')}</w:p>"
    (quote,) = opened("t.docx", in_word(run("5 to 1"), footer1=footer)).unread
    assert quote.place == "footer, paragraph 1"


def test_a_sheet_or_a_new_title_ends_a_table(opened):
    second = [["Ante Bonus"], ["Mini royal", "50 to 1"], *ROWS]

    def add_sheet(sheet):
        other = sheet.parent.create_sheet()
        for row in second[1:]:
            other.append(row)

    expected = f"{AB} ante_bonus:50-5-4-1"
    assert (
        tables(opened("t.xlsx", workbook(*(pay for _, pay in ROWS), change=add_sheet))) == expected
    )
    assert tables(opened("t.pdf", pdf([["Ante Bonus"], *ROWS], second))) == expected


UNREADABLE = {
    "odt": (lambda: zipped(mimetype="application/vnd.oasis.opendocument.text"), "(odt). Save it as docx"),
    "pptx": (lambda: zipped(**{"ppt/presentation.xml": ""}), "(pptx). Save it as PDF"),
    "doc": (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le"), "doc format. Save it as docx"),
    "rtf": (lambda: r"{\rtf1 Flush 4 to 1\par}", "RTF document. Save it as docx"),
    "mhtml": (lambda: "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n\r\n<p>Flush 4=20to 1", "MHTML"),
    "WebP": (lambda: b"RIFF\n\0\0\0WEBPVP8 ", "WebP picture"),
    "a zip": (lambda: zipped(**{"rack.txt": "Flush 4 to 1"}), "Unpack it"),
    "a scan": (lambda: pdf(None), "it is a scan"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(99), "picture or a scan"),
    "a locked PDF": (lambda: pdf(ROWS, password="secret"), "password"),
    "half a PDF": (lambda: pdf(ROWS)[:300], "not a readable PDF"),
    "half a workbook": (lambda: workbook(5, 4, 1)[:2000], "not a readable xlsx"),
    "many pages": (lambda: pdf(*[ROWS] * 101), "over 100 pages"),
    "huge spans": (lambda: "<table>" + "<tr><td colspan=999999999>Flush<td>4" * 500, "200,000"),
    "deep tags": (lambda: "<div>" * 50_000, "200 deep"),
    "much text": (lambda: "Flush 4 to 1\n" * 80_000, "1,000,000 characters"),
}  # fmt: skip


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
