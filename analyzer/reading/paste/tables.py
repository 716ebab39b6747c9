"""Draft tables understood: lines, pays and claims, with notes on all that was assumed."""

import re

from analyzer.errors import InputError, listing
from analyzer.game.bets import ANTE_PLAY, BET_OF_SECTION, ENVY, PROGRESSIVE, SECTIONS
from analyzer.game.bets.bet import OTHER
from analyzer.game.figures import OF_BET, OF_LINE, FigureName, countable_lines
from analyzer.game.model import Claim
from analyzer.game.paytable import Pay, Paytable, Section, label
from analyzer.reading.found import Table
from analyzer.reading.numbers import DASHES
from analyzer.reading.paste.layout import Draft
from analyzer.reading.paste.lines import is_unpaid, line_of, section_of
from analyzer.reading.paste.statements import LOSERS, Entry
from analyzer.reading.paste.tokens import Kind, Token
from analyzer.reading.paste.values import Conventions
from analyzer.reading.pays import from_values


class Interpreter:
    def __init__(self, conventions: Conventions, given: Section | None) -> None:
        self.conventions, self.given = conventions, given
        self.notes: list[str] = []

    def table(self, draft: Draft) -> Table:
        if draft.shorthand:
            section, pays = self._shorthand(draft, draft.shorthand)
        else:
            section, note = section_of(draft, self.given)
            pays = self._pays(draft, section)
            self.notes += [note] if note else []
            self._remark_on_lines(draft, section, pays)
        for token in draft.naming.tokens:
            token.used |= SECTIONS.get(token.meaning, ANTE_PLAY.section) is section
        claims: dict[str, Claim] = {}
        for name, entry, value in draft.figures:
            claims |= self.claims(section, name, entry, value, claims)
        title = draft.label if section.title in draft.label else f"{section.title} {draft.label}"
        title = title if draft.label else f"{section.title} {section.shorthand(pays)}"
        return Table(title, section.name, pays, claims)

    def _shorthand(self, draft: Draft, token: Token) -> tuple[Section, Paytable]:
        names = {bet.meaning for bet in draft.naming.tokens if not draft.naming.in_passing}
        named = SECTIONS.get(names.pop(), ANTE_PLAY.section) if len(names) == 1 else self.given
        values = [value.strip() for value in re.split(f"[/{DASHES}]", token.meaning)]
        try:
            section, pays = from_values(named, values, self.conventions.decimal)
        except InputError as error:
            raise draft.line.row.error(str(error)) from None
        amounts = [pay.amount for pay in pays.values()]
        if amounts[0] < amounts[-1]:
            raise draft.line.row.error(
                f'"{token.text}" rises, but a shorthand starts with the best hand. Turn it round.'
            )
        token.used = True
        self.conventions.remark_on_thousands(token)
        if not named:
            self.notes.append(
                f"{len(values)} numbers with no heading were taken for {section.title}."
            )
        return section, pays

    def _pays(self, draft: Draft, section: Section) -> Paytable:
        pays: dict[str, Pay] = {}
        first: dict[str, tuple[Entry, Token]] = {}
        above = [token for heading in draft.block.headings for token in heading.of(Kind.FOR_ONE)]
        for entry, value in draft.pays.items():
            line = line_of(entry, section)
            for token in (*entry.of(Kind.HAND, Kind.SUIT), value):
                token.used = True
            pay = None
            if not is_unpaid(entry, value):
                self._check_line(entry, line, section)
                for_one = [t for t in above if t.cell in (0, value.cell)] + entry.of(Kind.FOR_ONE)
                pay = self.conventions.pay(value, section, for_one=bool(for_one))
                for token in for_one:
                    token.used |= value.kind is Kind.BARE
            elif line in section.falls_to and value.kind is not Kind.OMIT:
                raise entry.line.row.error(
                    "this hand cannot lose on its own. Use a dash to omit it."
                )
            if line in first and (pay and pay[:2]) != (pays.get(line) and pays[line][:2]):
                earlier, other = first[line]
                raise entry.line.row.error(
                    f'{label(line).lower()} is given twice: "{other.text}" on '
                    f'{earlier.line.row.place} and "{value.text}" here. Keep one, or put a heading '
                    "where the second table starts."
                )
            first[line] = entry, value
            pays |= {line: pay} if pay else {}
        if not pays:
            raise draft.line.row.error("this table pays on no hand. Add its pays.")
        return section.in_order(pays)

    def _check_line(self, entry: Entry, line: str, section: Section) -> None:
        if line in LOSERS and line != "two_pair":
            raise entry.line.row.error(
                "no paytable pays on a high card. If these are the whole wins of the Ante, give "
                "only its bonus; otherwise take the row out."
            )
        if line not in section.lines:
            raise entry.line.row.error(
                f'{section.title} has no line for "{entry.hand.text}". Its lines are '
                f"{listing([label(known).lower() for known in section.lines], 'and')}. "
                "If another bet starts here, put its name above it."
            )

    def _remark_on_lines(self, draft: Draft, section: Section, pays: Paytable) -> None:
        place = f"{draft.line.row.place}: {section.title}"
        missing = [label(line).lower() for line in section.usual if not section.pay(pays, line)]
        if missing and section not in (PROGRESSIVE.section, ENVY):
            self.notes.append(f"{place} has no pay for a {listing(missing)}.")
        if section is ANTE_PLAY.section and any(
            pay.amount for line, pay in pays.items() if line not in section.shorthand_lines
        ):
            self.notes.append(
                f"{place} pays below a straight, which is unusual. Check the heading."
            )
        if any(pay.for_one for pay in pays.values()):
            self.notes.append(f'{place} pays "for 1", stake included: "40 for 1" nets 39.')
        if section is not ANTE_PLAY.section and any(not pay.amount for pay in pays.values()):
            self.notes.append(f"{place} has a line that nets 0: it was read as a push.")

    def claims(
        self,
        section: Section,
        name: Token,
        entry: Entry | None,
        value: Token,
        known: dict[str, Claim],
    ) -> dict[str, Claim]:
        """The claim that a stated value makes, if it is one that can be checked."""
        bet, measure = BET_OF_SECTION[section.name], name.meaning
        line = line_of(entry, section) if entry else None
        if line == "high_card" and "pair" not in section.lines:
            line = None if entry else OTHER
        one_in = re.fullmatch(r"1 \w+ (.+)", value.meaning) if value.kind is Kind.RATE else None
        if entry and measure in ("probability", "frequency", "hit_rate"):
            measure = (
                "one_in"
                if one_in or "1" in name.text or "one" in name.text.lower()
                else "probability"
            )
        elif measure == "return" and re.match(r"(?:[5-9]\d|1\d\d)\b.*%", value.meaning):
            measure = "rtp"  # a small or negative "return" is net, or one line's share
        checkable = (
            line in countable_lines(bet) and measure in OF_LINE if entry else measure in OF_BET
        )
        if not checkable or section is ENVY:
            return {}
        figure = FigureName(bet.name, measure, line)
        number = Token(value.kind, one_in[1] if one_in else value.meaning, value.line, 0, 0, 0)
        claim = self.conventions.claim(number, rate=figure.kind.unit == "rate")
        if not claim or known.get(str(figure), claim) != claim:
            return {}
        name.used = value.used = True
        return {str(figure): claim}
