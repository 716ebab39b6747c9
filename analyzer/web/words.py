"""What the page calls its controls, and the keys and figures that a game file has names for."""

from collections.abc import Mapping

from analyzer.english import capitalized
from analyzer.errors import Value
from analyzer.game.keys import FORFEITS, KEYS
from analyzer.game.model import Game
from analyzer.game.paytable import BETS, OF_BETS, section_of
from analyzer.gamefiles.names import (
    BET_MEASURES,
    BET_NAMES,
    BONUS_MEASURES,
    LINE_MEASURES,
    ROUND,
    ROUND_MEASURES,
    FigureName,
    countable_lines,
    paid_lines,
)

# By the name of the library's argument, or of whatever else an error asks for.
_CONTROLS = {
    "stakes": "its “Stake”",
    "claims": "one of the “Figures to check”",
    "jackpot": "the “Jackpot meter”",
    "seed": "the “Seed of the meter”",
    "contribution": "the “Contribution”",
    "growth": "its seed and contribution",
    "bet": "the right one",
    "pays": "one under “Add a bet”",
    "read_as": "“Bet of a table with no heading”",
    "accept_rules": "press “Accept the rules”",
    "settle": "Settle it, and then “Go on without the source”",
    "accepted": "by a person",
    "hand": "“One hand”",
    "seen": "the dealer's card",
    "min_edge": "“Least house edge”",
    "max_edge": "“Greatest house edge”",
    "min_rtp": "“Least return”",
    "max_rtp": "“Greatest return”",
    "rounds_per_hour": "“Rounds an hour”",
    "hours": "“Hours”",
    "share": "“Share of rounds”",
    "change": "one with “Keep this game”",
}
_GROUPS = {
    "[lines]": "“Your own lines”",
    "[raises]": "“Raises”",
    FORFEITS: "“A fold loses this bet”",
}


def on_the_page(name: str, value: Value) -> str:
    """
    >>> on_the_page("settings", {"rules.ties": "player"}), on_the_page("hours", "24")
    ('“Player wins” under “Ties”', '24 under “Hours”')
    """
    if name == "settings" and isinstance(value, Mapping):
        ((key, setting),) = value.items()
        if key not in KEYS or key == FORFEITS:
            return key_words(key)
        return f"“{KEYS[key].choices.get(str(setting), setting)}” under {key_words(key)}"
    if name in ("key", "figure"):
        return key_words(str(value)) if name == "key" else figure_words(str(value))
    if name == "seen" and value:
        return str(value)
    control = _CONTROLS.get(name, name)
    has_example = name not in ("pays", "read_as") and isinstance(value, str)
    return f"{value} under {control}" if has_example else control


def key_words(key: str) -> str:
    """
    >>> key_words("rules.ties"), key_words("stakes.pair_plus"), key_words("[wagers.blind]")
    ('“Ties”', 'the stake of Pair Plus', 'Blind')
    """
    section, _, name = key.partition(".")
    if key in _GROUPS or key in KEYS:
        return _GROUPS.get(key) or f"“{KEYS[key].label}”"
    if key.startswith("["):
        return section_of(key.strip("[]")).title
    if section == "stakes":
        return f"the stake of {_bet_title(name)}"
    return figure_words(name) if section == "claims" else f"the line “{line_name(name)}”"


def line_name(line: str) -> str:
    """In words that read back as the same line."""
    return line.replace("_", " ").capitalize()


def _bet_title(name: str) -> str:
    return BET_NAMES[name].title if name in BET_NAMES else section_of(OF_BETS + name).title


def figure_words(figure: str) -> str:
    """
    >>> figure_words("pair_plus.rtp"), figure_words("prime.probability.three_same_color")
    ('Pair Plus return to player', 'Prime probability of three same color')
    """
    if figure in BONUS_MEASURES:
        return capitalized(BONUS_MEASURES[figure].title)
    name = FigureName(*figure.split(".", 2))
    line = f" of {line_name(name.line).lower().replace('.', ' ')}" if name.line else ""
    owner = "Whole round" if name.owner == ROUND else _bet_title(name.owner)
    return f"{owner} {name.definition.title}{line}"


def figures_of(game: Game) -> list[str]:
    """The names of all that can be claimed of a game, or of a bet that it may yet be given."""
    figures = [*BONUS_MEASURES, *(f"{ROUND}.{measure}" for measure in ROUND_MEASURES)]
    for bet in (*game.bets, *BETS.values()):
        own = countable_lines(bet.section, game.paytables.get(bet.section.name))
        lines = (*own, *paid_lines(game, bet))
        figures += [f"{bet.name}.{measure}" for measure in BET_MEASURES]
        figures += [f"{bet.name}.{measure}.{line}" for measure in LINE_MEASURES for line in lines]
    return figures
