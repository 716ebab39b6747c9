"""What the players' decisions cost against best play."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache

from analyzer.counting.decisions import worths
from analyzer.counting.enumerator import enumerator_for, in_groups
from analyzer.counting.tallies import Tallies, Tally
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import DECK, Hand, View
from analyzer.game.model import Game
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import FOLD, STAY, Action
from analyzer.reading.log import LoggedRound, Stakes

Forfeits = tuple[tuple[str, Fraction], ...]  # each bet that a fold lost, and what it was worth


class Choices:
    def __init__(self, game: Game) -> None:
        self.decisions = self.mistakes = 0
        self.cost = Fraction(0)
        self.forfeited: dict[str, Fraction] = dict.fromkeys(game.rules.fold_forfeits, Fraction(0))
        self._game, self._alone = game, not game.entangles(game.bets)
        # Unless money ties the bets together, one Ante's choice is that of any other.
        scales = self._alone and not game.needs_stake(ANTE_PLAY)
        self._unit = Stakes(game, {ANTE_PLAY.stake: Fraction(1)}) if scales else None
        self._views = [game.rules.view_of(card) for card in DECK]
        self._always_right: dict[Action, set[Hand]] = defaultdict(set)
        self._judged = lru_cache(maxsize=100_000)(self._judge)
        self._by_hand, self._counted = lru_cache(maxsize=256)(self._tallies_for), cache(self._count)

    def _tallies_for(self, stakes: Stakes) -> dict[Hand, Tally]:
        """One count serves all the built-in bets. A user's may need its own, if it is staked."""
        if self._alone:
            return self._counted((ANTE_PLAY.name,))
        usual = in_groups(self._game, self._game.bets)[0]
        return self._counted(tuple(dict.fromkeys(b.name for b in (*usual, *stakes.game.staked))))

    def _count(self, names: tuple[str, ...]) -> dict[Hand, Tally]:
        return enumerator_for(self._game, [b for b in self._game.bets if b.name in names]).by_hand

    def add(self, rounds: list[LoggedRound]) -> None:
        rounds = [logged for logged in rounds if logged.terms.stakes.has_ante]
        if self._game.rules.sees:
            rounds = [logged for logged in rounds if logged.seen is not None]
        self.decisions += len(rounds)
        for logged in [r for r in rounds if r.player not in self._always_right[r.terms.action]]:
            self._add(logged)

    def _add(self, logged: LoggedRound) -> None:
        stakes, action = logged.terms.stakes, logged.terms.action
        tallies, place, _ = tally = self._by_hand(stakes)[logged.player]
        view = None if logged.seen is None else self._views[tally.column(logged.seen)]
        regret, forfeits = self._judged(tallies, place, view, action, self._unit or stakes)
        if regret:
            self.mistakes += 1
            self.cost += regret * (stakes.game.stakes[ANTE_PLAY.stake] if self._unit else 1)
        elif self._unit and view is None:
            self._always_right[action].add(logged.player)
        for bet, value in forfeits:
            self.forfeited[bet] += value

    def _judge(
        self, tallies: Tallies, place: int, view: View | None, action: Action, stakes: Stakes
    ) -> tuple[Fraction | None, Forfeits]:
        game, tally = stakes.game, Tally(tallies, place)
        is_whole = not self._alone or stakes is self._unit
        values = worths(stakes.cashier if is_whole else Cashier(game.alone(ANTE_PLAY)), tally, view)
        lost = [bet for bet in game.staked if action == FOLD and bet.name in self.forfeited]
        forfeits = tuple((bet.name, _value(Cashier(game.alone(bet)), tally, view)) for bet in lost)
        return max(values.values()) - values[action] or None, forfeits


def _value(cashier: Cashier, tally: Tally, view: View | None) -> Fraction:
    """What a side bet is expected to hand back, stake included."""
    deals = tally.deals(view)
    nets = sum(n * cashier.total(result, STAY) for result, n in deals.items())
    return cashier.wagered(STAY) + Fraction(nets, deals.total())
