"""The report as a workbook, in which editing a pay updates the figures."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

import xlsxwriter

from analyzer.analysis.bets import BetAnalysis, outcome_words
from analyzer.analysis.hands import DEALER_RESULTS
from analyzer.analysis.playing import strategy_words
from analyzer.commands.analyze import Analysis
from analyzer.commands.odds import Odds
from analyzer.counting.outcomes import Outcome
from analyzer.exact import Exact, places_to_see, plain
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, section_of
from analyzer.game.words import label, pay_verb
from analyzer.output.document import Cell, Code, Cover, Document, Heading, Layout, Paragraph, Table
from analyzer.output.text import printable

PERCENT, DECIMAL, COUNT = "0.0000%", "0.0000", "#,##0"
COLUMNS = 6
LONGEST_NAME = 31  # of a sheet
LONGEST_TEXT = 32_000  # of a cell
ODDS = "Odds of each hand"

References = dict[tuple[str, str], str]  # by section and line


def xlsx_report(
    analyses: list[Analysis], document: Document, cover: Cover, places: int | None
) -> bytes:
    out = io.BytesIO()
    tables = [(nth, one) for nth, each in enumerate(analyses, 1) for one in each.bets.values()]
    with_ante = [
        (nth, each.game) for nth, each in enumerate(analyses, 1) if ANTE_PLAY in each.game.bets
    ]
    titles = [
        *((nth, one.bet.title) for nth, one in tables),
        *((nth, ODDS) for nth, _ in with_ante),
    ]
    names = iter(_sheet_names([f"{nth}. " * (len(analyses) > 1) + title for nth, title in titles]))
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        about = {"title": printable(cover.title), "author": printable(cover.author)}
        book.set_properties(about | {"created": datetime(2000, 1, 1)})  # the same bytes each time
        for _, one in tables:
            _live_sheet(_Sheet(book, next(names)), one)
        for _, game in with_ante:
            _odds_sheet(_Sheet(book, next(names)), game)
        sheet = _Sheet(book, "Report")
        sheet.paragraph("This sheet holds the game as it was analyzed. It does not follow edits.")
        for block in document.for_readers(places):
            if isinstance(block, Heading):
                sheet.row([block.text], bold=True, font_size=17 - 2 * block.level)
            elif isinstance(block, Paragraph):
                sheet.paragraph(block.text)
            elif isinstance(block, Code):
                for start in range(0, len(block.text), LONGEST_TEXT):
                    sheet.paragraph(block.text[start : start + LONGEST_TEXT])
            elif isinstance(block, Table):
                sheet.table(block, places)
    return out.getvalue()


def _sheet_names(titles: list[str]) -> list[str]:
    """Excel wants each name short, different and free of some signs, and keeps "History"."""
    names = [re.sub(r"[][:*?/\\]|^'|'$", "_", printable(title)) for title in titles]
    taken = Counter(name.lower() for name in (*names, "Report", "History"))
    return [
        f"{name[: LONGEST_NAME - 4 - len(str(nth))]} ({nth})"
        if len(name) > LONGEST_NAME or taken[name.lower()] > 1
        else name
        for nth, name in enumerate(names, 1)
    ]


class _Sheet:
    """Writes downward. Text is always written as a string, so that none can become a formula."""

    def __init__(self, book: Any, name: str) -> None:
        self._book, self._sheet = book, book.add_worksheet(name)
        self._styles: dict[str, Any] = {}
        self._sheet.set_column(0, 0, 42)
        self._sheet.set_column(1, 2 * COLUMNS, 17)
        self._sheet.fit_to_pages(1, 0)
        self.at = 1  # the next row, counted as a spreadsheet does

    def _style(self, **style: object) -> Any:
        if str(style) not in self._styles:
            self._styles[str(style)] = self._book.add_format(style)
        return self._styles[str(style)]

    def row(self, texts: Sequence[str], **style: object) -> int:
        """Start a row with these texts, and say which row it is."""
        for column, text in enumerate(texts):
            self.text(self.at, column, text, **style, **({"align": "right"} if column else {}))
        self.at += 1
        return self.at - 1

    def text(self, row: int, column: int, text: str, **style: object) -> None:
        self._sheet.write_string(row - 1, column, _as_string(text), self._style(**style))

    def number(
        self, row: int, column: int, value: Exact | float, shown: str, **style: object
    ) -> None:
        self._sheet.write_number(
            row - 1, column, float(value), self._style(num_format=shown, **style)
        )

    def formula(
        self, row: int, column: int, formula: str, value: Exact | float, shown: str
    ) -> None:
        self._sheet.write_formula(
            row - 1, column, f"={formula}", self._style(num_format=shown), float(value)
        )

    def paragraph(self, text: str) -> None:
        style = self._style(text_wrap=True, valign="top")
        self._sheet.merge_range(self.at - 1, 0, self.at - 1, COLUMNS - 1, "", style)
        self._sheet.set_row(self.at - 1, 15 * ceil(len(text) / 115) + 4)
        self._sheet.write_string(self.at - 1, 0, _as_string(text), style)
        self.at += 1

    def table(self, table: Table, places: int | None) -> None:
        row = self.row(table.headers, bold=True, bottom=1)
        for column, is_numeric in enumerate(table.numeric):
            side = {"align": "right"} if is_numeric else {"indent": int(column > 0)}
            self.text(row, column, table.headers[column], bold=True, bottom=1, **side)
        for cells in table.rows:
            self.cells(cells, places)
        self.at += 1

    def cells(self, cells: Sequence[Cell], places: int | None) -> int:
        """Write a row of a table, and say which row it is."""
        for column, cell in enumerate(cells):
            self._cell(column, cell, places)
        self.at += 1
        return self.at - 1

    def _cell(self, column: int, cell: Cell, places: int | None) -> None:
        if isinstance(cell, str) or cell.style == "fraction" or cell.words:
            self.text(
                self.at,
                column,
                cell if isinstance(cell, str) else cell.text(),
                indent=int(column > 0),
            )
            return
        decimals = ("0." + "0" * cell.places_shown(places)).rstrip(".")
        whole = COUNT if cell.value == int(cell.value) else "General"
        shown = {"rate": f"{decimals}%", "plain": whole}.get(cell.style, f"#,##{decimals}")
        self.number(
            self.at, column, sqrt(cell.value) if cell.style == "root" else cell.value, shown
        )


def _as_string(text: str) -> str:
    """XlsxWriter takes text from <r> to </r> for its own markup, unless something follows it."""
    return printable(text) + (" " if text.endswith("</r>") else "")


def _live_sheet(sheet: _Sheet, one: BetAnalysis) -> None:
    sheet.row([one.game.name], bold=True, font_size=15)
    play = (
        f" The counts are those of {strategy_words(one.game, one.strategy)}, and stay fixed."
        if one.strategy
        else ""
    )
    sheet.paragraph(
        f"{one.bet.title} alone, uncapped. Edit the shaded cells and the figures follow.{play}"
    )
    cells = _inputs(sheet, one)

    sheet.at += 1
    headers = ("Outcome", "Net", "Combinations", "Probability", "Return")
    first = sheet.row(headers, bold=True, bottom=1) + 1
    last = first + len(one.outcomes) - 1
    end = last + 1 + bool(one.envy)
    for outcome in one.outcomes:
        row = sheet.row([outcome_words(one, outcome)])
        if outcome.paid:
            sheet.formula(row, 1, _net_formula(one, outcome, cells), outcome.net, "General")
        else:
            sheet.number(row, 1, outcome.net, "General")
        sheet.number(row, 2, outcome.combinations, COUNT)
        sheet.formula(row, 3, f"C{row}/C{end}", outcome.probability, _percent(outcome.probability))
        sheet.formula(row, 4, f"B{row}*D{row}", outcome.contribution, PERCENT)
    nets, counts, chances, shares = (f"{column}{first}:{column}{last}" for column in "BCDE")
    if one.envy:
        sheet.formula(
            sheet.row([section_of(ENVY.name, one.game.titles).title]),
            4,
            cells[ENVY.name, ""],
            one.envy,
            PERCENT,
        )
    sheet.row(["Total"], bold=True)
    sheet.formula(end, 2, f"SUM({counts})", one.total_combinations, COUNT)
    sheet.formula(end, 3, f"SUM({chances})", 1, PERCENT)
    sheet.formula(end, 4, f"SUM(E{first}:E{end - 1})", -one.house_edge, PERCENT)

    sheet.at += 1
    edge = sheet.at
    figures: list[tuple[str, str, Exact | float, str]] = [
        ("House edge", f"-E{end}", one.house_edge, PERCENT),
        ("Element of risk", f"-E{end}/({one.average_wager})", one.element_of_risk, PERCENT),
        ("Return to player", f"1-B{edge}", one.rtp, PERCENT),
        ("Hit rate", f"SUMPRODUCT(({nets}>0)*{chances})", one.hit_rate, PERCENT),
        ("Variance", f"SUMPRODUCT({nets},{nets},{chances})-SUM({shares})^2", one.variance, DECIMAL),
        ("Standard deviation", f"SQRT(B{edge + 4})", one.std_dev, DECIMAL),
    ]
    for name, formula, value, shown in figures:
        sheet.formula(row := sheet.row([name], bold=True), 1, formula, value, shown)
        if one.strategy:  # a spreadsheet cannot find best play again
            sheet.text(row, 2, "with the play named above, whatever is edited", indent=1)


def _percent(chance: Fraction) -> str:
    return f"0.{'0' * places_to_see(chance, 4)}%"


def _net_formula(one: BetAnalysis, outcome: Outcome, cells: References) -> str:
    """The pays that are part of an outcome, and the rest of its net as a number."""
    terms, rest = [], outcome.net
    for section, line, units in outcome.paid:
        pay = one.game.paytables[section][line]
        terms.append(
            (f"{units}*" if units > 1 and pay.kind == "odds" else "") + cells[section, line]
        )
        rest -= pay.net(one.stake * units, one.game.meter, staked=False) / one.stake
    return "+".join(terms) + (("+" if rest > 0 else "") + plain(rest) if rest else "")


def _inputs(sheet: _Sheet, one: BetAnalysis) -> References:
    """Write the cells that may be edited; return the formula of each pay, per unit staked."""

    def field(name: str, value: Exact, unit: str) -> str:
        row = sheet.row([name])
        sheet.number(row, 1, value, "General", bg_color="#FFF4CC", border=1)
        sheet.text(row, 2, unit, indent=1)
        return f"B{row}"

    game, cells = one.game, {}
    units = {"odds": "to 1", "prize": "fixed prize", "jackpot": "share of the meter"}
    for section in game.sections_of(one.bet):
        if section != ENVY and (pays := game.paytables[section.name]):
            sheet.row((section.title, "Pays"), bold=True, bottom=1)
            for line, pay in pays.items():
                unit = f"to 1: it {pay_verb(pay)}" if pay.amount < 0 else units[pay.kind]
                cells[section.name, line] = field(label(line, game.titles), pay.amount, unit)
    if not game.needs_stake(one.bet):
        return cells
    stake = field("Stake", one.stake, "money")
    meter = f"*{field('Meter', game.meter, 'money')}" if game.meter is not None else ""
    for name, line in cells:
        if (kind := game.paytables[name][line].kind) != "odds":
            cells[name, line] += f"{meter * (kind == 'jackpot')}/{stake}"
    if one.envy:
        envy = field("Envy expected per round", one.envy * one.stake, "money")
        cells[ENVY.name, ""] = f"{envy}/{stake}"
    return cells


def _odds_sheet(sheet: _Sheet, game: Game) -> None:
    """The deals of every hand by its ranks, from which the house edge is summed again."""
    odds = Odds(game, "ranks", None)
    sheet.row([game.name], bold=True, font_size=15)
    about = "A return is the probability times the value. Their sum is minus the house edge."
    sheet.paragraph(" ".join((odds.legend(), about, *odds.caveats())))
    names = ("hand", "combinations", *(f"{result}_deals" for result in DEALER_RESULTS))
    table = odds.player_table(Layout((*names, "play", "decision", "value")))
    first = sheet.row((*table.headers, "Probability", "Return"), bold=True, bottom=1) + 1
    end = first + len(table.rows)
    for cells, hands in zip(table.rows, odds.player_hands, strict=True):
        row = sheet.cells(cells, 6)
        share = f"SUM(C{row}:F{row})/SUM(C${end}:F${end})"
        sheet.formula(row, 9, share, hands.probability, PERCENT)
        sheet.formula(row, 10, f"I{row}*J{row}", hands.probability * (hands.value or 0), PERCENT)
    sheet.row(["Total"], bold=True)
    counts = ([hands.combinations, *hands.dealer.values()] for hands in odds.player_hands)
    totals = dict(zip("BCDEF", map(sum, zip(*counts, strict=True)), strict=True))
    for letter, total in (totals | {"J": 1, "K": odds.value or 0}).items():
        formula, shown = (
            f"SUM({letter}{first}:{letter}{end - 1})",
            COUNT if letter in totals else PERCENT,
        )
        sheet.formula(end, ord(letter) - ord("A"), formula, total, shown)
    sheet.formula(sheet.row(["House edge"], bold=True), 1, f"-K{end}", -(odds.value or 0), PERCENT)
