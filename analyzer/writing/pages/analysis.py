"""The page of `analyze`."""

import re
from collections.abc import Iterator, Sequence

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.english import capitalized, counted
from analyzer.exact import percent
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE
from analyzer.game.figures import OF_BET, OF_THE_METER, exact_figure
from analyzer.game.model import Game
from analyzer.questions.compare import known_as
from analyzer.questions.provenance import has_left_its_source, misgivings
from analyzer.reading.catalog import catalog_names
from analyzer.version import VERSION
from analyzer.words.conditions import condition_words
from analyzer.words.hands import label, lower_label
from analyzer.words.pays import pays_words, unit_words
from analyzer.words.rules import rules_words
from analyzer.writing.document import (
    Block,
    Document,
    Heading,
    Paragraph,
    Table,
    rate,
    whole,
)
from analyzer.writing.pages.columns import ColumnNames
from analyzer.writing.pages.common import Data, figure_row, pays_data, wagers_data
from analyzer.writing.pages.returns import Layout, return_table
from analyzer.writing.pages.round import round_blocks, round_data, table_blocks
from analyzer.writing.pages.sources import basis_paragraphs
from analyzer.writing.pages.strategy import strategy_data
from analyzer.writing.playing import forced_folds, strategy_words

# Programs read the table of figures by its rows, so CSV keeps to these.
NOT_IN_CSV = ("push_rate", "loss_rate", "fold_rate", "qualify_rate")


def analysis_page(
    analysis: Analysis, columns: ColumnNames = None, group: str | None = None
) -> Document:
    game, warnings = analysis.game, misgivings(analysis)
    layout = Layout.of(columns, group, game.bets)
    blocks: list[Block] = [Heading(game.name, 1), edges_sentence(analysis)]
    blocks += [Paragraph(warning, warns=True) for warning in warnings]
    for one in analysis.bets.values():
        blocks += [Heading(one.bet.title), *_bet_blocks(one, layout)]
    data: Data = {
        "name": game.name,
        "source": game.source,
        "version": VERSION,
        "rules": rules_words(game, as_data=True),
        "lines": {name: line.text for name, line in game.lines_in_use.items()},
        "bets": {name: _bet_data(one) for name, one in analysis.bets.items()},
    }
    if analysis.round:
        blocks += [Heading("The whole round"), *round_blocks(analysis.round)]
        blocks += table_blocks(analysis.round)
        data["round"] = round_data(analysis.round)
    blocks += [Heading("Rules"), *rules_blocks(game)]
    notes = [*game.notes, *warnings]
    data["notes"] = [*notes, *(note for one in analysis.bets.values() for note in caveats(one))]
    return Document(blocks, data, notes)


def bet_page(one: BetAnalysis, columns: ColumnNames = None, group: str | None = None) -> Document:
    blocks = _bet_blocks(one, Layout.of(columns, group, [one.bet]))
    return Document([Heading(one.bet.title), *blocks], _bet_data(one), one.game.notes)


def edges_sentence(analysis: Analysis) -> Paragraph:
    sentences = []
    for one in analysis.bets.values():
        basis = " of the Ante" if one.bet == ANTE_PLAY else ""
        alone = ", before any cap or forfeit" if _left_to_the_round(analysis.game, one) else ""
        sentences.append(f"The house edge of {one.bet.title} is {{}}{basis}{alone}.")
    edges = [rate(one.house_edge) for one in analysis.bets.values()]
    return Paragraph(" ".join(sentences), numbers=edges)


def edge_basis(one: BetAnalysis) -> str:
    """What stands beside a house edge that is shown by itself."""
    basis = OF_BET["house_edge"].heading.format(unit=unit_words([one.bet]))
    return basis + (", before any cap or forfeit" if _left_to_the_round(one.game, one) else "")


def _bet_blocks(one: BetAnalysis, layout: Layout) -> Iterator[Block]:
    yield from map(Paragraph, terms(one))
    yield from (return_table(one, layout), *legend(one), figures_table(one))
    yield from map(Paragraph, caveats(one))


def rules_blocks(game: Game) -> list[Block]:
    return [
        Paragraph(rules_words(game)),
        *basis_paragraphs([game]),
        *lines_blocks(game),
        *source(game),
    ]


def source(game: Game) -> list[Block]:
    """The catalog marks each part of a source as seen, or as reported by a third party."""
    words = re.sub(r"(^|; )reported: ([^;]*)", r"\1\2 (at second hand)", game.source or "")
    words = re.sub(r"(^|; )seen: ", r"\1", words)
    lead = "Source, before it was changed" if has_left_its_source(game) else "Source"
    return [Paragraph(f"{lead}: {words}")] if words else []


def lines_blocks(game: Game) -> list[Block]:
    rows = [
        [label(name), condition_words(line.condition), line.text]
        for name, line in game.lines_in_use.items()
    ]
    data = Table(("Line", "As written"), [(name, text) for name, _, text in rows])
    return [Table(("Line", "Holds when", "As written"), rows, [data])] if rows else []


