"""The ways in which a table is laid out. Each gives drafts, with one pay for each hand."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, groupby, pairwise, takewhile
from typing import NamedTuple

from analyzer.exact import DASHES, plain
from analyzer.game.paytable import ANTE_PLAY, Section
from analyzer.gamefiles.pays import BY_COUNT, rises
from analyzer.paste.entries import (
    Cluster,
    Draft,
    Entry,
    by_row,
    is_side_by_side,
    lacks_pay,
    name_of,
    rank,
    section_named_by,
    with_card_count,
)
from analyzer.paste.lexer import LOSERS
from analyzer.paste.terms import (
    FEW_TERMS,
    NAMES,
    PAY_KINDS,
    QUIET,
    SHORTEST_LIST,
    TERMS_LOOKED_AT,
    VALUES,
    Kind,
    Outline,
    Passage,
    RefusalError,
    Term,
    is_of_a_room,
    is_sentence,
    names_a_table,
    of,
    text_of,
)

# The rows of titles above a cluster, and which title stands over which column.

MOST_ROWS = 12  # a header that was copied one cell to a line takes several
TITLE_ROWS = 3  # at the foot of a header: a bet, a label and a unit, say


class Header:
    def __init__(self, outline: Outline, at: int) -> None:
        self.rows: list[Passage] = []
        while len(self.rows) < MOST_ROWS and (row := outline.near(at, -1 - len(self.rows))):
            is_above = of(row, Kind.HAND) or row[0].meaning == "total"  # a row of another table
            if is_sentence(row) or (is_above and of(row, *PAY_KINDS, Kind.RATE)):
                break
            self.rows.insert(0, row)
        plain = [[term for term in row if not term.aside] for row in self.rows]
        terms = [term for row in plain for term in row]
        # The titles in order: what follows the word "Hand", or else the last row that has any.
        corners = [terms[nth:] for nth, term in enumerate(terms) if term.kind is Kind.HAND_WORD]
        rows = [*corners[-1:], *plain[::-1][:TITLE_ROWS]]
        self.titles = next(
            filter(None, (of(r, *NAMES, Kind.PAYS_WORD, Kind.FIGURE) for r in rows)), []
        )
        self.labels = of(self.titles, Kind.LABEL) or of(chain(*plain[-2:]), Kind.LABEL)
        bets = next(filter(None, (of(row, Kind.BET) for row in rows)), [])
        self.bets = bets if len(bets) > 1 else []  # those that stand side by side

    def by_cell(self, hand: Term, cells: list[int]) -> list[list[Term]] | None:
        """The terms over each of these cells, if the header is in the same grid as the hand."""
        width = len(hand.row.cells)
        grid = [row for row in self.rows[-TITLE_ROWS:] if row[0].row.gridded and width > 1]
        grid = [row for row in grid if row[0].row.firm or len(row[0].row.cells) == width]
        if not grid or len(set(cells)) < len(cells):
            return None
        over: dict[int, list[Term]] = {}
        for term in (term for row in grid for term in row if term.cell != hand.cell):
            over.setdefault(term.cell, []).append(term)
        # A bet in an upper row stands over all the columns up to the next one.
        merged = [
            bet for bet in of(chain(*grid[:-1]), Kind.BET)[:TERMS_LOOKED_AT] if bet.cell > hand.cell
        ]
        return [[b for b in merged if b.cell < cell][-1:] + over.get(cell, []) for cell in cells]

    def by_order(self, kinds: list[set[Kind]]) -> list[list[Term]]:
        """The titles of plain text, matched by counting to columns that hold these kinds."""
        groups: list[list[Term]] = []
        for term in self.titles:  # "Pair Plus pays" is one title, and so is "Payout odds"
            seen = {other.kind for other in groups[-1]} if groups else {Kind.FIGURE}
            is_second_name = term.kind in seen & NAMES or term.meaning == "envy"
            if is_second_name or Kind.FIGURE in (*seen, term.kind):
                groups.append([])
            groups[-1].append(term)
        if len(groups) == len(kinds) > 1:
            return groups
        # Failing that, the names are for the columns of pays, and the figures for the rest.
        titles: list[list[Term]] = [[] for _ in kinds]
        paid = [title for title, held in zip(titles, kinds, strict=True) if held & PAY_KINDS]
        bare = [title for title, held in zip(titles, kinds, strict=True) if Kind.ODDS not in held]
        is_only_pays = len(kinds) == 1 and of(self.titles, Kind.PAYS_WORD)
        figures = [] if is_only_pays else of(self.titles, Kind.FIGURE)
        for columns, names in ((paid, self.bets), (paid, self.labels), (bare, figures)):
            if len(columns) == len(names):
                for title, name in zip(columns, names, strict=True):
                    title.append(name)
        return titles


# The columns of values beside some hands, and which of them hold pays.

MOST_COLUMNS = 2000
TRUE_ODDS = "424 to 1"  # against three of a kind; a column that has them gives chances


class Column(NamedTuple):
    entries: Cluster  # each with one value
    title: list[Term]

    @property
    def values(self) -> list[Term]:
        return [entry.values[0] for entry in self.entries]


def columns_of(lane: Cluster, bets: list[Term]) -> list[Cluster]:
    """An entry for each value, column by column. `bets` are those that head the columns."""
    if not bets and all(len(entry.values) == 1 for entry in lane):
        return [lane]
    if not (rows := [entry for entry in _without_joining_dashes(lane, bets) if entry.values]):
        return []
    model = _fullest(rows, is_headed=bool(bets))
    is_in_cells = (len(model) > 1 or bets) and all(map(_has_a_cell_for_each, rows))
    columns: dict[int, Cluster] = {}
    for entry in rows:
        is_ragged = entry.hand.meaning in LOSERS and len(entry.values) != len(model)
        if is_in_cells:
            slots = [value.cell for value in entry.values]
        elif is_ragged and not of(entry.values, Kind.ODDS):
            continue
        else:
            likely = bets_that_pay(entry, bets) if len(bets) == len(model) else []
            slots = places_under(entry.values, model, likely)
        for slot, value in zip(slots, entry.values, strict=True):
            columns.setdefault(slot, []).append(entry._replace(values=[value]))
    return [columns[slot] for slot in sorted(columns)]


def _fullest(rows: Cluster, *, is_headed: bool) -> list[Term]:
    """The values of the row that sets the number of columns. A losing hand's is often ragged."""
    model = max(rows, key=lambda e: (e.hand.meaning not in LOSERS, len(e.values))).values
    if len(model) > MOST_COLUMNS:
        raise RefusalError(model[0], f"a table may have {MOST_COLUMNS:,} columns. Split it.")
    widths = Counter(len(entry.values) for entry in rows)
    sticks_out = widths[len(model)] == 1 and len(widths) == 2
    if (
        sticks_out
        and len(rows) >= SHORTEST_LIST
        and not is_headed
        and model[-1].kind is not Kind.RATE
    ):
        problem = "it has more values than the other rows, so its pay is in doubt."
        raise RefusalError(model[-1], f'{problem} Write one such as "40 to 1".')
    return model


