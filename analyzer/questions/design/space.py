"""The tables that `design` searches, taken apart so that their figures are sums."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.enumerator import enumerator_for
from analyzer.errors import InputError
from analyzer.game.bets import ANTE_PLAY, bet_of
from analyzer.game.model import Game
from analyzer.game.paytable import Pay, Paytable, Section
from analyzer.game.vocabulary import OF_THE_SHOWDOWN
from analyzer.progress import watched
from analyzer.questions.design.halves import choose_cut

MAX_PRICED = 1000  # tables, where each must be priced by itself


class Option(NamedTuple):
    """Some pays, and what they add to a table's mean and mean square."""

    pays: Paytable
    height: int  # compares as the pay does, across lines
    mean: Fraction
    square: Fraction
    changes: int


def changes(before: Paytable, after: Paytable) -> int:
    return sum(line not in before or before[line].worth != pay.worth for line, pay in after.items())


class Space:
    """The tables in some ranges, in which no line pays more than a better one."""

    def __init__(self, game: Game, section: Section, ranges: dict[str, list[Fraction]]) -> None:
        self._game, self._section, self._now = game, section, game.paytables[section.name]
        self._pays = {line: [pay] for line, pay in self._now.items()}
        self._pays |= {line: [*map(Pay, values)] for line, values in ranges.items()}
        self._written = list(self._pays)  # the order in which a user's lines are tried
        free = [line for line in self._pays if line in OF_THE_SHOWDOWN]
        self.ranked = self._best_first([line for line in self._pays if line not in free])
        self._pays = {line: self._pays[line] for line in (*free, *self.ranked)}
        odds = {(n, pay): game.odds(section, pay) for n in self._pays for pay in self._pays[n]}
        heights = {value: height for height, value in enumerate(sorted(set(odds.values())))}
        # Win, tie and lose are no hands, so they may pay anything: their height is above all.
        self._heights = {
            (line, pay): len(heights) if line in free else heights[value]
            for (line, pay), value in odds.items()
        }

    def analysis(self, pays: Paytable) -> BetAnalysis:
        return BetAnalysis(self._with(pays), bet_of(self._section))

    def parts(self) -> list[list[Option]]:
        """A table takes one option from each part. Mostly a part is a line, best first."""
        heights = [[self._heights[n, pay] for pay in pays] for n, pays in self._pays.items()]
        choose_cut(heights)  # too large a search is refused here, before anything is priced
        lowest, highest = ({n: pays[end] for n, pays in self._pays.items()} for end in (0, -1))
        # A higher pay never makes a raise smaller, so if the two ends are played alike, all are.
        if (
            self._is_separate(lowest)
            or self.analysis(lowest).actions == self.analysis(highest).actions
        ):
            return self._by_line(lowest)
        tables = list(islice(self._tables(list(self._pays), len(self._heights)), MAX_PRICED + 1))
        if len(tables) > MAX_PRICED:
            raise InputError(
                "one hand can be paid by several of these lines, and best play changes with them, "
                f"so each table is priced by itself. The limit is then {MAX_PRICED:,} tables. Vary "
                "fewer lines, or use narrower ranges."
            )
        return [
            [self._option(pays, 0, *self._moments(pays)) for pays in watched("Pricing", tables)]
        ]

    def _with(self, pays: Paytable) -> Game:
        table = self._section.in_order({line: pays[line] for line in self._written})
        return self._game.with_pays(self._section.name, table)

    def _best_first(self, lines: list[str]) -> list[str]:
        """A user's line has no rank, so it keeps the place that its present pay gives it."""
        section, game = self._section, self._game

        def standing(line: str) -> tuple[Fraction, bool]:
            pay = self._now.get(line) or self._pays[line][0]
            return game.odds(section, pay), line not in section.tried

        ranked = [line for line in section.best_first(game.rules.order.categories) if line in lines]
        for line in section.added(lines):
            lower = (i for i, other in enumerate(ranked) if standing(other) < standing(line))
            ranked.insert(next(lower, len(ranked)), line)
        return ranked

    def _is_separate(self, base: Paytable) -> bool:
        """Whether the play of each hand rests on one of the varied lines at most."""
        if bet_of(self._section) != ANTE_PLAY:
            return True
        game, varied = self._with(base), {n for n in self._pays if len(self._pays[n]) > 1}
        ladder = game.ladder(self._section).name
        for batch in enumerator_for(game, [ANTE_PLAY]).tallies:
            made = (dict(result)[ladder] for result in batch.counts)
            if len(varied & {self._section.paid_line(self._pays, line) for line in made}) > 1:
                return False
        return True

    def _by_line(self, base: Paytable) -> list[list[Option]]:
        """A table is a base plus a shift for each line. The first line carries the base."""
        parts: dict[str, list[Option]] = {line: [] for line in self._pays}
        first, of_base = next(iter(parts)), self._moments(base)
        for line, pay in watched("Pricing", [(n, p) for n in parts for p in self._pays[n]]):
            mean, square = self._moments({**base, line: pay})
            if line != first:
                mean, square = mean - of_base[0], square - of_base[1]
            parts[line].append(self._option({line: pay}, self._heights[line, pay], mean, square))
        return list(parts.values())

    def _tables(self, lines: list[str], ceiling: int) -> Iterator[Paytable]:
        if not lines:
            yield {}
            return
        floor = max(self._heights[line, self._pays[line][0]] for line in lines)
        for pay in self._pays[lines[0]]:
            if floor <= self._heights[lines[0], pay] <= ceiling:
                for rest in self._tables(lines[1:], self._heights[lines[0], pay]):
                    yield {lines[0]: pay, **rest}

    def _option(self, pays: Paytable, height: int, mean: Fraction, square: Fraction) -> Option:
        return Option(pays, height, mean, square, changes(self._now, pays))

    def _moments(self, pays: Paytable) -> tuple[Fraction, Fraction]:
        results = self.analysis(pays).distribution
        return results.mean, results.variance + results.mean**2
