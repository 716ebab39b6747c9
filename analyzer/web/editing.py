"""What a person can do to the page. Each change takes one state to the next."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from analyzer.commands.load import fingerprint
from analyzer.english import key_of
from analyzer.errors import InputError, unknown
from analyzer.game.conditions import READY_LINES
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, OF_BETS, OF_WAGERS, SECTIONS
from analyzer.gamefiles.settings import RAISES, with_setting
from analyzer.web.form import (
    Errors,
    Fieldset,
    Form,
    Pair,
    ParsedForm,
    form_of,
    id_of,
    paytable_part,
)
from analyzer.web.rendering import rendered, sentence
from analyzer.web.state import MAX_KEPT, DroppedFile, Model, Questions, State, WrittenGame, error_in
from analyzer.web.toml_lines import line_of
from analyzer.web.words import figure_words, line_name

List = Literal["kept", "approved"]  # of a state
LISTS = get_args(List)
NEW_NAMES = {OF_BETS: "my_bet", OF_WAGERS: "blind"}


class Editing:
    """A state, and which editors the browser must be sent anew. One being typed in is spared."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.filled: ParsedForm | None = None  # the form as it was typed, with its empty rows
        self.redraw: set[str] = set()  # of "form", "file", "kept" and "approved"
        self.focus = ""

    def set_game(self, written: WrittenGame) -> None:
        self.state.written, self.state.form, self.filled = written, [], None
        self.redraw |= {"form", "file"}

    def fill_in(self, form: Form) -> None:
        filled, state = ParsedForm(form), self.state
        self.filled, state.form = filled, form if filled.errors else []
        if not filled.errors:
            still_open = state.written.typed().open  # the form has no fields for these
            state.written = state.written.rewritten(filled.game._replace(open=still_open))

    def keep(self, games: list[WrittenGame], into: List) -> None:
        """A game takes the place of one with the same name, pays and rules."""
        listed = {_identity(written): written for written in (*getattr(self.state, into), *games)}
        if len(listed) > MAX_KEPT:
            raise InputError(f"the page holds {MAX_KEPT} such games. Remove some first.")
        setattr(self.state, into, list(listed.values()))
        self.redraw.add(into)


def _identity(written: WrittenGame) -> tuple[str, str]:
    return (game := written.game()).name, fingerprint(game)


def _tables_at(address: str) -> list[WrittenGame]:
    """Those of a reading, a game for each."""
    if not (games := State.at(address).kept):
        raise InputError(
            f"its tables cannot be taken together. The page holds {MAX_KEPT}, and each envy table "
            "needs its progressive. Use the command line, or take them one at a time."
        )
    return games


class Show(Model):
    """Draw everything, as when a link is opened."""

    do: Literal["show"]

    def apply(self, editing: Editing) -> None:
        editing.redraw = {"form", "file", *LISTS}


class Open(Model):
    """Take a catalog entry, or the game at an address that a reading gave."""

    do: Literal["open"]
    entry: str = ""
    address: str = ""
    origin: str = ""

    def apply(self, editing: Editing) -> None:
        if self.entry:
            editing.set_game(WrittenGame.of_entry(self.entry))
            return
        opened = State.at(self.address)
        editing.set_game(opened.written)
        if opened.form:  # it has the rows that were refused, which may wait for a condition
            editing.fill_in(opened.form)
            editing.focus = next(iter(editing.filled.errors if editing.filled else ()), "")
        if self.origin:
            self._follow(editing, opened.kept)

    def _follow(self, editing: Editing, tables: list[WrittenGame]) -> None:
        """The tables of a source that were set side by side, or checked, follow its corrections."""
        state = editing.state
        # A file that was dropped is judged as it is on the disk, and so does not follow.
        for file in [file for file in state.files if not file.origin]:
            if tables and any(one.origin == self.origin for one in file.games):
                file.games = tables
            else:  # its verdict would pass for one on this source
                state.files.remove(file)
        if old := [one for one in state.kept if one.origin == self.origin]:
            wanted = [one for one in tables if one.game().name not in state.removed]
            place = state.kept.index(old[0])
            later = [one for one in state.kept[place:] if one not in old]
            state.kept = state.kept[:place]
            editing.keep([*wanted, *later], "kept")


class TypeFile(Model):
    do: Literal["file"]
    text: str

    def apply(self, editing: Editing) -> None:
        written = editing.state.written
        is_accepted = written.accepted and "open" not in self.text  # it may bring new unread text
        editing.set_game(written.model_copy(update={"text": self.text, "accepted": is_accepted}))
        editing.redraw -= {"file"}


