"""The figures that a paste states, as claims about its tables."""

import re

from analyzer.game.bets import BET_OF_SECTION, ENVY
from analyzer.game.figures import OF_BET, OF_LINE, FigureName, countable_lines
from analyzer.game.model import Claim
from analyzer.game.paytable import Section
from analyzer.reading.paste.blocks import Block
from analyzer.reading.paste.draft import Draft, StatedFigure, figures_in
from analyzer.reading.paste.headings import section_named_by
from analyzer.reading.paste.lines import line_of
from analyzer.reading.paste.tokens import Kind, Line
from analyzer.reading.paste.values import Conventions


def place_named_figures(blocks: list[Block], sections: dict[Draft, Section]) -> None:
    """A figure that names its bet is about that bet's only table, or the one that it heads."""
    by_section: dict[str, list[Draft]] = {}
    by_heading: dict[Line, list[Draft]] = {}
    for draft, section in sections.items():
        by_section.setdefault(section.name, []).append(draft)
        for bet in draft.naming.tokens[:1]:
            by_heading.setdefault(bet.line, []).append(draft)
    rows: dict[Line, list[StatedFigure]] = {}
    for stated in (stated for block in blocks for stated in block.stated if stated.line.bets):
        rows.setdefault(stated.line, []).extend(figures_in(stated))
    for line, figures in rows.items():
        bets = line.bets * len(figures) if len(line.bets) == 1 else line.bets
        for bet, figure in zip(bets, figures, strict=True) if len(bets) == len(figures) else ():
            about = by_section.get(section_named_by(bet).name, [])
            about = about if len(about) == 1 else by_heading.get(line, [])
            if len(about) == 1 and sections[about[0]] is section_named_by(bet):
                about[0].figures.append(figure)
                bet.used = True


def claims_of(draft: Draft, section: Section, conventions: Conventions) -> dict[str, Claim]:
    """The stated figures that can be checked. The others stay unused, and so are listed."""
    claims: dict[str, Claim] = {}
    for stated in draft.figures if section is not ENVY else ():
        if figure := _figure(stated, section):
            number = re.sub(r"^1 [^\W\d]+ ", "", stated.value.meaning)  # of "1 in 460"
            if re.match(r"[ ,]*(?:\(%\)|%|in %)", stated.name.following):
                number = number.removesuffix("%") + "%" * (figure.kind.unit == "rate")
            claim = conventions.claim(number, rate=figure.kind.unit == "rate")
            if claim and claims.setdefault(str(figure), claim) == claim:
                stated.name.used = stated.value.used = True
    return claims


def _figure(stated: StatedFigure, section: Section) -> FigureName | None:
    name, hand, value = stated
    bet, measure = BET_OF_SECTION[section.name], name.meaning
    if hand is None:
        # A small or negative "return" is a net one, whose sign people treat as they please.
        if measure == "return" and re.match(r"(?:[5-9]\d|1\d\d)\b.*%", value.meaning):
            measure = "rtp"
        return FigureName(bet.name, measure) if measure in OF_BET else None
    if measure in ("probability", "frequency", "hit_rate"):
        one_in = value.kind is Kind.RATE and re.match(r"1 [^\W\d]", value.meaning)
        measure = "one_in" if one_in else "probability"
    line = line_of(hand, section)
    is_known = measure in OF_LINE and line in countable_lines(bet)
    return FigureName(bet.name, measure, line) if is_known else None
