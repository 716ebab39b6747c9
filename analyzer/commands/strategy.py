"""`strategy`: when to play, what simpler play costs, and why to play or fold one hand."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.hands import (
    Alike,
    HandCounter,
    HandOdds,
    seen_example,
    suit_pattern,
    value_of_folding,
    view_named,
)
from analyzer.analysis.playing import (
    MOST_SPANS,
    SOME_SUITS,
    forced_folds,
    has_many_exceptions,
    in_spans,
    raising_words,
    strategy_data,
    strategy_words,
)
from analyzer.analysis.round import Round
from analyzer.analysis.shortcuts import Shortcut, shortcuts_of
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.counting.remainder import shoe_hands
from analyzer.counting.strategy import Strategy
from analyzer.english import capitalized, counted, listing
from analyzer.errors import InputError, argument, at_argument, in_advice, quote
from analyzer.exact import percent
from analyzer.game.cards import (
    CARDS,
    JOKER,
    Hand,
    Shape,
    hand_of,
    of_ranks,
    parse_cards,
    ranks_in,
    spell,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.rule_words import shoe_words
from analyzer.game.settlement import FOLD, Action
from analyzer.game.sight import NOTHING, View
from analyzer.game.words import (
    action_words,
    actions_words,
    hand_name,
    hand_words,
    lower_label,
    shape_words,
    stakes_words,
    turned,
    view_words,
)
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    NONE,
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
    """The expected result of each choice, and the choices that are made."""

    odds: HandOdds
    fold: Fraction
    raises: dict[int, Fraction]  # those that the hand may make

    @classmethod
    def of(cls, counter: HandCounter, hands: list[Alike]) -> "Worth":
        sizes = sorted({size for alike in hands for size in alike.raises})
        raises = {size: counter.worth_of(size, hands) for size in sizes}
        return cls(counter.odds(hands), counter.worth_of(FOLD, hands), raises)

    @property
    def play(self) -> Fraction | None:
        return self.odds.play

    @property
    def size(self) -> int | None:
        """That of the raise, if the same one is always made."""
        first, *others = self.odds.actions
        return None if others else first or None


class SuitPattern(NamedTuple):
    """The hands of some ranks that have their suits alike, and fare the same."""

    hand: Hand
    hands: int
    play: Fraction | None
    decision: str

    @classmethod
    def of(cls, odds: HandOdds) -> "SuitPattern":
        return cls(odds.hand, odds.combinations, odds.play, odds.decision)

    def data(self) -> Data:
        return self._asdict() | {"hand": spell(self.hand)}


@dataclass(frozen=True, repr=False)
class Advice(Answer):
    """For a hand that is given by its ranks, the figures are means over all its suits."""

    game: Game
    hand: Hand | Shape
    view: View | None
    alone: Worth  # in Antes
    in_round: Worth | None  # in money, where a cap or a forfeit ties the bets together
    by_suits: list[HandOdds]

    @property
    def decision(self) -> str:
        return self.alone.odds.decision

    @property
    def raise_(self) -> int | None:
        return self.alone.size

    @property
    def play(self) -> Fraction | None:
        return self.alone.play

    @property
    def fold(self) -> Fraction:
        return self.alone.fold

    @property
    def raises(self) -> dict[int, Fraction]:
        return self.alone.raises

    @property
    def dealer(self) -> dict[str, int]:
        return self.alone.odds.dealer

    @property
    def name(self) -> str:
        return shape_words(self.hand) if isinstance(self.hand, Shape) else spell(self.hand)

    def summary(self) -> str:
        size = f", raising {self.raise_}" if self.raise_ and self.game.raises else ""
        return f"for {self.name}: {self.decision}{size}"

    def document(self, layout: Layout) -> Document:
        game, whole_round, is_of_ranks = self.game, self.in_round, isinstance(self.hand, Shape)
        kind = hand_words(game.rules, self.alone.odds.hand)
        if isinstance(self.hand, Shape):
            kind = lower_label(game.rules.hand_ranking.category(self.hand))
        seen = f", seeing {view_words(self.view)}" if self.view else ""
        title = f"{self.name} ({kind}){seen}: {actions_words(game, self.alone.odds.actions)}"
        if whole_round and whole_round.odds.actions != self.alone.odds.actions:
            staked = actions_words(game, whole_round.odds.actions)
            title += f" for the Ante alone, but with these stakes {staked}"
        data: Data = {
            "hand": self.name,
            "seen": self.view.name if self.view else None,
            "decision": self.decision,
            "raise": self.raise_,
            "play": self.play,
            "fold": self.fold,
            "raises": {str(size): value for size, value in self.raises.items()},
            "dealer": self.dealer,
            "round": whole_round
            and {"play": whole_round.play, "fold": whole_round.fold, "raise": whole_round.size},
        }
        blocks: list[Block] = [Heading(title, 1), Paragraph(_why(self))]
        if is_of_ranks:
            blocks.append(_suits_table(game, self.by_suits))
            data["suits"] = [SuitPattern.of(odds).data() for odds in self.by_suits]
        return Document([*blocks, _choices(self), _dealer(self)], data, game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        tables: Tables = {"choices": lambda: [_choices(self)], "dealer": lambda: [_dealer(self)]}
        if isinstance(self.hand, Shape):
            tables["suits"] = lambda: [_suits_table(self.game, self.by_suits)]
        return tables

    def caveats(self) -> list[str]:
        return [_why(self)]


@dataclass(frozen=True, repr=False)
class StrategyGuide(Answer):
    game: Game
    strategy: Strategy
    house_edge: Fraction
    borderline: list[SuitPattern]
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
            "borderline": [row.data() for row in self.borderline],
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
    borderline = _borderline(game, analysis.strategy)
    in_round = Round(game).strategy if round_differs(game) else None
    return StrategyGuide(
        game, analysis.strategy, analysis.house_edge, borderline, shortcuts_of(game), in_round
    )


def round_differs(game: Game) -> bool:
    """Whether the round can call for other play than the Ante alone does."""
    return ANTE_PLAY in game.staked and game.ties_together(game.staked)


def _borderline(game: Game, chosen: Strategy) -> list[SuitPattern]:
    if not chosen.chart or not chosen.chart.threshold or in_spans(chosen, NOTHING):
        return []
    # Where the threshold's own shape is split by suit, the next one up is shown as well.
    dealt, is_split = shoe_hands(game.rules.dealing), bool(chosen.chart.exceptions)
    counter = HandCounter.of_the_ante(game, None)
    return [
        SuitPattern.of(odds)
        for shape in dealt.around(chosen.chart.threshold, 1, is_split)
        for odds in _by_suits(counter, counter.of_shapes([shape]))
        if odds.play is not None
    ]


def _by_suits(counter: HandCounter, hands: list[Alike]) -> list[HandOdds]:
    """From the worst to play to the best."""
    return sorted(counter.by_suits(hands), key=lambda odds: (odds.play is not None, odds.play))


def advise(game: Source, hand: str, seen: str | None = None) -> Advice:
    """Whether to play "Qs 6h 4d", say, or "Q-6-4". `seen` is the dealer's card, or its group."""
    game = load(game)
    game.require(ANTE_PLAY)
    with at_argument("hand"):
        shapes = _shapes(game, ranks) if (ranks := ranks_in(hand)) else []
        game.rules.shoe.check(cards := [] if ranks else parse_cards(hand))
    with at_argument("seen"):
        if (sight := game.rules.sight).cards and seen is None:
            example = argument("seen", seen_example(sight))
            example += f" or {argument('seen', NOTHING.name)}" * bool(sight.unseen)
            cards_seen = "one dealer card is seen. Name it"
            cards_seen = cards_seen if sight.cards == 1 else "dealer cards are seen. Name them"
            raise InputError(f"in this game {cards_seen}, as in {example}.")
        view = view_named(game.rules, seen, cards)

    def counted_by(counter: HandCounter) -> list[Alike]:
        return counter.of_shapes(shapes) if ranks else counter.of_hand(hand_of(cards))

    ante, in_round = HandCounter.of_the_ante(game, view), None
    if not (hands := counted_by(ante)):
        raise InputError(f"no such hand leaves the dealer {quote(seen)}. Check the two.")
    if round_differs(game):
        all_stakes = HandCounter(game.having(threshold=None), view)
        in_round = Worth.of(all_stakes, counted_by(all_stakes))
    alone, by_suits = Worth.of(ante, hands), _by_suits(ante, hands)
    return Advice(game, ranks or hand_of(cards), view, alone, in_round, by_suits)


