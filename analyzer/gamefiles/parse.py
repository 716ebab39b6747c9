"""Game files: TOML, or JSON of the same shape."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from analyzer.english import key_of
from analyzer.errors import InputError, at, at_key, quote, unknown
from analyzer.exact import LARGEST, Numeral, as_text, parse_whole
from analyzer.game.model import OPEN_CODES, Game, OpenItem, Quote
from analyzer.game.paytable import SECTIONS
from analyzer.game.rules import Settings
from analyzer.gamefiles.names import SECTION_NAMES
from analyzer.gamefiles.settings import (
    DEFINITIONS,
    RAISES,
    SETTINGS,
    TEXT_KEYS,
    Setting,
    section_key,
    with_ante,
    with_conditions,
    with_keys,
)

MAX_CHARACTERS = 200_000
MAX_DEPTH = 6
OPEN_KEYS = ("code", "line", "text", "reason")
# JSON may set these to null.
OPTIONAL = ("source", *(name for name, usual in Settings._field_defaults.items() if usual is None))


def syntax_of(text: str) -> str | None:
    """ "toml" or "json" if text from a file of any name is evidently a game file."""
    if re.match(r'\s*(\{\s*["}]|\[\s*[\[{](?!open\]))', text):
        return "json"
    if "=" not in text and "[" not in text:
        return None
    lines = [line.strip()[:200] for line in text.splitlines()]
    headed = any(re.match(r"""\[[\w ."'-]+\]\s*(#|$)""", line) for line in lines)
    keys = [line.partition("=")[0].strip() for line in lines if re.match(r"""[\w ."'-]+=""", line)]
    bare = all(line[:1] in "[#" for line in lines)
    dotted = any(re.fullmatch(r"name|source", key) or ("." in key and _is_key(key)) for key in keys)
    # A program's constants look like inline tables, but have a colon after each key.
    inline = any(re.match(r"\w+\s*=\s*\{[^:=]*[=}]", line) and _is_key(line) for line in lines)
    return "toml" if (headed and (keys or bare)) or dotted or inline else None


def _is_key(line: str) -> bool:
    return key_of(re.split("[.=]", line)[0]) in (*SECTION_NAMES, *SETTINGS, *DEFINITIONS)


def parse_game(text: str, syntax: str, name: str) -> Game:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a game file may have {MAX_CHARACTERS:,} characters. Shorten it.")
    try:
        document = _json(text) if syntax == "json" else _toml(text)
    except RecursionError:
        raise _too_deep() from None
    except InputError:
        raise
    except ValueError as error:
        reason = "a number is too long" if "integer string" in str(error) else error
        raise InputError(
            f"not valid {syntax.upper()}: {reason}. Give each key once, and put words in quotes, "
            'as in "40 to 1".'
        ) from None
    if not isinstance(document, dict):
        raise InputError('a game is an object, such as {"pair_plus": {"pair": 1}}.')

    with at_key("open", names_it=False), at("[[open]]"):
        game, settings = Game(name=name, open=_open(document.pop("open", []))), list[Setting]()
    for key, value in document.items():
        with at_key(key, names_it=False):
            section = _section(key, value)
        if section in SECTIONS and section not in game.paytables:
            game = game.with_pays(section, {})
        game = with_ante(game) if section == RAISES else game
        settings += _flatten(key, value)
    return with_keys(with_conditions(game, settings, once=True), settings, once=True)


def _section(key: str, value: object) -> str:
    section = section_key(key.partition(".")[0])
    if "." not in key and section not in TEXT_KEYS and not isinstance(value, dict):
        raise InputError(f"{key} must be a section: write [{section}] and its keys below it.")
    return section


def _open(entries: Any) -> tuple[OpenItem, ...]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError("each entry stands under [[open]], with a code, a line and a text.")
    found = []
    for entry in entries:
        if strange := entry.keys() - OPEN_KEYS:
            raise InputError(f"{unknown('key', min(strange), OPEN_KEYS)} A pay goes in its table.")
        code, line, text, reason = (as_text(entry.get(key, "")) for key in OPEN_KEYS)
        if code not in OPEN_CODES:
            raise unknown("code", code, OPEN_CODES)
        number = parse_whole(line or 0, 0, LARGEST)
        found.append(
            OpenItem(code, Quote(f"line {number} of its source", number, str(text)), reason)
        )
    return tuple(found)


def game_from_mapping(document: Mapping[str, Any]) -> Game:
    """It goes by way of JSON, so that a dict is read, limited and refused just as a file is."""
    import json

    def as_json(value: object) -> object:
        return dict(value) if isinstance(value, Mapping) else str(value)

    try:
        text = json.dumps(document, default=as_json, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the dict is not shaped like a game file: {error}.") from None
    return parse_game(text, "json", "game")


def _flatten(path: str, value: object) -> Iterator[Setting]:
    if path.count(".") > MAX_DEPTH:
        raise _too_deep()
    if not isinstance(value, dict) or (not value and "." in path and "claims" not in path.lower()):
        yield path, value
        return
    for key, inner in value.items():
        yield from _flatten(f"{path}.{key}", inner)


def _too_deep() -> InputError:
    return InputError("it is nested too deeply. A game file has sections with keys in them.")


def _toml(text: str) -> dict[str, Any]:
    # tomllib takes quadratic time over a long dotted key.
    if text.count(".") > 500 and re.search(r"(?m)^(?:[^#=.\n]*+\.){50}", text):
        raise _too_deep()
    return tomllib.loads(as_toml(text), parse_float=Numeral)


_TEXT_OR_KEY = re.compile(
    r"""(?P<text> \"{3}[\s\S]*?\"{3} | '{3}[\s\S]*?'{3}
               | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'? | \#.* )
      | ^(?P<lead> [^\S\n]*+ \[? [^\S\n]*+ )
        (?P<key> \w[\w.-]*+ (?:[ \xa0]++\w[\w.-]*+)++ ) (?=[^\S\n]*+[=\]])
      | \xa0""",
    re.MULTILINE | re.VERBOSE,
)


def as_toml(text: str) -> str:
    r"""A game file may have what TOML does not: spaces in a bare key, and spaces that do not break.

    >>> as_toml('[pair plus]\nstraight flush =\xa040 # a b = c')
    '[pair_plus]\nstraight_flush = 40 # a b = c'
    """

    def standard(found: re.Match[str]) -> str:
        key = found["key"] and found["lead"].replace("\xa0", " ") + "_".join(found["key"].split())
        return found["text"] or key or " "

    return _TEXT_OR_KEY.sub(standard, text)


def _json(text: str) -> object:
    import json

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(f"{quote(key)} is given twice. Keep one.")
            found[key] = value
        return {
            key: value for key, value in found.items() if value is not None or key not in OPTIONAL
        }

    return json.loads(
        text,
        parse_float=Numeral,
        parse_int=Numeral,
        parse_constant=Numeral,
        object_pairs_hook=unique,
    )
