"""`vectors`: test cases for another implementation of a game."""

import csv
import io
import json
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice, pairwise, product
from random import Random
from typing import NamedTuple

from analyzer.analysis.round import Round
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.commands.settle import Settlement, settling
from analyzer.counting.enumerator import counted_together, enumerator_for
from analyzer.counting.remainder import ShoeHands, possible, shoe_hands
from analyzer.counting.strategy import Strategy
from analyzer.english import counted
from analyzer.errors import at_argument, unknown
from analyzer.exact import parse_whole, plain, unmistakable
from analyzer.game.cards import (
    Hand,
    Shape,
    card_set,
    hand_of,
    parse_cards,
    shape_of,
    spell,
)
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, PAIR_PLUS, Bet
from analyzer.game.referee import Result
from analyzer.game.rules import Rules
from analyzer.game.settlement import FOLD, NO_DECISION, PLAY, Action, Showdown
from analyzer.game.sight import NOTHING, View
from analyzer.game.words import lower_label
from analyzer.gamefiles.settings import with_ante
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import Document, Layout, Table, whole

MOST_VIEWS = 60  # that get cases of their own
FAR_ABOVE = 60  # shapes; a hand so much stronger than the qualifier is nowhere near a tie with it

# Deals that are easy to get wrong. Each that the shoe can deal is also dealt the other way round.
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
    "a suited pair is a flush": ("2h 2h 5h", "Ac Ad Ks"),
    "a suited pair goes by its three ranks": ("9h 9h 2h", "Tc 4c 2c"),
    "three of a kind in one suit is no better": ("7s 7s 7s", "7c 7d 7h"),
    "the very same cards tie": ("Ks 9d 4h", "Ks 9d 4h"),
    "six cards: five of a kind": ("8c 8d 8h", "8s 8c 2d"),
    "six cards: a full house in one suit": ("Jd Jd Jd", "4d 4d 9c"),
    "six cards: a twin fills no straight flush": ("5s 6s 7s", "7s 8s Kd"),
}


# The names of the other fixed cases. Stored logs have them, so a wording is only ever added here.
_CASE_NAMES = re.compile(
    r"[\w ]+: [\w ]+ against (un)?qualified dealer(;.*)?|[\w -]+ ranks just above [\w -]+"
    r"|[\w -]+ just beats [\w -]+|wild cards make [\w -]+"
    r"|the dealer just (qualifies|fails to qualify)|[\w -]+ beside the (threshold|first raise) .*"
)


class Case(NamedTuple):
    name: str  # what it tests
    player: Hand
    dealer: Hand


class Vector(NamedTuple):
    case: str
    settlement: Settlement
    best: str  # "play" or "fold": what the game's strategy does with the hand


class Vectors(Answer, Iterator[Vector]):
    """The cases are made as they are asked for, so there may be any number."""

    RECORDS = "vectors"

    def __init__(self, game: Game, random: int, seed: int, taken: int = 0) -> None:
        self.game, self.random, self.seed, self._taken = game, random, seed, taken
        # Where nothing ties the bets together, the Ante's own play is that of the round.
        deciding = game if game.ties_together(game.staked) else game.alone(ANTE_PLAY)
        self._strategy = Round(deciding).strategy if ANTE_PLAY in game.staked else None
        self._results = list(_results(game))
        self._rest = islice(self.from_the_start(), taken, None)

    def from_the_start(self) -> Iterator[Vector]:
        return _vectors(self.game, self._strategy, self._results, self.random, Random(self.seed))

    def __next__(self) -> Vector:
        self._taken += 1
        return next(self._rest)

    def __reduce__(self) -> tuple[object, ...]:
        return Vectors, (self.game, self.random, self.seed, self._taken)

    def summary(self) -> str:
        return f"for {self.game.name}: the fixed cases and {counted(self.random, 'random round')}"

    def document(self, layout: Layout) -> Document:
        rows = [*map(_vector_row, islice(self.from_the_start(), layout.most_rows))]
        cells = [[c if isinstance(c, str) else whole(c) for c in row.values()] for row in rows]
        return Document([Table(list(rows[0]), cells)], {"vectors": rows}, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"vectors": lambda: self.document(layout).blocks}


