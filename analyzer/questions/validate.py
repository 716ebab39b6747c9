"""Whether a game's stated figures are true, and whether it keeps to the user's limits."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.counting.bets import BetAnalysis
from analyzer.errors import InputError, at, listing
from analyzer.exact import percent, plain, rounded
from analyzer.game.bets import ANTE_PLAY, PROGRESSIVE
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, label
from analyzer.questions.claims import as_to_one, diagnoses, holds, like
from analyzer.questions.compare import differing_lines, known_as
from analyzer.questions.figures import figure
from analyzer.reading.numbers import parse_rate

Severity = Literal["error", "warning"]
SEVERITY: dict[str, Severity] = {
    "wrong_claim": "error",
    "player_advantage": "error",
    "edge_too_low": "error",
    "edge_too_high": "error",
    "not_approved": "error",
    "below_minimum": "error",
    "inverted_pays": "warning",
    "missing_line": "warning",
    "for_one": "warning",
    "cap_lowers_return": "warning",
    "no_minimum": "warning",
}


class Finding(NamedTuple):
    code: str
    message: str
    diagnoses: tuple[str, ...] = ()  # for a wrong claim, the codes of the slips that would give it
    game: str = ""

    @property
    def severity(self) -> Severity:
        return SEVERITY[self.code]


class Validation(NamedTuple):
    ok: bool
    findings: list[Finding]
    games: list[Game]


def validate(
    games: Game | Iterable[Game],
    *,
    min_edge: str | Fraction | None = None,
    max_edge: str | Fraction | None = None,
    approved: Game | Iterable[Game] = (),
    minimum: Game | Iterable[Game] = (),
    strict: bool = False,
) -> Validation:
    """Check each game's claims and tables. With `strict`, a warning fails too."""
    games, approved, minimum = _listed(games), _listed(approved), _listed(minimum)
    with at("--min-edge"):
        least = None if min_edge is None else parse_rate(min_edge)
    with at("--max-edge"):
        most = None if max_edge is None else parse_rate(max_edge)
    if least is not None and most is not None and least > most:
        raise InputError("--min-edge is above --max-edge, so no table could pass. Swap them.")
    findings = []
    for game in games:
        analysis = analyze(game)
        found = [*_claims(analysis), *_cap(analysis)]
        for one in analysis.bets.values():
            found += [*_edge(one, least, most), *_approval(one, approved), *_minimum(one, minimum)]
            found += [*_order(one), *_missing(one), *_for_one(one)]
        if minimum and not any(floor.paytables.keys() & game.paytables.keys() for floor in minimum):
            found.append(
                Finding("no_minimum", "--minimum has no table for any of its bets. Add one.")
            )
        found.sort(key=lambda finding: finding.severity)
        findings += [finding._replace(game=game.name) for finding in found]
    failed = any(strict or finding.severity == "error" for finding in findings)
    return Validation(not failed, findings, games)


def _listed(games: Game | Iterable[Game]) -> list[Game]:
    return [games] if isinstance(games, Game) else list(games)


def _claims(analysis: Analysis) -> Iterator[Finding]:
    for name, claim in analysis.game.claims.items():
        with at(f"claims.{name}"):
            actual = figure(analysis, name)
        if not holds(claim, actual):
            slips = dict(diagnoses(analysis, claim, actual))
            stated = f"{name} is stated as {claim.text}, but it is {actual.shown(4)}."
            message = " ".join([stated, *slips.values(), f"State {like(claim, actual)}."])
            yield Finding("wrong_claim", message, tuple(slips))


def _cap(analysis: Analysis) -> Iterator[Finding]:
    cap = analysis.game.max_payout
    if cap is not None and analysis.round and (cost := analysis.round.cap_cost):
        yield Finding(
            "cap_lowers_return",
            f"At these stakes the cap of {plain(cap, grouped=True)} costs the player "
            f"{rounded(cost, 4)} a round, so the paytables overstate the return. "
            "Raise the cap or lower the stakes.",
        )


def _edge(one: BetAnalysis, least: Fraction | None, most: Fraction | None) -> Iterator[Finding]:
    edge = f"{one.bet.title} has a house edge of {percent(one.house_edge)}"
    if one.house_edge < 0:
        yield Finding("player_advantage", f"{edge}: it favours the player. Lower a pay.")
    if least is not None and one.house_edge < least:
        yield Finding(
            "edge_too_low", f"{edge}, below the least allowed, {percent(least)}. Lower a pay."
        )
    if most is not None and one.house_edge > most:
        yield Finding(
            "edge_too_high", f"{edge}, above the most allowed, {percent(most)}. Raise a pay."
        )


def _tables(one: BetAnalysis, games: list[Game]) -> list[Paytable]:
    return [game.pays(one.bet) for game in games if one.bet in game.bets]


def _approval(one: BetAnalysis, approved: list[Game]) -> Iterator[Finding]:
    section, tables = one.bet.section, _tables(one, approved)
    if not approved or not one.pays or section.essence(one.pays) in map(section.essence, tables):
        return
    advice = f"The list has no {section.title} table. Add one, or take the bet out."
    if tables:
        nearest = min(tables, key=lambda pays: len(differing_lines(section, (pays, one.pays))))
        lines = [label(line).lower() for line in differing_lines(section, (nearest, one.pays))]
        advice = f"The nearest is {section.shorthand(nearest)}: change {listing(lines, 'and')}."
    table = f"{section.title} {section.shorthand(one.pays)}"
    yield Finding("not_approved", f"{table} is not among the approved tables. {advice}")


def _minimum(one: BetAnalysis, minimum: list[Game]) -> Iterator[Finding]:
    section, game = one.bet.section, one.game
    for floor in _tables(one, minimum):
        for line in differing_lines(section, (floor, one.pays)):
            pay, least = section.pay(one.pays, line), section.pay(floor, line)
            if game.odds(one.bet, pay) < game.odds(one.bet, least):
                yield Finding(
                    "below_minimum",
                    f"{section.title}: {label(line).lower()} pays {pay or 'nothing'}, below the "
                    f"minimum. Pay at least {least}.",
                )


def _order(one: BetAnalysis) -> Iterator[Finding]:
    section, pays = one.bet.section, one.pays
    lines = [line for line in section.best_first(one.game.rules.order.categories) if line in pays]
    for better, weaker in pairwise(lines):
        if one.game.odds(one.bet, pays[better]) < one.game.odds(one.bet, pays[weaker]):
            yield Finding(
                "inverted_pays",
                f"{section.title}: {label(better).lower()} pays {pays[better]}, less than the "
                f"weaker {label(weaker).lower()} at {pays[weaker]}. Check for a swap.",
            )


def _missing(one: BetAnalysis) -> Iterator[Finding]:
    section = one.bet.section
    if one.bet is PROGRESSIVE or (one.bet is ANTE_PLAY and not one.pays):
        return  # a progressive has no usual lines, and an Ante may have no bonus at all
    for line in section.usual:
        if line not in one.pays:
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
