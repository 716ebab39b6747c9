"""A draft becomes a paytable, with a doubt for each thing that had to be assumed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from analyzer.english import listing
from analyzer.errors import InputError, argument, in_advice
from analyzer.exact import decimal_mark, parse_number, plain
from analyzer.game.model import table_meant
from analyzer.game.paytable import (
    ANTE_PLAY,
    BETS,
    ENVY,
    PROGRESSIVE,
    SECTIONS,
    SIX_CARD_BONUS,
    Pay,
    Section,
)
from analyzer.game.words import lower_label
from analyzer.gamefiles.pays import parse_pay
from analyzer.paste.entries import (
    NEAR,
    TWENTY_ONE_PLUS_3,
    Cluster,
    Draft,
    Entry,
    describes,
    section_named_by,
)
from analyzer.paste.lexer import CONDITIONS, EVEN_MONEY, LOSERS, ROYALS
from analyzer.paste.terms import (
    FEW_TERMS,
    PAY_KINDS,
    QUIET,
    SHORTEST_LIST,
    TERMS_LOOKED_AT,
    Kind,
    Outline,
    RefusalError,
    Term,
    is_of_a_room,
    is_sentence,
    names_a_table,
    of,
    text_of,
)

# Which bet a table is for: by its headings and its lines, with a doubt where they disagree.

OF_PRIZES = (PROGRESSIVE.section, ENVY)  # these have no usual lines


def _paid(cluster: Cluster) -> set[str]:
    return {
        entry.hand.meaning
        for entry in cluster
        for value in entry.values
        if value.kind not in (Kind.LOSE, Kind.DASH) and value.meaning.split()[0] not in ("0", "-1")
    }


def sections_that_fit(cluster: Cluster) -> list[Section]:
    """The bets whose usual lines a table has, with no more but special ones. Commonest first."""
    pays = [value for entry in cluster for value in entry.values]
    has_meter = any("jackpot" in pay.meaning for pay in pays)
    has_prizes = any(pay.kind is Kind.MONEY or " for " in pay.meaning for pay in pays)
    return _fitting(frozenset(_paid(cluster).difference(LOSERS, CONDITIONS)), has_meter, has_prizes)


@lru_cache(maxsize=256)
def _fitting(lines: frozenset[str], has_meter: bool, has_prizes: bool) -> list[Section]:
    found = []
    for section in SECTIONS.values():
        own = lines
        if "mini_royal" in section.lines and lines & set(ROYALS[:-1]):
            own = lines - set(ROYALS) | {"mini_royal", "straight_flush"}
        if section in OF_PRIZES:
            fits = has_prizes and own <= set(section.lines)
        else:
            fits = not has_meter and set(section.usual) <= own <= set(section.shorthand_lines)
        if fits:
            found.append(section)
    return found


def other_game(cluster: Cluster, outline: Outline) -> str | None:
    """The game that a table belongs to, if it is not ours."""
    top, paid = cluster[0].first, _paid(cluster)
    title, game = _title_of(top, outline), outline.other_game(top)
    if game and not (title and sections_that_fit(cluster) == [ANTE_PLAY.section]):
        return game.text
    is_five_card = "two_pair" in paid or {"four_of_a_kind", "pair"} <= paid
    return "a five-card game" if is_five_card and not title else None


def is_table(cluster: Cluster, outline: Outline) -> bool:
    """As opposed to a few hands that are mentioned, or a glossary with numbers in it."""
    paid = [entry for entry in cluster if entry.is_evident]
    if len(paid) < 2 or sections_that_fit(cluster):
        return len(paid) > 1
    is_talk = all(e.prose and not (e.alone and outline.opens(e.hand)) for e in cluster)
    has_odds = len(cluster) >= SHORTEST_LIST and any(of(entry.values, Kind.ODDS) for entry in paid)
    return not is_talk and (has_odds or bool(_title_of(cluster[0].first, outline)))


def _title_of(top: int, outline: Outline) -> list[Term]:
    """The bets in a title just above a table."""
    near = (bet for bet in outline.title(top) if outline.between(bet.at, top) <= NEAR)
    return [bet for bet in near if names_a_table(bet)]


def identified(
    draft: Draft, outline: Outline, since: int, read_as: Section | None
) -> tuple[Section, bool]:
    """The bet of a table, and whether that is sure. The table before it ends at `since`."""
    own = [bet for bet in of(draft.title, Kind.BET) if names_a_table(bet)]
    if draft.section or own:
        return draft.section or section_named_by(own[-1]), True
    if read_as == TWENTY_ONE_PLUS_3:
        return read_as, any(bet.at > since for bet in outline.bets(draft.top))
    fits, title = sections_that_fit(draft.entries), outline.title(draft.top)
    fresh = [bet for bet in title if bet.at > since]
    mentions = [bet for bet in outline.bets(draft.top) if bet.at > since]
    inside = of((word for entry in draft.entries for word in entry.words), Kind.BET)

    def suited(bets: list[Term]) -> list[Section]:
        return [section for section in map(section_named_by, bets) if section in fits]

    above = [bet for bet in _title_of(draft.top, outline) if bet.at > since]
    if above and not suited(fresh):  # its title names a bet that has other lines
        later = [bet for bet in mentions if bet.at > above[-1].at]
        if found := suited(_rival_titles(draft, above[0], since, outline) + later):
            return found[0], False
        section = section_named_by(above[-1])
        return section, not (fits and section in OF_PRIZES)
    if found := suited(fresh + inside + ([] if read_as else mentions + title)):
        close = [bet for bet in mentions if outline.between(bet.at, draft.top) < 1]
        is_last_named = found[0] is (suited(mentions) or found)[0]
        return found[0], is_last_named and (found[0] is fits[0] or bool(suited(fresh + close)))
    if read_as or (fits and fits[0] not in OF_PRIZES):
        # The side bets of five-card games have the very lines of a 6 Card Bonus.
        may_be_five = fits[:1] == [SIX_CARD_BONUS.section] and outline.has_prose_before(draft.top)
        return read_as or fits[0], bool(read_as) or not may_be_five
    return _guessed(draft, mentions, outline), False


def _rival_titles(draft: Draft, title: Term, since: int, outline: Outline) -> list[Term]:
    """Titles in a run may be a row of tabs, and titles may stand below their tables."""
    rivals = of(outline.near(title.at, -1), Kind.BET)
    if since > 0 and outline.between(since, title.at) == 0:
        rivals += of(outline.near(draft.entries[-1].last, 1), Kind.BET)
    return [bet for bet in rivals if bet in outline.title(bet.at + 1)]


def _guessed(draft: Draft, mentions: list[Term], outline: Outline) -> Section:
    """The bet of a table with unusual lines: the one named just before it, or the only one left."""
    named = [b for b in mentions[:1] if outline.between(b.at, draft.top) < 1]
    if draft.outcomes:  # one of our return tables stands below its bet's pays, and its envy pays
        named = [bet for bet in outline.bets(draft.top) if bet.meaning != "envy"][:1]
    named = [bet for bet in named if names_a_table(bet)]
    hands = _paid(draft.entries) - {*LOSERS, *ROYALS, *CONDITIONS}
    roomy = [section for section in SECTIONS.values() if hands <= set(section.lines)]
    possible = [section_named_by(bet) for bet in named] or roomy
    if any("jackpot" in entry.values[0].meaning for entry in draft.entries):
        return PROGRESSIVE.section
    if len(possible) == 1:
        return possible[0]
    raise RefusalError(
        draft.entries[0].hand,
        "no heading says for sure which bet this table is for, and its lines do not settle it. "
        f"Put a heading above it, or set {argument('read_as')} to "
        f"{in_advice(listing(BETS), 'bet')}.",
    )


# Every word beside a pay is understood here, or its table is refused.

FOOTNOTE_WITHIN = 30  # rows below its mark
BESIDE = 9  # terms of a heading or a note that shares its line with a table
_NO_NAME = {Kind.BET, Kind.GAME, Kind.FOR_ONE, *QUIET} - {Kind.HARMLESS}  # in a table's title
_SHOWING = (Kind.CARDS, Kind.SHORTHAND, Kind.TRAIT)  # what a hand looks like
_OF_CARDS = (Kind.CARDS, Kind.SHORTHAND, Kind.SUIT, Kind.NUMBER, Kind.TRAIT, Kind.RANK, Kind.HAND)


def in_examples(terms: list[Term]) -> Iterator[Term]:
    """The terms of "such as 5-6-7 of spades"."""
    is_example = False
    for term in terms:
        is_card = term.kind in _OF_CARDS or term.end - term.start == 1 or term.kind in QUIET
        is_example = term.kind is Kind.EXAMPLE or (is_example and is_card and term.meaning != ")")
        if is_example:
            yield term


def relevant(terms: list[Term]) -> Iterator[Term]:
    """The terms, less the cards of an example and any clause such as "whatever the dealer has"."""
    is_idle, examples = False, {term.at for term in in_examples(terms)}
    for term in terms:
        is_idle = term.kind is Kind.REGARDLESS or (is_idle and term.meaning not in (",", ";", ")"))
        if not is_idle and term.at not in examples:
            yield term


def understood_in(entry: Entry) -> Iterator[Term]:
    """The terms that an entry accounts for. Any others still have to be read as prose."""
    own = (*_SHOWING, Kind.HAND, Kind.SUIT, Kind.AND_UP, Kind.OPENING, Kind.FOR_ONE, Kind.ODDS)
    words = [] if entry.hand.meaning in LOSERS else of(relevant(entry.words), *own)
    yield from (entry.hand, *entry.values, *words, *in_examples(entry.words))


def check_words(entry: Entry, table: Cluster, section: Section, outline: Outline) -> None:
    if entry.hand.meaning in LOSERS:  # whatever is said of it, it must not be paid
        return
    strange = [w for w in relevant(entry.words) if not _is_harmless(w, entry, table, section)]
    if entry.context:
        strange += [w for w in relevant(entry.context) if _is_a_condition(w, entry, table)]
    if note := _footnote(entry, outline):
        strange += of(relevant(note), Kind.CONDITION, Kind.RANK, Kind.SUIT)
    if not strange:
        return
    if strange[0].kind is Kind.AND_UP:
        raise RefusalError(strange[0], "each better hand needs a row of its own, with its pay.")
    where = in_advice(
        'goes in a game file, under [lines], as in jacks_or_better = "pair and paired >= J"',
        "needs a condition, which the form asks for",
    )
    raise RefusalError(
        strange[0],
        f'"{strange[0].text}" may change what "{entry.hand.text}" pays, or when. A line for some '
        f"ranks, suits or deals {where}. Only if the words change nothing, take them out.",
    )


def _is_harmless(word: Term, entry: Entry, table: Cluster, section: Section) -> bool:
    hand = entry.hand
    match word.kind:
        case Kind.HAND | Kind.TRAIT:
            return describes(word, hand)
        case Kind.SUIT:  # a royal's suit is part of its line
            return hand.meaning in ROYALS
        case Kind.BET:
            return section_named_by(word) is section
        case Kind.GAME:
            return word.meaning == "ours"
        case Kind.HARMLESS if word.meaning == "praise":
            return entry.prose or not entry.alone or word.at != hand.at - 1
        case Kind.OPENING:
            return word.at < hand.at
        case Kind.AND_UP:
            better = section.usual[: (*section.usual, hand.meaning).index(hand.meaning)]
            return hand.meaning in ROYALS or set(better) <= {e.hand.meaning for e in table}
        case Kind.CARDS | Kind.SHORTHAND:  # "Trips (7-7-7)" is an example only among others
            shown = sum(bool(of(other.words, *_SHOWING)) for other in table)
            is_cards = not re.search(r"\b(?:1|1[1-9]|[2-9]\d|\d{3,})\b", word.text)
            is_of_ranks = hand.meaning in ("pair", "three_of_a_kind") and 2 * shown <= len(table)
            return is_cards and not is_of_ranks and not of(entry.words, Kind.AND_UP)
        case Kind.FIGURE:  # a stated figure is checked elsewhere, and "returns" means "pays"
            is_label = re.match(r"[ :=]*\d*[.,]\d", word.row.cells[word.cell][word.end :])
            has_a_rate = is_label or of(entry.words + entry.values, Kind.RATE)
            is_stated = word.meaning != "other" and has_a_rate
            return bool(is_stated) or word.text.lower() in ("return", "returns", "rank")
        case Kind.ODDS:  # the same pay, said again
            return word.meaning == entry.values[0].meaning
    return word.kind in QUIET or word.kind in (Kind.FOR_ONE, Kind.RATE, Kind.LABEL)


def _is_a_condition(word: Term, entry: Entry, table: Cluster) -> bool:
    """Whether a word elsewhere in the sentence limits a run, or is a hand or pay left over."""
    if word.kind is Kind.ODDS:
        return word.meaning not in (*EVEN_MONEY, *(other.values[0].meaning for other in table))
    if word.meaning == "caution":
        return word.at - entry.last <= BESIDE
    if word.kind is Kind.NUMBER:  # in "40 to about 1", the 1 is no pay
        return entry.values[0].kind is Kind.NUMBER and 0 < entry.values[0].at - word.at <= FEW_TERMS
    if not entry.alone and (
        word.kind is Kind.HAND or (word.kind is Kind.OPENING and word.at > entry.last)
    ):
        return word.meaning not in (*LOSERS, *(other.hand.meaning for other in table))
    return word.kind in (Kind.CONDITION, Kind.RANK, Kind.SUIT)


def mark_of(term: Term) -> str:
    """The note to "4[1]" may start with "[1]", "[^1]" or "1"."""
    return term.meaning.strip("[^]")


def _footnote(entry: Entry, outline: Outline) -> list[Term]:
    """The note that a mark in a row leads to, or the few words that finish the row below it."""
    marks = {mark_of(m) for m in of(entry.words, Kind.MARK) if m.at > entry.first}
    for step in range(1, FOOTNOTE_WITHIN if marks else 1 + entry.alone):
        row = outline.near(entry.last, step)[:TERMS_LOOKED_AT]
        if not row or of(row, Kind.ODDS):
            continue
        is_of_ranks = of(row[:1], Kind.RANK) and of(row[:2], Kind.AND_UP, Kind.CONDITION)
        goes_on = step == 1 and (is_of_ranks or all(term.aside for term in row))
        if goes_on or mark_of(row[0]) in marks:
            return [] if any(term.meaning == "qualify" for term in row) else row
    return []


def heading_over(draft: Draft, outline: Outline) -> list[Term]:
    """The nearest short title of a table that says more than its bet and the heads of columns."""
    above = (outline.near(draft.entries[0].first, -step) for step in range(1, NEAR + 2))
    for row in (draft.title, *above):
        if is_sentence(row) or of(row, Kind.STOP, Kind.HAND, Kind.ODDS, Kind.SHORTHAND, Kind.RATE):
            break
        words = [term for term in row if term.kind not in _NO_NAME or is_of_a_room(term)]
        is_a_name = of(words, Kind.UNKNOWN, Kind.MONEY) or any(map(is_of_a_room, words))
        if is_a_name and len(words) <= FEW_TERMS and words[0].cell == words[-1].cell:
            return words
    return []


def unit_of(draft: Draft, outline: Outline) -> str:
    """What a table's headings or notes say that its numbers count: "for 1", a currency, or ""."""
    odd = of(relevant(draft.title), Kind.CONDITION, Kind.RANK)
    if not odd and of(chain(draft.title, _margins(draft, outline)), Kind.FOR_ONE):
        return "for 1"
    if any(entry.values[0].kind is Kind.NUMBER for entry in draft.entries):  # "Total for $5"
        named = of(relevant(draft.title), Kind.OPENING, Kind.FIGURE)
        odd += [term for term in named if not (term.aside or is_of_a_room(term))]
        odd += [
            t for t in of(draft.title, Kind.MONEY) if not re.fullmatch(r"\D1(\.00)?", t.meaning)
        ]
    if odd:
        fix = 'Head the column "Pays", or "Pays (for 1)" if its numbers include the stake.'
        raise RefusalError(odd[0], f'"{odd[0].text}" may change what the pays under it mean. {fix}')
    heading = "".join(term.row.cells[term.cell][:200] for term in draft.title[-1:])
    sign = re.search(r"(?:\(\s*|\bin )([$€£])(?!\d)", heading)
    return sign[1] if sign else ""


