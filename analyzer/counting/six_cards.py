"""The dealer's hands, by the best five cards that each makes with the player's three."""

from functools import cache, reduce
from itertools import permutations
from operator import and_, or_

from analyzer.counting.lookup import HandSet, Lookup
from analyzer.game.best_five import BEST_FIVE, RUNS, SUITED_RUNS
from analyzer.game.cards import OF_RANK, OF_SUIT, Hand, Ranks, card_set, cards_in, shape_of


def by_best_five(lookup: Lookup, player: Hand) -> dict[str, HandSet]:
    made = dict.fromkeys(BEST_FIVE, 0) | _by_ranks(lookup, shape_of(player).ranks)
    held, suits = card_set(player), [card & 3 for card in player]
    for suit in set(suits):
        if suits.count(suit) > 1:  # the dealer has only three cards to add
            made["flush"] |= lookup.at_least(5 - suits.count(suit), OF_SUIT[suit])
            for name, run in SUITED_RUNS[suit]:
                if (run & ~held).bit_count() <= 3:
                    made[name] |= _holding_all(lookup, run & ~held)
    better = 0
    for name, hands in made.items():
        if hands:
            made[name], better = (hands | better) ^ better, hands | better
    return made


@cache
def _holding_all(lookup: Lookup, cards: int) -> HandSet:
    return reduce(and_, (lookup.holding[card] for card in cards_in(cards)))


@cache
def _by_ranks(lookup: Lookup, ranks: Ranks) -> dict[str, HandSet]:
    one, two, three, four = (
        [lookup.at_least(needed - ranks.count(rank), cards) for rank, cards in enumerate(OF_RANK)]
        for needed in (1, 2, 3, 4)
    )
    # The dealer cannot make both halves of a full house, nor more than three ranks of a straight.
    houses = (three[a] & two[b] for a, b in permutations(range(13), 2) if a in ranks or b in ranks)
    runs = (run for run in RUNS if len(set(run) & set(ranks)) > 1)
    return {
        "four_of_a_kind": reduce(or_, four),
        "full_house": reduce(or_, houses),
        "straight": reduce(or_, (reduce(and_, (one[rank] for rank in run)) for run in runs), 0),
        "three_of_a_kind": reduce(or_, three),
    }
