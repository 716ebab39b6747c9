"""The work of each request, from its bytes to those of its reply. It runs in a worker."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from analyzer import __version__
from analyzer.commands.save import to_toml
from analyzer.errors import InputError, advice_as
from analyzer.files import MAX_BYTES
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, BETS
from analyzer.gamefiles.catalog import catalog
from analyzer.publish.cite import cite as citation
from analyzer.web import sources, views
from analyzer.web.editing import Change, Editing, Editors, editors
from analyzer.web.form import on_the_page
from analyzer.web.state import Model, State, WrittenGame
from analyzer.web.toml_lines import with_comments
from analyzer.web.views import rendered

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
    versions: dict[str, str] = {}  # of the views; there are none while there is a problem
    kept: str | None = None  # HTML, unless the browser has it already
    has_ante: bool = False
    sees: bool = False  # a dealer card
    entry: str  # of the catalog, while it is unchanged
    hand: str
    seen: str


class Viewing(Model):
    address: str
    unfolded: list[str] = []  # the ids of the folds that are open


class Cite(Model):
    address: str
    figure: str


class Download(Model):
    address: str
    ending: Literal[".html", ".md", ".xlsx"] = ".html"  # of a report


def _edited(editing: Editing) -> Edited:
    state, shown = editing.state, editors(editing)
    edited = Edited(
        address=state.address(),
        editors=shown,
        entry=state.written.unchanged_entry,
        hand=state.hand,
        seen=state.seen,
    )
    if editing.redraw_kept:
        edited.kept = views.kept(state)
    if not shown.problem:
        game = state.written.typed()
        edited.has_ante, edited.sees = ANTE_PLAY in game.bets, bool(game.rules.sight.cards)
        edited.versions = views.versions(state, has_ante=edited.has_ante)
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


def hand(body: bytes) -> Reply:
    return _json(views.hand(State.at(Viewing.model_validate_json(body).address)))


def comparison(body: bytes) -> Reply:
    return _json(views.comparison(State.at(Viewing.model_validate_json(body).address)))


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
    return _file(with_comments(text, state.written.text).encode(), game, ".toml")


def report(body: bytes) -> Reply:
    from analyzer.publish.report import Options, written

    asked = Download.model_validate_json(body)
    with advice_as(on_the_page):
        game = State.at(asked.address).game()
        data, verification = written([game], asked.ending, Options())
    if not (verification and verification.ok):
        raise InputError("the recount differs from the analysis: do not use these figures.")
    return _file(data, game, f"-report{asked.ending}")


def _json(value: object) -> Reply:
    return Reply(_ANYTHING.dump_json(value))


def _file(data: bytes, game: Game, ending: str) -> Reply:
    stem = "-".join(re.findall(r"\w+", game.name.lower()))[:60] or "game"
    return Reply(data, "application/octet-stream", stem + ending)


def warm_up() -> Reply:
    """Load and count what nearly every request needs."""
    sources.read(sources.Asked(text="Pair Plus 40-30-6-4-1\nOpen daily."), None)
    return page(State(written=WrittenGame.of_entry("standard")).address())


Job = Callable[..., Reply]
POSTED: tuple[Job, ...] = (edit, answer, hand, comparison, read, cite, game_file, report)