def _has_a_cell_for_each(entry: Entry) -> bool:
    return entry.hand.row.firm and len({value.cell for value in entry.values}) == len(entry.values)


def bets_that_pay(entry: Entry, bets: list[Term]) -> list[int]:
    """The places of the bets that usually have a line for this hand."""
    return [n for n, bet in enumerate(bets) if entry.hand.meaning in section_named_by(bet).usual]


def places_under(terms: list[Term], model: list[Term], likely: list[int]) -> list[int]:
    """The columns of a full row that these terms stand under, or else the likely ones."""
    if len(terms) == len(model):
        return list(range(len(model)))
    row, under = terms[0].row, []
    if row.firm or len(row.cells) == len(model[0].row.cells) > 1:
        under = [n for t in terms for n, above in enumerate(model) if above.cell == t.cell]
    elif all(row.cells[0][: term.start].endswith("  ") for term in terms):
        under = [n for t in terms for n, m in enumerate(model) if _overlap(t, m)]
    for places in (under, likely):
        if len(places) == len(terms) and all(a < b for a, b in pairwise(places)):
            return places
    raise RefusalError(
        terms[0],
        f'it fills {len(terms)} of the {len(model)} columns of "{model[0].quote.text}", so they '
        "are in doubt. Give every row as many, with a dash for a line that a table omits.",
    )


