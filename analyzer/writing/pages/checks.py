"""The pages of `validate` and `verify`."""

from collections import Counter
from typing import TYPE_CHECKING

from analyzer.counting.bets import BetAnalysis
from analyzer.english import counted, listing
from analyzer.exact import percent
from analyzer.game.figures import ROUND
from analyzer.questions.compare import known_as
from analyzer.questions.validate import Validation
from analyzer.questions.validate.findings import LEFT_OPEN, Check
from analyzer.questions.validate.limits import edge_under_cap
from analyzer.reading.remarks import under_stated_rules
from analyzer.words.pays import pays_words
from analyzer.writing.document import Block, Document, Heading, Paragraph, Table, for_programs
from analyzer.writing.pages.common import notes_of

if TYPE_CHECKING:  # it imports numpy, which validating does without
    from analyzer.questions.verify import Verification


def _validation_blocks(validation: Validation) -> list[Block]:
    """The evidence for each bet, then the findings, then the verdict."""
    several = len(validation.games) > 1
    rows = [
        [f.severity, f.code, (f"{f.game}: " if several else "") + f.message]
        for f in validation.findings
    ]
    findings = Table(("Severity", "Code", "Finding"), rows)
    shown = findings if rows else for_programs(findings)
    return [*evidence_blocks(validation), shown, Paragraph(verdict(validation))]


def evidence_blocks(validation: Validation) -> list[Block]:
    blocks: list[Block] = []
    checks: dict[tuple[int, str], list[Check]] = {}
    for check in validation.checked:
        checks.setdefault((check.game, check.bet), []).append(check)
    several = len(validation.games) > 1
    for nth, analysis in enumerate(validation.analyses):
        name = f"{analysis.game.name}: " if several else ""
        for bet, one in analysis.bets.items():
            blocks += [Paragraph(_evidence(one, name)), *_checks_table(checks.get((nth, bet)))]
        if whole_round := checks.get((nth, ROUND)):
            blocks += [Paragraph(f"{name}The whole round."), *_checks_table(whole_round)]
    return blocks


def _evidence(one: BetAnalysis, name: str) -> str:
    title = one.bet.section.title
    lead = name if name.startswith(title) else f"{name}{title}: "
    entry, capped = known_as(one.game, one.bet), edge_under_cap(one)
    known = f"This is the published table {entry}." if entry else "The catalog has no such table."
    edge = f"The house edge of {one.bet.title} is {percent(one.house_edge)}"
    if capped != one.house_edge:
        edge += f", and {percent(capped)} under the cap"
    if stated := under_stated_rules(one.game):
        other = edge_under_cap(BetAnalysis(stated, one.bet))
        if other != capped:
            edge += f". Under the rules that the source states, it would be {percent(other)}"
    wagers = "".join(
        f"{section.title}: {pays_words(one.game.paytables[section.name])}. "
        for section in one.game.wager_sections
        if section.bet == one.bet.name
    )
    return f"{lead}{pays_words(one.pays)}. {wagers}{known} {edge}."


def _checks_table(checks: list[Check] | None) -> list[Block]:
    rows = [
        [c.title, c.stated, c.shown, c.margin, "holds" if c.holds else "FAILS"]
        for c in checks or ()
    ]
    return [Table(("Checked", "Stated", "Actual", "Margin", "Result"), rows, ())] if rows else []


def verdict(validation: Validation) -> str:
    findings, checked = validation.findings, validation.checked
    errors = sum(finding.severity == "error" for finding in findings)
    codes = Counter(finding.code for finding in findings)
    left_open = [counted(codes[code], words) for code, words in LEFT_OPEN.items() if codes[code]]
    warnings = len(findings) - errors
    tally = f"{sum(check.holds for check in checked):,} of {counted(len(checked), 'check')} held."
    if not checked:
        tally = "Only the pays were checked, and no figure or limit."
    if left_open:
        tally += f" Still open: {listing(left_open, 'and')}."
    if not validation.ok:
        return (
            f"Failed, with {counted(errors, 'error')} and {counted(warnings, 'warning')}. {tally}"
        )
    if not validation.confirmed:
        return f"No error was found, but not all could be checked. {tally}"
    if warnings:
        return f"Confirmed, with {counted(warnings, 'warning')}. {tally}"
    return f"Confirmed. {tally}"


def validation_page(validation: Validation) -> Document:
    findings = [{"severity": f.severity, **f._asdict()} for f in validation.findings]
    checked = [
        {
            **{key: getattr(check, key) for key in ("what", "stated", "exact", "holds", "shown")},
            "game": validation.games[check.game].name,
        }
        for check in validation.checked
    ]
    notes = notes_of(validation.games)
    data = {
        "ok": validation.ok,
        "confirmed": validation.confirmed,
        "checked": checked,
        "findings": findings,
        "notes": notes,
    }
    told = {finding.message for finding in validation.findings}
    return Document(_validation_blocks(validation), data, [n for n in notes if n not in told])


def verification_blocks(verification: "Verification") -> list[Block]:
    rows = [[name, "agrees" if ok else "DIFFERS"] for name, ok in verification.checks]
    result = (
        "Everything agrees."
        if verification.ok
        else "The two counts differ: do not use these figures."
    )
    if hands := verification.differing_hands:
        result += f" The tallies differ for {counted(len(hands), 'hand')}, such as {hands[0]}."
    return [
        Table(("Check", "Result"), rows),
        Paragraph(
            f"All {verification.deals:,} deals were recounted hand by hand, with a separate "
            f"ranking, reading of conditions and settlement, and no symmetry. {result}"
        ),
    ]


def verification_page(verification: "Verification") -> Document:
    data = {
        "ok": verification.ok,
        "deals": verification.deals,
        "checks": [check._asdict() for check in verification.checks],
        "differing_hands": verification.differing_hands,
    }
    blocks = [
        Heading(f"Verification of {verification.game.name}", 1),
        *verification_blocks(verification),
    ]
    return Document(blocks, data, verification.game.notes)