def _margins(draft: Draft, outline: Outline) -> Iterator[Term]:
    """The terms just above a table and just below it, but not those over another column."""
    for entry, step in zip(draft.entries[:1] + draft.entries[-1:], (-1, 1), strict=False):
        at = entry.values[0].at
        edge = entry.first if step < 0 else entry.last
        beside = outline.terms[max(edge - BESIDE, 0) : edge + BESIDE]
        yield from (t for t in beside if t.row is entry.hand.row and not (t.row.firm and t.at > at))
        for row in (outline.near(at, step * n)[:TERMS_LOOKED_AT] for n in range(1, NEAR + 2)):
            is_paid = of(row, Kind.SHORTHAND) or (of(row, *PAY_KINDS) and of(row, Kind.HAND))
            if is_paid or (step > 0 and of(row, Kind.BET)):
                break
            yield from (term for term in row if term.cell == 0 or not term.row.gridded)


# The pays of a source, read by the conventions of the whole of it.

_DIGITS = re.compile(r"\d[\d.,]{1,30}(?<=\d)")


def is_year(value: Term) -> bool:
    return bool(re.fullmatch(r"19\d\d|20(?!00)\d\d", value.meaning))


class Conventions:
    """What one value cannot show by itself, but the source's other values may."""

    def __init__(self, evidence: Iterable[Term]) -> None:
        terms = list(evidence)
        marks = {term.decimal for term in terms}
        for text in {term.meaning for term in terms if term.kind is not Kind.CORRUPTED}:
            is_rate = text.endswith("%") or text.lstrip("-").startswith(("0.", "0,"))
            for number in _DIGITS.findall(text):  # a rate has no thousands
                marks.add(re.sub(r"\d", "", number)[-1:] if is_rate else decimal_mark(number) or "")
        marks.discard("")
        self.decimal = marks.pop() if len(marks) == 1 else None
        self._read: dict[tuple[Kind, str, str, str], tuple[Pay, str]] = {}
        self._either_is_to = any(term.meaning == "1 either 1" for term in terms)
        # A clock that shows 40:01 as 16:01 has lost a day; one that ever passes 23 has not.
        self._clocks_are_whole = any(
            term.kind is Kind.CORRUPTED
            and re.match(r"0*(?:2[4-9]|[3-9]\d|[1-9]\d\d+):", term.meaning)
            for term in terms
        )

    def pay(self, value: Term, section: Section, unit: str) -> tuple[Pay, str]:
        """A pay, and any doubt about it. `unit` is "for 1" or a currency, if headings say so."""
        key = value.kind, value.meaning, section.name, unit
        if key not in self._read:
            try:
                text, doubt = self._spelling(value, section, unit)
                pay = parse_pay(text, section, self.decimal)
                self._read[key] = pay, self._check(value, text, pay) or doubt
            except InputError as error:
                raise RefusalError(value, str(error)) from None
        return self._read[key]

    def _spelling(self, value: Term, section: Section, unit: str) -> tuple[str, str]:
        text = value.meaning.replace("_", " ")
        if value.kind is Kind.CORRUPTED:
            clock = re.fullmatch(r"0*(\d+):0([1-9])(?::00)?", text)
            if clock and self._clocks_are_whole:
                return f"{clock[1]} to {clock[2]}", "times such as 40:01:00 were read as odds."
            what = "a time" if ":" in text else "an error" if "#" in text else "a date"
            raise InputError(
                f'"{value.text}" looks like odds that a spreadsheet turned into {what}. '
                'Retype the pays as "40 to 1".'
            )
        if value.kind is Kind.RATE:
            if section != PROGRESSIVE.section or not text.endswith("%"):
                raise InputError(f'"{value.text}" is not a pay. Write "40 to 1" or "10% jackpot".')
            return f"{text} jackpot", "a percentage was read as a share of the jackpot."
        if value.kind is Kind.NUMBER or text.endswith("x"):
            if unit:
                return f"{text.rstrip('x')} for 1" if unit == "for 1" else unit + text, ""
            return text, 'a multiple such as "4x" was read as 4 to 1.' if "x" in text else ""
        if " either " in text:
            if unit != "for 1" and not self._either_is_to:
                raise InputError(
                    f'"{value.text}" may mean "to 1" (with the stake returned too) or "for 1" '
                    '(with the stake included). Write "40:1" or "41 for 1".'
                )
            link = " for " if unit == "for 1" else " to "
            return text.replace(" either ", link), f'the odds were read as "{link[1:]}1".'
        if unit == "for 1" and value.kind is Kind.ODDS and " for " not in text:
            raise InputError(
                f'"{value.text}" is won on top of the stake, yet the stake is said to be included. '
                'Write "40 to 1" or "41 for 1", and no more.'
            )
        return text, ""

    def _check(self, value: Term, text: str, pay: Pay) -> str:
        """Refuse a number that is probably a piece of something else; doubt one that is odd."""
        if re.search(r"^\W?0\d", text):
            raise InputError(f'"{value.text}" is part of a number. Write 1000 with no comma.')
        if is_year(value):
            raise InputError(f'"{value.text}" looks like a year. If it is a pay, add "to 1".')
        if value.kind is Kind.NUMBER and (pay.amount * 10**4).denominator != 1:
            raise InputError(
                f'"{value.text}" may be odds that a spreadsheet turned into a time and then a '
                'number. Retype the pay as "40 to 1".'
            )
        staked = text.rpartition(" to ")[2] if " to " in text else "1"
        if staked not in ("1", "2") and pay.amount < 1:
            raise InputError(
                f'"{value.text}" pays less than the stake. If the odds are the other way round, '
                'write the winnings first, as in "40 to 1"; if not, write a decimal such as 0.25.'
            )
        if staked.isdigit() and int(staked) > 10:
            return f'"{value.text}" was read as {pay}.'
        for number in re.findall(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,e])", text):
            if (amount := parse_number(number, self.decimal)) < 1000:
                return f'"{number}" was read as {plain(amount)}, to suit the other numbers.'
        return ""


