"""A second statement of the built-in bets and house rules, for `verify`.

It repeats `game/builtin.toml` in other terms, so that a slip in either makes the counts differ.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

import numpy as np

from analyzer.commands.verify.recount import AllHands, Recounted
from analyzer.errors import InputError
from analyzer.game.conditions import Ladder, Line, parse_condition
from analyzer.game.model import Game
from analyzer.game.paytable import Section
from analyzer.game.referee import Result
from analyzer.game.rules import Rules

# These are read in `recount.py` and by `Ledger`, and take any value.
OPEN_ENDED = (
    *("qualifier", "order", "low_wins", "decks", "jokers", "wild", "stripped", "removed"),
    *("sees", "sees_cards", "sees_rate", "misread", "fold_loses", "fold_forfeits"),
)
CHOICES = {
    "ties": ("push", "player", "dealer"),
    "unqualified_ante": ("win", "push", "higher"),
    "unqualified_play": ("push", "win"),
    "ante_bonus_on": ("any", "win"),
    "ace_low": ("lowest", "second", "highest", "none"),
    "ranking": ("poker", "brag", "teen_patti"),
}
# Each special line, and the one that pays for it where a table leaves it out.
WITHIN = {
    "mini_royal_spades": "mini_royal",
    "mini_royal": "straight_flush",
    "super_royal_diamonds": "super_royal",
    "super_royal": "royal_flush",
    "royal_flush": "straight_flush",
    "six_same_color": "three_same_color",
}


def _hand_of(holder: str) -> dict[str, str]:
    royal = f"{holder}.hand == 'straight_flush' and {holder}.middle == K and {holder}.low == Q"
    names = ("straight_flush", "three_of_a_kind", "straight", "flush", "pair", "high_card")
    return {
        "mini_royal_spades": f"{royal} and {holder}.count(spades, wild) == 3",
        "mini_royal": royal,
        **{name: f"{holder}.hand == '{name}'" for name in names},
    }


_WINS, _EQUAL, _LOSES = (f"player.hand {sign} dealer.hand" for sign in ("{wins}", "==", "{loses}"))
_NINE_TO_ACE = "both.royal_flush and both.count(9) == 1"
_FIVE_CARD_HANDS = (
    *("royal_flush", "straight_flush", "four_of_a_kind", "full_house"),
    *("flush", "straight", "three_of_a_kind"),
)
LINES = {
    "own_hand": _hand_of("player"),
    "beaten_hand": {
        line: f"{ours} and {_LOSES} or {_WINS} and {_hand_of('dealer')[line]}"
        for line, ours in _hand_of("player").items()
    },
    "six_cards": {
        "super_royal_diamonds": f"count(diamonds) == 3 and dealer.suited and {_NINE_TO_ACE}",
        "super_royal": f"suited and dealer.suited and {_NINE_TO_ACE}",
        **{name: f"both.{name}" for name in _FIVE_CARD_HANDS},
    },
    "colors": {
        "six_same_color": "both.count(black) == 6 or both.count(red) == 6",
        "three_same_color": "count(clubs, spades) == 3 or count(hearts, diamonds) == 3",
    },
    "showdown": {
        "unqualified_win": f"unqualified and {_WINS}",
        "unqualified_tie": f"unqualified and {_EQUAL}",
        "unqualified_lose": "unqualified",
        "win": _WINS,
        "tie": _EQUAL,
        "lose": _LOSES,
    },
}


def check_is_known(rules: Rules) -> None:
    """A rule with no second reading must not be said to agree."""
    for key in (key for key in rules.unusual if key not in OPEN_ENDED):
        if (choice := getattr(rules, key)) not in CHOICES.get(key, ()):
            raise InputError(
                f"verify has no second reading of rules.{key}={choice} to check it by."
            )


def restated(game: Game, ladder: Ladder) -> Ladder:
    """The ladder with the built-in lines as they stand here. A user's own lines come first."""
    section = next((section for section in game.sections if section.name == ladder.name), None)
    if not (texts := LINES.get(section.ladder if section else ladder.name)):
        return ladder
    added = section.added(game.paytables[section.name]) if section else []
    wins, loses = "<>" if game.rules.low_wins else "><"
    lines = (
        Line(name, parse_condition(text.format(wins=wins, loses=loses)))
        for name, text in texts.items()
    )
    return Ladder(ladder.name, (*map(game.line, added), *lines))


def showdown(rules: Rules, line: str) -> tuple[int, int]:
    """What a unit on the Ante nets, and a unit on the Play."""
    if line.startswith("unqualified"):
        ante = {"win": 1, "push": 0, "higher": int(line == "unqualified_win")}
        return ante[rules.unqualified_ante], {"push": 0, "win": 1}[rules.unqualified_play]
    tie = {"push": 0, "player": 1, "dealer": -1}[rules.ties]
    net = {"win": 1, "tie": tie, "lose": -1}[line]
    return net, net


