"""The settings that an answer leaves out, so that none is taken to be part of it.

Rules of the deal and of the showdown are always applied. These are the others: the table, a fixed
way to play, and forfeits.
"""

from collections.abc import Collection, Iterable
from typing import Literal

from analyzer.english import listing
from analyzer.game.bets import Bet
from analyzer.game.model import Game
from analyzer.writing.assumptions import cut_down
from analyzer.writing.gamefile import settings_of

Reach = Literal["bet", "seat", "table"]  # each bet alone, one player's round, or all the seats
KEYS = (
    *(f"table.{key}" for key in ("max_payout", "jackpot", "seed", "contribution", "players")),
    "strategy.threshold",
    "rules.fold_forfeits",
)


def unused(
    games: Iterable[Game], *, reach: Reach, bets: list[Bet] | None = None, but: Collection[str] = ()
) -> list[str]:
    """A note, if there is any such setting.

    `bets` are those whose own figures the answer gives: all, unless they are listed. `but` has keys
    that it does without, though they are within its reach.
    """
    given, used, would_count = set[str](), set[str](), set[str]()
    for game in games:
        given |= _keys(game)
        used |= _within(game, reach, game.bets if bets is None else bets)
        would_count |= _within(game.with_unit_stakes(), reach, [])
    if not (idle := [key for key in KEYS if key in given and (key not in used or key in but)]):
        return []
    note = f"This answer does not take in {listing(idle)}."
    if staked := [key for key in idle if key in would_count and key not in but]:
        those = "" if staked == idle else f" take in {listing(staked, 'and')}"
        note += f" With stakes it would{those}."
    return [note]


def _within(game: Game, reach: Reach, bets: list[Bet]) -> set[str]:
    keys = _keys(cut_down(game, bets)) - {"rules.fold_forfeits"}
    if game.stakes and reach != "bet":
        keys |= _keys(cut_down(game, game.staked, in_round=True))
    return keys | {"table.players"} if game.stakes and reach == "table" else keys


def _keys(game: Game) -> set[str]:
    return {key for key, _ in settings_of(game)}
