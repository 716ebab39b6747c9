"""The analysis of a whole game."""

from functools import cached_property

from analyzer.answer import Answer
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.meter import metered
from analyzer.counting.round import Round
from analyzer.exact import percent
from analyzer.game.model import Game


class Analysis(Answer):
    """`bets` holds each bet on its own; `round` holds them together, if the game has stakes."""

    def __init__(self, game: Game) -> None:
        self.game = metered(game)
        self.bets = {bet.name: BetAnalysis(game, bet) for bet in game.bets}

    def _gist(self) -> str:
        edges = (f"{one.bet.title} {percent(one.house_edge)}" for one in self.bets.values())
        return f"of {self.game.name}, house edge: {', '.join(edges)}"

    @cached_property
    def round(self) -> Round | None:
        return Round(self.game) if self.game.stakes else None
