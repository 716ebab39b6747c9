"""The page of `strategy --hand`."""

from fractions import Fraction

from analyzer.game.cards import spell
from analyzer.questions.advice import Advice
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
    whole,
)
from analyzer.writing.words import hand_words

DEALER_RESULTS = {
    "unqualified": "Dealer does not qualify",
    "win": "Player wins",
    "tie": "Tie",
    "lose": "Dealer wins",
}


def advice_page(advice: Advice) -> Document:
    hand = f"{spell(advice.hand)} ({hand_words(advice.game.rules, advice.hand)})"
    seen = f", seeing {advice.view.name}" if advice.view else ""
    title = Heading(f"{hand}{seen}: {advice.decision}", 1)
    data = {
        "hand": spell(advice.hand),
        "seen": advice.view.name if advice.view else None,
        "decision": advice.decision,
        "play": advice.play,
        "fold": advice.fold,
        "dealer": advice.dealer,
        "round": advice.in_round._asdict() if advice.in_round else None,
    }
    blocks: list[Block] = [title, Paragraph(_why(advice)), _choices(advice), _dealer(advice)]
    return Document(blocks, data, advice.game.notes)


def _why(advice: Advice) -> str:
    gain = advice.play - advice.fold
    margin = decimal(abs(gain), 6).text()
    why = f"{'Playing' if gain > 0 else 'Folding'} is better by {margin} Antes."
    if not gain:
        why = "Playing is worth no more than folding."
    if advice.game.threshold is not None:
        why = f"The decision follows the fixed threshold. {why}"
    if advice.in_round:
        best = "played" if advice.in_round.play > advice.in_round.fold else "folded"
        why += f" With these stakes, the round as a whole is best {best}."
    return why


def _choices(advice: Advice) -> Table:
    values = {"Play, in Antes": advice.play, "Fold, in Antes": advice.fold}
    if advice.in_round:
        values["Play, the whole round in money"] = advice.in_round.play
        values["Fold, the whole round in money"] = advice.in_round.fold
    rows: list[list[Cell]] = [
        [name, decimal(value, 6, signed=True), fraction(value)] for name, value in values.items()
    ]
    return Table(("Choice", "Expected result", "Exact"), rows)


def _dealer(advice: Advice) -> Table:
    deals = sum(advice.dealer.values())
    counts = {DEALER_RESULTS[name]: n for name, n in advice.dealer.items()} | {"Total": deals}
    rows: list[list[Cell]] = [
        [name, whole(n), rate(Fraction(n, deals))] for name, n in counts.items()
    ]
    return Table(("If it is played", "Dealer hands", "Probability"), rows)
