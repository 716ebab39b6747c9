"""The keys of [rules], [table] and [strategy], each with all that is to be known of it.

Game files, `--set`, saving, the page's form and the reference all work from `KEYS`.
"""

import os
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple

from analyzer.english import key_of
from analyzer.errors import InputError, field, in_advice, quote, unknown
from analyzer.exact import Exact, as_text, parse_money, parse_stated, parse_whole, plain, plain_rate
from analyzer.game.cards import (
    ACE,
    JOKER,
    MAX_DECKS,
    MAX_JOKERS,
    QUEEN,
    RANKS,
    Card,
    Ranks,
    Shape,
    hand_of,
    parse_floor,
    rank_named,
    short_card,
    spell,
)
from analyzer.game.ranking import POKER
from analyzer.game.sight import EACH_CARD, group_name, parse_groups

with open(os.path.join(os.path.dirname(__file__), "builtin.toml"), "rb") as _file:
    BUILTIN: dict[str, Any] = tomllib.load(_file, parse_float=Fraction)


class Choice(NamedTuple):
    """One value of a house rule. `builtin.toml` explains the fields."""

    option: str
    clause: str
    pays: Mapping[str, Mapping[str, Exact]] = {}  # by wager, and by line of the showdown
    only_with: Mapping[str, str] = {}  # a wager that is paid only if another wins
    order: Sequence[str] = ()  # of a ranking: its categories, best first
    best_trips: str = "A"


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
    about: str  # in the reference: its values, the default first; each line is a row
    parse: Callable[[object], object]
    write: Callable[[Any], str] = str  # a value, as `--set` takes it
    default: object = None
    default_text: str = "none"  # what stands for the default, wherever a value is written
    saved_as: Literal["text", "number", "list", "flag"] = "text"
    hint: str = ""  # on the form
    choices: Mapping[str, str] = {}  # if the form offers a list: the words for each value

    def value(self, given: object) -> object:
        given = str(given) if self.saved_as == "flag" and isinstance(given, bool) else given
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

    when = f" {rule.when}" if rule.when else ""
    about = "\n".join(f'`"{name}"`: {one.clause}{when}' for name, one in rule.choices.items())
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
            raise InputError(f"{quote(word)} is not one card. List each, as in As, 10d.")
        cards.append(card)
    return hand_of(cards)


def _cap(value: object) -> Fraction:
    if not (cap := parse_money(value)):
        raise InputError(f'a cap of {quote(value)} would pay nothing. For no cap write "none".')
    return cap


def _share(value: object) -> Fraction:
    if not 0 <= (share := parse_stated(value, rate=True).value) <= 1:
        raise InputError(f"{quote(value)} is no share. Write one from 0% to 100%.")
    return share


def _ranks(value: object) -> Ranks:
    ranks = []
    for word in " ".join(_items(value)).split():
        if (rank := rank_named(word)) is None:
            is_joker = short_card(word.rstrip("s")) == JOKER
            joker = f" For a joker, set {field('rules.jokers')}." * is_joker
            raise InputError(f"{quote(word)} is not one rank. List each, as in 2, J.{joker}")
        ranks.append(rank)
    return tuple(sorted(set(ranks), reverse=True))


def _ranks_text(ranks: Ranks) -> str:
    return ",".join(RANKS[rank] for rank in reversed(ranks))


def _stripped(value: object) -> Ranks:
    if ACE in (ranks := _ranks(value)):
        removed = field("rules.removed")
        raise InputError(f"a deck keeps its aces. To take them out of play, use {removed}.")
    return ranks


def _order(value: object) -> tuple[str, ...]:
    order = tuple(map(key_of, _items(value)))
    known = [in_advice(name, name.replace("_", " ")) for name in POKER[::-1]]
    for name in (name for name in order if name not in POKER):
        raise unknown("category", name, known)
    if order and sorted(order) != sorted(POKER):
        raise InputError(f"list each of the six categories once, as in {', '.join(known)}.")
    return order


def _flag(value: object) -> bool:
    if (word := as_text(value).lower()) not in ("true", "false"):
        raise InputError(f"{quote(value)} is neither true nor false. Write one of the two.")
    return word == "true"


def _number_key(label: str, about: str, least: int, most: int, hint: str = "") -> Key:
    """A whole number, by default the least."""
    choices = {} if hint else {str(n): str(n) for n in range(least, most + 1)}
    parse = partial(parse_whole, least=least, most=most)
    return Key(label, about, parse, str, least, str(least), "number", hint, choices)


def _share_key(label: str, about: str, default: int, hint: str) -> Key:
    return Key(label, about, _share, plain_rate, Fraction(default), plain_rate(default), hint=hint)


