"""`validate`: whether stated figures are true, and whether a game keeps to the user's limits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.claims import (
    LEFT_OPEN,
    Check,
    Finding,
    Judged,
    check_stated,
    headline,
)
from analyzer.commands.analyze import Analysis
from analyzer.commands.load import (
    Changes,
    Loaded,
    Sources,
    is_a_folder,
    load_each,
    offering,
    one_or_more,
    path_of,
    without_folders,
)
from analyzer.commands.read import place_of, read
from analyzer.commands.validate.approved import above_minimum, approval
from analyzer.commands.validate.limits import (
    Limit,
    Rates,
    edge_as_dealt,
    likely_slips,
    parse_limits,
    within_limits,
)
from analyzer.commands.validate.result import (
    NOTHING_COMPARED,
    CheckedSource,
    Validation,
    Verdict,
    fails,
    held_words,
)
from analyzer.english import counted
from analyzer.errors import InputError, in_advice
from analyzer.exact import percent, plain, rounded
from analyzer.game.model import UNCHECKED_FIGURE, UNREAD_TEXT, Game, OpenItem
from analyzer.gamefiles.remarks import (
    accepted,
    left_open,
    source_of,
)
from analyzer.progress import watched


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
    **changes: Unpack[Changes],
) -> Validation:
    """Check each game's claims and tables. With `strict`, a warning fails too.

    The other keywords are those of `load`, and `accept_rules` covers the two lists as well. Of
    several sources, one that cannot be used is reported with the rest, and raises no error.
    """
    if not (given := one_or_more(games)):
        raise InputError("there is no game to validate. Give at least one.")
    is_a_batch = len(given) > 1 or is_a_folder(given[0])
    approved, minimum = (_listed(each, changes.get("accept_rules")) for each in (approved, minimum))
    loaded = _by_their_source(load_each(given, changes, keep_going=is_a_batch))
    bounds = {"min_edge": min_edge, "max_edge": max_edge, "min_rtp": min_rtp, "max_rtp": max_rtp}
    validation = validate_loaded(loaded, bounds, approved, minimum, strict, is_a_batch=is_a_batch)
    return replace(validation, is_a_batch=len(loaded) > 1 or is_a_folder(given[0]))


def validate_loaded(
    loaded: list[Loaded],
    bounds: Mapping[str, Rates],
    approved: list[Game],
    minimum: list[Game],
    strict: bool = False,
    *,
    is_a_batch: bool,
) -> Validation:
    """The same, for a caller that has read the sources itself."""
    is_any_lost = any(one.error for one in loaded)
    offered = offering((game for one in loaded for game in one.games), or_any=is_any_lost)
    standard = _Standard(parse_limits(bounds, [offered]), approved, minimum, strict)
    of_lists = [finding for found in _by_source(standard.lists) for finding in found]

    def judged(one: Loaded) -> CheckedSource:
        try:
            return _unreadable(one, one.error) if one.error else _checked(one, standard, of_lists)
        except InputError as error:
            if not is_a_batch:
                raise
            return _unreadable(one, str(error))

    sources = [*map(judged, watched("Checking", loaded))]
    return _together(sources, of_lists, standard, is_a_batch)


class _Standard(NamedTuple):
    """What the user holds every game to."""

    limits: list[Limit]
    approved: list[Game]
    minimum: list[Game]
    strict: bool

    @property
    def lists(self) -> list[Game]:
        return [*self.approved, *self.minimum]


def _by_their_source(loaded: list[Loaded]) -> list[Loaded]:
    """The alternative tables of one file may come as a game each. They are still one source."""
    together: dict[object, Loaded] = {}
    for nth, one in enumerate(loaded):
        is_a_part = isinstance(one.source, Game) and one.games and one.games[0].stated.source
        first = together.setdefault(source_of(one.games[0]) if is_a_part else nth, one)
        if first is not one:
            first.games.extend(one.games)
    return list(together.values())


def _validated(games: list[Game], standard: _Standard) -> Validation:
    """The games of one source. What is open in the user's lists is left to the caller."""
    limits, approved, minimum, strict = standard
    analyses = [Analysis(game) for game in watched("Pricing", games)]
    findings: list[Finding] = []
    checked: list[Check] = []
    stated = check_stated(analyses)
    still_open = _by_source(games, stated)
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
    return Validation(
        not fails(findings, strict), findings, games, checked, analyses, standard.lists
    )