# A draft becomes a paytable, with a doubt for each thing that had to be assumed.

ALL_SUITS = {"clubs", "diamonds", "hearts", "spades"}


class RefusedRow(NamedTuple):
    """As much of it as a person needs, to put it in its table by hand."""

    section: str
    name: str  # all its words but the pay
    pay: str  # empty if that was not understood either


@dataclass
class Understood:
    draft: Draft
    section: Section
    pays: dict[str, Pay] = field(default_factory=dict)  # of the rows that were understood
    lines: dict[str, Entry] = field(default_factory=dict)  # those rows, paid or not
    doubts: dict[str, Term] = field(default_factory=dict)  # each reason, and where it first arose
    refusals: list[RefusalError] = field(default_factory=list)
    left_out: list[RefusedRow] = field(default_factory=list)
    is_named: bool = True  # its bet is sure
    heading: str = ""  # above it, such as "High limit"

    @cached_property
    def label(self) -> str:
        """What sets it apart from other tables of its bet, such as "Table B"."""
        tags = of(self.draft.title, Kind.LABEL, Kind.UNKNOWN, Kind.NUMBER)
        text = text_of([term for term in self.draft.title if tags and term.cell == tags[-1].cell])
        return (f"Table {text}" if text[:1].isdigit() else text)[:99]

    @property
    def name(self) -> str:
        name = self.label or self.heading or self.section.shorthand(self.pays)
        return name if self.section.title in name else f"{self.section.title} {name}"

    @property
    def missing(self) -> list[str]:
        """The usual lines of its bet that it does not pay."""
        usual = () if self.section in OF_PRIZES else self.section.usual
        return [line for line in usual if line not in self.pays]

    @cached_property
    def key(self) -> str:
        """Equal for two printings of one table."""
        return repr((self.section.name, sorted(table_meant(self.section, self.pays)), self.label))


