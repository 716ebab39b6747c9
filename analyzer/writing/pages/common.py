"""Parts that several pages share."""

from collections.abc import Iterable
from fractions import Fraction

from analyzer.counting.bets import BetAnalysis
from analyzer.game.figures import Unit
from analyzer.game.model import Game
from analyzer.game.paytable import LOSE, Pay, Paytable
from analyzer.writing.document import NONE, Amount, Cell, decimal, fraction, rate, root, whole

Data = dict[str, object]


def notes_of(games: Iterable[Game]) -> list[str]:
    return list(dict.fromkeys(note for game in games for note in game.notes))


def pays_data(pays: Paytable) -> Data:
    """Net odds under `pays`. Under `prizes`, money or a share of the jackpot."""
    return {
        "pays": {line: pay.amount for line, pay in pays.items() if pay.kind == "odds"},
        "prizes": {
            line: {"amount" if pay.kind == "prize" else "jackpot_share": pay.amount}
            for line, pay in pays.items()
            if pay.kind != "odds"
        },
    }


def wagers_data(game: Game) -> Data:
    """What a game adds to its Ante and Play."""
    return {
        "wagers": {
            section.key: pays_data(game.paytables[section.name]) for section in game.wager_sections
        },
        "raises": {str(size): line.text or line.name for size, line in game.allowed.items()},
    }


def figure_row(heading: str, unit: Unit, value: Fraction) -> list[Cell]:
    if unit == "root":
        return [heading, root(value), ""]
    shown = rate(value) if unit == "rate" else decimal(value, 2 if unit == "money" else 4)
    return [heading, shown, fraction(value)]


def table_data(table: BetAnalysis) -> Data:
    return {
        "name": table.game.name,
        "bet": table.bet.name,
        "section": table.bet.section.name,
        **pays_data(table.pays),
        "house_edge": table.house_edge,
        "hit_rate": table.hit_rate,
        "std_dev": table.std_dev,
        "source": table.game.source,
    }


def pay_cell(pay: Pay | None) -> Cell:
    if pay is None:
        return NONE
    return whole(pay.amount) if pay.kind == "odds" and pay != LOSE else Amount(pay)
