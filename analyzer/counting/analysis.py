"""The analysis of a whole game."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.enumerator import line_counts
from analyzer.counting.round import Round
from analyzer.game.bets import PAIR_PLUS, SIX_CARD_BONUS
from analyzer.game.bets.bet import OTHER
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


class HandCount(NamedTuple):
    name: str
    combinations: int
    probability: Fraction


def hands(game: Game | None = None, *, six: bool = False) -> list[HandCount]:
    """How often each category is dealt, best first: of three cards, or the best five of six."""
    ranking = (game or Game()).rules.order
    bet = SIX_CARD_BONUS if six else PAIR_PLUS
    names = (*bet.section.usual, OTHER) if six else ranking.categories[::-1]
    counts = dict.fromkeys(names, 0)
    for line, n in line_counts(ranking, bet.name).items():
        counts[bet.section.paid_line(counts, line) or OTHER] += n
    return [HandCount(name, n, Fraction(n, bet.combinations)) for name, n in counts.items()]
