"""`risk`: what many rounds do to a player's pocket, or to the bank."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from analyzer.analysis.round import Round
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.commands.risk.convolution import (
    Moves,
    Totals,
    Walk,
    of_all_seats,
    reserve,
    until_ruin,
)
from analyzer.counting.distribution import Z_95, Distribution
from analyzer.counting.full_table import full_table, two_seats
from analyzer.english import counted
from analyzer.errors import InputError, at_argument
from analyzer.exact import (
    parse_money,
    parse_number,
    parse_rate,
    parse_whole,
    percent,
    plain,
    rounded,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, PROGRESSIVE
from analyzer.game.settlement import Payouts
from analyzer.game.words import about, money, stakes_words
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Cell,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    decimal,
    rate,
    root,
    whole,
)
from analyzer.progress import Progress, silent

MAX_ROUNDS = 1_000_000
PERCENTILES = (1, 5, 10, 25, 50, 75, 90, 95, 99)


class Band(NamedTuple):
    """A bar of the histogram: results from `low` up to but not including `high`."""

    low: Fraction | None
    high: Fraction | None
    chance: float


class Reserves(NamedTuple):
    """The least bankrolls that keep the risk of ruin at or under `chance`."""

    chance: Fraction
    player: Fraction
    banker: Fraction | None
    why_none: str = ""  # a full table may be past the limits where one seat is not


class _Side(NamedTuple):
    """One round, for the player or for the bank."""

    moves: Moves
    mean: Fraction
    variance: Fraction


@dataclass(frozen=True, repr=False)
class Risk(Answer):
    game: Game
    rounds: int
    banker: bool  # results are the bank's against all the seats, not one player's
    bankroll: Fraction | None
    mean: Fraction | float  # exact, unless a bankroll can end the session
    variance: Fraction | float
    p_ahead: float
    percentiles: dict[int, Fraction]
    histogram: list[Band]
    risk_of_ruin: float | None
    rounds_played: float | None  # on average, with a bankroll
    reserves: Reserves | None
    loss_per_hour: Fraction | None  # one player's
    rounded_meter: Fraction | None  # what the chances take for an average that is not round

    RECORDS = "histogram"

    def summary(self) -> str:
        mean, ahead = rounded(Fraction(self.mean), 2), percent(Fraction(self.p_ahead), 2)
        return f"of {counted(self.rounds, 'round')}: mean {mean}, ahead about {ahead} of the time"

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    def document(self, layout: Layout) -> Document:
        intro = f"Stakes: {stakes_words(self.game)}. {_whose(self)}"
        if self.bankroll is not None:
            intro += f" The bankroll is {money(self.bankroll)}, and play stops once {_ruin(self)}."
        if (
            PROGRESSIVE in self.game.staked
            and self.game.paytables.get(ENVY.name)
            and self.game.settings.players > 1
        ):
            intro += " Envy pays rest on cards outside the deal, and are left out."
        if any(bet in self.game.staked for bet in self.game.jackpot_bets):
            intro += f" The meter is taken as constant, at {about(self.game.meter or Fraction(0))}."
        blocks: list[Block] = [
            Heading(f"{counted(self.rounds, 'round')} of {self.game.name}", 1),
            Paragraph(intro),
            risk_table(self),
            Paragraph(_method(self)),
            self._percentiles(),
            self._histogram(),
        ]
        data = {
            "rounds": self.rounds,
            "side": "banker" if self.banker else "player",
            "players": self.game.settings.players,
            "approximate": _is_approximate(self),
            "bankroll": self.bankroll,
            "mean": self.mean,
            "variance": self.variance,
            "std_dev": self.std_dev,
            "p_ahead": self.p_ahead,
            "risk_of_ruin": self.risk_of_ruin,
            "rounds_played": self.rounds_played,
            "percentiles": {str(share): float(value) for share, value in self.percentiles.items()},
            "histogram": [band._asdict() for band in self.histogram],
            "reserves": self.reserves and {key: getattr(self.reserves, key) for key in RESERVES},
            "loss_per_hour": self.loss_per_hour,
        }
        notes = list(self.game.notes)
        if self.reserves and self.reserves.why_none:
            notes.append(f"The bank's reserve is left out: {self.reserves.why_none}")
        return Document(
            blocks,
            data | {"notes": notes + ([_method(self)] if _is_approximate(self) else [])},
            notes,
        )

    def named_tables(self, layout: Layout) -> Tables:
        method = Paragraph(_method(self))
        return {
            "risk": lambda: [risk_table(self), method],
            "percentiles": lambda: [self._percentiles(), method],
            "histogram": lambda: [self._histogram(), method],
        }

    def _percentiles(self) -> Table:
        rows = [(f"{share}%", whole(net, signed=True)) for share, net in self.percentiles.items()]
        return Table(("Percentile", "Result"), rows)

    def _histogram(self) -> Table:
        tallest = max(band.chance for band in self.histogram)
        rows = [
            (band_words(band), rate(band.chance), "#" * round(BAR * band.chance / tallest))
            for band in self.histogram
        ]
        return Table(("Result", "Chance", "Chart"), rows)


def risk(
    game: Source,
    rounds: int | str,
    *,
    bankroll: object = None,
    banker: bool = False,
    ruin: str | Fraction | None = None,
    rounds_per_hour: object = None,
    progress: Progress = silent,
) -> Risk:
    """The result of `rounds` rounds at the game's stakes. Chances are floats."""
    with at_argument("rounds"):
        rounds = parse_whole(rounds, 1, MAX_ROUNDS)
    with at_argument("rounds_per_hour"):
        pace = None if rounds_per_hour is None else parse_number(rounds_per_hour)
    with at_argument("ruin"):
        chance = None if ruin is None else parse_rate(ruin)
        if chance is not None and not Fraction(1, 10**6) <= chance < 1:
            raise InputError("give a chance from 0.0001% up to but not including 100%.")
    game = load(game)
    seat = Round(game)
    most = Payouts(game).wagered(max(game.allowed))  # that a round can put on the table
    needed = Fraction(0) if banker else most
    with at_argument("bankroll"):
        money = None if bankroll is None else parse_money(bankroll)
        if money is not None and money < needed:
            raise InputError(
                f"{plain(money)} does not cover one round. The stakes and any Play bet come to "
                f"{plain(needed)}: bring that much, or lower the stakes."
            )

    meter = _rounded_meter(game)
    on_grid = seat if meter is None else Round(game.having(jackpot=meter))
    player = _Side(Moves.of(on_grid.distribution), seat.distribution.mean, seat.variance)
    bank = cache(lambda: _bank(seat, on_grid))
    results = bank() if banker else player
    walk = Walk(results.moves, rounds)
    mean: Fraction | float = rounds * results.mean
    variance: Fraction | float = rounds * results.variance
    risk_of_ruin = played = None
    if money is None:
        totals = walk.totals()
    else:
        floor = ceil((needed - money) / walk.step)
        totals, risk_of_ruin, played = until_ruin(walk, floor, progress)
        mean = played * float(results.mean)  # Wald's identity
        variance = _variance(totals, mean) if risk_of_ruin else float(variance)
    reserves = None
    if chance is not None:
        own = _reserve(player, rounds, chance, progress) + most
        try:
            reserves = Reserves(chance, own, _reserve(bank(), rounds, chance, progress))
        except InputError as error:
            if banker:
                raise
            reserves = Reserves(chance, own, None, str(error))
    return Risk(
        game=game,
        rounds=rounds,
        banker=banker,
        bankroll=money,
        mean=mean,
        variance=variance,
        p_ahead=totals.above_zero(),
        percentiles={share: totals.percentile(share / 100) for share in PERCENTILES},
        histogram=histogram(totals),
        risk_of_ruin=risk_of_ruin,
        rounds_played=played,
        reserves=reserves,
        loss_per_hour=None if pace is None else -player.mean * pace,
        rounded_meter=meter,
    )


