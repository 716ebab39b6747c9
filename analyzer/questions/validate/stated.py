"""The figures that a game's source states, each found right, wrong or unchecked."""

from collections.abc import Iterator
from functools import cached_property

from analyzer.arguments import in_advice
from analyzer.counting.analysis import Analysis
from analyzer.errors import at
from analyzer.exact import rounded
from analyzer.game.bets import BETS
from analyzer.game.stated import WHOLE, Claim, StatedFigure
from analyzer.questions.claims import holds, like
from analyzer.questions.figures import Figure, number
from analyzer.questions.validate.diagnoses import STATED_RULE, diagnoses
from analyzer.questions.validate.findings import Check, Finding
from analyzer.questions.validate.inventory import EVENTS, inventory
from analyzer.reading.names import figure_named
from analyzer.reading.remarks import under_stated_rules
from analyzer.words.hands import lower_label

# Where a source leaves it open which figure it means, these may be taken for one another.
ALIKE = (
    ("house_edge", "element_of_risk"),
    ("rtp", "rtp_on_turnover"),
    ("hit_rate", "probability"),
    ("contribution", "payback", "mean"),
)
LUCKY = 3  # with fewer decimals than this, a chance would match some hand or other by luck


def check_stated(analyses: list[Analysis]) -> list[list[Check | Finding]]:
    """The results for each game. A figure that names no table is tried on each from its source."""
    checkers = [_Checker(analysis) for analysis in analyses]
    results = [list(checker.claims()) for checker in checkers]
    loose: dict[tuple[str, StatedFigure], list[int]] = {}
    for nth, checker in enumerate(checkers):
        for stated in checker.loose:
            loose.setdefault((checker.remarks.source, stated), []).append(nth)
    for (_, stated), games in loose.items():
        matches = ((nth, match) for nth in games if (match := checkers[nth].match(stated)))
        nth, match = next(matches, (games[0], None))
        results[nth].append(_found(stated, match) if match else checkers[nth].unchecked(stated))
    return results


