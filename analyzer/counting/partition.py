"""For one player hand, the dealer's hands sorted by the result that they give."""

from typing import NamedTuple

from analyzer.counting.lookup import HandSet
from analyzer.counting.sets import Look, SetReader
from analyzer.errors import InputError
from analyzer.game.cards import Cards, Shape
from analyzer.game.conditions import Ladder
from analyzer.game.referee import Result

MAX_RESULTS = 500  # that one hand can meet; the work and the memory grow with them

Partition = dict[Result, HandSet]  # each of its sets is called a cell


class _HeadStart(NamedTuple):
    """The partition by the first few ladders, none of which read the player's suits."""

    shape: Shape | None  # of the hands that it is for
    ladders: int
    cells: Partition
    named: frozenset[Cards]


_NOTHING_YET = _HeadStart(None, 0, {}, frozenset())


class Partitioner:
    def __init__(self, reader: SetReader, ladders: tuple[Ladder, ...]) -> None:
        self._splitters = [(ladder.name, reader.splitter(ladder)) for ladder in ladders]
        self._head_start = _NOTHING_YET

    def __call__(self, look: Look) -> Partition:
        """Hands of one shape come one after another, so each takes over what it can of the last."""
        start = self._head_start
        if start.shape != look.shape:
            start = _NOTHING_YET
        cells, look.named = start.cells, start.named
        for done, (name, split) in enumerate(self._splitters[start.ladders :], start.ladders + 1):
            cells = _crossed(cells, name, split(look))
            if not look.read_own_suits:
                self._head_start = _HeadStart(look.shape, done, cells, look.named)
        return cells


def _crossed(cells: Partition, ladder: str, lines: dict[str, HandSet]) -> Partition:
    """Each cell, cut by the lines of one more ladder."""
    if not cells:
        return {((ladder, line),): dealers for line, dealers in lines.items()}
    if len(lines) == 1:  # the player's own cards settle it
        (line,) = lines
        return {(*result, (ladder, line)): cell for result, cell in cells.items()}
    crossed = {
        (*result, (ladder, line)): both
        for result, cell in cells.items()
        for line, dealers in lines.items()
        if (both := cell & dealers)
    }
    if len(crossed) > MAX_RESULTS:
        raise InputError(
            f"together these bets give one hand more than {MAX_RESULTS} different results, which "
            "is the limit. Stake fewer of the bets that read the dealer's cards."
        )
    return crossed
