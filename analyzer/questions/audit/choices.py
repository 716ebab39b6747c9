"""What the players' decisions cost against best play."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from analyzer.counting.enumerator import Tallies, enumerator_for
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.bets.bet import Bet
from analyzer.game.cards import Hand
from analyzer.game.model import Game
from analyzer.game.rules import View
from analyzer.game.settlement import Result, side_net
from analyzer.questions.advice import in_view, worth
from analyzer.reading.log import LoggedRound, Wager

Forfeits = tuple[tuple[str, Fraction], ...]  # each bet that a fold lost, and what it was worth


class Choices:
    def __init__(self, game: Game) -> None:
        self.decisions = self.mistakes = 0
        self.cost = Fraction(0)
        self.forfeited: dict[str, Fraction] = dict.fromkeys(game.rules.fold_forfeits, Fraction(0))
        self._rules = game.rules
        tied = game.max_payout is not None or bool(game.rules.fold_forfeits)
        self._by_hand = enumerator_for(game.rules, game.bets if tied else ()).by_hand
        # Unless money ties the bets together, one Ante's choice is that of any other.
        scales = ANTE_PLAY in game.bets and not tied and not game.needs_stake(ANTE_PLAY)
        self._unit = Wager(game, {ANTE_PLAY.stake: Fraction(1)}) if scales else None
        self._alone = not tied
        self._views = [game.rules.view_of(card) for card in range(52)]
        self._always_right: dict[bool, set[Hand]] = {True: set(), False: set()}  # by `played`
        self._judged = lru_cache(maxsize=100_000)(self._judge)

    def add(self, rounds: list[LoggedRound]) -> None:
        rounds = [logged for logged in rounds if logged.terms.wager.has_ante]
        if self._rules.sees:
            rounds = [logged for logged in rounds if logged.seen is not None]
        self.decisions += len(rounds)
        for logged in [r for r in rounds if r.player not in self._always_right[r.terms.played]]:
            self._add(logged)

    def _add(self, logged: LoggedRound) -> None:
        wager, played = logged.terms.wager, logged.terms.played
        tallies, place, _ = tally = self._by_hand[logged.player]
        view = None if logged.seen is None else self._views[tally.column(logged.seen)]
        regret, forfeits = self._judged(tallies, place, view, played, self._unit or wager)
        if regret:
            self.mistakes += 1
            self.cost += regret * (wager.game.stakes[ANTE_PLAY.stake] if self._unit else 1)
        elif self._unit and view is None:
            self._always_right[played].add(logged.player)
        for bet, value in forfeits:
            self.forfeited[bet] += value

    def _judge(
        self, tallies: Tallies, place: int, view: View | None, played: bool, wager: Wager
    ) -> tuple[Fraction | None, Forfeits]:
        game = wager.game
        if self._alone:
            game = game._replace(stakes={ANTE_PLAY.stake: game.stakes[ANTE_PLAY.stake]})
        deals = in_view(tallies.of_class(place), view)
        play, fold = worth(game, deals)
        lost = [bet for bet in game.staked if not played and bet.name in self._rules.fold_forfeits]
        forfeits = tuple((bet.name, _value(game, bet, deals)) for bet in lost)
        return max(play, fold) - (play if played else fold) or None, forfeits


def _value(game: Game, bet: Bet, deals: Counter[Result]) -> Fraction:
    """What a side bet is expected to hand back, stake included."""
    stake = game.stakes[bet.stake]
    nets = sum(n * side_net(game, bet, result.line_for(bet), stake) for result, n in deals.items())
    return stake + Fraction(nets, deals.total())
