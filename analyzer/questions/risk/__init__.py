"""What many rounds do to a player's pocket, or to the bank."""

from fractions import Fraction
from functools import cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from analyzer.answer import Answer
from analyzer.arguments import at_argument
from analyzer.counting.distribution import Z_95, Distribution
from analyzer.counting.full_table import full_table, two_seats
from analyzer.counting.round import Round
from analyzer.english import counted
from analyzer.errors import InputError
from analyzer.exact import percent, plain, rounded
from analyzer.game.model import Game
from analyzer.game.settlement import Cashier
from analyzer.progress import Progress, silent
from analyzer.questions.risk.bank import of_all_seats
from analyzer.questions.risk.bankroll import reserve, until_ruin
from analyzer.questions.risk.convolution import Moves, Totals, Walk
from analyzer.reading.load import load
from analyzer.reading.numbers import parse_money, parse_number, parse_rate, parse_whole
from analyzer.reading.source import Source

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


class _Risk(NamedTuple):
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


class Risk(Answer, _Risk):
    def _gist(self) -> str:
        mean, ahead = rounded(Fraction(self.mean), 2), percent(Fraction(self.p_ahead), 2)
        return f"of {counted(self.rounds, 'round')}: mean {mean}, ahead about {ahead} of the time"

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)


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
    most = Cashier(game).wagered(max(game.allowed))  # that a round can put on the table
    needed = Fraction(0) if banker else most
    with at_argument("bankroll"):
        money = None if bankroll is None else parse_money(bankroll)
        if money is not None and money < needed:
            raise InputError(
                f"{plain(money)} does not cover one round. The stakes and any Play bet come to "
                f"{plain(needed)}: bring that much, or lower the stakes."
            )

    meter = _rounded_meter(game)
    on_grid = seat if meter is None else Round(game._replace(jackpot=meter))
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
    if game.players == 1:
        moves = Moves.of(on_grid.distribution)
        return _Side(moves.for_the_other_side(), -results.mean, results.variance)
    if game.too_many_players:
        raise InputError(f"{game.too_many_players}. Lower table.players.")
    pairs = list(two_seats(on_grid.game, on_grid.strategy))
    moves = of_all_seats(game.players, on_grid.distribution, pairs)
    table = full_table(game.players, results, pairs) if on_grid is seat else seat.table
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
