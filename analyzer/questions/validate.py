"""Whether a game's stated figures are true, and whether it keeps to the user's limits."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.lines import times_dealt
from analyzer.exact import percent, plain, rounded
from analyzer.game.bets import ANTE_PLAY, ENVY, PAIR_PLUS, PROGRESSIVE
from analyzer.game.model import Game
from analyzer.game.paytable import LOSE, Section, label
from analyzer.progress import watched
from analyzer.questions.claims import as_to_one
from analyzer.questions.compare import known_as
from analyzer.questions.findings import LEFT_OPEN, Check, Finding, Result
from analyzer.questions.limits import Rates, above_minimum, approval, parse_limits, within_limits
from analyzer.questions.stated import check_stated
from analyzer.reading.remarks import doubts, unread_rules


class Validation(NamedTuple):
    ok: bool
    findings: list[Finding]
    games: list[Game]
    checked: list[Check]
    analyses: list[Analysis]

    @property
    def confirmed(self) -> bool:
        """Nothing is wrong, and nothing that the source says was left unchecked."""
        return not any(f.severity == "error" or f.code in LEFT_OPEN for f in self.findings)


def validate(
    games: Game | Iterable[Game],
    *,
    min_edge: Rates = None,
    max_edge: Rates = None,
    approved: Game | Iterable[Game] = (),
    minimum: Game | Iterable[Game] = (),
    strict: bool = False,
    min_rtp: Rates = None,
    max_rtp: Rates = None,
) -> Validation:
    """Check each game's claims and tables. With `strict`, a warning fails too."""
    games, approved, minimum = _listed(games), _listed(approved), _listed(minimum)
    limits = parse_limits(
        {
            "--min-edge": min_edge,
            "--max-edge": max_edge,
            "--min-rtp": min_rtp,
            "--max-rtp": max_rtp,
        },
        games,
    )
    analyses = [analyze(game) for game in watched("Pricing", games)]
    findings: list[Finding] = []
    checked: list[Check] = []
    told: set[Finding] = set()  # the alternatives of one source share its doubts and rules
    for nth, (analysis, results) in enumerate(zip(analyses, check_stated(analyses), strict=True)):
        game = analysis.game
        lists = [*approved, *minimum] if nth == 0 else []  # a doubt about a list is one too
        remarks = [Finding("doubtful_reading", text) for g in (game, *lists) for text in doubts(g)]
        remarks += [Finding("unread_rule", text) for text in unread_rules(game)]
        results += [finding for finding in dict.fromkeys(remarks) if finding not in told]
        told.update(remarks)
        results += _cap(analysis)
        for one in analysis.bets.values():
            results += [*within_limits(one, limits), *approval(one, approved)]
            results += [*above_minimum(one, minimum), *_oddities(one)]
        if minimum and not any(floor.paytables.keys() & game.paytables.keys() for floor in minimum):
            results.append(
                Finding("no_minimum", "--minimum has no table for any of its bets. Add one.")
            )
        found = [r._replace(game=game.name) for r in results if isinstance(r, Finding)]
        findings += sorted(found, key=lambda finding: finding.severity)
        checked += [r._replace(game=nth) for r in results if isinstance(r, Check)]
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Validation(not failed, findings, games, checked, analyses)


def _listed(games: Game | Iterable[Game]) -> list[Game]:
    return [games] if isinstance(games, Game) else list(games)


def _cap(analysis: Analysis) -> Iterator[Finding]:
    cap = analysis.game.max_payout
    if cap is not None and analysis.round and (cost := analysis.round.cap_cost):
        yield Finding(
            "cap_lowers_return",
            f"At these stakes the cap of {plain(cap, grouped=True)} costs the player "
            f"{rounded(cost, 4)} a round, so the paytables overstate the return. "
            "Raise the cap or lower the stakes.",
        )


def _oddities(one: BetAnalysis) -> Iterator[Result]:
    if one.house_edge < 0:
        yield Finding(
            "player_advantage",
            f"{one.bet.title} has a house edge of {percent(one.house_edge)}: it favours the "
            "player. Lower a pay.",
        )
    yield from (*_missing(one), *_for_one(one))
    for section in one.game.sections_of(one.bet):
        yield from _order(one.game, section) if section is not ENVY else ()
    for section, line in one.unreachable:
        yield Finding(
            "unreachable_line",
            f"{section.title}: no deal is paid as {label(line).lower()}. Take the line out, or "
            "check the rules and the lines that are tried before it.",
        )


def _order(game: Game, section: Section) -> Iterator[Finding]:
    """Only built-in lines have an order of their own."""
    pays, ordered = game.paytables[section.name], section if section.tried else PAIR_PLUS.section
    best_first = ordered.best_first(game.rules.order.categories)
    lines = [line for line in best_first if line in ordered.lines and pays.get(line, LOSE) != LOSE]
    for better, weaker in pairwise(lines):
        if game.odds(section, pays[better]) < game.odds(section, pays[weaker]):
            yield Finding(
                "inverted_pays",
                f"{section.title}: {label(better).lower()} pays {pays[better]}, less than the "
                f"weaker {label(weaker).lower()} at {pays[weaker]}. Check for a swap.",
            )


def _missing(one: BetAnalysis) -> Iterator[Finding]:
    section = one.bet.section
    if one.bet is PROGRESSIVE or (one.bet is ANTE_PLAY and not one.pays.keys() & section.tried):
        return  # a progressive has no usual lines, and an Ante may have no bonus at all
    for line in section.usual:
        if line not in one.pays and times_dealt(one.game, section, line):
            falls = section.paid_line(one.pays, line)
            effect = f"is paid as a {label(falls).lower()}" if falls else "is paid nothing"
            yield Finding(
                "missing_line",
                f"{section.title} has no line for {label(line).lower()}, which {effect}. "
                f"Add {section.name}.{line} if it was lost.",
            )


def _for_one(one: BetAnalysis) -> Iterator[Finding]:
    if not any(pay.for_one for pay in one.pays.values()):
        return
    other = one.game.with_pays(one.bet.section.name, as_to_one(one.pays))
    pushes = any(pay.for_one and not pay.amount for pay in one.pays.values())
    if pushes or known_as(other, one.bet):
        meant = BetAnalysis(other, one.bet).house_edge
        yield Finding(
            "for_one",
            f'{one.bet.title} pays "for 1", which includes the stake'
            f"{', so its lowest line only pushes' * pushes}. The edge is "
            f"{percent(one.house_edge)} as written, and "
            f'{percent(meant)} if "to 1" was meant. If so, write that.',
        )
