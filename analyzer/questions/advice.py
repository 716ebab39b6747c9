"""Why to play or fold a hand, and what simpler play costs."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.classes import classes_of
from analyzer.counting.decisions import ante_alone
from analyzer.counting.enumerator import Counts, enumerator_for
from analyzer.counting.round import Round
from analyzer.counting.strategy import Strategy
from analyzer.errors import InputError, at, quote
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import ALL_CARDS, Card, Hand, Shape, cards_in, hand_of, shape_of
from analyzer.game.lookup import lookup_for
from analyzer.game.model import Game
from analyzer.game.rules import VERDICTS, Rules, View
from analyzer.game.settlement import Result, total
from analyzer.reading.cards import check_distinct, parse_cards, parse_floor

SHORTCUTS = {
    "Play Q-6-4 or better": "Q-6-4",
    "Play any queen or better": "Q",
    "Play any king or better": "K",
    "Play a pair or better": "2-2-3",
    "Play every hand": "none",
}


class Worth(NamedTuple):
    """The expected result of each choice."""

    play: Fraction
    fold: Fraction


class Advice(NamedTuple):
    game: Game
    hand: Hand
    view: View | None
    decision: str  # "play" or "fold"
    play: Fraction  # in Antes
    fold: Fraction
    dealer: dict[str, int]  # unqualified, win, tie and lose, seen from the player
    in_round: Worth | None  # in money, where a cap or a forfeit ties the bets together


class Borderline(NamedTuple):
    """A suit pattern of a hand near the threshold."""

    hand: Hand
    hands: int  # that share the pattern
    play: Fraction
    decision: str


class Shortcut(NamedTuple):
    name: str
    house_edge: Fraction
    cost: Fraction  # over best play


class StrategyGuide(NamedTuple):
    game: Game
    strategy: Strategy
    house_edge: Fraction
    borderline: list[Borderline]
    shortcuts: list[Shortcut]
    in_round: Strategy | None  # where a cap or a forfeit ties the bets together


def strategy(game: Game) -> StrategyGuide:
    """The play for the Ante alone, the hands on each side of its threshold, and shortcuts."""
    analysis = BetAnalysis(game.checked(), ANTE_PLAY)
    assert analysis.strategy
    best = BetAnalysis(game._replace(threshold=None), ANTE_PLAY).house_edge
    shortcuts = [Shortcut("Best play", best, Fraction(0))]
    for name, floor in SHORTCUTS.items():
        edge = BetAnalysis(game._replace(threshold=parse_floor(floor)), ANTE_PLAY).house_edge
        shortcuts.append(Shortcut(name, edge, edge - best))
    borderline = _borderline(game, analysis.strategy)
    in_round = Round(game).strategy if bets_interact(game) else None
    return StrategyGuide(
        game, analysis.strategy, analysis.house_edge, borderline, shortcuts, in_round
    )


def bets_interact(game: Game) -> bool:
    """Whether the round can call for other play than the Ante alone does."""
    forfeits = any(bet.name in game.rules.fold_forfeits for bet in game.staked)
    return ANTE_PLAY in game.staked and (forfeits or game.max_payout is not None)


def _borderline(game: Game, chosen: Strategy) -> list[Borderline]:
    if not chosen.chart or not chosen.chart.threshold:
        return []
    lookup = lookup_for(game.rules.order)
    first = lookup.shapes.index(chosen.chart.threshold)
    # Where the threshold's own shape is split by suit, the next one up is shown as well.
    last = first + 1 + bool(chosen.chart.exceptions)
    rows = []
    for shape in lookup.shapes[max(first - 1, 0) : last]:
        for hand, _, orbit in classes_of(lookup, shape, 0, ()):
            advice = _advise(game, hand, None)
            rows.append(Borderline(hand, len(orbit), advice.play, advice.decision))
    return sorted(rows, key=lambda row: (lookup.shapes.index(shape_of(row.hand)), row.play))


def values_of_playing(game: Game, view: View | None, shapes: list[Shape]) -> dict[Shape, Fraction]:
    """What playing each shape is worth in Antes, averaged over its suit patterns."""
    enumerator, alone = enumerator_for(game.rules), ante_alone(game)
    values = {}
    for shape in shapes:
        hands = enumerator.lookup.members(enumerator.lookup.of_shape(shape))
        if deals := sum(
            (in_view(enumerator.counts(hand), view) for hand in hands), Counter[Result]()
        ):
            values[shape] = worth(alone, deals).play / alone.stakes[ANTE_PLAY.stake]
    return values


def advise(game: Game, hand: str, seen: str | None = None) -> Advice:
    """Whether to play a hand such as "Qs 6h 4d". `seen` is the dealer's card, or its group."""
    game.checked().pays(ANTE_PLAY)
    with at("--hand"):
        cards = parse_cards(hand)
    with at("--seen"):
        view = _view(game.rules, seen, cards)
    return _advise(game, hand_of(cards), view)


def _advise(game: Game, hand: Hand, view: View | None) -> Advice:
    alone = ante_alone(game)
    deals = in_view(enumerator_for(game.rules).counts(hand), view)
    play, fold = (value / alone.stakes[ANTE_PLAY.stake] for value in worth(alone, deals))
    dealer = dict.fromkeys(("unqualified", *VERDICTS.values()), 0)
    for result, n in deals.items():
        dealer[
            VERDICTS[result.showdown.versus] if result.showdown.qualifies else "unqualified"
        ] += n
    in_round = None
    if bets_interact(game):
        counts = enumerator_for(game.rules, game.staked).counts(hand)
        in_round = worth(game, in_view(counts, view))
    played = play > fold if game.threshold is None else game.rules.reaches(hand, game.threshold)
    return Advice(game, hand, view, "play" if played else "fold", play, fold, dealer, in_round)


def in_view(counts: Counts, view: View | None) -> Counter[Result]:
    columns = cards_in(view.cards) if view and view.cards != ALL_CARDS else None
    return +Counter(
        {
            result: sum(row[i] for i in columns) if columns else sum(row)
            for result, row in counts.items()
        }
    )


def worth(game: Game, deals: Counter[Result]) -> Worth:
    play, fold = (
        Fraction(sum(n * total(game, result, played) for result, n in deals.items()), deals.total())
        for played in (True, False)
    )
    return Worth(play, fold)


def _view(rules: Rules, seen: str | None, hand: list[Card]) -> View | None:
    if not rules.sees and seen is not None:
        raise InputError("in this game no dealer card is seen. Add --set rules.sees=card.")
    if not rules.sees:
        return None
    if seen is None:
        raise InputError("in this game one dealer card is seen. Name it, as in --seen Kc.")
    named = [
        view for view in rules.sees if view.cards.bit_count() > 1 and seen.upper() in view.name
    ]
    if seen.strip() and len(named) == 1:
        return named[0]
    try:
        (card,) = parse_cards(seen, 1)
    except InputError:
        raise InputError(f"{quote(seen)} is not one card. Write one such as Kc.") from None
    check_distinct([*hand, card])
    return rules.view_of(card)
