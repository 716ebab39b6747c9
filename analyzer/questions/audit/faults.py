"""The single changes to a game that might explain its mispaid rounds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, ENVY, Bet
from analyzer.game.cards import ACE, FOUR, JACK, KING, QUEEN, SIX, Shape
from analyzer.game.model import Game
from analyzer.game.paytable import Pay, Paytable, Section
from analyzer.game.ranking import POKER, Ranking
from analyzer.game.referee import Result
from analyzer.game.rules import HOUSE_RULES
from analyzer.game.settlement import CAP, Cashier
from analyzer.game.wagers import Action
from analyzer.questions.audit.rankings import Miscomparing, Misranking, miscomparisons, misrankings
from analyzer.questions.audit.settler import CENT, Fate, Logging, Omission, Settled, Settler
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import Rows
from analyzer.words.hands import hand_name, lower_label
from analyzer.words.rules import choice_words, forfeit_words, qualifier_words

QUALIFIERS = [
    Shape(ranks) for ranks in ((), (JACK,), (QUEEN,), (QUEEN, SIX, FOUR), (KING,), (ACE,))
]
UNQUALIFIED = ("unqualified_win", "unqualified_tie", "unqualified_lose")
# A side bet pays whatever becomes of the Ante. A faulty game ties it to one of these.
SHOWDOWNS = {
    "the dealer does not qualify": UNQUALIFIED,
    "the dealer qualifies with the higher hand": ("lose",),
    "the dealer's hand is higher": ("lose", "unqualified_lose"),
}
FATES: dict[Fate, str] = {
    "lost": "being lost",
    "not paid": "pushing instead of winning",
    "returned": "being pushed",
}


class Fault(NamedTuple):
    words: str  # to follow "these rounds fit"
    change: Callable[[Game], Game] = lambda game: game
    ranks: Misranking | None = None
    compares: Miscomparing | None = None
    logs: Logging | None = None
    omits: Omission | None = None
    least: int = 1  # rounds that must suggest it


def _rule(clause: str, **rules: Any) -> Fault:
    words = f"a game in which {clause}"
    return Fault(words, lambda game: game._replace(rules=game.rules._replace(**rules)))


def _table(words: str, section: Section, lines: Paytable) -> Fault:
    """It changes those lines alone, so that two faults can be in one table."""
    name = section.name
    return Fault(words, lambda game: game.with_pays(name, {**game.paytables[name], **lines}))


def _cap(cap: Fraction | None) -> Fault:
    words = "no cap being applied" if cap is None else f"a cap of {plain(cap, grouped=True)}"
    # Some cap explains any one underpayment, so two rounds must agree on it.
    return Fault(words, lambda game: game._replace(max_payout=cap), least=2)


def usual_faults(game: Game, ranking: Ranking) -> Iterator[Fault]:
    """Those that can be named before any round is seen."""
    for key, rule in HOUSE_RULES.items():
        for choice in (choice for choice in rule.choices if choice != getattr(game.rules, key)):
            yield _rule(f"{choice_words(key, choice)} (rules.{key}={choice})", **{key: choice})
    for floor in QUALIFIERS:
        yield _rule(
            f"{qualifier_words(floor)} (rules.qualifier={str(floor) or 'none'})", qualifier=floor
        )
    yield from (Fault(words, ranks=change) for words, change in misrankings(ranking))
    yield from (Fault(words, compares=order) for words, order in miscomparisons())
    for bet in game.bets:
        for section in game.sections_of(bet):
            yield from _table_faults(game, section) if section != ENVY else ()
        yield from _side_bet_faults(game, bet) if bet != ANTE_PLAY else ()
    if ANTE_PLAY in game.bets:
        withheld = Omission(ANTE_PLAY.section.key, "not paid", UNQUALIFIED)
        yield Fault(
            "the Ante Bonus being withheld when the dealer does not qualify", omits=withheld
        )
    yield _cap(None)
    yield Fault(
        "amounts that include the stakes: try --column returned=NAME",
        logs=lambda net, down, _: net + down,
    )
    yield Fault(
        "amounts that leave out the stakes: try --column net=NAME", logs=lambda net, *_: net
    )
    yield Fault(
        "amounts seen from the house's side, with the sign reversed", logs=lambda net, *_: -net
    )


def _table_faults(game: Game, section: Section) -> Iterator[Fault]:
    title, pays = section.title, game.paytables[section.name]
    wins = {line: pay for line, pay in pays.items() if line in section.tried or pay.amount > 0}
    nothing = Pay(Fraction(-section.staked))
    yield _table(f"{title} never being paid", section, dict.fromkeys(pays, nothing))
    for change, words in ((1, "one unit too many"), (-1, "one unit too few")):
        shifted = {line: Pay(game.odds(section, pay) + change) for line, pay in wins.items()}
        yield _table(f"{title} paying {words} on every line", section, shifted)
    if section.staked:
        pushes = dict.fromkeys(wins, Pay(Fraction(0)))
        yield _table(f"{title} pushing when it should win", section, pushes)


def _side_bet_faults(game: Game, bet: Bet) -> Iterator[Fault]:
    yield Fault(f"{bet.title} being left out of the settlement", omits=Omission(bet.name))
    forfeits = tuple(set(game.rules.fold_forfeits) ^ {bet.name})
    yield _rule(forfeit_words([bet], forfeited=bet.name in forfeits), fold_forfeits=forfeits)
    # Whether folded hands are touched too makes no difference to the words.
    for when, fate, played_only in product(SHOWDOWNS, FATES, (False, True)):
        omission = Omission(bet.name, fate, SHOWDOWNS[when], played_only)
        yield Fault(f"{bet.title} {FATES[fate]} when {when}", omits=omission)


def fitted_faults(settler: Settler, rows: Rows) -> Iterator[Fault]:
    """For each round, the other pay on one line, or the cap, that would account for its amount."""
    settled, game = Settled(settler, rows), settler.game
    results = list(settler.judge.results)
    for place, kind in enumerate(settled.kinds.tolist()):
        stakes = {bet.stake: stake for bet in game.bets if (stake := rows.sum_of(bet.stake, place))}
        cashier = Cashier(game._replace(stakes=stakes, jackpot=rows.sum_of(METER, place)))
        excess = settled.prices.money(settled.logged[place] - settled.expected[place], rows)
        if abs(excess) >= CENT:
            yield from _fitted(cashier, results[kind], int(rows.action[place]), excess)


def _fitted(cashier: Cashier, result: Result, action: Action, excess: Fraction) -> Iterator[Fault]:
    game = cashier.game
    for wager in cashier.wagers.values():
        section, pays, made = wager.section, wager.pays, wager.made(result)
        stake = game.stakes[wager.bet.stake] * wager.units(action)
        if not stake or section.name not in game.paytables:  # then the rules say what it pays
            continue
        listed = game.odds(section, section.pay(pays, made))
        odds = listed + excess / stake
        # Some pay fits any amount, so one round alone suggests only what a table might say.
        is_likely = odds.denominator <= 2 and (odds <= 2 or odds <= 2 * listed)
        for line in dict.fromkeys((section.paid_line(pays, made), made)):
            if line and (line in section.lines or line in pays) and (odds >= 0 or odds == -1):
                paying = f"paying {plain(odds)}" if odds >= 0 else "losing"
                is_a_hand = line in POKER or line in section.lines
                name = hand_name(line) if is_a_hand else lower_label(line)
                fault = _table(f"{name} {paying} on {section.title}", section, {line: Pay(odds)})
                yield fault._replace(least=1 if is_likely else 2)
    nets = cashier.nets(result, action)
    if (cap := nets.pop(CAP, 0) + cashier.winnings(nets) + excess) > 0:
        yield _cap(cap)
