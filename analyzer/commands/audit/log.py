"""The rounds of a log, a batch at a time: its records become rows, or bad rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from math import lcm
from typing import BinaryIO, NamedTuple

import numpy as np

from analyzer.commands.audit.columns import (
    CARDS,
    LABELS,
    METER,
    NET,
    NET_OF,
    NOT_MONEY,
    RETURNED,
    Columns,
    Fields,
    lacking,
    no_stakes,
)
from analyzer.commands.audit.records import (
    Run,
    blocks_of,
    by_field,
    csv_records,
    in_lines,
    is_json,
    json_records,
    sorted_out,
)
from analyzer.commands.audit.rows import (
    AMOUNT,
    BLANK,
    FOLDED,
    NO_CARD,
    NO_HAND,
    PLAYED,
    UNDECIDED,
    UNREADABLE,
    BadRow,
    Bools,
    ByHand,
    Ints,
    Rows,
    Spellings,
    as_packed,
    highest_first,
    labels_at,
    parse_decision,
    parse_hand,
    scaled,
    shown_cards,
    unpacked,
    unpacked_cards,
    widened,
)
from analyzer.english import listing
from analyzer.errors import InputError, quote
from analyzer.exact import DASHES, decimal_mark, parse_number, plain, without_currency
from analyzer.game.cards import Hand, spell
from analyzer.game.conditions import reads_dealer
from analyzer.game.model import Game, a_table
from analyzer.game.paytable import ANTE_PLAY, BETS
from analyzer.game.settlement import ANTE, FOLD, NO_DECISION, PLAY, wagers_of

# A column of money, read exactly and all at once.
#
# Nearly every amount may be new, but few are written in a new way: "$1,204.50" is like "$3,907.10".
# So each way is read once, for its sign and its decimals, and the digits of all cells together.

MOST_DIGITS = 18  # that 64 bits hold
MOST_FORMATS = 20_000
FINEST = 10**40  # the least unit that the fractions of one batch may share
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))


class Money(NamedTuple):
    units: Ints  # 0 for a cell that is blank or bad
    scale: int  # units to 1
    blank: Bools
    bad: Bools  # it is no number, though it may be blank


class _NumberFormat(NamedTuple):
    unit: Fraction | None  # what 1 in the last digit is worth; None if each cell must be read
    is_blank: bool


class MoneyReader:
    def __init__(self, decimal: str | None) -> None:
        self._decimal = decimal
        self._formats: dict[bytes, _NumberFormat] = {}

    def column(self, cells: Sequence[str]) -> Money:
        text = "\n".join(cells)
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.replace("\n", " ") for cell in cells)
        data = text.encode(errors="replace")
        spaced = b"0" + data.translate(None, _NOT_DIGITS).replace(b"\n", b" 0")
        digits = np.fromstring(spaced, np.int64, sep=" ")
        ways, which = self._formats_of(data.translate(_ONES).split(b"\n"), digits)
        blank = np.array([way.is_blank for way in ways])[which]
        bad = np.array([way.unit is None for way in ways])[which]

        scale, singly = lcm(*(way.unit.denominator for way in ways if way.unit)), {}
        for place in np.flatnonzero(bad & ~blank).tolist():
            value = self._or_none(cells[place])
            if value is not None and (finer := lcm(scale, value.denominator)) <= FINEST:
                scale, singly[place], bad[place] = finer, value, False
        factors = np.array([int((way.unit or 0) * scale) for way in ways], object)
        largest = max([*abs(factors), *(int(abs(value) * scale) for value in singly.values())])
        digits = widened(digits * (factors != 0)[which], largest)
        units = digits * factors.astype(digits.dtype)[which]
        units[list(singly)] = [int(value * scale) for value in singly.values()]
        return Money(units, scale, blank, bad)

    def cell(self, text: str) -> Fraction:
        if not text.strip():
            raise InputError("the amount is missing.")
        negative, digits = signed(text)
        if negative and not digits:  # how accountants write nothing
            return Fraction(0)
        if not digits:
            raise InputError(f"{quote(text)} is not a sum of money.")
        number = parse_number(digits, self._decimal)
        return -number if negative else number

    def fault(self, text: str) -> str:
        """Why a cell is bad."""
        try:
            self.cell(text)
        except InputError as error:
            return str(error)
        return f"{quote(text)} is too fine beside the amounts around it. Write decimals."

    def _formats_of(self, patterns: list[bytes], digits: Ints) -> tuple[list[_NumberFormat], Ints]:
        """The ways in which some cells are written, and which each is. 0,125 is not like 1,125."""
        numbers = {pattern: nth for nth, pattern in enumerate(set(patterns))}
        which = np.fromiter(map(numbers.__getitem__, patterns), np.intp, len(patterns))
        least = [10 ** min(pattern.count(b"1"), MOST_DIGITS) // 10 for pattern in numbers]
        both = (one for pattern in numbers for one in (pattern, pattern.replace(b"1", b"0", 1)))
        return [*map(self._format, both)], 2 * which + (digits < np.array(least)[which])

    def _format(self, pattern: bytes) -> _NumberFormat:
        if pattern not in self._formats:
            if len(self._formats) > MOST_FORMATS:
                self._formats.clear()
            text, digits = pattern.decode(), pattern.translate(None, _NOT_DIGITS)
            ones, nines = self._or_none(text), self._or_none(text.replace("1", "9"))
            # In a fraction or a power of ten, the value is not in proportion to the digits.
            is_plain = ones is not None and nines == 9 * ones and "/" not in text
            is_plain &= len(digits) <= MOST_DIGITS
            unit = Fraction(ones or 0, int(b"0" + digits) or 1) if is_plain else None
            way = _NumberFormat(unit, text.strip().lower() in BLANK)
            if len(pattern) > 100:
                return way
            self._formats[pattern] = way
        return self._formats[pattern]

    def _or_none(self, text: str) -> Fraction | None:
        try:
            return self.cell(text)
        except InputError:
            return None


def signed(text: str) -> tuple[bool, str]:
    """Whether an amount is negative, and its digits.

    >>> signed("-$5"), signed("€ -5"), signed("5-"), signed("($5)"), signed("+5")
    ((True, '5'), (True, '5'), (True, '5'), (True, '5'), (False, '5'))
    """
    body, negative = text.strip()[:100], False
    for _ in range(2):  # the sign may stand outside the currency or inside it
        if not negative and body:
            if (body[0], body[-1]) == ("(", ")"):
                body, negative = body[1:-1], True
            elif body[0] in DASHES or body[-1] in DASHES:
                body, negative = (body[1:] if body[0] in DASHES else body[:-1]), True
        body = without_currency(body.strip().removeprefix("+"))
    return negative, body


# From the cells of some records to rows that can be settled, and those that cannot.

CellsByField = Mapping[str, Sequence[str]]


class Context:
    """What is kept from one batch to the next."""

    def __init__(self, game: Game, fields: Fields, decimal: str | None) -> None:
        self.game, self.fields, self.money = game, fields, MoneyReader(decimal)
        self.hands, self.decisions = (
            Spellings(parse_hand),
            Spellings(parse_decision),
        )
        self.barred = {size: ByHand(partial(_is_barred, game, size)) for size in game.raises}
        wagers = wagers_of(game, game.bets)
        self.of_the_ante = [NET_OF + wager.name for wager in wagers if wager.bet == ANTE_PLAY]
        self.on_both_hands = [wager for wager in wagers if reads_dealer(wager.ladder.anything)]


class Batch:
    """Each check is made on whole columns. A row is refused for the first that it fails."""

    def __init__(self, context: Context, runs: list[Run], cells: CellsByField) -> None:
        self._context, self._game = context, context.game
        lines = list(chain.from_iterable(run.lines for run in runs))
        self._runs, self._lines, self._cells = runs, lines, cells
        self._labels = {name: cells[name] for name in LABELS if name in cells}
        self._sound = np.ones(len(lines), bool)
        self._nothing = np.zeros(len(lines), np.int64)
        self._money = {f: context.money.column(cells[f]) for f in cells if f not in NOT_MONEY}
        fixed = (*self._game.stakes.values(), self._game.meter or Fraction(0))
        scales = (*(sums.scale for sums in self._money.values()), *(n.denominator for n in fixed))
        self._scale = lcm(*scales)
        self.refused: dict[int, BadRow] = {}  # by place

    def rows(self) -> Rows:
        ours, theirs = self._cards("player"), self._cards("dealer")
        stakes = self._stakes()
        action, doubtful = self._actions(ante := stakes.get(ANTE, self._nothing))
        parts = {field: self._sums(field) for field in self._money if field.startswith(NET_OF)}
        amount, gross = self._amounts(parts)
        money = {AMOUNT: amount, METER: self._meter(), RETURNED: self._sums(RETURNED)}
        player, dealer = highest_first(ours), highest_first(theirs)
        self._refuse(player == NO_HAND, partial(self._fault_in_hand, "player"))
        lacking = (dealer == NO_HAND) & self._needs_dealer(stakes, action)
        self._refuse(lacking, partial(self._fault_in_hand, "dealer"))
        self._check_cards(np.concatenate([ours, theirs]))
        self._check_raises(player, np.where(ante > 0, action, FOLD))

        given = {field: ~self._empty(field) for field in (*parts, RETURNED)}
        rows = Rows(
            line=np.array(self._lines),
            player=player,
            dealer=dealer,
            seen=as_packed(theirs),
            action=action,
            gross=gross,
            doubtful=doubtful,
            scale=self._scale,
            money=money | stakes | parts,
            given=given | {METER: ~self._blank(METER)},
            labels={name: np.array(column, object) for name, column in self._labels.items()},
        )
        return rows.only(self._sound) if self.refused else rows

    def _refuse(self, rows: Bools, why: Callable[[int], str], *, impossible: bool = False) -> None:
        for row in np.flatnonzero(rows & self._sound).tolist():
            labels = labels_at(self._labels, row)
            self.refused[row] = BadRow(self._lines[row], why(row), impossible, labels)
        self._sound &= ~rows

    def _text(self, field: str, row: int) -> str:
        return self._cells[field][row] if field in self._cells else ""

    def _cards(self, holder: str) -> Ints:
        if holder not in self._cells:
            return unpacked_cards(self._nothing + NO_HAND)
        packed = self._context.hands.column(self._cells[holder])
        self._refuse(packed == UNREADABLE, partial(self._fault_in_hand, holder))
        return unpacked_cards(packed)

    def _fault_in_hand(self, holder: str, row: int) -> str:
        try:
            return f"the {holder} has {len(shown_cards(self._text(holder, row)))} cards, not 3."
        except InputError as error:
            return str(error)

    def _check_cards(self, cards: Ints) -> None:
        shoe = self._game.rules.shoe
        copies = np.full(NO_CARD + 1, len(cards))
        copies[: len(shoe.copies)] = shoe.copies

        def why(row: int) -> str:
            card = shoe.lacks(card for card in cards[:, row].tolist() if card != NO_CARD)
            assert card is not None
            return f"{shoe.overdealt(card)}."

        small = cards.astype(np.int8)
        times = (small[:, None] == small).sum(0, dtype=np.int8)
        self._refuse((times > copies[cards]).any(0), why, impossible=True)

    def _blank(self, field: str) -> Bools:
        return self._money[field].blank if field in self._money else np.ones_like(self._sound)

    def _empty(self, field: str) -> Bools:
        """Blank, and not with the dash that accountants write for 0."""
        return self._blank(field) & (self._money[field].bad if field in self._money else True)

    def _has(self, *fields: str) -> Bools:
        """Where a record has a place for any of these. In JSON, each has its own."""
        has = [not run.columns.places.keys().isdisjoint(fields) for run in self._runs]
        return np.repeat(has, [len(run.lines) for run in self._runs])

    def _sums(self, field: str, needed: Bools | bool = False) -> Ints:
        """A column of money. A blank is nothing, except in the rows where it is `needed`."""
        if field not in self._money:
            return self._nothing
        units, scale, blank, bad = self._money[field]
        cells = self._cells[field]
        self._refuse(bad & (~blank | needed), lambda row: self._context.money.fault(cells[row]))
        return scaled(units, self._scale // scale)

    def _everywhere(self, amount: Fraction) -> Ints:
        return scaled(self._nothing + 1, int(amount * self._scale))

    def _plain(self, units: int) -> str:
        return plain(Fraction(int(units), self._scale))

    def _stakes(self) -> dict[str, Ints]:
        game = self._game
        stakes = {
            name: self._sums(name) for name in self._context.fields.stakes if name in self._cells
        }
        has_its_own = self._has(*stakes)
        for name, stake in game.stakes.items():
            stakes[name] = np.where(has_its_own, stakes.get(name, 0), self._everywhere(stake))
        for bet in (bet for bet in BETS.values() if bet not in game.bets):
            if (staked := (stakes.get(bet.stake, self._nothing) != 0) & self._sound).any():
                raise InputError(
                    f"line {self._lines[staked.argmax()]}: money is staked on {bet.title}, which "
                    f"{game.name} does not offer. Name the game that was dealt, or add it with "
                    f"{a_table(bet.section)}."
                )
        every = np.array(list(stakes.values()))
        self._refuse(every.min(0) < 0, lambda row: "a stake is negative.")
        self._refuse(every.max(0) == 0, lambda row: "nothing is staked.")
        return {bet.stake: stakes.get(bet.stake, self._nothing) for bet in game.bets}

    def _actions(self, ante: Ints) -> tuple[Ints, Bools]:
        """What each row did, and which of them decided with no Ante."""
        has_ante, decision = ante > 0, self._nothing + UNDECIDED
        if "decision" in self._cells:
            decision = self._context.decisions.column(self._cells["decision"])
        played, decided = decision == PLAYED, np.isin(decision, (PLAYED, FOLDED))
        self._refuse(
            has_ante & ~decided,
            lambda row: (
                f"the decision {quote(self._text('decision', row))} is neither play nor fold."
            ),
        )
        doubtful = decided & ~has_ante & (ANTE in self._cells and ANTE_PLAY in self._game.bets)
        empty = doubtful & played & self._blank(ANTE)
        self._refuse(empty, lambda row: "the hand is played, but the Ante is empty.")
        for wager in self._context.fields.with_the_ante:
            self._check_equals(wager, ante)
        return np.where(has_ante, self._raised(ante, played & has_ante), NO_DECISION), doubtful

    def _check_equals(self, wager: str, ante: Ints) -> None:
        money = self._sums(wager)
        self._refuse(
            (money != ante) & self._has(wager),
            lambda row: f"{wager} is {self._plain(money[row])}, but it must equal the Ante.",
            impossible=True,
        )

    def _raised(self, ante: Ints, played: Bools) -> Ints:
        sizes, raised, blank = list(self._game.allowed), self._sums(PLAY), self._empty(PLAY)
        if len(sizes) > 1:
            self._refuse(
                played & blank, lambda row: "the hand is played, but the amount raised is missing."
            )
        action = np.where(played & blank, sizes[0], FOLD)
        for size in sizes:
            action[played & (raised == scaled(ante, size))] = size

        def why(row: int) -> str:
            allowed = "0, on a fold" if ante[row] else "0, with no Ante"
            if played[row]:
                allowed = listing([self._plain(size * ante[row]) for size in sizes])
            return f"the Play is {self._plain(raised[row])}, but it must be {allowed}."

        self._refuse((action == FOLD) & (played | (raised != 0)), why, impossible=True)
        return action

    def _check_raises(self, player: Ints, action: Ints) -> None:
        def why(row: int) -> str:
            hand = spell(unpacked(int(player[row])))
            return f"{hand} may not raise {action[row]} times the Ante."

        for size, is_barred in self._context.barred.items():
            hands = np.where((action == size) & self._sound, player, NO_HAND)
            self._refuse(is_barred(hands) > 0, why, impossible=True)

    def _needs_dealer(self, stakes: Mapping[str, Ints], action: Ints) -> Bools:
        needs = np.zeros_like(self._sound)
        for wager in self._context.on_both_hands:
            needs |= (stakes[wager.bet.stake] > 0) & ((action != FOLD) | (not wager.ends(FOLD)))
        return needs

    def _amounts(self, parts: Mapping[str, Ints]) -> tuple[Ints, Bools]:
        """The result of each row, and where it includes the stakes."""
        has_total = self._has(NET, RETURNED)
        gross = has_total & self._blank(NET) & (~self._blank(RETURNED) | ~self._has(NET))
        stated = np.where(gross, self._sums(RETURNED, gross), self._sums(NET, has_total & ~gross))
        if has_total.all():
            return stated, gross
        empty = np.all([self._empty(field) for field in parts], 0)
        self._refuse(empty & ~has_total, lambda row: "the amount is missing.")
        counted_twice = self._context.of_the_ante if NET_OF + ANTE_PLAY.name in parts else ()
        total = sum((units for f, units in parts.items() if f not in counted_twice), self._nothing)
        return np.where(has_total, stated, total), gross

    def _meter(self) -> Ints:
        usual = self._everywhere(self._game.meter or Fraction(0))
        return np.where(self._blank(METER), usual, self._sums(METER))


def _is_barred(game: Game, size: int, hand: Hand) -> bool:
    return bool(hand) and size not in game.raises_for(hand)


BATCH = 4000  # rows
SAMPLE = 2000  # rows that are searched for the decimal mark
MOST_NOTES = 20
MOST_HEADERS = 100


class Log:
    def __init__(self, stream: BinaryIO, game: Game, fields: Fields, decimal: str | None) -> None:
        self._read: set[str] = set()  # fields
        self._ignored: dict[str, None] = {}  # the log's names
        self._totals: list[int] = []  # lines
        blocks = blocks_of(stream)
        start = next(blocks)
        blocks = chain([start], blocks)
        if is_json(start):
            rest = json_records(start, blocks, fields, self._ignore)
        else:
            rest = csv_records(chain.from_iterable(in_lines(blocks)), fields)
        top = list(islice(rest, SAMPLE))
        runs, bad = sorted_out(top)
        if is_json(start) and bad and not runs:  # as for a header that will not do
            raise InputError(f"line {bad[0].line}: {bad[0].reason}")
        self._game, self._fields, self._records = game, fields, chain(top, rest)
        sample = by_field(runs)
        self._wordy = {f for f, cells in sample.items() if fields.is_extra(f) and _are_words(cells)}
        self._context = Context(game, fields, decimal or _decimal_of(sample))

    def __iter__(self) -> Iterator[tuple[Rows | None, list[BadRow]]]:
        while records := list(islice(self._records, BATCH)):
            runs, bad = sorted_out(records)
            if not runs:
                yield None, bad
                continue
            batch = Batch(self._context, runs, self._cells(runs))
            rows = batch.rows()
            if batch.refused:
                whole = [(run.columns, cells) for run in runs for cells in run.cells]
                bad += [
                    r for at, r in batch.refused.items() if self._is_a_round(r.line, *whole[at])
                ]
            yield rows, bad
        if self._read and (unseen := self._fields.unseen(self._read)):
            raise lacking(unseen[0], list(self._ignored))

    def _cells(self, runs: list[Run]) -> dict[str, Sequence[str]]:
        for columns in {id(run.columns): run.columns for run in runs}.values():
            self._read |= columns.places.keys()
            wordy = [columns.header[at] for f, at in columns.places.items() if f in self._wordy]
            self._ignore(*columns.ignored, *wordy)
        if not self._game.stakes and self._read.isdisjoint(self._fields.stakes):
            raise no_stakes(runs[0].lines[0], runs[0].columns)
        # Once a JSON log has shown a key, a record that leaves it out has it empty.
        cells, empty = by_field(runs), [""] * sum(len(run.lines) for run in runs)
        cells = {f: cells.get(f, empty) for f in sorted(self._read - self._wordy)}
        for holder, cards in CARDS.items():
            if apart := [cells.pop(card) for card in cards if card in cells]:
                apart += [cells[holder]] if holder in cells else []
                cells[holder] = list(map(" ".join, zip(*apart, strict=True)))
        return cells

    def _ignore(self, *names: str) -> None:
        if len(self._ignored) < MOST_HEADERS:
            self._ignored |= dict.fromkeys(names)

    def _is_a_round(self, line: int, columns: Columns, cells: Sequence[str]) -> bool:
        """It is not if it is blank, or a row of totals. The second gets a note."""
        word = next(filter(None, map(str.strip, cells)), "")
        hand = cells[columns.places.get("player", columns.places.get("player_1", 0))].strip()
        if word.lower().rstrip(":s") in ("total", "grand total", "sum") and hand in ("", word):
            self._totals[MOST_NOTES:] = [line]  # the first few are kept, and the last
            return False
        return bool(word)

    def notes(self) -> list[str]:
        game, names = self._game, [name for name in self._ignored if name]
        notes = [f"Columns not used: {quote(', '.join(names), 300)}."] if names else []
        staked = self._read & set(self._fields.stakes)
        if unstaked := [bet.title for bet in game.bets if bet.stake not in (staked or game.stakes)]:
            hint = " If a column holds it, name that with --column BET=NAME." if names else ""
            notes.append(f"The log has no stake on {listing(unstaked)}.{hint}")
        if staked and game.stakes:
            notes.append("Where the log has its own stakes, the game's were not used.")
        return notes + [f"line {line}: a row of totals was left out." for line in self._totals]


def _are_words(cells: Sequence[str]) -> bool:
    words = {cell.strip().lower() for cell in cells} - BLANK
    return bool(words) and all(word.isalpha() for word in words)


def _decimal_of(sample: dict[str, Sequence[str]]) -> str | None:
    money = (cells for field, cells in sample.items() if field not in NOT_MONEY)
    marks = {decimal_mark(signed(cell)[1]) for cells in money for cell in set(cells)} - {None}
    return marks.pop() if len(marks) == 1 else None
