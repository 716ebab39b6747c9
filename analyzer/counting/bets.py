"""One bet on its own: its return table and its figures."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from analyzer.counting.decisions import Deals, Decided, deals_of, decide
from analyzer.counting.distribution import Distribution
from analyzer.counting.lines import line_counts
from analyzer.counting.strategy import Strategy
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE, Bet
from analyzer.game.model import Game
from analyzer.game.paytable import Section, label
from analyzer.game.referee import Result
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import ANTE, FOLD, PLAY, STAY, Action, Wager

# What a return table calls the ends of the Ante and Play.
_ENDS = {
    "unqualified": ["DNQ"],
    "unqualified_win": ["DNQ", "higher"],
    "unqualified_no_win": ["DNQ", "not higher"],
}


class Paid(NamedTuple):
    """A line whose pay is part of an outcome."""

    section: str
    line: str
    units: int  # the size of the wager, in stakes of its bet


class Outcome(NamedTuple):
    """A row of a return table."""

    name: str
    net: Fraction  # per unit first staked
    combinations: int
    probability: Fraction
    line: str | None  # the line of the bet's own paytable that is paid
    paid: tuple[Paid, ...]  # that one, and those of the wagers that go with it

    @property
    def contribution(self) -> Fraction:
        return self.net * self.probability


class BetAnalysis:
    """The figures of one bet alone: uncapped, never forfeited, per unit first staked."""

    def __init__(self, game: Game, bet: Bet) -> None:
        self.game, self.bet, self.pays = game, bet, game.pays(bet)
        self.stake = game.stake_or_unit(bet)
        cashier = Cashier(game.alone(bet))
        deals = self._deals()
        self.total_combinations = total = deals.total()
        self.outcomes = _outcomes(cashier, deals)
        self.distribution = Distribution((row.net, row.combinations) for row in self.outcomes)
        self.hit_rate, self.variance = self.distribution.hit_rate, self.distribution.variance
        self.envy = expected_envy(game) / self.stake if bet is PROGRESSIVE else Fraction(0)
        self.house_edge = -self.distribution.mean - self.envy
        self.rtp = 1 - self.house_edge
        self.actions: Counter[Action] = Counter()  # how many of the combinations take each
        for (_, action), n in deals.items():
            self.actions[action] += n
        money_down = sum(cashier.wagered(action) * n for action, n in self.actions.items())
        self.average_wager = money_down / (total * self.stake)
        self.element_of_risk = -self.distribution.mean / self.average_wager
        self.rtp_on_turnover = 1 - self.element_of_risk

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy(self.game, self._decisions()) if self.bet is ANTE_PLAY else None

    @cached_property
    def line_chances(self) -> dict[str, Fraction]:
        """The chance that each line of the bet's own table is paid."""
        return self.line_worths(self.bet.section)

    def line_worths(self, section: Section) -> dict[str, Fraction]:
        """What one more unit of pay on each line of one of the bet's tables would return."""
        worths = dict.fromkeys(section.in_order(self.game.paytables[section.name]), Fraction(0))
        for outcome in self.outcomes:
            for paid in outcome.paid:
                if paid.section == section.name:
                    worths[paid.line] += outcome.probability * paid.units
        return worths

    @property
    def unreachable(self) -> list[tuple[Section, str]]:
        """The lines that no deal is paid by."""
        return [
            (section, line)
            for section in self.game.sections_of(self.bet)
            if section is not ENVY
            for line, worth in self.line_worths(section).items()
            if not worth
        ]

    @property
    def per_thousand(self) -> Fraction | None:
        """What each 1,000 on the meter adds to the return, if a line pays the jackpot."""
        share = sum(
            pay.amount * outcome.probability
            for outcome in self.outcomes
            for section, line, _ in outcome.paid
            if (pay := self.game.paytables[section][line]).kind == "jackpot"
        )
        return 1000 * share / self.stake if share else None

    @property
    def break_even(self) -> Fraction | None:
        """The meter at which the house edge is zero."""
        if self.per_thousand is None or self.game.jackpot is None:
            return None
        return self.game.jackpot + 1000 * self.house_edge / self.per_thousand

    def _decisions(self) -> list[Decided]:
        return decide(self.game.alone(self.bet))

    def _deals(self) -> Deals:
        if self.bet is ANTE_PLAY:
            return deals_of(self._decisions())
        ladder = self.game.ladder(self.bet.section).name
        counts = line_counts(self.game, self.bet.section)
        return Counter({(((ladder, line),), STAY): n for line, n in counts.items()})


def _outcomes(cashier: Cashier, deals: Deals) -> list[Outcome]:
    """A row for each action and each set of lines: the largest raise first, and folds last."""
    game, (bet,) = cashier.game, cashier.game.staked
    # A row is named and placed by the bonus, then by further wagers, then by the Ante and Play.
    wagers = sorted(
        cashier.wagers.values(), key=lambda w: (w.section.staked, w.name in (ANTE, PLAY))
    )
    places = [{line: i for i, line in enumerate(w.section.in_order(w.pays))} for w in wagers]
    counts: Counter[tuple[Action, tuple[str | None, ...]]] = Counter()
    examples: dict[object, Result] = {}
    for (result, action), n in deals.items():
        key = action, tuple([wager.paid_line(result, action) for wager in wagers])
        counts[key] += n
        examples[key] = result

    def place(key: tuple[Action, tuple[str | None, ...]]) -> list[int]:
        action, lines = key
        return [
            -action,
            *(by.get(line or "", len(by)) for by, line in zip(places, lines, strict=True)),
        ]

    outcomes, total = [], deals.total()
    nets = {key: cashier.total(examples[key], key[0]) / game.stakes[bet.stake] for key in counts}
    rows = sorted(counts, key=place)
    if game.wager_sections and bet is ANTE_PLAY:  # their lines may be written in any order
        rows.sort(key=lambda key: (-key[0], -nets[key]))
    for key in rows:
        (action, lines), n = key, counts[key]
        by_wager = cashier.paid_lines(examples[key], action)
        paid = tuple(
            Paid(wager.section.name, line, wager.units(action))
            for wager in wagers
            if (line := by_wager[wager.name]) and wager.section.name in game.paytables
        )
        name = _name(game, bet, action, list(zip(wagers, lines, strict=True)))
        outcomes.append(
            Outcome(name, nets[key], n, Fraction(n, total), by_wager[bet.section.key], paid)
        )
    return outcomes


def _name(game: Game, bet: Bet, action: Action, lines: list[tuple[Wager, str | None]]) -> str:
    if action == FOLD:
        return "Fold"
    if bet is not ANTE_PLAY:
        return label(lines[0][1] or "lose")
    words = [f"raise {action}"] if len(game.allowed) > 1 else []
    for _, line in lines:
        words += _ENDS.get(line, [label(line).lower()]) if line else []
    lost = [wager for wager, line in lines if line is None and wager.section.staked]
    if len(lost) == len(lines) - 1:  # all but the bonus
        words.append("lose")
    elif "lose" not in words:
        words += [f"{wager.section.title} loses" for wager in lost]
    name = ", ".join(sorted(dict.fromkeys(words), key=lambda word: word in ("win", "tie", "lose")))
    return name[0].upper() + name[1:]


def expected_envy(game: Game) -> Fraction:
    """The envy money that the other players are expected to bring a progressive bettor."""
    pays, counts = game.paytables.get(ENVY.name, {}), line_counts(game, ENVY)
    money = sum(n * pay.amount for line, n in counts.items() if (pay := ENVY.pay(pays, line)))
    return Fraction(money * (game.players - 1), counts.total())
