"""A condition read for all the dealer's hands at once: the set of those for which it holds."""

from collections.abc import Callable
from functools import cache, lru_cache, reduce
from operator import or_

from analyzer.counting.lookup import HandSet, Lookup, lookup_for
from analyzer.counting.six_cards import by_best_five
from analyzer.game.cards import Cards, Hand, Shape
from analyzer.game.conditions import (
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
from analyzer.game.referee import OF_SHAPE, SIGNS, number_of
from analyzer.game.rules import Dealing


class Look:
    """The player's hand, and a record of what conditions have needed to know of suits.

    Reading stops as soon as the answer is known. So the record says which other hands must get
    the same answer, and most conditions that name a suit turn out to ask of few hands.
    """

    __slots__ = ("_best_five", "_lookup", "hand", "named", "read_own_suits", "shape", "strength")

    def __init__(self, lookup: Lookup, hand: Hand, shape: Shape, strength: Strength) -> None:
        self._lookup, self.hand, self.shape, self.strength = lookup, hand, shape, strength
        self.read_own_suits = False  # if not, any hand of this shape gives the very same sets
        self.named: frozenset[Cards] = frozenset()  # counted cards that are not whole ranks
        self._best_five: dict[str, HandSet] = {}

    def making(self, best_five: str) -> HandSet:
        if not self._best_five:
            self._best_five, self.read_own_suits = by_best_five(self._lookup, self.hand), True
        return self._best_five[best_five]


Sieve = Callable[[Look, HandSet], HandSet]  # keeps those of the hands for which a condition holds


class SetReader:
    """Turns conditions into sieves for the hands of the dealer.

    For conditions on the player's cards alone, `holder` may make them sieves for the player's.
    """

    def __init__(self, dealing: Dealing, holder: str = DEALER) -> None:
        self._dealing, self._lookup, self._holder = dealing, lookup_for(dealing), holder
        self.sieve, lookup = cache(self._sieve), self._lookup
        self._bounds = lru_cache(maxsize=1)(lambda key: (lookup.below(key), lookup.up_to(key)))

    def splitter(self, ladder: Ladder) -> Callable[[Look], dict[str, HandSet]]:
        """A function that gives each hand to the first line that holds, and the rest to OTHER."""
        sieves = [(line.name, self.sieve(line)) for line in ladder.lines]

        def split(look: Look) -> dict[str, HandSet]:
            lines, rest = {}, self._lookup.every
            for name, sieve in sieves:
                if taken := sieve(look, rest):
                    lines[name] = taken
                    if taken == rest:
                        return lines
                    rest ^= taken
            return lines | {OTHER: rest}

        return split

    def _sieve(self, condition: Condition) -> Sieve:
        if isinstance(condition, Relation):
            return self._comparison(condition)
        if isinstance(condition, Line):
            return self.sieve(condition.condition)
        if isinstance(condition, Negation):
            part = self.sieve(condition.part)
            return lambda look, hands: hands ^ part(look, hands)
        return (_all_of if condition.word == "and" else _any_of)(
            [*map(self.sieve, condition.parts)]
        )

    def _comparison(self, test: Relation) -> Sieve:
        fact, sign, other = test
        if fact.name == "best_five":
            return lambda look, hands: hands & look.making(str(other))
        if isinstance(other, str | Shape):
            return self._against_hands(fact, sign, self._dealing.strength_of(other))
        if fact.name == "hand":  # against the other hand
            sign = sign if fact.holder == DEALER else MIRRORED[sign]
            return lambda look, hands: self._compared(hands, sign, look.strength)
        return self._of_numbers(test)

    def _against_hands(self, fact: Fact, sign: str, strength: Strength) -> Sieve:
        if fact.holder == self._holder:
            passing = self._compared(self._lookup.every, sign, strength)
            return lambda look, hands: hands & passing
        holds, length = SIGNS[sign], len(strength)
        return lambda look, hands: hands if holds(look.strength[:length], strength) else 0

    def _compared(self, hands: HandSet, sign: str, strength: Strength) -> HandSet:
        """Those of the hands that stand in this relation to a strength."""
        below, up_to = self._bounds(strength)
        if sign in ("==", "!="):
            part = hands & (up_to ^ below)
        else:
            part = hands & (below if sign in ("<", ">=") else up_to)
        return part if sign in ("==", "<", "<=") else hands ^ part

    def _of_numbers(self, test: Relation) -> Sieve:
        """Each side is a part that the player's hand fixes, plus one that varies over the set."""
        holds, named = SIGNS[test.sign], {fact.cards for fact in test.facts if fact.names_suits}
        fixed = [fact for fact in test.facts if fact.holder != self._holder]
        reads_suits = any(fact.names_suits for fact in fixed)

        @cache
        def passing(*numbers: int) -> HandSet:
            own = dict(zip(fixed, numbers, strict=True))
            left, right = (self._by_value(side, own) for side in (test.fact, test.other))
            return reduce(or_, (left[a] & right[b] for a in left for b in right if holds(a, b)), 0)

        def sieve(look: Look, hands: HandSet) -> HandSet:
            look.named |= named
            look.read_own_suits |= reads_suits
            return hands & passing(*[number_of(fact, look.hand) for fact in fixed])

        return sieve

    def _by_value(self, side: object, own: dict[Fact, int]) -> dict[int, HandSet]:
        lookup = self._lookup
        if not isinstance(side, Fact):
            assert isinstance(side, int)
            return {side: lookup.every}
        if side.holder not in (self._holder, BOTH):
            return {own[side]: lookup.every}
        if side.name == "count":
            return {own.get(side, 0) + n: lookup.exactly(n, side.cards) for n in range(4)}
        return _by_shape(lookup, side.name)


def own_hands(dealing: Dealing, ladder: Ladder) -> dict[str, HandSet]:
    """The player's hands by their line, on a ladder that does not read the dealer's cards."""
    return SetReader(dealing, PLAYER).splitter(ladder)(Look(lookup_for(dealing), (), Shape(()), ()))


@cache
def _by_shape(lookup: Lookup, name: str) -> dict[int, HandSet]:
    hands: dict[int, HandSet] = {}
    for place, value in enumerate(map(OF_SHAPE[name], lookup.shapes)):
        hands[value] = hands.get(value, 0) | lookup.of_shapes(place, place)
    return hands


def _all_of(parts: list[Sieve]) -> Sieve:
    def sieve(look: Look, hands: HandSet) -> HandSet:
        for part in parts:
            if not (hands := part(look, hands)):
                break
        return hands

    return sieve


def _any_of(parts: list[Sieve]) -> Sieve:
    def sieve(look: Look, hands: HandSet) -> HandSet:
        rest = hands
        for part in parts:
            if (taken := part(look, rest)) and not (rest := rest ^ taken):
                break
        return hands ^ rest

    return sieve