def _overlap(one: Term, other: Term) -> bool:
    return other.start < one.end and one.start < other.end


def go_by_ones(texts: list[str]) -> bool:
    """Whether these are numbers that go up or down by one."""
    numbers = [int(text) for text in texts if re.fullmatch(r"\d\d?", text)]
    return len(numbers) == len(texts) and {b - a for a, b in pairwise(numbers)} in ({1}, {-1})


def _without_joining_dashes(cluster: Cluster, bets: list[Term]) -> Cluster:
    """A dash omits a line, unless it only joins a hand to its pay."""
    real = [[value for value in entry.values if value.kind is not Kind.DASH] for entry in cluster]
    if max(map(len, real)) <= 1 and not bets:
        return [e._replace(values=r or e.values[:1]) for e, r in zip(cluster, real, strict=True)]
    dashes = [[dash.cell for dash in of(entry.values[:-1][:1], Kind.DASH)] for entry in cluster]
    if dashes == [[entry.hand.cell] for entry in cluster]:  # each row has one, right after its hand
        return [entry._replace(values=entry.values[1:]) for entry in cluster]
    return cluster


def kinds_in(column: Cluster) -> set[Kind]:
    return {e.values[0].kind for e in column if e.hand.meaning not in LOSERS} - {Kind.DASH}


def paying(columns: list[Column]) -> list[Column]:
    """Those that hold pays. One that might as well hold other numbers is refused."""
    found = list(filter(_holds_pays, columns))
    if any("pay" in text_of(column.title).lower() for column in found):  # then "odds" are chances
        found = [column for column in found if text_of(column.title).lower() != "odds"]
    if len(found) > 1:
        _check_that_they_match(found)
    return found


def _check_that_they_match(columns: list[Column]) -> None:
    """Several columns of pays look like one another, unless their titles name them."""
    rows = max(len(column.entries) for column in columns)
    some_have_odds = any(Kind.ODDS in kinds_in(column.entries) for column in columns)
    some_say_pays = any(of(column.title, Kind.PAYS_WORD) for column in columns)
    for column in columns:
        entries, title, values = *column, column.values
        is_constant = len(values) >= SHORTEST_LIST and len({value.meaning for value in values}) == 1
        is_outdone = some_have_odds or (some_say_pays and not of(title, Kind.PAYS_WORD))
        is_unlike = is_constant or rows == 1 or (is_outdone and Kind.ODDS not in kinds_in(entries))
        is_half_empty = 2 * len(values) <= rows
        if (is_unlike and not of(title, *NAMES)) or (is_half_empty and not of(title, Kind.BET)):
            raise RefusalError(
                values[0],
                f'"{values[0].text}" may be a pay of another table, or some other number. Fill its '
                'column and head it "Table 2" or "Combinations", say, or take it out.',
            )


def _holds_pays(column: Column) -> bool:
    (entries, title), values = column, column.values
    kinds = kinds_in(entries)
    if any(e.key == ("three_of_a_kind",) and e.values[0].meaning == TRUE_ODDS for e in entries):
        return False
    named = of(title, Kind.FIGURE)
    if figures := {one.meaning for one in named if not (one.aside or is_of_a_room(one))}:
        # "Return" and "Total" may head pays, but not rates.
        is_paid = Kind.ODDS in kinds or all(re.fullmatch(r"-?\d+", v.meaning) for v in values)
        if figures == {"other"}:  # such as "Max", which seldom heads pays, but may
            return Kind.ODDS in kinds or _fall_like_pays(column)
        return is_paid and figures <= {"return", "total"}
    if (
        kinds == {Kind.NUMBER}
        and len(values) >= SHORTEST_LIST
        and not of(title, Kind.PAYS_WORD, *NAMES)
    ):
        return not _are_ranks_or_combinations(column)
    pays = of(values, *PAY_KINDS, Kind.LOSE, Kind.DASH)
    is_mostly_pays = bool(kinds & PAY_KINDS) and 2 * len(pays) >= len(values)
    return is_mostly_pays or bool(of(pays, Kind.ODDS))


