"""Play or fold, derived for every hand from its tally and the money at stake."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from math import lcm
from operator import mul
from typing import NamedTuple

from analyzer.counting.enumerator import Tallies, enumerator_for
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import Shape, cards_in
from analyzer.game.model import Game
from analyzer.game.paytable import Pay
from analyzer.game.rules import Rules
from analyzer.game.settlement import Result, total

Deals = Counter[tuple[Result, bool]]  # by result, and whether the hand was played


class Play(NamedTuple):
    """How some tallies are played, and the deals that follow."""

    tallies: Tallies
    decisions: list[bool]  # for each situation, whether the hand is played
    deals: Deals


def play_round(game: Game) -> list[Play]:
    """The play that is best for all the stakes together, or that the game's threshold sets."""
    tallies = enumerator_for(game.rules, game.staked).tallies
    return _play(game, [batch for batches in tallies.values() for batch in batches])


def play_ante(game: Game) -> list[Play]:
    """The play that is best for the Ante alone."""
    plays = []
    for line in enumerator_for(game.rules).tallies:
        bonus = game.odds(ANTE_PLAY, ANTE_PLAY.section.pay(game.pays(ANTE_PLAY), line))
        plays += _play_line(game.rules, game.threshold, line, bonus)
    return plays


def ante_alone(game: Game) -> Game:
    """The game with only its Ante staked, and no cap."""
    stake = game.stake_or_unit(ANTE_PLAY)
    return game._replace(stakes={ANTE_PLAY.stake: stake}, max_payout=None)


def deals_of(plays: list[Play]) -> Deals:
    deals: Deals = Counter()
    for play in plays:
        deals.update(play.deals)
    return deals


@lru_cache(maxsize=256)
def _play_line(rules: Rules, threshold: Shape | None, line: str, bonus: Fraction) -> list[Play]:
    """A hand's play depends on no bonus but its own, so a new paytable replays few hands."""
    paytables = {ANTE_PLAY.section.name: {line: Pay(bonus)}}
    game = ante_alone(Game(paytables=paytables, rules=rules, threshold=threshold))
    return _play(game, enumerator_for(rules).tallies[line])


def _play(game: Game, batches: list[Tallies]) -> list[Play]:
    gains = _gains(game, {result for batch in batches for result in batch.counts})
    plays = []
    for batch in batches:
        decisions = _decide(game, batch, gains)
        weights = batch.spread([len(hands.orbit) for hands in batch.classes])
        deals: Deals = Counter()
        for result, counts in batch.counts.items():
            dealt = list(map(mul, counts, weights))
            deals[result, True] = sum(compress(dealt, decisions))
            deals[result, False] = sum(dealt) - deals[result, True]
        plays.append(Play(batch, decisions, +deals))
    return plays


def _decide(game: Game, batch: Tallies, gains: dict[Result, int]) -> list[bool]:
    if ANTE_PLAY.stake not in game.stakes:  # with no Ante there is nothing to fold
        return batch.spread([True for _ in batch.classes])
    if game.threshold is not None:
        return batch.spread([game.rules.reaches(c.hand, game.threshold) for c in batch.classes])

    parts = [map(gains[result].__mul__, counts) for result, counts in batch.counts.items()]
    worth = list(map(sum, zip(*parts, strict=True)))
    for view in game.rules.sees:  # cards that look alike must be played alike
        if len(cards := cards_in(view.cards)) > 1:
            pooled = list(
                map(sum, zip(*(worth[card :: batch.width] for card in cards), strict=True))
            )
            for card in cards:
                worth[card :: batch.width] = pooled
    return [value > 0 for value in worth]


def _gains(game: Game, results: set[Result]) -> dict[Result, int]:
    """How much better playing does than folding, scaled to whole numbers."""
    gains = {result: total(game, result, True) - total(game, result, False) for result in results}
    scale = lcm(*(gain.denominator for gain in gains.values()))
    return {result: int(gain * scale) for result, gain in gains.items()}
