"""A game written back as a game file."""

import hashlib
import json
import os
from collections.abc import Iterator

from analyzer.errors import InputError
from analyzer.exact import plain
from analyzer.game.bets import SECTIONS
from analyzer.game.cards import DECK
from analyzer.game.model import Game
from analyzer.game.paytable import Pay
from analyzer.game.rules import Rules
from analyzer.writing.escapes import printable
from analyzer.writing.files import write_file


def settings_of(game: Game) -> Iterator[tuple[str, str]]:
    """Every key beside the pays that is not at its default, as `--set` would spell it."""
    for key, value, default in zip(Rules._fields, game.rules, Rules(), strict=True):
        if value != default:
            yield f"rules.{key}", _rule_text(game.rules, key)
    for bet in game.bets:
        if bet.stake in game.stakes:
            yield f"stakes.{bet.stake}", plain(game.stakes[bet.stake])
    for key, money in (("max_payout", game.max_payout), ("jackpot", game.jackpot)):
        if money is not None:
            yield f"table.{key}", plain(money)
    if game.players != 1:
        yield "table.players", str(game.players)
    if game.threshold is not None:
        yield "strategy.threshold", str(game.threshold) or "none"


def _rule_text(rules: Rules, key: str) -> str:
    if key == "sees":
        return "card" if len(rules.sees) == len(DECK) else ",".join(v.name for v in rules.sees)
    return (
        ",".join(rules.fold_forfeits)
        if key == "fold_forfeits"
        else str(getattr(rules, key)) or "none"
    )


def _sections(game: Game) -> dict[str, dict[str, str]]:
    """Each value as TOML and JSON both spell it."""
    sections = {
        name: {line: _pay(pay) for line, pay in section.in_order(game.paytables[name]).items()}
        for name, section in SECTIONS.items()
        if name in game.paytables
    }
    for path, value in settings_of(game):
        section, _, key = path.partition(".")
        if key == "fold_forfeits":
            spelt = json.dumps(game.rules.fold_forfeits)
        else:
            spelt = value if section in ("stakes", "table") and "/" not in value else _text(value)
        sections.setdefault(section, {})[key] = spelt
    if game.claims:
        sections["claims"] = {name: _text(claim.text) for name, claim in game.claims.items()}
    return sections


def _pay(pay: Pay) -> str:
    is_number = pay.kind == "odds" and not pay.for_one and "/" not in pay.brief
    return pay.brief if is_number else _text(str(pay))


def _text(words: str) -> str:
    return json.dumps(printable(words), ensure_ascii=False)


def to_toml(game: Game) -> str:
    top = [f"# {printable(note)}" for note in game.notes]
    top += [
        f"name = {_text(game.name)}",
        *([f"source = {_text(game.source)}"] if game.source else []),
    ]
    parts = [
        "\n".join([f"[{section}]", *(f"{key} = {value}" for key, value in keys.items())])
        for section, keys in _sections(game).items()
    ]
    return "\n\n".join(["\n".join(top), *parts]) + "\n"


def _to_json(game: Game) -> str:
    parts = [
        f'  "{key}": {_text(text)}' for key in ("name", "source") if (text := getattr(game, key))
    ]
    for section, keys in _sections(game).items():
        body = ",".join(f'\n    "{key}": {value}' for key, value in keys.items())
        parts.append(f'  "{section}": {{{body}\n  }}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game file, as TOML or JSON by its ending."""
    name = os.fspath(path)
    if not name.lower().endswith((".toml", ".json")):
        raise InputError(f"{name}: the name of a game file ends in .toml or .json.")
    write_file(path, [(_to_json if name.lower().endswith(".json") else to_toml)(game).encode()])


def fingerprint(game: Game) -> str:
    """A digest of all that the figures depend on. Names, claims and spelling do not count."""
    facts = [f"{key}={value}" for key, value in settings_of(game)]
    for name, pays in game.paytables.items():
        section = SECTIONS[name]
        for line, pay in zip(section.lines, section.essence(pays), strict=True):
            facts.append(f"{name}.{line}={pay and f'{pay[0]} {pay[1]}'}")
    return hashlib.sha256("\n".join(sorted(facts)).encode()).hexdigest()[:16]
