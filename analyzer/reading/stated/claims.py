"""Which table each stated figure is about, and whether that is sure enough to make it a claim."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from analyzer.game.bets import ANTE_PLAY, ENVY, SIX_CARD_BONUS
from analyzer.game.figures import OF_BET, OF_BONUS, OF_LINE, ROUND, countable_lines
from analyzer.game.paytable import Section
from analyzer.game.stated import WHOLE, Claim, StatedFigure
from analyzer.reading.paste.clusters import NEAR, section_named_by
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


class TablePlace(NamedTuple):
    """Where a table stands."""

    first: int
    last: int
    table: str


class Placed(NamedTuple):
    value: Term
    table: str | None  # its key, if the figure is of one table
    figure: StatedFigure
    is_in_table: bool  # it stands in a row of that table


def claims_among(figures: Iterable[StatedFigure], section: Section) -> dict[str, Claim]:
    """The first sure statement of each figure that a game file has a name for."""
    claims: dict[str, Claim] = {}
    lines = countable_lines(section)
    for figure in (figure for figure in figures if figure.sure):
        of_a_line = OF_LINE if figure.subject in lines else {}
        if figure.measure in (OF_BET | OF_BONUS if figure.subject == WHOLE else of_a_line):
            claims.setdefault(figure.name, figure.claim)
    return claims


def stated_figures(survey: Survey) -> list[Placed]:
    if all(number.at in survey.taken for number in of(survey.outline.terms, *_NUMBERS)):
        return []
    reader = _Placer(survey)
    return [
        placed
        for nth, passage in enumerate(survey.outline.passages)
        for placed in reader.read(passage, sorted(reader.pays.get(nth, ())))
    ]


def _bet(term: Term) -> str:
    return ROUND if term.meaning == ROUND else section_named_by(term).bet


def _only(bets: set[str]) -> str | None:
    return min(bets) if len(bets) == 1 else None


class _Placer:
    """Goes down a source, and keeps in mind the heads of the columns and the bet in question."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.outline = survey, survey.outline
        self.pays: dict[int, list[PrintedPay]] = {}  # by passage
        self.spans: dict[str, list[TablePlace]] = {}  # by bet, from the top down
        self.labelled: dict[str, list[tuple[str, str]]] = {}  # by label: bets and their tables
        for table in (table for table in survey.tables if table.section != ENVY):
            bet, key, entries = table.section.bet, table.key, table.draft.entries
            ends = [at for entry in entries for at in (entry.first, entry.last)] or [
                table.draft.top
            ]
            self.spans.setdefault(bet, []).append(TablePlace(min(ends), max(ends), key))
            for label in of(table.draft.title, Kind.LABEL) or self._label_above(min(ends)):
                self.labelled.setdefault(label.text.lower(), []).append((bet, key))
            for line, entry in table.lines.items():
                paid = PrintedPay(entry.values[0], entry.hand, line, bet, key)
                self.pays.setdefault(self.outline.index(paid.value.at), []).append(paid)
        self.tables = {bet: {span.table for span in spans} for bet, spans in self.spans.items()}
        self.sole = _only({*map(_bet, of(self.outline.terms, Kind.BET)), *self.spans})
        self.outcomes = {first for draft in survey.drafts for first in draft.outcomes}
        self.topic: str | None = None  # the bet of this section
        self.header: Passage = []
        self.above: list[PrintedPay] = []  # one of each table that is going on, or has just ended

    def _label_above(self, at: int) -> list[Term]:
        rows = (self.outline.near(at, -step)[:REACH] for step in range(NEAR + 2))
        titles = (of(row, Kind.LABEL) for row in rows if not is_sentence(row))
        return next(filter(None, titles), [])

    def read(self, passage: Passage, pays: list[PrintedPay]) -> Iterator[Placed]:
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
        known = self.survey.understood
        seen = sightings(passage, values, self.header, near, known) if values else []
        if passage[0] in self.outcomes:  # the row's name is an outcome, and its pay what that nets
            name, pays = passage[0].row.cells[0].strip().lower(), []
            seen += [Sighting(net, "net", [], name, "", True) for net in numbers if net.cell == 1]
            seen = [sighting._replace(subject=name, is_plain=True) for sighting in seen]
        for nth, sighting in enumerate(seen):
            over = self.above[nth : nth + 1] if len(seen) == len(self.above) else []
            if sighting.bets or not self.outline.other_game(sighting.value.at):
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
    ) -> list[Placed]:
        """A figure is of the pays in its row, or else of those over it, or else of its bet."""
        value, outline = sighting.value, self.outline
        mention = [
            bet for bet in outline.bets(value.at)[:1] if outline.between(bet.at, value.at) < 0
        ]
        named = set(map(_bet, sighting.bets or mention))
        if not sighting.bets and sighting.is_of_the_ante and self.sole in (None, ANTE_PLAY.name):
            named, sighting = (
                {ANTE_PLAY.name},
                sighting._replace(is_plain=bool(self.sole) and sighting.is_plain),
            )
        if sighting.label and not pays:
            meant = [t for t in self.labelled.get(sighting.label, ()) if t[0] in named or not named]
            if len(meant) == 1:
                return [self._figure(sighting, *meant[0])]
            sighting = sighting._replace(is_plain=False)
        if len(named) > 1 and not (pays or is_row):  # it must then be true of each of them
            each = sighting._replace(is_plain=False)
            return [self._figure(each, b, _only(self.tables.get(b, set()))) for b in sorted(named)]
        pays = [pay for pay in pays if pay.bet in named or not named]
        if pays and (is_row or len({pay.table for pay in pays}) == 1):
            own = pays[max(bisect_right(pays, value.at, key=lambda pay: pay.value.at) - 1, 0)]
            if sighting.subject == WHOLE or not is_row:
                return [self._figure(sighting, own.bet, own.table, is_in_table=is_row)]
            # A hand is as likely in every table of its row, but returns what each one pays.
            alike = (
                [own] if sighting.measure == "return" else [p for p in pays if p.hand == own.hand]
            )
            return [
                self._figure(sighting._replace(subject=p.line, is_plain=True), p.bet, p.table, True)
                for p in alike
            ]

        if len(self.above) == 1:
            over = self.above
        elif value.row.firm:
            over = [pay for pay in self.above if 0 < pay.value.cell <= value.cell][-1:]
        over = [pay for pay in over if pay.bet in named or not named]
        if over and is_row and (self.above[1:] or value.row.firm or sighting.subject != WHOLE):
            return [self._figure(sighting, over[0].bet, over[0].table, is_in_table=True)]
        bet = _only(named) if named else over[0].bet if over else self.topic or self.sole
        tables = self.tables.get(bet or "", set())
        table = _only(tables)
        if len(tables) > 1 and sighting.is_plain:  # any other word may point to another table
            table = self._among_several(value, str(bet))
        placed = self._figure(sighting, bet, table)
        return [placed._replace(figure=placed.figure._replace(by_place=not named))]

    def _among_several(self, value: Term, bet: str) -> str | None:
        """The table that a figure heads or follows, if the layout leaves no doubt which."""
        spans, outline = self.spans[bet], self.outline
        nth = bisect_left(spans, (value.at,))

        def title_of(n: int) -> int | None:
            """The last title between a table and the one before it, as the number of its row."""
            start = outline.index(spans[n - 1].last) if n else -1
            rows = range(outline.index(spans[n].first) - 1, start, -1)[:REACH]
            return next((row for row in rows if _is_a_title(outline.passages[row])), None)

        def has_a_rate(at: int, step: int) -> bool:
            return bool(of(outline.near(at, step), Kind.RATE))

        title = title_of(nth) if nth < len(spans) else None
        if title is not None and title <= outline.index(value.at):
            heads_all = not nth and title_of(1) is None  # "Pair Plus", then several tables
            return None if heads_all else spans[nth].table
        if not nth or len(self.above) != 1 or self.above[0].table != spans[nth - 1].table:
            return None
        # Between two tables, it is of the first only if the source puts figures below its tables.
        are_above = any(has_a_rate(spans[0].first, -step) for step in range(1, NEAR + 2))
        are_below = has_a_rate(spans[-1].last, 1) or (title is not None and not are_above)
        above, below = (outline.near(value.at, step) or [value] for step in (-1, 1))
        are_below &= value.row.number - above[-1].row.last_line <= (
            below[0].row.number - value.row.last_line
        )
        return spans[nth - 1].table if nth == len(spans) or are_below else None

    def _figure(
        self, sighting: Sighting, bet: str | None, table: str | None, is_in_table: bool = False
    ) -> Placed:
        value, subject = sighting.value, sighting.subject
        measure, claim = measured(sighting, bet == ANTE_PLAY.name, self.survey.numbers.decimal)
        if self.topic == ROUND:
            figure = StatedFigure(value.quote, claim, measure, ROUND, None, False)
            return Placed(value, None, figure, False)
        if bet == ANTE_PLAY.name and subject == WHOLE:
            measure = _of_the_bonus(sighting, measure, claim) or measure
        # "Return" alone is a common verb, and "chance" alone does not say of what.
        is_named = measure in OF_BET | OF_BONUS or bool(subject)
        is_named |= measure == "mean" and claim.value < 0
        of_several = not table and bet in self.tables
        sure = bool(measure and is_named and sighting.is_plain and not of_several)
        sure &= bool(bet or not self.tables) and not self.outline.other_game(value.at)
        if subject != WHOLE and not (is_in_table or sighting.bets):  # it may be of 3 cards, or of 6
            is_one_kind = not self.tables or (SIX_CARD_BONUS.name in self.tables) == (
                self.sole == SIX_CARD_BONUS.name
            )
            bet, table, sure = (bet, table, sure) if is_one_kind and bet else (None, None, False)
        figure = StatedFigure(value.quote, claim, measure, bet, subject, sure, bound_of(value))
        figure = figure._replace(of_several=of_several and subject == WHOLE)
        return Placed(value, table, figure, is_in_table)


def _of_the_bonus(sighting: Sighting, measure: str | None, claim: Claim) -> str | None:
    """Its name, if the figure is of the Ante Bonus by itself, which hits and returns far less.

    People write "Ante Bonus 5-4-1: RTP 96.63%" of the whole bet, so a large return stays that.
    """
    named, bonus = {bet.meaning for bet in sighting.bets}, ANTE_PLAY.section.name
    is_small = 0 < claim.value < Fraction(1, 4) and (bonus in named or not named)
    name = f"{bonus}.{'rtp' if measure == 'mean' and named else measure}"
    is_its_own = is_small or (named == {bonus} and measure == "hit_rate")
    return name if is_its_own and name in OF_BONUS else None


def _is_a_title(passage: Passage) -> bool:
    return bool(of(passage[:2], Kind.BET, Kind.LABEL)) and not is_sentence(passage)
