"""One key of a game, set to one value. Game files and `--set` both come through here."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from analyzer.errors import InputError, listing, quote, unknown
from analyzer.game.bets import ANTE_PLAY, BETS, SECTIONS
from analyzer.game.model import Game
from analyzer.game.rules import CHOICES, Rules
from analyzer.reading.cards import parse_floor, parse_views
from analyzer.reading.names import SECTION_NAMES, bet_named, figure_named, key_of
from analyzer.reading.numbers import as_text, parse_money, parse_stated, parse_whole
from analyzer.reading.pays import line_named, with_line

TEXT_KEYS = ("name", "source")
MAX_TEXT = 2000
MAX_PLAYERS = 100


def section_key(name: str) -> str:
    """The proper name of a top-level key."""
    key = key_of(name)
    if key in SECTION_NAMES:
        return SECTION_NAMES[key].name
    if key in TEXT_KEYS or key in _SETTERS:
        return key
    if home := next((section for section, keys in _KEYS.items() if key in keys), None):
        raise InputError(f"{key} belongs in a section. Write {home}.{key}.")
    raise unknown("section or key", name, [*TEXT_KEYS, *SECTIONS, *_SETTERS])


@lru_cache(maxsize=256)
def full_key(path: str) -> str:
    """The proper spelling of `section.key`, so that two spellings of one key can be noticed."""
    name, _, key = path.partition(".")
    section = section_key(name)
    if section in TEXT_KEYS:
        if key:
            raise InputError(f'{section} is text, as in {section} = "Harbour Room".')
        return section
    if not key:
        raise InputError(f"[{section}] is a section. Set a key in it, as in {section}.KEY.")
    if section in SECTIONS:
        return f"{section}.{line_named(SECTIONS[section], key)}"
    if section == "claims":
        return f"claims.{figure_named(key)}"
    if section == "stakes":
        return f"stakes.{bet_named(key).stake}"
    if key_of(key) not in _KEYS[section]:
        raise unknown("key", key, _KEYS[section])
    return f"{section}.{key_of(key)}"


def with_setting(game: Game, path: str, value: object) -> Game:
    section, _, key = full_key(path).partition(".")
    if section in TEXT_KEYS:
        text = str(as_text(value))
        if len(text) > MAX_TEXT:
            raise InputError(f"the text is too long. The limit is {MAX_TEXT:,} characters.")
        return game._replace(name=text) if section == "name" else game._replace(source=text)
    if section not in SECTIONS:
        return _SETTERS[section](game, key, value)
    if section not in game.paytables:
        raise InputError(
            f"{game.name} has no {SECTIONS[section].title} table to change. "
            f"Add a whole one with --pays {section}:PAYS."
        )
    return game.with_pays(
        section, with_line(game.paytables[section], SECTIONS[section], key, value)
    )


def _rule(game: Game, key: str, value: object) -> Game:
    parsed: Any
    if key in CHOICES:
        parsed = key_of(as_text(value))
        if parsed not in CHOICES[key]:
            raise unknown("value", value, CHOICES[key])
    else:
        parsed = _RULE_READERS[key](value)
    return game._replace(rules=game.rules._replace(**{key: parsed}))


def _forfeits(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        value = re.sub(r"""[\[\]"']""", "", as_text(value)).split(",")
    names = [name for name in map(as_text, value) if name.lower() not in ("", "none")]
    bets = [bet_named(name) for name in names]
    if ANTE_PLAY in bets:
        side_bets = [name for name in BETS if name != ANTE_PLAY.name]
        raise InputError(f"a fold always loses the Ante. List side bets: {listing(side_bets)}.")
    return tuple(name for name, bet in BETS.items() if bet in bets)


def _stake(game: Game, key: str, value: object) -> Game:
    stakes = {**game.stakes, key: parse_money(value)}
    return game._replace(stakes={bet: stake for bet, stake in stakes.items() if stake})


def _table(game: Game, key: str, value: object) -> Game:
    if key == "players":
        return game._replace(players=parse_whole(value, 1, MAX_PLAYERS))
    money = None if as_text(value).lower() == "none" else parse_money(value)
    if key == "jackpot":
        return game._replace(jackpot=money)
    if money == 0:
        raise InputError(f'a cap of {quote(value)} would pay nothing. For no cap write "none".')
    return game._replace(max_payout=money)


def _strategy(game: Game, key: str, value: object) -> Game:
    text = as_text(value)
    return game._replace(threshold=None if text.lower() == "best" else parse_floor(text))


def _claim(game: Game, key: str, value: object) -> Game:
    claim = parse_stated(value, rate=figure_named(key).kind.unit == "rate")
    return game._replace(claims={**game.claims, key: claim})


_RULE_READERS: dict[str, Callable[[object], object]] = {
    "qualifier": lambda value: parse_floor(as_text(value)),
    "sees": lambda value: parse_views(as_text(value)),
    "fold_forfeits": _forfeits,
}
_SETTERS = {
    "rules": _rule,
    "stakes": _stake,
    "table": _table,
    "strategy": _strategy,
    "claims": _claim,
}
_KEYS = {
    "rules": Rules._fields,
    "table": ("max_payout", "jackpot", "players"),
    "strategy": ("threshold",),
}
