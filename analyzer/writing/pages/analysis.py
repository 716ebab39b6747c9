"""The page of `analyze`."""

from collections.abc import Iterator

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import HandCount
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE
from analyzer.game.figures import OF_BET, exact_figure
from analyzer.game.model import Game
from analyzer.game.paytable import label
from analyzer.questions.compare import known_as
from analyzer.reading.catalog import catalog_names
from analyzer.version import VERSION
from analyzer.writing.conditions import condition_words
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    capitalized,
    counted,
    fraction,
    one_in,
    rate,
    whole,
)
from analyzer.writing.pages.common import Data, figure_row, pays_data, wagers_data
from analyzer.writing.pages.round import round_blocks, round_data
from analyzer.writing.pages.strategy import strategy_data
from analyzer.writing.playing import forced_folds, strategy_words
from analyzer.writing.words import pays_words, rules_words


def analysis_page(analysis: Analysis) -> Document:
    game = analysis.game
    blocks: list[Block] = [Heading(game.name, 1)]
    blocks += [Paragraph(f"Source: {game.source}")] if game.source else []
    blocks += [Paragraph(rules_words(game)), *lines_blocks(game)]
    for one in analysis.bets.values():
        blocks += [Heading(one.bet.title), *map(Paragraph, terms(one)), return_table(one)]
        blocks += legend(one)
        blocks += [figures_table(one), *map(Paragraph, caveats(one))]
    data: Data = {
        "name": game.name,
        "source": game.source,
        "version": VERSION,
        "rules": rules_words(game, with_lines=True),
        "lines": {name: line.text for name, line in game.lines_in_use.items()},
        "bets": {name: _bet_data(one) for name, one in analysis.bets.items()},
    }
    if analysis.round:
        blocks += [Heading("The whole round"), *round_blocks(analysis.round)]
        data["round"] = round_data(analysis.round)
    data["notes"] = [
        *game.notes,
        *(note for one in analysis.bets.values() for note in caveats(one)),
    ]
    return Document(blocks, data, game.notes)


def lines_blocks(game: Game) -> list[Block]:
    rows = [
        [label(name), condition_words(line.condition), line.text]
        for name, line in game.lines_in_use.items()
    ]
    return [Table(("Line", "Holds when", "As written"), rows)] if rows else []


def legend(one: BetAnalysis) -> list[Block]:
    dnq = "DNQ: the dealer does not qualify. " * any("DNQ" in row.name for row in one.outcomes)
    parts = (
        "of all the wagers together" if len(one.game.sections_of(one.bet)) > 1 else "with any bonus"
    )
    return [Paragraph(f"{dnq}Pays are net, in Antes, {parts}.")] if one.bet is ANTE_PLAY else []


def terms(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    pays = f"{bet.section.title}: {pays_words(one.pays)}."
    if len(one.pays) > 1 and bet.section.added(one.pays):
        pays += " The first line that holds is paid."
    if game.needs_stake(bet):
        pays += f" The stake is {whole(one.stake).text()}."
    entry = _known_as(one)
    yield pays + (f" The catalog has this table as {entry}." if entry else "")
    if bet is PROGRESSIVE and ENVY.name in game.paytables:
        yield f"Envy: {pays_words(game.paytables[ENVY.name])}."
    if one.strategy:
        yield f"{capitalized(strategy_words(game, one.strategy))} is assumed."


def _known_as(one: BetAnalysis) -> str | None:
    """The catalog's name for a user's own table."""
    return None if one.game.name in catalog_names() else known_as(one.game, one.bet)


def return_table(one: BetAnalysis) -> Table:
    rows: list[list[Cell]] = [
        [
            outcome.name,
            whole(outcome.net, signed=True),
            whole(outcome.combinations),
            rate(outcome.probability),
            one_in(outcome.probability),
            rate(outcome.contribution, signed=True),
        ]
        for outcome in one.outcomes
    ]
    total = rate(one.distribution.mean, signed=True)
    rows.append(["Total", "", whole(one.total_combinations), rate(1), "", total])
    return Table(("Outcome", "Pays", "Combinations", "Probability", "1 in", "Contribution"), rows)


def figures_table(one: BetAnalysis) -> Table:
    ante = one.bet is ANTE_PLAY
    figures = {
        measure.heading.format(unit="Ante" if ante else "unit staked"): (measure.unit, value)
        for name, measure in OF_BET.items()
        if measure.heading and (ante or name != "average_wager")
        if (value := exact_figure(one, name)) is not None
    }
    if one.envy:
        figures["Return from envy pays"] = "rate", one.envy
    return Table(("Figure", "Value", "Exact"), [figure_row(n, *f) for n, f in figures.items()])


def caveats(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    if bet is PROGRESSIVE and ENVY.name in game.paytables:
        yield (
            f"Envy pays from {counted(game.players - 1, 'other player')} rest on cards outside the "
            "deal, so they enter only the house edge, the return to player, the break-even meter "
            "and the round's mean."
        )
    yield from forced_folds(game) if bet is ANTE_PLAY else ()
    for section, line in one.unreachable:
        if line not in section.tried:
            yield f"{section.title}: no deal is paid as {label(line).lower()}."
    if ignored := _left_to_the_round(game, one):
        where = "The whole round" if game.stakes else "With stakes, the whole round"
        yield f"These figures are for {bet.title} alone, {ignored}. {where} takes that in."


def _left_to_the_round(game: Game, one: BetAnalysis) -> str:
    forfeits = game.rules.fold_forfeits
    ignored = ["uncapped"] if game.max_payout is not None and one.bet.capped else []
    if one.bet.name in forfeits or (forfeits and one.bet is ANTE_PLAY):
        ignored.append("with nothing forfeited by a fold")
    return " and ".join(ignored)


def _bet_data(one: BetAnalysis) -> Data:
    has_meter = one.bet is PROGRESSIVE or one.break_even is not None
    data: Data = {name: getattr(one, name) for name in OF_BET}
    data = (
        data | {"envy": one.envy} if has_meter else {k: v for k, v in data.items() if v is not None}
    )
    data |= {"total_combinations": one.total_combinations, **pays_data(one.pays)}
    data["known_as"] = _known_as(one)
    data["outcomes"] = [
        {"name": name, "net": net, "combinations": combinations, "probability": probability}
        for name, net, combinations, probability, *_ in one.outcomes
    ]
    if one.strategy:
        data["strategy"] = strategy_data(one.strategy)
        data |= wagers_data(one.game)
    return data


def hands_table(counts: list[HandCount]) -> Table:
    rows: list[list[Cell]] = [
        [label(name), whole(n), rate(chance), one_in(chance), fraction(chance)]
        for name, n, chance in counts
    ]
    rows.append(["Total", whole(sum(count.combinations for count in counts)), rate(1), "", ""])
    return Table(("Hand", "Combinations", "Probability", "1 in", "Exact"), rows)


def hands_page(counts: list[HandCount]) -> Document:
    total = sum(count.combinations for count in counts)
    data = {"hands": [count._asdict() for count in counts], "total_combinations": total}
    return Document([hands_table(counts)], data)
