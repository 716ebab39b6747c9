"""The names of figures, such as `pair_plus.house_edge` or `pair_plus.probability.flush`."""

from fractions import Fraction
from operator import attrgetter
from typing import Literal, NamedTuple

from analyzer.game.bets import Bet
from analyzer.game.conditions import OTHER
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, Section
from analyzer.game.stated import figure_name

# A root is held as its square.
Unit = Literal["rate", "number", "rarity", "root", "money", "count", "pay", "hand"]
PAYS, THRESHOLD = "pays", "threshold"


class Measure(NamedTuple):
    title: str
    unit: Unit
    meaning: str = ""  # its definition. Here and below, {unit} is an Ante, or a unit staked.
    basis: str = ""  # what a short citation says that it is measured against
    heading: str = ""  # its row in a table of figures, if it has one


# Each is an attribute of the same name on a bet's analysis, and a key in its JSON.
OF_BET = {
    "house_edge": Measure(
        "house edge",
        "rate",
        "the expected loss per {unit}",
        "per {unit}",
        "House edge (per {unit})",
    ),
    "element_of_risk": Measure(
        "element of risk",
        "rate",
        "the expected loss per unit staked in all",
        "of all money wagered",
        "Element of risk (per total wagered)",
    ),
    "rtp": Measure(
        "return to player",
        "rate",
        "1 minus the expected loss per {unit}",
        "per {unit}",
        "Return to player",
    ),
    "rtp_on_turnover": Measure(
        "return on all money wagered", "rate", "1 minus the expected loss per unit staked in all"
    ),
    "hit_rate": Measure("hit rate", "rate", "the chance of a net win", "", "Hit rate (a net win)"),
    "push_rate": Measure("chance of a push", "rate", heading="Chance of a push"),
    "loss_rate": Measure("chance of a net loss", "rate", heading="Chance of losing"),
    "fold_rate": Measure("chance of a fold", "rate", heading="Chance of a fold"),
    "qualify_rate": Measure(
        "chance that the dealer qualifies",
        "rate",
        basis="over all deals",
        heading="Chance that the dealer qualifies",
    ),
    "variance": Measure(
        "variance",
        "number",
        "the mean squared deviation of the net result per {unit}",
        "per {unit}",
        "Variance",
    ),
    "std_dev": Measure(
        "standard deviation",
        "root",
        "the spread of one round's net result per {unit}",
        "per {unit}",
        "Standard deviation",
    ),
    "average_wager": Measure(
        "average wager",
        "number",
        "all that is staked per {unit}",
        "per {unit}",
        "Average wager, in Antes",
    ),
    "per_thousand": Measure(
        "return per 1,000 on the meter", "rate", heading="Return per 1,000 on the meter"
    ),
    "break_even": Measure(
        "break-even meter",
        "money",
        "the meter at which the house edge is zero",
        heading="Break-even meter",
    ),
    "average_jackpot": Measure(
        "average jackpot", "money", "the long-run mean of the meter", heading="Average jackpot"
    ),
}
# Each is the path to an attribute from the analysis of the Ante and Play.
OF_BONUS = {
    "ante_bonus.hit_rate": Measure(
        "hit rate of the Ante Bonus", "rate", "the chance that it is paid"
    ),
    "ante_bonus.rtp": Measure(
        "return of the Ante Bonus", "rate", "what it is expected to pay per {unit}", "per {unit}"
    ),
}
OF_PLAY = {THRESHOLD: Measure("weakest hand played", "hand")}
OF_THE_ANTE_ALONE = ("fold_rate", "qualify_rate", THRESHOLD)
OF_THE_METER = ("per_thousand", "break_even", "average_jackpot")
OF_LINE = {
    "probability": Measure("probability", "rate", "per deal"),
    "combinations": Measure("number of combinations", "count", "among the equally likely hands"),
    "one_in": Measure("rarity", "rarity", "per deal"),
    PAYS: Measure("pay", "pay"),
}
OF_ROUND = {
    "mean": Measure("expected result", "number"),
    "variance": Measure("variance", "number"),
    "std_dev": Measure("standard deviation", "root"),
    "hit_rate": Measure("hit rate", "rate"),
    "largest_win": Measure("largest win", "money"),
    "largest_loss": Measure("largest loss", "money"),
    "cap_cost": Measure("loss to the cap", "number"),
}
# Sources state these too, but no command takes them by name.
OF_SOURCES = {
    "contribution": Measure("net return", "rate"),
    "payback": Measure("return with the stake", "rate"),
    "odds_against": Measure("odds against", "number"),
    "net": Measure("net result", "number"),
    "mean": Measure("expected return", "rate"),
    "envy": Measure("return from envy pays", "rate"),
}
ROUND = "round"


class FigureName(NamedTuple):
    owner: str  # a bet, or ROUND
    measure: str
    line: str | None = None

    def __str__(self) -> str:
        return figure_name(*self)

    @property
    def definition(self) -> Measure:
        own = OF_ROUND if self.owner == ROUND else OF_BET | OF_BONUS | OF_PLAY
        return own.get(self.measure) or OF_LINE.get(self.measure) or OF_SOURCES[self.measure]


def exact_figure(owner: object, measure: str) -> Fraction | None:
    """A figure of a bet or a round. A standard deviation comes as its square."""
    value: Fraction | None = attrgetter("variance" if measure == "std_dev" else measure)(owner)
    return value


def countable_lines(section: Section, pays: Paytable | None = None) -> list[str]:
    """The lines whose chance can be asked for. OTHER is every hand that the table leaves out."""
    return [*section.lines_with(pays or {}), OTHER]


def paid_lines(game: Game, bet: Bet) -> dict[str, tuple[Section, str]]:
    """The lines whose pay can be asked for: `flush`, or on a further table `blind.flush`."""
    return {
        line if section == bet.section else f"{section.key}.{line}": (section, line)
        for section in (bet.section, *game.sections_of(bet))
        for line in section.lines_with(game.paytables.get(section.name, ()))
    }