def understand(
    draft: Draft, section: Section, outline: Outline, numbers: Conventions
) -> Understood:
    table, unit = Understood(draft, section), unit_of(draft, outline)
    for entry in draft.entries:
        try:
            check_words(entry, draft.entries, section, outline)
            line, value = _line(entry, draft, section), entry.values[0]
            if _is_paid(entry, line, section):
                says_for_one = of(entry.words + entry.context, Kind.FOR_ONE)
                pay, doubt = numbers.pay(value, section, "for 1" if says_for_one else unit)
                if line in table.pays and table.pays[line].worth != pay.worth:
                    raise given_twice(entry, table.lines[line])
                table.pays.setdefault(line, pay)
                for reason in filter(None, (doubt, entry.hand.assumed)):
                    table.doubts.setdefault(reason, value)
            table.lines[line] = entry
        except RefusalError as refusal:
            table.refusals.append(refusal)
            table.left_out.append(refused_row(table, entry, refusal.term, unit, numbers))
    table.pays = section.in_order(table.pays)
    if draft.entries:
        table.doubts.update(_signs_of_a_misreading(table))
    return table


def refused_row(
    table: Understood, entry: Entry, fault: Term, unit: str, numbers: Conventions
) -> RefusedRow:
    """A word at fault in a footnote joins the name, so that the row cannot pass for a plain one."""
    value = entry.values[0]
    words = {term for term in (entry.hand, *entry.words) if term.kind is not Kind.PAYS_WORD}
    words = words.difference(entry.values)
    sides = (sorted(t for t in words if (t.at > value.at) == is_after) for is_after in (0, 1))
    name = " ".join(map(text_of, sides)).strip(" .,:;|=-–—")
    name += "" if fault in (value, *words) else f" ({fault.text})"
    try:
        unit = "for 1" if of(entry.words + entry.context, Kind.FOR_ONE) else unit
        return RefusedRow(table.section.name, name, str(numbers.pay(value, table.section, unit)[0]))
    except RefusalError:
        return RefusedRow(table.section.name, name, "")


