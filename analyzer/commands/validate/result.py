"""What `validate` found: its verdict, a row for each source, and the evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from analyzer.analysis.bets import BetAnalysis, brief_pays
from analyzer.analysis.claims import ERRORS, LEFT_OPEN, Check, Finding
from analyzer.commands.analyze import Analysis
from analyzer.commands.validate.limits import edge_as_dealt
from analyzer.english import capitalized, counted, listing
from analyzer.errors import in_advice
from analyzer.exact import percent
from analyzer.files import short_paths
from analyzer.game.model import UNREAD_TEXT, Game
from analyzer.game.words import pays_words
from analyzer.gamefiles.catalog import known_as
from analyzer.gamefiles.names import ROUND
from analyzer.gamefiles.remarks import (
    basis_paragraphs,
    notes_of,
    notes_on_what_is_open,
    rules_data,
    source_of,
    under_stated_rules,
    unread_data,
)
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Cell,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    rate,
    worded,
)

Verdict = Literal["confirmed", "open", "failed", "unreadable"]


class CheckedSource(NamedTuple):
    source: str  # its path, or whatever else it was given as
    verdict: Verdict
    reason: str
    is_a_file: bool
    finding: Finding | None  # the one that gives the reason
    validation: "Validation | None"  # of this source alone, if it could be read

    @property
    def standing(self) -> str:
        """Its verdict for a reader, who is told if it is open only for want of a check."""
        is_in_doubt = self.finding is not None and self.finding.code in LEFT_OPEN
        return "nothing compared" if self.verdict == "open" and not is_in_doubt else self.verdict


@dataclass(frozen=True, repr=False)
class Validation(Answer):
    ok: bool
    findings: list[Finding]
    games: list[Game]
    checked: list[Check]
    analyses: list[Analysis]
    lists: list[Game]  # the approved games and the minimums
    sources: Sequence[CheckedSource] = ()
    of_lists: Sequence[Finding] = ()  # those of the findings that are about the lists
    is_a_batch: bool = False  # it is of several sources, or of a folder

    RECORDS = "findings"

    def summary(self) -> str:
        passed = "confirmed" if self.checked else "nothing compared"
        verdict = "failed" if not self.ok else passed if self.confirmed else "not confirmed"
        codes = ", ".join(dict.fromkeys(finding.code for finding in self.findings))
        return f"{verdict}: {counted(len(self.checked), 'check')}, {codes or 'no findings'}"

    @property
    def confirmed(self) -> bool:
        """Nothing is wrong, and nothing that the source says was left unchecked."""
        is_flawed = any(f.severity == "error" or f.code in LEFT_OPEN for f in self.findings)
        return not (is_flawed or self.unreadable)

    @property
    def unreadable(self) -> list[CheckedSource]:
        return [source for source in self.sources if source.verdict == "unreadable"]

    @property
    def accepted(self) -> bool:
        """Whether it rests on a person's word for some unread text."""
        return any(game.rules_accepted for game in (*self.games, *self.lists))

    def document(self, layout: Layout) -> Document:
        keys = ("severity", "code", "message", "diagnoses", "game")
        findings = [{key: getattr(finding, key) for key in keys} for finding in self.findings]
        firsts: dict[object, Game] = {}  # the alternatives of one source share its text
        for game in (*self.games, *self.lists):
            firsts.setdefault(source_of(game), game)
        checked = [
            {
                **{
                    key: getattr(check, key)
                    for key in ("what", "stated", "exact", "holds", "shown")
                },
                "game": self.games[check.game].name,
            }
            for check in self.checked
        ]
        notes = notes_of(self.games)
        data = {
            "ok": self.ok,
            "confirmed": self.confirmed,
            "verdict": verdict(self),
            "accepted": self.accepted,
            "sources": [
                {"source": one.source, "verdict": one.verdict, "reason": one.reason}
                for one in self.sources
            ],
            "rules": [r | {"game": game.name} for game in self.games for r in rules_data(game)],
            "unread": [
                u | {"game": game.name} for game in firsts.values() for u in unread_data(game)
            ],
            "checked": checked,
            "findings": findings,
            "notes": notes,
        }
        if not self.is_a_batch:
            return Document(self.in_full(), data, notes_beside_findings(self.games))
        flawed = [one.validation for one in self.sources if one.validation and one.finding]
        told = notes_beside_findings([game for own in flawed for game in own.games])
        return Document(list(self._by_source()), data, told)

    def _by_source(self) -> Iterator[Block]:
        """A row for each source, and then more on those that need attention."""
        yield from (Paragraph(verdict(self)), table := _sources_table(self))
        yield from map(Paragraph, table.notes)
        if self.of_lists:
            yield from (Heading("Your lists"), _findings_table(self.of_lists))
        for name, source in zip(_short_names(self), self.sources, strict=True):
            if not (own := source.validation):
                yield from (Heading(name), Paragraph(capitalized(source.reason)))
            elif own.findings:
                yield from (Heading(name), own._findings())
                # Whoever accepts unread text must have seen the rules that are accepted.
                if any(finding.code == UNREAD_TEXT for finding in own.findings):
                    yield from rule_paragraphs(own)

    def in_full(self) -> list[Block]:
        """The verdict, and all that it rests on."""
        blocks = [Paragraph(verdict(self)), *rule_paragraphs(self), *evidence_blocks(self)]
        return [*blocks, self._findings()] if self.findings else blocks

    def _findings(self) -> Table:
        return _findings_table(self.findings, with_games=len(self.games) > 1)

    def named_tables(self, layout: Layout) -> Tables:
        sources: Tables = {"sources": lambda: [_sources_table(self)]}
        tables: Tables = {
            "findings": lambda: [self._findings()],
            "checked": lambda: (
                [t for _, t in _checks_by_bet(self) if t.rows] or [Table(CHECKS, [])]
            ),
        }
        return sources | tables if self.is_a_batch else tables | sources

    def caveats(self) -> list[str]:
        return [verdict(self)]


