"""The rounds that a report works through."""

from collections.abc import Iterator
from itertools import chain

from analyzer.english import counted
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import hand_of
from analyzer.game.model import Game
from analyzer.game.notation import parse_cards
from analyzer.game.wagers import FOLD, STAY
from analyzer.questions.settle import Settlement, settling
from analyzer.questions.vectors import vectors

# Ordinary deals make the clearest examples. A game that they do not serve takes test vectors.
PLAYED = (
    ("Ks Qs Jh", "Ac 9d 4h"),
    ("Kc 9d 4h", "8c 8d 2s"),
    ("Ac Td 5h", "Ad Th 5s"),
    ("Kc 9d 4h", "Jc 8d 3h"),
)
FOLDED = ("9c 6d 3h", "Ks 7d 2c")
ENDS = {"win": "A win", "lose": "A loss", "tie": "A tie"}
UNQUALIFIED, A_FOLD = "The dealer does not qualify", "A fold"


def examples(game: Game) -> Iterator[tuple[str, Settlement]]:
    """Each end of a showdown, a fold, and each raise and each winning bet that these leave out."""
    game = game._replace(stakes={bet.stake: game.stake_or_unit(bet) for bet in game.bets})
    wanted = {_wins(bet.title) for bet in game.bets if bet != ANTE_PLAY}
    if ANTE_PLAY in game.bets:
        wanted |= {*ENDS.values(), UNQUALIFIED, A_FOLD, *map(_raises, game.raises)}
    else:
        wanted.add(ENDS["lose"])
    for settled in chain(_ordinary(game), _from_vectors(game)):
        if titles := [title for title in _titles(settled) if title in wanted]:
            yield titles[0], settled
            if not (wanted := wanted - set(titles)):
                return


def _wins(title: str) -> str:
    return f"A win on {title}"


def _raises(size: int) -> str:
    return f"A raise of {counted(size, 'Ante')}"


def _titles(settled: Settlement) -> Iterator[str]:
    """All that a round is an example of."""
    game, (qualifies, verdict) = settled.game, settled.showdown
    if ANTE_PLAY not in game.bets:
        yield from [ENDS["lose"]] if settled.total < 0 else []
    elif settled.played:
        yield from (ENDS[verdict] if qualifies else UNQUALIFIED, _raises(settled.action))
    else:
        yield A_FOLD
    yield from (_wins(bet.title) for bet in game.bets if settled.net.get(bet.name, 0) > 0)


def _ordinary(game: Game) -> Iterator[Settlement]:
    settle, has_ante = settling(game), ANTE_PLAY in game.bets
    for deal in (*PLAYED, FOLDED):
        player, dealer = (tuple(parse_cards(hand)) for hand in deal)
        actions = [FOLD] if deal == FOLDED else game.raises_for(hand_of(player))
        if actions and game.rules.shoe.lacks(player + dealer) is None:
            yield settle(player, dealer, actions[0] if has_ante else STAY)


def _from_vectors(game: Game) -> Iterator[Settlement]:
    """Only the deals are wanted, so the bets need not be played as one."""
    settle = settling(game)
    apart = game._replace(max_payout=None, rules=game.rules._replace(fold_forfeits=()))
    for _, case, _ in vectors(apart):
        yield settle(case.player, case.dealer, case.action)
