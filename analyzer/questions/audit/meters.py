"""Whether the meter that a jackpot was paid from can have stood so low."""

from fractions import Fraction

import numpy as np

from analyzer.game.model import Game
from analyzer.questions.audit.settler import Settled
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import BadRow
from analyzer.words.pays import money


class Meters:
    """A meter starts from its seed, and falls below that only when a share of it is won."""

    def __init__(self, game: Game) -> None:
        self._seed = game.seed or Fraction(0)
        self._left: dict[str, Fraction] = {}  # by table: what the last win left on the meter

    def add(self, settled: Settled) -> dict[int, BadRow]:
        """The rows that are impossible, by their places."""
        rows, prices, impossible = settled.rows, settled.prices, {}
        shares = prices.shares_of_the_meter(rows, settled.lines)
        for place in np.flatnonzero(shares).tolist():
            meter, share = rows.sum_of(METER, place), Fraction(int(shares[place]), prices.finer)
            # Tables may share a meter or have their own, so a win at any of them may explain it.
            if meter <= 0 or meter < min([self._seed, *self._left.values()]):
                impossible[place] = rows.bad(place, self._why_not(meter), impossible=True)
            else:
                table = rows.round(place).labels.get("table", "")
                self._left[table] = meter * (1 - share) if share < 1 else self._seed
        return impossible

    def _why_not(self, meter: Fraction) -> str:
        paid = f"it wins from a meter of {money(meter)}"
        if not self._seed:
            return f"{paid}, which is no jackpot."
        return (
            f"{paid}, below the seed of {money(self._seed)}, and no earlier win in the log leaves "
            "it so low."
        )
