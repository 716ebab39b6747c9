"""From the cells of some records to rows that can be settled, and those that cannot."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from math import lcm

import numpy as np

from analyzer.english import listing
from analyzer.errors import InputError, quote
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.game.cards import DECK, Hand, spell
from analyzer.game.conditions import reads_dealer
from analyzer.game.model import Game, a_table
from analyzer.game.wagers import ANTE, FOLD, PLAY, STAY, wagers_of
from analyzer.reading.log.arrays import Bools, Ints, scaled
from analyzer.reading.log.cells import (
    FOLDED,
    NO_CARD,
    NO_HAND,
    PLAYED,
    UNDECIDED,
    UNREADABLE,
    ByHand,
    Spellings,
    highest_first,
    parse_decision,
    parse_hand,
    parse_hands,
    shown_cards,
    unpacked,
    unpacked_cards,
)
from analyzer.reading.log.columns import LABELS, METER, NET, NET_OF, RETURNED, WORDS, Fields
from analyzer.reading.log.money import MoneyReader
from analyzer.reading.log.records import Run
from analyzer.reading.log.rows import AMOUNT, BadRow, Rows, labels_at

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
        self._money = {f: context.money.column(cells[f]) for f in cells if f not in WORDS}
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
            seen=theirs[0],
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
        packed = parse_hands(self._cells[holder], self._context.hands)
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
        copies[: len(DECK)] = shoe.copies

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
        return np.where(has_ante, self._raised(ante, played & has_ante), STAY), doubtful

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
            needs |= (stakes[wager.bet.stake] > 0) & ((action != FOLD) | (not wager.ends_on_fold))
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
