"""Every sentence, heading and row of a source is accounted for, in one of three ways.

    used     all of it is understood: as a table, a heading, a figure or a rule
    idle     it is English, and has no topic word and nothing that could be odds
    unread   anything else. It is quoted, and a person must read it.

So a wording that nobody foresaw is never taken for agreement.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import groupby, pairwise

from analyzer.game.model import WHOLE, Doubt, Quote, StatedFigure, StatedRule
from analyzer.game.paytable import ANTE_PLAY, PROGRESSIVE, SIX_CARD_BONUS
from analyzer.paste.entries import NEAR, describes
from analyzer.paste.figures import Placed
from analyzer.paste.grids.grid import NOTE
from analyzer.paste.rules import (
    NAME,
    OF_THE_CARDS,
    OF_THE_SHOWDOWN,
    ORDER,
    SHORTCUTS,
    Rule,
    could_matter,
    is_english,
    is_usual,
    listed,
    meaning_of,
    order_of,
    words,
)
from analyzer.paste.survey import Survey, amount_of, pay_of
from analyzer.paste.tables import in_examples, mark_of
from analyzer.paste.terms import (
    A_TITLE,
    NAMES,
    PUNCTUATION,
    QUIET,
    SHORTEST_LIST,
    TERMS_LOOKED_AT,
    Kind,
    Passage,
    Term,
    is_sentence,
    of,
)
from analyzer.paste.together import taken_together

Status = Enum("Status", "USED HEADING IDLE UNREAD")  # a heading is used too, but states nothing
_LEADS_IN = re.compile(r"\b(?:below|follows|following)\b")
_LOSES_A_PART = re.compile(r"(?i)\blos(?:es?|t) (?:only )?(?:half\b|\d[\d.]* ?%|\d/\d)")
_A_CASE = re.compile(r"(?i)\b(?:if|when|tie[sd]?|fold\w*|qualif\w*)\b")
# Over an Ante Bonus, these may mean that it is paid only on a win, or that it is paid on the Play.
_ON_A_WIN = re.compile(r"\bwinning (?:ante|hands? pays?)\b|\bplay (?:\w+ )?pays?$")
_A_CHOICE = re.compile(r"optional(?: rules?)?$|examples?\b")  # as the start of a title
_OF_MONEY = ("house_edge", "element_of_risk", "rtp", "rtp_on_turnover")
_OF_HANDS = (Kind.TRAIT, Kind.CARDS, Kind.SHORTHAND, Kind.HAND, Kind.SUIT)


@dataclass(eq=False)
class Sentence:
    """A title or a row of a table counts as one."""

    terms: list[Term]
    passage: Passage
    status: Status = Status.UNREAD
    rules: list[Rule] = field(default_factory=list)
    is_of_the_rules: bool = False  # the grammar understood it, though it may state only the usual
    is_hedged: bool = False  # its paragraph or its title may be about another game than this

    @property
    def is_title(self) -> bool:
        return not of(self.terms, Kind.STOP) and not is_sentence(self.passage)

    @property
    def text(self) -> str:
        cells = (list(cell) for _, cell in groupby(self.terms, lambda t: (t.row, t.cell)))
        return " | ".join(map(self._within, cells))

    def _within(self, terms: list[Term]) -> str:
        """Up to the next term, so that no sign is lost."""
        first, last = terms[0], terms[-1]
        nth = last.at + 1 - self.passage[0].at
        ends = [t.start for t in self.passage[nth : nth + 1] if t[1:3] == last[1:3]]
        start = 0 if first is self.passage[0] else first.start
        return " ".join(first.row.cells[first.cell][start : min(ends, default=None)].split())

    @property
    def quote(self) -> Quote:
        return self.terms[0].quote._replace(text=self.text)


def sentences_of(passage: Passage) -> Iterator[Sentence]:
    ends = [
        nth
        for nth, (term, after) in enumerate(pairwise(passage), 1)
        if _ends_a_sentence(passage[max(nth - 2, 0)], term, after)
    ]
    for start, end in pairwise([0, *ends, len(passage)]):
        yield Sentence(passage[start:end], passage)


def _ends_a_sentence(before: Term, term: Term, after: Term) -> bool:
    """A mark or a bracket may follow the stop. A small letter goes on, as in "the U.S. rule"."""
    is_trailing = after.kind in (Kind.STOP, Kind.MARK) or after.meaning == ")"
    has_stopped = Kind.STOP in (term.kind, before.kind if term.kind in PUNCTUATION else None)
    return has_stopped and not (is_trailing or after.text[:1].islower())


class Account:
    def __init__(self, survey: Survey, figures: list[Placed]) -> None:
        self.survey, self.outline = survey, survey.outline
        self._figures = {placed.value.at: placed.figure for placed in figures}
        self._tabled = survey.understood
        self._titles = {term.at for table in survey.tables for term in table.draft.title}
        bonuses = (table for table in survey.tables if table.section == ANTE_PLAY.section)
        self._bonus_pays = {e.values[0].at for table in bonuses for e in table.draft.entries}
        self.sentences = [s for passage in self.outline.passages for s in sentences_of(passage)]
        for sentence in self.sentences:
            sentence.status = self._status(sentence)
        self._read_rules()
        self._read_lists_of_hands()
        self._set_remarks_aside()
        self._set_hedged_rules_aside()

    def _with(self, status: Status) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.status is status]

    @property
    def unread(self) -> list[Quote]:
        return [sentence.quote for sentence in self._with(Status.UNREAD)]

    @property
    def rules(self) -> list[StatedRule]:
        used = self._with(Status.USED)
        stated = [StatedRule(one.quote, *rule) for one in used for rule in one.rules]
        return taken_together(stated, [one.quote for one in used if one.is_of_the_rules])

    @property
    def doubts(self) -> list[Doubt]:
        """The first of each kind that a document has about a row which was used, or a heading."""
        doubted = (sentence for sentence in self.sentences if sentence.terms[0].row.doubt)
        headings = [s for s in doubted if s.status is Status.HEADING and self._heads_a_table(s)]
        terms = (
            t for used in self._with(Status.USED) + headings for t in used.terms if t.row.doubt
        )
        firsts = {term.row.doubt: term for term in reversed(list(terms))}
        return [term.doubt(term.row.doubt) for term in sorted(firsts.values())]

    def _heads_a_table(self, heading: Sentence) -> bool:
        if not of(heading.terms, *NAMES, Kind.PAYS_WORD, Kind.FOR_ONE):
            return False
        rows = (self.outline.near(heading.terms[0].at, step) for step in range(1, NEAR + 2))
        return any(term.at in self._tabled for row in rows for term in row[:TERMS_LOOKED_AT])

    def _status(self, sentence: Sentence) -> Status:
        """Rules and lists of hands are read later, since they depend on their neighbours."""
        terms = sentence.terms
        has_pays = any(term.at in self._tabled for term in terms)
        has_figures = any(term.at in self._figures for term in terms)
        if has_pays or has_figures:
            return Status.USED if self._is_all_content(terms, has_pays) else Status.UNREAD
        if self._is_heading(sentence):
            return Status.HEADING
        return Status.IDLE if is_idle(terms) else Status.UNREAD

    def _is_all_content(self, terms: list[Term], has_pays: bool) -> bool:
        """Whether the words around its pays and figures add nothing to them."""
        known = {t.at for t in terms if t.at in self._tabled or t.at in self._figures}
        known |= {t.at for t in terms if self._is_a_name(t) or t.kind is Kind.MARK}
        known |= {t.at for t in terms if t.decimal and t.kind in QUIET}  # foreign small words
        lists = ["beside_pays"] if has_pays else []
        if figures := [self._figures[term.at] for term in terms if term.at in self._figures]:
            lists += ["plain", "beside_figures"]
            if any(figure.measure not in _OF_MONEY for figure in figures):
                known |= {term.at for term in of(terms, Kind.HAND, Kind.AND_UP)}
                lists += ["beside_chances"]
        text = words(terms, known)
        for shortcut in filter(None, (SHORTCUTS.get(f.subject or "") for f in figures)):
            text = listed("playing").sub("", shortcut.sub("", text))
        text = listed(*lists).sub("", text)
        left = set(text.split())
        is_nameless = any(not figure.measure and figure.subject == WHOLE for figure in figures)
        if (left or is_nameless) and not has_pays and (is_sentence(terms) or of(terms, Kind.STOP)):
            return False  # any word may turn a figure round: "you win 2.32 cents per dollar"
        rest = [t for t in terms if t.at not in known and _is_left(t, left)]
        if could_matter(text, rest) or listed("limits").search(text):
            return False
        free = [t for t in of(rest, Kind.UNKNOWN) if t.at not in self._titles]
        return not free or is_english([term for term in terms if not term.decimal])

    def _is_a_name(self, term: Term) -> bool:
        """Of a bet, a table, a figure or this game. Brag has rules of its own, and so is none."""
        if term.kind is Kind.GAME:
            return term.meaning == "ours" and not OF_THE_CARDS.search(term.text.lower())
        if term.kind is Kind.FOR_ONE:
            return self.survey.has_pays_for_one
        return term.kind in (Kind.BET, Kind.LABEL, Kind.FIGURE)

    def _is_heading(self, sentence: Sentence) -> bool:
        terms = sentence.terms
        known = {term.at for term in terms if self._is_a_name(term)}
        known |= {t.at for t in of(terms, Kind.HAND_WORD, Kind.PAYS_WORD) if t.decimal}
        known |= {t.at for t in terms if t.at in self.survey.heads or t.at in self.survey.rooms}
        known |= {t.at for t in terms[:1] if t.kind is Kind.NUMBER and terms[1:]}  # "1.4 Pays"
        text = words(terms, known).replace("_pay", "")
        is_a_statement = bool(listed("statement").search(text))
        # "The Ante Bonus is paid at Pair Plus odds" is made of the words of headings.
        bets = {bet.meaning for bet in of(terms, Kind.BET)}
        if len(bets) > 1 and is_a_statement and not terms[0].row.gridded:
            return False
        if self._may_limit_a_bonus(terms):
            return False
        if (
            terms[-1].kind is Kind.STOP
            and len(terms) > SHORTEST_LIST
            and not _LEADS_IN.search(text)
        ):
            return False
        lists = ("heading",) if is_a_statement else ("heading", "column")
        rest = listed(*lists).sub("", text)
        if not rest.strip():
            return bool(text) and not any(could_matter("", [t]) for t in terms if t.at not in known)
        left = set(rest.split())
        name = [t for t in terms if t.at not in known and _is_left(t, left)]
        is_a_name = len(name) <= A_TITLE and all(
            term.at in self._titles or not term.text[0].islower() for term in name
        )
        is_barred = listed("limits", "hedges").search(rest) or could_matter(rest, name)
        return (
            bool(of(terms, Kind.BET, Kind.GAME, Kind.LABEL) or self._titles & {t.at for t in name})
            and is_a_name
            and not is_barred
            and is_english(name)
        )

    def _may_limit_a_bonus(self, title: list[Term]) -> bool:
        below = self.outline.near(title[0].at, 1)[:TERMS_LOOKED_AT]
        return any(t.at in self._bonus_pays for t in below) and bool(_ON_A_WIN.search(words(title)))

    def _read_rules(self) -> None:
        """A case may lead into the sentences after it: "If you tie:", then "both bets push"."""
        case, lead_in, is_led = "", None, False
        for sentence in self.sentences:
            terms, meaning = sentence.terms, None
            if sentence.status is not Status.USED and not (
                self.outline.other_game(terms[0].at) or self._may_limit_a_bonus(terms)
            ):
                meaning = meaning_of(self._as_a_rule(sentence), case)
            # Only a lead-in makes it certain that a sentence is still about the last one's case.
            if meaning and case and not is_led and meaning != meaning_of(self._as_a_rule(sentence)):
                is_its_own = meaning.case != case or all(map(is_usual, meaning.rules))
                meaning = meaning if is_its_own else None
            if meaning and meaning.is_lead_in:
                sentence.rules, lead_in = meaning.rules, sentence
            elif meaning:
                sentence.rules, sentence.is_of_the_rules = meaning.rules, True
                for understood in filter(None, (sentence, lead_in)):
                    understood.status = Status.USED
            is_led = bool(meaning and (meaning.is_lead_in or (is_led and meaning.case == case)))
            case, lead_in = meaning.case if meaning else "", lead_in if is_led else None

    def _as_a_rule(self, sentence: Sentence) -> str:
        """The text, less its marks, and less the title in "21+3 (six decks)"."""
        text, terms = sentence.text, sentence.terms
        for mark in of(terms, Kind.MARK)[:9]:
            text = text.replace(mark.text, " ")
        title = [term for term in terms if not term.aside]
        if (
            text.endswith(")")
            and "deck" in text
            and self._is_heading(Sentence(title or terms, title))
        ):
            return text.rpartition("(")[2]
        return text

    def _read_lists_of_hands(self) -> None:
        """A hand may be described. Several in a row, with no pays, state the order of hands."""
        for is_list, group in groupby(self.sentences, self._describes_a_hand):
            run = list(group) if is_list else []
            hands = [of(sentence.terms, Kind.HAND)[0].meaning for sentence in run]
            is_rising = hands[:1] in (["pair"], ["high_card"]) or hands[-1:] == ["straight_flush"]
            rules = (
                order_of(hands[::-1] if is_rising else hands) if len(run) >= SHORTEST_LIST else []
            )
            for sentence in run:
                if len(run) >= SHORTEST_LIST or len(of(sentence.terms, *_OF_HANDS)) > 1:
                    sentence.status, sentence.rules = Status.USED, rules

    def _describes_a_hand(self, sentence: Sentence) -> bool:
        terms = sentence.terms
        hand = next(iter(of(terms, Kind.HAND)), None)
        if not hand or sentence.status is not Status.UNREAD or self.outline.other_game(hand.at):
            return False
        known = {term.at for term in (hand, *in_examples(terms), *of(terms, Kind.CARDS))}
        known |= {term.at for term in terms if describes(term, hand)}
        known |= {term.at for term in of(terms, Kind.NUMBER) if term.meaning in "0123456789"}
        rest = listed("describing").sub("", words(terms, known)).replace("_pay", "")
        return not rest.strip()

    def _set_remarks_aside(self) -> None:
        """A footnote or an exception is about other text, and so needs no topic word to matter."""
        used = [s for s in self.sentences if s.status in (Status.USED, Status.HEADING)]
        marks = {mark_of(term) for s in used for term in of(s.terms[1:], Kind.MARK)}
        for before, sentence in pairwise(self.sentences):
            first, terms = sentence.passage[0], sentence.terms
            is_a_note = first.row.doubt == NOTE or mark_of(first) in marks
            if sentence.status is Status.IDLE:
                is_an_exception = before.status is Status.USED and _has("exceptions", terms)
                if (is_a_note or is_an_exception) and words(terms).strip("0123456789"):
                    sentence.status = Status.UNREAD
            elif is_a_note and of(terms, Kind.MONEY) and self._states_nothing(sentence):
                sentence.status = Status.UNREAD  # below a pay, "Max $500" is no limit on the bet

    def _states_nothing(self, sentence: Sentence) -> bool:
        places = (term.at for term in sentence.terms)
        return not (sentence.rules or any(at in self._tabled for at in places))

    def _start_of_sections(self) -> int:
        """The first title, if alternative tables have one each. A rule below may be of just one."""
        pays, tables = sorted(self.survey.taken), self.survey.tables
        if len({t.section.name for t in tables}) == len({t.key for t in tables}):
            return len(self.outline.terms)
        titles = [s.terms[0].at for s in self.sentences if _names_a_section(s)]
        if not any(pays[0] < at < pays[-1] for at in titles):
            return len(self.outline.terms)
        return max((at for at in titles if at < pays[0]), default=pays[0])

    def _set_hedged_rules_aside(self) -> None:
        """An unusual rule is not applied if it may be of another time, place, table or game."""
        sections = min([self._start_of_sections(), *self.survey.rooms, *self.survey.headings])
        ours = [s.terms[0].at for s in self._with(Status.HEADING) if of(s.terms, Kind.GAME)]
        first_pay = min(self.survey.taken, default=len(self.outline.terms))
        under_a_hedge = under_a_stranger = False
        heading: Sentence | None = None
        for _, group in groupby(self.sentences, lambda sentence: sentence.passage[0].at):
            paragraph = list(group)
            others = [s for s in paragraph if s.status in (Status.IDLE, Status.UNREAD)]
            text = words(unknown := [term for sentence in others for term in sentence.terms])
            is_hedged, last = bool(listed("hedges").search(text)), paragraph[-1]
            is_an_aside = bool(listed("exceptions", "asides").search(text))
            is_an_aside |= bool(of(unknown, Kind.CARDS))  # it works through one deal
            for sentence in paragraph:
                sentence.is_hedged = is_hedged or under_a_hedge
                is_apart = sentence.is_hedged or under_a_stranger or is_an_aside
                is_apart |= sentence.terms[0].at > sections or self._is_of_one_bet(sentence)
                if heading and any(map(_may_be_of_one_case, sentence.rules)):
                    is_apart |= bool(_A_CASE.search(heading.text))
                if is_apart and not all(map(is_usual, sentence.rules)):
                    sentence.status = Status.UNREAD
                if not sentence.rules and (sentence.is_title or sentence.terms[-1].meaning == ":"):
                    heading = sentence
            if last.status is not Status.USED and last.is_title:
                under_a_hedge = is_hedged or bool(listed("limits").search(text))
                # A title that we do not know may name another game, unless it heads the source.
                is_inside = not max(ours, default=0) <= last.terms[0].at < first_pay
                under_a_stranger = (bool(others) and is_inside) or _is_a_choice(last.terms)
            elif last.terms[-1].meaning == ":" and last in others:
                under_a_hedge, under_a_stranger = is_hedged, True

    def _is_of_one_bet(self, sentence: Sentence) -> bool:
        """Whether a rule may be only of the bet above it, or be a multiple of a stake."""
        if not (about := {what for what, _ in sentence.rules}):
            return False
        bets = {bet.meaning for bet in self.outline.title(sentence.terms[0].at)}
        if "a cap" in about:
            return PROGRESSIVE.name in bets or not re.search(r"[$€£]|\d[,.]?\d{3}", sentence.text)
        return ORDER in about and SIX_CARD_BONUS.name in bets

    def weighed(self, figures: list[Placed]) -> Iterator[tuple[str | None, StatedFigure]]:
        """Each figure with its table. It stays sure only if no other text unsettles it."""
        unread = self._with(Status.UNREAD)
        changes_a_pay = any(map(self._may_change_a_pay, unread))
        unsettled = self._bets_unsettled_by(unread)
        homes = dict(self._homes())
        for value, table, figure, is_in_table in figures:
            sentence, before = homes[value.at]
            is_whole = figure.subject == WHOLE
            is_adrift = figure.by_place and before and not _is_about_the_game(before)
            if not is_in_table and (
                sentence.is_hedged or is_adrift or (changes_a_pay and is_whole)
            ):
                figure = figure._replace(sure=False)
            hangs = None in unsettled or (is_whole and figure.bet in unsettled)
            quote = figure.quote
            if len(sentence.terms) < TERMS_LOOKED_AT:
                quote = quote._replace(text=sentence.text)
            yield table, figure._replace(quote=quote, hangs_on_unread=hangs)

    def _homes(self) -> Iterator[tuple[int, tuple[Sentence, Sentence | None]]]:
        """For each figure, its sentence and the one before, paragraphs of small talk aside."""
        before = None
        for sentence in self.sentences:
            yield from ((t.at, (sentence, before)) for t in sentence.terms if t.at in self._figures)
            is_small_talk = sentence.status is Status.IDLE and not of(sentence.terms, Kind.GAME)
            if not is_small_talk or sentence.is_title or sentence.terms[-1] != sentence.passage[-1]:
                before = sentence

    def _may_change_a_pay(self, sentence: Sentence) -> bool:
        terms = sentence.terms
        if self.outline.other_game(terms[-1].at):
            return False
        hands, paid = of(terms, Kind.HAND), self.survey.paid
        amounts = {"1", *(amount for _, amount in paid)}
        for value in of(terms, Kind.ODDS, Kind.SHORTHAND, Kind.NUMBER):
            if value.at in self._tabled or value.at in self._figures:
                continue
            if entry := self.survey.entries.get(value.at):
                is_new = entry.is_evident and pay_of(entry) not in paid
            else:
                is_new = value.kind is not Kind.NUMBER and amount_of(value) not in amounts
            if is_new and (entry or value.meaning != "push"):
                return True
        return bool(hands and _has("changes", terms))

    def _bets_unsettled_by(self, unread: list[Sentence]) -> set[str | None]:
        """Those whose figures this text may change. None is all."""
        bets: set[str | None] = set()
        for sentence in unread:
            text = words(sentence.terms)
            loses_a_part = of(sentence.terms, Kind.HAND) and _LOSES_A_PART.search(sentence.text)
            if OF_THE_CARDS.search(text) or loses_a_part or not is_english(sentence.terms):
                return {None}
            if OF_THE_SHOWDOWN.search(text) or "play" in text:
                bets |= {ANTE_PLAY.name, *(bet.meaning for bet in of(sentence.terms, Kind.BET))}
        return bets


def is_idle(terms: list[Term]) -> bool:
    said = [term for term in terms if term.kind not in PUNCTUATION]
    numbers = of(said, Kind.NUMBER)
    is_a_row_of_pays = len(numbers) == len(said) >= SHORTEST_LIST and len(numbers[-1].meaning) < 3
    text = NAME.sub("", listed("idle").sub("", words(terms)))
    left = set(text.split())
    rest = [term for term in said if left and _is_left(term, left)]
    return not (is_a_row_of_pays or could_matter(text, rest)) and is_english(terms)


def _has(name: str, terms: list[Term]) -> bool:
    return bool(listed(name).search(words(terms)))


def _names_a_section(sentence: Sentence) -> bool:
    """As "Downtown" or "Table B" does, and as the name of a bet does not."""
    if sentence.status is Status.USED or not sentence.is_title:
        return False
    return sentence.status is not Status.HEADING or _is_a_choice(sentence.terms)


def _is_a_choice(title: list[Term]) -> bool:
    return bool(of(title, Kind.LABEL)) or bool(_A_CHOICE.match(words(title)))


def _is_left(term: Term, left: set[str]) -> bool:
    """Whether a term is among the words that are left once the known phrases are taken out."""
    said = words([term]).split()
    return not left.isdisjoint(said) or (not said and term.kind not in (*PUNCTUATION, Kind.DASH))


def _may_be_of_one_case(rule: Rule) -> bool:
    """Below "Ties", "the lowest hand wins" is no rule of the whole game."""
    return bool(rule[1] and rule[1][0] in ("rules.low_wins", "rules.sees", "rules.sees_cards"))


def _is_about_the_game(sentence: Sentence) -> bool:
    """Whether "the house edge" in the next sentence is still that of the table above."""
    if any(game.meaning == "other" for game in of(sentence.terms, Kind.GAME)):
        return False
    is_about_a_bet = bool(of(sentence.terms, Kind.BET)) or "bet" in words(sentence.terms).split()
    return sentence.status in (Status.USED, Status.HEADING) or is_about_a_bet
