"""Whether a game's stated figures are true, and whether it keeps to the user's limits."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.arguments import in_advice
from analyzer.counting.analysis import Analysis
from analyzer.counting.bets import BetAnalysis
from analyzer.english import counted
from analyzer.errors import InputError
from analyzer.exact import percent, plain, rounded
from analyzer.game.model import Game
from analyzer.game.stated import UNCHECKED_FIGURE, UNREAD_TEXT, OpenItem
from analyzer.progress import watched
from analyzer.questions.validate.approved import above_minimum, approval
from analyzer.questions.validate.findings import LEFT_OPEN, Check, Finding
from analyzer.questions.validate.inventory import headline
from analyzer.questions.validate.limits import Rates, edge_as_dealt, parse_limits, within_limits
from analyzer.questions.validate.oddities import oddities
from analyzer.questions.validate.stated import Judged, check_stated
from analyzer.reading.changes import accepted
from analyzer.reading.load import Sources, games_of
from analyzer.reading.remarks import left_open, source_of
from analyzer.reading.source import read


class _Validation(NamedTuple):
    ok: bool
    findings: list[Finding]
    games: list[Game]
    checked: list[Check]
    analyses: list[Analysis]
    lists: list[Game]  # the approved games and the minimums


class Validation(Answer, _Validation):
    def _gist(self) -> str:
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
            results += [*above_minimum(one, minimum), *oddities(one)]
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
        edge = edge_as_dealt(BetAnalysis(one.game._replace(max_payout=None), one.bet)).value
        if edge != one.house_edge:
            yield Finding(
                UNCHECKED_FIGURE,
                f"What is stated of {one.bet.title} holds only for a player who never folds. A "
                f"fold forfeits it, which makes its house edge {percent(edge)}. State that too.",
            )


def _cap(analysis: Analysis) -> Iterator[Finding]:
    cap = analysis.game.max_payout
    if cap is not None and analysis.round and (cost := analysis.round.cap_cost):
        yield Finding(
            "cap_lowers_return",
            f"At these stakes the cap of {plain(cap, grouped=True)} costs the player "
            f"{rounded(cost, 4)} a round, so the paytables overstate the return. "
            "Raise the cap or lower the stakes.",
        )
