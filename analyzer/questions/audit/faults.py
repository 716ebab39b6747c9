"""The single changes to a game that might explain its mispaid rounds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, ENVY, Bet
from analyzer.game.cards import ACE, FOUR, JACK, KING, QUEEN, SIX, Shape
from analyzer.game.model import Game
from analyzer.game.paytable import Pay, Paytable, Section, label
from analyzer.game.ranking import POKER, Ranking
from analyzer.game.referee import Result
from analyzer.game.rules import CHOICES
from analyzer.game.settlement import CAP, Cashier
from analyzer.game.wagers import Action
from analyzer.questions.audit.rankings import Miscomparing, Misranking, miscomparisons, misrankings
from analyzer.questions.audit.settler import CENT, Logging, Settled, Settler
from analyzer.reading.log.columns import METER
from analyzer.reading.log.rows import Rows

RULES_IN_WORDS = {
    ("ties", "push"): "ties pushing",
    ("ties", "player"): "ties going to the player",
    ("ties", "dealer"): "ties going to the dealer",
    ("unqualified_ante", "win"): "the Ante winning against an unqualified dealer",
    ("unqualified_ante", "push"): "the Ante pushing against an unqualified dealer",
    (
        "unqualified_ante",
        "higher",
    ): "the Ante needing the higher hand against an unqualified dealer",
    ("unqualified_play", "push"): "the Play pushing against an unqualified dealer",
    ("unqualified_play", "win"): "the Play winning against an unqualified dealer",
    ("ante_bonus_on", "any"): "the Ante Bonus being paid win or lose",
    ("ante_bonus_on", "win"): "the Ante Bonus being paid only on a win",
    ("ace_low", "lowest"): "A-2-3 ranking as the lowest straight",
    ("ace_low", "second"): "A-2-3 ranking as the second highest straight",
    ("ace_low", "highest"): "A-2-3 ranking as the highest straight",
    ("ace_low", "none"): "A-2-3 not counting as a straight",
}
QUALIFIERS = [
    Shape(ranks) for ranks in ((), (JACK,), (QUEEN,), (QUEEN, SIX, FOUR), (KING,), (ACE,))
]


class Fault(NamedTuple):
    words: str  # to follow "these rounds fit"
    change: Callable[[Game], Game] = lambda game: game
    ranks: Misranking | None = None
    compares: Miscomparing | None = None
    logs: Logging | None = None
    omits: str = ""  # a side bet that is neither paid nor taken
    least: int = 1  # rounds that must suggest it


def _rule(words: str, **rules: Any) -> Fault:
    return Fault(words, lambda game: game._replace(rules=game.rules._replace(**rules)))


def _table(words: str, section: Section, lines: Paytable) -> Fault:
    """It changes those lines alone, so that two faults can be in one table."""
    name = section.name
    return Fault(words, lambda game: game.with_pays(name, {**game.paytables[name], **lines}))


def _cap(cap: Fraction | None) -> Fault:
    words = "no cap being applied" if cap is None else f"a cap of {plain(cap, grouped=True)}"
    return Fault(words, lambda game: game._replace(max_payout=cap), least=2)  # one fits any loss


def usual_faults(game: Game, ranking: Ranking) -> Iterator[Fault]:
    """Those that can be named before any round is seen."""
    for key, values in CHOICES.items():
        for value in values:
            if value != getattr(game.rules, key):
                yield _rule(
                    RULES_IN_WORDS.get((key, value), f'rules.{key} = "{value}"'), **{key: value}
                )
    for floor in QUALIFIERS:
        words = (
            f"the dealer needing {floor} to qualify"
            if floor.ranks
            else "the dealer always qualifying"
        )
        yield _rule(words, qualifier=floor)
    yield from (Fault(words, ranks=change) for words, change in misrankings(ranking))
    yield from (Fault(words, compares=order) for words, order in miscomparisons())
    for bet in game.bets:
        for section in game.sections_of(bet):
            yield from _table_faults(game, section) if section != ENVY else ()
        yield from _side_bet_faults(game, bet) if bet != ANTE_PLAY else ()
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
    title = bet.title
    yield Fault(f"{title} being left out of the settlement", omits=bet.name)
    forfeits = tuple(set(game.rules.fold_forfeits) ^ {bet.name})
    yield _rule(
        f"a fold {'forfeiting' if bet.name in forfeits else 'not forfeiting'} {title}",
        fold_forfeits=forfeits,
    )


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
                name = "a " * (line in POKER or line in section.lines) + label(line).lower()
                fault = _table(f"{name} {paying} on {section.title}", section, {line: Pay(odds)})
                yield fault._replace(least=1 if is_likely else 2)
    nets = cashier.nets(result, action)
    if (cap := nets.pop(CAP, 0) + cashier.winnings(nets) + excess) > 0:
        yield _cap(cap)
