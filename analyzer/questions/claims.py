"""Whether a stated figure is true, and what may lie behind one that is not."""

from collections.abc import Iterator

from analyzer.counting.analysis import Analysis
from analyzer.english import listing
from analyzer.exact import rounded
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.figures import OF_BET, OF_THE_METER, ROUND
from analyzer.game.paytable import Pay, Paytable
from analyzer.game.stated import Claim
from analyzer.questions.compare import differing_lines, known_tables
from analyzer.questions.figures import Figure, number
from analyzer.words.hands import lower_label


def holds(claim: Claim, actual: Figure) -> bool:
    """A claim is true if the figure rounds to it at the precision that it was printed with."""
    if claim.places is None:
        return actual.value == (claim.value**2 if actual.is_root else claim.value) and (
            claim.value >= 0 or not actual.is_root
        )
    return actual.at(claim.places) == claim.value


def like(claim: Claim, actual: Figure) -> str:
    """The true figure, written as the claim was."""
    if claim.places is None:
        return actual.exact
    if actual.name.definition.unit != "rate":
        return actual.shown(claim.places)
    if "%" in claim.text:
        return actual.shown(claim.places - 2)
    return rounded(actual.value, claim.places)


def as_to_one(pays: Paytable) -> Paytable:
    """The table with each "for 1" read as "to 1"."""
    return {line: Pay(pay.amount + 1) if pay.for_one else pay for line, pay in pays.items()}


def diagnoses(analysis: Analysis, claim: Claim, actual: Figure) -> Iterator[tuple[str, str]]:
    """A code and a sentence for each known slip that would give this claim."""
    game, name = analysis.game, actual.name
    if (
        claim.places is not None
        and abs(actual.at(claim.places) - claim.value) * 10**claim.places == 1
    ):
        yield "last_place", "It is one off in the last place: rounded twice, or cut short."
    if name.owner == ROUND or name.measure not in OF_BET:
        return
    bet = analysis.bets[name.owner].bet

    def holds_for(pays: Paytable) -> bool:
        other = game.with_pays(bet.section.name, pays)
        if other.gaps() or (name.measure in OF_THE_METER and pays is not to_one):
            return False
        return holds(claim, number(Analysis(other), name))

    if bet == ANTE_PLAY:
        edge, risk = analysis.bets[bet.name].house_edge, analysis.bets[bet.name].element_of_risk
        mixups = {
            "house_edge": (risk, "the element of risk, the loss per unit staked in all"),
            "rtp": (1 - risk, "1 minus the element of risk, the return on all money staked"),
            "element_of_risk": (edge, "the house edge, the loss per Ante"),
        }
        if name.measure in mixups and holds(claim, Figure(name, mixups[name.measure][0])):
            yield "element_of_risk", f"It is {mixups[name.measure][1]}."

    pays = game.pays(bet)
    to_one = as_to_one(pays)
    if to_one != pays and holds_for(to_one):
        yield "for_one", 'It holds if "for 1" is read as "to 1".'
        return
    near = [
        (differing_lines(bet.section, (pays, known)), entry, known)
        for entry, known in known_tables(bet.section)
    ]
    for lines, entry, known in sorted(near, key=lambda found: len(found[0])):
        if lines and holds_for(known):
            differences = [
                f"{lower_label(line)} pays {bet.section.pay(known, line) or 'nothing'} there "
                f"and {bet.section.pay(pays, line) or 'nothing'} here"
                for line in lines
            ]
            yield "other_table", f"It belongs to {entry}: {listing(differences, 'and')}."
            return
