"""Rows of a log as columns of numbers, which are settled thousands at a time."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.game.cards import Hand
from analyzer.game.wagers import Action
from analyzer.reading.log.arrays import Bools, Ints, scaled
from analyzer.reading.log.cells import unpacked

AMOUNT = "net"  # the result of a round, or what was handed back where the row is gross
Labels = Mapping[str, str]  # what the log calls a row: its table, round, seat or record


class BadRow(NamedTuple):
    line: int
    reason: str
    impossible: bool = False  # it can be read, but the game cannot deal it or does not allow it
    labels: Mapping[str, str] = {}


class LoggedRound(NamedTuple):
    line: int
    labels: Labels
    player: Hand
    dealer: Hand | None
    action: Action


class Rows(NamedTuple):
    line: Ints
    player: Ints  # packed, highest card first
    dealer: Ints  # the same, or NO_HAND
    seen: Ints  # the dealer's first card, or NO_CARD
    action: Ints
    gross: Bools  # the amount includes the stakes
    doubtful: Bools  # it has a decision but no Ante, which may have been lost
    scale: int  # units of money to 1
    money: dict[str, Ints]  # AMOUNT, each stake, and those that may be given
    given: dict[str, Bools]  # where the log has the meter, `returned`, and each wager's net
    labels: dict[str, NDArray[Any]]

    @property
    def size(self) -> int:
        return len(self.line)

    def only(self, places: Bools | Ints | slice) -> "Rows":
        def part(field: Any) -> Any:
            if isinstance(field, dict):
                return {name: column[places] for name, column in field.items()}
            return field if isinstance(field, int) else field[places]

        return Rows(*map(part, self))

    def sum_of(self, name: str, place: int) -> Fraction:
        return Fraction(int(self.money[name][place]), self.scale)

    def round(self, place: int) -> LoggedRound:
        player, dealer = (unpacked(int(hands[place])) for hands in (self.player, self.dealer))
        labels = labels_at(self.labels, place)
        return LoggedRound(
            int(self.line[place]), labels, player, dealer or None, int(self.action[place])
        )

    def bad(self, place: int, reason: str, *, impossible: bool = False) -> BadRow:
        return BadRow(int(self.line[place]), reason, impossible, labels_at(self.labels, place))


def labels_at(labels: Mapping[str, Sequence[str] | NDArray[Any]], place: int) -> Labels:
    return {name: text[:100] for name, column in labels.items() if (text := column[place].strip())}


def joined(batches: Sequence[Rows]) -> Rows:
    scale = lcm(*(rows.scale for rows in batches))

    def columns(parts: list[dict[str, Any]], nothing: object) -> dict[str, Any]:
        names = dict.fromkeys(name for part in parts for name in part)
        sized = [*zip(parts, (rows.size for rows in batches), strict=True)]
        return {
            name: np.concatenate([part.get(name, np.full(n, nothing)) for part, n in sized])
            for name in names
        }

    arrays = (name for name, field in batches[0]._asdict().items() if isinstance(field, np.ndarray))
    money = [{n: scaled(units, scale // r.scale) for n, units in r.money.items()} for r in batches]
    return Rows(
        **{name: np.concatenate([getattr(rows, name) for rows in batches]) for name in arrays},
        scale=scale,
        money=columns(money, 0),
        given=columns([rows.given for rows in batches], False),
        labels=columns([rows.labels for rows in batches], ""),
    )
