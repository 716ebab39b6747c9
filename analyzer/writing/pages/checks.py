"""The pages of `validate` and `verify`."""

from typing import TYPE_CHECKING

from analyzer.questions.validate import Validation
from analyzer.writing.document import Block, Document, Heading, Paragraph, Table, counted
from analyzer.writing.pages.common import notes_of

if TYPE_CHECKING:  # it imports numpy, which validating does without
    from analyzer.questions.verify import Verification


def validation_blocks(validation: Validation) -> list[Block]:
    findings, games = validation.findings, validation.games
    errors = sum(finding.severity == "error" for finding in findings)
    claims = sum(len(game.claims) for game in games)
    summary = Paragraph(
        f"{'Passed' if validation.ok else 'Failed'}: {counted(errors, 'error')} and "
        f"{counted(len(findings) - errors, 'warning')} in {counted(len(games), 'game')}, "
        f"with {counted(claims, 'stated figure')} checked."
        + (
            " Read the notes on how it was understood."
            if any("not used" in n for n in notes_of(games))
            else ""
        )
    )
    rows = [
        [f.severity, f.code, f"{f.game}: {f.message}" if len(games) > 1 else f.message]
        for f in findings
    ]
    return [Table(("Severity", "Code", "Finding"), rows), summary] if rows else [summary]


def validation_page(validation: Validation) -> Document:
    findings = [{"severity": f.severity, **f._asdict()} for f in validation.findings]
    notes = notes_of(validation.games)
    data = {"ok": validation.ok, "findings": findings, "notes": notes}
    return Document(validation_blocks(validation), data, notes)


def verification_blocks(verification: "Verification") -> list[Block]:
    rows = [[name, "agrees" if ok else "DIFFERS"] for name, ok in verification.checks]
    verdict = (
        "Everything agrees."
        if verification.ok
        else "The two counts differ: do not use these figures."
    )
    if hands := verification.differing_hands:
        verdict += f" The tallies differ for {counted(len(hands), 'hand')}, such as {hands[0]}."
    return [
        Table(("Check", "Result"), rows),
        Paragraph(
            f"All {verification.deals:,} deals were recounted one by one, with a separate ranking "
            f"and settlement and no symmetry. {verdict}"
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
