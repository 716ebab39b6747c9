"""The user's own demands: limits on the edge or the return, and lists of tables."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.enumerator import result_counts
from analyzer.counting.round import Round
from analyzer.errors import InputError, at, listing
from analyzer.exact import percent, plain, rounded
from analyzer.game.bets import ANTE_PLAY, Bet
from analyzer.game.conditions import Ladder
from analyzer.game.model import Game
from analyzer.game.paytable import label
from analyzer.game.wagers import Wager, wagers_of
from analyzer.questions.compare import differing_lines, pays_meant
from analyzer.questions.findings import Check, Finding, Result
from analyzer.reading.names import bet_named
from analyzer.reading.numbers import parse_rate

Rate = str | Fraction
Rates = Rate | Iterable[Rate] | Mapping[str, Rate] | None  # "8%", "pair_plus=8%", or several


class Limit(NamedTuple):
    option: str  # such as "--max-edge"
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
        return self.option.startswith("--max") != self.is_on_return


def parse_limits(options: Mapping[str, Rates], games: list[Game]) -> list[Limit]:
    limits = []
    for option, given in options.items():
        if isinstance(given, Mapping):
            given = [f"{bet}={rate}" for bet, rate in given.items()]
        for one in [given] if isinstance(given, Rate) else given or ():
            name, _, text = str(one).rpartition("=")
            with at(option):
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
                    f"{floor.option} {floor.text} and {ceiling.option} {ceiling.text} leave no "
                    "room, so no table could pass. Swap them, or change one."
                )
    return limits


def edge_under_cap(one: BetAnalysis) -> Fraction:
    """The house edge of a bet that is staked by itself, under the game's cap."""
    game, bet = one.game, one.bet
    if game.max_payout is None or bet not in game.staked:
        return one.house_edge
    alone = game._replace(
        stakes={bet.stake: one.stake}, rules=game.rules._replace(fold_forfeits=())
    )
    return -Round(alone).mean / one.stake


def within_limits(one: BetAnalysis, limits: list[Limit]) -> Iterator[Result]:
    game, bet = one.game, one.bet
    if not (limits := [limit for limit in limits if limit.bet in (None, bet)]):
        return
    edge = edge_under_cap(one)
    capped = " under the cap" * (edge != one.house_edge)
    if game.max_payout is not None and bet.capped and bet not in game.staked:
        yield Finding(
            "unchecked_figure",
            f"The limits on {bet.title} were checked without the cap of "
            f"{plain(game.max_payout, grouped=True)}, whose cost depends on the stake. "
            f"Add the largest one, as in --stake {bet.stake}=100.",
        )
    for limit in limits:
        room = limit.edge - edge if limit.is_ceiling else edge - limit.edge
        measure, words = ("rtp", "return") if limit.is_on_return else ("house_edge", "house edge")
        value = 1 - edge if limit.is_on_return else edge
        bound, side = ("most", "above") if limit.option.startswith("--max") else ("least", "below")
        margin = f"{rounded(100 * abs(room), 4)} points {'inside' if room >= 0 else 'outside'}"
        yield Check(
            what=f"{bet.name}.{measure}{capped}",
            title=words + capped,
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
                f"{bet.title} has a {words} of {percent(value)}{capped}, {side} the {bound} "
                f"allowed, {percent(limit.rate)}. {fix} a pay.",
            )


def _list_check(one: BetAnalysis, name: str, stated: str, holds: bool) -> Check:
    shown = one.bet.section.shorthand(one.pays)
    what, title = f"{one.bet.name}.{name}", f"{name} pays"
    return Check(what, title, stated, one.house_edge, holds, shown, "", one.bet.name)