def given_twice(entry: Entry, earlier: Entry) -> RefusalError:
    is_narrower = of(entry.words, Kind.SUIT, Kind.RANK, Kind.CARDS)
    fix = "Keep one, or put a heading where the second table starts."
    return RefusalError(
        entry.hand,
        f'"{entry.hand.text}" is given twice: "{earlier.values[0].text}" on '
        f'{earlier.hand.quote.place} and "{entry.values[0].text}" here. '
        + ("A line for some ranks or suits needs a condition of its own." if is_narrower else fix),
    )


def _line(entry: Entry, draft: Draft, section: Section) -> str:
    """The line that a hand's name means in this kind of table. It may be none of its lines."""
    if entry.hand.meaning not in ROYALS:
        return entry.hand.meaning
    said = {word.meaning for word in (entry.hand, *relevant(entry.words))}
    name, suits = max(said & set(ROYALS), key=ROYALS.index), said & ALL_SUITS
    if name == "ace_king_queen" and not (suits or said & {"suited", "any_suit", "other_suit"}):
        fix = 'Write "A-K-Q suited" for the mini royal.'
        raise RefusalError(entry.hand, f"A-K-Q may be a straight or a mini royal. {fix}")
    if "mini_royal" in section.lines and name != "super_royal":
        name = "mini_royal"
        # "Scala reale" is any straight flush in Italy, and so is "Mini royal / Straight flush".
        others = {e.hand.meaning for e in draft.entries if e is not entry} - set(LOSERS)
        if (entry.hand.decimal or "straight_flush" in said) and others == set(section.usual[1:]):
            return "straight_flush"
    one_suit = {suit for suit in ALL_SUITS if f"{name}_{suit}" in section.lines}
    if suits in (set(), ALL_SUITS, ALL_SUITS - one_suit):
        return name
    if suits == one_suit:
        return f"{name}_{min(suits)}"
    raise RefusalError(
        entry.hand,
        f"{section.title} has no line for this hand in {listing(sorted(suits))}. One suit can be "
        "singled out: spades for a mini royal, diamonds for a super royal. Any other single suit "
        "has the same odds, so write that one.",
    )