def _shapes(game: Game, ranks: Shape) -> list[Shape]:
    """Those that go by this name. There are two for three of a kind, which a shoe may suit."""
    if len(ranks.ranks) < 3:
        raise InputError(f'{ranks} is one card. Give three, as in Q-6-4 or "Qs 6h 4d".')
    dealt = shoe_hands(game.rules.dealing).shapes
    if not (shapes := [shape for shape in dealt if shape_words(shape) == shape_words(ranks)]):
        if of_ranks(ranks.ranks) & game.rules.hand_ranking.wild:
            raise InputError(f'{ranks} has a wild card. Give the very cards, as in "Qs 6h 4d".')
        raise InputError(f"{shoe_words(game.rules)} cannot deal {ranks}. Name another hand.")
    return shapes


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
    best_raise = ", where a hand that is played makes the best raise" * (
        len(guide.game.allowed) > 1
    )
    costs: list[Block] = [
        Paragraph(f"What simpler play costs{best_raise}:"),
        _shortcuts_table(guide),
    ]
    return near + costs if guide.borderline else costs


def _borderline_table(guide: StrategyGuide) -> Table:
    return Table(BY_SUITS, [_suit_row(*pattern) for pattern in guide.borderline])


BY_SUITS = ("Hand", "Suits", "Hands", "Playing", "Exact", "Decision")


