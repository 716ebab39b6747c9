"""`strategy`: when to play, what simpler play costs, and why to play or fold one hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.playing import (
    MOST_SPANS,
    SHORTCUTS,
    SOME_SUITS,
    forced_folds,
    raising_words,
    strategy_data,
    strategy_words,
)
from analyzer.analysis.round import Round
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.counting.decisions import action_of, worths
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.strategy import Chart, Strategy
from analyzer.counting.supply import supply_for
from analyzer.counting.tallies import Tally
from analyzer.english import capitalized
from analyzer.errors import InputError, argument, at_argument, in_advice, quote
from analyzer.exact import percent
from analyzer.game.cards import (
    DECK,
    RANKS,
    Card,
    Hand,
    Shape,
    View,
    cards_of_ranks,
    hand_of,
    parse_cards,
    parse_floor,
    shape_of,
    spell,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, Action, Payouts, Showdown
from analyzer.game.words import action_words, hand_words, stakes_words, view_words
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Bars,
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
    whole,
)


class Worth(NamedTuple):
    """The expected result of each choice, and the one that is made."""

    action: Action
    fold: Fraction
    raises: dict[int, Fraction]  # those that the hand may make

    @property
    def play(self) -> Fraction | None:
        return max(self.raises.values(), default=None)


@dataclass(frozen=True, repr=False)
class Advice(Answer):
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

    def summary(self) -> str:
        size = f", raising {self.raise_}" if self.raise_ and self.game.raises else ""
        return f"for {spell(self.hand)}: {self.decision}{size}"

    def document(self, layout: Layout) -> Document:
        hand = f"{spell(self.hand)} ({hand_words(self.game.rules, self.hand)})"
        seen = f", seeing {view_words(self.view)}" if self.view else ""
        title = Heading(f"{hand}{seen}: {action_words(self.game, self.raise_ or FOLD)}", 1)
        whole_round = self.in_round
        data: Data = {
            "hand": spell(self.hand),
            "seen": self.view.name if self.view else None,
            "decision": self.decision,
            "raise": self.raise_,
            "play": self.play,
            "fold": self.fold,
            "raises": {str(size): value for size, value in self.raises.items()},
            "dealer": self.dealer,
            "round": whole_round
            and {
                "play": whole_round.play,
                "fold": whole_round.fold,
                "raise": whole_round.action or None,
            },
        }
        blocks: list[Block] = [title, Paragraph(_why(self)), _choices(self), _dealer(self)]
        return Document(blocks, data, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"choices": lambda: [_choices(self)], "dealer": lambda: [_dealer(self)]}

    def caveats(self) -> list[str]:
        return [_why(self)]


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


@dataclass(frozen=True, repr=False)
class StrategyGuide(Answer):
    game: Game
    strategy: Strategy
    house_edge: Fraction
    borderline: list[Borderline]
    shortcuts: list[Shortcut]
    in_round: Strategy | None  # where a cap or a forfeit ties the bets together

    RECORDS = "shortcuts"

    def summary(self) -> str:
        return f"{self.strategy.summary()}; house edge {percent(self.house_edge)}"

    @property
    def fold(self) -> Fraction:
        return value_of_folding(self.game)

    def document(self, layout: Layout) -> Document:
        data = strategy_data(self.strategy) | {
            "house_edge": self.house_edge,
            "borderline": [row._asdict() | {"hand": spell(row.hand)} for row in self.borderline],
            "shortcuts": [shortcut._asdict() for shortcut in self.shortcuts],
            "round": strategy_data(self.in_round) if self.in_round else None,
        }
        blocks = [Heading(f"Strategy for {self.game.name}", 1), *strategy_blocks(self)]
        return Document(blocks, data, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        tables: Tables = {
            "strategy": lambda: chart_by_view(self.strategy),
            "exceptions": lambda: [_exceptions_table(self.strategy)],
            "borderline": lambda: [_borderline_table(self)],
            "shortcuts": lambda: [_shortcuts_table(self)],
        }
        if in_round := self.in_round:
            tables["round_strategy"] = lambda: chart_by_view(in_round)
            tables["round_exceptions"] = lambda: [_exceptions_table(in_round)]
        return tables

    def caveats(self) -> list[str]:
        notes = [*forced_folds(self.game)]
        if self.game.settings.threshold is not None:
            notes.append(f"This is {strategy_words(self.game, self.strategy)}, not best play.")
        if self.game.has_cap_or_forfeit:
            notes.append(
                "The cap or a forfeit can change the play. Only the tables round_strategy and "
                "round_exceptions take that in, and they need stakes."
            )
        return notes


def strategy(game: Source) -> StrategyGuide:
    """The play for the Ante alone, the hands on each side of its threshold, and shortcuts."""
    analysis = BetAnalysis(game := load(game), ANTE_PLAY)
    assert analysis.strategy
    best = BetAnalysis(game.having(threshold=None), ANTE_PLAY).house_edge
    shortcuts = [Shortcut("Best play", best, Fraction(0))]
    for name, floor in SHORTCUTS.items():
        edge = BetAnalysis(game.having(threshold=parse_floor(floor)), ANTE_PLAY).house_edge
        shortcuts.append(Shortcut(name, edge, edge - best))
    borderline = _borderline(game, analysis.strategy)
    in_round = Round(game).strategy if round_differs(game) else None
    return StrategyGuide(
        game, analysis.strategy, analysis.house_edge, borderline, shortcuts, in_round
    )


def round_differs(game: Game) -> bool:
    """Whether the round can call for other play than the Ante alone does."""
    return ANTE_PLAY in game.staked and game.ties_together(game.staked)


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
    return -Payouts(game.alone(ANTE_PLAY)).wagered(FOLD) / game.stake_or_unit(ANTE_PLAY)


def values_of_playing(game: Game, view: View, shapes: list[Shape]) -> dict[Shape, Fraction]:
    """What playing each shape is worth in Antes, averaged over the hands that may be played."""
    enumerator, payouts = enumerator_for(game, [ANTE_PLAY]), Payouts(game.alone(ANTE_PLAY))
    lookup = enumerator.lookup
    net = cache(lambda result, size: sum(payouts.nets(result, size).values()))  # mostly ints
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
    in_round = _worth(game.having(threshold=None), hand, view) if round_differs(game) else None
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
    values = {action: money / unit for action, money in worths(Payouts(game), tally, view).items()}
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


def _one_hand() -> str:
    return in_advice("strategy --hand", "hand")


def _which_suits() -> str:
    return f"{SOME_SUITS} In some suit patterns only: {_one_hand()} tells which."


def strategy_blocks(guide: StrategyGuide) -> list[Block]:
    in_round = round_play_blocks(guide.game, guide.in_round)
    return [*play_blocks(guide.strategy), *cost_blocks(guide), *in_round]


def play_blocks(strategy: Strategy) -> list[Block]:
    title = "Best play" if strategy.game.settings.threshold is None else "The fixed rule"
    return [*chart_blocks(strategy, title), *map(Paragraph, forced_folds(strategy.game))]


def cost_blocks(guide: StrategyGuide) -> list[Block]:
    about = "What playing is worth on each side of the threshold, in Antes."
    near: list[Block] = [
        Paragraph(f"{about} A fold is worth {guide.fold}."),
        _borderline_table(guide),
    ]
    costs: list[Block] = [Paragraph("What simpler play costs:"), _shortcuts_table(guide)]
    return near + costs if guide.borderline else costs


def _borderline_table(guide: StrategyGuide) -> Table:
    rows: list[list[Cell]] = [
        [spell(hand), _suit_pattern(hand), whole(hands), decimal(play, 6), fraction(play), decision]
        for hand, hands, play, decision in guide.borderline
    ]
    return Table(("Hand", "Suits", "Hands", "Playing", "Exact", "Decision"), rows)


def _shortcuts_table(guide: StrategyGuide) -> Table:
    rows = [(name, rate(edge), rate(cost)) for name, edge, cost in guide.shortcuts]
    return Table(("Strategy", "House edge", "Cost"), rows)


def round_play_blocks(game: Game, in_round: Strategy | None) -> list[Block]:
    if in_round:
        return chart_blocks(in_round, f"For the whole round ({stakes_words(game)})")
    alone = "This is for the Ante alone. Add stakes to see what the cap or a forfeit changes."
    return [Paragraph(alone)] if game.has_cap_or_forfeit else []


def chart_blocks(strategy: Strategy, title: str) -> list[Block]:
    if strategy.chart is None:
        return [Paragraph(f"{title}, by the dealer's card:"), *chart_by_view(strategy)]
    if strategy.game.raises:
        return [Paragraph(f"{title}:"), *chart_by_view(strategy)]
    chart = strategy.chart
    words = f"{title}: {chart}. That is {chart.hands_played:,} of {chart.hands:,} hands."
    if not chart.exceptions:
        return [Paragraph(words)]
    words += " No plain threshold is right; fold these:"
    return [Paragraph(words), _exceptions_table(strategy)]


def chart_by_view(strategy: Strategy) -> list[Block]:
    """One row for each run of views that are played alike."""
    if strategy.game.raises:
        return _raises_by_view(strategy)
    charts = list(strategy.charts.items())
    rows: list[list[Cell]] = []
    by_card = len(strategy.rules.sees) == len(DECK)
    for _, alike in groupby(charts, key=lambda view: _summary(view[1]) if by_card else view[0]):
        views, (chart, *_) = zip(*alike, strict=True)
        rows.append([_seen(views), _rule_of(chart), whole(chart.hands_played), whole(chart.hands)])
    blocks: list[Block] = [Table(("Seen", "Play", "Hands played", "Of"), rows)]
    if not all(always for _, chart in charts for _, always in chart.between):
        blocks.append(Paragraph(_which_suits()))
    return blocks


def _raises_by_view(strategy: Strategy) -> list[Block]:
    """One row for each action, in each run of views that are played alike."""
    game, rows = strategy.game, list[list[Cell]]()

    def actions(view: View) -> list[list[Cell]]:
        raisings, chart = strategy.raisings[view].items(), strategy.charts[view]
        taken = [(f"Raise {n}", raising_words(game, r), r.hands) for n, r in reversed(raisings)]
        taken.append(("Fold", "any other hand", chart.hands - chart.hands_played))
        return [[action, words, whole(hands)] for action, words, hands in taken if hands]

    by_card = len(game.rules.sees) == len(DECK)
    for (own, _), views in groupby(strategy.charts, lambda v: (actions(v), by_card or v)):
        seen = _seen(list(views))
        rows += [[seen, *row] for row in own]
    first = 0 if game.rules.sees else 1  # with nothing seen, that column is left out
    table = Table(("Seen", "Action", "With", "Hands")[first:], [row[first:] for row in rows])
    spans = [r.spans for by_size in strategy.raisings.values() for r in by_size.values()]
    notes = [_which_suits()] if any(SOME_SUITS in str(row[2]) for row in rows) else []
    notes += (
        [f"For any one hand, ask {_one_hand()}."] if any(len(s) > MOST_SPANS for s in spans) else []
    )
    return [table, *map(Paragraph, notes)]


def _rule_of(chart: Chart) -> str:
    if not chart.between:
        return capitalized(str(chart).removeprefix("play "))
    also = ", ".join(f"{shape}{'' if always else SOME_SUITS}" for shape, always in chart.between)
    return f"{chart.always_from} or better; also {also}" if chart.always_from else f"Only {also}"


def _summary(chart: Chart) -> object:
    return chart.threshold, chart.hands_played, [shape_of(hand) for hand in chart.exceptions]


def _seen(views: Sequence[View]) -> str:
    """One group of ranks, or a run of cards."""
    first, last = views[0].name, views[-1].name
    if views[0].cards.bit_count() > 1:
        return "Nothing" if first == "nothing" else view_words(views[0])
    if (first[1], last[1]) == ("c", "s"):
        first, last = first[0], last[0]
    return first if first == last else f"{first} to {last}"


def _exceptions_table(strategy: Strategy) -> Table:
    if not (chart := strategy.chart):
        raise InputError("with a card seen, each view has its own exceptions. Show the strategy.")
    patterns: Counter[tuple[Shape, str]] = Counter()
    for hand in chart.exceptions:
        patterns[shape_of(hand), _suit_pattern(hand)] += strategy.rules.shoe.ways(hand)
    rows: list[list[Cell]] = [
        [str(shape), suits, whole(n)] for (shape, suits), n in patterns.items()
    ]
    return Table(("Hand", "Suits", "Hands"), rows)


def _suit_pattern(hand: Hand) -> str:
    suits = [card & 3 for card in hand]
    shared = [RANKS[card >> 2] for card in hand if suits.count(card & 3) > 1]
    return {0: "three suits", 2: " and ".join(shared) + " suited", 3: "one suit"}[len(shared)]


def threshold_chart(strategy: Strategy) -> list[Bars]:
    """There is none if every hand folds."""
    game = strategy.game
    # Where a card is seen, the view that calls for the most folds is the one worth drawing.
    view, chart = min(reversed(strategy.charts.items()), key=lambda v: v[1].hands_played)
    if not chart.threshold:
        return []
    shapes = supply_for(game.rules.dealing).around(chart.threshold, 7, 6)
    values, fold = values_of_playing(game, view, shapes), value_of_folding(game)
    seeing = f", seeing {view_words(view)}" if game.rules.sees else ""
    title = f"The value of playing near the threshold, in Antes{seeing}."
    bars = [(str(shape), decimal(value)) for shape, value in values.items()]
    return [Bars(f"{title} The line is a fold: {fold}.", bars, fold)]


DEALER_RESULTS = {
    "unqualified": "Dealer does not qualify",
    "win": "Dealer qualifies, player is higher",
    "tie": "Dealer qualifies, hands tie",
    "lose": "Dealer qualifies and is higher",
}


def _doing(game: Game, action: Action) -> str:
    return "folding" if action == FOLD else f"raising {action}" if game.raises else "playing"


def _why(advice: Advice) -> str:
    game, values = advice.game, {FOLD: advice.fold, **advice.raises}
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    if not others:
        why = "This hand may make no raise."
    elif gain := values[best] - values[others[0]]:
        than = f" than {_doing(game, others[0])}" if game.raises else ""
        why = (
            f"{_doing(game, best).capitalize()} is better{than} by {decimal(gain, 6).text()} Antes."
        )
    else:
        why = f"{_doing(game, others[0]).capitalize()} is worth no more than {_doing(game, best)}."
    if game.settings.threshold is not None:
        why = f"The decision follows the fixed threshold. {why}"
    if advice.in_round:
        action = advice.in_round.action
        how = f"played, raising {action}" if game.raises else "played"
        why += f" With these stakes, the round as a whole is best {how if action else 'folded'}."
    return why


def _choices(advice: Advice) -> Table:
    units = {"in Antes": {**advice.raises, FOLD: advice.fold}}
    if worth := advice.in_round:
        units["the whole round in money"] = {**worth.raises, FOLD: worth.fold}
    values = {
        f"{action_words(advice.game, action).capitalize()}, {unit}": value
        for unit, by_action in units.items()
        for action, value in by_action.items()
    }
    rows: list[list[Cell]] = [
        [name, decimal(value, 6, signed=True), fraction(value)] for name, value in values.items()
    ]
    return Table(("Choice", "Expected result", "Exact"), rows)


def _dealer(advice: Advice) -> Table:
    deals = sum(advice.dealer.values())
    counts = {DEALER_RESULTS[name]: n for name, n in advice.dealer.items()} | {"Total": deals}
    rows: list[list[Cell]] = [
        [name, whole(n), rate(Fraction(n, deals))] for name, n in counts.items()
    ]
    return Table(("If it is played", "Dealer hands", "Probability"), rows)