def _fall_like_pays(column: Column) -> bool:
    """From the best hand to the weakest, they fall to a single digit, and not one by one."""
    best_first = sorted(column.entries, key=rank)
    texts = [re.sub(r"[.,]0+$", "", entry.values[0].meaning) for entry in best_first]
    if len(texts) < SHORTEST_LIST or not all(re.fullmatch(r"[1-9]\d{0,5}", text) for text in texts):
        return False
    return len(texts[-1]) == 1 and int(texts[0]) > int(texts[-1]) and not go_by_ones(texts)


def _are_ranks_or_combinations(column: Column) -> bool:
    """A list of ranks goes up by one, and the weakest hand has hundreds of combinations."""
    best, worst = (end(column.entries, key=rank).values[0].meaning for end in (min, max))
    if re.fullmatch(r"[\d,]{3,}", worst) and len(best) < len(worst):
        return True
    texts = [value.meaning for value in column.values]
    return len(texts) > SHORTEST_LIST and go_by_ones(texts)


# Hands that run down the page, in one lane or in several. Each column of pays is a table.


def drafts_down(cluster: Cluster, outline: Outline) -> Iterator[Draft]:
    header = Header(outline, cluster[0].first)
    lanes = _lanes(cluster, header.bets) if is_side_by_side(cluster) else [cluster]
    for nth, named in enumerate(lanes):
        lane, name = _without_first_column(named)
        if not (tables := paying(_titled(lane, header, is_alone=len(lanes) == 1))):
            continue
        _check_every_hand_is_paid(lane, tables)
        if len(tables) == 1 and not of(tables[0].title, *NAMES):
            name += [row[nth] for row in (header.bets, header.labels) if len(row) == len(lanes)]
        # A bet that heads another column says nothing about this one.
        top = min([cluster[0].first, *(bet.at for t in tables for bet in of(t.title, Kind.BET))])
        yield from (Draft(entries, [*name, *title], top) for entries, title in tables)


def _titled(lane: Cluster, header: Header, *, is_alone: bool) -> list[Column]:
    columns = columns_of(lane, header.bets if is_alone else [])
    cells = [column[0].values[0].cell for column in columns]
    titles = header.by_cell(lane[0].hand, cells) or header.by_order([*map(kinds_in, columns)])
    return [Column(*pair) for pair in zip(columns, titles, strict=True)]


def _check_every_hand_is_paid(lane: Cluster, tables: list[Column]) -> None:
    paid = {entry.hand for table in tables for entry in table.entries}
    for entry in lane:
        is_omitted = entry.values and of(entry.values, Kind.DASH, Kind.LOSE) == entry.values
        if not (entry.hand in paid or is_omitted or entry.hand.meaning in LOSERS):
            raise lacks_pay(entry.hand)


def _lanes(cluster: Cluster, bets: list[Term]) -> list[Cluster]:
    """Tables that stand side by side, each with a column of hands of its own."""
    rows = by_row(cluster)
    model = [entry.hand for entry in max(rows, key=len)]
    lanes: list[Cluster] = [[] for _ in model]
    for row in rows:
        lacking = [n for n, lane in enumerate(lanes) if all(e.key != row[0].key for e in lane)]
        likely = bets_that_pay(row[0], bets) if len(bets) == len(model) and lacking[1:] else lacking
        for nth, entry in zip(places_under([e.hand for e in row], model, likely), row, strict=True):
            lanes[nth].append(entry)
    return lanes


def _without_first_column(cluster: Cluster) -> tuple[Cluster, list[Term]]:
    """What stands before every hand may count the rows, or name the table."""
    if not any(entry.words for entry in cluster):
        return cluster, []
    leads = [name_of(e) or [w for w in of(e.words, Kind.NUMBER) if w.at < e.first] for e in cluster]
    texts = [text_of(lead) for lead in leads]
    is_name = len(set(texts)) == 1 and not of(leads[0], Kind.SUIT, Kind.TRAIT, Kind.FOR_ONE)
    if len(cluster) < 2 or not (is_name or go_by_ones(texts)):
        return cluster, []
    pairs = zip(cluster, leads, strict=True)
    rest = [e._replace(words=[word for word in e.words if word not in lead]) for e, lead in pairs]
    return rest, leads[0] if is_name else []


