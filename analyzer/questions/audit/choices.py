"""What the players' decisions cost against best play."""

from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from analyzer.counting.enumerator import Enumerator, enumerator_for, in_groups
from analyzer.counting.tallies import Tallies
from analyzer.game.bets import ANTE_PLAY, Bet
from analyzer.game.cards import DECK, Hand, cards_in
from analyzer.game.model import Game
from analyzer.game.wagers import ANTE, FOLD, STAY
from analyzer.questions.audit.judge import Lines, places_of
from analyzer.questions.audit.prices import Prices
from analyzer.reading.log.arrays import Ints, grouped, scaled
from analyzer.reading.log.cells import NO_CARD, ByHand
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import Rows, joined

AT_ONCE = 60_000  # rows; hands are weighed in groups, and a small group takes as long as a large
RENAMINGS = {renaming: nth for nth, renaming in enumerate(permutations(range(4)))}
_UNDONE = np.argsort(list(RENAMINGS))  # for each, the suit that each suit came from


class Choices:
    def __init__(self, game: Game) -> None:
        self.decisions = self.mistakes = 0
        self.cost = Fraction(0)
        # What the side bets that were lost by a fold would have been expected to hand back.
        self.forfeited: dict[str, Fraction] = dict.fromkeys(game.rules.fold_forfeits, Fraction(0))
        self._game, self._counted = game, lru_cache(maxsize=8)(self._count)
        # Unless money ties the bets together, only the Ante bears on the choice.
        usual, *apart = in_groups(game, game.bets) if game.has_cap_or_forfeit else [[ANTE_PLAY]]
        self._fields = [METER, *(bet.stake for bet in game.bets)]
        self._waiting: list[Rows] = []
        self._usual, self._apart = usual, [bet for (bet,) in apart]

    def add(self, rows: Rows) -> None:
        if ANTE in rows.money:
            is_known = (rows.seen != NO_CARD) | (not self._game.rules.sees)
            rows = rows._replace(
                money={f: rows.money[f] for f in self._fields}, given={}, labels={}
            )
            self._waiting.append(rows.only((rows.money[ANTE] > 0) & is_known))
        if sum(rows.size for rows in self._waiting) >= AT_ONCE:
            self.catch_up()

    def catch_up(self) -> None:
        if not self._waiting:
            return
        rows, self._waiting = joined(self._waiting), []
        self.decisions += rows.size
        # One count serves all the built-in bets. A user's may need its own, where it is staked.
        staked = sum(
            ((rows.money[bet.stake] > 0) << n for n, bet in enumerate(self._apart)), 0 * rows.line
        )
        for which, places in grouped(staked):
            counted, some = self._counted(which), rows.only(places)
            batches, situations = counted.situations(some)
            for batch, alike in grouped(batches):
                self._weigh(counted, batch, situations[alike], some.only(alike))

    def _count(self, which: int) -> "_Counted":
        own = [bet for nth, bet in enumerate(self._apart) if which >> nth & 1]
        return _Counted(self._game, [bet for bet in self._game.bets if bet in (*self._usual, *own)])

    def _weigh(self, counted: "_Counted", batch: int, situations: Ints, rows: Rows) -> None:
        """Each array has a row for each result that these hands can meet, and a column for each."""
        (actions, lines, counts), prices = counted.batch(batch), counted.prices
        deals = counts[:, situations]
        worths = np.array(
            [(deals * sum(prices.nets(rows, lines, a).values())).sum(0) for a in actions]
        )
        regrets = (
            worths.max(0) - worths[np.searchsorted(actions, rows.action), np.arange(rows.size)]
        )
        self.mistakes += int(np.count_nonzero(regrets))
        self.cost += _expected(regrets, deals) / (prices.finer * rows.scale)
        for name in self.forfeited.keys() & prices.wagers.keys():
            stake = scaled(rows.money[prices.wagers[name].bet.stake], prices.finer)
            back = (deals * (prices.nets(rows, lines, STAY)[name] + stake)).sum(0)
            lost = _expected(back * (rows.action == FOLD), deals)
            self.forfeited[name] += lost / (prices.finer * rows.scale)


class _TallyArrays(NamedTuple):
    actions: tuple[int, ...]
    lines: Lines
    counts: Ints  # by result and situation, with the cards that look alike pooled


class _Counted:
    """The enumerator's tallies for some bets, as arrays."""

    def __init__(self, game: Game, bets: list[Bet]) -> None:
        self._enumerator: Enumerator = enumerator_for(game, bets)
        self._views, self._counted_at = game.rules.sees, ByHand(self._place_of)
        self._numbers = {tallies: nth for nth, tallies in enumerate(self._enumerator.tallies)}
        self._sizes = len(self._numbers), len(DECK) ** 3, len(RENAMINGS)
        self.prices = Prices(game, self._enumerator.ladders, bets)
        self.batch = lru_cache(maxsize=None)(self._batch)

    def situations(self, rows: Rows) -> tuple[Ints, Ints]:
        """The batch of tallies in which each row was counted, and its situation there."""
        packed = self._counted_at(rows.player)
        batches, places, renamings = np.unravel_index(packed, self._sizes)
        if self._views:  # the seen card's suit is renamed as those of the hand were
            places = places * len(DECK) + (rows.seen & ~3 | _UNDONE[renamings, rows.seen & 3])
        return batches, places

    def _place_of(self, hand: Hand) -> int:
        tallies, place, renaming = self._enumerator.by_hand[hand]
        _, places, renamings = self._sizes
        return (self._numbers[tallies] * places + place) * renamings + RENAMINGS[renaming]

    def _batch(self, number: int) -> _TallyArrays:
        tallies: Tallies = self._enumerator.tallies[number]
        counts = np.array(list(tallies.counts.values()), np.int64).reshape(
            len(tallies.counts), -1, tallies.width
        )
        for cards in (cards_in(view.cards) for view in self._views):
            counts[:, :, cards] = counts[:, :, cards].sum(2, keepdims=True)
        places = places_of(self._enumerator.ladders, list(tallies.counts))
        lines = {ladder: made[:, None] for ladder, made in places.items()}
        return _TallyArrays((FOLD, *tallies.raises), lines, counts.reshape(len(counts), -1))


def _expected(sums: Ints, deals: Ints) -> Fraction:
    """The total of some sums over the dealer's hands, each divided by their number."""
    some = np.flatnonzero(sums)
    groups = grouped(deals[:, some].sum(0))
    return sum((Fraction(sum(sums[some[at]].tolist()), n) for n, at in groups), Fraction(0))
