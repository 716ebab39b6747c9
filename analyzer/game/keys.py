"""The keys of [rules], [table] and [strategy], each with all that is to be known of it.

Game files, `--set`, saving, the page's form and the reference all work from `KEYS`.
"""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from analyzer.english import key_of
from analyzer.errors import InputError, quote, unknown
from analyzer.exact import Exact, as_text, parse_money, parse_stated, parse_whole, plain, plain_rate
from analyzer.game.cards import (
    DECK,
    MAX_DECKS,
    QUEEN,
    Card,
    Shape,
    hand_of,
    parse_floor,
    parse_views,
    short_card,
    spell,
)

with open(os.path.join(os.path.dirname(__file__), "builtin.toml"), "rb") as _file:
    BUILTIN: dict[str, Any] = tomllib.load(_file, parse_float=Fraction)


class Choice(NamedTuple):
    """One value of a house rule. `builtin.toml` explains the fields."""

    option: str
    clause: str
    pays: Mapping[str, Mapping[str, Exact]] = {}  # by wager, and by line of the showdown
    only_with: Mapping[str, str] = {}  # a wager that is paid only if another wins


class HouseRule(NamedTuple):
    title: str
    choices: dict[str, Choice]  # the default first
    when: str

    @property
    def wagers(self) -> set[str]:
        """Those whose pays it sets."""
        return {wager for choice in self.choices.values() for wager in choice.pays}


def _house_rule(title: str, choices: dict[str, Any], when: str = "") -> HouseRule:
    return HouseRule(title, {name: Choice(**keys) for name, keys in choices.items()}, when)


HOUSE_RULES = {name: _house_rule(**keys) for name, keys in BUILTIN["rules"].items()}


class Key(NamedTuple):
    label: str  # on the form
    about: str  # in the reference: its values, the default first
    parse: Callable[[object], object]
    write: Callable[[Any], str] = str  # a value, as `--set` takes it
    default: object = None
    default_text: str = "none"  # what stands for the default, wherever a value is written
    saved_as: Literal["text", "number", "list"] = "text"
    hint: str = ""  # on the form
    choices: Mapping[str, str] = {}  # if the form offers a list: the words for each value

    def value(self, given: object) -> object:
        is_default = not isinstance(given, list | tuple) and (
            as_text(given).lower() == self.default_text.lower()
        )
        return self.default if is_default else self.parse(given)

    def text(self, value: object) -> str:
        return self.default_text if value == self.default else self.write(value)


def _of_house_rule(rule: HouseRule) -> Key:
    def parse(value: object) -> str:
        if (choice := key_of(as_text(value))) not in rule.choices:
            raise unknown("value", value, rule.choices)
        return choice

    about = "; ".join(f'`"{name}"`: {one.clause}' for name, one in rule.choices.items())
    about = f"{rule.when}, {about}" if rule.when else about
    options = {name: one.option for name, one in rule.choices.items()}
    usual = next(iter(options))
    return Key(rule.title, about, parse, default=usual, default_text=usual, choices=options)


def _floor(value: object) -> Shape:
    return parse_floor(as_text(value))


def _floor_text(floor: Shape) -> str:
    return str(floor) or "none"


def _items(value: object) -> tuple[str, ...]:
    """A list as a file gives it, or as an option does: in text, with or without its brackets."""
    if not isinstance(value, list | tuple):
        value = re.sub(r"""[\[\]"']""", "", as_text(value)).split(",")
    return tuple(item for item in map(as_text, value) if item.lower() not in ("", "none"))


def _removed(value: object) -> tuple[Card, ...]:
    cards = []
    for word in " ".join(_items(value)).split():
        if (card := short_card(word)) is None:
            raise InputError(f'{quote(word)} is not one card. List each, as in ["As", "10d"].')
        cards.append(card)
    return hand_of(cards)


def _cap(value: object) -> Fraction:
    if not (cap := parse_money(value)):
        raise InputError(f'a cap of {quote(value)} would pay nothing. For no cap write "none".')
    return cap


