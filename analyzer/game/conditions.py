"""The language of conditions, such as `pair and paired >= J`.

A condition is parsed into a frozen tree. `referee.py` reads the tree on one deal, and
`counting/split.py` reads it for all the dealer's hands at once.
"""

import ast
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from analyzer.english import listing
from analyzer.errors import InputError, field, nearest, quote
from analyzer.game.cards import (
    CARDS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    OF_RANK,
    OF_SUIT,
    RANKS,
    SPADES,
    Cards,
    Shape,
    ranks_in,
    short_card,
)
from analyzer.game.ranking import BEST_FIVE, MINI_ROYAL, POKER

PLAYER, DEALER, BOTH = "player", "dealer", "both"
QUALIFIER = "qualifier"  # stands for the weakest hand that qualifies, whatever the rules make it
WILD: Cards = 1 << len(CARDS)  # in a count, it stands for whatever cards the rules make wild
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Fact(NamedTuple):
    """Something that can be read off the cards. Ranks run from 2 to 14, as they are printed."""

    holder: str  # PLAYER, DEALER or BOTH
    name: str  # hand, high, middle, low, paired, points, suited, count or best_five
    cards: Cards = 0  # those that a count looks for

    @property
    def names_suits(self) -> bool:
        """Whether it tells one suit from another."""
        return any(self.cards & rank not in (0, rank) for rank in OF_RANK)


class Relation(NamedTuple):
    fact: Fact
    sign: str
    other: Fact | int | str | Shape  # a category or a shape stands for all the hands that it fits
    by_winner: bool = False  # "greater" means the hand that wins, even where that is the lower

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self.fact, self.other) if isinstance(self.other, Fact) else (self.fact,)

    def with_facts(self, change: Callable[[Fact], Fact]) -> "Relation":
        other = change(self.other) if isinstance(self.other, Fact) else self.other
        return self._replace(fact=change(self.fact), other=other)


class Negation(NamedTuple):
    part: "Condition"


class Junction(NamedTuple):
    word: str  # "and" or "or"
    parts: tuple["Condition", ...]


class Line(NamedTuple):
    """A condition with a name, by which a table pays it and later conditions use it."""

    name: str
    condition: "Condition"
    text: str = ""  # as a user wrote it


Condition = Relation | Negation | Junction | Line
ALWAYS = Line("always", Junction("and", ()))


class Ladder(NamedTuple):
    """The lines of a table in the order that they are tried. A deal makes the first that holds."""

    name: str
    lines: tuple[Line, ...]

    @property
    def anything(self) -> Condition:
        return Junction("or", self.lines)


def parts_of(condition: Condition) -> tuple[Condition, ...]:
    if isinstance(condition, Junction):
        return condition.parts
    if isinstance(condition, Line):
        return (condition.condition,)
    return (condition.part,) if isinstance(condition, Negation) else ()


def walk(condition: Condition) -> Iterator[Condition]:
    """Every part of a condition, and then itself."""
    for part in parts_of(condition):
        yield from walk(part)
    yield condition


def rewritten(ladder: Ladder, change: Callable[[Relation], Condition]) -> Ladder:
    """The ladder with each of its comparisons changed."""

    def anew(condition: Condition) -> Condition:
        if isinstance(condition, Relation):
            return change(condition)
        if isinstance(condition, Junction):
            return Junction(condition.word, tuple(map(anew, condition.parts)))
        return (
            anew(condition.condition)
            if isinstance(condition, Line)
            else Negation(anew(condition.part))
        )

    return Ladder(ladder.name, tuple(Line(line.name, anew(line)) for line in ladder.lines))


def mirrored(ladder: Ladder) -> Ladder:
    """The same lines, with the player's cards read as the dealer's and the dealer's as theirs."""
    across = {PLAYER: DEALER, DEALER: PLAYER, BOTH: BOTH}

    def swapped(fact: Fact) -> Fact:
        return fact._replace(holder=across[fact.holder])

    return rewritten(ladder, lambda test: test.with_facts(swapped))


def relations(condition: Condition) -> list[Relation]:
    return list(dict.fromkeys(part for part in walk(condition) if isinstance(part, Relation)))


