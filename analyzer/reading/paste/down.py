"""Hands that run down the page, in one lane or in several. Each column of pays is a table."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from analyzer.reading.paste.clusters import (
    Cluster,
    Draft,
    is_side_by_side,
    lacks_pay,
    name_of,
    rank,
    rows_of,
    section_named_by,
)
from analyzer.reading.paste.entries import Entry
from analyzer.reading.paste.headers import Header
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.terms import (
    A_LIST,
    NAMES,
    PAY_KINDS,
    Kind,
    RefusalError,
    Term,
    of,
    text_of,
)
from analyzer.reading.paste.vocabulary import LOSERS

MOST_COLUMNS = 2000
TRUE_ODDS = "424 to 1"  # against three of a kind; a column that has them gives chances


def drafts_down(cluster: Cluster, outline: Outline) -> Iterator[Draft]:
    header = Header(outline, cluster[0].first)
    lanes = _lanes(cluster, header.bets) if is_side_by_side(cluster) else [cluster]
    for nth, named in enumerate(lanes):
        lane, name = _without_first_column(named)
        columns = _columns(lane, header.bets if len(lanes) == 1 else [])
        cells = [column[0].values[0].cell for column in columns]
        titles = header.by_cell(lane[0].hand, cells) or header.by_order([*map(_kinds, columns)])
        paying = _paying(list(zip(columns, titles, strict=True)))
        if len(paying) == 1 and not of(paying[0][1], *NAMES):
            name += [row[nth] for row in (header.bets, header.labels) if len(row) == len(lanes)]
        paid = {entry.hand for column, _ in paying for entry in column}
        for entry in lane if paying else ():
            is_omitted = entry.values and of(entry.values, Kind.DASH, Kind.LOSE) == entry.values
            if not (entry.hand in paid or is_omitted or entry.hand.meaning in LOSERS):
                raise lacks_pay(entry.hand)
        # A bet that heads another column says nothing about this one.
        top = min([cluster[0].first, *(b.at for _, title in paying for b in of(title, Kind.BET))])
        yield from (Draft(column, [*name, *title], top) for column, title in paying)


def _lanes(cluster: Cluster, bets: list[Term]) -> list[Cluster]:
    rows = rows_of(cluster)
    model = [entry.hand for entry in max(rows, key=len)]
    lanes: list[Cluster] = [[] for _ in model]
    for row in rows:
        lacking = [n for n, lane in enumerate(lanes) if all(e.key != row[0].key for e in lane)]
        likely = _whose(row[0], bets) if len(bets) == len(model) and lacking[1:] else lacking
        for nth, entry in zip(_places([e.hand for e in row], model, likely), row, strict=True):
            lanes[nth].append(entry)
    return lanes


def _whose(entry: Entry, bets: list[Term]) -> list[int]:
    return [n for n, bet in enumerate(bets) if entry.hand.meaning in section_named_by(bet).usual]


def _places(terms: list[Term], model: list[Term], likely: list[int]) -> list[int]:
    """The columns of a full row that these terms stand under, or else the likely ones."""
    if len(terms) == len(model):
        return list(range(len(model)))
    row, under = terms[0].row, []
    if row.firm or len(row.cells) == len(model[0].row.cells) > 1:
        under = [n for t in terms for n, above in enumerate(model) if above.cell == t.cell]
    elif all(row.cells[0][: term.start].endswith("  ") for term in terms):
        under = [n for t in terms for n, m in enumerate(model) if m.start < t.end > t.start < m.end]
    for places in (under, likely):
        if len(places) == len(terms) and all(a < b for a, b in pairwise(places)):
            return places
    raise RefusalError(
        terms[0],
        f'it fills {len(terms)} of the {len(model)} columns of "{model[0].quote.text}", so they '
        "are in doubt. Give every row as many, with a dash for a line that a table omits.",
    )


def _without_first_column(cluster: Cluster) -> tuple[Cluster, list[Term]]:
    """What stands before every hand may count the rows, or name the table."""
    if not any(entry.words for entry in cluster):
        return cluster, []
    leads = [name_of(e) or [w for w in of(e.words, Kind.NUMBER) if w.at < e.first] for e in cluster]
    texts = [text_of(lead) for lead in leads]
    is_name = len(set(texts)) == 1 and not of(leads[0], Kind.SUIT, Kind.TRAIT, Kind.FOR_ONE)
    if len(cluster) < 2 or not (is_name or _counts(texts)):
        return cluster, []
    pairs = zip(cluster, leads, strict=True)
    rest = [e._replace(words=[word for word in e.words if word not in lead]) for e, lead in pairs]
    return rest, leads[0] if is_name else []


def _counts(texts: list[str]) -> bool:
    """Whether these are numbers that go up or down by one."""
    numbers = [int(text) for text in texts if re.fullmatch(r"\d\d?", text)]
    return len(numbers) == len(texts) and {b - a for a, b in pairwise(numbers)} in ({1}, {-1})


def _columns(cluster: Cluster, bets: list[Term]) -> list[Cluster]:
    if not bets and all(len(entry.values) == 1 for entry in cluster):
        return [cluster]
    if not (rows := [entry for entry in _without_joining_dashes(cluster, bets) if entry.values]):
        return []
    # A losing hand's row is often ragged, so it does not set the number of columns.
    model = max(rows, key=lambda e: (e.hand.meaning not in LOSERS, len(e.values))).values
    if len(model) > MOST_COLUMNS:
        raise RefusalError(model[0], f"a table may have {MOST_COLUMNS:,} columns. Split it.")
    widths = Counter(len(entry.values) for entry in rows)
    if widths[len(model)] == 1 and len(widths) == 2 < len(rows) and not bets:
        problem = "it has more values than the other rows, so its pay is in doubt."
        raise RefusalError(model[-1], f'{problem} Write one such as "40 to 1".')
    in_cells = (len(model) > 1 or bets) and all(
        e.hand.row.firm and len({value.cell for value in e.values}) == len(e.values) for e in rows
    )
    columns: dict[int, Cluster] = {}
    for entry in rows:
        is_ragged = entry.hand.meaning in LOSERS and len(entry.values) != len(model)
        if in_cells:
            slots = [value.cell for value in entry.values]
        elif is_ragged and not of(entry.values, Kind.ODDS):
            continue
        else:
            likely = _whose(entry, bets) if len(bets) == len(model) else []
            slots = _places(entry.values, model, likely)
        for slot, value in zip(slots, entry.values, strict=True):
            columns.setdefault(slot, []).append(entry._replace(values=[value]))
    return [columns[slot] for slot in sorted(columns)]


def _without_joining_dashes(cluster: Cluster, bets: list[Term]) -> Cluster:
    """A dash omits a line, unless it only joins a hand to its pay."""
    real = [[value for value in entry.values if value.kind is not Kind.DASH] for entry in cluster]
    if max(map(len, real)) <= 1 and not bets:
        return [e._replace(values=r or e.values[:1]) for e, r in zip(cluster, real, strict=True)]
    dashes = [[dash.cell for dash in of(entry.values[:-1][:1], Kind.DASH)] for entry in cluster]
    if dashes == [[entry.hand.cell] for entry in cluster]:  # each row has one, right after its hand
        return [entry._replace(values=entry.values[1:]) for entry in cluster]
    return cluster


def _kinds(column: Cluster) -> set[Kind]:
    return {e.values[0].kind for e in column if e.hand.meaning not in LOSERS} - {Kind.DASH}


def _paying(titled: list[tuple[Cluster, list[Term]]]) -> list[tuple[Cluster, list[Term]]]:
    """The columns that hold pays. One that might as well hold other numbers is refused."""
    paying = [(column, title) for column, title in titled if _holds_pays(column, title)]
    if any("pay" in text_of(title).lower() for _, title in paying):  # then "odds" are the chances
        paying = [(column, title) for column, title in paying if text_of(title).lower() != "odds"]
    rows = max((len(column) for column, _ in paying), default=0)
    has_odds = any(Kind.ODDS in _kinds(column) for column, _ in paying)
    is_headed = any(of(title, Kind.PAYS_WORD) for _, title in paying)
    for column, title in paying if len(paying) > 1 else ():
        value = column[0].values[0]
        constant = len(column) >= A_LIST and len({e.values[0].meaning for e in column}) == 1
        unlike = has_odds or (is_headed and not of(title, Kind.PAYS_WORD))
        is_odd = constant or rows == 1 or (unlike and Kind.ODDS not in _kinds(column))
        is_short = 2 * len(column) <= rows
        if (is_odd and not of(title, *NAMES)) or (is_short and not of(title, Kind.BET)):
            raise RefusalError(
                value,
                f'"{value.text}" may be a pay of another table, or some other number. Fill its '
                'column and head it "Table 2" or "Combinations", say, or take it out.',
            )
    return paying


def _holds_pays(column: Cluster, title: list[Term]) -> bool:
    kinds, texts = _kinds(column), [entry.values[0].meaning for entry in column]
    if any(e.key == ("three_of_a_kind",) and e.values[0].meaning == TRUE_ODDS for e in column):
        return False
    if figures := {figure.meaning for figure in of(title, Kind.FIGURE) if not figure.aside}:
        is_paid = Kind.ODDS in kinds or all(re.fullmatch(r"-?\d+", text) for text in texts)
        return is_paid and figures <= {"return", "total"}
    if kinds == {Kind.NUMBER} and len(column) >= A_LIST and not of(title, Kind.PAYS_WORD, *NAMES):
        # A list of ranks just counts, and the weakest hand has hundreds of combinations.
        best, worst = (end(column, key=rank).values[0].meaning for end in (min, max))
        is_counts = re.fullmatch(r"[\d,]{3,}", worst) and len(best) < len(worst)
        return not is_counts and not (len(column) > A_LIST and _counts(texts))
    pays = of((entry.values[0] for entry in column), *PAY_KINDS, Kind.LOSE, Kind.DASH)
    return bool(of(pays, Kind.ODDS)) or (bool(kinds & PAY_KINDS) and 2 * len(pays) >= len(column))
