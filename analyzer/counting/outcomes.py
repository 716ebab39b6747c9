"""The rows of a return table."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from analyzer.counting.decisions import Deals
from analyzer.english import capitalized
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Bet
from analyzer.game.referee import Result
from analyzer.game.settlement import ANTE, FOLD, PLAY, Action, Payouts, Wager
from analyzer.game.words import label, lower_label, turned

_VERDICTS = ("win", "tie", "lose")
DOES_NOT_QUALIFY = "dealer does not qualify"
# What each of these lines says besides.
_UNQUALIFIED: dict[str, list[str]] = {
    "unqualified": [],
    "unqualified_win": ["higher"],
    "unqualified_no_win": ["not higher"],
}
# "Lose" is the row of a side bet for which no line holds.
_SIDE_NAMES = {None: "Lose", "lose": "Lower hand", "always": "Anything else"}


class Paid(NamedTuple):
    """A line whose pay is part of an outcome."""

    section: str
    line: str
    units: int  # the size of the wager, in stakes of its bet


class Outcome(NamedTuple):
    """A row of a return table."""

    name: str
    net: Fraction  # per unit first staked
    combinations: int
    probability: Fraction
    line: str | None  # the line of the bet's own paytable that is paid
    paid: tuple[Paid, ...]  # that one, and those of the wagers that go with it
    title: str  # the name with nothing abbreviated. Programs have the name, so that stays as it is.

    @property
    def contribution(self) -> Fraction:
        return self.net * self.probability


class _OutcomeKey(NamedTuple):
    """What the deals of one row have in common."""

    action: Action
    lines: tuple[str | None, ...]  # one for each wager


def outcomes_of(game: Game, bet: Bet, deals: Deals) -> list[Outcome]:
    """A row for each action and each set of lines: the largest raise first, and folds last."""
    payouts, total = Payouts(game.alone(bet)), deals.total()
    # A row is named and placed by the bonus, then by further wagers, then by the Ante and Play.
    wagers = sorted(
        payouts.wagers.values(), key=lambda w: (w.section.staked, w.name in (ANTE, PLAY))
    )
    counts: Counter[_OutcomeKey] = Counter()
    examples: dict[_OutcomeKey, Result] = {}
    for (result, action), n in deals.items():
        row = _OutcomeKey(action, tuple([wager.paid_line(result, action) for wager in wagers]))
        counts[row] += n
        examples[row] = result

    def outcome(row: _OutcomeKey) -> Outcome:
        lines = payouts.paid_lines(examples[row], row.action)
        paid = tuple(
            Paid(wager.section.name, line, wager.units(row.action))
            for wager in wagers
            if (line := lines[wager.name]) and wager.section.name in game.paytables
        )
        net = payouts.total(examples[row], row.action) / game.stake_or_unit(bet)
        name = title = _side_name(game, row.lines[0])
        if bet == ANTE_PLAY:
            name, title = (_ante_name(game, wagers, row, dnq) for dnq in ("DNQ", DOES_NOT_QUALIFY))
        return Outcome(
            name,
            net,
            counts[row],
            Fraction(counts[row], total),
            lines[bet.section.key],
            paid,
            title,
        )

    outcomes = {row: outcome(row) for row in counts}
    orders = [[*wager.section.in_order(wager.pays), None] for wager in wagers]
    by_net = bet == ANTE_PLAY and bool(game.wager_sections)  # whose lines come in any order

    def place(row: _OutcomeKey) -> tuple[Fraction | int, ...]:
        places = (order.index(line) for order, line in zip(orders, row.lines, strict=True))
        return -row.action, -outcomes[row].net if by_net else 0, *places

    return [outcomes[row] for row in sorted(outcomes, key=place)]


class Bonus(NamedTuple):
    """The Ante Bonus by itself. It has no stake of its own, so all is for each Ante."""

    outcomes: list[Outcome]
    total_combinations: int

    @property
    def hit_rate(self) -> Fraction:
        return Fraction(sum(row.probability for row in self.outcomes if row.net > 0))

    @property
    def rtp(self) -> Fraction:
        return Fraction(sum(row.contribution for row in self.outcomes))


def bonus_of(game: Game, outcomes: list[Outcome]) -> Bonus:
    """From the rows of the Ante and Play. It counts hands, unless the dealer's cards matter."""
    pays = game.pays(ANTE_PLAY)
    counts = dict.fromkeys([*ANTE_PLAY.section.in_order(pays), None], 0)
    for outcome in outcomes:
        counts[outcome.line] += outcome.combinations
    total = sum(counts.values())
    per_hand = total // game.rules.shoe.hands
    alike = 1 if any(n % per_hand for n in counts.values()) else per_hand

    def row(line: str | None, n: int) -> Outcome:
        name, odds = (
            label(line or "no_bonus", game.titles),
            game.odds(ANTE_PLAY, pays.get(line or "")),
        )
        return Outcome(name, odds, n // alike, Fraction(n, total), line, (), name)

    return Bonus([row(line, n) for line, n in counts.items() if n], total // alike)


def _side_name(game: Game, line: str | None) -> str:
    return (
        game.titles.get(line or "")
        or turned(_SIDE_NAMES.get(line, ""), game.rules)
        or label(str(line))
    )


def _ante_name(game: Game, wagers: list[Wager], row: _OutcomeKey, unqualified: str) -> str:
    """Such as "Raise 3, flush, DNQ, win". What several wagers have in common is said once."""
    if row.action == FOLD:
        return "Fold"
    words = [f"raise {row.action}"] if len(game.allowed) > 1 else []
    for wager, line in zip(wagers, row.lines, strict=True):
        if line and line in game.titles and wager.section.name in game.paytables:
            words.append(game.titles[line])
        elif line:
            besides = [turned(word, game.rules) for word in _UNQUALIFIED.get(line, ())]
            words += [unqualified, *besides] if line in _UNQUALIFIED else [lower_label(line)]
    staked = [(w, line) for w, line in zip(wagers, row.lines, strict=True) if w.section.staked]
    unpaid = [f"{wager.section.title} loses" for wager, line in staked if line is None]
    words += ["lose"] if len(unpaid) == len(staked) or "lose" in words else unpaid
    name = ", ".join(sorted(dict.fromkeys(words), key=lambda word: word in _VERDICTS))
    return capitalized(name)
