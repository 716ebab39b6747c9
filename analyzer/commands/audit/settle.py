"""Logged rounds settled again, and held against what the log says of them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import lcm
from typing import Literal, NamedTuple

import numpy as np

from analyzer.commands.audit.columns import METER, NET_OF, RETURNED
from analyzer.commands.audit.rows import (
    AMOUNT,
    NO_CARD,
    NO_HAND,
    BadRow,
    Bools,
    ByHand,
    Ints,
    Rows,
    by_shape,
    recalled,
    scaled,
    unpacked,
    unpacked_cards,
    whole_numbers,
    widened,
)
from analyzer.game.cards import DECK, Cards, Hand, Shape, shape_of
from analyzer.game.conditions import (
    ALWAYS,
    BOTH,
    DEALER,
    PLAYER,
    Condition,
    Fact,
    Ladder,
    Negation,
    Relation,
    reads_dealer,
    relations,
    rewritten,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Bet, builtin_ladder
from analyzer.game.ranking import BEST_FIVE, OTHER, Ranking, Strength, best_five
from analyzer.game.referee import SIGNS, Deal, Rater, Result
from analyzer.game.rules import Dealing
from analyzer.game.settlement import ANTE, CAP, FOLD, SHOWDOWN, STAY, Wager, ladders_of, wagers_of
from analyzer.game.words import money

# The line that each of many deals makes on each ladder. Like deals are judged once.

Lines = dict[str, Ints]  # for each ladder, the place of each deal's line
Order = Callable[[Shape], Strength]  # by which the two hands are compared

FIVES = (*BEST_FIVE, OTHER)
STRENGTH = 24  # bits: a category and three ranks, six to each
SORT = 16  # bits; there are fewer hands than that
# Adding these up counts the cards of each rank, and of each suit.
_OF_RANK, _OF_SUIT = np.zeros((2, NO_CARD + 1), np.int64)
_OF_RANK[: len(DECK)] = [7 ** (card >> 2) for card in DECK]  # no rank comes 7 times
_OF_SUIT[: len(DECK)] = [16 ** (card & 3) for card in DECK]


def line_names(ladder: Ladder) -> list[str]:
    return [*(line.name for line in ladder.lines), OTHER]


def places_of(ladders: tuple[Ladder, ...], results: list[Result]) -> Lines:
    return {
        ladder.name: np.array([names.index(result[nth][1]) for result in results], np.intp)
        for nth, (ladder, names) in enumerate(zip(ladders, map(line_names, ladders), strict=True))
    }


class Judge:
    def __init__(self, dealing: Dealing, ladders: tuple[Ladder, ...], order: Order | None) -> None:
        self.dealing, self.ladders = dealing, ladders
        tests = [test for ladder in ladders for test in relations(ladder.anything)]
        self._ours, self._theirs = (_rater(dealing, tests, who, order) for who in (PLAYER, DEALER))
        self._pooled = any(test.fact.name == "best_five" for test in tests)
        # The hands are compared here, in `order`, so the ladders are told how that came out.
        self._given = {
            v: [rewritten(one, partial(_given, v)) for one in ladders] for v in (-1, 0, 1)
        }
        self._fives: dict[int, int] = {}
        self._deals: dict[int, int] = {}
        self._places: Lines = {}
        self.results: dict[Result, int] = {}  # those that were met, numbered

    def kinds(self, players: Ints, dealers: Ints) -> Ints:
        """The number of each deal's result."""
        ours, theirs = self._ours(players), self._theirs(dealers)
        verdicts = np.sign((ours & (1 << STRENGTH) - 1) - (theirs & (1 << STRENGTH) - 1))
        keys = ((ours >> STRENGTH << SORT | theirs >> STRENGTH) * 3 + verdicts + 1) * len(FIVES)
        keys += self._best_fives(players, dealers) if self._pooled else 0

        def judged(place: int) -> int:
            deal = Deal(self.dealing, unpacked(int(players[place])), unpacked(int(dealers[place])))
            result = deal.result(self._given[verdicts[place]]) if deal.dealer else self._alone(deal)
            self._places = {}
            return self.results.setdefault(result, len(self.results))

        if len(self._deals) > 100_000:
            self._deals.clear()
        return recalled(self._deals, keys, judged)

    def lines(self, kinds: Ints) -> Lines:
        self._places = self._places or places_of(self.ladders, list(self.results))
        return {ladder: made[kinds] for ladder, made in self._places.items()}

    def _alone(self, deal: Deal) -> Result:
        """No money depends on the dealer's cards, or the row would have been refused."""
        return tuple(
            (ladder.name, OTHER if reads_dealer(ladder.anything) else deal.line(ladder))
            for ladder in self.ladders
        )

    def _best_fives(self, players: Ints, dealers: Ints) -> Ints:
        """Ranks alone decide it, unless five of the cards share a suit."""
        cards, fives = (
            np.concatenate([unpacked_cards(players), unpacked_cards(dealers)]),
            np.zeros_like(players),
        )
        # Each suit's count has four bits, and adding 3 sets the top one if it is five or more.
        is_suited = (_OF_SUIT[cards].sum(0) + 0x3333) & 0x8888 > 0
        plain, suited = (np.flatnonzero((dealers != NO_HAND) & (is_suited == s)) for s in (0, 1))

        def five(place: int) -> int:
            return FIVES.index(best_five(tuple(cards[:, place].tolist())))

        fives[plain] = recalled(
            self._fives, _OF_RANK[cards].sum(0)[plain], lambda i: five(plain[i])
        )
        fives[suited] = [five(place) for place in suited.tolist()]
        return fives


