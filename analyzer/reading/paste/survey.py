"""All the tables of a source. If one of them is not understood, the source is refused."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from analyzer.errors import InputError
from analyzer.game.paytable import Section
from analyzer.reading.paste.across import drafts_across, rows_under
from analyzer.reading.paste.clusters import Cluster, Draft, clusters_of
from analyzer.reading.paste.down import drafts_down
from analyzer.reading.paste.entries import Entry, entries_of
from analyzer.reading.paste.lists import draft_of_list, draft_of_mention, lists_in
from analyzer.reading.paste.naming import identified, is_table, other_game
from analyzer.reading.paste.outline import Outline
from analyzer.reading.paste.strays import Strays, pay_of
from analyzer.reading.paste.tables import Understood, understand
from analyzer.reading.paste.terms import A_LIST, Kind, RefusalError, of
from analyzer.reading.paste.values import Conventions


class PartlyReadError(InputError):
    """The first fault of a source, and what was understood, as a game file."""

    def __init__(self, refusal: RefusalError, understood: str) -> None:
        lead = "This much was understood. Save it as a .toml file, and complete it there:"
        super().__init__(f"{refusal}\n{lead}\n\n{understood}" if understood else str(refusal))
        self.fault, self.understood = refusal.term.doubt(refusal.problem), understood


class Survey:
    def __init__(self, outline: Outline, read_as: Section | None) -> None:
        self.outline, self._read_as = outline, read_as
        self.drafts: list[Draft] = []
        self.notes: list[str] = []
        self._skipped: set[int] = set()  # the places of values in tables that are not paytables
        self._refusals: list[RefusalError] = []

        entries = list(self._draft_rows())
        self._draft_columns([b for b in clusters_of(entries, outline) if not self._skips(b)])
        self._draft_mentions()
        self.drafts.sort(key=lambda draft: draft.top)

        evidence = [t for draft in self.drafts for e in draft.entries for t in (e.hand, *e.values)]
        self.numbers = Conventions([*evidence, *of(outline.terms, Kind.RATE)])
        self.tables = _without_echoes(list(self._understood()))
        self.taken = {e.values[0].at for table in self.tables for e in table.draft.entries}

        strays = Strays(outline, self.tables, entries, self.taken | self._skipped)
        self.doubts = list(strays.doubts())
        self._refuse_unless_sound([r for t in self.tables for r in t.refusals], strays.refusals())

    def _refuse_unless_sound(self, *found: Iterable[RefusalError]) -> None:
        if first := min(chain(self._refusals, *found), key=lambda r: r.term.at, default=None):
            raise PartlyReadError(first, _game_file(self.tables))
        if not any(table.pays or table.draft.outcomes for table in self.tables):
            hints = [f"See {doubt.quote}. " for doubt in self.doubts[:1]]
            hints += [f"On {note} " for note in self.notes[:1]]
            raise InputError(
                f"no paytable was found. {''.join(hints)}A row names a hand and its pay, as in "
                '"Flush 4 to 1", in English, German, French, Spanish or Italian.'
            )

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        """Read on past a refusal, so that it can show all that was understood."""
        try:
            yield
        except RefusalError as refusal:
            self._refusals.append(refusal)

    def _draft_rows(self) -> Iterator[Entry]:
        """Draft the tables that run across, and yield the entries of all other passages."""
        done = -1
        for passage in (passage for passage in self.outline.passages if passage[0].at > done):
            drafts: list[Draft] = []
            with self._going_on():
                if rows := rows_under(passage, self.outline):
                    done = rows[-1][0].at
                    drafts += drafts_across(passage, rows)
                    if any(draft.outcomes for draft in drafts):  # its other numbers are figures
                        self._skipped.update(term.at for row in rows for term in row)
                else:
                    found = (
                        draft_of_list(p, self.outline, self._read_as) for p in lists_in(passage)
                    )
                    drafts += filter(None, found)
                    used = {t.at for d in drafts for e in d.entries for t in (e.hand, *e.values)}
                    entries = entries_of(passage)
                    yield from (e for e in entries if not (used and used & {e.first, e.last}))
            self.drafts += [d for d in drafts if not (d.entries and self._skips(d.entries))]

    def _draft_columns(self, clusters: list[Cluster]) -> None:
        tables = [cluster for cluster in clusters if is_table(cluster, self.outline)]
        fragments = [cluster for cluster in clusters if any(entry.is_evident for entry in cluster)]
        if not tables and not self.drafts and len(fragments) == 1:  # it is all there is
            tables = fragments
        for cluster in tables:
            with self._going_on():
                self.drafts += drafts_down(cluster, self.outline)
            if not cluster[0].prose:  # whatever is not a pay here is a rank, a count or a chance
                self._skipped.update(value.at for entry in cluster for value in entry.values)

    def _draft_mentions(self) -> None:
        """An article that names no hands compares tables by their shorthands."""
        if not any(entry.first < entry.last for draft in self.drafts for entry in draft.entries):
            drafted = {draft.top for draft in self.drafts}
            lists = (listed for passage in self.outline.passages for listed in lists_in(passage))
            found = (
                draft_of_mention(x, self.outline) for x in lists if x.pays[0].at not in drafted
            )
            self.drafts += [draft for draft in found if draft and not self._skips(draft.entries)]

    def _skips(self, cluster: Cluster) -> bool:
        if game := other_game(cluster, self.outline):
            self._skipped.update(value.at for entry in cluster for value in entry.values)
            note = f"{cluster[0].hand.quote.place}: a table of {game} was skipped."
            if len(cluster) >= A_LIST and note not in self.notes[-1:]:
                self.notes.append(note)
        return bool(game)

    def _understood(self) -> Iterator[Understood]:
        ends = sorted([-1, *(max(e.last for e in d.entries) for d in self.drafts if d.entries)])
        for draft in self.drafts:
            since = ends[bisect_left(ends, draft.top) - 1]
            with self._going_on():
                section, is_sure = identified(draft, self.outline, since, self._read_as)
                table = understand(draft, section, self.outline, self.numbers)
                if not is_sure:
                    reason = f"it was read as {section.title}, which no title settles."
                    table.doubts[reason] = draft.entries[0].values[0]
                yield table


def _without_echoes(tables: list[Understood]) -> list[Understood]:
    """Sentences may go over a table again in loose words, and a return table prices one again."""
    if not any(table.refusals or table.draft.outcomes for table in tables):
        return tables
    sound = [table for table in tables if not (table.refusals or table.draft.outcomes)]
    paid = {pay_of(entry) for table in sound for entry in table.draft.entries}
    shapes = {(table.section.name, *table.pays) for table in sound}

    def is_echo(table: Understood) -> bool:
        if table.draft.outcomes:
            return (table.section.name, *table.pays) in shapes
        entries = table.draft.entries
        return bool(table.refusals) and all(e.prose and pay_of(e) in paid for e in entries)

    return [table for table in tables if not is_echo(table)]


def _game_file(tables: list[Understood]) -> str:
    """What was understood of the first table of each bet."""
    sections: dict[str, str] = {}
    for table in (table for table in tables if table.pays):
        lines = [f'{line} = "{pay}"' for line, pay in table.pays.items()]
        lines += [f"# not understood: {refusal.term.quote}" for refusal in table.refusals[:9]]
        sections.setdefault(table.section.name, "\n".join([f"[{table.section.name}]", *lines]))
    return "\n\n".join(sections.values())
