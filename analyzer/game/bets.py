"""Bets, and the sections of a game file that hold their pays: the built-in ones, and a user's."""

from functools import cache
from typing import Any, NamedTuple

from analyzer.game.builtin import BUILTIN
from analyzer.game.conditions import Ladder, Line
from analyzer.game.grammar import parse_condition
from analyzer.game.paytable import Section

OF_BETS, OF_WAGERS = "bets.", "wagers."  # how the names of a user's sections begin


class Bet(NamedTuple):
    name: str
    title: str
    section: Section
    stake: str  # its key under [stakes], and its column in a log
    rule: str  # in words
    capped: bool = True  # whether its winnings count toward table.max_payout
    pooled: bool = False  # its own lines do not ask who holds which of the six cards


def _section(
    name: str, title: str, ladder: str, usual: list[str], bet: str = "", staked: bool = True
) -> Section:
    tried = tuple(BUILTIN["lines"][ladder])
    first, last = map(tried.index, usual)
    falls_to = BUILTIN["falls_to"].get(ladder, {})
    return Section(
        name, title, bet or name, ladder, tried, tried[first : last + 1], falls_to, staked
    )


def _bet(name: str, title: str = "", section: str = "", stake: str = "", **rest: Any) -> Bet:
    own = SECTIONS[section or name]
    return Bet(name, title or own.title, own, stake or name, **rest)


SECTIONS = {name: _section(name, **keys) for name, keys in BUILTIN["sections"].items()}
BETS = {name: _bet(name, **keys) for name, keys in BUILTIN["bets"].items()}
ANTE_PLAY, PAIR_PLUS, PROGRESSIVE = BETS["ante_play"], BETS["pair_plus"], BETS["progressive"]
SIX_CARD_BONUS, ENVY = BETS["six_card_bonus"], SECTIONS["envy"]


def section_of(name: str) -> Section:
    """The section with a name such as `pair_plus`, `bets.hot_3` or `wagers.blind`."""
    if name in SECTIONS:
        return SECTIONS[name]
    own = name.partition(".")[2]
    bet = own if name.startswith(OF_BETS) else ANTE_PLAY.name
    return Section(name, own.replace("_", " ").title(), bet)


def bet_of(section: Section) -> Bet:
    if section.bet in BETS:
        return BETS[section.bet]
    rule = f"{section.title} pays on the first of its lines that holds, and otherwise loses."
    return Bet(section.bet, section.title, section, section.bet, rule)


@cache
def builtin_ladder(name: str) -> Ladder:
    texts = BUILTIN["lines"].get(name, {})
    return Ladder(name, tuple(Line(line, parse_condition(text)) for line, text in texts.items()))
