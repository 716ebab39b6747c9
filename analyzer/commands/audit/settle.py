"""Logged rounds settled again, and held against what the log says of them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Literal, NamedTuple

import numpy as np

from analyzer.commands.audit.columns import METER, NET_OF, RETURNED
from analyzer.commands.audit.referee import Lines, Referee, line_names
from analyzer.commands.audit.rows import (
    AMOUNT,
    BadRow,
    Bools,
    Ints,
    Rows,
    scaled,
    whole_numbers,
    widened,
)
from analyzer.game.conditions import (
    Ladder,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Bet, builtin_ladder
from analyzer.game.referee import Result
from analyzer.game.settlement import (
    ANTE,
    CAP,
    FOLD,
    NO_DECISION,
    SHOWDOWN,
    Wager,
    ladders_of,
    wagers_of,
)
from analyzer.game.words import money

# `Payouts` for whole columns of stakes.
#
# Whatever a wager nets is so much for each unit staked, plus a fixed sum, plus a share of the
# meter. So three small tables, taken from the wager itself, price it at any stake.


class _Price(NamedTuple):
    """Each table is by line and action."""

    wager: Wager
    per_stake: Ints
    fixed: Ints
    of_meter: Ints
    at_risk: Ints  # by action alone


class Prices:
    """Money comes out in units that are `finer` times as many as those of the rows."""

    def __init__(self, game: Game, ladders: tuple[Ladder, ...], bets: list[Bet]) -> None:
        wagers, self._cap = wagers_of(game, bets), game.settings.max_payout
        amounts = [
            self._cap or 0,
            game.rules.fold_loses,
            *(pay.amount for w in wagers for pay in w.pays.values()),
        ]
        self.finer = lcm(*(amount.denominator for amount in amounts))
        self._actions = range(max(FOLD, NO_DECISION, *game.allowed) + 1)
        names = {ladder.name: line_names(ladder) for ladder in ladders}
        self._prices = {w.name: self._price(w, names[w.ladder.name]) for w in wagers}
        self.wagers = {wager.name: wager for wager in wagers}

    def _price(self, wager: Wager, lines: list[str]) -> _Price:
        def table(stake: int, meter: int) -> Ints:
            nets = (
                wager.net(
                    wager.paid_line(((wager.ladder.name, line),), action), action, stake, meter
                )
                for line in lines
                for action in self._actions
            )
            return np.array([int(net * self.finer) for net in nets], object)

        fixed = table(0, 0)
        tables = table(1, 0) - fixed, fixed, table(0, 1) - fixed
        per_stake, fixed, of_meter = map(whole_numbers, tables)
        at_risk = np.array([wager.at_risk(action) for action in self._actions])
        return _Price(wager, per_stake, fixed, of_meter, at_risk)

    def nets(self, rows: Rows, lines: Lines, action: Ints | int) -> dict[str, Ints]:
        """What each wager nets and, where there is a cap, what that takes off.

        `lines` and `action` may have a further axis before that of the rows.
        """
        nets: dict[str, Ints] = {}
        for name, (wager, per_stake, fixed, of_meter, _) in self._prices.items():
            place = lines[wager.ladder.name] * len(self._actions) + action
            stake = rows.money[wager.bet.stake]
            net = _times(per_stake, place, stake)
            if fixed.any():
                net = net + _times(fixed, place, scaled((stake > 0) * 1, rows.scale))
            if of_meter.any():
                net = net + _times(of_meter, place, np.where(stake > 0, rows.money[METER], 0))
            nets[name] = net * (nets[wager.only_with] > 0) if wager.only_with else net
        if self._cap is not None:
            capped = (net for name, net in nets.items() if self.wagers[name].bet.capped)
            winnings = sum((np.maximum(net, 0) for net in capped), np.zeros(rows.size, np.int64))
            cap = min(int(self._cap * self.finer * rows.scale), int(winnings.max(initial=0)))
            nets[CAP] = np.minimum(cap - winnings, 0)
        return nets

    def at_risk(self, rows: Rows) -> Mapping[str, Ints]:
        return {
            name: _times(
                scaled(price.at_risk, self.finer), rows.action, rows.money[price.wager.bet.stake]
            )
            for name, price in self._prices.items()
        }

    def shares_of_the_meter(self, rows: Rows, lines: Lines) -> Ints:
        """How much of it each row wins, where all of it is `finer`."""
        shares = np.zeros(rows.size, np.int64)
        for wager, _, _, of_meter, _ in self._prices.values():
            place = lines[wager.ladder.name] * len(self._actions) + rows.action
            shares = shares + of_meter[place] * (rows.money[wager.bet.stake] > 0)
        return shares

    def money(self, units: Ints | int, rows: Rows) -> Fraction:
        """The sum of some units."""
        return Fraction(sum(np.ravel(units).tolist()), self.finer * rows.scale)


def _times(table: Ints, place: Ints, money: Ints) -> Ints:
    product: Ints = table[place] * widened(money, int(abs(table).max()))
    return product


CENT = Fraction(1, 100)  # a smaller error is taken to come from rounding
Mistreatment = Literal[
    "returned", "lost", "not paid"
]  # the last takes a loss as usual, and pushes a win
Logging = Callable[[Ints, Ints, Bools], Ints]  # net, money put down, where gross -> the amount


def as_stated(net: Ints, down: Ints, gross: Bools) -> Ints:
    amount: Ints = net + down * gross
    return amount


class Omission(NamedTuple):
    """A wager that is not settled by its table."""

    wager: str
    fate: Mistreatment = "returned"
    lines: Collection[str] = ()  # of the showdown, if it happens only on those
    played_only: bool = False


class Settler(NamedTuple):
    """Settles by a game. A fault may give it another way to log, or bets that it omits."""

    game: Game
    referee: Referee
    prices: Prices
    logs: Logging = as_stated
    omits: Collection[Omission] = ()

    @classmethod
    def of(cls, game: Game) -> "Settler":
        # A side bet does not ask how the showdown went, but a faulty game may.
        ladders = ladders_of(game, [ANTE_PLAY, *game.bets])
        return cls(
            game, Referee(game.rules.dealing, ladders, None), Prices(game, ladders, game.bets)
        )


class WagerNet(NamedTuple):
    expected: Ints
    logged: Ints
    wrong: Bools


class Settled:
    """Money is in the units of the settler's prices."""

    def __init__(self, settler: Settler, rows: Rows) -> None:
        self.rows, self.prices, self._settler = rows, settler.prices, settler
        self.lines = settler.referee.lines(rows.player, rows.dealer)
        self.nets = self.prices.nets(rows, self.lines, rows.action)
        self.at_risk = self.prices.at_risk(rows)
        for omission in settler.omits:
            self.nets[omission.wager] = self._omitted(omission)
        self._nothing = np.zeros(rows.size, np.int64)
        net = sum(self.nets.values(), self._nothing)
        self._down = sum(self.at_risk.values(), self._nothing)
        self.expected, self.logged = settler.logs(net, self._down, rows.gross), self._logged(AMOUNT)

    @cached_property
    def kinds(self) -> Ints:
        """The number of each row's result."""
        return self._settler.referee.numbered(self.lines)

    def results(self) -> list[Result]:
        kinds, results = self.kinds.tolist(), list(self._settler.referee.results)
        return [results[kind] for kind in kinds]

    def by_what_was_returned(self) -> "Settled":
        """Where the log's net is right but what it handed back is not, that is the row's amount."""
        rows = self.rows
        is_off = rows.given[RETURNED] & ~rows.gross & ~self.wrong
        if not (is_off := is_off & (self._logged(RETURNED) != self.logged + self._down)).any():
            return self
        money = rows.money | {AMOUNT: np.where(is_off, rows.money[RETURNED], rows.money[AMOUNT])}
        return Settled(self._settler, rows._replace(gross=rows.gross | is_off, money=money))

    def _omitted(self, omission: Omission) -> Ints:
        net, stake = self.nets[omission.wager], self.at_risk[omission.wager]
        happens = (self.rows.action != FOLD) | (not omission.played_only)
        if omission.lines:
            names = line_names(builtin_ladder(SHOWDOWN))
            happens &= np.isin(names, list(omission.lines))[self.lines[SHOWDOWN]]
        instead = {"returned": 0 * net, "lost": -stake, "not paid": np.minimum(net, 0)}
        return np.where(happens, instead[omission.fate], net)

    def _logged(self, field: str) -> Ints:
        return scaled(self.rows.money[field], self.prices.finer)

    @cached_property
    def wrong(self) -> Bools:
        wrong: Bools = self.expected != self.logged
        for part in self.parts.values():
            wrong = wrong | part.wrong
        return wrong

    @cached_property
    def parts(self) -> dict[str, WagerNet]:
        """One for each wager that has a column of its own."""
        parts: dict[str, WagerNet] = {}
        if self._settler.logs is not as_stated:  # then nothing says how these are logged
            return parts
        for field in (field for field in self.rows.given if field.startswith(NET_OF)):
            name, logged = field.removeprefix(NET_OF), self._logged(field)
            expected, *others = self._readings(name)
            fits = [
                (logged == net) | self._is_cut(name, logged, net) for net in (expected, *others)
            ]
            parts[name] = WagerNet(expected, logged, self.rows.given[field] & ~np.any(fits, 0))
        return parts

    def differs_from(self, other: "Settled") -> Bools:
        """Where two settlements of the same rows part, in an amount that the log has."""
        pairs = [(self.expected, other.expected, self._nothing == 0)]
        pairs += [
            (part.expected, other.parts[n].expected, self._is_given(n))
            for n, part in self.parts.items()
            if n in other.parts
        ]
        ours, theirs = self.prices.finer, other.prices.finer
        differs: Bools = np.any(
            [(scaled(a, theirs) != scaled(b, ours)) & given for a, b, given in pairs], 0
        )
        return differs

    def _readings(self, name: str) -> Iterator[Ints]:
        """What a column may rightly hold, the likeliest first."""
        of_the_ante = [n for n, wager in self.prices.wagers.items() if wager.bet == ANTE_PLAY]
        if name == ANTE_PLAY.name:
            yield sum((self.nets[wager] for wager in of_the_ante), self._nothing)
        elif name == ANTE:  # alone, or with those of its wagers that have no amount of their own
            rest = (self.nets[n] * ~self._is_given(n) for n in of_the_ante if n != ANTE)
            whole = sum(rest, alone := self.nets[ANTE])
            yield from (np.where(self._unaccounted == 0, whole, alone), whole, alone)
        else:
            yield self.nets.get(name, self._nothing)

    def _is_given(self, name: str) -> Bools:
        return self.rows.given.get(NET_OF + name, self._nothing > 0)

    @cached_property
    def _unaccounted(self) -> Ints:
        """What the log's total has beyond the log's own nets."""
        nets = (self._logged(field) for field in self.rows.given if field.startswith(NET_OF))
        return self.logged - as_stated(sum(nets, self._nothing), self._down, self.rows.gross)

    @cached_property
    def _cut(self) -> Ints:
        """What the cap may have taken off the log's nets, which must still make up its total."""
        if CAP not in self.nets:
            return self._nothing
        rest = np.array([self.nets[name] * ~self._is_in_a_net(name) for name in self.prices.wagers])
        least, left, most = np.minimum(rest, 0).sum(0), self._unaccounted, rest.sum(0)
        adds_up = (left == 0) | (least <= left) & (left <= most)
        cut: Ints = self.nets[CAP] * (adds_up & ~self._is_given(CAP))
        return cut

    def _is_in_a_net(self, name: str) -> Bools:
        is_in = self._is_given(name)
        if self.prices.wagers[name].bet == ANTE_PLAY:
            is_in = is_in | self._is_given(ANTE_PLAY.name)
            # A net_ante that is more than the Ante itself won must include the other wagers.
            if NET_OF + ANTE in self.rows.given:
                is_in = is_in | (self._logged(NET_OF + ANTE) > self.nets[ANTE])
        return is_in

    def _is_cut(self, name: str, logged: Ints, net: Ints) -> Bools:
        """A log with no column for the cap may take it off any winning wager."""
        wager = self.prices.wagers.get(ANTE if name == ANTE_PLAY.name else name)
        is_within: Bools = (np.maximum(net + self._cut, 0) <= logged) & (logged <= net)
        return is_within & bool(wager and wager.bet.capped)


