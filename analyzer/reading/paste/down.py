"""Hands that run down the page, in one lane or in several. Each column of pays is a table."""

from collections.abc import Iterator

from analyzer.reading.paste.clusters import (
    Cluster,
    Draft,
    by_row,
    is_side_by_side,
    lacks_pay,
    name_of,
)
from analyzer.reading.paste.columns import (
    Column,
    bets_that_pay,
    columns_of,
    go_by_ones,
    kinds_in,
    paying,
    places_under,
)
from analyzer.reading.paste.headers import Header
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.terms import (
    NAMES,
    Kind,
    Term,
    of,
    text_of,
)
from analyzer.reading.paste.vocabulary import LOSERS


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
