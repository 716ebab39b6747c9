"""`save`: a game written back as a game file."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from analyzer.commands.load import game_of
from analyzer.commands.read import Source, read
from analyzer.errors import InputError
from analyzer.files import STDIN, File
from analyzer.game.keys import KEYS
from analyzer.game.model import Game, OpenItem
from analyzer.game.paytable import SECTIONS, section_of
from analyzer.gamefiles.pays import pay_text
from analyzer.gamefiles.remarks import left_open
from analyzer.gamefiles.settings import settings_of
from analyzer.output.text import printable
from analyzer.writing import write_file


def game_document(game: Game) -> dict[str, Any]:
    """A game file as the data that TOML and JSON both hold."""
    texts = {"name": game.name} | ({"source": game.source} if game.source else {})
    document: dict[str, Any] = {key: printable(text) for key, text in texts.items()}
    if game.lines:  # they stand above the tables that pay them
        document["lines"] = {}
    for name in dict.fromkeys((*(n for n in SECTIONS if n in game.paytables), *game.paytables)):
        outer, _, own = name.rpartition(".")
        pays = section_of(name).in_order(game.paytables[name])
        table = {line: _number_or_text(pay_text(pay)) for line, pay in pays.items()}
        (document.setdefault(outer, {}) if outer else document)[own] = table
    for path, text in settings_of(game):
        section, _, key = path.partition(".")
        document.setdefault(section, {})[key] = _setting_value(path, text)
    claims, still_open = dict(game.claims), left_open(game)
    if game.stated.figures:  # only then is the import worth its time
        from analyzer.analysis.claims import claims_and_open

        claims, figures = claims_and_open(game)
        still_open += figures
    if claims:
        document["claims"] = {name: printable(claim.text) for name, claim in claims.items()}
    if still_open:
        document["open"] = [_entry(one) for one in still_open]
    return document


def _entry(one: OpenItem) -> dict[str, object]:
    entry = {"code": one.code, "line": one.quote.line, "text": printable(one.quote.text)}
    return entry | {"reason": printable(one.reason)} if one.reason else entry


def _setting_value(path: str, text: str) -> object:
    saved_as = KEYS[path].saved_as if path in KEYS else "text"
    if saved_as == "number" or path.startswith("stakes."):
        return _number_or_text(text)
    if saved_as == "flag":
        return text == "true"
    return text.split(",") if saved_as == "list" else text


def _number_or_text(text: str) -> int | float | str:
    """A decimal goes as a float only if that prints as the very same digits."""
    if text.isdigit():
        return int(text)
    is_decimal = text.lstrip("-").replace(".", "").isdigit()
    return float(text) if is_decimal and str(float(text)) == text else text


def to_toml(game: Source) -> str:
    import tomlkit

    game, toml = game_of(game), tomlkit.document()
    for note in game.stated.notes:
        toml.add(tomlkit.comment(printable(game.placed(note))))
    document = game_document(game)
    claims, still_open = document.pop("claims", {}), document.pop("open", [])
    toml.update(document)
    if claims:  # a dotted key reads better than a quoted one
        toml.add("claims", table := tomlkit.table(is_super_table=False))
        for name, text in claims.items():
            table.add(tomlkit.key(name.split(".")), text)
    if still_open:
        toml.add("open", still_open)
    return tomlkit.dumps(toml)


def _to_json(game: Game) -> str:
    return json.dumps(game_document(game), indent=2, ensure_ascii=False) + "\n"


def save(game: Source, path: File) -> None:
    """Write a game file, as TOML or JSON by its ending."""
    check_no_edit_is_lost(game, path)
    write_file(path, _saved(game_of(game), path))


def _saved(game: Game, path: File) -> bytes:
    name = os.fspath(path)
    if not name.lower().endswith((".toml", ".json")):
        raise InputError(f"{name}: the name of a game file ends in .toml or .json.")
    return (_to_json if name.lower().endswith(".json") else to_toml)(game).encode()


def check_no_edit_is_lost(source: Source, path: File) -> None:
    """A game may be saved over its own file only if that is as it was saved, with no edit in it."""
    try:
        check_not_read([source], path)
    except InputError:
        if _saved(read(Path(path)).game(), path) != Path(path).read_bytes():
            raise


def check_not_read(sources: Iterable[Source], output: File) -> None:
    """Refuse an output that is one of the inputs, under whatever name."""
    if any(_was_read_from(source, output) for source in sources):
        raise InputError(
            f"{os.fspath(output)}: the game was read from this file, which would be lost. "
            "Give the output another name."
        )


def _was_read_from(source: Source, path: File) -> bool:
    if isinstance(source, Game):  # one from a page or a workbook remembers its file
        source = source.remarks.source if source.remarks else ""
    if isinstance(source, Mapping):
        return False
    try:
        read = os.stat(sys.stdin.fileno() if source == STDIN else source)
        return os.path.samestat(read, os.stat(path))
    except (OSError, ValueError):  # a name, a shorthand or a paste is no file
        return False
