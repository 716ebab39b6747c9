"""One bet on its own: its return table and its figures."""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import sqrt

from analyzer.answer import Answer
from analyzer.counting.decisions import Deals, Decided, deals_of, decide
from analyzer.counting.distribution import Distribution
from analyzer.counting.lines import line_counts
from analyzer.counting.meter import metered
from analyzer.counting.outcomes import Bonus, bonus_of, outcomes_of
from analyzer.counting.strategy import Strategy
from analyzer.counting.supply import count, supply_for
from analyzer.exact import percent
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE, Bet
from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import FOLD, STAY, Action


class BetAnalysis(Answer):
    """The figures of one bet alone: uncapped, never forfeited, per unit first staked."""

    def __init__(self, game: Game, bet: Bet) -> None:
        game = metered(game)
        self.game, self.bet, self.pays = game, bet, game.pays(bet)
        self.stake = game.stake_or_unit(bet)
        cashier = Cashier(game.alone(bet))
        deals = self._deals()
        self.total_combinations = total = deals.total()
        self.outcomes = outcomes_of(game, bet, deals)
        self.distribution = Distribution((row.net, row.combinations) for row in self.outcomes)
        self.hit_rate, self.variance = self.distribution.hit_rate, self.distribution.variance
        self.envy = expected_envy(game) / self.stake if bet == PROGRESSIVE else Fraction(0)
        self.house_edge = -self.distribution.mean - self.envy
        self.rtp = 1 - self.house_edge
        self.actions: Counter[Action] = Counter()  # how many of the combinations take each
        for (_, action), n in deals.items():
            self.actions[action] += n
        money_down = sum(cashier.wagered(action) * n for action, n in self.actions.items())
        self.average_wager = money_down / (total * self.stake)
        self.element_of_risk = self.house_edge / self.average_wager
        self.rtp_on_turnover = 1 - self.element_of_risk

    def _gist(self) -> str:
        pays = self.bet.section.shorthand(self.pays)
        return f"of {self.bet.title}, {pays}: house edge {percent(self.house_edge)}"

    @property
    def push_rate(self) -> Fraction:
        return Fraction(self.distribution.weights.get(Fraction(0), 0), self.total_combinations)

    @property
    def loss_rate(self) -> Fraction:
        return 1 - self.hit_rate - self.push_rate

    @property
    def fold_rate(self) -> Fraction | None:
        folds = Fraction(self.actions[FOLD], self.total_combinations)
        return folds if self.bet == ANTE_PLAY else None

    @property
    def qualify_rate(self) -> Fraction | None:
        """Of all deals, whether the player folds or not."""
        if self.bet != ANTE_PLAY:
            return None
        dealing = self.game.rules.dealing
        supply, floor = supply_for(dealing), dealing.strength_of(dealing.qualifier)
        return 1 - Fraction(count(supply.lookup.below(floor), supply.stock), dealing.shoe.hands)

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy(self.game, self._decisions()) if self.bet == ANTE_PLAY else None

    @cached_property
    def ante_bonus(self) -> Bonus | None:
        return bonus_of(self.game, self.outcomes) if self.bet == ANTE_PLAY else None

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
            if section != ENVY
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
        if self.per_thousand is None or self.game.meter is None:
            return None
        return self.game.meter + 1000 * self.house_edge / self.per_thousand

    @property
    def average_jackpot(self) -> Fraction | None:
        return self.game.average_jackpot if self.bet in self.game.jackpot_bets else None

    def _decisions(self) -> list[Decided]:
        return decide(self.game.alone(self.bet))

    def _deals(self) -> Deals:
        if self.bet == ANTE_PLAY:
            return deals_of(self._decisions())
        ladder = self.game.ladder(self.bet.section).name
        counts = line_counts(self.game, self.bet.section)
        return Counter({(((ladder, line),), STAY): n for line, n in counts.items()})


def expected_envy(game: Game) -> Fraction:
    """The envy money that the other players are expected to bring a progressive bettor."""
    pays, counts = game.paytables.get(ENVY.name, {}), line_counts(game, ENVY)
    money = sum(n * pay.amount for line, n in counts.items() if (pay := ENVY.pay(pays, line)))
    return Fraction(money * (game.players - 1), counts.total())
