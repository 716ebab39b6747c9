"""The figures that a source states, and the table that each is about."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.exact import DASHES, Claim, decimal_mark, parse_stated
from analyzer.game.model import AND_UP, TOTAL, WHOLE, StatedFigure
from analyzer.game.paytable import ANTE_PLAY, ENVY, SIX_CARD_BONUS, Section
from analyzer.gamefiles.names import (
    BET_MEASURES,
    BONUS_MEASURES,
    LINE_MEASURES,
    ROUND,
    countable_lines,
)
from analyzer.paste.entries import NEAR, section_named_by
from analyzer.paste.lexer import ROYALS, pattern_of
from analyzer.paste.rules import SHORTCUTS, listed, words
from analyzer.paste.survey import Survey
from analyzer.paste.terms import (
    FEW_TERMS,
    QUIET,
    VALUES,
    Kind,
    Passage,
    Term,
    is_sentence,
    of,
    split,
    text_of,
)

# Which numbers of a passage are figures, and what the words around each say that it measures.

REACH = 60  # terms; what stands further from a number says nothing of it


def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{pattern_of('cue', name)})\b")


_WHOLE_GAME = _cue("whole_game")
_TURNOVER, _FIRST_STAKE = _cue("turnover"), _cue("first_stake")
_EVENTS = {event: _cue(event) for event in ("unqualified", "qualified", "fold", "loss", "win")}
_FOR_PLAYER = _cue("for_player")
_BOUNDS = {-1: _cue("under"), 1: _cue("over")}
_PER_TOTAL = {"house_edge": "element_of_risk", "rtp": "rtp_on_turnover"}
_CHANCES = ("probability", "frequency", "hit_rate", "one_in")


class Surroundings(NamedTuple):
    """A number and the terms around it, the nearest first."""

    value: Term
    clause: list[Term]
    row: list[Term]  # the first cell of its row
    head: list[Term]  # of its column
    sentence: list[Term]
    prose: bool


class FoundNumber(NamedTuple):
    value: Term
    measure: str | None
    bets: list[Term]
    subject: str | None
    words: str  # of its clause, its row and its column
    is_plain: bool  # nothing suggests that it is of another game, table or strategy
    label: str = ""  # of the table that it names, such as "table b"

    @property
    def is_per_total(self) -> bool:
        return bool(_TURNOVER.search(self.words)) and not _FIRST_STAKE.search(self.words)

    @property
    def is_of_the_ante(self) -> bool:
        """Only the Ante is folded, has a strategy, and has more wagered than is first staked."""
        is_played = self.subject in (*SHORTCUTS, "unqualified", "qualified", "fold")
        is_raised = self.is_per_total or self.measure == "element_of_risk"
        is_the_game = self.subject == WHOLE and bool(_WHOLE_GAME.search(self.words))
        return is_played or is_the_game or (is_raised and not self.value.row.gridded)

    @property
    def name(self) -> tuple[object, ...]:
        return self.measure, self.subject, self.is_per_total, *{bet.meaning for bet in self.bets}


def figures_among(
    passage: Passage, values: list[Term], header: Passage, near: bool, tabled: Container[int]
) -> list[FoundNumber]:
    """The figures among these values.

    `near` says that the passage before spoke of figures. `tabled` has the terms of the tables.
    """
    heads, prose, found = _heads(values, header), is_sentence(passage), []
    row = [term for term in passage[:REACH] if term.row.gridded and term.cell == passage[0].cell]
    near |= bool(of(passage + header, Kind.FIGURE, Kind.BET))
    for sentence in split(passage, Kind.STOP):
        contexts = _surroundings(sentence, heads, row, prose)
        seen = [one for context in contexts if (one := _as_figure(context, near, tabled))]
        # In a sentence, two figures under one name are a range or a comparison.
        names = Counter(found_number.name for found_number in seen if prose)
        found += [s._replace(is_plain=False) if names[s.name] > 1 else s for s in seen]
    return found


def _heads(values: list[Term], header: Passage) -> dict[Term, list[Term]]:
    """What stands over each value: by its cell in a grid, and otherwise by counting."""
    # Where a column of odds holds no pays, it holds the odds against each hand.
    header = [
        t._replace(kind=Kind.FIGURE, meaning="probability")
        if t.text.lower() == "odds" and of(values, Kind.ODDS)
        else t
        for t in header
    ]
    names = [term for term in of(header, Kind.FIGURE, Kind.BET) if not term.aside]
    if header and header[0].row.gridded and values[0].row.gridded:
        by_cell: dict[int, list[Term]] = {}
        for name in names:
            by_cell.setdefault(name.cell, []).append(name)
        return {value: by_cell.get(value.cell, []) for value in values}
    figures = of(names, Kind.FIGURE)
    return {
        v: figures[n : n + 1] if len(figures) == len(values) else [] for n, v in enumerate(values)
    }


def _surroundings(
    sentence: list[Term], heads: dict[Term, list[Term]], row: list[Term], prose: bool
) -> Iterator[Surroundings]:
    def around(value: Term, terms: list[Term]) -> list[Term]:
        nth = value.at - terms[0].at
        return terms[max(nth - REACH, 0) : nth + REACH]

    in_turn = any(word.text == "respectively" for word in of(sentence, Kind.HARMLESS))
    for clause in split(sentence, Kind.JOINT):
        for value in (term for term in clause if term in heads):
            own = [term for term in around(value, clause) if term.cell == value.cell]
            if not value.aside and any(term.aside for term in of(own, Kind.RATE)):
                own = [term for term in own if not term.aside]  # "3.37% (2.01% of all bets)"
            name, near = [] if value in row else row, around(value, sentence)
            if value.kind is Kind.RATE and in_turn:
                own = _respective(value, own, near)
            yield Surroundings(value, own, name, heads[value], near, prose)


def _respective(value: Term, clause: list[Term], sentence: list[Term]) -> list[Term]:
    """The clause of the second figure of a list, say, with the second bet or hand in it."""
    rates = of(sentence, Kind.RATE)
    for kind in (Kind.BET, Kind.HAND):
        if len(named := of(sentence, kind)) == len(rates):
            clause = sorted([*(t for t in clause if t.kind is not kind), named[rates.index(value)]])
    return clause


def _as_figure(context: Surroundings, near: bool, tabled: Container[int]) -> FoundNumber | None:
    value, clause, row, head, sentence, _ = context
    name = _name(context)
    if not _is_figure(context, name, near):
        return None
    measure = name.meaning if name else "one_in" if " in " in value.meaning else None
    left = [bet for bet in of(sentence, Kind.BET) if value.row.gridded and bet.at < value.at]
    bets = of(clause, Kind.BET) or of(head, Kind.BET) or left[-1:] or of(sentence, Kind.BET)
    if of(sentence, Kind.RATE) == [value]:  # "2.32% on Pair Plus and the Ante" is said of both
        bare = (c for c in split(sentence, Kind.JOINT) if {t.kind for t in c} - QUIET == {Kind.BET})
        bets = bets + of(chain(*bare), Kind.BET)
    subject = _subject(context, measure)
    heading = "".join(t.row.cells[t.cell][t.start : t.end + 40] for t in of(head, Kind.FIGURE))
    said = f"{text_of(row + (clause if of(sentence, Kind.RATE)[1:] else sentence))} {heading}"
    is_plain = subject not in (*_EVENTS, *SHORTCUTS) and not bound_of(value)
    is_plain = is_plain and _is_plain(context, subject != WHOLE, tabled)
    labels = of(clause, Kind.LABEL) or of(head, Kind.LABEL) or of(sentence, Kind.LABEL)
    return FoundNumber(value, measure, bets, subject, said, is_plain, text_of(labels).lower())


def _beside(value: Term) -> tuple[str, str]:
    """The text just before a number, and just after it."""
    cell = value.row.cells[value.cell]
    return cell[max(value.start - 20, 0) : value.start].strip(), cell[
        value.end : value.end + 20
    ].strip()


def bound_of(value: Term) -> int:
    """1 if the true figure is said to be above this number, -1 if below it, and otherwise 0."""
    before = _beside(value)[0]
    ends = (
        (m.start(), side)
        for side, cue in _BOUNDS.items()
        for m in cue.finditer(before)
        if m.end() == len(before)
    )
    return min(ends, default=(0, 0))[1]  # the longest wins: "no more than"


def _name(context: Surroundings) -> Term | None:
    """The nearest name of a figure. One from elsewhere in the sentence must be its only one."""

    def names(terms: list[Term]) -> list[Term]:
        return [name for name in of(terms, Kind.FIGURE) if name.meaning not in ("total", "other")]

    at = context.value.at
    own = sorted(names(context.clause), key=lambda name: abs(name.at - at) + (name.at > at))
    further = {name.meaning: name for name in names(context.sentence)}
    found = own + names(context.row) + of(context.head, Kind.FIGURE)
    if not found and len(further) == 1 and context.value.kind is Kind.RATE:
        found = list(further.values())
    return found[0] if found else None


def _is_figure(context: Surroundings, name: Term | None, near: bool) -> bool:
    value = context.value
    if re.fullmatch(r"\d+%", value.meaning) and listed("offers").match(_beside(value)[1].lower()):
        return False
    if name is None:  # "10% off" is nothing to check, but "2.32%" is
        is_precise = re.search(r"[.,]\d" if near else r"[.,]\d\d", value.meaning)
        is_named = {t.meaning for t in of(context.sentence, Kind.FIGURE)} - {"total", "other"}
        is_rarity = " in " in value.meaning and of(
            context.sentence, Kind.HAND, Kind.HAND_WORD, Kind.PAYS_WORD
        )
        return value.kind is Kind.RATE and bool(is_precise or is_named or is_rarity)
    if name.meaning in ("total", "other"):
        return False
    if value.kind is Kind.RATE or name not in context.clause:
        return True
    if value.kind is Kind.ODDS:
        is_of_a_hand = name.meaning == "probability" and bool(of(context.sentence, Kind.HAND))
        return is_of_a_hand and value.meaning.endswith(" to 1")
    is_expected = name.meaning in ("std_dev", "variance") or not context.prose
    is_next = 0 < value.at - name.at <= FEW_TERMS and name.meaning != "return"
    return value.kind is Kind.NUMBER and is_expected and is_next


def _subject(context: Surroundings, measure: str | None) -> str | None:
    """The line that a figure is about, or WHOLE, or None where that is not plain."""
    in_column = bool(of(context.head, Kind.FIGURE))
    about = context.row or context.clause if in_column or measure in _CHANCES else []
    hands = [hand.meaning for hand in of(about, Kind.HAND)]
    if measure in BET_MEASURES and not (hands and measure == "hit_rate"):
        is_alone = len(of(context.sentence, Kind.RATE)) == 1
        said = context.row + (context.sentence if is_alone else context.clause)
        text = words(said)
        return next((floor for floor, cue in SHORTCUTS.items() if cue.search(text)), WHOLE)
    if hands:
        if hands[1:] or hands[0] in ROYALS[:2] or of(about, Kind.SUIT, Kind.RANK, Kind.LOSE):
            return None
        return hands[0] + AND_UP if of(about, Kind.AND_UP) else hands[0]
    if context.sentence[0].meaning == "total":
        return TOTAL
    events = (event for event, cue in _EVENTS.items() if cue.search(text_of(context.clause)))
    if measure in _CHANCES and (event := next(events, None)):
        return event
    return None if in_column else WHOLE


def _is_plain(context: Surroundings, is_of_a_hand: bool, tabled: Container[int]) -> bool:
    """Whether all that leads up to a figure is known, and nothing after it takes it back."""
    end, sentence = context.clause[-1].at, context.sentence
    lead = context.row + (context.clause if context.head else [t for t in sentence if t.at <= end])
    kinds = {Kind.BET, Kind.LABEL, Kind.FIGURE, Kind.RATE, Kind.MARK}
    kinds |= {Kind.HAND, Kind.AND_UP} if is_of_a_hand else set()
    kinds |= set() if context.prose else VALUES
    known = {t.at for t in lead if t.at in tabled or t.kind in kinds or t.meaning == "ours"}
    known -= {t.at for t in of(lead, Kind.FIGURE) if t.meaning == "other"}  # such as "minimum"
    is_lettered = any(term.text == "A" and term.at not in known for term in lead[1:])  # "Casino A"
    if is_lettered or listed("plain").sub("", words(lead, known | {context.value.at})).strip():
        return False
    rest = [term for term in sentence if term.at > end and term.at not in tabled]
    names_other_pays = context.prose and of(rest, Kind.HAND, Kind.ODDS, Kind.SHORTHAND)
    return not (names_other_pays or listed("limits", "hedges").search(words(rest)))


def measured(
    found_number: FoundNumber, is_ante: bool, decimal: str | None
) -> tuple[str | None, Claim]:
    """What a number measures, by our name for that figure, and the number as it was printed."""
    value, measure = found_number.value, found_number.measure
    said = value.meaning if value.kind is Kind.RATE else value.text
    text = re.sub(r" ?(?:per ?cent|prozent)", "%", said.lower().removeprefix("+"))
    is_fraction = re.fullmatch(r"-?\d{1,40}/[1-9]\d{1,40}", text)
    if text.startswith("1 in "):
        measure, text = "one_in", text.removeprefix("1 in ")
    elif measure == "house_edge" and _FOR_PLAYER.search(found_number.words):
        measure = "mean"
    elif value.kind is Kind.ODDS and measure in _CHANCES and not is_fraction:
        measure, text = "odds_against", value.meaning.removesuffix(" to 1")
    elif measure == "frequency":
        measure = "probability" if value.kind is Kind.RATE else "combinations"
    elif measure == "hit_rate" and found_number.subject != WHOLE:
        measure = "probability"
    kind = (BET_MEASURES | LINE_MEASURES).get(measure or "")
    if value.kind is Kind.NUMBER and (measure == "return" or (kind and kind.unit == "rate")):
        text += "%" if "%" in found_number.words or measure in BET_MEASURES else ""
    try:
        mark = decimal_mark(text.lstrip(DASHES)) or decimal or "."
        exact = Claim(text, Fraction(text), None) if is_fraction else None
        claim = exact or parse_stated(text, rate=text.endswith("%"), decimal=mark)
    except InputError:  # no figure has this name, so it is reported as unchecked
        return "unreadable", Claim(value.text, Fraction(0), None)
    if measure == "return":  # a large one includes the stake, and a small one is net
        is_like_an_rtp = Fraction(80, 100) < claim.value < 1
        is_whole = found_number.subject == WHOLE or (not found_number.subject and is_like_an_rtp)
        measure = (
            ("rtp" if claim.value > Fraction(1, 2) else "mean") if is_whole else "contribution"
        )
    if is_ante and found_number.is_per_total:
        measure = _PER_TOTAL.get(measure or "", measure)
    return measure, claim


# Which table each stated figure is about, and whether that is sure enough to make it a claim.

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
        of_a_line = LINE_MEASURES if figure.subject in lines else {}
        if figure.measure in (
            BET_MEASURES | BONUS_MEASURES if figure.subject == WHOLE else of_a_line
        ):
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
        seen = figures_among(passage, values, self.header, near, known) if values else []
        if passage[0] in self.outcomes:  # the row's name is an outcome, and its pay what that nets
            name, pays = passage[0].row.cells[0].strip().lower(), []
            seen += [
                FoundNumber(net, "net", [], name, "", True) for net in numbers if net.cell == 1
            ]
            seen = [found_number._replace(subject=name, is_plain=True) for found_number in seen]
        for nth, found_number in enumerate(seen):
            over = self.above[nth : nth + 1] if len(seen) == len(self.above) else []
            if found_number.bets or not self.outline.other_game(found_number.value.at):
                yield from self._placed(found_number, pays, over, is_row)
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
        self,
        found_number: FoundNumber,
        pays: list[PrintedPay],
        over: list[PrintedPay],
        is_row: bool,
    ) -> list[Placed]:
        """A figure is of the pays in its row, or else of those over it, or else of its bet."""
        value, outline = found_number.value, self.outline
        mention = [
            bet for bet in outline.bets(value.at)[:1] if outline.between(bet.at, value.at) < 0
        ]
        named = set(map(_bet, found_number.bets or mention))
        if (
            not found_number.bets
            and found_number.is_of_the_ante
            and self.sole in (None, ANTE_PLAY.name)
        ):
            named, found_number = (
                {ANTE_PLAY.name},
                found_number._replace(is_plain=bool(self.sole) and found_number.is_plain),
            )
        if found_number.label and not pays:
            meant = [
                t for t in self.labelled.get(found_number.label, ()) if t[0] in named or not named
            ]
            if len(meant) == 1:
                return [self._figure(found_number, *meant[0])]
            found_number = found_number._replace(is_plain=False)
        if len(named) > 1 and not (pays or is_row):  # it must then be true of each of them
            each = found_number._replace(is_plain=False)
            return [self._figure(each, b, _only(self.tables.get(b, set()))) for b in sorted(named)]
        pays = [pay for pay in pays if pay.bet in named or not named]
        if pays and (is_row or len({pay.table for pay in pays}) == 1):
            own = pays[max(bisect_right(pays, value.at, key=lambda pay: pay.value.at) - 1, 0)]
            if found_number.subject == WHOLE or not is_row:
                return [self._figure(found_number, own.bet, own.table, is_in_table=is_row)]
            # A hand is as likely in every table of its row, but returns what each one pays.
            alike = (
                [own]
                if found_number.measure == "return"
                else [p for p in pays if p.hand == own.hand]
            )
            return [
                self._figure(
                    found_number._replace(subject=p.line, is_plain=True), p.bet, p.table, True
                )
                for p in alike
            ]

        if len(self.above) == 1:
            over = self.above
        elif value.row.firm:
            over = [pay for pay in self.above if 0 < pay.value.cell <= value.cell][-1:]
        over = [pay for pay in over if pay.bet in named or not named]
        if over and is_row and (self.above[1:] or value.row.firm or found_number.subject != WHOLE):
            return [self._figure(found_number, over[0].bet, over[0].table, is_in_table=True)]
        bet = _only(named) if named else over[0].bet if over else self.topic or self.sole
        tables = self.tables.get(bet or "", set())
        table = _only(tables)
        if len(tables) > 1 and found_number.is_plain:  # any other word may point to another table
            table = self._among_several(value, str(bet))
        placed = self._figure(found_number, bet, table)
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
        self,
        found_number: FoundNumber,
        bet: str | None,
        table: str | None,
        is_in_table: bool = False,
    ) -> Placed:
        value, subject = found_number.value, found_number.subject
        measure, claim = measured(found_number, bet == ANTE_PLAY.name, self.survey.numbers.decimal)
        if self.topic == ROUND:
            figure = StatedFigure(value.quote, claim, measure, ROUND, None, False)
            return Placed(value, None, figure, False)
        if bet == ANTE_PLAY.name and subject == WHOLE:
            measure = _of_the_bonus(found_number, measure, claim) or measure
        # "Return" alone is a common verb, and "chance" alone does not say of what.
        is_named = measure in BET_MEASURES | BONUS_MEASURES or bool(subject)
        is_named |= measure == "mean" and claim.value < 0
        of_several = not table and bet in self.tables
        sure = bool(measure and is_named and found_number.is_plain and not of_several)
        sure &= bool(bet or not self.tables) and not self.outline.other_game(value.at)
        if subject != WHOLE and not (
            is_in_table or found_number.bets
        ):  # it may be of 3 cards, or of 6
            is_one_kind = not self.tables or (SIX_CARD_BONUS.name in self.tables) == (
                self.sole == SIX_CARD_BONUS.name
            )
            bet, table, sure = (bet, table, sure) if is_one_kind and bet else (None, None, False)
        figure = StatedFigure(value.quote, claim, measure, bet, subject, sure, bound_of(value))
        figure = figure._replace(of_several=of_several and subject == WHOLE)
        return Placed(value, table, figure, is_in_table)


def _of_the_bonus(found_number: FoundNumber, measure: str | None, claim: Claim) -> str | None:
    """Its name, if the figure is of the Ante Bonus by itself, which hits and returns far less.

    People write "Ante Bonus 5-4-1: RTP 96.63%" of the whole bet, so a large return stays that.
    """
    named, bonus = {bet.meaning for bet in found_number.bets}, ANTE_PLAY.section.name
    is_small = 0 < claim.value < Fraction(1, 4) and (bonus in named or not named)
    name = f"{bonus}.{'rtp' if measure == 'mean' and named else measure}"
    is_its_own = is_small or (named == {bonus} and measure == "hit_rate")
    return name if is_its_own and name in BONUS_MEASURES else None


def _is_a_title(passage: Passage) -> bool:
    return bool(of(passage[:2], Kind.BET, Kind.LABEL)) and not is_sentence(passage)
