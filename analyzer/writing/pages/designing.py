"""The pages of `formula` and `design`."""

from fractions import Fraction

from analyzer.counting.bets import BetAnalysis
from analyzer.english import counted
from analyzer.exact import percent, plain
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.paytable import Paytable
from analyzer.questions.design import ORDERS, Design
from analyzer.questions.design.space import changes
from analyzer.questions.formula import Formula
from analyzer.words.hands import label, lower_label
from analyzer.writing.document import (
    Block,
    Cell,
    Code,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
    root,
    whole,
)
from analyzer.writing.pages.common import Data, pay_cell, pays_data
from analyzer.writing.playing import strategy_words


def formula_page(formula: Formula) -> Document:
    one, text, latex = formula.analysis, formula.text, formula.latex
    section, pays = formula.section, one.game.paytables[formula.section.name]
    several = len(one.game.sections_of(one.bet)) > 1 and one.bet == ANTE_PLAY
    where = f" on the {section.title}" if several else ""
    holds = f"Each name stands for that line's pay{where}, net to 1."
    if several:
        holds += " The other wagers are part of the constant: --bet names any of them."
    strategy = strategy_words(one.game, one.strategy) if one.strategy else None
    if strategy:
        holds += f" The formula holds under {strategy}. Other pays may call for other play."
    if one.game.needs_stake(one.bet):
        holds += " Prizes, at the present stake and meter, are part of the constant."
    worths: list[list[Cell]] = [
        [label(line), pay_cell(pays[line]), rate(worth), fraction(worth)]
        for line, worth in formula.worth.items()
    ]
    blocks: list[Block] = [
        Heading(f"House edge of {one.bet.title}", 1),
        Code(text, formula.latex_in_a_row),
        Paragraph(holds),
        Table(("Line", "Pays now", "One unit is worth", "Exact"), worths),
    ]
    if formula.solutions:
        edge = formula.solutions[0].house_edge
        aim = f"gives a house edge of {percent(edge)}" if edge else "breaks even"
        solved: list[list[Cell]] = [
            [label(line), decimal(pay), fraction(pay)] for line, _, pay in formula.solutions
        ]
        blocks += [
            Paragraph(f"The pay that {aim}, with the other lines as they are:"),
            Table(("Line", "Pay", "Exact"), solved),
        ]
    data = {
        "bet": one.bet.name,
        "house_edge": text,
        "latex": latex,
        "constant": formula.constant,
        "worth": formula.worth,
        "section": section.name,
        **pays_data(pays),
        "strategy": strategy,
        "solutions": [solution._asdict() for solution in formula.solutions],
    }
    return Document(blocks, data, one.game.notes)


def design_page(design: Design) -> Document:
    current, section = design.current, design.section
    aim = " to ".join(f"{plain(100 * edge)}%" for edge in sorted({design.low, design.high}))
    table = section.shorthand(_pays(current, design))
    now = f"Now {table}, with an edge of {percent(current.house_edge)}."
    ranges = (f"{lower_label(line)} {_range_words(pays)}" for line, pays in design.ranges.items())
    order = ", ".join(lower_label(line) for line in design.ranked)
    has_own_lines = len(design.ranked) > 1 and section.added(design.ranked)
    kept = f" Hands count as ranked in this order: {order}." if has_own_lines else ""
    blocks: list[Block] = [
        Heading(f"{section.title} with an edge of {aim}", 1),
        Paragraph(f"{now} Varied: {'; '.join(ranges)}.{kept}"),
        Paragraph(_found_words(design)),
    ]
    if shown := design.tables or design.nearest:
        rows = [[whole(n), *_table_cells(one, design)] for n, one in enumerate(shown, 1)]
        blocks.append(Table(("No.", "Pays", "Changes", "House edge", "Hit rate", "Std dev"), rows))
    data = {
        "bet": current.bet.name,
        "section": section.name,
        "searched": design.searched,
        "count": design.matches,
        "tables": [_table_data(one, design) for one in design.tables],
        "nearest": [_table_data(one, design) for one in design.nearest],
    }
    return Document(blocks, data, current.game.notes)


def _found_words(design: Design) -> str:
    if not design.searched:
        return (
            "In every table in these ranges a weaker hand pays more than a better one. "
            "Widen them, or vary more lines."
        )
    among = f"Of {counted(design.searched, 'table')} in which no weaker hand pays more"
    if design.matches:
        match = "matches" if design.matches == 1 else "match"
        return f"{among}, {design.matches:,} {match}. By {ORDERS[design.order]}:"
    side = "each side" if len(design.nearest) > 1 else "the one side that has any"
    return f"{among}, none matches. The nearest on {side}:"


def _pays(one: BetAnalysis, design: Design) -> Paytable:
    return one.game.paytables[design.section.name]


def _table_cells(one: BetAnalysis, design: Design) -> list[Cell]:
    pays, figures = (
        _pays(one, design),
        (rate(one.house_edge), rate(one.hit_rate), root(one.variance)),
    )
    changed = changes(_pays(design.current, design), pays)
    return [design.section.shorthand(pays), whole(changed), *figures]


def _table_data(one: BetAnalysis, design: Design) -> Data:
    pays = _pays(one, design)
    figures = {"house_edge": one.house_edge, "hit_rate": one.hit_rate, "std_dev": one.std_dev}
    return pays_data(pays) | figures | {"changes": changes(_pays(design.current, design), pays)}


def _range_words(pays: list[Fraction]) -> str:
    if len(pays) == 1:
        return plain(pays[0])
    return f"{plain(pays[0])} to {plain(pays[-1])} ({len(pays):,} values)"
