"""The page of `strategy --hand`."""

from fractions import Fraction

from analyzer.game.cards import spell
from analyzer.game.model import Game
from analyzer.game.wagers import FOLD, Action
from analyzer.questions.advice import Advice
from analyzer.words.hands import hand_words, view_words
from analyzer.words.pays import action_words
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

DEALER_RESULTS = {
    "unqualified": "Dealer does not qualify",
    "win": "Dealer qualifies, player is higher",
    "tie": "Dealer qualifies, hands tie",
    "lose": "Dealer qualifies and is higher",
}
IN_CSV = ("Dealer does not qualify", "Player wins", "Tie", "Dealer wins", "Total")


def advice_page(advice: Advice) -> Document:
    hand = f"{spell(advice.hand)} ({hand_words(advice.game.rules, advice.hand)})"
    seen = f", seeing {view_words(advice.view)}" if advice.view else ""
    title = Heading(f"{hand}{seen}: {action_words(advice.game, advice.raise_ or FOLD)}", 1)
    whole_round = advice.in_round
    data = {
        "hand": spell(advice.hand),
        "seen": advice.view.name if advice.view else None,
        "decision": advice.decision,
        "raise": advice.raise_,
        "play": advice.play,
        "fold": advice.fold,
        "raises": {str(size): value for size, value in advice.raises.items()},
        "dealer": advice.dealer,
        "round": whole_round
        and {
            "play": whole_round.play,
            "fold": whole_round.fold,
            "raise": whole_round.action or None,
        },
    }
    blocks: list[Block] = [title, Paragraph(_why(advice)), _choices(advice), _dealer(advice)]
    return Document(blocks, data, advice.game.notes)


def _doing(game: Game, action: Action) -> str:
    return "folding" if action == FOLD else f"raising {action}" if game.raises else "playing"


def _why(advice: Advice) -> str:
    game, values = advice.game, {FOLD: advice.fold, **advice.raises}
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    if not others:
        why = "This hand may make no raise."
    elif gain := values[best] - values[others[0]]:
        than = f" than {_doing(game, others[0])}" if game.raises else ""
        why = (
            f"{_doing(game, best).capitalize()} is better{than} by {decimal(gain, 6).text()} Antes."
        )
    else:
        why = f"{_doing(game, others[0]).capitalize()} is worth no more than {_doing(game, best)}."
    if game.threshold is not None:
        why = f"The decision follows the fixed threshold. {why}"
    if advice.in_round:
        action = advice.in_round.action
        how = f"played, raising {action}" if game.raises else "played"
        why += f" With these stakes, the round as a whole is best {how if action else 'folded'}."
    return why


def _choices(advice: Advice) -> Table:
    units = {"in Antes": {**advice.raises, FOLD: advice.fold}}
    if worth := advice.in_round:
        units["the whole round in money"] = {**worth.raises, FOLD: worth.fold}
    values = {
        f"{action_words(advice.game, action).capitalize()}, {unit}": value
        for unit, by_action in units.items()
        for action, value in by_action.items()
    }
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
    headers = ("If it is played", "Dealer hands", "Probability")
    data = [[name, *row[1:]] for name, row in zip(IN_CSV, rows, strict=True)]
    return Table(headers, rows, [Table(headers, data)])