def vectors(game: Source, *, random: int = 0, seed: int = 0) -> Vectors:
    """The cases that a game must get right, then `random` seeded rounds under its strategy."""
    game = load(game).with_unit_stakes()
    with at_argument("random"):
        random = parse_whole(random, 0, 10**12)
    return Vectors(game, random, seed)


def is_fixed_case(name: str, player: Hand, dealer: Hand) -> bool:
    """Whether a row of a log is one of these cases. Anyone may name a column `case`."""
    if (name := name.strip()) in TRAPS:
        return {player, dealer} == {hand_of(parse_cards(cards)) for cards in TRAPS[name]}
    return bool(_CASE_NAMES.fullmatch(name[:2000]))


def _vectors(
    game: Game,
    strategy: Strategy | None,
    results: list[tuple[Case, Action]],
    count: int,
    rng: Random,
) -> Iterator[Vector]:
    settle, shoe, dealt = settling(game), game.rules.shoe, shoe_hands(game.rules.dealing)

    def vector(case: str, ours: Hand, theirs: Hand, action: Action | None = None) -> Vector:
        best = strategy.action(hand_of(ours), *theirs) if strategy else NO_DECISION
        settlement = settle(ours, theirs, best if action is None else action)
        return Vector(case, settlement, "fold" if best == FOLD else "play")

    def played(case: str, ours: Hand, theirs: Hand) -> Vector:
        sizes = game.raises_for(hand_of(ours)) if strategy else [NO_DECISION]
        return vector(case, ours, theirs, min(sizes, default=FOLD))

    for deal, action in results:
        yield vector(*deal, action)
    for case, ours, theirs in (*_traps(game.rules), *_neighbours(dealt), *_wild_cards(dealt)):
        if shoe.lacks(ours + theirs) is None:
            yield from (played(case, ours, theirs), played(case, theirs, ours))
    yield from (played(*deal) for deal in _qualifier(game, dealt))
    for deal in (*_thresholds(strategy, dealt), *_raisings(strategy, dealt)) if strategy else ():
        yield vector(*deal)
    deck = shoe.cards
    for _ in range(count):
        cards = rng.sample(deck, 6)
        yield vector("random", tuple(cards[:3]), tuple(cards[3:]))


def _results(game: Game) -> Iterator[tuple[Case, Action]]:
    """A deal for every line of every table, against every end of the showdown and every action."""
    # The Ante brings the showdown and the player's own hand, which are worth testing in any game.
    has_ante = ANTE_PLAY in game.staked
    full = with_ante(game).having(sees=())
    full = full if has_ante else full._replace(raises={})
    covered: set[object] = set()
    for group in counted_together(game, game.staked):
        bets = [ANTE_PLAY, *(bet for bet in group if bet != ANTE_PLAY)]
        enumerator = enumerator_for(full, bets)
        lookup = enumerator.lookup
        for classes, split, (fold, *raises) in enumerator.groups():
            actions = [*raises, *([fold] if has_ante else [])]
            for hands, (result, part) in product(classes, split.items()):
                tested = {(line, result[0], action) for line in result for action in actions}
                if tested <= covered:
                    continue
                if dealers := part & possible(enumerator.shoe_hands.without(hands.hand)):
                    covered |= tested
                    deal = hands.hand, next(lookup.members(dealers))
                    for action in actions:
                        yield Case(_named(full, bets, hands.hand, result, action), *deal), action


