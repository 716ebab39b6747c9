"""`cite`: a figure in one sentence that stands alone."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from math import sqrt
from typing import NamedTuple

from analyzer import __version__
from analyzer.analysis.assumptions import (
    all_clauses,
    amount_words,
    cut_down,
    deal_clauses,
    meter_words,
    pays_in_brief,
    rules_of_the_deal,
)
from analyzer.analysis.figures import Figure, Threshold
from analyzer.analysis.playing import strategy_words
from analyzer.commands.analyze import Analysis, figure
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.counting.strategy import Strategy
from analyzer.english import counted, listing, with_the
from analyzer.game.model import UNREAD_RULE, UNREAD_TEXT, Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, LOSE, Section
from analyzer.game.ranking import OTHER
from analyzer.game.rule_words import play_clauses, qualifier_words, unusual_clauses
from analyzer.game.words import (
    EVENTS,
    hand_name,
    lower_label,
    money,
    pay_verb,
    pays_words,
    stakes_words,
    turned,
    unit_words,
)
from analyzer.gamefiles.catalog import is_an_entry
from analyzer.gamefiles.names import (
    BONUS_MEASURES,
    PAYS,
    RETURN,
    ROUND,
    THRESHOLD,
    FigureName,
    paid_lines,
)
from analyzer.gamefiles.remarks import left_open
from analyzer.gamefiles.settings import settings_to_type
from analyzer.output.answer import Answer, Tables, render
from analyzer.output.document import Data, Document, Layout, Paragraph, Table, rarity
from analyzer.output.formats import FORMATS, checked_places, format_named
from analyzer.output.latex import as_command, escape_latex, ragged
from analyzer.output.text import escape_html, escape_markdown
from analyzer.publish.command import as_options

MOST_WORDS = 43  # 45 with the version; past that, a catalog game goes by its name

Escape = Callable[[str], str]
# How each format writes words, and how it writes a command.
STYLES: dict[str, tuple[Escape, Escape]] = {
    "markdown": (escape_markdown, "`{}`".format),
    "latex": (escape_latex, as_command),
    "html": (escape_html, lambda command: f"<code>{escape_html(command)}</code>"),
}


@dataclass(frozen=True, repr=False)
class Citation(Answer):
    figure: Figure | Threshold
    shown: str  # the rounded figure alone
    statement: str
    command: str  # that gives the figure again with no file
    full: bool
    places: int | None

    def __str__(self) -> str:
        return self.written()

    def summary(self) -> str:
        return f"of {self.figure.name}: {self.shown}"

    def written(self, format: str = "text", *, bare: bool = False) -> str:
        """The sentence, or with `bare` only the number, in one of the output formats."""
        format = format_named(format)
        if format == "json":
            return render(self, format).rstrip()
        if format == "csv":
            cell = Table([self._rounded if bare else self.written()], [])
            return FORMATS[format](Document([cell]), None).rstrip()
        escape, code = STYLES.get(format, (str, str))
        if bare:
            return escape(self.shown)
        if not self.full:
            return f"{escape(self.statement)}."
        sentence = f"{escape(self.statement)}; to reproduce it, run: {code(self.command)}"
        return ragged(sentence) if format == "latex" else sentence

    @property
    def _rounded(self) -> str:
        found = self.figure
        return found.rounded(self.places) if isinstance(found, Figure) else found.value

    def document(self, layout: Layout) -> Document:
        found, sentence = self.figure, self.written()
        is_root = isinstance(found, Figure) and found.is_root
        data: Data = {
            "figure": str(found.name),
            "value": sqrt(Fraction(found.value)) if is_root else found.value,
            "rounded": self._rounded,
            "sentence": sentence,
            "command": self.command,
            "version": __version__,
        }
        return Document([Paragraph(sentence)], data, found.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"citation": lambda: [Table([self.written()], [])]}


def cite(
    game: Source,
    name: str,
    *,
    places: int | None = None,
    full: bool = False,
    rates: str | None = None,
) -> Citation:
    """The figure with its fraction and what it rests on. `full` spells out every pay and rule."""
    game, places = load(game), checked_places(places)
    analysis = Analysis(game)
    found = figure(analysis, name).with_rates(rates)
    in_round = found.name.owner == ROUND
    bets = game.staked if in_round else [analysis.bets[found.name.owner].bet]
    cited = cut_down(game, bets, in_round=in_round)
    played = analysis.round if in_round else analysis.bets[found.name.owner]
    terms = _Terms(cited, played.strategy if played else None, in_round, game.has_cap_or_forfeit)
    statement = f"In Three Card Poker, {_fact(found, cited, places)}"
    if full:
        statement += _in_full(found, terms)
    else:
        given = _in_brief(found.name, terms)
        statement += _basis(found.name, cited) + _exactly(found)
        if len(f"{statement}{given}".split()) > MOST_WORDS and is_an_entry(game):
            given = f", in the catalog game {game.name}"
        statement += f"{given} (threecard {__version__})"
    if any(one.code in (UNREAD_TEXT, UNREAD_RULE) for one in left_open(game)):
        statement += "; its source has unread text or rules, which may change this figure"
    command = _command(cited, found.name, as_options(places=places, rates=rates))
    return Citation(found, found.shown(places), statement, command, full, places)


class _Terms(NamedTuple):
    game: Game  # cut down to what the figure depends on
    strategy: Strategy | None
    in_round: bool
    has_cap_or_forfeit: bool  # of the whole game


def _fact(found: Figure | Threshold, game: Game, places: int | None) -> str:
    name = found.name
    if isinstance(found, Threshold):
        but = f", though {counted(found.hands_excepted, 'hand')} as good or better fold"
        last = "highest" if game.rules.low_wins else "weakest"
        return f"the {last} hand to play is {found.value}{but if found.hands_excepted else ''}"
    if found.pay:
        section, line = paid_lines(game, game.bets[0])[name.line or ""]
        verb = "pushes" if section.staked and not found.pay.amount else pay_verb(found.pay)
        title = with_the(section.title) if section.bet == ANTE_PLAY.name else section.title
        return f"{title} {verb} on {_line(game, line)}"
    shown = found.shown(places)
    if name.definition.unit in ("rarity", "odds") and places is None:
        shown = rarity(found.value).text().removesuffix(".0")
    if name.definition.unit == "odds":
        return f"the {_subject(name, game)} are {shown} to 1"
    shown = f"1 in {shown}" if name.definition.unit == "rarity" else shown
    return f"the {_subject(name, game)} is {shown}"


def _subject(name: FigureName, game: Game) -> str:
    title = "chance" if name.definition.unit == "rarity" else name.definition.title
    if name.owner == ROUND:
        return f"{title} for one round ({stakes_words(game)})"
    if name.measure in ("qualify_rate", *BONUS_MEASURES):
        return title
    (bet,) = game.bets
    if not name.line:
        return f"{title} on {bet.title}"
    word = {"count": "for", "odds": "against"}.get(name.definition.unit, "of")
    if name.measure == RETURN and bet == ANTE_PLAY:
        section, line = paid_lines(game, bet).get(name.line, (bet.section, OTHER))
        hand = _line(game, line) + _paid_apart(game, section, line)
        return f"{title} of {hand} on {with_the(section.title)}"
    hand = _line(game, name.line) + _paid_apart(game, bet.section, name.line)
    return f"{title} {word} {hand} on {bet.title}"


def _paid_apart(game: Game, section: Section, line: str) -> str:
    """The count of a line leaves out whatever the table pays before it."""
    pays = game.paytables[section.name]
    if line != OTHER and section.added(takewhile(line.__ne__, section.lines_with(pays))):
        return " (less the lines paid before it)"
    better = list(takewhile(line.__ne__, section.in_order({**pays, line: LOSE})))
    within = [other for other in better if section.paid_line({line: LOSE}, other)]
    return f" other than {_line(game, within[-1])}" if within else ""


def _line(game: Game, line: str) -> str:
    if line in game.lines or line in game.titles:
        return f'"{lower_label(line, game.titles)}"'
    return (
        "any unpaid hand"
        if line == OTHER
        else turned(EVENTS.get(line, ""), game.rules) or hand_name(line)
    )


def _exactly(found: Figure | Threshold) -> str:
    if isinstance(found, Threshold) or found.pay:
        return ""
    if found.value.denominator == 1 and found.name.definition.unit not in ("rate", "root"):
        return ""
    words = {"rarity": "1 in {}", "odds": "{} to 1"}.get(found.name.definition.unit, "{}")
    return f" (exactly {words.format(found.exact)})"


def _basis(name: FigureName, game: Game) -> str:
    return f" {name.definition.basis.format(unit=unit_words(game.bets))}".rstrip()


def _in_brief(name: FigureName, terms: _Terms) -> str:
    """Only what this figure depends on, and of the rules only those that are not as usual."""
    game = terms.game
    if name.measure == PAYS:
        section, _ = paid_lines(game, game.bets[0])[name.line or ""]
        run = pays_in_brief(section, game.paytables[section.name])
        return f", in the paytable {run}" if run else ""
    is_of_the_cards = name.measure == "qualify_rate" or (
        name.line not in (None, OTHER) and name.measure != RETURN
    )
    if is_of_the_cards:
        asks = game.asks_who_qualifies or not name.line
        rules = rules_of_the_deal(game.rules, with_qualifier=asks)
        game = game._replace(rules=rules, raises={})
        if game.wager_sections:  # its other rules are not the usual ones, and do not matter here
            clauses = [*deal_clauses(game)]
            clauses += [qualifier_words(rules)] if asks else []
            return f", where {'; '.join(clauses)}"
        given = []
    else:
        given = list(_given(name, terms))
    if game.wager_sections:  # they replace the usual rules, so those that are left are spelt out
        clauses = [*deal_clauses(game), *play_clauses(game)]
        return f", with {listing(given, 'and')}, where {'; '.join(clauses)}"
    if departures := "; ".join(unusual_clauses(game)):
        lead = f"with {listing(given, 'and')}, " if given else ""
        return f", {lead}under the usual rules except that {departures}"
    return f", with {listing([*given, 'the usual rules'], 'and')}"


def _given(name: FigureName, terms: _Terms) -> Iterator[str]:
    game = terms.game
    # With nobody else at the table, envy pays are never paid.
    for section in (
        section for section in game.sections if section != ENVY or game.settings.players > 1
    ):
        yield from [] if section in game.wager_sections else [_pays(game, section)]
    yield from meter_words(game) if terms.in_round else amount_words(game)
    if name.measure == THRESHOLD and game.settings.threshold is None:
        yield "best play"
    elif terms.strategy:
        yield strategy_words(game, terms.strategy).replace("(play ", "(")
    if terms.has_cap_or_forfeit and not terms.in_round:
        yield "no cap or forfeit applied"


def _pays(game: Game, section: Section) -> str:
    pays = game.paytables[section.name]
    if not pays:
        return f"no {section.title}"
    is_the_subject = [bet.section for bet in game.bets] == [section] and section.staked
    title = "" if is_the_subject else f"{section.title} "
    if run := pays_in_brief(section, pays):
        return f"{title}{run}" if len(game.bets) > 1 else f"{title}pays of {run}"
    order = ", in that order" if len(pays) > 1 and section.added(pays) else ""
    return f"the {title}paytable ({pays_words(pays, game)}{order})"


def _in_full(found: Figure | Threshold, terms: _Terms) -> str:
    game = terms.game
    meaning = found.name.definition.meaning.format(unit=unit_words(game.bets))
    clauses = list(all_clauses(game))
    if game.stakes and not terms.in_round:
        clauses.append(f"the stake is {money(sum(game.stakes.values()))}")
    if terms.strategy:
        clauses.append(f"the player follows {strategy_words(game, terms.strategy)}")
    if terms.has_cap_or_forfeit and not terms.in_round:
        clauses.append("no cap or forfeit is applied")
    meaning = "in money" if terms.in_round and found.name.definition.unit != "rate" else meaning
    return (
        f"{_exactly(found)}, {meaning}{meaning and ', '}given that {'; '.join(clauses)}; "
        f"threecard {__version__} counted all {game.rules.shoe.deals:,} deals"
    )


def _command(game: Game, name: FigureName, options: list[str]) -> str:
    tables, settings = [], list(settings_to_type(game))
    for section in game.sections:
        pays = game.paytables[section.name]
        own = {line: pay for line, pay in pays.items() if line in section.tried}
        tables += [f"{section.name}:{section.shorthand(own)}"] if section.tried else []
        settings += [(f"{section.name}.{line}", pays[line].brief) for line in section.added(pays)]
    # With no built-in table to start from, a user's bet is added to the standard game.
    command = ["threecard", "cite", *tables[:1]]
    for table in tables[1:]:
        command += ["--pays", table]
    for key, value in settings:
        command += ["--set", f"{key}={value}"]
    command += ["--figure", str(name), *options]
    return shlex.join(command)
