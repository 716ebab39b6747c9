"""The page of `compare`."""

from collections.abc import Sequence

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.round import Round
from analyzer.game.bets import ANTE_PLAY, section_of
from analyzer.game.paytable import label
from analyzer.questions.compare import Comparison, by_bet, differing_lines
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    rate,
    root,
)
from analyzer.writing.gamefile import settings_of
from analyzer.writing.pages.common import notes_of, pay_cell, table_data
from analyzer.writing.words import pays_words, stakes_words

SIDE_BY_SIDE = 4  # more tables than this run down the page instead
DEFAULTED = ("rules.", "table.", "strategy.")  # other keys are just absent


def comparison_page(comparison: Comparison) -> Document:
    blocks: list[Block] = []
    for group in by_bet(comparison.tables):
        blocks += [Heading(group[0].bet.title), *_differences(group, comparison), *_worths(group)]
    if comparison.rounds:
        blocks += [Heading("The whole round"), _rounds(comparison)]
    tables = [
        table_data(one)
        | {"worth": one.line_chances, "loss_per_hour": comparison.loss_per_hour(one)}
        for one in comparison.tables
    ]
    rounds = [
        {
            "name": one.game.name,
            "mean": one.mean,
            "std_dev": one.std_dev,
            "loss_per_hour": comparison.loss_per_hour(one),
        }
        for one in comparison.rounds
    ]
    notes = notes_of(one.game for one in comparison.tables)
    return Document(blocks, {"tables": tables, "rounds": rounds, "notes": notes}, notes)


def _differences(group: list[BetAnalysis], comparison: Comparison) -> list[Block]:
    section = group[0].bet.section
    differing = differing_lines(section, (one.pays for one in group))
    rows: dict[str, Sequence[Cell]] = {
        label(line): [pay_cell(section.pay(one.pays, line)) for one in group] for line in differing
    }
    settings = [_settings(one) for one in group]
    for key in dict.fromkeys(key for own in settings for key in own):
        absent = "default" if key.startswith(DEFAULTED) else "-"
        values = [own.get(key, absent) for own in settings]
        if len(set(values)) > 1:
            rows[key] = values
    rows["House edge"] = [rate(one.house_edge) for one in group]
    rows["Hit rate"] = [rate(one.hit_rate) for one in group]
    rows["Std dev"] = [root(one.variance) for one in group]
    rows |= _per_hour(comparison, group)
    table = _crossed(
        "Table", list(rows), [*map(_title, group)], [*zip(*rows.values(), strict=True)]
    )
    shared = {
        line: section.pay(group[0].pays, line) for line in _lines(group) if line not in differing
    }
    same = pays_words({line: pay for line, pay in shared.items() if pay})
    return [Paragraph(f"In all of them: {same}."), table] if shared else [table]


def _settings(one: BetAnalysis) -> dict[str, str]:
    """All but the bet's own pays that may set it apart."""
    game = one.game
    tables = {section.name: game.paytables[section.name] for section in game.sections_of(one.bet)}
    own = game._replace(
        paytables=tables, stakes={}, raises=game.raises if one.bet is ANTE_PLAY else {}
    )
    wagers = {
        f"{section.name}.{line}": pay.brief
        for section in own.wager_sections
        for line, pay in tables[section.name].items()
    }
    added = {name: section_of(name).added(pays) for name, pays in tables.items()}
    order = {f"{name}, as tried": ", ".join(lines) for name, lines in added.items() if lines[1:]}
    return wagers | order | dict(settings_of(own._replace(lines=own.lines_in_use)))


def _worths(group: list[BetAnalysis]) -> list[Block]:
    """Tables with the same lines and rules share their worths, so each set is shown once."""
    lines = _lines(group)
    worths: dict[tuple[Cell, ...], str] = {}
    for one in group:
        column = tuple(rate(one.line_chances[line]) if line in one.pays else "-" for line in lines)
        worths.setdefault(column, _title(one))
    titles = list(worths.values()) if len(worths) > 1 else ["Worth"]
    table = _crossed("Line", [*map(label, lines)], titles, list(worths))
    return [Paragraph("One more unit on a line lowers the house edge by:"), table] if lines else []


def _rounds(comparison: Comparison) -> Table:
    rounds = comparison.rounds
    columns: dict[str, Sequence[Cell]] = {
        "Game": [one.game.name for one in rounds],
        "Stakes": [stakes_words(one.game) for one in rounds],
        "Expected result": [decimal(one.mean, signed=True) for one in rounds],
        "Std dev": [root(one.variance) for one in rounds],
        **_per_hour(comparison, rounds),
    }
    return Table(list(columns), [*zip(*columns.values(), strict=True)])


def _per_hour(
    comparison: Comparison, group: Sequence[BetAnalysis | Round]
) -> dict[str, list[Cell]]:
    losses = [comparison.loss_per_hour(one) for one in group]
    cells: list[Cell] = ["-" if loss is None else decimal(loss, 2) for loss in losses]
    return {"Loss per hour": cells} if any(loss is not None for loss in losses) else {}


def _lines(group: list[BetAnalysis]) -> list[str]:
    lines = group[0].bet.section.lines_with(*(one.pays for one in group))
    return [line for line in lines if any(line in one.pays for one in group)]


def _title(one: BetAnalysis) -> str:
    return one.game.name.removeprefix(f"{one.bet.section.title} ")


def _crossed(
    corner: str, names: list[str], titles: list[str], columns: Sequence[Sequence[Cell]]
) -> Table:
    if len(columns) <= SIDE_BY_SIDE:
        return Table((corner, *titles), list(zip(names, *columns, strict=True)))
    return Table(
        ("Table", *names), [[t, *column] for t, column in zip(titles, columns, strict=True)]
    )
