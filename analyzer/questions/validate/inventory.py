"""Every figure of a game that a source might state."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import hands_dealt, line_counts, times_dealt
from analyzer.game.bets import ANTE_PLAY, ENVY, PAIR_PLUS, SIX_CARD_BONUS
from analyzer.game.figures import (
    OF_BET,
    OF_BONUS,
    OF_ROUND,
    ROUND,
    FigureName,
    countable_lines,
    exact_figure,
)
from analyzer.game.model import Game
from analyzer.game.notation import parse_floor
from analyzer.game.stated import AND_UP, TOTAL
from analyzer.questions.compare import known_tables
from analyzer.questions.figures import Figure, chances, number
from analyzer.reading.catalog import catalog_game

EVENTS = ("fold", "play", "win", "loss", "push", "qualified", "unqualified")


def inventory(analysis: Analysis) -> Iterator[Figure]:
    """Where sources differ in what they mean by a name, it comes once for each meaning."""
    for one in analysis.bets.values():
        yield from _of_bet(one)
    yield from _of_round(analysis)


def headline(one: BetAnalysis, subject: str | None = None) -> list[Figure]:
    """The figures that people quote of a bet."""
    measures = ("house_edge", "rtp", "element_of_risk", "rtp_on_turnover")
    return [Figure(FigureName(one.bet.name, m, subject), getattr(one, m)) for m in measures]


def of_a_shortcut(game: Game, floor: str) -> list[Figure]:
    return headline(BetAnalysis(game._replace(threshold=parse_floor(floor)), ANTE_PLAY), floor)


@cache
def published() -> list[tuple[str, Figure]]:
    """The main figures of the catalog's tables under the usual rules, each with its name."""
    usual = BetAnalysis(catalog_game("standard"), ANTE_PLAY)
    found = [("the standard Ante", figure) for figure in headline(usual)]
    for bet in (ANTE_PLAY, PAIR_PLUS, SIX_CARD_BONUS):
        for entry, pays in known_tables(bet.section):
            if not (game := Game(paytables={bet.section.name: pays})).gaps():
                found += [(entry, figure) for figure in headline(BetAnalysis(game, bet))]
    return [(f"the {one.name.definition.title} of {name}", one) for name, one in found]


def _chances(owner: str, subject: str, times: int | Fraction, total: int) -> Iterator[Figure]:
    for measure, value in chances(times, total).items():
        yield Figure(FigureName(owner, measure, subject), value)


def _of_bet(one: BetAnalysis) -> Iterator[Figure]:
    game, bet = one.game, one.bet

    def named(measure: str, subject: str | None, value: Fraction) -> Figure:
        return Figure(FigureName(bet.name, measure, subject), value)

    for measure in (*OF_BET, *(OF_BONUS if one.ante_bonus else ()), "envy"):
        if (value := exact_figure(one, measure)) is not None:
            yield named(measure, None, value)
    yield named("mean", None, -one.house_edge)
    for mean in dict.fromkeys((-one.house_edge, one.distribution.mean)):  # with envy, and without
        yield named("contribution", TOTAL, mean)
        yield named("payback", TOTAL, 1 + mean)
    if one.envy:
        yield named("contribution", ENVY.name, one.envy)
    yield from _chances(bet.name, TOTAL, one.total_combinations, one.total_combinations)

    total, paid, won = line_counts(game, bet.section).total(), 0, Fraction(0)
    for line in countable_lines(bet.section, one.pays):
        n = times_dealt(game, bet.section, line)
        odds = game.odds(bet.section, bet.section.pay(one.pays, line))
        yield from _chances(bet.name, line, n, total)
        yield named("contribution", line, odds * Fraction(n, total))
        yield named("payback", line, (odds + 1) * Fraction(n, total))
        if line in one.pays:
            paid, won = paid + n, won + odds * Fraction(n, total)
    # A table may leave out its losing row, or count a category with its special lines.
    yield from _chances(bet.name, TOTAL, paid, total)
    yield from _chances(bet.name, TOTAL, total, total)
    yield named("contribution", TOTAL, won)
    categories = hands_dealt(game.rules, six=bet.pooled)
    dealt, as_good = sum(category.combinations for category in categories), 0
    for name, n, _ in categories:
        yield from _chances(bet.name, name, n, dealt)
        yield from _chances(bet.name, name + AND_UP, as_good := as_good + n, dealt)

    for outcome in one.outcomes:
        for name in dict.fromkeys((outcome.name.lower(), outcome.title.lower())):
            yield from _chances(bet.name, name, outcome.combinations, one.total_combinations)
            yield named("contribution", name, outcome.contribution)
            yield named("net", name, outcome.net)
    for event, chance in _events(one).items():
        yield from _chances(
            bet.name, event, chance * one.total_combinations, one.total_combinations
        )


def _events(one: BetAnalysis) -> dict[str, Fraction]:
    events = {"win": one.hit_rate, "push": one.push_rate, "loss": one.loss_rate}
    if (fold := one.fold_rate) is not None and (qualified := one.qualify_rate) is not None:
        events |= {"play": 1 - fold, "fold": fold}
        events |= {"qualified": qualified, "unqualified": 1 - qualified}
    return {event: chance for event, chance in events.items() if chance}


def _of_round(analysis: Analysis) -> Iterator[Figure]:
    if whole := analysis.round:
        yield from (number(analysis, FigureName(ROUND, measure)) for measure in OF_ROUND)
        for net, n in whole.distribution.weights.items():
            yield from _chances(ROUND, f"net {net}", n, whole.distribution.total)
