"""What the mathematics report says, in any format."""

from collections.abc import Iterator

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import hands
from analyzer.counting.stock import dealer_for
from analyzer.errors import InputError
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.model import Game
from analyzer.game.paytable import label
from analyzer.questions.advice import strategy, values_of_playing
from analyzer.questions.risk import risk, spread
from analyzer.questions.validate import validate
from analyzer.questions.verify import Verification
from analyzer.version import VERSION
from analyzer.writing.document import (
    Bars,
    Block,
    Cell,
    Heading,
    Number,
    Paragraph,
    Table,
    decimal,
    rate,
    root,
    whole,
)
from analyzer.writing.gamefile import fingerprint
from analyzer.writing.pages.analysis import (
    caveats,
    figures_table,
    hands_table,
    legend,
    lines_blocks,
    return_table,
    terms,
)
from analyzer.writing.pages.checks import validation_page, verification_blocks
from analyzer.writing.pages.risk import band_words, risk_table
from analyzer.writing.pages.round import round_blocks
from analyzer.writing.pages.settlement import settlement_blocks
from analyzer.writing.pages.strategy import strategy_blocks
from analyzer.writing.report.examples import examples
from analyzer.writing.words import bet_rule, rules_words, shoe_words

SESSION = 200  # rounds


def contents(analysis: Analysis, verification: Verification | None) -> Iterator[Block]:
    game = analysis.game
    yield Heading(game.name, 1)
    yield Paragraph(
        "A mathematics report on Three Card Poker. It is a calculation from the rules and "
        "pays below, and certifies nothing."
    )
    if game.source:
        yield Paragraph(f"Source: {game.source}")
    yield from (Heading("Summary"), _summary(analysis))
    if any(note for one in analysis.bets.values() for note in caveats(one)):
        yield Paragraph(
            "Each figure is for that bet alone, before any cap or forfeit. Envy pays, if any, "
            "lower the house edge but not the element of risk."
        )
    yield from _rules(game)
    yield Heading("Worked examples")
    for title, settled in examples(game):
        yield from (Heading(title, 3), *settlement_blocks(settled))
    yield from (Heading("Method"), Paragraph(_method(game)), hands_table(hands(game)))
    if ANTE_PLAY in game.bets:
        yield from _strategy(game)
    for one in analysis.bets.values():
        yield from _bet(one)
    if analysis.round:
        yield from (Heading("The whole round"), *round_blocks(analysis.round), *_session(game))
    validation = validation_page(validate(game))
    yield from (Heading("Validation"), *validation.blocks)
    yield from (Paragraph(f"Note on reading the game: {note}") for note in validation.notes)
    yield Heading("Verification")
    yield from verification_blocks(verification) if verification else [Paragraph("It was not run.")]
    yield Paragraph(
        f"Made by threecard {VERSION}. Fingerprint of the pays, rules and stakes: "
        f"{fingerprint(game)}."
    )


def _summary(analysis: Analysis) -> Table:
    rows: list[list[Cell]] = [
        [
            one.bet.title,
            rate(one.house_edge),
            rate(one.element_of_risk),
            rate(one.hit_rate),
            root(one.variance),
        ]
        for one in analysis.bets.values()
    ]
    return Table(("Bet", "House edge", "Element of risk", "Hit rate", "Std dev"), rows)


def _rules(game: Game) -> Iterator[Block]:
    yield Heading("Rules")
    yield Paragraph(
        f"The player and the dealer get three cards each from {shoe_words(game.rules)}. Hands of "
        "one category are compared by rank, and suits never break a tie."
    )
    yield Paragraph(" ".join(bet_rule(game, bet) for bet in game.bets))
    yield Paragraph(rules_words(game))
    yield Heading("Paytables")
    yield from lines_blocks(game)
    if game.parts_in_use():
        yield Paragraph("Each table pays only its first line that holds, from the top down.")
    for section in game.sections:
        pays = game.paytables[section.name]
        rows: list[list[Cell]] = [[label(line), str(pay)] for line, pay in pays.items()]
        yield Table((section.title, "Pays"), rows or [["No bonus", ""]])


def _method(game: Game) -> str:
    shoe = game.rules.shoe
    return (
        f"Each of the {shoe.hands:,} player hands was counted against each of the "
        f"{shoe.deals // shoe.hands:,} dealer hands that remain: {shoe.deals:,} equally likely "
        "deals. Nothing is sampled. Hands that are equal up to suits share a count. A hand takes "
        "the action that is worth most, and among equals the one that stakes least. Figures are "
        "exact fractions, rounded once for display, except where marked approximate."
    )


def _strategy(game: Game) -> Iterator[Block]:
    guide = strategy(game)
    yield from (Heading("Strategy"), *strategy_blocks(guide))
    # Where a card is seen, the view that calls for the most folds is the one worth drawing.
    view, chart = min(reversed(guide.strategy.charts.items()), key=lambda v: v[1].hands_played)
    if chart.threshold:
        shapes = dealer_for(game.rules.dealing).around(chart.threshold, 7, 6)
        values = values_of_playing(game, view, shapes)
        seeing = f", seeing {view.name}" if game.rules.sees else ""
        bars = [(str(shape), decimal(value)) for shape, value in values.items()]
        yield Bars(
            f"The value of playing near the threshold, in Antes{seeing}. "
            f"The line is a fold: {guide.fold}.",
            bars,
            guide.fold,
        )


def _bet(one: BetAnalysis) -> Iterator[Block]:
    yield Heading(one.bet.title)
    yield from map(Paragraph, terms(one))
    table = return_table(one)
    odds: list[Cell] = [decimal(1 / outcome.probability - 1, 1) for outcome in one.outcomes]
    rows = [
        [*row[:2], true, *row[2:4], row[5]]
        for row, true in zip(table.rows, [*odds, ""], strict=True)
    ]
    yield Table(
        (
            "Outcome",
            "Pays (to 1)",
            "True odds (to 1)",
            "Combinations",
            "Probability",
            "Contribution",
        ),
        rows,
    )
    yield from legend(one)
    bars = [
        (outcome.name, Number(outcome.contribution, "rate", 2, signed=True))
        for outcome in one.outcomes
    ]
    yield Bars(f"Where the return of {one.bet.title} comes from", bars)
    yield figures_table(one)
    yield from map(Paragraph, caveats(one))
    spreads = [spread(one.distribution, 10**power) for power in range(3, 8)]
    ranges: list[list[Cell]] = [
        [
            whole(s.rounds),
            Number(s.low, "rate", 2),
            Number(s.high, "rate", 2),
            "convolution" if s.by_convolution else "normal curve",
        ]
        for s in spreads
    ]
    envy = ", without envy pays" if one.envy else ""
    yield Paragraph(f"The observed return falls in this range 95 times in 100 (approximate{envy}):")
    yield Table(("Rounds", "Low", "High", "Method"), ranges)


def _session(game: Game) -> Iterator[Block]:
    yield Heading(f"A session of {SESSION} rounds", 3)
    try:
        session = risk(game, SESSION)
    except InputError as error:
        yield Paragraph(f"It is left out: {error}")
        return
    yield risk_table(session)
    bars = [(band_words(band), Number(band.chance, "rate", 1)) for band in session.histogram]
    losses = sum(band.high is not None and band.high <= 0 for band in session.histogram)
    yield Bars(
        f"The chance of each result after {SESSION} rounds (floating point)", bars, losses=losses
    )
