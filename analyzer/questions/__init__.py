"""The questions that are asked of a game. Each returns plain values; none prints."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1


def silent(done: float) -> None:
    """The progress of work that nobody watches."""
