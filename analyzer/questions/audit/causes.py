"""Mispaid rounds, grouped by the one change that would explain them."""

from collections import Counter
from dataclasses import dataclass, field

from analyzer.game.model import Game
from analyzer.questions.audit.faults import Fault, fitted_faults, together, usual_faults
from analyzer.questions.audit.settler import Settler
from analyzer.reading.log import LoggedRound

BATCH = 300  # unexplained rounds that are gathered before causes are sought
MOST_BATCHES = 5
MOST_CAUSES = 12
WITNESSES = 1500  # rightly paid rounds that are kept, to test a cause against


@dataclass(eq=False)
class Cause:
    fault: Fault = field(repr=False)
    settler: Settler = field(repr=False)
    rounds: int = 0
    first_line: int = 0
    always: bool = True  # no rightly paid round that was kept speaks against it

    @property
    def words(self) -> str:
        return self.fault.words

    def fits(self, logged: LoggedRound) -> bool:
        return self.settler.expected(logged) == logged.terms.amount


class Diagnosis:
    """Causes are sought in small batches; later rounds are only tested against those found."""

    def __init__(self, game: Game, settler: Settler) -> None:
        self._game, self._settler = game, settler
        self._waiting: list[LoggedRound] = []
        self._batches = 0
        self._witnesses: dict[object, LoggedRound] = {}
        self._causes: list[Cause] = []

    def paid_rightly(self, logged: LoggedRound, kind: object) -> None:
        """Keep the first rounds, and after them one of every `kind`."""
        self._witnesses[kind if len(self._witnesses) >= WITNESSES else logged.line] = logged

    def mispaid(self, logged: LoggedRound) -> None:
        if cause := next((cause for cause in self._causes if cause.fits(logged)), None):
            cause.rounds += 1
        elif self._batches < MOST_BATCHES:
            self._waiting.append(logged)
            if len(self._waiting) == BATCH:
                self._explain()

    def causes(self) -> list[Cause]:
        self._explain()
        for cause in self._causes:
            cause.always = self._is_consistent(cause)
        return sorted(self._causes, key=lambda cause: -cause.rounds)

    def _explain(self) -> None:
        rounds, self._waiting = self._waiting, []
        self._batches += 1
        fitting: dict[Cause, list[LoggedRound]] = {}
        consistent: set[Cause] = set()

        def consider(faults: list[Fault], unexplained: list[LoggedRound]) -> None:
            for fault in faults:
                cause = Cause(fault, Settler(self._game, fault.change, fault.ranking, fault.logs))
                fitting[cause] = [logged for logged in unexplained if cause.fits(logged)]
                if fitting[cause] and self._is_consistent(cause):
                    consistent.add(cause)

        def merit(cause: Cause) -> tuple[int, bool, bool]:
            # A fault that comes and goes must explain several rounds, and counts for half.
            count, steady = len(fitting[cause]), cause in consistent
            return 2 * count if steady else count * (count >= 3), cause.fault.is_pair, steady

        consider(self._faults(rounds), rounds)
        while rounds and len(self._causes) < MOST_CAUSES:
            best = max(fitting, key=merit)
            if not merit(best)[0] or 8 * len(fitting[best]) < len(rounds):
                break  # among many wrong amounts, some will fit anything
            lines = {logged.line for logged in fitting[best]}
            best.rounds, best.first_line = len(lines), min(lines)
            rounds = [logged for logged in rounds if logged.line not in lines]
            for cause, fit in fitting.items():
                fitting[cause] = [logged for logged in fit if logged.line not in lines]
            singles = [c.fault for c in self._causes if not (c.fault.is_pair or best.fault.is_pair)]
            consider([together(fault, best.fault) for fault in singles], rounds)
            self._causes.append(best)

    def _faults(self, rounds: list[LoggedRound]) -> list[Fault]:
        fitted: dict[str, Fault] = {}
        votes: Counter[str] = Counter()
        for logged in rounds:
            excess = logged.terms.amount - self._settler.expected(logged)
            for fault in fitted_faults(logged, self._settler.results([logged])[0], excess):
                fitted[fault.words] = fault
                votes[fault.words] += 1
        likeliest = [fitted[words] for words, _ in votes.most_common(30)]
        lines = [fault for fault in likeliest if not fault.words.startswith("a cap of")]
        caps = [fault for fault in likeliest if fault not in lines and votes[fault.words] > 1]
        return [*lines, *usual_faults(self._game), *caps] if rounds else []

    def _is_consistent(self, cause: Cause) -> bool:
        return all(map(cause.fits, self._witnesses.values()))