class _Checker:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.remarks = analysis.game.stated
        self.loose = [stated for stated in self.remarks.figures if not stated.sure]

    def claims(self) -> Iterator[Check | Finding]:
        """The game's own claims, and then whatever else its source says surely."""
        quotes = {(s.name, s.claim): s for s in reversed(self.remarks.figures) if s.sure}
        for name, claim in self.analysis.game.claims.items():
            with at(f"claims.{name}"):
                actual = number(self.analysis, figure_named(name, self.analysis.game))
            yield from self._judged(claim, actual, quotes.pop((name, claim), None))
        for stated in self._as_meant(list(quotes.values())[::-1]):
            if candidates := self._candidates(stated):
                yield from self._judged(stated.claim, self.match(stated) or candidates[0], stated)
            else:
                yield self.unchecked(stated)

    def match(self, stated: StatedFigure) -> Figure | None:
        if stated.bound:  # nearly any figure is under or over a number, so only its own will do
            own = self._named_by(stated)
            beyond = (one for one in own if (one.at(12) - stated.claim.value) * stated.bound >= 0)
            return next(beyond, None)
        return next((one for one in self._candidates(stated) if holds(stated.claim, one)), None)

    def unchecked(self, stated: StatedFigure) -> Finding:
        nearest = sorted(
            self._named_by(stated), key=lambda one: abs(one.at(12) - stated.claim.value)
        )
        hint = f" The nearest is {nearest[0].name}, {nearest[0].shown(4)}." if nearest else ""
        why = f"is no figure of this game that these words could mean.{hint} Check it"
        if stated.bet in BETS and stated.bet not in self.analysis.bets:
            bet = BETS[stated.bet]
            table = in_advice("one with --pays", "pays")
            why = f"is about {bet.title}, for which no table was read. Add {table}"
        said = f"{self.remarks.placed(stated.quote)}: {stated.claim.text}"
        return Finding("unchecked_figure", f"{said} {why}, or take it out.")

    def _judged(
        self, claim: Claim, actual: Figure, stated: StatedFigure | None
    ) -> Iterator[Check | Finding]:
        yield _check(claim, actual)
        if not holds(claim, actual):
            slips = dict(diagnoses(self.analysis, claim, actual, self._by_its_rules))
            place = f"{self.remarks.placed(stated.quote.place)}: " if stated else ""
            wrong = f"{place}{actual.name} is stated as {claim.text}, but it is {actual.shown(4)}."
            fix = "Apply them." if STATED_RULE in slips else f"State {like(claim, actual)}."
            message = " ".join([wrong, *slips.values(), fix])
            yield Finding("wrong_claim", message, tuple(slips))

    @cached_property
    def _by_its_rules(self) -> list[Figure]:
        other = under_stated_rules(self.analysis.game)
        return list(inventory(Analysis(other))) if other else []

    @cached_property
    def _by_measure(self) -> dict[str, list[Figure]]:
        found: dict[str, list[Figure]] = {}
        for one in inventory(self.analysis):
            found.setdefault(one.name.measure, []).append(one)
        return found

    def _candidates(self, stated: StatedFigure) -> list[Figure]:
        """The figures that a statement may mean, the likeliest first."""
        measures = [stated.measure] if stated.measure else []
        if not stated.sure:
            measures += [m for alike in ALIKE if stated.measure in (None, *alike) for m in alike]
        return [
            one
            for measure in dict.fromkeys(measures)
            for one in self._by_measure.get(measure, ())
            if stated.bet in (None, one.name.owner) and _is_about(one, stated)
        ]

    def _named_by(self, stated: StatedFigure) -> list[Figure]:
        """Only the figures with the very measure and subject that a statement gives."""
        return self._candidates(stated._replace(sure=True)) if stated.subject is not None else []

    def _as_meant(self, statements: list[StatedFigure]) -> list[StatedFigure]:
        """A column of returns is net, unless every row of it is right with the stake included."""
        gross = {
            s: s._replace(measure="payback") for s in statements if s.measure == "contribution"
        }
        net = {stated.bet for stated in gross.values() if not self.match(stated)}
        return [s if s.bet in net else gross.get(s, s) for s in statements]


def _is_about(one: Figure, stated: StatedFigure) -> bool:
    subject = one.name.line or WHOLE
    if stated.subject in (None, subject):
        return True
    is_precise = stated.claim.places is None or stated.claim.places >= LUCKY
    return stated.subject == WHOLE and not stated.sure and (is_precise or subject in EVENTS)


def _found(stated: StatedFigure, actual: Figure) -> Check:
    check = _check(stated.claim, actual)
    if not stated.bound:
        return check
    bound = f"{'over' if stated.bound > 0 else 'under'} {check.stated}"
    return check._replace(stated=bound, holds=True, margin=check.margin.replace("off", "inside"))


def _check(claim: Claim, actual: Figure) -> Check:
    is_percent = "%" in claim.text or (
        claim.places is None and actual.name.definition.unit == "rate"
    )
    places = max((claim.places or 0) + 2 - 2 * is_percent, 4)
    gap = abs((actual.at(places + 9) if actual.is_root else actual.value) - claim.value)
    shown = actual.shown(places)
    if actual.name.definition.unit == "rate" and not is_percent:
        shown = rounded(actual.value, places)
    off = f"{rounded(gap * 100, places)} points" if is_percent else rounded(gap, places)
    name = actual.name
    return Check(
        what=f"{name} squared" if actual.is_root else str(name),  # a root is no exact fraction
        title=f"{name.definition.title}: {lower_label(name.line)}"
        if name.line
        else name.definition.title,
        stated=claim.text,
        exact=actual.value,
        holds=holds(claim, actual),
        shown=shown,
        margin=f"{off} off" if gap else "exact",
        bet=name.owner,
    )
