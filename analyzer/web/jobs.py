"""The work of each request, from its bytes to those of its reply. It runs in a worker."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from analyzer import __version__
from analyzer.commands.load import load
from analyzer.commands.save import to_toml
from analyzer.errors import InputError, advice_as
from analyzer.files import MAX_BYTES
from analyzer.game.paytable import ANTE_PLAY, BETS
from analyzer.gamefiles.catalog import catalog
from analyzer.publish.cite import cite as citation
from analyzer.web import checks, manual, side_by_side, sources, views
from analyzer.web.editing import LISTS, Change, Editing, Editors, editors
from analyzer.web.rendering import Parts, rendered
from analyzer.web.state import MAX_KEPT, Model, Questions, State, WrittenGame
from analyzer.web.toml_lines import with_comments
from analyzer.web.words import on_the_page

_ANYTHING = TypeAdapter[Any](Any)


class Reply(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    file: str = ""  # the name to save it under


class Edit(Model):
    """The browser sends again every change that has had no reply, so none is lost with one."""

    address: str
    changes: list[Change]


class Edited(Model):
    address: str
    editors: Editors
    versions: dict[str, str] = {}  # of the views
    lists: dict[str, str]  # the HTML of those that the browser does not have already
    has_ante: bool = False
    sees: bool = False  # a dealer card
    entry: str  # of the catalog, while it is unchanged
    questions: dict[str, str]


class Viewing(Model):
    address: str
    unfolded: list[str] = []  # the ids of the folds that are open


class Cite(Model):
    address: str
    figure: str


class Download(Model):
    address: str
    ending: Literal[".html", ".md", ".xlsx"] = ".html"  # of a report
    is_of_kept: bool = False  # it covers the games side by side, and not the one in the form


def _edited(editing: Editing) -> Edited:
    state, shown = editing.state, editors(editing)
    edited = Edited(
        address=state.address(),
        editors=shown,
        entry=state.written.unchanged_entry,
        lists={name: side_by_side.chips(state, name) for name in LISTS if name in editing.redraw},
        questions={name: getattr(state, name) for name in Questions.model_fields},
    )
    if not shown.problem:
        game = state.written.typed()
        edited.has_ante, edited.sees = ANTE_PLAY in game.bets, bool(game.rules.sight.cards)
    edited.versions = views.versions(state, has_ante=edited.has_ante, has_a_game=not shown.problem)
    return edited


def page(address: str) -> Reply:
    """The whole page, with the answer for the game that it opens on."""
    editing = Editing(State.at(address))
    editing.set_game(editing.state.written)
    groups: dict[str, list[str]] = {"Games": []}
    for name, game in catalog().items():
        is_a_table = name.startswith(game.sections[0].name.replace("_", "-") + "-")
        groups.setdefault(game.sections[0].title if is_a_table else "Games", []).append(name)
    text = rendered(
        "page.html",
        opening=_edited(editing).model_dump(),
        parts=views.answer(editing.state),
        catalog=groups,
        bets=BETS.values(),
        version=__version__,
        max_bytes=MAX_BYTES,
        max_files=MAX_KEPT,
        hours=side_by_side.HOURS_IN_A_YEAR,
    )
    return Reply(text.encode(), "text/html")


def edit(body: bytes) -> Reply:
    asked = Edit.model_validate_json(body)
    editing = Editing(State.at(asked.address))
    for change in asked.changes:
        change.apply(editing)
    return _json(_edited(editing))


def answer(body: bytes) -> Reply:
    asked = Viewing.model_validate_json(body)
    return _json(views.answer(State.at(asked.address), asked.unfolded))


def _viewing(view: Callable[[State], Parts], body: bytes) -> Reply:
    return _json(view(State.at(Viewing.model_validate_json(body).address)))


def read(body: bytes, data: bytes | None = None) -> Reply:
    found = sources.read(sources.Asked.model_validate_json(body), data)
    return _json(found)


def cite(body: bytes) -> Reply:
    asked = Cite.model_validate_json(body)
    sentence = str(citation(State.at(asked.address).game(), asked.figure))
    return _json(sentence)


def game_file(body: bytes) -> Reply:
    state = State.at(Download.model_validate_json(body).address)
    with advice_as(on_the_page):  # a file leaves the page, so its notes speak of the command line
        text = to_toml(game := state.game())
    return _file(with_comments(text, state.written.text).encode(), game.name, ".toml")


def report(body: bytes) -> Reply:
    from analyzer.publish.report import Options, written

    asked = Download.model_validate_json(body)
    with advice_as(on_the_page):
        state = State.at(asked.address)
        games = [*map(load, side_by_side.named(state.kept))] if asked.is_of_kept else [state.game()]
        data, verification = written(games, asked.ending, Options())
    if not (verification and verification.ok):
        raise InputError("the recount differs from the analysis: do not use these figures.")
    name = "side by side" if asked.is_of_kept else games[0].name
    return _file(data, name, f"-report{asked.ending}")


def manual_page(name: str) -> Reply:
    file = manual.file_named(name)
    if file.suffix == ".md":
        return Reply(manual.as_html(file.read_text("utf-8")).encode(), "text/html")
    return Reply(file.read_bytes(), "image/png")


def _json(value: object) -> Reply:
    return Reply(_ANYTHING.dump_json(value))


def _file(data: bytes, name: str, ending: str) -> Reply:
    stem = "-".join(re.findall(r"\w+", name.lower()))[:60] or "game"
    return Reply(data, "application/octet-stream", stem + ending)


def warm_up() -> Reply:
    """Load and count what nearly every request needs."""
    sources.read(sources.Asked(text="Pair Plus 40-30-6-4-1\nOpen daily."), None)
    return page(State(written=WrittenGame.of_entry("standard")).address())


Job = Callable[..., Reply]
_VIEWS = (views.hand, views.odds, side_by_side.comparison, side_by_side.house_win, checks.files)
# By the path that each is posted to.
POSTED: dict[str, Job] = {
    **{job.__name__: job for job in (edit, answer, read, cite, game_file, report)},
    **{view.__name__: partial(_viewing, view) for view in _VIEWS},
}
