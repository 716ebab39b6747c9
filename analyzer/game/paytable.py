"""Pays, and the lines of a paytable that they stand on."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from analyzer.exact import Exact, plain, plain_rate
from analyzer.game.conditions import Ladder, Line, parse_condition
from analyzer.game.keys import BUILTIN

PayValue = tuple[Fraction, str]  # its amount and kind, whatever its currency, "to" or "for"


class Pay(NamedTuple):
    """Net odds to 1, a fixed prize, or a share of the jackpot. Odds below 0 lose some stake."""

    amount: Fraction
    kind: Literal["odds", "prize", "jackpot"] = "odds"
    for_one: bool = False  # written with the stake included; `amount` is net all the same
    currency: str = "$"

    def net(self, stake: Exact, jackpot: Exact | None, *, staked: bool = True) -> Fraction:
        """The money won. A prize takes the place of the stake, if one was `staked`."""
        if self.kind == "odds":
            return self.amount * stake
        prize = self.amount
        if self.kind == "jackpot":
            assert jackpot is not None, "the game was not checked, or not metered"
            prize *= jackpot
        return prize - stake if staked else prize

    @property
    def worth(self) -> PayValue:
        return self.amount, self.kind

    def __str__(self) -> str:
        if self.amount < 0:
            return "lose" if self == LOSE else f"lose {plain_rate(-self.amount)}"
        if self.kind == "prize":
            return self.currency + plain(self.amount, grouped=True)
        if self.kind == "jackpot":
            return "jackpot" if self.amount == 1 else f"{plain(self.amount * 100)}% jackpot"
        odds, word = (self.amount + 1, "for") if self.for_one else (self.amount, "to")
        if "/" in plain(odds):
            return f"{odds.numerator} {word} {odds.denominator}"
        return f"{plain(odds)} {word} 1"

    @property
    def brief(self) -> str:
        """The pay as a shorthand writes it."""
        is_number = self.kind == "odds" and self != LOSE
        return plain(self.amount) if is_number else str(self).replace(",", "")


LOSE = Pay(Fraction(-1))
Paytable = Mapping[str, Pay]
Titles = Mapping[str, str]  # what a game calls some lines, bets and wagers, by their names
NO_TITLES: Titles = {}


class Section(NamedTuple):
    """A kind of paytable: a section of a game file. A user's has no lines of its own.

    Pair Plus has `tried` from the spade mini royal down to a high card, `lines` from there down to
    a pair, and `usual` from a straight flush down to a pair.
    """

    name: str
    title: str
    bet: str
    ladder: str = ""  # the name of its own lines
    tried: tuple[str, ...] = ()  # those lines, best first
    usual: tuple[str, ...] = ()  # the ones that the shortest shorthand fills
    falls_to: Mapping[str, str] = {}  # each special line, and the line that contains it
    staked: bool = True  # a bonus has no stake of its own to lose

    def __eq__(self, other: object) -> bool:
        """A game may give it another title, and it is still the same one."""
        return isinstance(other, Section) and self.name == other.name

    def __ne__(self, other: object) -> bool:
        return not self == other

    @property
    def key(self) -> str:
        """Its name without `bets.` or `wagers.`."""
        return self.name.rpartition(".")[2]

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines that published tables pay."""
        return self.tried[:-1] if self.tried[-1:] == ("high_card",) else self.tried

    def added(self, pays: Iterable[str]) -> list[str]:
        """The lines that are not its own. They are tried first, in the order written."""
        return [line for line in pays if line not in self.tried]

    def lines_with(self, *tables: Iterable[str]) -> list[str]:
        """Every line that a deal can make under these tables, in the order tried."""
        return [*dict.fromkeys(line for pays in tables for line in self.added(pays)), *self.tried]

    def paid_line(self, pays: Mapping[str, object], line: str) -> str | None:
        """The line of `pays` that pays for a hand making `line`, if any does."""
        while line not in pays:
            if line not in self.falls_to:
                return None
            line = self.falls_to[line]
        return line

    def pay(self, pays: Paytable, line: str) -> Pay | None:
        paid = self.paid_line(pays, line)
        return pays[paid] if paid else None

    def in_order(self, pays: Paytable) -> dict[str, Pay]:
        return {line: pays[line] for line in self.lines_with(pays) if line in pays}

    def is_a_run(self, lines: list[str]) -> bool:
        """Whether these are some of its own lines, in order and with none between left out."""
        starts = range(len(self.tried) if lines else 0)
        return any(list(self.tried[first : first + len(lines)]) == lines for first in starts)

    def best_first(self, categories: tuple[str, ...]) -> list[str]:
        """Its own lines from the best hand down, under a ranking with these categories."""
        if "pair" not in self.tried:
            return list(self.tried)
        return sorted(self.tried, key=lambda line: -categories.index(self.category(line)))

    def category(self, line: str) -> str:
        """The ordinary line that a special one lies within."""
        return self.category(self.falls_to[line]) if line in self.falls_to else line

    @property
    def shorthand_lines(self) -> tuple[str, ...]:
        """The lines that the longest shorthand fills."""
        return self.tried[: self.tried.index(self.usual[-1]) + 1] if self.usual else ()

    def shorthand(self, pays: Paytable) -> str:
        """The table in one word: by position where that can say it, otherwise by name."""
        lines = self.shorthand_lines or tuple(pays)
        if not pays:
            return "none"
        has_a_minus = any(pay.brief.startswith("-") for pay in pays.values())
        if has_a_minus or not set(self.usual) <= pays.keys() <= set(lines):
            return ",".join(f"{line}={pay.brief}" for line, pay in self.in_order(pays).items())
        first = min(map(lines.index, pays))
        return "-".join(pays[line].brief if line in pays else "none" for line in lines[first:])