class TypeForm(Model):
    """The fields as they stand, and the button that was pressed among them, if one was."""

    do: Literal["form"]
    form: Annotated[Form, Field(min_length=1)]
    button: Literal[
        "", "add_table", "remove_table", "add_row", "remove_row", "move_up", "order"
    ] = ""
    kind: str = ""  # of the table to add
    part: int = 0
    place: int = 0

    def apply(self, editing: Editing) -> None:
        try:
            editing.focus = self._press() if self.button else ""
        except IndexError:
            raise InputError("the form has no such row. Load the page again.") from None
        editing.redraw |= {"form", "file"}
        editing.redraw -= set() if self.button else {"form"}
        editing.fill_in(self.form)

    def _press(self) -> str:
        """It gives the field where the keyboard goes on."""
        if self.button == "add_table":
            return self._add_table(self.kind)
        part = self.form[self.part]
        if self.button == "remove_table":
            self._remove_table(part)
            return "table-to-add"
        if self.button == "add_row":
            return self._add_row(part)
        if self.button == "order":  # a row was given the name of one of its table's own lines
            line = key_of(part.pairs[self.place].key)
            part.put_in_order()
            return id_of(self.part, [key_of(pair.key) for pair in part.pairs].index(line))
        pair = part.pairs.pop(self.place)
        if self.button == "remove_row":
            return id_of(self.part, "add")
        part.pairs.insert(above := max(self.place - 1, 0), pair)
        return id_of(self.part, above)

    def _add_table(self, kind: str) -> str:
        if kind not in (*SECTIONS, *NEW_NAMES):
            raise unknown("table", kind, SECTIONS)
        if kind == OF_WAGERS and not any(part.bet == ANTE_PLAY for part in self.form):
            self._add_table(ANTE_PLAY.section.name)
        place = 1 + sum(part.section is not None for part in self.form)
        if kind in SECTIONS:
            self.form.insert(place, paytable_part(Game(), SECTIONS[kind]))
            return id_of(place, 0)
        self.form.insert(place, Fieldset(kind, [Pair("", "")], NEW_NAMES[kind]))
        return id_of(place, "name")

    def _remove_table(self, part: Fieldset) -> None:
        del self.form[self.part]
        if part.bet == ANTE_PLAY:  # its wagers and raises would offer it again
            rest = (other for other in self.form if other.kind != OF_WAGERS)
            self.form = [Fieldset(RAISES) if other.kind == RAISES else other for other in rest]

    def _add_row(self, part: Fieldset) -> str:
        if part.kind == RAISES and not part.pairs:  # raises replace the usual Play, so it is shown
            part.pairs.append(Pair("1", "always"))
        part.put_in_order()
        place = sum(not part.is_fixed(pair) for pair in part.pairs)  # such lines are tried first
        part.pairs.insert(place, Pair("", ""))
        return f"{id_of(self.part, place)}-key"


class ApplyRule(Model):
    """Put a rule that the source states back into force."""

    do: Literal["apply"]
    key: str
    value: str

    def apply(self, editing: Editing) -> None:
        written = editing.state.written
        editing.set_game(written.rewritten(with_setting(written.typed(), self.key, self.value)))


class AcceptRules(Model):
    """The person has read the unread text, and the rules are as shown."""

    do: Literal["accept_rules"]
    of: Literal["game", "files", "approved"] = "game"

    def apply(self, editing: Editing) -> None:
        state = editing.state
        in_files = [written for file in state.files for written in file.games]
        games = {"game": [state.written], "files": in_files, "approved": state.approved}
        for written in games[self.of]:
            written.accepted = True
        editing.redraw |= {"approved"}  # its buttons name each game by a digest


class LeaveSource(Model):
    """Go on with the game alone, without the doubts, rules and figures of its source."""

    do: Literal["leave_source"]

    def apply(self, editing: Editing) -> None:
        alone = WrittenGame(text=editing.state.written.text)
        editing.set_game(
            alone.rewritten(alone.typed()._replace(open=())) if alone.typed().open else alone
        )


class Ask(Model):
    do: Literal["ask"]
    questions: Questions

    def apply(self, editing: Editing) -> None:
        editing.state = editing.state.model_copy(update=dict(self.questions))


class Sort(Model):
    do: Literal["sort"]
    by: str

    def apply(self, editing: Editing) -> None:
        editing.state.sort = self.by


