"""The long-run mean of a jackpot meter that grows with each stake."""

from fractions import Fraction

from analyzer.counting.lines import line_counts
from analyzer.errors import InputError, field
from analyzer.game.model import Game


def metered(game: Game) -> Game:
    """The game with the average of its meter, which any change of a pay, rule or stake may move.

    In the long run the meter pays out what goes in: a share of each stake, and the seed whenever
    the whole jackpot is won.
    """
    if (
        game.settings.seed is None
        or game.settings.contribution is None
        or len(game.jackpot_bets) != 1
    ):
        return game if game.average_jackpot is None else game._replace(average_jackpot=None)
    (bet,) = game.jackpot_bets
    pays, counts = game.pays(bet), line_counts(game, bet.section)
    shares = [
        (pay.amount, Fraction(n, counts.total()))
        for line, n in counts.items()
        if n and (pay := bet.section.pay(pays, line)) and pay.kind == "jackpot"
    ]
    if not shares:
        raise InputError(
            f"{game.name}: no deal wins the jackpot of {bet.title}, so its meter has no average. "
            f"Check its lines, or take out {field('table.seed')} and {field('table.contribution')}."
        )
    emptied = sum(chance for share, chance in shares if share == 1)
    paid_in = game.settings.contribution * game.stake_or_unit(bet) + game.settings.seed * emptied
    return game._replace(average_jackpot=paid_in / sum(share * chance for share, chance in shares))
