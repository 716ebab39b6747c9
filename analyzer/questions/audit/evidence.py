"""The rounds that are kept for finding causes, in little memory however long the log."""

import numpy as np

from analyzer.questions.audit.settler import Settled
from analyzer.reading.log.rows import Rows

MOST = 50_000  # rounds that are all kept: so many of the mispaid, and so many of the others
OF_A_KIND = 100  # after which a kind of round is kept ever more rarely
KINDS = 2**16  # a kind is a result and an action; two that meet in one count do no harm
MIXER = 7  # keeps the usual actions of neighbouring results in separate counts


class Evidence:
    def __init__(self) -> None:
        self.mispaid: list[Rows] = []
        self.witnesses: list[Rows] = []
        self._met = np.zeros(KINDS, np.int64)
        self._largest_win = 0.0
        self._random = np.random.default_rng(0)

    def add(self, settled: Settled) -> None:
        rows, wrong = settled.rows, settled.wrong
        rows = rows._replace(
            labels={k: v for k, v in rows.labels.items() if k in ("table", "seat")}
        )
        if (room := MOST - sum(kept.size for kept in self.mispaid)) and wrong.any():
            self.mispaid.append(rows.only(np.flatnonzero(wrong)[:room]))
        kinds = (settled.kinds * MIXER + rows.action) % KINDS
        keep = np.ones(rows.size, bool)
        if sum(kept.size for kept in self.witnesses) >= MOST:
            keep = self._random.random(rows.size) * self._met[kinds] < OF_A_KIND
        np.add.at(self._met, kinds[~wrong], 1)
        # Only the largest wins can speak against a cap.
        wins = np.where(wrong, 0, settled.expected).astype(float) / (
            settled.prices.finer * rows.scale
        )
        keep |= (wins > self._largest_win) & (wins == wins.max())
        self._largest_win = max(self._largest_win, wins.max())
        self.witnesses.append(rows.only(keep & ~wrong))
