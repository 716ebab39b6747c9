"""The games that are kept: their names, their table, and what a change between them is worth."""

from dataclasses import replace

from analyzer.analysis.assumptions import amount_words
from analyzer.commands.analyze import Analysis, source_warnings
from analyzer.commands.compare import compare, named_apart
from analyzer.commands.compare.house_win import Forecast
from analyzer.commands.load import load
from analyzer.errors import InputError, at, at_argument
from analyzer.exact import parse_money, parse_number
from analyzer.game.keys import KEYS
from analyzer.game.model import Game
from analyzer.game.rule_words import unusual_clauses
from analyzer.output.document import Layout, Paragraph
from analyzer.web.rendering import Parts, rendered
from analyzer.web.state import State, WrittenGame

MODIFIED = " (modified)"
HOURS_IN_A_YEAR = 8760
SORTS = {"Table": "name", "House edge": "edge", "Hit rate": "hit_rate", "Std dev": "std_dev"}


def named(kept: list[WrittenGame]) -> list[Game]:
    """Of games with one name, the newest unchanged one keeps it. The rest say how they differ."""
    games = [written.game() for written in kept]

    def told_apart(game: Game) -> Game:
        name = game.name.removesuffix(MODIFIED)
        namesakes = [other for other in games if other.name.removesuffix(MODIFIED) == name]
        holder = [other for other in namesakes if other.name == name][-1:]
        shared = set.intersection(*(set(_terms(other)) for other in holder or namesakes))
        own = "; ".join(term for term in _terms(game) if term not in shared)
        return game._replace(name=f"{name} ({own})") if own else game

    return named_apart([*map(told_apart, games)])


def _terms(game: Game) -> list[str]:
    tables = [f"{s.title} {s.shorthand(game.paytables[s.name])}" for s in game.sections]
    return [*tables, *unusual_clauses(game), *amount_words(game)]


def chips(state: State, name: str) -> str:
    """Their buttons are no part of the comparison, so that a game which fails it can be removed."""
    games = getattr(state, name)
    return rendered("chips.html", games=zip(named(games), games, strict=True), name=name)


def comparison(state: State) -> Parts:
    games = named(state.kept)
    priced = [game for game in games if not game.gaps()]
    # Games that are kept side by side are meant to differ, so nothing marks where they do.
    compared = replace(compare(priced, sort=state.sort or None), games=()).document(Layout())
    notes = [f"{game.name} is left out: {gap.words}" for game in games for gap in game.gaps()]
    notes += compared.notes
    notes += [
        text for game in priced if not game.source for text in source_warnings(Analysis(game))
    ]
    html = rendered(
        "comparison.html", blocks=compared.blocks, notes=notes, sorts=SORTS, sort=state.sort
    )
    return {"comparison": html}


def house_win(state: State) -> Parts:
    """Of the kept games against the first of them, or else of this game alone."""
    games = [_at_the_table(game, state) for game in named(state.kept) or [state.game()]]
    with at_argument("rounds_per_hour"):
        pace = parse_number(state.rounds_per_hour)
    hours, share = state.hours.strip() or HOURS_IN_A_YEAR, state.share.strip() or None
    forecast = Forecast(games, pace, hours, share)
    blocks = [*map(Paragraph, forecast.sentences()), forecast.table()]
    notes = [note for game in games for note in game.notes]
    return {"house-win": rendered("document.html", blocks=blocks, about="House win", notes=notes)}


def _at_the_table(game: Game, state: State) -> Game:
    if state.stake.strip():
        with at("“Stake on each bet”"):
            stake = parse_money(state.stake)
        game = game._replace(stakes={bet.stake: stake for bet in game.bets if stake})
    if not game.stakes:
        raise InputError(f"{game.name} has no stakes. Give a “Stake on each bet”.")
    if state.players.strip():
        with at("“Players”"):
            game = game.having(players=KEYS["table.players"].value(state.players))
    return load(game)
