"""A figure in one sentence that stands alone."""

import shlex
from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.counting.analysis import Analysis
from analyzer.counting.strategy import Strategy
from analyzer.errors import listing
from analyzer.game.bets import ANTE_PLAY, ENVY
from analyzer.game.conditions import OTHER
from analyzer.game.figures import PAYS, ROUND, FigureName, paid_lines
from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.questions.figures import PLACES, Figure, Threshold, figure
from analyzer.reading.source import Source, load
from analyzer.version import VERSION
from analyzer.writing import assumptions, escapes, latex, words
from analyzer.writing.conditions import hand_name
from analyzer.writing.document import Document, Paragraph, Table, for_programs, rarity
from analyzer.writing.formats import FORMATS, checked_places, format_named
from analyzer.writing.gamefile import settings_to_type
from analyzer.writing.playing import strategy_words

Escape = Callable[[str], str]
# How each format writes words, and how it writes a command.
STYLES: dict[str, tuple[Escape, Escape]] = {
    "markdown": (escapes.markdown, "`{}`".format),
    "latex": (latex.escaped, latex.typewritten),
    "html": (escapes.html, lambda command: f"<code>{escapes.html(command)}</code>"),
}


class _Citation(NamedTuple):
    figure: Figure | Threshold
    shown: str  # the rounded figure alone
    statement: str
    command: str  # that gives the figure again with no file
    full: bool
    places: int


class Citation(Answer, _Citation):
    def __str__(self) -> str:
        return self.written()

    def _gist(self) -> str:
        return f"of {self.figure.name}: {self.shown}"

    def written(self, format: str = "text", *, bare: bool = False) -> str:
        """The sentence, or with `bare` only the number, in one of the output formats."""
        format = format_named(format)
        if format in ("json", "csv"):
            return FORMATS[format](citation_page(self, bare=bare), None).rstrip()
        escape, code = STYLES.get(format, (str, str))
        if bare:
            return escape(self.shown)
        if not self.full:
            return f"{escape(self.statement)}."
        sentence = f"{escape(self.statement)}; to reproduce it, run: {code(self.command)}"
        return latex.ragged(sentence) if format == "latex" else sentence


def citation_page(citation: Citation, *, bare: bool = False) -> Document:
    found, sentence = citation.figure, citation.written()
    data = {
        "figure": str(found.name),
        "value": sqrt(found.value) if isinstance(found, Figure) and found.is_root else found.value,
        "rounded": found.rounded(citation.places) if isinstance(found, Figure) else found.value,
        "sentence": sentence,
        "command": citation.command,
        "version": VERSION,
    }
    cell = Table([str(data["rounded"]) if bare else sentence], [])
    return Document([Paragraph(sentence), for_programs(cell)], data)


def cite(game: Source, name: str, *, places: int | None = None, full: bool = False) -> Citation:
    """The figure with its fraction and what it rests on. `full` spells out every pay and rule."""
    game, places = load(game), checked_places(places)
    analysis = Analysis(game)
    found = figure(analysis, name)
    in_round = found.name.owner == ROUND
    bets = game.staked if in_round else [analysis.bets[found.name.owner].bet]
    cited = assumptions.cut_down(game, bets, in_round=in_round)
    played = analysis.round if in_round else analysis.bets[found.name.owner]
    terms = _Terms(cited, played.strategy if played else None, in_round, game.entangles(game.bets))
    statement = f"In Three Card Poker, {_subject(found.name, cited)} is {_value(found, places)}"
    statement += (_in_full if full else _in_brief)(found, terms)
    shown_to = PLACES if places is None else places
    command = _command(cited, found.name, places)
    return Citation(found, found.shown(shown_to), statement, command, full, shown_to)


class _Terms(NamedTuple):
    game: Game  # cut down to what the figure depends on
    strategy: Strategy | None
    in_round: bool
    entangled: bool  # the whole game has a cap or a forfeit


def _subject(name: FigureName, game: Game) -> str:
    title = name.kind.title
    if name.owner == ROUND:
        return f"the {title} of one round ({words.stakes_words(game)})"
    (bet,) = game.bets
    if name.measure == PAYS:
        section, line = paid_lines(game, bet)[name.line or ""]
        return f"the {section.title} pay for {_line(line)}"
    if name.line:
        title = "chance" if name.kind.unit == "rarity" else title
        word = "for" if name.kind.unit == "count" else "of"
        return f"the {title} {word} {_line(name.line)} on {bet.title}"
    if name.measure == "qualify_rate":
        return f"the {title}"
    return f"the {title} on {bet.title}"


