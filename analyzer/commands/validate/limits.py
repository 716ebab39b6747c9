"""The user's limits on the edge or the return, and what looks like a slip in a bet's pays."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.claims import Check, Finding, as_to_one
from analyzer.analysis.round import edge_in_round
from analyzer.counting.enumerator import meeting_lines
from analyzer.counting.lines import times_dealt
from analyzer.english import listing
from analyzer.errors import InputError, argument, at_argument, in_advice
from analyzer.exact import parse_rate, percent, plain, rounded
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    ENVY,
    LOSE,
    PAIR_PLUS,
    PROGRESSIVE,
    Bet,
    Section,
    builtin_ladder,
)
from analyzer.game.words import lower_label
from analyzer.gamefiles.catalog import known_as
from analyzer.gamefiles.names import bet_named

Rate = str | Fraction
Rates = Rate | Iterable[Rate] | Mapping[str, Rate] | None  # "8%", "pair_plus=8%", or several


class Limit(NamedTuple):
    option: str  # such as "max_edge"
    bet: Bet | None  # None for every bet
    rate: Fraction
    text: str

    @property
    def is_on_return(self) -> bool:
        return self.option.endswith("rtp")

    @property
    def edge(self) -> Fraction:
        return 1 - self.rate if self.is_on_return else self.rate

    @property
    def is_ceiling(self) -> bool:
        """Whether it bounds the edge from above, as a least return does."""
        return self.option.startswith("max") != self.is_on_return


def parse_limits(options: Mapping[str, Rates], games: list[Game]) -> list[Limit]:
    limits = []
    for option, given in options.items():
        if isinstance(given, Mapping):
            given = [f"{bet}={rate}" for bet, rate in given.items()]
        if given is not None and (isinstance(given, str) or not isinstance(given, Iterable)):
            given = [given]
        for one in given or ():
            name, _, text = str(one).rpartition("=")
            with at_argument(option):
                bet = bet_named(name, *games) if name else None
                if bet and not any(bet in game.bets for game in games):
                    raise InputError(f"no game here offers {bet.title}. Take that limit out.")
                rate = one if isinstance(one, Fraction) else parse_rate(text)
            limits.append(Limit(option, bet, rate, text.strip()))
    for floor in (limit for limit in limits if not limit.is_ceiling):
        for ceiling in (limit for limit in limits if limit.is_ceiling):
            share_a_bet = floor.bet == ceiling.bet or not (floor.bet and ceiling.bet)
            if share_a_bet and floor.edge > ceiling.edge:
                raise InputError(
                    f"{argument(floor.option, floor.text)} and "
                    f"{argument(ceiling.option, ceiling.text)} leave no room, so no table could "
                    "pass. Swap them, or change one."
                )
    return limits


class Edge(NamedTuple):
    value: Fraction
    when: str = ""  # to follow "house edge", if it is not the bet's own figure


def edge_as_dealt(one: BetAnalysis) -> Edge:
    """The house edge under the cap, which needs a stake, and with what a fold forfeits."""
    game, bet = one.game, one.bet
    is_capped = game.settings.max_payout is not None and bet.capped and bet in game.staked
    is_forfeited = bet.name in game.rules.fold_forfeits
    if not (is_capped or is_forfeited):
        return Edge(one.house_edge)
    dealt = game if is_capped else game.alone(bet)
    if is_forfeited:  # a source may give a side bet alone, but one cannot fold without an Ante
        dealt = dealt if ANTE_PLAY in game.bets else dealt.with_pays(ANTE_PLAY.section.name, {})
        dealt = dealt._replace(stakes={ANTE_PLAY.stake: Fraction(1), **dealt.stakes})
    causes = ["the cap"] * is_capped + ["the forfeit"] * is_forfeited
    edge = edge_in_round(dealt, bet)
    return Edge(edge, f" under {listing(causes, 'and')}" if edge != one.house_edge else "")


def least_edge(one: BetAnalysis) -> Edge:
    """The house edge against best play. A cap or a forfeit is no help, as some stakes escape it."""
    game = one.game
    if one.bet == ANTE_PLAY and game.settings.threshold is not None:
        best = BetAnalysis(game.having(threshold=None), one.bet)
        return Edge(best.house_edge, " under best play")
    return Edge(one.house_edge)


def cap_needs_a_stake(one: BetAnalysis, checked: str) -> Iterator[Finding]:
    game, bet = one.game, one.bet
    if game.settings.max_payout is not None and bet.capped and bet not in game.staked:
        yield Finding(
            "unchecked_figure",
            f"{bet.title} was held to {checked} without the cap of "
            f"{plain(game.settings.max_payout, grouped=True)}, whose cost depends on the stake. "
            f"Add the largest one, as in {in_advice(f'--stake {bet.stake}=100', 'stakes')}.",
        )


def within_limits(one: BetAnalysis, limits: list[Limit]) -> Iterator[Check | Finding]:
    """Each limit is held against the edge that comes nearest to breaking it."""
    game, bet = one.game, one.bet
    limits = [limit for limit in limits if limit.bet in (None, bet)]
    if any(limit.is_ceiling for limit in limits):
        yield from cap_needs_a_stake(one, "the limits")
    meters = {"": one}
    if limits and one.average_jackpot is not None and not game.is_at_its_average:
        meters[" at the average meter"] = BetAnalysis(game.having(jackpot=None), bet)
    for limit in limits:
        worst, edge_of = (max, edge_as_dealt) if limit.is_ceiling else (min, least_edge)
        edges = ((edge_of(priced), meter) for meter, priced in meters.items())
        edge, when = worst((edge.value, edge.when + meter) for edge, meter in edges)
        room = limit.edge - edge if limit.is_ceiling else edge - limit.edge
        measure, words = ("rtp", "return") if limit.is_on_return else ("house_edge", "house edge")
        value = 1 - edge if limit.is_on_return else edge
        bound, side = ("most", "above") if limit.option.startswith("max") else ("least", "below")
        margin = f"{rounded(100 * abs(room), 4)} points {'inside' if room >= 0 else 'outside'}"
        yield Check(
            what=f"{bet.name}.{measure}{when}",
            title=words + when,
            stated=f"at {bound} {limit.text}",
            exact=value,
            holds=room >= 0,
            shown=percent(value),
            margin=margin,
            bet=bet.name,
        )
        if room < 0:
            code, fix = (
                ("edge_too_high", "Raise") if limit.is_ceiling else ("edge_too_low", "Lower")
            )
            yield Finding(
                code,
                f"{bet.title} has a {words} of {percent(value)}{when}, {side} the {bound} "
                f"allowed, {percent(limit.rate)}. {fix} a pay.",
            )


# What looks like a slip in a bet's own pays, whatever anyone claims of it.


def likely_slips(one: BetAnalysis) -> Iterator[Finding]:
    edge, when = least_edge(one)
    if edge < 0:
        yield Finding(
            "player_advantage",
            f"{one.bet.title} has a house edge of {percent(edge)}{when}: it favours the player. "
            "Lower a pay.",
        )
    yield from _missing(one)
    for section in one.game.sections_of(one.bet):
        if section != ENVY:
            yield from (
                *_order(one.game, section),
                *_lines_that_pay_less(one.game, section),
                *_for_one(one, section),
            )
    for section, line in one.unreachable:
        yield Finding(
            "unreachable_line",
            f"{section.title}: no deal is paid as {lower_label(line, one.game.titles)}. "
            "Take the line out, or check the rules and the lines that are tried before it.",
        )


def _order(game: Game, section: Section) -> Iterator[Finding]:
    """Only built-in lines have an order of their own."""
    pays, ordered = game.paytables[section.name], section if section.tried else PAIR_PLUS.section
    best_first = ordered.best_first(game.rules.hand_ranking.categories)
    lines = [line for line in best_first if line in ordered.lines and pays.get(line, LOSE) != LOSE]
    for better, weaker in pairwise(lines):
        if game.odds(section, pays[better]) < game.odds(section, pays[weaker]):
            yield Finding(
                "inverted_pays",
                f"{section.title}: {lower_label(better, game.titles)} pays {pays[better]}, less "
                f"than the weaker {lower_label(weaker, game.titles)} at {pays[weaker]}. "
                "Check for a swap.",
            )


def _lines_that_pay_less(game: Game, section: Section) -> Iterator[Finding]:
    """An added line is tried first, so it can take a hand from a line that pays it more."""
    pays = game.paytables[section.name]
    if not (section.tried and section.added(pays)):
        return
    ladders = game.ladder(section), builtin_ladder(section.ladder)
    met = meeting_lines(game.rules.dealing, *ladders)
    for line in (line for line in section.added(pays) if pays[line] != LOSE):
        displaced = {section.paid_line(pays, own) for added, own in met if added == line}
        if higher := [
            f"{lower_label(other, game.titles)} at {pay}"
            for other, pay in pays.items()
            if other in displaced and game.odds(section, pay) > game.odds(section, pays[line])
        ]:
            yield Finding(
                "inverted_pays",
                f"{section.title}: {lower_label(line, game.titles)} pays {pays[line]}, and is "
                f"tried first, so it takes deals from {listing(higher, 'and')}. "
                "If that is not meant, narrow it.",
            )


def _missing(one: BetAnalysis) -> Iterator[Finding]:
    section = one.bet.section
    if one.bet == PROGRESSIVE or (one.bet == ANTE_PLAY and not one.pays.keys() & section.tried):
        return  # a progressive has no usual lines, and an Ante may have no bonus at all
    for line in section.usual:
        is_unpaid = line not in one.pays and times_dealt(one.game, section, line)
        if is_unpaid and not _is_narrowed(one.game, section, line):
            falls = section.paid_line(one.pays, line)
            effect = f"is paid as a {lower_label(falls)}" if falls else "is paid nothing"
            yield Finding(
                "missing_line",
                f"{section.title} has no line for {lower_label(line)}, which {effect}. "
                f"Add {in_advice(f'{section.name}.{line}', 'its pay')} if it was lost.",
            )


def _is_narrowed(game: Game, section: Section, line: str) -> bool:
    """Whether an added line pays only a part of this one, as jacks or better does of a pair."""
    met = meeting_lines(game.rules.dealing, game.ladder(section), builtin_ladder(section.ladder))
    return any(
        {own for first, own in met if first == added} == {line}
        for added in section.added(game.paytables[section.name])
    )


def _for_one(one: BetAnalysis, section: Section) -> Iterator[Finding]:
    pays = one.game.paytables[section.name]
    if not any(pay.for_one for pay in pays.values()):
        return
    other = one.game.with_pays(section.name, as_to_one(pays))
    pushes = any(pay.for_one and not pay.amount for pay in pays.values())
    if pushes or known_as(other, one.bet):
        meant = BetAnalysis(other, one.bet).house_edge
        yield Finding(
            "for_one",
            f'{section.title} pays "for 1", which includes the stake'
            f"{', so its lowest line only pushes' if pushes else ''}. The edge is "
            f"{percent(one.house_edge)} as written, and "
            f'{percent(meant)} if "to 1" was meant. If so, write that.',
        )