def facts(condition: Condition) -> list[Fact]:
    """All that a condition touches. Deals that agree in these agree in it."""
    return list(dict.fromkeys(fact for one in relations(condition) for fact in one.facts))


def reads_dealer(condition: Condition) -> bool:
    return any(fact.holder != PLAYER for fact in facts(condition))


# The names that a condition may use, and what each stands for.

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
    in_spades = Relation(Fact(holder, "count", SUIT_SETS["spades"] | WILD), "==", 3)
    royal = lines["straight_flush"], from_the_queen
    return lines | {
        "mini_royal": Junction("and", royal),
        "mini_royal_spades": Junction("and", (*royal, in_spades)),
        "suited": Relation(Fact(holder, "suited"), "==", 1),
    }


_OURS, _THEIRS = Fact(PLAYER, "hand"), Fact(DEALER, "hand")
OF_THE_SHOWDOWN: dict[str, Condition] = {
    "win": Relation(_OURS, ">", _THEIRS, by_winner=True),
    "tie": Relation(_OURS, "==", _THEIRS),
    "lose": Relation(_OURS, "<", _THEIRS, by_winner=True),
    "unqualified": Relation(_THEIRS, "<", QUALIFIER, by_winner=True),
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


# From text to a condition. Python parses the text, and nothing ever runs it.

MAX_CHARACTERS = 2000
MAX_PARTS = 2000  # with every line that it uses written out
MAX_DEPTH = 50
SHOWN = 72  # characters of a condition that an error shows

_WORD = r"""'[^']*'|"[^"]*"|(?P<odd>\d[\d.]*[^\W\d]\w*)|\w+"""
_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EXAMPLES = {"hand": "'pair' or 'Q-6-4'", "rank": "2 to 10, T, J, Q, K or A", "number": "3"}
_MEANT_BY = dict.fromkeys(("qualified", "qualifies", "qualify"), "not unqualified")
_GRAMMAR = (
    "Use and, or, not (in lower case), brackets, in (...), and comparisons such as == and >=."
)


def parse_condition(
    text: str, lines: Mapping[str, Line] = {}, later: Collection[str] = ()
) -> Condition:
    """The meaning of a text, which may use these `lines`, but none that is defined `later`.

    >>> parse_condition("pair and pared >= J")
    Traceback (most recent call last):
        ...
    analyzer.errors.InputError: unknown name "pared", at character 10. Did you mean paired?
        pair and pared >= J
                 ^^^^^
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the condition is too long. The limit is {MAX_CHARACTERS:,} characters: "
            f"give parts of it names in {field('[lines]')}."
        )
    parser = _Parser(" ".join(text.split()), lines, later)
    condition = parser.condition(parser.tree(), 0)
    if next(islice(walk(condition), MAX_PARTS, None), None) is not None:
        raise InputError(
            f"{quote(text)} is too long, with the lines that it uses written out. "
            f"The limit is {MAX_PARTS:,} parts. Simplify it."
        )
    if _depth(condition) > MAX_DEPTH:
        raise parser.too_deep()
    return condition


def _depth(condition: Condition) -> int:
    return 1 + max(map(_depth, parts_of(condition)), default=0)


def _joined(word: str, parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else Junction(word, tuple(parts))


class _Parser:
    def __init__(self, text: str, lines: Mapping[str, Line], later: Collection[str]) -> None:
        self._text, self._names, self._later = text, {**NAMES, **lines}, later

    def tree(self) -> ast.expr:
        if not self._text:
            raise InputError('the condition is empty. Write one such as "pair and paired >= J".')
        # Python would drop a comment unseen, and takes some letters for others that look alike.
        for at, char in enumerate(self._text):
            if char in "#\\" or not (" " <= char <= "~" or char in "♣♦♥♠"):
                raise self._error(at, at + 1, f"{quote(char)} cannot be used", _GRAMMAR)
        if odd := next((m for m in re.finditer(_WORD, self._text) if m["odd"]), None):
            fix = "Write a number in digits alone, and a card in quotes, as in '7h'."
            raise self._error(*odd.span(), f"{quote(odd[0])} is neither a name nor a number", fix)
        try:
            return ast.parse(self._text, mode="eval").body
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise self.too_deep() from None
            at = min((error.offset or len(self._text) + 1) - 1, len(self._text))
            raise self._error(at, at + 1, "the condition cannot be read", _GRAMMAR) from None
        except (RecursionError, MemoryError):  # the two ways in which Python says "too deep"
            raise self.too_deep() from None

    def too_deep(self) -> InputError:
        return InputError(
            f"{quote(self._text)} is nested too deeply. The limit is {MAX_DEPTH} levels, with "
            "the lines that it uses. Simplify it."
        )

    def condition(self, node: ast.expr, depth: int) -> Condition:
        if depth > MAX_DEPTH:
            raise self.too_deep()
        match node:
            case ast.BoolOp(word, values):
                parts = [self.condition(value, depth + 1) for value in values]
                return _joined("and" if isinstance(word, ast.And) else "or", parts)
            case ast.UnaryOp(ast.Not(), operand):
                return Negation(self.condition(operand, depth + 1))
            case ast.Compare(first, signs, rest):  # 19 <= points <= 21 is two comparisons
                return _joined("and", [*map(self._link, [first, *rest], signs, rest)])
        value = self._value(node)
        if isinstance(value, Line):
            return value
        example = f"{self._said(node)} == 2" if isinstance(value, Fact) else "high == K"
        if isinstance(value, Fact) and MEASURES[value.name] != "number":
            example = f"{self._said(node)} >= " + ("'pair'" if value.name == "hand" else "J")
        raise self._fault(node, "is not true or false", f"Write a comparison such as {example}.")

    def _link(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> Condition:
        if isinstance(sign, ast.In | ast.NotIn):
            choices = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) else [right]
            if not choices:
                raise self._fault(right, "lists nothing", "Write a list such as (19, 20, 21).")
            among = _joined("or", [self._comparison(left, "==", choice) for choice in choices])
            return among if isinstance(sign, ast.In) else Negation(among)
        if type(sign) not in _SIGNS:
            raise self._fault(right, 'cannot follow "is"', "Write == or != in its place.")
        return self._comparison(left, _SIGNS[type(sign)], right)

    def _comparison(self, left: ast.expr, sign: str, right: ast.expr) -> Relation:
        fact, other = self._value(left), self._value(right)
        if isinstance(other, Fact) and not isinstance(fact, Fact):
            return self._comparison(right, MIRRORED[sign], left)
        if isinstance(fact, Line):
            raise self._fault(left, "is true or false already", "Use it alone, or after not.")
        if not isinstance(fact, Fact) or fact == other:
            fix = "Compare something on the cards with something else, as in high >= K."
            raise self._fault(left, f"against {self._said(right)} is the same on every deal", fix)
        measure = MEASURES[fact.name]
        with self._at(right):
            meant = _MEANT[measure](other) if isinstance(other, int | str) else None
        if isinstance(other, Fact) and MEASURES[other.name] == measure:
            return Relation(fact, sign, other)
        if other == 0 and fact.name == "paired":  # which is how it says that nothing is paired
            meant = 0
        if meant is None:
            fix = f"{self._said(left)} is a {measure}: compare it with one such as"
            raise self._fault(right, f"is not a {measure}", f"{fix} {_EXAMPLES[measure]}.")
        return Relation(fact, sign, meant)

    def _value(self, node: ast.expr) -> Line | Fact | int | str:
        """What a word stands for. A rank such as J is the same with or without quotes."""
        match node:
            case ast.Constant(int(value) | str(value)) if not isinstance(value, bool):
                return value
            case ast.Name(name) if name.lower() in FACES:
                return name
            case ast.Call(function, arguments, []):
                count = self._named(function)
                if not isinstance(count, Fact) or count.name != "count":
                    raise self._fault(function, "takes no brackets", "Only count(...) does.")
                if not arguments:
                    raise self._fault(node, "counts nothing", "Write one such as count(A).")
                cards = 0
                for argument in arguments:
                    cards |= self._cards(argument)
                return count._replace(cards=cards)
        named = self._named(node)
        if isinstance(named, Fact) and named.name == "count":
            raise self._fault(node, "needs something to count", "Write one such as count(A).")
        return named

    def _named(self, node: ast.expr) -> Line | Fact:
        if not isinstance(node.value if isinstance(node, ast.Attribute) else node, ast.Name):
            raise self._fault(node, "is no part of a condition", _GRAMMAR)
        name = ast.unparse(node).lower()
        if name in self._names:
            return self._names[name]
        if name in self._later:
            fix = "A line may use only the lines above it, so that none is circular."
            raise self._fault(node, "is not defined yet", fix)
        holder, dot, bare = name.rpartition(".")
        if bare in SUIT_SETS:
            raise self._fault(
                node, "can only be counted", f"Write {holder}{dot}count({bare}) == 3."
            )
        forms = [key for key in (bare, *(f"{h}.{bare}" for h in HOLDERS)) if key in self._names]
        if holder and bare in forms:  # the nearest name may mean the very opposite
            fix = f"There is only {listing(forms, 'and')}. With no prefix it is said of the player."
        elif meant := _MEANT_BY.get(bare) or next(iter(forms), None):
            fix = f"Did you mean {meant}?"
        else:
            fix = nearest(name, self._names).strip()
            fix = fix or f"Define it in {field('[lines]')}, or see the reference."
        raise self._error(*self._span(node), f"unknown name {quote(self._said(node))}", fix)

    def _cards(self, node: ast.expr) -> Cards:
        """The cards that one argument of a count matches."""
        word = str(node.value) if isinstance(node, ast.Constant) else self._said(node)
        if cards := (SUIT_SETS | {"wild": WILD}).get(word.lower()):
            return cards
        if rank := _rank(word):
            return OF_RANK[rank - 2]
        if isinstance(node, ast.Constant) and (card := short_card(word)) is not None:
            return 1 << card
        ranks = _EXAMPLES["rank"]
        fix = f"Count a rank ({ranks}), a suit, a colour, wild, or a card in quotes: 'As'."
        raise self._fault(node, "cannot be counted", nearest(word.lower(), SUIT_SETS) + fix)

    def _said(self, node: ast.expr) -> str:
        return self._text[slice(*self._span(node))]

    def _span(self, node: ast.expr) -> tuple[int, int]:
        """Python gives places in bytes, and a suit sign takes three."""
        data = self._text.encode()
        return len(data[: node.col_offset].decode()), len(data[: node.end_col_offset].decode())

    @contextmanager
    def _at(self, node: ast.expr) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._fault(node, "is not a hand", str(error)) from None

    def _fault(self, node: ast.expr, what: str, fix: str) -> InputError:
        return self._error(*self._span(node), f"{quote(self._said(node), 40)} {what}", fix)

    def _error(self, start: int, end: int, what: str, fix: str) -> InputError:
        first = max(min(start - SHOWN // 2, len(self._text) - SHOWN), 0)
        marks = " " * (start - first) + "^" * (end - start)
        return InputError(
            f"{what}, at character {start + 1}. {fix}\n"
            f"    {self._text[first : first + SHOWN]}\n    {marks[: SHOWN + 1]}"
        )


def _rank(value: int | str) -> int | None:
    """11 is no rank: it is a jack to a poker player, and an ace to a blackjack player."""
    word = str(value).lower()
    return int(word) if word in map(str, range(2, 11)) else FACES.get(word)


def _hand(value: int | str) -> str | Shape | None:
    if isinstance(value, int):
        return None
    name = "_".join(value.lower().split())
    if name in POKER:
        return name
    if shape := MINI_ROYAL if name == "mini_royal" else ranks_in(value):
        return shape
    raise InputError(
        f"{nearest(name, POKER)}Write a category such as 'flush', or ranks such as 'Q-6-4'. "
        "A strength says nothing of which suits: for those, use suited or count(...)."
    )


def _number(value: int | str) -> int | None:
    return value if isinstance(value, int) else None


_MEANT = {"rank": _rank, "hand": _hand, "number": _number}