def _suit_row(hand: Hand, hands: int, play: Fraction | None, decision: str) -> list[Cell]:
    worth = [NONE, NONE] if play is None else [decimal(play, 6), fraction(play)]
    return [spell(hand), suit_pattern(hand), whole(hands), *worth, decision]


def _suits_table(game: Game, patterns: list[HandOdds]) -> Table:
    rows = [
        _suit_row(odds.hand, odds.combinations, odds.play, actions_words(game, odds.actions))
        for odds in patterns
    ]
    return Table(BY_SUITS, rows)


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
        return [
            Paragraph(f"{title}, by the dealer's card{'s' * (strategy.rules.sees_cards > 1)}:"),
            *chart_by_view(strategy),
        ]
    if strategy.game.raises:
        return [Paragraph(f"{title}:"), *chart_by_view(strategy)]
    chart = strategy.chart
    rule = f"play {spans}" if (spans := in_spans(strategy, NOTHING)) else str(chart)
    words = f"{title}: {rule}. That is {chart.hands_played:,} of {chart.hands:,} hands."
    if spans or not chart.exceptions:
        return [Paragraph(words), *[Paragraph(_which_suits())] * (SOME_SUITS in spans)]
    if has_many_exceptions(strategy, NOTHING):
        lists = in_advice("The table named exceptions lists them.", "Ask under “One hand”.")
        return [Paragraph(f"{words} No short rule is right. {lists}")]
    words += " No plain threshold is right; fold these:"
    return [Paragraph(words), _exceptions_table(strategy)]


def chart_by_view(strategy: Strategy) -> list[Block]:
    """One row for each run of views that are played alike."""
    if strategy.game.raises:
        return _raises_by_view(strategy)
    charts, shape = strategy.charts, strategy.rules.hand_ranking.shape

    def summary(view: View) -> object:
        chart = charts[view]
        return chart.threshold, chart.hands_played, [*map(shape, chart.exceptions)]

    rows: list[list[Cell]] = [
        [seen, _rule_of(strategy, view), whole(chart.hands_played), whole(chart.hands)]
        for seen, view in _runs(strategy, summary)
        for chart in [charts[view]]
    ]
    if len(rows) > len(CARDS):  # several cards are seen, so the commonest row is given only once
        ((usual, _),) = Counter(tuple(row[1:]) for row in rows).most_common(1)
        rows = [*(row for row in rows if tuple(row[1:]) != usual), ["Any other", *usual]]
    blocks: list[Block] = [Table(("Seen", "Play", "Hands played", "Of"), rows)]
    if any(SOME_SUITS in str(rule) for _, rule, *_ in rows):
        blocks.append(Paragraph(_which_suits()))
    elif any("except" in str(rule) for _, rule, *_ in rows):
        blocks.append(Paragraph(f"For any one hand, ask {_one_hand()}."))
    return [*blocks, *_up_to_suits(strategy)]


