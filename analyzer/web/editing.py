"""What a person can do to the page. Each change takes one state to the next."""

from typing import Annotated, Literal

from pydantic import Field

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
    line_name,
    paytable_part,
)
from analyzer.web.state import MAX_KEPT, Model, State, WrittenGame, error_in
from analyzer.web.toml_lines import line_of
from analyzer.web.views import rendered, sentence

NEW_NAMES = {OF_BETS: "my_bet", OF_WAGERS: "blind"}


class Editing:
    """A state, and which editors the browser must be sent anew. One being typed in is spared."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.filled: ParsedForm | None = None  # the form as it was typed, with its empty rows
        self.redraw: set[str] = set()
        self.redraw_kept = False
        self.focus = ""

    def set_game(self, written: WrittenGame) -> None:
        self.state.written, self.state.form, self.filled = written, [], None
        self.redraw = {"form", "file"}

    def keep(self, games: list[WrittenGame]) -> None:
        kept = self.state.kept + [one for one in games if one not in self.state.kept]
        if len(kept) > MAX_KEPT:
            raise InputError(f"{MAX_KEPT} games can stand side by side. Remove some first.")
        self.state.kept, self.redraw_kept = kept, True


class Show(Model):
    """Draw everything, as when a link is opened."""

    do: Literal["show"]

    def apply(self, editing: Editing) -> None:
        editing.redraw, editing.redraw_kept = {"form", "file"}, True


class Open(Model):
    """Take a catalog entry, or the game at an address that a reading gave."""

    do: Literal["open"]
    entry: str = ""
    address: str = ""

    def apply(self, editing: Editing) -> None:
        editing.set_game(
            WrittenGame.of_entry(self.entry) if self.entry else State.at(self.address).written
        )


class TypeFile(Model):
    do: Literal["file"]
    text: str

    def apply(self, editing: Editing) -> None:
        written = editing.state.written
        is_accepted = written.accepted and "open" not in self.text  # it may bring new unread text
        editing.set_game(written.model_copy(update={"text": self.text, "accepted": is_accepted}))
        editing.redraw = {"form"}


class TypeForm(Model):
    """The fields as they stand, and the button that was pressed among them, if one was."""

    do: Literal["form"]
    form: Annotated[Form, Field(min_length=1)]
    button: Literal["", "add_table", "remove_table", "add_row", "remove_row", "move_up"] = ""
    kind: str = ""  # of the table to add
    part: int = 0
    place: int = 0

    def apply(self, editing: Editing) -> None:
        try:
            editing.focus = self._press() if self.button else ""
        except IndexError:
            raise InputError("the form has no such row. Load the page again.") from None
        editing.redraw = {"form", "file"} if self.button else {"file"}
        filled, state = ParsedForm(self.form), editing.state
        editing.filled, state.form = filled, self.form if filled.errors else []
        if not filled.errors:
            still_open = state.written.typed().open  # the form has no fields for these
            state.written = state.written.rewritten(filled.game._replace(open=still_open))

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

    def apply(self, editing: Editing) -> None:
        editing.set_game(editing.state.written.model_copy(update={"accepted": True}))


class LeaveSource(Model):
    """Go on with the game alone, without the doubts, rules and figures of its source."""

    do: Literal["leave_source"]

    def apply(self, editing: Editing) -> None:
        alone = WrittenGame(text=editing.state.written.text)
        editing.set_game(
            alone.rewritten(alone.typed()._replace(open=())) if alone.typed().open else alone
        )


class AskHand(Model):
    do: Literal["hand"]
    hand: str
    seen: str

    def apply(self, editing: Editing) -> None:
        editing.state.hand, editing.state.seen = self.hand, self.seen


class Keep(Model):
    """Set games side by side: a catalog entry, the alternatives of a reading, or this one."""

    do: Literal["keep"]
    entry: str = ""
    address: str = ""

    def apply(self, editing: Editing) -> None:
        if self.entry:
            editing.keep([WrittenGame.of_entry(self.entry)])
        elif self.address:
            editing.keep(State.at(self.address).kept)
        else:
            editing.state.game()  # this raises if the game has an error
            editing.keep([editing.state.written])


class Kept(Model):
    """A game is named by its digest, since its place changes as others go."""

    do: Literal["drop", "recall"]
    game: str

    def apply(self, editing: Editing) -> None:
        for written in [one for one in editing.state.kept if one.digest == self.game]:
            if self.do == "drop":
                editing.state.kept.remove(written)
                editing.redraw_kept = True
            else:
                editing.set_game(written)


Change = Annotated[
    Show
    | Open
    | TypeFile
    | TypeForm
    | ApplyRule
    | AcceptRules
    | LeaveSource
    | AskHand
    | Keep
    | Kept,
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
    shown.locked, shown.problem = "form", "The game file has an error."
    return shown


def _names(game: Game) -> dict[str, list[str]]:
    own = (line for section in game.sections for line in section.tried)
    lines = dict.fromkeys((*game.lines, *READY_LINES, *own))
    figures = [f"{bet.name}.{figure}" for bet in game.bets for figure in CLAIMED]
    return {"lines": [*map(line_name, lines)], "figures": figures}
