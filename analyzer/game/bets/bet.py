"""What a bet must say about itself."""

from collections.abc import Callable, Iterable
from math import comb
from typing import NamedTuple

from analyzer.game.cards import Hand, Shape
from analyzer.game.lookup import EVERY_HAND, HANDS, HandSet, Lookup
from analyzer.game.paytable import Section
from analyzer.game.ranking import Ranking

DEALS = HANDS * comb(49, 3)
OTHER = "other"  # the line of a deal that makes none of a bet's lines

# One mark for each suit. Suits with the same mark may be exchanged without changing a count, and
# so may two whole groups, such as the colours. APART allows no exchange at all.
ALIKE, APART = "....", "cdhs"


class BothHands(NamedTuple):
    """How a bet that looks at the dealer's cards finds its line."""

    line: Callable[[Ranking, Hand, Hand], str]  # of one deal: the player's hand, the dealer's
    split: Callable[[Lookup, Hand], dict[str, HandSet]]  # the dealer's hands, by that line
    suit_marks: Callable[[Ranking, Shape], str]  # which suits matter to a player with this shape


class Bet(NamedTuple):
    name: str
    title: str
    section: Section
    stake: str  # its key under [stakes], and its column in a log
    combinations: int  # the equally likely cases that its return table is counted in
    rule: str  # in words
    both_hands: BothHands | None = None  # None if the line is that of the player's own hand
    capped: bool = True  # whether its winnings count toward table.max_payout


def best_lines(candidates: Iterable[tuple[str, HandSet]]) -> dict[str, HandSet]:
    """Give each hand to the first line that it makes, and the rest to OTHER."""
    lines, rest = {}, EVERY_HAND
    for line, hands in candidates:
        if taken := hands & rest:
            lines[line] = taken
            rest ^= taken
    return lines | {OTHER: rest}
