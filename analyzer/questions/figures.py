"""One figure of an analysis, by its name."""

from fractions import Fraction
from typing import NamedTuple

from analyzer.counting.analysis import Analysis
from analyzer.counting.lines import line_counts, times_dealt
from analyzer.counting.round import Round
from analyzer.errors import InputError
from analyzer.exact import percent, plain, rounded, rounded_root
from analyzer.game.figures import ROUND, FigureName, exact_figure
from analyzer.reading.names import bet_of_game, figure_named


class Figure(NamedTuple):
    name: FigureName
    value: Fraction  # for a standard deviation, its square

    def at(self, places: int) -> Fraction:
        """The value as it would be printed with so many decimals."""
        return Fraction((rounded_root if self.is_root else rounded)(self.value, places))

    @property
    def is_root(self) -> bool:
        return self.name.kind.unit == "root"

    @property
    def exact(self) -> str:
        return f"sqrt({self.value})" if self.is_root else str(self.value)

    def shown(self, places: int) -> str:
        unit = self.name.kind.unit
        if unit == "rate":
            return percent(self.value, places)
        if unit == "count" or (unit == "money" and self.value.denominator == 1):
            return plain(self.value, grouped=True)
        return (rounded_root if self.is_root else rounded)(self.value, places, grouped=True)


def figure(analysis: Analysis, name: str) -> Figure:
    """The figure with a name such as `pair_plus.house_edge` or `round.mean`."""
    full, game = figure_named(name, analysis.game), analysis.game
    if full.owner == ROUND:
        owner: object = analysis.round or Round(game)  # which says that it needs stakes
    else:
        owner = analysis.bets[bet_of_game(game, full.owner).name]
    if full.line:
        section = analysis.bets[full.owner].bet.section
        counts = times_dealt(game, section, full.line), line_counts(game, section).total()
        if (value := chances(*counts).get(full.measure)) is None:
            raise InputError(f"{full} has no value: that line is never dealt.")
    elif (value := exact_figure(owner, full.measure)) is None:
        raise InputError(f"{full} needs a line that pays the jackpot, and {game.name} has none.")
    return Figure(full, value)


def chances(count: int | Fraction, total: int) -> dict[str, Fraction]:
    """Each way to say how often something happens."""
    said = {"combinations": Fraction(count), "probability": Fraction(count, total)}
    rarity = Fraction(total, count or 1)
    return said | {"one_in": rarity, "odds_against": rarity - 1} if count else said