def _is_paid(entry: Entry, line: str, section: Section) -> bool:
    value, text = entry.values[0], entry.values[0].meaning.replace("−", "-")
    loses = value.kind is Kind.LOSE or text in ("-1", "-1 to 1")
    if loses and value.kind is Kind.NUMBER and line in section.usual:
        problem = '"-1" may be a loss, or a dash and a pay. Write "lose" or "1 to 1".'
    elif loses and line in section.falls_to:
        problem = "this hand cannot lose on its own. Use a dash to omit its line."
    elif loses or value.kind is Kind.DASH or line in section.lines or _can_add(line, section):
        return not loses and value.kind is not Kind.DASH
    elif re.fullmatch(r"\D?0(?:x| \w+ 1)?", text) or (line in LOSERS and value.kind is Kind.RATE):
        return False
    elif line in ("high_card", "other"):
        problem = (
            "no paytable pays on a high card. If these are the whole wins of the Ante, give only "
            "its bonus; otherwise take the row out."
        )
    else:
        lines = listing([lower_label(known) for known in section.lines], "and")
        problem = (
            f'{section.title} has no line for "{entry.hand.text}". Its lines are {lines}. '
            "If another bet starts here, put its name above it."
        )
    raise RefusalError(entry.hand, problem)


def _can_add(line: str, section: Section) -> bool:
    """The conditions are on the player's three cards, which not every table pays on."""
    return line in CONDITIONS and (section.ladder == "own_hand" or section == TWENTY_ONE_PLUS_3)


