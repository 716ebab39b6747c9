"""The whole round, as `analyze` and `report` show it."""

from fractions import Fraction

from analyzer.counting.round import Round
from analyzer.game.figures import OF_ROUND
from analyzer.game.model import Game
from analyzer.words.pays import about, stake_title, stakes_words
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Number,
    Paragraph,
    Table,
    decimal,
    fraction,
    one_in,
    rate,
    root,
    whole,
)
from analyzer.writing.pages.common import Data
from analyzer.writing.pages.strategy import strategy_data
from analyzer.writing.playing import strategy_words


def round_page(whole_round: Round) -> Document:
    blocks = [*round_blocks(whole_round), *table_blocks(whole_round)]
    return Document(blocks, round_data(whole_round), whole_round.game.notes)


def round_blocks(whole_round: Round) -> list[Block]:
    game, results = whole_round.game, whole_round.distribution
    intro = f"Stakes: {stakes_words(game)}. Results are in money"
    if whole_round.strategy:
        intro += f", under {strategy_words(game, whole_round.strategy)} for all the stakes together"
    rows: list[list[Cell]] = [
        ["Expected result", decimal(whole_round.mean, signed=True), fraction(whole_round.mean)],
        ["Standard deviation", root(whole_round.variance), ""],
        ["Hit rate (a net win)", rate(whole_round.hit_rate), fraction(whole_round.hit_rate)],
        ["Largest win", _result(game, whole_round.largest_win), ""],
        ["Largest loss", whole(whole_round.largest_loss), ""],
    ]
    if game.max_payout is not None:
        cost = whole_round.cap_cost
        rows.append(["Cost of the cap to the player", decimal(cost), fraction(cost)])
    outcomes: list[list[Cell]] = [
        [
            _result(game, net, signed=True),
            whole(n),
            rate(Fraction(n, results.total)),
            one_in(Fraction(n, results.total)),
        ]
        for net, n in results.weights.items()
    ]
    return [
        Paragraph(f"{intro}."),
        Table(("Figure", "Value", "Exact"), rows),
        *_cap_blocks(whole_round),
        Table(("Net result", "Combinations", "Probability", "1 in"), outcomes),
    ]


def _result(game: Game, net: Fraction, *, signed: bool = False) -> Number:
    """A share of an average meter is no sum that is ever paid, and reads badly as a fraction."""
    if game.is_at_its_average and (100 * net).denominator > 1:
        return whole(net, words=about(net))
    return whole(net, signed=signed)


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
        ["Expected result", decimal(table.mean, signed=True), fraction(table.mean)],
        ["Variance", decimal(table.variance), fraction(table.variance)],
        ["Standard deviation", root(table.variance), ""],
    ]
    return [Paragraph(intro), Table(("The whole table", "Value", "Exact"), rows)]


def _cap_blocks(whole_round: Round) -> list[Block]:
    if whole_round.game.max_payout is None:
        return []
    limits = whole_round.cap_bites_above
    if limits is None:
        return [Paragraph("No stakes in these proportions reach the cap.")]
    if not any(limits.values()):
        return [
            Paragraph("A fixed prize is over the cap by itself, so the cap bites at any stake.")
        ]
    rows: list[list[Cell]] = [
        [
            stake_title(bet),
            whole(whole_round.game.stakes[bet.stake]),
            decimal(limits[bet.stake], 2),
            fraction(limits[bet.stake]),
        ]
        for bet in whole_round.game.staked
    ]
    return [
        Paragraph("With the stakes kept in proportion, the cap starts to bite above these:"),
        Table(("Bet", "Stake now", "Cap bites above", "Exact"), rows),
    ]


def round_data(whole_round: Round) -> Data:
    figures = [*(name for name in OF_ROUND if name != "cap_cost"), "average_wager"]
    results = whole_round.distribution
    data: Data = {name: getattr(whole_round, name) for name in figures}
    data["stakes"] = dict(whole_round.game.stakes)
    data["outcomes"] = [
        {"net": net, "combinations": n, "probability": Fraction(n, results.total)}
        for net, n in results.weights.items()
    ]
    if whole_round.strategy:
        data["strategy"] = strategy_data(whole_round.strategy)
    if whole_round.game.max_payout is not None:
        data |= {"cap_cost": whole_round.cap_cost, "cap_bites_above": whole_round.cap_bites_above}
    return data | full_table_data(whole_round)


def full_table_data(whole_round: Round) -> Data:
    if table := whole_round.table:
        return {"table": table._asdict() | {"std_dev": table.std_dev}}
    return {"table": None} if whole_round.game.too_many_players else {}
