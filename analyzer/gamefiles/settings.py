"""One key of a game, set to one value. Game files, `--set` and the form all come through here."""

import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby, product
from typing import Any

from analyzer.english import key_of, listing
from analyzer.errors import InputError, at_key, field, in_advice, nearest, quote, unknown
from analyzer.exact import as_text, parse_money, parse_stated, parse_whole, plain
from analyzer.game.conditions import PLAYER, READY_LINES, RESERVED, Line, facts, parse_condition
from analyzer.game.keys import FORFEITS, KEYS
from analyzer.game.model import Game, a_table
from analyzer.game.paytable import ANTE_PLAY, BETS, OF_BETS, OF_WAGERS, SECTIONS, section_of
from analyzer.game.ranking import OTHER
from analyzer.game.settlement import ANTE, PLAY
from analyzer.game.words import label
from analyzer.gamefiles.names import (
    SECTION_NAMES,
    bet_named,
    check_bonus_is_meant,
    figure_named,
    section_names,
)
from analyzer.gamefiles.pays import line_named, with_pay

TEXT_KEYS = ("name", "source")
LINES, RAISES, TITLES = "lines", "raises", "titles"
# These may name a bet or a line.
SETTINGS = ("rules", "stakes", "table", "strategy", "claims", TITLES)
DEFINITIONS = (LINES, "bets", "wagers", RAISES)
MAX_TEXT = 2000

Setting = tuple[str, object]  # a path such as `rules.ties`, and a value


def head_of(path: str) -> str:
    return key_of(path.partition(".")[0])


def section_key(name: str, *games: Game) -> str:
    """The proper name of a top-level key."""
    key = key_of(name)
    # A user's bet may be called "titles", and then keeps that name.
    is_a_bet = key == TITLES and key in section_names(*games)
    if key in (*TEXT_KEYS, *SETTINGS, *DEFINITIONS) and not is_a_bet:
        return key
    if section := SECTION_NAMES.get(key) or section_names(*games).get(key):
        return section.name
    if home := next((section for section, keys in _KEYS.items() if key in keys), None):
        raise InputError(f"{key} belongs in a section. Write {home}.{key}.")
    raise unknown("section or key", name, [*TEXT_KEYS, *SECTIONS, *SETTINGS, *DEFINITIONS])


def section_and_key(path: str, *games: Game) -> tuple[str, str]:
    """The proper name of a path's section, such as `rules` or `bets.hot_3`, and the rest."""
    name, _, key = path.partition(".")
    section = section_key(name, *games)
    if key and (prefix := f"{section}.") in (OF_BETS, OF_WAGERS):
        name, _, key = key.partition(".")
        section = table_key(prefix, name)
    if section in TEXT_KEYS and key:
        raise InputError(f'{section} is text, as in {section} = "Harbour Room".')
    if section not in TEXT_KEYS and not key:
        example = "pair" if "." in section else "KEY"
        raise InputError(f"[{section}] is a section. Set a key in it, as in {section}.{example}.")
    return section, key


def full_key(game: Game, path: str) -> tuple[str, str]:
    """The proper spelling of a section and a key, so that two spellings can be noticed."""
    section, key = section_and_key(path, game)
    if section in TEXT_KEYS:
        return section, key
    if section in _KEYS:
        if key_of(key) not in _KEYS[section]:
            raise unknown("key", key, _KEYS[section])
        return section, key_of(key)
    if section in _SPELLERS:
        return section, _SPELLERS[section](game, key)
    line = line_named(game, section_of(section), key)
    check_bonus_is_meant(game, head_of(path), section_of(section), [line])
    return section, line


def with_conditions(game: Game, settings: Iterable[Setting], *, once: bool = False) -> Game:
    """The game with the lines among these settings. They go first, since any key may use them.

    With `once`, as in a file, no key may be given twice.
    """
    texts: dict[str, object] = {}
    for path, value in settings:
        if head_of(path) == LINES:
            with at_key(path):
                if (name := full_key(game, path)[1]) in texts and once:
                    raise _twice(LINES, name)
                texts[name] = value
    return defining(game, texts) if texts else game


