"""What looks like a slip in a bet's own pays, whatever anyone claims of it."""

from collections.abc import Iterator
from itertools import pairwise

from analyzer.counting.bets import BetAnalysis
from analyzer.counting.enumerator import meeting_lines
from analyzer.counting.lines import times_dealt
from analyzer.english import listing
from analyzer.exact import percent
from analyzer.game.bets import ANTE_PLAY, ENVY, PAIR_PLUS, PROGRESSIVE, builtin_ladder
from analyzer.game.model import Game
from analyzer.game.paytable import LOSE, Section
from analyzer.questions.compare import known_as
from analyzer.questions.validate.diagnoses import as_to_one
from analyzer.questions.validate.findings import Finding
from analyzer.questions.validate.limits import least_edge
from analyzer.words.hands import lower_label


def oddities(one: BetAnalysis) -> Iterator[Finding]:
    edge, when = least_edge(one)
    if edge < 0:
        yield Finding(
            "player_advantage",
            f"{one.bet.title} has a house edge of {percent(edge)}{when}: it favours the player. "
            "Lower a pay.",
        )
    yield from _missing(one)
    for section in one.game.sections_of(one.bet):
        if section != ENVY:
            yield from (
                *_order(one.game, section),
                *_undercut(one.game, section),
                *_for_one(one, section),
            )
    for section, line in one.unreachable:
        yield Finding(
            "unreachable_line",
            f"{section.title}: no deal is paid as {lower_label(line)}. Take the line out, or "
            "check the rules and the lines that are tried before it.",
        )


def _order(game: Game, section: Section) -> Iterator[Finding]:
    """Only built-in lines have an order of their own."""
    pays, ordered = game.paytables[section.name], section if section.tried else PAIR_PLUS.section
    best_first = ordered.best_first(game.rules.order.categories)
    lines = [line for line in best_first if line in ordered.lines and pays.get(line, LOSE) != LOSE]
    for better, weaker in pairwise(lines):
        if game.odds(section, pays[better]) < game.odds(section, pays[weaker]):
            yield Finding(
                "inverted_pays",
                f"{section.title}: {lower_label(better)} pays {pays[better]}, less than the "
                f"weaker {lower_label(weaker)} at {pays[weaker]}. Check for a swap.",
            )


def _undercut(game: Game, section: Section) -> Iterator[Finding]:
    """An added line is tried first, so it can take a hand from a line that pays it more."""
    pays = game.paytables[section.name]
    if not (section.tried and section.added(pays)):
        return
    ladders = game.ladder(section), builtin_ladder(section.ladder)
    met = meeting_lines(game.rules.dealing, *ladders)
    for line in (line for line in section.added(pays) if pays[line] != LOSE):
        displaced = {section.paid_line(pays, own) for added, own in met if added == line}
        if higher := [
            f"{lower_label(other)} at {pay}"
            for other, pay in pays.items()
            if other in displaced and game.odds(section, pay) > game.odds(section, pays[line])
        ]:
            yield Finding(
                "inverted_pays",
                f"{section.title}: {lower_label(line)} pays {pays[line]}, and is tried first, so "
                f"it takes deals from {listing(higher, 'and')}. If that is not meant, narrow it.",
            )


def _missing(one: BetAnalysis) -> Iterator[Finding]:
    section = one.bet.section
    if one.bet == PROGRESSIVE or (one.bet == ANTE_PLAY and not one.pays.keys() & section.tried):
        return  # a progressive has no usual lines, and an Ante may have no bonus at all
    for line in section.usual:
        if line not in one.pays and times_dealt(one.game, section, line):
            falls = section.paid_line(one.pays, line)
            effect = f"is paid as a {lower_label(falls)}" if falls else "is paid nothing"
            yield Finding(
                "missing_line",
                f"{section.title} has no line for {lower_label(line)}, which {effect}. "
                f"Add {section.name}.{line} if it was lost.",
            )


def _for_one(one: BetAnalysis, section: Section) -> Iterator[Finding]:
    pays = one.game.paytables[section.name]
    if not any(pay.for_one for pay in pays.values()):
        return
    other = one.game.with_pays(section.name, as_to_one(pays))
    pushes = any(pay.for_one and not pay.amount for pay in pays.values())
    if pushes or known_as(other, one.bet):
        meant = BetAnalysis(other, one.bet).house_edge
        yield Finding(
            "for_one",
            f'{section.title} pays "for 1", which includes the stake'
            f"{', so its lowest line only pushes' if pushes else ''}. The edge is "
            f"{percent(one.house_edge)} as written, and "
            f'{percent(meant)} if "to 1" was meant. If so, write that.',
        )
