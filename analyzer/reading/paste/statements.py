"""What each row says: a heading, a hand with its values, a stated figure, or loose values."""

from dataclasses import dataclass, field

from analyzer.errors import InputError
from analyzer.reading.paste.context import same_hand
from analyzer.reading.paste.tokens import EXPLICIT, ROYALS, Kind, Line, Token, with_next

LOSERS = ("high_card", "two_pair", "other")


@dataclass(eq=False)
class Statement:
    line: Line
    tokens: list[Token]
    values: list[Token] = field(default_factory=list)
    _of: dict[tuple[Kind, ...], list[Token]] = field(default_factory=dict, init=False)

    @property
    def prose(self) -> bool:
        return self.line.prose

    def of(self, *kinds: Kind) -> list[Token]:
        if kinds not in self._of:
            self._of[kinds] = [token for token in self.tokens if token.kind in kinds]
        return self._of[kinds]


class Heading(Statement):
    """Words with no hand: bets, labels and column titles, or nothing known. A blank row too."""


class Stated(Statement):
    """A figure's name and its values."""


class Loose(Statement):
    """Values or shorthands with no hand before them."""


class Entry(Statement):
    """A hand, and the values that follow it."""

    @property
    def hand(self) -> Token:
        return self.tokens[0]

    @property
    def suits(self) -> set[str]:
        return {token.meaning for token in self.of(Kind.SUIT)}

    @property
    def key(self) -> tuple[str, frozenset[str]]:
        """Equal for two entries of one paytable line."""
        royal = self.hand.meaning in ROYALS
        return self.hand.meaning, frozenset(self.suits - {"any"} if royal else ())

    @property
    def is_paid(self) -> bool:
        """Whether more than dashes follow the hand."""
        return any(value.kind is not Kind.OMIT for value in self.values[-20:])

    def lacks_pay(self) -> InputError:
        return self.line.row.error(
            f'"{self.hand.text}" has no pay. Add one such as "40 to 1", or a dash if the table '
            "has no such line."
        )


def statements(line: Line) -> list[Statement]:
    has_hand = any(token.kind is Kind.HAND for token in line.tokens)
    return _with_hands(line) if has_hand else _handless(line, line.tokens)


def _handless(line: Line, tokens: list[Token]) -> list[Statement]:
    if any(token.kind is Kind.SHORTHAND for token in tokens):
        return [Loose(line, tokens)]
    if stated := _stated(line, tokens):
        heading = Heading(line, [token for token in tokens if token.kind is not Kind.FIGURE])
        return [heading, *stated] if heading.of(Kind.BET, Kind.LABEL) else stated
    values = [token for token in tokens if token.is_value]
    only_dashes = all(value.kind is Kind.OMIT for value in values) and values != tokens
    return [Loose(line, tokens, values) if values and not only_dashes else Heading(line, tokens)]


def _stated(line: Line, tokens: list[Token]) -> list[Statement]:
    found: list[Statement] = []
    for token in tokens:
        if token.kind is Kind.FIGURE:
            found.append(Stated(line, [token]))
        elif found and token.is_value and token.kind not in (Kind.MONEY, Kind.OMIT):
            found[-1].values.append(token)
    if len(found) == 1 and [token.kind for token in tokens[:2]] == [Kind.RATE, Kind.FIGURE]:
        found[0].values = tokens[:1]  # "2.32% house edge"
    return [stated for stated in found if stated.values]