# Tables under a row of headings: hands that head the columns, or one of our own return tables.

MOST_HEADS = 30
_is_ours = re.compile(
    "(?i)Outcome Pays Combinations Probability 1 in (Return|Contribution)"
).fullmatch
_HEADS = (Kind.HAND, Kind.FIGURE)


def rows_under(header: Passage, outline: Outline) -> list[Passage]:
    """The rows of the table that this passage heads, if it heads one."""
    is_ours = len(header) < MOST_HEADS and header[0].row.gridded and _is_ours(text_of(header))
    if not is_ours and (
        len(of(header, Kind.HAND)) < 2 or of(header, *PAY_KINDS) or is_sentence(header)
    ):
        return []
    rows: list[Passage] = []
    while len(of(row := outline.near(header[0].at, len(rows) + 1), *VALUES)) > 1:
        if is_sentence(row) or (row[0].meaning == "total" if is_ours else of(row, Kind.HAND)):
            break
        rows.append(row)
    return rows


def drafts_across(header: Passage, rows: list[Passage]) -> Iterator[Draft]:
    if not of(header, Kind.HAND):
        draft = _of_outcomes(rows)
        if draft.entries or draft.section:  # an Ante may have no bonus
            yield draft
        return
    heads = _heads(header)
    unpaid = {h.hand for h in heads if h.hand.kind is Kind.HAND and h.hand.meaning not in LOSERS}
    for row in (row for row in rows if row[0].kind is not Kind.FIGURE):
        name, placed = _placed(header, heads, row)
        rest = [t for t in row if (t.aside or t.kind not in VALUES) and t not in name]
        entries = [h._replace(values=[v], words=h.words + rest) for h, v in placed]
        entries = [entry for entry in entries if entry.hand.kind is Kind.HAND]
        unpaid -= {entry.hand for entry in entries}
        if entries:
            yield Draft(entries, name, header[-1].at + 1)
    if unpaid and any(row[0].kind is not Kind.FIGURE for row in rows):
        raise lacks_pay(min(unpaid))


def _heads(header: Passage) -> list[Entry]:
    """Each hand or figure that heads a column, with the words that go with it."""
    heads: list[Entry] = []
    for term in (term for term in of(header, *_HEADS) if not term.aside):
        if len(heads) == MOST_HEADS:
            raise RefusalError(term, "it heads too many columns. Give each bet a table of its own.")
        if term.row.gridded:
            words = [word for word in header if word.cell == term.cell and word is not term]
            if heads and heads[-1].hand.cell == term.cell:
                continue
        else:
            after = header[term.at + 1 - header[0].at :]
            words = list(takewhile(lambda t: t.aside or t.kind not in _HEADS, after))
        # In a row of plain text, a second "Straight Flush" is a straight and then a flush.
        again = term.meaning == "straight_flush" and any(h.key == (term.meaning,) for h in heads)
        meanings = ("straight", "flush") if again else (term.meaning,)
        heads += [Entry(term._replace(meaning=m), [], words, [], alone=False) for m in meanings]
    return heads


def _placed(
    header: Passage, heads: list[Entry], row: Passage
) -> tuple[list[Term], list[tuple[Entry, Term]]]:
    """The terms that name a row, and its values under their heads."""
    first, by_cell = heads[0].hand, {head.hand.cell: head for head in heads}
    values = [value for value in of(row, *VALUES) if not value.aside]
    if first.row.gridded and (first.row.firm or len(first.row.cells) == len(row[0].row.cells)):
        name = [term for term in row if term.cell == row[0].cell < first.cell]
        placed = [(by_cell[value.cell], value) for value in values if value.cell in by_cell]
        # A pay under a heading that is not known may be a line of the table.
        strays = [v for v in of(values, *PAY_KINDS) if v.cell not in by_cell and v not in name]
        strays += [value for value in values if value.cell >= len(first.row.cells)]
        if not strays and len({value.cell for _, value in placed}) == len(placed):
            return name, placed
    else:
        if header[0] is not first and len(values) > len(heads) and values[0].kind is Kind.NUMBER:
            del values[0]  # it is the number of the table
        if len(values) == len(heads):
            return row[: values[0].at - row[0].at], list(zip(heads, values, strict=True))
    raise RefusalError(
        row[0],
        f"its values do not match the {len(heads)} known headings of {first.quote.place}. Give it "
        "one for each, with a dash for a line that it omits.",
    )


