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

from analyzer.game.cards import Hand
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, SHOWDOWN, Payouts

Tally = tuple[tuple[str, int], ...]  # each end of the showdown, and the dealer hands that give it


class RankLookup:
    """Every hand, weakest first."""

    def __init__(self, rules: Rules) -> None:
        rank, cards = cache(rules.hand_ranking.strength), rules.shoe.cards[::-1]
        hands: Iterable[Hand] = combinations(cards, 3)
        self.strength = {hand: rank(rules.hand_ranking.shape(hand)) for hand in hands}
        self.hands = sorted(self.strength, key=self.strength.__getitem__)
        self._in_order = sorted(self.strength.values())
        self._unqualified = bisect_left(self._in_order, rank(rules.qualifier))
        self._without = dict.fromkeys(cards, (1 << len(self.hands)) - 1)
        for place, hand in enumerate(self.hands):
            for card in hand:
                self._without[card] ^= 1 << place

    def tally(self, player: Hand) -> Tally:
        """How one hand fares against the 18,424 that the dealer can still hold."""
        first, second, third = player
        remainder = self._without[first] & self._without[second] & self._without[third]

        def among_weakest(hands: int) -> int:
            return (remainder & (1 << hands) - 1).bit_count()

        win = among_weakest(bisect_left(self._in_order, self.strength[player]))
        win_or_tie = among_weakest(bisect_right(self._in_order, self.strength[player]))
        unqualified = among_weakest(self._unqualified)
        return (
            ("unqualified_win", min(win, unqualified)),
            ("unqualified_tie", min(win_or_tie, unqualified) - min(win, unqualified)),
            ("unqualified_lose", max(unqualified - win_or_tie, 0)),
            ("win", max(win - unqualified, 0)),
            ("tie", max(win_or_tie, unqualified) - max(win, unqualified)),
            ("lose", remainder.bit_count() - max(win_or_tie, unqualified)),
        )


def house_edge(game: Game) -> Fraction:
    """That of the Ante and Play, when each hand is played or folded, whichever is worth more."""
    lookup, ranking = RankLookup(game.rules), game.rules.hand_ranking
    net = Payouts(game.alone(ANTE_PLAY)).total

    @cache
    def worth(own_line: str, tally: Tally) -> Fraction:
        bonus = ANTE_PLAY.section.ladder, own_line
        return max(
            sum((n * net(((SHOWDOWN, end), bonus), action) for end, n in tally), Fraction(0))
            for action in (FOLD, *game.allowed)
        )

    total = sum(worth(ranking.line(hand), lookup.tally(hand)) for hand in lookup.hands)
    return -Fraction(total, game.rules.shoe.deals) / game.stake_or_unit(ANTE_PLAY)


def covers(game: Game) -> bool:
    """One copy of each card, nothing seen, best play, and an Ante with only the built-in lines."""
    if ANTE_PLAY not in game.bets or game.rules.shoe.has_duplicates or game.rules.sees:
        return False
    has_own_terms = game.raises or game.wager_sections or game.settings.threshold is not None
    return not (has_own_terms or ANTE_PLAY.section.added(game.pays(ANTE_PLAY)))
