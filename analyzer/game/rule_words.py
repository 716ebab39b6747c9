"""A game's rules in English: all of them, or only those that are not as usual.

The words for each choice of a house rule stand beside it, in `builtin.toml`.
"""

from collections.abc import Callable, Iterator

from analyzer.english import capitalized, counted, listing, with_the
from analyzer.exact import plain_rate
from analyzer.game.cards import ACE, Cards, Shape, spell
from analyzer.game.conditions import ALWAYS, Line
from analyzer.game.keys import HOUSE_RULES, OF_THE_DECK, OF_THE_RANKING, OF_WHAT_IS_SEEN
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, OF_WAGERS, PROGRESSIVE, SIX_CARD_BONUS, Bet, Section
from analyzer.game.ranking import wheel
from analyzer.game.rules import Rules
from analyzer.game.settlement import ANTE, PLAY
from analyzer.game.sight import group_name
from analyzer.game.words import (
    RANK_PLURALS,
    about,
    condition_words,
    floor_words,
    group_words,
    label,
    lower_label,
    money,
    pays_words,
    turned,
)

GroupName = Callable[[Cards], str]
# The sentences on a round state these. Any other house rule follows them, as an exception.
_IN_THE_MAIN_SENTENCES = (
    "ties",
    "unqualified_ante",
    "unqualified_play",
    "ante_bonus_on",
    *OF_THE_RANKING,
)


def rules_words(game: Game, *, as_data: bool = False) -> str:
    """Every rule, in sentences. As data it has the lines too, and JSON's names for the views."""
    clauses = [*shoe_clauses(game.rules)] if has_unusual_deck(game.rules) else []
    clauses.append(ranking_words(game.rules))
    clauses += round_clauses(game, group_name if as_data else group_words)
    clauses += line_clauses(game) if as_data else ()
    return " ".join(f"{capitalized(clause)}." for clause in clauses)


def unusual_clauses(game: Game) -> Iterator[str]:
    """The rules that are not the usual ones, each in a clause that can stand alone."""
    rules = game.rules
    if has_unusual_deck(rules):
        yield f"cards come from {shoe_words(rules)}"
    yield from (
        rule_clause(game, f"rules.{key}")
        for key in ("order", "low_wins", "qualifier")
        if key in rules.unusual
    )
    for rule in (rule for rule in rules.unusual if rule in HOUSE_RULES):
        if rule not in OF_THE_RANKING or ranks_three_cards(game):
            yield choice_words(rule, rules)
    yield from _decision_clauses(game)
    yield from _table_clauses(game)


def round_clauses(game: Game, group_as: GroupName = group_words) -> Iterator[str]:
    """How a round is played and paid, once the cards are dealt and ranked."""
    yield from (*play_clauses(game, group_as), *_meter_clauses(game))


def play_clauses(game: Game, group_as: GroupName = group_words) -> Iterator[str]:
    """The same, without the meter and the other players."""
    if ANTE_PLAY in game.bets:
        yield from _ante_clauses(game, group_as)
    elif game.asks_who_qualifies:
        yield qualifier_words(game.rules)
    yield from _table_clauses(game)


def rule_clause(game: Game, key: str) -> str:
    """One key of [rules], or the cap, whether it is as usual or not."""
    rules, name = game.rules, key.partition(".")[2]
    if name in HOUSE_RULES:
        return choice_words(name, rules)
    if name in OF_WHAT_IS_SEEN:
        return _sight_words(rules, group_words)
    forfeits = [bet for bet in game.bets if bet.name in rules.fold_forfeits]
    match name:
        case "qualifier":
            return qualifier_words(rules)
        case "jokers" | "wild" | "stripped":
            only = Rules(decks=rules.decks, **{name: getattr(rules, name)})
            return f"the deck has {listing(_deck_parts(only) or ['the usual cards'], 'and')}"
        case "order":
            return f"hands rank {_categories_words(rules)}"
        case "low_wins":
            return turned("the higher hand wins", rules)
        case "fold_loses":
            return _fold_words(game)
        case "fold_forfeits":
            return forfeit_words(forfeits) if forfeits else "a fold forfeits no side bet"
        case "max_payout":
            capped = _table_clauses(game._replace(rules=Rules()))
            return next(capped, "winnings are not capped")
    return f"cards come from {shoe_words(Rules(decks=rules.decks, removed=rules.removed))}"


def choice_words(rule: str, rules: Rules) -> str:
    """
    >>> choice_words("unqualified_ante", Rules(unqualified_ante="push"))
    'the Ante pushes when the dealer does not qualify'
    """
    return f"{_clause(rule, rules)} {HOUSE_RULES[rule].when}".rstrip()