# A second settlement and choice of play, for `verify`. It shares only the game's pays.


def returned(game: Game, section: Section, result: Result, stake: Fraction) -> Fraction:
    """What a table hands back. For the Ante Bonus, which has no stake, that is the win alone."""
    pays = game.paytables[section.name]
    line: str | None = dict(result)[game.ladder(section).name]
    while line and line not in pays:
        line = (WITHIN if section.ladder in LINES else section.falls_to).get(line)
    if not line:
        return Fraction(0)
    amount, kind = pays[line][:2]
    if kind == "odds":
        return stake * (amount + (section.name != "ante_bonus"))
    return amount * (game.meter or 0) if kind == "jackpot" else amount


def net(game: Game, result: Result, raised: int) -> Fraction:
    """What a deal nets, when the Play is `raised` Antes. A fold raises nothing."""
    nets, uncapped = [], Fraction(0)
    for bet in game.staked:
        stake = game.stakes[bet.stake]
        if bet.stake == "ante":
            nets += [*_with_the_ante(game, bet.section, result, stake, raised)]
        elif not raised and bet.name in game.rules.fold_forfeits:
            nets.append(-stake)
        elif bet.name == "progressive":
            uncapped += returned(game, bet.section, result, stake) - stake
        else:
            nets.append(returned(game, bet.section, result, stake) - stake)
    won, lost = sum(n for n in nets if n > 0), sum(n for n in nets if n < 0)
    return (
        uncapped
        + lost
        + (won if game.settings.max_payout is None else min(won, game.settings.max_payout))
    )


def _with_the_ante(
    game: Game, bonus: Section, result: Result, ante: Fraction, raised: int
) -> Iterable[Fraction]:
    stakes = {section.key: ante for section in game.wager_sections}
    stakes |= {"ante": ante, "play": ante * raised}
    if not raised:
        return [-stake * game.rules.fold_loses for stake in stakes.values()]
    on_the_ante, on_the_play = showdown(game.rules, dict(result)["showdown"])
    nets = {"ante": ante * on_the_ante, "play": ante * raised * on_the_play}
    for section in game.wager_sections:
        stake = stakes[section.key]
        nets[section.key] = returned(game, section, result, stake) - stake
    if game.rules.ante_bonus_on == "any" or nets["ante"] > 0:
        nets[bonus.name] = returned(game, bonus, result, ante)
    return nets.values()


class Ledger:
    """Plays each recounted hand for the game's stakes, and adds up the deals that follow."""

    def __init__(self, game: Game, hands: AllHands) -> None:
        self._net = cache(lambda result, raised: net(game, result, raised))
        self._hands = hands
        self._has_ante, self._threshold = "ante" in game.stakes, game.settings.threshold
        self.deals: Counter[tuple[Result, int]] = Counter()

    def add(self, recounted: Recounted) -> None:
        players, raises, results, counts = recounted
        raised = np.ones(counts[:, 0].shape, np.int64)
        if self._has_ante:
            raised = self._choose(players, [0, *raises], results, counts)
        for size in np.unique(raised).tolist():
            by_hand = (counts * (raised == size)[:, None]).sum(axis=2)
            dealt = self._hands.ways[players].astype(object) @ by_hand.astype(object)
            for result, n in zip(results, dealt.tolist(), strict=True):
                self.deals[result, size] += n

    def by_net(self) -> Counter[Fraction]:
        nets: Counter[Fraction] = Counter()
        for deal, n in self.deals.items():
            nets[self._net(*deal)] += n
        return +nets

    def _choose(
        self, players: list[int], sizes: list[int], results: tuple[Result, ...], counts: Any
    ) -> Any:
        money = [[self._net(result, size) for result in results] for size in sizes]
        scale = lcm(*(net.denominator for row in money for net in row))
        whole = [[net.numerator * (scale // net.denominator) for net in row] for row in money]
        is_small = max(abs(net) for row in whole for net in row) * int(counts[0].sum()) < 2**63
        worth = np.array(whole, dtype=np.int64 if is_small else object) @ counts
        if self._threshold is None or len(sizes) == 1:
            return np.array(sizes)[worth.argmax(axis=1)]  # the first of equals stakes least
        side = self._hands.against(self._threshold)[players]
        reached = side <= 0 if self._hands.rules.low_wins else side >= 0
        return np.array(sizes[1:])[worth[:, 1:].argmax(axis=1)] * reached[:, None]
