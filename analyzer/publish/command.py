"""The command line that makes a citation or a report again."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from analyzer.commands.load import Changes
from analyzer.commands.read import Source, read_shorthand
from analyzer.commands.save import game_document
from analyzer.errors import SINGULAR, InputError
from analyzer.files import STDIN
from analyzer.game.model import Game
from analyzer.gamefiles.catalog import catalog_names, is_an_entry
from analyzer.gamefiles.pays import looks_like_shorthand


def as_options(**values: object) -> list[str]:
    """
    >>> as_options(places=0, title="", read_as="prime", pick=["1", "2"], accept_rules=True)
    ['--places', '0', '--read-as', 'prime', '--pick', '1', '--pick', '2', '--accept-rules']
    """
    words = []
    for name, value in values.items():
        option = f"--{SINGULAR.get(name, name).replace('_', '-')}"
        for one in value if isinstance(value, list | tuple) else [value]:
            if one is not None and one is not False and one != "":
                words += [option] if one is True else [option, str(one)]
    return words


def as_arguments(sources: Iterable[Source], changes: Changes | None = None) -> list[str] | None:
    """Games and their changes as they are typed, or None if a source cannot be named.

    A file is named only from the current folder, since a report must not give away where it lies.
    """
    names = [_name(source) for source in sources]
    return [*filter(None, names), *as_options(**changes or {})] if all(names) else None


def _name(source: Source) -> str | None:
    if isinstance(source, Game):
        return _short_name(source)
    if isinstance(source, Mapping) or (text := os.fspath(source)) == STDIN:
        return None
    if not os.path.exists(text):  # a name, a shorthand, or pasted text
        return None if "\n" in text else text
    path = Path(os.path.abspath(text))
    if not path.is_relative_to(Path.cwd()):
        return None
    name = path.relative_to(Path.cwd()).as_posix() if os.path.isabs(text) or ".." in text else text
    return f"./{name}" if name in catalog_names() or name.startswith("-") else name


def _short_name(game: Game) -> str | None:
    """Its name in the catalog, or its shorthand, if that is all there is to it."""
    if is_an_entry(game):
        return game.name
    section, *_ = game.sections
    shorthand = section.shorthand(game.paytables[section.name])
    for text in (shorthand, f"{section.name}:{shorthand}"):
        with suppress(InputError):
            # The page comes here too, so the text must never be tried as a path.
            if looks_like_shorthand(text) and read_shorthand(text, None).game() == game:
                return text
    return None


def written_out(game: Game) -> str:
    """A game as one argument, which needs no file."""
    return _short_name(game) or json.dumps(game_document(game), ensure_ascii=False)
