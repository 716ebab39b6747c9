"""The page of `settle`, and the rows of `vectors`."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from fractions import Fraction

from analyzer.errors import unknown
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.cards import hand_of, spell
from analyzer.game.paytable import label
from analyzer.game.rules import LOSE, TIE, VERDICTS, WIN
from analyzer.game.settlement import CAP, bet_of
from analyzer.questions.settle import Settlement
from analyzer.questions.vectors import Vector
from analyzer.writing.document import Block, Cell, Document, Paragraph, Table, whole
from analyzer.writing.words import hand_words, money

PARTS = {"ante": "Ante", "play": "Play", "ante_bonus": "Ante Bonus", CAP: "Cap"}
VERSUS = {
    WIN: "the player's hand is higher",
    TIE: "the hands tie",
    LOSE: "the dealer's hand is higher",
}


def settlement_blocks(settled: Settlement) -> list[Block]:
    game, (qualifies, versus) = settled.game, settled.result.showdown
    words = " ".join(
        f"{who}: {spell(hand)} ({hand_words(game.rules, hand)})."
        for who, hand in (("Player", settled.player), ("Dealer", settled.dealer))
    )
    if ANTE_PLAY in game.staked:
        words += f" The player {'plays' if settled.played else 'folds'}."
        words += (
            f" The dealer {'qualifies' if qualifies else 'does not qualify'}, and {VERSUS[versus]}."
        )
    rows: list[list[Cell]] = [
        [
            PARTS.get(part) or BETS[part].title,
            _stake(settled, part),
            whole(net, signed=True),
            _reason(settled, part),
        ]
        for part, net in settled.net.items()
    ]
    rows.append(["Total", "", whole(settled.total, signed=True), ""])
    return [Paragraph(words), Table(("Bet", "Stake", "Net", "Why"), rows)]


def _stake(settled: Settlement, part: str) -> Cell:
    unstaked = part in (CAP, "ante_bonus") or (part == "play" and not settled.played)
    return "" if unstaked else whole(settled.game.stakes[bet_of(part).stake])


def _reason(settled: Settlement, part: str) -> str:
    game, net, showdown = settled.game, settled.net[part], settled.result.showdown
    if part == CAP:
        return (
            f"winnings are {'cut to' if net else 'within'} the cap of {money(game.max_payout or 0)}"
        )
    bet = bet_of(part)
    if not settled.played and (bet is ANTE_PLAY or bet.name in game.rules.fold_forfeits):
        return "lost by the fold" if net else "the hand was folded"
    if part in ("ante", "play"):
        result = "wins 1 to 1" if net > 0 else "loses" if net < 0 else "pushes"
        if showdown.qualifies:
            return f"{result}: {VERSUS[showdown.versus]}"
        needs_higher = part == "ante" and game.rules.unqualified_ante == "higher"
        return (
            f"{result}: the dealer does not qualify"
            + f", and {VERSUS[showdown.versus]}" * needs_higher
        )
    made = settled.result.line_for(bet)
    line = bet.section.paid_line(game.pays(bet), made)
    if line is None:
        hand = "these cards" if made == "other" else label(made).lower()
        return f"no bonus for {hand}" if bet is ANTE_PLAY else f"loses: no pay for {hand}"
    if bet is ANTE_PLAY and not game.rules.earns_bonus(showdown):
        return "paid only when the Ante wins"
    return f"{label(line).lower()} pays {game.pays(bet)[line]}"


def settlement_page(settled: Settlement) -> Document:
    order, result = settled.game.rules.order, settled.result
    data = {
        "player": {"cards": spell(settled.player), "hand": result.line},
        "dealer": {
            "cards": spell(settled.dealer),
            "hand": order.line(hand_of(settled.dealer)),
            "qualifies": result.showdown.qualifies,
        },
        "decision": "play" if settled.played else "fold",
        "showdown": VERDICTS[result.showdown.versus],
        "stakes": dict(settled.game.stakes),
        "net": settled.net,
        "cap": settled.net.get(CAP, Fraction(0)),
        "total": settled.total,
    }
    return Document(settlement_blocks(settled), data, settled.game.notes)


def _vector_row(vector: Vector) -> dict[str, object]:
    settled, game = vector.settlement, vector.settlement.game
    return {
        "player": spell(settled.player),
        "dealer": spell(settled.dealer),
        "decision": "play" if settled.played else "fold",
        **{bet.stake: _amount(game.stakes[bet.stake]) for bet in game.staked},
        "net": _amount(settled.total),
        **{f"net_{part}": _amount(net) for part, net in settled.net.items()},
        "best": vector.best,
        "case": vector.case,
    }


def _amount(value: Fraction) -> int | str:
    """Whole money is a number, and any other is text, so that no reader makes a float of it."""
    if value.denominator == 1:
        return int(value)
    text = plain(value)
    return text + "0" * (text[-4:-3] == ".")  # 1.125 could be taken for 1,125


def vector_lines(vectors: Iterable[Vector], format: str = "csv") -> Iterator[str]:
    """Test cases as the lines of a CSV, JSON Lines or JSON file."""
    if format not in ("csv", "jsonl", "json"):
        raise unknown("format", format, ("csv", "jsonl", "json"))
    rows = map(_vector_row, vectors)
    if format == "csv":
        return _csv_lines(rows)
    return (json.dumps(row) + "\n" for row in rows) if format == "jsonl" else _json_lines(rows)


def _csv_lines(rows: Iterable[dict[str, object]]) -> Iterator[str]:
    def line(cells: Iterable[object]) -> str:
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerow(cells)
        return out.getvalue()

    for number, row in enumerate(rows):
        if not number:
            yield line(row)
        yield line(row.values())


def _json_lines(rows: Iterable[dict[str, object]]) -> Iterator[str]:
    yield '{\n"vectors": ['
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n  " + json.dumps(row)
    yield "\n]\n}\n"
