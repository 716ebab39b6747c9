"""The first questions to ask of a game: what its bets return, and how often hands are dealt."""

from analyzer.counting.analysis import Analysis
from analyzer.counting.lines import Hands, hands_dealt
from analyzer.game.rules import Rules
from analyzer.reading.load import game_of, load
from analyzer.reading.source import Source


def analyze(game: Source = "standard") -> Analysis:
    """Count every deal of the game and price it."""
    return Analysis(load(game))


def hands(game: Source | None = None, *, six: bool = False) -> Hands:
    """How often each category is dealt, best first: of three cards, or the best five of six."""
    return hands_dealt(Rules() if game is None else game_of(game).rules, six=six)