def _signs_of_a_misreading(table: Understood) -> Iterator[tuple[str, Term]]:
    """What may be meant, but may also show that a table was cut short or misnamed."""
    section, pays, first = table.section, table.pays, table.draft.entries[0]
    if missing := [lower_label(line) for line in table.missing]:
        reason = f"{section.title} has no pay for {listing(missing)}. Check that it is whole."
        yield reason, first.values[0]
    for line, pay in pays.items():
        value = table.lines[line].values[0]
        if section == ANTE_PLAY.section:
            if pay.amount and line not in (*section.shorthand_lines, *CONDITIONS):
                yield "an Ante Bonus seldom pays below a straight. Check the heading.", value
        elif not pay.amount and value.meaning != "push":
            yield 'a line nets 0, so it was read as a push. If it is one, write "push".', value
        elif line == "pair" and section not in OF_PRIZES:
            if pay.kind == "prize":
                yield "sums of money were read as including the stake. If not, write odds.", value
            elif pay.amount == 2 and re.fullmatch(r"2[.,0x]*", value.meaning):
                yield 'this was read as 2 to 1. If it includes the stake, write "2 for 1".', value
    if first.alone or first.hand.row.gridded:
        return
    # Brag and Teen Patti pay three of a kind above a straight flush, so that is no sign of a slip.
    odds = [p.amount for line, p in pays.items() if p.kind == "odds" and line != "straight_flush"]
    if any(better < weaker for better, weaker in pairwise(odds)):
        yield "a better hand pays less. Check that each pay went to its own hand.", first.values[0]