def _clause(rule: str, rules: Rules) -> str:
    """That of a house rule, as the other rules make it read."""
    if rule == "ranking" and rules.order:  # the order is its own rule, and only this is left
        return f"{Shape((rules.hand_ranking.trips[-1],) * 3)} is the highest three of a kind"
    ace, *lowest = wheel(rules.hand_ranking.ranks, 3)
    low_straight = str(Shape((ace, *lowest[::-1]))) if lowest[1:] and ace not in lowest else "A-2-3"
    return turned(rules.chosen(rule).clause, rules).replace("A-2-3", low_straight)


def qualifier_words(rules: Rules) -> str:
    if rules.qualifier.ranks:
        return f"the dealer qualifies with {floor_words(rules.qualifier, rules)}"
    return "the dealer always qualifies"


def forfeit_words(bets: list[Bet], *, forfeited: bool = True) -> str:
    titles = listing([bet.title for bet in bets], "and")
    return f"a fold {'forfeits' if forfeited else 'does not forfeit'} {titles}"


def ranking_words(rules: Rules) -> str:
    best = rules.hand_ranking.trips[-1]
    top = "highest" if rules.low_wins else "best"
    trips = "" if best == ACE else f", with {Shape((best, best, best))} the {top}"
    low = "; the lower hand wins, with aces high" * rules.low_wins
    return f"hands rank {_categories_words(rules)}{trips}; {_clause('ace_low', rules)}{low}"


def _categories_words(rules: Rules) -> str:
    return ", ".join(map(lower_label, rules.hand_ranking.categories[::-1]))


def ranks_three_cards(game: Game) -> bool:
    """Whether the ranking matters. The 6 Card Bonus goes by ordinary poker, whatever it is."""
    return game.bets != [SIX_CARD_BONUS] or bool(game.parts_in_use())


def has_unusual_deck(rules: Rules) -> bool:
    return any(key in OF_THE_DECK for key in rules.unusual)


def shoe_words(rules: Rules) -> str:
    """
    >>> shoe_words(Rules(jokers=1, stripped=(8,), wild=(0,)))
    'one 49-card deck with no tens, 1 joker and twos wild'
    """
    size = rules.full_shoe.size // rules.decks
    words = f"one {size}-card deck" if rules.decks == 1 else f"a shoe of {rules.decks} decks"
    parts = _deck_parts(rules)
    words += f" with {listing(parts, 'and')}" if parts else ""
    return f"{words}, less {spell(rules.removed)}" if rules.removed else words


def _deck_parts(rules: Rules) -> list[str]:
    lacking, wild = (
        [RANK_PLURALS[rank] for rank in of[::-1]] for of in (rules.stripped, rules.wild)
    )
    parts = [f"no {listing(lacking)}"] if lacking else []
    parts += [counted(rules.jokers, "joker") + " in each" * (rules.decks > 1)] * bool(rules.jokers)
    parts += [f"{listing(wild, 'and')} wild"] if wild else []
    return parts


def shoe_clauses(rules: Rules) -> Iterator[str]:
    yield f"cards come from {shoe_words(rules)}"
    if rules.decks > 1:
        yield "three of one rank are three of a kind even in one suit, and a suited pair is a flush"
    if rules.stripped:
        yield "straights close over the ranks that the deck lacks"
    if rules.hand_ranking.wild:
        card, best = "wild card" if rules.wild else "joker", "lowest" if rules.low_wins else "best"
        card = "joker or other wild card" if rules.wild and rules.jokers else card
        yield f"a {card} stands for any card that the hand lacks, whichever makes it {best}"


def _ante_clauses(game: Game, group_as: GroupName) -> Iterator[str]:
    rules = game.rules
    by_rules = [name for name in (ANTE, PLAY) if OF_WAGERS + name not in game.paytables]
    if by_rules or game.asks_who_qualifies:
        yield qualifier_words(rules)
    if by_rules:
        yield from _showdown_clauses(rules, by_rules)
    for rule in rules.unusual:
        if rule in HOUSE_RULES and rule not in _IN_THE_MAIN_SENTENCES:
            yield f"but {choice_words(rule, rules)}"
    for section in game.wager_sections:
        yield from _wager_clauses(game, section)
    yield from _decision_clauses(game, group_as)
    if game.pays(ANTE_PLAY):
        yield rules.chosen("ante_bonus_on").clause


def _showdown_clauses(rules: Rules, wagers: list[str]) -> Iterator[str]:
    """What the rules say of the Ante and the Play, or of the one that has no table."""
    titles, lead = listing([f"the {name.title()}" for name in wagers], "and"), ""
    if rules.qualifier.ranks:
        unqualified = (_clause(f"unqualified_{name}", rules) for name in wagers)
        yield f"against a dealer who does not, {' and '.join(unqualified)}"
        titles, lead = "both" if len(wagers) > 1 else titles, "otherwise "
    wins = turned("the higher hand wins", rules)
    yield f"{lead}{wins} {titles} at 1 to 1, and {rules.chosen('ties').clause}"


