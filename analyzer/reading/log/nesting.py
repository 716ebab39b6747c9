"""A JSON object as the rows of a log: its keys by their paths, and a row for each of its seats."""

from collections.abc import Iterator
from typing import Any

from analyzer.reading.log.cells import is_a_hand
from analyzer.reading.log.columns import CARDS, LABELS, Fields, squeezed

Flat = dict[str, Any]  # by path: the text of a cell, or a list that has objects in it
CellsByKey = dict[str, str]
AGAIN = "\0"  # follows a key that its object already has
OF_THE_DEAL = {"dealer", *CARDS["dealer"], *LABELS}  # all that a round with no seats can have


def flattened(members: dict[str, Any], path: str = "") -> Flat:
    """
    >>> flattened({"hand": {"cards": ["As", {"rank": "K", "suit": "d"}]}, "net": None})
    {'hand.cards': 'As K d', 'net': ''}
    """
    flat: Flat = {}
    for key, value in members.items():
        if isinstance(value, str):
            flat[path + key] = value
        elif isinstance(value, list):
            cards = [_card(item) for item in value]
            flat[path + key] = (
                value if None in cards or not any(value) else " ".join(map(str, cards))
            )
        elif isinstance(value, dict):
            card = _card(value)
            flat |= {path + key: card} if card else flattened(value, f"{path}{key}.")
        else:
            flat[path + key] = "" if value is None else str(value)
    return flat


def _card(item: object) -> str | None:
    """Its text, unless it is some other object."""
    if not isinstance(item, dict):
        return item if isinstance(item, str) else "?"
    parts = {key.lower(): value for key, value in item.items()}
    if not parts.keys() >= {"rank", "suit"}:
        return None
    is_given_twice = len(parts) < len(item) or any(AGAIN in key for key in parts)
    return "(a card with a key twice)" if is_given_twice else f"{parts['rank']} {parts['suit']}"


def objects_in(value: object) -> Iterator[Flat]:
    """At any depth, the outermost first."""
    if isinstance(value, dict):
        yield flattened(value)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from objects_in(inner)


def shows_cards(flat: Flat, fields: Fields, *holders: str) -> bool:
    """Whether "player" or "dealer" holds three cards, and not, say, someone's name."""
    names = fields.among(tuple(flat))
    ways = (way for holder in holders for way in ([holder], CARDS[holder]))
    cells = ([flat[names[field]] for field in way if field in names] for way in ways)
    return any(is_a_hand(" ".join(map(str, hand))) for hand in cells if hand)


def is_round(flat: Flat, fields: Fields) -> bool:
    """Whether it is one round. A table or a day that holds several is not."""
    names = tuple(flat)
    if not (seats := _seats(flat, fields)):
        return fields.are_of_a_round(names) or shows_cards(flat, fields, *CARDS)
    is_asked_for = any(name.startswith(squeezed(path)) for path in seats for name in fields.named)
    return "round" in fields.among(names) or shows_cards(flat, fields, "dealer") or is_asked_for


def holds_rounds(value: object, fields: Fields) -> bool:
    return any(is_round(flat, fields) for flat in objects_in(value))


def rows_of(flat: Flat, fields: Fields) -> list[CellsByKey]:
    """A row for each seat. In any other list, an item goes by its number."""
    lists = [path for path, cell in flat.items() if isinstance(cell, list)]
    if not lists:
        return [flat]
    seats, row = _seats(flat, fields), {}
    for path, cell in flat.items():
        if path not in lists or not any(cell):
            row[path] = "" if path in lists else cell
        elif path not in seats:
            numbered = flattened({str(nth): item for nth, item in enumerate(cell)}, f"{path}.")
            row |= {
                key: text if isinstance(text, str) else "[...]" for key, text in numbered.items()
            }
    if seats:
        every = (seat for some in seats.values() for seat in some)
        return [row | own for seat in every for own in rows_of(seat, fields)]
    is_empty = not any(any(flat[path]) for path in lists)
    return [] if is_empty and fields.among(tuple(row)).keys() <= OF_THE_DEAL else [row]


def _seats(flat: Flat, fields: Fields) -> dict[str, list[Flat]]:
    """The lists in which some item has a player's hand, unless the object has one itself."""
    seats = {}
    for path, cell in flat.items():
        if isinstance(cell, list):
            items = [_seat(path, item, fields) for item in cell if item]
            if any(fields.among(tuple(item)).keys() & {"player", "player_1"} for item in items):
                seats[path] = items
    return {} if seats and shows_cards(flat, fields, "player") else seats


def _seat(path: str, item: object, fields: Fields) -> Flat:
    """Its keys go by their own names, unless their whole path was asked for."""
    flat = flattened(item) if isinstance(item, dict) else {}
    paths = ((f"{path}.{key}", key) for key in flat)
    return {whole if squeezed(whole) in fields.named else key: flat[key] for whole, key in paths}
