"""Tables whose columns the user may choose."""

from collections.abc import Collection, Iterable

from analyzer.arguments import at_argument, each
from analyzer.errors import InputError, unknown
from analyzer.reading.names import key_of

ColumnNames = str | Iterable[str] | None  # "hand,pays", or a list of names; None for the usual ones
_OTHER_NAMES = {"outcome": "hand", "contribution": "return", "1_in": "one_in", "house_edge": "edge"}


def chosen(columns: ColumnNames, known: Collection[str]) -> list[str] | None:
    """
    >>> chosen("Hand, 1 in", ["hand", "pays", "one_in"])
    ['hand', 'one_in']
    """
    if columns is None:
        return None
    keys = [
        key_of(name) for text in each(columns, "columns", "hand,pays") for name in text.split(",")
    ]
    names = [_OTHER_NAMES.get(key, key) for key in keys]
    with at_argument("columns"):
        for nth, name in enumerate(names or [""]):
            if name not in known:
                raise unknown("column", name, known)
            if name in names[:nth]:
                raise InputError(f"{name} is named twice. Name each column once.")
    return names