NOTHING_COMPARED = "Nothing was compared: there is no stated figure, limit or list to check"


CHECKS = ("Checked", "Stated", "Actual", "Margin", "Result")


STANDINGS = {
    "confirmed": "confirmed",
    "nothing compared": "with nothing compared",
    "open": "still open",
    "failed": "failed",
    "unreadable": "unreadable",
}


def _short_names(validation: Validation) -> list[str]:
    short = short_paths([one.source for one in validation.sources if one.is_a_file])
    return [short[one.source] if one.is_a_file else one.source for one in validation.sources]


def _sources_table(validation: Validation) -> Table:
    """A reader gets each table of a source on a line of its own, and the reason in a few words."""
    rows: list[list[Cell]] = []
    narrow: list[list[Cell]] = []
    for name, source in zip(_short_names(validation), validation.sources, strict=True):
        own, finding = source.validation, source.finding
        bets = [one for analysis in own.analyses for one in analysis.bets.values()] if own else []
        tables = [_table_name(one, has_rivals=bool(own and own.games[1:])) for one in bets]
        edges = [rate(one.house_edge) for one in bets]
        if finding:
            gist = (ERRORS | LEFT_OPEN).get(finding.code, f"a warning: {finding.code}")
            gist += ", in your lists" if own and finding not in own.findings else ""
        else:
            gist = (
                re.split(r"\. |\.$", source.reason)[0]
                if not own or own.checked
                else "no figure, limit or list"
            )
        listed = "; ".join(tables)
        edge = edges[0] if len(edges) == 1 else worded("; ".join(e.text() for e in edges), *edges)
        lead = name, source.standing
        rows.append([*lead, worded(listed, *tables), edge, worded(source.reason, gist)])
        narrow.append([*lead, worded(listed, *tables, gist), edge])
    is_tied = any(game.has_cap_or_forfeit for game in validation.games)
    table = Table(("Source", "Verdict", "Tables", "House edge", "Reason"), rows)
    table = table._replace(
        narrow=Table(("Source", "Verdict", "Tables and reason", "House edge"), narrow)
    )
    return table.noted("Each edge is for that bet alone, before any cap or forfeit." * is_tied)


