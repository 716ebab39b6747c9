"""What a user may define: lines, bets, wagers and raises."""

import keyword
import re
from collections.abc import Mapping

from analyzer.errors import InputError, at, quote
from analyzer.game.bets import ANTE_PLAY, OF_BETS, OF_WAGERS
from analyzer.game.conditions import OTHER, PLAYER, Line, facts
from analyzer.game.grammar import parse_condition
from analyzer.game.model import Game
from analyzer.game.vocabulary import RESERVED
from analyzer.game.wagers import ANTE, PLAY
from analyzer.reading.names import SECTION_NAMES, key_of
from analyzer.reading.numbers import as_text, parse_whole

MAX_NAME = 60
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
        raise InputError(f"[lines] may have {MAX_LINES} lines. Take out those that are not used.")
    lines: dict[str, Line] = {}
    for name, value in texts.items():
        with at(f"lines.{name}"):
            text = _condition_text(value)
            lines[name] = Line(name, parse_condition(text, lines, later=texts), text)
    changed = game._replace(lines=lines)
    for size, line in game.raises.items():
        with at(f"raises.{size}"):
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
        raise InputError(f"[raises] may have {MAX_RAISES} sizes. Take some out.")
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
            raise InputError(f"[{other.name}] has this name too. Rename one.")
    return (with_ante(game) if prefix == OF_WAGERS else game).with_pays(name, {})


def with_ante(game: Game) -> Game:
    return game if ANTE_PLAY in game.bets else game.with_pays(ANTE_PLAY.section.name, {})


def _condition_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError('a condition is text in quotes, such as "always" or "high >= K".')
    return " ".join(as_text(value).split())
