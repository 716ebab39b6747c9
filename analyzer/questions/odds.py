"""The first questions to ask of a game: what its bets return, and how often hands are dealt."""

from analyzer.counting.analysis import Analysis
from analyzer.counting.lines import Hands, hands_dealt
from analyzer.game.model import Game
from analyzer.game.rules import Rules
from analyzer.reading.source import Source, load


def analyze(game: Source = "standard") -> Analysis:
    """Count every deal of the game and price it."""
    return Analysis(load(game))


def hands(game: Source | None = None, *, six: bool = False) -> Hands:
    """How often each category is dealt, best first: of three cards, or the best five of six."""
    if game is None:
        return hands_dealt(Rules(), six=six)
    return hands_dealt((game if isinstance(game, Game) else load(game)).rules, six=six)
