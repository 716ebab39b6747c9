"""The walk: for every player hand, a tally of the dealer hands that remain, by their result.

It is the walk of `all_deals.py` for any game, and it saves work in three ways. The hands of a block
share one split of the dealer's hands. Hands that are equal up to suits share one tally. And the
tallies are kept, since they know nothing of money: another paytable only prices them again.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from math import comb
from operator import mul
from typing import Any, NamedTuple

from analyzer.counting.lookup import Block, HandSet, with_suits
from analyzer.counting.remainder import count, shoe_hands
from analyzer.counting.split import PlayerHand, Split, Splitter, own_hands
from analyzer.counting.symmetry import (
    RENAMINGS,
    HandClass,
    class_in_block,
    narrowed,
    symmetry_of_shoe,
)
from analyzer.game.cards import Hand, Shape
from analyzer.game.conditions import Ladder, Line, reads_dealer
from analyzer.game.model import USUAL_RAISES, Game
from analyzer.game.paytable import ANTE_PLAY, BETS, Bet
from analyzer.game.referee import Result
from analyzer.game.rules import Dealing
from analyzer.game.settlement import FOLD, Action, ladders_of
from analyzer.game.sight import Sight
from analyzer.progress import watched

Raises = tuple[tuple[int, Line], ...]  # each size, and when it is allowed
# With two cards seen there are tens of millions of counts, or more. Those are not all kept.
MOST_IN_A_BATCH, MOST_KEPT = 1_000_000, 32_000_000


class Group(NamedTuple):
    """Classes of hands that split the dealer's hands alike, and may take the same actions."""

    classes: list[HandClass]
    split: Split
    actions: tuple[Action, ...]  # from the one that stakes least, which is to fold


class Tallies:
    """A batch of classes that can meet the same results, and may take the same actions."""

    def __init__(
        self, results: tuple[Result, ...], actions: tuple[Action, ...], sight: Sight
    ) -> None:
        self.results, self.actions, self.sight = results, actions, sight
        self.classes: list[HandClass] = []
        # For each class, the dealer hands that give each result: a number, or where cards are
        # seen an array with a number for each view.
        self.rows: list[Any] = []
        self.decided: dict[object, Any] = {}  # what `decisions.py` made of it lately

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.results) * len(self.sight.views)