def with_keys(game: Game, settings: Iterable[Setting], *, once: bool = False) -> Game:
    """The game with every setting but the lines. Tables go first, so that their bets have names."""
    seen = set()
    for path, value in sorted(settings, key=lambda setting: head_of(setting[0]) in SETTINGS):
        if head_of(path) != LINES:
            with at_key(path):
                if (key := full_key(game, path)) in seen and once:
                    raise _twice(*key)
                seen.add(key)
                game = _with_key(game, *key, value)
    _check_titles_differ(game)
    return game


def _check_titles_differ(game: Game) -> None:
    """Two rows or two bets with one title could not be told apart."""
    if not game.titles:
        return
    groups = [{s.key: s.title for s in game.sections} | {bet.name: bet.title for bet in game.bets}]
    for pays in game.paytables.values():
        rows = {"the row of losing hands": "Anything else", "the last row": "Total"}
        groups.append(rows | {line: label(line, game.titles) for line in pays})
    for titles, name in product(groups, game.titles):
        for other in (other for other in titles if other != name and name in titles):
            if titles[other].casefold() == titles[name].casefold():
                with at_key(f"titles.{name}"):
                    raise InputError(f"{other} is shown as {quote(titles[other])} too. Change one.")


def with_setting(game: Game, path: str, value: object) -> Game:
    return with_keys(game, [(path, value)])


def _twice(section: str, key: str) -> InputError:
    return InputError(f"{'.'.join(filter(None, (section, key)))} is given twice. Keep one.")


def _with_key(game: Game, section: str, key: str, value: object) -> Game:
    if section in TEXT_KEYS:
        text = str(as_text(value))
        if len(text) > MAX_TEXT:
            raise InputError(f"the text is too long. The limit is {MAX_TEXT:,} characters.")
        return game._replace(name=text) if section == "name" else game._replace(source=text)
    if section in _KEYS:
        return _with_value(game, section, key, value)
    if section in _SETTERS:
        return _SETTERS[section](game, key, value)
    if section in SECTIONS and section not in game.paytables:
        raise InputError(
            f"{game.name} has no {SECTIONS[section].title} table to change. "
            f"Add a whole one with {a_table(SECTIONS[section])}."
        )
    if section not in game.paytables:
        game = with_section(game, section)
    pays = with_pay(game, section_of(section), game.paytables[section], key, value)
    return game.with_pays(section, pays)


# What a user may define: lines, bets, wagers and raises.

MAX_NAME = 60
MAX_TITLE = 100
MAX_LINES = 200
MAX_SECTIONS = {OF_BETS: 30, OF_WAGERS: 10}
MAX_RAISES = 10
LARGEST_RAISE = 100

# A bet's name is also a key in a settlement, a column in a log and a table in a marker.
_TAKEN = (
    "name source rules stakes table strategy claims lines bets wagers raises "
    "play cap total round seat player dealer decision action raise net returned profit best case "
    "player_1 player_2 player_3 dealer_1 dealer_2 dealer_3 meter record "
    "figures hands six_card_hands catalog catalog_odds compare"
)


def line_key(name: str) -> str:
    key = _plain(name)
    if key[0].isdigit():
        raise InputError(f"{quote(name)} starts with a digit. Start it with a letter.")
    if key in RESERVED or key == OTHER or keyword.iskeyword(key):
        raise InputError(f"{quote(name)} has a meaning already. Give the line another name.")
    return key


