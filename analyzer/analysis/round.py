"""All the stakes on one deal: they share cards, so means add but variances do not."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from math import sqrt

from analyzer.analysis.bets import expected_envy
from analyzer.analysis.playing import strategy_data, strategy_words
from analyzer.counting.decisions import Decided, Decider, deals_of, decide
from analyzer.counting.distribution import Distribution
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.full_table import FullTable, full_table, two_seats
from analyzer.counting.meter import metered
from analyzer.counting.strategy import Strategy
from analyzer.exact import percent, rounded
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, PROGRESSIVE, Bet
from analyzer.game.settlement import Payouts
from analyzer.game.words import about, money_cell, stake_title, stakes_words
from analyzer.gamefiles.names import ROUND_MEASURES
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Cell,
    Data,
    Document,
    Layout,
    Number,
    Paragraph,
    Table,
    decimal,
    one_in,
    rate,
    root,
    whole,
)


class Round(Answer):
    """The joint result of every staked bet in money, under the cap and any forfeits."""

    RECORDS = "outcomes"

    def __init__(self, game: Game) -> None:
        game.require_stakes()
        self.game = game = metered(game)
        deals, payouts = deals_of(self._decisions), Payouts(game)
        self.distribution = Distribution((payouts.total(*deal), n) for deal, n in deals.items())
        self.envy = expected_envy(game) if PROGRESSIVE in game.staked else Fraction(0)
        self.mean = self.distribution.mean + self.envy
        self.variance, self.hit_rate = self.distribution.variance, self.distribution.hit_rate
        self.largest_win = max(*self.distribution.weights, Fraction(0))
        self.largest_loss = -min(*self.distribution.weights, Fraction(0))
        money_down = sum(payouts.wagered(action) * n for (_, action), n in deals.items())
        self.average_wager = Fraction(money_down, deals.total())

    def summary(self) -> str:
        return (
            f"of {self.game.name}: mean {rounded(self.mean, 4)}, hit rate {percent(self.hit_rate)}"
        )

    def document(self, layout: Layout) -> Document:
        blocks = [*round_blocks(self), *table_blocks(self)]
        return Document(blocks, round_data(self), self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return round_tables(self.game, lambda: self)

    @cached_property
    def _decisions(self) -> list[Decided]:
        return decide(self.game)

    def __getstate__(self) -> dict[str, object]:
        """A copy does without the tally of every hand, which can be counted again."""
        return {name: value for name, value in vars(self).items() if name != "_decisions"}

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy(self.game, self._decisions) if ANTE_PLAY in self.game.staked else None

    @cached_property
    def table(self) -> FullTable | None:
        """All the seats together, if there are several and the shoe can deal to them."""
        if self.game.settings.players == 1 or self.game.too_many_players:
            return None
        return full_table(
            self.game.settings.players, self.distribution, two_seats(self.game, self.strategy)
        )

    @cached_property
    def _uncapped(self) -> "Round":
        return (
            self
            if self.game.settings.max_payout is None
            else Round(self.game.having(max_payout=None))
        )

    @property
    def cap_cost(self) -> Fraction:
        """The money a round that the cap takes from a player who adapts to it."""
        return self._uncapped.mean - self.mean

    @cached_property
    def cap_bites_above(self) -> dict[str, Fraction] | None:
        """The largest stakes, in the present proportions, from which the cap takes nothing.

        They are 0 if a fixed prize alone is over the cap, and None if no stakes reach it.
        """
        cap, game = self.game.settings.max_payout, self._uncapped.game
        if cap is None:
            return None
        doubled = game._replace(stakes={bet: 2 * stake for bet, stake in game.stakes.items()})
        at_both_stakes, limits = (Payouts(game), Payouts(metered(doubled))), []
        capped = [name for name, wager in at_both_stakes[0].wagers.items() if wager.bet.capped]
        for deal in deals_of(self._uncapped._decisions):
            # Each net is linear in the stakes, so two sizes give its fixed and its growing part.
            now, twice = (payouts.nets(*deal) for payouts in at_both_stakes)
            parts = [(2 * now[name] - twice[name], twice[name] - now[name]) for name in capped]
            limit = _reaches(cap, [(Fraction(a), Fraction(b)) for a, b in parts])
            limits += [] if limit is None else [limit]
        return {bet: min(limits) * stake for bet, stake in game.stakes.items()} if limits else None


def edge_in_round(game: Game, bet: Bet) -> Fraction:
    """What a staked bet costs for each unit on it, beside the game's other stakes.

    The hands are played as they would be with only the Ante staked. A player can win back part of
    a forfeit by folding less, but that part shrinks to nothing as the Ante grows.
    """
    ante = game._replace(stakes={ANTE_PLAY.stake: game.stake_or_unit(ANTE_PLAY)})
    play = Decider(ante if ANTE_PLAY in game.staked else game)
    deals = deals_of(map(play, enumerator_for(game, game.staked).tallies()))
    others = {name: stake for name, stake in game.stakes.items() if name != bet.stake}
    with_it, without = Payouts(game), Payouts(game._replace(stakes=others))
    lost = sum(n * (without.total(*deal) - with_it.total(*deal)) for deal, n in deals.items())
    envy = expected_envy(game) if bet == PROGRESSIVE else 0
    return (Fraction(lost, deals.total()) - envy) / game.stakes[bet.stake]


def _reaches(cap: Fraction, parts: list[tuple[Fraction, Fraction]]) -> Fraction | None:
    """The scale s above which the sum of the positive parts `fixed + s * growth` passes the cap."""
    prizes = sorted((part for part in parts if part[0] > 0), key=lambda p: p[1] / p[0])
    if sum(fixed for fixed, _ in prizes) > cap:
        return Fraction(0)
    odds = sum(growth for fixed, growth in parts if fixed == 0 and growth > 0)
    # A prize shrinks as the stake that it replaces grows, and drops out once it is a loss.
    scales = []
    for dropped in range(len(prizes) + 1):
        growth = odds + sum(growth for _, growth in prizes[dropped:])
        if growth > 0:
            scales.append((cap - sum(fixed for fixed, _ in prizes[dropped:])) / growth)
    return min(scales, default=None)


def round_tables(game: Game, counted_round: Callable[[], Round]) -> Tables:
    """The round is counted only if one of these is asked for."""
    tables: Tables = {
        "round": lambda: [_figures_table(counted_round())],
        "round_outcomes": lambda: [_outcomes_table(counted_round())],
    }
    if game.settings.max_payout is not None:
        tables["cap"] = lambda: [_cap_table(counted_round())]
    if game.settings.players > 1 and not game.too_many_players:
        tables["full_table"] = lambda: table_blocks(counted_round())[1:]
    return tables


NO_ENVY = "Envy pays are left out of this table."


def round_blocks(whole_round: Round) -> list[Block]:
    figures, outcomes = _figures_table(whole_round), _outcomes_table(whole_round)
    return [Paragraph(_basis(whole_round)), figures, *_cap_blocks(whole_round), outcomes]


def _basis(whole_round: Round) -> str:
    game = whole_round.game
    basis = f"Stakes: {stakes_words(game)}. Results are in money"
    if whole_round.strategy:
        basis += f", under {strategy_words(game, whole_round.strategy)} for all the stakes together"
    return f"{basis}."


def _figures_table(whole_round: Round) -> Table:
    rows: list[list[Cell]] = [
        ["Expected result", decimal(whole_round.mean, signed=True)],
        ["Standard deviation", root(whole_round.variance)],
        ["Hit rate (a net win)", rate(whole_round.hit_rate)],
        ["Largest win", _result(whole_round.game, whole_round.largest_win)],
        ["Largest loss", whole(whole_round.largest_loss)],
    ]
    if whole_round.game.settings.max_payout is not None:
        rows.append(["Cost of the cap to the player", decimal(whole_round.cap_cost)])
    return Table(("Figure", "Value"), rows).noted(_basis(whole_round))


def _outcomes_table(whole_round: Round) -> Table:
    results, rows = whole_round.distribution, list[list[Cell]]()
    for net, n in results.weights.items():
        chance = Fraction(n, results.total)
        rows.append(
            [_result(whole_round.game, net, signed=True), whole(n), rate(chance), one_in(chance)]
        )
    table = Table(("Net result", "Combinations", "Probability", "1 in"), rows)
    return table.noted(_basis(whole_round), NO_ENVY if whole_round.envy else "")


def _result(game: Game, net: Fraction, *, signed: bool = False) -> Number:
    """A share of an average meter is no sum that is ever paid, so it is not shown in full."""
    if game.is_at_its_average and (100 * net).denominator > 1:
        return whole(net, words=about(net))
    return money_cell(net, signed=signed)


def table_blocks(whole_round: Round) -> list[Block]:
    if crowded := whole_round.game.too_many_players:
        return [Paragraph(f"There are no figures for the whole table: {crowded}.")]
    if not (table := whole_round.table):
        return []
    intro = (
        f"All {table.players} players together, each with these stakes and seeing no other "
        f"player's cards, against one dealer hand{', envy aside' if whole_round.envy else ''}:"
    )
    rows: list[list[Cell]] = [
        ["Expected result", decimal(table.mean, signed=True)],
        ["Variance", decimal(table.variance)],
        ["Standard deviation", root(table.variance)],
    ]
    figures = Table(("The whole table", "Value"), rows)
    return [
        Paragraph(intro),
        figures.noted(_basis(whole_round), NO_ENVY if whole_round.envy else ""),
    ]


def _cap_blocks(whole_round: Round) -> list[Block]:
    if whole_round.game.settings.max_payout is None:
        return []
    if (limits := whole_round.cap_bites_above) is None:
        return [Paragraph("No stakes in these proportions reach the cap.")]
    if not any(limits.values()):
        return [
            Paragraph("A fixed prize is over the cap by itself, so the cap bites at any stake.")
        ]
    intro = Paragraph("With the stakes kept in proportion, the cap starts to bite above these:")
    return [intro, _cap_table(whole_round)]


def _cap_table(whole_round: Round) -> Table:
    game, limits = whole_round.game, whole_round.cap_bites_above or {}
    rows: list[list[Cell]] = [
        [stake_title(bet), whole(game.stakes[bet.stake]), decimal(limit, 2)]
        for bet in game.staked
        if (limit := limits.get(bet.stake)) is not None
    ]
    return Table(("Bet", "Stake now", "Cap bites above"), rows)


def round_data(whole_round: Round) -> Data:
    figures = [*(name for name in ROUND_MEASURES if name != "cap_cost"), "average_wager"]
    results = whole_round.distribution
    data: Data = {name: getattr(whole_round, name) for name in figures}
    data["stakes"] = dict(whole_round.game.stakes)
    data["outcomes"] = [
        {"net": net, "combinations": n, "probability": Fraction(n, results.total)}
        for net, n in results.weights.items()
    ]
    if whole_round.strategy:
        data["strategy"] = strategy_data(whole_round.strategy)
    if whole_round.game.settings.max_payout is not None:
        data |= {"cap_cost": whole_round.cap_cost, "cap_bites_above": whole_round.cap_bites_above}
    return data | full_table_data(whole_round)


def full_table_data(whole_round: Round) -> Data:
    if table := whole_round.table:
        return {"table": table._asdict() | {"std_dev": table.std_dev}}
    return {"table": None} if whole_round.game.too_many_players else {}
