"""Which pay goes with which hand, in a row or in a sentence, and the words that go with both.

A passage is matched by its shape, which has a letter for each term:

    H  a hand    O  odds    V  another value    N  the name of a table
    ,  a joint   (  an aside    ?  a strange word    w  any other word
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from analyzer.game.paytable import ANTE_PLAY, SECTIONS, Section
from analyzer.paste.lexer import LOSERS, ROYALS, TRAITS
from analyzer.paste.terms import (
    FEW_TERMS,
    NAMES,
    PAY_KINDS,
    PUNCTUATION,
    QUIET,
    SHORTEST_LIST,
    TERMS_LOOKED_AT,
    VALUES,
    Kind,
    Outline,
    Passage,
    RefusalError,
    Term,
    is_sentence,
    names_a_table,
    of,
    split,
    text_of,
)

_LETTERS = {Kind.HAND: "H", Kind.JOINT: ",", Kind.MARK: "(", Kind.ODDS: "O"}
_LETTERS |= dict.fromkeys(VALUES - {Kind.ODDS}, "V") | dict.fromkeys(NAMES, "N")
_LETTERS |= dict.fromkeys((Kind.UNKNOWN, Kind.CONDITION, Kind.RANK), "?")
_PAIR = re.compile(
    r"""  H [w(NH]{0,30} [OV]+                                         # a flush pays 4
        | H [w(N?]{0,30} O+                                           # a flush fetches 4 to 1
        | H [w(N]{0,9} , [w(N,]{0,30} [OV]++ (?![w(N?]*H(?![w(N]*[OV]))  # with a flush, you win 4
        | O+ [w(N?]{0,30} H (?:[w(]*H)*+ | V [w(N]+ H (?![w(]*[OV])   # 4 to 1 for a flush
    """,
    re.VERBOSE,
)
# The rest of a pair's clause. A name ends it, unless it is the stake: "4 to 1 on the Ante,".
_TAIL = re.compile(r"(?:[^,N]|(?<=[wO])N(?=w?(?:[,(]|$)))*")
_LONE_HAND = re.compile(r"[w(?,]{0,2}[w(,]{0,7}H[^OVN]*")
LEAD_IN = 20  # terms; what stands further before a run says nothing of it
_EVERYDAY = {"other", "jackpot"}  # a hand and a pay, but not when they are part of some remark
_ALL_SIX = {"six", "both_hands"}


class Entry(NamedTuple):
    hand: Term
    values: list[Term]
    words: list[Term]  # of its row or clause: each must be understood
    context: list[Term]  # the rest of its sentence: none may be a condition
    alone: bool = True  # it has a row to itself
    prose: bool = False  # it stands in a sentence

    @property
    def first(self) -> int:
        at = self.hand.at
        return self.values[0].at if self.values and self.values[0].at < at else at

    @property
    def last(self) -> int:
        at = self.hand.at
        return self.values[-1].at if self.values and self.values[-1].at > at else at

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for two entries of one paytable line."""
        if self.hand.meaning not in ROYALS:
            return (self.hand.meaning,)
        return (self.hand.meaning, *sorted(suit.meaning for suit in of(self.words, Kind.SUIT)))

    @property
    def is_evident(self) -> bool:
        """Whether it has odds, or a number that no strange word parts from its hand."""
        if of(self.values, Kind.ODDS):
            return True
        inside = _shape([word for word in self.words if self.first < word.at < self.last])
        return bool(of(self.values, *PAY_KINDS)) and "?" not in inside


def describes(term: Term, hand: Term) -> bool:
    return term.meaning == hand.meaning or term.meaning in TRAITS.get(hand.meaning, ())


def _shape(passage: list[Term]) -> str:
    plain = "".join(["(" if term.aside else _LETTERS.get(term.kind, "w") for term in passage])
    if "(" not in plain or "O" in plain:
        return plain
    # With no other odds, those in brackets are the pay: "Flush (4 to 1)".
    return "".join("O" if t.kind is Kind.ODDS else c for t, c in zip(passage, plain, strict=True))


def is_lone_hand(passage: Passage) -> bool:
    """Whether it names one hand, perhaps describes it, and gives no pay."""
    if not _LONE_HAND.fullmatch(_shape(passage)) or is_sentence(passage):
        return False
    first, *others = of(passage, Kind.HAND)
    if passage[0].kind is Kind.MARK and first.meaning == "ace_king_queen":
        return False  # a footnote that says what a mini royal is
    return all(describes(hand, first) and hand.cell == first.cell for hand in others)


def entries_of(passage: Passage) -> list[Entry]:
    """A row of a table is one entry. A sentence may hold a run of them."""
    shape, prose = _shape(passage), is_sentence(passage)
    if "H" not in shape or not ("O" in shape or "V" in shape):
        return [Entry(of(passage, Kind.HAND)[0], [], passage, [])] if is_lone_hand(passage) else []
    if shape in ("HO", "HV"):  # most rows are just this
        found = [Entry(passage[0], passage[1:], [], [])]
    elif _is_a_row(passage, shape, prose):
        found = [_row(passage, shape)]
    else:
        found = [entry for sentence in split(passage, Kind.STOP) for entry in _run(sentence)]
    if prose or len(found) > 1:
        found = [
            entry for entry in found if not (prose and _is_about_something_else(entry, passage))
        ]
        found = [entry._replace(alone=len(found) == 1, prose=prose) for entry in found]
    return [each for entry in found for each in _by_bet(with_card_count(entry))]


def _is_a_row(passage: Passage, shape: str, prose: bool) -> bool:
    """Whether it has one hand and pay, and all its words can be taken to go with them."""
    lead = re.split("[HOV]", shape, maxsplit=1)[0]  # all before the first hand or value
    if len(_PAIR.findall(shape)) > 1:
        return False
    if passage[0].row.gridded:
        return True
    if prose and len(lead) > 1:
        to_the_pay = passage[: len(re.split("[OV]", shape, maxsplit=1)[0])]
        return "N" not in lead and lead.count("?") < 2 and not of(to_the_pay, Kind.STOP)
    return "N" not in lead


def _row(passage: Passage, shape: str) -> Entry:
    """All of a row is its own, but for whole sentences that follow the pay."""
    entry = _entry(passage, shape)
    stops = [stop for stop in of(entry.words, Kind.STOP) if stop.at > entry.last]
    end = entry.words.index(stops[0]) + 1 if stops else len(entry.words)
    if len(entry.words) - end > 2 * FEW_TERMS:
        return entry._replace(words=entry.words[:end], context=entry.words[end:])
    return entry


def _is_about_something_else(entry: Entry, passage: Passage) -> bool:
    """Whether a hand and a value in a sentence are a chance, or talk of something else."""
    if any(game.meaning == "other" for game in of(entry.words, Kind.GAME)):
        return True
    said = {term.meaning for term in (entry.hand, *entry.values)}
    heads_a_table = (
        entry.hand in passage[:FEW_TERMS] or of(passage[:TERMS_LOOKED_AT], Kind.MONEY)[1:]
    )
    if entry.hand.meaning in ROYALS and said & {"jackpot", "100%"} and heads_a_table:
        return False
    is_vague = said & _EVERYDAY and of(entry.words + entry.context, Kind.UNKNOWN, Kind.CONDITION)
    return bool(is_vague) or of(entry.values, Kind.RATE) == entry.values


def _entry(stretch: list[Term], shape: str) -> Entry:
    hand, *later = (term for term, letter in zip(stretch, shape, strict=True) if letter == "H")
    values = [term for term, letter in zip(stretch, shape, strict=True) if letter in "OV"]
    for other in later:  # "3 suited cards in sequence, a straight flush"
        hand = other if other.at < values[-1].at and not describes(other, hand) else hand
    if hand.at < values[-1].at:  # a number before the hand only counts the rows
        values = [v for v in values if v.at > hand.at or v.kind in (Kind.ODDS, Kind.MONEY)]
    placed = {hand.at, *(value.at for value in values)}
    return Entry(hand, values, [term for term in stretch if term.at not in placed], [])


def _run(sentence: list[Term]) -> list[Entry]:
    """The pairs of "6 to 1 on a straight, 4 to 1 on a flush". A table's name starts a new run.

    Every word between two pairs is given to one of them, so that none escapes `check_words`.
    """
    shape, entries = _shape(sentence), []
    spans = [pair.span() for pair in _PAIR.finditer(shape)]
    taken = None  # where the words of the pair before end, while a run goes on
    for (start, end), (following, _) in pairwise([*spans, (len(shape), 0)]):
        entry = _entry(sentence[start:end], shape[start:end])
        if taken is None:
            entry = _opened(entry, sentence[max(start - LEAD_IN, 0) : start])
        else:
            entry = entry._replace(words=sentence[taken:start] + entry.words)
        tail = end + len(_TAIL.findall(shape[end - 1 : following])[0]) - 1
        if following == len(shape) or "N" in shape[tail:following]:  # the run ends here
            rest = sentence[tail : tail + len(shape[tail:following].partition("N")[0])]
            entry, taken = _closed(entry, sentence[end:tail], rest), None
        else:
            if tail == following and shape[start] == "H":  # with no comma, words lead to a hand
                tail = following - len(shape[end:following].lstrip("("))
            entry, taken = entry._replace(words=entry.words + sentence[end:tail]), tail
        entries.append(entry)
    return entries


def _opened(entry: Entry, before: list[Term]) -> Entry:
    """Of the words that lead into a run, only those that touch its first hand are its own."""
    clause = _after_last(before, *PUNCTUATION, *NAMES)
    own = _after_last(clause, *QUIET) if entry.hand.at == entry.first else []
    # A hand or a pay just before the run may be a part of it that was not understood.
    cut_off = re.search(r"[HO],w?\Z", _shape(before))
    context = [before[cut_off.start()]] if cut_off else []
    context += clause[: len(clause) - len(own)]
    return entry._replace(words=own + entry.words, context=context)


def _after_last(stretch: list[Term], *kinds: Kind) -> list[Term]:
    ends = (n for n, term in enumerate(stretch, 1) if term.kind in kinds and not term.aside)
    return stretch[max(ends, default=0) :]


def _closed(entry: Entry, tail: list[Term], rest: list[Term]) -> Entry:
    """After a run, a casino's name or a sentence whose line break was lost is none of its words."""
    if len(tail) > FEW_TERMS and tail[0].text.istitle():
        return entry._replace(context=entry.context + tail[: FEW_TERMS + 1])
    for nth, term in enumerate(tail):
        is_place = term.text == "at" and all(name.text[0].isupper() for name in tail[nth + 1 :])
        if is_place or (term.text in (")", "}", "—") and not term.aside):
            tail, rest = tail[:nth], tail[nth:] + rest
            break
    return entry._replace(words=entry.words + tail, context=entry.context + rest)


def with_card_count(entry: Entry) -> Entry:
    """Prime's lines are told apart by the number of cards."""
    if entry.hand.meaning != "same_color":
        return entry
    count = "six" if {t.meaning for t in entry.words + entry.context} & _ALL_SIX else "three"
    return entry._replace(hand=entry.hand._replace(meaning=f"{count}_same_color"))


def _by_bet(entry: Entry) -> Iterator[Entry]:
    """A row such as "Flush: Pair Plus 4 to 1, Bad Beat 25 to 1" is an entry of each bet."""
    bets = of(entry.words, Kind.BET)
    if 1 < len(entry.values) == len(bets) == len({bet.meaning for bet in bets}):
        words = [word for word in entry.words if word.kind is not Kind.BET]
        for bet, value in zip(bets, entry.values, strict=True):
            yield entry._replace(values=[value], words=[bet, *words])
    else:
        yield entry


# A table that was copied one cell to a line, put back into rows.

_PAYS_ABOVE = re.compile("(?<![OH])(?:OH){3,}+(?![OH])")


def rejoined(passages: Iterable[Passage]) -> list[Passage]:
    joined: list[Passage] = []
    is_open = False  # the last passage is a hand whose pays are on the lines below
    for passage in _with_pays_above(list(passages)):
        if is_open and _completes(joined[-1], passage):
            joined[-1] += passage
        else:
            joined.append(passage)
            is_open = not of(passage, *VALUES) and is_lone_hand(passage)
    return joined


def _with_pays_above(passages: list[Passage]) -> list[Passage]:
    """Cards on a web page may show odds over a hand. Then the odds come first and a hand last."""
    lone = {Kind.ODDS: "O", Kind.HAND: "H"}
    shape = "".join(lone.get(p[0].kind, "w") if len(p) == 1 else "w" for p in passages)
    above = {n for run in _PAYS_ABOVE.finditer(shape) for n in range(*run.span(), 2)}
    kept = ((n, passage) for n, passage in enumerate(passages) if n - 1 not in above)
    return [passage + passages[n + 1] if n in above else passage for n, passage in kept]


def _completes(row: Passage, below: Passage) -> bool:
    kinds = {term.kind for term in below if not term.aside} - QUIET - {Kind.FOR_ONE}
    if kinds and kinds <= VALUES and not of(below, Kind.HAND_WORD):
        return True
    # Until it has a pay, a hand may be described, or be given one with words after it.
    is_gloss = kinds & {Kind.TRAIT, Kind.CARDS, Kind.EXAMPLE} and not kinds & VALUES
    is_worded = below[0].kind in PAY_KINDS and not is_sentence(below)
    is_worded |= len(below) == 1 and below[0].kind is Kind.PAYS_WORD
    return (
        bool(is_gloss or is_worded) and Kind.HAND not in kinds and not of(row[-FEW_TERMS:], *VALUES)
    )


# Entries gathered into clusters: the hands of one table, or of several that share their rows.

Cluster = list[Entry]
NEAR = 2  # rows that may stand inside a table or under its title: a remark, a row of headings
_BEST_FIRST = "straight_flush four_of_a_kind full_house three_of_a_kind straight flush pair other"
_RANK = {hand: rank for rank, hand in enumerate(_BEST_FIRST.split(), 1)}
_LINES = ("straight_flush", "three_of_a_kind", "straight", "flush")
TWENTY_ONE_PLUS_3 = Section("bets.21_plus_3", "21+3", "21_plus_3", tried=_LINES, usual=_LINES)


class Draft(NamedTuple):
    """What every layout yields: a table whose terms are placed, but not yet understood."""

    entries: Cluster  # each with one value
    title: list[Term]  # over its own column, or at the head of its own row
    top: int  # the headings before this place are its own too
    section: Section | None = None  # if the layout settles it
    outcomes: tuple[Term, ...] = ()  # in one of our own return tables, the first term of each row


def section_named_by(bet: Term) -> Section:
    is_own = bet.meaning == TWENTY_ONE_PLUS_3.bet
    return TWENTY_ONE_PLUS_3 if is_own else SECTIONS.get(bet.meaning, ANTE_PLAY.section)


def lacks_pay(hand: Term) -> RefusalError:
    fix = 'Add one such as "40 to 1", or a dash if the table has no such line.'
    return RefusalError(hand, f'"{hand.text}" has no pay. {fix}')


def rank(entry: Entry) -> int:
    """0 for a royal, and more for each weaker hand."""
    return _RANK.get("other" if entry.hand.meaning in LOSERS else entry.hand.meaning, 0)


def clusters_of(entries: list[Entry], outline: Outline) -> Iterator[Cluster]:
    stretches: list[Cluster] = []
    for is_paid, group in groupby(entries, lambda entry: bool(entry.values)):
        run = list(group)
        for entry in run if is_paid or len(run) < SHORTEST_LIST else ():  # or else it is a glossary
            if not stretches or _are_apart(stretches[-1][-1], entry, outline):
                stretches.append([])
            stretches[-1].append(entry)
    for stretch in stretches:
        paid = {entry.key for entry in stretch if entry.values}
        stretch = [entry for entry in stretch if entry.values or entry.key not in paid]
        if is_side_by_side(stretch):
            yield stretch
        elif paid:
            yield from (cluster for named in _by_name(stretch) for cluster in _cut(named, outline))


def _are_apart(above: Entry, below: Entry, outline: Outline) -> bool:
    if above.hand.row.unit != below.hand.row.unit and not _goes_on(above, below, outline):
        return True
    if above.last + 1 == below.first and above.prose == below.prose:
        return False
    own = {word.at for word in (*above.words, *below.words)}
    gap = [
        t for t in outline.terms[above.last + 1 : below.first] if t.at not in own and not t.aside
    ]
    names = {name.meaning for name in of(gap, *NAMES, Kind.GAME)}
    if names and names - {bet.meaning for bet in outline.bets(above.first)[:1]}:
        return True
    for talk in (entry for entry in (above, below) if entry.prose and above.prose != below.prose):
        # A long sentence next to a table is no row of it, unless it opens with a usual hand.
        sentence, opens = outline.near(talk.first, 0), outline.opens(talk.hand)
        is_wordy = len(of(sentence[:TERMS_LOOKED_AT], Kind.UNKNOWN)) > 1
        if (is_wordy and not (opens and rank(talk))) or (
            of(sentence[-1:], Kind.STOP) and not opens
        ):
            return True
    between = outline.between(above.last, below.first)
    if between <= 0:
        return len(of(gap, Kind.STOP)) > 1 and not (above.alone and below.alone)
    rows = all(e.alone and e.values and (e.is_evident or not e.prose) for e in (above, below))
    return not rows or between > NEAR or above.values[0].kind is not below.values[0].kind


def _goes_on(above: Entry, below: Entry, outline: Outline) -> bool:
    """A table may go on over a page break, with the next hand and no new title, but not a sheet."""
    is_next = 0 < abs(rank(above) - rank(below)) <= 3 or rank(above) == rank(below) == 0
    gap = outline.terms[above.last : below.first]
    titles = of(gap, *NAMES) and "continued" not in text_of(gap[:TERMS_LOOKED_AT]).lower()
    return below.hand.row.unit.startswith("page") and is_next and not titles


def name_of(entry: Entry) -> list[Term]:
    """What a row calls its table: a bet or a label, or any cells before its hand."""
    if not entry.words:
        return []
    names = [n for n in of(entry.words, *NAMES) if names_a_table(n) or n.at < entry.first]
    cells = [word for word in entry.words if word.cell < entry.hand.cell and word.at < entry.first]
    return sorted({*names, *cells}) if entry.alone else names


def _by_name(stretch: Cluster) -> list[Cluster]:
    """Rows that each name their table may come in any order. Otherwise a name starts a table."""
    named: dict[str, Cluster] = {}
    for entry in stretch:
        named.setdefault(text_of(name_of(entry)).lower(), []).append(entry)
    if "" not in named and 2 * len(named) <= len(stretch):
        return list(named.values())
    starts = [n for n, e in enumerate(stretch) if any(t.at < e.first for t in of(e.words, *NAMES))]
    return [stretch[a:b] for a, b in pairwise(sorted({0, *starts, len(stretch)}))]


def _cut(entries: Cluster, outline: Outline) -> Iterator[Cluster]:
    """A hand that comes again is in another table, which starts at the widest gap before it."""

    def width(nth: int) -> tuple[int, ...]:
        above, below = entries[nth - 1], entries[nth]
        stops = len(of(outline.terms[above.last : below.first], Kind.STOP))
        rows = max(below.hand.row.number - above.hand.row.number, 0)
        turns = above.hand.row.unit != below.hand.row.unit
        return turns, above.prose != below.prose, rows + stops, abs(rank(above) - rank(below)), nth

    start, seen = 0, dict[tuple[str, ...], int]()
    for nth, entry in enumerate(entries):
        if seen.get(entry.key, -1) >= start and entry.hand.meaning not in LOSERS:
            cut = max(range(seen[entry.key] + 1, nth + 1), key=width)
            yield entries[start:cut]
            start = cut
        seen[entry.key] = nth
    yield entries[start:]


def by_row(cluster: Cluster) -> list[Cluster]:
    return [list(row) for _, row in groupby(cluster, lambda entry: entry.hand.row)]


def is_side_by_side(cluster: Cluster) -> bool:
    """Whether hands repeat across the rows, and yet none repeats down them."""
    if all(entry.alone for entry in cluster):
        return False
    rows = by_row(cluster)
    count = max(map(len, rows))
    full = [row for row in rows if len(row) == count and len({e.hand for e in row}) == count]
    if count < 2 or len(full) < 2 or len({entry.key for entry in cluster}) == len(cluster):
        return False
    return all(len({entry.key for entry in lane}) == len(lane) for lane in zip(*full, strict=True))
