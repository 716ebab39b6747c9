"""The user's own limits on the edge or the return."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from analyzer.arguments import argument, at_argument, in_advice
from analyzer.counting.bets import BetAnalysis
from analyzer.counting.round import edge_in_round
from analyzer.english import listing
from analyzer.errors import InputError
from analyzer.exact import percent, plain, rounded
from analyzer.game.bets import ANTE_PLAY, Bet
from analyzer.game.model import Game
from analyzer.questions.validate.findings import Check, Finding
from analyzer.reading.names import bet_named
from analyzer.reading.numbers import parse_rate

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
    is_capped = game.max_payout is not None and bet.capped and bet in game.staked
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
    if one.bet == ANTE_PLAY and game.threshold is not None:
        best = BetAnalysis(game._replace(threshold=None), one.bet)
        return Edge(best.house_edge, " under best play")
    return Edge(one.house_edge)


def cap_needs_a_stake(one: BetAnalysis, checked: str) -> Iterator[Finding]:
    game, bet = one.game, one.bet
    if game.max_payout is not None and bet.capped and bet not in game.staked:
        yield Finding(
            "unchecked_figure",
            f"{bet.title} was held to {checked} without the cap of "
            f"{plain(game.max_payout, grouped=True)}, whose cost depends on the stake. "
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
        meters[" at the average meter"] = BetAnalysis(game._replace(jackpot=None), bet)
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
