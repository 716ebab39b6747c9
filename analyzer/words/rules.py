"""A game's rules in words: all of them, or only those that are not as usual.

The words for each choice of a house rule stand beside it, in `game/builtin.toml`.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter

from analyzer.english import capitalized, counted, listing
from analyzer.exact import plain_rate
from analyzer.game.bets import ANTE_PLAY, OF_WAGERS, PROGRESSIVE, SIX_CARD_BONUS, Bet
from analyzer.game.cards import ACE, DECK, Shape, View, spell
from analyzer.game.conditions import ALWAYS, Line
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, Section
from analyzer.game.rules import HOUSE_RULES, Rules
from analyzer.game.wagers import ANTE, PLAY
from analyzer.words.conditions import condition_words
from analyzer.words.hands import floor_words, label, lower_label, view_words
from analyzer.words.pays import about, money, pays_words

ViewName = Callable[[View], str]
OF_THE_RANKING = ("ace_low", "ranking")
# These are woven into the account of a round. Any other house rule follows it, as an exception.
_WOVEN = ("ties", "unqualified_ante", "unqualified_play", "ante_bonus_on", *OF_THE_RANKING)


def rules_words(game: Game, *, as_data: bool = False) -> str:
    """Every rule, in sentences. As data it has the lines too, and JSON's names for the views."""
    clauses = [] if game.rules.shoe == Rules().shoe else [*shoe_clauses(game.rules)]
    clauses.append(ranking_words(game.rules))
    clauses += round_clauses(game, attrgetter("name") if as_data else view_words)
    clauses += line_clauses(game) if as_data else ()
    return " ".join(f"{capitalized(clause)}." for clause in clauses)


def unusual_clauses(game: Game) -> Iterator[str]:
    """The rules that are not the usual ones, each in a clause that can stand alone."""
    rules = game.rules
    if rules.shoe != Rules().shoe:
        yield next(shoe_clauses(rules))
    if "qualifier" in rules.unusual:
        yield qualifier_words(rules.qualifier)
    for rule in (rule for rule in rules.unusual if rule in HOUSE_RULES):
        if rule not in OF_THE_RANKING or ranks_three_cards(game):
            yield choice_words(rule, getattr(rules, rule))
    yield from _decision_clauses(game)
    yield from _table_clauses(game)


def round_clauses(game: Game, view_name: ViewName = view_words) -> Iterator[str]:
    """How a round is played and paid, once the cards are dealt and ranked."""
    yield from (*play_clauses(game, view_name), *_meter_clauses(game))


def play_clauses(game: Game, view_name: ViewName = view_words) -> Iterator[str]:
    """The same, without the meter and the other players."""
    if ANTE_PLAY in game.bets:
        yield from _ante_clauses(game, view_name)
    elif game.asks_who_qualifies:
        yield qualifier_words(game.rules.qualifier)
    yield from _table_clauses(game)


def rule_clause(game: Game, key: str) -> str:
    """One key of [rules], or the cap, whether it is as usual or not."""
    rules, name = game.rules, key.partition(".")[2]
    if name in HOUSE_RULES:
        return choice_words(name, getattr(rules, name))
    forfeits = [bet for bet in game.bets if bet.name in rules.fold_forfeits]
    match name:
        case "qualifier":
            return qualifier_words(rules.qualifier)
        case "sees":
            seen = _decision_clauses(game._replace(raises={}))
            return next(seen, "no dealer card is seen")
        case "fold_forfeits":
            return forfeit_words(forfeits) if forfeits else "a fold forfeits no side bet"
        case "max_payout":
            capped = _table_clauses(game._replace(rules=Rules()))
            return next(capped, "winnings are not capped")
    return next(shoe_clauses(rules))


def choice_words(rule: str, choice: str) -> str:
    """
    >>> choice_words("unqualified_ante", "push")
    'the Ante pushes when the dealer does not qualify'
    """
    return f"{HOUSE_RULES[rule].choices[choice].clause} {HOUSE_RULES[rule].when}".rstrip()


def qualifier_words(qualifier: Shape) -> str:
    if qualifier.ranks:
        return f"the dealer qualifies with {floor_words(qualifier)}"
    return "the dealer always qualifies"


def forfeit_words(bets: list[Bet], *, forfeited: bool = True) -> str:
    titles = listing([bet.title for bet in bets], "and")
    return f"a fold {'forfeits' if forfeited else 'does not forfeit'} {titles}"


def ranking_words(rules: Rules) -> str:
    categories = ", ".join(lower_label(category) for category in rules.order.categories[::-1])
    best = rules.order.trips[-1]
    trips = "" if best == ACE else f", with {Shape((best, best, best))} the best"
    return f"hands rank {categories}{trips}; {rules.chosen('ace_low').clause}"


def ranks_three_cards(game: Game) -> bool:
    """Whether the ranking matters. The 6 Card Bonus goes by ordinary poker, whatever it is."""
    return game.bets != [SIX_CARD_BONUS] or bool(game.parts_in_use())


