"""What some mispaid rounds have in common, that the rounds which were paid rightly do not."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analyzer.errors import quote
from analyzer.exact import plain
from analyzer.game.bets import PAIR_PLUS
from analyzer.game.cards import shape_of
from analyzer.game.paytable import label
from analyzer.game.wagers import ANTE, FOLD, SHOWDOWN
from analyzer.questions.audit.causes import NEARLY_ALL
from analyzer.questions.audit.settler import Settled, Settler
from analyzer.reading.log.arrays import Ints
from analyzer.reading.log.rows import Rows

MOST_WITNESSES = 3000
BY_CHANCE = 0.05  # a trait that so many rounds would share more often than this is not named
VERDICTS = {
    "win": "the player's hand is higher",
    "lose": "the dealer's hand is higher",
    "tie": "the hands tie",
}


class Trait(NamedTuple):
    words: str
    rounds: int


def in_common(settler: Settler, mispaid: Rows, witnesses: Rows) -> list[Trait]:
    if mispaid.size < 2:
        return []
    wrong = Settled(settler, mispaid)
    right = witnesses.only(slice(None, None, witnesses.size // MOST_WITNESSES + 1))
    usual = Counter(_of_the_rounds(settler, Settled(settler, right)) if right.size else ())
    traits = [
        Trait(words, n)
        for words, n in Counter((*_of_the_rounds(settler, wrong), *_of_the_errors(wrong))).items()
        if n >= NEARLY_ALL * mispaid.size
        and (share := usual[words] / max(right.size, 1)) < NEARLY_ALL * n / mispaid.size
        and share**n < BY_CHANCE
    ]
    return [*traits, *_stretch(mispaid.line, witnesses.line)]


def _of_the_rounds(settler: Settler, settled: Settled) -> Iterator[str]:
    """Each trait, once for each round that has it."""
    game, rows = settler.game, settled.rows
    results = [dict(result) for result in settler.judge.results]
    for place, kind in enumerate(settled.kinds.tolist()):
        logged, lines = rows.round(place), results[kind]
        hands = {"player": logged.player, "dealer": logged.dealer}
        held = {who: game.rules.order.category(shape_of(h)) for who, h in hands.items() if h}
        yield from (f"the {who} holds a {label(held[who]).lower()}" for who in held)
        yield from ["both hands are of one category"] * (held["player"] == held.get("dealer"))
        yield from (f"the {name} is {quote(text)}" for name, text in logged.labels.items())
        staked = [bet for bet in game.bets if rows.money[bet.stake][place]]
        yield from (f"{bet.title} is staked" for bet in staked)
        for bet in (bet for bet in staked if bet.section.ladder != PAIR_PLUS.section.ladder):
            made = lines[game.ladder(bet.section).name]
            yield f"the deal is {label(made).lower()} on {bet.title}"
        if ANTE in rows.money and rows.money[ANTE][place]:
            yield "the player folds" if logged.action == FOLD else "the player plays"
            short, _, verdict = lines[SHOWDOWN].rpartition("_")
            if logged.dealer:
                yield "the dealer does not qualify" if short else "the dealer qualifies"
                yield VERDICTS[verdict]


def _of_the_errors(settled: Settled) -> Iterator[str]:
    short = (settled.expected - settled.logged).tolist()
    for units, n in Counter(short).items():
        if units:
            way = "too little" if units > 0 else "too much"
            amount = plain(settled.prices.money(abs(units), settled.rows), grouped=True)
            yield from [f"{amount} {way} is paid" if n == len(short) else f"{way} is paid"] * n
    for name, part in settled.parts.items():
        yield from [f"net_{name} is wrong"] * int(part.wrong.sum())


def _stretch(wrong: Ints, right: Ints) -> Iterator[Trait]:
    """A fault that came with one release, and perhaps went with another."""
    first, last = int(wrong[0]), int(wrong[-1])
    if len(right) and (whole := max(right[-1], last) - min(right[0], first)):
        share = (last - first) / whole
        if share < NEARLY_ALL and len(wrong) * share ** (len(wrong) - 1) < BY_CHANCE:
            yield Trait(f"the line is from {first:,} to {last:,}", len(wrong))
