"""Mispaid rounds, grouped by the change to the game that would explain them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from analyzer.english import listing
from analyzer.game.model import Game
from analyzer.questions.audit.faults import Fault, fitted_faults, usual_faults
from analyzer.questions.audit.judge import Judge
from analyzer.questions.audit.prices import Prices
from analyzer.questions.audit.settler import Settled, Settler, as_stated
from analyzer.reading.log.arrays import Bools
from analyzer.reading.log.rows import Rows

TRIED_ON = 200  # unexplained rounds, in search of one more cause
MOST_FAULTS = 6  # a game with more than this is another game, and no list would help
MOST_FITTED = 30  # pays and caps that are tried; each takes a pass over the sample
MOST_ALTERNATIVES = 2  # that a sentence can name
NEARLY_ALL = 0.9  # not all, since a second fault may touch some of the same rounds
BY_LUCK = 1 / 8  # among many wrong amounts, a share up to this will fit anything


class Cause(NamedTuple):
    words: str  # to follow "these rounds fit"
    rounds: int
    first_line: int
    alternatives: list[str]  # other changes that fit the same rounds

    @property
    def always(self) -> bool:
        """Always true, since no other change is named a cause. It is a key of the JSON."""
        return True


class Diagnosis:
    """Faults are added to the game one by one, for as long as each explains more rounds.

    None may change what a rightly paid round was paid, and each must fit nearly all the mispaid
    rounds that it changes.
    """

    def __init__(self, settler: Settler, mispaid: Rows, witnesses: Rows) -> None:
        self._true, self._mispaid, self._witnesses = settler, mispaid, witnesses
        self._alternatives: dict[str, list[str]] = {}
        self._faults: list[Fault] = []
        self.unexplained = np.ones(mispaid.size, bool)
        while (
            len(self._faults) < MOST_FAULTS and self.unexplained.any() and (fault := self._next())
        ):
            self._take([*self._faults, fault])
        while loose := [f for f in self._faults if self._share_that_fits(f) < NEARLY_ALL]:
            self._take([fault for fault in self._faults if fault is not loose[-1]])

    def causes(self) -> list[Cause]:
        """A round in which several faults meet is counted once, under all of them together."""
        changes = sum(self._changed_by(fault) << nth for nth, fault in enumerate(self._faults))
        met, causes = changes * ~self.unexplained, []
        for which in np.unique(met[met > 0]).tolist():
            words = [fault.words for nth, fault in enumerate(self._faults) if which >> nth & 1]
            said = ("both " if len(words) == 2 else "") + listing(words, "and")
            lines = self._mispaid.line[met == which]
            causes.append(Cause(said, len(lines), int(lines[0]), self._alternatives.get(said, [])))
        return sorted(causes, key=lambda cause: -cause.rounds)

    def _take(self, faults: list[Fault]) -> None:
        self._faults = faults
        self.unexplained = self._left_by(*faults)

    def _next(self) -> Fault | None:
        places = np.flatnonzero(self.unexplained)
        sample = self._mispaid.only(places[:: -(-len(places) // TRIED_ON)])
        fitting = []
        for fault in self._suspects(sample):
            fits = ~Settled(self._with(*self._faults, fault), sample).wrong
            if fits.sum() >= BY_LUCK * sample.size:
                fitting.append((fault, fits))
        fitting.sort(key=lambda found: -found[1].sum())
        for best, fitted in fitting:
            if self._stands(best):
                alike = (
                    f for f, fits in fitting if f.words != best.words and (fits == fitted).all()
                )
                left = self._left_by(*self._faults, best)
                standing = filter(self._stands, alike)
                others = (
                    f.words for f in standing if (self._left_by(*self._faults, f) == left).all()
                )
                self._alternatives[best.words] = list(islice(others, MOST_ALTERNATIVES))
                return best
        return None

    def _left_by(self, *faults: Fault) -> Bools:
        """The mispaid rounds that these leave unexplained."""
        return Settled(self._with(*faults), self._mispaid).wrong

    def _suspects(self, sample: Rows) -> Iterator[Fault]:
        """A fault that was fitted to the amounts is less telling than one named beforehand."""
        settler = self._with(*self._faults)
        yield from usual_faults(settler.game, settler.judge.dealing.ranking)
        fitted = list(fitted_faults(settler, sample))
        by_words = {fault.words: fault for fault in fitted}
        votes = Counter(fault.words for fault in fitted).most_common(MOST_FITTED)
        suggested = (by_words[words] for words, n in votes if n >= by_words[words].least)
        yield from sorted(suggested, key=lambda fault: fault.least)  # the likeliest first

    def _stands(self, fault: Fault) -> bool:
        """Whether it leaves right all the rounds that were right, or were explained."""
        settler, witnesses = self._with(*self._faults, fault), self._witnesses
        # Most faults fall at the first few witnesses, so those are asked by themselves.
        parts = (witnesses.only(part) for part in (slice(500), slice(500, 5000), slice(5000, None)))
        asked = chain(parts, [self._mispaid.only(~self.unexplained)])
        return not any(Settled(settler, rows).wrong.any() for rows in asked if rows.size)

    def _changed_by(self, fault: Fault) -> Bools:
        """The mispaid rounds that would be settled otherwise without it."""
        others = (other for other in self._faults if other is not fault)
        with_it, without = (
            Settled(self._with(*faults), self._mispaid) for faults in (self._faults, others)
        )
        return with_it.differs_from(without)

    def _share_that_fits(self, fault: Fault) -> float:
        changed = self._changed_by(fault)
        return float(np.sum(changed & ~self.unexplained) / max(changed.sum(), 1))

    def _with(self, *faults: Fault) -> Settler:
        game: Game = reduce(lambda game, fault: fault.change(game), faults, self._true.game)
        dealing, judge = game.rules.dealing, self._true.judge
        ranking = reduce(
            lambda r, fault: fault.ranks(r) if fault.ranks else r, faults, dealing.ranking
        )
        order = next((partial(f.compares, ranking) for f in faults if f.compares), None)
        if order or ranking is not judge.dealing.ranking or dealing != judge.dealing:
            judge = Judge(dealing._replace(ranking=ranking), judge.ladders, order)
        logs = next((fault.logs for fault in faults if fault.logs), as_stated)
        is_same = game is self._true.game
        prices = self._true.prices if is_same else Prices(game, judge.ladders, game.bets)
        return Settler(game, judge, prices, logs, [fault.omits for fault in faults if fault.omits])