def _rater(
    dealing: Dealing, tests: list[Relation], holder: str, order: Order | None
) -> Callable[[Ints], Ints]:
    facts = (fact for test in tests for fact in test.facts if fact.holder in (holder, BOTH))
    stand_ins = _stand_ins(frozenset(fact.cards for fact in facts if fact.name == "count"))
    ratings = ByHand(partial(_rating, _kept(dealing.ranking, dealing, tuple(tests), holder), order))
    return lambda hands: ratings(stand_ins[hands])


@lru_cache(maxsize=8, typed=True)  # a faulty ranking may differ from the true one only in its type
def _kept(ranking: Ranking, dealing: Dealing, tests: tuple[Relation, ...], holder: str) -> Rater:
    return Rater(dealing, list(tests), holder)


@lru_cache(maxsize=4)
def _stand_ins(counted: frozenset[Cards]) -> Ints:
    """For each packed hand, the first with its shape and as many cards of each counted set."""
    stand_ins = np.arange(NO_HAND + 1)
    high, middle, low = cards = unpacked_cards(stand_ins)
    hands = np.flatnonzero((high < len(DECK)) & (high >= middle) & (middle >= low))
    sorts = by_shape(hands)
    for some in counted:
        held = (some >> cards[:, hands] & 1).sum(0)
        sorts = np.unique(4 * sorts + held, return_inverse=True)[1]
    _, firsts, sorts = np.unique(sorts, return_index=True, return_inverse=True)
    stand_ins[hands] = hands[firsts[sorts]]
    return stand_ins


def _rating(rate: Rater, order: Order | None, hand: Hand) -> int:
    """A hand's sort, and below that its strength. No hand at all is 0."""
    if not hand:
        return 0
    strength, number = rate(hand)
    strength = order(shape_of(hand)) if order else strength
    category, first, second, third = (*strength, 0, 0, 0)[:4]
    return (number + 1) << STRENGTH | category << 18 | first << 12 | second << 6 | third


def _given(verdict: int, test: Relation) -> Condition:
    """A comparison of the two hands, now that it is known whether the player's is higher."""
    fact, sign, other = test
    if fact.name != "hand" or not isinstance(other, Fact):
        return test
    heights = {PLAYER: verdict, DEALER: 0}
    return ALWAYS if SIGNS[sign](heights[fact.holder], heights[other.holder]) else Negation(ALWAYS)


# `Cashier` for whole columns of stakes.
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
        amounts = [self._cap or 0, *(pay.amount for w in wagers for pay in w.pays.values())]
        self.finer = lcm(*(amount.denominator for amount in amounts))
        self._actions = range(max(FOLD, STAY, *game.allowed) + 1)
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
