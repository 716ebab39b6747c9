"""From the result of a deal to money. All that settles a bet settles here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from analyzer.exact import Exact, as_integers
from analyzer.game.conditions import Ladder
from analyzer.game.keys import BUILTIN, HOUSE_RULES
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    OF_WAGERS,
    Bet,
    Pay,
    Paytable,
    Section,
    builtin_ladder,
    section_of,
)
from analyzer.game.referee import Result
from analyzer.game.rules import Rules

# A game as a list of wagers: money that rides on the lines of one table.

Action = int  # the size of the raise in Antes. A fold is a raise of nothing.
FOLD, NO_DECISION = 0, 1  # with no Ante there is nothing to decide, and every hand stays
ANTE, PLAY = "ante", "play"
SHOWDOWN = "showdown"  # the ladder by which the house rules settle those two
# The order in which a return table lists its lines.
_LISTED = ("win", "unqualified_win", "unqualified_no_win", "unqualified", "tie", "lose")


class Showdown(NamedTuple):
    qualifies: bool
    verdict: str  # "win", "tie" or "lose", for the player's hand

    @classmethod
    def of(cls, result: Result) -> "Showdown":
        short, _, verdict = dict(result)[SHOWDOWN].rpartition("_")
        return cls(not short, verdict)


class Wager(NamedTuple):
    name: str  # its key in a settlement
    bet: Bet  # whose stake it goes with
    section: Section
    ladder: Ladder
    pays: Paytable
    fold_loses: Exact | None  # the share of its stake, or None if it is settled as usual
    only_with: str | None = None  # another wager, which must win for this one to be paid

    def units(self, action: Action) -> int:
        """Its size, in stakes of its bet."""
        return action if self.name == PLAY else 1

    def at_risk(self, action: Action) -> int:
        return self.units(action) * self.section.staked

    def ends(self, action: Action) -> bool:
        """Whether this action gives it up before the showdown."""
        return action == FOLD and self.fold_loses is not None

    def made(self, result: Result) -> str:
        return next(line for ladder, line in result if ladder == self.ladder.name)

    def paid_line(self, result: Result, action: Action) -> str | None:
        if self.ends(action):
            return None
        return self.section.paid_line(self.pays, self.made(result))

    def net(self, line: str | None, action: Action, stake: Exact, jackpot: Exact | None) -> Exact:
        if line:
            return self.pays[line].net(
                stake * self.units(action), jackpot, staked=self.section.staked
            )
        share = self.fold_loses if action == FOLD and self.fold_loses is not None else 1
        return -stake * self.at_risk(action) * share


def wagers_of(game: Game, bets: Iterable[Bet]) -> list[Wager]:
    wagers: list[Wager] = []
    for bet in bets:
        if bet == ANTE_PLAY:
            wagers += _with_the_ante(game)
        else:
            forfeit = 1 if bet.name in game.rules.fold_forfeits else None
            wagers.append(_of_table(game, bet, bet.section, forfeit))
    return wagers


def ladders_of(game: Game, bets: list[Bet]) -> tuple[Ladder, ...]:
    """The ladders that settle these bets. With the Ante goes the showdown, to name its ends."""
    ladders = [builtin_ladder(SHOWDOWN)] if ANTE_PLAY in bets else []
    ladders += [game.ladder(section) for bet in bets for section in game.sections_of(bet)]
    return tuple({ladder.name: ladder for ladder in ladders}.values())


def _of_table(game: Game, bet: Bet, section: Section, fold_loses: Exact | None) -> Wager:
    pays = game.paytables[section.name]
    return Wager(section.key, bet, section, game.ladder(section), pays, fold_loses)


def _with_the_ante(game: Game) -> Iterator[Wager]:
    by_rules, only_with = _house(game.rules)
    sections = (*game.wager_sections, ANTE_PLAY.section)
    wagers = by_rules | {
        s.key: _of_table(game, ANTE_PLAY, s, game.rules.fold_loses) for s in sections
    }
    for name, wager in wagers.items():
        yield wager._replace(only_with=only_with[name]) if name in only_with else wager


@lru_cache
def _house(rules: Rules) -> tuple[dict[str, Wager], dict[str, str]]:
    """The Ante and the Play as the house rules have them, and what is paid only with what."""
    choices = [rules.chosen(rule) for rule in HOUSE_RULES]
    parts = [BUILTIN["wagers"], *(choice.pays for choice in choices)]
    wagers = {}
    for name in (ANTE, PLAY):
        falls_to = BUILTIN["falls_to"][SHOWDOWN]
        section = section_of(OF_WAGERS + name)._replace(tried=_LISTED, falls_to=falls_to)
        pays = {line: Pay(Fraction(n)) for part in parts for line, n in part.get(name, {}).items()}
        ladder = builtin_ladder(SHOWDOWN)
        wagers[name] = Wager(
            name, ANTE_PLAY, section, ladder, section.in_order(pays), rules.fold_loses
        )
    return wagers, dict(pair for choice in choices for pair in choice.only_with.items())


CAP = "cap"
NetRows = tuple[tuple[int, ...], ...]


class Payouts:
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
        if self.game.settings.max_payout is not None:
            nets[CAP] = min(self.game.settings.max_payout - self.winnings(nets), Fraction(0))
        return nets

    def winnings(self, nets: Mapping[str, Exact]) -> Exact:
        """The sum that a cap limits. Losses do not offset it."""
        return sum(net for name, net in nets.items() if net > 0 and self.wagers[name].bet.capped)

    def total(self, result: Result, action: Action) -> Fraction:
        if (key := (result, action)) not in self._totals:
            self._totals[key] = Fraction(sum(filter(None, self.nets(result, action).values())))
        return self._totals[key]

    def rows(self, actions: Iterable[Action], results: Sequence[Result]) -> NetRows:
        """Some actions, each as a row of what these results net. All are scaled to be whole."""
        nets = [[self.total(result, action) for result in results] for action in actions]
        _, scale = as_integers([net for row in nets for net in row])
        return tuple(tuple([int(net * scale) for net in row]) for row in nets)

    def mean(self, deals: Mapping[tuple[Result, Action], int]) -> Fraction:
        """The expected result, given how many deals have each result and action."""
        money = sum(n * self.total(*deal) for deal, n in deals.items())
        return Fraction(money, sum(deals.values()))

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
