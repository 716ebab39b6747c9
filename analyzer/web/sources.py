"""A paste or a file, beside what was understood of it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.commands.read import Reading, read_content
from analyzer.commands.validate import validate
from analyzer.commands.validate.result import Validation
from analyzer.english import counted, listing
from analyzer.errors import InputError
from analyzer.files import content_of, name_and_ending, typed_text
from analyzer.game.model import DOUBTFUL_READING, UNREAD_RULE, Game, Quote
from analyzer.game.paytable import section_of
from analyzer.gamefiles.parse import MAX_CHARACTERS, parse_game, syntax_of
from analyzer.gamefiles.remarks import left_open
from analyzer.paste.grids import grid_of
from analyzer.paste.survey import PartlyReadError
from analyzer.paste.tables import RefusedRow
from analyzer.web.form import Pair, form_of
from analyzer.web.rendering import rendered, sentence
from analyzer.web.state import MAX_KEPT, Model, State, WrittenGame, error_in
from analyzer.web.toml_lines import line_of

PASTE = "Pasted table"
MOST_ROWS = 2000  # of a document that are shown, beside those that something is said of


class Asked(Model):
    text: str = ""  # if it was typed, and not sent as a file
    file: str = ""  # its name on the user's machine, which is never looked for on this one
    picks: list[str] = []
    read_as: str = ""
    origin: str = ""  # the browser's name for this source, which outlasts a correction


class Read(Model):
    """Each game is given by an address, for the browser to open or to keep."""

    understood: str = ""  # HTML, as is `rows`
    text: str | None = None  # of a file that can be corrected as text
    rows: str = ""  # of any other
    marks: list[int] = []  # the lines that something is said of
    game: str = ""  # empty if it was refused; the games that it keeps are all the tables
    problem: str = ""  # why it was refused, as plain text


class Point(NamedTuple):
    kind: str
    quote: Quote
    words: str


def read(asked: Asked, data: bytes | None) -> Read:
    found, file = Read(), asked.file[:200] or PASTE
    content: bytes | str = ""
    quotes: list[Quote] = []  # of the places that are marked
    try:
        content = typed_text(asked.text) if data is None else content_of(data)
        reading = read_content(content, file, asked.read_as or None)
        picks = _picks(reading, asked.picks)
        game = _chosen(reading, picks)
        points = list(_points(game))
        written = WrittenGame.of(game, commented=content if isinstance(content, str) else "")
        written.is_one_of_several = len(reading.by_section) < len(reading.tables)
        alternatives = _alternatives(reading) if written.is_one_of_several else []
        tables = [*map(WrittenGame.of, alternatives)] if written.is_one_of_several else [written]
        found.game, quotes = _address(written, tables, asked.origin), reading.unread
        found.understood = rendered(
            "understood.html",
            verdict=_verdict(points, len(reading.unread)),
            tables=[(section_of(name), tables) for name, tables in reading.by_section.items()],
            name=file,
            picks=picks,
            points=points,
            notes=reading.rest.stated.notes,
            unread=len(reading.unread),
            together=_checked_together(alternatives),
            all_of_them=found.game if alternatives else "",
        )
    except PartlyReadError as error:
        points = [Point("refusal", *error.fault)]
        part = error.understood and parse_game(error.understood, "toml", name_and_ending(file)[0])
        address, found.problem = part and _to_complete(part, error.rows), str(error.fault)
        found.understood = rendered("refused.html", points=points, part=part, address=address)
    except InputError as error:
        points, found.problem = [], str(error)
        is_toml = name_and_ending(file)[1] == "toml"
        if (
            isinstance(content, str)
            and (is_toml or syntax_of(content))
            and (own := error_in(content))
        ):
            found.problem, found.marks = str(own), [line_of(own, content)]
        found.understood = rendered("refused.html", reason=found.problem)
    found.problem = sentence(found.problem)
    quotes += [point.quote for point in points]
    found.marks += [quote.line for quote in quotes]
    if data is not None and _is_editable(content, file):
        found.text = str(content)
    elif data is not None:
        found.rows = _rows(content, file, quotes)
    return found


def _is_editable(content: bytes | str, file: str) -> bool:
    """HTML is shown as the rows that were read, since its user never saw the tags."""
    is_page = name_and_ending(file)[1] in ("html", "htm", "xhtml")
    return isinstance(content, str) and 0 < len(content) <= MAX_CHARACTERS and not is_page


def _picks(reading: Reading, asked: list[str]) -> dict[str, int]:
    """The first table of each bet, unless another was chosen that is still there."""
    return {
        section: next((n for n in range(1, len(tables) + 1) if f"{section}={n}" in asked), 1)
        for section, tables in reading.by_section.items()
    }


def _chosen(reading: Reading, picks: dict[str, int]) -> Game:
    """Whoever gets the link must know that there were other tables."""
    several = {section: tables for section, tables in reading.by_section.items() if tables[1:]}
    game = reading.game([f"{section}={picks[section]}" for section in several])
    if game.remarks is None:
        return game
    names = [tables[picks[section] - 1].name for section, tables in several.items()]
    notes = [
        f"of its {len(tables):,} {section_of(section).title} tables, this is number "
        f"{picks[section]:,} ({tables[picks[section] - 1].name})."
        for section, tables in several.items()
    ]
    remarks = game.remarks._replace(notes=(*game.remarks.notes, *notes))
    return game._replace(name=", ".join(names) or game.name, remarks=remarks)


def _points(game: Game) -> Iterator[Point]:
    kinds = {DOUBTFUL_READING: "doubt", UNREAD_RULE: "open rule"}
    still_open = (one for one in left_open(game) if one.code in kinds)
    return (Point(kinds[one.code], one.quote, one.reason) for one in still_open)


def _verdict(points: list[Point], unread: int) -> str:
    kinds = Counter(point.kind for point in points) + Counter({"unread passage": unread})
    left = [counted(count, kind) for kind, count in kinds.items()]
    return f"Read with {listing(left, 'and')}." if left else "Read surely."


def _alternatives(reading: Reading) -> list[Game]:
    """A game for each table. If there are none here, they can still be taken one at a time."""
    try:
        return reading.games() if len(reading.tables) <= MAX_KEPT else []
    except InputError:
        return []


def _checked_together(alternatives: list[Game]) -> Validation | None:
    """A wrong figure of a table that is not the chosen one must not go unseen."""
    try:
        return validate(alternatives) if alternatives else None
    except InputError:  # they lack a stake or a meter
        return None


def _address(written: WrittenGame, tables: list[WrittenGame], origin: str) -> str:
    kept = [table.model_copy(update={"origin": origin}) for table in tables]
    try:
        return State(written=written, kept=kept).address()
    except InputError:  # they are too long for an address
        return State(written=written).address()


def _to_complete(part: Game, rows: list[RefusedRow]) -> str:
    """The address of what was understood. Each refused row waits in the form, with its pay."""
    form = form_of(part)
    for table in (one for one in form if one.section):
        own = [row for row in rows if table.section and row.section == table.section.name]
        table.pairs[:0] = [Pair(row.name, row.pay) for row in own]
        if all(row.pay for row in own):  # or a row with no pay would pass for a line not listed
            table.put_in_order()
    return State(written=WrittenGame.of(part), form=form).address()


def _rows(content: bytes | str, file: str, quotes: list[Quote]) -> str:
    """The text of a document, as the reader took it."""
    try:
        rows = grid_of(content, name_and_ending(file)[1]).rows
    except InputError:  # the refusal says why
        return ""
    places = {quote.place for quote in quotes}
    shown = []
    for row in (row for row in rows if any(cell.strip() for cell in row.cells)):
        own = [f"{row.unit} {line}" for line in range(row.number, row.last_line + 1)]
        shown.append((row, [place for place in own if place in places]))
    kept = [pair for nth, pair in enumerate(shown) if nth < MOST_ROWS or pair[1]]
    return rendered("rows.html", rows=kept, left_out=len(shown) - len(kept))