def approval(one: BetAnalysis, approved: list[Game]) -> Iterator[Result]:
    section = one.bet.section
    offering = [game for game in approved if one.bet in game.bets]
    same = [game for game in offering if pays_meant(game, one.bet) == pays_meant(one.game, one.bet)]
    has_terms = one.pays or one.game.raises or len(pays_meant(one.game, one.bet)) > 1
    if not approved or not (has_terms or same):
        return
    yield _list_check(one, "approved", (same or approved)[0].name, bool(same))
    if same:
        yield from _same_rules(one, [game for game in same if game.remarks is None])
        return
    advice = f"The list has no {section.title} table. Add one, or take the bet out."
    if tables := [game.pays(one.bet) for game in offering]:
        nearest = min(tables, key=lambda pays: len(differing_lines(section, (pays, one.pays))))
        lines = [label(line).lower() for line in differing_lines(section, (nearest, one.pays))]
        fix = f"change {listing(lines, 'and')}" if lines else "its lines or its wagers differ"
        advice = f"The nearest is {section.shorthand(nearest)}: {fix}."
    table = f"{section.title} {section.shorthand(one.pays)}"
    yield Finding("not_approved", f"{table} is not among the approved tables. {advice}")


def _same_rules(one: BetAnalysis, game_files: list[Game]) -> Iterator[Finding]:
    """A paste or a shorthand has no rules of its own, so only game files are compared."""
    differences = [(list(_differing_rules(one, game)), game.name) for game in game_files]
    if differences and all(keys for keys, _ in differences):
        keys, name = min(differences, key=lambda difference: len(difference[0]))
        yield Finding(
            "rules_differ",
            f"{one.bet.title} has the pays of the approved {name}, but differs from it in "
            f"{listing(keys, 'and')}. Change that, or approve a game with these rules.",
        )


def _differing_rules(one: BetAnalysis, other: Game) -> Iterator[str]:
    """A rule bears on a bet if changing it alone changes the bet's return table."""
    game, bet = one.game, one.bet
    for key, theirs in other.rules._asdict().items():
        if theirs != getattr(game.rules, key):
            changed = game._replace(rules=game.rules._replace(**{key: theirs}))
            if (
                any(changed.gaps_in_the_shoe())
                or BetAnalysis(changed, bet).outcomes != one.outcomes
            ):
                yield f"rules.{key}"
    if bet is ANTE_PLAY and game.raises_meant != other.raises_meant:
        yield "[raises]"
    if (bet.name in game.rules.fold_forfeits) != (bet.name in other.rules.fold_forfeits):
        yield "rules.fold_forfeits"
    if bet.capped and game.max_payout != other.max_payout:
        yield "table.max_payout"


def above_minimum(one: BetAnalysis, minimum: list[Game]) -> Iterator[Result]:
    for floor in (other for other in minimum if one.bet in other.bets):
        ours, theirs = ({w.name: w for w in wagers_of(g, [one.bet])} for g in (one.game, floor))
        tables = {*one.game.paytables, *floor.paytables}
        short = [
            finding
            for name, least in theirs.items()
            if least.section.name in tables
            for finding in _below(one.game, ours.get(name), least)
        ]
        stated = one.bet.section.shorthand(floor.pays(one.bet))
        yield _list_check(one, "minimum", stated, not short)
        yield from short


def _below(game: Game, wager: Wager | None, floor: Wager) -> Iterator[Finding]:
    title = floor.section.title
    if wager is None:
        yield Finding("below_minimum", f"The minimum has a {title} wager, and this game has none.")
        return
    sides, short = (wager, floor), {}
    order = floor.section.lines_with(wager.pays, floor.pays)
    for lines in _meeting_lines(game, wager.ladder, floor.ladder):
        paid = [w.section.paid_line(w.pays, line) for w, line in zip(sides, lines, strict=True)]
        pay, least = (w.pays.get(line or "") for w, line in zip(sides, paid, strict=True))
        if game.odds(wager.section, pay) < game.odds(wager.section, least):
            # Of the two lines that pay such a deal, the more special one says which deal it is.
            name = min(filter(None, paid), key=lambda line: (*order, line).index(line))
            short[name] = Finding(
                "below_minimum",
                f"{title}: {label(name).lower()} pays {pay or 'nothing'}, below the minimum. "
                f"Pay at least {least}.",
            )
    yield from short.values()


def _meeting_lines(game: Game, ours: Ladder, theirs: Ladder) -> list[tuple[str, str]]:
    """The lines of two ladders that one deal can make."""
    if ours == theirs:
        return [(line.name, line.name) for line in ours.lines]
    results = result_counts(game.rules.dealing, ours, theirs)
    return sorted((line, other) for (_, line), (_, other) in results)
