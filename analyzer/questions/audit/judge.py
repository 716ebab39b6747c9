"""The line that each of many deals makes on each ladder. Like deals are judged once."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from analyzer.game.alike import Rater
from analyzer.game.best_five import BEST_FIVE, best_five
from analyzer.game.cards import DECK, Cards, Hand, Shape, shape_of
from analyzer.game.conditions import (
    ALWAYS,
    BOTH,
    DEALER,
    OTHER,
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
from analyzer.game.ranking import Ranking, Strength
from analyzer.game.referee import SIGNS, Deal, Result
from analyzer.game.rules import Dealing
from analyzer.reading.log.arrays import Ints, recalled
from analyzer.reading.log.cells import NO_CARD, NO_HAND, ByHand, by_shape, unpacked, unpacked_cards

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