# Bets, and the sections of a game file that hold their pays: the built-in ones, and a user's.

OF_BETS, OF_WAGERS = "bets.", "wagers."  # how the names of a user's sections begin


class Bet(NamedTuple):
    name: str
    title: str
    section: Section
    stake: str  # its key under [stakes], and its column in a log
    rule: str  # in words
    capped: bool = True  # whether its winnings count toward table.max_payout
    pooled: bool = False  # its own lines do not ask who holds which of the six cards

    def __eq__(self, other: object) -> bool:
        """A game may give it another title, and it is still the same one."""
        return isinstance(other, Bet) and self.name == other.name

    def __ne__(self, other: object) -> bool:
        return not self == other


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


def section_of(name: str, titles: Titles = NO_TITLES) -> Section:
    """The section with a name such as `pair_plus`, `bets.hot_3` or `wagers.blind`."""
    if not (section := SECTIONS.get(name)):
        own = name.partition(".")[2]
        bet = own if name.startswith(OF_BETS) else ANTE_PLAY.name
        section = Section(name, own.replace("_", " ").title(), bet)
    return section._replace(title=titles[section.key]) if section.key in titles else section


def bet_of(section: Section, titles: Titles = NO_TITLES) -> Bet:
    if not (bet := BETS.get(section.bet)):
        section = section_of(section.name, titles) if titles else section
        rule = f"{section.title} pays on the first of its lines that holds, and otherwise loses."
        return Bet(section.bet, section.title, section, section.bet, rule)
    if title := titles.get(bet.name):
        rule = re.sub(rf"(?i)^(?:the )?{bet.title}", lambda _: title, bet.rule)
        return bet._replace(title=title, section=section_of(bet.section.name, titles), rule=rule)
    return bet


@cache
def builtin_ladder(name: str) -> Ladder:
    texts = BUILTIN["lines"].get(name, {})
    return Ladder(name, tuple(Line(line, parse_condition(text)) for line, text in texts.items()))
