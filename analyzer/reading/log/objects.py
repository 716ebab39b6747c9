"""The records of a JSON log: one object on each line, or one document."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from analyzer.errors import InputError
from analyzer.reading.log.columns import Fields, Record, squeezed
from analyzer.reading.log.document import DECODER, Document, Found
from analyzer.reading.log.text import in_lines

Flat = dict[str, Any]  # by path: the text of a cell, or a list of objects


def is_json(start: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\[\]])", start))


def json_records(start: str, blocks: Iterator[str], fields: Fields) -> Iterator[Record]:
    """`start` is the first of the blocks."""
    is_round = partial(_is_round, fields)
    is_document = _is_document(start.lstrip().partition("\n")[0].rstrip(), fields)
    found = Document(blocks, is_round) if is_document else _by_line(blocks)
    columns_of = lru_cache(maxsize=256)(partial(fields.columns, is_whole=False))
    for nth, (line, value) in enumerate(found, 1):
        try:
            if not isinstance(value, dict):
                yield line, None, "it is not a JSON object."
                continue
            for row in _rows(_flat(value), fields):
                if is_document:  # where all may stand on one line
                    row.setdefault("record", str(nth))
                yield line, columns_of(tuple(row)), list(row.values())
        except RecursionError:
            yield line, None, "it is nested too deeply."
        except InputError as error:
            yield line, None, str(error)


def _is_document(first_line: str, fields: Fields) -> bool:
    """Whether the first line is only the start of a value, or a whole one that holds rounds."""
    if first_line.startswith("["):
        return True
    try:
        first = DECODER.raw_decode(first_line)[0]
        return not _is_round(fields, first) and any(map(_is_list, _flat(first).values()))
    except json.JSONDecodeError as error:
        return error.pos >= len(first_line) or len(first_line) > 10_000
    except RecursionError:
        return False


def _by_line(blocks: Iterable[str]) -> Iterator[Found]:
    for number, line in enumerate(chain.from_iterable(in_lines(blocks)), 1):
        if line.strip():
            try:
                yield number, DECODER.decode(line)
            except (ValueError, RecursionError):
                yield number, None


def _is_list(cell: object) -> bool:
    return isinstance(cell, list)


def _flat(members: dict[str, Any], path: str = "") -> Flat:
    """
    >>> _flat({"hand": {"cards": ["As", {"rank": "K", "suit": "d"}]}, "net": None})
    {'hand.cards': 'As K d', 'net': ''}
    """
    flat: Flat = {}
    for key, value in members.items():
        if isinstance(value, str):
            flat[path + key] = value
        elif isinstance(value, list):
            cards = [_card(item) for item in value]
            flat[path + key] = value if None in cards else " ".join(map(str, cards))
        elif isinstance(value, dict):
            flat |= {path + key: card} if (card := _card(value)) else _flat(value, f"{path}{key}.")
        else:
            flat[path + key] = "" if value is None else str(value)
    return flat


def _card(item: object) -> str | None:
    """Its text, unless it is some other object."""
    if not isinstance(item, dict):
        return item if isinstance(item, str) else "?"
    parts = {key.lower(): value for key, value in item.items()}
    return f"{parts['rank']} {parts['suit']}" if parts.keys() >= {"rank", "suit"} else None


def _is_round(fields: Fields, value: object) -> bool:
    """Whether it has a hand: of its own, or where a path leads into one of its lists."""
    if not isinstance(value, dict):
        return False
    flat = _flat(value)
    lists = ((key, items[0]) for key, items in flat.items() if _is_list(items))
    inner = (path for key, first in lists for path in _flat({key: first}))
    return fields.has_a_hand((*flat, *inner))


def _rows(flat: Flat, fields: Fields) -> list[dict[str, str]]:
    """A row for each seat of a list of seats. In any other list, an item goes by its number."""
    row, seats = {}, [dict[str, str]()]
    for path, cell in flat.items():
        if not _is_list(cell):
            row[path] = cell
            continue
        items = [_of_item(path, item, fields) for item in cell]
        if any(fields.has_a_hand(tuple(item)) for item in items) and not seats[0]:
            seats = [seat for item in items for seat in _rows(item, fields)]
        else:
            numbered = _flat({str(nth): item for nth, item in enumerate(cell)}, f"{path}.")
            row |= {key: "[...]" if _is_list(text) else text for key, text in numbered.items()}
    return [row | seat for seat in seats]


def _of_item(path: str, item: object, fields: Fields) -> Flat:
    """The keys of a seat go by their own names, unless their whole path was asked for."""
    flat = _flat(item) if isinstance(item, dict) else {}
    paths = ((f"{path}.{key}", key) for key in flat)
    return {whole if squeezed(whole) in fields.named else key: flat[key] for whole, key in paths}
