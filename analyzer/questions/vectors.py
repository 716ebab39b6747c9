"""Test cases for another implementation of a game."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.round import Round
from analyzer.counting.strategy import Strategy
from analyzer.errors import at
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.cards import DECK, Hand, Shape, cards_in, hand_of, shape_of
from analyzer.game.lookup import Lookup, lookup_for
from analyzer.game.model import Game
from analyzer.game.paytable import label
from analyzer.game.rules import VERDICTS
from analyzer.game.settlement import Result
from analyzer.questions.settle import Settlement, settle_deal
from analyzer.reading.cards import parse_cards
from analyzer.reading.numbers import parse_whole

Deal = tuple[str, Hand, Hand]  # what it tests, the player's hand, the dealer's

# Deals that are easy to get wrong. Each is also dealt the other way round.
TRAPS = {
    "A-2-3 against 2-3-4": ("Ac 2d 3h", "2c 3d 4h"),
    "A-2-3 against A-K-Q": ("Ac 2d 3h", "Ad Kh Qs"),
    "A-2-3 against K-Q-J": ("Ac 2d 3h", "Kc Qd Jh"),
    "A-2-3 against a pair": ("Ac 2d 3h", "5c 5d 9h"),
    "K-A-2 is no straight": ("Kc Ad 2h", "3c 3d 4h"),
    "suited K-A-2 is only a flush": ("Kc Ac 2c", "3d 4h 5s"),
    "three of a kind against a straight": ("2c 2d 2h", "Ac Kd Qh"),
    "a straight against a flush": ("4c 5d 6h", "Ks 9s 2s"),
    "the pair ranks before its kicker": ("9c 9d 2h", "8c 8d Ah"),
    "equal pairs go by the kicker": ("9c 9d 5h", "9h 9s 4c"),
    "a kicker above the pair": ("4c 4d Kh", "4h 4s 3c"),
    "the first card ranks before the rest": ("Ac 4d 2h", "Kc Qd Th"),
    "the second card ranks before the third": ("Kc 9d 2h", "Kd 8h 7s"),
    "the third card decides": ("Kc 9d 5h", "Kd 9h 4s"),
    "a flush goes card by card": ("Kc 9c 5c", "Ks 9s 4s"),
    "suits break no tie": ("Ks 9s 5s", "Kc 9c 5c"),
    "Q-7-2 is above Q-6-4": ("Qs 7h 2d", "Qc 6d 4h"),
    "the least queen high": ("Kc 9d 4h", "Qc 3d 2h"),
    "jack high": ("Kc 9d 4h", "Jc 8d 3h"),
    "six cards: ace to five": ("Ac 2d 9h", "3s 4c 5d"),
    "six cards: no straight round the corner": ("Qc Kd 8h", "As 2c 3d"),
    "six cards: two sets of three": ("7c 7d 7h", "Js Jc Jd"),
    "six cards: three pairs": ("7c 7d Jh", "Js 4c 4d"),
    "six cards: a straight and a flush that are not one": ("5h 6h 7h", "8h 9c Kh"),
    "six cards: suited ace to five": ("Ah 2h 9c", "3h 4h 5h"),
}


class Vector(NamedTuple):
    case: str
    settlement: Settlement
    best: str  # "play" or "fold": what the game's strategy does with the hand


def vectors(game: Game, *, random: int = 0, seed: int = 0) -> Iterator[Vector]:
    """The cases that a game must get right, then `random` seeded rounds under its strategy."""
    game = game.checked().with_unit_stakes()
    with at("--random"):
        parse_whole(random, 0, 10**12)
    return _vectors(game, Round(game).strategy, random, Random(seed))


def _vectors(game: Game, strategy: Strategy | None, count: int, rng: Random) -> Iterator[Vector]:
    def vector(case: str, player: Hand, dealer: Hand, played: bool | None) -> Vector:
        best = strategy.plays(hand_of(player), dealer[0]) if strategy else True
        settlement = settle_deal(game, player, dealer, played=best if played is None else played)
        return Vector(case, settlement, "play" if best else "fold")

    lookup = lookup_for(game.rules.order)
    for case, player, dealer in _results(game):
        for played in (True, False) if ANTE_PLAY in game.staked else (True,):
            yield vector(case, player, dealer, played)
    for case, player, dealer in (*_traps(), *_ladder(lookup)):
        yield vector(case, player, dealer, True)
        yield vector(case, dealer, player, True)
    for case, player, dealer in _qualifier(game, lookup):
        yield vector(case, player, dealer, True)
    for case, player, dealer in _thresholds(strategy, lookup) if strategy else ():
        yield vector(case, player, dealer, None)
    for _ in range(count):
        cards = rng.sample(DECK, 6)
        yield vector("random", tuple(cards[:3]), tuple(cards[3:]), None)


def _results(game: Game) -> Iterator[Deal]:
    """One deal for every line of every bet against every result of the showdown."""
    enumerator = enumerator_for(game.rules._replace(sees=()), game.staked)
    lookup, covered = enumerator.lookup, set[object]()
    for hand in lookup.hands:
        tally = enumerator.by_hand[hand]
        if tally.tallies.classes[tally.place].hand != hand:
            continue
        for result in tally.tallies.of_class(tally.place):
            lines = {(line, result.showdown) for line in (result.line, *result.shared_lines)}
            if not lines <= covered:
                covered |= lines
                dealers = enumerator.cells(hand)[result] & lookup.remainder(hand)
                yield _named(result), hand, next(lookup.members(dealers))


def _named(result: Result) -> str:
    qualifies, versus = result.showdown
    shared = "".join(
        f"; {BETS[bet].title}: {label(line).lower()}" for bet, line in result.shared_lines
    )
    dealer = "qualified" if qualifies else "unqualified"
    return f"{label(result.line).lower()}: {VERDICTS[versus]} against {dealer} dealer{shared}"


def _traps() -> Iterator[Deal]:
    for case, (player, dealer) in TRAPS.items():
        yield case, tuple(parse_cards(player)), tuple(parse_cards(dealer))


def _ladder(lookup: Lookup) -> Iterator[Deal]:
    """Each category against the next, and each straight or better against its neighbour."""
    category = lookup.ranking.category
    for lower, higher in pairwise(lookup.shapes):
        if category(lower) != category(higher) or category(lower) not in (
            "high_card",
            "pair",
            "flush",
        ):
            yield from _deal(f"{higher} ranks just above {lower}", lookup, higher, lower)


def _qualifier(game: Game, lookup: Lookup) -> Iterator[Deal]:
    floor = lookup.ranking.strength(game.rules.qualifier)
    first = next(i for i, strength in enumerate(lookup.strengths) if strength >= floor)
    for dealer in lookup.shapes[max(first - 1, 0) : first + 1]:
        side = "just qualifies" if dealer == lookup.shapes[first] else "just fails to qualify"
        for player in (
            lookup.shapes[0],
            dealer,
            lookup.shapes[min(first + 60, len(lookup.shapes) - 1)],
        ):
            yield from _deal(f"the dealer {side}", lookup, player, dealer)


def _thresholds(strategy: Strategy, lookup: Lookup) -> Iterator[Deal]:
    """The hands on each side of the threshold, in each view."""
    for view, chart in strategy.charts.items():
        if chart.threshold is None:
            continue
        at_threshold = lookup.shapes.index(chart.threshold)
        seen = cards_in(view.cards)[-1]
        sides = lookup.shapes[max(at_threshold - 1, 0) : at_threshold + 1]
        hands = [
            next(lookup.members(lookup.of_shape(s) & ~lookup.holding[seen]), None) for s in sides
        ]
        for hand in (*filter(None, hands), *chart.exceptions[:3]):
            dealer = next(lookup.members(lookup.remainder(hand) & lookup.holding[seen]), None)
            if dealer:
                case = f"{shape_of(hand)} beside the threshold {chart.threshold}"
                yield case, hand, (seen, *(card for card in dealer if card != seen))


def _deal(case: str, lookup: Lookup, player: Shape, dealer: Shape) -> Iterator[Deal]:
    """A deal with these shapes, if one deck can make it."""
    for hand in lookup.members(lookup.of_shape(player)):
        for other in lookup.members(lookup.of_shape(dealer) & lookup.remainder(hand)):
            yield case, hand, other
            return
