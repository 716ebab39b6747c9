"""The single changes to a game that might explain its mispaid rounds."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from analyzer.commands.audit.columns import METER
from analyzer.commands.audit.rows import Rows
from analyzer.commands.audit.settle import CENT, Logging, Mistreatment, Omission, Settled, Settler
from analyzer.exact import plain
from analyzer.game.cards import ACE, FOUR, JACK, KING, QUEEN, SIX, TWO, Ranks, Shape
from analyzer.game.keys import HOUSE_RULES, KEYS
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, Bet, Pay, Paytable, Section
from analyzer.game.ranking import POKER, Ranking, Strength, wheel
from analyzer.game.referee import Result
from analyzer.game.rule_words import choice_words, forfeit_words, qualifier_words, rule_clause
from analyzer.game.rules import Rules
from analyzer.game.settlement import CAP, Action, Payouts
from analyzer.game.words import hand_name, lower_label, turned

# The ways in which a game may misrank a hand, or miscompare two.

RankingFault = Callable[[Ranking], Ranking]
ComparingFault = Callable[[Ranking, Shape], Strength]

# A category that a game may fail to notice, and what it would see in its place.
OVERLOOKED = {
    "straight_flush": ("flush", "straight"),
    "three_of_a_kind": ("pair", "high_card"),
    "straight": ("high_card",),
    "flush": ("high_card",),
    "pair": ("high_card",),
}
FIVE_CARD = ("high_card", "pair", "three_of_a_kind", "straight", "flush", "straight_flush")
# What two hands of one category may be compared by: from their ranks, and the right tiebreak.
TIEBREAKS: dict[str, Callable[[Ranks, Ranks], Ranks]] = {
    "by their highest card, and then the next": lambda ranks, right: ranks,
    "by their highest card alone": lambda ranks, right: ranks[:1],
    "with no kickers": lambda ranks, right: right[:1],
    "by their two highest cards alone": lambda ranks, right: ranks[:2],
    "by their kicker first": lambda ranks, right: right[::-1] if len(right) == 2 else right,
    "from their lowest card up": lambda ranks, right: ranks[::-1],
    "by the sum of their ranks": lambda ranks, right: (sum(ranks),),
    "with aces low": lambda ranks, right: _aces_low(right),
    "the wrong way round": lambda ranks, right: tuple(ACE - rank for rank in right),
    "as ties": lambda ranks, right: (),
}
COMPARED = {
    "pairs": ("pair",),
    "high cards": ("high_card",),
    "flushes": ("flush",),
    "high cards and flushes": ("high_card", "flush"),
    "straights": ("straight", "straight_flush"),
    "hands of one category": FIVE_CARD,
}


def _aces_low(ranks: Ranks) -> Ranks:
    lowered = tuple((rank + 1) % (ACE + 1) for rank in ranks)
    return tuple(sorted(lowered, reverse=True)) if len(ranks) == 3 else lowered


def ranking_faults(ranking: Ranking) -> Iterator[tuple[str, RankingFault]]:
    """Each in words, and as a change to the ranking."""
    for category, others in OVERLOOKED.items():
        for other in others:
            yield (
                f"{hand_name(category)} counting as {hand_name(other)}",
                partial(_overlooking, category, other),
            )
    for weaker, better in pairwise(ranking.categories[1:]):
        swap = {weaker: better, better: weaker}
        categories = tuple(swap.get(category, category) for category in ranking.categories)
        yield (
            f"{hand_name(weaker)} ranking above {hand_name(better)}",
            partial(_with, categories=categories),
        )
    yield "hands ranking as in five-card poker", partial(_with, categories=FIVE_CARD)
    low_ace = wheel(ranking.ranks, 3)  # whether that one counts is rules.ace_low
    for ranks in (ranks for ranks in ranking.straights if ranks != low_ace):
        rest = tuple(straight for straight in ranking.straights if straight != ranks)
        yield f"{Shape(ranks)} not counting as a straight", partial(_with, straights=rest)
    corner, straights = (ACE, KING, TWO), ranking.straights
    yield "K-A-2 counting as a low straight", partial(_with, straights=(corner, *straights))
    yield "K-A-2 counting as a high straight", partial(_with, straights=(*straights, corner))


def _with(ranking: Ranking, **changes: Any) -> Ranking:
    return ranking._replace(**changes)


def _overlooking(category: str, seen: str, ranking: Ranking) -> Ranking:
    classify = type(ranking).classify

    class Overlooking(Ranking):
        def classify(self, shape: Shape) -> tuple[str, Ranks]:
            found, tiebreak = classify(self, shape)
            if found != category:
                return found, tiebreak
            return seen, {"straight": tiebreak, "pair": shape.ranks[1:]}.get(seen, shape.ranks)

    return Overlooking(*ranking)


def comparing_faults() -> Iterator[tuple[str, ComparingFault]]:
    for how, tiebreak in TIEBREAKS.items():
        for hands, categories in COMPARED.items():
            yield f"{hands} being compared {how}", partial(_compared, categories, tiebreak)


def _compared(
    categories: tuple[str, ...],
    tiebreak: Callable[[Ranks, Ranks], Ranks],
    ranking: Ranking,
    shape: Shape,
) -> Strength:
    category, right = ranking.classify(shape)
    wrong = tiebreak(shape.ranks, right) if category in categories else right
    return ranking.strength_in(category, wrong)


# The single changes to a game that might explain its mispaid rounds.

QUALIFIERS = [
    Shape(ranks) for ranks in ((), (JACK,), (QUEEN,), (QUEEN, SIX, FOUR), (KING,), (ACE,))
]
# A game that has one of these rules may forget it. One that has not may have this value by mistake.
OTHER_RULES = {"wild": (TWO,), "low_wins": True, "order": (), "fold_loses": Fraction(1, 2)}
UNQUALIFIED = ("unqualified_win", "unqualified_tie", "unqualified_lose")
# A side bet pays whatever becomes of the Ante. A faulty game ties it to one of these.
SHOWDOWNS = {
    "the dealer does not qualify": UNQUALIFIED,
    "the dealer qualifies with the higher hand": ("lose",),
    "the dealer's hand is higher": ("lose", "unqualified_lose"),
}
MISTREATMENTS: dict[Mistreatment, str] = {
    "lost": "being lost",
    "not paid": "pushing instead of winning",
    "returned": "being pushed",
}


class Fault(NamedTuple):
    words: str  # to follow "these rounds fit"
    change: Callable[[Game], Game] = lambda game: game
    ranks: RankingFault | None = None
    compares: ComparingFault | None = None
    logs: Logging | None = None
    omits: Omission | None = None
    least: int = 1  # rounds that must suggest it


def _rule(clause: str, **rules: Any) -> Fault:
    words = f"a game in which {clause}"
    return Fault(words, lambda game: game.having(**rules))


def _table(words: str, section: Section, lines: Paytable) -> Fault:
    """It changes those lines alone, so that two faults can be in one table."""
    name = section.name
    return Fault(words, lambda game: game.with_pays(name, {**game.paytables[name], **lines}))


def _cap(cap: Fraction | None) -> Fault:
    words = "no cap being applied" if cap is None else f"a cap of {plain(cap, grouped=True)}"
    # Some cap explains any one underpayment, so two rounds must agree on it.
    return Fault(words, lambda game: game.having(max_payout=cap), least=2)


def usual_faults(game: Game, ranking: Ranking) -> Iterator[Fault]:
    """Those that can be named before any round is seen."""
    for key, rule in HOUSE_RULES.items():
        for choice in (choice for choice in rule.choices if choice != getattr(game.rules, key)):
            words = choice_words(key, game.rules._replace(**{key: choice}))
            yield _rule(f"{words} (rules.{key}={choice})", **{key: choice})
    for floor in QUALIFIERS:
        words = qualifier_words(game.rules._replace(qualifier=floor))
        yield _rule(
            f"{words} (rules.qualifier={str(floor) or 'none'})",
            qualifier=floor,
        )
    for key, other in OTHER_RULES.items():
        value = Rules._field_defaults[key] if key in game.rules.unusual else other
        if value != getattr(game.rules, key):
            changed, path = game.having(**{key: value}), f"rules.{key}"
            words = "no rank is wild" if key == "wild" and not value else rule_clause(changed, path)
            yield _rule(f"{words} ({path}={KEYS[path].text(value)})", **{key: value})
    yield from (Fault(words, ranks=change) for words, change in ranking_faults(ranking))
    yield from (Fault(words, compares=order) for words, order in comparing_faults())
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
    for when, fate, played_only in product(SHOWDOWNS, MISTREATMENTS, (False, True)):
        omission = Omission(bet.name, fate, SHOWDOWNS[when], played_only)
        yield Fault(
            f"{bet.title} {MISTREATMENTS[fate]} when {turned(when, game.rules)}", omits=omission
        )


def fitted_faults(settler: Settler, rows: Rows) -> Iterator[Fault]:
    """For each round, the other pay on one line, or the cap, that would account for its amount."""
    settled, game = Settled(settler, rows), settler.game
    for place, result in enumerate(settled.results()):
        stakes = {bet.stake: stake for bet in game.bets if (stake := rows.sum_of(bet.stake, place))}
        payouts = Payouts(game._replace(stakes=stakes).having(jackpot=rows.sum_of(METER, place)))
        excess = settled.prices.money(settled.logged[place] - settled.expected[place], rows)
        if abs(excess) >= CENT:
            yield from _fitted(payouts, result, int(rows.action[place]), excess)


def _fitted(payouts: Payouts, result: Result, action: Action, excess: Fraction) -> Iterator[Fault]:
    game = payouts.game
    for wager in payouts.wagers.values():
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
                is_a_hand = (line in POKER or line in section.lines) and line not in game.titles
                name = hand_name(line) if is_a_hand else lower_label(line, game.titles)
                fault = _table(f"{name} {paying} on {section.title}", section, {line: Pay(odds)})
                yield fault._replace(least=1 if is_likely else 2)
    nets = payouts.nets(result, action)
    if (cap := nets.pop(CAP, 0) + payouts.winnings(nets) + excess) > 0:
        yield _cap(cap)
