"""All the figures of a game, one of them by its name, and whether a claim about it is true."""

from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.round import Round
from analyzer.counting.lines import line_counts, times_dealt
from analyzer.counting.meter import metered
from analyzer.english import brief, counted, key_of
from analyzer.errors import InputError, field
from analyzer.exact import Claim, percent, places_to_see, plain, rounded, rounded_root
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, OF_BETS, Pay
from analyzer.game.ranking import OTHER
from analyzer.game.words import lower_label
from analyzer.gamefiles.names import (
    BET_NAMES,
    PAYS,
    RETURN,
    ROUND,
    FigureName,
    bet_of_game,
    exact_figure,
    paid_lines,
)
from analyzer.output.document import wants_decimals

T = TypeVar("T")


class ByName(dict[str, T]):
    """Another spelling finds a bet too, as in any input: "ante", or "Pair Plus"."""

    def __missing__(self, name: str) -> T:
        if name not in self:
            raise KeyError(name)
        return self[_proper(name)]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and super().__contains__(_proper(name))

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


def _proper(name: str) -> str:
    """The Ante Bonus has figures of its own, so its name must not find those of the whole bet."""
    key = key_of(name)
    is_another_name = key in BET_NAMES and key != ANTE_PLAY.section.name
    return BET_NAMES[key].name if is_another_name else key.removeprefix(OF_BETS)


class Figures:
    """`bets` holds each bet on its own; `round` holds them together, if the game has stakes."""

    def __init__(self, game: Game) -> None:
        self.game = metered(game)
        self.bets = ByName((bet.name, BetAnalysis(game, bet)) for bet in game.bets)

    @cached_property
    def round(self) -> Round | None:
        return Round(self.game) if self.game.stakes else None


PLACES = 4


class Figure(NamedTuple):
    name: FigureName
    value: Fraction  # for a standard deviation, its square
    pay: Pay | None = None  # where the figure is one
    in_decimals: bool = False  # a rate is shown as 0.002172, and not as 0.2172%

    def __repr__(self) -> str:
        return brief(self, f"{self.name}: {self.shown()}")

    @property
    def notes(self) -> tuple[str, ...]:
        """Only a threshold has any."""
        return ()

    def at(self, places: int) -> Fraction:
        """The value as it would be printed with so many decimals."""
        return Fraction((rounded_root if self.is_root else rounded)(self.value, places))

    @property
    def is_root(self) -> bool:
        return self.name.definition.unit == "root"

    @property
    def exact(self) -> str:
        return f"sqrt({self.value})" if self.is_root else str(self.value)

    def with_rates(self, rates: str | None) -> "Figure":
        is_a_rate = self.name.definition.unit == "rate"
        return self._replace(in_decimals=wants_decimals(rates) and is_a_rate)

    def rounded(self, places: int | None = None) -> str:
        unit, places = self.name.definition.unit, self._places(places)
        if self.pay:
            return str(self.pay)
        if unit == "rate" and not self.in_decimals:
            return percent(self.value, places)
        if unit == "count" or (unit == "money" and self.value.denominator == 1):
            return plain(self.value, grouped=True)
        return (rounded_root if self.is_root else rounded)(self.value, places, grouped=True)

    def shown(self, places: int | None = None) -> str:
        """As an editor would round it: a small rate is not 0.00%, nor a rarity 1 in 425.00."""
        unit, places = self.name.definition.unit, self._places(places)
        if unit == "rate":
            return self.rounded(places_to_see(self.value, places, 1 if self.in_decimals else 100))
        is_whole = unit in ("rarity", "odds") and self.value.denominator == 1
        return self.rounded(0 if is_whole else places)

    def _places(self, places: int | None) -> int:
        return PLACES + 2 * self.in_decimals if places is None else places


class Threshold(NamedTuple):
    """The one figure that is a hand, and no number."""

    name: FigureName
    value: str
    hands_excepted: int  # that are at least as good, and still fold
    onward: str  # "or better", or "or lower"

    def __repr__(self) -> str:
        return brief(self, self.value)

    def with_rates(self, rates: str | None) -> "Threshold":
        wants_decimals(rates)
        return self

    def shown(self, places: int | None = None) -> str:
        return self.value

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.hands_excepted:
            return ()
        hands = counted(self.hands_excepted, "hand")
        rule = f"{self.value} {self.onward}"
        return (f'{self.name} is {self.value}, but "{rule}" is wrong for {hands}.',)