def _list_key(
    label: str,
    about: str,
    parse: Callable[[object], object],
    write: Callable[[Any], str],
    hint: str,
) -> Key:
    return Key(label, about, parse, write, default=(), saved_as="list", hint=hint)


MAX_PLAYERS = 100
FORFEITS = "rules.fold_forfeits"
OF_THE_DECK = ("decks", "jokers", "wild", "stripped", "removed")
OF_WHAT_IS_SEEN = ("sees", "sees_cards", "sees_rate", "misread")
OF_THE_RANKING = ("ace_low", "ranking", "order", "low_wins")  # they say which of two hands wins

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
    "rules.order": _list_key(
        "Order of hands",
        "that of `rules.ranking`, or a list of all six categories, best first, such as\n"
        '`["three_of_a_kind", "straight_flush", "flush", "straight", "pair", "high_card"]`',
        _order,
        ",".join,
        "All six categories, best first",
    ),
    "rules.low_wins": Key(
        "The hand that wins",
        "`false`, or `true` if [the lower hand wins](#low-games)",
        _flag,
        lambda flag: str(flag).lower(),
        default=False,
        default_text="false",
        saved_as="flag",
        choices={"false": "The higher", "true": "The lower"},
    ),
    "rules.sees": Key(
        "Dealer card seen",
        'of a dealer card, `"nothing"`, the `"card"`, or only its group of ranks, such as '
        '`"JQK"` or `"JQK,A"`; the other ranks form a last group',
        lambda value: parse_groups(as_text(value)),
        lambda groups: "card" if groups == EACH_CARD else ",".join(map(group_name, groups)),
        default=(),
        default_text="nothing",
        hint="Any other groups of ranks go in the game file",
        choices={
            "nothing": "Nothing",
            "card": "The very card",
            ",".join(RANKS[:-1]): "Only its rank",
            "QKA": "Whether it is a queen or better",
            "JQK": "Whether it is a face card",
            "JQK,A": "A face card, an ace or neither",
        },
    ),
    "rules.sees_cards": _number_key(
        "Cards seen", "1, 2 or 3: how many dealer cards are [seen](#what-is-seen) in that way", 1, 3
    ),
    "rules.sees_rate": _share_key(
        "Rounds in which they are seen",
        '`"100%"`, or the share of rounds in which they are seen at all',
        1,
        "Such as 25%",
    ),
    "rules.misread": _share_key(
        "Chance of a misread",
        '`"0%"`, or the chance that the one card seen is taken for another',
        0,
        "Such as 5%",
    ),
    "rules.fold_loses": _share_key(
        "Share that a fold loses",
        '`"100%"`, or the share of the Ante and of each added wager that a fold loses',
        1,
        "50% for a surrender",
    ),
    FORFEITS: _list_key(
        "Lost on a fold",
        '`[]`, or the side bets that a fold loses in full, such as `["pair_plus"]`',
        _items,
        ",".join,
        "",
    ),
    "rules.decks": _number_key(
        "Decks",
        f"1, up to {MAX_DECKS}",
        1,
        MAX_DECKS,
    ),
    "rules.jokers": _number_key(
        "Jokers in each deck",
        "0, 1 or 2 in each deck. A joker is [wild](#wild-cards), and is written `Jo`.",
        0,
        MAX_JOKERS,
    ),
    "rules.wild": _list_key(
        "Wild ranks",
        '`[]`, or ranks that are [wild](#wild-cards), such as `["2"]`',
        _ranks,
        _ranks_text,
        "Such as 2",
    ),
    "rules.stripped": _list_key(
        "Ranks that the deck lacks",
        '`[]`, or ranks that [the deck lacks](#short-decks), such as `["T"]`; never the ace',
        _stripped,
        _ranks_text,
        "Such as 2 3 4 5",
    ),
    "rules.removed": _list_key(
        "Cards out of play",
        '`[]`, or cards known to be out of play, such as `["As", "Kd"]`; each mention removes one '
        "copy",
        _removed,
        lambda cards: ",".join(spell([card]) for card in cards),
        "Such as As Kd",
    ),
    "table.max_payout": Key(
        "Most paid in one round",
        "none, or the cap on what one player wins in a round",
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
        "none, or what the [meter](analyze.md#a-jackpot) starts from",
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
    "table.players": _number_key(
        "Players",
        "1, or the players at [the table](analyze.md#a-full-table)",
        1,
        MAX_PLAYERS,
        "For envy pays and the whole table",
    ),
    "strategy.threshold": Key(
        "Weakest hand played",
        '`"best"` play, or the weakest hand to play: `"Q-6-4"`, `"Q-6-4 suited"`, `"Q"` or `"all"`',
        _floor,
        _floor_text,
        default_text="best",
        hint="A fixed rule, such as K",
    ),
}