def legend(one: BetAnalysis) -> list[Block]:
    """What stands below a return table."""
    if one.bet == PROGRESSIVE and ENVY.name in one.game.paytables:
        return [Paragraph(f"Envy: {pays_words(one.game.paytables[ENVY.name])}.")]
    if one.bet != ANTE_PLAY:
        return []
    has_wagers = len(one.game.sections_of(one.bet)) > 1
    parts = "of all the wagers together" if has_wagers else "with any bonus"
    return [Paragraph(f"Results are net, in Antes, {parts}.")]


def terms(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    pays = f"{bet.section.title}: {pays_words(one.pays)}."
    if len(one.pays) > 1 and bet.section.added(one.pays):
        pays += " The first line that holds is paid."
    if game.needs_stake(bet):
        pays += f" The stake is {whole(one.stake).text()}."
    entry = _known_as(one)
    yield pays + (f" The catalog has this table as {entry}." if entry else "")
    if one.strategy:
        yield f"{capitalized(strategy_words(game, one.strategy))} is assumed."


def _known_as(one: BetAnalysis) -> str | None:
    """The catalog's name for a user's own table."""
    return None if one.game.name in catalog_names() else known_as(one.game, one.bet)


def figures_table(one: BetAnalysis) -> Table:
    is_ante = one.bet == ANTE_PLAY
    rows = {
        name: figure_row(measure.heading.format(unit=unit_words([one.bet])), measure.unit, value)
        for name, measure in OF_BET.items()
        if measure.heading and (is_ante or name != "average_wager")
        if (value := exact_figure(one, name)) is not None
    }
    if one.envy:
        rows["envy"] = figure_row("Return from envy pays", "rate", one.envy)
        for name in (name for name in OF_THE_METER if name in rows):
            rows[name] = rows.pop(name)  # these come last
    # Readers are spared a figure that says nothing which another does not.
    idle = ["element_of_risk"] if one.element_of_risk == one.house_edge else []
    idle += ["push_rate", "loss_rate"] if not one.push_rate else []

    def without(names: Sequence[str]) -> Table:
        return Table(("Figure", "Value", "Exact"), [rows[n] for n in rows if n not in names])

    return without(idle)._replace(data=[without(NOT_IN_CSV)])


def caveats(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    if bet == PROGRESSIVE and ENVY.name in game.paytables and game.players == 1:
        yield "With nobody else at the table, envy pays add nothing."
    elif bet == PROGRESSIVE and ENVY.name in game.paytables:
        yield (
            f"Envy pays from {counted(game.players - 1, 'other player')} rest on cards outside the "
            "deal, so they enter the house edge and the figures that follow from it, but no "
            "chance or variance."
        )
    if one.average_jackpot is not None:
        yield _of_the_average(one)
    yield from forced_folds(game) if bet == ANTE_PLAY else ()
    for section, line in one.unreachable:
        if line not in section.tried:
            yield f"{section.title}: no deal is paid as {lower_label(line)}."
    if ignored := _left_to_the_round(game, one):
        where = "The whole round" if game.stakes else "With stakes, the whole round"
        yield f"These figures are for {bet.title} alone, {ignored}. {where} takes that in."


def _of_the_average(one: BetAnalysis) -> str:
    if one.game.is_at_its_average:
        return (
            "The meter is taken at its average. That gives the long-run edge exactly, but leaves "
            "the swings of the meter out of the variance."
        )
    edge = BetAnalysis(one.game._replace(jackpot=None), one.bet).house_edge
    return f"These figures are for today's meter. At its average the house edge is {percent(edge)}."


def _left_to_the_round(game: Game, one: BetAnalysis) -> str:
    forfeits = game.rules.fold_forfeits
    ignored = ["uncapped"] if game.max_payout is not None and one.bet.capped else []
    if one.bet.name in forfeits or (forfeits and one.bet == ANTE_PLAY):
        ignored.append("with nothing forfeited by a fold")
    return " and ".join(ignored)


def _bet_data(one: BetAnalysis) -> Data:
    data: Data = {name: value for name in OF_BET if (value := getattr(one, name)) is not None}
    if one.bet == PROGRESSIVE or one.break_even is not None:
        data |= {name: getattr(one, name) for name in (*OF_THE_METER, "envy")}
    data |= {"total_combinations": one.total_combinations, **pays_data(one.pays)}
    data["known_as"] = _known_as(one)
    data["outcomes"] = [
        {"name": name, "net": net, "combinations": combinations, "probability": probability}
        for name, net, combinations, probability, *_ in one.outcomes
    ]
    if one.strategy:
        data["strategy"] = strategy_data(one.strategy)
        data |= wagers_data(one.game)
    if one.ante_bonus:
        data["ante_bonus"] = {"hit_rate": one.ante_bonus.hit_rate, "rtp": one.ante_bonus.rtp}
    return data