class Enumerator:
    def __init__(
        self, dealing: Dealing, ladders: tuple[Ladder, ...], raises: Raises, sight: Sight
    ) -> None:
        self.shoe_hands, self.ladders, self.sight = shoe_hands(dealing), ladders, sight
        self.lookup, self._symmetry = self.shoe_hands.lookup, symmetry_of_shoe(dealing.shoe)
        self._shoe, self._splitter = dealing.shoe, Splitter(dealing, ladders)
        self._raises = [(size, self._splitter.filter(line)) for size, line in raises]
        self._kept: list[Tallies] = []

    def _walk(self, groups: Iterable[Group]) -> Iterator[Tallies]:
        """Count the dealer's hands against each class of the player's, and put it in its batch."""
        batches: dict[object, Tallies] = {}
        count_dealers = self._counter()
        for classes, split, actions in groups:
            if (key := (actions, *split)) not in batches:
                batches[key] = Tallies(tuple(split), actions, self.sight)
            batch = batches[key]
            batch.classes += classes
            batch.rows += count_dealers([one.hand for one in classes], [*split.values()])
            if self.sight.cards and batch.size > MOST_IN_A_BATCH:
                yield batches.pop(key)
        yield from batches.values()

    def _count_bits(self, players: list[Hand], parts: list[HandSet]) -> list[list[int]]:
        """For each player hand, how many of the dealer hands that remain are in each part."""
        rows, in_all = [], comb(self._shoe.size - 3, 3)
        for player in players:
            remainder = self.shoe_hands.without(player)
            row = [count(part, remainder) for part in parts[:-1]]
            rows.append([*row, in_all - sum(row)])
        return rows

    def _counter(self) -> Callable[[list[Hand], list[HandSet]], list[Any]]:
        """Bits are the quicker way to count for a full shoe, which is at most three sets."""
        if self.sight.cards or len(self.shoe_hands.all) > 3:
            from analyzer.counting.seen import ViewCounter  # numpy is slow to import

            return ViewCounter(self.lookup, self.sight)
        return self._count_bits

    def groups(self, shapes: Collection[Shape] | None = None) -> Iterator[Group]:
        """All the player's hands from the weakest up, or those of some shapes."""
        blocks = zip(self.lookup.blocks, self.lookup.block_starts, strict=False)
        chosen = [pair for pair in blocks if shapes is None or pair[0].shape in shapes]
        for block, start in watched("Counting", chosen):
            yield from self._groups_in(block, start)

    def _groups_in(self, block: Block, start: int) -> list[Group]:
        """Class a block's hands by suit symmetry.

        The classes share one split of the dealer's hands, unless a condition reads their suits.
        """
        groups: list[Group] = []
        classed: set[int] = set()
        needs_a_split, symmetry = True, self._symmetry
        for nth, suits in enumerate(block.pattern.suitings):
            if nth in classed:
                continue
            hand = with_suits(block.ranks, suits)
            if not (ways := self._shoe.ways(hand)):
                continue
            if needs_a_split:
                player = PlayerHand(hand, block.shape, block.strength)
                groups.append(self._group(player))  # this notes on `player` what was read of suits
                needs_a_split = player.own_suits_read
                symmetry = narrowed(self._symmetry, player.counted)
            members = class_in_block(block.pattern, nth, symmetry)
            groups[-1].classes.append(HandClass(hand, ways * len(members), start, members))
            classed.update(members)
        return groups

    def _player(self, hand: Hand) -> PlayerHand:
        shape = self.lookup.ranking.shape(hand)
        return PlayerHand(hand, shape, self.lookup.ranking.strength(shape))

    def _group(self, player: PlayerHand) -> Group:
        # A raise reads only the player's cards, so it keeps all the dealer's hands or none.
        raises = [size for size, keep in self._raises if keep(player, self.lookup.every)]
        return Group([], self._splitter(player), (FOLD, *raises))

    # What callers ask for.

    def tallies(self) -> Iterator[Tallies]:
        """Those of all the player's hands."""
        if self._kept:
            yield from self._kept
            return
        kept, size = list[Tallies](), 0
        for batch in self._walk(self.groups()):
            size += batch.size
            kept = [*kept, batch] if size <= MOST_KEPT else []
            yield batch
        self._kept = kept

    def tallies_of_shapes(self, shapes: Collection[Shape]) -> Iterator[Tallies]:
        return self._walk(self.groups(shapes))

    def tallies_of_hand(self, hand: Hand) -> Iterator[Tallies]:
        """That of one hand, as a class of its own."""
        alone = HandClass(hand, 1, self.lookup.index[hand], {0: RENAMINGS[0]})
        return self._walk([self._group(self._player(hand))._replace(classes=[alone])])

    def split(self, hand: Hand) -> Split:
        return self._splitter(self._player(hand))

    @cached_property
    def results(self) -> Counter[Result]:
        """How many deals give each result, whatever the player decides. Nothing may be seen."""
        deals: Counter[Result] = Counter()
        for batch in self.tallies():
            ways = [hands.ways for hands in batch.classes]
            for result, counts in zip(batch.results, zip(*batch.rows, strict=True), strict=True):
                deals[result] += sum(map(mul, ways, counts))
        return +deals


def enumerator_for(game: Game, bets: list[Bet]) -> Enumerator:
    """The enumerator whose results settle these bets. What is seen matters only to an Ante."""
    has_ante, rules = ANTE_PLAY in bets, game.rules
    raises = tuple((game.allowed if has_ante else USUAL_RAISES).items())
    sight = rules.sight if has_ante else Sight(rules.shoe)
    return _enumerator(rules.dealing, ladders_of(game, bets), raises, sight)


_enumerator = lru_cache(maxsize=8)(Enumerator)


def counted_together(game: Game, bets: list[Bet]) -> list[list[Bet]]:
    """The bets as they are best counted: each of a user's that reads the dealer's cards apart."""
    apart = [
        bet
        for bet in bets
        if bet.name not in BETS and reads_dealer(game.ladder(bet.section).anything)
    ]
    groups = [[bet for bet in bets if bet not in apart], *([bet] for bet in apart)]
    return [group for group in groups if group]


def meeting_lines(dealing: Dealing, first: Ladder, second: Ladder) -> list[tuple[str, str]]:
    """Each line of one ladder, with each line of another that the same deal can make."""
    if first == second:
        return [(line.name, line.name) for line in first.lines]
    return sorted((one, other) for (_, one), (_, other) in result_counts(dealing, first, second))


@lru_cache(maxsize=128)
def result_counts(dealing: Dealing, *ladders: Ladder) -> Counter[Result]:
    """How many deals give each result, or how many hands, for one ladder on the player's own."""
    if len(ladders) > 1 or reads_dealer(ladders[0].anything):
        return Enumerator(dealing, ladders, (), Sight(dealing.shoe)).results
    dealt, lines = shoe_hands(dealing).all, own_hands(dealing, ladders[0])
    return +Counter({result: count(hands, dealt) for result, hands in lines.items()})
