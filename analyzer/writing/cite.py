"""A figure in one sentence that stands alone."""

import html
import shlex
from collections.abc import Callable, Iterator
from math import sqrt
from typing import NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.game.bets import ANTE_PLAY, BETS, ENVY, PROGRESSIVE, SECTIONS, SIX_CARD_BONUS
from analyzer.game.bets.bet import DEALS, OTHER, Bet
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

PLACES = 4
AGAINST = {
    "house_edge": "the expected loss per {unit}",
    "element_of_risk": "the expected loss per unit staked in all",
    "rtp": "1 minus the expected loss per {unit}",
    "hit_rate": "the chance of a net win",
    "variance": "of the net result per {unit}",
    "std_dev": "of the net result per {unit}",
    "average_wager": "all that is staked per {unit}",
    "break_even": "the meter at which the house edge is zero",
    "per_thousand": "per {unit}",
    "probability": "per deal",
    "combinations": "among the equally likely hands",
    "one_in": "the number of deals for each time that it is dealt",
}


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
    bets = game.staked if in_round else [BETS[found.name.owner]]
    cited = _cut_down(game, bets, in_round=in_round)
    if in_round:
        subject, against = f"one round ({words.stakes_words(game)})", "in money"
    else:
        unit = "Ante" if bets == [ANTE_PLAY] else "unit staked"
        subject, against = bets[0].title, AGAINST[found.name.measure].format(unit=unit)
    if line := found.name.line:
        subject = f"{'any unpaid hand' if line == OTHER else label(line).lower()} on {subject}"
    statement = (
        f"In Three Card Poker, the {found.name.kind.title} of {subject} is {shown} (exactly "
        f"{found.exact}), {against}, given that {'; '.join(_terms(analysis, cited, in_round))}; "
        f"threecard {VERSION} counted all {DEALS:,} deals"
    )
    return Citation(found, shown, statement, _command(cited, found.name, places))


def _cut_down(game: Game, bets: list[Bet], *, in_round: bool) -> Game:
    """The game with only what the figure depends on."""
    sections = [bet.section.name for bet in bets] + [ENVY.name] * (PROGRESSIVE in bets)
    paytables = {name: game.paytables[name] for name in sections if name in game.paytables}
    rules = game.rules
    if ANTE_PLAY not in bets:
        rules = Rules(ace_low=rules.ace_low, ranking=rules.ranking)
    forfeits = tuple(bet.name for bet in bets if in_round and bet.name in rules.fold_forfeits)
    metered = any(pay.kind == "jackpot" for pays in paytables.values() for pay in pays.values())
    return Game(
        paytables=paytables,
        rules=rules._replace(fold_forfeits=forfeits),
        stakes={b.stake: game.stakes[b.stake] for b in bets if in_round or game.needs_stake(b)},
        max_payout=game.max_payout if in_round else None,
        jackpot=game.jackpot if metered else None,
        players=game.players if ENVY.name in paytables else 1,
        threshold=game.threshold if ANTE_PLAY in bets else None,
    )


def _terms(analysis: Analysis, game: Game, in_round: bool) -> Iterator[str]:
    for name, pays in game.paytables.items():
        when = (
            f", {words.bonus_words(game.rules)}" if pays and name == ANTE_PLAY.section.name else ""
        )
        yield f"{SECTIONS[name].title} pays {words.pays_words(pays) if pays else 'nothing'}{when}"
    if game.stakes and not in_round:
        yield f"the stake is {words.money(sum(game.stakes.values()))}"
    if game.bets != [SIX_CARD_BONUS] and (game.rules.order != Rules().order):
        yield words.ranking_words(game.rules)
    yield "one 52-card deck is used"
    if ANTE_PLAY in game.bets:
        yield from words.ante_clauses(game.rules)
        played = analysis.round if in_round else analysis.bets[ANTE_PLAY.name]
        assert played
        assert played.strategy
        yield f"the player follows {words.strategy_words(game, played.strategy)}"
    yield from words.table_clauses(game)
    if game.players > 1 and game.jackpot is None:
        yield f"there are {counted(game.players, 'player')} at the table"
    if not in_round and (analysis.game.max_payout is not None or analysis.game.rules.fold_forfeits):
        yield "no cap or forfeit is applied"


def _command(game: Game, name: FigureName, places: int | None) -> str:
    first, *others = (
        f"{key}:{SECTIONS[key].shorthand(pays)}" for key, pays in game.paytables.items()
    )
    command = ["threecard", "cite", first]
    for table in others:
        command += ["--pays", table]
    for key, value in settings_of(game):
        command += ["--set", f"{key}={value}"]
    command += ["--figure", str(name), *([] if places is None else ["--places", str(places)])]
    return shlex.join(command)
