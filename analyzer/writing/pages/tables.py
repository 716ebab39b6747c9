"""The pages that list tables: `tables`, `read` and `compare`."""

from collections.abc import Callable, Sequence

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import SECTIONS
from analyzer.game.paytable import label
from analyzer.questions.compare import Comparison, differing_lines
from analyzer.reading.found import Reading
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    capitalized,
    decimal,
    rate,
    root,
)
from analyzer.writing.gamefile import settings_of
from analyzer.writing.pages.common import Data, notes_of, pay_cell, pays_data, table_data
from analyzer.writing.words import stakes_words

SIDE_BY_SIDE = 4  # more tables than this run down the page instead


def catalog_table(tables: Sequence[BetAnalysis]) -> Table:
    rows: list[list[Cell]] = [
        [one.game.name, one.bet.section.title, _brief(one), rate(one.house_edge)] for one in tables
    ]
    return Table(("Name", "Table", "Pays", "House edge"), rows)


def _brief(one: BetAnalysis) -> str:
    shorthand = one.bet.section.shorthand(one.pays)
    return (
        ", ".join(pay.brief for pay in one.pays.values())
        if one.game.needs_stake(one.bet)
        else shorthand
    )


def catalog_page(tables: Sequence[BetAnalysis]) -> Document:
    """A table for each bet, so that the long names of one do not crowd the others."""
    blocks: list[Block] = []
    for title, group in _by_title(tables).items():
        rows = [[row[0], *row[2:]] for row in catalog_table(group).rows]
        blocks += [Heading(title), Table(("Name", "Pays", "House edge"), rows)]
    blocks.append(
        Paragraph(
            "Some entries have their own rules. For an entry's file and source: threecard tables NAME"
        )
    )
    return Document(blocks, {"tables": [table_data(one) for one in tables]})


def _by_title(tables: Sequence[BetAnalysis]) -> dict[str, list[BetAnalysis]]:
    groups = Comparison(list(tables), [], None).by_bet().values()
    return {group[0].bet.title: group for group in groups}


def reading_page(reading: Reading) -> Document:
    blocks: list[Block] = []
    for section, tables in reading.by_section.items():
        for number, table in enumerate(tables, 1):
            title = SECTIONS[section].title
            blocks.append(Heading(f"{title} {number}: {table.name}" if len(tables) > 1 else title))
            rows: list[list[Cell]] = [[label(line), str(pay)] for line, pay in table.pays.items()]
            blocks.append(Table(("Hand", "Pays"), rows) if rows else Paragraph("No pays."))
            if table.claims:
                blocks.append(
                    Table(
                        ("Stated figure", "As stated"),
                        [[n, c.text] for n, c in table.claims.items()],
                    )
                )
    rest = reading.rest._replace(paytables={table.section: table.pays for table in reading.tables})
    settings = [*settings_of(rest), *((f"claims.{n}", c.text) for n, c in rest.claims.items())]
    if settings:
        blocks += [Heading("Settings"), Table(("Key", "Value"), settings)]
    notes = [*reading.notes, *map(capitalized, rest.gaps())]
    blocks += [Heading("Notes"), *map(Paragraph, notes)] if notes else []
    data = [
        {
            "name": table.name,
            "bet": table.bet,
            "section": table.section,
            **pays_data(table.pays),
            "claims": {name: claim.text for name, claim in table.claims.items()},
        }
        for table in reading.tables
    ]
    return Document(blocks, {"tables": data, "settings": dict(settings), "notes": notes}, notes)


def comparison_page(comparison: Comparison) -> Document:
    blocks: list[Block] = []
    for group in comparison.by_bet().values():
        blocks += [Heading(group[0].bet.title), *_compared(group, comparison)]
    pace = comparison.rounds_per_hour
    if comparison.rounds:
        rows: list[list[Cell]] = [
            [
                whole_round.game.name,
                stakes_words(whole_round.game),
                decimal(whole_round.mean, signed=True),
                root(whole_round.variance),
                *([decimal(-whole_round.mean * pace, 2)] if pace is not None else []),
            ]
            for whole_round in comparison.rounds
        ]
        headers = ("Game", "Stakes", "Expected result", "Standard deviation", "Loss per hour")
        blocks += [Heading("The whole round"), Table(headers[: len(rows[0])], rows)]
    tables: list[Data] = [
        table_data(one)
        | {"worth": one.line_chances, "loss_per_hour": comparison.loss_per_hour(one)}
        for one in comparison.tables
    ]
    rounds = [
        {
            "name": r.game.name,
            "mean": r.mean,
            "std_dev": r.std_dev,
            "loss_per_hour": None if pace is None else -r.mean * pace,
        }
        for r in comparison.rounds
    ]
    notes = notes_of(one.game for one in comparison.tables)
    return Document(blocks, {"tables": tables, "rounds": rounds, "notes": notes}, notes)


def _compared(group: list[BetAnalysis], comparison: Comparison) -> list[Block]:
    section = group[0].bet.section
    differing = differing_lines(section, (one.pays for one in group))
    listed = [line for line in section.lines if any(line in one.pays for one in group)]
    figures: dict[str, Callable[[BetAnalysis], Cell]] = {
        "House edge": lambda one: rate(one.house_edge),
        "Hit rate": lambda one: rate(one.hit_rate),
        "Std dev": lambda one: root(one.variance),
    }
    if any(comparison.loss_per_hour(one) is not None for one in group):
        figures["Loss per hour"] = lambda one: (
            "-" if (loss := comparison.loss_per_hour(one)) is None else decimal(loss, 2)
        )
    own = [dict(settings_of(one.game._replace(stakes={}))) for one in group]
    keys = [
        key
        for key in dict.fromkeys(k for o in own for k in o)
        if len({o.get(key) for o in own}) > 1
    ]
    names = [*map(label, differing), *keys, *figures]
    columns = [
        [
            *(pay_cell(section.pay(one.pays, line)) for line in differing),
            *(settings.get(key, "default") for key in keys),
            *(figure(one) for figure in figures.values()),
        ]
        for one, settings in zip(group, own, strict=True)
    ]
    titles = [one.game.name.removeprefix(f"{section.title} ") for one in group]
    # Tables with the same lines and rules share their worths, so each set of them is shown once.
    worths: dict[tuple[Cell, ...], str] = {}
    for one, title in zip(group, titles, strict=True):
        chances = one.line_chances
        worths.setdefault(
            tuple(rate(chances[line]) if line in chances else "-" for line in listed), title
        )
    same = [
        f"{label(line).lower()} {section.pay(group[0].pays, line)}"
        for line in listed
        if line not in differing
    ]
    blocks: list[Block] = [Paragraph(f"In all of them: {', '.join(same)}.")] if same else []
    blocks.append(_crossed("Table", names, titles, columns))
    if listed:
        worth_titles = list(worths.values()) if len(worths) > 1 else ["Worth"]
        blocks.append(Paragraph("One more unit on a line lowers the house edge by:"))
        blocks.append(_crossed("Line", [*map(label, listed)], worth_titles, list(worths)))
    return blocks


def _crossed(
    corner: str, names: list[str], titles: list[str], columns: Sequence[Sequence[Cell]]
) -> Table:
    if len(columns) <= SIDE_BY_SIDE:
        return Table((corner, *titles), list(zip(names, *columns, strict=True)))
    return Table(
        ("Table", *names), [[t, *column] for t, column in zip(titles, columns, strict=True)]
    )
