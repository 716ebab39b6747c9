"""Logged rounds settled again, and held against what the log says of them."""

from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from analyzer.game.bets import ANTE_PLAY, builtin_ladder
from analyzer.game.model import Game
from analyzer.game.settlement import CAP
from analyzer.game.wagers import ANTE, FOLD, SHOWDOWN, ladders_of
from analyzer.questions.audit.judge import Judge, line_names
from analyzer.questions.audit.prices import Prices
from analyzer.reading.log.arrays import Bools, Ints, scaled
from analyzer.reading.log.columns import NET_OF, RETURNED
from analyzer.reading.log.rows import AMOUNT, Rows

CENT = Fraction(1, 100)  # a smaller error is taken to come from rounding
Fate = Literal["returned", "lost", "not paid"]  # the last takes a loss as usual, and pushes a win
Logging = Callable[[Ints, Ints, Bools], Ints]  # net, money put down, where gross -> the amount


def as_stated(net: Ints, down: Ints, gross: Bools) -> Ints:
    amount: Ints = net + down * gross
    return amount


class Omission(NamedTuple):
    """A wager that is not settled by its table."""

    wager: str
    fate: Fate = "returned"
    lines: Collection[str] = ()  # of the showdown, if it happens only on those
    played_only: bool = False


class Settler(NamedTuple):
    """Settles by a game. A fault may give it another way to log, or bets that it omits."""

    game: Game
    judge: Judge
    prices: Prices
    logs: Logging = as_stated
    omits: Collection[Omission] = ()

    @classmethod
    def of(cls, game: Game) -> "Settler":
        # A side bet does not ask how the showdown went, but a faulty game may.
        ladders = ladders_of(game, [ANTE_PLAY, *game.bets])
        return cls(game, Judge(game.rules.dealing, ladders, None), Prices(game, ladders, game.bets))


class WagerNet(NamedTuple):
    expected: Ints
    logged: Ints
    wrong: Bools


class Settled:
    """Money is in the units of the settler's prices."""

    def __init__(self, settler: Settler, rows: Rows) -> None:
        self.rows, self.prices, self._settler = rows, settler.prices, settler
        self.kinds = settler.judge.kinds(rows.player, rows.dealer)
        self.lines = settler.judge.lines(self.kinds)
        self.nets = self.prices.nets(rows, self.lines, rows.action)
        self.at_risk = self.prices.at_risk(rows)
        for omission in settler.omits:
            self.nets[omission.wager] = self._omitted(omission)
        self._nothing = np.zeros(rows.size, np.int64)
        net = sum(self.nets.values(), self._nothing)
        self._down = sum(self.at_risk.values(), self._nothing)
        self.expected, self.logged = settler.logs(net, self._down, rows.gross), self._logged(AMOUNT)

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
