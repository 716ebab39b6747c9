"""From cards to a result, and from a result to money. All that settles a bet settles here."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from analyzer.exact import Exact
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.bets.bet import Bet
from analyzer.game.cards import Hand, Shape, shape_of
from analyzer.game.model import Game
from analyzer.game.ranking import Ranking, Strength
from analyzer.game.rules import Showdown

ANTE_PARTS = ("ante", "play", "ante_bonus")
CAP = "cap"


class Result(NamedTuple):
    """All that money depends on in one deal."""

    line: str  # of the player's hand
    showdown: Showdown
    shared_lines: tuple[tuple[str, str], ...] = ()  # (bet, line) for each bet on both hands

    def line_for(self, bet: Bet) -> str:
        return dict(self.shared_lines)[bet.name] if bet.both_hands else self.line


@cache
def _rater(ranking: Ranking) -> Callable[[Hand], tuple[Strength, str]]:
    """A hand's strength and line. Equal ratings share one object, which keeps lookups quick."""
    shared: dict[tuple[Strength, str], tuple[Strength, str]] = {}

    def rate(hand: Hand) -> tuple[Strength, str]:
        rating = ranking.strength(shape_of(hand)), ranking.line(hand)
        return shared.setdefault(rating, rating)

    return cache(rate)


def referee(
    ranking: Ranking, qualifier: Shape, bets: Iterable[Bet]
) -> Callable[[Hand, Hand], Result]:
    """A function that judges the player's hand against the dealer's."""
    rate, floor = _rater(ranking), ranking.strength(qualifier)
    shared = {bet.name: bet.both_hands.line for bet in bets if bet.both_hands}
    finders = list(shared.values())

    @cache  # few results occur, and an audit asks for millions
    def result(line: str, qualifies: bool, versus: int, *lines: str) -> Result:
        return Result(line, Showdown(qualifies, versus), tuple(zip(shared, lines, strict=True)))

    def judge(player: Hand, dealer: Hand) -> Result:
        (ours, line), (theirs, _) = rate(player), rate(dealer)
        lines = [find(ranking, player, dealer) for find in finders] if finders else ()
        return result(line, theirs >= floor, (ours > theirs) - (ours < theirs), *lines)

    return judge


def side_net(game: Game, bet: Bet, line: str, stake: Exact) -> Exact:
    pay = bet.section.pay(game.pays(bet), line)
    return pay.net(stake, game.jackpot) if pay else -stake


def ante_nets(game: Game, result: Result, played: bool, stake: Exact) -> dict[str, Exact]:
    if not played:
        return dict(zip(ANTE_PARTS, (-stake, 0, 0), strict=True))
    ante, play = game.rules.ante_and_play(result.showdown)
    bonus: Exact = 0
    pay = ANTE_PLAY.section.pay(game.pays(ANTE_PLAY), result.line)
    if pay and game.rules.earns_bonus(result.showdown):
        bonus = pay.net(stake, game.jackpot, staked=False)
    return dict(zip(ANTE_PARTS, (ante * stake, play * stake, bonus), strict=True))


def nets(game: Game, result: Result, played: bool) -> dict[str, Exact]:
    """What each staked bet nets and, where there is a cap, what that takes off."""
    parts: dict[str, Exact] = {}
    for bet in game.staked:
        stake = game.stakes[bet.stake]
        if bet is ANTE_PLAY:
            parts |= ante_nets(game, result, played, stake)
        elif not played and bet.name in game.rules.fold_forfeits:
            parts[bet.name] = -stake
        else:
            parts[bet.name] = side_net(game, bet, result.line_for(bet), stake)
    if game.max_payout is not None:
        parts[CAP] = min(game.max_payout - winnings(parts), Fraction(0))
    return parts


def winnings(parts: Mapping[str, Exact]) -> Exact:
    """The sum that a cap limits. Losses do not offset it."""
    return sum(net for part, net in parts.items() if net > 0 and bet_of(part).capped)


def bet_of(part: str) -> Bet:
    return ANTE_PLAY if part in ANTE_PARTS else BETS[part]


def total(game: Game, result: Result, played: bool) -> Fraction:
    return Fraction(sum(nets(game, result, played).values()))


def wagered(game: Game, played: bool) -> Fraction:
    """All the money put on the table, the Play bet included."""
    play = game.stakes.get(ANTE_PLAY.stake, 0) if played else 0
    return Fraction(sum(game.stakes.values()) + play)
