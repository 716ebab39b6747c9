"""The names of keys, bets, sections and figures, however they were typed."""

from collections.abc import Iterable
from functools import lru_cache

from analyzer.arguments import argument
from analyzer.english import listing
from analyzer.errors import InputError, quote, unknown
from analyzer.game.bets import ANTE_PLAY, BETS, OF_BETS, OF_WAGERS, SECTIONS, Bet
from analyzer.game.figures import (
    OF_BET,
    OF_BONUS,
    OF_LINE,
    OF_PLAY,
    OF_ROUND,
    OF_THE_ANTE_ALONE,
    PAYS,
    ROUND,
    FigureName,
    countable_lines,
    paid_lines,
)
from analyzer.game.model import Game
from analyzer.game.paytable import Section


@lru_cache(maxsize=512)
def key_of(text: str) -> str:
    """
    >>> key_of(" Three-of a_Kind")
    'three_of_a_kind'
    """
    return "_".join(text.lower().replace("-", " ").replace("_", " ").split())


BET_NAMES = {
    name: bet
    for bet in BETS.values()
    for name in (bet.name, bet.stake, bet.section.name, key_of(bet.title))
}
SECTION_NAMES = SECTIONS | {name: bet.section for name, bet in BET_NAMES.items()}


def bet_named(name: str, *games: Game) -> Bet:
    """A built-in bet, or one that any of these games defines."""
    if (key := key_of(name)) in BET_NAMES:
        return BET_NAMES[key]
    bets = BETS | {bet.name: bet for game in games for bet in game.bets}
    if bet := bets.get(key.removeprefix(OF_BETS)):
        return bet
    if any(OF_WAGERS + key in game.paytables for game in games):
        raise InputError(f"{key} is a wager that goes with the Ante, and no bet. Name ante.")
    raise unknown("bet", name, bets)


def section_names(*games: Game) -> dict[str, Section]:
    """Each section by any of its names. A user's may go without its `bets.` or `wagers.`."""
    sections = [section for game in games for section in game.sections]
    own = {name: section for section in sections for name in (section.key, section.name)}
    return own | SECTION_NAMES


def section_named(name: str, *games: Game) -> Section:
    if section := section_names(*games).get(key_of(name)):
        return section
    raise unknown("section", name, [*SECTIONS | {s.name: s for g in games for s in g.sections}])


def check_bonus_is_meant(game: Game, spelt: str, section: Section, lines: Iterable[str]) -> None:
    """`ante` is short for the Ante Bonus, but `ante.win` is surely about the Ante itself."""
    if section == ANTE_PLAY.section and key_of(spelt) != section.name:
        on_the_ante = game.paytables.get(OF_WAGERS + ANTE_PLAY.stake, {})
        doubtful = (line for line in lines if line in on_the_ante or line not in section.tried)
        if line := next(doubtful, None):
            raise InputError(
                f"this could be either of two tables. Write wagers.ante.{line} for the Ante "
                f"itself, or ante_bonus.{line} for its bonus."
            )


def figure_named(name: str, game: Game | None = None) -> FigureName:
    """
    >>> print(figure_named("Ante.House Edge"))
    ante_play.house_edge
    """
    game = game or Game()
    owner, measure, line = [*map(key_of, name.split(".", 2)), "", ""][:3]
    if not measure:
        raise InputError(f"{quote(name)} is not a figure. Write one such as pair_plus.house_edge.")
    if owner == ROUND:
        if line or measure not in OF_ROUND:
            if measure.startswith("table"):
                raise InputError(f"{quote(name)} cannot be cited. Take it from analyze.")
            raise unknown("figure", name.partition(".")[2], OF_ROUND)
        return FigureName(owner, measure)
    if f"{owner}.{measure}" in OF_BONUS and not line:
        return FigureName(ANTE_PLAY.name, f"{owner}.{measure}")
    if measure == PAYS and (table := section_names(game).get(owner)) and table.key != table.bet:
        owner, line = table.bet, line if table == ANTE_PLAY.section else f"{table.key}.{line}"
    if measure in OF_LINE and not line:
        raise InputError(f"{quote(name)} needs a line, as in {owner}.{measure}.straight.")
    bet, known = bet_named(owner, game), OF_LINE if line else OF_BET | OF_PLAY
    if measure not in known:
        raise unknown("figure", name.partition(".")[2], known)
    if measure in OF_THE_ANTE_ALONE and bet != ANTE_PLAY:
        raise InputError(f"only the Ante has a {measure}. Write ante_play.{measure}.")
    countable = countable_lines(bet.section, game.paytables.get(bet.section.name))
    if line and line not in (lines := paid_lines(game, bet) if measure == PAYS else countable):
        raise unknown("line", line, lines)
    return FigureName(bet.name, measure, line or None)


def bet_of_game(game: Game, name: str | None) -> Bet:
    """The bet that `--bet` names, which a game with one bet need not."""
    if name is None and len(game.bets) > 1:
        names = listing([bet.name for bet in game.bets])
        raise InputError(f"{game.name} has several bets. Add {argument('bet')} with {names}.")
    bet = game.bets[0] if name is None else bet_named(name, game)
    game.require(bet)
    return bet


def table_of_game(game: Game, name: str | None, lines: Iterable[str] = ()) -> Section:
    """The table that `--bet` names: a bet's own, or that of a wager.

    The Ante and Play may have several. It stands for the one that pays these `lines` or, with none
    given, for the Ante Bonus. Without a bonus, it stands for the wager with the most lines.
    """
    section = section_names(game).get(key := key_of(name or ""))
    if section and section in game.wager_sections:
        return section
    bet, wanted = bet_of_game(game, name), {key_of(line) for line in lines}
    if bet != ANTE_PLAY or key == bet.section.name:
        return bet.section
    wagers = sorted(game.wager_sections, key=lambda s: (s.key != key, -len(game.paytables[s.name])))
    for table in (bet.section, *wagers):
        pays = game.paytables[table.name]
        if pays and all(line in pays or line.startswith(f"{table.key}.") for line in wanted):
            return table
    return bet.section