def table_key(prefix: str, name: str) -> str:
    """The section of a bet or a wager, such as `bets.hot_3`."""
    key = _plain(name)
    taken = map(_run_together, (*SECTION_NAMES, *_TAKEN.split()))
    is_taken = _run_together(key) in taken or key.startswith("net_")
    if is_taken and not (prefix == OF_WAGERS and key in (ANTE, PLAY)):
        raise InputError(f"{quote(name)} has a meaning already. Choose another name.")
    return prefix + key


def _run_together(name: str) -> str:
    """A log's columns are matched whatever their spacing, so names must differ in more."""
    return name.replace("_", "")


def raise_key(size: str) -> int:
    return parse_whole(size, 1, LARGEST_RAISE)


def _plain(name: str) -> str:
    if not re.fullmatch(rf"[a-z0-9_]{{1,{MAX_NAME}}}", key := key_of(name)):
        raise InputError(
            f"{quote(name)} cannot be a name. Use up to {MAX_NAME} of the letters a to z, digits "
            "and underscores."
        )
    return key


def defining(game: Game, values: Mapping[str, object]) -> Game:
    """The game with these lines added or changed. All that uses them follows the change."""
    texts = {name: line.text for name, line in game.lines.items()} | dict(values)
    if len(texts) > MAX_LINES:
        raise InputError(f"a game may have {MAX_LINES} lines. Take out those that are not used.")
    lines: dict[str, Line] = {}
    for name, value in texts.items():
        with at_key(f"lines.{name}"):
            text = _condition_text(value)
            lines[name] = Line(name, parse_condition(text, lines, later=texts), text)
    changed = game._replace(lines=lines)
    for size, line in game.raises.items():
        with at_key(f"raises.{size}"):
            changed = with_raise(changed, str(size), line.text)
    return changed


def with_raise(game: Game, size: str, value: object) -> Game:
    raises, text = dict(game.raises), _condition_text(value)
    if text.lower() == "none":
        if set(game.allowed) == {int(size)}:
            raise InputError("it is the only raise. Allow another first, as in raises.2=always.")
        raises.pop(int(size), None)
        return game._replace(raises=raises)
    condition = parse_condition(text, game.lines)
    if any(fact.holder != PLAYER for fact in facts(condition)):
        raise InputError(
            f"{quote(text)} reads the dealer's cards, but a raise is made before they are shown. "
            "Use only the player's."
        )
    raises[int(size)] = Line(size, condition, text)
    if len(raises) > MAX_RAISES:
        raise InputError(f"a game may have {MAX_RAISES} sizes of raise. Take some out.")
    return with_ante(game)._replace(raises=dict(sorted(raises.items())))


def with_section(game: Game, name: str) -> Game:
    """The game with a new bet or wager, which as yet pays nothing."""
    prefix = OF_BETS if name.startswith(OF_BETS) else OF_WAGERS
    if sum(section.startswith(prefix) for section in game.paytables) == MAX_SECTIONS[prefix]:
        raise InputError(
            f"a game may have {MAX_SECTIONS[prefix]} {prefix[:-1]} of its own. Take some out."
        )
    for other in game.sections:
        if _run_together(other.key) == _run_together(name.removeprefix(prefix)):
            raise InputError(f"{field(f'[{other.name}]')} has this name too. Rename one.")
    return (with_ante(game) if prefix == OF_WAGERS else game).with_pays(name, {})


def with_ante(game: Game) -> Game:
    return game if ANTE_PLAY in game.bets else game.with_pays(ANTE_PLAY.section.name, {})


def _condition_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError('a condition is text in quotes, such as "always" or "high >= K".')
    return " ".join(as_text(value).split())


# The keys of each section.


def _with_value(game: Game, section: str, key: str, given: object) -> Game:
    value: Any = KEYS[path := f"{section}.{key}"].value(given)
    return game.having(**{key: _side_bets(game, value) if path == FORFEITS else value})