def _runs(strategy: Strategy, key: Callable[[View], object]) -> Iterator[tuple[str, View]]:
    """Single cards that follow one another and are played alike get one name, such as "2 to J"."""
    sight = strategy.rules.sight
    in_runs = sight.is_by_card and sight.cards == 1

    def alike(view: View) -> object:
        return key(view) if in_runs and view.cards not in ((), (JOKER,)) else view

    for _, run in groupby(strategy.views, alike):
        first, *others = run
        if not others:
            yield first.name if first.cards else capitalized(view_words(first)), first
            continue
        low, high = first.name, others[-1].name
        low, high = (low[0], high[0]) if (low[1], high[1]) == ("c", "s") else (low, high)
        yield low if low == high else f"{low} to {high}", first


def _up_to_suits(strategy: Strategy) -> list[Block]:
    if len(strategy.views) == len(strategy.rules.sight.views):
        return []
    return [Paragraph("A row also holds for cards that differ only in the names of their suits.")]


def _raises_by_view(strategy: Strategy) -> list[Block]:
    """One row for each action, in each run of views that are played alike."""
    game, rows = strategy.game, list[list[Cell]]()

    def actions(view: View) -> list[list[Cell]]:
        raisings, chart = strategy.raisings[view].items(), strategy.charts[view]
        taken = [(f"Raise {n}", raising_words(game, r), r.hands) for n, r in reversed(raisings)]
        taken.append(("Fold", "any other hand", chart.hands - chart.hands_played))
        return [[action, words, whole(hands)] for action, words, hands in taken if hands]

    for seen, view in _runs(strategy, actions):
        rows += [[seen, *row] for row in actions(view)]
    first = 0 if game.rules.sight.cards else 1  # with nothing seen, that column is left out
    table = Table(("Seen", "Action", "With", "Hands")[first:], [row[first:] for row in rows])
    spans = [r.spans for by_size in strategy.raisings.values() for r in by_size.values()]
    notes = [_which_suits()] if any(SOME_SUITS in str(row[2]) for row in rows) else []
    notes += (
        [f"For any one hand, ask {_one_hand()}."] if any(len(s) > MOST_SPANS for s in spans) else []
    )
    return [table, *map(Paragraph, notes), *_up_to_suits(strategy)]


MOST_LISTED = 30  # shapes that are named one by one in a row of a chart


def _rule_of(strategy: Strategy, view: View) -> str:
    chart = strategy.charts[view]
    rule = capitalized(str(chart).removeprefix("play "))
    if not chart.between:
        return rule
    if len(chart.between) > MOST_LISTED:
        first, last = (strategy.rules.hand_ranking.shape(chart.exceptions[n]) for n in (0, -1))
        among = f"of {first}" if first == last else f"from {first} to {last}"
        return capitalized(in_spans(strategy, view)) or f"{rule} {among}"
    also = ", ".join(f"{shape}{'' if always else SOME_SUITS}" for shape, always in chart.between)
    return (
        f"{chart.always_from} {chart.onward}; also {also}" if chart.always_from else f"Only {also}"
    )


def _exceptions_table(strategy: Strategy) -> Table:
    if not (chart := strategy.chart):
        raise InputError("with a card seen, each view has its own exceptions. Show the strategy.")
    patterns: Counter[tuple[Shape, str]] = Counter()
    for hand in chart.exceptions:
        patterns[strategy.rules.hand_ranking.shape(hand), suit_pattern(hand)] += (
            strategy.rules.shoe.ways(hand)
        )
    rows: list[list[Cell]] = [
        [str(shape), suits, whole(n)] for (shape, suits), n in patterns.items()
    ]
    return Table(("Hand", "Suits", "Hands"), rows)


