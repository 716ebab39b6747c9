"""What a report says of one game."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import hands_dealt
from analyzer.errors import InputError
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.model import Game
from analyzer.questions.advice import strategy
from analyzer.questions.risk import risk, spread
from analyzer.questions.verify import Verification
from analyzer.words.hands import label
from analyzer.words.rules import bet_rule, rules_words, shoe_words
from analyzer.writing.document import (
    Bars,
    Block,
    Cell,
    Heading,
    Number,
    Paragraph,
    Table,
    whole,
)
from analyzer.writing.gamefile import fingerprint
from analyzer.writing.pages.analysis import (
    caveats,
    figures_table,
    legend,
    lines_blocks,
    terms,
)
from analyzer.writing.pages.checks import verification_blocks
from analyzer.writing.pages.returns import Layout, hands_table, return_table
from analyzer.writing.pages.risk import band_words, risk_table
from analyzer.writing.pages.round import round_blocks, table_blocks
from analyzer.writing.pages.settlement import settlement_blocks
from analyzer.writing.pages.strategy import strategy_blocks
from analyzer.writing.report.charts import return_chart, threshold_chart
from analyzer.writing.report.examples import examples

SESSION = 200  # rounds
COLUMNS = ("hand", "pays", "true_odds", "combinations", "probability", "return")


class Subject(NamedTuple):
    analysis: Analysis
    verification: Verification | None


class Topic(NamedTuple):
    title: str
    blocks: list[Block]


def topics_of(subject: Subject, layout: Layout) -> Iterator[Topic]:
    analysis, game = subject.analysis, subject.analysis.game
    yield Topic("Rules", [*_rules(game)])
    yield Topic("Paytables", [*_paytables(game)])
    yield Topic("Worked examples", [*_examples(game)])
    yield Topic("Method", [Paragraph(_method(game)), hands_table(hands_dealt(game.rules))])
    if ANTE_PLAY in game.bets:
        yield Topic("Strategy", [*_strategy(game)])
    for one in analysis.bets.values():
        yield Topic(one.bet.title, [*_bet(one, layout)])
    if analysis.round:
        yield Topic(
            "The whole round",
            [*round_blocks(analysis.round), *table_blocks(analysis.round), *_session(game)],
        )
    yield Topic("Verification", [*_verification(subject)])


def _rules(game: Game) -> Iterator[Block]:
    yield Paragraph(
        f"The player and the dealer get three cards each from {shoe_words(game.rules)}. Hands of "
        "one category are compared by rank, and suits never break a tie."
    )
    yield Paragraph(" ".join(bet_rule(game, bet) for bet in game.bets))
    yield Paragraph(rules_words(game))


def _paytables(game: Game) -> Iterator[Block]:
    yield from lines_blocks(game)
    if game.parts_in_use():
        yield Paragraph("Each table pays only its first line that holds, from the top down.")
    for section in game.sections:
        pays = game.paytables[section.name]
        rows: list[list[Cell]] = [[label(line), str(pay)] for line, pay in pays.items()]
        yield Table((section.title, "Pays"), rows or [["No bonus", ""]])


def _examples(game: Game) -> Iterator[Block]:
    for title, settled in examples(game):
        yield from (Heading(title), *settlement_blocks(settled))


def _method(game: Game) -> str:
    shoe = game.rules.shoe
    choice = (
        " A hand takes the action that is worth most, and among equals the one that stakes least."
    )
    return (
        f"Each of the {shoe.hands:,} player hands was counted against each of the "
        f"{shoe.deals // shoe.hands:,} dealer hands that remain: {shoe.deals:,} equally likely "
        "deals. Nothing is sampled. Hands that are equal up to suits share a count."
        f"{choice * (ANTE_PLAY in game.bets and game.threshold is None)} Figures are exact "
        "fractions, rounded once for display, except where marked approximate."
    )


def _verification(subject: Subject) -> Iterator[Block]:
    analysis, verification = subject
    yield from verification_blocks(verification) if verification else [Paragraph("It was not run.")]
    yield Paragraph(f"Fingerprint of the pays, rules and stakes: {fingerprint(analysis.game)}.")


def _strategy(game: Game) -> Iterator[Block]:
    guide = strategy(game)
    yield from strategy_blocks(guide)
    yield from threshold_chart(guide.strategy)


def _bet(one: BetAnalysis, layout: Layout) -> Iterator[Block]:
    yield from map(Paragraph, terms(one))
    yield return_table(one, layout, COLUMNS)
    yield from legend(one)
    yield return_chart(one, layout)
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
    yield Heading(f"A session of {SESSION} rounds")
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
