"""Mispaid rounds, grouped by the change to the game that would explain them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from analyzer.commands.audit.faults import Fault, fitted_faults, usual_faults
from analyzer.commands.audit.referee import Referee
from analyzer.commands.audit.rows import Bools, Ints, LoggedRound, Rows
from analyzer.commands.audit.settle import CENT, Prices, Settled, Settler, as_stated
from analyzer.english import listing
from analyzer.errors import quote
from analyzer.exact import plain
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, Bet
from analyzer.game.settlement import FOLD, Showdown
from analyzer.game.words import VERDICTS, hand_name, lower_label, turned

TRIED_ON = 200  # unexplained rounds, in search of one more cause
MOST_FAULTS = 6  # a game with more than this is another game, and no list would help
MOST_FITTED = 30  # pays and caps that are tried; each takes a pass over the sample
MOST_ALTERNATIVES = 2  # that a sentence can name
NEARLY_ALL = 0.9  # not all, since a second fault may touch some of the same rounds
BY_LUCK = 1 / 8  # among many wrong amounts, a share up to this will fit anything


class Cause(NamedTuple):
    words: str  # to follow "these rounds fit"
    rounds: int
    first_line: int
    alternatives: list[str]  # other changes that fit the same rounds

    @property
    def always(self) -> bool:
        """Always true, since no other change is named a cause. It is a key of the JSON."""
        return True


class Diagnosis:
    """Faults are added to the game one by one, for as long as each explains more rounds.

    None may change what a rightly paid round was paid, and each must fit nearly all the mispaid
    rounds that it changes.
    """

    def __init__(self, settler: Settler, mispaid: Rows, paid_rightly: Rows) -> None:
        self._true, self._mispaid, self._paid_rightly = settler, mispaid, paid_rightly
        self._alternatives: dict[str, list[str]] = {}
        self._faults: list[Fault] = []
        self.unexplained = np.ones(mispaid.size, bool)
        while (
            len(self._faults) < MOST_FAULTS and self.unexplained.any() and (fault := self._next())
        ):
            self._take([*self._faults, fault])
        while loose := [f for f in self._faults if self._share_that_fits(f) < NEARLY_ALL]:
            self._take([fault for fault in self._faults if fault is not loose[-1]])

    def causes(self) -> list[Cause]:
        """A round in which several faults meet is counted once, under all of them together."""
        changes = sum(self._changed_by(fault) << nth for nth, fault in enumerate(self._faults))
        met, causes = changes * ~self.unexplained, []
        for which in np.unique(met[met > 0]).tolist():
            words = [fault.words for nth, fault in enumerate(self._faults) if which >> nth & 1]
            said = ("both " if len(words) == 2 else "") + listing(words, "and")
            lines = self._mispaid.line[met == which]
            causes.append(Cause(said, len(lines), int(lines[0]), self._alternatives.get(said, [])))
        return sorted(causes, key=lambda cause: -cause.rounds)

    def _take(self, faults: list[Fault]) -> None:
        self._faults = faults
        self.unexplained = self._left_by(*faults)

    def _next(self) -> Fault | None:
        places = np.flatnonzero(self.unexplained)
        sample = self._mispaid.only(places[:: -(-len(places) // TRIED_ON)])
        fitting = []
        for fault in self._suspects(sample):
            fits = ~Settled(self._with(*self._faults, fault), sample).wrong
            if fits.sum() >= BY_LUCK * sample.size:
                fitting.append((fault, fits))
        fitting.sort(key=lambda found: -found[1].sum())
        for best, fitted in fitting:
            if self._stands(best):
                alike = (
                    f for f, fits in fitting if f.words != best.words and (fits == fitted).all()
                )
                left = self._left_by(*self._faults, best)
                standing = filter(self._stands, alike)
                others = (
                    f.words for f in standing if (self._left_by(*self._faults, f) == left).all()
                )
                self._alternatives[best.words] = list(islice(others, MOST_ALTERNATIVES))
                return best
        return None

    def _left_by(self, *faults: Fault) -> Bools:
        """The mispaid rounds that these leave unexplained."""
        return Settled(self._with(*faults), self._mispaid).wrong

    def _suspects(self, sample: Rows) -> Iterator[Fault]:
        """A fault that was fitted to the amounts is less telling than one named beforehand."""
        settler = self._with(*self._faults)
        yield from usual_faults(settler.game, settler.referee.dealing.ranking)
        fitted = list(fitted_faults(settler, sample))
        by_words = {fault.words: fault for fault in fitted}
        votes = Counter(fault.words for fault in fitted).most_common(MOST_FITTED)
        suggested = (by_words[words] for words, n in votes if n >= by_words[words].least)
        yield from sorted(suggested, key=lambda fault: fault.least)  # the likeliest first

    def _stands(self, fault: Fault) -> bool:
        """Whether it leaves right all the rounds that were right, or were explained."""
        settler, paid_rightly = self._with(*self._faults, fault), self._paid_rightly
        # Most faults fall on the first few rounds, so those are tried by themselves.
        parts = (
            paid_rightly.only(part) for part in (slice(500), slice(500, 5000), slice(5000, None))
        )
        asked = chain(parts, [self._mispaid.only(~self.unexplained)])
        return not any(Settled(settler, rows).wrong.any() for rows in asked if rows.size)

    def _changed_by(self, fault: Fault) -> Bools:
        """The mispaid rounds that would be settled otherwise without it."""
        others = (other for other in self._faults if other is not fault)
        with_it, without = (
            Settled(self._with(*faults), self._mispaid) for faults in (self._faults, others)
        )
        return with_it.differs_from(without)

    def _share_that_fits(self, fault: Fault) -> float:
        changed = self._changed_by(fault)
        return float(np.sum(changed & ~self.unexplained) / max(changed.sum(), 1))

    def _with(self, *faults: Fault) -> Settler:
        game: Game = reduce(lambda game, fault: fault.change(game), faults, self._true.game)
        dealing, referee = game.rules.dealing, self._true.referee
        ranking = reduce(
            lambda r, fault: fault.ranks(r) if fault.ranks else r, faults, dealing.ranking
        )
        order = next((partial(f.compares, ranking) for f in faults if f.compares), None)
        if order or ranking is not referee.dealing.ranking or dealing != referee.dealing:
            referee = Referee(dealing._replace(ranking=ranking), referee.ladders, order)
        logs = next((fault.logs for fault in faults if fault.logs), as_stated)
        is_same = game is self._true.game
        prices = self._true.prices if is_same else Prices(game, referee.ladders, game.bets)
        return Settler(
            game, referee, prices, logs, [fault.omits for fault in faults if fault.omits]
        )


# What some mispaid rounds have in common, that the rounds which were paid rightly do not.

MOST_COMPARED = 3000
BY_CHANCE = 0.05  # a trait that so many rounds would share more often than this is not named


class Trait(NamedTuple):
    words: str
    rounds: int


def in_common(settler: Settler, mispaid: Rows, paid_rightly: Rows) -> list[Trait]:
    if mispaid.size < 2:
        return []
    wrong, traits = Settled(settler, mispaid), []
    right = Settled(
        settler, paid_rightly.only(slice(None, None, paid_rightly.size // MOST_COMPARED + 1))
    )
    shared = _nearly_all(chain.from_iterable(_of_each(settler, wrong)), mispaid.size)
    alike = [set(own) for own in _of_each(settler, right)]
    # The most telling trait comes first. The next must be telling among the rounds that have it.
    while shared and alike:
        usual = Counter(chain.from_iterable(alike))
        trait = min(shared, key=lambda trait: usual[trait.words])
        share = usual[trait.words] / len(alike)
        if share >= NEARLY_ALL * trait.rounds / mispaid.size or share**trait.rounds >= BY_CHANCE:
            break
        traits.append(trait)
        alike = [own for own in alike if trait.words in own]
    errors = _nearly_all(_of_the_errors(wrong), mispaid.size)
    return [*traits, *errors, *_stretch(mispaid.line, paid_rightly.line)]


def _nearly_all(traits: Iterable[str], rounds: int) -> list[Trait]:
    return [Trait(words, n) for words, n in Counter(traits).items() if n >= NEARLY_ALL * rounds]


def _of_each(settler: Settler, settled: Settled) -> Iterator[Iterator[str]]:
    rows = settled.rows
    for place, result in enumerate(settled.results()):
        staked = [bet for bet in settler.game.bets if rows.money[bet.stake][place]]
        yield _traits(settler.game, rows.round(place), dict(result), staked)


def _traits(
    game: Game, logged: LoggedRound, lines: dict[str, str], staked: list[Bet]
) -> Iterator[str]:
    hands = {"player": logged.player, "dealer": logged.dealer}
    ranking = game.rules.hand_ranking
    held = {who: ranking.category(ranking.shape(hand)) for who, hand in hands.items() if hand}
    yield from (f"the {who} holds {hand_name(held[who])}" for who in held)
    if held["player"] == held.get("dealer"):
        yield "both hands are of one category"
    yield from (f"the {name} is {quote(text)}" for name, text in logged.labels.items())
    if ANTE_PLAY in staked:
        yield "the player folds" if logged.action == FOLD else "the player plays"
    if ANTE_PLAY in staked and logged.dealer:
        qualifies, verdict = Showdown.of(tuple(lines.items()))
        yield "the dealer qualifies" if qualifies else "the dealer does not qualify"
        yield turned(VERDICTS[verdict], game.rules)
    for bet in staked:
        yield f"{bet.title} is staked"
        made = lower_label(lines[game.ladder(bet.section).name], game.titles)
        yield f'the line on {bet.section.title} is "{made}"'


def _of_the_errors(settled: Settled) -> Iterator[str]:
    short = settled.expected - settled.logged
    for units, n in Counter(short.tolist()).items():
        error = settled.prices.money(abs(units), settled.rows)
        if 0 < error < CENT:
            yield from [f"the error is less than {plain(CENT)}, as from rounding"] * n
        elif error:
            way, amount = "too little" if units > 0 else "too much", plain(error, grouped=True)
            yield from [f"{amount} {way} is paid" if n == len(short) else f"{way} is paid"] * n
    for name, wager in settled.prices.wagers.items():
        net, stake = settled.nets[name], settled.at_risk[name]
        missed = (short != 0) & ((short == net) | (short == net + stake))
        yield from [f"the error is as if {wager.section.title} had pushed or lost"] * int(
            missed.sum()
        )
    for name, part in settled.parts.items():
        yield from [f"net_{name} is wrong"] * int(part.wrong.sum())


def _stretch(wrong: Ints, right: Ints) -> Iterator[Trait]:
    """A fault that came with one release, and perhaps went with another."""
    first, last = int(wrong[0]), int(wrong[-1])
    if len(right) and (whole := max(right[-1], last) - min(right[0], first)):
        share = (last - first) / whole
        if share < NEARLY_ALL and len(wrong) * share ** (len(wrong) - 1) < BY_CHANCE:
            yield Trait(f"they are on lines {first:,} to {last:,} of the log", len(wrong))


# The rounds that are kept for finding causes, in little memory however long the log.

MOST = 50_000  # rounds that are all kept: so many of the mispaid, and so many of the others
OF_A_KIND = 100  # after which a kind of round is kept ever more rarely
KINDS = 2**16  # a kind is a result and an action; two that meet in one count do no harm
SPACING = 7  # keeps the usual actions of neighbouring results in separate counts


class Evidence:
    def __init__(self) -> None:
        self.mispaid: list[Rows] = []
        self.paid_rightly: list[Rows] = []
        self._met = np.zeros(KINDS, np.int64)
        self._largest_win = 0.0
        self._random = np.random.default_rng(0)

    def add(self, settled: Settled) -> None:
        rows, wrong = settled.rows, settled.wrong
        rows = rows._replace(
            labels={k: v for k, v in rows.labels.items() if k in ("table", "seat")}
        )
        if (room := MOST - sum(kept.size for kept in self.mispaid)) and wrong.any():
            self.mispaid.append(rows.only(np.flatnonzero(wrong)[:room]))
        kinds = (settled.kinds * SPACING + rows.action) % KINDS
        keep = np.ones(rows.size, bool)
        if sum(kept.size for kept in self.paid_rightly) >= MOST:
            keep = self._random.random(rows.size) * self._met[kinds] < OF_A_KIND
        np.add.at(self._met, kinds[~wrong], 1)
        # Only the largest wins can speak against a cap.
        wins = np.where(wrong, 0, settled.expected).astype(float) / (
            settled.prices.finer * rows.scale
        )
        keep |= (wins > self._largest_win) & (wins == wins.max())
        self._largest_win = max(self._largest_win, wins.max())
        self.paid_rightly.append(rows.only(keep & ~wrong))
