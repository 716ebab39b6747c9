"""Which table each stated figure is about, and whether that is sure enough to make it a claim."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from analyzer.game.bets import ANTE_PLAY, BETS, ENVY
from analyzer.game.figures import OF_BET, OF_LINE, ROUND, countable_lines
from analyzer.game.stated import WHOLE, Claim, StatedFigure
from analyzer.reading.paste.clusters import section_named_by
from analyzer.reading.paste.survey import Survey
from analyzer.reading.paste.terms import Kind, Passage, Term, is_sentence, of
from analyzer.reading.stated.figures import REACH, Sighting, bound_of, measured, sightings

_NUMBERS = (Kind.RATE, Kind.NUMBER, Kind.ODDS, Kind.MONEY)


class PrintedPay(NamedTuple):
    """A pay of a table."""

    value: Term
    hand: Term
    line: str
    bet: str
    table: str  # its key


def claims_among(figures: Iterable[StatedFigure]) -> dict[str, Claim]:
    """The first statement of each figure that a game file has a name for."""
    claims: dict[str, Claim] = {}
    for figure in figures:
        lines = countable_lines(BETS[str(figure.bet)].section)
        known = OF_BET if figure.subject == WHOLE else OF_LINE if figure.subject in lines else {}
        if figure.measure in known:
            claims.setdefault(figure.name, figure.claim)
    return claims


def stated_figures(survey: Survey) -> dict[str | None, list[StatedFigure]]:
    """The sure ones by the key of their table, and the rest under None."""
    found: dict[str | None, list[StatedFigure]] = {}
    if all(number.at in survey.taken for number in of(survey.outline.terms, *_NUMBERS)):
        return found
    reader = _Placer(survey)
    for nth, passage in enumerate(survey.outline.passages):
        for table, figure in reader.read(passage, sorted(reader.pays.get(nth, ()))):
            found.setdefault(table if figure.sure else None, []).append(figure)
    return found


def _bet(term: Term) -> str:
    return ROUND if term.meaning == ROUND else section_named_by(term).bet


def _only(bets: set[str]) -> str | None:
    return min(bets) if len(bets) == 1 else None


class _Placer:
    """Goes down a source, and keeps in mind the heads of the columns and the bet in question."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.outline = survey, survey.outline
        self.pays: dict[int, list[PrintedPay]] = {}  # by passage
        self.tables: dict[str, set[str]] = {}  # by bet
        for table in (table for table in survey.tables if table.section != ENVY):
            bet, key = table.section.bet, table.key
            self.tables.setdefault(bet, set()).add(key)
            for line, entry in table.lines.items():
                paid = PrintedPay(entry.values[0], entry.hand, line, bet, key)
                self.pays.setdefault(self.outline.index(paid.value.at), []).append(paid)
        self.sole = _only({*map(_bet, of(self.outline.terms, Kind.BET)), *self.tables})
        self.outcomes = {first for draft in survey.drafts for first in draft.outcomes}
        self.topic: str | None = None  # the bet of this section
        self.header: Passage = []
        self.above: list[PrintedPay] = []  # one of each table that is going on, or has just ended

    def read(
        self, passage: Passage, pays: list[PrintedPay]
    ) -> Iterator[tuple[str | None, StatedFigure]]:
        numbers = of(passage, *_NUMBERS)
        values = [number for number in numbers if number.at not in self.survey.taken]
        is_row = not is_sentence(passage)
        if not is_row:
            self.header = []
        elif not numbers or (passage[0].kind is Kind.HAND_WORD and not of(numbers, Kind.RATE)):
            self._take_up(passage)
            values = []
        if not {pay.table for pay in pays} <= {pay.table for pay in self.above}:
            self.above = list({pay.table: pay for pay in pays}.values())
        near = bool(values and (pays or of(self.outline.near(values[0].at, -1), Kind.FIGURE)))
        seen = sightings(passage, values, self.header, near) if values else []
        if passage[0] in self.outcomes:  # the row's name is an outcome, and its pay what that nets
            name, pays = passage[0].row.cells[0].strip().lower(), []
            seen += [Sighting(net, "net", [], name, "", True) for net in numbers if net.cell == 1]
            seen = [sighting._replace(subject=name, is_plain=True) for sighting in seen]
        for nth, sighting in enumerate(seen):
            over = self.above[nth : nth + 1] if len(seen) == len(self.above) else []
            yield from self._placed(sighting, pays, over, is_row)
        if pays:
            self.topic = _only({pay.bet for pay in self.above})
        elif not (is_row and numbers):
            self.above = []

    def _take_up(self, row: Passage) -> None:
        """A title starts a section, and a row of headings names the columns below it."""
        heads = of(row, Kind.FIGURE, Kind.HAND_WORD, Kind.PAYS_WORD)
        if heads == row[:1] == row:  # one cell of a header that was copied a cell to a line
            self.header = self.header[-REACH:] + row
        else:
            self.header = row if heads or row[0].row.gridded else []
        bets = {_bet(bet) for bet in of(row, Kind.BET) if not bet.aside}
        if bets or (of(row, Kind.UNKNOWN, Kind.GAME) and not heads):
            self.topic = _only(bets)

    def _placed(
        self, sighting: Sighting, pays: list[PrintedPay], over: list[PrintedPay], is_row: bool
    ) -> list[tuple[str | None, StatedFigure]]:
        """A figure is of the pays in its row, or else of those over it, or else of its bet."""
        value, outline = sighting.value, self.outline
        mention = [
            bet for bet in outline.bets(value.at)[:1] if outline.between(bet.at, value.at) < 0
        ]
        named = set(map(_bet, sighting.bets or mention))
        pays = [pay for pay in pays if pay.bet in named or not named]
        if pays and (is_row or len({pay.table for pay in pays}) == 1):
            own = pays[max(bisect_right(pays, value.at, key=lambda pay: pay.value.at) - 1, 0)]
            if sighting.subject == WHOLE or not is_row:
                return [self._figure(sighting, own.bet, own.table)]
            # A hand is as likely in every table of its row, but returns what each one pays.
            alike = (
                [own] if sighting.measure == "return" else [p for p in pays if p.hand == own.hand]
            )
            of_line = (sighting._replace(subject=pay.line, is_plain=True) for pay in alike)
            return [self._figure(s, p.bet, p.table) for s, p in zip(of_line, alike, strict=True)]

        bet = _only(named) if named else self.topic or self.sole
        tables = self.tables.get(bet or "", set())
        if len(self.above) == 1:
            over = self.above
        elif value.row.firm:
            over = [pay for pay in self.above if 0 < pay.value.cell <= value.cell][-1:]
        if is_row and of(outline.near(value.at, 0)[:2], Kind.LABEL):  # "Table B (edge 4%)"
            over = self.pays.get(outline.index(value.at) + 1, [])[:1] or over
        over = [pay for pay in over if pay.bet in named or not named]
        if over and (is_row or (len(tables) > 1 and over == self.above)):
            return [self._figure(sighting, over[0].bet, over[0].table)]
        return [self._figure(sighting, bet, next(iter(tables)) if len(tables) == 1 else None)]

    def _figure(
        self, sighting: Sighting, bet: str | None, table: str | None
    ) -> tuple[str | None, StatedFigure]:
        value, subject = sighting.value, sighting.subject
        measure, claim = measured(sighting, bet == ANTE_PLAY.name, self.survey.numbers.decimal)
        if self.topic == ROUND:
            return None, StatedFigure(value.quote, claim, measure, ROUND, None, False)
        # "Return" alone is a common verb, and "chance" alone does not say of what.
        is_named = measure in OF_BET or (measure == "mean" and claim.value < 0) or bool(subject)
        sure = bool(table and measure and is_named and sighting.is_plain)
        sure &= not self.outline.other_game(value.at)
        # Only the Ante has more wagered than is first staked, whatever bet was named last.
        is_unowned_risk = measure == "element_of_risk" and not (sighting.bets or value.row.gridded)
        sure &= bet in (ANTE_PLAY.name, self.sole) or not (sighting.is_per_total or is_unowned_risk)
        bet = bet if sure or sighting.bets else None
        return table, StatedFigure(value.quote, claim, measure, bet, subject, sure, bound_of(value))