def _rounded_meter(game: Game) -> Fraction | None:
    """An average such as 258785/266 would need a grid 266 times as fine as the stakes do."""
    staked = [game.stakes[bet.stake] for bet in game.jackpot_bets if bet in game.staked]
    if not (game.is_at_its_average and game.meter and staked):
        return None
    meter = round(game.meter / staked[0]) * staked[0]
    return None if meter in (0, game.meter) else meter


def _bank(seat: Round, on_grid: Round) -> _Side:
    """It pays all that the seats win, and takes all that they lose."""
    game, results = seat.game, seat.distribution
    if game.settings.players == 1:
        moves = Moves.of(on_grid.distribution)
        return _Side(moves.for_the_other_side(), -results.mean, results.variance)
    if game.too_many_players:
        raise InputError(f"{game.too_many_players}. Lower table.players.")
    pairs = list(two_seats(on_grid.game, on_grid.strategy))
    moves = of_all_seats(game.settings.players, on_grid.distribution, pairs)
    table = full_table(game.settings.players, results, pairs) if on_grid is seat else seat.table
    assert table is not None
    return _Side(moves.for_the_other_side(), -table.mean, table.variance)


def _reserve(side: _Side, rounds: int, chance: Fraction, progress: Progress) -> Fraction:
    return reserve(Walk(side.moves, rounds), float(chance), progress)


def _variance(totals: Totals, mean: float) -> float:
    offsets = (np.arange(len(totals.chances)) + totals.first) * float(totals.step) - mean
    return max(float(offsets**2 @ totals.chances), 0.0)


