"""The names of bets, sections and figures, however they were typed."""

from collections.abc import Iterable
from fractions import Fraction
from operator import attrgetter
from typing import Literal, NamedTuple

from analyzer.english import key_of, listing
from analyzer.errors import InputError, argument, in_advice, quote, unknown
from analyzer.game.model import Game, figure_name
from analyzer.game.paytable import (
    ANTE_PLAY,
    BETS,
    OF_BETS,
    OF_WAGERS,
    SECTIONS,
    Bet,
    Paytable,
    Section,
    bet_of,
)
from analyzer.game.ranking import OTHER

# The names of figures, such as `pair_plus.house_edge` or `pair_plus.probability.flush`.

# A figure of the unit "root" is stored squared, so that it stays exact.
Unit = Literal["rate", "number", "rarity", "odds", "root", "money", "count", "pay", "hand"]
PAYS, RETURN, THRESHOLD = "pays", "return", "threshold"


class Measure(NamedTuple):
    title: str
    unit: Unit
    meaning: str = ""  # its definition. Here and below, {unit} is an Ante, or a unit staked.
    basis: str = ""  # what a short citation says that it is measured against
    heading: str = ""  # its row in a table of figures, if it has one


# Each is an attribute of the same name on a bet's analysis, and a key in its JSON.
BET_MEASURES = {
    "house_edge": Measure(
        "house edge",
        "rate",
        "the expected loss per {unit}",
        "per {unit}",
        "House edge (per {unit})",
    ),
    "player_edge": Measure("player's edge", "rate", "the expected gain per {unit}", "per {unit}"),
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
    "play_rate": Measure("chance of playing", "rate"),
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
BONUS_MEASURES = {
    "ante_bonus.hit_rate": Measure(
        "hit rate of the Ante Bonus", "rate", "the chance that it is paid"
    ),
    "ante_bonus.rtp": Measure(
        "return of the Ante Bonus", "rate", "what it is expected to pay per {unit}", "per {unit}"
    ),
}
PLAY_MEASURES = {THRESHOLD: Measure("weakest hand played", "hand")}
OF_THE_ANTE_ALONE = ("fold_rate", "play_rate", "qualify_rate", THRESHOLD)
OF_THE_METER = ("per_thousand", "break_even", "average_jackpot")
LINE_MEASURES = {
    "probability": Measure("probability", "rate", "per deal"),
    "combinations": Measure("number of combinations", "count", "among the equally likely hands"),
    "one_in": Measure("rarity", "rarity", "per deal"),
    "true_odds": Measure("true odds", "odds", "per deal"),
    RETURN: Measure("net return", "rate", "its net result times its chance", "per {unit}"),
    PAYS: Measure("pay", "pay"),
}
ROUND_MEASURES = {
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
    def in_advice(self) -> str:
        """Its name, which the page gives in words."""
        return in_advice(str(self), "figure", str(self))

    @property
    def definition(self) -> Measure:
        own = (
            ROUND_MEASURES if self.owner == ROUND else BET_MEASURES | BONUS_MEASURES | PLAY_MEASURES
        )
        return own.get(self.measure) or LINE_MEASURES.get(self.measure) or OF_SOURCES[self.measure]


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


BET_NAMES = {
    name: bet
    for bet in BETS.values()
    for name in (bet.name, bet.stake, bet.section.name, key_of(bet.title))
}
SECTION_NAMES = SECTIONS | {name: bet.section for name, bet in BET_NAMES.items()}


def bet_named(name: str, *games: Game) -> Bet:
    """A built-in bet, or one that any of these games defines."""
    if (key := key_of(name)) in BET_NAMES:
        return BET_NAMES[key]
    bets = BETS | {bet.name: bet for game in games for bet in game.bets}
    if bet := bets.get(key.removeprefix(OF_BETS)):
        return bet
    if any(OF_WAGERS + key in game.paytables for game in games):
        raise InputError(f"{key} is a wager that goes with the Ante, and no bet. Name ante.")
    raise unknown("bet", name, [in_advice(key, bet.title) for key, bet in bets.items()])


def section_names(*games: Game) -> dict[str, Section]:
    """Each section by any of its names. A user's may go without its `bets.` or `wagers.`."""
    sections = [section for game in games for section in game.sections]
    own = {name: section for section in sections for name in (section.key, section.name)}
    return own | SECTION_NAMES


def section_named(name: str, *games: Game) -> Section:
    if section := section_names(*games).get(key_of(name)):
        return section
    raise unknown("section", name, [*SECTIONS | {s.name: s for g in games for s in g.sections}])


def check_bonus_is_meant(game: Game, typed: str, section: Section, lines: Iterable[str]) -> None:
    """`ante` is short for the Ante Bonus, but `ante.win` is surely about the Ante itself."""
    if section == ANTE_PLAY.section and key_of(typed) != section.name:
        on_the_ante = game.paytables.get(OF_WAGERS + ANTE_PLAY.stake, {})
        doubtful = (line for line in lines if line in on_the_ante or line not in section.tried)
        if line := next(doubtful, None):
            raise InputError(
                f"this could be either of two tables. Write wagers.ante.{line} for the Ante "
                f"itself, or ante_bonus.{line} for its bonus."
            )


def figure_named(name: str, game: Game | None = None) -> FigureName:
    """
    >>> print(figure_named("Ante.House Edge"))
    ante_play.house_edge
    """
    game = game or Game()
    owner, measure, line = [*map(key_of, name.split(".", 2)), "", ""][:3]
    if not measure:
        raise InputError(f"{quote(name)} is not a figure. Write one such as pair_plus.house_edge.")
    if owner == ROUND:
        if line or measure not in ROUND_MEASURES:
            if measure.startswith("table"):
                raise InputError(f"{quote(name)} cannot be cited. Take it from analyze.")
            raise unknown("figure", name.partition(".")[2], ROUND_MEASURES)
        return FigureName(owner, measure)
    if f"{owner}.{measure}" in BONUS_MEASURES and not line:
        return FigureName(ANTE_PLAY.name, f"{owner}.{measure}")
    if (
        measure in (PAYS, RETURN)
        and line
        and (table := section_names(game).get(owner))
        and table.key != table.bet
    ):
        owner, line = table.bet, line if table == ANTE_PLAY.section else f"{table.key}.{line}"
    if measure in LINE_MEASURES and not line:
        raise InputError(f"{quote(name)} needs a line, as in {owner}.{measure}.straight.")
    bet, known = bet_named(owner, game), LINE_MEASURES if line else BET_MEASURES | PLAY_MEASURES
    if measure not in known:
        raise unknown("figure", name.partition(".")[2], known)
    if measure in OF_THE_ANTE_ALONE and bet != ANTE_PLAY:
        raise InputError(f"only the Ante has a {measure}. Write ante_play.{measure}.")
    countable = countable_lines(bet.section, game.paytables.get(bet.section.name))
    paid = [*paid_lines(game, bet)]
    if line and line not in (lines := {PAYS: paid, RETURN: [*paid, OTHER]}.get(measure, countable)):
        raise unknown("line", line, lines)
    return FigureName(bet.name, measure, line or None)


def bet_of_game(game: Game, name: str | None) -> Bet:
    """The bet that `--bet` names, which a game with one bet need not."""
    if name is None and len(game.bets) > 1:
        names = listing([bet.name for bet in game.bets])
        raise InputError(f"{game.name} has several bets. Add {argument('bet')} with {names}.")
    bet = game.bets[0] if name is None else bet_named(name, game)
    game.require(bet)
    return bet_of(bet.section, game.titles)


def table_of_game(game: Game, name: str | None, lines: Iterable[str] = ()) -> Section:
    """The table that `--bet` names: a bet's own, or that of a wager.

    The Ante and Play may have several. It stands for the one that pays these `lines` or, with none
    given, for the Ante Bonus. Without a bonus, it stands for the wager with the most lines.
    """
    section = section_names(game).get(key := key_of(name or ""))
    if section and section in game.wager_sections:
        return section
    bet, wanted = bet_of_game(game, name), {key_of(line) for line in lines}
    if bet != ANTE_PLAY or key == bet.section.name:
        return bet.section
    wagers = sorted(game.wager_sections, key=lambda s: (s.key != key, -len(game.paytables[s.name])))
    for table in (bet.section, *wagers):
        pays = game.paytables[table.name]
        if pays and all(line in pays or line.startswith(f"{table.key}.") for line in wanted):
            return table
    return bet.section