def number(analysis: Figures, name: FigureName) -> Figure:
    game = analysis.game
    if name.owner == ROUND:
        game.require_stakes()
        value = exact_figure(analysis.round, name.measure)
    elif name.measure == PAYS:
        return _pay(bet_of_figure(analysis, name), name)
    elif name.measure == RETURN:
        value = _return(bet_of_figure(analysis, name), name.line or "")
    elif name.line:
        section = bet_of_figure(analysis, name).bet.section
        counts = times_dealt(game, section, name.line), line_counts(game, section).total()
        if (value := chances(*counts).get(name.measure)) is None:
            raise InputError(f"{name.in_advice} has no value: that line is never dealt.")
    else:
        value = exact_figure(bet_of_figure(analysis, name), name.measure)
    if value is None and name.measure == "average_jackpot" and game.settings.seed is None:
        needed = f"{field('table.seed')} and {field('table.contribution')}"
        raise InputError(f"{name.in_advice} needs {needed}. Add them.")
    if value is None:
        lacks = f"a line that pays the jackpot, and {game.name} has none"
        raise InputError(f"{name.in_advice} needs {lacks}.")
    return Figure(name, value)


def bet_of_figure(analysis: Figures, name: FigureName) -> BetAnalysis:
    return analysis.bets[bet_of_game(analysis.game, name.owner).name]


def _pay(one: BetAnalysis, name: FigureName) -> Figure:
    section, line = paid_lines(one.game, one.bet)[name.line or ""]
    if not (pay := section.pay(one.game.paytables[section.name], line)):
        raise InputError(
            f"{name} has no value: the {section.title} table of {one.game.name} has no pay for "
            f"{lower_label(line, one.game.titles)}."
        )
    return Figure(name, pay.amount, pay)


def _return(one: BetAnalysis, name: str) -> Fraction:
    """What a line adds to the return of its bet. One that loses takes from it."""
    game = one.game
    section, line = paid_lines(game, one.bet).get(name, (one.bet.section, OTHER))
    if section == ENVY:
        raise InputError("envy pays have one return for all their lines. Take it from analyze.")
    pays = game.paytables[section.name]
    if not (pay := section.pay(pays, line)):
        return game.odds(section, None) * Fraction(
            times_dealt(game, section, line), line_counts(game, section).total()
        )
    if line not in pays:  # it is paid as the line around it, from which it must be told apart
        one = BetAnalysis(game.with_pays(section.name, {**pays, line: pay}), one.bet)
    units = [
        (outcome.probability, paid.units)
        for outcome in one.outcomes
        for paid in outcome.paid
        if (paid.section, paid.line) == (section.name, line)
    ]
    nets = (p * pay.net(one.stake * n, game.meter, staked=section.staked) for p, n in units)
    return sum(nets, Fraction(0)) / one.stake


def threshold_of(one: BetAnalysis, name: FigureName) -> Threshold:
    chart = one.strategy.chart if one.strategy else None
    if not chart or not chart.threshold or (one.game.raises and chart.exceptions):
        raise InputError("this game has no single threshold. Show its strategy as a table.")
    return Threshold(name, str(chart.threshold), chart.hands_excepted, chart.onward)


def chances(count: int | Fraction, total: int) -> dict[str, Fraction]:
    """Each way to say how often something happens."""
    said = {"combinations": Fraction(count), "probability": Fraction(count, total)}
    rarity = Fraction(total, count or 1)
    odds = {"one_in": rarity, "true_odds": rarity - 1, "odds_against": rarity - 1}
    return said | odds if count else said


def holds(claim: Claim, actual: Figure) -> bool:
    """A claim is true if the figure rounds to it at the precision that it was printed with."""
    if claim.places is None:
        return actual.value == (claim.value**2 if actual.is_root else claim.value) and (
            claim.value >= 0 or not actual.is_root
        )
    return actual.at(claim.places) == claim.value


def as_claimed(claim: Claim, actual: Figure) -> str:
    """The true figure, written as the claim was."""
    if claim.places is None:
        return actual.exact
    if actual.name.definition.unit != "rate":
        return actual.shown(claim.places)
    if "%" in claim.text:
        return actual.shown(claim.places - 2)
    return rounded(actual.value, claim.places)
