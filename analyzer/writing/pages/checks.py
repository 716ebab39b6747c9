"""The pages of `validate` and `verify`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from analyzer.arguments import in_advice
from analyzer.counting.bets import BetAnalysis
from analyzer.english import counted, listing
from analyzer.exact import percent
from analyzer.game.figures import ROUND
from analyzer.game.model import Game
from analyzer.questions.compare import known_as
from analyzer.questions.validate import Validation
from analyzer.questions.validate.findings import ERRORS, LEFT_OPEN, Check
from analyzer.questions.validate.limits import edge_as_dealt
from analyzer.reading.remarks import notes_on_what_is_open, source_of, under_stated_rules
from analyzer.words.pays import pays_words
from analyzer.writing.document import Block, Document, Heading, Paragraph, Table, for_programs
from analyzer.writing.pages.common import notes_of
from analyzer.writing.pages.sources import basis_paragraphs, rules_data, unread_data

if TYPE_CHECKING:  # it imports numpy, which validating does without
    from analyzer.questions.verify import Verification

NOTHING_COMPARED = "Nothing was compared: there is no stated figure, limit or list to check"


def _validation_blocks(validation: Validation) -> list[Block]:
    """The verdict, the rules that it rests on, the evidence for each bet, and the findings."""
    several = len(validation.games) > 1
    heads, shown, data = ("Severity", "Code", "Finding"), [], []
    for finding in validation.findings:
        name = f"{finding.game}: " if several else ""
        data.append([finding.severity, finding.code, name + finding.message])
        shown.append(
            [finding.severity, finding.code, name * (not finding.quoted) + finding.summary]
        )
        shown += [["", "", str(one)] for one in finding.quoted]
    findings = Table(heads, shown, [Table(heads, data)]) if data else for_programs(Table(heads, []))
    lead = [Paragraph(verdict(validation)), *rule_paragraphs(validation)]
    return [*lead, *evidence_blocks(validation), findings]


def rule_paragraphs(validation: Validation) -> Iterator[Paragraph]:
    """Sources of which the same is to be said share their paragraphs."""
    sources: dict[str, list[Game]] = {}
    for game in validation.games:
        sources.setdefault(game.stated.source or game.name, []).append(game)
    said: dict[str, list[str]] = {}
    for source, games in sources.items():
        for paragraph in basis_paragraphs(games):
            said.setdefault(paragraph.text, []).append(source)
    for text, names in said.items():
        yield Paragraph(text if len(names) == len(sources) else f"{listing(names, 'and')}. {text}")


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
    entry, dealt = known_as(one.game, one.bet), edge_as_dealt(one)
    known = f"This is the published table {entry}." if entry else "The catalog has no such table."
    edge = f"The house edge of {one.bet.title} is {percent(one.house_edge)}"
    if dealt.when:
        edge += f", and {percent(dealt.value)}{dealt.when}"
    if stated := under_stated_rules(one.game):
        other = edge_as_dealt(BetAnalysis(stated, one.bet)).value
        if other != dealt.value:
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
    """One sentence."""
    findings, checked = validation.findings, validation.checked
    codes = {finding.code for finding in findings}
    errors, left_open = ([w for c, w in each.items() if c in codes] for each in (ERRORS, LEFT_OPEN))
    held = f"{sum(check.holds for check in checked):,} of {counted(len(checked), 'check')} held"
    warnings = counted(len(findings), "warning")
    if errors:
        said = f"Failed: {listing([*errors, *left_open], 'and')}" + (f" ({held})" * bool(checked))
    elif not validation.ok:
        said = f"Failed: {warnings} under --strict" + (f" ({held})" * bool(checked))
    elif left_open:
        said = (
            f"Still open: {listing(left_open, 'and')} ({held if checked else 'nothing compared'})"
        )
    else:
        said = f"Confirmed: {held}" if checked else NOTHING_COMPARED
        said += f", with {warnings}" if findings else ""
    if validation.accepted:
        said += f"; unread text was accepted {in_advice('with --accept-rules', 'accepted')}"
    return f"{said}."


def validation_page(validation: Validation) -> Document:
    keys = ("severity", "code", "message", "diagnoses", "game")
    findings = [{key: getattr(finding, key) for key in keys} for finding in validation.findings]
    firsts: dict[object, Game] = {}  # the alternatives of one source share its text
    for game in (*validation.games, *validation.lists):
        firsts.setdefault(source_of(game), game)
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
        "verdict": verdict(validation),
        "accepted": validation.accepted,
        "rules": [r | {"game": game.name} for game in validation.games for r in rules_data(game)],
        "unread": [u | {"game": game.name} for game in firsts.values() for u in unread_data(game)],
        "checked": checked,
        "findings": findings,
        "notes": notes,
    }
    return Document(_validation_blocks(validation), data, untold_notes(validation.games))


def untold_notes(games: list[Game]) -> list[str]:
    """Those that are no findings."""
    told = {note for game in games for note in notes_on_what_is_open(game)}
    return [note for note in notes_of(games) if note not in told]


def verification_blocks(verification: "Verification") -> list[Block]:
    rows = [[name, "agrees" if ok else "DIFFERS"] for name, ok in verification.checks]
    result = (
        "Everything agrees."
        if verification.ok
        else "The two counts differ: do not use these figures."
    )
    if verification.game.players > 1 and verification.game.stakes:
        result += " That is for one seat: the figures of the full table were not recounted."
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
