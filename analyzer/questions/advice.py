"""Why to play or fold a hand, and what simpler play costs."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.arguments import argument, at_argument
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.decisions import action_of, worths
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.round import Round
from analyzer.counting.strategy import Strategy
from analyzer.counting.tallies import Tally
from analyzer.errors import InputError, quote
from analyzer.exact import percent
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import Card, Hand, Shape, View, hand_of, spell
from analyzer.game.model import Game
from analyzer.game.notation import cards_of_ranks, parse_cards, parse_floor
from analyzer.game.rules import Rules
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import FOLD, Action, Showdown
from analyzer.reading.load import load
from analyzer.reading.source import Source

SHORTCUTS = {
    "Play Q-6-4 or better": "Q-6-4",
    "Play any queen or better": "Q",
    "Play any king or better": "K",
    "Play a pair or better": "2-2-3",
    "Play every hand": "none",
}


class Worth(NamedTuple):
    """The expected result of each choice, and the one that is made."""

    action: Action
    fold: Fraction
    raises: dict[int, Fraction]  # those that the hand may make

    @property
    def play(self) -> Fraction | None:
        return max(self.raises.values(), default=None)


class _Advice(NamedTuple):
    game: Game
    hand: Hand
    view: View | None
    decision: str  # "play" or "fold"
    play: Fraction | None  # in Antes, with the best raise; None if the hand may make none
    fold: Fraction
    dealer: dict[str, int]  # unqualified, win, tie and lose, seen from the player
    in_round: Worth | None  # in money, where a cap or a forfeit ties the bets together
    raise_: int | None  # the size to raise; None on a fold
    raises: dict[int, Fraction]


class Advice(Answer, _Advice):
    def _gist(self) -> str:
        size = f", raising {self.raise_}" if self.raise_ and self.game.raises else ""
        return f"for {spell(self.hand)}: {self.decision}{size}"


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


class _StrategyGuide(NamedTuple):
    game: Game
    strategy: Strategy
    house_edge: Fraction
    borderline: list[Borderline]
    shortcuts: list[Shortcut]
    in_round: Strategy | None  # where a cap or a forfeit ties the bets together


class StrategyGuide(Answer, _StrategyGuide):
    def _gist(self) -> str:
        return f"{self.strategy._gist()}; house edge {percent(self.house_edge)}"

    @property
    def fold(self) -> Fraction:
        return value_of_folding(self.game)


def strategy(game: Source) -> StrategyGuide:
    """The play for the Ante alone, the hands on each side of its threshold, and shortcuts."""
    analysis = BetAnalysis(game := load(game), ANTE_PLAY)
    assert analysis.strategy
    best = BetAnalysis(game._replace(threshold=None), ANTE_PLAY).house_edge
    shortcuts = [Shortcut("Best play", best, Fraction(0))]
    for name, floor in SHORTCUTS.items():
        edge = BetAnalysis(game._replace(threshold=parse_floor(floor)), ANTE_PLAY).house_edge
        shortcuts.append(Shortcut(name, edge, edge - best))
    borderline = _borderline(game, analysis.strategy)
    in_round = Round(game).strategy if round_differs(game) else None
    return StrategyGuide(
        game, analysis.strategy, analysis.house_edge, borderline, shortcuts, in_round
    )


def round_differs(game: Game) -> bool:
    """Whether the round can call for other play than the Ante alone does."""
    return ANTE_PLAY in game.staked and game.entangles(game.staked)


def _borderline(game: Game, chosen: Strategy) -> list[Borderline]:
    if not chosen.chart or not chosen.chart.threshold:
        return []
    enumerator = enumerator_for(game, [ANTE_PLAY])
    # Where the threshold's own shape is split by suit, the next one up is shown as well.
    shapes = enumerator.supply.around(chosen.chart.threshold, 1, bool(chosen.chart.exceptions))
    rows = []
    for place in map(enumerator.lookup.shapes.index, shapes):
        classes = [hands for kin in enumerator.kin_of(place) for hands in kin.classes]
        advised = ((hands, _advise(game, hands.hand, None)) for hands in classes)
        alike = [
            Borderline(hands.hand, hands.ways, advice.play, advice.decision)
            for hands, advice in advised
            if advice.play is not None
        ]
        rows += sorted(alike, key=lambda row: row.play)
    return rows


def value_of_folding(game: Game) -> Fraction:
    """In Antes."""
    return -Cashier(game.alone(ANTE_PLAY)).wagered(FOLD) / game.stake_or_unit(ANTE_PLAY)


def values_of_playing(game: Game, view: View, shapes: list[Shape]) -> dict[Shape, Fraction]:
    """What playing each shape is worth in Antes, averaged over the hands that may be played."""
    enumerator, cashier = enumerator_for(game, [ANTE_PLAY]), Cashier(game.alone(ANTE_PLAY))
    lookup = enumerator.lookup
    net = cache(lambda result, size: sum(cashier.nets(result, size).values()))  # mostly ints
    starting = {lookup.starts[lookup.shapes.index(shape)]: shape for shape in shapes}
    money, deals = dict.fromkeys(shapes, Fraction(0)), Counter[Shape]()
    for batch in (batch for batch in enumerator.tallies if batch.raises):
        for place, hands in enumerate(batch.classes):
            if (shape := starting.get(hands.start)) is None:
                continue
            # The hands of a class differ only in their suits, which only a seen card tells apart.
            alike = [Tally(batch, place, renaming) for _, renaming in hands.members()]
            alike = alike if view.cards.bit_count() == 1 else alike[:1]
            for met in (tally.deals(view) for tally in alike):
                worth = max(sum(n * net(r, size) for r, n in met.items()) for size in batch.raises)
                money[shape] += hands.ways // len(alike) * worth
                deals[shape] += hands.ways // len(alike) * met.total()
    stake = game.stake_or_unit(ANTE_PLAY)
    return {shape: money[shape] / deals[shape] / stake for shape in shapes if deals[shape]}


def advise(game: Source, hand: str, seen: str | None = None) -> Advice:
    """Whether to play a hand such as "Qs 6h 4d". `seen` is the dealer's card, or its group."""
    game = load(game)
    game.require(ANTE_PLAY)
    with at_argument("hand"):
        game.rules.shoe.check(cards := parse_cards(hand))
    with at_argument("seen"):
        view = _view(game.rules, seen, cards)
    return _advise(game, hand_of(cards), view)