def _line(line: str) -> str:
    return "any unpaid hand" if line == OTHER else words.EVENTS.get(line) or hand_name(line)


def _value(found: Figure | Threshold, places: int | None) -> str:
    shown = found.shown(PLACES if places is None else places)
    if isinstance(found, Figure) and found.name.kind.unit == "rarity":
        return f"1 in {rarity(found.value).text().removesuffix('.0') if places is None else shown}"
    return shown


def _exactly(found: Figure | Threshold) -> str:
    if isinstance(found, Threshold) or found.pay:
        return ""
    if found.value.denominator == 1 and found.name.kind.unit not in ("rate", "root"):
        return ""
    return f" (exactly {'1 in ' * (found.name.kind.unit == 'rarity')}{found.exact})"


def _unit(game: Game) -> str:
    return "Ante" if game.bets == [ANTE_PLAY] else "unit staked"


def _in_brief(found: Figure | Threshold, terms: _Terms) -> str:
    name, game = found.name, terms.game
    basis = name.kind.basis.format(unit=_unit(game))
    said = f"{' ' * bool(basis)}{basis}{_exactly(found)}"
    if name.measure == PAYS:  # which no rule can change
        section, _ = paid_lines(game, game.bets[0])[name.line or ""]
        return f"{said}, with {_pays(game, section)} (threecard {VERSION})"
    given = list(_given(name, terms))
    if departures := "; ".join(assumptions.departures(game)):
        rules = f"{listing(given, 'and')}, under the usual rules except that {departures}"
    else:
        rules = listing([*given, "the usual rules"], "and")
    return f"{said}, with {rules} (threecard {VERSION})"


def _given(name: FigureName, terms: _Terms) -> Iterator[str]:
    game = terms.game
    if name.measure == "qualify_rate":  # which no pay or choice can change
        yield f"a qualifier of {words.floor_words(game.rules.qualifier)}"
        return
    # With nobody else at the table, envy pays are never paid.
    for section in (section for section in game.sections if section != ENVY or game.players > 1):
        yield _pays(game, section)
    yield from assumptions.meter(game) if terms.in_round else assumptions.amounts(game)
    if terms.strategy:
        yield strategy_words(game, terms.strategy).replace("(play ", "(")
    if terms.entangled and not terms.in_round:
        yield "no cap or forfeit applied"


def _pays(game: Game, section: Section) -> str:
    pays = game.paytables[section.name]
    if not pays:
        return f"no {section.title}"
    is_the_subject = [bet.section for bet in game.bets] == [section] and section.staked
    lead = "pays" if is_the_subject else f"{section.title} pays"
    if brief := assumptions.pays_in_brief(section, pays):
        return f"{section.title} {brief}" if len(game.bets) > 1 else f"{lead} of {brief}"
    order = ", in that order" * (len(pays) > 1 and bool(section.added(pays)))
    return f"{lead} ({words.pays_words(pays)}{order})"


def _in_full(found: Figure | Threshold, terms: _Terms) -> str:
    game, meaning = terms.game, found.name.kind.meaning.format(unit=_unit(terms.game))
    clauses = list(assumptions.in_full(game))
    if game.stakes and not terms.in_round:
        clauses.append(f"the stake is {words.money(sum(game.stakes.values()))}")
    if terms.strategy:
        clauses.append(f"the player follows {strategy_words(game, terms.strategy)}")
    if terms.entangled and not terms.in_round:
        clauses.append("no cap or forfeit is applied")
    meaning = "in money" if terms.in_round and found.name.kind.unit != "rate" else meaning
    return (
        f"{_exactly(found)}, {meaning}{', ' * bool(meaning)}given that {'; '.join(clauses)}; "
        f"threecard {VERSION} counted all {game.rules.shoe.deals:,} deals"
    )


def _command(game: Game, name: FigureName, places: int | None) -> str:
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
    command += ["--figure", str(name), *([] if places is None else ["--places", str(places)])]
    return shlex.join(command)
