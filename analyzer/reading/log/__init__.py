"""The rounds of a log, one at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from analyzer.errors import InputError, listing, quote
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.cards import Card, Hand, spell
from analyzer.game.model import Game
from analyzer.reading.log.cells import BLANK, Hands, played_of, shown_cards, signed
from analyzer.reading.log.columns import Columns
from analyzer.reading.log.records import Record, records
from analyzer.reading.numbers import Numeral, decimal_mark, parse_number

MOST_NOTES = 20
SAMPLE = 2000  # rows that are searched for the decimal mark


class Wager:
    """The stakes of a round. Equal stakes share one object, which makes a quick key."""

    def __init__(self, game: Game, stakes: Mapping[str, Fraction]) -> None:
        self.game = game._replace(stakes=stakes)
        self.has_ante = ANTE_PLAY.stake in stakes
        shared = [bet.name for bet in self.game.staked if bet.both_hands]
        kept = [name for name in shared if name not in game.rules.fold_forfeits]
        self.needs_dealer = {True: self.has_ante or bool(shared), False: bool(kept)}  # by `played`


@dataclass(eq=False, slots=True)
class Terms:
    """All of a round but its cards. Rows that spell these alike share one object."""

    wager: Wager
    played: bool
    amount: Fraction
    measure: str  # what the amount is: "net" or "returned"


@dataclass(slots=True)
class LoggedRound:
    line: int
    player: Hand
    dealer: Hand | None
    seen: Card | None  # the dealer's first card, in a game where one is seen
    terms: Terms


class BadRow(NamedTuple):
    line: int
    reason: str
    impossible: bool = False  # it can be read, but one deck cannot deal it


class _NotOfferedError(Exception):
    """A fault of the game that was given, not of one row."""


class Log:
    def __init__(
        self, stream: BinaryIO, game: Game, renamed: Mapping[str, str], decimal: str | None
    ) -> None:
        self._game, self._sees, self._hands = game, bool(game.rules.sees), Hands()
        rest = records(stream, renamed)
        sample = list(islice(rest, SAMPLE))
        self._records = chain(sample, rest)
        self._decimal = decimal or _decimal_of(sample)
        self._money = lru_cache(maxsize=4096, typed=True)(self._parse_money)
        self._wager = lru_cache(maxsize=10_000)(self._parse_wager)
        self._terms = lru_cache(maxsize=20_000)(self._parse_terms)
        self.notes = _notes(next((record[1] for record in sample if record[1]), None), game)

    def __iter__(self) -> Iterator[LoggedRound | BadRow]:
        for record in self._records:
            if record[1] is None:
                yield BadRow(record[0], record[2])
                continue
            try:
                yield self._round(*record)
            except InputError as error:
                if _is_total(*record[1:]):
                    self.notes[MOST_NOTES:] = []
                    self.notes.append(f"line {record[0]}: a row of totals was left out.")
                elif any(map(str.strip, record[2])):
                    yield BadRow(record[0], str(error))
            except _NotOfferedError as error:
                raise InputError(f"line {record[0]}: {error}") from None

    def _round(self, line: int, columns: Columns, cells: Sequence[str]) -> LoggedRound | BadRow:
        shown = "" if columns.dealer is None else cells[columns.dealer]
        player, ours = self._hands[cells[columns.player]]
        dealer, theirs = self._hands[shown]
        terms = self._terms(columns, columns.term_cells(cells))
        if len(player) != 3:
            raise InputError(f"the player has {len(player)} cards, not 3.")
        complete = len(dealer) == 3
        if not complete and (len(dealer) > 3 or terms.wager.needs_dealer[terms.played]):
            raise InputError(f"the dealer has {len(dealer)} cards, not 3.")
        if (ours | theirs).bit_count() < 3 + len(dealer):
            twice = next(card for card in player + dealer if (player + dealer).count(card) > 1)
            return BadRow(line, f"{spell([twice])} is dealt twice.", impossible=True)
        seen = shown_cards(shown)[0] if self._sees and dealer else None
        return LoggedRound(line, player, dealer if complete else None, seen, terms)

    def _parse_terms(self, columns: Columns, texts: tuple[str, ...]) -> Terms:
        cells = dict(zip(columns.terms, texts, strict=False))
        wager = self._wager(columns.stakes, tuple(cells[stake] for stake in columns.stakes))
        played = not wager.has_ante or played_of(cells.get("decision", ""))
        return Terms(wager, played, self._money(cells[columns.amount]), columns.amount)

    def _parse_money(self, text: str) -> Fraction:
        if not text.strip():
            raise InputError("the amount is missing.")
        negative, digits = signed(text)
        if negative and not digits:  # how accountants write nothing
            return Fraction(0)
        if not digits:
            raise InputError(f"{quote(text)} is not a sum of money.")
        number = parse_number(
            Numeral(digits) if isinstance(text, Numeral) else digits, self._decimal
        )
        return -number if negative else number

    def _parse_wager(self, names: tuple[str, ...], texts: tuple[str, ...]) -> Wager:
        if not names and not self._game.stakes:
            raise _NotOfferedError(
                "the log has no stakes. Add a column such as ante, name it with --column "
                "ante=NAME, or give a fixed one with --stake ante=10."
            )
        stakes = {
            name: stake
            for name, text in zip(names, texts, strict=True)
            if text.strip().lower() not in BLANK and (stake := self._money(text))
        }
        for bet in BETS.values():
            if bet.stake in stakes and bet not in self._game.bets:
                raise _NotOfferedError(
                    f"money is staked on {bet.title}, which {self._game.name} does not offer. "
                    f"Name the game that was dealt, or add --pays {bet.section.name}:PAYS."
                )
        if names and (not stakes or min(stakes.values()) < 0):
            raise InputError("a stake is negative." if stakes else "nothing is staked.")
        return Wager(self._game, stakes if names else self._game.stakes)


def _is_total(columns: Columns, cells: Sequence[str]) -> bool:
    word = next(filter(None, map(str.strip, cells)), "")
    is_labelled = word.lower().rstrip(":s") in ("total", "grand total", "sum")
    return is_labelled and cells[columns.player].strip() in ("", word)


def _decimal_of(sample: list[Record]) -> str | None:
    marks = {
        decimal_mark(signed(cells[columns.places[field]])[1])
        for _, columns, cells in sample
        if columns
        for field in (*columns.stakes, columns.amount)
    } - {None}
    return marks.pop() if len(marks) == 1 else None


def _notes(columns: Columns | None, game: Game) -> list[str]:
    if not columns:
        return []
    notes = (
        [f"Columns not used: {quote(', '.join(columns.ignored), 300)}."] if columns.ignored else []
    )
    if unstaked := [
        bet.title for bet in game.bets if bet.stake not in (columns.stakes or game.stakes)
    ]:
        hint = " If a column holds it, name that with --column BET=NAME." * bool(columns.ignored)
        notes.append(f"The log has no stake on {listing(unstaked)}.{hint}")
    return notes
