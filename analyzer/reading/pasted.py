"""A paste, a page or a document, read for its tables and for all else that it states."""

from analyzer.game.model import Game
from analyzer.game.stated import Remarks
from analyzer.reading.files import name_and_ending, place_of_file
from analyzer.reading.found import FoundTable, Reading
from analyzer.reading.grids import grid_of
from analyzer.reading.names import section_named
from analyzer.reading.paste.lexer import passages_of
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.rejoin import rejoined
from analyzer.reading.paste.survey import Survey
from analyzer.reading.stated.claims import claims_among, stated_figures
from analyzer.reading.stated.rules import stated_rules


def read_pasted(content: bytes | str, file: str, read_as: str | None) -> Reading:
    name, ending = name_and_ending(file)
    grid = grid_of(content, ending)
    outline = Outline(rejoined(passages_of(grid.rows)))
    survey = Survey(outline, section_named(read_as) if read_as else None)
    figures = stated_figures(survey)
    tables: dict[str, FoundTable] = {}
    for table in survey.tables:  # one that is printed twice is one table, not two alternatives
        own = figures.get(table.key, [])
        doubts = (term.doubt(reason) for reason, term in table.doubts.items())
        remarks = Remarks(tuple(doubts), tuple(own))
        found = FoundTable(table.name, table.section.name, table.pays, claims_among(own), remarks)
        tables.setdefault(table.key, found)
    remarks = Remarks(
        doubts=(*grid.doubts, *survey.doubts),
        figures=tuple(figures.get(None, [])),
        rules=tuple(stated_rules(outline)),
        notes=(*grid.notes, *survey.notes),
        source=place_of_file(file),
    )
    return Reading(list(tables.values()), Game(name, remarks=remarks))