def histogram(totals: Totals, most: int = 16) -> list[Band]:
    """Bands of a round width over the bulk of the results, with the tails in the outer two."""
    low, high = totals.percentile(0.002), totals.percentile(0.995)
    widths = (totals.step * n * 10**power for power in range(20) for n in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < most)
    edges = [width * n for n in range(low // width + 1, high // width + 1)]
    places = [0, *(int(edge / totals.step) - totals.first for edge in edges), len(totals.chances)]
    bounds = [None, *edges, None]
    return [
        Band(
            bounds[i],
            bounds[i + 1],
            max(float(totals.chances[places[i] : places[i + 1]].sum()), 0.0),
        )
        for i in range(len(edges) + 1)
    ]


class Spread(NamedTuple):
    """Where the observed return of a bet falls, 95 times in 100."""

    rounds: int
    low: float
    high: float
    by_convolution: bool  # otherwise by the normal approximation


def spread(results: Distribution, rounds: int) -> Spread:
    try:
        totals = Walk(Moves.of(results), rounds).totals()
    except InputError:
        middle, half = 1 + float(results.mean), Z_95 * sqrt(results.variance / rounds)
        return Spread(rounds, middle - half, middle + half, by_convolution=False)
    low, high = (float(1 + totals.percentile(share) / rounds) for share in (0.025, 0.975))
    return Spread(rounds, low, high, by_convolution=True)


BAR = 40
RESERVES = ("chance", "player", "banker")
EXACT, FLOAT, APPROXIMATE = "exact", "floating point", "approximate"


def _ruin(risk: Risk) -> str:
    if risk.banker:
        return "it cannot pay a round"
    if ANTE_PLAY not in risk.game.staked:
        return "the stakes cannot be covered"
    play = "the largest Play bet" if risk.game.raises else "a Play bet"
    return f"the stakes and {play} cannot be covered"


def _whose(risk: Risk) -> str:
    if (seats := risk.game.settings.players) == 1:
        return f"Results are those of the {'bank' if risk.banker else 'player'}."
    if risk.banker:
        return f"Results are those of the bank, against {seats} players who each stake this."
    return f"Results are those of one of the {seats} players."


def _has_many_seats(risk: Risk) -> bool:
    """Two seats are counted exactly."""
    has_bank = risk.banker or (risk.reserves is not None and risk.reserves.banker is not None)
    return risk.game.settings.players > 2 and has_bank


def _is_approximate(risk: Risk) -> bool:
    return _has_many_seats(risk) or risk.rounded_meter is not None


def _method(risk: Risk) -> str:
    exactly = "come from a convolution in floating point, good to 1e-9."
    if risk.rounded_meter is not None:
        exactly = f"are approximate: they are for a meter of {money(risk.rounded_meter)}."
    if not _has_many_seats(risk):
        return f"Chances and percentiles {exactly}"
    is_said = not risk.banker or risk.rounded_meter is not None
    whose = "Chances" if risk.banker else "The player's chances"
    return (f"{whose} and percentiles {exactly} " if is_said else "") + (
        "The bank's chances, percentiles and reserves are approximate: seats are taken as "
        "independent given the dealer's hand, but for the cards that each two of them cannot both "
        "hold. That keeps the mean and the variance of a round exact."
    )


def risk_table(risk: Risk) -> Table:
    is_exact, seats = isinstance(risk.mean, Fraction), risk.game.settings.players
    of_the_bank = APPROXIMATE if _is_approximate(risk) else FLOAT
    of_the_player = FLOAT if risk.rounded_meter is None else APPROXIMATE
    method = of_the_bank if risk.banker else of_the_player
    rows: list[list[Cell]] = [
        [
            "Expected result",
            decimal(risk.mean, 2, signed=True),
            EXACT if is_exact else method,
        ],
        [
            "Standard deviation",
            root(risk.variance, 2),
            "from the exact variance" if is_exact else method,
        ],
        ["Chance of ending ahead", rate(risk.p_ahead), method],
    ]
    if risk.risk_of_ruin is not None and risk.rounds_played is not None:
        rows.append(["Risk of ruin", rate(risk.risk_of_ruin), method])
        rows.append(["Rounds played, on average", decimal(risk.rounds_played, 1), method])
    if risk.reserves:
        ruin = f"for at most {plain(risk.reserves.chance * 100)}% ruin"
        rows.append([f"Player's bankroll {ruin}", whole(risk.reserves.player), of_the_player])
        against = f" against {seats} players" if seats > 1 else ""
        if risk.reserves.banker is not None:
            rows.append([f"Bank{against} {ruin}", whole(risk.reserves.banker), of_the_bank])
    if risk.loss_per_hour is not None:
        loss = risk.loss_per_hour
        rows.append(["One player's theoretical loss per hour", decimal(loss, 2), EXACT])
        if seats > 1:
            rows.append([f"That of all {seats} players", decimal(seats * loss, 2), EXACT])
    return Table(("Figure", "Value", "Basis"), rows)


def band_words(band: Band) -> str:
    if band.low is None:
        return "any" if band.high is None else f"below {money(band.high)}"
    if band.high is None:
        return f"{money(band.low)} or more"
    return f"{money(band.low)} to under {money(band.high)}"
