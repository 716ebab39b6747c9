"""Play or fold, derived for every hand from its tally and the money at stake."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, compress
from math import lcm
from operator import mul
from typing import NamedTuple

from analyzer.counting.enumerator import Tally, enumerator_for
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import Shape, cards_in
from analyzer.game.model import Game
from analyzer.game.paytable import Pay
from analyzer.game.rules import Rules
from analyzer.game.settlement import Result, total


class Play(NamedTuple):
    """How some hands are played, and the deals that follow."""

    tallies: Sequence[Tally]
    decisions: list[list[bool]]  # for each tally, whether it is played in each of its columns
    deals: Counter[tuple[Result, bool]]  # by result, and whether the hand was played


def play_round(game: Game) -> Play:
    """The play that is best for all the stakes together, or that the game's threshold sets."""
    tallies = enumerator_for(game.rules, game.staked).tallies
    return _play(game, list(chain.from_iterable(tallies.values())))


def play_ante(game: Game) -> list[Play]:
    """The play that is best for the Ante alone, for each line of the player's hand."""
    pays, rules = game.pays(ANTE_PLAY), game.rules
    return [
        _play_line(
            rules, game.threshold, line, game.odds(ANTE_PLAY, ANTE_PLAY.section.pay(pays, line))
        )
        for line in enumerator_for(rules).tallies
    ]


def ante_alone(game: Game) -> Game:
    """The game with only its Ante staked, and no cap."""
    stake = game.stakes.get(ANTE_PLAY.stake, Fraction(1))
    return game._replace(stakes={ANTE_PLAY.stake: stake}, max_payout=None)


@lru_cache(maxsize=256)
def _play_line(rules: Rules, threshold: Shape | None, line: str, bonus: Fraction) -> Play:
    """A hand's play depends on no bonus but its own, so a new paytable replays few hands."""
    game = Game(paytables={ANTE_PLAY.section.name: {line: Pay(bonus)}}, rules=rules)
    tallies = enumerator_for(rules).tallies[line]
    return _play(ante_alone(game)._replace(threshold=threshold), tallies)


def _play(game: Game, tallies: Sequence[Tally]) -> Play:
    decisions = _decide(game, tallies)
    played: Counter[Result] = Counter()
    dealt: Counter[Result] = Counter()
    for (hands, _, counts), plays in zip(tallies, decisions, strict=True):
        weight = len(hands.orbit)
        for result, columns in counts.items():
            dealt[result] += weight * sum(columns)
            played[result] += weight * sum(compress(columns, plays))
    deals = Counter({(result, True): n for result, n in played.items()})
    deals.update({(result, False): n - played[result] for result, n in dealt.items()})
    return Play(tallies, decisions, +deals)


def _decide(game: Game, tallies: Sequence[Tally]) -> list[list[bool]]:
    columns = 52 if game.rules.sees else 1
    if ANTE_PLAY.stake not in game.stakes:  # with no Ante there is nothing to fold
        return [[True] * columns for _ in tallies]
    if game.threshold is not None:
        floor = game.rules.order.strength(game.threshold)
        return [[tally.strength >= floor] * columns for tally in tallies]

    gain = _gains(game, {result for tally in tallies for result in tally.counts})
    groups = [cards_in(view.cards) for view in game.rules.sees if view.cards.bit_count() > 1]
    decisions = []
    for _, _, counts in tallies:
        weights = [gain[result] for result in counts]
        worth = [sum(map(mul, weights, column)) for column in zip(*counts.values(), strict=True)]
        for group in groups:  # cards that look alike must be played alike
            pooled = sum(worth[card] for card in group)
            for card in group:
                worth[card] = pooled
        decisions.append([value > 0 for value in worth])
    return decisions


def _gains(game: Game, results: set[Result]) -> dict[Result, int]:
    """How much better playing does than folding, scaled to whole numbers."""
    gains = {result: total(game, result, True) - total(game, result, False) for result in results}
    scale = lcm(*(gain.denominator for gain in gains.values()))
    return {result: int(gain * scale) for result, gain in gains.items()}