def _named(game: Game, bets: list[Bet], hand: Hand, result: Result, action: Action) -> str:
    qualifies, verdict = Showdown.of(result)
    game = game._replace(titles={})  # programs and `audit` know a case by its name
    own = lower_label(game.rules.hand_ranking.line(hand))
    words = [f"{own}: {verdict} against {'qualified' if qualifies else 'unqualified'} dealer"]
    for section in (section for bet in bets for section in game.sections_of(bet)):
        if (ladder := game.ladder(section)).name != PAIR_PLUS.section.ladder:
            words.append(f"{section.title}: {lower_label(dict(result)[ladder.name])}")
    return "; ".join(words + ([f"raise {action}"] if game.raises and action else []))


def _traps(rules: Rules) -> Iterator[Case]:
    """Their names speak of a full deck, so a hand that this deck reads otherwise is left out."""
    ranking, usual = rules.hand_ranking, rules._replace(stripped=()).hand_ranking
    for case, texts in TRAPS.items():
        player, dealer = hands = [tuple(parse_cards(text)) for text in texts]
        shapes = [shape_of(hand_of(hand)) for hand in hands]
        is_as_named = all(ranking.category(shape) == usual.category(shape) for shape in shapes)
        if is_as_named and not card_set(player + dealer) & ranking.wild:
            yield Case(case, player, dealer)


def _wild_cards(dealt: ShoeHands) -> Iterator[Case]:
    """The weakest and the strongest hand of each category that one, two or three of them make.

    Each meets a hand of the same strength with no wild card, if the shoe can deal one.
    """
    lookup, ranking = dealt.lookup, dealt.lookup.ranking
    for number, category in product((1, 2, 3), ranking.categories):
        start = ranking.strength_in(category)
        hands = lookup.exactly(number, ranking.wild) & (lookup.up_to(start) ^ lookup.below(start))
        hands &= possible(dealt.all)
        for place in sorted({lookup.weakest(hands), lookup.strongest(hands)}) if hands else ():
            alike = lookup.of_shapes(place, place)
            others = possible(dealt.without(hand := next(lookup.members(hands & alike))))
            other = next(lookup.members(others & alike & lookup.exactly(0, ranking.wild) or others))
            yield Case(f"wild cards make {lookup.shapes[place]}", hand, other)


def _neighbours(dealt: ShoeHands) -> Iterator[Case]:
    """Each category against the next, and each straight or better against its neighbour."""
    ranking = dealt.lookup.ranking
    for lower, higher in pairwise(dealt.shapes):
        categories = {ranking.category(lower), ranking.category(higher)}
        is_close = len(categories) > 1 or not categories & {"high_card", "pair", "flush"}
        if is_close and ranking.strength(higher) > ranking.strength(lower):
            beats = "just beats" if ranking.low_wins else "ranks just above"
            yield from _deal(f"{higher} {beats} {lower}", dealt, higher, lower)


def _qualifier(game: Game, dealt: ShoeHands) -> Iterator[Case]:
    shapes, strength = dealt.shapes, dealt.lookup.ranking.strength
    first = bisect_left(shapes, strength(game.rules.qualifier), key=strength)
    for place in range(max(first - 1, 0), min(first + 1, len(shapes))):
        side = "just qualifies" if place == first else "just fails to qualify"
        for player in (shapes[0], shapes[place], shapes[min(first + FAR_ABOVE, len(shapes) - 1)]):
            yield from _deal(f"the dealer {side}", dealt, player, shapes[place])


def _thresholds(strategy: Strategy, dealt: ShoeHands) -> Iterator[Case]:
    """The hands on each side of the threshold, in each view."""
    for view in _some_views(strategy):
        if (chart := strategy.charts[view]).threshold is not None:
            sides = dealt.around(chart.threshold, 1, 0)
            about = f"beside the threshold {chart.threshold}"
            yield from _seeing(about, dealt, view, sides, chart.exceptions[:3])


