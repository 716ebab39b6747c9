"""Whatever stands for a game: a catalog name, a shorthand, a file, or pasted text."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Unpack

from analyzer.counting.meter import metered
from analyzer.errors import CallError, InputError, at, nearest, quote
from analyzer.game.model import Game
from analyzer.game.stated import Remarks
from analyzer.reading.catalog import catalog_game, catalog_names, is_published
from analyzer.reading.changes import Changes, changed, check_keywords, fitting
from analyzer.reading.files import STDIN, check_text, decode, read_bytes
from analyzer.reading.found import Reading
from analyzer.reading.gamefile import game_from_mapping, parse_game, syntax_of
from analyzer.reading.names import SECTION_NAMES, key_of
from analyzer.reading.pays import looks_like_shorthand, parse_shorthand

File = str | os.PathLike[str]
Source = File | Mapping[str, Any] | Game  # a mapping is shaped like a game file
Sources = Source | Iterable[Source]
MAX_BYTES = 20_000_000  # a PDF or a saved page is mostly pictures, fonts and scripts
MAX_ARGUMENT = 1_000_000
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")


def load(source: Source = "standard", **changes: Unpack[Changes]) -> Game:
    """The game that `source` stands for, with any changes made."""
    check_keywords(changes)
    if isinstance(source, Game) and not changes:
        return metered(source.checked())
    return metered(draft(read(source, read_as=changes.get("read_as")), source, changes).checked())


def draft(reading: Reading, source: Source, changes: Changes) -> Game:
    """The changed game, which may still lack a stake or a meter."""
    with at(place_of(source)):
        game = reading.game(changes.get("pick", ()))
    return changed(game, changes, published=reading.published)


def revised(reading: Reading, source: Source, changes: Changes) -> Reading:
    """The reading as it would be saved: the same, unless there are changes to make."""
    if not any(value for key, value in changes.items() if key != "read_as"):
        return reading
    return Reading.of(draft(reading, source, changes))


def load_all(*sources: Source, **changes: Unpack[Changes]) -> list[Game]:
    """The games of several sources; alternative tables for one bet become a game each.

    A stake, line or claim that belongs to one bet goes to the games that offer it.
    """
    check_keywords(changes)
    found = []
    for source in sources:
        reading = read(source, read_as=changes.get("read_as"))
        with at(place_of(source)):
            found += [(game, reading.published) for game in reading.games(changes.get("pick", ()))]
    offered = Game(paytables={section: {} for game, _ in found for section in game.paytables})
    return [
        load(changed(game, fitting(changes, game, offered), published=published))
        for game, published in found
    ]


def one_or_more(sources: Sources) -> list[Source]:
    if isinstance(sources, str | Mapping | Game) or not isinstance(sources, Iterable):
        return [sources]
    return list(sources)


def game_of(source: Source) -> Game:
    """A `Game` stays as it is, even if it still lacks a stake or a meter."""
    return source if isinstance(source, Game) else load(source)


def games_of(sources: Sources, games_in: Callable[[Source], list[Game]] = load_all) -> list[Game]:
    """The games of one source or of several. A `Game` stays as it is."""
    return [
        game
        for source in one_or_more(sources)
        for game in ([source] if isinstance(source, Game) else games_in(source))
    ]


def read(source: Source, *, read_as: str | None = None) -> Reading:
    """The tables in `source`, with notes. `read_as` is the bet of tables with no heading."""
    if isinstance(source, Game):
        return Reading.of(source, published=is_published(source))
    if isinstance(source, Mapping):
        return Reading.of(game_from_mapping(source))
    if not isinstance(source, str | os.PathLike):
        raise CallError(
            f"{type(source).__name__} is no game. Give a name, a shorthand such as "
            '"40-30-6-4-1", a path, text, a dict or a Game.'
        )
    path, bet = os.fspath(source), read_as
    if isinstance(source, str):
        if (name := key_of(source[:100]).replace("_", "-")) in catalog_names():
            return Reading.of(catalog_game(name), published=True)
        if source != STDIN and not os.path.exists(source):
            return _from_argument(source, bet)
    with at(place := place_of(source)):
        data = read_bytes(path, MAX_BYTES)
        return read_content(content_of(data), "input" if path == STDIN else path, place, bet)


def content_of(data: bytes) -> bytes | str:
    """The text of a file, unless it is a workbook, a Word file or a PDF."""
    if data.startswith(b"PK\x03\x04") or data[:1024].lstrip().startswith(b"%PDF-"):
        return data
    if data.startswith(PICTURES):
        raise InputError("it is a picture or a scan, not text. Type the table, or use OCR.")
    return decode(data)


def read_content(content: bytes | str, file: str, place: str, bet: str | None) -> Reading:
    """No file is opened. `file` only names the game, and hints at the format."""
    name, ending = name_and_ending(file)
    if isinstance(content, bytes):
        return _from_published(content, place, name, "", bet)
    return _from_text(content, name, place, ending, bet)


def name_and_ending(file: str) -> tuple[str, str]:
    name, ending = os.path.splitext(os.path.basename(file))
    return name, ending.lower().lstrip(".")


def place_of(source: Source) -> str:
    if isinstance(source, Game | Mapping):
        return "the game"
    path = os.fspath(source)
    return "standard input" if path == STDIN else "text" if "\n" in path else path[:200]


def _from_argument(text: str, bet: str | None) -> Reading:
    pasted = "\n" in text or len(re.findall(r"\d ?(?:to|for|:) ?\d", text[:MAX_ARGUMENT])) > 1
    if pasted and not _is_shorthand(text):
        with at("text"):
            if len(text) > MAX_ARGUMENT:
                raise InputError(
                    f"it is over the limit of {MAX_ARGUMENT:,} characters. Shorten it."
                )
            check_text(text)
            text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
            return _from_text(text, "text", "text", "", bet)
    if looks_like_shorthand(text.strip()):
        return _from_shorthand(text.strip(), bet)
    raise _not_found(text, catalog_names())


def _from_text(text: str, name: str, place: str, ending: str, bet: str | None) -> Reading:
    if syntax := ending if ending in ("toml", "json") else syntax_of(text):
        return Reading.of(parse_game(text, syntax, name))
    if _is_shorthand(text.strip()):
        return _from_shorthand(text.strip(), bet)
    return _from_published(text, place, name, ending, bet)


def _from_published(
    content: bytes | str, place: str, name: str, ending: str, bet: str | None
) -> Reading:
    from analyzer.reading.published import read_published  # a catalog game does without it

    return read_published(content, place, name, ending, bet)


def _is_shorthand(text: str) -> bool:
    """Whether text that might also be a paste is `section:pays` and no more."""
    name, colon, body = text[:1000].partition(":")
    named = bool(colon) and key_of(name) in SECTION_NAMES
    spelt = re.sub(r"(?i)\b(?:to|for|jackpot|none|push)\b", "", body)
    return (
        named
        and looks_like_shorthand(text)
        and ("=" in body or not re.search(r"[A-Za-z]{2}", spelt))
    )


def _from_shorthand(text: str, bet: str | None) -> Reading:
    section, pays = parse_shorthand(f"{bet}:{text}" if bet and ":" not in text else text)
    name = f"{section.title} {section.shorthand(pays)}"
    return Reading.of(Game(name, paytables={section.name: pays}, remarks=Remarks()))


def _not_found(text: str, names: list[str]) -> InputError:
    return InputError(
        f"{quote(text, 200)} is not a file, a catalog name or a shorthand such as 40-30-6-4-1. "
        + (nearest(text.lower(), names, 0.7).strip() or "Check the path, or see threecard tables.")
    )
