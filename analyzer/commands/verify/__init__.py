"""`verify`: the enumerator and the analysis, checked against a plain recount of every deal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from analyzer.commands.analyze import Analysis
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.commands.verify.house import Ledger, check_is_known, restated, returned
from analyzer.commands.verify.recount import AllHands, Recounted, Recounter, Views
from analyzer.counting import all_deals
from analyzer.counting.enumerator import Tallies, counted_together, enumerator_for
from analyzer.counting.seen import Members, as_array, renamed_views
from analyzer.english import counted
from analyzer.game.cards import Hand, spell
from analyzer.game.model import USUAL_RAISES, Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, PROGRESSIVE, Bet
from analyzer.game.sight import View
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import Block, Document, Heading, Layout, Paragraph, Table
from analyzer.progress import Progress, SlowWarning, silent

AT_ONCE = 200_000  # player hands times views


class Agreement(NamedTuple):
    name: str
    ok: bool


class _Pass(NamedTuple):
    """One recount of every deal, and the ledgers that it fills."""

    bets: list[Bet]
    ledgers: list[Ledger]


@dataclass(frozen=True, repr=False)
class Verification(Answer):
    game: Game
    deals: int
    checks: list[Agreement]
    differing_hands: list[str]

    RECORDS = "checks"

    def summary(self) -> str:
        return f"of {self.game.name}: {'agrees' if self.ok else 'DIFFERS'} on {self.deals:,} deals"

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    def document(self, layout: Layout) -> Document:
        data = {
            "ok": self.ok,
            "deals": self.deals,
            "checks": [check._asdict() for check in self.checks],
            "differing_hands": self.differing_hands,
        }
        blocks = [
            Heading(f"Verification of {self.game.name}", 1),
            *verification_blocks(self),
        ]
        return Document(blocks, data, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"recount": lambda: verification_blocks(self)[:1]}

    def caveats(self) -> list[str]:
        return [f"The recount {self.summary()}."]


def verify(game: Source, progress: Progress = silent) -> Verification:
    """Recount every deal one by one, and compare each hand's tally and each bet's results."""
    game = load(game)
    check_is_known(game.rules)
    progress = SlowWarning().watching("Recounting") if progress is silent else progress
    analysis, hands = Analysis(game), AllHands(game.rules)
    ledgers = {b.name: Ledger(game.alone(b), hands) for b in game.bets}
    whole_round = Ledger(game, hands)
    groups = counted_together(game, game.bets)
    passes = [_Pass(bets, [ledgers[bet.name] for bet in bets]) for bets in groups]
    if game.stakes and any(bet not in passes[0].bets for bet in game.staked):
        passes.append(_Pass(game.staked, [whole_round]))
    elif game.stakes:
        passes[0].ledgers.append(whole_round)

    differing: dict[Hand, None] = {}
    views = [Views(hands, is_shown=ANTE_PLAY in bets) for bets, _ in passes]
    for nth, (bets, books) in enumerate(passes):
        for done, wrong in _recount(game, hands, views[nth], bets, books):
            differing |= dict.fromkeys(wrong)
            progress((nth + done) / len(passes))

    checks = [
        Agreement(f"The tally of each of the {hands.ways.sum():,} player hands", not differing)
    ]
    envy = _envy(game, ledgers[PROGRESSIVE.name]) if ENVY.name in game.paytables else Fraction(0)
    for name, one in analysis.bets.items():
        per_unit = Counter({net / one.stake: n for net, n in ledgers[name].by_net().items()})
        mean = -one.house_edge - envy * (one.bet == PROGRESSIVE) / one.stake
        ok = _agree(per_unit, one.distribution.weights, mean)
        checks.append(Agreement(f"{one.bet.title}: the chance of each result, and the edge", ok))
        if one.average_jackpot is not None:
            ok = _is_steady(game, one.bet, ledgers[name], one.average_jackpot)
            checks.append(Agreement(f"{one.bet.title}: the average jackpot", ok))
    if analysis.round:
        mean = analysis.round.mean - envy * (PROGRESSIVE in game.staked)
        ok = _agree(whole_round.by_net(), analysis.round.distribution.weights, mean)
        checks.append(Agreement("The whole round: the chance of each result, and the mean", ok))
    if all_deals.covers(game):
        ok = all_deals.house_edge(game) == analysis.bets[ANTE_PLAY.name].house_edge
        checks[1] = checks[1]._replace(ok=checks[1].ok and ok)  # the Ante is the first bet
    deals = passes[0].ledgers[0].deals.total() // views[0].weight
    return Verification(game, deals, checks, [*map(spell, sorted(differing, reverse=True))])


def _recount(
    game: Game, hands: AllHands, views: Views, bets: list[Bet], ledgers: list[Ledger]
) -> Iterator[tuple[float, list[Hand]]]:
    """Fill the ledgers. From time to time, give the share done and the hands that differ.

    The hands are taken in the enumerator's order, since its tallies may be too many to keep.
    """
    enumerator = enumerator_for(game, bets)
    raises = game.allowed if ANTE_PLAY in bets else USUAL_RAISES
    ladders = tuple(restated(game, ladder) for ladder in enumerator.ladders)
    recount = Recounter(hands, ladders, raises, views)
    waiting = {hand: place for place, hand in enumerate(hands.hands)}
    numbers = [enumerator.sight.views.get(View(name), -1) for name in views.names]
    columns, step = renamed_views(enumerator.sight)[:, numbers], max(AT_ONCE // len(numbers), 1)
    for batch in enumerator.tallies():
        tallies, members = as_array(batch.rows), np.column_stack(Members.of(batch.classes)).tolist()
        for first in range(0, len(members), step):
            wrong, counted_at = [], {}
            for place, *class_and_renaming in members[first : first + step]:
                if (hand := enumerator.lookup.hands[place]) in waiting:
                    counted_at[waiting.pop(hand)] = class_and_renaming
                else:  # it cannot be dealt, or was counted twice
                    wrong.append(hand)
            for found in recount([*counted_at]):
                classes, renamings = np.array([counted_at[player] for player in found.players]).T
                theirs = np.take_along_axis(tallies[classes], columns[renamings, None], axis=2)
                differing = compress(found.players, _differ(found, batch, theirs))
                wrong += [hands.hands[player] for player in differing]
                for ledger in ledgers:
                    ledger.add(found)
            yield 1 - len(waiting) / len(hands.hands), wrong
    yield 1, [*waiting]  # hands that the enumerator left out


def _differ(found: Recounted, batch: Tallies, tallies: Any) -> Any:
    """For each hand. A result that only one side lists must have no deals."""
    ours, theirs = (
        dict(zip(side.results, counts.swapaxes(0, 1), strict=True))
        for side, counts in ((found, found.counts), (batch, tallies))
    )
    differ = [
        (ours.get(result, 0) != theirs.get(result, 0)).any(axis=1) for result in ours | theirs
    ]
    return np.any(differ, axis=0) | (found.raises != batch.actions[1:])


def _agree(recounted: Counter[Fraction], weights: Mapping[Fraction, int], mean: Fraction) -> bool:
    chances = {net: Fraction(n, recounted.total()) for net, n in recounted.items()}
    stated = {net: Fraction(n, sum(weights.values())) for net, n in weights.items()}
    return chances == stated and mean == sum(net * chance for net, chance in chances.items())


def _is_steady(game: Game, bet: Bet, ledger: Ledger, average: Fraction) -> bool:
    """Whether a meter of this size is expected to gain as much in a round as it loses."""
    stake, seed, lost = game.stake_or_unit(bet), game.settings.seed or 0, Fraction(0)
    at_one, empty = (game.having(jackpot=Fraction(meter)) for meter in (1, 0))
    for (result, _), n in ledger.deals.items():
        share = returned(at_one, bet.section, result, stake)
        share -= returned(empty, bet.section, result, stake)
        lost += n * (share * average - seed * (share == 1))
    return lost == (game.settings.contribution or 0) * stake * ledger.deals.total()


def _envy(game: Game, ledger: Ledger) -> Fraction:
    deals = ledger.deals.items()
    money = sum(n * returned(game, ENVY, result, Fraction(0)) for (result, _), n in deals)
    return Fraction(money * (game.settings.players - 1), ledger.deals.total())


def verification_blocks(verification: Verification) -> list[Block]:
    rows = [[name, "agrees" if ok else "DIFFERS"] for name, ok in verification.checks]
    result = (
        "Everything agrees."
        if verification.ok
        else "The two counts differ: do not use these figures."
    )
    if verification.game.settings.players > 1 and verification.game.stakes:
        result += " That is for one seat: the figures of the full table were not recounted."
    if hands := verification.differing_hands:
        result += f" The tallies differ for {counted(len(hands), 'hand')}, such as {hands[0]}."
    return [
        Table(("Check", "Result"), rows),
        Paragraph(
            f"All {verification.deals:,} deals were recounted hand by hand, with a separate "
            f"ranking, reading of conditions and settlement, and no symmetry. {result}"
        ),
    ]