def _with_hands(line: Line) -> list[Statement]:
    tokens = _hands_first(line.tokens)
    found: list[Statement] = []
    before: list[Token] = []  # tokens that belong to no hand, so far
    entry: Entry | None = None
    for token, after in with_next(tokens):
        if token.kind is Kind.HAND and entry and not before and _describes(entry, token):
            entry.tokens.append(token)
            entry.hand.meaning = max(entry.hand.meaning, token.meaning, key=_precision)
        elif token.kind is Kind.HAND:
            entry = Entry(line, [token, *_suits_before(before)])
            found += [*_lead(line, before), entry]
            before = []
        elif token.is_value and entry and _is_column_name(before):
            # "Flush: Pair Plus 4 to 1": the same hand again, under another bet.
            entry = Entry(line, entry.tokens[:20], [token])
            found += [Heading(line, before), entry]
            before = []
        elif entry is None or before or _ends_entry(entry, token, after):
            before.append(token)
        else:
            (entry.values if token.is_value else entry.tokens).append(token)
    return [*found, *(_handless(line, before) if before else [])]


def _precision(hand: str) -> int:
    return ROYALS.index(hand) if hand in ROYALS else 0


def _describes(entry: Entry, hand: Token) -> bool:
    """Whether a second name, as in "Mini royal, A-K-Q suited", is for the same hand."""
    crowded = entry.hand.meaning == "straight_flush" == hand.meaning and not hand.aside
    described = entry.hand.text[:1].isdigit() or hand.text[:1].isdigit()
    return (
        same_hand(entry.hand, hand)
        and (hand.aside or not entry.is_paid)
        and (described or not crowded)
    )


def _ends_entry(entry: Entry, token: Token, after: Token | None) -> bool:
    if token.kind is Kind.SUIT:  # the "Spade" of a "Spade mini royal" that follows
        return bool(entry.values) and after is not None and after.kind is Kind.HAND
    if token.kind is Kind.BET and token.meaning == "ante":
        return bool(entry.values) and after is not None and after.kind is not Kind.WORD
    if token.kind is Kind.FIGURE and not token.aside:  # unless it is the "rank" of a description
        return token.meaning != "unchecked" or entry.is_paid
    return token.kind in (Kind.BET, Kind.LABEL) and not token.aside


def _is_column_name(tokens: list[Token]) -> bool:
    known = {Kind.BET, Kind.LABEL, Kind.PAYS, Kind.FILLER}
    return 0 < len(tokens) < 6 and all(token.kind in known for token in tokens)


def _suits_before(before: list[Token]) -> list[Token]:
    return [before.pop()] if before and before[-1].kind is Kind.SUIT else []


def _lead(line: Line, tokens: list[Token]) -> list[Statement]:
    """What stands before a hand in its row. A number there only numbers the row."""
    if not any(token.kind is Kind.FIGURE for token in tokens):
        for number in (token for token in tokens if token.kind is Kind.BARE):
            number.kind = Kind.WORD
        tokens = [token for token in tokens if token.kind is not Kind.OMIT]
    found = _handless(line, tokens) if tokens else []
    return [s for s in found if s.values or s.of(Kind.BET, Kind.LABEL, Kind.FIGURE, Kind.HANDS)]


def _hands_first(tokens: list[Token]) -> list[Token]:
    """The tokens in the usual order of bet, hand, pay."""
    core = [token for token in tokens if token.kind in EXPLICIT | {Kind.HAND, Kind.BARE}]
    pairs = list(zip(core[::2], core[1::2], strict=False))
    if len(core) == 2 * len(pairs) and all(
        pay.kind in EXPLICIT and hand.kind is Kind.HAND for pay, hand in pairs
    ):
        place = {token: float(i) for i, token in enumerate(tokens)}
        place |= {pay: place[hand] + 0.5 for pay, hand in pairs}
        tokens = sorted(tokens, key=place.__getitem__)
    hands = [token for token in tokens if token.kind is Kind.HAND]
    if len(hands) == 1 and hands[0] is core[-1] and hands[0].line.row.firm:  # the last column
        tokens = sorted(tokens, key=lambda token: token.cell != hands[0].cell and token.is_value)
    bets = [token for token in tokens if token.kind is Kind.BET and token.meaning != "ante"]
    if len(hands) == 1 and len(bets) == 1 and (bets[0].aside or bets[0].line.gridded):
        return [bets[0], *(token for token in tokens if token is not bets[0])]
    return tokens
