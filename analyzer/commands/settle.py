"""`settle`: one round, settled, and why."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.english import counted, listing
from analyzer.errors import InputError, argument, at_argument
from analyzer.exact import plain, plain_rate
from analyzer.game.cards import Hand, hand_of, parse_cards, spell
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, builtin_ladder
from analyzer.game.ranking import OTHER
from analyzer.game.referee import Result, referee
from analyzer.game.settlement import (
    CAP,
    FOLD,
    NO_DECISION,
    SHOWDOWN,
    Action,
    Payouts,
    Showdown,
    Wager,
    ladders_of,
)
from analyzer.game.words import (
    VERDICTS,
    hand_words,
    line_words,
    lower_label,
    money,
    money_cell,
    pay_verb,
    turned,
)
from analyzer.gamefiles.settings import raise_key
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import Block, Cell, Document, Layout, Paragraph, Table, whole


@dataclass(frozen=True, repr=False)
class Settlement(Answer):
    game: Game  # with the stakes that were used
    player: Hand
    dealer: Hand  # in the order dealt: where a card is seen, it is the first
    action: Action
    result: Result
    net: dict[str, Fraction]  # of each wager before any cap, and under "cap" what that takes off

    def summary(self) -> str:
        return f"of {spell(self.player)} against {spell(self.dealer)}: net {plain(self.total)}"

    @property
    def played(self) -> bool:
        return self.action != FOLD

    @property
    def showdown(self) -> Showdown:
        return Showdown.of(self.result)

    @property
    def total(self) -> Fraction:
        return sum(self.net.values(), Fraction(0))

    def document(self, layout: Layout) -> Document:
        order, (qualifies, verdict) = self.game.rules.hand_ranking, self.showdown
        data = {
            "player": {"cards": spell(self.player), "hand": order.line(hand_of(self.player))},
            "dealer": {
                "cards": spell(self.dealer),
                "hand": order.line(hand_of(self.dealer)),
                "qualifies": qualifies,
            },
            "decision": "play" if self.played else "fold",
            "raise": (self.action or None) if ANTE_PLAY in self.game.staked else None,
            "showdown": verdict,
            "stakes": dict(self.game.stakes),
            "net": self.net,
            "cap": self.net.get(CAP, Fraction(0)),
            "total": self.total,
        }
        return Document(settlement_blocks(self), data, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"settlement": lambda: settlement_blocks(self)[1:]}


def settle(
    game: Source, player: str, dealer: str, *, fold: bool = False, raise_: int | str | None = None
) -> Settlement:
    """Settle two hands such as "Ks Qs Jh". With no stakes in the game, each bet has one unit.

    `raise_` is the size of the Play in Antes: by default, the least that the hand may make.
    """
    game = load(game).with_unit_stakes()
    with at_argument("player"):
        game.rules.shoe.check(ours := parse_cards(player))
    with at_argument("dealer"):
        game.rules.shoe.check(ours + (theirs := parse_cards(dealer)))
    with at_argument("fold" if fold else "raise_"):
        action = _action(game, hand_of(ours), fold, raise_)
    return settling(game)(tuple(ours), tuple(theirs), action)


def _action(game: Game, hand: Hand, fold: bool, size: int | str | None) -> Action:
    if ANTE_PLAY not in game.staked:
        if fold or size is not None:
            verb = "fold" if fold else "raise"
            raise InputError(f"there is no Ante to {verb}. Leave it out, or stake the Ante.")
        return NO_DECISION
    if fold:
        if size is not None:
            raise InputError("a hand cannot both fold and raise. Leave one out.")
        return FOLD
    if not (allowed := game.raises_for(hand)):
        raise InputError(
            f"{spell(hand)} may make no raise in this game. "
            f"Settle it with {argument('fold', True)}."
        )
    if size is not None and raise_key(str(size)) not in allowed:
        sizes = listing([str(size) for size in allowed])
        raise InputError(f"{spell(hand)} may not raise {size}. It may raise {sizes}.")
    return allowed[0] if size is None else raise_key(str(size))


def settling(game: Game) -> Callable[[Hand, Hand, Action], Settlement]:
    ladders = dict.fromkeys((builtin_ladder(SHOWDOWN), *ladders_of(game, game.staked)))
    judge, payouts = referee(game.rules.dealing, tuple(ladders)), Payouts(game)

    def settle_deal(player: Hand, dealer: Hand, action: Action) -> Settlement:
        result = judge(hand_of(player), hand_of(dealer))
        net = {name: Fraction(money) for name, money in payouts.nets(result, action).items()}
        return Settlement(game, player, dealer, action, result, net)

    return settle_deal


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
        words += f" The dealer {dealer}, and {turned(VERDICTS[verdict], game.rules)}."
    payouts = Payouts(game)
    paid = payouts.paid_lines(settled.result, action)
    rows: list[list[Cell]] = [
        [
            wager.section.title,
            whole(stake) if (stake := payouts.at_risk(name, action)) else "",
            money_cell(settled.net[name], signed=True),
            _reason(settled, wager, paid[name]),
        ]
        for name, wager in payouts.wagers.items()
        if wager.pays  # a game with no Ante Bonus needs no row for it
    ]
    if (cap := game.settings.max_payout) is not None:
        cut = settled.net[CAP]
        why = f"winnings are {'cut to' if cut else 'within'} the cap of {money(cap)}"
        rows.append(["Cap", "", money_cell(cut, signed=True), why])
    rows.append(["Total", "", money_cell(settled.total, signed=True), ""])
    return [Paragraph(words), Table(("Bet", "Stake", "Net", "Why"), rows)]


def _reason(settled: Settlement, wager: Wager, line: str | None) -> str:
    net, (qualifies, verdict) = settled.net[wager.name], settled.showdown
    why = turned(VERDICTS[verdict], settled.game.rules)
    if wager.ends(settled.action):
        share = "" if wager.fold_loses == 1 else f"{plain_rate(wager.fold_loses or 0)} is "
        return f"{share}lost by the fold" if net else "the hand was folded"
    if wager.ladder.name == SHOWDOWN:
        result = (
            f"wins {wager.pays[line]}" if line and net > 0 else "loses" if net < 0 else "pushes"
        )
        if qualifies:
            return f"{result}: {why}"
        also = f", and {why}" if line != "unqualified" else ""
        return f"{result}: the dealer does not qualify{also}"
    if line:
        pay = wager.pays[line]
        verb = "pushes" if wager.section.staked and not net else pay_verb(pay)
        return f"{line_words(line, settled.game)} {verb}"
    if wager.paid_line(settled.result, settled.action):
        return f"paid only when the {str(wager.only_with).title()} wins"
    hand = (
        "these cards"
        if (made := wager.made(settled.result)) == OTHER
        else lower_label(made, settled.game.titles)
    )
    return f"loses: no pay for {hand}" if wager.section.staked else f"no bonus for {hand}"
