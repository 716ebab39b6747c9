"""A paste, a page or a document, read for its tables and for all else that it states."""

from analyzer.files import name_and_ending, place_of_file
from analyzer.game.model import WHOLE, Doubt, FoundTable, Game, Remarks, StatedFigure
from analyzer.game.paytable import ENVY
from analyzer.gamefiles.names import section_named
from analyzer.gamefiles.remarks import with_its_rules
from analyzer.gamefiles.settings import with_conditions
from analyzer.paste.entries import TWENTY_ONE_PLUS_3
from analyzer.paste.figures import claims_among, stated_figures
from analyzer.paste.grids import grid_of
from analyzer.paste.grids.grid import Row
from analyzer.paste.lexer import passages_of
from analyzer.paste.sentences import Account, is_idle
from analyzer.paste.survey import Survey, survey_of
from analyzer.paste.terms import Kind, of


def read_pasted(
    content: bytes | str, file: str, read_as: str | None, has_pays: bool
) -> tuple[list[FoundTable], Game]:
    """The tables, and a game with all else that the source states."""
    name, ending = name_and_ending(file)
    grid = grid_of(content, ending)
    survey = survey_of(grid, section_named(read_as) if read_as else None, has_pays)
    account = Account(survey, placed := stated_figures(survey))
    doubts = (
        *grid.doubts,
        *account.doubts,
        *survey.doubts,
        *_about_the_shoe(survey, account),
        *_about_envy(survey),
    )
    # No figure is called wrong on the strength of a table that may have been misread.
    unsound = {table.key for table in survey.tables if table.missing or not table.is_named}
    figures: dict[str | None, list[StatedFigure]] = {}
    for key, figure in account.weighed(placed):
        is_sure = figure.sure and not doubts and not (key in unsound and figure.subject == WHOLE)
        figures.setdefault(key, []).append(figure._replace(sure=is_sure))
    tables: dict[str, FoundTable] = {}
    for table in survey.tables:  # one that is printed twice is one table, not two alternatives
        own, section = figures.get(table.key, []), table.section
        remarks = Remarks(tuple(t.doubt(reason) for reason, t in table.doubts.items()), tuple(own))
        found = FoundTable(
            table.name, section.name, table.pays, claims_among(own, section), remarks
        )
        tables.setdefault(table.key, found)
    hidden = (q for q in grid.hidden if not all(map(is_idle, passages_of([Row.of(1, [q.text])]))))
    remarks = Remarks(
        doubts=doubts,
        figures=tuple(figures.get(None, [])),
        rules=tuple(account.rules),
        notes=(*grid.notes, *survey.notes),
        source=place_of_file(file),
        unread=(*account.unread, *hidden, *grid.unread),
    )
    game = with_conditions(Game(name, remarks=remarks), survey.conditions.items())
    return list(tables.values()), with_its_rules(game)


def _about_the_shoe(survey: Survey, account: Account) -> list[Doubt]:
    """One deck is a safe guess for Three Card Poker, but not for a bet of blackjack."""
    if any(rule.setting and rule.setting[0] == "rules.decks" for rule in account.rules):
        return []
    reason = 'the odds of 21+3 depend on the decks. Add a line such as "Six decks are used."'
    tables = [table for table in survey.tables if table.section == TWENTY_ONE_PLUS_3]
    return [table.draft.entries[0].hand.doubt(reason) for table in tables[:1]]


def _about_envy(survey: Survey) -> list[Doubt]:
    """A return table has a row for what envy pays return, but does not say what they are."""
    if any(table.section == ENVY for table in survey.tables):
        return []
    reason = "it gives a return from envy pays, but not the pays. Add a table of them."
    rows = (row for row in survey.outline.passages if row[0].row.gridded and of(row, Kind.RATE))
    return [row[0].doubt(reason) for row in rows if row[0].meaning == ENVY.name][:1]
