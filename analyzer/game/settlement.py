"""From the result of a deal to money. All that settles a bet settles here."""

from collections.abc import Mapping
from fractions import Fraction

from analyzer.exact import Exact
from analyzer.game.model import Game
from analyzer.game.referee import Result
from analyzer.game.wagers import Action, wagers_of

CAP = "cap"


class Cashier:
    """Pays out the wagers that a game has staked."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.wagers = {wager.name: wager for wager in wagers_of(game, game.staked)}
        self._nets: dict[tuple[str, str | None, Action], Exact] = {}
        self._totals: dict[tuple[Result, Action], Fraction] = {}

    def paid_lines(self, result: Result, action: Action) -> dict[str, str | None]:
        """The line that each wager is paid by. With none it loses, or earns no bonus."""
        lines: dict[str, str | None] = {}
        for name, wager in self.wagers.items():
            other = wager.only_with
            barred = other and self._net(other, lines[other], action) <= 0
            lines[name] = None if barred else wager.paid_line(result, action)
        return lines

    def nets(self, result: Result, action: Action) -> dict[str, Exact]:
        """What each wager nets and, where there is a cap, what that takes off."""
        lines = self.paid_lines(result, action)
        nets = {name: self._net(name, line, action) for name, line in lines.items()}
        if self.game.max_payout is not None:
            nets[CAP] = min(self.game.max_payout - self.winnings(nets), Fraction(0))
        return nets

    def winnings(self, nets: Mapping[str, Exact]) -> Exact:
        """The sum that a cap limits. Losses do not offset it."""
        return sum(net for name, net in nets.items() if net > 0 and self.wagers[name].bet.capped)

    def total(self, result: Result, action: Action) -> Fraction:
        if (key := (result, action)) not in self._totals:
            self._totals[key] = Fraction(sum(filter(None, self.nets(result, action).values())))
        return self._totals[key]

    def at_risk(self, name: str, action: Action) -> Exact:
        wager = self.wagers[name]
        return self.game.stakes[wager.bet.stake] * wager.at_risk(action)

    def wagered(self, action: Action) -> Fraction:
        """All the money put on the table."""
        return Fraction(sum(self.at_risk(name, action) for name in self.wagers))

    def _net(self, name: str, line: str | None, action: Action) -> Exact:
        if (key := (name, line, action)) not in self._nets:
            wager = self.wagers[name]
            net = wager.net(line, action, self.game.stakes[wager.bet.stake], self.game.meter)
            self._nets[key] = net.numerator if net.denominator == 1 else net  # ints add faster
        return self._nets[key]
