"""The enumerator and the analysis, checked against a plain recount of every deal."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.counting.enumerator import Enumerator, enumerator_for
from analyzer.game.bets import ENVY, PROGRESSIVE
from analyzer.game.cards import DECK, Hand, spell
from analyzer.game.model import Game
from analyzer.game.rules import Showdown
from analyzer.game.settlement import Result
from analyzer.questions import Progress, silent
from analyzer.questions.verify.recount import HANDS, THREE_CARD_LINES, Recount
from analyzer.questions.verify.repricing import Ledger, returned

BATCH = 200  # player hands


class Check(NamedTuple):
    name: str
    ok: bool


class Verification(NamedTuple):
    game: Game
    deals: int
    checks: list[Check]
    differing_hands: list[str]

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)


def verify(game: Game, progress: Progress = silent) -> Verification:
    """Recount every deal one by one, and compare each hand's tally and each bet's results."""
    analysis = analyze(game)
    bets = [bet.name for bet in game.bets if bet.both_hands]
    recount, enumerator = Recount(game.rules, bets), enumerator_for(game.rules, game.bets)
    alone = game._replace(max_payout=None)
    ledgers = {
        name: Ledger(alone._replace(stakes={one.bet.stake: one.stake}), recount, bets)
        for name, one in analysis.bets.items()
    }
    whole_round = [Ledger(game, recount, bets)] if game.stakes else []
    results = {
        (line, code): Result(
            line, Showdown(qualifies, versus), tuple(zip(bets, shared, strict=True))
        )
        for line in THREE_CARD_LINES
        for code, (qualifies, versus, *shared) in enumerate(recount.meanings)
    }

    deals, differing = 0, []
    for first in range(0, len(HANDS), BATCH):
        players = range(first, min(first + BATCH, len(HANDS)))
        tallies = [recount.tally(player) for player in players]
        for player, (codes, counts) in zip(players, tallies, strict=True):
            line = THREE_CARD_LINES[recount.lines[player]]
            found = {
                results[line, code]: row
                for code, row in zip(codes.tolist(), counts.tolist(), strict=True)
            }
            if found != _tally(enumerator, HANDS[player]):
                differing.append(spell(HANDS[player]))
            deals += sum(map(sum, found.values()))
        for ledger in (*ledgers.values(), *whole_round):
            ledger.add(players, tallies)
        progress(players.stop / len(HANDS))

    checks = [Check(f"The tally of each of the {len(HANDS):,} player hands", not differing)]
    for name, one in analysis.bets.items():
        per_unit = Counter({net / one.stake: n for net, n in ledgers[name].by_net().items()})
        envy = _envy(analysis, recount) / one.stake if one.bet is PROGRESSIVE else 0
        ok = _agree(per_unit, one.distribution.weights, -one.house_edge - envy)
        checks.append(Check(f"{one.bet.title}: the chance of each result, and the edge", ok))
    if analysis.round:
        envy = _envy(analysis, recount) if PROGRESSIVE in game.staked else 0
        weights, mean = analysis.round.distribution.weights, analysis.round.mean - envy
        ok = _agree(whole_round[0].by_net(), weights, mean)
        checks.append(Check("The whole round: the chance of each result, and the mean", ok))
    return Verification(game, deals // (3 if game.rules.sees else 1), checks, differing)


def _tally(enumerator: Enumerator, hand: Hand) -> dict[Result, list[int]]:
    tally = enumerator.by_hand[hand]
    counts = tally.tallies.of_class(tally.place)
    if not enumerator.seen:
        return counts
    columns = itemgetter(*map(tally.column, DECK))
    return {result: list(columns(row)) for result, row in counts.items()}


def _agree(recounted: Counter[Fraction], weights: Mapping[Fraction, int], mean: Fraction) -> bool:
    chances = {net: Fraction(n, recounted.total()) for net, n in recounted.items()}
    stated = {net: Fraction(n, sum(weights.values())) for net, n in weights.items()}
    return chances == stated and mean == sum(net * chance for net, chance in chances.items())


def _envy(analysis: Analysis, recount: Recount) -> Fraction:
    game = analysis.game
    if ENVY.name not in game.paytables:
        return Fraction(0)
    hands = Counter(THREE_CARD_LINES[line] for line in recount.lines)
    money = sum(n * returned(game, ENVY.name, line, Fraction(0)) for line, n in hands.items())
    return Fraction(money * (game.players - 1), len(HANDS))