def _of_outcomes(rows: list[Passage]) -> Draft:
    """The Ante's rows are such as "Straight, win", which nets an Ante, a Play and the bonus."""
    is_ante = any(
        row[0].meaning in ("dnq", "fold") or text_of(row[:2]) == "Lose -2" for row in rows
    )
    entries = []
    for row in rows:
        name, net = ([term for term in row if term.cell == cell] for cell in (0, 1))
        wins = net and net[0].meaning[:1].isdigit()
        if wins and not of(name, Kind.HAND) and not (is_ante and net[0].meaning in ("0", "1", "2")):
            raise RefusalError(row[0], "it pays on no known hand. Write it in a game file.")
        if (hands := of(name, Kind.HAND)) and (not is_ante or name[-1].text == "win"):
            if len(net) != 1 or not re.fullmatch(r"\d[\d,]{0,15}(\.\d{1,18})?", net[0].meaning):
                raise lacks_pay(hands[0])
            amount = Fraction(net[0].meaning.replace(",", "")) - (2 if is_ante else 0)
            pay = net[0]._replace(meaning=plain(amount))
            words = [word for word in name if word is not hands[0]]
            entries.append(with_card_count(Entry(hands[0], [pay], words, [])))
    section = ANTE_PLAY.section if is_ante else None
    return Draft(entries, [], rows[0][0].at, section, tuple(row[0] for row in rows))


# Pays with no hands between them: a shorthand, or "Pair Plus pays 40, 30, 6, 4 and 1 to 1".

RANKS = frozenset(map(str, range(2, 11)))
REACH = 40  # terms; what stands further from a list says nothing of it


class PayList(NamedTuple):
    pays: list[Term]
    before: list[Term]  # in its sentence
    after: list[Term]
    is_row: bool

    @property
    def is_shorthand(self) -> bool:
        return self.pays[0].at == self.pays[-1].at

    @property
    def texts(self) -> list[str]:
        return [pay.meaning for pay in self.pays]

    @property
    def is_telephone(self) -> bool:
        """A telephone number ends in three digits or more, and a paytable in a small pay."""
        return len(self.pays[-1].meaning) > 2

    @property
    def by_length(self) -> Section | None:
        """The bet that a shorthand of this length stands for."""
        bet = BY_COUNT.get(len(self.pays))
        return bet.section if bet and self.is_shorthand and not self.is_telephone else None


def lists_in(passage: Passage) -> Iterator[PayList]:
    def within_sentence(terms: list[Term]) -> list[Term]:
        return list(takewhile(lambda term: term.kind is not Kind.STOP, terms))

    for pays in _runs_of_pays(passage):
        start, end = pays[0].at - passage[0].at, pays[-1].at + 1 - passage[0].at
        before = within_sentence(passage[max(start - REACH, 0) : start][::-1])[::-1]
        after = within_sentence(passage[end : end + REACH])
        yield PayList(pays, before, after, not is_sentence(passage))


def _runs_of_pays(passage: Passage) -> Iterator[list[Term]]:
    for term in of(passage, Kind.SHORTHAND):
        numbers = re.split(f"[/{DASHES}]", term.meaning)
        yield [term._replace(kind=Kind.NUMBER, meaning=number.strip()) for number in numbers]
    if len(of(passage, Kind.JOINT)) < SHORTEST_LIST - 1:
        return
    listed = (Kind.NUMBER, Kind.ODDS, Kind.JOINT)
    for (is_listed, _), group in groupby(passage, lambda term: (term.kind in listed, term.cell)):
        pays = of(terms := list(group), Kind.NUMBER, Kind.ODDS)
        if is_listed and len(pays) >= SHORTEST_LIST and len(terms) >= 2 * len(pays) - 1:
            yield pays


