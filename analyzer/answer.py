"""What every result of the library can do."""

from typing import Any


class Answer:
    """A result shows itself as its command would.

    That is the work of the writing layer, so these methods hold the only imports that run upward.
    """

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        from analyzer.writing.render import as_dict

        return as_dict(self)

    def to_records(self) -> list[dict[str, Any]]:
        """The main table, as flat rows that `pandas.DataFrame` takes. Fractions become floats."""
        from analyzer.writing.render import as_records

        return as_records(self)

    def _repr_html_(self) -> str:
        from analyzer.writing.render import for_a_notebook

        return for_a_notebook(self)

    def __repr__(self) -> str:
        return brief(self, self._gist())

    def _gist(self) -> str:
        """The answer in a few words."""
        raise NotImplementedError


def brief(value: object, gist: str, limit: int = 160) -> str:
    """A repr of one short line."""
    gist = " ".join(gist.split())
    return f"<{type(value).__name__} {gist if len(gist) <= limit else gist[: limit - 3] + '...'}>"