def shoe_words(rules: Rules) -> str:
    decks = "one 52-card deck" if rules.decks == 1 else f"a shoe of {rules.decks} decks"
    return f"{decks}, less {spell(rules.removed)}" if rules.removed else decks


def shoe_clauses(rules: Rules) -> Iterator[str]:
    yield f"cards come from {shoe_words(rules)}"
    if rules.decks > 1:
        yield "three of one rank are three of a kind even in one suit, and a suited pair is a flush"


def _ante_clauses(game: Game, view_name: ViewName) -> Iterator[str]:
    rules = game.rules
    by_rules = [name for name in (ANTE, PLAY) if OF_WAGERS + name not in game.paytables]
    if by_rules or game.asks_who_qualifies:
        yield qualifier_words(rules.qualifier)
    if by_rules:
        yield from _showdown_clauses(rules, by_rules)
    for rule in rules.unusual:
        if rule in HOUSE_RULES and rule not in _WOVEN:
            yield f"but {choice_words(rule, getattr(rules, rule))}"
    for section in game.wager_sections:
        yield from _wager_clauses(section, game.paytables[section.name])
    yield from _decision_clauses(game, view_name)
    if game.pays(ANTE_PLAY):
        yield rules.chosen("ante_bonus_on").clause


def _showdown_clauses(rules: Rules, wagers: list[str]) -> Iterator[str]:
    """What the rules say of the Ante and the Play, or of the one that has no table."""
    titles, lead = listing([f"the {name.title()}" for name in wagers], "and"), ""
    if rules.qualifier.ranks:
        unqualified = (rules.chosen(f"unqualified_{name}").clause for name in wagers)
        yield f"against a dealer who does not, {' and '.join(unqualified)}"
        titles, lead = "both" if len(wagers) > 1 else titles, "otherwise "
    yield f"{lead}the higher hand wins {titles} at 1 to 1, and {rules.chosen('ties').clause}"


def _wager_clauses(section: Section, pays: Paytable) -> Iterator[str]:
    name = f"the {section.title}"
    if section.key not in (ANTE, PLAY):
        yield f"{name} is staked with the Ante, equal to it, and lost on a fold"
    rest = "" if ALWAYS.name in pays else ", anything else loses"
    yield f"{name} is paid by the first of these that fits: {pays_words(pays)}{rest}"


def _decision_clauses(game: Game, view_name: ViewName = view_words) -> Iterator[str]:
    """What the player may do and may see, where that is not as usual."""
    if game.raises:
        sizes = (_raise_words(size, line) for size, line in game.raises.items())
        yield f"the player folds, or raises {', or '.join(sizes)}"
    if len(game.rules.sees) == len(DECK):
        yield "the player sees one of the dealer's cards"
    elif game.rules.sees:
        groups = listing([view_name(view) for view in game.rules.sees])
        yield f"the player sees only whether one dealer card is among {groups}"


def _raise_words(size: int, line: Line) -> str:
    is_free = line.condition == ALWAYS
    when = "with any hand" if is_free else f"if {condition_words(line.condition)}"
    return f"{counted(size, 'Ante')} {when}"


def _table_clauses(game: Game) -> Iterator[str]:
    if forfeits := [bet for bet in game.bets if bet.name in game.rules.fold_forfeits]:
        yield forfeit_words(forfeits)
    if game.max_payout is not None:
        aside = ", the progressive aside" if PROGRESSIVE in game.bets else ""
        yield f"one player's winnings in a round are capped at {money(game.max_payout)}{aside}"


def _meter_clauses(game: Game) -> Iterator[str]:
    """The meter, and the players, who bring envy pays."""
    players, growth = f"{counted(game.players, 'player')} at the table", growth_words(game)
    beside = f", with {players}" if game.meter is not None and PROGRESSIVE in game.bets else ""
    if game.jackpot is not None:
        yield f"the meter is {money(game.jackpot)}{beside}"
        yield from [f"it {growth}"] if growth else []
    elif game.average_jackpot is not None:
        average = about(game.average_jackpot)
        yield f"the meter {growth}, and is taken at its average of {average}{beside}"
    if game.players > 1 and not beside:
        yield f"there are {players}"


def growth_words(game: Game) -> str:
    if game.seed is None or game.contribution is None or not game.jackpot_bets:
        return ""
    return f"starts at {money(game.seed)} and gains {plain_rate(game.contribution)} of each stake"


def line_clauses(game: Game) -> Iterator[str]:
    for name, line in game.lines_in_use.items():
        yield f'"{label(name)}" means that {condition_words(line.condition)}'


def bet_rule(game: Game, bet: Bet) -> str:
    """How a bet works. A built-in one says less where the game has changed that."""
    if bet == ANTE_PLAY and (game.raises or game.wager_sections):
        return "Having seen the hand, the player folds, or adds a Play bet. A fold loses the Ante."
    if bet.section.tried and (added := bet.section.added(game.pays(bet))):
        names = listing([f'"{lower_label(line)}"' for line in added], "and")
        return (
            f"{bet.rule} In this game, though, the {bet.section.title} table tries {names} first."
        )
    return bet.rule