def threshold_chart(strategy: Strategy) -> list[Bars]:
    """There is none if every hand folds, or if play does not go by a threshold."""
    game = strategy.game
    # Where a card is seen, the view that calls for the most folds is the one worth drawing.
    view, chart = min(reversed(strategy.charts.items()), key=lambda v: v[1].hands_played)
    if not chart.threshold or in_spans(strategy, view):
        return []
    shapes = shoe_hands(game.rules.dealing).around(chart.threshold, 7, 6)
    counter = HandCounter.of_the_ante(game, None if strategy.chart else view)
    shape_of = game.rules.hand_ranking.shape
    by_shape = counter.grouped(counter.of_shapes(shapes), lambda alike: shape_of(alike.hand))
    values, fold = {shape_of(one.hand): one.play for one in by_shape}, value_of_folding(game)
    seeing = "" if strategy.chart else f", seeing {view_words(view)}"
    title = f"The value of playing near the threshold, in Antes{seeing}."
    bars = [(str(s), decimal(value)) for s in shapes if (value := values.get(s)) is not None]
    return [Bars(f"{title} The line is a fold: {fold}.", bars, fold)]


_DEALER_WORDS = {
    "unqualified": "Dealer does not qualify",
    "win": "Dealer qualifies, player is higher",
    "tie": "Dealer qualifies, hands tie",
    "lose": "Dealer qualifies and is higher",
}


def _doing(game: Game, action: Action) -> str:
    return "folding" if action == FOLD else f"raising {action}" if game.raises else "playing"


def _why(advice: Advice) -> str:
    game = advice.game
    said = ["The decision follows the fixed threshold."] * (game.settings.threshold is not None)
    is_split = len(advice.alone.odds.actions) > 1
    said.append(_split(advice) if is_split else _margin(advice))
    if isinstance(ranks := advice.hand, Shape):
        hands = counted(advice.alone.odds.combinations, "hand")
        same = "" if is_split or hands == "1 hand" else ", which are all played alike"
        said.append(f"The figures are means over {hands}{same}.")
        if len(set(ranks.ranks)) == 3 and not ranks.suited:
            suited = ranks._replace(suited=True)
            kind = hand_name(game.rules.hand_ranking.category(suited))
            said.append(f'In one suit these ranks are {kind}, which goes by "{suited}".')
    if advice.in_round:
        actions = advice.in_round.odds.actions
        how = f"played, raising {actions[0]}" if game.raises else "played"
        how = how if actions[0] else "folded"
        how = "played in a way that depends on the suits" if actions[1:] else how
        said.append(f"With these stakes, the round as a whole is best {how}.")
    return " ".join(said)


def _split(advice: Advice) -> str:
    view = advice.view
    if view and view.groups and advice.game.rules.sight.is_by_card and not view.cards:
        return "The answer changes with the cards, or with the very card that is seen. Name that."
    times = Counter[str]()
    for odds in advice.by_suits:
        times[actions_words(advice.game, odds.actions)] += odds.combinations
    parts = [f"{words} {'with ' * (' ' in words)}{n:,}" for words, n in reversed(times.items())]
    return f"The suits change the answer: {listing(parts, 'and')} of these hands."


def _margin(advice: Advice) -> str:
    game, values = advice.game, {FOLD: advice.fold, **advice.raises}
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    if not others:
        return "This hand may make no raise."
    if gain := values[best] - values[others[0]]:
        than = f" than {_doing(game, others[0])}" if game.raises else ""
        by = decimal(gain, 6).text()
        return f"{_doing(game, best).capitalize()} is better{than} by {by} Antes."
    return f"{_doing(game, others[0]).capitalize()} is worth no more than {_doing(game, best)}."


def _choices(advice: Advice) -> Table:
    rows: list[list[Cell]] = []
    for unit, worth in (("in Antes", advice.alone), ("the whole round in money", advice.in_round)):
        for action, value in {**worth.raises, FOLD: worth.fold}.items() if worth else ():
            name = f"{action_words(advice.game, action).capitalize()}, {unit}"
            exact = fraction(value) if worth is advice.alone else ""
            rows.append([name, decimal(value, 6, signed=True), exact])
    return Table(("Choice", "Expected result", "Exact"), rows)


def _dealer(advice: Advice) -> Table:
    rules, deals = advice.game.rules, sum(advice.dealer.values())
    counts = {turned(_DEALER_WORDS[name], rules): n for name, n in advice.dealer.items()} | {
        "Total": deals
    }
    rows: list[list[Cell]] = [
        [name, whole(n), rate(Fraction(n, deals))] for name, n in counts.items()
    ]
    is_weighted = rules.sight.wrong and advice.view != NOTHING
    return Table(
        ("If it is played", "Weight" if is_weighted else "Dealer hands", "Probability"), rows
    )
