"""Whether a stated figure is true."""

from analyzer.exact import rounded
from analyzer.game.stated import Claim
from analyzer.questions.figures import Figure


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
