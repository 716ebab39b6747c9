"""Whatever stands for a game: a catalog name, a shorthand, a file, or pasted text."""

import os
import re
from collections.abc import Mapping
from typing import Any

from analyzer.errors import CallError, InputError, at, nearest, quote
from analyzer.game.model import Game
from analyzer.game.stated import Remarks
from analyzer.reading.catalog import catalog_game, catalog_names, is_published
from analyzer.reading.files import (
    MAX_BYTES,
    MAX_TYPED,
    STDIN,
    File,
    content_of,
    name_and_ending,
    place_of_file,
    read_bytes,
    typed_text,
)
from analyzer.reading.found import Reading
from analyzer.reading.gamefile import game_from_mapping, parse_game, syntax_of
from analyzer.reading.names import key_of
from analyzer.reading.pays import is_only_a_shorthand, looks_like_shorthand, parse_shorthand

Source = File | Mapping[str, Any] | Game  # a mapping is shaped like a game file
PASTED = "text"  # what a paste is called, since it has no file


def read(source: Source, *, read_as: str | None = None) -> Reading:
    """The tables in `source`, with notes. `read_as` is the bet of tables with no heading."""
    return read_source(source, read_as)


def read_source(source: Source, read_as: str | None, has_pays: bool = False) -> Reading:
    """With `has_pays`, the caller has tables to add, and so the source need have none."""
    if isinstance(source, Game):
        return Reading.of(source, published=is_published(source))
    if isinstance(source, Mapping):
        return Reading.of(game_from_mapping(source))
    if not isinstance(source, str | os.PathLike):
        raise CallError(
            f"{type(source).__name__} is no game. Give a name, a shorthand such as "
            '"40-30-6-4-1", a path, text, a dict or a Game.'
        )
    text = os.fspath(source)
    is_a_path = not isinstance(source, str)
    if not is_a_path and (name := key_of(text[:100]).replace("_", "-")) in catalog_names():
        check_is_no_file(text)
        return Reading.of(catalog_game(name), published=True)
    if is_a_path or text == STDIN or os.path.exists(text):
        with at(place_of(source)):
            return read_content(content_of(read_bytes(text, MAX_BYTES)), text, read_as, has_pays)
    if _is_a_paste(text):
        with at(PASTED):
            return read_content(typed_text(text), PASTED, read_as, has_pays)
    if looks_like_shorthand(text.strip()):
        return _read_shorthand(text.strip(), read_as)
    hint = nearest(text.lower(), catalog_names(), 0.7).strip()
    raise InputError(
        f"{quote(text, 200)} is not a file, a catalog name or a shorthand such as 40-30-6-4-1. "
        + (hint or "Check the path, or see threecard tables.")
    )


def check_is_no_file(entry: str, folder: File = ".") -> None:
    if os.path.isfile(os.path.join(folder, entry)):
        raise InputError(
            f"{quote(entry)} is both a file and a game of the catalog. Write ./{entry} for the "
            "file, or rename the file."
        )


def read_content(
    content: bytes | str, file: str, read_as: str | None, has_pays: bool = False
) -> Reading:
    """No file is opened. `file` only names the game, and hints at the format."""
    name, ending = name_and_ending(file)
    if isinstance(content, str):
        if syntax := ending if ending in ("toml", "json") else syntax_of(content):
            return Reading.of(parse_game(content, syntax, name))
        if is_only_a_shorthand(content.strip()):
            return _read_shorthand(content.strip(), read_as)
    from analyzer.reading.pasted import read_pasted  # it is large, and a game file does without it

    return read_pasted(content, file, read_as, has_pays)


def place_of(source: Source) -> str:
    """What an error calls it."""
    if isinstance(source, Game | Mapping):
        return "the game"
    path = os.fspath(source)
    return PASTED if "\n" in path else place_of_file(path)[:200]


def _is_a_paste(text: str) -> bool:
    """It has a line break, or more than one pay in odds."""
    has_odds = len(re.findall(r"\d ?(?:to|for|:) ?\d", text[:MAX_TYPED])) > 1
    return ("\n" in text or has_odds) and not is_only_a_shorthand(text)


def _read_shorthand(text: str, read_as: str | None) -> Reading:
    section, pays = parse_shorthand(f"{read_as}:{text}" if read_as and ":" not in text else text)
    name = f"{section.title} {section.shorthand(pays)}"
    # Only a game file has no remarks: it says all that it means, and a shorthand does not.
    return Reading.of(Game(name, paytables={section.name: pays}, remarks=Remarks()))