def _table_name(one: BetAnalysis, *, has_rivals: bool) -> str:
    """One of a source's several tables has its heading too, if it was named by one."""
    title, pays = one.bet.section.title, brief_pays(one)
    is_by_its_pays = one.game.name.endswith(one.bet.section.shorthand(one.pays))
    return f"{one.game.name}: {pays}" if has_rivals and not is_by_its_pays else f"{title} {pays}"


def _findings_table(findings: Iterable[Finding], *, with_games: bool = False) -> Table:
    """A reader gets each place that a finding quotes on a row of its own."""
    rows = []
    for one in findings:
        name = f"{one.game}: " if with_games else ""
        shown = [one.summary, *map(str, one.quoted)] if one.quoted else [name + one.summary]
        rows.append([one.severity, one.code, worded(name + one.message, *shown)])
    return Table(("Severity", "Code", "Finding"), rows)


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


def evidence_blocks(validation: Validation) -> Iterator[Block]:
    for about, table in _checks_by_bet(validation):
        yield Paragraph(about)
        if table.rows:
            yield table


def _checks_by_bet(validation: Validation) -> Iterator[tuple[str, Table]]:
    """For each bet of each game, and for its round: what is to be said of it, and its checks."""
    rows: dict[tuple[int, str], list[list[str]]] = defaultdict(list)
    for c in validation.checked:
        result = "holds" if c.holds else "FAILS"
        rows[c.game, c.bet].append([c.title, c.stated, c.shown, c.margin, result])
    for nth, analysis in enumerate(validation.analyses):
        of = {"Game": analysis.game.name} if validation.games[1:] else {}
        name = f"{analysis.game.name}: " if of else ""
        for bet, one in analysis.bets.items():
            yield _evidence(one, name), Table(CHECKS, rows[nth, bet], of | {"Bet": one.bet.title})
        if of_round := rows[nth, ROUND]:
            yield (
                f"{name}The whole round.",
                Table(CHECKS, of_round, of | {"Bet": "The whole round"}),
            )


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
        f"{section.title}: {pays_words(one.game.paytables[section.name], one.game)}. "
        for section in one.game.wager_sections
        if section.bet == one.bet.name
    )
    return f"{lead}{pays_words(one.pays, one.game)}. {wagers}{known} {edge}."


def verdict(validation: Validation) -> str:
    """One sentence, and for a batch a second that counts the sources."""
    findings, checked = validation.findings, validation.checked
    codes = {finding.code for finding in findings}
    errors, left_open = ([w for c, w in each.items() if c in codes] for each in (ERRORS, LEFT_OPEN))
    errors += [f"{counted(len(validation.unreadable), 'source')} could not be checked"] * bool(
        validation.unreadable
    )
    held = held_words(checked)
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
    if validation.is_a_batch:
        times = Counter(source.standing for source in validation.sources)
        parts = [
            f"{times[standing]:,} {words}"
            for standing, words in STANDINGS.items()
            if times[standing]
        ]
        said += f". Of {counted(times.total(), 'source')}: {listing(parts, 'and')}"
    return f"{said}."


def held_words(checked: Sequence[Check]) -> str:
    return f"{sum(check.holds for check in checked):,} of {counted(len(checked), 'check')} held"


def fails(findings: Iterable[Finding], strict: bool) -> bool:
    return any(strict or finding.severity == "error" for finding in findings)


def notes_beside_findings(games: list[Game]) -> list[str]:
    """The notes that no finding already reports."""
    told = {note for game in games for note in notes_on_what_is_open(game)}
    return [note for note in notes_of(games) if note not in told]
