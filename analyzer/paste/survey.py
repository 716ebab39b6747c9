"""All the tables of a source. If one of them is not understood, the source is refused."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, groupby, pairwise

import tomlkit

from analyzer.english import counted
from analyzer.errors import InputError, in_advice
from analyzer.game.model import Doubt
from analyzer.game.paytable import Section
from analyzer.paste.entries import (
    TWENTY_ONE_PLUS_3,
    Cluster,
    Draft,
    Entry,
    clusters_of,
    entries_of,
    rejoined,
    section_named_by,
)
from analyzer.paste.grids.grid import Grid
from analyzer.paste.layouts import (
    draft_of_list,
    draft_of_mention,
    drafts_across,
    drafts_down,
    lists_in,
    rows_under,
)
from analyzer.paste.lexer import CONDITIONS, EVEN_MONEY, LOSERS, ROYALS, passages_of
from analyzer.paste.tables import (
    BESIDE,
    Conventions,
    RefusedRow,
    Understood,
    given_twice,
    heading_over,
    identified,
    is_table,
    is_year,
    other_game,
    refused_row,
    understand,
    understood_in,
    unit_of,
)
from analyzer.paste.terms import (
    NAMES,
    PAY_KINDS,
    SHORTEST_LIST,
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

# Pays that are in no table. One that seems to be a part of a table is refused.

REACH = 12  # rows of the longest table, or words of a short clause
_SPELLING = re.compile(r" \w+ 1$|x$|,")


def amount_of(value: Term) -> str:
    text = value.meaning.replace("even_money", "1")
    return text if text.isdigit() else _SPELLING.sub("", text)


def pay_of(entry: Entry) -> tuple[str, str]:
    """Equal for two entries that give one hand one pay, however they spell it."""
    hand = entry.hand.meaning
    return "royal" if hand.startswith(ROYALS) else hand, amount_of(entry.values[0])


class StrayPays:
    """The values of a source that are not `taken`, and that do not just repeat a table."""

    def __init__(
        self, outline: Outline, tables: list[Understood], entries: dict[int, Entry], taken: set[int]
    ) -> None:
        self._outline, self._tables, self._taken = outline, tables, taken
        tabled = [(entry, table) for table in tables for entry in table.draft.entries]
        # By passage: the entries of the tables, and where a table that lacks a usual line stands.
        self._rows = {outline.index(entry.last): entry for entry, _ in tabled}
        self._short = {outline.index(e.last) for e, t in tabled if t.missing and not t.refusals}
        self._sections = {table.section.name for table in tables}
        self._entries = entries
        self._paid = {pay_of(entry) for entry, _ in tabled}
        self._amounts = {amount for _, amount in self._paid}

    def refusals(self) -> Iterator[RefusalError]:
        """A stray beside a table, or several in a row under a bet that has no table."""
        for nth, strays in self._by_passage.items():
            yield from filter(None, (self._beside_a_table(value, nth) for value in strays[:REACH]))
            bets = {section_named_by(bet).name for bet in self._outline.bets(strays[0].at)[:1]}
            if bets - self._sections and len(of(strays, Kind.ODDS)) >= SHORTEST_LIST:
                fix = 'Write a hand and its pay on each row, as in "Flush 4 to 1".'
                pays = self._pays_among(strays, nth)
                yield from (RefusalError(p, f"these pays make no table. {fix}") for p in pays[1:2])

    def doubts(self) -> Iterator[Doubt]:
        """A stray pay in a row, or among the pays of a table, may be a line that was lost."""
        pays = [
            pay
            for nth, strays in self._by_passage.items()
            if nth in self._rows or not is_sentence(self._outline.passages[nth])
            for pay in self._pays_among(strays, nth)[:1]
        ]
        if pays:
            more = f", nor are those of {counted(len(pays) - 1, 'more row')}" if pays[1:] else ""
            reason = f'the pay "{pays[0].text}" is in no table that was read{more}.'
            yield pays[0].doubt(f"{reason} If it applies, add it to one.")

    @cached_property
    def _by_passage(self) -> dict[int, list[Term]]:
        outline = self._outline
        values = of(outline.terms, *PAY_KINDS, Kind.SHORTHAND)
        new = (v for v in values if v.at not in self._taken and not self._repeats_a_table(v))
        return {
            nth: strays
            for nth, (*strays,) in groupby(new, lambda value: outline.index(value.at))
            if not outline.other_game(strays[0].at)
        }

    def _repeats_a_table(self, value: Term) -> bool:
        if entry := self._entries.get(value.at):
            limits = (Kind.RANK,) if entry.prose else (Kind.RANK, Kind.CONDITION, Kind.CARDS)
            return pay_of(entry) in self._paid and not of(entry.words, *limits)
        return False

    def _pays_among(self, strays: list[Term], nth: int) -> list[Term]:
        """Those that could be what some hand is paid."""
        if nth in self._rows and self._rows[nth].alone:  # `check_words` has seen all of that row
            return []
        if any(term.meaning == "probability" for term in self._outline.passages[nth]):
            return []  # "the odds of getting a flush are 19 to 1"
        return list(filter(self._is_a_pay, strays))

    def _is_a_pay(self, value: Term) -> bool:
        entry = self._entries.get(value.at)
        if entry and entry.hand.meaning not in LOSERS and not of(entry.words, Kind.UNKNOWN):
            return value.kind is Kind.ODDS or not entry.prose
        # With no hand it must be odds to 1. "Up to 40 to 1" only repeats a table's pay.
        is_odds = value.kind is Kind.ODDS and value.meaning.endswith(" to 1")
        is_new = bool(entry) or amount_of(value) not in self._amounts
        return is_odds and is_new and value.meaning not in EVEN_MONEY

    def _beside_a_table(self, value: Term, nth: int) -> RefusalError | None:
        """A pay that touches a table, and looks like one of its own, cannot be left out."""
        entry, passage = self._entries.get(value.at), self._outline.passages[nth]
        is_own_row = nth not in self._rows and not is_sentence(passage)
        rows = [self._rows[n] for n in (nth - 1, nth + 1) if is_own_row and n in self._rows]
        rows = [row for row in rows if row.alone]
        fills_a_gap = self._short & {nth - 1, nth, nth + 1} and (entry or nth in self._rows)
        if value.aside or not (rows or fills_a_gap) or (entry and entry.hand.meaning in LOSERS):
            return None
        if entry:  # it has its hand, so it is a row that repeats another, or that was cut off
            near = (self._rows[n] for n in range(nth - REACH, nth + REACH) if n in self._rows)
            if twin := next((other for other in near if other.key == entry.key), None):
                return given_twice(entry, twin)
            return RefusalError(value, "words part this pay from its table. Take them out.")
        if fills_a_gap or self._is_like(value, rows, passage):
            fix = 'Name the hand as a paytable does, such as "Straight flush", or take the pay out.'
            return RefusalError(value, f'"{value.text}" is a pay with no hand that is known. {fix}')
        return None

    def _is_like(self, value: Term, rows: list[Entry], passage: Passage) -> bool:
        """Whether a value with no hand is like the pays of the rows above and below it."""
        is_heading = bool(of(passage, Kind.FIGURE, Kind.GAME, Kind.HAND_WORD, *NAMES))
        hand, model, is_inside = rows[0].hand, rows[0].values[0], len(rows) == 2
        if value.kind is Kind.ODDS:
            # Beside a table that is whole, even money is the pay of the Ante and the Play.
            is_whole = not is_inside and hand.meaning not in ("flush", "three_of_a_kind")
            is_known = value.meaning in EVEN_MONEY and is_whole
            is_known |= is_heading and amount_of(value) in self._amounts
            is_usual = value.meaning.endswith((" 1", " 2", "x", "money"))  # "24/7" is no pay
            return is_usual and not is_known
        is_placed_alike = value.cell == model.cell and (
            value.row.firm or passage[-1].kind in VALUES
        )
        has_a_name = len(passage) > 1 or hand.row is not model.row
        is_next = is_inside or any(abs(t.row.number - value.row.number) <= 1 for t in (hand, model))
        is_alike = value.kind is model.kind and is_placed_alike and has_a_name and is_next
        return is_alike and not is_heading and not is_year(value)


# All the tables of a source. If one of them is not understood, the source is refused.

LEFT_OUT = (
    "the source was refused here, so only some of its pays were read, and none of its rules or "
    "figures. Complete the game from the source, and then {}."
)


class PartlyReadError(InputError):
    """The first fault of a source, and what was understood, as a game file."""

    def __init__(self, refusal: RefusalError, understood: str, rows: list[RefusedRow]) -> None:
        lead = "This much was understood. Save it as a .toml file, and complete it there:"
        super().__init__(f"{refusal}\n{lead}\n\n{understood}" if understood else str(refusal))
        self.fault, self.understood = refusal.term.doubt(refusal.problem), understood
        self.rows = rows  # that those tables lack


def survey_of(grid: Grid, read_as: Section | None, has_pays: bool) -> "Survey":
    passages = rejoined(passages_of(grid.rows))
    names = of(chain(*passages), Kind.BET, Kind.GAME)
    if any(map(names_21_plus_3, names)) and not (
        read_as or any(map(_heads_a_table_of_ours, names))
    ):
        passages, read_as = [list(map(_as_21_plus_3, p)) for p in passages], TWENTY_ONE_PLUS_3
    survey = Survey(Outline(passages), read_as)
    if has_pays or any(table.pays or table.draft.outcomes for table in survey.tables):
        return survey
    hints = [f"See {pay.quote}. " for pay in of(survey.outline.terms, Kind.ODDS, Kind.MONEY)[:1]]
    hints += [f"On {note} " for note in survey.notes[:1]]
    raise InputError(
        f"no paytable was found. {''.join(hints)}A row names a hand and its pay, as in "
        '"Flush 4 to 1", in English, German, French, Spanish or Italian. To check a page that has '
        f"only figures, add {in_advice('its tables with --pays', 'pays')}."
    )


def names_21_plus_3(term: Term) -> bool:
    return term.kind is Kind.GAME and term.text.startswith("21")


def _heads_a_table_of_ours(name: Term) -> bool:
    return name.kind is Kind.BET and names_a_table(name) and name.meaning != "progressive"


def _as_21_plus_3(term: Term) -> Term:
    """It is a bet of blackjack, with its own shoe. So it is read only where no bet of ours is."""
    if names_21_plus_3(term):
        return term._replace(kind=Kind.BET, meaning=TWENTY_ONE_PLUS_3.bet)
    is_its_game = term.kind is Kind.GAME and term.text.lower().startswith("black")
    return term._replace(meaning="ours") if is_its_game else term


class Survey:
    def __init__(self, outline: Outline, read_as: Section | None) -> None:
        self.outline, self._read_as = outline, read_as
        self.drafts: list[Draft] = []
        self.notes: list[str] = []
        self.heads: set[int] = set()  # the places of the hands that head columns
        self.rooms: set[int] = set()  # those of names such as "High limit", over alternatives
        self.headings: set[int] = set()  # where each of those names begins, room or not
        self._skipped: set[int] = set()  # the places of values in tables that are not paytables
        self._outcomes: set[int] = set()  # the places of the names of rows, in our return tables
        self._refusals: list[RefusalError] = []

        entries = list(self._draft_rows())
        self._draft_columns([b for b in clusters_of(entries, outline) if not self._skips(b)])
        self._draft_mentions()
        self.drafts.sort(key=lambda draft: draft.top)

        evidence = [t for draft in self.drafts for e in draft.entries for t in (e.hand, *e.values)]
        self.numbers = Conventions([*evidence, *of(outline.terms, Kind.RATE)])
        self.tables = _without_repeats(list(self._understood()))
        self.taken = {e.values[0].at for table in self.tables for e in table.draft.entries}
        self.paid = {pay_of(entry) for table in self.tables for entry in table.draft.entries}
        self.entries = {entry.values[0].at: entry for entry in entries if entry.values}

        strays = StrayPays(outline, self.tables, self.entries, self.taken | self._skipped)
        refusals = chain(self._refusals, *(t.refusals for t in self.tables), strays.refusals())
        if first := min(refusals, key=lambda refusal: refusal.term.at, default=None):
            firsts = _first_of_each_bet(self.tables)
            rows = [row for table in firsts for row in self._rows_left_out(table)]
            raise PartlyReadError(first, _game_file(firsts, first), rows)
        self._name_alternatives()
        self.doubts = [*strays.doubts(), *self._doubts_about_the_stake(), *self._rival_titles()]

    @cached_property
    def has_pays_for_one(self) -> bool:
        pays = (pay for table in self.tables for pay in table.pays.values())
        return any(pay.for_one or pay.kind != "odds" for pay in pays)

    @property
    def conditions(self) -> dict[str, str]:
        """The keys that define the lines which the tables add."""
        return _conditions(self.tables)

    @cached_property
    def understood(self) -> set[int]:
        """The places of the terms that the tables account for, or that only repeat them."""
        entries = [entry for table in self.tables for entry in table.draft.entries]
        entries += self._repeats()
        terms = [term for entry in entries for term in understood_in(entry)]
        for draft in (table.draft for table in self.tables):
            terms += of(draft.title, Kind.NUMBER)
        for nth in {self.outline.index(term.at) for term in terms}:  # lines that a table omits
            terms += of(self.outline.passages[nth], Kind.DASH, Kind.LOSE)
        tops = {str(max(pay.amount for pay in t.pays.values())) for t in self.tables if t.pays}
        for odds in (o for o in of(self.outline.terms, Kind.ODDS) if o.at > 1):
            lead = text_of(self.outline.terms[odds.at - 2 : odds.at]).lower()
            if lead.endswith("up to") and amount_of(odds) in tops:
                terms.append(odds)
        return {term.at for term in terms} | self._outcomes

    def _repeats(self) -> Iterator[Entry]:
        """The entries that give a hand what a table does, and name no bet but that table's."""
        paid = {(t.section.name, pay_of(e)) for t in self.tables for e in t.draft.entries}
        for entry in (e for e in self.entries.values() if e.values[0].at not in self.taken):
            bets = map(section_named_by, of(entry.words + entry.context, Kind.BET))
            is_paid = pay_of(entry) in self.paid and len(entry.values) == 1
            if is_paid and all((bet.name, pay_of(entry)) in paid for bet in bets):
                yield entry

    def _rows_left_out(self, table: Understood) -> list[RefusedRow]:
        """Those that it refused, and those that go on above and below it but are no table."""
        outline, entries = self.outline, table.draft.entries
        if not (entries and all(entry.alone for entry in entries)):
            return table.left_out
        whole = (t.draft.entries for t in self.tables if t is table or len(t.pays) >= SHORTEST_LIST)
        tabled = {entry.values[0].at for own in whole for entry in own}

        def rows_from(at: int, step: int) -> Iterator[RefusedRow]:
            for row in (outline.near(at, step * n) for n in range(1, REACH)):
                pays = of(row, entries[0].values[0].kind)
                is_a_line = of(row, Kind.HAND, Kind.ODDS) and not of(row, Kind.BET, Kind.FIGURE)
                if not (pays and is_a_line) or pays[-1].at in tabled or is_sentence(row):
                    return
                entry, unit = Entry(row[0], pays[-1:], row, []), unit_of(table.draft, outline)
                yield refused_row(table, entry, pays[-1], unit, self.numbers)

        below = (row for entry in entries for row in rows_from(entry.last, 1))
        return [*[*rows_from(entries[0].first, -1)][::-1], *table.left_out, *below]

    def _name_alternatives(self) -> None:
        """Several tables of one bet go by their headings, if each has one."""
        by_bet: dict[str, list[Understood]] = {}
        for table in (table for table in self.tables if table.draft.entries):
            by_bet.setdefault(table.section.name, []).append(table)
        for tables in (tables for tables in by_bet.values() if tables[1:]):
            headed = [(table, heading_over(table.draft, self.outline)) for table in tables]
            self.rooms.update(t.at for _, heading in headed for t in heading if is_of_a_room(t))
            headed = [(table, heading) for table, heading in headed if not table.label]
            if len({text_of(heading) for _, heading in headed if heading}) > 1:
                self.headings.update(heading[0].at for _, heading in headed if heading)
            names: dict[str, dict[str, None]] = {table.key: {} for table, _ in headed}
            for table, heading in headed:  # one that is printed twice has both its headings
                names[table.key] |= {text_of(heading): None} if heading else {}
            if len(names) > 1 and all(names.values()):
                for table, _ in headed:
                    table.heading = " / ".join(names[table.key])[:99]

    def _doubts_about_the_stake(self) -> Iterator[Doubt]:
        said = (t for t in of(self.outline.terms, Kind.FOR_ONE) if "includ" in t.text.lower())
        if not self.has_pays_for_one and (term := next(said, None)):
            yield term.doubt('the pays were read as won on top of the stake. If not, add "for 1".')

    def _rival_titles(self) -> Iterator[Doubt]:
        """A shorthand right above the rows of its bet is their title, and so must agree."""
        for title, table in pairwise(t for t in self.tables if t.draft.entries):
            shorthand, first = title.draft.entries[0], table.draft.entries[0]
            gap = self.outline.terms[shorthand.last : first.first]
            is_over = shorthand.first == shorthand.last and first.first < first.last
            is_over &= not shorthand.prose and len(gap) < BESIDE and not of(gap, *NAMES)
            if is_over and title.section == table.section and title.pays != table.pays:
                yield shorthand.hand.doubt("the rows below it pay otherwise. Both were read.")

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
                    self.heads.update(hand.at for hand in of(passage, Kind.HAND))
                    if any(draft.outcomes for draft in drafts):  # its other numbers are figures
                        self._skipped.update(term.at for row in rows for term in row)
                        self._outcomes.update(t.at for row in rows for t in row if not t.cell)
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
            if len(cluster) >= SHORTEST_LIST and note not in self.notes[-1:]:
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
                    table.is_named = False
                    reason = f"it was read as {section.title}, which no title settles."
                    table.doubts[reason] = draft.entries[0].values[0]
                yield table


