"""The charts of a game."""

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.strategy import Strategy
from analyzer.counting.supply import supply_for
from analyzer.questions.advice import value_of_folding, values_of_playing
from analyzer.words.hands import view_words
from analyzer.writing.document import Bars, Number, decimal
from analyzer.writing.pages.returns import Layout, return_table


def return_chart(one: BetAnalysis, layout: Layout) -> Bars:
    shares = return_table(one, layout._replace(columns=("hand", "return"))).rows[:-1]
    bars = [(str(name), n._replace(places=2)) for name, n in shares if isinstance(n, Number)]
    return Bars(f"Where the return of {one.bet.title} comes from", bars)


def threshold_chart(strategy: Strategy) -> list[Bars]:
    """There is none if every hand folds."""
    game = strategy.game
    # Where a card is seen, the view that calls for the most folds is the one worth drawing.
    view, chart = min(reversed(strategy.charts.items()), key=lambda v: v[1].hands_played)
    if not chart.threshold:
        return []
    shapes = supply_for(game.rules.dealing).around(chart.threshold, 7, 6)
    values, fold = values_of_playing(game, view, shapes), value_of_folding(game)
    seeing = f", seeing {view_words(view)}" if game.rules.sees else ""
    title = f"The value of playing near the threshold, in Antes{seeing}."
    bars = [(str(shape), decimal(value)) for shape, value in values.items()]
    return [Bars(f"{title} The line is a fold: {fold}.", bars, fold)]
