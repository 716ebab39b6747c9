"""A game written back as a game file."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.exact import plain, plain_rate
from analyzer.game.bets import SECTIONS, section_of
from analyzer.game.cards import DECK, spell
from analyzer.game.conditions import meaning
from analyzer.game.model import Game
from analyzer.game.paytable import Pay
from analyzer.game.rules import Rules
from analyzer.reading.source import File, Source, game_of, read
from analyzer.writing.escapes import printable
from analyzer.writing.files import spare, write_file


def settings_of(game: Game) -> Iterator[tuple[str, str]]:
    """Every key beside the pays that is not at its default, as `--set` would spell it."""
    yield from ((f"lines.{name}", line.text) for name, line in game.lines.items())
    yield from ((f"raises.{size}", line.text) for size, line in game.raises.items())
    for key, value, default in zip(Rules._fields, game.rules, Rules(), strict=True):
        if value != default:
            yield f"rules.{key}", _rule_text(game.rules, key)
    for bet in game.bets:
        if bet.stake in game.stakes:
            yield f"stakes.{bet.stake}", plain(game.stakes[bet.stake])
    for key in ("max_payout", "jackpot", "seed"):
        if (money := getattr(game, key)) is not None:
            yield f"table.{key}", plain(money)
    if game.contribution is not None:
        yield "table.contribution", plain_rate(game.contribution)
    if game.players != 1:
        yield "table.players", str(game.players)
    if game.threshold is not None:
        yield "strategy.threshold", str(game.threshold) or "none"


def settings_to_type(game: Game) -> Iterator[tuple[str, str]]:
    """The same, less the last group of ranks that can be seen, which goes without saying."""
    for key, value in settings_of(game):
        yield key, (value.rpartition(",")[0] or value) if key == "rules.sees" else value


def _rule_text(rules: Rules, key: str) -> str:
    if key == "sees":
        return "card" if len(rules.sees) == len(DECK) else ",".join(v.name for v in rules.sees)
    if key == "removed":
        return ",".join(spell([card]) for card in rules.removed)
    value = getattr(rules, key)
    return ",".join(value) if key == "fold_forfeits" else str(value) or "none"


def _sections(game: Game) -> dict[str, dict[str, str]]:
    """Each value as TOML and JSON both spell it."""
    sections: dict[str, dict[str, str]] = {"lines": {}} if game.lines else {}
    for name in dict.fromkeys((*(n for n in SECTIONS if n in game.paytables), *game.paytables)):
        pays = section_of(name).in_order(game.paytables[name])
        sections[name] = {line: _pay(pay) for line, pay in pays.items()}
    for path, value in settings_of(game):
        section, _, key = path.partition(".")
        is_number = section in ("stakes", "table") or path == "rules.decks"
        if path in ("rules.fold_forfeits", "rules.removed"):
            spelt = json.dumps(value.split(","))
        else:
            spelt = value if is_number and not set(value) & set("/%") else _text(value)
        sections.setdefault(section, {})[key] = spelt
    if game.claims:
        sections["claims"] = {name: _text(claim.text) for name, claim in game.claims.items()}
    return sections


def pay_text(pay: Pay) -> str:
    """As one would type it: a bare number, where that says it all."""
    is_number = pay.kind == "odds" and not pay.for_one and pay.brief.replace(".", "").isdigit()
    return pay.brief if is_number else str(pay)


def _pay(pay: Pay) -> str:
    return _text(text) if (text := pay_text(pay)) == str(pay) else text


def _text(words: str) -> str:
    return json.dumps(printable(words), ensure_ascii=False)


def to_toml(game: Source) -> str:
    game = game_of(game)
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
    document: dict[str, Any] = {
        key: _text(text) for key in ("name", "source") if (text := getattr(game, key))
    }
    for section, keys in _sections(game).items():
        outer, _, name = section.rpartition(".")
        (document.setdefault(outer, {}) if outer else document)[name] = keys
    return _json_object(document, "") + "\n"


def _json_object(members: dict[str, Any], indent: str) -> str:
    """The values are spelt already, since `json` would pass a decimal through a float."""
    inner = indent + "  "
    body = ",".join(
        f'\n{inner}"{key}": {value if isinstance(value, str) else _json_object(value, inner)}'
        for key, value in members.items()
    )
    return f"{{{body}\n{indent}}}"


def save(game: Source, path: File) -> None:
    """Write a game file, as TOML or JSON by its ending."""
    spare_edits(game, path)
    write_file(path, _saved(game_of(game), path))


def _saved(game: Game, path: File) -> bytes:
    name = os.fspath(path)
    if not name.lower().endswith((".toml", ".json")):
        raise InputError(f"{name}: the name of a game file ends in .toml or .json.")
    return (_to_json if name.lower().endswith(".json") else to_toml)(game).encode()


def spare_edits(source: Source, path: File) -> None:
    """A game may be saved over its own file only if that is as it was saved, with no edit in it."""
    try:
        spare([source], path)
    except InputError:
        if _saved(read(Path(path)).game(), path) != Path(path).read_bytes():
            raise


def fingerprint(game: Source) -> str:
    """A digest of all that the figures depend on. Names, claims and spelling do not count."""
    game = game_of(game)
    facts = [f"{key}={v}" for key, v in settings_of(game._replace(lines={}, raises={}))]
    if game.raises_meant != Game().raises_meant:
        facts += [f"raises.{size}={meant}" for size, meant in game.raises_meant.items()]
    for section in game.sections:
        pays = game.paytables[section.name]
        lines = {line: section.pay(pays, line) for line in (*section.lines, *pays)}
        for place, line in enumerate(section.added(pays)):
            lines[f"{place}:{meaning(game.line(line))}"] = lines.pop(line)
        facts += [
            f"{section.name}.{line}={pay and f'{pay.amount} {pay.kind}'}"
            for line, pay in lines.items()
        ]
    return hashlib.sha256("\n".join(sorted(facts)).encode()).hexdigest()[:16]