def _side_bets(game: Game, typed: Iterable[str]) -> tuple[str, ...]:
    names = {bet_named(name, game).name for name in typed}
    if ANTE_PLAY.name in names:
        side_bets = [name for name in BETS if name != ANTE_PLAY.name]
        raise InputError(f"a fold always loses the Ante. List side bets: {listing(side_bets)}.")
    return *(name for name in BETS if name in names), *sorted(names - BETS.keys())


def _stake(game: Game, key: str, value: object) -> Game:
    stakes = {**game.stakes, key: parse_money(value)}
    return game._replace(stakes={bet: stake for bet, stake in stakes.items() if stake})


def _claim(game: Game, key: str, value: object) -> Game:
    if (unit := figure_named(key, game).definition.unit) == "hand":
        raise InputError("only a number can be claimed. Take this out.")
    is_decimal = re.fullmatch(r"\D?0?[.,]\d{3,}", as_text(value))  # as in a return table: 0.0326
    claim = parse_stated(value, rate=unit == "rate" and not is_decimal)
    return game._replace(claims={**game.claims, key: claim})


def _titled(game: Game, typed: str) -> str:
    """The name of the line, bet or wager that a title is for."""
    name = key_of(typed).removeprefix(f"{LINES}.").removeprefix(OF_BETS).removeprefix(OF_WAGERS)
    if name in (ANTE, PLAY, ANTE_PLAY.section.name):
        raise InputError(
            "the rules are worded with the names Ante, Play and Ante Bonus, so these keep them. "
            f"To name the whole bet, {in_advice('set titles.ante_play', 'give Ante play a title')}."
        )
    sections = [*SECTIONS.values(), *game.sections]
    built_in = (line for section in sections for line in section.tried)
    known = dict.fromkeys((*game.lines, *(s.key for s in sections), *BETS, *READY_LINES, *built_in))
    if name not in known:
        hint = nearest(name, known)
        raise InputError(f"no line, bet or wager has this name. {hint}Correct it, or take it out.")
    return name


def _title(game: Game, name: str, value: object) -> Game:
    if not 0 < len(title := " ".join(as_text(value).split())) <= MAX_TITLE:
        raise InputError(f'a title has 1 to {MAX_TITLE} characters, as in "Dealer straight flush".')
    return game._replace(titles={**game.titles, name: title})


_SETTERS: dict[str, Callable[[Game, str, object], Game]] = {
    "stakes": _stake,
    "claims": _claim,
    TITLES: _title,
    RAISES: with_raise,
}
_KEYS = {
    section: [path.partition(".")[2] for path in paths]
    for section, paths in groupby(sorted(KEYS, key=head_of), head_of)
}
_SPELLERS: dict[str, Callable[[Game, str], str]] = {
    "claims": lambda game, key: str(figure_named(key, game)),
    "stakes": lambda game, key: bet_named(key, game).stake,
    TITLES: _titled,
    LINES: lambda game, key: line_key(key),
    RAISES: lambda game, key: str(raise_key(key)),
}


def settings_of(game: Game) -> Iterator[tuple[str, str]]:
    """Every key beside the pays that is not at its default, as `--set` would spell it."""
    texts = {f"lines.{name}": line.text for name, line in game.lines.items()}
    texts |= {f"raises.{size}": line.text for size, line in game.raises.items()}
    texts |= {f"stakes.{bet.stake}": plain(game.stakes[bet.stake]) for bet in game.staked}
    texts |= {f"titles.{name}": title for name, title in game.titles.items()}
    for path, key in KEYS.items():
        if (value := game.value_of(path)) != key.default:
            texts[path] = key.write(value)
    yield from sorted(
        texts.items(), key=lambda item: (LINES, RAISES, *SETTINGS).index(head_of(item[0]))
    )


def settings_to_type(game: Game) -> Iterator[tuple[str, str]]:
    """The same, less the last group of ranks that can be seen, which goes without saying."""
    for key, value in settings_of(game):
        yield key, (value.rpartition(",")[0] or value) if key == "rules.sees" else value
