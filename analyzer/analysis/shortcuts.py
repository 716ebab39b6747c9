"""Simpler ways to play than the best one, and what each costs."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from analyzer.counting.decisions import EVERY_HAND, deals_of, decide
from analyzer.counting.strategy import Chart, Strategy
from analyzer.english import listing
from analyzer.game.cards import (
    ACE,
    JACK,
    JOKER,
    NINE,
    OF_RANK,
    QUEEN,
    RANK_WORDS,
    RANKS,
    TEN,
    TWO,
    Cards,
    Shape,
    parse_floor,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.settlement import Payouts
from analyzer.game.sight import NOTHING
from analyzer.game.words import group_words

SHORTCUTS = {
    "Play Q-6-4 or better": "Q-6-4",
    "Play any queen or better": "Q",
    "Play any king or better": "K",
    "Play a pair or better": "2-2-3",
    "Play every hand": "none",
}
LOW_SHORTCUTS = {f"Play {RANK_WORDS[RANKS.index(top)]} high or lower": top for top in "TJQKA"}
LOW_SHORTCUTS["Play every hand"] = "none"
A_PAIR = parse_floor(SHORTCUTS["Play a pair or better"])

# What a player holds out for against a high card, given the rank that is needed to answer it.
AGAINST_A_HIGH_CARD: tuple[Callable[[int], Shape], ...] = (
    lambda rank: Shape((rank, NINE, TWO)),
    lambda rank: Shape((rank,)),
    lambda rank: A_PAIR if rank == ACE else Shape((rank + 1,)),
)
AGAINST_A_LOW_CARD = (EVERY_HAND, Shape((TEN,)), Shape((JACK,)), Shape((QUEEN,)))


class Shortcut(NamedTuple):
    name: str
    house_edge: Fraction
    cost: Fraction  # over best play


def shortcuts_of(game: Game) -> list[Shortcut]:
    """Best play first. All are for the Ante alone."""
    game = game.alone(ANTE_PLAY).having(threshold=None)
    if sight := game.rules.sight.cards:
        blind = game.having(sees=())
        chart = Strategy(blind, decide(blind)).charts[NOTHING]
        edges = dict(_by_the_card(game, chart)) if sight == 1 and not game.rules.low_wins else {}
        edges[f"Ignore the card{'s' * (sight > 1)}, and {chart}"] = _edge(blind, ())
        edges["Play every hand"] = _edge(game, [EVERY_HAND])
    else:
        floors = LOW_SHORTCUTS if game.rules.low_wins else SHORTCUTS
        edges = {name: _edge(game, [parse_floor(floor)]) for name, floor in floors.items()}
    best = _edge(game, ())
    return [
        Shortcut(name, edge, edge - best) for name, edge in ({"Best play": best} | edges).items()
    ]


def _edge(game: Game, thresholds: Sequence[Shape]) -> Fraction:
    deals = deals_of(decide(game, thresholds))
    return -Payouts(game).mean(deals) / game.stake_or_unit(ANTE_PLAY)


def _by_the_card(game: Game, blind: Chart) -> Iterator[tuple[str, Fraction]]:
    """Each has a rule against high cards, and the plain threshold that is best against the rest."""
    high, sight, unseen = _high_cards(game), game.rules.sight, blind.threshold or A_PAIR

    def edge(rule: Callable[[int], Shape], otherwise: Shape) -> Fraction:
        def floor(group: Cards) -> Shape:
            return next((rule(rank) for rank, cards in high.items() if cards & group), otherwise)

        return _edge(game, [floor(*view.groups) if view.groups else unseen for view in sight.views])

    low = min(AGAINST_A_LOW_CARD, key=lambda floor: edge(AGAINST_A_HIGH_CARD[0], floor))
    rest = "" if sum(high.values()) == sight.shoe.deck else f"; otherwise {_words(low)}"
    rest += " or better" * bool(rest and low.ranks)
    rest += f"; with no card seen, {_words(unseen)} or better" * bool(sight.unseen)
    for rule in AGAINST_A_HIGH_CARD if high else ():
        first, *others = (
            f"{_words(rule(rank))} against {group_words(high[rank])}" for rank in sorted(high)
        )
        parts = [first.replace(" against", " or better against"), *others]
        yield f"By the card: play {listing(parts, 'and')}{rest}", edge(rule, low)


def _high_cards(game: Game) -> dict[int, Cards]:
    """The cards against which best play needs a queen or better, by the top card that it needs."""
    needed: dict[Cards, int] = {}  # by the cards of the rank that is seen
    ranks = [cards & game.rules.shoe.deck for cards in (*OF_RANK, 1 << JOKER)]
    for view, chart in Strategy(game, decide(game)).charts.items():
        weakest = chart.threshold
        is_a_high_card = weakest and game.rules.hand_ranking.category(weakest) == "high_card"
        for rank in (cards for cards in ranks if cards & sum(view.groups)):
            top = weakest.ranks[0] if weakest and is_a_high_card else ACE
            needed[rank] = min(top, needed.get(rank, ACE))
    return {
        top: sum(rank for rank in needed if needed[rank] == top)
        for top in set(needed.values())
        if top >= QUEEN
    }


def _words(threshold: Shape) -> str:
    if len(threshold.ranks) == 1:
        return f"any {RANK_WORDS[threshold.ranks[0]]}"
    return "a pair" if threshold == A_PAIR else str(threshold) or "every hand"
