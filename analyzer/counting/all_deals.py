"""The whole idea on one page: every player hand against every dealer hand that remains.

Put all 22,100 hands in order of strength, and let bit i of an integer stand for the i-th. "The
hands that mine beats" and "the hands that use none of my cards" are then two integers. The dealer's
hands that are in both are `a & b`, and `bit_count()` counts thousands of deals at once.

`verify` runs this page as it stands, on any game that it `covers`.

>>> from analyzer import load
>>> house_edge(load("standard"))
Fraction(686689, 20358520)
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations

from analyzer.exact import Exact
from analyzer.game.cards import Hand
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, SHOWDOWN, Action, Payouts

PLAY: Action = 1  # a raise of one Ante
OUTCOMES = ("win", "tie", "lose", "unqualified_win", "unqualified_tie", "unqualified_lose")
Tally = tuple[int, ...]  # how many of the dealer's hands give each outcome


def weakest(n: int) -> int:
    """The set of the n weakest hands."""
    return (1 << n) - 1


class RankLookup:
    """Every hand, weakest first."""

    def __init__(self, rules: Rules) -> None:
        ranking = rules.hand_ranking
        rank = cache(ranking.strength)  # it reads only the shape: three ranks, suited or not
        cards = sorted(rules.shoe.cards, reverse=True)  # a hand has its highest card first
        hands: Iterable[Hand] = combinations(cards, 3)
        self.strength = {hand: rank(ranking.shape(hand)) for hand in hands}
        self.hands = sorted(self.strength, key=self.strength.__getitem__)
        self._in_order = sorted(self.strength.values())

        every_hand = weakest(len(self.hands))
        self._unqualified = weakest(bisect_left(self._in_order, rank(rules.qualifier)))
        self._qualified = every_hand ^ self._unqualified
        self._without = dict.fromkeys(cards, every_hand)
        for place, hand in enumerate(self.hands):
            for card in hand:
                self._without[card] ^= 1 << place

    def tally(self, player: Hand) -> Tally:
        """How one hand fares against the 18,424 that the dealer can still hold."""
        first, second, third = player
        remainder = self._without[first] & self._without[second] & self._without[third]
        beaten = weakest(bisect_left(self._in_order, self.strength[player]))
        tied = weakest(bisect_right(self._in_order, self.strength[player])) ^ beaten

        def win_tie_lose(dealers: int) -> tuple[int, int, int]:
            win, tie = (dealers & beaten).bit_count(), (dealers & tied).bit_count()
            return win, tie, dealers.bit_count() - win - tie

        qualified, unqualified = remainder & self._qualified, remainder & self._unqualified
        return win_tie_lose(qualified) + win_tie_lose(unqualified)


def house_edge(game: Game) -> Fraction:
    """That of the Ante and Play, when each hand is played or folded, whichever is worth more."""
    if not covers(game):
        raise ValueError("this game needs the enumerator")
    lookup, ranking = RankLookup(game.rules), game.rules.hand_ranking
    payouts = Payouts(game.alone(ANTE_PLAY))  # with no side bet staked

    def net(outcome: str, bonus_line: str, action: Action) -> Fraction:
        return payouts.total(((SHOWDOWN, outcome), (ANTE_PLAY.section.ladder, bonus_line)), action)

    @cache
    def best_worth(bonus_line: str, tally: Tally) -> Exact:
        def worth(action: Action) -> Exact:
            deals = zip(OUTCOMES, tally, strict=True)
            return sum(n * net(outcome, bonus_line, action) for outcome, n in deals)

        return max(worth(FOLD), worth(PLAY))

    total = sum(best_worth(ranking.line(hand), lookup.tally(hand)) for hand in lookup.hands)
    return -Fraction(total, game.rules.shoe.deals) / game.stake_or_unit(ANTE_PLAY)


def covers(game: Game) -> bool:
    """One copy of each card, nothing seen, best play, and an Ante with only the built-in lines."""
    if ANTE_PLAY not in game.bets or game.rules.shoe.has_duplicates or game.rules.sees:
        return False
    has_own_terms = game.raises or game.wager_sections or game.settings.threshold is not None
    return not (has_own_terms or ANTE_PLAY.section.added(game.pays(ANTE_PLAY)))
