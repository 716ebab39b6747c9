"""The names that a condition may use, and what each stands for."""

from analyzer.game.best_five import BEST_FIVE
from analyzer.game.cards import CLUBS, DIAMONDS, HEARTS, OF_SUIT, RANKS, SPADES
from analyzer.game.conditions import (
    ALWAYS,
    BOTH,
    DEALER,
    PLAYER,
    QUALIFIER,
    Condition,
    Fact,
    Junction,
    Line,
    Relation,
)
from analyzer.game.ranking import POKER

HOLDERS = (PLAYER, DEALER, BOTH)
FACES = {name.lower(): value for value, name in enumerate(RANKS, 2) if name.isalpha()}
SUIT_SETS = {
    "spades": OF_SUIT[SPADES],
    "hearts": OF_SUIT[HEARTS],
    "diamonds": OF_SUIT[DIAMONDS],
    "clubs": OF_SUIT[CLUBS],
    "red": OF_SUIT[HEARTS] | OF_SUIT[DIAMONDS],
    "black": OF_SUIT[SPADES] | OF_SUIT[CLUBS],
}
# What each fact measures. Only facts that measure the same thing can be compared.
MEASURES = {"hand": "hand", "points": "number", "count": "number"} | dict.fromkeys(
    ("high", "middle", "low", "paired"), "rank"
)


def _lines_of_a_hand(holder: str) -> dict[str, Condition]:
    lines: dict[str, Condition] = {
        category: Relation(Fact(holder, "hand"), "==", category) for category in POKER[::-1]
    }
    from_the_queen = Relation(Fact(holder, "low"), "==", FACES["q"])
    in_spades = Relation(Fact(holder, "count", SUIT_SETS["spades"]), "==", 3)
    royal = lines["straight_flush"], from_the_queen
    return lines | {
        "mini_royal": Junction("and", royal),
        "mini_royal_spades": Junction("and", (*royal, in_spades)),
        "suited": Relation(Fact(holder, "suited"), "==", 1),
    }


_OURS, _THEIRS = Fact(PLAYER, "hand"), Fact(DEALER, "hand")
OF_THE_SHOWDOWN: dict[str, Condition] = {
    "win": Relation(_OURS, ">", _THEIRS),
    "tie": Relation(_OURS, "==", _THEIRS),
    "lose": Relation(_OURS, "<", _THEIRS),
    "unqualified": Relation(_THEIRS, "<", QUALIFIER),
    ALWAYS.name: ALWAYS.condition,
}
_MEANINGS: dict[str, Condition] = {
    **_lines_of_a_hand(PLAYER),
    **OF_THE_SHOWDOWN,
    **{f"{DEALER}.{name}": meaning for name, meaning in _lines_of_a_hand(DEALER).items()},
    **{f"{BOTH}.{name}": Relation(Fact(BOTH, "best_five"), "==", name) for name in BEST_FIVE},
}
_LINES = {name: Line(name, meaning) for name, meaning in _MEANINGS.items()}
_FACTS = {
    **{name: Fact(PLAYER, name) for name in MEASURES},
    **{f"{DEALER}.{name}": Fact(DEALER, name) for name in MEASURES},
    f"{BOTH}.count": Fact(BOTH, "count"),
}
_OF_THE_PLAYER = (*_lines_of_a_hand(PLAYER), *MEASURES)

NAMES: dict[str, Line | Fact] = {**_LINES, **_FACTS}
NAMES |= {f"{PLAYER}.{name}": NAMES[name] for name in _OF_THE_PLAYER}
READY_LINES = {name: line for name, line in _LINES.items() if "." not in name}  # any table may pay
RESERVED = {*NAMES, *HOLDERS, *FACES, *SUIT_SETS}
