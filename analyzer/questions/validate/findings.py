"""What validating yields: the checks that were made, and the findings."""

from fractions import Fraction
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]
SEVERITY: dict[str, Severity] = {
    "wrong_claim": "error",
    "player_advantage": "error",
    "edge_too_low": "error",
    "edge_too_high": "error",
    "not_approved": "error",
    "below_minimum": "error",
    "doubtful_reading": "warning",
    "unchecked_figure": "warning",
    "unread_rule": "warning",
    "rules_differ": "warning",
    "unreachable_line": "warning",
    "inverted_pays": "warning",
    "missing_line": "warning",
    "for_one": "warning",
    "cap_lowers_return": "warning",
    "no_minimum": "warning",
}
# The warnings that keep a game from being confirmed, and what each is called in the verdict.
LEFT_OPEN = {
    "doubtful_reading": "doubtful reading",
    "unchecked_figure": "unchecked figure",
    "unread_rule": "unread rule",
    "rules_differ": "unapproved rule",
}


class Finding(NamedTuple):
    code: str
    message: str
    diagnoses: tuple[str, ...] = ()  # for a wrong claim, the codes of the slips that would give it
    game: str = ""

    @property
    def severity(self) -> Severity:
        return SEVERITY[self.code]


class Check(NamedTuple):
    """A claim, a limit or a list that was tried."""

    what: str  # the name of a figure, such as "pair_plus.house_edge"
    title: str  # the same in words, without its bet
    stated: str
    exact: Fraction  # for a list, the bet's house edge
    holds: bool
    shown: str  # the true value, rounded
    margin: str  # how far the stated value or the limit is from it
    bet: str
    game: int = 0  # its place among those validated, whose names need not differ
