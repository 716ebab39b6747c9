"""How often each line of a table, and each category of hand, is dealt."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import NamedTuple

from analyzer.counting.enumerator import enumerator_for, result_counts
from analyzer.errors import InputError
from analyzer.game.conditions import Ladder, reads_dealer
from analyzer.game.model import Game
from analyzer.game.paytable import PAIR_PLUS, SIX_CARD_BONUS, Section, bet_of
from analyzer.game.ranking import OTHER
from analyzer.game.rules import Rules


class HandCount(NamedTuple):
    name: str
    combinations: int
    probability: Fraction


def line_counts(game: Game, section: Section) -> Counter[str]:
    """The equally likely cases that make each line, whatever the player decides."""
    ladder, counts = game.ladder(section), Counter[str]()
    if _is_counted_with_the_round(game, section):
        results = enumerator_for(game, game.staked).results
    else:
        results = result_counts(game.rules.dealing, ladder)
    for result, n in results.items():
        counts[dict(result)[ladder.name]] += n
    # Six cards can be shared between two hands in 20 ways, and a pooled bet counts them as one.
    alike = comb(6, 3) if bet_of(section).pooled and ladder.name == section.ladder else 1
    return Counter({line: n // alike for line, n in counts.items()})


def _is_counted_with_the_round(game: Game, section: Section) -> bool:
    """The round must count the same deals. With only built-in lines, that takes little longer."""
    if bet_of(section) not in game.staked or game.rules.sees or game.parts_in_use():
        return False
    return reads_dealer(game.ladder(section).anything)


def times_dealt(game: Game, section: Section, line: str) -> int:
    """How often a line is dealt, leaving out the special lines that the table pays apart."""
    pays = game.paytables[section.name]
    listed, wanted = (pays, None) if line == OTHER else ({**pays, line: 0}, line)
    counts = line_counts(game, section).items()
    return sum(n for made, n in counts if section.paid_line(listed, made) == wanted)


def hands_with_no_raise(game: Game) -> int:
    ladder = Ladder("raises", tuple(game.allowed.values()))
    return result_counts(game.rules.dealing, ladder)[((ladder.name, OTHER),)]


def hands_dealt(rules: Rules, *, six: bool = False) -> list[HandCount]:
    section = (SIX_CARD_BONUS if six else PAIR_PLUS).section
    bare = Game(rules=rules, paytables={section.name: {}})
    if gap := next(bare.gaps_with_wild_cards(), None):
        raise InputError(gap.words)
    counts = dict.fromkeys(
        (*section.usual, OTHER) if six else rules.hand_ranking.categories[::-1], 0
    )
    for line, n in line_counts(bare, section).items():
        counts[section.paid_line(counts, line) or OTHER] += n
    total = sum(counts.values())
    return [HandCount(name, n, Fraction(n, total)) for name, n in counts.items()]
