"""Where games that should agree do not: a felt, a rack card and the approved rules, say."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyzer.analysis.assumptions import cut_down
from analyzer.english import distinct
from analyzer.errors import quote
from analyzer.game.keys import KEYS
from analyzer.game.model import (
    DOUBTFUL_READING,
    UNREAD_RULE,
    UNREAD_TEXT,
    Game,
    Quote,
    raises_meant,
)
from analyzer.game.paytable import ANTE_PLAY, Bet, Section
from analyzer.game.words import lower_label, money, titles_of
from analyzer.gamefiles.catalog import is_published
from analyzer.gamefiles.remarks import RuleBasis, bases, left_open, unread_text
from analyzer.gamefiles.settings import LINES, RAISES, settings_to_type
from analyzer.output.document import Block, Cell, Data, Heading, Paragraph, Table, worded

SIDE_BY_SIDE = 4  # more games than this run down the page instead
MARK = "*"
AGREE = "No difference was found in the pays or the rules. A rule that is not stated is assumed."


class Term(NamedTuple):
    """What one game says of one thing."""

    text: str
    meant: object  # equal for two that differ only in their spelling


class Difference(NamedTuple):
    key: str  # as in a game file
    heading: str
    terms: list[Term | None]  # for each game; None where it has no bet that this bears on

    @property
    def marked(self) -> list[bool]:
        """Which games differ from the first that has a say."""
        meanings = [term.meant for term in self.terms if term]
        return [term is not None and term.meant != meanings[0] for term in self.terms]

    def data(self) -> Data:
        values = [term and term.text for term in self.terms]
        return {"key": self.key, "values": values, "differs": self.marked}


def differences(games: Sequence[Game]) -> list[Difference]:
    return [
        one
        for one in (*_in_bets(games), *_in_rules(games), *_in_what_is_open(games))
        if any(one.marked)
    ]


def are_rival_sources(games: Sequence[Game]) -> bool:
    """Shorthands, catalog entries and the alternative tables of one source are meant to differ."""
    are_named = all(is_published(g) or (g.remarks and not g.remarks.source) for g in games)
    return len({game.stated.source or id(game) for game in games}) > 1 and not are_named


def difference_blocks(games: Sequence[Game], found: list[Difference]) -> list[Block]:
    if not found:
        return [Paragraph(AGREE)]
    table = differences_table(games, found)
    return [Heading("Where they differ"), table, *map(Paragraph, table.notes)]


def differences_table(games: Sequence[Game], found: list[Difference]) -> Table:
    def cell(term: Term | None, is_marked: bool) -> Cell:
        return "-" if term is None else worded(term.text, term.text + MARK * is_marked)

    names, headings = [*distinct(game.name for game in games)], [one.heading for one in found]
    cells = [[*map(cell, one.terms, one.marked)] for one in found]
    if len(games) <= SIDE_BY_SIDE:
        table = Table(("What", *names), [[h, *row] for h, row in zip(headings, cells, strict=True)])
    else:
        table = Table(("Game", *headings), [*zip(names, *cells, strict=True)])
    legend = f"A {MARK} marks what differs from the first game. Pays are to 1." if found else AGREE
    has_dashes = any(None in one.terms for one in found)
    return table.noted(
        legend
        + " A game with a dash has no bet that this bears on, and is passed over." * has_dashes
    )


def _in_bets(games: Sequence[Game]) -> Iterator[Difference]:
    offered = [{bet.name: bet for bet in game.bets} for game in games]
    for bet in {name: bet for own in offered for name, bet in own.items()}.values():
        offers = [bet.name in own for own in offered]
        yes_or_no: list[Term | None] = [Term("yes" if does else "no", does) for does in offers]
        yield Difference(bet.name, f"{bet.title} is offered", yes_or_no)
        having = [game if does else None for game, does in zip(games, offers, strict=True)]
        for section in {s.name: s for game in games for s in game.sections_of(bet)}.values():
            yield from _in_table(section, having)
        if any(game.needs_stake(bet) for game in games):  # a prize is worth more on a small stake
            stakes = [game and _stake(game, bet) for game in having]
            yield Difference(f"stakes.{bet.stake}", f"{bet.title}: stake", stakes)
        if bet == ANTE_PLAY:
            yield Difference(RAISES, "Raises", [game and _raises(game) for game in having])


def _in_table(section: Section, games: list[Game | None]) -> Iterator[Difference]:
    tables = [game.paytables.get(section.name, {}) for game in games if game]
    titles = titles_of(filter(None, games))
    listed = {line for pays in tables for line in pays}
    for line in filter(listed.__contains__, section.lines_with(*tables)):
        name = f"{section.title}: {lower_label(line, titles)}"
        yield Difference(
            f"{section.name}.{line}", name, [g and _pay(g, section, line) for g in games]
        )
        if line not in section.tried:
            conditions = [game and _condition(game, section, line) for game in games]
            yield Difference(f"{LINES}.{line}", f"{name} holds when", conditions)
    shared = [line for line in section.added(listed) if all(line in pays for pays in tables)]
    orders = [game and _order(game, section, shared) for game in games]
    yield Difference(section.name, f"{section.title}: order of lines", orders)


def _pay(game: Game, section: Section, line: str) -> Term:
    pays = game.paytables.get(section.name, {})
    if not (paid := section.paid_line(pays, line)):
        return Term("none", None)
    instead = "" if paid == line else f" (as {lower_label(paid, game.titles)})"
    return Term(pays[paid].brief + instead, pays[paid].worth)


def _condition(game: Game, section: Section, name: str) -> Term | None:
    if name not in game.paytables.get(section.name, {}):
        return None
    return Term(game.line(name).text or name, game.meant(name))


def _order(game: Game, section: Section, lines: list[str]) -> Term:
    own = [line for line in game.paytables.get(section.name, {}) if line in lines]
    return Term(", ".join(lower_label(line, game.titles) for line in own), own)


def _stake(game: Game, bet: Bet) -> Term:
    stake = game.stakes.get(bet.stake)
    return Term(money(stake) if stake else "none", stake)


def _raises(game: Game) -> Term:
    sizes = (f"{size}: {line.text or line.name}" for size, line in game.allowed.items())
    return Term("; ".join(sizes), raises_meant(game))


def _in_rules(games: Sequence[Game]) -> Iterator[Difference]:
    for path, key in KEYS.items():
        if unusual := [v for game in games if (v := game.value_of(path)) != key.default]:
            yield Difference(path, key.label, [_rule(game, path, unusual[0]) for game in games])


def _rule(game: Game, path: str, unusual: object) -> Term | None:
    key, value = KEYS[path], game.value_of(path)
    is_stated = any(rule.setting and rule.setting[0] == path for rule in game.stated.rules)
    if value == key.default and not is_stated:
        # Its silence counts only if another value would bear on one of its bets.
        other = (
            game.having(**{path.partition(".")[2]: unusual})._replace(stakes={}).with_unit_stakes()
        )
        if cut_down(other, other.bets, in_round=True).value_of(path) == key.default:
            return None
    is_assumed = RuleBasis(path, "assumed") in bases(game)
    text = dict(settings_to_type(game)).get(path, key.default_text)
    return Term(key.choices.get(text, text) + " (assumed)" * is_assumed, value)


def _in_what_is_open(games: Sequence[Game]) -> Iterator[Difference]:
    """What no setting holds may be the very thing in which two sources differ."""
    unread = ([] if game.rules_accepted else unread_text(game) for game in games)
    yield Difference(UNREAD_TEXT, "Text that was not understood", [*map(_quoted, unread)])
    others = [left_open(game._replace(rules_accepted=True)) for game in games]
    for code, heading in ((UNREAD_RULE, "Rules not applied"), (DOUBTFUL_READING, "In doubt")):
        quotes = ([one.quote for one in own if one.code == code] for own in others)
        yield Difference(code, heading, [*map(_quoted, quotes)])


def _quoted(quotes: list[Quote]) -> Term:
    more = f" and {len(quotes) - 1:,} more" if quotes[1:] else ""
    return Term(
        quote(quotes[0].text, 40) + more if quotes else "none", [one.text for one in quotes]
    )
