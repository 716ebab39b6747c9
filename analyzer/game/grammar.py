"""From text to a condition. Python parses the text, and nothing ever runs it."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from analyzer.english import listing
from analyzer.errors import InputError, nearest, quote
from analyzer.game.cards import OF_RANK, Cards, Shape
from analyzer.game.conditions import (
    MIRRORED,
    Condition,
    Fact,
    Junction,
    Line,
    Negation,
    Relation,
    parts_of,
    walk,
)
from analyzer.game.notation import ranks_in, short_card
from analyzer.game.ranking import MINI_ROYAL, POKER
from analyzer.game.vocabulary import FACES, HOLDERS, MEASURES, NAMES, SUIT_SETS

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
            "give parts of it names in [lines]."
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
            fix = (
                nearest(name, self._names).strip() or "Define it in [lines], or see the reference."
            )
        raise self._error(*self._span(node), f"unknown name {quote(self._said(node))}", fix)

    def _cards(self, node: ast.expr) -> Cards:
        """The cards that one argument of a count matches."""
        word = str(node.value) if isinstance(node, ast.Constant) else self._said(node)
        if word.lower() in SUIT_SETS:
            return SUIT_SETS[word.lower()]
        if rank := _rank(word):
            return OF_RANK[rank - 2]
        if isinstance(node, ast.Constant) and (card := short_card(word)) is not None:
            return 1 << card
        fix = f"Count a rank ({_EXAMPLES['rank']}), a suit, a colour, or a card in quotes: 'As'."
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
