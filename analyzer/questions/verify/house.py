"""A second statement of the built-in bets and house rules, for `verify`.

It repeats `game/builtin.toml` in other terms, so that a slip in either makes the counts differ.
"""

from analyzer.errors import InputError
from analyzer.game.conditions import Ladder, Line
from analyzer.game.grammar import parse_condition
from analyzer.game.model import Game
from analyzer.game.rules import Rules

# These are read in `hands.py` and `repricing.py`, and take any value.
OPEN_ENDED = ("qualifier", "sees", "fold_forfeits", "decks", "removed")
CHOICES = {
    "ties": ("push", "player", "dealer"),
    "unqualified_ante": ("win", "push", "higher"),
    "unqualified_play": ("push", "win"),
    "ante_bonus_on": ("any", "win"),
    "ace_low": ("lowest", "second", "highest", "none"),
    "ranking": ("poker", "brag", "teen_patti"),
}
# Each special line, and the one that pays for it where a table leaves it out.
WITHIN = {
    "mini_royal_spades": "mini_royal",
    "mini_royal": "straight_flush",
    "super_royal_diamonds": "super_royal",
    "super_royal": "royal_flush",
    "royal_flush": "straight_flush",
    "six_same_color": "three_same_color",
}


def _hand_of(holder: str) -> dict[str, str]:
    royal = f"{holder}.hand == 'straight_flush' and {holder}.high == A and {holder}.middle == K"
    names = ("straight_flush", "three_of_a_kind", "straight", "flush", "pair", "high_card")
    return {
        "mini_royal_spades": f"{royal} and {holder}.count(spades) == 3",
        "mini_royal": royal,
        **{name: f"{holder}.hand == '{name}'" for name in names},
    }


_HIGHER, _EQUAL, _LOWER = (f"player.hand {sign} dealer.hand" for sign in (">", "==", "<"))
_NINE_TO_ACE = "both.royal_flush and both.count(9) == 1"
_FIVE_CARD_HANDS = (
    *("royal_flush", "straight_flush", "four_of_a_kind", "full_house"),
    *("flush", "straight", "three_of_a_kind"),
)
LINES = {
    "own_hand": _hand_of("player"),
    "beaten_hand": {
        line: f"{ours} and {_LOWER} or {_HIGHER} and {_hand_of('dealer')[line]}"
        for line, ours in _hand_of("player").items()
    },
    "six_cards": {
        "super_royal_diamonds": f"count(diamonds) == 3 and dealer.suited and {_NINE_TO_ACE}",
        "super_royal": f"suited and dealer.suited and {_NINE_TO_ACE}",
        **{name: f"both.{name}" for name in _FIVE_CARD_HANDS},
    },
    "colors": {
        "six_same_color": "both.count(black) in (0, 6)",
        "three_same_color": "count(black) in (0, 3)",
    },
    "showdown": {
        "unqualified_win": f"unqualified and {_HIGHER}",
        "unqualified_tie": f"unqualified and {_EQUAL}",
        "unqualified_lose": "unqualified",
        "win": _HIGHER,
        "tie": _EQUAL,
        "lose": _LOWER,
    },
}


def check_is_known(rules: Rules) -> None:
    """A rule with no second reading must not be said to agree."""
    for key in (key for key in rules.unusual if key not in OPEN_ENDED):
        if (choice := getattr(rules, key)) not in CHOICES.get(key, ()):
            raise InputError(
                f"verify has no second reading of rules.{key}={choice} to check it by."
            )


def restated(game: Game, ladder: Ladder) -> Ladder:
    """The ladder with the built-in lines as they stand here. A user's own lines come first."""
    section = next((section for section in game.sections if section.name == ladder.name), None)
    if not (texts := LINES.get(section.ladder if section else ladder.name)):
        return ladder
    added = section.added(game.paytables[section.name]) if section else []
    lines = (Line(name, parse_condition(text)) for name, text in texts.items())
    return Ladder(ladder.name, (*map(game.line, added), *lines))


def showdown(rules: Rules, line: str) -> tuple[int, int]:
    """What a unit on the Ante nets, and a unit on the Play."""
    if line.startswith("unqualified"):
        ante = {"win": 1, "push": 0, "higher": int(line == "unqualified_win")}
        return ante[rules.unqualified_ante], {"push": 0, "win": 1}[rules.unqualified_play]
    tie = {"push": 0, "player": 1, "dealer": -1}[rules.ties]
    net = {"win": 1, "tie": tie, "lose": -1}[line]
    return net, net