# Whether the meter that a jackpot was paid from can have stood so low.


class Meters:
    """A meter starts from its seed, and falls below that only when a share of it is won."""

    def __init__(self, game: Game) -> None:
        self._seed = game.settings.seed or Fraction(0)
        self._left: dict[str, Fraction] = {}  # by table: what the last win left on the meter

    def add(self, settled: Settled) -> dict[int, BadRow]:
        """The rows that are impossible, by their places."""
        rows, prices, impossible = settled.rows, settled.prices, {}
        shares = prices.shares_of_the_meter(rows, settled.lines)
        for place in np.flatnonzero(shares).tolist():
            meter, share = rows.sum_of(METER, place), Fraction(int(shares[place]), prices.finer)
            # Tables may share a meter or have their own, so a win at any of them may explain it.
            if meter <= 0 or meter < min([self._seed, *self._left.values()]):
                impossible[place] = rows.bad(place, self._why_not(meter), impossible=True)
            else:
                table = rows.round(place).labels.get("table", "")
                self._left[table] = meter * (1 - share) if share < 1 else self._seed
        return impossible

    def _why_not(self, meter: Fraction) -> str:
        paid = f"it wins from a meter of {money(meter)}"
        if not self._seed:
            return f"{paid}, which is no jackpot."
        return (
            f"{paid}, below the seed of {money(self._seed)}, and no earlier win in the log leaves "
            "it so low."
        )
