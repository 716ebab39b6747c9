"""For one player hand, the dealer's hands split by the result that they give.

Once the player's hand is fixed, a condition is true for some set of the dealer's hands. So each
condition is compiled to a filter on sets, and `and`, `or` and `not` become operations on bits.
"""

from collections.abc import Callable
from functools import cache, lru_cache, reduce
from operator import or_

from analyzer.counting.lookup import HandSet, Lookup, lookup_for
from analyzer.counting.six_cards import by_best_five
from analyzer.errors import InputError
from analyzer.game.cards import Cards, Hand, Shape
from analyzer.game.conditions import (
    ALWAYS,
    BOTH,
    DEALER,
    MIRRORED,
    PLAYER,
    Condition,
    Fact,
    Ladder,
    Line,
    Negation,
    Relation,
)
from analyzer.game.ranking import OTHER, Strength
from analyzer.game.referee import OF_SHAPE, SIGNS, Result, number_of
from analyzer.game.rules import Dealing

MAX_RESULTS = 500  # that one hand can meet; the work and the memory grow with them

Split = dict[Result, HandSet]
_ANY_OTHER = Line(OTHER, ALWAYS)


class PlayerHand:
    """The player's hand, and a record of what the conditions had to know about suits.

    A condition is read only until its answer is known: "mini royal in spades" looks at the suits
    of a mini royal, and of no other hand. The record says which other hands get the same split.
    """

    def __init__(self, cards: Hand, shape: Shape, strength: Strength) -> None:
        self.cards, self.shape, self.strength = cards, shape, strength
        self.own_suits_read = False  # if not, every hand of its block has the very same split
        self.counted: set[Cards] = set()  # the sets of cards, other than whole ranks, in any count
        self.best_five: dict[str, HandSet] = {}


Filter = Callable[[PlayerHand, HandSet], HandSet]  # keeps the hands for which a condition holds