def _wager_clauses(game: Game, section: Section) -> Iterator[str]:
    name, pays = with_the(section.title), game.paytables[section.name]
    if section.key not in (ANTE, PLAY):
        lost = (
            ", equal to it, and lost on a fold"
            if game.rules.fold_loses == 1
            else ", and equal to it"
        )
        yield f"{name} is staked with the Ante{lost}"
    rest = "" if ALWAYS.name in pays else ", anything else loses"
    yield f"{name} is paid by the first of these that fits: {pays_words(pays, game)}{rest}"


def _decision_clauses(game: Game, group_as: GroupName = group_words) -> Iterator[str]:
    """What the player may do and may see, where that is not as usual."""
    if game.raises:
        sizes = (_raise_words(size, line, game) for size, line in game.raises.items())
        yield f"the player folds, or raises {', or '.join(sizes)}"
    if game.rules.fold_loses != 1:
        yield _fold_words(game)
    if game.rules.sees:
        yield _sight_words(game.rules, group_as)


def _fold_words(game: Game) -> str:
    added = [with_the(one.title) for one in game.wager_sections if one.key not in (ANTE, PLAY)]
    share = game.rules.fold_loses
    lost = "" if share == 1 else f"{plain_rate(share)} of "
    return f"a fold loses {listing([lost + name for name in ('the Ante', *added)], 'and')}"


def _sight_words(rules: Rules, group_as: GroupName) -> str:
    if not (sight := rules.sight).cards:
        return "no dealer card is seen"
    number = ("one", "two", "all three")[sight.cards - 1]
    words = f"the player sees {number} of the dealer's cards"
    if not sight.is_by_card:
        cards = "one dealer card" if sight.cards == 1 else f"each of {number} dealer cards"
        groups = listing([*map(group_as, sight.groups)])
        words = f"the player sees only whether {cards} is among {groups}"
    if sight.unseen:
        words = f"in {plain_rate(rules.sees_rate)} of rounds {words}"
    if sight.wrong:
        other = "card" if sight.is_by_card else "group"
        words += f", but takes it for another {other} {plain_rate(rules.misread)} of the time"
    return words


def _raise_words(size: int, line: Line, game: Game) -> str:
    is_free = line.condition == ALWAYS
    when = "with any hand" if is_free else f"if {condition_words(line.condition, game)}"
    return f"{counted(size, 'Ante')} {when}"


def _table_clauses(game: Game) -> Iterator[str]:
    if forfeits := [bet for bet in game.bets if bet.name in game.rules.fold_forfeits]:
        yield forfeit_words(forfeits)
    if (cap := game.settings.max_payout) is not None:
        aside = ", the progressive aside" if PROGRESSIVE in game.bets else ""
        yield f"one player's winnings in a round are capped at {money(cap)}{aside}"


def _meter_clauses(game: Game) -> Iterator[str]:
    """The meter, and the players, who bring envy pays."""
    players, growth = f"{counted(game.settings.players, 'player')} at the table", growth_words(game)
    beside = f", with {players}" if game.meter is not None and PROGRESSIVE in game.bets else ""
    if game.settings.jackpot is not None:
        yield f"the meter is {money(game.settings.jackpot)}{beside}"
        yield from [f"it {growth}"] if growth else []
    elif game.average_jackpot is not None:
        average = about(game.average_jackpot)
        yield f"the meter {growth}, and is taken at its average of {average}{beside}"
    if game.settings.players > 1 and not beside:
        yield f"there are {players}"


def growth_words(game: Game) -> str:
    seed, contribution = game.settings.seed, game.settings.contribution
    if seed is None or contribution is None or not game.jackpot_bets:
        return ""
    return f"starts at {money(seed)} and gains {plain_rate(contribution)} of each stake"


def line_clauses(game: Game) -> Iterator[str]:
    for name, line in game.lines_in_use.items():
        meaning = condition_words(line.condition, game)
        yield f'"{label(name, game.titles)}" means that {meaning}'


def bet_rule(game: Game, bet: Bet) -> str:
    """How a bet works. A built-in one says less where the game has changed that."""
    if bet == ANTE_PLAY and (game.raises or game.wager_sections or game.rules.fold_loses != 1):
        fold = capitalized(_fold_words(game._replace(paytables={})))
        return f"Having seen the hand, the player folds, or adds a Play bet. {fold}."
    if bet.name == "prime" and game.rules.hand_ranking.wild:
        bet = bet._replace(
            rule=f"{bet.rule} A wild card has the colour it is dealt in, and a joker none."
        )
    if bet.section.tried and (added := bet.section.added(game.pays(bet))):
        names = listing([f'"{lower_label(line, game.titles)}"' for line in added], "and")
        return (
            f"{bet.rule} In this game, though, the {bet.section.title} table tries {names} first."
        )
    return bet.rule
