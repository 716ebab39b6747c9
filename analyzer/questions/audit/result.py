"""What an audit found."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from analyzer.answer import Answer, brief
from analyzer.english import counted
from analyzer.exact import plain
from analyzer.game.model import Game
from analyzer.questions.audit.causes import Cause
from analyzer.questions.audit.frequencies import Frequency
from analyzer.questions.audit.likeness import Trait
from analyzer.questions.audit.returns import BetReturn
from analyzer.questions.audit.shuffle import Unfair
from analyzer.reading.log.rows import BadRow, LoggedRound


class Mispay(NamedTuple):
    """The amounts are the round's. Where those agree, each wrong wager has a mispay of its own."""

    round: LoggedRound
    expected: Fraction  # net or returned, as the log has it
    logged: Fraction
    bets: tuple[str, ...]  # the wagers whose own columns are wrong

    def __repr__(self) -> str:
        amounts = f"expected {plain(self.expected)}, logged {plain(self.logged)}"
        return brief(self, f"on line {self.line}: {amounts}")

    @property
    def line(self) -> int:
        return self.round.line

    @property
    def bet(self) -> str | None:
        return self.bets[0] if self.bets else None


@dataclass(repr=False)
class Audit(Answer):
    """The lists hold the first few of their kind; the counts hold all. Each counts rows."""

    game: Game
    notes: list[str] = field(default_factory=list)
    rounds: int = 0  # that could be settled, once for each seat
    deals: int = 0  # the same, with the seats that share a dealer hand taken together
    mispaid_count: int = 0
    impossible_count: int = 0
    unreadable_count: int = 0
    mispaid: list[Mispay] = field(default_factory=list)
    impossible: list[BadRow] = field(default_factory=list)
    unreadable: list[BadRow] = field(default_factory=list)
    owed_to_players: Fraction = Fraction(0)
    owed_to_house: Fraction = Fraction(0)
    examined: int = 0  # the mispaid rounds for which causes were sought
    causes: list[Cause] = field(default_factory=list)
    in_common: list[Trait] = field(default_factory=list)  # of those that have no cause
    returns: list[BetReturn] = field(default_factory=list)
    capped: Fraction = Fraction(0)  # what the cap rightly took off
    decisions: int = 0
    mistakes: int = 0
    decision_cost: Fraction = Fraction(0)  # expected, against best play
    frequencies: list[Frequency] = field(default_factory=list)
    selected: bool = False  # the user said that the log is no run of real deals
    cases: int = 0  # rows that are fixed test vectors, and so are no real deals either
    unfair: list[Unfair] = field(default_factory=list)

    def _gist(self) -> str:
        return self.verdict

    @property
    def verdict(self) -> str:
        return (
            f"{'passed' if self.ok else 'failed'}: {counted(self.rounds, 'round')} settled, "
            f"{self.mispaid_count:,} mispaid; {self.impossible_count:,} impossible and "
            f"{self.unreadable_count:,} unreadable"
            + ("; the cards are too far from a fair deal" if self.unfair else "")
        )

    @property
    def ok(self) -> bool:
        bad_rows = self.mispaid_count + self.impossible_count + self.unreadable_count
        return not (bad_rows or self.unfair)
