"""`load`: from a source to a game that is ready to be counted.

A source is read (`read.py`), one table is picked for each bet, the caller's changes are applied,
and the game is checked for gaps.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, TypedDict, Unpack, cast

from analyzer.commands.read import Pick, Reading, Source, place_of, read_source
from analyzer.counting.meter import metered
from analyzer.english import key_of, listing
from analyzer.errors import (
    CallError,
    InputError,
    assignments,
    at,
    at_argument,
    each,
    field,
    quote,
    unknown,
)
from analyzer.files import File, files_below, name_and_ending, short_paths
from analyzer.game.keys import HOUSE_RULES
from analyzer.game.model import Game, raises_meant, tables_meant
from analyzer.game.paytable import ANTE_PLAY, OF_WAGERS, SECTIONS
from analyzer.game.settlement import ANTE, PLAY
from analyzer.gamefiles.catalog import catalog_names, with_entrys_source
from analyzer.gamefiles.names import section_names
from analyzer.gamefiles.pays import parse_shorthand
from analyzer.gamefiles.remarks import accepted, noted
from analyzer.gamefiles.settings import (
    RAISES,
    TITLES,
    Setting,
    full_key,
    section_and_key,
    settings_of,
    with_conditions,
    with_keys,
)
from analyzer.progress import watched

RULE_KEYS = ("rules.", "table.max_payout")
Assignments = (
    Mapping[str, object] | Iterable[str]
)  # {"rules.ties": "player"}, or "rules.ties=player"


class Changes(TypedDict, total=False):
    pays: Iterable[str]  # shorthands, each replacing or adding one table
    settings: Assignments
    stakes: Assignments
    claims: Assignments
    threshold: str | None
    pick: Pick
    read_as: str | None
    accept_rules: bool  # a person has read the unread text, and the rules are as shown


Sources = Source | Iterable[Source]


def load(source: Source = "standard", **changes: Unpack[Changes]) -> Game:
    """The game that `source` stands for, with any changes made."""
    changes = checked_changes(changes)
    if isinstance(source, Game) and not changes:
        return _finished(source)
    return _finished(draft(reading_of(source, changes), source, changes))


def reading_of(source: Source, changes: Changes) -> Reading:
    return read_source(source, changes.get("read_as"), bool(changes.get("pays")))


def draft(reading: Reading, source: Source, changes: Changes) -> Game:
    """The game that was picked and changed. It may still lack a stake or a meter."""
    with at(place_of(source)):
        game = reading.game(changes.get("pick", ()))
    return changed(game, changes, is_entry=reading.published)


def _finished(game: Game) -> Game:
    return metered(game.checked())


def load_all(*sources: Source, **changes: Unpack[Changes]) -> list[Game]:
    """The games of several sources or folders; alternative tables for one bet become a game each.

    A stake, line or claim that belongs to one bet goes to the games that offer it.
    """
    return [game for loaded in load_each(sources, changes) for game in loaded.games]


class Loaded(NamedTuple):
    """What came of one source: its games, or why there are none."""

    source: Source
    games: list[Game]
    error: str = ""


def load_each(
    sources: Iterable[Source], changes: Changes, *, keep_going: bool = False
) -> list[Loaded]:
    """With `keep_going`, a source that cannot be used stops nothing. A bad change always does."""
    changes = checked_changes(changes)
    listed, errors = list(without_folders(sources)), dict[int, str]()

    @contextmanager
    def attempt(nth: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not keep_going or isinstance(error, CallError):
                raise
            errors[nth] = str(error)

    found: list[list[Game]] = [[] for _ in listed]
    readings: dict[int, Reading] = {}  # a Game with no changes to make needs none
    for nth, source in enumerate(watched("Reading", listed)):
        with attempt(nth):
            if isinstance(source, Game) and not any(changes.values()):
                found[nth] = [source]
            else:
                readings[nth] = reading_of(source, changes)
                with at(place_of(source)):
                    found[nth] = readings[nth].games(changes.get("pick", ()))
    offered = offering(chain.from_iterable(found), or_any=bool(errors))
    for nth, games in enumerate(_named_apart(listed, found)):
        if reading := readings.get(nth):
            own = ((game, changes_for(changes, game, offered)) for game in games)
            games = [changed(*pair, is_entry=reading.published) for pair in own]
        found[nth] = []
        with attempt(nth):
            found[nth] = [*map(_finished, games)]
    return [Loaded(source, found[nth], errors.get(nth, "")) for nth, source in enumerate(listed)]


def offering(games: Iterable[Game], *, or_any: bool) -> Game:
    """A game with all their bets. With `or_any`, for a source that was not read, all known bets."""
    sections = [*(name for game in games for name in game.paytables), *(SECTIONS if or_any else ())]
    return Game(paytables={name: {} for name in sections})


def is_a_folder(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and os.path.isdir(source)


def without_folders(sources: Iterable[Source]) -> Iterator[Source]:
    """A folder stands for its files. Each comes as a path, so that none is taken for a name."""
    for source in sources:
        if not is_a_folder(source):
            yield source
            continue
        if source in catalog_names():
            raise InputError(
                f"{quote(source)} is both a folder and a game of the catalog. Write ./{source} for "
                "the folder, or rename the folder."
            )
        with at(place_of(source)):
            from pathlib import Path  # it is slow to import

            yield from map(Path, files_below(os.fspath(cast(File, source))))


def path_of(source: Source) -> str | None:
    """That of a source which is a file."""
    is_a_file = isinstance(source, os.PathLike) or (
        isinstance(source, str) and os.path.isfile(source)
    )
    return os.fspath(cast(File, source)) if is_a_file else None


def _named_apart(sources: list[Source], found: list[list[Game]]) -> list[list[Game]]:
    """Where two sources give a game the same name, those from files go by their paths."""
    paths = [path_of(source) for source in sources]
    names = {(game.name, path) for path, games in zip(paths, found, strict=True) for game in games}
    if len(names) == len({name for name, _ in names}):
        return found
    short = short_paths([*filter(None, paths)])
    stems = {path: os.path.splitext(name)[0] for path, name in short.items()}
    short = stems if len(set(stems.values())) == len(stems) else short

    def named(game: Game, path: str) -> Game:
        has_its_own = game.name != name_and_ending(path)[0]
        return game._replace(name=short[path] + f": {game.name}" * has_its_own)

    return [
        [named(game, path) for game in games] if path else games
        for path, games in zip(paths, found, strict=True)
    ]


def game_of(source: Source) -> Game:
    """A `Game` stays as it is, even if it still lacks a stake or a meter."""
    return source if isinstance(source, Game) else load(source)


def games_of(sources: Sources) -> list[Game]:
    """The games of one source or of several."""
    return load_all(*one_or_more(sources))


def one_or_more(sources: Sources) -> list[Source]:
    if isinstance(sources, Iterable) and not isinstance(sources, str | Mapping | Game):
        return list(sources)
    return [cast(Source, sources)]


# Changes to a game that was read: its pays, settings, stakes, claims and threshold.


def checked_changes(changes: Changes) -> Changes:
    """The keywords of `load`, less any that are None."""
    for keyword in changes:
        if keyword not in Changes.__annotations__:
            raise CallError(unknown("keyword", keyword, Changes.__annotations__))
    given: dict[str, Any] = {key: value for key, value in changes.items() if value is not None}
    if isinstance(given.get("pays"), Mapping):
        raise CallError('pays takes shorthands, such as "40-30-6-4-1". Put one pay in settings.')
    if not isinstance(given.get("accept_rules", False), bool):
        raise CallError("accept_rules takes True or False.")
    if "pays" in given:
        given["pays"] = each(given["pays"], "pays", "40-30-6-4-1")
    return cast(Changes, given)


def changed(game: Game, changes: Changes, *, is_entry: bool) -> Game:
    # A catalog entry's source and claims are set aside, and come back only where they still hold.
    after = game._replace(source=None, claims={}) if is_entry else game
    after = with_conditions(after, settings := _settings(changes))
    for shorthand in changes.get("pays", ()):
        with at_argument("pays"):
            section, pays = parse_shorthand(shorthand, after)
        after = after.with_pays(section.name, pays)
    after = with_keys(after, settings)
    if after.remarks is not None:
        given = (".".join(full_key(after, path)) for path, _ in settings)
        rules = dict.fromkeys(k for k in (*after.stated.given, *given) if k.startswith(RULE_KEYS))
        after = after._replace(remarks=after.remarks._replace(given=tuple(rules)))
    after = noted(accepted(after) if changes.get("accept_rules") else after)
    notes = dict.fromkeys((*after.notes, *_replaced(game, after), *idle_rules(after)))
    after = after._replace(notes=tuple(notes))
    return with_entrys_source(game, after) if is_entry else after


def _replaced(game: Game, after: Game) -> Iterator[str]:
    """One key looks like a small change, but these sections stand in for a whole default."""
    if ANTE_PLAY in game.bets and not game.raises and 1 not in after.allowed:
        yield "[raises] replaces the usual Play of one Ante. To keep it, add --set raises.1=always."
    for name in (ANTE, PLAY):
        if (section := OF_WAGERS + name) in after.paytables.keys() - game.paytables.keys():
            yield (
                f"[{section}] replaces all that the rules say of the {name.title()}: it pays on "
                f"{listing(after.paytables[section] or ['nothing'], 'and')}, and otherwise loses."
            )


def idle_rules(game: Game) -> Iterator[str]:
    own = {section.key for section in game.wager_sections}
    bears_on = {name: rule.wagers for name, rule in HOUSE_RULES.items() if rule.wagers}
    bears_on |= {} if game.asks_who_qualifies else {"qualifier": {ANTE, PLAY}}
    for rule, wagers in bears_on.items():
        if wagers <= own and rule in game.rules.unusual:
            tables = listing([field(f"[{OF_WAGERS}{name}]") for name in sorted(wagers)], "and")
            key = field(f"rules.{rule}")
            yield f"{key} has no effect beside {tables}. Take it out, or write it there."


def changes_for(changes: Changes, game: Game, offered: Game) -> Changes:
    """The changes, less those that belong to a bet which is `offered` only by other games."""
    sections = section_names(offered)
    shorthands, here = [], set(game.paytables)
    for shorthand in changes.get("pays", ()):
        name, colon, _ = shorthand.partition(":")
        section = sections.get(key_of(name)) if colon else parse_shorthand(shorthand)[0]
        if not section or section.tried or section.name in here:
            shorthands.append(shorthand)
            here |= {section.name} if section else set()
    elsewhere = offered.paytables.keys() - here
    kept = {}
    for path, value in _settings(changes):
        with at(path[:80]):
            name, key = section_and_key(path, offered)
        if name in ("stakes", "claims", TITLES) and (
            owner := sections.get(key_of(key.partition(".")[0]))
        ):
            name = owner.name
        goes_with_ante = name == RAISES or name.startswith(OF_WAGERS)
        if name not in elsewhere and not (goes_with_ante and ANTE_PLAY.section.name in elsewhere):
            kept[path] = value
    return Changes(pays=shorthands, settings=kept, accept_rules=changes.get("accept_rules", False))


def _settings(changes: Changes) -> list[Setting]:
    settings: list[Setting] = assignments(
        changes.get("settings", ()), "settings", {"rules.ties": "player"}
    )
    stakes = assignments(changes.get("stakes", ()), "stakes", {"ante": 10})
    settings += [(f"stakes.{bet}", stake) for bet, stake in stakes]
    claims = assignments(changes.get("claims", ()), "claims", {"pair_plus.house_edge": "2.32%"})
    settings += [(f"claims.{figure}", stated) for figure, stated in claims]
    if (threshold := changes.get("threshold")) is not None:
        settings.append(("strategy.threshold", threshold))
    return settings


def fingerprint(game: Source) -> str:
    """A digest of all that the figures depend on. Names, claims and spelling do not count."""
    import hashlib  # it takes megabytes, and loading a game does without it

    game = game_of(game)
    if game.rules.hand_ranking == (as_named := game.having(order=())).rules.hand_ranking:
        game = as_named
    facts = [f"{key}={v}" for key, v in settings_of(game._replace(lines={}, raises={}, titles={}))]
    if raises_meant(game) != raises_meant(Game()):
        facts += [f"raises.{size}={meant}" for size, meant in raises_meant(game).items()]
    for section, table in tables_meant(game, game.sections):
        facts += [f"{section}.{line}={pay and '{} {}'.format(*pay)}" for line, pay in table]
    return hashlib.sha256("\n".join(sorted(facts)).encode()).hexdigest()[:16]