def _without_repeats(tables: list[Understood]) -> list[Understood]:
    """Sentences may go over a table again in loose words, and a return table prices one again."""
    if not any(table.refusals or table.draft.outcomes for table in tables):
        return tables
    sound = [table for table in tables if not (table.refusals or table.draft.outcomes)]
    paid = {pay_of(entry) for table in sound for entry in table.draft.entries}
    shapes = {(table.section.name, *table.pays) for table in sound}

    def is_repeat(table: Understood) -> bool:
        if table.draft.outcomes:
            return (table.section.name, *table.pays) in shapes
        entries = table.draft.entries
        return bool(table.refusals) and all(e.prose and pay_of(e) in paid for e in entries)

    return [table for table in tables if not is_repeat(table)]


def _conditions(tables: list[Understood]) -> dict[str, str]:
    paid = {line for table in tables for line in table.pays}
    return {f"lines.{line}": condition for line, condition in CONDITIONS.items() if line in paid}


def _first_of_each_bet(tables: list[Understood]) -> list[Understood]:
    firsts: dict[str, Understood] = {}
    for table in (table for table in tables if table.pays):
        firsts.setdefault(table.section.name, table)
    return list(firsts.values())


def _game_file(tables: list[Understood], fault: RefusalError) -> str:
    """What was understood of these tables. It is open until a person closes it."""
    sections = []
    for table in tables:
        lines = [f'{line} = "{pay}"' for line, pay in table.pays.items()]
        lines += [f"# not understood: {refusal.term.quote}" for refusal in table.refusals[:9]]
        sections.append("\n".join([f"[{table.section.name}]", *lines]))
    defined = [f'{key} = "{condition}"' for key, condition in _conditions(tables).items()]
    quote = fault.term.quote
    reason = LEFT_OUT.format(in_advice("delete this entry", "press “Go on without the source”"))
    entry = {"code": "doubtful_reading", "line": quote.line, "text": quote.text, "reason": reason}
    left_open = "\n".join(["[[open]]", tomlkit.dumps(entry).rstrip()])
    return "\n\n".join([*defined, *sections, left_open]) if sections else ""