def draft_of_list(listed: PayList, outline: Outline, read_as: Section | None) -> Draft | None:
    """The table that a list stands for: by the hands or the bet named with it, or by its length."""
    pays, before, after, is_row = listed
    is_example = listed.is_shorthand and (pays[0].aside or of(before[-1:], Kind.EXAMPLE))
    for side in () if is_example else (before, after):  # "respectively"
        hands = of(side, Kind.HAND)
        if len({hand.meaning for hand in hands}) == len(hands) == len(pays):
            words = [term for term in side if term.at > hands[0].at and term not in hands]
            entries = [Entry(h, [p], words, [], False) for h, p in zip(hands, pays, strict=True)]
            return Draft(entries, [], pays[0].at)
    for section in _sections(listed, outline, read_as):
        if len(section.usual) <= len(pays) <= len(section.shorthand_lines):
            if not rises(listed.texts):
                return _draft(listed, section, outline)
            if is_row and of(before + after, Kind.BET, Kind.UNKNOWN) == of(before, Kind.BET):
                fix = f"Write {'-'.join(reversed(listed.texts))}."
                raise RefusalError(pays[0], f"it rises, but the best hand comes first. {fix}")
    return None


def draft_of_mention(listed: PayList, outline: Outline) -> Draft | None:
    """A shorthand in a sentence that names no bet. Four or more falling numbers are a table."""
    falls = not any(rises(pair) for pair in pairwise(listed.texts))
    if listed.by_length and len(listed.pays) > SHORTEST_LIST and falls:
        return _draft(listed, listed.by_length, outline)
    return None


def _sections(listed: PayList, outline: Outline, read_as: Section | None) -> Iterator[Section]:
    """Numbers with commas count only right after a bet. A shorthand may have a row to itself."""
    pays, before, after, is_row = listed
    leads = [term for term in before if term.kind not in QUIET and not term.aside]
    if not listed.is_shorthand:
        yield from (section_named_by(b) for b in of(leads[-1:], Kind.BET) if names_a_table(b))
        return
    subject = of(leads, Kind.BET, Kind.HAND, Kind.EXAMPLE)[-1:]
    yield from map(section_named_by, of(subject + after[:FEW_TERMS], Kind.BET))
    # These show cards: "3-3-3 is the best prial", "Player: 9-9-2".
    is_held = (
        len(pays) == SHORTEST_LIST and set(listed.texts) <= RANKS and not of(before, Kind.LABEL)
    )
    is_cards = len(set(listed.texts)) == 1 or of(after, Kind.HAND) or (is_held and before)
    if is_row and not subject and not is_cards and not listed.is_telephone:
        title = [bet for bet in outline.title(pays[0].at) if bet.cell <= pays[0].cell]
        yield from map(section_named_by, reversed(title))
        yield from filter(None, [read_as])
        if listed.by_length and (len(pays) > SHORTEST_LIST or not of(before + after, Kind.UNKNOWN)):
            yield listed.by_length


def _draft(listed: PayList, section: Section, outline: Outline) -> Draft:
    pays, before, after, is_row = listed
    lines = section.shorthand_lines[-len(pays) :]
    hands = of(outline.near(pays[0].at, -1)[:REACH], Kind.HAND)  # a heading may give the order
    if sorted(hand.meaning for hand in hands) != sorted(lines):
        hands = [pays[0]._replace(kind=Kind.HAND, meaning=line) for line in lines]
    clause = before + after if is_row else takewhile(lambda t: t.kind is not Kind.JOINT, after)
    context = of(clause, Kind.CONDITION, Kind.RANK, Kind.SUIT, Kind.FOR_ONE)
    # A word or a number close behind may belong to the last pay, or be the rest of the list.
    words = [] if listed.is_shorthand else of(after[:FEW_TERMS], Kind.NUMBER, Kind.ODDS)
    if is_row or (pays[-1].kind is Kind.NUMBER and not listed.is_shorthand):
        words += [word for word in of(after[:1], Kind.UNKNOWN) if word.cell == pays[0].cell]
    pairs = zip(hands, pays, strict=True)
    entries = [Entry(h, [p], words, context, alone=False, prose=not is_row) for h, p in pairs]
    return Draft(entries, [], pays[0].at, section)
