"""What some mispaid rounds have in common, that the rounds which were paid rightly do not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from analyzer.errors import quote
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, Bet
from analyzer.game.cards import shape_of
from analyzer.game.model import Game
from analyzer.game.wagers import FOLD, Showdown
from analyzer.questions.audit.causes import NEARLY_ALL
from analyzer.questions.audit.settler import CENT, Settled, Settler
from analyzer.reading.log.arrays import Ints
from analyzer.reading.log.rows import LoggedRound, Rows
from analyzer.words.hands import VERDICTS, hand_name, lower_label

MOST_WITNESSES = 3000
BY_CHANCE = 0.05  # a trait that so many rounds would share more often than this is not named


class Trait(NamedTuple):
    words: str
    rounds: int


def in_common(settler: Settler, mispaid: Rows, witnesses: Rows) -> list[Trait]:
    if mispaid.size < 2:
        return []
    wrong, traits = Settled(settler, mispaid), []
    right = Settled(
        settler, witnesses.only(slice(None, None, witnesses.size // MOST_WITNESSES + 1))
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
    return [*traits, *errors, *_stretch(mispaid.line, witnesses.line)]


def _nearly_all(traits: Iterable[str], rounds: int) -> list[Trait]:
    return [Trait(words, n) for words, n in Counter(traits).items() if n >= NEARLY_ALL * rounds]


def _of_each(settler: Settler, settled: Settled) -> Iterator[Iterator[str]]:
    rows, results = settled.rows, [dict(result) for result in settler.judge.results]
    for place, kind in enumerate(settled.kinds.tolist()):
        staked = [bet for bet in settler.game.bets if rows.money[bet.stake][place]]
        yield _traits(settler.game, rows.round(place), results[kind], staked)


def _traits(
    game: Game, logged: LoggedRound, lines: dict[str, str], staked: list[Bet]
) -> Iterator[str]:
    hands = {"player": logged.player, "dealer": logged.dealer}
    held = {who: game.rules.order.category(shape_of(hand)) for who, hand in hands.items() if hand}
    yield from (f"the {who} holds {hand_name(held[who])}" for who in held)
    if held["player"] == held.get("dealer"):
        yield "both hands are of one category"
    yield from (f"the {name} is {quote(text)}" for name, text in logged.labels.items())
    if ANTE_PLAY in staked:
        yield "the player folds" if logged.action == FOLD else "the player plays"
    if ANTE_PLAY in staked and logged.dealer:
        qualifies, verdict = Showdown.of(tuple(lines.items()))
        yield "the dealer qualifies" if qualifies else "the dealer does not qualify"
        yield VERDICTS[verdict]
    for bet in staked:
        yield f"{bet.title} is staked"
        made = lower_label(lines[game.ladder(bet.section).name])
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
