"""The analysis of a whole game."""

from functools import cached_property

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.round import Round
from analyzer.game.model import Game


class Analysis:
    """`bets` holds each bet on its own; `round` holds them together, if the game has stakes."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.bets = {bet.name: BetAnalysis(game, bet) for bet in game.bets}

    @cached_property
    def round(self) -> Round | None:
        return Round(self.game) if self.game.stakes else None


def analyze(game: Game) -> Analysis:
    """Count every deal of the game and price it."""
    return Analysis(game.checked())
