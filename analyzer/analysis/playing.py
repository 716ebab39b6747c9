"""A strategy in words and as data, for every answer that rests on one."""

from collections.abc import Iterator

from analyzer.counting.lines import hands_with_no_raise
from analyzer.counting.remainder import shoe_hands
from analyzer.counting.strategy import Raising, Span, Strategy
from analyzer.english import counted
from analyzer.game.cards import spell
from analyzer.game.model import Game
from analyzer.game.sight import NOTHING, View
from analyzer.game.words import floor_words, hand_name, or_better
from analyzer.output.document import Data

SOME_SUITS = "*"
MOST_SPANS = 12  # that are worth reading as a list


def forced_folds(game: Game) -> Iterator[str]:
    if game.raises and (hands := hands_with_no_raise(game)):
        yield (
            f"{hands:,} of the {game.rules.shoe.hands:,} hands may make no raise, and so fold "
            "under any strategy."
        )


def raising_words(game: Game, raising: Raising) -> str:
    """The hands that make a raise, such as "Q-6-4 to A-K-J" or "a pair or better"."""
    if len(raising.spans) > MOST_SPANS:
        return f"{counted(raising.hands, 'hand')} that follow no short rule"
    return ", ".join(_span_words(game, span) for span in raising.spans) or "no hand"


def _span_words(game: Game, span: Span) -> str:
    shapes, category = shoe_hands(game.rules.dealing).shapes, game.rules.hand_ranking.category
    low, high = span.weakest or shapes[0], span.strongest or shapes[-1]
    below, above = shapes.index(low) - 1, shapes.index(high) + 1
    opens = below < 0 or category(shapes[below]) != category(low)  # it starts with its category
    if not span.weakest and not span.strongest:
        words = "any hand"
    elif low == high:
        words = str(low)
    elif not span.strongest:
        words = f"{hand_name(category(low)) if opens else low} {or_better(game.rules)}"
    elif opens and category(low) == category(high) != category(shapes[above]):
        words = f"any {hand_name(category(low)).removeprefix('a ')}"
    else:
        words = f"{low} to {high}"
    return words + SOME_SUITS * (not span.whole)


def has_many_exceptions(strategy: Strategy, view: View) -> bool:
    exceptions = strategy.charts[view].exceptions
    return len(set(map(strategy.rules.hand_ranking.shape, exceptions))) > MOST_SPANS


def in_spans(strategy: Strategy, view: View) -> str:
    """The hands that are played, if a threshold is a poor account of them and this is short."""
    if strategy.game.raises or not has_many_exceptions(strategy, view):
        return ""
    (raising,) = strategy.raisings[view].values()
    return raising_words(strategy.game, raising) if len(raising.spans) <= MOST_SPANS else ""


def strategy_words(game: Game, strategy: Strategy) -> str:
    """Such as "best play (play Q-6-4 or better)"."""
    if game.settings.threshold is not None:
        size = ", with the best raise" if len(game.allowed) > 1 else ""
        return f"the fixed rule of playing {floor_words(game.settings.threshold, game.rules)}{size}"
    if strategy.chart is None:
        return f"best play (by the card{'s' * (game.rules.sees_cards > 1)} seen)"
    if not game.raises or not strategy.chart.threshold:
        rule = in_spans(strategy, NOTHING)
        words = f"play {rule.replace(SOME_SUITS, ' in some suits')}" if rule else strategy.chart
        return f"best play ({words})"
    (raisings,) = strategy.raisings.values()
    raises = [
        f"raise {size} with {raising_words(game, raising)}"
        for size, raising in reversed(raisings.items())
        if raising.hands
    ]
    return f"best play ({'; '.join(raises).replace(SOME_SUITS, ' in some suits')})"


def strategy_data(strategy: Strategy) -> Data:
    charts = {view.name: _chart_data(strategy, view) for view in strategy.charts}
    if strategy.chart:
        return {**charts.popitem()[1], "by_seen": None}
    return dict.fromkeys(next(iter(charts.values()))) | {"by_seen": charts}


def _chart_data(strategy: Strategy, view: View) -> Data:
    chart = strategy.charts[view]
    data: Data = {
        "threshold": str(chart.threshold) if chart.threshold else None,
        "hands_played": chart.hands_played,
        "exceptions": [spell(hand) for hand in chart.exceptions],
    }
    if strategy.game.raises:
        data["raises"] = {
            str(size): {"hands": raising.hands, "rule": raising_words(strategy.game, raising)}
            for size, raising in strategy.raisings[view].items()
        }
    return data
