"""The names of keys, bets, sections and figures, however they were typed."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from analyzer.errors import InputError, listing, quote, unknown
from analyzer.game.bets import BETS, SECTIONS
from analyzer.game.bets.bet import Bet
from analyzer.game.figures import OF_BET, OF_LINE, OF_ROUND, ROUND, FigureName, countable_lines
from analyzer.game.model import Game
from analyzer.game.paytable import Section

T = TypeVar("T")


def key_of(text: str) -> str:
    """
    >>> key_of(" Three-of a_Kind")
    'three_of_a_kind'
    """
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


BET_NAMES = {
    name: bet
    for bet in BETS.values()
    for name in (bet.name, bet.stake, bet.section.name, key_of(bet.title))
}
SECTION_NAMES = SECTIONS | {name: bet.section for name, bet in BET_NAMES.items()}


def bet_named(name: str) -> Bet:
    if key_of(name) not in BET_NAMES:
        raise unknown("bet", name, BETS)
    return BET_NAMES[key_of(name)]


def section_named(name: str) -> Section:
    if key_of(name) not in SECTION_NAMES:
        raise unknown("section", name, SECTIONS)
    return SECTION_NAMES[key_of(name)]


def figure_named(name: str) -> FigureName:
    """
    >>> print(figure_named("Ante.House Edge"))
    ante_play.house_edge
    """
    owner, *rest = [key_of(part) for part in name.split(".")]
    if not 1 <= len(rest) <= 2:
        raise InputError(f"{quote(name)} is not a figure. Write one such as pair_plus.house_edge.")
    measure, *line = rest
    known = OF_ROUND if owner == ROUND else OF_LINE if line else OF_BET
    if measure in OF_LINE and owner != ROUND and not line:
        raise InputError(f"{quote(name)} needs a line, as in {owner}.{measure}.straight.")
    if owner != ROUND:
        bet = bet_named(owner)
        owner = bet.name
        if line and measure in known and line[0] not in countable_lines(bet):
            raise unknown("line", line[0], countable_lines(bet))
    if measure not in known or (line and owner == ROUND):
        raise unknown("figure", ".".join(rest), known)
    return FigureName(owner, measure, *line)


def assignments(given: Mapping[str, T] | Iterable[str], example: str) -> list[tuple[str, T | str]]:
    """Keys and values, from a mapping or from one or more texts of the form `key=value`."""
    if isinstance(given, Mapping):
        return list(given.items())
    return [_assignment(text, example) for text in each(given)]


def each(texts: Iterable[str]) -> Iterable[str]:
    """One text stands for a list of one, and not for its characters."""
    return [texts] if isinstance(texts, str) else texts


def _assignment(text: str, example: str) -> tuple[str, str]:
    """The two sides of `key=value`."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip() or not value.strip():
        raise InputError(f"{quote(text)} needs a name and a value, as in {example}.")
    value = value.strip()
    quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return key.strip(), value[1:-1] if quoted else value


def bet_of_game(game: Game, name: str | None) -> Bet:
    """The bet that `--bet` names, which a game with one bet need not."""
    if name is None and len(game.bets) > 1:
        names = listing([bet.name for bet in game.bets])
        raise InputError(f"{game.name} has several bets. Add --bet with {names}.")
    bet = game.bets[0] if name is None else bet_named(name)
    game.pays(bet)  # which says that the bet is not offered
    return bet