def _name_of(loaded: Loaded) -> str:
    if isinstance(loaded.source, Game):
        return loaded.source.stated.source or loaded.source.name
    return path_of(loaded.source) or place_of(loaded.source)


def _unreadable(loaded: Loaded, error: str) -> CheckedSource:
    name, is_a_file = _name_of(loaded), path_of(loaded.source) is not None
    return CheckedSource(name, "unreadable", error.removeprefix(f"{name}: "), is_a_file, None, None)


def _checked(loaded: Loaded, standard: _Standard, of_lists: list[Finding]) -> CheckedSource:
    """A source is not confirmed if nothing was checked, or if a list is itself in doubt."""
    name, own = _name_of(loaded), _validated(loaded.games, standard)
    findings = [*own.findings, *of_lists]
    worst = min(findings, key=lambda f: (f.severity, f.code not in LEFT_OPEN), default=None)
    is_in_doubt = any(finding.code in LEFT_OPEN for finding in findings)
    verdict: Verdict = "confirmed" if own.checked and not is_in_doubt else "open"
    verdict = "failed" if fails(findings, standard.strict) else verdict
    reason = f"{held_words(own.checked) if own.checked else NOTHING_COMPARED}."
    if worst and (own.checked or is_in_doubt or verdict == "failed"):
        reason = worst.message.removeprefix(f"{name}: ")
    return CheckedSource(name, verdict, reason, path_of(loaded.source) is not None, worst, own)


def _together(
    sources: list[CheckedSource], of_lists: list[Finding], standard: _Standard, is_a_batch: bool
) -> Validation:
    findings: list[Finding] = []
    checked: list[Check] = []
    analyses: list[Analysis] = []
    for own in filter(None, (source.validation for source in sources)):
        findings += own.findings
        checked += [check._replace(game=len(analyses) + check.game) for check in own.checked]
        analyses += own.analyses
    games = [analysis.game for analysis in analyses]
    of_lists = [finding._replace(game=games[0].name if games else "") for finding in of_lists]
    findings += of_lists
    ok = not fails(findings, standard.strict) and all(source.validation for source in sources)
    return Validation(
        ok, findings, games, checked, analyses, standard.lists, sources, of_lists, is_a_batch
    )


def _by_source(games: list[Game], stated: Sequence[list[Judged]] = ()) -> list[list[Finding]]:
    """What is open in each source, told once, with the first game that it bears on."""
    sources: dict[object, tuple[int, dict[OpenItem, None]]] = {}
    for nth, game in enumerate(games):
        figures = [one for one in stated[nth] if isinstance(one, OpenItem)] if stated else []
        items = sources.setdefault(source_of(game), (nth, {}))[1]
        items |= dict.fromkeys((*left_open(game), *figures))
    findings: list[list[Finding]] = [[] for _ in games]
    for nth, items in sources.values():
        alike: dict[object, list[OpenItem]] = {}
        for one in items:
            is_one_of_many = one.code in (UNREAD_TEXT, UNCHECKED_FIGURE)
            alike.setdefault(one.code if is_one_of_many else one, []).append(one)
        findings[nth] += (_finding(games[nth], tuple(together)) for together in alike.values())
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


def _listed(sources: Sources, accept_rules: bool | None) -> list[Game]:
    """The games of a list are only compared with, so they may lack a stake or a meter."""
    games = [
        game
        for source in without_folders(one_or_more(sources))
        for game in ([source] if isinstance(source, Game) else read(source).games())
    ]
    return [accepted(game) if accept_rules else game for game in games]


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
