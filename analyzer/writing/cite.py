"""A figure in one sentence that stands alone."""

import html
import shlex
from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.game.bets import ANTE_PLAY, ENVY, OF_WAGERS, SIX_CARD_BONUS, Bet
from analyzer.game.conditions import OTHER
from analyzer.game.figures import ROUND, FigureName
from analyzer.game.model import Game
from analyzer.game.paytable import label
from analyzer.game.rules import Rules
from analyzer.questions.figures import Figure, figure
from analyzer.version import VERSION
from analyzer.writing import escapes, words
from analyzer.writing.document import Document, Paragraph, counted
from analyzer.writing.formats import FORMATS, checked_places, format_named
from analyzer.writing.gamefile import settings_of
from analyzer.writing.playing import strategy_words

PLACES = 4


class Citation(NamedTuple):
    figure: Figure
    shown: str  # the rounded figure alone
    statement: str
    command: str

    def __str__(self) -> str:
        return self.written()

    def written(self, format: str = "text", *, bare: bool = False) -> str:
        """The sentence, or with `bare` only the number, in one of the output formats."""
        format = format_named(format)
        styles: dict[str, tuple[Callable[[str], str], Callable[[str], str]]] = {
            "markdown": (escapes.markdown, "`{}`".format),
            "latex": (escapes.latex, lambda command: rf"\texttt{{{escapes.latex(command)}}}"),
            "html": (html.escape, lambda command: f"<code>{html.escape(command)}</code>"),
        }
        escape, code = styles.get(format, (str, str))
        sentence = f"{escape(self.statement)}; to reproduce it, run: {code(self.command)}"
        if format not in ("json", "csv"):
            return escape(self.shown) if bare else sentence
        value = self.figure.value
        data = {
            "figure": str(self.figure.name),
            "value": sqrt(value) if self.figure.is_root else value,
            "rounded": self.shown,
            "sentence": sentence,
            "command": self.command,
            "version": VERSION,
        }
        return FORMATS[format](
            Document([Paragraph(self.shown if bare else sentence)], data), None
        ).rstrip()


def cite(game: Game, name: str, *, places: int | None = None) -> Citation:
    """The figure with its fraction, its terms, and a command that gives it again with no file."""
    analysis, places = analyze(game), checked_places(places)
    found = figure(analysis, name)
    shown = found.shown(PLACES if places is None else places)
    in_round = found.name.owner == ROUND
    bets = game.staked if in_round else [analysis.bets[found.name.owner].bet]
    cited = _cut_down(game, bets, in_round=in_round)
    if in_round:
        subject, against = f"one round ({words.stakes_words(game)})", "in money"
    else:
        unit = "Ante" if bets == [ANTE_PLAY] else "unit staked"
        subject, against = bets[0].title, found.name.kind.meaning.format(unit=unit)
    if line := found.name.line:
        subject = f"{'any unpaid hand' if line == OTHER else label(line).lower()} on {subject}"
    statement = (
        f"In Three Card Poker, the {found.name.kind.title} of {subject} is {shown} (exactly "
        f"{found.exact}), {against}, given that {'; '.join(_terms(analysis, cited, in_round))}; "
        f"threecard {VERSION} counted all {game.rules.shoe.deals:,} deals"
    )
    return Citation(found, shown, statement, _command(cited, found.name, places))


def _cut_down(game: Game, bets: list[Bet], *, in_round: bool) -> Game:
    """The game with only what the figure depends on."""
    paytables = {s.name: game.paytables[s.name] for bet in bets for s in game.sections_of(bet)}
    rules, has_ante = game.rules, ANTE_PLAY in bets
    forfeits = tuple(bet.name for bet in bets if has_ante and bet.name in rules.fold_forfeits)
    metered = any(pay.kind == "jackpot" for pays in paytables.values() for pay in pays.values())
    cited = Game(
        paytables=paytables,
        stakes={b.stake: game.stakes[b.stake] for b in bets if in_round or game.needs_stake(b)},
        max_payout=game.max_payout if in_round else None,
        jackpot=game.jackpot if metered else None,
        players=game.players if ENVY.name in paytables else 1,
        threshold=game.threshold if has_ante else None,
        lines=game.lines,
        raises=game.raises if has_ante else {},
    )
    if not has_ante:
        kept = ["ace_low", "ranking", "decks", "removed"]
        kept += ["qualifier"] * cited.asks_who_qualifies
        rules = Rules(**{key: getattr(rules, key) for key in kept})
    return cited._replace(rules=rules._replace(fold_forfeits=forfeits), lines=cited.lines_in_use)


def _terms(analysis: Analysis, game: Game, in_round: bool) -> Iterator[str]:
    for section in (section for section in game.sections if not section.name.startswith(OF_WAGERS)):
        pays = game.paytables[section.name]
        when = f", {words.bonus_words(game.rules)}" if pays and not section.staked else ""
        when += ", tried in that order" * bool(len(pays) > 1 and section.added(pays))
        yield f"{section.title} pays {words.pays_words(pays) if pays else 'nothing'}{when}"
    yield from words.line_clauses(game)
    if game.stakes and not in_round:
        yield f"the stake is {words.money(sum(game.stakes.values()))}"
    is_poker = game.bets == [SIX_CARD_BONUS] and not game.parts_in_use()
    if not is_poker and game.rules.order != Rules().order:
        yield words.ranking_words(game.rules)
    yield from words.shoe_clauses(game.rules)
    if ANTE_PLAY not in game.bets and game.asks_who_qualifies:
        yield words.qualifier_words(game.rules)
    if ANTE_PLAY in game.bets:
        yield from words.ante_clauses(game)
        played = analysis.round if in_round else analysis.bets[ANTE_PLAY.name]
        assert played
        assert played.strategy
        yield f"the player follows {strategy_words(game, played.strategy)}"
    yield from words.table_clauses(game)
    if game.players > 1 and game.jackpot is None:
        yield f"there are {counted(game.players, 'player')} at the table"
    if not in_round and analysis.game.entangles(analysis.game.bets):
        yield "no cap or forfeit is applied"


def _command(game: Game, name: FigureName, places: int | None) -> str:
    tables, settings = [], list(settings_of(game))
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
