"""`validate`: whether stated figures are true, and whether a game keeps to the user's limits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.claims import (
    ERRORS,
    LEFT_OPEN,
    Check,
    Finding,
    Judged,
    check_stated,
    headline,
)
from analyzer.commands.analyze import Analysis
from analyzer.commands.load import Sources, games_of
from analyzer.commands.read import read
from analyzer.commands.validate.approved import above_minimum, approval
from analyzer.commands.validate.limits import (
    Rates,
    edge_as_dealt,
    likely_slips,
    parse_limits,
    within_limits,
)
from analyzer.english import counted, listing
from analyzer.errors import InputError, in_advice
from analyzer.exact import percent, plain, rounded
from analyzer.game.model import UNCHECKED_FIGURE, UNREAD_TEXT, Game, OpenItem
from analyzer.game.words import pays_words
from analyzer.gamefiles.catalog import known_as
from analyzer.gamefiles.names import ROUND
from analyzer.gamefiles.remarks import (
    accepted,
    basis_paragraphs,
    left_open,
    notes_of,
    notes_on_what_is_open,
    rules_data,
    source_of,
    under_stated_rules,
    unread_data,
)
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import Block, Document, Layout, Paragraph, Table, worded
from analyzer.progress import watched


@dataclass(frozen=True, repr=False)
class Validation(Answer):
    ok: bool
    findings: list[Finding]
    games: list[Game]
    checked: list[Check]
    analyses: list[Analysis]
    lists: list[Game]  # the approved games and the minimums

    RECORDS = "findings"

    def summary(self) -> str:
        passed = "confirmed" if self.checked else "nothing compared"
        verdict = "failed" if not self.ok else passed if self.confirmed else "not confirmed"
        codes = ", ".join(dict.fromkeys(finding.code for finding in self.findings))
        return f"{verdict}: {counted(len(self.checked), 'check')}, {codes or 'no findings'}"

    @property
    def confirmed(self) -> bool:
        """Nothing is wrong, and nothing that the source says was left unchecked."""
        return not any(f.severity == "error" or f.code in LEFT_OPEN for f in self.findings)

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
            "rules": [r | {"game": game.name} for game in self.games for r in rules_data(game)],
            "unread": [
                u | {"game": game.name} for game in firsts.values() for u in unread_data(game)
            ],
            "checked": checked,
            "findings": findings,
            "notes": notes,
        }
        blocks = [Paragraph(verdict(self)), *rule_paragraphs(self), *evidence_blocks(self)]
        blocks += [_findings_table(self)] if findings else []
        return Document(blocks, data, notes_beside_findings(self.games))

    def named_tables(self, layout: Layout) -> Tables:
        return {
            "findings": lambda: [_findings_table(self)],
            "checked": lambda: (
                [t for _, t in _checks_by_bet(self) if t.rows] or [Table(CHECKS, [])]
            ),
        }

    def caveats(self) -> list[str]:
        return [verdict(self)]


def validate(
    games: Sources,
    *,
    min_edge: Rates = None,
    max_edge: Rates = None,
    approved: Sources = (),
    minimum: Sources = (),
    strict: bool = False,
    min_rtp: Rates = None,
    max_rtp: Rates = None,
    accept_rules: bool = False,
) -> Validation:
    """Check each game's claims and tables. With `strict`, a warning fails too.

    `accept_rules` is as for `load`, and covers the two lists as well.
    """
    games, approved, minimum = (
        [accepted(game) if accept_rules else game for game in each]
        for each in (games_of(games), _listed(approved), _listed(minimum))
    )
    limits = parse_limits(
        {"min_edge": min_edge, "max_edge": max_edge, "min_rtp": min_rtp, "max_rtp": max_rtp}, games
    )
    if not games:
        raise InputError("there is no game to validate. Give at least one.")
    analyses = [Analysis(game.checked()) for game in watched("Pricing", games)]
    findings: list[Finding] = []
    checked: list[Check] = []
    stated = check_stated(analyses)
    still_open = _by_source(games, stated, [*approved, *minimum])
    for nth, analysis in enumerate(analyses):
        game, results = analysis.game, [*stated[nth], *still_open[nth]]
        results += _cap(analysis)
        for one in analysis.bets.values():
            results += [*within_limits(one, limits), *approval(one, approved)]
            results += [*above_minimum(one, minimum), *likely_slips(one)]
            results += _forfeit(one, stated[nth])
        if minimum and not any(floor.paytables.keys() & game.paytables.keys() for floor in minimum):
            results.append(
                Finding("no_minimum", "The minimum has no table for any of its bets. Add one.")
            )
        found = [r._replace(game=game.name) for r in results if isinstance(r, Finding)]
        findings += sorted(found, key=lambda finding: finding.severity)
        checked += [r._replace(game=nth) for r in results if isinstance(r, Check)]
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Validation(not failed, findings, games, checked, analyses, [*approved, *minimum])


def _by_source(
    games: list[Game], stated: list[list[Judged]], lists: list[Game]
) -> list[list[Finding]]:
    """What is open in each source, told once, with the first game that it bears on."""
    sources: dict[object, tuple[int, Game, dict[OpenItem, None]]] = {}
    for nth, game in (*enumerate(games), *((-1, game) for game in lists)):
        figures = [one for one in stated[nth] if isinstance(one, OpenItem)] if nth >= 0 else []
        items = sources.setdefault(source_of(game), (max(nth, 0), game, {}))[2]
        items |= dict.fromkeys((*left_open(game), *figures))
    findings: list[list[Finding]] = [[] for _ in games]
    for nth, game, items in sources.values():
        alike: dict[object, list[OpenItem]] = {}
        for one in items:
            is_one_of_many = one.code in (UNREAD_TEXT, UNCHECKED_FIGURE)
            alike.setdefault(one.code if is_one_of_many else one, []).append(one)
        findings[nth] += (_finding(game, tuple(together)) for together in alike.values())
    return findings


def _finding(game: Game, items: tuple[OpenItem, ...]) -> Finding:
    code, count = items[0].code, len(items)
    if code == UNREAD_TEXT:
        accept = in_advice("add --accept-rules", "accept_rules")
        summary = (
            f"{counted(count, 'passage')} could not be understood, and may change the game. Read "
            f"{'them' if count > 1 else 'it'}, and if the rules are as shown, {accept}."
        )
    elif code == UNCHECKED_FIGURE:
        items = tuple(sorted(items, key=lambda one: one.quote.line))
        summary = (
            f"{counted(count, 'figure')} could not be tied to a table here, and so may be right or "
            "wrong. Check by hand, or say beside each which bet and table it is of."
        )
    else:
        return Finding(code, game.placed(items[0]))
    return Finding(code, game.placed(summary), quoted=items)


def _listed(sources: Sources) -> list[Game]:
    """The games of a list are only compared with, so they may lack a stake or a meter."""
    return games_of(sources, lambda source: read(source).games())


def _forfeit(one: BetAnalysis, stated: list[Judged]) -> Iterator[Finding]:
    """A stated edge or return is that of the bet alone, which is not what its player pays."""
    names = {f"{one.bet.name}.{figure.name.measure}" for figure in headline(one)}
    held = (check for check in stated if isinstance(check, Check) and check.holds)
    if one.bet.name in one.game.rules.fold_forfeits and any(c.what in names for c in held):
        edge = edge_as_dealt(BetAnalysis(one.game.having(max_payout=None), one.bet)).value
        if edge != one.house_edge:
            yield Finding(
                UNCHECKED_FIGURE,
                f"What is stated of {one.bet.title} holds only for a player who never folds. A "
                f"fold forfeits it, which makes its house edge {percent(edge)}. State that too.",
            )


def _cap(analysis: Analysis) -> Iterator[Finding]:
    cap = analysis.game.settings.max_payout
    if cap is not None and analysis.round and (cost := analysis.round.cap_cost):
        yield Finding(
            "cap_lowers_return",
            f"At these stakes the cap of {plain(cap, grouped=True)} costs the player "
            f"{rounded(cost, 4)} a round, so the paytables overstate the return. "
            "Raise the cap or lower the stakes.",
        )


NOTHING_COMPARED = "Nothing was compared: there is no stated figure, limit or list to check"

CHECKS = ("Checked", "Stated", "Actual", "Margin", "Result")


def _findings_table(validation: Validation) -> Table:
    """A reader gets each place that a finding quotes on a row of its own."""
    rows = []
    for one in validation.findings:
        name = f"{one.game}: " if validation.games[1:] else ""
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
        f"{section.title}: {pays_words(one.game.paytables[section.name])}. "
        for section in one.game.wager_sections
        if section.bet == one.bet.name
    )
    return f"{lead}{pays_words(one.pays)}. {wagers}{known} {edge}."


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


def notes_beside_findings(games: list[Game]) -> list[str]:
    """The notes that no finding already reports."""
    told = {note for game in games for note in notes_on_what_is_open(game)}
    return [note for note in notes_of(games) if note not in told]
