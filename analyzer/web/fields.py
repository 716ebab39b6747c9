"""What the form calls each setting, and how errors speak of it."""

from collections.abc import Mapping
from typing import NamedTuple

from analyzer.arguments import Value
from analyzer.errors import capitalized
from analyzer.game.rules import CHOICES, Rules
from analyzer.game.shoe import MAX_DECKS


class Field(NamedTuple):
    label: str
    hint: str = ""
    blank: str = ""  # what holds while it is empty
    choices: Mapping[str, str] = {}  # the words for each value that it can take, the default first


def _choice(label: str, rule: str, **words: str) -> Field:
    return Field(label, choices={value: words.get(value, value) for value in CHOICES[rule]})


# Each is the key of a game file, and they stand in the order of the form.
FIELDS = {
    "name": Field("Name"),
    "rules.qualifier": Field("Dealer qualifies with", "A rank, a hand such as Q-6-4, or none", "Q"),
    "rules.ties": _choice("Ties", "ties", push="Push", player="Player wins", dealer="Dealer wins"),
    "rules.unqualified_ante": _choice(
        "Ante, if the dealer does not qualify",
        "unqualified_ante",
        win="Wins",
        push="Pushes",
        higher="Wins if higher, else pushes",
    ),
    "rules.unqualified_play": _choice(
        "Play, if the dealer does not qualify", "unqualified_play", push="Pushes", win="Wins"
    ),
    "rules.ante_bonus_on": _choice(
        "Ante Bonus is paid", "ante_bonus_on", any="On any played hand", win="Only if the Ante wins"
    ),
    "rules.ace_low": _choice(
        "A-2-3 is",
        "ace_low",
        lowest="The lowest straight",
        second="The second highest straight",
        highest="The highest straight",
        none="No straight",
    ),
    "rules.ranking": _choice(
        "Hands rank as in",
        "ranking",
        poker="Three Card Poker",
        brag="Brag",
        teen_patti="Teen Patti",
    ),
    "rules.decks": Field("Decks", choices={str(n): str(n) for n in range(1, MAX_DECKS + 1)}),
    "rules.removed": Field("Cards out of play", "Such as As Kd", "none"),
    "rules.sees": Field("Dealer card seen", "card, or only its group of ranks: JQK", "nothing"),
    "strategy.threshold": Field("Weakest hand played", "A fixed rule, such as K", "best"),
    "table.max_payout": Field("Most paid in one round", blank="none"),
    "table.jackpot": Field("Jackpot meter", "Leave it empty for the average", "none"),
    "table.seed": Field("Seed of the meter", "What it starts from", "none"),
    "table.contribution": Field("Contribution", "The meter's share of a stake: 17%", "none"),
    "table.players": Field("Players", "For envy pays and the whole table", "1"),
    "source": Field("Source"),
}
# Each side bet has a box of its own for a forfeit. Any other rule gets a field, words or not.
RULES = [f"rules.{rule}" for rule in Rules._fields if rule != "fold_forfeits"]
GROUPS = {
    "about": ["name"],
    "rules": [*dict.fromkeys([*filter(RULES.__contains__, FIELDS), *RULES]), "strategy.threshold"],
    "table": [path for path in FIELDS if path.startswith("table.")],
    "source": ["source"],
}
_CONTROLS = {
    "stakes": "its “Stake”",
    "jackpot": "the “Jackpot meter”",
    "seed": "the “Seed of the meter”",
    "contribution": "the “Contribution”",
    "growth": "its seed and contribution",
    "bet": "the right one",
    "pays": "one under “Add a bet”",
    "read_as": "“Bet of a table with no heading”",
    "hand": "“One hand”",
    "seen": "“Dealer's card”",
}


def field_of(path: str) -> Field:
    return FIELDS.get(path) or Field(capitalized(path.rpartition(".")[2].replace("_", " ")))


def on_the_page(name: str, value: Value) -> str:
    """
    >>> on_the_page("settings", {"rules.ties": "player"}), on_the_page("seen", "Kc")
    ('“Player wins” under “Ties”', "Kc under “Dealer's card”")
    """
    if name == "settings" and isinstance(value, Mapping):
        ((path, setting),) = value.items()
        if path not in FIELDS:
            return f"{path} = {setting}"
        return f"“{FIELDS[path].choices.get(str(setting), setting)}” under “{FIELDS[path].label}”"
    control = _CONTROLS.get(name, name)
    return f"{value} under {control}" if name == "seen" and value else control
