"""The rounds of a log, one at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from analyzer.arguments import argument
from analyzer.errors import InputError, listing, quote
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.cards import Card, Hand, spell
from analyzer.game.conditions import reads_dealer
from analyzer.game.model import Game, a_table
from analyzer.game.settlement import Cashier
from analyzer.game.wagers import FOLD, PLAY, STAY, Action
from analyzer.reading.log.cells import BLANK, Hands, played_of, shown_cards, signed
from analyzer.reading.log.columns import Columns, Fields
from analyzer.reading.log.records import Record, records
from analyzer.reading.numbers import Numeral, decimal_mark, parse_number

MOST_NOTES = 20
SAMPLE = 2000  # rows that are searched for the decimal mark


class Stakes:
    """The stakes of a round. Equal stakes share one object, which makes a quick key."""

    def __init__(self, game: Game, stakes: Mapping[str, Fraction]) -> None:
        self.game = game._replace(stakes=stakes)
        self.has_ante = ANTE_PLAY.stake in stakes

    @cached_property
    def cashier(self) -> Cashier:
        return Cashier(self.game)


@dataclass(eq=False, slots=True)
class Terms:
    """All of a round but its cards. Rows that spell these alike share one object."""

    stakes: Stakes
    action: Action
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
    impossible: bool = False  # it can be read, but the game cannot deal it or does not allow it


class _ImpossibleError(Exception):
    """A round that can be read, but that the game does not allow."""


class _NotOfferedError(Exception):
    """A fault of the game that was given, not of one row."""


class Log:
    def __init__(self, stream: BinaryIO, game: Game, fields: Fields, decimal: str | None) -> None:
        self._game, self._sees, self._hands = game, bool(game.rules.sees), Hands()
        self._shoe, self._missing = game.rules.shoe, game.rules.shoe.missing
        self._raises_for = lru_cache(maxsize=25_000)(game.raises_for)
        self._on_both_hands = {
            bet.name for bet in game.bets if reads_dealer(game.ladder(bet.section).anything)
        }
        rest = records(stream, fields)
        sample = list(islice(rest, SAMPLE))
        self._records = chain(sample, rest)
        self._decimal = decimal or _decimal_of(sample)
        self._money = lru_cache(maxsize=4096, typed=True)(self._parse_money)
        self._stakes = lru_cache(maxsize=10_000)(self._parse_stakes)
        self._terms = lru_cache(maxsize=20_000)(self._parse_terms)
        self._needs_dealer = lru_cache(maxsize=20_000)(self._reads_dealer)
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
            except _ImpossibleError as error:
                yield BadRow(record[0], str(error), impossible=True)
            except _NotOfferedError as error:
                raise InputError(f"line {record[0]}: {error}") from None

    def _round(self, line: int, columns: Columns, cells: Sequence[str]) -> LoggedRound:
        shown = "" if columns.dealer is None else cells[columns.dealer]
        player, ours = self._hands[cells[columns.player]]
        dealer, theirs = self._hands[shown]
        terms = self._terms(columns, columns.term_cells(cells))
        if len(player) != 3:
            raise InputError(f"the player has {len(player)} cards, not 3.")
        complete = len(dealer) == 3
        if not complete and (len(dealer) > 3 or self._needs_dealer(terms)):
            raise InputError(f"the dealer has {len(dealer)} cards, not 3.")
        if (held := ours | theirs).bit_count() < 3 + len(dealer) or held & self._missing:
            self._check_cards(player + dealer)
        if self._game.raises and terms.stakes.has_ante:
            self._check_raise(player, terms.action)
        seen = shown_cards(shown)[0] if self._sees and dealer else None
        return LoggedRound(line, player, dealer if complete else None, seen, terms)

    def _reads_dealer(self, terms: Terms) -> bool:
        if terms.stakes.has_ante and terms.action != FOLD:
            return True
        return any(
            wager.bet.name in self._on_both_hands
            for wager in terms.stakes.cashier.wagers.values()
            if not (wager.ends_on_fold and terms.action == FOLD)
        )

    def _check_cards(self, cards: Hand) -> None:
        if (card := self._shoe.lacks(cards)) is None:
            return
        if not (copies := self._shoe.copies[card]):
            raise _ImpossibleError(f"{spell([card])} is dealt, but it is out of play.")
        often = "twice" if copies == 1 else f"more than the {copies} times that the shoe holds it"
        raise _ImpossibleError(f"{spell([card])} is dealt {often}.")

    def _check_raise(self, player: Hand, action: Action) -> None:
        if action != FOLD and action not in self._raises_for(player):
            raise _ImpossibleError(f"{spell(player)} may not raise {action} times the Ante.")

    def _parse_terms(self, columns: Columns, texts: tuple[str, ...]) -> Terms:
        cells = dict(zip(columns.terms, texts, strict=False))
        stakes = self._stakes(columns.stakes, tuple(cells[stake] for stake in columns.stakes))
        action = (
            self._action(cells, stakes.game.stakes[ANTE_PLAY.stake]) if stakes.has_ante else STAY
        )
        for wager in columns.wagers:
            money = 0 if cells[wager].strip().lower() in BLANK else self._money(cells[wager])
            if money != stakes.game.stakes.get(ANTE_PLAY.stake, 0):
                raise _ImpossibleError(f"{wager} is {plain(money)}, but it must equal the Ante.")
        return Terms(stakes, action, self._money(cells[columns.amount]), columns.amount)

    def _action(self, cells: Mapping[str, str], ante: Fraction) -> Action:
        played, sizes = played_of(cells.get("decision", "")), list(self._game.allowed)
        if cells.get(PLAY, "").strip().lower() in BLANK:
            if played and len(sizes) > 1:
                raise InputError("the hand is played, but the amount raised is missing.")
            return sizes[0] if played else FOLD
        raised = self._money(cells[PLAY])
        if raised / ante not in (sizes if played else [FOLD]):
            allowed = listing([plain(size * ante) for size in sizes]) if played else "0, on a fold"
            raise _ImpossibleError(f"the Play is {plain(raised)}, but it must be {allowed}.")
        return int(raised / ante)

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

    def _parse_stakes(self, names: tuple[str, ...], texts: tuple[str, ...]) -> Stakes:
        if not names and not self._game.stakes:
            raise _NotOfferedError(
                "the log has no stakes. Add a column such as ante, name it with "
                f"{argument('columns', {'ante': 'NAME'})}, or give a fixed one with "
                f"{argument('stakes', {'ante': 10})}."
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
                    f"Name the game that was dealt, or add it with {a_table(bet.section)}."
                )
        if names and (not stakes or min(stakes.values()) < 0):
            raise InputError("a stake is negative." if stakes else "nothing is staked.")
        return Stakes(self._game, stakes if names else self._game.stakes)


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