def _raisings(strategy: Strategy, dealt: ShoeHands) -> Iterator[Case]:
    """The same for the weakest hand that makes each larger raise."""
    for view in _some_views(strategy) if strategy.game.raises else ():
        for size, (_, spans) in list(strategy.raisings[view].items())[1:]:
            if spans and spans[0].weakest:
                sides = dealt.around(spans[0].weakest, 1, 0)
                yield from _seeing(f"beside the first raise of {size}", dealt, view, sides, ())


def _some_views(strategy: Strategy) -> list[View]:
    """Where cards may be seen, a vector's `best` is for a player who sees them."""
    views = [view for view in strategy.views if view != NOTHING] or [NOTHING]
    return views[:: -(-len(views) // MOST_VIEWS)]


def _seeing(
    about: str, dealt: ShoeHands, view: View, shapes: list[Shape], others: tuple[Hand, ...]
) -> Iterator[Case]:
    """A hand of each shape, and the other hands, against a dealer whose first cards are in view."""
    lookup, seen = dealt.lookup, tuple[int, ...]()
    for group in view.groups or [dealt.shoe.deck]:
        if not (left := [card for card in dealt.shoe.without(seen).cards if group >> card & 1]):
            return  # only a misread gives this view
        seen += (left[-1],)
    held, showing = possible(dealt.without(seen)), lookup.every
    for card in seen:
        showing &= lookup.at_least(seen.count(card), 1 << card)
    hands = [next(lookup.members(lookup.of_shape(shape) & held), None) for shape in shapes]
    for hand in (*filter(None, hands), *others):
        for theirs in islice(lookup.members(possible(dealt.without(hand)) & showing), 1):
            rest = (Counter(theirs) - Counter(seen)).elements()
            yield Case(f"{lookup.ranking.shape(hand)} {about}", hand, (*seen, *rest))


def _deal(case: str, dealt: ShoeHands, ours: Shape, theirs: Shape) -> Iterator[Case]:
    """A deal with these shapes, if the shoe can make it."""
    lookup = dealt.lookup
    for hand in lookup.members(lookup.of_shape(ours) & possible(dealt.all)):
        for other in lookup.members(lookup.of_shape(theirs) & possible(dealt.without(hand))):
            yield Case(case, hand, other)
            return


def _vector_row(vector: Vector) -> dict[str, int | str]:
    settled, game = vector.settlement, vector.settlement.game
    ante = game.stakes.get(ANTE_PLAY.stake)
    return {
        "player": spell(settled.player),
        "dealer": spell(settled.dealer),
        "decision": "play" if settled.played else "fold",
        **{bet.stake: _amount(game.stakes[bet.stake]) for bet in game.staked},
        **({PLAY: _amount(ante * settled.action)} if game.raises and ante else {}),
        "net": _amount(settled.total),
        **{f"net_{part}": _amount(net) for part, net in settled.net.items()},
        "best": vector.best,
        "case": vector.case,
    }


def _amount(value: Fraction) -> int | str:
    """Whole money is a number, and any other is text, so that no reader makes a float of it."""
    if value.denominator == 1:
        return int(value)
    return unmistakable(plain(value))


def vector_lines(vectors: Iterable[Vector], format: str = "csv") -> Iterator[str]:
    """Test cases as the lines of a CSV, JSON Lines or JSON file."""
    if format not in ("csv", "jsonl", "json"):
        raise unknown("format", format, ("csv", "jsonl", "json"))
    rows = map(_vector_row, vectors)
    if format == "csv":
        return _csv_lines(rows)
    return (json.dumps(row) + "\n" for row in rows) if format == "jsonl" else _json_lines(rows)


def _csv_lines(rows: Iterable[dict[str, int | str]]) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerow(cells)
        return out.getvalue()

    for number, row in enumerate(rows):
        if not number:
            yield line(row)
        yield line(row.values())


def _json_lines(rows: Iterable[dict[str, int | str]]) -> Iterator[str]:
    yield '{\n"vectors": ['
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n  " + json.dumps(row)
    yield "\n]\n}\n"
