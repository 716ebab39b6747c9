"""The dealer's hands, by the best five cards that each makes with the player's three."""

from functools import lru_cache, reduce
from operator import and_, or_

from analyzer.counting.lookup import HandSet, Lookup
from analyzer.game.cards import OF_RANK, OF_SUIT, Hand, Ranks, shape_of
from analyzer.game.ranking import BEST_FIVE, five_card_straights


def by_best_five(lookup: Lookup, player: Hand) -> dict[str, HandSet]:
    by_ranks = _by_ranks(lookup, shape_of(player).ranks)
    suits = [card & 3 for card in player]
    suit = max(suits, key=suits.count)
    if suits.count(suit) == 1:  # the dealer has only three cards to add
        return by_ranks
    made = dict(by_ranks)
    made["flush"] = lookup.at_least(5 - suits.count(suit), OF_SUIT[suit])
    held = {card >> 2 for card in player if card & 3 == suit}
    for run, name in five_card_straights(lookup.ranking.ranks).items():
        if len(needed := set(run) - held) <= 3:
            made[name] |= reduce(
                and_, [lookup.at_least(1, 1 << 4 * rank + suit) for rank in needed]
            )
    return _best_only(made)


def _best_only(made: dict[str, HandSet]) -> dict[str, HandSet]:
    """Leave each hand in only the first of the sets that hold it."""
    better = 0
    for name, hands in made.items():
        made[name] = hands ^ (hands & better)
        better |= hands
    return made


@lru_cache(maxsize=256)
def _making_up(lookup: Lookup, rank: int, held: int) -> list[HandSet]:
    """The dealer's hands that bring the cards of a rank up to one, two, three and four."""
    return [lookup.at_least(needed - held, OF_RANK[rank]) for needed in (1, 2, 3, 4)]


@lru_cache(maxsize=512)
def _by_ranks(lookup: Lookup, ranks: Ranks) -> dict[str, HandSet]:
    by_rank = (_making_up(lookup, rank, ranks.count(rank)) for rank in range(len(OF_RANK)))
    one, two, three, four = zip(*by_rank, strict=True)
    one_pair = two_pairs = 0  # three of a kind count as one of them
    for hands in two:
        one_pair, two_pairs = one_pair | hands, two_pairs | one_pair & hands
    trips, held = reduce(or_, three), set(ranks)
    # The dealer adds three cards, so the player holds two ranks of any straight.
    runs = (
        run for run in five_card_straights(lookup.ranking.ranks) if len(held.intersection(run)) > 1
    )
    made = {
        "four_of_a_kind": reduce(or_, four),
        "full_house": trips & two_pairs,
        "straight": reduce(or_, (reduce(and_, (one[rank] for rank in run)) for run in runs), 0),
        "three_of_a_kind": trips,
    }
    return _best_only(dict.fromkeys(BEST_FIVE, 0) | made)
