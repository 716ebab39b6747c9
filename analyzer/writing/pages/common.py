"""Parts that several pages share."""

from collections.abc import Iterable

from analyzer.counting.bets import BetAnalysis
from analyzer.game.model import Game
from analyzer.game.paytable import Pay, Paytable
from analyzer.writing.document import Cell, whole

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
    return "-" if pay is None else whole(pay.amount) if pay.kind == "odds" else str(pay)
