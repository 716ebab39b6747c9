"""The page of `settle`."""

from fractions import Fraction

from analyzer.english import counted
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import hand_of, spell
from analyzer.game.conditions import OTHER
from analyzer.game.paytable import LOSE
from analyzer.game.settlement import CAP, Cashier
from analyzer.game.wagers import SHOWDOWN, Wager
from analyzer.questions.settle import Settlement
from analyzer.words.hands import VERDICTS, hand_words, line_words, lower_label
from analyzer.words.pays import money
from analyzer.writing.document import Block, Cell, Document, Paragraph, Table, whole


def settlement_blocks(settled: Settlement) -> list[Block]:
    game, (qualifies, verdict), action = settled.game, settled.showdown, settled.action
    words = " ".join(
        f"{who}: {spell(hand)} ({hand_words(game.rules, hand)})."
        for who, hand in (("Player", settled.player), ("Dealer", settled.dealer))
    )
    if ANTE_PLAY in game.staked:
        plays = f"raises {counted(action, 'Ante')}" if game.raises else "plays"
        words += f" The player {plays if settled.played else 'folds'}."
        dealer = "qualifies" if qualifies else "does not qualify"
        words += f" The dealer {dealer}, and {VERDICTS[verdict]}."
    cashier = Cashier(game)
    paid = cashier.paid_lines(settled.result, action)
    rows: list[list[Cell]] = [
        [
            wager.section.title,
            whole(stake) if (stake := cashier.at_risk(name, action)) else "",
            whole(settled.net[name], signed=True),
            _reason(settled, wager, paid[name]),
        ]
        for name, wager in cashier.wagers.items()
        if wager.pays  # a game with no Ante Bonus needs no row for it
    ]
    if game.max_payout is not None:
        cut = settled.net[CAP]
        why = f"winnings are {'cut to' if cut else 'within'} the cap of {money(game.max_payout)}"
        rows.append(["Cap", "", whole(cut, signed=True), why])
    rows.append(["Total", "", whole(settled.total, signed=True), ""])
    return [Paragraph(words), Table(("Bet", "Stake", "Net", "Why"), rows)]


def _reason(settled: Settlement, wager: Wager, line: str | None) -> str:
    net, (qualifies, verdict) = settled.net[wager.name], settled.showdown
    if not settled.played and wager.ends_on_fold:
        return "lost by the fold" if net else "the hand was folded"
    if wager.ladder.name == SHOWDOWN:
        result = (
            f"wins {wager.pays[line]}" if line and net > 0 else "loses" if net < 0 else "pushes"
        )
        if qualifies:
            return f"{result}: {VERDICTS[verdict]}"
        also = f", and {VERDICTS[verdict]}" if line != "unqualified" else ""
        return f"{result}: the dealer does not qualify{also}"
    if line:
        pay = wager.pays[line]
        verb = "loses" if pay == LOSE else f"pays {pay}"
        return f"{line_words(line)} {'pushes' if wager.section.staked and not net else verb}"
    if wager.paid_line(settled.result, settled.action):
        return f"paid only when the {str(wager.only_with).title()} wins"
    hand = "these cards" if (made := wager.made(settled.result)) == OTHER else lower_label(made)
    return f"loses: no pay for {hand}" if wager.section.staked else f"no bonus for {hand}"


def settlement_page(settled: Settlement) -> Document:
    order, (qualifies, verdict) = settled.game.rules.order, settled.showdown
    data = {
        "player": {"cards": spell(settled.player), "hand": order.line(hand_of(settled.player))},
        "dealer": {
            "cards": spell(settled.dealer),
            "hand": order.line(hand_of(settled.dealer)),
            "qualifies": qualifies,
        },
        "decision": "play" if settled.played else "fold",
        "raise": (settled.action or None) if ANTE_PLAY in settled.game.staked else None,
        "showdown": verdict,
        "stakes": dict(settled.game.stakes),
        "net": settled.net,
        "cap": settled.net.get(CAP, Fraction(0)),
        "total": settled.total,
    }
    return Document(settlement_blocks(settled), data, settled.game.notes)
