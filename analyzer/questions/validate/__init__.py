"""Whether a game's stated figures are true, and whether it keeps to the user's limits."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.counting.analysis import Analysis
from analyzer.english import counted
from analyzer.exact import plain, rounded
from analyzer.game.model import Game
from analyzer.progress import watched
from analyzer.questions.validate.approved import above_minimum, approval
from analyzer.questions.validate.findings import LEFT_OPEN, Check, Finding
from analyzer.questions.validate.limits import Rates, parse_limits, within_limits
from analyzer.questions.validate.oddities import oddities
from analyzer.questions.validate.stated import check_stated
from analyzer.reading.load import Sources, games_of
from analyzer.reading.remarks import doubts, unread_rules
from analyzer.reading.source import read


class _Validation(NamedTuple):
    ok: bool
    findings: list[Finding]
    games: list[Game]
    checked: list[Check]
    analyses: list[Analysis]


class Validation(Answer, _Validation):
    def _gist(self) -> str:
        verdict = "failed" if not self.ok else "confirmed" if self.confirmed else "not confirmed"
        codes = ", ".join(dict.fromkeys(finding.code for finding in self.findings))
        return f"{verdict}: {counted(len(self.checked), 'check')}, {codes or 'no findings'}"

    @property
    def confirmed(self) -> bool:
        """Nothing is wrong, and nothing that the source says was left unchecked."""
        return not any(f.severity == "error" or f.code in LEFT_OPEN for f in self.findings)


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
) -> Validation:
    """Check each game's claims and tables. With `strict`, a warning fails too."""
    games, approved, minimum = games_of(games), _listed(approved), _listed(minimum)
    limits = parse_limits(
        {"min_edge": min_edge, "max_edge": max_edge, "min_rtp": min_rtp, "max_rtp": max_rtp}, games
    )
    analyses = [Analysis(game.checked()) for game in watched("Pricing", games)]
    findings: list[Finding] = []
    checked: list[Check] = []
    told: set[Finding] = set()  # the alternatives of one source share its doubts and rules
    for nth, (analysis, results) in enumerate(zip(analyses, check_stated(analyses), strict=True)):
        game = analysis.game
        lists = [*approved, *minimum] if nth == 0 else []  # their doubts go with the first game
        remarks = [Finding("doubtful_reading", text) for g in (game, *lists) for text in doubts(g)]
        remarks += [Finding("unread_rule", text) for text in unread_rules(game)]
        results += [finding for finding in dict.fromkeys(remarks) if finding not in told]
        told.update(remarks)
        results += _cap(analysis)
        for one in analysis.bets.values():
            results += [*within_limits(one, limits), *approval(one, approved)]
            results += [*above_minimum(one, minimum), *oddities(one)]
        if minimum and not any(floor.paytables.keys() & game.paytables.keys() for floor in minimum):
            results.append(
                Finding("no_minimum", "The minimum has no table for any of its bets. Add one.")
            )
        found = [r._replace(game=game.name) for r in results if isinstance(r, Finding)]
        findings += sorted(found, key=lambda finding: finding.severity)
        checked += [r._replace(game=nth) for r in results if isinstance(r, Check)]
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Validation(not failed, findings, games, checked, analyses)


def _listed(sources: Sources) -> list[Game]:
    """The games of a list are only compared with, so they may lack a stake or a meter."""
    return games_of(sources, lambda source: read(source).games())


def _cap(analysis: Analysis) -> Iterator[Finding]:
    cap = analysis.game.max_payout
    if cap is not None and analysis.round and (cost := analysis.round.cap_cost):
        yield Finding(
            "cap_lowers_return",
            f"At these stakes the cap of {plain(cap, grouped=True)} costs the player "
            f"{rounded(cost, 4)} a round, so the paytables overstate the return. "
            "Raise the cap or lower the stakes.",
        )