def _advise(game: Game, hand: Hand, view: View | None) -> Advice:
    alone = _worth(game.alone(ANTE_PLAY), hand, view, unit=game.stake_or_unit(ANTE_PLAY))
    dealer = Counter(dict.fromkeys(("unqualified", "win", "tie", "lose"), 0))
    for result, n in enumerator_for(game, [ANTE_PLAY]).tally(hand).deals(view).items():
        qualifies, verdict = Showdown.of(result)
        dealer[verdict if qualifies else "unqualified"] += n
    in_round = _worth(game._replace(threshold=None), hand, view) if round_differs(game) else None
    return Advice(
        game=game,
        hand=hand,
        view=view,
        decision="fold" if alone.action == FOLD else "play",
        play=alone.play,
        fold=alone.fold,
        dealer=dict(dealer),
        in_round=in_round,
        raise_=alone.action or None,
        raises=alone.raises,
    )


def _worth(game: Game, hand: Hand, view: View | None, unit: Fraction = Fraction(1)) -> Worth:
    tally = enumerator_for(game, game.staked).tally(hand)
    values = {action: money / unit for action, money in worths(Cashier(game), tally, view).items()}
    return Worth(action_of(game, tally, view), values.pop(FOLD), values)


def _view(rules: Rules, seen: str | None, hand: list[Card]) -> View | None:
    if not rules.sees and seen is not None:
        setting = argument("settings", {"rules.sees": "card"})
        raise InputError(f"in this game no dealer card is seen. Add {setting}.")
    if not rules.sees:
        return None
    if seen is None:
        example = argument("seen", "Kc")
        raise InputError(f"in this game one dealer card is seen. Name it, as in {example}.")
    ranks = cards_of_ranks(seen)
    if group := next((view for view in rules.sees if ranks and not ranks & ~view.cards), None):
        if not group.cards & ~rules.shoe.without(hand).missing:
            raise InputError("with this hand dealt, no card of that group is left.")
        return group
    try:
        (card,) = parse_cards(seen, 1)
    except InputError:
        raise InputError(f"{quote(seen)} is not one card. Write one such as Kc.") from None
    rules.shoe.check([*hand, card])
    return rules.view_of(card)
