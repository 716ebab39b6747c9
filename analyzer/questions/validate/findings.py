"""What validating yields: the checks that were made, and the findings."""

from fractions import Fraction
from typing import Literal, NamedTuple

from analyzer.game.stated import OpenItem

Severity = Literal["error", "warning"]
# The verdict lists each finding that stands in its way by these words.
ERRORS = {
    "wrong_claim": "a stated figure is wrong",
    "player_advantage": "a bet favours the player",
    "edge_too_low": "a house edge is below your limit",
    "edge_too_high": "a house edge is above your limit",
    "not_approved": "a table is not approved",
    "below_minimum": "a pay is below the minimum",
}
LEFT_OPEN = {
    "unread_text": "some text was not understood",
    "unread_rule": "a stated rule is not applied",
    "doubtful_reading": "the reading of a table is in doubt",
    "unchecked_figure": "a figure could not be checked",
    "rules_differ": "a rule differs from those that you listed",
    "no_minimum": "the minimum covers none of the bets",
}
OTHER_WARNINGS = (
    "unreachable_line",
    "inverted_pays",
    "missing_line",
    "for_one",
    "cap_lowers_return",
)
SEVERITY: dict[str, Severity] = dict.fromkeys(ERRORS, "error")
SEVERITY |= dict.fromkeys((*LEFT_OPEN, *OTHER_WARNINGS), "warning")
MOST_QUOTED = 100  # in the message of one finding


class Finding(NamedTuple):
    code: str
    summary: str
    diagnoses: tuple[str, ...] = ()  # for a wrong claim, the codes of the slips that would give it
    game: str = ""
    quoted: tuple[OpenItem, ...] = ()  # the places of a source, where one finding stands for many
    saved: OpenItem | None = None  # a wrong figure for which [claims] has no key

    @property
    def severity(self) -> Severity:
        return SEVERITY[self.code]

    @property
    def message(self) -> str:
        more = (
            [f"And {len(self.quoted) - MOST_QUOTED:,} more."] if self.quoted[MOST_QUOTED:] else []
        )
        return " ".join([self.summary, *map(str, self.quoted[:MOST_QUOTED]), *more])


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