class Splitter:
    """Splits the dealer's hands by some ladders, or with another `holder`, the player's own."""

    def __init__(self, dealing: Dealing, ladders: tuple[Ladder, ...], holder: str = DEALER) -> None:
        self._dealing, self._lookup, self._holder = dealing, lookup_for(dealing), holder
        self.filter, lookup = cache(self._filter), self._lookup
        self._bounds = lru_cache(maxsize=1)(lambda key: (lookup.below(key), lookup.up_to(key)))
        self._ladders: list[dict[Result, Filter]] = [
            {((ladder.name, line.name),): self.filter(line) for line in (*ladder.lines, _ANY_OTHER)}
            for ladder in ladders
        ]

    def __call__(self, player: PlayerHand) -> Split:
        """Each ladder in turn cuts the parts that the ladders before it have made."""
        split: Split = {(): self._lookup.every}
        for filters in self._ladders:
            lines = self._by_line(filters, player)
            if len(split) == 1:  # its one part is all the hands
                split = {result + line: lines[line] for result in split for line in lines}
            elif len(lines) == 1:  # the player's own cards settle this ladder
                split = {result + line: split[result] for result in split for line in lines}
            else:
                parts = ((a + b, split[a] & lines[b]) for a in split for b in lines)
                split = {result: part for result, part in parts if part}
            if len(split) > MAX_RESULTS:
                raise InputError(
                    f"together these bets give one hand more than {MAX_RESULTS} different results, "
                    "which is the limit. Stake fewer of the bets that read the dealer's cards."
                )
        return split

    def _by_line(self, filters: dict[Result, Filter], player: PlayerHand) -> Split:
        """Each hand goes to the first line that holds."""
        lines, rest = {}, self._lookup.every
        for line, keep in filters.items():
            if taken := keep(player, rest):
                lines[line] = taken
                if taken == rest:
                    break
                rest ^= taken
        return lines

    def _filter(self, condition: Condition) -> Filter:
        if isinstance(condition, Relation):
            return self._comparison(self._dealing.resolved(condition))
        if isinstance(condition, Line):
            return self.filter(condition.condition)
        if isinstance(condition, Negation):
            part = self.filter(condition.part)
            return lambda player, hands: hands ^ part(player, hands)
        parts = [self.filter(part) for part in condition.parts]
        return _all_of(parts) if condition.word == "and" else _any_of(parts)

    def _comparison(self, test: Relation) -> Filter:
        fact, sign, other, _ = test
        if fact.name == "best_five":
            return lambda player, hands: hands & self._best_five(player)[str(other)]
        if isinstance(other, str | Shape):
            return self._against_hands(fact, sign, self._dealing.strength_of(other))
        if fact.name == "hand":  # against the other hand
            sign = sign if fact.holder == DEALER else MIRRORED[sign]
            return lambda player, hands: self._compared(hands, sign, player.strength)
        return self._of_numbers(test)

    def _best_five(self, player: PlayerHand) -> dict[str, HandSet]:
        player.own_suits_read = True
        player.best_five = player.best_five or by_best_five(self._lookup, player.cards)
        return player.best_five

    def _against_hands(self, fact: Fact, sign: str, strength: Strength) -> Filter:
        """Such as `dealer.hand >= 'pair'`, or the same of the player's hand."""
        if fact.holder == self._holder:
            passing = self._compared(self._lookup.every, sign, strength)
            return lambda player, hands: hands & passing
        holds, length = SIGNS[sign], len(strength)
        return lambda player, hands: hands if holds(player.strength[:length], strength) else 0

    def _compared(self, hands: HandSet, sign: str, strength: Strength) -> HandSet:
        """Those of the hands that stand in this relation to a strength."""
        below, up_to = self._bounds(strength)
        if sign in ("==", "!="):
            part = hands & (up_to ^ below)
        else:
            part = hands & (below if sign in ("<", ">=") else up_to)
        return part if sign in ("==", "<", "<=") else hands ^ part

    def _of_numbers(self, test: Relation) -> Filter:
        """Such as `dealer.high > low`. The answer is kept for each value on the player's side."""
        holds, counted = SIGNS[test.sign], {fact.cards for fact in test.facts if fact.names_suits}
        of_player = [fact for fact in test.facts if fact.holder != self._holder]
        reads_own_suits = any(fact.names_suits for fact in of_player)

        @cache
        def passing(*numbers: int) -> HandSet:
            known = dict(zip(of_player, numbers, strict=True))
            left, right = (self._by_value(side, known) for side in (test.fact, test.other))
            return reduce(or_, (left[a] & right[b] for a in left for b in right if holds(a, b)), 0)

        def keep(player: PlayerHand, hands: HandSet) -> HandSet:
            player.counted |= counted
            player.own_suits_read |= reads_own_suits
            return hands & passing(*[number_of(f, player.cards, player.shape) for f in of_player])

        return keep

    def _by_value(self, side: object, known: dict[Fact, int]) -> dict[int, HandSet]:
        """The hands by the value that they give to one side of a comparison."""
        lookup = self._lookup
        if not isinstance(side, Fact):
            assert isinstance(side, int)
            return {side: lookup.every}
        if side.holder not in (self._holder, BOTH):
            return {known[side]: lookup.every}
        if side.name == "count":
            return {known.get(side, 0) + n: lookup.exactly(n, side.cards) for n in range(4)}
        return _by_shape(lookup, side.name)


def own_hands(dealing: Dealing, ladder: Ladder) -> Split:
    """The player's hands by their line, on a ladder that does not read the dealer's cards."""
    return Splitter(dealing, (ladder,), PLAYER)(PlayerHand((), Shape(()), ()))


@lru_cache(maxsize=64)
def _by_shape(lookup: Lookup, fact: str) -> dict[int, HandSet]:
    hands: dict[int, HandSet] = {}
    for place, value in enumerate(map(OF_SHAPE[fact], lookup.shapes)):
        hands[value] = hands.get(value, 0) | lookup.of_shapes(place, place)
    return hands


def _all_of(parts: list[Filter]) -> Filter:
    def keep(player: PlayerHand, hands: HandSet) -> HandSet:
        for part in parts:
            if not (hands := part(player, hands)):
                break
        return hands

    return keep


def _any_of(parts: list[Filter]) -> Filter:
    def keep(player: PlayerHand, hands: HandSet) -> HandSet:
        rest = hands
        for part in parts:
            rest ^= part(player, rest)
            if not rest:
                break
        return hands ^ rest

    return keep