def _share(value: object) -> Fraction:
    if not 0 <= (share := parse_stated(value, rate=True).value) <= 1:
        raise InputError(f"{quote(value)} is no share of a stake. Write one from 0% to 100%.")
    return share


MAX_PLAYERS = 100
FORFEITS = "rules.fold_forfeits"

KEYS = {
    "rules.qualifier": Key(
        "Dealer qualifies with",
        '`"Q"`; any rank, a hand such as `"Q-6-4"`, or `"none"`',
        _floor,
        _floor_text,
        default=Shape((QUEEN,)),
        default_text="Q",
        hint="A rank, a hand such as Q-6-4, or none",
    ),
    **{f"rules.{name}": _of_house_rule(rule) for name, rule in HOUSE_RULES.items()},
    "rules.sees": Key(
        "Dealer card seen",
        'of one dealer card, `"nothing"`, the `"card"`, or only its group of ranks, such as '
        '`"JQK"` or `"JQK,A"`; the other ranks form a last group',
        lambda value: parse_views(as_text(value)),
        lambda views: "card" if len(views) == len(DECK) else ",".join(v.name for v in views),
        default=(),
        default_text="nothing",
        hint="card, or only its group of ranks: JQK",
    ),
    FORFEITS: Key(
        "Lost on a fold",
        '`[]`, or the side bets that a fold loses, such as `["pair_plus"]`',
        _items,
        ",".join,
        default=(),
        saved_as="list",
    ),
    "rules.decks": Key(
        "Decks",
        f"1, up to {MAX_DECKS}. Three of one rank are three of a kind even in one suit. A suited "
        "pair is a flush, compared by its three ranks. Five or six of a kind count as four.",
        lambda value: parse_whole(value, 1, MAX_DECKS),
        default=1,
        default_text="1",
        saved_as="number",
        choices={str(n): str(n) for n in range(1, MAX_DECKS + 1)},
    ),
    "rules.removed": Key(
        "Cards out of play",
        '`[]`, or cards known to be out of play, such as `["As", "Kd"]`; each mention removes one '
        "copy",
        _removed,
        lambda cards: ",".join(spell([card]) for card in cards),
        default=(),
        saved_as="list",
        hint="Such as As Kd",
    ),
    "table.max_payout": Key(
        "Most paid in one round",
        "none, or a cap on the sum of one player's winning nets in a round, the progressive "
        "aside; losses do not offset it",
        _cap,
        plain,
        saved_as="number",
    ),
    "table.jackpot": Key(
        "Jackpot meter",
        "none, or the meter now",
        parse_money,
        plain,
        saved_as="number",
        hint="Leave it empty for the average",
    ),
    "table.seed": Key(
        "Seed of the meter",
        "none, or what the [meter](analyze.md#a-jackpot) starts from. It needs a contribution, "
        "and one side bet must pay all the jackpot lines.",
        parse_money,
        plain,
        saved_as="number",
        hint="What it starts from",
    ),
    "table.contribution": Key(
        "Contribution",
        'none, or the share of each stake that is added to the meter, such as `"17%"`',
        _share,
        plain_rate,
        hint="The meter's share of a stake: 17%",
    ),
    "table.players": Key(
        "Players",
        "1, or the players at [the table](analyze.md#a-full-table). Beyond what the shoe can deal "
        "to (16 for one deck), only envy pays are counted.",
        lambda value: parse_whole(value, 1, MAX_PLAYERS),
        default=1,
        default_text="1",
        saved_as="number",
        hint="For envy pays and the whole table",
    ),
    "strategy.threshold": Key(
        "Weakest hand played",
        '`"best"` play; or play this hand or better: `"Q-6-4"` (unsuited), `"Q-6-4 suited"` (that '
        'flush), `"Q"`, `"all"`. Among several raises, the best is still taken.',
        _floor,
        _floor_text,
        default_text="best",
        hint="A fixed rule, such as K",
    ),
}