class Keep(Model):
    """Add to a list: a catalog entry, the tables of a reading or of all the files, or this game."""

    do: Literal["keep"]
    into: List = "kept"
    entry: str = ""
    address: str = ""
    files: bool = False

    def apply(self, editing: Editing) -> None:
        state = editing.state
        if self.entry:
            games = [WrittenGame.of_entry(self.entry)]
        elif self.address:
            games = _tables_at(self.address)
            state.removed = [] if self.into == "kept" else state.removed
        elif self.files:
            games = [written for file in state.files for written in file.games]
        else:
            state.game()  # this raises if the game has an error
            games = [state.written.model_copy(update={"origin": ""})]  # it stays as it is now
        editing.keep([written.model_copy() for written in games], self.into)


class Kept(Model):
    """A game is named by its digest, since its place changes as others go."""

    do: Literal["drop", "recall"]
    of: List = "kept"
    game: str

    def apply(self, editing: Editing) -> None:
        games = getattr(editing.state, self.of)
        for written in [one for one in games if one.digest == self.game]:
            if self.do == "drop":
                is_a_row_of_a_source = self.of == "kept" and bool(written.origin)
                games.remove(written)
                editing.state.removed += [written.game().name] * is_a_row_of_a_source
                editing.redraw.add(self.of)
            else:
                editing.set_game(written.model_copy())


class ReadFile(Model):
    name: str
    origin: str = ""
    address: str  # empty if it was refused
    error: str


class CheckFiles(Model):
    """These take the place of any that were dropped before."""

    do: Literal["files"]
    files: Annotated[list[ReadFile], Field(max_length=MAX_KEPT)] = []

    def apply(self, editing: Editing) -> None:
        editing.state.files = [*map(self._dropped, self.files)]

    def _dropped(self, file: ReadFile) -> DroppedFile:
        dropped = DroppedFile(name=file.name, origin=file.origin, error=file.error)
        try:
            dropped.games = [] if file.error else _tables_at(file.address)
        except InputError as error:
            dropped.error = str(error)
        return dropped


Change = Annotated[
    Show
    | Open
    | TypeFile
    | TypeForm
    | ApplyRule
    | AcceptRules
    | LeaveSource
    | Ask
    | Sort
    | Keep
    | Kept
    | CheckFiles,
    Field(discriminator="do"),
]


# The two editors as the browser is to show them, with each error in its place.

CLAIMED = ("house_edge", "rtp", "element_of_risk", "hit_rate", "std_dev")  # most often


class Mark(Model):
    """Something to be said of one line of a text. Line 0 is none."""

    line: int
    message: str


class Editors(Model):
    """While one has an error the other is locked, since it could not hold what was typed."""

    form: str | None = None  # each is None where the browser has it already
    file: str | None = None
    locked: str = ""
    errors: Errors = {}
    file_error: Mark | None = None
    problem: str = ""  # why there are no figures
    names: dict[str, list[str]] = {}  # that the form offers: of lines, and of figures
    focus: str = ""


def editors(editing: Editing) -> Editors:
    written = editing.state.written
    shown = Editors(file=written.text if "file" in editing.redraw else None, focus=editing.focus)
    if error := error_in(written.text):
        return _with_a_file_error(shown, str(error), line_of(error, written.text))
    typed = written.typed()
    filled = editing.filled or ParsedForm(editing.state.form or form_of(typed))
    # The form has no place for the stake of a bet that is not offered, and would drop it.
    if not editing.state.form and filled.game != typed._replace(open=()) and (gaps := typed.gaps()):
        return _with_a_file_error(shown, " ".join(gap.words for gap in gaps), 0)
    shown.form = rendered("form.html", form=filled.form) if "form" in editing.redraw else None
    shown.names = _names(filled.game)
    if editing.state.form:
        shown.errors = {field: sentence(error) for field, error in filled.errors.items()}
        shown.locked, shown.problem = "file", "The form has an error."
    elif gaps := written.game().gaps():
        shown.errors = {
            filled.fields[key]: sentence(gap) for gap, key in gaps if key in filled.fields
        }
        shown.problem = " ".join(sentence(gap.words) for gap in gaps)
    return shown


def _with_a_file_error(shown: Editors, message: str, line: int) -> Editors:
    shown.file_error = Mark(line=line, message=sentence(message))
    shown.locked = "form"
    shown.problem = f"The game file has an error{f' on line {line}' if line else ''}."
    return shown


def _names(game: Game) -> dict[str, list[str]]:
    own = (line for section in game.sections for line in section.tried)
    lines = dict.fromkeys((*game.lines, *READY_LINES, *own))
    figures = [figure_words(f"{bet.name}.{figure}") for bet in game.bets for figure in CLAIMED]
    return {"lines": [*map(line_name, lines)], "figures": figures}
