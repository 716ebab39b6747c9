"""The page of `strategy`."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from analyzer.arguments import in_advice
from analyzer.counting.strategy import Chart, Strategy
from analyzer.english import capitalized
from analyzer.game.cards import DECK, RANKS, Hand, Shape, View, shape_of, spell
from analyzer.game.model import Game
from analyzer.questions.advice import StrategyGuide
from analyzer.words.hands import view_words
from analyzer.words.pays import stakes_words
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
    whole,
)
from analyzer.writing.pages.common import Data
from analyzer.writing.playing import (
    MOST_SPANS,
    SOME_SUITS,
    forced_folds,
    raising_words,
)


def _one_hand() -> str:
    return in_advice("strategy --hand", "hand")


def _which_suits() -> str:
    return f"{SOME_SUITS} In some suit patterns only: {_one_hand()} tells which."


def strategy_data(strategy: Strategy) -> Data:
    charts = {view.name: _chart_data(strategy, view) for view in strategy.charts}
    if strategy.chart:
        return {**charts.popitem()[1], "by_seen": None}
    return dict.fromkeys(next(iter(charts.values()))) | {"by_seen": charts}


def _chart_data(strategy: Strategy, view: View) -> Data:
    chart = strategy.charts[view]
    data: Data = {
        "threshold": str(chart.threshold) if chart.threshold else None,
        "hands_played": chart.hands_played,
        "exceptions": [spell(hand) for hand in chart.exceptions],
    }
    if strategy.game.raises:
        data["raises"] = {
            str(size): {"hands": raising.hands, "rule": raising_words(strategy.game, raising)}
            for size, raising in strategy.raisings[view].items()
        }
    return data


def strategy_page(guide: StrategyGuide) -> Document:
    data = strategy_data(guide.strategy) | {
        "house_edge": guide.house_edge,
        "borderline": [row._asdict() | {"hand": spell(row.hand)} for row in guide.borderline],
        "shortcuts": [shortcut._asdict() for shortcut in guide.shortcuts],
        "round": strategy_data(guide.in_round) if guide.in_round else None,
    }
    blocks = [Heading(f"Strategy for {guide.game.name}", 1), *strategy_blocks(guide)]
    return Document(blocks, data, guide.game.notes)


def chart_page(strategy: Strategy) -> Document:
    return Document(chart_by_view(strategy), strategy_data(strategy), strategy.game.notes)


def strategy_blocks(guide: StrategyGuide) -> list[Block]:
    in_round = round_play_blocks(guide.game, guide.in_round)
    return [*play_blocks(guide.strategy), *cost_blocks(guide), *in_round]


def play_blocks(strategy: Strategy) -> list[Block]:
    title = "Best play" if strategy.game.threshold is None else "The fixed rule"
    return [*chart_blocks(strategy, title), *map(Paragraph, forced_folds(strategy.game))]


def cost_blocks(guide: StrategyGuide) -> list[Block]:
    blocks: list[Block] = []
    if guide.borderline:
        rows: list[list[Cell]] = [
            [
                spell(hand),
                _suit_pattern(hand),
                whole(hands),
                decimal(play, 6),
                fraction(play),
                decision,
            ]
            for hand, hands, play, decision in guide.borderline
        ]
        about = "What playing is worth on each side of the threshold, in Antes."
        blocks += [
            Paragraph(f"{about} A fold is worth {guide.fold}."),
            Table(("Hand", "Suits", "Hands", "Playing", "Exact", "Decision"), rows),
        ]
    shortcuts: list[list[Cell]] = [
        [name, rate(edge), rate(cost)] for name, edge, cost in guide.shortcuts
    ]
    return [
        *blocks,
        Paragraph("What simpler play costs:"),
        Table(("Strategy", "House edge", "Cost"), shortcuts),
    ]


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
    return [
        Paragraph(f"{words} No plain threshold is right; fold these:"),
        _exceptions_table(strategy, chart),
    ]


def chart_by_view(strategy: Strategy) -> list[Block]:
    """One row for each run of views that are played alike."""
    if strategy.game.raises:
        return _raises_by_view(strategy)
    charts = list(strategy.charts.items())
    rows: list[list[Cell]] = []
    data: list[list[Cell]] = []
    by_card = len(strategy.rules.sees) == len(DECK)
    for _, alike in groupby(charts, key=lambda view: _summary(view[1]) if by_card else view[0]):
        views, (chart, *_) = zip(*alike, strict=True)
        cells = _rule_of(chart), whole(chart.hands_played), whole(chart.hands)
        rows.append([_seen(views), *cells])
        data.append([_seen(views) if by_card else views[0].name, *cells])
    headers = ("Seen", "Play", "Hands played", "Of")
    blocks: list[Block] = [Table(headers, rows, [Table(headers, data)])]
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


def _exceptions_table(strategy: Strategy, chart: Chart) -> Table:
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
