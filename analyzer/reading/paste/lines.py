"""Which bet a draft table is for, and which of that bet's lines each of its hands is."""

from analyzer.errors import InputError, listing
from analyzer.game.bets import BETS, ENVY, PROGRESSIVE, SECTIONS
from analyzer.game.paytable import Section
from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.draft import Draft
from analyzer.reading.paste.headings import Naming, naming_of, section_named_by
from analyzer.reading.paste.statements import LOSERS, Entry
from analyzer.reading.paste.tokens import ROYALS, Kind, Line, Token
from analyzer.reading.pays import BY_COUNT

ALL_SUITS = {"clubs", "diamonds", "hearts", "spades"}
NOT_PAID = (Kind.OMIT, Kind.LOSE)


def line_of(entry: Entry, section: Section) -> str:
    """The line that a hand's name means in this kind of table. It may be none of its lines."""
    name, suits = entry.hand.meaning, entry.suits - {"any"}
    if name not in ROYALS:
        if any(token.text.isalpha() for token in entry.of(Kind.SUIT) if token.meaning != "any"):
            raise entry.line.row.error("only a royal can pay by its suit. Take the suit out.")
        return name
    if name == "ace_king_queen" and not entry.suits:
        raise entry.line.row.error(
            'A-K-Q may be a straight or a mini royal. Write "A-K-Q suited" for the mini royal.'
        )
    if "mini_royal" in section.lines and name != "super_royal":
        name = "mini_royal"
    one_suit = {f"{name}_{suit}": suit for suit in ALL_SUITS if f"{name}_{suit}" in section.lines}
    if not suits or suits == ALL_SUITS or suits == ALL_SUITS - set(one_suit.values()):
        return name
    if suits == set(one_suit.values()):
        return next(iter(one_suit))
    raise entry.line.row.error(
        f"{section.title} has no line for this hand in {listing(sorted(suits))}. One suit can be "
        "singled out: spades for a mini royal, diamonds for a super royal. Any other single suit "
        "has the same odds, so write that one."
    )


def section_of(draft: Draft, given: Section | None, notes: list[str]) -> Section:
    """The table's section. If no heading settles it, a note says what was assumed."""
    naming = draft.naming
    if naming.sure or given:
        section = _named(naming)[0] if naming.sure or not given else given
    elif draft.shorthand:
        section = _by_count(draft, draft.shorthand)
        notes.append(f"A shorthand with no heading was taken for {section.title} from its length.")
    else:
        section = _inferred(draft)
        place = draft.block.entries[0].line.row.place
        notes.append(f"{place}: no heading names the bet for sure; the lines fit {section.title}.")
    if naming.sure and (far := _far_heading(draft)):
        notes.append(f"{far.row.place}: this heading was taken for that of a table further down.")
    for bet in naming.tokens[:20]:
        bet.used |= section_named_by(bet) is section
    return section


def _far_heading(draft: Draft) -> Line | None:
    """The line of the bet's name, if other headings stand between it and the table."""
    line = draft.naming.tokens[0].line
    below = (h for h in draft.block.headings if h.line.number > line.number)
    return (
        line
        if any(h.of(Kind.WORD) and not h.line.gridded for h in below) and not _is_usual_table(draft)
        else None
    )


def _is_usual_table(draft: Draft) -> bool:
    return bool(draft.shorthand) or _by_lines(draft) == _named(draft.naming)


def _by_count(draft: Draft, shorthand: Token) -> Section:
    count = len(shorthand.numbers)
    named = [] if draft.naming.in_passing else _named(draft.naming)
    fitting = [s for s in named if len(s.usual) <= count <= len(s.shorthand_lines)]
    if len(fitting) == 1:
        return fitting[0]
    if count not in BY_COUNT:
        raise _no_heading(draft)
    return BY_COUNT[count].section


def _inferred(draft: Draft) -> Section:
    naming, earlier = draft.naming, draft.block.heads_bet
    named = _named(naming if naming.tokens or not earlier else naming_of(earlier.headings))
    candidates = [section for section in named if _fits(draft, section)]
    if naming.titled and named[0] in candidates:
        return named[0]
    if not candidates and (naming.in_passing or not naming.tokens):
        candidates = _by_lines(draft)
    if len(candidates) != 1:
        raise _no_heading(draft)
    return candidates[0]


def doubt_titles_below(drafts: list[Draft], last: Block) -> None:
    """If the first table has no title and one follows the last, they may all stand below."""
    if not drafts[0].naming.tokens and naming_of(last.headings).sure:
        for draft in drafts:
            if draft.naming.sure and draft.pays and not _fits(draft, _named(draft.naming)[0]):
                draft.naming = draft.naming._replace(sure=False, in_passing=True)


def _no_heading(draft: Draft) -> InputError:
    return draft.line.row.error(
        "no heading says for sure which bet this table is for, and its lines do not settle it. "
        f"Put a heading above it, or add --read-as with {listing(BETS)}."
    )


def _named(naming: Naming) -> list[Section]:
    return list({s.name: s for s in map(section_named_by, naming.tokens[:20])}.values())


def _by_lines(draft: Draft) -> list[Section]:
    sections = [section for section in SECTIONS.values() if section is not ENVY]
    possible = [section for section in sections if _lines(draft, section) <= set(section.lines)]
    if len(possible) == 1:
        return possible
    if _has_jackpot(draft):
        return [PROGRESSIVE.section]
    return [section for section in possible if _fits(draft, section)][:1]  # the commonest bet


def _fits(draft: Draft, section: Section) -> bool:
    """Whether the table has this section's usual lines, and beside them only special ones."""
    lines = _lines(draft, section)
    if _has_jackpot(draft) or section in (PROGRESSIVE.section, ENVY):
        prizes = any(
            v.kind is not Kind.BARE and " to " not in v.meaning for v in draft.pays.values()
        )
        return section is PROGRESSIVE.section and prizes and lines <= set(section.lines)
    return set(section.usual) <= lines <= set(section.shorthand_lines)


def _has_jackpot(draft: Draft) -> bool:
    return any("jackpot" in value.meaning for value in draft.pays.values())


def _lines(draft: Draft, section: Section) -> set[str]:
    paid = [entry for entry, value in draft.pays.items() if not is_unpaid(entry, value)]
    names = {entry.hand.meaning for entry in paid} - set(LOSERS)
    if "mini_royal" in section.lines:
        return {"mini_royal" if name in ROYALS[:3] else name for name in names}
    return names


def is_unpaid(entry: Entry, value: Token) -> bool:
    if value.kind in NOT_PAID or value.meaning.replace("−", "-") in ("-1", "-1 to 1"):
        return True
    return entry.hand.meaning in LOSERS and value.meaning in ("0", "0 to 1", "0 for 1")
